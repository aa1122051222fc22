//! Amdahl's and Gustafson's laws. Each step doubles the processors, up to the user's number.

use super::shared::{self, Frame, Goal, Measure, Unknown, curve, mark};
use lockstep_lab::fields::Fields;
use lockstep_lab::lens::Lens;
use lockstep_lab::{Model, Refusal, View, figures, object};
use lockstep_parts::counter::Counter;
use lockstep_protocol::{
    Arg, Bar, Bars, Body, Diagnostic, Figure, Msg, Panel, Series, Tone, Width, msg,
};
use lockstep_speedup::scaling::{Law, whole_enough};
use lockstep_typed::Read;
use serde_json::Value;

const MAX_PROCESSORS: f64 = 1e9;
const MAX_CURVES: usize = 3;
/// The serial fractions that are charted beside the user's, unless they ask for others.
const USUAL_CURVES: &[f64] = &[0.01, 0.1, 0.5];

pub struct Config {
    law: Law,
    unknown: Unknown,
    target: f64,
    /// This need not be whole, since it is also how many times faster an improved part runs.
    processors: f64,
    serial: f64,
    /// Other serial fractions to chart.
    curves: Vec<f64>,
    log: bool,
}

pub fn declare(fields: &mut Fields, law: Law) -> Config {
    let unknowns = [Unknown::Speedup, Unknown::Processors, Unknown::Serial];
    let Goal { unknown, target } = shared::declare_goal(fields, "speedup.solve", &unknowns, 10.0);
    let processors = fields.when(unknown != Unknown::Processors, |fields| {
        let field = fields.field("processors").follows(&["model"]);
        field.real(64.0, 1.0..=MAX_PROCESSORS)
    });
    let serial = fields.when(unknown != Unknown::Serial, |fields| {
        let field = fields.field("serial_fraction").slider(0, 1, 0.005);
        field.real(0.05, 0.0..=1.0)
    });
    let curves = fields.data(
        "curves",
        "",
        |field| field.folded().placeholder(Msg::plain("1% 10% 50%")),
        read_fractions,
    );
    let log = shared::declare_log_axes(fields);
    Config {
        law,
        unknown,
        target,
        processors,
        serial,
        curves,
        log,
    }
}

fn read_fractions(text: &str) -> Result<Read<Vec<f64>>, Diagnostic> {
    let fractions = lockstep_typed::list(text, MAX_CURVES)?.map(|list| list.values);
    for &fraction in &fractions.value {
        if !(0.0..=1.0).contains(&fraction) {
            let message = msg!("input.range", text = fraction, min = 0, max = 1);
            return Err(Diagnostic::error("out-of-range", message));
        }
    }
    Ok(fractions)
}

pub struct Scaling {
    /// The user's figures, with the unknown filled in.
    config: Config,
    /// The processors at each step.
    sizes: Vec<f64>,
}

impl Config {
    fn solve_serial(&self) -> Result<f64, Diagnostic> {
        let Self {
            target, processors, ..
        } = *self;
        if target > processors {
            let message = msg!("speedup.error.superlinear", target, processors);
            return Err(shared::no_solution(message));
        }
        if processors == 1.0 {
            return Err(shared::no_solution(msg!("speedup.error.any")));
        }
        Ok(self.law.serial_for(target, processors))
    }

    fn solve_processors(&self) -> Result<f64, Diagnostic> {
        let Self { target, serial, .. } = *self;
        if let Some(ceiling) = self.law.ceiling(serial)
            && target >= ceiling
        {
            if target == 1.0 {
                return Ok(1.0);
            }
            let serial = Arg::Percent(serial);
            let message = msg!("speedup.error.ceiling", target, ceiling, serial);
            return Err(shared::no_solution(message));
        }
        shared::checked_count(self.law.processors_for(target, serial), MAX_PROCESSORS)
    }
}

/// The numbers of processors to step through, from 1 up to `processors`.
fn sizes_up_to(processors: f64) -> Vec<f64> {
    // Where doubling would take too many steps, a larger factor keeps the picture to a dozen bars.
    let doublings_per_step = (processors as u32).ilog2().div_ceil(10).max(1);
    let factor = f64::from(1u32 << doublings_per_step);
    let mut sizes = Vec::new();
    let mut size = 1.0;
    while size < processors * (1.0 - 1e-12) {
        sizes.push(size);
        size *= factor;
    }
    sizes.push(processors);
    sizes
}

impl Scaling {
    fn speedup(&self, processors: f64) -> f64 {
        self.config.law.speedup(self.config.serial, processors)
    }

    /// A figure keeps the digits that were typed for it, unless it is the unknown.
    fn given(&self, figure: Unknown, value: f64) -> Arg {
        if self.config.unknown == figure {
            value.into()
        } else {
            Msg::datum(value).into()
        }
    }

    /// The message `speedup.<law>.<part>`, with the figures for this many processors.
    fn say(&self, part: &str, processors: f64) -> Msg {
        let Config { law, serial, .. } = self.config;
        let parallel = law.parallel_part(serial, processors);
        let speedup = self.speedup(processors);
        let prefix = match law {
            Law::Amdahl => "speedup.amdahl",
            Law::Gustafson => "speedup.gustafson",
        };
        let quoted_speedup = if part.starts_with("solve") {
            Msg::datum(self.config.target).into()
        } else {
            Arg::from(speedup)
        };
        Msg::within(prefix, part)
            .with("processors", processors)
            .with("serial", self.given(Unknown::Serial, serial))
            .with("rest", self.given(Unknown::Serial, 1.0 - serial))
            .with("parallel", parallel)
            .with("total", serial + parallel)
            .with("speedup", quoted_speedup)
            .with("efficiency", Arg::Percent(speedup / processors))
    }

    fn working(&self) -> Vec<Msg> {
        let config = &self.config;
        let processors = config.processors;
        let mut lines = vec![self.say("law", processors)];
        match config.unknown {
            Unknown::Serial => lines.push(self.say("solve-serial", processors)),
            Unknown::Processors => {
                lines.push(self.say("solve-processors", processors));
                lines.push(msg!("speedup.work.whole", count = whole_enough(processors)));
            }
            Unknown::Speedup | Unknown::Tasks => lines.push(self.say("work", processors)),
        }
        let speedup = self.speedup(processors);
        let efficiency = Arg::Percent(speedup / processors);
        lines.push(msg!(
            "speedup.work.efficiency",
            speedup,
            processors,
            efficiency
        ));
        if let Some(ceiling) = config.law.ceiling(config.serial) {
            let serial = self.given(Unknown::Serial, config.serial);
            lines.push(msg!("speedup.work.ceiling", serial, ceiling));
        }
        lines
    }

    /// The user's curve, those of other serial fractions, and what the other law predicts.
    fn curves(&self, measure: Measure, samples: &[f64]) -> Vec<Series> {
        let config = &self.config;
        let line = |name, tone, law: Law, serial| {
            curve(name, tone, samples, &|x| {
                measure.of(law.speedup(serial, x), x)
            })
        };
        let own_law = |tone, serial| {
            let name = msg!("speedup.serial-share", serial = Arg::Percent(serial));
            line(name, tone, config.law, serial)
        };
        let mut curves = vec![own_law(Tone::Main, config.serial)];
        mark(&mut curves[0], config.processors);

        let others = if config.curves.is_empty() {
            USUAL_CURVES
        } else {
            &config.curves
        };
        let mut colour = 0;
        for &other in others {
            if other != config.serial {
                curves.push(own_law(Tone::Other(colour), other));
                colour += 1;
            }
        }

        let (rival, rival_name) = match config.law {
            Law::Amdahl => (Law::Gustafson, msg!("speedup.model.gustafson")),
            Law::Gustafson => (Law::Amdahl, msg!("speedup.model.amdahl")),
        };
        curves.push(line(rival_name, Tone::Beside, rival, config.serial));
        curves
    }

    fn add_charts(&self, panels: &mut Vec<Panel>) {
        let Config {
            processors, log, ..
        } = self.config;
        let last = if log {
            (4.0 * processors).max(1024.0)
        } else {
            (2.0 * processors).max(16.0)
        };
        let samples = shared::samples(1.0, last.ceil(), processors, log);
        let frame = Frame {
            x_label: msg!("speedup.field.processors"),
            log,
            width: Width::Half,
            sets: (self.config.unknown != Unknown::Processors).then_some("processors"),
        };
        let chart = |id, measure| frame.chart(id, measure, self.curves(measure, &samples));
        panels.push(chart("processors", Measure::Speedup));
        panels.push(chart("efficiency", Measure::Efficiency));
    }
}

impl Model for Scaling {
    type Config = Config;
    type Machine = Counter;

    fn build(mut config: Config, _: Option<&Self>) -> Result<Self, Refusal> {
        match config.unknown {
            Unknown::Serial => config.serial = config.solve_serial()?,
            Unknown::Processors => config.processors = config.solve_processors()?,
            Unknown::Speedup | Unknown::Tasks => {}
        }
        let sizes = sizes_up_to(config.processors);
        Ok(Self { config, sizes })
    }

    fn start(&self) -> Counter {
        Counter::up_to(self.sizes.len() as u32 - 1)
    }

    fn figures(&self, _: &Counter) -> Vec<Figure> {
        let processors = self.config.processors;
        let speedup = self.speedup(processors);
        figures(vec![
            ("speedup", speedup.into()),
            ("efficiency", Arg::Percent(speedup / processors)),
            ("processors", processors.into()),
            ("serial-share", Arg::Percent(self.config.serial)),
        ])
    }

    fn results(&self, _: &Counter) -> Value {
        let Config {
            law,
            processors,
            serial,
            ..
        } = self.config;
        let speedup = self.speedup(processors);
        object(vec![
            ("speedup", speedup.into()),
            ("efficiency", (speedup / processors).into()),
            ("processors", processors.into()),
            ("serial_fraction", serial.into()),
            ("parallel_fraction", (1.0 - serial).into()),
            ("speedup_limit", law.ceiling(serial).into()),
        ])
    }
}

impl View for Scaling {
    fn narration(&self, now: &Counter) -> Vec<Msg> {
        let part = if now.at == 0 { "start" } else { "step" };
        vec![self.say(part, self.sizes[now.at as usize])]
    }

    fn pictures(&self, now: &Counter, _: &Counter, _: &Lens) -> Vec<Panel> {
        let Config { law, serial, .. } = self.config;
        let bar = |&size: &f64| Bar {
            label: msg!("speedup.bar", processors = size),
            caption: msg!("speedup.times", speedup = self.speedup(size)),
            serial,
            parallel: law.parallel_part(serial, size),
            shares: if law == Law::Gustafson { size } else { 1.0 },
        };
        let bars = Bars {
            bars: self.sizes.iter().map(bar).collect(),
            current: now.at,
        };
        let title = self.say("picture", self.config.processors);
        vec![Panel::new(
            "bars",
            title,
            Width::TwoThirds,
            Body::Bars(bars),
        )]
    }

    fn findings(&self, _: &Counter) -> Vec<Panel> {
        let Config {
            processors, serial, ..
        } = self.config;
        let speedup = self.speedup(processors);
        let performance = shared::performance(speedup, speedup / processors);
        let count = vec![Figure::new(processors, msg!("speedup.figure.processors"))];
        let shares = vec![
            Figure::new(Arg::Percent(serial), msg!("speedup.figure.serial")),
            Figure::new(Arg::Percent(1.0 - serial), msg!("speedup.figure.parallel")),
        ];
        let groups = match self.config.unknown {
            Unknown::Serial => [shares, performance, count],
            Unknown::Processors => {
                let whole = Figure::new(whole_enough(processors), msg!("speedup.figure.needed"));
                let exact = Figure::new(processors, msg!("speedup.figure.exact"));
                [vec![whole, exact], performance, shares]
            }
            Unknown::Speedup | Unknown::Tasks => [performance, count, shares],
        };
        let mut figures = groups.concat();
        if let Some(ceiling) = self.config.law.ceiling(serial) {
            let times = msg!("speedup.times", speedup = ceiling);
            figures.push(Figure::new(times, msg!("speedup.figure.ceiling")));
        }
        let mut panels = shared::answer(figures, self.working());
        self.add_charts(&mut panels);
        panels
    }
}
