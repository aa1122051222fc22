//! The grid over the data, and one block close up. That is the chosen thread's block at the start,
//! and then the block of each warp in turn.

use super::config::MAX_ZOOM;
use super::{Indexing, dims};
use lockstep_gpu::indexing::{Dim, Tour, WARP, flatten, is_within, unflatten, volume};
use lockstep_protocol::indexing::{Area, Coverage, Thread, Threads};
use lockstep_protocol::{Body, Edit, Msg, Note, Panel, Width, msg};
use std::array::from_fn;
use std::ops::Range;

/// Zooming in stops at this many blocks along an axis.
const CLOSEST: u64 = 4;

pub fn panels(lab: &Indexing, now: &Tour) -> Vec<Panel> {
    let launch = &lab.launch;
    let visiting = lab.visiting(now);
    // This is the position that both pictures are centred on.
    let centre = match visiting {
        Some(visit) if visit != lab.chosen_warp() => {
            launch.position_of_nth(visit.block, visit.warp * WARP)
        }
        _ => lab.chosen,
    };
    let (block, _) = launch.owner(launch.nearest_thread(centre));
    vec![
        grid(lab, centre, block, now),
        close_up(lab, block, visiting.map(|visit| visit.warp)),
    ]
}

/// The blocks that are shown around `centre`, along x and y. Each level of zoom shows a quarter as
/// far along the longer axis.
fn window(lab: &Indexing, centre: Dim, zoom: u32) -> [Range<u64>; 2] {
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
        let first = (centre[axis] / launch.block[axis])
            .saturating_sub(shown / 2)
            .min(all[axis] - shown);
        first..first + shown
    })
}

/// The grid over the data. Of a volume, it shows the plane that `centre` is in.
fn grid(lab: &Indexing, centre: Dim, focus: Dim, now: &Tour) -> Panel {
    let launch = &lab.launch;
    let area = |blocks: &[Range<u64>]| -> Area {
        from_fn(|axis| {
            blocks[axis].start * launch.block[axis]..blocks[axis].end * launch.block[axis]
        })
    };
    let plane = centre[2];
    let divergent = lab.kinds.iter().filter(|kind| {
        kind.divergent_warps() > 0 && kind.blocks[2].contains(&(plane / launch.block[2]))
    });
    let picture = Coverage {
        dimensions: lab.dimensions as u8,
        data: launch.data,
        block: launch.block,
        span: launch.span(),
        plane,
        window: area(&window(lab, centre, lab.zoom)),
        divergent: divergent.map(|kind| area(&kind.blocks)).collect(),
        focus: area(&focus.map(|index| index..index + 1)),
        chosen: (lab.chosen[2] == plane).then_some([lab.chosen[0], lab.chosen[1]]),
    };

    let mut notes = Vec::new();
    if let Some(buttons) = zoom_buttons(lab, centre, now) {
        notes.push(buttons);
    }
    if lab.dimensions == 3 {
        notes.push(plane_buttons(lab, centre));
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
            Body::Coverage(picture),
        )
    }
}

/// Cuts the picture of the grid down to the data, so that it does not show how far the grid reaches.
pub fn keep_only_data(grid: &mut Panel) {
    let Body::Coverage(picture) = &mut grid.body else {
        return;
    };
    picture.span = picture.data;
    picture.focus = [0..0, 0..0];
    picture.window = [0..picture.data[0], 0..picture.data[1]];
    grid.notes.clear();
}

fn zoom_buttons(lab: &Indexing, centre: Dim, now: &Tour) -> Option<Note> {
    let closest = (0..MAX_ZOOM)
        .find(|&zoom| window(lab, centre, zoom) == window(lab, centre, MAX_ZOOM))
        .unwrap_or(MAX_ZOOM);
    // A grid of a few blocks is clear as it is.
    if closest <= 1 {
        return None;
    }
    let zoom = lab.zoom.min(closest);
    let zoom_to = |to: u32| vec![Edit::set("zoom", to), Edit::step(now.visited)];
    let note = Note::from(msg!("indexing.zoom-hint"))
        .offering(msg!("indexing.zoom-out"), zoom_to(zoom.saturating_sub(1)))
        .offering(msg!("indexing.zoom-in"), zoom_to(closest.min(zoom + 1)));
    Some(note)
}

fn plane_buttons(lab: &Indexing, [x, y, plane]: Dim) -> Note {
    let last = lab.launch.extent()[2] - 1;
    let go_to = |z| vec![Edit::set("element", dims::index_value([x, y, z], 3))];
    Note::from(msg!("indexing.plane", plane, last))
        .offering(msg!("indexing.plane-down"), go_to(plane.saturating_sub(1)))
        .offering(msg!("indexing.plane-up"), go_to(last.min(plane + 1)))
}

fn close_up(lab: &Indexing, block: Dim, current_warp: Option<u64>) -> Panel {
    let launch = &lab.launch;
    let mut divergent = 0;
    for (number, warp) in launch.warps_of(block).into_iter().enumerate() {
        divergent |= u32::from(warp.diverges()) << number;
    }
    let chosen = lab.chosen_thread().filter(|&(chosen, _)| chosen == block);
    let picture = Threads {
        shape: launch.block.map(|length| length as u32),
        threads: (0..volume(launch.block))
            .map(|number| thread(lab, block, number))
            .collect(),
        divergent,
        current: current_warp.map(|warp| warp as u32),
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
        Body::BlockThreads(picture),
    )
}

/// The thread with this number in a block, as the close-up draws it.
fn thread(lab: &Indexing, block: Dim, number: u64) -> Thread {
    let launch = &lab.launch;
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
        .with("position", lab.index(position))
        .with("warp", number / WARP)
        .with("lane", number % WARP);
    let pick = |key, index| Edit::set(key, dims::index_value(index, lab.dimensions));
    Thread {
        idle,
        label: if lab.dimensions == 1 {
            position[0].to_string()
        } else {
            String::new()
        },
        detail,
        edits: vec![pick("block_idx", block), pick("thread_idx", thread)],
    }
}
