# Strips of up to 64 elements; $t0 counts bytes.
        li.d    $f0, 0.0
        li      $t0, 0
        li      $t1, N
strip:  setvl   $t2, $t1
        vld     v0, x($t0)
        vredsum $f2, v0
        add.d   $f0, $f0, $f2
        addi    $t0, $t0, 8 * 64
        sub     $t1, $t1, $t2
        bnez    $t1, strip
        s.d     $f0, z
