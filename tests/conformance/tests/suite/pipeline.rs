use lockstep_conformance::*;
use proptest::collection::vec;
use proptest::prelude::*;
use serde_json::{Value, json};

fn pipeline(mut settings: Value) -> Value {
    settings["lab"] = "pipeline".into();
    results(settings)
}

#[test]
fn p19_and_p20_on_a_multifunction_pipeline() {
    for (id, mut settings) in [
        ("P19", json!({"job": "sum", "add": "1 2 3 4"})),
        ("P20", json!({"add": "1 2 3 4 5 8", "multiply": "1→6→7→8"})),
    ] {
        let (given, answer) = problem(id);
        settings["mode"] = "multifunction".into();
        settings["terms"] = given["terms"].clone();
        settings["total_stages"] = given["total_stages"].clone();
        let found = pipeline(settings);
        for (key, value) in answer.as_object().unwrap() {
            assert_near(&found[key], value.as_f64().unwrap(), 0.01);
        }
    }
}

#[test]
fn p22_the_bottlenecks_time() {
    let (given, answer) = problem("P22");
    let stages = given["stage_times"].to_string().replace("null", "?");
    assert_eq!(
        pipeline(json!({"stages": stages, "tasks": given["tasks"], "total": given["total_time"]}))
            ["stage_times"][3],
        answer["bottleneck_time"]
    );
}

#[test]
fn p23_and_p25_from_forbidden_latencies() {
    for id in ["P23", "P25"] {
        let (given, answer) = problem(id);
        let mut found =
            pipeline(json!({"mode": "reservation", "forbidden": given["forbidden_latencies"]}));
        found["states"]
            .as_array_mut()
            .unwrap()
            .sort_by_key(Value::to_string);
        for (key, expected) in answer.as_object().unwrap() {
            assert!(
                found[key] == *expected
                    || found[key]
                        .as_f64()
                        .is_some_and(|value| Some(value) == expected.as_f64()),
                "{id} {key}: {}",
                found[key]
            );
        }
    }
}

/// Hwang's function X, whose table gives the latencies of P25.
#[test]
fn a_table_gives_its_forbidden_latencies() {
    assert_eq!(
        pipeline(json!({"mode": "reservation", "table": "x....x.x/01010000/__×_×_×"}))["forbidden"],
        json!([2, 4, 5, 7])
    );
    assert_refused(
        json!({"lab": "pipeline", "mode": "reservation", "table": "X.Y"}),
        "“X.Y” is not a row",
    );
    assert_refused(
        json!({"lab": "pipeline", "stages": "1 ?", "tasks": 3, "total": 11}),
        "The nearest, 3.334, gives 11.002",
    );
}

#[test]
fn a_dynamic_pipeline_starts_adding_before_it_has_drained() {
    // The sums can start at 5 and 7, once their products are out, and the last at 13.
    assert_eq!(pipeline(json!({"example": "dot-dynamic"}))["cycles"], 19);
}

#[test]
fn stage_times_may_be_fractions_and_keep_their_unit() {
    // T = (0.5 + 1.5 + 1) + 3 × 1.5
    let found = pipeline(json!({"stages": "0.5 1.5 1", "tasks": 4}));
    assert_eq!(
        (&found["cycles"], &found["interval"]),
        (&json!(7.5), &json!(1.5))
    );
    assert_near(&found["throughput"], 4.0 / 7.5, 1e-12);
    for text in [
        "50ns 1us 100 ns",
        "50 1000 100 ns",
        "50ns-1μs-100ns",
        "IF: 50 ns, ID: 1000 ns, EX: 100 ns",
        "t1=50ns t2=1000ns t3=100ns",
        "IF 50ns\nID 1000ns\nEX 100ns",
        "1. 50 ns\n2. 1,000 ns\n3. 100 ns",
        "Stage\tTime (ns)\n1\t50\n2\t1000\n3\t100",
    ] {
        let found = pipeline(json!({"stages": text}));
        assert_eq!(
            (&found["stage_times"], &found["unit"]),
            (&json!([50, 1000, 100]), &json!("ns")),
            "{text}"
        );
    }
    assert_eq!(
        pipeline(json!({"stages": "1 ?", "tasks": 2, "total": 6}))["stage_times"],
        json!([1, 2.5])
    );
    assert_eq!(
        pipeline(json!({"stages": "50ns ?", "tasks": 3, "total": "2 us"}))["stage_times"],
        json!([50, 650])
    );

    let page = Page::at("#/pipeline?stages=50ns+100ns&tasks=4");
    let working = page.notes("working");
    assert!(
        working.contains("T = (50 + 100) + (4 − 1) × 100 = 450 ns") && working.contains("per ns"),
        "{working}"
    );
    assert_worded(&page);
    for (stages, why) in [
        ("1 -3 2", "−3 cannot be a time"),
        ("-3 1", "−3 cannot be a time"),
        ("1 0.0001", "three decimals"),
    ] {
        assert_refused(json!({"lab": "pipeline", "stages": stages}), why);
    }
}

#[test]
fn latencies_and_paths_may_have_ranges() {
    for text in [
        "1-3 6",
        "1–3, 6",
        "F = {1..3, 6}",
        "1～3、6",
        "1 to 3, 6",
        "1-2-3-6",
    ] {
        assert_eq!(
            pipeline(json!({"mode": "reservation", "forbidden": text}))["forbidden"],
            json!([1, 2, 3, 6]),
            "{text}"
        );
    }
    assert_eq!(
        pipeline(json!({"mode": "reservation", "forbidden": "1-3"}))["forbidden"],
        json!([1, 2, 3])
    );
    assert_refused(
        json!({"lab": "pipeline", "mode": "reservation", "forbidden": "2 -3"}),
        "-3 is out of range",
    );
    let paths = json!({"mode": "multifunction", "add": "1-5, 8", "multiply": "S1->S6->S7->S8"});
    assert_eq!(pipeline(paths), pipeline(json!({"example": "dot-static"})));
    assert_refused(
        json!({"lab": "pipeline", "mode": "multifunction", "add": "1-4"}),
        "two stages, or all from 1 to 4",
    );
}

#[test]
fn a_table_may_be_a_grid_of_cells() {
    let expected = pipeline(json!({"mode": "reservation", "table": "X..X .X.. ..X."}));
    assert_eq!(expected["minimum_average_latency"], 2.0);
    for table in [
        "X . . X\n. X . .\n. . X .",
        "X . . X / . X . . / . . X .",
        "[[1, 0, 0, 1], [0, 1, 0, 0], [0, 0, 1, 0]]",
        "1 0 0 1; 0 1 0 0; 0 0 1 0",
        "X\t\t\tX\r\n\tX\t\t\r\n\t\tX\t\r\n",
        "Reservation table\n,1,2,3,4\nS1,X,,,X\nS2,,X,,\nS3,,,X,",
        "段\t1\t2\t3\t4\n1\t√\t\t\t√\n2\t\t√\n3\t\t\t√",
        "| | t1 | t2 | t3 | t4 |\n|---|---|---|---|---|\n| S1 | × | | | × |\n| S2 | | × | | |\n| S3 | | | × | |",
        "    1 2 3 4\nS1  X     X\nS2    X\nS3      X",
        "S1: X..X\nS2: .X..\nS3: ..X.",
        "Stage 1 X . . X\nStage 2 . X . .\nStage 3 . . X .",
    ] {
        assert_eq!(
            pipeline(json!({"mode": "reservation", "table": table})),
            expected,
            "{table}"
        );
    }
    assert_refused(
        json!({"lab": "pipeline", "mode": "reservation", "table": "X  X\n X\n  X"}),
        "Write a dot for each free cycle",
    );
}

#[test]
fn of_tied_cycles_all_are_shown_and_the_quicker_runs() {
    // Latencies 1, 7, 1, 7, 1, then the 7 cycles of the last task.
    let found = pipeline(json!({"mode": "reservation", "forbidden": "2 4 6", "tasks": 6}));
    assert_eq!(
        (&found["cycles"], &found["best_cycle"]),
        (&json!(24), &json!([1, 7]))
    );
    assert_eq!(found["best_cycles"], json!([[1, 7], [3, 5]]));
    assert!(
        Page::at("#/pipeline?example=forbidden")
            .notes("working")
            .contains("The best are (1, 7) (3, 5)")
    );
}

proptest! {
    #![proptest_config(cases(150))]

    #[test]
    fn a_linear_pipeline_matches_tasks_pushed_through_it(times in vec(1..5u64, 1..7), tasks in 1..20u64, remedy in "none|split|duplicate") {
        let fastest = *times.iter().min().unwrap();
        // Each stage is a list of servers, each with its time and the moment that it is next free.
        let mut stages: Vec<(u64, Vec<u64>)> = times.iter().flat_map(|&time| match remedy.as_str() {
            "none" => vec![(time, vec![0])],
            "split" => (0..time).step_by(fastest as usize).map(|done| (fastest.min(time - done), vec![0])).collect(),
            _ => vec![(time, vec![0; time.div_ceil(fastest) as usize])],
        }).collect();
        let mut finish = 0;
        for task in 0..tasks {
            finish = stages.iter_mut().fold(task * fastest, |arrival, (time, servers)| {
                let free = servers.iter_mut().min().unwrap();
                *free = arrival.max(*free) + *time;
                *free
            });
        }
        let found = pipeline(json!({"stages": times, "tasks": tasks, "remedy": remedy}));
        prop_assert_eq!(&found["cycles"], &json!(finish));
        let servers: usize = stages.iter().map(|(_, servers)| servers.len()).sum();
        assert_near(&found["efficiency"], (tasks * times.iter().sum::<u64>()) as f64 / (servers as u64 * finish) as f64, 1e-12);
    }

    #[test]
    fn the_best_cycle_never_collides_and_no_cycle_beats_it(forbidden in vec(1..9u64, 1..5)) {
        let found = pipeline(json!({"mode": "reservation", "forbidden": forbidden}));
        let collides = |cycle: &[u64]| {
            let starts: Vec<u64> = cycle.iter().cycle().take(40).scan(0, |start, latency| Some(std::mem::replace(start, *start + latency))).collect();
            starts.iter().any(|start| forbidden.iter().any(|gap| starts.contains(&(start + gap))))
        };
        let mean = |cycle: &[u64]| cycle.iter().sum::<u64>() as f64 / cycle.len() as f64;
        let best: Vec<u64> = serde_json::from_value(found["best_cycle"].clone()).unwrap();
        prop_assert!(!collides(&best) && found["minimum_average_latency"] == mean(&best));
        for code in 1..1000u64 {
            let cycle: Vec<u64> = code.to_string().bytes().map(|digit| u64::from(digit - b'0').max(1)).collect();
            prop_assert!(mean(&cycle) >= mean(&best) || collides(&cycle), "{:?}", cycle);
        }
    }
}
