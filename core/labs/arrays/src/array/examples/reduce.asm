; Any associative operation reduces N values
; in log2 N rounds. Change OP and see.
.const  USED = min(N, PES)
.array  v[ceil(N / PES)]
.input  v
.scalar d, k, result
.output result
.anysize

        LOAD  A, v[0]
own:    ADD   k, 1
        IF    k * PES >= N GOTO across
        WHERE ID < N - k * PES
          OP  A, v[k]
        END
        JUMP  own

across: MOV   d, 1
round:  IF    d >= USED GOTO done
        ROUTE A, -d     ; R = A from d PEs after
        WHERE ID < USED - d
          OP  A, R
        END
        MUL   d, 2
        JUMP  round
done:   FETCH result, 0, A
