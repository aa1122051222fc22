; Straight storage: a(i,j) is in PE j, at i.
; Read a row, the diagonal and a column.
.require N == PES * PES
.const  I = 2           ; the row
.const  J = 3           ; the column
.array  m[PES]
.array  out[3]
.input  m
.output out, 3 * PES
.scalar k, word

        MOV   X, I      ; the row: one access
        LOAD  A, m[X]
        STORE A, out[0]

        MOV   X, ID     ; the diagonal: one access
        LOAD  A, m[X]
        STORE A, out[1]

column: FETCH word, J, m[k]  ; all of it is in PE J,
        WHERE ID == k        ; so a word at a time
          MOV A, word
        END
        ADD   k, 1
        IF    k < PES GOTO column
        STORE A, out[2]
