; If a value is even, halve it; else take 3v + 1.
; The array runs both branches, one after the
; other, with the wrong PEs masked each time.
.array  v[1]
.input  v
.output v, N

        LOAD  A, v
        MOV   B, A
        AND   B, 1
        WHERE B == 0
          SHR A, 1
        ELSE
          MUL A, 3
          ADD A, 1
        END
        STORE A, v
