//! The assembly lab as its users meet it. What the examples print was recorded from NASM, gcc and a
//! real CPU.

use lockstep_conformance::c::{assert_prints, files_in};
use lockstep_conformance::{
    Page, assert_near, assert_refused, assert_worded, complaints, repository, results, run,
};
use lockstep_core::{Report, Status};
use serde_json::{Value, json};
use std::fs;

fn example(name: &str) -> String {
    fs::read_to_string(
        repository()
            .join("core/labs/simd/src/x86/examples")
            .join(name),
    )
    .unwrap()
}

fn run_source(program: &str) -> Report {
    run(&json!({"lab": "x86", "program": program}))
}

fn register(program: &str, name: &str) -> String {
    results(json!({"lab": "x86", "program": program}))["registers"][name]
        .as_str()
        .unwrap()
        .to_owned()
}

fn speedup(example: &str, function: &str) -> Value {
    let all = results(json!(format!("#/x86?example={example}")));
    all["functions"]
        .as_array()
        .unwrap()
        .iter()
        .find(|own| own["name"] == function)
        .unwrap()["speedup"]
        .clone()
}

#[test]
fn examples_print_what_a_real_cpu_prints_however_they_are_saved() {
    for path in files_in("x86", &["expected"]) {
        let name = path.file_stem().unwrap().to_str().unwrap();
        let source = example(&format!("{name}.asm"));
        let expected = fs::read_to_string(&path).unwrap();
        assert_prints(&run_source(&source), &expected, name);
        let saved = format!(
            "\u{feff}\r\n{}",
            source.replace('\n', " \r\n").replace("\n  ", "\n\t")
        );
        assert_prints(
            &run_source(&saved.replace("mov", "MOV").replace("ecx", "ECX")),
            &expected,
            name,
        );
    }
}

#[test]
fn the_textbooks_experiment_is_sixteen_times_faster() {
    assert_near(&speedup("textbook", "add_sse"), 16.0, 1e-4);
}

#[test]
fn speedup_follows_the_width_and_a_remainder_costs_some() {
    let [mmx, sse, avx] =
        ["mmx", "sse2", "avx2"].map(|name| speedup("widths", name).as_f64().unwrap());
    assert!(
        (1.8..=2.0).contains(&(sse / mmx)) && (1.8..=2.0).contains(&(avx / sse)),
        "{mmx} {sse} {avx}"
    );
    assert!((2.0..8.0).contains(&speedup("remainder", "packed").as_f64().unwrap()));
}

#[test]
fn each_syntax_is_told_apart_and_means_the_same() {
    let programs = [
        (
            "nasm",
            "mov eax, 200\nmovd mm0, eax\npaddusb mm0, [more]\nmovd ebx, mm0\nsection .data\nmore: dq 0x0163",
        ),
        (
            "att",
            "movl $200, %eax\nmovd %eax, %mm0\npaddusb more, %mm0\nmovd %mm0, %ebx\n.data\nmore: .quad 0x163",
        ),
        (
            "intel",
            "mov eax, 200\nmovd mm0, eax\npaddusb mm0, QWORD PTR more\nmovd ebx, mm0\n.data\nmore: .quad 0x163",
        ),
    ];
    for (syntax, program) in programs {
        let all = results(json!({"lab": "x86", "program": program}));
        assert_eq!(
            (&all["syntax"], &all["registers"]["rbx"]),
            (&json!(syntax), &json!("00000000000001ff"))
        );
    }
}

#[test]
fn a_listing_runs_as_it_is() {
    // 100 additions of the bytes 4, 3, 2 and 1.
    assert_eq!(register(&example("listing.txt"), "rax"), "00000000902cc864");
}

#[test]
fn a_listing_that_reads_data_it_lacks_says_so() {
    let listing = "08048510 <sum>:\n 8048510: b8 00 9d 04 10  mov $0x10049d00,%eax\n 8048515: 66 0f 6f 00  movdqa (%eax),%xmm0\n 8048519: c3  ret";
    let report = run_source(listing);
    assert_eq!(
        (
            report.status,
            report.steps,
            report.diagnostics[0].code.to_string()
        ),
        (Status::Finished, 3, "unknown-memory".into())
    );
}

#[test]
fn a_32_bit_program_passes_arguments_on_the_stack() {
    let program = "section .data\nformat db '%d %s', 10, 0\nword1 db 'ok', 0\nsection .text\nmain:\n\
        push ebp\nmov ebp, esp\npush word1\npush dword -5\npush format\ncall printf\nleave\nmov eax, 3\nret";
    let report = run_source(program);
    assert_prints(&report, "-5 ok\n", "printf");
    assert_eq!(
        (&report.results["bits"], &report.results["exit_code"]),
        (&json!(32), &json!(3))
    );
    let program = "section .data\ntext db 'hi', 10\nlength equ $ - text\nsection .text\n_start:\n\
        mov eax, 4\nmov ebx, 1\nmov ecx, text\nmov edx, length\nint 80h\nmov eax, 1\nxor ebx, ebx\nint 0x80";
    assert_prints(&run_source(program), "hi\n", "write");
}

#[test]
fn movdqa_faults_off_a_boundary_where_movdqu_does_not() {
    let report = run_source(&example("alignment-bug.asm"));
    assert!(
        complaints(&report).starts_with("misaligned: "),
        "{}",
        complaints(&report)
    );
    assert_eq!(report.diagnostics[0].place.map(|place| place.line), Some(4));
    let mended = example("alignment-bug.asm").replace("movdqa xmm1", "movdqu xmm1");
    assert!(register(&mended, "ymm0").ends_with("00000006000000050000000500000004"));
}

#[test]
fn a_generation_refuses_later_instructions_by_name() {
    let at = |generation: &str, program: &str| json!({"lab": "x86", "generation": generation, "program": program});
    assert_eq!(
        results(at("mmx", "paddb mm0, mm1"))["vector_instructions"],
        1
    );
    assert_refused(at("mmx", "paddb xmm0, xmm1"), "needs SSE2");
    assert_refused(at("sse3", "pshufb xmm0, xmm1"), "needs SSSE3");
    assert_refused(at("avx", "vpaddb ymm0, ymm1, ymm2"), "needs AVX2");
}

#[test]
fn mistakes_are_named_with_their_line() {
    for (line, expected) in [
        ("padb xmm0, xmm1", "padb"),
        ("paddb xmm0, mm1", "does not take these operands"),
        ("mov [eax], [ebx]", "both operands in memory"),
        ("mov [eax], 1", "how large"),
        ("mov al, 256", "8 bits"),
        ("add eax, bx", "do not agree"),
        ("jmp nowhere", "“nowhere” is not defined"),
        ("mov eax, [ebx * 3 + ecx]", "An address is"),
        ("fld dword [eax]", "unsupported"),
        ("vpaddb zmm0, zmm1, zmm2", "zmm0"),
        ("blendvps xmm1, xmm2, xmm3", "xmm0"),
        ("times 4000000000 db 0", "at most"),
        ("%macro twice 1", "unsupported"),
        ("times 3 inc eax", "“times … inc”"),
    ] {
        let report = run_source(&format!("nop\n\n{line}"));
        assert_eq!(
            (
                report.status,
                report.diagnostics[0].place.map(|place| place.line)
            ),
            (Status::Invalid, Some(3)),
            "{line}"
        );
        assert!(
            complaints(&report).contains(expected),
            "{line}: {}",
            complaints(&report)
        );
    }
    assert_refused(
        json!({"lab": "x86", "program": format!("mov eax, {}1", "(".repeat(50_000))}),
        "nest",
    );
}

#[test]
fn faults_and_endless_programs_stop_with_their_cause() {
    for (program, expected) in [
        ("xor ecx, ecx\ndiv ecx", "the divisor is 0"),
        ("mov edx, 5\nmov ecx, 2\ndiv ecx", "does not fit"),
        ("main: mov eax, [0]\nret\nsection .data\nx: db 1", "neither"),
        ("main: push rax\nret", "no instruction"),
        ("main: call main", "stack"),
        ("again: jmp again", "still running"),
    ] {
        let report = run(&json!({"lab": "x86", "program": program, "limit": 5_000_000}));
        assert!(
            complaints(&report).contains(expected),
            "{program}: {}",
            complaints(&report)
        );
    }
}

#[test]
fn steps_say_what_they_did_in_every_language() {
    let mut page = Page::at("#/x86?example=fragment");
    for step in 0..=8 {
        assert_eq!(
            page.seek(step).cursor.ran,
            (step > 0).then_some(step as u32 + 1)
        );
        assert_worded(&page);
    }
}
