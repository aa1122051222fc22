; One loop that adds 16-bit numbers, at each width.
N equ 512
avx2:
  xor ecx, ecx
.next:
  vmovdqu ymm0, [a + 2 * rcx]
  vpaddw ymm0, ymm0, [b + 2 * rcx]
  vmovdqu [by_avx2 + 2 * rcx], ymm0
  add ecx, 16
  cmp ecx, N
  jb .next
  vzeroupper
  ret

sse2:
  xor ecx, ecx
.next:
  movdqa xmm0, [a + 2 * rcx]
  paddw xmm0, [b + 2 * rcx]
  movdqa [by_sse2 + 2 * rcx], xmm0
  add ecx, 8
  cmp ecx, N
  jb .next
  ret

mmx:
  xor ecx, ecx
.next:
  movq mm0, [a + 2 * rcx]
  paddw mm0, [b + 2 * rcx]
  movq [by_mmx + 2 * rcx], mm0
  add ecx, 4
  cmp ecx, N
  jb .next
  emms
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
  call avx2
  mov esi, name_avx2
  mov edx, by_avx2
  call report
  call sse2
  mov esi, name_sse2
  mov edx, by_sse2
  call report
  call mmx
  mov esi, name_mmx
  mov edx, by_mmx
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
name_avx2: db "avx2", 0
name_sse2: db "sse2", 0
name_mmx: db "mmx", 0
name_scalar: db "scalar", 0
section .bss
alignb 32
a: resw N
b: resw N
by_avx2: resw N
by_sse2: resw N
by_mmx: resw N
by_scalar: resw N
