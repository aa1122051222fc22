; Skewed storage: a(i,j) is in PE i + j, at i.
; Read a row, the diagonal and a column.
.require N == PES * PES
.const  I = 2           ; the row
.const  J = 3           ; the column
.array  m[PES] holds ADDR * PES + (ID - ADDR) % PES
.array  out[3]
.input  m
.output out, 3 * PES
.scalar k, word

        MOV   X, I      ; the row: one access,
        LOAD  A, m[X]
        ROUTE A, -I     ; then undo the skew
        STORE R, out[0]

        MOV   X, ID     ; the column: one access too
        SUB   X, J
        MOD   X, PES
        LOAD  A, m[X]
        ROUTE A, -J
        STORE R, out[2]

; Now it is the diagonal whose words share PEs.
diag:   FETCH word, 2 * k % PES, m[k]
        WHERE ID == k
          MOV A, word
        END
        ADD   k, 1
        IF    k < PES GOTO diag
        STORE A, out[1]
