# x(i) + a(i) x(i-1) = y(i), one unknown at a time.
.data
a:      .double 0
        .weights N - 1
y:      .values N
.text
        li      $t0, 8
        l.d     $f0, y
next:   bge     $t0, 8 * N, solved
        l.d     $f2, a($t0)
        l.d     $f4, y($t0)
        mul.d   $f0, $f0, $f2
        sub.d   $f0, $f4, $f0
        s.d     $f0, y($t0)
        addi    $t0, $t0, 8
        j       next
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
