//! The fields and panels that the speedup models have in common.

use lockstep_lab::fields::Fields;
use lockstep_protocol::{
    Arg, Axis, Body, Chart, Diagnostic, Figure, Msg, Note, Panel, Series, Tone, Width, msg, named,
};
use lockstep_speedup::scaling::whole_enough;

pub const MAX_COUNT: u32 = 1 << 20;

named! {
    /// The figure to solve for. Its name is also its parameter's.
    pub enum Unknown { Speedup = "speedup", Processors = "processors", Serial = "serial_fraction", Tasks = "n" }
}

/// The unknown, and the speedup to reach if that is not the unknown.
pub fn declare_goal(
    fields: &mut Fields,
    labels: &str,
    among: &[Unknown],
    default: f64,
) -> (Unknown, f64) {
    let unknown =
        fields
            .field("solve")
            .follows(&["model"])
            .choice_among(labels, among, Unknown::Speedup);
    (
        unknown,
        fields.when(unknown != Unknown::Speedup, |fields| {
            fields.field("speedup").real(default, 1.0..=1e9)
        }),
    )
}

pub fn declare_log_axes(fields: &mut Fields) -> bool {
    fields.field("log").folded().toggle(true)
}

pub fn unreachable(message: Msg) -> Diagnostic {
    Diagnostic::error("no-solution", message).on("speedup")
}

/// A solved count, if it is one that can be simulated.
pub fn checked_count(exact: f64, limit: f64) -> Result<f64, Diagnostic> {
    if whole_enough(exact) <= limit {
        return Ok(exact.max(1.0));
    }
    Err(Diagnostic::error(
        "limit",
        msg!("speedup.error.too-many", needed = exact, limit),
    )
    .on("speedup"))
}

/// The answer in large type, with the working under it.
pub fn answer(speedup: f64, efficiency: f64, more: Vec<Figure>, working: Vec<Msg>) -> [Panel; 2] {
    let mut figures = vec![
        Figure::new(
            msg!("speedup.times", speedup),
            msg!("speedup.figure.speedup"),
        ),
        Figure::new(Arg::Percent(efficiency), msg!("speedup.figure.efficiency")),
    ];
    figures.extend(more);
    [
        Panel::new(
            "answer",
            msg!("speedup.answer"),
            Width::Third,
            Body::Figures(figures),
        ),
        Panel::of_notes(
            "working",
            msg!("speedup.working"),
            Width::Full,
            working.into_iter().map(Note::from).collect(),
        ),
    ]
}

/// The x values of a chart: from `first` to `last`, dense enough on either kind of axis, and with `current`.
pub fn samples(first: f64, last: f64, current: f64, log: bool) -> Vec<f64> {
    let stride = (last / 64.0).ceil();
    let next = |&x: &f64| {
        let octave = f64::from(1u32 << (x as u32).ilog2());
        let ahead = x + if log {
            (octave / 4.0).max(1.0)
        } else {
            stride.min(octave)
        };
        (x < last).then(|| ahead.min(last))
    };
    let mut samples: Vec<f64> = std::iter::successors(Some(first), next).collect();
    if let Err(place) = samples.binary_search_by(|x| x.total_cmp(&current)) {
        samples.insert(place, current);
    }
    samples
}

pub fn curve(name: Msg, tone: Tone, samples: &[f64], y: &dyn Fn(f64) -> f64) -> Series {
    Series::new(name, tone, samples.iter().map(|&x| (x, y(x))).collect())
}

pub fn marked(series: Series, x: f64) -> Series {
    Series {
        mark: series.points.iter().copied().find(|point| point.0 == x),
        ..series
    }
}

pub fn speedup_axis(log: bool) -> Axis {
    Axis::new(msg!("speedup.axis.speedup"), log)
}

pub fn efficiency_axis() -> Axis {
    Axis::share(msg!("speedup.axis.efficiency"))
}

/// A chart titled `speedup.chart.<id>`. A click on it sets the parameter `sets`.
pub fn chart(
    id: &'static str,
    width: Width,
    axes: (Axis, Axis),
    series: Vec<Series>,
    sets: Option<&str>,
) -> Panel {
    let chart = Chart {
        x: axes.0,
        y: axes.1,
        series,
        sets: sets.map(str::to_owned),
    };
    Panel::new(
        id,
        Msg::within("speedup.chart", id),
        width,
        Body::Chart(chart),
    )
}
