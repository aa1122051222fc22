; C = C + A B, for 8 x 8 floats. A row of C is one register,
; and gains a[i][k] times row k of B.
N equ 8 * 8
packed:
  xor ecx, ecx
.next:
  vmovaps ymm0, [by_packed + 4 * rcx]
  xor esi, esi
.row:
  lea eax, [rcx + rsi]
  vbroadcastss ymm1, [a + 4 * rax]
  imul eax, esi, 32
  vfmadd231ps ymm0, ymm1, [b + rax]
  inc esi
  cmp esi, 8
  jb .row
  vmovaps [by_packed + 4 * rcx], ymm0
  add ecx, 8
  cmp ecx, N
  jb .next
  ret

scalar:
  xor ecx, ecx
.next:
  movss xmm0, [by_scalar + 4 * rcx]
  mov esi, ecx            ; the row of A
  and esi, -8
  mov edi, ecx            ; the column of B
  and edi, 7
.term:
  movss xmm1, [a + 4 * rsi]
  mulss xmm1, [b + 4 * rdi]
  addss xmm0, xmm1
  inc esi
  add edi, 8
  cmp edi, N
  jb .term
  movss [by_scalar + 4 * rcx], xmm0
  inc ecx
  cmp ecx, N
  jb .next
  ret

main:
  push rbx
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
align 32
a: times 16 dd 2.0, -1.0, 0.5, 3.0
b: times 4 dd 1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0, 8.0, 0.5, 0.0, -2.0, 1.0, 4.0, 2.5, -1.0, 3.0
by_packed: times N dd 1.0
by_scalar: times N dd 1.0
