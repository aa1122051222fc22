//! What must hold for every lab, every example and any setting. A new lab joins by having a row in
//! the table of labs.

use lockstep_conformance::*;
use lockstep_core::Status;
use lockstep_protocol::{Catalog, Control, Diagnostic, Field, Form, LabId, Named};
use proptest::prelude::*;
use proptest::sample::Index;

fn examples() -> Vec<String> {
    let of = |lab: &LabId| {
        let examples = Page::at(lab.name()).form.examples;
        examples
            .iter()
            .map(|example| format!("#/{}?example={}", lab.name(), example.value))
            .collect::<Vec<_>>()
    };
    LabId::ALL.iter().flat_map(of).collect()
}

#[test]
fn each_engine_lists_the_labs_that_the_table_gives_it() {
    let mut listed = Vec::new();
    for (engine, labs) in lockstep_core::engines::ALL {
        listed.extend(labs.iter().map(|lab| (lab.name, *engine)));
    }
    let mut table: Vec<_> = LabId::ALL
        .iter()
        .map(|lab| (lab.name(), lab.engine()))
        .collect();
    listed.sort_unstable();
    table.sort_unstable();
    assert_eq!(listed, table);
}

#[test]
fn each_lab_opens_on_its_first_example() {
    for lab in LabId::ALL {
        let form = Page::at(lab.name()).form;
        assert_eq!(form.example.as_ref(), Some(&form.examples[0].value));
        for part in ["title", "lead", "card", "more"] {
            assert!(
                !CATALOGS[0]
                    .text(&lab.message(part))
                    .contains(Catalog::MISSING)
            );
        }
    }
}

#[test]
fn each_example_runs_and_its_link_round_trips() {
    for link in examples() {
        let page = Page::at(&link);
        assert!(
            link.ends_with(page.form.example.as_deref().unwrap()),
            "{link}"
        );
        let reopened = Page::at(&page.form.link);
        assert_eq!(
            (&reopened.form, &reopened.frame, &reopened.findings),
            (&page.form, &page.frame, &page.findings)
        );
        let report = run(&page.form.link.as_str().into());
        let status = if link.ends_with("bug") {
            Status::Fault
        } else {
            Status::Finished
        };
        assert_eq!(
            (report.status, report.steps),
            (status, page.frame.unwrap().steps),
            "{link}"
        );
    }
}

#[test]
fn seeking_equals_a_straight_run_in_slices_of_any_size() {
    for link in examples() {
        let mut straight = Page::at(&link);
        let steps = straight.frame.as_ref().unwrap().steps;
        let stops: Vec<u64> = (0..=steps).step_by(1 + steps as usize / 12).collect();
        let frames: Vec<_> = stops
            .iter()
            .map(|&step| (straight.seek(step), assert_worded(&straight)).0)
            .collect();
        let mut hurried = Page::default();
        hurried.hurried = true;
        hurried.open(&link);
        for (&step, frame) in stops.iter().zip(&frames).rev() {
            assert!(
                hurried.seek(step) == *frame && !frame.narration.is_empty(),
                "{link} at step {step}"
            );
        }
        assert_eq!(hurried.findings, straight.findings);
    }
}

const NUMBERS: &[&str] = &[
    "0", "1", "2", "3", "4", "7", "9", "16", "33", "64", "100", "256", "1025", "65536", "0.5",
    "0.999", "1.0001", "1e9", "-1", "", "x",
];
const LISTS: &[&str] = &[
    "",
    "0 1",
    "1 0 2 3",
    "0-1 0-8 0-63 0-56",
    "0.5 0.25",
    "-3 1e15 7",
    "5",
    "<b>",
    "Used 300 registers, 9 bytes smem",
];

/// The first of each pair makes the second meaningless, or is another way to say it.
const REPLACES: &[(&str, &str)] = &[
    ("values", "n"),
    ("n", "values"),
    ("table", "forbidden"),
    ("gpu", "cc"),
    ("cc", "gpu"),
    ("ptxas", "registers"),
    ("ptxas", "shared"),
    ("ptxas", "kernel"),
    ("kernel", "registers"),
    ("kernel", "shared"),
    ("element", "block_idx"),
    ("element", "thread_idx"),
    ("block_idx", "element"),
    ("thread_idx", "element"),
    ("from", "trace"),
    ("to", "trace"),
    ("topology", "beside"),
    ("model", "processors"),
    ("model", "n"),
];

/// Some notes tell of the last edit, which a link does not hold. Nor does it hold the last good run,
/// whose tab stays open while a setting is wrong.
fn without_notes(form: &Form) -> Form {
    let mut form = form.clone();
    for field in &mut form.fields {
        field.notes.clear();
    }
    if form.diagnostics.iter().any(Diagnostic::is_error)
        && let Some(workbench) = &mut form.workbench
    {
        workbench.example_tab = None;
    }
    form
}

proptest! {
    #![proptest_config(cases(250))]

    #[test]
    fn any_edits_give_a_picture_or_a_reason(
        lab in prop::sample::select(LabId::ALL),
        example: Index,
        edits in prop::collection::vec(any::<(Index, Index, Index)>(), 1..8),
    ) {
        let mut page = Page::at(lab.name());
        let name = example.get(&page.form.examples).value.clone();
        // The largest examples add only time.
        prop_assume!(!["large", "sum-million", "laplace-large", "peak", "textbook"].contains(&name.as_str()));
        page.edit("example", &name);
        if page.form.fields.iter().any(|field| field.key == "limit") {
            page.edit("limit", "5000");
        }
        // The fields that these edits have set. No later edit may reset one of them in silence.
        let mut chosen: Vec<Field> = Vec::new();
        for (field, value, step) in edits {
            let field = field.get(&page.form.fields).clone();
            let before = page.form.link.clone();
            prop_assume!(field.key != "limit");
            let text = match &field.control {
                Control::Choice(choices) => &value.get(choices).value,
                Control::Toggle => *value.get(&["0", "1"]),
                Control::Number(_) => value.get(NUMBERS),
                _ => value.get(LISTS),
            };
            page.edit(&field.key, text);
            prop_assert_eq!(page.value(&field.key), text);
            prop_assert_eq!(without_notes(&Page::at(&page.form.link).form), without_notes(&page.form));
            prop_assert_eq!(page.frame.is_none(), page.form.diagnostics.iter().any(Diagnostic::is_error));
            for earlier in &chosen {
                let Some(now) = page.form.fields.iter().find(|now| now.key == earlier.key) else { continue };
                let may_change = !now.notes.is_empty() || earlier.key == field.key || REPLACES.contains(&(&field.key, &now.key)) || now.key.ends_with("route");
                prop_assert!(now.value == earlier.value || may_change, "{} reset {} in {}", field.key, now.key, before);
            }
            chosen = page.form.fields.iter().filter(|now| now.is_own && (now.key == field.key || chosen.iter().any(|earlier| earlier.key == now.key))).cloned().collect();
            if let Some(steps) = page.frame.as_ref().map(|frame| frame.steps) {
                page.seek(step.index(steps as usize + 1) as u64);
            }
            assert_worded(&page);
            if page.frame.is_none() {
                page.open(&before);
                chosen.clear();
            }
        }
    }
}
