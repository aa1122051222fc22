# 2^26 bytes are added, one at a time and then 16 at a time.
# The textbook timed 22.64 s against 1.41 s: about 16 times.
add_sse:
  movdqa ones, %xmm0
  movdqa start, %xmm1
  mov $0x400000, %ecx
1: paddb %xmm0, %xmm1
  loop 1b
  ret

add_scalar:
  mov $1, %al
  mov $0, %dl
  mov $0x4000000, %ecx
1: add %al, %dl
  loop 1b
  ret

.globl main
main:
  call add_sse
  call add_scalar
  xor %eax, %eax
  ret

.data
.balign 16
ones: .fill 16, 1, 1
start: .byte 0, 1, 2, 3, 4, 5, 6, 7, 127, 128, 250, 251, 252, 253, 254, 255
