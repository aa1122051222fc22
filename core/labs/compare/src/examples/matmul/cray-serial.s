# The scalar pipeline alone: one dot product after another.
        li      $t3, 0
        li      $t4, 0
row:    li      $t2, 0
column: move    $t0, $t4
        move    $t1, $t2
        li.d    $f0, 0.0
term:   l.d     $f2, x($t0)
        l.d     $f4, y($t1)
        addi    $t0, $t0, 8
        mul.d   $f2, $f2, $f4
        add.d   $f0, $f0, $f2
        addi    $t1, $t1, 8 * M
        blt     $t1, 8 * N, term
        s.d     $f0, z($t3)
        addi    $t3, $t3, 8
        addi    $t2, $t2, 8
        blt     $t2, 8 * M, column
        move    $t4, $t0
        blt     $t3, 8 * N, row
