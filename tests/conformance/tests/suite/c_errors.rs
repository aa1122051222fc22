//! Programs that the compiler must refuse, at the right lines and for the right reasons.

use lockstep_conformance::c::{files_in, lab_of, numbered, run_source};
use lockstep_conformance::{CATALOGS, complaints, run};
use lockstep_core::{Report, Status};
use lockstep_protocol::Catalog;
use oorandom::Rand32;
use serde_json::json;
use std::collections::BTreeSet;
use std::time::{Duration, Instant};
use std::{env, fs, thread};

fn is_worded(report: &Report) -> bool {
    let lacks = |catalog: &Catalog| {
        report
            .diagnostics
            .iter()
            .any(|diagnostic| catalog.text(&diagnostic.message).contains(Catalog::MISSING))
    };
    !CATALOGS.iter().any(lacks)
}

/// A line ends in `// error` or `// unsupported`, and then perhaps a colon and part of the message.
#[test]
fn exactly_the_marked_lines_are_reported() {
    let mut failures = Vec::new();
    for path in files_in("c/errors", &["c", "cpp", "cu"]) {
        let program = fs::read_to_string(&path).unwrap();
        let is_c = path.extension().is_some_and(|extension| extension == "c");
        let lab = if is_c { "threads" } else { "gpu" };
        let report = run(&json!({"lab": lab, "program": program}));
        let mut marked = BTreeSet::new();
        for (number, line) in (1..).zip(program.lines()) {
            let comment = line.rsplit_once("// ").map_or("", |(_, comment)| comment);
            let (mark, words) = comment.split_once(": ").unwrap_or((comment, ""));
            if ["error", "unsupported"].contains(&mark) {
                marked.insert((number, mark));
                let prefix = format!("Line {number}: ");
                if !complaints(&report)
                    .lines()
                    .any(|said| said.contains(&prefix) && said.contains(words))
                {
                    failures.push(format!(
                        "{}: line {number} should say “{words}”",
                        path.display()
                    ));
                }
            }
        }
        let reported = report.diagnostics.iter().map(|diagnostic| {
            let mark = if diagnostic.code == "unsupported" {
                "unsupported"
            } else {
                "error"
            };
            (diagnostic.place.map_or(0, |place| place.line), mark)
        });
        if report.status != Status::Invalid || marked != reported.collect() || !is_worded(&report) {
            failures.push(format!(
                "{}: expected {marked:?}\n{}",
                path.display(),
                complaints(&report)
            ));
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

/// The editor compiles at every pause. `SEEDS=200` damages each program in more ways.
#[test]
fn half_typed_programs_run_or_are_explained() {
    let seeds = env::var("SEEDS").map_or(3, |count| count.parse().unwrap());
    for path in [files_in("c", &["c", "cpp"]), files_in("cuda", &["cu"])].concat() {
        let whole = fs::read_to_string(&path).unwrap();
        let pieces: Vec<&str> = whole
            .split_inclusive(|character: char| !character.is_alphanumeric())
            .collect();
        for seed in 0..seeds {
            let mut random = Rand32::new(seed + whole.len() as u64);
            let mut below = |limit: usize| random.rand_range(0..limit as u32) as usize;
            let start = below(pieces.len());
            let mut damaged = pieces.clone();
            let typed = [pieces[below(pieces.len())]].repeat(below(2));
            damaged.splice(start..pieces.len().min(start + below(4)), typed);
            let config =
                json!({"lab": lab_of(&path), "program": damaged.concat(), "limit": 20_000});
            let report = std::panic::catch_unwind(|| run(&config));
            let explained = report.is_ok_and(|report| {
                is_worded(&report)
                    && (report.status == Status::Finished || !report.diagnostics.is_empty())
            });
            assert!(
                explained,
                "{}, seed {seed}:\n{}",
                path.display(),
                damaged.concat()
            );
        }
    }
}

/// With the stack that wasm has. Returns the complaints.
fn run_in_bounds(outside: &str, in_main: &str) -> String {
    let program = format!("{outside}\nint main() {{ int x = 1; {in_main} }}");
    let start = Instant::now();
    let name = program.chars().take(80).collect::<String>();
    let small = thread::Builder::new()
        .name(name.clone())
        .stack_size(8 << 20);
    let said = small
        .spawn(move || complaints(&run_source(&program)))
        .unwrap()
        .join()
        .unwrap();
    // Far more than it takes, and far less than anything quadratic would.
    assert!(start.elapsed() < Duration::from_secs(30), "{name}");
    said
}

#[test]
fn deep_nesting_compiles_or_is_refused_without_overflowing_the_stack() {
    let outside =
        "#define F(a) a\nint f(int a) { return a; } template <class T> struct V { T t; };";
    for [start, open, middle, close, end] in [
        ["x = ", "(", "x", ")", ";"],
        ["x = ", "f(", "x", ")", ";"],
        ["x = ", "F(", "x", ")", ";"],
        ["x = ", "- ", "x", "", ";"],
        ["x = ", "(int)", "x", "", ";"],
        ["x = ", "x ? 1 : ", "0", "", ";"],
        ["x = ", "", "x", " + x", ";"],
        ["", "x = ", "1", "", ";"],
        ["", "{", "", "}", ""],
        ["", "if (x) x++; else ", "", "", ";"],
        ["", "while (!x) ", "", "", ";"],
        ["", "[&] {", "", "}();", ""],
        ["", "struct {", "", "} s;", ""],
        ["", "V<", "int", ">", " v;"],
        ["int ", "(*", "p", ")", ";"],
        ["int a", "[1]", "", "", ";"],
        ["int a = ", "{", "1", "}", ";"],
        ["\n#if ", "(", "1", ")", "\n#endif\n"],
    ] {
        for depth in [50, 140, 290, 5000] {
            let said = run_in_bounds(
                outside,
                &[
                    start,
                    &open.repeat(depth),
                    middle,
                    &close.repeat(depth),
                    end,
                ]
                .concat(),
            );
            let refused = said.starts_with("limit: ") && said.lines().count() == 1;
            let fits = if said.is_empty() {
                depth < 5000
            } else {
                refused && depth > 50
            };
            assert!(fits, "{open}{close} {depth} deep: {said}");
        }
    }
}

#[test]
fn short_programs_that_ask_for_too_much_are_refused() {
    let nested = "nested or chained";
    let expands = "Macros expand";
    let large = "1024 MB";
    let doubled = |inner: &str| ["#define C(a) ", inner, "\n#define D(a) C(a)"].concat();
    let forty_times = ["D(".repeat(40), "\"x\"x".to_owned(), ")".repeat(40)].concat();
    for (outside, in_main, expected) in [
        (&*numbered(40, "#define A% A@ A@\n"), "A0;", expands),
        (&numbered(1000, "#define A% A@\n"), "A0;", nested),
        (&doubled("a##a"), &forty_times, expands),
        (&doubled("#a"), &forty_times, expands),
        (
            "template <int N> struct F { static const int v = F<N + 1>::v; };",
            "x = F<1>::v;",
            nested,
        ),
        (
            "template <class T> struct F { F<F<T>> a; };",
            "F<int> f;",
            nested,
        ),
        (
            "template <int N> void f() { f<N + 1>(); }",
            "f<1>();",
            "4000 instances",
        ),
        (
            "template <int N> auto f() { return f<N + 1>(); }",
            "f<1>();",
            nested,
        ),
        (
            "template <class T> void f(T t) { f(&t); }",
            "f(1);",
            "4000 instances",
        ),
        ("int f(int a = f());", "f();", nested),
        ("struct S { int a = S().a; };", "S s;", nested),
        (
            &["typedef int T0;", &numbered(5000, "typedef T% T@[1];")].concat(),
            "",
            nested,
        ),
        ("int a[1 << 27] = {[0 ... 100000000] = 1};", "", "expands"),
        ("int a[1 << 15][1 << 15][1 << 15];", "", large),
        (
            "char a[1 << 30], b[1 << 30], c[1 << 30], d[1 << 30], e[1 << 30];",
            "",
            large,
        ),
        ("", "int a[1L << 40];", large),
        ("", "int a[] = {[4000000000] = 1};", large),
    ] {
        let said = run_in_bounds(outside, in_main);
        assert!(
            said.starts_with("limit: ") && said.contains(expected),
            "{in_main}: {said}"
        );
    }
}

#[test]
fn templates_as_deep_as_real_ones_fit() {
    let outside = "#include <iostream>\n#include <tuple>\n#include <utility>
        template <int N> struct Fib { static const long v = Fib<N - 1>::v + Fib<N - 2>::v; };
        template <> struct Fib<0> { static const long v = 0; };
        template <> struct Fib<1> { static const long v = 1; };
        template <int N> struct Chain : Chain<N - 1> {};
        template <> struct Chain<0> {};
        template <int N> struct Count { static const int v = Count<N - 1>::v + 1; };
        template <> struct Count<0> { static const int v = 0; };
        template <size_t... I> constexpr size_t sum(std::index_sequence<I...>) { return (I + ...); }
        constexpr int depth(int n) { if (n == 0) return 0; return depth(n - 1) + 1; }
        static_assert(Fib<40>::v == 102334155 && Count<200>::v == 200 && depth(200) == 200);
        static_assert(sum(std::make_index_sequence<100>()) == 4950);";
    let in_main = format!(
        "Chain<200> chain; auto all = std::make_tuple(1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12);
        std::cout << (all == all){};",
        " << x".repeat(100)
    );
    assert_eq!(run_in_bounds(outside, &in_main), "");
}

#[test]
fn headers_that_include_each_other_need_guards() {
    let including = |guard: &str| {
        let files = json!({"a.h": format!("{guard}\n#include \"b.h\""), "b.h": "#include \"a.h\""});
        let program = "#include \"a.h\"\nint main() {}";
        complaints(&run(
            &json!({"lab": "gpu", "program": program, "files": files.to_string()}),
        ))
    };
    assert!(including("").contains("Does a header include itself?"));
    assert_eq!(including("#pragma once"), "");
}

#[test]
fn a_megabyte_of_source_is_no_trouble() {
    let outside = [
        numbered(8000, "namespace n { int a%; }\n"),
        numbered(5000, "int f%(int a) { return a + %; }\n"),
        ["int table[] = {", &numbered(30_000, "%, "), "};"].concat(),
    ];
    let in_main = numbered(15_000, "int v% = x; if (x) x = v% + 3;\n");
    assert!(outside.concat().len() + in_main.len() > 1 << 20);
    assert_eq!(run_in_bounds(&outside.concat(), &in_main), "");
    assert_eq!(
        run_in_bounds("", &"y;".repeat(1 << 19)),
        "compile: Line 2: y is not declared here."
    );
    assert!(run_in_bounds("", &" ".repeat(5 << 20)).starts_with("limit: "));
}
