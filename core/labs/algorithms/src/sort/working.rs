//! The cost as a student would derive it. The totals beside the formulas are those that the machine counted.

use super::config::Task;
use super::{MOST_LISTED, Sorting, phases};
use lockstep_protocol::{Edit, Msg, Note, Panel, Verdict, Width, msg};
use lockstep_sorting::{Algorithm, Plan, Shape, Sorter};

pub fn panel(model: &Sorting, end: &Sorter) -> Panel {
    let Shape { rows, columns } = model.plan.shape;
    let with_figures = |message: Msg| {
        let message = message
            .with("j", rows)
            .with("n", columns)
            .with("log", columns.ilog2());
        Note::from(
            message
                .with("routing", end.tally.routing)
                .with("compare", end.tally.compare),
        )
    };
    let mut notes = vec![output(model, end).into()];
    notes.extend(task(model));
    let spare = model.pes() - model.config.values.len();
    notes
        .extend((spare > 0).then(|| msg!("sort.working.padding", pes = model.pes(), spare).into()));
    notes.extend(derivation(model).into_iter().map(with_figures));
    if model.config.algorithm == Algorithm::OddEven {
        notes.push(last_round(model, end));
    }
    notes.extend(
        model
            .config
            .algorithm
            .sorts()
            .then(|| speedup(model, end).into()),
    );
    let is_listed = model.pes() <= MOST_LISTED;
    let shares_row = if is_listed {
        model.config.algorithm.sorts()
    } else {
        model.is_mesh()
    };
    Panel::of_notes(
        "working",
        msg!("sort.working"),
        if shares_row { Width::Half } else { Width::Full },
        notes,
    )
}

fn output(model: &Sorting, end: &Sorter) -> Msg {
    let keys = model.output(end);

    let values = match keys.len() {
        ..=MOST_LISTED => model.list(&keys),
        count => format!(
            "{} … {}",
            model.list(&keys[..8]),
            model.list(&keys[count - 4..])
        ),
    };
    msg!("sort.working.output", values)
}

/// Says what was decided for the user.
fn task(model: &Sorting) -> Option<Note> {
    let is_open = model.config.algorithm.can_merge() && model.config.task == Task::Auto;
    match (is_open, model.loaded.only_merge) {
        (true, true) => Some(
            Note::from(msg!("sort.working.merged"))
                .offering(msg!("sort.offer.sort"), vec![Edit::set("task", "sort")]),
        ),
        (true, false) => Some(msg!("sort.working.sorted").into()),
        _ => model
            .loaded
            .as_lists
            .then(|| msg!("sort.working.lists").into()),
    }
}

fn derivation(model: &Sorting) -> Vec<Msg> {
    let (algorithm, shape) = (model.config.algorithm, model.plan.shape);
    let merge_cost = |columns| Plan::new(algorithm, Shape { columns, ..shape }, true).rehearse();
    let level = |width: usize| {
        let message = match (algorithm, width) {
            (Algorithm::Mesh, 2) => msg!("sort.working.mesh-base"),
            (Algorithm::Mesh, _) => msg!("sort.working.mesh-level"),
            (_, 2) => msg!("sort.working.line-base"),
            _ => msg!("sort.working.line-level"),
        };
        let cost = merge_cost(width);
        let message = message
            .with("width", width)
            .with("half", width / 2)
            .with("shuffle", width - 2);
        message.with("r", cost.routing).with("c", cost.compare)
    };
    let levels = (1..=shape.columns.ilog2()).map(|power| level(1 << power));
    let total = match (algorithm, model.loaded.only_merge) {
        (Algorithm::OddEven, _) => msg!("sort.working.odd-even"),
        (Algorithm::Bitonic, _) => msg!("sort.working.bitonic"),
        (Algorithm::Shuffle | Algorithm::Unshuffle, _) => {
            msg!("sort.working.shuffle", layers = model.plan.steps())
        }
        (Algorithm::Batcher, true) => msg!("sort.working.line-merge"),
        (Algorithm::Mesh, true) => msg!("sort.working.mesh-merge"),
        (_, false) => {
            let costs = phases::merge_ends(model)
                .filter(|phase| phase.merge > 1)
                .map(|phase| merge_cost(phase.merge));
            let (routings, compares): (Vec<_>, Vec<_>) = costs
                .map(|cost| (cost.routing.to_string(), cost.compare.to_string()))
                .unzip();
            let message = if model.is_mesh() {
                msg!("sort.working.mesh-sort")
            } else {
                msg!("sort.working.line-sort")
            };
            message
                .with("routings", routings.join(" + "))
                .with("compares", compares.join(" + "))
        }
    };
    let levels = algorithm
        .can_merge()
        .then_some(levels)
        .into_iter()
        .flatten();
    [msg!("sort.working.model")]
        .into_iter()
        .chain(levels)
        .chain([total])
        .collect()
}

/// Some texts claim that N − 1 steps are enough.
fn last_round(model: &Sorting, end: &Sorter) -> Note {
    let (n, last) = (model.pes(), end.last_exchange);
    if last as usize == n {
        return Note::judged(
            Verdict::Caution,
            msg!("sort.working.needs-all", n, fewer = n - 1),
        )
        .offering(
            msg!("sort.offer.step", step = n - 1),
            vec![Edit::step(n as u64 - 1)],
        );
    }
    Note::from(msg!("sort.working.ends-early", n, last)).offering(
        msg!("sort.offer.counterexample"),
        vec![Edit::set(Edit::EXAMPLE, "odd-even")],
    )
}

fn speedup(model: &Sorting, end: &Sorter) -> Msg {
    let (serial, time) = (
        model.serial_time(model.config.values.len()),
        model.time(end.tally),
    );
    let message = if model.loaded.only_merge {
        msg!("sort.working.serial-merge")
    } else {
        msg!("sort.working.serial-sort")
    };
    let message = message
        .with("serial", serial)
        .with("ratio", model.config.routing_time);
    message
        .with("routing", end.tally.routing)
        .with("compare", end.tally.compare)
        .with("speedup", serial / time)
}
