//! The assembler and the scalar core, beside gcc, objdump and the CPU that runs the tests.

use lockstep_conformance::c::assert_prints;
use lockstep_conformance::{complaints, data, run};
use serde_json::json;
use std::fmt::Write;
use std::fs;
use std::path::Path;
use std::process::Command;

/// Runs a shell command beside a file with this text.
fn shell(file: &str, text: &str, command: &str) -> String {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(file);
    fs::create_dir_all(&folder).unwrap();
    fs::write(folder.join(file), text).unwrap();
    let output = Command::new("sh")
        .args(["-c", command])
        .current_dir(folder)
        .output()
        .unwrap();
    assert!(
        output.status.success(),
        "{command}: {}",
        String::from_utf8_lossy(&output.stderr)
    );
    String::from_utf8(output.stdout).unwrap()
}

#[test]
#[cfg_attr(
    not(all(target_arch = "x86_64", target_os = "linux")),
    ignore = "needs Linux on x86-64"
)]
fn what_gcc_writes_runs_unchanged() {
    let gcc = |command: &str| shell("loops.c", &data("x86/loops.c"), command);
    let expected = gcc("gcc loops.c && ./a.out");
    for options in [
        "-O0",
        "-O1 -fno-pie",
        "-O2 -g",
        "-Os",
        "-O3 -msse4.2",
        "-O3 -mavx2",
        "-O2 -m32 -msse2 -fno-pie",
    ] {
        for syntax in ["att", "intel"] {
            // 32-bit code passes doubles through the x87.
            let fixed = "-mfpmath=sse -fno-stack-protector -U_FORTIFY_SOURCE";
            let source = "{ echo 'int printf(const char *, ...), puts(const char *);'; grep -v '^#include' loops.c; }";
            let program = gcc(&format!(
                "{source} | gcc -xc - -S -o - {options} {fixed} -masm={syntax}"
            ));
            assert_prints(
                &run(&json!({"lab": "x86", "program": program})),
                &expected,
                &format!("{options} {syntax}"),
            );
        }
    }
}

/// An instruction on A, B and M (memory) in each size that is listed, and the conditions that it
/// defines.
const CASES: &[(&str, &str, &str)] = &[
    (
        "add A, B|sub A, B|adc A, B|sbb A, B|cmp A, B|and A, B|or A, B|xor A, B|test A, B|neg A",
        "1248",
        "ocszpla",
    ),
    (
        "add M, B|sbb A, M|cmp M, -3|adc M, 77|inc A|dec M|not A|xchg A, M|mov A, -7|mov M, B",
        "1248",
        "ocszplg",
    ),
    (
        "shl A, 1|shr A, 1|sar M, 1|rol A, 1|ror M, 1",
        "1248",
        "ocsz",
    ),
    (
        "shl A, cl|shr M, cl|sar A, cl|rol A, cl|ror A, cl|shl A, 5|sar A, 7",
        "1248",
        "szp",
    ),
    (
        "shl A, cl|shr A, cl|sar A, cl|rol A, cl|ror A, cl|bt A, B|bt M, 9",
        "48",
        "c",
    ),
    ("mul B|imul B|imul M", "1248", "oc"),
    ("imul A, B|imul A, M, -300|imul A, B, 7", "248", "oc"),
    (
        "movzx A, bl|movsx A, bh|cmovl A, B|cmovbe A, M|lea A, [rbx + 4 * rcx - 9]",
        "24",
        "ocsz",
    ),
    (
        "movsx A, bx|movzx A, bl|movsxd rax, ebx|bswap A|cmovo A, B|crc32 A, B|crc32 eax, bl",
        "48",
        "ocsz",
    ),
    ("popcnt A, B|lzcnt A, B|tzcnt A, M", "248", "cz"),
    ("or B, 64; bsf A, B|or B, 2; bsr A, B", "248", "z"),
    (
        "cbw|cwde|cdqe|cwd|cdq|cqo|add ah, bl|xchg al, bh|push rbx; pop rax|setge ah",
        "8",
        "ocsz",
    ),
    (
        "or B, 1; xor edx, edx; div B|shr B, 1; or B, 2; mov D, A; sar D, 63 & (BITS - 1); idiv B",
        "248",
        "",
    ),
    (
        "or bl, 1; movzx eax, al; div bl|and bl, 63; or bl, 2; cbw; idiv bl",
        "1",
        "",
    ),
    (
        "lea rdi, [rsp]; and ecx, 7; rep stosb|lea rsi, [rsp]; lea rdi, [rsp + 1]; mov ecx, 5; repe cmpsb",
        "1",
        "cz",
    ),
];

/// Every case leaves its registers, memory and conditions in a checksum in r15, which is printed
/// after each kind.
fn scalar_program() -> String {
    const EDGES: [u64; 12] = [
        0,
        1,
        0x7f,
        0x80,
        0xff,
        0x8000,
        0xffff,
        0x7fff_ffff,
        0x8000_0000,
        1 << 63,
        !0 >> 1,
        !0,
    ];
    let mut random = oorandom::Rand64::new(1997);
    let mut value = || {
        EDGES
            .get(random.rand_range(0..20) as usize)
            .copied()
            .unwrap_or_else(|| random.rand_u64())
    };
    let mut text =
        String::from(".intel_syntax noprefix\n.globl main\nmain:\nsub rsp, 24\nxor r15d, r15d\n");
    for (cases, sizes, conditions) in CASES {
        for (case, bytes) in cases
            .split('|')
            .flat_map(|case| sizes.chars().map(move |size| (case, size)))
        {
            let size = "1248".find(bytes).unwrap();
            let name = |letter: char| {
                [
                    format!("{letter}l"),
                    format!("{letter}x"),
                    format!("e{letter}x"),
                    format!("r{letter}x"),
                ][size]
                    .clone()
            };
            let memory = format!("{} ptr [rsp]", ["byte", "word", "dword", "qword"][size]);
            let case = case
                .replace("BITS", &(8 << size).to_string())
                .replace('A', &name('a'))
                .replace('B', &name('b'));
            let case = case.replace('D', &name('d')).replace('M', &memory);
            for _ in 0..5 {
                for register in ["rax", "rbx", "rcx", "rdx", "rsi"] {
                    writeln!(text, "movabs {register}, {:#x}", value()).unwrap();
                }
                writeln!(text, "mov [rsp], rsi\ncmp rsi, rdx\n{case}").unwrap();
                for (place, condition) in conditions.chars().enumerate() {
                    writeln!(text, "set{condition} byte ptr [rsp + {}]", 8 + place).unwrap();
                }
                text += "call mix\n";
            }
            text += "call show\n";
        }
    }
    text += "xor edi, edi\ncall exit\nmix:\n";
    for source in ["rax", "rbx", "rcx", "rdx", "[rsp + 8]", "[rsp + 16]"] {
        writeln!(
            text,
            "imul r15, r15, 1000003\nror r15, 17\nadd r15, {source}"
        )
        .unwrap();
    }
    text + "ret\nshow:\nlea rdi, [rip + format]\nmov rsi, r15\nxor eax, eax\njmp printf\n.data\nformat: .string \"%016lx\\n\"\n"
}

#[test]
#[cfg_attr(
    not(all(target_arch = "x86_64", target_os = "linux")),
    ignore = "needs Linux on x86-64"
)]
fn scalar_instructions_match_the_cpu_as_source_and_as_both_kinds_of_listing() {
    let program = scalar_program();
    let tool = |command: &str| shell("scalar.s", &program, command);
    let expected = tool("gcc -no-pie -z noexecstack scalar.s && ./a.out");
    assert_prints(
        &run(&json!({"lab": "x86", "program": program})),
        &expected,
        "source",
    );
    for syntax in ["att", "intel"] {
        let report =
            run(&json!({"lab": "x86", "program": tool(&format!("objdump -d -M {syntax} a.out"))}));
        assert_eq!(
            report.results["registers"]["r15"].as_str(),
            expected.lines().last(),
            "{}",
            complaints(&report)
        );
    }
}
