; Finds the first digit. pcmpistri tests 16 characters
; against the range from "0" to "9" at once.
packed:
  movdqu xmm1, [range]
  mov eax, -16
.next:
  add eax, 16
  pcmpistri xmm1, [text + rax], 4
  ja .next                ; no match yet, and no end
  add eax, ecx
  mov [by_packed], eax
  ret

scalar:
  mov eax, -1
.next:
  inc eax
  mov dl, [text + rax]
  test dl, dl
  jz .done
  sub dl, "0"
  cmp dl, 9
  ja .next
.done:
  mov [by_scalar], eax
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
  mov ecx, 4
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
range: db "09"
  times 14 db 0
text: db "Many hands make light work, and one instruction "
  db "that has as many lanes as this one does it 16 times."
  times 16 db 0
by_packed: dd 0
by_scalar: dd 0
