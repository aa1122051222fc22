# The scalar pipeline alone; $t0 counts bytes.
        li.d    $f0, 0.0
        li      $t0, 0
        li      $t1, 8 * N
next:   l.d     $f2, x($t0)
        addi    $t0, $t0, 8
        add.d   $f0, $f0, $f2
        bne     $t0, $t1, next
        s.d     $f0, z
