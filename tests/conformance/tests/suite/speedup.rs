use lockstep_conformance::*;
use lockstep_parts::Machine;
use lockstep_protocol::Named;
use lockstep_speedup::reduction::{Operation, Plan, Problem, Reduction, Scheme};
use proptest::prelude::*;
use serde_json::{Value, json};
use std::rc::Rc;

fn pairs<'a>(given: &'a Value, answers: &'a Value) -> impl Iterator<Item = (&'a Value, f64)> {
    given.as_array().unwrap().iter().zip(
        answers
            .as_array()
            .unwrap()
            .iter()
            .map(|answer| answer.as_f64().unwrap()),
    )
}

fn amdahl_fractions(processors: &Value, speedup: &Value) -> Value {
    results(
        json!({"lab": "speedup", "model": "amdahl", "solve": "serial_fraction", "processors": processors, "speedup": speedup}),
    )
}

#[test]
fn p41_the_share_of_an_improved_part() {
    let (given, answer) = problem("P41");
    for (target, fraction) in pairs(&given["targets"], &answer["fractions"]) {
        assert_near(
            &amdahl_fractions(&given["part_speedup"], target)["parallel_fraction"],
            fraction,
            0.001,
        );
    }
}

#[test]
fn p43_the_largest_serial_share() {
    let (given, answer) = problem("P43");
    for (target, percent) in pairs(&given["targets"], &answer["serial_percent"]) {
        assert_near(
            &amdahl_fractions(&given["processors"], target)["serial_fraction"],
            percent / 100.0,
            0.0001,
        );
    }
}

#[test]
fn p44_scaled_speedup() {
    let (given, answer) = problem("P44");
    for (serial, speedup) in pairs(&given["serial_fractions"], &answer["scaled_speedup"]) {
        let found = results(
            json!({"lab": "speedup", "model": "gustafson", "processors": given["processors"], "serial_fraction": serial}),
        );
        assert_near(&found["speedup"], speedup, 0.5);
    }
}

#[test]
fn the_textbooks_sums() {
    let found = results(json!({"lab": "speedup", "model": "sum", "n": 1024}));
    assert_near(&found["speedup"], 102.3, 1e-9);
    assert_near(&found["textbook_speedup"], 102.4, 1e-9);
    assert_near(&found["efficiency"], 0.1, 0.001);
    assert_eq!(found["work"], 1024 * 10 - 1024 + 1);
    let found = results(json!({"lab": "speedup", "n": "2^20"}));
    assert_near(&found["speedup"], 52_429.0, 0.5);
    assert_eq!(found["result"], 524_288.0 * 1_048_577.0);
}

#[test]
fn doubling_passes_through_the_textbooks_rows() {
    let plan = Plan::new(Operation::Add, 8, 8);
    let values = (1..=8).map(f64::from).collect();
    let mut machine = Reduction::new(Rc::new(Problem {
        plan,
        scheme: Scheme::Doubling,
        values,
        weights: vec![],
    }));
    for row in [
        [1, 3, 5, 7, 9, 11, 13, 15],
        [1, 3, 6, 10, 14, 18, 22, 26],
        [1, 3, 6, 10, 15, 21, 28, 36],
    ] {
        machine.step();
        assert_eq!(machine.partial, row.map(f64::from));
    }
    assert!(machine.halted());
}

#[test]
fn goals_out_of_reach_and_bad_data_are_explained() {
    let refused = |query: &str, why| assert_refused(format!("#/speedup?{query}").into(), why);
    refused(
        "model=amdahl&solve=processors&serial_fraction=0.1&speedup=10",
        "the bound is 1/s = 10",
    );
    refused(
        "model=gustafson&solve=serial_fraction&processors=8&speedup=9",
        "the speedup is P = 8",
    );
    refused(
        "model=amdahl&solve=serial_fraction&processors=1&speedup=1",
        "no one answer",
    );
    refused(
        "model=pipeline&solve=n&processors=4&speedup=4",
        "approaches the number of stages, 4",
    );
    refused("model=amdahl&serial_fraction=5", "from 0 to 1");
    refused("n=1048577", "from 2 to 1,048,576");
    refused("operation=xor&values=1+2.5", "value 2 is 2.5");
    refused(
        "operation=dot&values=1+2+3&weights=1+2",
        "the first has 3 values and this one has 2",
    );
    refused("values=9007199254740992+1", "would not be exact");
    refused("values=7", "at least two");
}

#[test]
fn rounding_never_adds_a_processor() {
    // By hand, P = S(1 − s) / (1 − sS).
    for (serial, speedup, least) in [
        ("0.1", "9.999", "89,991"),
        ("10%", "9.9999", "899,991"),
        ("0.05", "19.99", "37,981"),
        ("1/3", "2.9999", "59,998"),
    ] {
        let mut page = Page::at("#/speedup?model=amdahl&solve=processors");
        page.edit("serial_fraction", serial);
        page.edit("speedup", speedup);
        assert!(
            page.notes("working")
                .contains(&format!("at least {least}.")),
            "{}",
            page.notes("working")
        );
    }
    // n = 9.9999 × 9 / 0.0001
    let tasks = results(
        json!({"lab": "speedup", "model": "pipeline", "solve": "n", "processors": 10, "speedup": 9.9999}),
    );
    assert_eq!(tasks["n"], 899_991);
    let at_ceiling = json!({"lab": "speedup", "model": "amdahl", "solve": "processors", "serial_fraction": "1/49", "speedup": 49});
    assert_refused(at_ceiling, "no-solution");
}

#[test]
fn a_speedup_may_say_times() {
    for speedup in ["10×", "10x", "10 X", "10倍", "10 times"] {
        let found = results(
            json!({"lab": "speedup", "model": "amdahl", "solve": "processors", "speedup": speedup}),
        );
        assert_eq!(found["processors"], 19.0, "{speedup}");
    }
}

proptest! {
    #![proptest_config(cases(300))]

    #[test]
    fn a_reduction_equals_a_serial_loop(
        operation in prop::sample::select(Operation::ALL),
        scheme in prop::sample::select(Scheme::ALL),
        terms in prop::collection::vec((-999..999i64, -9..9i64), 2..80),
        processors in 1..100usize,
    ) {
        let (values, weights): (Vec<i64>, Vec<i64>) = terms.iter().copied().unzip();
        let each = values.iter().copied();
        let expected = match operation {
            Operation::Add => Some(each.sum()),
            Operation::Max => each.max(),
            Operation::Min => each.min(),
            Operation::And => each.reduce(|a, b| a & b),
            Operation::Or => each.reduce(|a, b| a | b),
            Operation::Xor => each.reduce(|a, b| a ^ b),
            Operation::Dot => Some(terms.iter().map(|(a, b)| a * b).sum()),
        };
        let found = results(json!({
            "lab": "speedup", "operation": operation.name(), "scheme": scheme.name(), "values": values, "weights": weights, "processors": processors,
        }));
        prop_assert_eq!(found["result"].as_f64(), expected.map(|result| result as f64));

        let n = values.len();
        let pes = processors.min(values.len());
        let per_value = if operation == Operation::Dot { 2 } else { 1 };
        let steps = per_value * n.div_ceil(pes) - 1 + (pes as f64).log2().ceil() as usize;
        prop_assert_eq!(&found["parallel_steps"], &json!(steps));
        assert_near(&found["efficiency"], (per_value * n - 1) as f64 / (steps * processors) as f64, 1e-12);
        if scheme == Scheme::Tree {
            prop_assert_eq!(&found["work"], &json!(per_value * n - 1));
        }
    }

    #[test]
    fn solving_a_law_undoes_it(gustafson: bool, serial in 0.001..0.9, processors in 1.5..2000.0) {
        let (model, speedup) = if gustafson {
            ("gustafson", processors + (1.0 - processors) * serial)
        } else {
            ("amdahl", 1.0 / (serial + (1.0 - serial) / processors))
        };
        for (unknown, expected) in [("speedup", speedup), ("processors", processors), ("serial_fraction", serial)] {
            let mut config = json!({"lab": "speedup", "model": model, "solve": unknown, "speedup": speedup, "processors": processors, "serial_fraction": serial});
            config.as_object_mut().unwrap().remove(unknown);
            assert_near(&results(config)[unknown], expected, 1e-8 * expected);
        }
    }

    #[test]
    fn a_pipeline_follows_its_formula_both_ways(stages in 2..40u32, tasks in 2..200u32) {
        let speedup = f64::from(stages * tasks) / f64::from(stages + tasks - 1);
        for unknown in ["speedup", "n", "processors"] {
            let mut config = json!({"lab": "speedup", "model": "pipeline", "solve": unknown, "speedup": speedup, "processors": stages, "n": tasks});
            config.as_object_mut().unwrap().remove(unknown);
            let found = results(config);
            prop_assert_eq!([&found["n"], &found["processors"], &found["cycles"]], [tasks, stages, stages + tasks - 1]);
            assert_near(&found["speedup"], speedup, 1e-12);
        }
    }
}
