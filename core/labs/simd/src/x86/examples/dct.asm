; The first butterflies of an 8 x 8 DCT: row i and row 7 - i
; give their sum and their difference, for all 8 columns.
N equ 8 * 8 * 2
packed:
  mov edx, N - 16
  xor ecx, ecx
.next:
  movdqa xmm0, [block + rcx]
  movdqa xmm1, [block + rdx]
  movdqa xmm2, xmm0
  paddw xmm0, xmm1
  psubw xmm2, xmm1
  movdqa [by_packed + rcx], xmm0
  movdqa [by_packed + rdx], xmm2
  sub edx, 16
  add ecx, 16
  cmp ecx, N / 2
  jb .next
  ret

scalar:
  xor ecx, ecx
.next:
  mov edx, ecx
  xor edx, N - 16         ; the same column of row 7 - i
  mov ax, [block + rcx]
  mov si, [block + rdx]
  lea edi, [rax + rsi]
  sub ax, si
  mov [by_scalar + rcx], di
  mov [by_scalar + rdx], ax
  add ecx, 2
  cmp ecx, N / 2
  jb .next
  ret

main:
  push rbx
  xor ecx, ecx
.fill:
  imul eax, ecx, 29
  and eax, 127
  sub eax, 64
  mov [block + 2 * rcx], ax
  inc ecx
  cmp ecx, N / 2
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
  mov ecx, N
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
section .bss
alignb 16
block: resw N / 2
by_packed: resw N / 2
by_scalar: resw N / 2
