//! The machine itself, with the answer.

use super::{MOST_LISTED, Sorting, network, phases};
use lockstep_protocol::schematics::sorting::{Array, Picture, Tile};
use lockstep_protocol::{Msg, Named, Panel, Width, msg};
use lockstep_sorting::{Algorithm, Holding, Move, Shape, Sorter};

/// The most that is drawn of a line, and of each side of a mesh.
const LINE_SAMPLE: usize = 512;
const MESH_SAMPLE: usize = 64;

pub fn panel(model: &Sorting, now: &Sorter, end: &Sorter) -> Panel {
    let (shape, algorithm) = (model.plan.shape, model.config.algorithm);
    let most = if model.is_mesh() {
        MESH_SAMPLE
    } else {
        LINE_SAMPLE
    };
    let drawn = Shape {
        rows: shape.rows.min(most),
        columns: shape.columns.min(most),
    };
    let phase = model.plan.locate(now.steps).map(|(phase, _)| phase);
    let at_first = if model.loaded.only_merge {
        shape.columns / 2
    } else {
        shape.columns
    };
    let latest = now.latest_move().filter(|_| !model.trace.is_empty());
    let pairs = match latest {
        Some(Move::Meet { distance, .. }) => (0..shape.pes())
            .filter(|pe| pe & distance == 0)
            .map(|pe| (pe, pe))
            .collect(),
        latest => latest.map(|latest| latest.pairs(shape)).unwrap_or_default(),
    };
    let extreme = |key| model.ranks.value(key).unwrap_or_default();
    let array = Array {
        rows: drawn.rows as u32,
        columns: drawn.columns as u32,
        tiles: if drawn == shape {
            tiles(model, now)
        } else {
            sample(model, now, drawn)
        },
        sampled: drawn != shape,
        pairs: pairs
            .into_iter()
            .map(|(one, other)| (one as u16, other as u16))
            .collect(),
        compared: latest.is_some_and(|latest| latest.cost().compare > 0),
        block: (phase.map_or(at_first, |phase| phase.width) * drawn.columns / shape.columns).max(1)
            as u32,
        range: (extreme(0), extreme(model.ranks.padding().wrapping_sub(1))),
        phases: phases::tabs(model, now),
        recursion: algorithm
            .can_merge()
            .then(|| Msg::within("sort.recursion", algorithm.name())),
        step: now.steps,
    };
    let has_table_beside = !algorithm.sorts() && model.pes() <= MOST_LISTED;
    let shares_row = model.is_mesh() || has_table_beside || network::is_drawn(model);
    let width = if shares_row { Width::Half } else { Width::Full };
    let so_far = msg!(
        "sort.so-far",
        routing = now.tally.routing,
        compare = now.tally.compare
    );
    Panel {
        headline: Some(msg!(
            "sort.cost",
            routing = end.tally.routing,
            compare = end.tally.compare
        )),
        notes: vec![so_far.into()],
        ..Panel::new("sorter", title(model), width, Picture::Array(array).into())
    }
}

fn title(model: &Sorting) -> Msg {
    let (shape, algorithm) = (model.plan.shape, model.config.algorithm);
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

fn tiles(model: &Sorting, now: &Sorter) -> Vec<Tile> {
    let previous = now
        .steps
        .checked_sub(1)
        .and_then(|step| model.trace.get(step as usize));
    let before = previous.map(Sorter::holdings).unwrap_or_default();
    let mut origins: Vec<usize> = (0..model.pes()).collect();
    let after = now.holdings();
    if let Some(latest) = now.latest_move().filter(|_| previous.is_some()) {
        let exchanged =
            |pe: usize| matches!(latest, Move::Interchange(_)) || before[pe].key != after[pe].key;
        let pairs = latest
            .pairs(model.plan.shape)
            .into_iter()
            .filter(|&(one, _)| exchanged(one));
        pairs.for_each(|(one, other)| origins.swap(one, other));
    }
    let gathered = now.latest_move() == Some(Move::Gather);
    let tile = |(&Holding { pe, guest, key }, origin): (&Holding, usize)| {
        // A gathered guest came from beside its host, though it now belongs above or below.
        let from = if gathered && guest {
            pe ^ 1
        } else {
            before.get(origin).map_or(pe, |was| was.pe)
        };
        Tile {
            value: model.value(key),
            pe: pe as u16,
            from: from as u16,
            guest,
        }
    };
    after.iter().zip(origins).map(tile).collect()
}

fn sample(model: &Sorting, now: &Sorter, drawn: Shape) -> Vec<Tile> {
    let (keys, shape) = (now.keys(), model.plan.shape);
    // Odd and even PEs differ for much of a merge, so the sample takes both.
    let pick = |index: usize, of: usize, all: usize| index * all / of + index % (all / of);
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
