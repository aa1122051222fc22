; Cannon's algorithm, for a torus. PE (i,j)
; starts with a(i,i+j) and b(i+j,j).
.const  M = SIDE
.require N == PES
.require N2 == N
.require M * M == PES
.array  ma[1] holds ROW * M + (ROW + COL) % M
.array  mb[1] holds (ROW + COL) % M * M + COL
.array  mc[1]
.input  ma, mb
.output mc, N
.scalar k

        LOAD  A, ma
        LOAD  B, mb
next:   MOV   R, A
        FMUL  R, B
        FADD  S, R
        ADD   k, 1
        IF    k == M GOTO done
        SHIFT A, 0, -1  ; A moves left
        MOV   A, R
        SHIFT B, -1, 0  ; B moves up
        MOV   B, R
        JUMP  next
done:   STORE S, mc
