# DAXPY for any N, strip-mined by hand. setvl takes
# as many elements as fit, and says how many.
        fld   f0, a
        li    x10, N
strip:  setvl x7, x10
        vld   v0, x5
        vmul  v1, v0, f0
        vld   v2, x6
        vadd  v3, v1, v2
        vst   v3, x6
        slli  x8, x7, 3
        add   x5, x5, x8
        add   x6, x6, x8
        sub   x10, x10, x7
        bnez  x10, strip
