//! Speedup and efficiency against size, and the table of where the curves cross.

use super::crossovers;
use super::machines::Kind;
use super::pictures::{EMPTY_CELL, column_heading};
use super::score::Score;
use super::trials::Trials;
use lockstep_protocol::{Arg, Axis, Body, Chart, Msg, Named, Panel, Series, Table, Width, msg};

/// The figure that a chart plots, if a machine has it.
type Metric = fn(Score) -> Option<f64>;

pub fn speedups(trials: &Trials) -> Panel {
    let y = Axis::new(msg!("compare.column.speedup"), true);
    let chart = chart(trials, y, |score| Some(score.speedup()));
    noted_panel("speedups", Body::Chart(chart))
}

pub fn efficiencies(trials: &Trials) -> Panel {
    let y = Axis::share(msg!("compare.column.efficiency"));
    let chart = chart(trials, y, |score| score.efficiency());
    noted_panel("efficiencies", Body::Chart(chart))
}

fn chart(trials: &Trials, y: Axis, metric: Metric) -> Chart {
    let kinds = Kind::ALL.iter();
    let series = kinds.filter_map(|&kind| curve(trials, kind, metric));
    Chart {
        x: Axis::new(msg!("compare.field.n"), true),
        y,
        series: series.collect(),
        sets: Some("n".to_owned()),
    }
}

/// A machine has a curve only if it has a point at the chosen size.
fn curve(trials: &Trials, kind: Kind, metric: Metric) -> Option<Series> {
    let point = |n: u32| {
        let score = trials.score_at(kind, n)?;
        Some((f64::from(n), metric(score)?))
    };
    let chosen = point(trials.config.n)?;
    let points = trials.config.sizes.iter().filter_map(|&n| point(n));
    Some(Series {
        mark: Some(chosen),
        ..Series::new(kind.label(), kind.tone(), points.collect())
    })
}

pub fn crossover_table(trials: &Trials) -> Panel {
    let rows = Kind::all_parallel().map(|kind| crossover_row(trials, kind));
    let table = Table {
        columns: ["machine", "gains", "overtakes"].map(column_heading).into(),
        rows: rows.collect(),
        row_per_step: false,
    };
    noted_panel("crossovers", Body::Table(table))
}

fn crossover_row(trials: &Trials, kind: Kind) -> Vec<Arg> {
    let largest = trials.config.sizes.last().copied().unwrap_or(1);
    let gains = match crossovers::gains_from(trials, kind) {
        Some(n) => msg!("compare.from", n),
        None => msg!("compare.not-by", n = largest),
    };
    let passes = crossovers::overtaken(trials, kind)
        .into_iter()
        .map(|passed| {
            msg!(
                "compare.passes",
                machine = passed.other.label(),
                n = passed.n
            )
        })
        .reduce(|first, second| msg!("compare.list", first, second));
    vec![
        kind.label().into(),
        gains.into(),
        passes.map_or(EMPTY_CELL.into(), Arg::from),
    ]
}

/// A panel with the title `compare.<id>` and the note `compare.note.<id>`.
fn noted_panel(id: &'static str, body: Body) -> Panel {
    Panel {
        notes: vec![Msg::within("compare.note", id).into()],
        ..Panel::new(id, Msg::within("compare", id), Width::Half, body)
    }
}
