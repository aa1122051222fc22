; C = A x B. PE j holds column j of all three,
; and the control unit broadcasts each a(i,k).
; With fewer PEs, each holds several columns.
.const  M = sqrt(N)
.require N2 == N
.require M % PES == 0
.const  COLS = M / PES
.array  ma[M * COLS]
.array  mb[M * COLS]
.array  mc[M * COLS]
.input  ma, mb
.output mc, N
.scalar i, j, k, aik
.anysize

row:    MOV   j, 0
column: MOV   S, 0
        MOV   k, 0
term:   FETCH aik, k % PES, ma[i * COLS + k // PES]
        LOAD  A, mb[k * COLS + j]
        FMUL  A, aik
        FADD  S, A
        ADD   k, 1
        IF    k < M GOTO term
        STORE S, mc[i * COLS + j]
        ADD   j, 1
        IF    j < COLS GOTO column
        ADD   i, 1
        IF    i < M GOTO row
