//! Vector timing against published answers, and vector results against scalar loops.

use lockstep_conformance::*;
use proptest::collection::vec;
use proptest::prelude::*;
use serde_json::{Value, json};

const CONVENTIONS: [&str; 4] = ["beats", "chimes", "cray1", "cyber205"];

fn vector(mut settings: Value) -> Value {
    settings["lab"] = "vector".into();
    results(settings)
}

/// A problem's instructions in the arrow form.
fn arrows(program: &Value) -> String {
    let line = |(index, step): (usize, &Value)| {
        let source = |nth: usize| step["src"][nth].as_str().unwrap_or("s");
        let to = step["dst"]
            .as_str()
            .map_or(format!("M{index}"), str::to_owned);
        let from = source(0);
        let right = match step["op"].as_str().unwrap() {
            "load" => format!("M{index}"),
            "store" => from.to_owned(),
            "recip" => format!("1/{from}"),
            "shift" => format!("{from} << 2"),
            "fmul" => format!("{from} × {}", source(1)),
            "logic" => format!("{from} & {}", source(1)),
            _ => format!("{from} + {}", source(1)),
        };
        format!("{to} ← {right}\n")
    };
    program
        .as_array()
        .unwrap()
        .iter()
        .enumerate()
        .map(line)
        .collect()
}

/// The problem's own machine and program, with further settings.
fn solve(id: &str, more: Value) -> (Value, Value) {
    let (given, answer) = problem(id);
    let convention = if given["convention"] == "VMIPS" {
        "chimes"
    } else {
        "beats"
    };
    let mut settings = json!({"convention": convention, "program": given.get("program").map(arrows), "sum_startups": given.get("t_start_rule").is_some()});
    for (unit, time) in ["unit_beats", "startup"]
        .iter()
        .filter_map(|key| given[key].as_object())
        .flatten()
    {
        settings[unit.replace("iadd", "fadd")] = time.clone();
    }
    let renamed = [
        ("n", "n"),
        ("mvl", "mvl"),
        ("t_loop", "loop_overhead"),
        ("chaining", "chaining"),
        ("memory_pipes", "memory_pipes"),
        ("beat_ns", "clock_ns"),
        ("scalar_cycles_per_element", "scalar_cycles"),
    ];
    for (theirs, ours) in renamed {
        if let Some(value) = given.get(theirs) {
            settings[ours] = value.clone();
        }
    }
    for (key, value) in more.as_object().unwrap() {
        settings[key] = value.clone();
    }
    (vector(settings), answer)
}

fn convoys(found: &Value) -> Value {
    let schedule = found["schedule"].as_array().unwrap();
    schedule
        .chunk_by(|a, b| a["convoy"] == b["convoy"])
        .map(|convoy| {
            convoy
                .iter()
                .map(|step| step["line"].clone())
                .collect::<Value>()
        })
        .collect()
}

#[test]
fn p01_serial_overlapped_and_chained() {
    for (key, overlap, chaining, formula) in [
        ("serial", false, false, "3N + 22"),
        ("overlapped", true, false, "2N + 15"),
        ("chained", true, true, "N + 16"),
    ] {
        let (found, answer) = solve("P01", json!({"overlap": overlap, "chaining": chaining}));
        assert_eq!(
            [&found["cycles"], &found["formula"]],
            [&answer[key], &json!(formula)]
        );
        assert!(Page::at("#/vector").notes("working").contains(formula));
    }
}

#[test]
fn p02_p04_p05_chains() {
    let (found, answer) = solve("P02", json!({"load_entry": false, "memory_pipes": 2}));
    assert_eq!(
        [&found["schedule"][4]["first"], &found["cycles"]],
        [&answer["first_result"], &answer["total"]]
    );
    for (index, program) in problem("P04").0["programs"]
        .as_array()
        .unwrap()
        .iter()
        .enumerate()
    {
        let (found, answer) = solve("P04", json!({"program": arrows(program)}));
        assert_eq!(found["cycles"], answer["totals"][index]);
    }
    let (found, answer) = solve("P05", json!({"early_release": true}));
    assert_eq!(
        [&found["schedule"][1]["first"], &found["cycles"]],
        [&answer["first_result"], &answer["total"]]
    );
    assert_near(&found["mflops"], answer["mflops"].as_f64().unwrap(), 0.01);
}

#[test]
fn p07_p08_convoys() {
    let (found, answer) = solve("P07", json!({"loop_overhead": 0}));
    let starts: Value = [0, 1, 3, 4]
        .iter()
        .map(|&index| found["schedule"][index]["start"].clone())
        .collect();
    assert_eq!(
        [&convoys(&found), &starts, &found["cycles"]],
        [
            &answer["convoys"],
            &answer["convoy_start"],
            &answer["total"]
        ]
    );
    let (found, answer) = solve(
        "P08",
        json!({"loop_overhead": 0, "load": 0, "store": 0, "fadd": 0, "fmul": 0}),
    );
    assert_eq!(
        [&convoys(&found), &found["convoys"], &found["cycles"]],
        [&answer["convoys"], &answer["chimes"], &answer["cycles"]]
    );
}

#[test]
fn p10_p11_strip_mining() {
    let (found, answer) = solve("P10", json!({"clock_ns": 2}));
    assert_eq!(
        ["t_start", "cycles", "n_half", "n_v"].map(|key| &found[key]),
        ["t_start", "t_n", "n_half", "n_v"].map(|key| &answer[key])
    );
    assert_near(
        &found["r_infinity"],
        answer["r_infinity_mflops"].as_f64().unwrap(),
        1e-9,
    );
    for (once, key) in [(false, "t_n"), (true, "t_n_overhead_paid_once")] {
        let (found, answer) = solve("P11", json!({"overhead_once": once}));
        assert_eq!(
            (&found["cycles"], convoys(&found).as_array().unwrap().len()),
            (&answer[key], 1)
        );
    }
}

#[test]
fn p13_dead_time() {
    let (given, answer) = problem("P13");
    let n = &given["vector_length"];
    for (lanes, percent) in given["lanes"]
        .as_array()
        .unwrap()
        .iter()
        .zip(answer["percent_of_peak"].as_array().unwrap())
    {
        let found = vector(
            json!({"program": "V2 ← V0 * V1", "convention": "chimes", "n": n, "mvl": n, "lanes": lanes, "dead_time": given["dead_cycles"], "fmul": 0, "loop_overhead": 0, "clock_ns": 10}),
        );
        // One result a lane each 10 ns is 100 MFLOPS a lane.
        assert_near(
            &json!(found["mflops"].as_f64().unwrap() / lanes.as_f64().unwrap()),
            percent.as_f64().unwrap(),
            0.1,
        );
    }
}

#[test]
fn p14_complex_multiply() {
    let (whole, answer) = solve("P14", json!({}));
    let (strip, _) = solve("P14", json!({"n": 64}));
    assert_eq!(
        [&whole["convoys"], &strip["convoys"], &strip["cycles"]],
        [
            &answer["total_chimes"],
            &answer["chimes_per_strip"],
            &answer["cycles_per_full_strip"]
        ]
    );
    assert_eq!(
        whole["flops"].as_f64().unwrap() / (4.0 * whole["words"].as_f64().unwrap()),
        answer["flops_per_byte"]
    );
}

#[test]
fn the_cray_1_chains_only_in_its_slot() {
    let cycles =
        |program| vector(json!({"convention": "cray1", "program": program}))["cycles"].clone();
    assert_eq!(
        [
            cycles("V3 <- A\nV2 <- V0 + V1\nV4 <- V2 * V3"),
            cycles("V2 <- V0 + V1\nV3 <- A\nV4 <- V2 * V3")
        ],
        [82, 147]
    );
    // A stride of 16 words gets one word in 4 cycles, and one of 8, one in 2.
    let load = |words: u32| {
        vector(json!({"convention": "cray1", "program": format!(".data\nm: .space 16384\n.text\nli $t1, {}\nLVWS V1, m($0, $t1)", 8 * words)}))["cycles"].clone()
    };
    assert_eq!(
        [load(3), load(8), load(16)],
        [1 + 9 + 64, 1 + 9 + 128, 1 + 9 + 256]
    );
    assert_near(
        &vector(json!({"example": "cray-80"}))["r_infinity"],
        80.0 * 64.0 / 68.0,
        1e-9,
    );
    assert_near(
        &vector(json!({"example": "cray-160"}))["r_infinity"],
        160.0 * 64.0 / 68.0,
        1e-9,
    );
}

#[test]
fn the_cyber_205_has_its_published_rates() {
    let add = vector(
        json!({"convention": "cyber205", "program": "V0 ← A\nV1 ← B\nV2 ← V0 + V1\nC ← V2", "n": 200}),
    );
    assert_eq!([&add["cycles"], &add["n_half"]], [50 + 100, 100]);
    assert_near(&add["r_infinity"], 100.0, 0.5);
    assert_near(
        &vector(json!({"example": "daxpy-cyber"}))["r_infinity"],
        200.0,
        1.0,
    );
}

#[test]
fn four_vector_instructions_do_the_work_of_770() {
    let found = vector(json!({"example": "add-vector"}));
    assert_eq!(
        (
            &found["instructions"],
            &found["beside"]["instructions"],
            &found["beside"]["agrees"]
        ),
        (&json!(4), &json!(770), &json!(true))
    );
    // It touches elements 0, 1, 3, 6, 10 and so on, and is out of bounds from i = 11.
    let bug = run(&json!({"lab": "vector", "example": "add-bug"}));
    assert!(
        complaints(&bug).contains("Line 7: address")
            && complaints(&bug).contains("element 66 of the array at $s1"),
        "{}",
        complaints(&bug)
    );
}

#[test]
fn the_partition_method_solves_the_worked_system() {
    assert_eq!(
        run(&json!({"lab": "vector", "example": "partition"})).stdout,
        "1 2 3 4 5 6 7 8 9 "
    );
}

#[test]
fn an_exercise_reads_the_same_however_it_was_typed() {
    for program in [
        "(1) V3←A\r\n(2) V2←V0+V1\r\n\r\n(3) V4←V2×V3",
        "① V3←存储器 ; 取数\n② V2←V0+V1;\n③ V4←V2*V3 // 相乘",
        "1. v3 <- a\n2. v2 <- v0 + v1\n3) v4 <- v2 * v3",
    ] {
        assert_eq!(
            vector(json!({"program": program}))["formula"],
            "N + 16",
            "{program}"
        );
    }
}

#[test]
fn the_partition_method_takes_larger_orders() {
    for order in [193, 1000, 4000] {
        // x(i) − x(i − 1) = 1 counts up.
        let system = json!({"lab": "vector", "example": "partition", "values": vec![1; order], "weights": vec![-1; order - 1]});
        assert_eq!(
            run(&system).stdout,
            (1..=order).map(|x| format!("{x} ")).collect::<String>()
        );
    }
}

/// The spellings of docs/vector-language.md, each summing 2·x over the x above 1 in 1, 2, 3, 4.
#[test]
fn every_spelling_computes_the_same() {
    let textbook = "v_lw $v_t1, 0($s1)\nli $t1, 1\nv_sgt $v_t1, $t1\nv_add $v_t2, $v_t1, $v_t1\nv_cvm\nv_sum $t0, $v_t2";
    let vmips =
        "LV V1, Rx ; load\nli.d F4, 1.0\nSGTVS.D V1, F4\nMULVS.D V2, V1, F0\nCVM\nSUMV.D F2, V2";
    let rv64v = "vld v1, x5\nvpgt v1, 1\nvadd v2, v1, v1\nvpdisable\nvredsum f2, v2";
    let arrow = "V1 <- A\nVM ← V1 > 1\nV2 ← s × V1\ntotal ← sum(V2)";
    for (program, sum) in [
        (textbook, "$t0"),
        (vmips, "F2"),
        (rv64v, "f2"),
        (arrow, "total"),
    ] {
        assert_near(
            &vector(json!({"program": program, "n": 4}))["registers"][sum],
            18.0,
            0.0,
        );
    }
    for program in [
        "v_lws $v_t1, ($s1, $s2)\nv_sw $v_t1, 0($s3)",
        "LVWS V1, (R1, R2)\nSV V1, R3",
        "vlds v1, (x5, x6)\nvst v1, x7",
    ] {
        let found = vector(json!({"program": program, "n": 3}));
        let every_other = json!([1.0, 3.0, 5.0]);
        assert!(
            found["arrays"]
                .as_object()
                .unwrap()
                .values()
                .any(|array| *array == every_other),
            "{found}"
        );
    }
}

#[test]
fn what_cannot_be_run_in_strips_is_refused() {
    assert_refused(
        json!({"lab": "vector", "convention": "chimes", "n": 100, "program": "V0 ← A\ns ← sum(V0)"}),
        "unsupported: Line 2: 100 elements need strips of 64",
    );
}

fn numbers(list: &Value) -> Vec<f64> {
    serde_json::from_value(list.clone()).unwrap()
}

proptest! {
    #![proptest_config(cases(40))]

    #[test]
    fn vector_results_equal_the_scalar_loops_under_every_convention(pairs in vec((-999..999i32, -999..999i32), 1..200), lanes in 1..4u32, chaining: bool) {
        let (x, y): (Vec<i32>, Vec<i32>) = pairs.iter().copied().unzip();
        let each = |formula: fn(f64, f64) -> f64| pairs.iter().map(|&(x, y)| formula(x.into(), y.into())).collect::<Vec<_>>();
        for convention in CONVENTIONS {
            let found = |example| vector(json!({"example": example, "convention": convention, "values": x, "weights": y, "lanes": lanes, "chaining": chaining}));
            for (example, array, expected) in [
                ("daxpy", "Ry", each(|x, y| 2.0 * x + y)),
                ("daxpy-rv64v", "x6", each(|x, y| 2.0 * x + y)),
                ("strip-loop", "x6", each(|x, y| 2.0 * x + y)),
                ("add-vector", "$s3", each(|x, y| x + y)),
                ("add-scalar", "$s3", each(|x, y| x + y)),
                ("masked", "X", each(|x, y| if x > 20.0 { x - y } else { x })),
            ] {
                prop_assert_eq!(numbers(&found(example)["arrays"][array]), expected, "{} under {}", example, convention);
            }
            if x.len() <= 64 {
                prop_assert_eq!(found("gather")["registers"]["F2"].as_f64(), Some(each(|x, y| x + y).iter().sum()));
            }
        }
    }

    #[test]
    fn the_partition_method_matches_forward_substitution(rows in vec((-2..3i32, -9..9i32), 2..40), convention in prop::sample::select(&CONVENTIONS[..])) {
        let (a, y): (Vec<i32>, Vec<i32>) = rows.iter().copied().unzip();
        let solution = rows.iter().scan(0i64, |x, &(a, y)| {
*x = i64::from(y) - i64::from(a) * *x;
Some(*x)
});
        let expected: Vec<f64> = solution.map(|x| x as f64).collect();
        for example in ["partition", "recurrence"] {
            let report = run(&json!({"lab": "vector", "example": example, "convention": convention, "values": y, "weights": a[1..]}));
            prop_assert_eq!(report.stdout.split_whitespace().map(|x| x.parse().unwrap()).collect::<Vec<f64>>(), expected.clone(), "{}", example);
        }
    }

    #[test]
    fn chimes_follow_the_strip_mining_formula(n in 1..400u64, mvl in 8..80u64) {
        let found = vector(json!({"example": "daxpy", "n": n, "mvl": mvl}));
        prop_assert_eq!(&found["cycles"], &json!(n.div_ceil(mvl) * (15 + 49) + 3 * n));
    }
}
