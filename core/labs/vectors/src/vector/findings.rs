//! The panels about a finished run.

use super::narration::cause_label;
use super::rates::Rates;
use super::workload::Workload;
use super::{VectorLab, assumptions, working};
use lockstep_lab::{printed, programs};
use lockstep_protocol::{Arg, Body, Figure, Msg, Note, Panel, Table, Verdict, Width, msg};
use lockstep_vector::VectorMachine;
use lockstep_vector::timing::Convention;

pub fn panels(lab: &VectorLab, end: &VectorMachine) -> Vec<Panel> {
    if end.fault.is_some() {
        return Vec::new();
    }
    let workload = &lab.workload;
    let mut panels = vec![derivation(workload, end), answer(workload, end)];
    if let Some(beside) = &lab.beside {
        let mut panel = beside.panel(workload, end);
        if lab.edits.are_in_force() {
            let caution = Note::judged(Verdict::Caution, msg!("vector.beside.edited"));
            panel.notes.push(caution);
        }
        panels.push(panel);
    }
    if workload.program.exercise {
        panels.push(schedule(workload, end));
    }
    if let Some(rates) = Rates::new(workload, end) {
        panels.push(rates.panel());
    }
    panels.extend(stored_array(workload, end).into_iter().flatten());
    panels
}

/// The working, between what was assumed about the data and what was assumed about the names.
fn derivation(workload: &Workload, end: &VectorMachine) -> Panel {
    let mut notes = Vec::new();
    for caution in assumptions::cautions(workload) {
        notes.push(Note::judged(Verdict::Caution, caution));
    }
    notes.extend(working::lines(workload, end).into_iter().map(Note::from));
    notes.extend(assumptions::scalars(workload).map(Note::from));
    Panel::of_notes("working", msg!("speedup.working"), Width::Half, notes)
}

fn answer(workload: &Workload, end: &VectorMachine) -> Panel {
    let counts = end.counts;
    let mut figures = vec![
        Figure::new(end.cycles(), msg!("vector.figure.cycles")),
        Figure::new(counts.instructions, msg!("vector.figure.instructions")),
    ];
    if counts.vector_instructions == 0 {
        figures.extend([
            Figure::new(counts.load_stalls, msg!("vector.figure.load-stalls")),
            Figure::new(counts.taken_branches, msg!("vector.figure.branches")),
        ]);
    } else {
        figures.extend([
            Figure::new(workload.mflops_of(end), msg!("bsp.figure.mflops")),
            Figure::new(counts.flops, msg!("vector.figure.flops")),
        ]);
    }
    let title = msg!("array.answer");
    Panel::new("answer", title, Width::Half, Body::Figures(figures))
}

/// The times of the first strip's instructions, each with its convoy or with what it waited for.
fn schedule(workload: &Workload, end: &VectorMachine) -> Panel {
    let has_convoys = workload.rules.convention == Convention::Chimes;
    let last_column = if has_convoys { "convoy" } else { "cause" };
    let columns = ["instruction", "start", "first", "end", last_column]
        .map(|name| Msg::within("vector.column", name));
    let mut rows = Vec::new();
    for timed in working::first_strip(workload, end) {
        let last: Arg = if has_convoys {
            timed.convoy.into()
        } else if let Some(cause) = timed.cause {
            cause_label(workload, cause).into()
        } else {
            "".into()
        };
        rows.push(vec![
            workload.code(timed.demand.pc).into(),
            timed.start.into(),
            timed.first.into(),
            timed.end.into(),
            last,
        ]);
    }
    let table = Table {
        columns: columns.into(),
        rows,
        row_per_step: false,
    };
    let title = if end.strip.number > 1 {
        let length = workload.rules.first_strip(workload.program.elements);
        msg!("vector.first-strip", length)
    } else {
        msg!("vector.schedule")
    };
    Panel::new("schedule", title, Width::Half, Body::Table(table))
}

/// The last made-up array that the program stored into, as text and as a table, if its values can
/// be shown.
fn stored_array(workload: &Workload, end: &VectorMachine) -> Option<[Panel; 2]> {
    let array = workload.listing.arrays.iter().rfind(|array| array.stored)?;
    let values = workload.array(array, end);
    if !values.iter().all(|value| value.is_finite()) {
        return None;
    }
    let title = msg!("vector.array", name = array.name.as_str());
    let mut text = Panel {
        title: title.clone(),
        ..printed::lists([&values[..]].into_iter())
    };
    text.notes.insert(0, title.clone().into());
    Some([text, programs::table_panel("table", title, &values, 8)])
}
