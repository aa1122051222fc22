; Prefix sums by recursive doubling.
.const  ROWS = ceil(N / PES)
.const  USED = ceil(N / ROWS)
.array  v[ROWS] holds ID * ROWS + ADDR
.input  v
.output v, N
.scalar d, k
.anysize

        LOAD  A, v[0]
        IF    ROWS == 1 GOTO across
own:    ADD   k, 1      ; with several values in a PE,
        FADD  A, v[k]   ; it sums its own first
        STORE A, v[k]
        IF    k < ROWS - 1 GOTO own

across: MOV   d, 1
        IF    USED == 1 GOTO done
round:  ROUTE A, d      ; R = A from d PEs before
        WHERE ID >= d
          FADD A, R
        END
        MUL   d, 2
        IF    d < USED GOTO round
        STORE A, v[k]
        IF    ROWS == 1 GOTO done

        ROUTE A, 1      ; the total before this PE
        WHERE ID > 0
back:     SUB   k, 1
          LOAD  B, v[k]
          FADD  B, R
          STORE B, v[k]
          IF    k > 0 GOTO back
        END
done:   HALT
