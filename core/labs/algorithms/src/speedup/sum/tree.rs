//! The run as a tree: a row for the values, one for the local phase, and one for each round.

use lockstep_protocol::{Body, Msg, Named, Panel, Tree, TreeCell, TreeRow, Width, msg};
use lockstep_speedup::reduction::{
    Level, Operation, PartialResult, Phase, Plan, Problem, RECORDED, Reduction, Scheme,
};

pub fn panel(problem: &Problem, now: &Reduction, end: &Reduction) -> Panel {
    let plan = problem.plan;
    let mut rows = Vec::new();
    if plan.local_steps() == 0 {
        rows.push(values_in_pes(plan, now, &end.levels[0]));
    } else {
        rows.push(values_in_blocks(problem, now));
        rows.push(local_row(plan, now, &end.levels[0]));
    }
    for (round, levels) in (0..).zip(end.levels.windows(2)) {
        rows.push(round_row(problem, now, round, &levels[0], &levels[1]));
    }
    let scheme = problem.scheme.name();
    let title = Msg::within("speedup.picture", scheme);
    let tree = Tree {
        columns: plan.values,
        rows,
    };
    let mut panel = Panel::new("tree", title, Width::TwoThirds, Body::Tree(tree));
    if plan.pes > 2 {
        panel.notes = vec![Msg::within("speedup.legend", scheme).into()];
    }
    panel
}

fn leaf(column: f32, pe: Option<u32>, value: f64) -> TreeCell {
    TreeCell {
        column,
        pe,
        value: Some(value),
        sources: Vec::new(),
        computed: false,
        needed: true,
    }
}

/// The column in the middle of a PE's block.
fn centre(plan: Plan, pe: u32) -> f32 {
    let block = plan.block(pe);
    (block.start + block.end) as f32 / 2.0
}

fn values_row(plan: Plan, now: &Reduction, cells: Vec<TreeCell>) -> TreeRow {
    let caption = msg!("speedup.row.count", values = plan.values);
    TreeRow {
        label: msg!("speedup.row.values"),
        caption,
        cells,
        busy: 1.0,
        reached: true,
        current: now.steps == 0,
    }
}

/// The top row, when each PE starts with one value.
fn values_in_pes(plan: Plan, now: &Reduction, level: &Level) -> TreeRow {
    let mut cells = Vec::new();
    for &PartialResult { pe, value } in level.results.iter() {
        cells.push(leaf(centre(plan, pe), Some(pe), value));
    }
    values_row(plan, now, cells)
}

/// The top row, when a local phase follows it.
fn values_in_blocks(problem: &Problem, now: &Reduction) -> TreeRow {
    let mut cells = Vec::new();
    if problem.plan.values <= RECORDED {
        for (index, &value) in problem.values.iter().enumerate() {
            cells.push(leaf(index as f32 + 0.5, None, value));
        }
    }
    values_row(problem.plan, now, cells)
}

/// One row for all the steps in which each PE reduces its own block.
fn local_row(plan: Plan, now: &Reduction, level: &Level) -> TreeRow {
    let last = plan.local_steps();
    let reached = now.steps > 0;
    let current = (1..=last).contains(&now.steps);
    // While the phase is under way, each PE has taken in this many of its values.
    let taken = match plan.phase(now.steps.clamp(1, last) - 1) {
        Phase::Local(offset) => offset + 1,
        Phase::Multiply(offset) | Phase::Round(offset) => offset.max(1),
    };
    let mut cells = Vec::new();
    for &PartialResult { pe, value } in level.results.iter() {
        let block = plan.block(pe);
        let value = if current {
            now.partial[pe as usize]
        } else {
            value
        };
        let mut sources = Vec::new();
        if plan.values <= RECORDED {
            for index in block.clone() {
                if !current || index < block.start + taken {
                    sources.push(index as u16);
                }
            }
        }
        cells.push(TreeCell {
            column: centre(plan, pe),
            pe: Some(pe),
            value: reached.then_some(value),
            computed: block.len() > 1 || plan.operation == Operation::Dot,
            sources,
            needed: true,
        });
    }
    let label = if last == 1 {
        msg!("speedup.row.step", step = 1)
    } else {
        msg!("speedup.row.steps", last)
    };
    TreeRow {
        label,
        caption: msg!("speedup.row.local", operations = level.operations),
        cells,
        busy: (f64::from(level.operations) / f64::from(last) / f64::from(plan.pes)) as f32,
        reached,
        current,
    }
}

/// Whether the picture has a cell for what `pe` holds after this many rounds.
fn is_drawn(problem: &Problem, pe: u32, rounds: u32) -> bool {
    problem.scheme == Scheme::Doubling || problem.plan.needs(pe, rounds)
}

fn round_row(
    problem: &Problem,
    now: &Reduction,
    round: u32,
    above: &Level,
    level: &Level,
) -> TreeRow {
    let plan = problem.plan;
    let step = plan.local_steps() + round + 1;
    let reached = now.steps >= step;
    let mut cells = Vec::new();
    for &PartialResult { pe, value } in level.results.iter() {
        if !is_drawn(problem, pe, round + 1) {
            continue;
        }
        let partner = pe.checked_sub(1 << round);
        let mut sources = Vec::new();
        let row_above = above
            .results
            .iter()
            .filter(|source| is_drawn(problem, source.pe, round));
        for (index, source) in row_above.enumerate() {
            if Some(source.pe) == partner || source.pe == pe {
                sources.push(index as u16);
            }
        }
        cells.push(TreeCell {
            column: centre(plan, pe),
            pe: Some(pe),
            value: reached.then_some(value),
            sources,
            computed: partner.is_some(),
            needed: plan.needs(pe, round + 1),
        });
    }
    TreeRow {
        label: msg!("speedup.row.step", step),
        caption: msg!("speedup.row.round", operations = level.operations),
        cells,
        busy: level.operations as f32 / plan.pes as f32,
        reached,
        current: now.steps == step,
    }
}
