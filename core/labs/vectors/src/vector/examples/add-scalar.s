# c[i] = a[i] + b[i], with i in $s0 and the three
# addresses in $s1, $s2 and $s3: 12 × 64 + 2.
loop:   slti  $t0, $s0, N
        beq   $t0, $zero, exit
        sll   $t0, $s0, 2
        add   $t4, $s1, $t0
        lw    $t1, 0($t4)
        add   $t4, $s2, $t0
        lw    $t2, 0($t4)
        add   $t3, $t1, $t2
        add   $t4, $s3, $t0
        sw    $t3, 0($t4)
        addi  $s0, $s0, 1
        j     loop
exit:
