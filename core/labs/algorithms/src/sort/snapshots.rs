//! Pictures made of the values at chosen steps: Batcher's recursion trees, and the mesh after each
//! phase.

use super::{MOST_LISTED, Sorting, phases, progress};
use lockstep_protocol::sorting::Snapshot;
use lockstep_protocol::{Body, Msg, Panel, Width, msg};
use lockstep_sorting::{Algorithm, Kind, Sorter};

const MOST_LEAVES: usize = 32;

/// A step at which the values are shown.
struct Moment {
    label: Msg,
    /// How many values are drawn together.
    group: usize,
    step: u32,
}

impl Moment {
    fn new(label: Msg, group: usize, step: u32) -> Self {
        Self { label, group, step }
    }
}

pub fn panels(model: &Sorting, now: &Sorter) -> Vec<Panel> {
    match model.config.algorithm {
        Algorithm::Mesh if model.pes() <= MOST_LISTED => vec![storyboard(model, now)],
        Algorithm::Batcher if (4..=MOST_LEAVES).contains(&model.pes()) => trees(model, now),
        _ => Vec::new(),
    }
}

fn storyboard(model: &Sorting, now: &Sorter) -> Panel {
    let picture = Body::Storyboard(snapshots(model, now, mesh_phases(model)));
    let title = msg!("sort.storyboard");
    Panel::new("storyboard", title, Width::Half, picture)
}

fn trees(model: &Sorting, now: &Sorter) -> Vec<Panel> {
    let side_by_side = !model.loaded.only_merge && model.pes() < MOST_LEAVES;
    let width = if side_by_side {
        Width::Half
    } else {
        Width::Full
    };
    let tree = |id, title, levels| {
        let picture = Body::Recursion(snapshots(model, now, levels));
        Panel::new(id, title, width, picture)
    };
    let merge_tree = |title| tree("merge-tree", title, merge_levels(model));
    if model.loaded.only_merge {
        return vec![merge_tree(msg!("sort.tree.merge"))];
    }
    vec![
        tree("sort-tree", msg!("sort.tree.sort"), sort_levels(model)),
        merge_tree(msg!("sort.tree.last-merge")),
    ]
}

fn snapshots(model: &Sorting, now: &Sorter, moments: Vec<Moment>) -> Vec<Snapshot> {
    let mut snapshots = Vec::new();
    // A snapshot is the current one from just after the step of the one before it.
    let mut first_step = 0;
    for Moment { label, group, step } in moments {
        snapshots.push(Snapshot {
            label,
            values: model.values_at(step),
            group: group as u32,
            reached: now.steps >= step,
            progress: progress(first_step, step, now),
            step,
        });
        first_step = step + 1;
    }
    snapshots
}

fn mesh_phases(model: &Sorting) -> Vec<Moment> {
    let columns = model.plan.shape.columns;
    let mut moments = vec![Moment::new(msg!("sort.input"), columns, 0)];
    for phase in &model.plan.phases {
        let code = phases::code(phase);
        let label = if phases::is_nested(phase) {
            msg!("sort.code.nested", code)
        } else {
            code
        };
        moments.push(Moment::new(label, columns, phase.end));
    }
    moments
}

/// The input is halved again and again, which takes no steps, and then merged back together.
fn sort_levels(model: &Sorting) -> Vec<Moment> {
    let pes = model.pes();
    let mut levels = vec![Moment::new(msg!("sort.input"), pes, 0)];
    for depth in 1..pes.ilog2() {
        levels.push(Moment::new(msg!("sort.level.split"), pes >> depth, 0));
    }
    for phase in phases::merge_ends(model) {
        let label = msg!("sort.level.merge");
        levels.push(Moment::new(label, phase.merge, phase.end));
    }
    levels
}

/// The levels of the last merge. It starts from the halves that the earlier merges leave.
fn merge_levels(model: &Sorting) -> Vec<Moment> {
    let mut levels = vec![Moment::new(msg!("sort.level.halves"), model.pes(), 0)];
    for phase in &model.plan.phases {
        if phase.merge < model.pes() {
            levels[0].step = phase.end;
            continue;
        }
        let (label, group) = match phase.kind {
            Kind::L1 => (msg!("sort.level.unshuffle"), phase.width / 2),
            Kind::L2 => (msg!("sort.level.compare"), phase.width),
            Kind::L4 => (msg!("sort.level.combine"), phase.width),
            _ => continue,
        };
        levels.push(Moment::new(label, group, phase.end));
    }
    levels
}
