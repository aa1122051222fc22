//! C programs that are large or never end: each finishes, or stops at its line, in little time and
//! memory.

use lockstep_conformance::c::numbered;
use lockstep_conformance::*;
use lockstep_core::{Report, Status};
use proptest::prelude::*;
use serde_json::{Value, json};
use std::ops::RangeInclusive;

/// Each calls `f(0)` on 256 threads or ranks. `functions` starts on line 1.
fn on_256(functions: &str) -> [Value; 3] {
    let openmp = "int main() {\n#pragma omp parallel num_threads(256)\nf(0);\n}";
    let pthreads =
        "#include <pthread.h>\nvoid* work(void*) { f(0); return 0; }\nint main() { pthread_t t[256];
        for (int i = 0; i < 256; i++) pthread_create(t + i, 0, work, 0);
        for (int i = 0; i < 256; i++) pthread_join(t[i], 0); }";
    let mpi = "#include <mpi.h>\nint main() { MPI_Init(0, 0); f(0); MPI_Finalize(); }";
    [
        json!({"lab": "threads", "program": format!("{functions}\n{openmp}")}),
        json!({"lab": "threads", "program": format!("{functions}\n{pthreads}")}),
        json!({"lab": "mpi", "ranks": 256, "program": format!("{functions}\n{mpi}")}),
    ]
}

/// Memory follows the calls made, so a run that ends within few instructions has taken little of
/// it.
fn run_within(instructions: u64, mut config: Value) -> Report {
    config["limit"] = instructions.into();
    run(&config)
}

#[track_caller]
fn assert_overflows_in(lines: RangeInclusive<u32>, report: &Report) {
    let said = complaints(report);
    assert!(
        report.status == Status::Limit && said.contains("Does the recursion ever end?"),
        "{said}"
    );
    assert!(
        lines
            .into_iter()
            .any(|line| said.starts_with(&format!("limit: Line {line}:"))),
        "{said}"
    );
}

#[test]
fn an_endless_recursion_on_256_threads_or_ranks_stops_at_its_line() {
    // 256 threads that all went 200,000 deep would take 150,000,000 instructions or more.
    for body in [
        "\nreturn f(n + 1) + 1;",
        "\nreturn f(n - 1) + f(n - 2);",
        "int a[100000]; a[n % 9] = n;\nreturn f(n + 1) + a[n % 9];",
        "\nint a[n + 1]; a[n] = n; return f(n + 1) + a[n];",
    ] {
        for config in on_256(&format!("int f(int n) {{ {body} }}")) {
            assert_overflows_in(2..=2, &run_within(40_000_000, config));
        }
    }
}

#[test]
fn so_does_one_that_takes_a_lock_or_makes_a_task_or_a_team_at_each_level() {
    // A directive and its statement are each a call.
    for (body, lines) in [
        (
            "static int count;\n#pragma omp critical\ncount++;\nf(n + 1);",
            4..=4,
        ),
        ("\n#pragma omp task\nf(n + 1);", 2..=3),
        (
            "\n#pragma omp task\nf(n + 1);\n#pragma omp taskwait\n",
            2..=3,
        ),
        ("\n#pragma omp parallel\nf(n + 1);", 2..=3),
    ] {
        let [openmp, ..] = on_256(&format!("void f(int n) {{ {body} }}"));
        assert_overflows_in(lines, &run_within(40_000_000, openmp));
    }
}

#[test]
fn so_does_one_that_waits_for_the_others_at_each_level() {
    let recursion = |body: &str| on_256(&format!("#include <{body}\nf(n + 1); }}"));
    let [openmp, ..] = recursion("omp.h>\nvoid f(int n) {\n#pragma omp barrier");
    assert_overflows_in(4..=4, &run_within(40_000_000, openmp));
    let [.., mpi] = recursion("mpi.h>\nvoid f(int n) { MPI_Barrier(MPI_COMM_WORLD);");
    assert_overflows_in(3..=3, &run_within(1_000_000_000, mpi));
}

#[test]
fn so_does_one_that_fills_an_array_at_each_level() {
    // Filling 256 MB in this way would take 200,000,000 instructions or more.
    let filling =
        "void f(int n) { int a[10000]; for (int i = 0; i < 10000; i++) a[i] = n;\nf(n + 1); }";
    for config in on_256(filling) {
        assert_overflows_in(2..=2, &run_within(100_000_000, config));
    }
}

#[test]
fn another_limit_names_the_recursion_in_which_it_is_reached() {
    let [openmp, _, mpi] =
        on_256("void f(int n) { char* a = malloc(50001); memset(a, 0, 50001);\nf(n + 1); }");
    let slow = "void f(int n) { for (int i = 0; i < 99; i++) {}\nf(n + 1); } int main() { f(0); }";
    let slow = json!({"lab": "threads", "program": slow, "limit": 100_000});
    // Race histories would take gigabytes here, if each byte had its own.
    for (config, limit) in [
        (openmp, "simulated memory"),
        (mpi, "simulated memory"),
        (slow, "instructions"),
    ] {
        let said = complaints(&run(&config));
        assert!(
            said.contains(limit) && said.contains("The call at line 2 is nested"),
            "{said}"
        );
    }
}

#[test]
fn blocks_count_most_of_the_room_that_they_are_given() {
    // Each is given two pages, and counts as 7,168 bytes. 1,024 MB holds 149,796 of those.
    let blocks = |count: u32| {
        let program = format!("int main() {{ for (int i = 0; i < {count}; i++) malloc(4100); }}");
        run(&json!({"lab": "threads", "program": program})).status
    };
    assert_eq!(
        [blocks(149_000), blocks(150_000)],
        [Status::Finished, Status::Limit]
    );
}

#[test]
fn a_recursion_that_waits_and_ends_still_runs() {
    for (threads, depth, when) in [(256, 300, "1"), (256, 2000, "n == 0"), (4, 100_000, "1")] {
        let program = format!(
            "int f(int n) {{ if ({when}) {{\n#pragma omp barrier\n}} return n ? f(n - 1) + 1 : 0; }}
            int main() {{ int sum = 0;\n#pragma omp parallel reduction(+ : sum)\nsum += f({depth});
            printf(\"%d\", sum); }}"
        );
        let report = run(&json!({"lab": "threads", "threads": threads, "program": program}));
        assert_eq!(
            (complaints(&report), report.stdout),
            (String::new(), (threads * depth).to_string())
        );
    }
}

proptest! {
    #![proptest_config(cases(40))]

    /// The race finder keeps equal histories as one, a page at a time. Two threads race just if
    /// their bytes overlap.
    #[test]
    fn races_are_found_at_the_edges_of_long_runs(
        edge in prop::sample::select(&[1020_usize, 1024, 2048, 4096, 4100, 8192][..]),
        gap in -2_isize..3,
        fill in prop::sample::select(&[
            "memset(a, 1, END);",
            "for (int i = 0; i < END; i++) a[i] = 1;",
            "for (int i = END; i-- > 0;) a[i] = 1;",
            "for (int i = 0; i < END / 4; i++) ((int*)a)[i] = 1;",
        ][..]),
    ) {
        let program = format!(
            "#include <omp.h>\n#define END {edge}\nint main() {{ char* a = malloc(9001);
            #pragma omp parallel num_threads(2)
            if (omp_get_thread_num()) {{ {fill} }} else {{ for (int i = 0; i < 50000; i++) {{}} a[END + {gap}] = 2; }} }}"
        );
        let said = complaints(&run(&json!({"lab": "threads", "program": program})));
        prop_assert_eq!(said.starts_with("data-race"), gap < 0, "{}", said);
        prop_assert_eq!(said.is_empty(), gap >= 0, "{}", said);
    }
}

#[test]
fn so_does_one_in_a_kernel_or_a_map_task() {
    let recursion = "int f(int n) { int a[2000]; a[0] = n;\nreturn f(n + 1) + a[0]; }\n";
    let kernel = format!("__device__ {recursion}__global__ void k(int* a) {{ *a = f(0); }}");
    assert_overflows_in(
        2..=2,
        &run(&json!({"lab": "gpu", "program": kernel, "grid": 256, "threads": 1024})),
    );
    let tasks = "void map(int line, const char* text) { f(0); }\nvoid reduce(char* key, long values[], int n) {}";
    assert_overflows_in(
        2..=2,
        &run(&json!({"lab": "mapreduce", "program": ([recursion, tasks].concat())})),
    );
}

#[test]
fn a_deep_recursion_that_ends_still_runs() {
    let sum = "long sum(long n) { return n ? n + sum(n - 1) : 0; }\n";
    let alone = format!("{sum}int main() {{ printf(\"%ld\", sum(199000)); }}");
    assert_eq!(
        run(&json!({"lab": "gpu", "program": alone})).stdout,
        "19800599500"
    );
    for config in on_256(&format!(
        "{sum}void f(int) {{ printf(\"%ld\\n\", sum(5000)); }}"
    )) {
        let report = run(&config);
        assert_eq!(
            (complaints(&report), report.stdout),
            (String::new(), "12502500\n".repeat(256))
        );
    }
}

#[test]
fn a_call_that_returns_gives_its_stack_back() {
    // 100 rounds of 10 MB each.
    let program = "int f(int n) { char a[1000 + n], b[100000]; a[0] = b[0] = 1; return n ? f(n - 1) + a[0] * b[0] : 0; }
        int main() { int sum = 0; for (int i = 0; i < 100; i++) sum += f(100); printf(\"%d\", sum); }";
    assert_eq!(
        run(&json!({"lab": "threads", "program": program})).stdout,
        "10000"
    );
}

/// A compiler that is quadratic in any of these would take minutes.
#[test]
fn long_functions_compile() {
    let locals = numbered(40_000, "int v%; if (x) v% = 1; else v% = 2; x += v%;\n");
    let program = format!(
        "int main() {{ int x = 1;\n{locals}printf(\"%d\", x); int last; if (!x) last = 1; return last; }}"
    );
    let report = run(&json!({"lab": "gpu", "program": program}));
    assert_eq!(report.stdout, "40001");
    assert!(
        complaints(&report).starts_with("uninitialized-read: Line 40002:"),
        "{}",
        complaints(&report)
    );
    assert_eq!(report.diagnostics.len(), 1);

    let loops = "for (int i = 0; i < 2; i++) x += i;\n".repeat(30_000);
    let kernel = format!("__global__ void k(int* a) {{ int x = 0;\n{loops}*a = x; }}");
    assert_eq!(
        run(&json!({"lab": "gpu", "program": kernel, "grid": 1, "threads": 1})).stdout,
        "a: 30000\n"
    );
}

#[test]
fn an_initialiser_of_600_000_elements_runs() {
    let values: String = (0..600_000)
        .map(|index| format!("{},", index % 1000 - 500))
        .collect();
    let program = format!(
        "int a[] = {{{values}}};
        constexpr int twice(int n) {{ return 2 * n; }}
        int b[twice(3)];
        int main() {{ long sum = 0; for (int x : a) sum += x; printf(\"%ld %zu %zu\", sum, sizeof a, sizeof b); }}"
    );
    let report = run(&json!({"lab": "gpu", "program": program}));
    assert_eq!(
        report.stdout,
        "-300000 2400000 24",
        "{}",
        complaints(&report)
    );
}

#[test]
fn a_long_initialiser_keeps_its_strings_pointers_designators_and_variables() {
    let rows = numbered(2000, "{%, \"r%\", \"p%\", %.5},");
    let program = format!(
        "struct Row {{ short id; char name[6]; const char* text; double half; }};
        Row rows[2002] = {{{rows} [7] = {{-1}}}};
        int main() {{
            int x = 9, mixed[] = {{{} x}};
            printf(\"%d %s %s %g \", rows[1999].id, rows[1999].name, rows[1999].text, rows[1999].half);
            printf(\"%d [%s] %d %d %d\", rows[7].id, rows[7].name, rows[2001].id, mixed[1999], mixed[2000]);
        }}",
        numbered(2000, "%,")
    );
    assert_eq!(
        run(&json!({"lab": "gpu", "program": program})).stdout,
        "1999 r1999 p1999 1999.5 -1 [] 0 1999 9"
    );
}

#[test]
fn arguments_have_a_limit() {
    let config = |args: String| json!({"lab": "mpi", "args": args, "program": "int main(int n, char**) { printf(\"%d \", n); }"});
    assert_eq!(run(&config("7 ".repeat(10_000))).stdout, "10001 ".repeat(4));
    for args in ["7 ".repeat(10_001), "7".repeat(200_000)] {
        let report = run(&config(args));
        assert_eq!(
            (report.status, &*report.diagnostics[0].code),
            (Status::Invalid, "limit")
        );
    }
}
