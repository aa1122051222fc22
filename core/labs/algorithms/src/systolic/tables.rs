//! The outputs by step, the result, and the chart of busy cells.

use super::Systolic;
use lockstep_protocol::systolic::SUMS;
use lockstep_protocol::{
    Arg, Axis, Body, Chart, Msg, Note, Panel, Series, Table, Tone, Width, msg,
};
use lockstep_systolic::{Array, Finished, Flow};

/// A larger array's table lists only what each step finishes.
const MOST_COLUMNS: u32 = 16;
const MOST_LISTED: usize = 4;
const NOTHING: &str = "–";

/// The table of outputs and the chart of busy cells, which come from one replay.
pub fn by_step(model: &Systolic) -> [Panel; 2] {
    let cells = model.start.cell_count();
    let has_cell_columns = cells <= MOST_COLUMNS;
    let mut columns = vec![msg!("systolic.step"), msg!("systolic.busy")];
    if has_cell_columns {
        for cell in model.start.cells() {
            columns.push(msg!("systolic.cell", cell = model.cell_name(cell)));
        }
    } else {
        columns.extend([msg!("systolic.finished"), msg!("systolic.result")]);
    }

    let mut rows = Vec::new();
    let mut busy = vec![(0.0, 0.0)];
    model.replay(&mut |now| {
        let mut row: Vec<Arg> = vec![now.step.into(), now.busy.into()];
        if has_cell_columns {
            row.extend(now.cells().map(|cell| output(model, now, cell)));
        } else {
            row.push(now.just_finished().len().into());
            row.push(listed(model, now.just_finished()));
        }
        rows.push(row);
        busy.push((now.step.into(), now.busy.into()));
    });
    let table = Body::Table(Table {
        columns,
        rows,
        row_per_step: true,
    });
    [
        Panel::new("pulses", msg!("systolic.outputs"), Width::Full, table),
        chart(busy, cells.into()),
    ]
}

fn output(model: &Systolic, now: &Array, cell: [usize; 2]) -> Arg {
    // A sum that stays in its cell is listed only in the steps that change it.
    if now.sums.flow == Flow::Stays && !now.is_busy(cell) {
        return NOTHING.into();
    }
    match now.sums.at(cell) {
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
    if results.len() > shown {
        texts.push("…".to_owned());
    }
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
    let body = Body::Chart(Chart {
        x: Axis::new(msg!("systolic.step"), false),
        y: Axis::new(msg!("systolic.busy"), false),
        series,
        sets: None,
    });
    let notes = vec![Note::from(msg!("systolic.chart.note"))];
    Panel {
        notes,
        ..Panel::new("busy", msg!("systolic.chart"), Width::Half, body)
    }
}

/// The result as a table. A vector has room for the step in which each entry was finished.
pub fn result(model: &Systolic, end: &Array) -> Panel {
    let name = model.names[SUMS];
    let mut columns = vec![Msg::plain(name.whole())];
    if name.is_vector {
        columns.insert(0, Msg::plain("i"));
        columns.push(msg!("systolic.finished-at"));
    } else {
        columns.extend((1..=model.sizes.n).map(Msg::plain));
    }
    let mut rows = Vec::new();
    for (index, results) in model.result_rows(end).into_iter().enumerate() {
        let mut row = vec![Arg::from(index + 1)];
        row.extend(results.iter().map(|result| model.algebra.arg(&result.sum)));
        if name.is_vector {
            row.push(results[0].step.into());
        }
        rows.push(row);
    }
    let table = Body::Table(Table {
        columns,
        rows,
        row_per_step: false,
    });
    Panel::new("product", msg!("systolic.result"), Width::Half, table)
}
