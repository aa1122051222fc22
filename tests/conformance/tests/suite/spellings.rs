//! Other ways of writing the same input, and slips that must not pass for something else.

use lockstep_conformance::*;
use serde_json::json;

#[test]
fn stage_times_may_have_units() {
    for (text, times) in [
        ("Δt Δt 3Δt Δt", &[1, 1, 3, 1][..]),
        ("△t，2△t，2×△t、∆t", &[1, 2, 2, 1]),
        ("1 Δt → 3 Δt → Δt", &[1, 3, 1]),
        ("3, Δt", &[3, 1]),
        ("T 2T", &[1, 2]),
        ("50ns, 50 ns, 100NS", &[50, 50, 100]),
        ("50\tns\n200\tns", &[50, 200]),
        ("50 100 (ns)", &[50, 100]),
        ("５０纳秒 100ns", &[50, 100]),
        ("1 cycle, 2 cycles", &[1, 2]),
    ] {
        assert_eq!(
            results(json!({"lab": "pipeline", "stages": text}))["stage_times"],
            json!(times),
            "{text}"
        );
    }
    let solved =
        results(json!({"lab": "pipeline", "stages": "Δt Δt ? Δt", "tasks": 4, "total": "15 Δt"}));
    assert_eq!(solved["stage_times"], json!([1, 1, 3, 1]));
    assert_refused(
        json!({"lab": "pipeline", "stages": "50ns 1us 3"}),
        "some times are in ns and some in μs",
    );
    assert_refused(
        json!({"lab": "pipeline", "stages": "50ns ?", "total": "20 Δt"}),
        "in one unit",
    );
}

#[test]
fn vector_registers_may_have_subscripts() {
    let chained =
        |program: &str| results(json!({"lab": "vector", "program": program}))["cycles"].clone();
    // N + 16 beats.
    assert_eq!(chained("V₃ ← A\nV₂ ← V₀ + V₁\nV₁₄ ← V2 × V₃"), 80);
}

#[test]
fn labels_of_compilers_and_external_data_run_as_in_spim() {
    let report = run(&json!({"lab": "vector", "program": data("mips/compiler_labels.s")}));
    assert_eq!(
        report.stdout,
        data("mips/compiler_labels.expected"),
        "{}",
        complaints(&report)
    );
    assert_refused(json!({"lab": "vector", "program": "$t0: nop"}), "$t0");
    assert_refused(
        json!({"lab": "vector", "program": "lw $t0, $t10"}),
        "no register “$t10”",
    );
    assert_refused(
        json!({"lab": "vector", "program": ".extern printf\njal printf"}),
        "printf",
    );
}

#[test]
fn a_missing_first_value_is_not_taken_for_a_title() {
    for missing in ["NaN", "-inf", "n/a", "#N/A", "#DIV/0!"] {
        let why = format!("line 2, column 1: “{missing}” is not a number");
        assert_refused(
            json!({"lab": "sort", "values": format!("value\n{missing}\n3\n4")}),
            &why,
        );
        assert_refused(
            json!({"lab": "systolic", "a": format!("{missing},2\n3,4\n5,6")}),
            missing,
        );
    }
    assert_refused(
        json!({"lab": "multistage", "permutation": "from,to\nNaN,3\n1,2"}),
        "“NaN” is not a number",
    );
}

#[test]
fn a_point_among_decimal_commas_is_asked_about() {
    assert_refused(
        json!({"lab": "systolic", "a": "1,5;2\n5.000;6"}),
        "“5.000” could be for thousands",
    );
}
