//! The serial time of array programs that users write, against the cycles of a plain serial loop.

use lockstep_conformance::{Page, assert_near, assert_worded, cases, results};
use proptest::prelude::*;
use serde_json::{Value, json};

/// On Illiac IV, a memory access and a floating-point addition or comparison each take this many
/// cycles.
const CYCLES: u64 = 7;
const TO_SCALAR: &str = ".output result\nFETCH result, 0, A";
const TO_ALL: &str = ".output v, N\nSTORE A, v";

/// A loop over `d`, which goes from 1 by `next` while it is below the number of PEs.
fn looped(pes: u64, body: &str, next: &str, ending: &str) -> Value {
    let program = format!(
        ".array v[1]\n.input v\n.scalar d, result\nLOAD A, v\nMOV d, 1\n\
        round: {body}\n{next}\nIF d < PES GOTO round\n{ending}"
    );
    results(json!({"lab": "array", "pes": pes, "program": program, "data": "random"}))
}

fn doubling(pes: u64, body: &str, ending: &str) -> Value {
    looped(pes, body, "MUL d, 2", ending)
}

#[test]
fn a_plain_maximum_is_about_as_fast_as_the_built_in_one() {
    let built_in = results(json!("#/array?example=max"))["speedup"]
        .as_f64()
        .unwrap();
    for ending in [TO_SCALAR, "", "STORE A, v", "STORE A, v\n.output v, 1"] {
        assert_near(
            &doubling(64, "ROUTE A, d\nMAX A, R", ending)["speedup"],
            built_in,
            1.0,
        );
    }
}

proptest! {
    #![proptest_config(cases(12))]

    #[test]
    fn reductions_and_scans_take_one_step_for_each_value(pes in 3..70u64, op in "FADD|MIN|MAX") {
        let serial = |found: Value| found["serial_cycles"].as_u64().unwrap();
        // Each value is loaded, and all but one are combined. Then come one fetch, or a store for
        // each.
        let reduction = CYCLES * 2 * pes;
        let scan = CYCLES * (3 * pes - 1);
        let masked = format!("ROUTE A, -d\nWHERE ID < PES - d\n{op} A, R\nEND");
        let tree = format!("ROUTE A, -d\nMOV X, ID\nMOD X, 2 * d\nWHERE X == 0\nWHERE ID < PES - d\n{op} A, R\nEND\nEND");
        let prefix = format!("ROUTE A, d\nWHERE ID >= d\n{op} A, R\nEND");
        prop_assert_eq!(serial(doubling(pes, &masked, TO_SCALAR)), reduction);
        prop_assert_eq!(serial(doubling(pes, &tree, TO_SCALAR)), reduction);
        prop_assert_eq!(serial(doubling(pes, &prefix, TO_ALL)), scan);
        prop_assert_eq!(serial(looped(pes, &format!("ROUTE v, d\n{op} A, R"), "ADD d, 1", TO_SCALAR)), reduction);
        prop_assert_eq!(serial(doubling(pes.next_power_of_two(), &format!("ROUTE A, d\n{op} A, R"), TO_ALL)), CYCLES * (3 * pes.next_power_of_two() - 1));
        if op != "FADD" {
            // Overlapping windows do no harm to a minimum.
            let unmasked = format!("ROUTE A, d\n{op} A, R");
            prop_assert_eq!(serial(doubling(pes, &unmasked, TO_SCALAR)), reduction);
            prop_assert_eq!(serial(looped(pes, &unmasked.replace('d', "1"), "ADD d, 1", TO_SCALAR)), reduction);
        }
    }
}

#[test]
fn a_maximum_by_tests_needs_one_test_for_each_value() {
    let serial = doubling(64, "ROUTE A, d\nWHERE R > A\nMOV A, R\nEND", TO_SCALAR)["serial_cycles"]
        .as_u64()
        .unwrap();
    // 64 loads, a fetch and 63 tests, of which any may be followed by a move.
    assert!(
        (65 * CYCLES + 63..=65 * CYCLES + 2 * 63).contains(&serial),
        "{serial}"
    );
}

#[test]
fn pes_that_got_no_value_do_no_serial_work() {
    let program = ".array v[1]\n.input v\n.scalar d, result\nLOAD A, v\nMOV d, 1\n\
        round: ROUTE A, d\nFADD A, R\nMUL d, 2\nIF d < PES GOTO round\n";
    let found = results(
        json!({"lab": "array", "program": program.to_owned() + TO_SCALAR, "values": "1 2 3 4 5"}),
    );
    assert_eq!(found["serial_cycles"], CYCLES * 10);
}

#[test]
fn work_that_is_all_needed_is_all_counted() {
    // Two loads and a store for each element, and 8 times a move, a product and a sum. Then 14
    // moves of routed words.
    let cannon = results(json!("#/array?example=cannon"));
    assert_eq!(
        cannon["serial_cycles"],
        64 * (3 * CYCLES + 8 * (1 + 9 + CYCLES) + 14)
    );
    let no_data =
        results(json!({"lab": "array", "program": "LOAD A, [0]\nFADD A, [1]\nSTORE A, [2]"}));
    assert_eq!(no_data["serial_cycles"], 64 * 4 * CYCLES);
    let smoothing = doubling(64, "ROUTE A, 1\nFADD A, R\nFMUL A, 0.5", TO_ALL);
    assert_eq!(
        smoothing["serial_cycles"],
        64 * (2 * CYCLES + 6 * (CYCLES + 9))
    );
}

#[test]
fn one_job_takes_one_pe_the_same_time_however_the_array_stores_it() {
    // Each of 24 words is read and stored, and the 8 that are fetched are moved too.
    for example in ["straight", "skewed"] {
        let found = results(json!({"lab": "array", "example": example}));
        assert_eq!(found["serial_cycles"], 24 * 2 * CYCLES + 8, "{example}");
    }
}

#[test]
fn a_run_that_is_too_long_to_trace_gives_a_bound() {
    let mut page = Page::at("#/array?pes=4096");
    page.edit(
        "program",
        ".scalar k\nup: ADD k, 1\nIF k < 5000 GOTO up\nFADD A, B",
    );
    assert!(page.notes("working").contains("at most"));
    assert_worded(&page);
}
