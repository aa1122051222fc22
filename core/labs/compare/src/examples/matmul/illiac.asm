; PE j holds column j. Each x(i,k) is broadcast.
row:    MOV   j, 0
column: MOV   S, 0
        MOV   k, 0
term:   FETCH d, k % PES, u[i * COLS + k // PES]
        LOAD  A, v[k * COLS + j]
        FMUL  A, d
        FADD  S, A
        ADD   k, 1
        IF    k < M GOTO term
        STORE S, w[i * COLS + j]
        ADD   j, 1
        IF    j < COLS GOTO column
        ADD   i, 1
        IF    i < M GOTO row
