//! C as students paste it: what it is read as, and what the messages name.

use lockstep_conformance::*;
use lockstep_core::{Report, Status, write_link};
use proptest::prelude::*;
use serde_json::{Value, json};

/// `body` starts on line 2.
fn run_main(body: &str) -> Report {
    run(&json!({"lab": "threads", "program": format!("int main() {{\n{body}\n}}")}))
}

#[track_caller]
fn assert_says(report: &Report, expected: &str) {
    assert!(
        complaints(report).contains(expected),
        "{expected}: {}",
        complaints(report)
    );
}

#[track_caller]
fn assert_prints(report: &Report, expected: &str) {
    assert_eq!((&*report.stdout, &*complaints(report)), (expected, ""));
}

#[test]
fn a_soft_break_ends_a_comment_and_is_not_counted_as_a_line() {
    assert_prints(
        &run_main("int s=2; // PowerPoint soft break follows\u{b}s--;\nprintf(\"%d\",s);"),
        "1",
    );
    assert_says(
        &run_main("int s; // a\u{2028}s = 1;\nt = 1;"),
        "Line 3: t is not declared",
    );
}

const LISTING: &str = "void show(int);\n#define TWICE(x) \\\n  (2 * (x))\nint main() { // start\n  int sum = 10; // ten\n  sum++;\n\
    #pragma omp parallel num_threads(3) reduction(+ : sum)\n  sum += TWICE(50);\n  show(sum);\n}\n";

proptest! {
    #![proptest_config(cases(40))]

    #[test]
    fn line_ends_and_invisible_characters_change_nothing(
        line_end in prop::sample::select(&["\n", "\r\n", "\r", "\u{b}", "\u{c}", "\u{85}", "\u{2028}", "\u{2029}"][..]),
        mark in prop::sample::select(&['\u{feff}', '\u{200b}', '\u{ad}', '\u{200e}', '\u{2060}', '\u{202a}'][..]),
        places in prop::collection::btree_set(0..LISTING.len(), 0..30),
    ) {
        let mut program = LISTING.to_owned();
        for &place in places.iter().rev() {
            program.insert(place, mark);
        }
        let program = program.replace('\n', line_end) + "void show(int sum) { printf(\"%d\", sum); }";
        let report = run(&json!({"lab": "threads", "program": program}));
        prop_assert_eq!(complaints(&report), "");
        prop_assert_eq!(report.stdout, "311");
    }
}

#[test]
fn characters_that_are_not_what_they_seem_are_named() {
    for (body, expected) in [
        ("ﬂoat x;", "Line 2: ﬂoat has the ligature ﬂ"),
        ("#deﬁne N 1\nint n = N;", "Type the letters fi"),
        ("#define flag\n#ifdef ﬂag\n#endif", "ligature"),
        (
            "int max = 1; { int ma\u{445} = 2; }",
            "looks like max, but its \u{445} is a Cyrillic or Greek letter (U+0445)",
        ),
        ("int x; \u{445} = 2;", "looks like x"),
        ("\u{440}rintf(\"a\");", "looks like printf"),
        ("int x; 𝑥 = 1;", "Type x instead"),
        ("if (1 ≤ 2) {}", "Type <= instead"),
        ("int x\u{37e}", "Type ; instead"),
        ("int x = ‐1;", "Type - instead"),
        ("\u{1a}", "U+001A"),
    ] {
        let report = run_main(body);
        assert_eq!(
            (report.status, report.diagnostics.len()),
            (Status::Invalid, 1),
            "{body}"
        );
        assert_says(&report, expected);
    }
}

#[test]
fn names_strings_and_comments_may_be_in_any_script() {
    for name in [
        "сумма",
        "α",
        "和",
        "größe",
        "\u{445}",
        "\u{441}_1",
        "n\u{410}",
        "ﬁrst",
        "𝑥",
    ] {
        assert_prints(
            &run_main(&format!("int {name} = 6; printf(\"%d\", {name});")),
            "6",
        );
    }
    let both = run_main("int x = 1, \u{445} = 2; printf(\"%d\", x + \u{445});");
    assert_eq!(
        (&*both.stdout, &*both.diagnostics[0].code),
        ("3", "hidden-text")
    );
    assert_says(
        &run_main("int \u{445} = missing;"),
        "missing is not declared",
    );
    for text in ["ﬁ", "👨\u{200d}👩", "a\u{2028}b", "（１）"] {
        assert_prints(
            &run_main(&format!("/* {text} */ printf(\"{text}\");")),
            text,
        );
    }
    for prose in ["and so on.", "然后求和"] {
        assert_prints(
            &run_main(&format!("// First\u{2028}{prose}\u{2028}printf(\"a\");")),
            "a",
        );
    }
}

#[test]
fn text_that_is_passed_over_draws_a_warning() {
    for (body, expected) in [
        (
            "#pragma OMP parallel for\nfor (int i = 0; i < 99; i++) {}",
            "unknown-pragma: Line 2: #pragma OMP",
        ),
        ("#pragma opm parallel\n;", "Did you mean #pragma omp?"),
        ("#pragma openmp parallel\n;", "Did you mean #pragma omp?"),
        (
            "#pragma parallel for\n;",
            "Did you mean #pragma omp parallel?",
        ),
        (
            "#pragma ompcritical\n;",
            "Did you mean #pragma omp critical?",
        ),
        ("#pragma acc kernels\n;", "#pragma acc is not known"),
        ("#if 0\n#elseif 1\n#endif", "Did you mean #elif?"),
        ("#if 0\n#else if 0\n#endif", "Write #elif"),
        ("// in C:\\work\\\nputs(\"lost\");", "ends in a backslash"),
        ("printf(\"a\u{200b}\");", "U+200B"),
        ("/* \u{202e} */", "right to left"),
    ] {
        let report = run_main(body);
        assert_eq!(report.status, Status::Finished, "{body}");
        assert_says(&report, expected);
    }
    assert_prints(
        &run_main("#pragma unroll 4\n#pragma GCC ivdep\n#pragma region 求和\n// a \\\n// b"),
        "",
    );
    assert_says(&run_main("#ifdfe N\n#endif"), "Did you mean #ifdef?");
}

#[test]
fn pasted_line_numbers_are_named() {
    let lines = [
        "#include <stdio.h>",
        "",
        "int main() {",
        "  puts(\"a\");",
        "}",
    ];
    for form in ["N ", "N. ", "0N\t", "N", "  N | ", "N: ", "(N) ", "N\n"] {
        let numbered = (1..)
            .zip(lines)
            .map(|(number, line)| form.replace('N', &format!("{number}")) + line + "\r\n");
        let report = run(&json!({"lab": "gpu", "program": numbered.collect::<String>()}));
        assert_says(
            &report,
            "Line 1: The lines begin with line numbers (1, 2, …)",
        );
        assert_eq!(report.diagnostics.len(), 1);
    }
    assert_says(
        &run_main("int a[] = {\n1,\n2,\n3 x};"),
        "Line 5: Expected }",
    );
}

#[test]
fn realloc_grows_a_block_by_one_element_at_a_time() {
    let growing =
        "int* q = 0; for (int i = 0; i < 100000; i++) { q = realloc(q, (i + 1) * 4); q[i] = i; }
        long sum = 0; for (int i = 100000; i-- > 0;) { sum += q[i]; q = realloc(q, i * 4); }
        printf(\"%ld %d\", sum, q == NULL);";
    assert_prints(&run_main(growing), "4999950000 1");
    let block = "int* p = calloc(7, 4); int* q = realloc(p, 20);";
    assert_says(&run_main(&format!("{block} p[0] = 1;")), "use-after-free");
    assert_says(&run_main(&format!("{block} q[5] = 1;")), "q has 5 elements");
    assert_says(
        &run_main(&format!("{block} q = realloc(q, 28); return q[6];")),
        "reads q[6], in memory, which nothing",
    );
}

#[test]
fn memory_is_named_as_the_program_writes_it() {
    let record = "struct S { int id; char name[8]; } s, *p = (struct S*)malloc(2 * sizeof s);";
    for (body, expected) in [
        ("int a[3][4]; return a[0][0];", "reads a[0][0], in memory"),
        (
            "int a[3][4]; a[3][1] = 0;",
            "writes a[3][1], but a has 3 × 4 elements",
        ),
        (
            "int n = 3, a[n][n + 1]; return a[1][2];",
            "reads a[1][2], in memory",
        ),
        (
            "int n = 3, a[n][4]; a[3][1] = 0;",
            "writes a[3][1], but a has 3 × 4 elements",
        ),
        (
            "int n = 3, a[2][n][n]; n = 9; a[2][1][2] = 0;",
            "writes a[2][1][2], but a has 2 × 3 × 3",
        ),
        (
            "int n = 3; int (*a)[n] = malloc(2 * sizeof *a); a[2][1] = 0;",
            "a[2][1], but a has 2 × 3",
        ),
        ("int n = 3; struct S a[n]; return a[1].id;", "reads a[1].id"),
        (
            "int n = 3, a[n][n];\n#pragma omp parallel\na[1][2] = 0;",
            "a[1][2]",
        ),
        ("s.name[0] = 'a'; puts(s.name);", "runs on into s.name[1]"),
        (
            "p[1].name[0] = 'a'; puts(p[1].name);",
            "runs on into p[1].name[1]",
        ),
        (
            "strcpy(s.name, \"much too long\");",
            "writes 14 bytes from s.name[0] on",
        ),
        ("p[2].id = 1;", "writes p[2].id, but p has 2 elements"),
    ] {
        assert_says(&run_main(&format!("{record} {body}")), expected);
    }
    let callee =
        "void f(int n, int a[][n]) { a[2][1] = 0; } int main() { int n = 3, a[2][n]; f(n, a); }";
    assert_says(
        &run(&json!({"lab": "mpi", "program": callee})),
        "writes a[2][1], but a has 2 × 3",
    );
    let program = "__global__ void k(float* a) { float4 v = ((float4*)a)[threadIdx.x]; }";
    let report = run(&json!({"lab": "gpu", "program": program, "n": 6, "grid": 1, "threads": 2}));
    assert_says(&report, "reads 16 bytes from byte 16 of a, which has 24");
}

#[test]
fn standard_input_is_read_as_it_looks() {
    let program = "int main() { int sum = 0, x; while (scanf(\"%d\", &x) == 1) sum += x; printf(\"%d\", sum); }";
    let with = |stdin: &str| run(&json!({"lab": "threads", "program": program, "stdin": stdin}));
    for stdin in [
        "10 20 -3",
        "\u{feff}10\r\n20\r\n-3\r\n",
        "10\r20\r−3",
        "１０　２０　－３",
        "10\u{a0}20\u{200b}\t–3 end",
    ] {
        assert_prints(&with(stdin), "27");
    }
    assert_says(&with("10\n20，30"), "stopped reading at “,30”, in line 2");
    assert_says(&with("value\n10"), "stopped reading at “value”, in line 1");
    assert_says(&with("1\u{202f}000"), "may be one number or two");
}

#[test]
fn text_reaches_the_program_as_it_was_typed() {
    let echo = "for (int c; (c = getchar()) != EOF;) putchar(c);";
    let with = |body: &str, stdin: &str| {
        run(
            &json!({"lab": "threads", "program": format!("int main() {{ {body} }}"), "stdin": stdin}),
        )
    };
    for text in [
        "你好，１号",
        "ＡＢＣ１２３",
        "（１２３）",
        "1\u{a0}000 km",
        "a\u{2028}b\u{200b}\u{c}",
    ] {
        assert_prints(&with(echo, text), &format!("{text}\n"));
    }
    assert_prints(
        &with(
            "char s[99]; scanf(\"%98s\", s); printf(\"%s%d\", s, 4);",
            "１２３",
        ),
        "１２３4",
    );
    let counted = format!("int n; scanf(\"%d\", &n); printf(\"%d\", n); {echo}");
    assert_prints(&with(&counted, "２\nＡ１\n第１名"), "2\nＡ１\n第１名\n");
}

#[test]
fn arguments_are_read_as_they_look() {
    let with = |body: &str, args: &str| {
        let program = format!("int main(int argc, char** argv) {{ {body} }}");
        run(&json!({"lab": "threads", "program": program, "args": args}))
    };
    let list = "for (int i = 1; i < argc; i++) printf(\"[%s]\", argv[i]);";
    let option = format!("{list} atoi(argv[2]);");
    for args in [
        "-n 1000 \"a b\"",
        "–n\u{a0}1000 “a b”\r\n",
        "－n　１０００　‘a b’",
    ] {
        assert_prints(&with(&option, args), "[-n][1000][a b]");
    }
    assert_prints(
        &with(list, "./data.txt 你好，世界 it’s １２"),
        "[./data.txt][你好，世界][it’s][１２]",
    );
    assert_prints(&with(list, "./out"), "[./out]");
    assert_prints(&with(list, "$ 5"), "[$][5]");
    assert_eq!(with(list, "./out 5").stdout, "[./out][5]");
    assert_says(&with(list, "./out 5"), "If that is the program’s name");

    let number = "printf(\"%d\", atoi(argv[1]));";
    assert_eq!(with(number, "./sum 5").stdout, "5");
    assert_says(&with(number, "./sum 5"), "taken for the program’s name");
    assert_says(&with(number, "1,000,000"), "leave the commas out");
    assert_says(&with(number, "mpirun -np 4 ./sum 5"), "whole command line");
    assert_says(&with(number, "$ ./sum 5"), "whole command line");
}

const ADD: &str = "__global__ void add(int* a, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n && blockIdx.y + threadIdx.y == 0) a[i] = n;
}\n";

/// The grid and the block that `add` is run on, when `host` follows it.
fn launch(host: &str, mut settings: Value) -> (Value, Report) {
    settings["lab"] = "gpu".into();
    settings["program"] = [ADD, host].concat().into();
    let report = run(&settings);
    let kernel = &report.results["kernels"][0];
    (json!([kernel["grid"], kernel["block"]]), report)
}

#[test]
fn a_kernel_with_no_main_runs_with_the_launch_that_its_program_states() {
    for (host, expected, n) in [
        (
            "void start(int* a, int n) { add<<<6, 96>>>(a, n); }",
            json!([[6, 1, 1], [96, 1, 1]]),
            576,
        ),
        (
            "void f(int* a) { dim3 g, b(16, 8); g.y = 3; add<<<g, b>>>(a, 9); }",
            json!([[1, 3, 1], [16, 8, 1]]),
            9,
        ),
        (
            "#define N 1000\nconst int T = 128;\nvoid f(int* a) { add<<<(N + T - 1) / T, T>>>(a, N); }",
            json!([[8, 1, 1], [128, 1, 1]]),
            1000,
        ),
        (
            "void f(int* a, int n) { add<<<ceil(n / 32.0), 32>>>(a, n); } void g(int* a) { f(a, 100); }",
            json!([[4, 1, 1], [32, 1, 1]]),
            100,
        ),
    ] {
        let (shape, report) = launch(host, json!({}));
        assert_eq!((shape, &*complaints(&report)), (expected, ""), "{host}");
        assert!(
            report.stdout.starts_with(&format!("a: {n} ")),
            "{host}: {}",
            report.stdout
        );
    }
}

#[test]
fn a_kernel_may_be_in_a_namespace() {
    let program =
        "namespace a { struct P { int x; }; namespace b { __global__ void k(P* p) { p->x = 1; } } }
        namespace c { __global__ void k(int* p) { *p = 2; } }
        __global__ void k(int* p) { *p = 3; }
        namespace { __global__ void last(int* p) { *p = 4; } }";
    for (kernel, printed) in [("", 1), ("a::b::k", 1), ("c::k", 2), ("k", 3), ("last", 4)] {
        let report = run(
            &json!({"lab": "gpu", "program": program, "kernel": kernel, "grid": 1, "threads": 1}),
        );
        assert_prints(&report, &format!("p: {printed}\n"));
    }
    let stated = "namespace n { __global__ void k(int* p) { p[threadIdx.x] = 7; } }
        void f(int* p) { n::k<<<1, 2>>>(p); }";
    assert_prints(&run(&json!({"lab": "gpu", "program": stated})), "p: 7 7\n");
}

#[test]
fn the_form_wins_over_the_stated_launch() {
    let host = "void start(int* a) { add<<<6, 96>>>(a, 1); }";
    assert_eq!(
        launch(host, json!({"grid": 4})).0,
        json!([[4, 1, 1], [96, 1, 1]])
    );
    assert_eq!(
        launch(host, json!({"grid": 2, "threads": "8x4"})).0,
        json!([[2, 1, 1], [8, 4, 1]])
    );

    let mut page = Page::at(&write_link(
        "gpu",
        [("program", &*[ADD, host].concat())].into_iter(),
    ));
    let note = &page
        .form
        .fields
        .iter()
        .find(|field| field.key == "grid")
        .unwrap()
        .notes[0];
    assert!(
        CATALOGS[0]
            .text(note)
            .contains("a grid of 6, with 96 threads")
    );
    page.edit("threads", "64");
    assert_eq!(
        results(page.form.link.as_str().into())["kernels"][0]["block"],
        json!([64, 1, 1])
    );
    assert_worded(&page);
}

#[test]
fn a_launch_that_the_program_leaves_open_is_not_chosen_in_silence() {
    let sized = "void f(int* h, int n) { int* d; cudaMalloc(&d, n * 4);
        cudaMemcpy(d, h, n * 4, cudaMemcpyHostToDevice); add<<<(n + 99) / 100, 100>>>(d, n); }";
    for settings in [json!({"n": 1234}), json!({"arguments": "ones, 1234"})] {
        let (shape, report) = launch(sized, settings);
        assert_eq!(
            (shape, &*complaints(&report)),
            (json!([[13, 1, 1], [100, 1, 1]]), "")
        );
    }
    for (host, expected) in [
        (
            sized,
            "With 256 for it, add runs on a grid of 3, with 100 threads",
        ),
        (
            "void f(int* a, int blocks, int threads) { add<<<blocks, threads>>>(a, 1); }",
            "at line 5 cannot be known",
        ),
        (
            "int size; void f(int* a) { add<<<size / 32, 32>>>(a, size); }",
            "cannot be known",
        ),
        ("// Launch it as add<<<6, 96>>>(a, n).", "No host function"),
        (
            "void f(int* a) { for (;;) add<<<1, 32>>>(a, 1); }",
            "only the first",
        ),
    ] {
        let (_, report) = launch(host, json!({}));
        assert_eq!(
            (report.status, &*report.diagnostics[0].code),
            (Status::Finished, "assumed-launch")
        );
        assert_says(&report, expected);
    }
}

#[test]
fn a_run_that_does_not_end_has_no_time_or_speedup() {
    for (link, expected) in [
        ("#/mpi?example=deadlock-bug", "never ends"),
        ("#/threads?example=deadlock-bug", "never ends"),
        ("#/mpi?limit=1000", "stopped before its end"),
        ("#/threads?limit=100", "stopped before its end"),
        ("#/intrinsics?example=aligned-bug", "stopped before its end"),
        ("#/gpu?example=bounds-bug", "stopped before its end"),
    ] {
        let page = Page::at(link);
        let working = page.notes("working");
        assert!(working.contains(expected), "{link}: {working}");
        assert!(
            ["ends at", "is done at", "Speedup =", "Time ="]
                .iter()
                .all(|time| !working.contains(time)),
            "{working}"
        );
        assert!(page.findings.iter().all(|panel| panel.id != "times"));
        assert_worded(&page);
    }
}

#[test]
fn the_working_of_two_kernels_is_all_about_one() {
    // Each of 32,768 threads reads two floats and writes one, and each float is alone in a sector
    // of 32 bytes.
    let working = Page::at("#/gpu?example=aos-soa").notes("working");
    assert!(working.contains("move_structs has"), "{working}");
    assert!(
        working.contains("393,216 bytes asked for ÷ 3,145,728 moved = 12.5%"),
        "{working}"
    );
}
