//! MPI programs against what MPICH printed, and the model of time against its formulas.

#[path = "mpi_advanced.rs"]
mod advanced;
#[path = "mpi_checks.rs"]
mod checks;
#[path = "mpi_collectives.rs"]
mod collectives;

use lockstep_conformance::*;
use lockstep_core::Status;
use lockstep_protocol::Body;
use lockstep_protocol::timelines::{MOST_SHAPES, Timelines};
use serde_json::{Value, json};
use std::collections::BTreeSet;
use std::fs;

const SEEDS: u32 = 20;

/// The body's first line is line 3.
fn config(body: &str, settings: Value) -> Value {
    let start = "int main() { int rank, size, x = 0, y = 0; MPI_Comm W = MPI_COMM_WORLD; MPI_Status s; MPI_Request r; \
        MPI_Init(0, 0); MPI_Comm_rank(W, &rank); MPI_Comm_size(W, &size);";
    let mut config = settings;
    config["lab"] = "mpi".into();
    config["program"] = format!("#include <mpi.h>\n{start}\n{body}\nMPI_Finalize(); }}").into();
    config
}

#[track_caller]
fn printed(config: &Value) -> String {
    let report = run(config);
    assert_eq!(
        (report.status, &*complaints(&report)),
        (Status::Finished, ""),
        "{config}"
    );
    report.stdout
}

#[test]
fn programs_print_what_mpich_printed_under_every_seed() {
    let folder = fs::read_dir(repository().join("tests/conformance/data/mpi")).unwrap();
    let mut sources: Vec<_> = folder.map(|entry| entry.unwrap().path()).collect();
    sources.retain(|path| {
        path.extension()
            .is_some_and(|ending| ending == "c" || ending == "cpp")
    });
    assert!(sources.len() >= 12);
    for path in sources {
        let beside = |ending: &str| fs::read_to_string(path.with_extension(ending));
        let [args, stdin] = ["args", "stdin"].map(|ending| beside(ending).unwrap_or_default());
        let program = fs::read_to_string(&path).unwrap();
        let ranks = beside("ranks").unwrap_or("4".to_owned());
        for seed in 0..=SEEDS {
            // These programs are safe, so they must not need buffering either.
            let eager = if seed == SEEDS { 0 } else { 1 << 16 };
            let on = |ranks| {
                printed(
                    &json!({"lab": "mpi", "program": program, "args": args, "stdin": stdin, "ranks": ranks, "seed": seed, "eager": eager}),
                )
            };
            let all: String = ranks.split_whitespace().map(on).collect();
            assert_eq!(
                all,
                beside("expected").unwrap(),
                "{path:?} under seed {seed}"
            );
        }
    }
}

#[test]
fn the_examples_give_the_known_answers() {
    let answers = [
        ("pi", "pi is about 3.14159266\n"),
        ("workers", "139 primes below 800\n"),
        // From row 6 of Pascal's triangle.
        ("halo", "the last cells: 1 6 15\n"),
    ];
    for (example, answer) in answers {
        for ranks in [1, 3, 4, 64] {
            assert_eq!(
                printed(&json!({"lab": "mpi", "example": example, "ranks": ranks})),
                answer
            );
        }
    }
    let times = "   8 bytes take 2.0 us\n  80 bytes take 2.1 us\n 800 bytes take 2.8 us\n8000 bytes take 10.0 us\n";
    assert_eq!(
        printed(&json!({"lab": "mpi", "example": "ping-pong"})),
        times
    );
}

/// In microseconds, on a network where the few instructions do not show.
fn time_of(body: &str, ranks: u32) -> u64 {
    let settings = json!({"ranks": ranks, "latency": 100, "bandwidth": 10});
    results(config(
        &format!("static char a[200000], b[200000];\n{body}"),
        settings,
    ))["cycles"]
        .as_u64()
        .unwrap()
        / 1000
}

#[test]
fn times_are_those_of_the_single_port_model() {
    let message = |bytes: u64| 100 + bytes / 10;
    for (send, bytes) in [("Send", 1000), ("Ssend", 1000), ("Send", 200_000)] {
        let body = format!(
            "if (rank) MPI_Recv(a, {bytes}, MPI_CHAR, 0, 0, W, &s); else MPI_{send}(a, {bytes}, MPI_CHAR, 1, 0, W);"
        );
        assert_eq!(time_of(&body, 2), message(bytes));
    }
    for (ranks, rounds) in [(2, 1), (8, 3), (64, 6), (256, 8)] {
        let others = u64::from(ranks - 1);
        assert_eq!(
            time_of("MPI_Bcast(a, 500, MPI_CHAR, 0, W);", ranks),
            rounds * message(500)
        );
        assert_eq!(
            time_of("MPI_Allreduce(a, b, 500, MPI_CHAR, MPI_MAX, W);", ranks),
            rounds * message(500)
        );
        assert_eq!(time_of("MPI_Barrier(W);", ranks), rounds * message(0));
        for call in [
            "Scatter(a, 50, MPI_CHAR, b, 50, MPI_CHAR, 0, W)",
            "Allgather(a, 50, MPI_CHAR, b, 50, MPI_CHAR, W)",
        ] {
            assert_eq!(
                time_of(&format!("MPI_{call};"), ranks),
                rounds * 100 + others * 5
            );
        }
        let linear = "if (rank) MPI_Send(a, 50, MPI_CHAR, 0, 0, W); else while (--size) MPI_Recv(a, 50, MPI_CHAR, size, 0, W, &s);";
        assert!(time_of(linear, ranks).abs_diff(others * message(50)) <= 5);
    }
}

#[test]
fn only_a_synchronous_send_waits_for_a_late_receive() {
    for (send, seconds) in [("Send", "0\n"), ("Ssend", "1\n")] {
        let body = format!(
            "if (rank) sleep(1), MPI_Recv(&x, 1, MPI_INT, 0, 0, W, &s);
             else MPI_{send}(&x, 1, MPI_INT, 1, 0, W), printf(\"%.0f\\n\", MPI_Wtime());"
        );
        assert_eq!(printed(&config(&body, json!({"ranks": 2}))), seconds);
    }
}

#[test]
fn a_wildcard_takes_the_first_to_arrive_and_a_seed_decides_only_close_races() {
    let orders = |delay: &str| -> BTreeSet<String> {
        let body = format!(
            "if (rank) usleep({delay}), MPI_Send(&x, 1, MPI_INT, 0, 0, W);
             else while (--size) MPI_Recv(&x, 1, MPI_INT, MPI_ANY_SOURCE, 0, W, &s), printf(\"%d\", s.MPI_SOURCE);"
        );
        let under = |seed| printed(&config(&body, json!({"seed": seed})));
        (1..=SEEDS)
            .map(under)
            .inspect(|_| assert_eq!(under(7), under(7)))
            .collect()
    };
    assert_eq!(
        orders("rank * 7 % 5 * 100"),
        BTreeSet::from(["312".to_owned()])
    );
    assert!(orders("0").len() >= 4);
}

#[test]
fn lines_of_different_ranks_are_not_mixed_and_turns_are_kept() {
    let lines = printed(&config(
        r#"printf("a"); x++; printf("%d", rank); x++; puts("z");"#,
        json!({"seed": 3}),
    ));
    assert_eq!(
        lines.lines().collect::<BTreeSet<_>>(),
        BTreeSet::from(["a0z", "a1z", "a2z", "a3z"])
    );
    let turns = r#"for (x = size; x--; MPI_Barrier(W)) if (x == rank) printf("%d ", rank);"#;
    assert_eq!(printed(&config(turns, json!({"seed": 3}))), "3 2 1 0 ");
}

/// A quadratic search would make this take minutes.
#[test]
fn a_long_queue_is_matched_from_its_far_end() {
    let body = "int n = 50000; long sum = 0;
        if (rank) for (int i = 0; i < n; i++) MPI_Isend(&size, 1, MPI_INT, 0, i, W, &r), MPI_Request_free(&r);
        else for (int i = n; i--; sum += x) MPI_Recv(&x, 1, MPI_INT, MPI_ANY_SOURCE, i, W, &s);
        if (!rank) printf(\"%ld\", sum);";
    assert_eq!(printed(&config(body, json!({"ranks": 2}))), "100000");
}

fn chart(page: &Page) -> Timelines {
    let Body::Timelines(chart) = &page.frame.as_ref().unwrap().pictures[0].body else {
        panic!()
    };
    chart.clone()
}

#[test]
fn a_click_on_an_arrow_shows_the_message_without_a_rerun() {
    let mut page = Page::at("#/mpi?example=collectives");
    let arrows = chart(&page).arrows;
    assert_eq!(arrows.len(), 7 + 8 * 3 + 7);
    page.send(arrows[0].edits.clone());
    let pictures = &page.frame.as_ref().unwrap().pictures;
    let Body::Variables(shown) = &pictures[1].body else {
        panic!()
    };
    assert_eq!(
        (&*shown[0].name, shown[0].value.as_deref(), page.runs),
        ("0 → 4", Some("{5, 6, 7, 8}"), 1)
    );
    assert!(
        page.notes("message")
            .replace('\u{a0}', " ")
            .contains("2 µs + 16 B ÷ 1000 MB/s = 2.016 µs")
    );
    page.send(pictures[1].notes[0].actions[1].edits.clone());
    let sentence = CATALOGS[0].text(&page.frame.unwrap().narration[0]);
    assert!(
        sentence.contains("Rank 4 receives 4 × MPI_INT from rank 0"),
        "{sentence}"
    );
}

#[test]
fn a_long_run_is_drawn_near_its_step_within_the_limit_of_shapes() {
    let mut page = Page::at("#/mpi?example=collectives&ranks=256");
    let steps = page.frame.as_ref().unwrap().steps;
    for step in [0, steps / 3, steps / 2, steps] {
        page.seek(step);
        let chart = chart(&page);
        assert!(
            chart.spans.len().max(chart.arrows.len()) <= MOST_SHAPES
                && chart.window.start < chart.window.end
        );
    }
}

#[test]
fn the_speedups_are_those_of_real_runs() {
    let page = Page::at("#/mpi");
    let Body::Chart(chart) = &page.panel("speedup").body else {
        panic!()
    };
    let cycles = |ranks: f64| {
        results(json!({"lab": "mpi", "ranks": ranks}))["cycles"]
            .as_f64()
            .unwrap()
    };
    assert_eq!(chart.series[0].points.len(), 9);
    for &(ranks, speedup) in &chart.series[0].points {
        assert_eq!(speedup, cycles(1.0) / cycles(ranks));
    }
}
