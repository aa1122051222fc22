//! The phases by name: their tabs, their table, and stepping from one to the next.

use super::{MOST_LISTED, Sorting, progress};
use lockstep_protocol::sorting::PhaseTab;
use lockstep_protocol::{Arg, Body, Edit, Msg, Named, Panel, Stride, Table, Width, msg};
use lockstep_sorting::{Algorithm, Kind, Phase, Sorter};

/// The most tabs on each side of the current one.
const MOST_TABS: usize = 14;

/// The short name on a phase's tab.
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
    let pairs = if phase.moves.start.is_multiple_of(2) {
        "(0, 1), (2, 3), …"
    } else {
        "(1, 2), (3, 4), …"
    };
    Msg::within(prefix, phase.kind.name())
        .with("width", phase.width)
        .with("half", phase.width / 2)
        .with("rows", model.plan.shape.rows)
        .with("merge", phase.merge)
        .with("pairs", pairs)
}

pub fn name(model: &Sorting, phase: &Phase) -> Msg {
    describe("sort.phase", model, phase)
}

/// Whether the phase belongs to a merge inside another merge.
pub fn is_nested(phase: &Phase) -> bool {
    phase.width < phase.merge && phase.kind != Kind::Bitonic
}

pub fn tabs(model: &Sorting, now: &Sorter) -> Vec<PhaseTab> {
    let phases = &model.plan.phases;
    let current = model.plan.phase_index(now.steps).unwrap_or(0);
    let first = current
        .saturating_sub(MOST_TABS)
        .min(phases.len().saturating_sub(2 * MOST_TABS));
    let tab = |phase: &Phase| PhaseTab {
        code: code(phase),
        name: name(model, phase),
        nested: is_nested(phase),
        merge: phase.merge as u32,
        progress: progress(phase.start() + 1, phase.end, now),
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
    let mut strides = Vec::new();
    let has_long_phases = phases.len() < model.plan.steps() as usize;
    if has_long_phases || model.config.algorithm.can_merge() {
        let ends: Vec<u32> = phases.iter().map(|phase| phase.end).collect();
        strides.push(stride(msg!("sort.stride.phase"), &ends, now.steps));
    }
    let has_several_merges = phases[0].merge < model.plan.shape.columns;
    if has_several_merges {
        let ends: Vec<u32> = merge_ends(model).map(|phase| phase.end).collect();
        strides.push(stride(msg!("sort.stride.merge"), &ends, now.steps));
    }
    strides
}

/// Buttons that go from `step` to the nearest of `stops` on either side.
fn stride(label: Msg, stops: &[u32], step: u32) -> Stride {
    let earlier = stops.iter().copied().rfind(|&stop| stop < step);
    let later = stops.iter().copied().find(|&stop| stop > step);
    Stride {
        label,
        back: (step > 0).then(|| Edit::step(earlier.unwrap_or(0).into())),
        forward: later.map(|stop| Edit::step(stop.into())),
    }
}

/// The last phase of each outermost merge.
pub fn merge_ends(model: &Sorting) -> impl Iterator<Item = &Phase> {
    model
        .plan
        .phases
        .chunk_by(|one, next| one.merge == next.merge)
        .filter_map(<[Phase]>::last)
}

/// The values after each phase, and what the phase cost.
pub fn table(model: &Sorting) -> Option<Panel> {
    if model.pes() > MOST_LISTED {
        return None;
    }
    let input = contents(model, &model.trace[0]);
    let mut rows = vec![vec![msg!("sort.input").into(), input, "".into()]];
    for phase in &model.plan.phases {
        let before = &model.trace[phase.start() as usize];
        let after = &model.trace[phase.end as usize];
        let cost = after.tally - before.tally;
        let label = match model.config.algorithm {
            Algorithm::Batcher | Algorithm::Bitonic | Algorithm::Mesh => name(model, phase),
            _ => msg!("sort.numbered", step = phase.end),
        };
        let cost = format!("{} + {}", cost.routing, cost.compare);
        rows.push(vec![label.into(), contents(model, after), cost.into()]);
    }
    let columns = vec![
        msg!("sort.column.phase"),
        msg!("sort.column.values"),
        msg!("sort.column.cost"),
    ];
    let body = Body::Table(Table {
        columns,
        rows,
        row_per_step: false,
    });
    let title = msg!("sort.phases");
    Some(Panel::new("sort-phases", title, Width::Half, body))
}

/// The machine's values, with a `/` between rows.
fn contents(model: &Sorting, machine: &Sorter) -> Arg {
    // No-break spaces make a mesh wrap only between its rows.
    let space = if model.is_mesh() { "\u{a0}" } else { " " };
    let keys = machine.keys();
    let rows = keys
        .chunks(model.plan.shape.columns)
        .map(|row| model.list(row).replace(' ', space));
    lockstep_lab::joined(rows, "\u{a0}/ ").into()
}
