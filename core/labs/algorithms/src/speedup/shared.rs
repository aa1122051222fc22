//! The fields and panels that the speedup models have in common.

use lockstep_lab::fields::Fields;
use lockstep_protocol::{
    Arg, Axis, Body, Chart, Diagnostic, Figure, Msg, Note, Panel, Series, Tone, Width, msg, named,
};
use lockstep_speedup::scaling::whole_enough;

pub const MAX_COUNT: u32 = 1 << 20;

named! {
    /// The figure to solve for. Its name is also its parameter's.
    pub enum Unknown {
        Speedup = "speedup", Processors = "processors", Serial = "serial_fraction", Tasks = "n",
    }
}

/// What the user asks for.
#[derive(Clone, Copy)]
pub struct Goal {
    pub unknown: Unknown,
    /// The speedup to reach, unless the speedup is the unknown.
    pub target: f64,
}

pub fn declare_goal(
    fields: &mut Fields,
    labels: &str,
    among: &[Unknown],
    default_target: f64,
) -> Goal {
    let solve = fields.field("solve").follows(&["model"]);
    let unknown = solve.choice_among(labels, among, Unknown::Speedup);
    let target = fields.when(unknown != Unknown::Speedup, |fields| {
        fields.field("speedup").real(default_target, 1.0..=1e9)
    });
    Goal { unknown, target }
}

pub fn declare_log_axes(fields: &mut Fields) -> bool {
    fields.field("log").folded().toggle(true)
}

pub fn no_solution(message: Msg) -> Diagnostic {
    Diagnostic::error("no-solution", message).on("speedup")
}

/// Refuses a solved count that is too large to simulate.
pub fn checked_count(exact: f64, limit: f64) -> Result<f64, Diagnostic> {
    if whole_enough(exact) <= limit {
        return Ok(exact.max(1.0));
    }
    let message = msg!("speedup.error.too-many", needed = exact, limit);
    Err(Diagnostic::error("limit", message).on("speedup"))
}

/// The figures of how well a machine does.
pub fn performance(speedup: f64, efficiency: f64) -> Vec<Figure> {
    let times = msg!("speedup.times", speedup);
    vec![
        Figure::new(times, msg!("speedup.figure.speedup")),
        Figure::new(Arg::Percent(efficiency), msg!("speedup.figure.efficiency")),
    ]
}

/// The panel with the answer in large type, and the panel with the working. The page highlights the
/// first two figures, so those are what was asked for.
pub fn answer(figures: Vec<Figure>, working: Vec<Msg>) -> Vec<Panel> {
    let body = Body::Figures(figures);
    let notes = working.into_iter().map(Note::from).collect();
    vec![
        Panel::new("answer", msg!("speedup.answer"), Width::Third, body),
        Panel::of_notes("working", msg!("speedup.working"), Width::Full, notes),
    ]
}

/// The x values of a chart, from `first` to `last`. They are dense enough on either kind of axis,
/// and `current` is among them.
pub fn samples(first: f64, last: f64, current: f64, log: bool) -> Vec<f64> {
    let linear_stride = (last / 64.0).ceil();
    let mut samples = vec![first];
    let mut x = first;
    while x < last {
        let octave = f64::from(1u32 << (x as u32).ilog2());
        let stride = if log {
            (octave / 4.0).max(1.0)
        } else {
            linear_stride.min(octave)
        };
        x = (x + stride).min(last);
        samples.push(x);
    }
    if let Err(place) = samples.binary_search_by(|x| x.total_cmp(&current)) {
        samples.insert(place, current);
    }
    samples
}

pub fn curve(name: Msg, tone: Tone, samples: &[f64], y: &dyn Fn(f64) -> f64) -> Series {
    Series::new(name, tone, samples.iter().map(|&x| (x, y(x))).collect())
}

/// Marks the point of `series` that lies at `x`.
pub fn mark(series: &mut Series, x: f64) {
    series.mark = series.points.iter().copied().find(|point| point.0 == x);
}

/// What a chart has on its y axis.
#[derive(Clone, Copy)]
pub enum Measure {
    Speedup,
    Efficiency,
}

impl Measure {
    pub fn of(self, speedup: f64, processors: f64) -> f64 {
        match self {
            Self::Speedup => speedup,
            Self::Efficiency => speedup / processors,
        }
    }
}

/// What the charts against one quantity have in common.
pub struct Frame {
    pub x_label: Msg,
    pub log: bool,
    pub width: Width,
    /// The field that a click on the chart sets.
    pub sets: Option<&'static str>,
}

impl Frame {
    /// A chart with the title `speedup.chart.<id>`.
    pub fn chart(&self, id: &'static str, measure: Measure, series: Vec<Series>) -> Panel {
        let y = match measure {
            Measure::Speedup => Axis::new(msg!("speedup.axis.speedup"), self.log),
            Measure::Efficiency => Axis::share(msg!("speedup.axis.efficiency")),
        };
        let chart = Chart {
            x: Axis::new(self.x_label.clone(), self.log),
            y,
            series,
            sets: self.sets.map(str::to_owned),
        };
        let title = Msg::within("speedup.chart", id);
        Panel::new(id, title, self.width, Body::Chart(chart))
    }
}
