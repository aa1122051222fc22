//! The launch's totals, and the working behind them.

use super::dims::AXES;
use super::{DIVERGENT_WARPS, Indexing, thread};
use lockstep_gpu::indexing::{Kind, Launch, WARP, is_within, volume};
use lockstep_lab::joined;
use lockstep_protocol::{Arg, Body, Edit, Figure, Msg, Note, Panel, Table, Verdict, Width, msg};
use std::ops::Range;

pub fn panels(lab: &Indexing) -> Vec<Panel> {
    vec![thread::panel(lab), totals(lab), working(lab), kinds(lab)]
}

fn totals(lab: &Indexing) -> Panel {
    let launch = &lab.launch;
    let threads = volume(launch.span());
    let idle = launch.idle_threads();
    let share = Arg::Percent(idle as f64 / threads as f64);
    let mut figures = vec![
        Figure::new(
            threads,
            msg!("indexing.total.threads", blocks = volume(launch.grid)),
        ),
        Figure::new(idle, msg!("indexing.total.idle", share)),
        Figure::new(
            launch.warps(),
            msg!("indexing.total.warps", each = launch.warps_per_block()),
        ),
        Figure::new(
            lab.total(Kind::divergent_warps),
            msg!("indexing.total.divergent"),
        ),
    ];
    let mut notes = Vec::new();
    if let Some(message) = uncovered(lab) {
        figures.push(Figure::new(
            launch.uncovered_elements(),
            msg!("indexing.total.uncovered"),
        ));
        let round_up = vec![Edit::set("grid_dim", "")];
        notes.push(
            Note::judged(Verdict::Bad, message).offering(msg!("indexing.round-up"), round_up),
        );
    }
    Panel {
        notes,
        ..Panel::new(
            "totals",
            msg!("indexing.totals"),
            Width::Row,
            Body::Figures(figures),
        )
    }
}

/// Which elements have no thread, if any.
pub fn uncovered(lab: &Indexing) -> Option<Msg> {
    let data = lab.launch.data;
    let span = lab.launch.span();
    let short = (0..3).filter(|&axis| span[axis] < data[axis]);
    let ranges = short.map(|axis| {
        msg!(
            "indexing.range",
            axis = AXES[axis],
            first = span[axis],
            last = data[axis] - 1
        )
    });
    let which = ranges.reduce(|first, second| msg!("indexing.either", first, second))?;
    Some(msg!(
        "indexing.uncovered",
        count = lab.launch.uncovered_elements(),
        which
    ))
}

fn working(lab: &Indexing) -> Panel {
    let mut notes = Vec::new();
    count_blocks(lab, &mut notes);
    count_threads(&lab.launch, &mut notes);
    notes.push(divergence(lab));
    let idle = lab.total(Kind::idle_warps);
    if idle > 0 {
        notes.push(msg!("indexing.work.idle-warps", warps = idle).into());
    }
    Panel::of_notes("working", msg!("indexing.working"), Width::Half, notes)
}

/// The ceiling division along each axis, and the user's own grid if that differs.
fn count_blocks(lab: &Indexing, notes: &mut Vec<Note>) {
    let launch = &lab.launch;
    let ceiling = Launch::ceiling(launch.data, launch.block);
    for axis in 0..lab.dimensions {
        let sum = msg!(
            "indexing.work.ceiling",
            axis = AXES[axis],
            size = launch.data[axis],
            block = launch.block[axis],
            blocks = ceiling[axis]
        );
        notes.push(sum.into());
    }
    if launch.grid != ceiling {
        notes.push(msg!("indexing.work.given", grid = lab.size(launch.grid)).into());
    }
}

fn count_threads(launch: &Launch, notes: &mut Vec<Note>) {
    let blocks = volume(launch.grid);
    let each = volume(launch.block);
    let threads = msg!(
        "indexing.work.threads",
        blocks,
        each,
        threads = volume(launch.span()),
        working = volume(launch.covered()),
        idle = launch.idle_threads()
    );
    notes.push(threads.into());
    let warps = msg!(
        "indexing.work.warps",
        threads = each,
        each = launch.warps_per_block(),
        blocks,
        warps = launch.warps()
    );
    notes.push(warps.into());
    if !each.is_multiple_of(WARP) {
        let short = msg!(
            "indexing.work.short",
            threads = each,
            lanes = WARP - each % WARP
        );
        notes.push(Note::judged(Verdict::Caution, short));
    }
}

/// The divergent warps, as a sum with a term for each kind of block that has any.
fn divergence(lab: &Indexing) -> Note {
    let warps = lab.total(Kind::divergent_warps);
    if warps == 0 {
        return Note::judged(Verdict::Good, msg!("indexing.work.none-diverge"));
    }
    let kinds = lab.kinds.iter().filter(|kind| kind.divergent_warps() > 0);
    let terms = kinds.map(|kind| format!("{} × {}", kind.count(), kind.divergent_warps()));
    let sum = joined(terms, " + ");
    Note::from(msg!("indexing.work.divergent", sum, warps)).offering(
        msg!("indexing.first-divergent"),
        vec![Edit::reach(DIVERGENT_WARPS, 1)],
    )
}

/// A table with a row for each kind of block.
fn kinds(lab: &Indexing) -> Panel {
    let range = |blocks: &Range<u64>| match blocks.end - 1 {
        last if last == blocks.start => last.to_string(),
        last => format!("{}–{last}", blocks.start),
    };
    let row = |kind: &Kind| {
        let place = joined(kind.blocks[..lab.dimensions].iter().map(range), ", ");
        let has_data = is_within([0; 3], kind.over_data);
        let working: Arg = if has_data {
            lab.size(kind.over_data).into()
        } else {
            0.into()
        };
        vec![
            place.into(),
            kind.count().into(),
            working,
            kind.divergent_warps().into(),
            kind.idle_warps().into(),
        ]
    };
    let table = Table {
        columns: ["where", "count", "working", "divergent", "idle"]
            .map(|name| Msg::within("indexing.column", name))
            .into(),
        rows: lab.kinds.iter().map(row).collect(),
        row_per_step: false,
    };
    Panel::new(
        "kinds",
        msg!("indexing.kinds"),
        Width::Half,
        Body::Table(table),
    )
}
