; Adds each number to the one after it.
main:
  movdqa xmm0, [numbers]
  movdqa xmm1, [numbers + 4]
  paddd xmm0, xmm1
  movdqa [sums], xmm0
  xor eax, eax
  ret

global main
section .data
align 16
numbers: dd 3, 1, 4, 1, 5, 9, 2, 6
sums: dd 0, 0, 0, 0
