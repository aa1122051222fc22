; Odd-even transposition sort: N rounds in which
; neighbours compare, in alternating pairs.
.array  v[1]
.input  v
.output v, N
.show   v
.scalar round

        LOAD  A, v
        WHERE ID < N
again:    MOV   X, ID
          ADD   X, round
          AND   X, 1        ; 0: the left of a pair
          MOV   B, A
          WHERE X == 0
            ROUTE A, -1
            WHERE ID < N - 1
              MIN B, R
            END
          ELSE
            ROUTE A, 1
            WHERE ID > 0
              MAX B, R
            END
          END
          MOV   A, B
          STORE A, v
          ADD   round, 1
          IF    round < N GOTO again
        END
