; Smooths a signal with 8 taps. pmaddwd multiplies all 8
; pairs, and adds neighbours.
N equ 128
packed:
  movdqa xmm1, [taps]
  xor ecx, ecx
.next:
  movdqu xmm0, [signal + 2 * rcx]
  pmaddwd xmm0, xmm1
  phaddd xmm0, xmm0
  phaddd xmm0, xmm0
  movd [signal_packed + 4 * rcx], xmm0
  inc ecx
  cmp ecx, N
  jb .next
  ret

scalar:
  xor ecx, ecx
.next:
  xor edi, edi
  xor esi, esi
.tap:
  lea eax, [rcx + rsi]
  movsx eax, word [signal + 2 * rax]
  movsx edx, word [taps + 2 * rsi]
  imul eax, edx
  add edi, eax
  inc esi
  cmp esi, 8
  jb .tap
  mov [signal_scalar + 4 * rcx], edi
  inc ecx
  cmp ecx, N
  jb .next
  ret

main:
  push rbx
  xor ecx, ecx
.fill:
  imul eax, ecx, 37       ; noise on a square wave
  and eax, 31
  mov edx, ecx
  and edx, 32
  lea eax, [rax + 2 * rdx - 40]
  mov [signal + 2 * rcx], ax
  inc ecx
  cmp ecx, N + 8
  jb .fill
  call packed
  mov esi, name_packed
  mov edx, signal_packed
  call report
  call scalar
  mov esi, name_scalar
  mov edx, signal_scalar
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
taps: dw 1, 2, 5, 8, 8, 5, 2, 1
section .bss
signal: resw N + 8
signal_packed: resd N
signal_scalar: resd N
