//! The phases by name: their tabs, their table, and stepping from one to the next.

use super::{MOST_LISTED, Sorting, progress};
use lockstep_protocol::schematics::sorting::PhaseTab;
use lockstep_protocol::{Arg, Body, Edit, Msg, Named, Panel, Stride, Table, Width, msg};
use lockstep_sorting::{Algorithm, Kind, Phase, Sorter};

/// On each side of the current one.
const MOST_TABS: usize = 14;

pub fn code(phase: &Phase) -> Msg {
    match phase.kind {
        Kind::Transposition | Kind::Shuffle | Kind::Unshuffle => Msg::plain(phase.end),
        Kind::Bitonic => msg!("sort.code.bitonic", distance = phase.width / 2),
        Kind::Columns => msg!("sort.code.columns"),
        kind => Msg::plain(kind.name()),
    }
}

/// The message `<prefix>.<kind>`, with the phase's sizes.
pub fn describe(prefix: &str, model: &Sorting, phase: &Phase) -> Msg {
    let (width, rows) = (phase.width, model.plan.shape.rows);
    let message = Msg::within(prefix, phase.kind.name())
        .with("width", width)
        .with("half", width / 2);
    let first = phase.moves.start % 2;
    let pairs = if first == 0 {
        "(0, 1), (2, 3), …"
    } else {
        "(1, 2), (3, 4), …"
    };
    message
        .with("rows", rows)
        .with("merge", phase.merge)
        .with("pairs", pairs)
}

pub fn name(model: &Sorting, phase: &Phase) -> Msg {
    describe("sort.phase", model, phase)
}

pub fn is_nested(phase: &Phase) -> bool {
    phase.width < phase.merge && phase.kind != Kind::Bitonic
}

pub fn tabs(model: &Sorting, now: &Sorter) -> Vec<PhaseTab> {
    let (phases, current) = (
        &model.plan.phases,
        model.plan.phase_index(now.steps).unwrap_or(0),
    );
    let first = current
        .saturating_sub(MOST_TABS)
        .min(phases.len().saturating_sub(2 * MOST_TABS));
    let tab = |phase: &Phase| PhaseTab {
        code: code(phase),
        name: name(model, phase),
        nested: is_nested(phase),
        merge: phase.merge as u32,
        progress: progress(Some(phase.end - phase.moves.len() as u32), phase.end, now),
        step: phase.end,
    };
    phases[first..]
        .iter()
        .take(2 * MOST_TABS + 1)
        .map(tab)
        .collect()
}

pub fn strides(model: &Sorting, now: &Sorter) -> Vec<Stride> {
    let phases = &model.plan.phases;
    let stride = |label, ends: Vec<u32>| {
        let earlier = ends.iter().rfind(|&&end| end < now.steps).unwrap_or(&0);
        Stride {
            label,
            back: (now.steps > 0).then(|| Edit::step((*earlier).into())),
            forward: ends
                .iter()
                .find(|&&end| end > now.steps)
                .map(|&end| Edit::step(end.into())),
        }
    };
    let mut strides = Vec::new();
    if phases.len() < model.plan.steps() as usize || model.config.algorithm.can_merge() {
        strides.push(stride(
            msg!("sort.stride.phase"),
            phases.iter().map(|phase| phase.end).collect(),
        ));
    }
    if phases[0].merge < model.plan.shape.columns {
        strides.push(stride(
            msg!("sort.stride.merge"),
            merge_ends(model).map(|phase| phase.end).collect(),
        ));
    }
    strides
}

/// The last phase of each outermost merge.
pub fn merge_ends(model: &Sorting) -> impl Iterator<Item = &Phase> {
    model
        .plan
        .phases
        .chunk_by(|one, next| one.merge == next.merge)
        .filter_map(<[Phase]>::last)
}

pub fn table(model: &Sorting) -> Option<Panel> {
    let start = model.trace.first().filter(|_| model.pes() <= MOST_LISTED)?;
    // A mesh wraps between its rows.
    let space = if model.is_mesh() { "\u{a0}" } else { " " };
    let contents = |machine: &Sorter| {
        let row = |keys: &[_]| model.list(keys).replace(' ', space);
        Arg::from(
            machine
                .keys()
                .chunks(model.plan.shape.columns)
                .map(row)
                .collect::<Vec<_>>()
                .join("\u{a0}/ "),
        )
    };
    let mut rows = vec![vec![msg!("sort.input").into(), contents(start), "".into()]];
    for phase in &model.plan.phases {
        let after = &model.trace[phase.end as usize];
        let cost = after.tally - model.trace[phase.end as usize - phase.moves.len()].tally;
        let label = match model.config.algorithm {
            Algorithm::Batcher | Algorithm::Bitonic | Algorithm::Mesh => name(model, phase),
            _ => msg!("sort.numbered", step = phase.end),
        };
        rows.push(vec![
            label.into(),
            contents(after),
            format!("{} + {}", cost.routing, cost.compare).into(),
        ]);
    }
    let columns = vec![
        msg!("sort.column.phase"),
        msg!("sort.column.values"),
        msg!("sort.column.cost"),
    ];
    let table = Table {
        columns,
        rows,
        row_per_step: false,
    };
    Some(Panel::new(
        "sort-phases",
        msg!("sort.phases"),
        Width::Half,
        Body::Table(table),
    ))
}
