# A program as for SPIM or MARS: it reads numbers
# until a 0, and prints their sum.
.eqv READ_INT 5
.macro say(%text)
        la    $a0, %text
        li    $v0, 4
        syscall
.end_macro

.data
label:  .asciiz "sum = "
.text
main:   li    $v0, READ_INT
        syscall
        add   $s0, $s0, $v0
        bnez  $v0, main
        say(label)
        move  $a0, $s0
        li    $v0, 1
        syscall
