# This should set c[i] = a[i] + b[i], and does
# not. Step through it, and watch the addresses.
loop:   slti  $t0, $s0, N
        beq   $t0, $zero, exit
        sll   $t0, $s0, 2
        add   $s1, $s1, $t0
        lw    $t1, 0($s1)
        add   $s2, $s2, $t0
        lw    $t2, 0($s2)
        add   $t3, $t1, $t2
        add   $s3, $s3, $t0
        sw    $t3, 0($s3)
        addi  $s0, $s0, 1
        j     loop
exit:
