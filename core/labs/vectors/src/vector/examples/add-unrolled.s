# The same sum, two elements a pass, with no load
# just before its use. N must be even.
        li    $t9, N
loop:   lw    $t1, 0($s1)
        lw    $t2, 0($s2)
        lw    $t3, 4($s1)
        lw    $t4, 4($s2)
        add   $t1, $t1, $t2
        add   $t3, $t3, $t4
        sw    $t1, 0($s3)
        sw    $t3, 4($s3)
        addi  $s1, $s1, 8
        addi  $s2, $s2, 8
        addi  $s3, $s3, 8
        addi  $t9, $t9, -2
        bgtz  $t9, loop
