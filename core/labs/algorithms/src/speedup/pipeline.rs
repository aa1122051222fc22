//! A pipeline of equal stages. Each step is one cycle.

use super::shared::{self, Frame, Goal, MAX_COUNT, Measure, Unknown, curve, mark};
use lockstep_lab::fields::Fields;
use lockstep_lab::lens::Lens;
use lockstep_lab::opening::Opening;
use lockstep_lab::{Model, Refusal, View, figures, object};
use lockstep_protocol::{
    Arg, Body, Diagnostic, Figure, Msg, Panel, Series, SpaceTime, Tone, Width, msg,
};
use lockstep_speedup::pipeline::Pipeline;
use lockstep_speedup::scaling::{pipeline_partner, pipeline_speedup, whole_enough};
use serde_json::Value;
use std::ops::RangeInclusive;

const SHOWN_CYCLES: u32 = 24;
const SHOWN_STAGES: u32 = 10;

pub struct Config {
    unknown: Unknown,
    target: f64,
    stages: u32,
    tasks: u32,
    log: bool,
}

pub fn declare(fields: &mut Fields) -> Config {
    let unknowns = [Unknown::Speedup, Unknown::Processors, Unknown::Tasks];
    let Goal { unknown, target } =
        shared::declare_goal(fields, "speedup.pipeline.solve", &unknowns, 3.0);
    let switched_model = fields.edited("model");
    let mut count = |figure: Unknown, key, label, default| {
        fields.when(unknown != figure, |fields| {
            let field = fields.field(key).label(label).reset_if(switched_model);
            field.int(default, 1..=MAX_COUNT)
        })
    };
    let stages_label = msg!("speedup.field.stages");
    let stages = count(Unknown::Processors, "processors", stages_label, 4);
    let tasks = count(Unknown::Tasks, "n", msg!("speedup.field.tasks"), 10);
    let log = shared::declare_log_axes(fields);
    Config {
        unknown,
        target,
        stages,
        tasks,
        log,
    }
}

/// The tasks that reach `target` with `given` stages, or the stages with `given` tasks. The speedup
/// always stays below the given count, which the message `bound` explains.
fn solve(target: f64, given: u32, bound: Msg) -> Result<f64, Diagnostic> {
    if target == 1.0 {
        return Ok(1.0);
    }
    let given = f64::from(given);
    if target >= given {
        let message = bound.with("target", target).with("given", given);
        return Err(shared::no_solution(message));
    }
    shared::checked_count(pipeline_partner(target, given), MAX_COUNT.into())
}

/// At most `length` of the numbers from 1 to `all`. They end at `newest`, or else start at 1.
fn window(newest: u32, length: u32, all: u32) -> RangeInclusive<u32> {
    let last = newest.max(length).min(all);
    last.saturating_sub(length) + 1..=last
}

pub struct Pipelining {
    /// The user's figures, with the unknown filled in and rounded up.
    config: Config,
    /// The unknown before rounding.
    solved: Option<f64>,
}

impl Pipelining {
    fn working(&self, end: &Pipeline) -> Vec<Msg> {
        let Config {
            unknown,
            target,
            stages,
            tasks,
            ..
        } = self.config;
        let mut lines = Vec::new();
        if let Some(exact) = self.solved {
            let solution = match unknown {
                Unknown::Tasks => msg!(
                    "speedup.pipeline.solve-tasks",
                    given = stages,
                    count = tasks
                ),
                _ => msg!(
                    "speedup.pipeline.solve-stages",
                    given = tasks,
                    count = stages
                ),
            };
            lines.push(solution.with("target", target).with("exact", exact));
        }
        let cycles = end.cycle;
        let serial = end.busy_total;
        let speedup = end.speedup();
        let efficiency = Arg::Percent(end.efficiency());
        lines.extend([
            msg!(
                "speedup.pipeline.work-cycles",
                stages,
                tasks,
                cycles,
                serial
            ),
            msg!(
                "speedup.pipeline.work-speedup",
                serial,
                cycles,
                speedup,
                stages
            ),
            msg!(
                "speedup.pipeline.work-efficiency",
                serial,
                stages,
                cycles,
                efficiency
            ),
        ]);
        lines
    }

    /// The curve of the user's pipeline, and those of pipelines two and four times as deep.
    fn curves(&self, measure: Measure, samples: &[f64]) -> Vec<Series> {
        let line = |tone, stages: f64| {
            let name = msg!("speedup.pipeline.stages", stages);
            let y = |tasks| measure.of(pipeline_speedup(tasks, stages), stages);
            curve(name, tone, samples, &y)
        };
        let stages = f64::from(self.config.stages);
        let mut curves = vec![
            line(Tone::Main, stages),
            line(Tone::Other(0), 2.0 * stages),
            line(Tone::Other(1), 4.0 * stages),
        ];
        mark(&mut curves[0], self.config.tasks.into());
        curves
    }

    fn add_charts(&self, panels: &mut Vec<Panel>) {
        let Config { unknown, log, .. } = self.config;
        let stages = f64::from(self.config.stages);
        let tasks = f64::from(self.config.tasks);
        let last = if log {
            (4.0 * tasks).max(64.0 * stages)
        } else {
            (2.0 * tasks).max(16.0 * stages)
        };
        let samples = shared::samples(1.0, last.min(MAX_COUNT.into()), tasks, log);
        let frame = Frame {
            x_label: msg!("speedup.field.tasks"),
            log,
            width: Width::Half,
            sets: (unknown != Unknown::Tasks).then_some("n"),
        };
        let chart = |id, measure| frame.chart(id, measure, self.curves(measure, &samples));
        panels.push(chart("tasks", Measure::Speedup));
        panels.push(chart("task-efficiency", Measure::Efficiency));
    }
}

impl Model for Pipelining {
    type Config = Config;
    type Machine = Pipeline;

    fn build(mut config: Config, _: Option<&Self>) -> Result<Self, Refusal> {
        let solved = match config.unknown {
            Unknown::Tasks => {
                let exact = solve(config.target, config.stages, msg!("speedup.error.stages"))?;
                config.tasks = whole_enough(exact) as u32;
                Some(exact)
            }
            Unknown::Processors => {
                let exact = solve(config.target, config.tasks, msg!("speedup.error.tasks"))?;
                config.stages = whole_enough(exact) as u32;
                Some(exact)
            }
            Unknown::Speedup | Unknown::Serial => None,
        };
        Ok(Self { config, solved })
    }

    fn start(&self) -> Pipeline {
        Pipeline::new(self.config.stages, self.config.tasks)
    }

    fn figures(&self, end: &Pipeline) -> Vec<Figure> {
        figures(vec![
            ("speedup", end.speedup().into()),
            ("efficiency", Arg::Percent(end.efficiency())),
            ("cycles", end.cycle.into()),
        ])
    }

    fn results(&self, end: &Pipeline) -> Value {
        object(vec![
            ("speedup", end.speedup().into()),
            ("efficiency", end.efficiency().into()),
            ("throughput", end.throughput().into()),
            ("cycles", end.cycle.into()),
            ("processors", end.stages.into()),
            ("n", end.tasks.into()),
            ("solved", self.solved.into()),
        ])
    }
}

impl View for Pipelining {
    /// The lab opens as the first task comes out, when the pipeline is as full as it gets.
    fn opening(&self, end: &Pipeline) -> Opening {
        Opening::at(end.stages.into())
    }

    fn narration(&self, now: &Pipeline) -> Vec<Msg> {
        let Pipeline {
            stages,
            tasks,
            cycle,
            finished,
            busy,
            ..
        } = *now;
        let entering = now.task_in(1, cycle);
        let leaving = now.task_in(stages, cycle);
        let message = match (entering, leaving) {
            _ if cycle == 0 => msg!("speedup.pipeline.empty", tasks),
            (Some(entering), None) => msg!("speedup.pipeline.filling", entering),
            (Some(entering), Some(_)) => msg!("speedup.pipeline.full", entering, finished),
            (None, None) => msg!("speedup.pipeline.crossing"),
            (None, Some(_)) if finished < tasks => msg!("speedup.pipeline.draining", finished),
            (None, Some(_)) => msg!("speedup.pipeline.done", tasks, cycle),
        };
        vec![message.with("busy", busy).with("stages", stages)]
    }

    fn pictures(&self, now: &Pipeline, end: &Pipeline, _: &Lens) -> Vec<Panel> {
        let cycles = window(now.cycle, SHOWN_CYCLES, end.cycle);
        let stages = window(now.cycle, SHOWN_STAGES, now.stages);
        let mut picture = SpaceTime {
            first_cycle: *cycles.start(),
            first_stage: *stages.start(),
            tasks: Vec::new(),
            cycle: now.cycle,
        };
        for stage in stages {
            let row = cycles.clone().map(|cycle| now.task_in(stage, cycle));
            picture.tasks.push(row.collect());
        }
        let title = msg!("speedup.pipeline.picture");
        let body = Body::SpaceTime(picture);
        let mut panel = Panel::new("space-time", title, Width::TwoThirds, body);
        panel.headline = Some(msg!("speedup.pipeline.cycles", cycles = end.cycle));
        vec![panel]
    }

    fn findings(&self, end: &Pipeline) -> Vec<Panel> {
        let mut figures = shared::performance(end.speedup(), end.efficiency());
        let stages = Figure::new(end.stages, msg!("speedup.figure.stages"));
        let tasks = Figure::new(end.tasks, msg!("speedup.figure.tasks"));
        if let Some(exact) = self.solved {
            let (unknown, given) = match self.config.unknown {
                Unknown::Tasks => (tasks, stages),
                _ => (stages, tasks),
            };
            figures.insert(0, unknown);
            figures.insert(1, Figure::new(exact, msg!("speedup.figure.exact")));
            figures.push(given);
        } else {
            figures.extend([stages, tasks]);
        }
        figures.extend([
            Figure::new(end.throughput(), msg!("speedup.figure.throughput")),
            Figure::new(end.busy_total, msg!("speedup.figure.unpipelined")),
        ]);
        let working = self.working(end);
        let mut panels = shared::answer(figures, working);
        self.add_charts(&mut panels);
        panels
    }
}
