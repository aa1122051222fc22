; Adds 70 to every pixel. Past 255, paddusb stays white.
N equ 32 * 32
packed:
  movdqa xmm1, [light]
  xor ecx, ecx
.next:
  movdqa xmm0, [image + rcx]
  paddusb xmm0, xmm1
  movdqa [image_packed + rcx], xmm0
  add ecx, 16
  cmp ecx, N
  jb .next
  ret

scalar:
  mov edx, 255
  xor ecx, ecx
.next:
  movzx eax, byte [image + rcx]
  add al, 70
  cmovc eax, edx
  mov [image_scalar + rcx], al
  inc ecx
  cmp ecx, N
  jb .next
  ret

; paddb wraps round, so the brightest pixels turn dark.
wrapping:
  movdqa xmm1, [light]
  xor ecx, ecx
.next:
  movdqa xmm0, [image + rcx]
  paddb xmm0, xmm1
  movdqa [image_wrapped + rcx], xmm0
  add ecx, 16
  cmp ecx, N
  jb .next
  ret

main:
  push rbx
  xor ecx, ecx           ; draws a ball
.pixel:
  mov eax, ecx
  and eax, 31
  sub eax, 16
  imul eax, eax
  mov edx, ecx
  shr edx, 5
  sub edx, 16
  imul edx, edx
  add eax, edx
  shr eax, 1
  not eax
  add eax, 230
  mov [image + rcx], al
  inc ecx
  cmp ecx, N
  jb .pixel
  call packed
  mov esi, name_packed
  mov edx, image_packed
  call report
  call scalar
  mov esi, name_scalar
  mov edx, image_scalar
  call report
  call wrapping
  mov esi, name_wrapping
  mov edx, image_wrapped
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
name_wrapping: db "wrapping", 0
align 16
light: times 16 db 70
section .bss
alignb 16
image: resb N
image_packed: resb N
image_scalar: resb N
image_wrapped: resb N
