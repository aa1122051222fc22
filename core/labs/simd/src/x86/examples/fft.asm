; One FFT stage: a + w b and a - w b, for complex a, b and w.
; A register holds two numbers, each real part first.
N equ 16 * 8
packed:
  xor ecx, ecx
.next:
  movaps xmm0, [b + rcx]
  movsldup xmm1, [w + rcx]  ; real parts, twice
  movshdup xmm2, [w + rcx]  ; imaginary parts
  mulps xmm1, xmm0
  shufps xmm0, xmm0, 0xb1
  mulps xmm2, xmm0
  addsubps xmm1, xmm2       ; w b
  movaps xmm0, [a + rcx]
  movaps xmm2, xmm0
  addps xmm0, xmm1
  subps xmm2, xmm1
  movaps [by_packed + rcx], xmm0
  movaps [by_packed + N + rcx], xmm2
  add ecx, 16
  cmp ecx, N
  jb .next
  ret

scalar:
  xor ecx, ecx
.next:
  movss xmm0, [b + rcx]
  movss xmm1, [b + 4 + rcx]
  movaps xmm2, xmm0
  movaps xmm3, xmm1
  mulss xmm0, [w + rcx]
  mulss xmm1, [w + 4 + rcx]
  subss xmm0, xmm1          ; real part of w b
  mulss xmm3, [w + rcx]
  mulss xmm2, [w + 4 + rcx]
  addss xmm3, xmm2          ; imaginary part
  movss xmm1, [a + rcx]
  movss xmm2, [a + 4 + rcx]
  movaps xmm4, xmm1
  movaps xmm5, xmm2
  addss xmm1, xmm0
  addss xmm2, xmm3
  subss xmm4, xmm0
  subss xmm5, xmm3
  movss [by_scalar + rcx], xmm1
  movss [by_scalar + 4 + rcx], xmm2
  movss [by_scalar + N + rcx], xmm4
  movss [by_scalar + N + 4 + rcx], xmm5
  add ecx, 8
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
align 16
a: times 8 dd 1.0, 2.0, -3.0, 0.5
b: times 8 dd 4.0, -1.0, 2.0, 6.0
w: times 4 dd 1.0, 0.0, 0.7071, -0.7071, 0.0, -1.0, -0.7071, -0.7071
by_packed: times 2 * N / 4 dd 0.0
by_scalar: times 2 * N / 4 dd 0.0
