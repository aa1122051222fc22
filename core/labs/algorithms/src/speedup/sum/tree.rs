//! The run as a tree: a row for the values, one for the local phase, and one for each round.

use lockstep_protocol::{Body, Msg, Named, Panel, Tree, TreeCell, TreeRow, Width, msg};
use lockstep_speedup::reduction::{
    Level, Operation, Phase, Plan, Problem, RECORDED, Reduction, Scheme,
};

pub fn panel(problem: &Problem, now: &Reduction, end: &Reduction) -> Panel {
    let plan = problem.plan;
    let mut rows = Vec::new();
    if plan.local_steps() > 0 {
        rows.push(inputs(problem, now));
    }
    rows.push(local(problem, now, &end.levels[0]));
    for (round, levels) in (0..).zip(end.levels.windows(2)) {
        rows.push(doubling(problem, now, round, &levels[0], &levels[1]));
    }
    let title = Msg::within("speedup.picture", problem.scheme.name());
    let legend =
        (plan.pes > 2).then(|| Msg::within("speedup.legend", problem.scheme.name()).into());
    let tree = Body::Tree(Tree {
        columns: plan.values,
        rows,
    });
    Panel {
        notes: legend.into_iter().collect(),
        ..Panel::new("tree", title, Width::TwoThirds, tree)
    }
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

fn inputs(problem: &Problem, now: &Reduction) -> TreeRow {
    let shown = if problem.plan.values <= RECORDED {
        &problem.values[..]
    } else {
        &[]
    };
    values_row(
        problem.plan,
        now,
        shown
            .iter()
            .zip(0u16..)
            .map(|(&value, index)| leaf(f32::from(index) + 0.5, None, value))
            .collect(),
    )
}

fn local(problem: &Problem, now: &Reduction, level: &Level) -> TreeRow {
    let plan = problem.plan;
    let last = plan.local_steps();
    if last == 0 {
        return values_row(
            plan,
            now,
            level
                .results
                .iter()
                .map(|&(pe, value)| leaf(centre(plan, pe), Some(pe), value))
                .collect(),
        );
    }
    let current = (1..=last).contains(&now.steps);
    let taken = match plan.phase(now.steps.clamp(1, last) - 1) {
        Phase::Local(offset) => offset + 1,
        Phase::Multiply(offset) | Phase::Round(offset) => offset.max(1),
    };
    let cell = |&(pe, result): &(u32, f64)| {
        let block = plan.block(pe);
        let sources =
            if current { taken } else { block.len() as u32 } * u32::from(plan.values <= RECORDED);
        TreeCell {
            column: centre(plan, pe),
            pe: Some(pe),
            value: (now.steps > 0).then(|| {
                if current {
                    now.partial[pe as usize]
                } else {
                    result
                }
            }),
            computed: block.len() > 1 || plan.operation == Operation::Dot,
            sources: block
                .take(sources as usize)
                .map(|index| index as u16)
                .collect(),
            needed: true,
        }
    };
    TreeRow {
        label: if last == 1 {
            msg!("speedup.row.step", step = 1)
        } else {
            msg!("speedup.row.steps", last)
        },
        caption: msg!("speedup.row.local", operations = level.operations),
        cells: level.results.iter().map(cell).collect(),
        busy: (f64::from(level.operations) / f64::from(last) / f64::from(plan.pes)) as f32,
        reached: now.steps > 0,
        current,
    }
}

fn doubling(
    problem: &Problem,
    now: &Reduction,
    round: u32,
    above: &Level,
    level: &Level,
) -> TreeRow {
    let plan = problem.plan;
    let step = plan.local_steps() + round + 1;
    let in_tree = |pe, rounds| problem.scheme == Scheme::Doubling || plan.needs(pe, rounds);
    let source = |wanted: u32| {
        let mut drawn = above.results.iter().filter(|&&(pe, _)| in_tree(pe, round));
        drawn
            .position(|&(pe, _)| pe == wanted)
            .map(|index| index as u16)
    };
    let cell = |&(pe, value): &(u32, f64)| {
        let partner = pe.checked_sub(1 << round);
        TreeCell {
            column: centre(plan, pe),
            pe: Some(pe),
            value: (now.steps >= step).then_some(value),
            sources: partner.into_iter().chain([pe]).filter_map(source).collect(),
            computed: partner.is_some(),
            needed: plan.needs(pe, round + 1),
        }
    };
    TreeRow {
        label: msg!("speedup.row.step", step),
        caption: msg!("speedup.row.round", operations = level.operations),
        cells: level
            .results
            .iter()
            .filter(|&&(pe, _)| in_tree(pe, round + 1))
            .map(cell)
            .collect(),
        busy: level.operations as f32 / plan.pes as f32,
        reached: now.steps >= step,
        current: now.steps == step,
    }
}
