# The scalar pipeline alone; $t0 counts bytes.
        li.d    $f0, 2.0
        li      $t0, 0
        li      $t1, 8 * N
next:   l.d     $f2, x($t0)
        l.d     $f4, y($t0)
        mul.d   $f2, $f2, $f0
        add.d   $f2, $f2, $f4
        s.d     $f2, y($t0)
        addi    $t0, $t0, 8
        bne     $t0, $t1, next
