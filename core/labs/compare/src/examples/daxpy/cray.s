# Strips of up to 64 elements; $t0 counts bytes.
        li.d    $f0, 2.0
        li      $t0, 0
        li      $t1, N
strip:  setvl   $t2, $t1
        vld     v0, x($t0)
        vmul    v1, v0, $f0
        vld     v2, y($t0)
        vadd    v3, v1, v2
        vst     v3, y($t0)
        addi    $t0, $t0, 8 * 64
        sub     $t1, $t1, $t2
        bnez    $t1, strip
