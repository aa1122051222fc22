//! What the help and the manuals show can be typed as it stands.

use super::finished;
use lockstep_conformance::{CATALOGS, assert_refused, complaints, repository, results, run};
use lockstep_core::Status;
use serde_json::json;
use std::fs;

#[track_caller]
fn assert_assembles(lab: &str, program: &str) {
    let report = run(&json!({"lab": lab, "program": program}));
    assert_ne!(
        report.status,
        Status::Invalid,
        "{program}\n{}",
        complaints(&report)
    );
}

/// The form that each help starts with, as `ADD a, b` in "ADD a, b: a = a + b".
fn forms(lab: &str) -> Vec<&'static str> {
    let prefix = format!("{lab}.help.");
    let helps = CATALOGS[0]
        .0
        .iter()
        .filter(|(key, _)| key.starts_with(&prefix));
    helps
        .map(|(_, help)| help.split(": ").next().unwrap())
        .collect()
}

#[test]
fn the_array_machines_help_assembles() {
    // The help's words for what the user fills in are declared as names.
    let names = ".scalar to, from, i, d, p, down, across, scalar\n.const rows = 1\n.const count = 1\n\
        .const expression = 1\n.const condition = 1\n.define register A\n.define word A";
    let forms: Vec<&str> = forms("array")
        .into_iter()
        .flat_map(|form| form.split(" or "))
        .collect();
    assert!(forms.len() > 50);
    for form in forms {
        let arrays = ".array u[1]\n.array v[1]";
        let line = match form.split(' ').next().unwrap() {
            ".scalar" | ".array" => form.to_owned(),
            "WHERE" => format!(".scalar a, b\n{form}\nEND"),
            "ELSE" => "WHERE A < B\nELSE\nEND".to_owned(),
            "END" => "WHERE A < B\nEND".to_owned(),
            "holds" => format!(".array v[1] {form}"),
            "ADDR" => format!(".array v[1] holds {form}"),
            "HALT" | ".anysize" => form.to_owned(),
            operand if operand == form => format!("MOV A, {form}"),
            _ => format!(".scalar a, b\n{arrays}\n{}", form.replace(", …", "")),
        };
        assert_assembles("array", &format!("{names}\n{line}\nlabel:"));
    }
}

#[test]
fn a_name_in_small_letters_may_be_like_a_register() {
    let program =
        ".scalar a, b\n.const n = 5\nMOV a, n\nMOV A, N\nADD A, a\nFETCH b, 0, A\nPRINT a, b";
    assert_eq!(finished("array", program).stdout, "5 69\n");
}

#[test]
fn the_other_labs_help_assembles() {
    let names = "CONST expression = 1\nCONST rows = 2\nCONST columns = 2\nCONST first = 0\nCONST last = 1\n\
        CONST step = 1\nCONST d = 1\nARRAY mask(2) = 1\nARRAY vector(2)";
    for form in forms("bsp") {
        let form = form.split(" in I and J").next().unwrap();
        let line = match form.split([' ', '(']).next().unwrap() {
            "CONST" | "ARRAY" | "PRINT" => form.to_owned(),
            "DO" => format!("{form}\nEND"),
            "END" => format!("DO K = 0, 1\n{form}"),
            _ => format!("ARRAY A(2, 2)\nARRAY X(2)\nPRINT {form}"),
        };
        let values = if form.contains("INPUT") { "1 2" } else { "" };
        results(json!({"lab": "bsp", "program": format!("{names}\n{line}"), "values": values}));
    }
    for form in forms("vector")
        .into_iter()
        .filter(|form| form.starts_with('.') && form.contains(' '))
    {
        let names = "n = 2\nQ = 1\n.data\na: .double 1\nf: .double 1\ny: .double 1";
        assert_assembles("vector", &format!("{names}\n{}", form.replace(" … ", "\n")));
    }
}

#[test]
fn the_manuals_programs_run() {
    let manual = |name: &str| fs::read_to_string(repository().join("docs").join(name)).unwrap();
    for (lab, name, values) in [
        ("array", "array-language.md", ""),
        ("bsp", "bsp.md", "1 2 3 4"),
        ("vector", "vector-language.md", ""),
    ] {
        let text = manual(name);
        let programs: Vec<&str> = text.split("```").skip(1).step_by(2).collect();
        assert!(!programs.is_empty(), "{name}");
        for program in programs {
            results(json!({"lab": lab, "program": program, "values": values}));
        }
    }
    // In the table of vector instructions, those that are shown with their operands.
    let text = manual("vector-language.md");
    let table = text
        .split("## Vector instructions")
        .nth(1)
        .unwrap()
        .lines()
        .filter(|line| line.starts_with('|'));
    for instruction in table
        .flat_map(|row| row.split('`').skip(1).step_by(2))
        .filter(|code| code.contains(' '))
    {
        finished("vector", instruction);
    }
}

#[test]
fn values_that_the_array_program_does_not_read_are_reported() {
    let said = |program: &str, values: &str, weights: &str| {
        complaints(&run(
            &json!({"lab": "array", "pes": 4, "program": program, "values": values, "weights": weights}),
        ))
    };
    assert_refused(
        json!({"lab": "array", "program": "ADD A, 1", "values": "1 2"}),
        "no .input",
    );
    let first_row = ".array v[2]\n.input v\n.output v, 4\nLOAD A, v\nADD A, 1\nSTORE A, v";
    assert!(
        said(first_row, "1 2 3 4 5 6", "")
            .contains("no result depends on 2 of your 6 values. The first such is number 5")
    );
    assert!(said(first_row, "1 2 3 4 5 6 7 8 9", "").contains("no place for value 8"));
    assert!(
        said(first_row, "1 2 3 4", "1").contains("Second input: the program never reads this list")
    );
    assert_eq!(said(first_row, "1 2 3 4", ""), "");
}
