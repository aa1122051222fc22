//! Pictures made of the values at chosen steps: Batcher's recursion trees, and the mesh after each phase.

use super::{MOST_LISTED, Sorting, phases, progress};
use lockstep_protocol::schematics::sorting::{Picture, Snapshot};
use lockstep_protocol::{Msg, Panel, Width, msg};
use lockstep_sorting::{Algorithm, Kind, Sorter};

const MOST_LEAVES: usize = 32;

/// A label, the size of a group, and a step.
type Moment = (Msg, usize, u32);

pub fn panels(model: &Sorting, now: &Sorter) -> Vec<Panel> {
    let panel = |id, title, width, picture: fn(Vec<Snapshot>) -> Picture, moments: Vec<Moment>| {
        let mut previous = None;
        let snapshot = |(label, group, step): Moment| {
            let progress = progress(previous.replace(step), step, now);
            let (values, reached) = (model.values_at(step), now.steps >= step);
            Snapshot {
                label,
                values,
                group: group as u32,
                reached,
                progress,
                step,
            }
        };
        Panel::new(
            id,
            title,
            width,
            picture(moments.into_iter().map(snapshot).collect()).into(),
        )
    };
    match model.config.algorithm {
        Algorithm::Mesh if model.pes() <= MOST_LISTED => {
            vec![panel(
                "storyboard",
                msg!("sort.storyboard"),
                Width::Half,
                Picture::Storyboard,
                mesh_phases(model),
            )]
        }
        Algorithm::Batcher if (4..=MOST_LEAVES).contains(&model.pes()) => {
            let whole = !model.loaded.only_merge;
            let width = if whole && model.pes() < MOST_LEAVES {
                Width::Half
            } else {
                Width::Full
            };
            let sort = whole.then(|| {
                panel(
                    "sort-tree",
                    msg!("sort.tree.sort"),
                    width,
                    Picture::Recursion,
                    sort_levels(model),
                )
            });
            let title = if whole {
                msg!("sort.tree.last-merge")
            } else {
                msg!("sort.tree.merge")
            };
            sort.into_iter()
                .chain([panel(
                    "merge-tree",
                    title,
                    width,
                    Picture::Recursion,
                    merge_levels(model),
                )])
                .collect()
        }
        _ => Vec::new(),
    }
}

fn mesh_phases(model: &Sorting) -> Vec<Moment> {
    let columns = model.plan.shape.columns;
    let after = model.plan.phases.iter().map(|phase| {
        let code = phases::code(phase);
        (
            if phases::is_nested(phase) {
                msg!("sort.code.nested", code)
            } else {
                code
            },
            columns,
            phase.end,
        )
    });
    [(msg!("sort.input"), columns, 0)]
        .into_iter()
        .chain(after)
        .collect()
}

fn sort_levels(model: &Sorting) -> Vec<Moment> {
    let halvings =
        (1..model.pes().ilog2()).map(|level| (msg!("sort.level.split"), model.pes() >> level, 0));
    let merges =
        phases::merge_ends(model).map(|phase| (msg!("sort.level.merge"), phase.merge, phase.end));
    [(msg!("sort.input"), model.pes(), 0)]
        .into_iter()
        .chain(halvings)
        .chain(merges)
        .collect()
}

fn merge_levels(model: &Sorting) -> Vec<Moment> {
    let mut levels = vec![(msg!("sort.level.halves"), model.pes(), 0)];
    for phase in &model.plan.phases {
        match phase.kind {
            _ if phase.merge < model.pes() => levels[0].2 = phase.end,
            Kind::L1 => levels.push((msg!("sort.level.unshuffle"), phase.width / 2, phase.end)),
            Kind::L2 => levels.push((msg!("sort.level.compare"), phase.width, phase.end)),
            Kind::L4 => levels.push((msg!("sort.level.combine"), phase.width, phase.end)),
            _ => {}
        }
    }
    levels
}
