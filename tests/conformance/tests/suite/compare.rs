//! One problem on every machine, against a plain computation and against the machines' own labs.

use lockstep_conformance::*;
use lockstep_core::Status;
use proptest::prelude::*;
use serde_json::{Value, json};

const PROBLEMS: [&str; 4] = ["add", "daxpy", "sum", "matmul"];

fn at_one_size(problem: &str, n: usize, cores: u32) -> Value {
    results(json!({"lab": "compare", "problem": problem, "n": n, "cores": cores, "sweep": 0}))
}

fn reference(problem: &str, n: usize) -> Vec<f64> {
    let x = |i: usize| (i % 7 + 1) as f64;
    let y = |i: usize| (i % 5 + 1) as f64;
    match problem {
        "add" => (0..n).map(|i| x(i) + y(i)).collect(),
        "daxpy" => (0..n).map(|i| 2.0 * x(i) + y(i)).collect(),
        "sum" => vec![(0..n).map(x).sum()],
        _ => (0..n * n)
            .map(|at| (0..n).map(|k| x(at / n * n + k) * y(k * n + at % n)).sum())
            .collect(),
    }
}

#[track_caller]
fn assert_right(problem: &str, n: usize, cores: u32) {
    let found = at_one_size(problem, n, cores);
    assert_eq!(found["agrees"], true, "{problem} of {n} on {cores}");
    assert_eq!(
        found["answer"],
        json!(reference(problem, n)),
        "{problem} of {n}"
    );
}

proptest! {
    #![proptest_config(cases(16))]

    #[test]
    fn every_machine_gives_the_plain_answer(problem in prop::sample::select(&PROBLEMS[..]), n in 1..200usize, cores in 1..12u32) {
        assert_right(problem, if problem == "matmul" { n / 16 + 1 } else { n }, cores);
    }
}

#[test]
fn the_least_and_the_largest_sizes_run() {
    for problem in PROBLEMS {
        assert_right(problem, 1, 64);
        assert_right(problem, if problem == "matmul" { 64 } else { 16_384 }, 7);
    }
    assert_refused(json!({"lab": "compare", "n": 16_385}), "16,384");
    assert_refused(
        json!({"lab": "compare", "problem": "matmul", "n": 65}),
        "64",
    );
}

/// The figure that a reader finds in the machine's own lab.
fn cycles_in_its_lab(link: &Value) -> Value {
    let report = run(link);
    assert_eq!(
        (report.status, complaints(&report)),
        (Status::Finished, String::new()),
        "{link}"
    );
    if let Some(functions) = report.results["functions"].as_array() {
        let solve = functions
            .iter()
            .find(|function| function["name"] == "solve")
            .unwrap();
        return json!(solve["scalar"].as_u64().unwrap() + solve["vector"].as_u64().unwrap());
    }
    let printed = report
        .stdout
        .split_once(" ns")
        .map(|(time, _)| json!(time.parse::<u64>().unwrap()));
    printed.unwrap_or(report.results["cycles"].clone())
}

#[test]
fn each_link_passes_its_labs_checks_and_gives_the_same_figure_there() {
    for (problem, n) in PROBLEMS.into_iter().zip([70, 131, 201, 7]) {
        for (name, machine) in at_one_size(problem, n, 3)["machines"].as_object().unwrap() {
            assert_eq!(
                cycles_in_its_lab(&machine["link"]),
                machine["cycles"],
                "{problem} on {name}"
            );
            assert_eq!(
                cycles_in_its_lab(&machine["serial_link"]),
                machine["serial_cycles"],
                "{problem} on {name}"
            );
        }
    }
}

#[test]
fn a_long_add_gains_what_the_widths_promise() {
    let machines = &at_one_size("add", 8192, 4)["machines"];
    for (name, width) in [
        ("scalar", 1.0),
        ("sse", 2.0),
        ("avx", 4.0),
        ("illiac", 64.0),
        ("bsp", 16.0),
        ("openmp", 4.0),
    ] {
        assert_near(&machines[name]["speedup"], width, 0.2 * width);
        assert_near(&machines[name]["efficiency"], 1.0, 0.2);
        assert_near(
            &machines[name]["work"],
            width * machines[name]["cycles"].as_f64().unwrap(),
            0.0,
        );
    }
    // Five instructions for each row of 64; a statement and its PRINT.
    for (name, instructions) in [("illiac", 5 * 128), ("bsp", 2)] {
        assert_eq!(machines[name]["instructions"], instructions, "{name}");
    }
    // 24 bytes an element, at 64 bytes a cycle.
    assert!(machines["gpu"]["cycles"].as_u64().unwrap() >= 8192 * 24 / 64);
}

#[test]
fn crossovers_are_where_the_curves_last_cross() {
    let found = results(json!({"lab": "compare", "n": 100}));
    assert_eq!(found["agrees"], true);
    let sizes = found["sizes"].as_array().unwrap();
    let machines = found["machines"].as_object().unwrap();
    let mut crossings = 0;
    for machine in machines
        .values()
        .filter(|machine| !machine["gains_from"].is_null())
    {
        let mut passed = machine["overtakes"].as_object().unwrap().clone();
        passed.insert("scalar".to_owned(), machine["gains_from"].clone());
        for (other, from) in &passed {
            for (index, n) in sizes.iter().enumerate() {
                let leads = machine["speedups"][index].as_f64()
                    > machines[other]["speedups"][index].as_f64();
                assert!(leads || n.as_u64() < from.as_u64());
                assert!(!leads || sizes.get(index + 1) != Some(from));
            }
            crossings += 1;
        }
    }
    assert!(crossings > 8 && machines["openmp"]["overtakes"]["avx"].is_u64());
}

#[test]
fn messages_cost_their_latency_and_no_other_machine_pays() {
    let with = |latency| {
        results(
            json!({"lab": "compare", "problem": "sum", "n": 64, "sweep": 0, "bandwidth": 1e6, "latency": latency}),
        )
    };
    let near = &with(10)["machines"];
    let far = &with(20)["machines"];
    // A scatter and a reduction on eight ranks are three rounds each.
    assert_near(
        &far["mpi"]["cycles"],
        near["mpi"]["cycles"].as_f64().unwrap() + 6.0 * 10_000.0,
        0.0,
    );
    assert_eq!(near["openmp"], far["openmp"]);
}

#[test]
fn a_new_size_gives_what_its_link_gives_and_each_step_is_worded() {
    let mut page = Page::at("#/compare?problem=sum&n=3&sweep=0");
    page.edit("n", "9");
    assert_eq!(page.frame, Page::at(&page.form.link).frame);
    assert!(page.notes("scoreboard").contains("At this size: 31"));
    assert!(
        CATALOGS[0]
            .text(&page.seek(5).narration[1])
            .contains("only 9 of the 64")
    );
    for step in 0..=10 {
        page.seek(step);
        assert_worded(&page);
    }
}
