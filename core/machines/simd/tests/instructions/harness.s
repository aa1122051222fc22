# What the generated forms share. rdi is a case, and rsi both the memory operand and the outcome.
.intel_syntax noprefix
.section .note.GNU-stack, "", @progbits
.text

load:
    mov r9, rdx
    vmovdqu ymm0, [rdi]
.irp n, 1, 2, 3, 4
    vmovdqu ymm\n, [rdi + 32 * \n]
    movq mm\n, [rdi + 32 * \n]
.endr
    mov eax, [rdi + 32 * 3]
    mov edx, [rdi + 32 * 4]
    push 0x8d5
    popfq
    ret

clear:
    vpxor xmm5, xmm5, xmm5
    vmovdqu [rsi], ymm5
    ret

finish:
    pushfq
    pop rax
    and eax, 0x8d5
    mov [rsi + 32], eax
    emms
    vzeroupper
    ret
