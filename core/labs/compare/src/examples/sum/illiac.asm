; Each PE sums its own; then recursive doubling.
own:    FADD  A, u[k]
        ADD   k, 1
        IF    k < ROWS GOTO own
        MOV   d, 1
round:  IF    d >= min(N, PES) GOTO done
        ROUTE A, -d
        FADD  A, R
        MUL   d, 2
        JUMP  round
done:   STORE A, w[0]
