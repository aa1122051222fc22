; A few lines run as they are, with no sections and no main.
mov eax, 0x40c8ff10
movd xmm0, eax
pxor xmm1, xmm1
punpcklbw xmm0, xmm1    ; bytes to words
pshuflw xmm1, xmm0, 0x1b
paddw xmm0, xmm1
packuswb xmm0, xmm0     ; and back, saturating
movd eax, xmm0
