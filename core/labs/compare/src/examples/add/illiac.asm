; Element i is in PE i mod PES, in row i // PES.
next:   LOAD  A, u[k]
        FADD  A, v[k]
        STORE A, w[k]
        ADD   k, 1
        IF    k < ROWS GOTO next
