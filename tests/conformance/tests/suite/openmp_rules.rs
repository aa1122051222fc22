//! OpenMP's rules of nesting, sharing and form: what gcc rejects is refused, and the rest compiles.

use lockstep_conformance::c::files_in;
use lockstep_conformance::{complaints, run};
use serde_json::json;
use std::fs;

/// In a case, each directive stands between backquotes.
fn with_pragmas(case: &str) -> String {
    let mut code = String::new();
    for (index, part) in case.split('`').enumerate() {
        if index % 2 == 0 {
            code += part;
        } else {
            code += &format!("\n#pragma omp {part}\n");
        }
    }
    code
}

#[test]
fn a_directive_is_refused_just_when_gcc_refuses_it() {
    let [frame, cases] = ["c", "txt"]
        .map(|extension| fs::read_to_string(&files_in("openmp-rules", &[extension])[0]).unwrap());
    let mut differences = Vec::new();
    for line in cases.lines() {
        let (verdict, case) = line.split_once(' ').unwrap();
        let program = frame.replace("CASE", &with_pragmas(case));
        let said = complaints(&run(
            &json!({"lab": "threads", "program": program, "checks": 0}),
        ));
        let is_refused = said.starts_with("compile") || said.starts_with("syntax");
        let agrees = if verdict == "valid" {
            said.is_empty()
        } else {
            is_refused
        };
        if !agrees {
            differences.push(format!("{line}\n  {said}"));
        }
    }
    assert!(differences.is_empty(), "{}", differences.join("\n"));
}
