//! Where a run starts, and the faults that beginners meet first.

use super::{assert_says, finished, rax};

const HELPER: &str = ".text\nhelper:\n  li $a0, 1\n  li $v0, 1\n  syscall\n  jr $ra\n";
const PRINT_2: &str = "  li $a0, 2\n  li $v0, 1\n  syscall\n  li $v0, 10\n  syscall\n";

#[test]
fn mips_starts_where_spim_does() {
    for name in ["__start", "main", "_start", "MAIN"] {
        assert_eq!(
            finished(
                "vector",
                &format!("{HELPER}.globl {name}\n{name}:\n{PRINT_2}")
            )
            .stdout,
            "2"
        );
    }
    let both = format!(
        "{}__start: jal main\n{PRINT_2}",
        HELPER.replace("helper", "main")
    );
    assert_eq!(finished("vector", &both).stdout, "12");
    assert_says(
        "vector",
        &format!("{HELPER}.globl main\nmian:\n{PRINT_2}"),
        "should start at “main”",
    );
}

#[test]
fn x86_starts_where_its_linker_does() {
    let helper = "helper: mov eax, 1\nret\n";
    assert_eq!(
        rax(&format!("global start\n{helper}start: mov eax, 2\nret")),
        2
    );
    assert_eq!(
        rax(&format!(
            ".code\n{helper}go PROC\nmov eax, 2\nret\ngo ENDP\nEND go"
        )),
        2
    );
    assert_eq!(rax(&format!("{helper}MAIN: mov eax, 2\nret")), 2);
    assert_says(
        "x86",
        &format!("global main\n{helper}mian: ret"),
        "should start at “main”",
    );
}

#[test]
fn a_mips_stack_that_runs_out_is_named() {
    let recursion = "main: addi $sp, $sp, -4096\nsw $ra, 4($sp)\njal main";
    assert_says("vector", recursion, "Line 2: stack overflow");
    assert_says(
        "vector",
        "main: addi $sp, $sp, 4096\nlw $ra, 4($sp)\nj main",
        "above the start of the stack",
    );
}

#[test]
fn a_syscall_number_in_the_wrong_register_is_named() {
    assert_says(
        "vector",
        "main: li $v1, 10\nsyscall",
        "bad-syscall: Line 2: $v0 holds 0",
    );
    assert_says(
        "vector",
        "main: li $v0, 13\nsyscall",
        "unsupported: Line 2: $v0 asks for syscall 13",
    );
    assert_says("vector", "main: li v0, 10\nsyscall", "Did you mean $v0?");
    assert_says("x86", "mov ebx, 1\nint 0x80", "goes in eax");
}
