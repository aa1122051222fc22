; Laplace's equation: each inner point becomes
; the mean of its neighbours, until none moves.
.require N == PES
.require SIDE * SIDE == PES
.const  TOLERANCE = 0.001
.array  u[1]
.input  u
.output u, N
.show   u
.scalar moving, sweeps

        MOV   S, SIDE - 1   ; S = the distance
        MOV   X, S          ; to the nearest edge
        SUB   S, ROW
        SUB   X, COL
        MIN   S, X
        MIN   S, ROW
        MIN   S, COL
        LOAD  A, u
        WHERE S > 0         ; edges stay fixed
sweep:    ROUTE A, SIDE     ; from the north
          MOV   B, R
          ROUTE A, -SIDE    ; south
          FADD  B, R
          ROUTE A, 1        ; west
          FADD  B, R
          ROUTE A, -1       ; east
          FADD  B, R
          FMUL  B, 0.25
          STORE B, u
          FSUB  A, B
          ABS   A
          COUNT moving, A > TOLERANCE
          MOV   A, B
          ADD   sweeps, 1
          IF    moving > 0 GOTO sweep
        END
        PRINT sweeps
