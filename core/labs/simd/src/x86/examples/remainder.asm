; 8 lanes take 40 of the 47 numbers, and the last 7 go one by
; one. So the speedup is far short of 8.
N equ 47
packed:
  xor ecx, ecx
.next:
  movdqu xmm0, [a + 2 * rcx]
  movdqu xmm1, [b + 2 * rcx]
  paddw xmm0, xmm1
  movdqu [by_packed + 2 * rcx], xmm0
  add ecx, 8
  cmp ecx, N / 8 * 8
  jb .next
.rest:
  mov ax, [a + 2 * rcx]
  add ax, [b + 2 * rcx]
  mov [by_packed + 2 * rcx], ax
  inc ecx
  cmp ecx, N
  jb .rest
  ret

scalar:
  xor ecx, ecx
.next:
  mov ax, [a + 2 * rcx]
  add ax, [b + 2 * rcx]
  mov [by_scalar + 2 * rcx], ax
  inc ecx
  cmp ecx, N
  jb .next
  ret

main:
  push rbx
  xor ecx, ecx
.fill:
  imul eax, ecx, 311
  mov [a + 2 * rcx], ax
  mov [b + 2 * rcx], cx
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
  mov ecx, 2 * N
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
a: resw N
b: resw N
by_packed: resw N
by_scalar: resw N
