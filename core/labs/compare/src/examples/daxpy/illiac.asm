; Element i is in PE i mod PES, in row i // PES.
next:   LOAD  A, u[k]
        FMUL  A, 2
        FADD  A, v[k]
        STORE A, v[k]
        ADD   k, 1
        IF    k < ROWS GOTO next
