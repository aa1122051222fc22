//! The checks: each bug is named at its line, and its corrected twin gets no report.

use lockstep_conformance::*;
use lockstep_core::{Report, Status};
use proptest::prelude::*;
use serde_json::json;

/// The body starts on line 2. `g` is 256 zeros in global memory, `s` is unset, and `t` is the
/// thread.
fn launch(device: &str, blocks: u32, threads: u32, body: &str) -> Report {
    let program = format!(
        "__global__ void k(int *g) {{ __shared__ int s[256]; int t = threadIdx.x;\n{body}\n}}
        int main() {{
          int *g; cudaMalloc(&g, 1024); cudaMemset(g, 0, 1024);
          k<<<{blocks}, {threads}>>>(g); cudaDeviceSynchronize();
        }}"
    );
    run(&json!({"lab": "gpu", "device": device, "program": program}))
}

fn codes(report: &Report) -> Vec<&str> {
    report
        .diagnostics
        .iter()
        .map(|diagnostic| &*diagnostic.code)
        .collect()
}

fn first_line(report: &Report) -> Option<u32> {
    report.diagnostics[0].place.map(|place| place.line)
}

#[track_caller]
fn assert_clean(report: &Report) {
    assert_eq!(
        (report.status, complaints(report)),
        (Status::Finished, String::new())
    );
}

#[track_caller]
fn assert_found(report: &Report, code: &str) {
    assert!(
        report.status == Status::Fault && codes(report).contains(&code),
        "{}",
        complaints(report)
    );
}

#[test]
fn each_bug_example_gets_its_code_and_opens_at_its_step() {
    for (example, code) in [
        ("race", "data-race"),
        ("counter", "data-race"),
        ("sync", "data-race"),
        ("bounds", "out-of-bounds"),
        ("uninitialized", "uninitialized-read"),
        ("barrier", "barrier-divergence"),
        ("misaligned", "misaligned"),
        ("pointer", "wrong-memory"),
        ("host", "wrong-memory"),
        ("free", "use-after-free"),
        ("launch", "illegal-launch"),
    ] {
        let link = format!("#/gpu?example={example}-bug");
        let report = run(&link.as_str().into());
        assert_eq!(codes(&report)[0], code, "{example}");
        let cursor = Page::at(&link).frame.unwrap().cursor;
        assert_eq!(cursor.ran, first_line(&report), "{example}");
    }
}

#[test]
fn a_race_names_both_threads_and_both_lines() {
    let report = launch(
        "a100",
        1,
        64,
        "if (t == 3) s[7] = 1;\nif (t == 40) g[0] = s[7];",
    );
    let text = complaints(&report);
    for part in [
        "data-race",
        "Line 3",
        "line 2",
        "hread 3 of block 0",
        "hread 40 of block 0",
        "s[7]",
    ] {
        assert!(text.contains(part), "{part} in {text}");
    }
}

#[test]
fn a_missing_barrier_is_found_whichever_warp_runs_first() {
    // In the second, the order in which warps happen to be run gives the right answer.
    for neighbour in ["t < 32 ? t + 32 : t", "t < 32 ? t : t - 32"] {
        let body = |barrier| format!("s[t] = t;\n{barrier}\ng[t] = s[{neighbour}];");
        assert_found(&launch("a100", 1, 64, &body("")), "data-race");
        assert_clean(&launch("a100", 1, 64, &body("__syncthreads();")));
    }
}

#[test]
fn a_barrier_does_not_order_blocks() {
    let body =
        "if (t == 0) g[blockIdx.x] = 1; __syncthreads(); if (t == 1) g[8 + blockIdx.x] = g[0];";
    assert_clean(&launch("a100", 1, 32, body));
    assert_found(&launch("a100", 2, 32, body), "data-race");
}

#[test]
fn relying_on_lockstep_is_right_before_volta_and_a_race_from_it_on() {
    for example in ["reduce-5", "reduce-6", "reduce-7"] {
        let on =
            |device| run(&json!({"lab": "gpu", "example": example, "args": 14, "device": device}));
        for device in ["g80", "gtx260", "gtx285"] {
            assert_clean(&on(device));
        }
        for device in ["v100", "a100", "h100", "rtx4090"] {
            assert_found(&on(device), "data-race");
        }
    }
    assert_clean(&launch(
        "v100",
        1,
        32,
        "s[t] = t; __syncwarp(); g[t] = s[31 - t];",
    ));
    assert_found(&launch("g80", 1, 32, "g[0] = g[0] + 1;"), "data-race");
}

#[test]
fn atomics_locks_and_agreeing_writes_are_no_race() {
    for body in [
        "atomicAdd(g, 1);",
        "if (t % 3) g[0] = 1;",
        "while (atomicCAS(g, 0, 1)) {} __threadfence(); g[1] += t; __threadfence(); atomicExch(g, 0);",
        "((char *)g)[blockIdx.x * 64 + t] = t;",
    ] {
        assert_clean(&launch("v100", 2, 64, body));
    }
    assert_found(
        &launch("v100", 1, 64, "atomicAdd(g, 1); g[1 + t] = g[0];"),
        "data-race",
    );
}

#[test]
fn bytes_race_with_the_word_that_holds_them() {
    for [first, second] in [
        ["((char *)s)[t] = t;", "g[t] = s[t / 4];"],
        ["s[t] = t;", "g[t] = ((char *)s)[t];"],
    ] {
        assert_found(
            &launch("a100", 1, 64, &[first, second].join("\n")),
            "data-race",
        );
        assert_clean(&launch(
            "a100",
            1,
            64,
            &[first, second].join("__syncthreads();"),
        ));
    }
}

#[test]
fn a_lock_contended_within_a_warp_deadlocks_before_volta() {
    assert_found(
        &launch(
            "gtx285",
            1,
            32,
            "while (atomicCAS(g, 0, 1)) {} atomicExch(g, 0);",
        ),
        "deadlock",
    );
}

#[test]
fn a_barrier_must_be_met_by_the_whole_block() {
    for body in [
        "if (t < 32) __syncthreads();",
        "if (t % 2) __syncthreads(); else __syncthreads();",
    ] {
        assert_found(&launch("a100", 1, 64, body), "barrier-divergence");
    }
    assert_clean(&launch("a100", 2, 64, "if (blockIdx.x) __syncthreads();"));
    let early = "if (t >= 40) return; __syncthreads();";
    assert_clean(&launch("a100", 1, 64, early));
    assert_found(&launch("g80", 1, 64, early), "barrier-divergence");
}

#[test]
fn each_space_is_bounded_and_starts_unset() {
    for (body, code) in [
        ("g[t + 225] = 1;", "out-of-bounds"),
        ("s[t - 1] = 1;", "out-of-bounds"),
        ("int own[4]; own[t] = 1;", "out-of-bounds"),
        ("g[t] = s[t];", "uninitialized-read"),
        ("int x; if (t) x = 1; g[t] = x;", "uninitialized-read"),
        ("*(int *)((char *)g + 4 * t + 2) = 1;", "misaligned"),
    ] {
        let report = launch("a100", 1, 32, body);
        assert_eq!(
            (codes(&report), first_line(&report)),
            (vec![code], Some(2)),
            "{body}"
        );
    }
}

#[test]
fn a_symbol_is_the_variable_itself() {
    for (symbol, error) in [("c", "0"), ("&c", "13"), ("\"c\"", "13"), ("h", "13")] {
        let program = format!(
            r#"__constant__ float c; int main() {{ float h = 1; printf("%d", cudaMemcpyToSymbol({symbol}, &h, 4)); }}"#
        );
        let report = run(&json!({"lab": "gpu", "program": program}));
        assert_eq!(
            (&*report.stdout, complaints(&report).contains("no &")),
            (error, error != "0")
        );
    }
}

#[test]
fn runaway_programs_meet_a_named_limit() {
    for (program, cause) in [
        ("int main() { for (;;) {} }", "instructions"),
        (
            "__global__ void k() { for (;;) {} } int main() { k<<<1, 1>>>(); }",
            "instructions",
        ),
        (
            "int f(int n) { return 1 + f(n + 1); } int main() { return f(0); }",
            "200,000",
        ),
        (
            "__global__ void k() {} int main() { k<<<1 << 30, 1024>>>(); }",
            "threads",
        ),
        ("int main() { for (;;) printf(\"%1000d\", 1); }", "8 MB"),
    ] {
        let report = run(&json!({"lab": "gpu", "program": program, "limit": 20_000_000}));
        let text = complaints(&report);
        assert!(
            codes(&report) == ["limit"] && text.contains(cause),
            "{program}: {text}"
        );
    }
}

#[derive(Debug)]
struct Access {
    thread: u32,
    writes: bool,
    /// The index of a word of global memory.
    word: u32,
    barrier_follows: bool,
}

fn any_access() -> impl Strategy<Value = Access> {
    let thread = prop::sample::select(&[0, 1, 33, 34, 64, 100][..]);
    let fields = (thread, prop::bool::weighted(0.3), 0..2_u32, any::<bool>());
    fields.prop_map(|(thread, writes, word, barrier_follows)| Access {
        thread,
        writes,
        word,
        barrier_follows,
    })
}

/// By the definition: two threads, one word, a write, and no barrier of their own block between
/// them.
fn has_race(accesses: &[Access]) -> bool {
    for (later, second) in accesses.iter().enumerate() {
        for (earlier, first) in accesses[..later].iter().enumerate() {
            let conflicts = first.thread != second.thread
                && first.word == second.word
                && (first.writes || second.writes);
            let same_block = first.thread / 64 == second.thread / 64;
            let has_barrier = accesses[earlier..later]
                .iter()
                .any(|access| access.barrier_follows);
            if conflicts && !(same_block && has_barrier) {
                return true;
            }
        }
    }
    false
}

proptest! {
    #![proptest_config(cases(400))]

    #[test]
    fn a_race_is_reported_exactly_when_there_is_one(
        accesses in prop::collection::vec(any_access(), 1..8),
    ) {
        let statement = |(value, access): (u32, &Access)| {
            let Access { thread, writes, word, barrier_follows } = *access;
            let action = if writes { format!("g[{word}] = {value}") } else { format!("s[t] = g[{word}]") };
            let barrier = if barrier_follows { "__syncthreads();" } else { "" };
            format!("if (blockIdx.x * 64 + t == {thread}) {action}; {barrier}\n")
        };
        let body: String = (1..).zip(&accesses).map(statement).collect();
        let report = launch("a100", 2, 64, &body);
        prop_assert_eq!(codes(&report).contains(&"data-race"), has_race(&accesses), "{}", body);
    }
}
