# x(i) + a(i) x(i-1) = y(i), by the partition method.
# Rows are in blocks of Q; f holds the fill-in.
Q = 3 + N / 65   # so that 64 blocks are enough
.data
a:      .double 0
        .weights N - 1
y:      .values N
f:      .space  8 * N
.matrix a, f, y, Q
.text
        li      $s0, 8 * Q
        li      $s1, 0          # row j of every block
down:   li      $t0, N + Q - 1
        sub     $t0, $t0, $s1
        div     $t0, $t0, Q     # blocks that have one
        MTC1    VLR, $t0
        sll     $t1, $s1, 3
        LVWS    V1, a($t1, $s0)
        beqz    $s1, clear      # row 0 is its own fill-in
        LVWS    V2, y($t1, $s0)
        MULVV.D V3, V1, V4
        SUBVV.D V4, V2, V3      # y - a * (y above)
        SVWS    y($t1, $s0), V4
        MULVV.D V6, V1, V5
        SUBVV.D V1, V7, V6      # 0 - a * (f above)
clear:  SVWS    f($t1, $s0), V1
        SVWS    a($t1, $s0), V7
        LVWS    V4, y($t1, $s0)
        LVWS    V5, f($t1, $s0)
        addi    $s1, $s1, 1
        blt     $s1, Q, down

        li      $s1, Q          # then block by block
block:  li      $t0, N
        sub     $t0, $t0, $s1
        blez    $t0, solved
        ble     $t0, Q, last
        li      $t0, Q
last:   MTC1    VLR, $t0
        sll     $t1, $s1, 3
        L.D     F0, y - 8($t1)  # the last x found
        LV      V1, f($t1)
        MULVS.D V3, V1, F0
        LV      V2, y($t1)
        SUBVV.D V4, V2, V3
        SV      V4, y($t1)
        SV      V7, f($t1)
        addi    $s1, $s1, Q
        j       block
solved:
        li      $t0, 0
print:  l.d     $f12, y($t0)
        li      $v0, 3
        syscall
        li      $a0, 32
        li      $v0, 11
        syscall
        addi    $t0, $t0, 8
        blt     $t0, 8 * N, print
