//! The picture of the machine itself, which carries the answer as its headline.

use super::{MOST_LISTED, Sorting, network, phases, with_tally};
use lockstep_protocol::sorting::{Array, Tile};
use lockstep_protocol::{Body, Msg, Named, Panel, Width, msg};
use lockstep_sorting::{Algorithm, Holding, Move, Pair, Shape, Sorter};

/// The most that is drawn of a line, and of each side of a mesh.
const LINE_SAMPLE: usize = 512;
const MESH_SAMPLE: usize = 64;

pub fn panel(model: &Sorting, now: &Sorter, end: &Sorter) -> Panel {
    let has_table_beside = !model.config.algorithm.sorts() && model.pes() <= MOST_LISTED;
    let shares_row = model.is_mesh() || has_table_beside || network::is_drawn(model);
    let width = if shares_row { Width::Half } else { Width::Full };
    let picture = Body::SortingArray(array(model, now));
    Panel {
        headline: Some(with_tally(msg!("sort.cost"), end.tally)),
        notes: vec![with_tally(msg!("sort.so-far"), now.tally).into()],
        ..Panel::new("sorter", title(model), width, picture)
    }
}

fn array(model: &Sorting, now: &Sorter) -> Array {
    let shape = model.plan.shape;
    let longest_side = if model.is_mesh() {
        MESH_SAMPLE
    } else {
        LINE_SAMPLE
    };
    let drawn = Shape {
        rows: shape.rows.min(longest_side),
        columns: shape.columns.min(longest_side),
    };
    let sampled = drawn != shape;
    let tiles = if sampled {
        sample(model, now, drawn)
    } else {
        tiles(model, now)
    };
    // Only a machine small enough to be traced shows which PEs worked together.
    let shown_move = if model.trace.is_empty() {
        None
    } else {
        now.latest_move()
    };
    let block = block_width(model, now) * drawn.columns / shape.columns;
    let value = |key| model.ranks.value(key).unwrap_or_default();
    let greatest_key = model.ranks.padding().wrapping_sub(1);
    let algorithm = model.config.algorithm;
    Array {
        rows: drawn.rows as u32,
        columns: drawn.columns as u32,
        tiles,
        sampled,
        pairs: shown_move.map_or(Vec::new(), |shown| joined_pes(shown, shape)),
        compared: shown_move.is_some_and(|shown| shown.cost().compare > 0),
        block: block.max(1) as u32,
        range: (value(0), value(greatest_key)),
        phases: phases::tabs(model, now),
        recursion: algorithm
            .can_merge()
            .then(|| Msg::within("sort.recursion", algorithm.name())),
    }
}

/// The columns in each of the blocks that are working side by side.
fn block_width(model: &Sorting, now: &Sorter) -> usize {
    match model.plan.locate(now.steps) {
        Some((phase, _)) => phase.width,
        None if model.loaded.only_merge => model.plan.shape.columns / 2,
        None => model.plan.shape.columns,
    }
}

/// The PEs that the picture joins. In a meeting, both values are in the same PE.
fn joined_pes(shown: Move, shape: Shape) -> Vec<(u16, u16)> {
    let ends = |Pair { low, high }| {
        if let Move::Meet { .. } = shown {
            let host = low.min(high) as u16;
            return (host, host);
        }
        (low as u16, high as u16)
    };
    shown.pairs(shape).into_iter().map(ends).collect()
}

fn title(model: &Sorting) -> Msg {
    let shape = model.plan.shape;
    let algorithm = model.config.algorithm;
    let title = match algorithm {
        Algorithm::OddEven => msg!("sort.machine.odd-even"),
        Algorithm::Batcher if model.loaded.only_merge => msg!("sort.machine.batcher-merge"),
        Algorithm::Batcher => msg!("sort.machine.batcher-sort"),
        Algorithm::Mesh if model.loaded.only_merge => msg!("sort.machine.mesh-merge"),
        Algorithm::Mesh => msg!("sort.machine.mesh-sort"),
        _ => Msg::within("sort.algorithm", algorithm.name()),
    };
    title
        .with("rows", shape.rows)
        .with("columns", shape.columns)
}

/// A tile for every value, with the PE that it has just come from.
fn tiles(model: &Sorting, now: &Sorter) -> Vec<Tile> {
    let previous = now
        .steps
        .checked_sub(1)
        .and_then(|step| model.trace.get(step as usize));
    let before = previous.map(Sorter::holdings).unwrap_or_default();
    let after = now.holdings();

    // For each value, the PE that it belonged to a step ago.
    let mut origins: Vec<usize> = (0..model.pes()).collect();
    if previous.is_some()
        && let Some(latest) = now.latest_move()
    {
        for Pair { low, high } in latest.pairs(model.plan.shape) {
            if matches!(latest, Move::Interchange(_)) || before[low].key != after[low].key {
                origins.swap(low, high);
            }
        }
    }

    let gathered = now.latest_move() == Some(Move::Gather);
    let mut tiles = Vec::new();
    for (Holding { pe, guest, key }, origin) in after.into_iter().zip(origins) {
        // A gathered guest came from beside its host, though it now belongs above or below.
        let from = if gathered && guest {
            pe ^ 1
        } else {
            before.get(origin).map_or(pe, |was| was.pe)
        };
        tiles.push(Tile {
            value: model.value(key),
            pe: pe as u16,
            from: from as u16,
            guest,
        });
    }
    tiles
}

/// Tiles for an even sample of a machine that is too large to draw.
fn sample(model: &Sorting, now: &Sorter, drawn: Shape) -> Vec<Tile> {
    let keys = now.keys();
    let shape = model.plan.shape;
    // Odd and even PEs differ for much of a merge, so the sample takes both.
    let pick =
        |index: usize, picked: usize, all: usize| index * all / picked + index % (all / picked);
    let tile = |pe: usize| {
        let row = pick(pe / drawn.columns, drawn.rows, shape.rows);
        let column = pick(pe % drawn.columns, drawn.columns, shape.columns);
        Tile {
            value: model.value(keys[row * shape.columns + column]),
            pe: pe as u16,
            from: pe as u16,
            guest: false,
        }
    };
    (0..drawn.pes()).map(tile).collect()
}
