//! The scalar processor, against SPIM.

use lockstep_conformance::*;
use lockstep_core::{Report, Status};
use serde_json::json;

fn mips(program: &str, stdin: &str) -> Report {
    run(&json!({"lab": "vector", "program": program, "stdin": stdin, "limit": 100_000}))
}

#[test]
fn programs_print_what_spim_prints() {
    for name in [
        "array_stats",
        "binomial_recursive",
        "gcd_input",
        "newton_float",
        "instructions",
    ] {
        let program = data(&format!("mips/{name}.s"));
        let stdin = data("mips/gcd_input.stdin");
        for (program, stdin) in [
            (program.clone(), stdin.clone()),
            (program.replace('\n', "\r\n"), stdin.replace('\n', "\r\n")),
        ] {
            let report = mips(&program, &stdin);
            assert_eq!(
                (report.stdout.clone(), report.status),
                (data(&format!("mips/{name}.expected")), Status::Finished),
                "{name}: {}",
                complaints(&report)
            );
        }
    }
}

#[test]
fn mars_programs_run_too() {
    let program = r#"
        .eqv LIMIT 3
        .eqv counter $t0
        .macro say (%text)
            .data
            words: .asciiz %text
            .text
            la $a0, words
            li $v0, 4
            syscall
        .end_macro
        .macro count_to %limit
            li counter, 0
            again: addi counter counter 1
            blt counter, %limit, again
        .end_macro
        .data
        table: .word 1 -2, 7:2
               9
        name: .space 8
        .text
        start: say("和 = # ")
        count_to(LIMIT)
        count_to 5
        lw $a0, table + 16
        subi $a0, $a0, -1
        add $a0, $a0, counter
        li $v0, 34
        syscall
        li $v0, 5
        syscall
        la $a0, name
        li $a1, 8
        li $v0, 8
        syscall
        li $v0, 4
        syscall
        say("!")"#;
    assert_eq!(mips(program, "4\nAda").stdout, "和 = # 0x0000000fAda\n!");
}

#[test]
fn the_five_stages_stall_for_loads_and_taken_branches() {
    let found = results(json!({"lab": "vector", "example": "add-scalar"}));
    // In each pass one load is used at once, and one jump is taken; so is the last test.
    assert_eq!(
        [
            &found["load_stalls"],
            &found["taken_branches"],
            &found["cycles"]
        ],
        [64, 65, 770 + 64 + 65 + 4]
    );
    assert_eq!(
        results(json!({"lab": "vector", "example": "add-unrolled"}))["load_stalls"],
        0
    );
}

#[test]
fn mistakes_are_explained_at_their_line() {
    for (line, status, expected) in [
        (
            "lw $t0, 0($zero)",
            Status::Fault,
            "out-of-bounds: Line 2: there is no data at address 0x00000000",
        ),
        ("lw $t0, 1($sp)", Status::Fault, "misaligned: Line 2"),
        (
            "div $t0, $t0, $zero",
            Status::Fault,
            "Line 2: this divides by zero",
        ),
        (
            "add $t0, $sp, $sp",
            Status::Fault,
            "Line 2: the signed result overflows",
        ),
        ("jr $zero", Status::Fault, "no instruction at 0x00000000"),
        ("syscall", Status::Fault, "no-input: Line 2"),
        ("j main", Status::Limit, "still running after 100,000"),
        ("aadd $t0, $t0, 1", Status::Invalid, "Did you mean ADD?"),
        ("add $t0, $t10, 1", Status::Invalid, "no register “$t10”"),
        (
            "li $v0, 10; syscall",
            Status::Invalid,
            "a comment or another instruction",
        ),
        (
            "V3 ← A; then V2 ← V0 + V1",
            Status::Invalid,
            "a comment or another instruction",
        ),
        ("lw $t0, $t1", Status::Invalid, "It is written: lw d, x(a)"),
        (
            "j Main",
            Status::Invalid,
            "“Main” is not a label or a constant. Did you mean main?",
        ),
        ("lwl $t0, 0($sp)", Status::Invalid, "unsupported: Line 2"),
        ("add.d $f1, $f2, $f4", Status::Invalid, "even-numbered"),
        (
            "li $t0, 5000000000",
            Status::Invalid,
            "does not fit in 32 bits",
        ),
        (".word 1", Status::Invalid, "belongs after .data"),
        (
            ".data\n.space 999999999",
            Status::Invalid,
            "limit of 512 MB",
        ),
        (
            ".macro m\nm\n.end_macro\nm",
            Status::Invalid,
            "Does one call itself?",
        ),
    ] {
        let report = mips(&format!("main: li $v0, 5\n{line}"), "");
        assert!(
            report.status == status && complaints(&report).contains(expected),
            "{line}: {}",
            complaints(&report)
        );
    }
}
