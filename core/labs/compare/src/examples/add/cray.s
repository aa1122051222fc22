# Strips of up to 64 elements; $t0 counts bytes.
        li      $t0, 0
        li      $t1, N
strip:  setvl   $t2, $t1
        vld     v0, x($t0)
        vld     v1, y($t0)
        vadd    v2, v0, v1
        vst     v2, z($t0)
        addi    $t0, $t0, 8 * 64
        sub     $t1, $t1, $t2
        bnez    $t1, strip
