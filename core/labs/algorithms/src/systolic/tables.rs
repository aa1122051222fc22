//! The outputs by step, the result, and the chart of busy cells.

use super::Systolic;
use lockstep_protocol::schematics::systolic::SUMS;
use lockstep_protocol::{
    Arg, Axis, Body, Chart, Msg, Note, Panel, Series, Table, Tone, Width, msg,
};
use lockstep_systolic::{Array, Finished, Flow};

/// A larger array's table lists only what each step finishes.
const MOST_COLUMNS: u32 = 16;
const MOST_LISTED: usize = 4;
const NOTHING: &str = "–";

/// The table and the chart, from one replay.
pub fn by_step(model: &Systolic) -> (Panel, Panel) {
    let cells = model.start.cell_count();
    let has_cell_columns = cells <= MOST_COLUMNS;
    let (mut rows, mut busy) = (Vec::new(), vec![(0.0, 0.0)]);
    model.replay(&mut |now| {
        let mut row: Vec<Arg> = vec![now.step.into(), now.busy.into()];
        match has_cell_columns {
            true => row.extend(now.cells().map(|cell| output(model, now, cell))),
            false => row.extend([
                now.just_finished().len().into(),
                listed(model, now.just_finished()),
            ]),
        }
        rows.push(row);
        busy.push((now.step.into(), now.busy.into()));
    });
    let mut columns = vec![msg!("systolic.step"), msg!("systolic.busy")];
    match has_cell_columns {
        true => columns.extend(
            model
                .start
                .cells()
                .map(|cell| msg!("systolic.cell", cell = model.cell_name(cell))),
        ),
        false => columns.extend([msg!("systolic.finished"), msg!("systolic.result")]),
    }
    let table = Body::Table(Table {
        columns,
        rows,
        row_per_step: true,
    });
    (
        Panel::new("pulses", msg!("systolic.outputs"), Width::Full, table),
        chart(busy, cells.into()),
    )
}

fn output(model: &Systolic, now: &Array, cell: [usize; 2]) -> Arg {
    match now
        .sums
        .at(cell)
        .filter(|_| now.is_busy(cell) || now.sums.flow != Flow::Stays)
    {
        Some(sum) if now.holds_result(cell) => model.equation(sum).into(),
        Some(sum) => model.algebra.arg(sum),
        None => NOTHING.into(),
    }
}

fn listed(model: &Systolic, results: &[Finished]) -> Arg {
    let shown = if model.algebra.has_symbols {
        1
    } else {
        MOST_LISTED
    };
    let mut texts: Vec<String> = results
        .iter()
        .take(shown)
        .map(|result| model.equation(&result.sum))
        .collect();
    texts.extend((results.len() > shown).then(|| "…".to_owned()));
    if texts.is_empty() {
        NOTHING.into()
    } else {
        texts.join("; ").into()
    }
}

fn chart(busy: Vec<(f64, f64)>, cells: f64) -> Panel {
    let all = vec![(0.0, cells), (busy.len() as f64 - 1.0, cells)];
    let series = vec![
        Series {
            stepped: true,
            ..Series::new(msg!("systolic.busy"), Tone::Main, busy)
        },
        Series::new(msg!("systolic.all-cells"), Tone::Reference, all),
    ];
    let (x, y) = (
        Axis::new(msg!("systolic.step"), false),
        Axis::new(msg!("systolic.busy"), false),
    );
    let body = Body::Chart(Chart {
        x,
        y,
        series,
        sets: None,
    });
    let notes = vec![Note::from(msg!("systolic.chart.note"))];
    Panel {
        notes,
        ..Panel::new("busy", msg!("systolic.chart"), Width::Half, body)
    }
}

pub fn result(model: &Systolic, end: &Array) -> Panel {
    let name = model.names[SUMS];
    let mut columns = vec![Msg::plain(if name.is_vector {
        "i".to_owned()
    } else {
        name.whole()
    })];
    match name.is_vector {
        true => columns.extend([Msg::plain(name.whole()), msg!("systolic.finished-at")]),
        false => columns.extend((1..=model.sizes[2]).map(Msg::plain)),
    }
    let row = |(index, results): (usize, Vec<&Finished>)| {
        let mut row = vec![Arg::from(index + 1)];
        row.extend(results.iter().map(|result| model.algebra.arg(&result.sum)));
        row.extend(name.is_vector.then(|| results[0].step.into()));
        row
    };
    let rows = model
        .result_rows(end)
        .into_iter()
        .enumerate()
        .map(row)
        .collect();
    let table = Body::Table(Table {
        columns,
        rows,
        row_per_step: false,
    });
    Panel::new("product", msg!("systolic.result"), Width::Half, table)
}
