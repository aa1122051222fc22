# A row of z is a sum of multiples of y's rows.
        li      $t0, 0
        li      $t3, 0
        li      $t1, M
        setvl   $t1, $t1
row:    l.d     $f0, x($t0)
        li      $t1, 0
        vld     v1, y($t1)
        vmul    v0, v1, $f0
        j       next
term:   l.d     $f0, x($t0)
        vld     v1, y($t1)
        vmul    v2, v1, $f0
        vadd    v0, v0, v2
next:   addi    $t0, $t0, 8
        addi    $t1, $t1, 8 * M
        blt     $t1, 8 * N, term
        vst     v0, z($t3)
        move    $t3, $t0
        blt     $t0, 8 * N, row
