//! The grid over the data, and one block close up: the chosen thread's at the start, then each warp's in turn.

use super::config::MAX_ZOOM;
use super::{Indexing, dims};
use lockstep_gpu::indexing::{Dim, Tour, WARP, flatten, is_within, unflatten, volume};
use lockstep_protocol::schematics::Picture;
use lockstep_protocol::schematics::indexing::{Area, Coverage, Thread, Threads};
use lockstep_protocol::{Edit, Msg, Note, Panel, Width, msg};
use std::array::from_fn;
use std::ops::Range;

/// Zooming in stops at this many blocks along an axis.
const CLOSEST: u64 = 4;

pub fn panels(lab: &Indexing, now: &Tour) -> Vec<Panel> {
    let launch = &lab.launch;
    let visiting = lab.visiting(now);
    let spot = visiting.map_or(lab.chosen, |(block, warp)| {
        launch.position(block, unflatten(warp * WARP, launch.block))
    });
    let (block, _) = launch.owner(from_fn(|axis| spot[axis].min(launch.span()[axis] - 1)));
    vec![
        grid(lab, spot, block, now),
        close_up(lab, block, visiting.map(|(_, warp)| warp)),
    ]
}

/// The blocks shown around `spot`. Each level of zoom shows a quarter as far along the longer axis.
fn window(lab: &Indexing, spot: Dim, zoom: u32) -> [Range<u64>; 2] {
    let launch = &lab.launch;
    let all: [u64; 2] =
        from_fn(|axis| launch.grid[axis].max(launch.data[axis].div_ceil(launch.block[axis])));
    let reach = (all[0] * launch.block[0])
        .max(all[1] * launch.block[1])
        .div_ceil(1 << (2 * zoom));
    from_fn(|axis| {
        let shown = reach
            .div_ceil(launch.block[axis])
            .max(CLOSEST)
            .min(all[axis]);
        let first = (spot[axis] / launch.block[axis])
            .saturating_sub(shown / 2)
            .min(all[axis] - shown);
        first..first + shown
    })
}

fn grid(lab: &Indexing, spot: Dim, focus: Dim, now: &Tour) -> Panel {
    let launch = &lab.launch;
    let area = |blocks: &[Range<u64>]| -> Area {
        from_fn(|axis| {
            blocks[axis].start * launch.block[axis]..blocks[axis].end * launch.block[axis]
        })
    };
    let plane = spot[2];
    let divergent = lab.kinds.iter().filter(|kind| {
        kind.divergent_warps() > 0 && kind.blocks[2].contains(&(plane / launch.block[2]))
    });
    let picture = Coverage {
        dimensions: lab.dimensions as u8,
        data: launch.data,
        block: launch.block,
        span: launch.span(),
        plane,
        window: area(&window(lab, spot, lab.zoom)),
        divergent: divergent.map(|kind| area(&kind.blocks)).collect(),
        focus: area(&focus.map(|index| index..index + 1)),
        chosen: (lab.chosen[2] == plane).then_some([lab.chosen[0], lab.chosen[1]]),
    };
    let (mut notes, mut zooming) = (Vec::new(), Note::from(msg!("indexing.zoom-hint")));
    let closest = (0..MAX_ZOOM)
        .find(|&zoom| window(lab, spot, zoom) == window(lab, spot, MAX_ZOOM))
        .unwrap_or(MAX_ZOOM);
    let zoom = lab.zoom.min(closest);
    for (label, to) in [
        (msg!("indexing.zoom-out"), zoom.saturating_sub(1)),
        (msg!("indexing.zoom-in"), closest.min(zoom + 1)),
    ] {
        zooming = zooming.offering(label, vec![Edit::set("zoom", to), Edit::step(now.visited)]);
    }
    // A grid of a few blocks is clear as it is.
    notes.extend((closest > 1).then_some(zooming));
    if lab.dimensions == 3 {
        let planes = launch.data[2].max(launch.span()[2]);
        let go = |z| {
            vec![Edit::set(
                "element",
                dims::index_value([spot[0], spot[1], z], 3),
            )]
        };
        let note = Note::from(msg!("indexing.plane", plane, last = planes - 1));
        let note = note.offering(msg!("indexing.plane-down"), go(plane.saturating_sub(1)));
        notes.push(note.offering(msg!("indexing.plane-up"), go((plane + 1).min(planes - 1))));
    }
    let width = if lab.dimensions == 1 {
        Width::Full
    } else {
        Width::Third
    };
    Panel {
        headline: Some(Msg::plain(lab.size(launch.grid))),
        notes,
        ..Panel::new(
            "grid",
            msg!("indexing.grid"),
            width,
            Picture::Coverage(picture).into(),
        )
    }
}

fn close_up(lab: &Indexing, block: Dim, current: Option<u64>) -> Panel {
    let launch = &lab.launch;
    let thread = |number: u64| {
        let thread = unflatten(number, launch.block);
        let position = launch.position(block, thread);
        let idle = !is_within(position, launch.data);
        let detail = if idle {
            msg!("indexing.hover.idle")
        } else {
            msg!("indexing.hover.working")
        };
        let detail = detail
            .with("thread", lab.index(thread))
            .with("position", lab.index(position));
        let pick = |key, index| Edit::set(key, dims::index_value(index, lab.dimensions));
        Thread {
            idle,
            label: if lab.dimensions == 1 {
                position[0].to_string()
            } else {
                String::new()
            },
            detail: detail
                .with("warp", number / WARP)
                .with("lane", number % WARP),
            edits: vec![pick("block_idx", block), pick("thread_idx", thread)],
        }
    };
    let chosen = lab.chosen_thread().filter(|&(chosen, _)| chosen == block);
    let picture = Threads {
        shape: launch.block.map(|length| length as u32),
        threads: (0..volume(launch.block)).map(thread).collect(),
        divergent: (0..)
            .zip(launch.warps_of(block))
            .map(|(bit, warp)| u32::from(warp.diverges()) << bit)
            .sum(),
        current: current.map(|warp| warp as u32),
        chosen: chosen.map(|(_, thread)| flatten(thread, launch.block) as u32),
    };
    let width = if lab.dimensions == 1 {
        Width::TwoThirds
    } else {
        Width::Third
    };
    Panel::new(
        "block",
        msg!("indexing.block", block = lab.index(block)),
        width,
        Picture::Threads(picture).into(),
    )
}
