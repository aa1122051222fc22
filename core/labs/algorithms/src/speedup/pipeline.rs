//! A pipeline of equal stages, a cycle a step.

use super::shared::{self, MAX_COUNT, Unknown, curve, marked};
use lockstep_lab::fields::Fields;
use lockstep_lab::lens::Lens;
use lockstep_lab::{Model, Refusal, View, object};
use lockstep_protocol::{Arg, Axis, Body, Figure, Msg, Panel, Series, SpaceTime, Tone, Width, msg};
use lockstep_speedup::pipeline::Pipeline;
use lockstep_speedup::scaling::{pipeline_partner, pipeline_speedup, whole_enough};
use serde_json::Value;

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
    let (unknown, target) = shared::declare_goal(fields, "speedup.pipeline.solve", &unknowns, 3.0);
    let switched = fields.edited("model");
    let mut count = |key, label, of: Unknown, default| {
        fields.when(unknown != of, |fields| {
            fields
                .field(key)
                .label(label)
                .reset_if(switched)
                .int(default, 1..=MAX_COUNT)
        })
    };
    let stages = count(
        "processors",
        msg!("speedup.field.stages"),
        Unknown::Processors,
        4,
    );
    let tasks = count("n", msg!("speedup.field.tasks"), Unknown::Tasks, 10);
    Config {
        unknown,
        target,
        stages,
        tasks,
        log: shared::declare_log_axes(fields),
    }
}

pub struct Pipelining {
    /// With the unknown filled in, rounded up.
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
        let (cycles, serial, speedup) = (end.cycle, end.busy_total, end.speedup());
        let efficiency = Arg::Percent(speedup / f64::from(stages));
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

    fn charts(&self) -> [Panel; 2] {
        let Config {
            unknown,
            stages,
            tasks,
            log,
            ..
        } = self.config;
        let (stages, tasks) = (f64::from(stages), f64::from(tasks));
        let last = if log {
            (4.0 * tasks).max(64.0 * stages)
        } else {
            (2.0 * tasks).max(16.0 * stages)
        };
        let samples = shared::samples(1.0, last.min(MAX_COUNT.into()), tasks, log);
        let family = |efficiency: bool| -> Vec<Series> {
            let line = |tone, stages: f64| {
                let per = if efficiency { stages } else { 1.0 };
                curve(
                    msg!("speedup.pipeline.stages", stages),
                    tone,
                    &samples,
                    &|x| pipeline_speedup(x, stages) / per,
                )
            };
            vec![
                marked(line(Tone::Main, stages), tasks),
                line(Tone::Other(0), 2.0 * stages),
                line(Tone::Other(1), 4.0 * stages),
            ]
        };
        let x = || Axis::new(msg!("speedup.field.tasks"), log);
        let sets = (unknown != Unknown::Tasks).then_some("n");
        [
            shared::chart(
                "tasks",
                Width::Half,
                (x(), shared::speedup_axis(log)),
                family(false),
                sets,
            ),
            shared::chart(
                "task-efficiency",
                Width::Half,
                (x(), shared::efficiency_axis()),
                family(true),
                sets,
            ),
        ]
    }
}

impl Model for Pipelining {
    type Config = Config;
    type Machine = Pipeline;

    fn build(mut config: Config, _: Option<&Self>) -> Result<Self, Refusal> {
        let target = config.target;
        let (given, sought, bound) = match config.unknown {
            Unknown::Tasks => (
                config.stages,
                &mut config.tasks,
                msg!("speedup.error.stages"),
            ),
            Unknown::Processors => (
                config.tasks,
                &mut config.stages,
                msg!("speedup.error.tasks"),
            ),
            Unknown::Speedup | Unknown::Serial => {
                return Ok(Self {
                    config,
                    solved: None,
                });
            }
        };
        let exact = match f64::from(given) {
            _ if target == 1.0 => 1.0,
            given if target >= given => {
                return Err(
                    shared::unreachable(bound.with("target", target).with("given", given)).into(),
                );
            }
            given => shared::checked_count(pipeline_partner(target, given), MAX_COUNT.into())?,
        };
        *sought = whole_enough(exact) as u32;
        Ok(Self {
            config,
            solved: Some(exact),
        })
    }

    fn start(&self) -> Pipeline {
        Pipeline::new(self.config.stages, self.config.tasks)
    }

    fn results(&self, end: &Pipeline) -> Value {
        object(vec![
            ("speedup", end.speedup().into()),
            ("efficiency", (end.speedup() / f64::from(end.stages)).into()),
            (
                "throughput",
                (f64::from(end.tasks) / f64::from(end.cycle)).into(),
            ),
            ("cycles", end.cycle.into()),
            ("processors", end.stages.into()),
            ("n", end.tasks.into()),
            ("solved", self.solved.into()),
        ])
    }
}

impl View for Pipelining {
    fn narration(&self, now: &Pipeline) -> Vec<Msg> {
        let Pipeline {
            stages,
            tasks,
            cycle,
            finished,
            busy,
            ..
        } = *now;
        let message = match (now.task_in(1, cycle), now.task_in(stages, cycle)) {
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
        // Each window ends at the newest thing to see, or starts at 1.
        let window = |newest: u32, length: u32, all: u32| {
            let last = newest.max(length).min(all);
            last.saturating_sub(length) + 1..=last
        };
        let cycles = window(now.cycle, SHOWN_CYCLES, end.cycle);
        let stages = window(now.cycle, SHOWN_STAGES, now.stages);
        let picture = SpaceTime {
            first_cycle: *cycles.start(),
            first_stage: *stages.start(),
            tasks: stages
                .map(|stage| {
                    cycles
                        .clone()
                        .map(|cycle| now.task_in(stage, cycle))
                        .collect()
                })
                .collect(),
            cycle: now.cycle,
        };
        let panel = Panel::new(
            "space-time",
            msg!("speedup.pipeline.picture"),
            Width::TwoThirds,
            Body::SpaceTime(picture),
        );
        vec![Panel {
            headline: Some(msg!("speedup.pipeline.cycles", cycles = end.cycle)),
            ..panel
        }]
    }

    fn findings(&self, end: &Pipeline) -> Vec<Panel> {
        let figures = vec![
            Figure::new(end.stages, msg!("speedup.figure.stages")),
            Figure::new(end.tasks, msg!("speedup.figure.tasks")),
            Figure::new(
                f64::from(end.tasks) / f64::from(end.cycle),
                msg!("speedup.figure.throughput"),
            ),
            Figure::new(end.busy_total, msg!("speedup.figure.unpipelined")),
        ];
        let answer = shared::answer(
            end.speedup(),
            end.speedup() / f64::from(end.stages),
            figures,
            self.working(end),
        );
        answer.into_iter().chain(self.charts()).collect()
    }
}
