; Dot product. Term i starts in PE i mod PES.
.require N2 == N
.const  ROWS = ceil(N / PES)
.const  USED = min(N, PES)
.array  u[ROWS]
.array  v[ROWS]
.input  u, v
.scalar d, k, result
.output result
.anysize

        LOAD  A, u[0]
        FMUL  A, v[0]
own:    ADD   k, 1
        IF    k == ROWS GOTO across
        LOAD  B, u[k]   ; the padding is zero
        FMUL  B, v[k]
        FADD  A, B
        JUMP  own

across: MOV   d, 1
round:  IF    d >= USED GOTO done
        ROUTE A, -d
        WHERE ID < USED - d
          FADD A, R
        END
        MUL   d, 2
        JUMP  round
done:   FETCH result, 0, A
