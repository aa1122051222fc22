//! Constant expressions, against the recorded answers of GNU as, NASM and SPIM.

use super::{assert_says, finished, rax};
use lockstep_conformance::table;

/// Programs that leave the expression `E` in `rax`, or print it.
fn template(dialect: &str, place: &str) -> &'static str {
    match (dialect, place) {
        ("att", "data") => "mov value, %rax\n.data\nvalue: .quad E",
        ("att", "immediate") => "movabs $E, %rax",
        ("att", _) => "lea E(,%rbx,4), %rax",
        ("intel", "data") => ".intel_syntax noprefix\nmov rax, value\n.data\nvalue: .quad E",
        ("intel", "immediate") => ".intel_syntax noprefix\nmovabs rax, E",
        ("intel", _) => ".intel_syntax noprefix\nlea rax, E[rbx*4]",
        ("nasm", "data") => "mov rax, [value]\nsection .data\nvalue: dq E",
        ("nasm", "immediate") => "mov rax, E",
        ("nasm", _) => "lea rax, [rbx*4 + (E)]",
        (_, "data") => ".data\nw: .word E\n.text\nlw $a0, w\nli $v0, 1\nsyscall",
        (_, "immediate") => "li $a0, E\nli $v0, 1\nsyscall",
        _ => "la $a0, E($zero)\nli $v0, 1\nsyscall",
    }
}

#[test]
fn each_dialect_has_its_own_assemblers_answers() {
    let rows = table("expressions.csv");
    assert!(rows.len() > 400);
    for row in rows {
        for place in ["data", "immediate", "address"] {
            let Ok(expected) = row[place].parse::<i64>() else {
                continue;
            };
            let program = template(&row["dialect"], place).replace('E', &row["expression"]);
            let found = match row["dialect"].as_str() {
                "spim" => finished("vector", &program).stdout.parse().unwrap(),
                _ => rax(&program),
            };
            assert_eq!(found, expected, "{program}");
        }
    }
}

#[test]
fn a_shift_binds_like_a_product_for_gnu_and_more_loosely_than_a_sum_for_nasm() {
    let program = r#".section .rodata
f: .string "%d\n"
.text
.globl main
main:
  push %rbx
  mov $1+2<<3, %esi       # in GNU as, << binds like *
  lea f(%rip), %rdi
  xor %eax, %eax
  call printf
  pop %rbx
  xor %eax, %eax
  ret"#;
    assert_eq!(finished("x86", program).stdout, "17\n");
    assert_eq!(rax("mov eax, 1+2<<3"), 24);
}

#[test]
fn masms_words_have_levels_of_their_own() {
    for (expression, value) in [
        ("1 + 6 and 3", 3),
        ("1 or 2 and 4", 1),
        ("not 1 + 1", -3),
        ("1 + 1 shl 3", 9),
        ("010", 10),
        ("'ab'", 0x6162),
    ] {
        assert_eq!(
            rax(&format!(".code\nmov rax, {expression}")),
            value,
            "{expression}"
        );
    }
}

#[test]
fn two_slashes_divide_in_nasm_only_where_they_can() {
    assert_eq!(rax("mov eax, 7 // 2"), 3);
    assert_eq!(
        rax("mov eax, 7 // the count\nmov ebx, eax // copy\nnop // rest"),
        7
    );
    assert_eq!(rax("n equ 4\nmov eax, 8 // n ; a // b"), 2);
    for program in [
        "mov eax, 10 // count",
        "mov eax, 10 // eax=10",
        "mov eax, 10 // 0xA\nnop // wait",
        "mov eax, 10 // 4 floats",
    ] {
        assert_eq!(rax(program), 10, "{program}");
    }
}

#[test]
fn nasm_keeps_the_low_bits_of_an_unsigned_quotient() {
    assert_eq!(rax("mov eax, -8/2"), 0xFFFF_FFFC);
    assert_eq!(rax("mov rax, -8/2"), 0x7FFF_FFFF_FFFF_FFFC);
    assert_eq!(rax("movsx rax, word [x]\nsection .data\nx: dw (1-9)/2"), -4);
}

#[test]
fn a_comment_after_a_semicolon_is_explained_for_gnu() {
    assert_says(
        "x86",
        "movl $5, %eax ; 设置初值",
        "a comment starts with “#”",
    );
    assert_says(
        "x86",
        "; set it up\nmovl $5, %eax",
        "a comment starts with “#”",
    );
}

#[test]
fn mips_has_brackets_and_shifts_and_asks_about_a_difference_in_data() {
    let print = "li $v0, 1\nsyscall";
    assert_eq!(
        finished(
            "vector",
            &format!(".set K, 3\nli $a0, (K + 1) * -2 + 1 << 4\n{print}")
        )
        .stdout,
        "8"
    );
    for data in ["5-2", "5-2-1", "5-2 7"] {
        assert_says(
            "vector",
            &format!(".data\n.word {data}"),
            "two values, 5 and -2",
        );
    }
    assert_says(
        "vector",
        &format!("li $a0, {}1", "(".repeat(50_000)),
        "nest",
    );
}
