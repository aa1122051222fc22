//! Assembly listings as books print them and students paste them.

mod arrows;
mod entry;
mod expressions;
mod forms;
mod help;
mod speedup;

use lockstep_conformance::{complaints, run};
use lockstep_core::{Report, Status};
use serde_json::json;

fn run_in(lab: &str, program: &str) -> Report {
    run(&json!({"lab": lab, "program": program}))
}

#[track_caller]
fn finished(lab: &str, program: &str) -> Report {
    let report = run_in(lab, program);
    assert_eq!(
        report.status,
        Status::Finished,
        "{program}\n{}",
        complaints(&report)
    );
    report
}

#[track_caller]
fn assert_says(lab: &str, program: &str, expected: &str) {
    let report = run_in(lab, program);
    assert_ne!(report.status, Status::Finished, "{program}");
    assert!(
        complaints(&report).contains(expected),
        "{program}\n{}",
        complaints(&report)
    );
}

/// What an x86 program leaves in `rax`.
#[track_caller]
fn rax(program: &str) -> i64 {
    let report = finished("x86", program);
    u64::from_str_radix(report.results["registers"]["rax"].as_str().unwrap(), 16).unwrap() as i64
}
