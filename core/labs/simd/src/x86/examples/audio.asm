; Mixes two sounds. paddsw clips where a sum is too loud.
N equ 256
packed:
  xor ecx, ecx
.next:
  movdqa xmm0, [sound_a + 2 * rcx]
  paddsw xmm0, [sound_b + 2 * rcx]
  movdqa [sound_packed + 2 * rcx], xmm0
  add ecx, 8
  cmp ecx, N
  jb .next
  ret

scalar:
  mov esi, 32767
  mov edi, -32768
  xor ecx, ecx
.next:
  movsx eax, word [sound_a + 2 * rcx]
  movsx edx, word [sound_b + 2 * rcx]
  add eax, edx
  cmp eax, esi
  cmovg eax, esi
  cmp eax, edi
  cmovl eax, edi
  mov [sound_scalar + 2 * rcx], ax
  inc ecx
  cmp ecx, N
  jb .next
  ret

main:
  push rbx
  xor ecx, ecx
.fill:
  imul eax, ecx, 1500     ; a sawtooth
  add eax, 9000
  mov [sound_a + 2 * rcx], ax
  mov edx, 18000          ; and a square wave
  mov eax, -18000
  test ecx, 32
  cmovnz edx, eax
  mov [sound_b + 2 * rcx], dx
  inc ecx
  cmp ecx, N
  jb .fill
  call packed
  mov esi, name_packed
  mov edx, sound_packed
  call report
  call scalar
  mov esi, name_scalar
  mov edx, sound_scalar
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
alignb 16
sound_a: resw N
sound_b: resw N
sound_packed: resw N
sound_scalar: resw N
