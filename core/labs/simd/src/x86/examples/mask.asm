; y = x > 20 ? 2 x : -x. Lanes cannot branch apart, so both
; sides are worked out and a mask picks between them.
N equ 64
packed:
  xor ecx, ecx
.next:
  movdqa xmm1, [values + 4 * rcx]
  movdqa xmm0, xmm1
  pcmpgtd xmm0, [twenty]  ; all ones where x > 20
  pxor xmm2, xmm2
  psubd xmm2, xmm1
  paddd xmm1, xmm1
  pand xmm1, xmm0
  pandn xmm0, xmm2
  por xmm0, xmm1
  movdqa [by_packed + 4 * rcx], xmm0
  add ecx, 4
  cmp ecx, N
  jb .next
  ret

scalar:
  xor ecx, ecx
.next:
  mov eax, [values + 4 * rcx]
  cmp eax, 20
  jg .large
  neg eax
  jmp .store
.large:
  add eax, eax
.store:
  mov [by_scalar + 4 * rcx], eax
  inc ecx
  cmp ecx, N
  jb .next
  ret

main:
  push rbx
  xor ecx, ecx
.fill:
  imul eax, ecx, 73
  and eax, 127
  sub eax, 50
  mov [values + 4 * rcx], eax
  inc ecx
  cmp ecx, N
  jb .fill
  call packed
  mov esi, name_packed
  mov edx, by_packed
  call report
  call scalar
  mov esi, name_scalar
  mov edx, by_scalar
  call report
  pop rbx
  xor eax, eax
  ret

; Prints the name at rsi, and a checksum of the bytes at rdx.
report:
  xor eax, eax
  mov ecx, 4 * N
.next:
  imul eax, eax, 31
  add al, [rdx + rcx - 1]
  loop .next
  mov edi, format
  mov edx, eax
  xor eax, eax
  jmp printf

global main
extern printf
section .data
format: db "%-9s %08x", 10, 0
name_packed: db "packed", 0
name_scalar: db "scalar", 0
align 16
twenty: times 4 dd 20
section .bss
alignb 16
values: resd N
by_packed: resd N
by_scalar: resd N
