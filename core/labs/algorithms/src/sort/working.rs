//! The cost as a student would derive it. The totals beside the formulas are those that the machine
//! counted.

use super::config::Task;
use super::{MOST_LISTED, Sorting, phases, with_tally};
use lockstep_protocol::{Edit, Msg, Note, Panel, Verdict, Width, msg};
use lockstep_sorting::{Algorithm, Plan, Shape, Sorter, Tally};

pub fn panel(model: &Sorting, end: &Sorter) -> Panel {
    let algorithm = model.config.algorithm;
    let Shape { rows, columns } = model.plan.shape;
    let mut notes = vec![output(model, end).into()];
    notes.extend(task(model));
    let spare = model.pes() - model.config.values.len();
    if spare > 0 {
        notes.push(msg!("sort.working.padding", pes = model.pes(), spare).into());
    }
    for line in derivation(model) {
        let line = line
            .with("j", rows)
            .with("n", columns)
            .with("log", columns.ilog2());
        notes.push(with_tally(line, end.tally).into());
    }
    if algorithm == Algorithm::OddEven {
        notes.push(last_round(model, end));
    }
    if algorithm.sorts() {
        notes.push(speedup(model, end).into());
    }

    let shares_row = if model.pes() <= MOST_LISTED {
        algorithm.sorts()
    } else {
        model.is_mesh()
    };
    let width = if shares_row { Width::Half } else { Width::Full };
    Panel::of_notes("working", msg!("sort.working"), width, notes)
}

fn output(model: &Sorting, end: &Sorter) -> Msg {
    let keys = model.output(end);
    let values = if keys.len() <= MOST_LISTED {
        model.list(&keys)
    } else {
        let first = model.list(&keys[..8]);
        let last = model.list(&keys[keys.len() - 4..]);
        format!("{first} … {last}")
    };
    msg!("sort.working.output", values)
}

/// Says what was decided for the user, if anything was.
fn task(model: &Sorting) -> Option<Note> {
    if model.loaded.as_lists {
        return Some(msg!("sort.working.lists").into());
    }
    if !model.config.algorithm.can_merge() || model.config.task != Task::Auto {
        return None;
    }
    if !model.loaded.only_merge {
        return Some(msg!("sort.working.sorted").into());
    }
    let note = Note::from(msg!("sort.working.merged"));
    Some(note.offering(msg!("sort.offer.sort"), vec![Edit::set("task", "sort")]))
}

fn derivation(model: &Sorting) -> Vec<Msg> {
    let mut lines = vec![msg!("sort.working.model")];
    if model.config.algorithm.can_merge() {
        for level in 1..=model.plan.shape.columns.ilog2() {
            lines.push(recurrence(model, 1 << level));
        }
    }
    lines.push(total(model));
    lines
}

fn merge_cost(model: &Sorting, columns: usize) -> Tally {
    let shape = Shape {
        columns,
        ..model.plan.shape
    };
    Plan::new(model.config.algorithm, shape, true).cost()
}

/// The cost of a merge of this width, from that of a merge of half the width.
fn recurrence(model: &Sorting, width: usize) -> Msg {
    let message = match (model.config.algorithm, width) {
        (Algorithm::Mesh, 2) => msg!("sort.working.mesh-base"),
        (Algorithm::Mesh, _) => msg!("sort.working.mesh-level"),
        (_, 2) => msg!("sort.working.line-base"),
        _ => msg!("sort.working.line-level"),
    };
    let cost = merge_cost(model, width);
    message
        .with("width", width)
        .with("half", width / 2)
        .with("shuffle", width - 2)
        .with("r", cost.routing)
        .with("c", cost.compare)
}

fn total(model: &Sorting) -> Msg {
    let only_merge = model.loaded.only_merge;
    match model.config.algorithm {
        Algorithm::OddEven => msg!("sort.working.odd-even"),
        Algorithm::Bitonic => msg!("sort.working.bitonic"),
        Algorithm::Shuffle | Algorithm::Unshuffle => {
            msg!("sort.working.shuffle", layers = model.plan.steps())
        }
        Algorithm::Batcher if only_merge => msg!("sort.working.line-merge"),
        Algorithm::Mesh if only_merge => msg!("sort.working.mesh-merge"),
        Algorithm::Batcher => sum_of_merges(model, msg!("sort.working.line-sort")),
        Algorithm::Mesh => sum_of_merges(model, msg!("sort.working.mesh-sort")),
    }
}

fn sum_of_merges(model: &Sorting, message: Msg) -> Msg {
    let mut routings = Vec::new();
    let mut compares = Vec::new();
    for phase in phases::merge_ends(model).filter(|phase| phase.merge > 1) {
        let cost = merge_cost(model, phase.merge);
        routings.push(cost.routing.to_string());
        compares.push(cost.compare.to_string());
    }
    message
        .with("routings", routings.join(" + "))
        .with("compares", compares.join(" + "))
}

/// Says whether the last round was needed, since some texts claim that N − 1 rounds are enough.
fn last_round(model: &Sorting, end: &Sorter) -> Note {
    let n = model.pes();
    let last = end.last_exchange;
    if last as usize == n {
        let text = msg!("sort.working.needs-all", n, fewer = n - 1);
        let offer = msg!("sort.offer.step", step = n - 1);
        let edits = vec![Edit::step(n as u64 - 1)];
        return Note::judged(Verdict::Caution, text).offering(offer, edits);
    }
    let text = msg!("sort.working.ends-early", n, last);
    let edits = vec![Edit::set(Edit::EXAMPLE, "odd-even")];
    Note::from(text).offering(msg!("sort.offer.counterexample"), edits)
}

fn speedup(model: &Sorting, end: &Sorter) -> Msg {
    let message = if model.loaded.only_merge {
        msg!("sort.working.serial-merge")
    } else {
        msg!("sort.working.serial-sort")
    };
    let message = message
        .with("serial", model.serial_time(model.config.values.len()))
        .with("ratio", model.config.routing_time);
    with_tally(message, end.tally).with("speedup", model.speedup(end))
}
