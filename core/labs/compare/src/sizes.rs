//! Speedup and efficiency against size, and the sizes at which one machine passes another.

use super::machines::Kind;
use super::trials::{Score, Trials};
use lockstep_protocol::{Arg, Axis, Body, Chart, Msg, Named, Panel, Series, Table, Width, msg};

/// The least size from which `kind` has a greater speedup than `other` at every size that was run.
/// The scalar machine's is always 1, so to lead it is to beat one's own serial run.
pub fn leads_from(trials: &Trials, kind: Kind, other: Kind) -> Option<u32> {
    let speedup = |kind, n| trials.score_at(kind, n).map(Score::speedup);
    trials
        .config
        .sizes
        .iter()
        .copied()
        .rev()
        .take_while(|&n| speedup(kind, n) > speedup(other, n))
        .last()
}

/// The machines that `kind` was behind at some size and ends ahead of, each with the size from which it leads.
pub fn overtaken(trials: &Trials, kind: Kind) -> Vec<(Kind, u32)> {
    let speedup = |kind, n| trials.score_at(kind, n).map(Score::speedup);
    let was_behind = |other| {
        trials
            .config
            .sizes
            .iter()
            .any(|&n| speedup(kind, n) < speedup(other, n))
    };
    let passed = parallel().filter(|&other| was_behind(other));
    passed
        .filter_map(|other| Some((other, leads_from(trials, kind, other)?)))
        .collect()
}

fn parallel() -> impl Iterator<Item = Kind> {
    Kind::ALL
        .iter()
        .copied()
        .filter(|&kind| kind != Kind::Scalar)
}

pub fn panels(trials: &Trials) -> Vec<Panel> {
    if trials.config.sizes.len() < 2 {
        return Vec::new();
    }
    let speedup = Axis::new(msg!("compare.column.speedup"), true);
    let efficiency = Axis::share(msg!("compare.column.efficiency"));
    vec![
        chart(trials, "speedups", speedup, |score| Some(score.speedup())),
        chart(trials, "efficiencies", efficiency, |score| {
            score.efficiency()
        }),
        crossovers(trials),
    ]
}

fn chart(trials: &Trials, id: &'static str, y: Axis, value: fn(Score) -> Option<f64>) -> Panel {
    let series = |&kind: &Kind| {
        let point = |n: u32| Some((f64::from(n), value(trials.score_at(kind, n)?)?));
        let points = trials
            .config
            .sizes
            .iter()
            .filter_map(|&n| point(n))
            .collect();
        Some(Series {
            mark: Some(point(trials.config.n)?),
            ..Series::new(kind.label(), kind.tone(), points)
        })
    };
    let chart = Chart {
        x: Axis::new(msg!("compare.field.n"), true),
        y,
        series: Kind::ALL.iter().filter_map(series).collect(),
        sets: Some("n".to_owned()),
    };
    let panel = Panel::new(
        id,
        Msg::within("compare", id),
        Width::Half,
        Body::Chart(chart),
    );
    Panel {
        notes: vec![Msg::within("compare.note", id).into()],
        ..panel
    }
}

fn crossovers(trials: &Trials) -> Panel {
    let largest = trials.config.sizes.last().copied().unwrap_or(1);
    let row = |kind: Kind| {
        let gains = match leads_from(trials, kind, Kind::Scalar) {
            Some(n) => msg!("compare.from", n),
            None => msg!("compare.not-by", n = largest),
        };
        let passes = overtaken(trials, kind).into_iter();
        let passes = passes.map(|(other, n)| msg!("compare.passes", machine = other.label(), n));
        let passes = passes.reduce(|first, second| msg!("compare.list", first, second));
        vec![
            kind.label().into(),
            gains.into(),
            passes.map_or("–".into(), Arg::from),
        ]
    };
    let columns =
        ["machine", "gains", "overtakes"].map(|column| Msg::within("compare.column", column));
    let table = Table {
        columns: columns.into(),
        rows: parallel().map(row).collect(),
        row_per_step: false,
    };
    let panel = Panel::new(
        "crossovers",
        msg!("compare.crossovers"),
        Width::Half,
        Body::Table(table),
    );
    Panel {
        notes: vec![msg!("compare.note.crossovers").into()],
        ..panel
    }
}
