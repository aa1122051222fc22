//! The chosen thread's arithmetic, the launch's totals, and the working behind them.

use super::dims::AXES;
use super::{DIVERGENT_WARPS, Indexing};
use lockstep_gpu::indexing::{Dim, Kind, Launch, WARP, flatten, is_within, volume};
use lockstep_lab::joined;
use lockstep_protocol::{Arg, Body, Edit, Figure, Msg, Note, Panel, Table, Verdict, Width, msg};
use std::ops::Range;

pub fn panels(lab: &Indexing) -> Vec<Panel> {
    vec![thread(lab), totals(lab), working(lab), kinds(lab)]
}

/// [`flatten`] with the user's numbers, kept on one line.
fn flattening([x, y, z]: Dim, [width, height, _]: Dim, dimensions: usize) -> String {
    let sum = match dimensions {
        2 => format!("{y} × {width} + {x}"),
        _ => format!("({z} × {height} + {y}) × {width} + {x}"),
    };
    sum.replace(' ', "\u{a0}")
}

fn thread(lab: &Indexing) -> Panel {
    let (launch, position) = (&lab.launch, lab.chosen);
    let panel = |title, notes| Panel {
        headline: Some(Msg::plain(lab.index(position))),
        ..Panel::of_notes("thread", title, Width::Third, notes)
    };
    let Some((block, thread)) = lab.chosen_thread() else {
        let note = msg!(
            "indexing.no-thread",
            position = lab.index(position),
            grid = lab.size(launch.grid),
            block = lab.index(launch.owner(position).0)
        );
        return panel(
            msg!("indexing.field.element"),
            vec![Note::judged(Verdict::Bad, note)],
        );
    };
    let axis = |axis: usize| {
        let sum = msg!(
            "indexing.axis-sum",
            axis = AXES[axis],
            block = block[axis],
            size = launch.block[axis]
        );
        Note::from(
            sum.with("thread", thread[axis])
                .with("position", position[axis]),
        )
    };
    let mut notes = vec![Note::from(msg!("indexing.formula"))];
    notes.extend((0..lab.dimensions).map(axis));
    let number = flatten(thread, launch.block);
    if lab.dimensions > 1 {
        notes.push(
            msg!(
                "indexing.number",
                sum = flattening(thread, launch.block, lab.dimensions),
                number
            )
            .into(),
        );
    }
    notes.push(
        msg!(
            "indexing.lane",
            number,
            warp = number / WARP,
            lane = number % WARP
        )
        .into(),
    );
    notes.push(
        match (0..3).find(|&axis| position[axis] >= launch.data[axis]) {
            Some(axis) => {
                let why = msg!(
                    "indexing.is-idle",
                    axis = AXES[axis],
                    position = position[axis],
                    size = launch.data[axis]
                );
                Note::judged(Verdict::Caution, why)
            }
            None if lab.dimensions == 1 => Note::judged(
                Verdict::Good,
                msg!("indexing.has-element", index = position[0]),
            ),
            None => {
                let (sum, index) = (
                    flattening(position, launch.data, lab.dimensions),
                    flatten(position, launch.data),
                );
                Note::judged(Verdict::Good, msg!("indexing.has-index", sum, index))
            }
        },
    );
    let warp = launch.warps_of(block)[(number / WARP) as usize];
    if warp.diverges() {
        notes.push(Note::judged(
            Verdict::Caution,
            msg!(
                "indexing.warp-diverges",
                working = warp.working,
                threads = warp.threads
            ),
        ));
    }
    panel(
        msg!(
            "indexing.thread",
            thread = lab.index(thread),
            block = lab.index(block)
        ),
        notes,
    )
}

fn totals(lab: &Indexing) -> Panel {
    let launch = &lab.launch;
    let mut figures = vec![
        Figure::new(
            volume(launch.span()),
            msg!("indexing.total.threads", blocks = volume(launch.grid)),
        ),
        Figure::new(
            launch.idle_threads(),
            msg!(
                "indexing.total.idle",
                share = Arg::Percent(launch.idle_threads() as f64 / volume(launch.span()) as f64)
            ),
        ),
        Figure::new(
            launch.warps(),
            msg!("indexing.total.warps", each = launch.warps_per_block()),
        ),
        Figure::new(
            lab.total(Kind::divergent_warps),
            msg!("indexing.total.divergent"),
        ),
    ];
    figures.extend(uncovered(lab).map(|_| {
        Figure::new(
            launch.uncovered_elements(),
            msg!("indexing.total.uncovered"),
        )
    }));
    let mend = |message| {
        Note::judged(Verdict::Bad, message)
            .offering(msg!("indexing.round-up"), vec![Edit::set("grid_dim", "")])
    };
    Panel {
        notes: uncovered(lab).map(mend).into_iter().collect(),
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
    let (data, span) = (lab.launch.data, lab.launch.span());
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
    let launch = &lab.launch;
    let ceiling = Launch::ceiling(launch.data, launch.block);
    let axis = |axis: usize| {
        let sum = msg!(
            "indexing.work.ceiling",
            axis = AXES[axis],
            size = launch.data[axis],
            block = launch.block[axis]
        );
        Note::from(sum.with("blocks", ceiling[axis]))
    };
    let mut notes: Vec<Note> = (0..lab.dimensions).map(axis).collect();
    notes.extend(
        (launch.grid != ceiling)
            .then(|| msg!("indexing.work.given", grid = lab.size(launch.grid)).into()),
    );
    let (blocks, each, threads) = (
        volume(launch.grid),
        volume(launch.block),
        volume(launch.span()),
    );
    notes.push(
        msg!(
            "indexing.work.threads",
            blocks,
            each,
            threads,
            working = volume(launch.covered()),
            idle = launch.idle_threads()
        )
        .into(),
    );
    notes.push(
        msg!(
            "indexing.work.warps",
            threads = each,
            each = launch.warps_per_block(),
            blocks,
            warps = launch.warps()
        )
        .into(),
    );
    if !each.is_multiple_of(WARP) {
        notes.push(Note::judged(
            Verdict::Caution,
            msg!(
                "indexing.work.short",
                threads = each,
                lanes = WARP - each % WARP
            ),
        ));
    }
    let terms = lab.kinds.iter().filter(|kind| kind.divergent_warps() > 0);
    let sum = joined(
        terms.map(|kind| format!("{} × {}", kind.count(), kind.divergent_warps())),
        " + ",
    );
    notes.push(match lab.total(Kind::divergent_warps) {
        0 => Note::judged(Verdict::Good, msg!("indexing.work.none-diverge")),
        warps => Note::from(msg!("indexing.work.divergent", sum, warps)).offering(
            msg!("indexing.first-divergent"),
            vec![Edit::reach(DIVERGENT_WARPS, 1)],
        ),
    });
    let idle = lab.total(Kind::idle_warps);
    notes.extend((idle > 0).then(|| msg!("indexing.work.idle-warps", warps = idle).into()));
    Panel::of_notes("working", msg!("indexing.working"), Width::Half, notes)
}

fn kinds(lab: &Indexing) -> Panel {
    let range = |blocks: &Range<u64>| match blocks.end - 1 {
        last if last == blocks.start => last.to_string(),
        last => format!("{}–{last}", blocks.start),
    };
    let row = |kind: &Kind| {
        let has_data = is_within([0; 3], kind.over_data);
        vec![
            Arg::from(joined(
                kind.blocks[..lab.dimensions].iter().map(range),
                ", ",
            )),
            kind.count().into(),
            if has_data {
                lab.size(kind.over_data).into()
            } else {
                0.into()
            },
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
