; C = A x B with the k loop in parallel too.
; The PE in row k, column j holds b(k,j) and
; a copy of column k of A.
.const  M = SIDE
.require N == PES
.require N2 == N
.require M * M == PES
.require M & (M - 1) == 0   ; a power of two
.array  ma[M] holds ADDR * M + ROW
.array  mb[1]
.array  mc[M] holds ADDR * M + COL
.input  ma, mb
.output mc, N
.scalar i, d

        LOAD  B, mb
row:    LOAD  A, ma[i]
        FMUL  A, B      ; every a(i,k) b(k,j) at once
        MOV   d, M
sum:    ROUTE A, d      ; add up each column
        FADD  A, R
        MUL   d, 2
        IF    d < PES GOTO sum
        STORE A, mc[i]
        ADD   i, 1
        IF    i < M GOTO row
