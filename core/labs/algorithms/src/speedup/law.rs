//! Amdahl's and Gustafson's laws. Each step doubles the processors, up to the user's number.

use super::shared::{self, Unknown, curve, marked};
use lockstep_lab::fields::Fields;
use lockstep_lab::lens::Lens;
use lockstep_lab::{Model, Refusal, View, object};
use lockstep_parts::counter::Counter;
use lockstep_protocol::{
    Arg, Axis, Bar, Bars, Body, Diagnostic, Figure, Msg, Panel, Series, Tone, Width, msg,
};
use lockstep_speedup::scaling::{Law, whole_enough};
use lockstep_typed::{self as typed, Read};
use serde_json::Value;

const MAX_PROCESSORS: f64 = 1e9;
const MAX_CURVES: usize = 3;

pub struct Config {
    law: Law,
    unknown: Unknown,
    target: f64,
    /// Need not be whole: it is also how many times faster an improved part runs.
    processors: f64,
    serial: f64,
    /// Other serial fractions to chart.
    curves: Vec<f64>,
    log: bool,
}

pub fn declare(fields: &mut Fields, law: Law) -> Config {
    let unknowns = [Unknown::Speedup, Unknown::Processors, Unknown::Serial];
    let (unknown, target) = shared::declare_goal(fields, "speedup.solve", &unknowns, 10.0);
    Config {
        law,
        unknown,
        target,
        processors: fields.when(unknown != Unknown::Processors, |fields| {
            fields
                .field("processors")
                .follows(&["model"])
                .real(64.0, 1.0..=MAX_PROCESSORS)
        }),
        serial: fields.when(unknown != Unknown::Serial, |fields| {
            fields
                .field("serial_fraction")
                .slider(0, 1, 0.005)
                .real(0.05, 0.0..=1.0)
        }),
        curves: fields.data(
            "curves",
            "",
            |field| field.folded().placeholder(Msg::plain("1% 10% 50%")),
            fractions,
        ),
        log: shared::declare_log_axes(fields),
    }
}

fn fractions(text: &str) -> Result<Read<Vec<f64>>, Diagnostic> {
    let fractions = typed::list(text, MAX_CURVES)?.map(|list| list.values);
    match fractions
        .value
        .iter()
        .find(|fraction| !(0.0..=1.0).contains(*fraction))
    {
        Some(&text) => Err(Diagnostic::error(
            "out-of-range",
            msg!("input.range", text, min = 0, max = 1),
        )),
        None => Ok(fractions),
    }
}

pub struct Scaling {
    /// With the unknown filled in.
    config: Config,
    /// The processors at each step.
    sizes: Vec<f64>,
}

fn solve(config: &mut Config) -> Result<(), Diagnostic> {
    let Config {
        law,
        target,
        processors,
        serial,
        ..
    } = *config;
    match config.unknown {
        Unknown::Serial if target > processors => Err(shared::unreachable(msg!(
            "speedup.error.superlinear",
            target,
            processors
        ))),
        Unknown::Serial if processors == 1.0 => Err(shared::unreachable(msg!("speedup.error.any"))),
        Unknown::Serial => {
            config.serial = law.serial_for(target, processors);
            Ok(())
        }
        Unknown::Processors => {
            config.processors = match law.ceiling(serial).filter(|&ceiling| target >= ceiling) {
                Some(_) if target == 1.0 => 1.0,
                Some(ceiling) => {
                    return Err(shared::unreachable(msg!(
                        "speedup.error.ceiling",
                        target,
                        ceiling,
                        serial = Arg::Percent(serial)
                    )));
                }
                None => shared::checked_count(law.processors_for(target, serial), MAX_PROCESSORS)?,
            };
            Ok(())
        }
        Unknown::Speedup | Unknown::Tasks => Ok(()),
    }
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
        Msg::within(
            if law == Law::Amdahl {
                "speedup.amdahl"
            } else {
                "speedup.gustafson"
            },
            part,
        )
        .with("processors", processors)
        .with("serial", self.given(Unknown::Serial, serial))
        .with("rest", self.given(Unknown::Serial, 1.0 - serial))
        .with("parallel", parallel)
        .with("total", serial + parallel)
        .with(
            "speedup",
            if part.starts_with("solve") {
                Msg::datum(self.config.target).into()
            } else {
                Arg::from(speedup)
            },
        )
        .with("efficiency", Arg::Percent(speedup / processors))
    }

    fn working(&self) -> Vec<Msg> {
        let Config {
            law,
            unknown,
            processors,
            serial,
            ..
        } = self.config;
        let mut lines = vec![self.say("law", processors)];
        match unknown {
            Unknown::Serial => lines.push(self.say("solve-serial", processors)),
            Unknown::Processors => {
                lines.push(self.say("solve-processors", processors));
                lines.push(msg!("speedup.work.whole", count = whole_enough(processors)));
            }
            Unknown::Speedup | Unknown::Tasks => lines.push(self.say("work", processors)),
        }
        let speedup = self.speedup(processors);
        lines.push(msg!(
            "speedup.work.efficiency",
            speedup,
            processors,
            efficiency = Arg::Percent(speedup / processors)
        ));
        lines.extend(law.ceiling(serial).map(|ceiling| {
            msg!(
                "speedup.work.ceiling",
                serial = self.given(Unknown::Serial, serial),
                ceiling
            )
        }));
        lines
    }

    fn charts(&self) -> [Panel; 2] {
        let Config {
            law,
            unknown,
            processors,
            serial,
            ref curves,
            log,
            ..
        } = self.config;
        let last = if log {
            (4.0 * processors).max(1024.0)
        } else {
            (2.0 * processors).max(16.0)
        };
        let samples = shared::samples(1.0, last.ceil(), processors, log);
        let (rival, rival_name) = match law {
            Law::Amdahl => (Law::Gustafson, msg!("speedup.model.gustafson")),
            Law::Gustafson => (Law::Amdahl, msg!("speedup.model.amdahl")),
        };
        let others = if curves.is_empty() {
            &[0.01, 0.1, 0.5][..]
        } else {
            curves
        };
        let family = |per: &dyn Fn(f64) -> f64| -> Vec<Series> {
            let line = |name, tone, law: Law, serial| {
                curve(name, tone, &samples, &|x| law.speedup(serial, x) / per(x))
            };
            let named = |serial| msg!("speedup.serial-share", serial = Arg::Percent(serial));
            let mut family = vec![marked(
                line(named(serial), Tone::Main, law, serial),
                processors,
            )];
            let others = others.iter().filter(|&&other| other != serial).zip(0..);
            family.extend(
                others.map(|(&other, index)| line(named(other), Tone::Other(index), law, other)),
            );
            family.push(line(rival_name.clone(), Tone::Beside, rival, serial));
            family
        };
        let x = || Axis::new(msg!("speedup.field.processors"), log);
        let sets = (unknown != Unknown::Processors).then_some("processors");
        [
            shared::chart(
                "processors",
                Width::Half,
                (x(), shared::speedup_axis(log)),
                family(&|_| 1.0),
                sets,
            ),
            shared::chart(
                "efficiency",
                Width::Half,
                (x(), shared::efficiency_axis()),
                family(&|x| x),
                sets,
            ),
        ]
    }
}

impl Model for Scaling {
    type Config = Config;
    type Machine = Counter;

    fn build(mut config: Config, _: Option<&Self>) -> Result<Self, Refusal> {
        solve(&mut config)?;
        // Larger factors keep the picture to a dozen bars.
        let factor = f64::from(1u32 << (config.processors as u32).ilog2().div_ceil(10).max(1));
        let smaller = std::iter::successors(Some(1.0), |size| Some(size * factor));
        let sizes = smaller
            .take_while(|&size| size < config.processors * (1.0 - 1e-12))
            .chain([config.processors]);
        Ok(Self {
            sizes: sizes.collect(),
            config,
        })
    }

    fn start(&self) -> Counter {
        Counter::up_to(self.sizes.len() as u32 - 1)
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
        vec![self.say(
            if now.at == 0 { "start" } else { "step" },
            self.sizes[now.at as usize],
        )]
    }

    fn pictures(&self, now: &Counter, _: &Counter, _: &Lens) -> Vec<Panel> {
        let Config {
            law,
            serial,
            processors,
            ..
        } = self.config;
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
        vec![Panel::new(
            "bars",
            self.say("picture", processors),
            Width::TwoThirds,
            Body::Bars(bars),
        )]
    }

    fn findings(&self, _: &Counter) -> Vec<Panel> {
        let Config {
            law,
            processors,
            serial,
            ..
        } = self.config;
        let mut figures = vec![
            Figure::new(processors, msg!("speedup.figure.processors")),
            Figure::new(Arg::Percent(serial), msg!("speedup.figure.serial")),
            Figure::new(Arg::Percent(1.0 - serial), msg!("speedup.figure.parallel")),
        ];
        figures.extend(law.ceiling(serial).map(|speedup| {
            Figure::new(
                msg!("speedup.times", speedup),
                msg!("speedup.figure.ceiling"),
            )
        }));
        let speedup = self.speedup(processors);
        shared::answer(speedup, speedup / processors, figures, self.working())
            .into_iter()
            .chain(self.charts())
            .collect()
    }
}
