//! A schedule playing out, whichever kind of pipeline it is for.

use super::reservation::Analysis;
use super::times::Clock;
use lockstep_lab::lens::Lens;
use lockstep_lab::{Model, Refusal, View, object};
use lockstep_parts::counter::Counter;
use lockstep_pipelines::stages::{Schedule, Slot};
use lockstep_protocol::diagrams::{Gantt, Mark, Picture, Span};
use lockstep_protocol::{Arg, Body, Diagnostic, Figure, Msg, Note, Panel, Width, msg};
use serde_json::Value;

const SHOWN_STEPS: u32 = 36;

/// What a mode makes of its fields.
pub struct Problem {
    pub schedule: Schedule,
    pub lanes: Vec<Msg>,
    /// The time with no overlap.
    pub serial: u64,
    /// The schedule and `serial` count its ticks, and a tick is one step.
    pub clock: Clock,
    /// The first tasks, this many, are multiplications.
    pub products: u32,
    /// Its first line says why a task may have to wait.
    pub working: Vec<Msg>,
    pub results: Vec<(&'static str, Value)>,
    pub analysis: Option<Analysis>,
}

pub struct Running {
    problem: Problem,
    time: u32,
    busy: u64,
}

impl Running {
    fn rates(&self) -> [f64; 3] {
        let (
            time,
            Problem {
                schedule, serial, ..
            },
        ) = (f64::from(self.time), &self.problem);
        [
            f64::from(schedule.tasks) / self.problem.clock.time(self.time),
            *serial as f64 / time,
            self.busy as f64 / (f64::from(schedule.lanes) * time),
        ]
    }

    fn chart(&self, now: u32, width: Width) -> Panel {
        let Problem {
            schedule,
            lanes,
            clock,
            products,
            ..
        } = &self.problem;
        let length = self.time.min(SHOWN_STEPS);
        let first = now.saturating_sub(length);
        // The first stage is at the bottom, as the textbooks draw it.
        let span = |slot: &Slot| Span {
            lane: schedule.lanes - 1 - slot.lane,
            time: (slot.start.into(), slot.end.into()),
            label: slot.task.to_string().into(),
            mark: if slot.task <= *products {
                Mark::Written
            } else {
                Mark::Busy
            },
            job: slot.task,
            newest: false,
        };
        let spans = schedule
            .slots
            .iter()
            .filter(|slot| slot.end > first && slot.start < first + length)
            .map(span)
            .collect();
        let legend = [
            (Mark::Written, msg!("pipeline.multiplying")),
            (Mark::Busy, msg!("pipeline.adding")),
        ];
        let gantt = Gantt {
            now: Some(now.into()),
            legend: legend.into_iter().filter(|_| *products > 0).collect(),
            ..Gantt::new(
                lanes.iter().rev().cloned().collect(),
                (first.into(), (first + length).into()),
                clock
                    .unit_name()
                    .map_or(msg!("pipeline.axis"), |unit| msg!("pipeline.axis-in", unit)),
                spans,
            )
        };
        let picture = Picture::ScaledGantt {
            gantt,
            tick: clock.time(1_u32),
        };
        let panel = Panel::new(
            "space-time",
            msg!("speedup.pipeline.picture"),
            width,
            picture.into(),
        );
        Panel {
            headline: Some(msg!("pipeline.time", time = clock.text(self.time))),
            ..panel
        }
    }
}

impl Model for Running {
    type Config = Box<dyn FnOnce() -> Result<Problem, Diagnostic>>;
    type Machine = Counter;

    fn build(problem: Self::Config, _: Option<&Self>) -> Result<Self, Refusal> {
        let problem = problem()?;
        Ok(Self {
            time: problem.schedule.time(),
            busy: problem.schedule.busy(),
            problem,
        })
    }

    fn start(&self) -> Counter {
        Counter::up_to(self.time)
    }

    fn results(&self, _: &Counter) -> Value {
        let [throughput, speedup, efficiency] = self.rates();
        let shared = vec![
            ("cycles", self.problem.clock.json(self.time)),
            (
                "serial_cycles",
                self.problem.clock.json(self.problem.serial),
            ),
            ("throughput", throughput.into()),
            ("speedup", speedup.into()),
            ("efficiency", efficiency.into()),
        ];
        object([shared, self.problem.results.clone()].concat())
    }
}

impl View for Running {
    fn narration(&self, now: &Counter) -> Vec<Msg> {
        let Problem {
            schedule, clock, ..
        } = &self.problem;
        let (end, tasks) = (now.at, schedule.tasks);
        let Some(start) = end.checked_sub(1) else {
            return vec![msg!("pipeline.say.start", tasks)];
        };
        let by_task = || schedule.slots.chunk_by(|a, b| a.task == b.task);
        let entering =
            by_task().find(|slots| slots.iter().map(|slot| slot.start).min() == Some(start));
        let leaving = by_task().find(|slots| slots.iter().map(|slot| slot.end).max() == Some(end));
        let busy = schedule
            .slots
            .iter()
            .filter(|slot| slot.start <= start && start < slot.end)
            .count();
        let waiting = by_task()
            .next_back()
            .is_some_and(|last| last.iter().all(|slot| slot.start > start));
        let entry = match entering {
            Some(slots) => Some(msg!("pipeline.say.enters", task = slots[0].task)),
            None => waiting.then(|| self.problem.working[0].clone()),
        };
        let exit = leaving.map(|slots| msg!("pipeline.say.leaves", task = slots[0].task));
        [msg!(
            "pipeline.say.busy",
            start = clock.time(start),
            end = clock.text(end),
            busy,
            lanes = schedule.lanes
        )]
        .into_iter()
        .chain(entry)
        .chain(exit)
        .collect()
    }

    fn pictures(&self, now: &Counter, _: &Counter, _: &Lens) -> Vec<Panel> {
        let time = now.at;
        match &self.problem.analysis {
            Some(analysis) => {
                vec![
                    analysis.table(),
                    analysis.diagram(time),
                    self.chart(time, Width::TwoThirds),
                ]
            }
            None => vec![self.chart(time, Width::TwoThirds)],
        }
    }

    fn findings(&self, _: &Counter) -> Vec<Panel> {
        let (
            Problem {
                schedule,
                serial,
                working,
                clock,
                ..
            },
            [throughput, speedup, efficiency],
        ) = (&self.problem, self.rates());
        let rate_label = match clock.unit_name() {
            Some(unit) => msg!("pipeline.figure.throughput-in", unit),
            None => msg!("pipeline.figure.throughput"),
        };
        let rate: Arg = match clock.unit_name() {
            Some(unit) => msg!("pipeline.per-unit", throughput, unit).into(),
            None => throughput.into(),
        };
        let figures = vec![
            Figure::new(
                msg!("speedup.times", speedup),
                msg!("speedup.figure.speedup"),
            ),
            Figure::new(Arg::Percent(efficiency), msg!("speedup.figure.efficiency")),
            Figure::new(throughput, rate_label),
            Figure::new(clock.text(*serial), msg!("pipeline.figure.serial")),
        ];
        let (time, tasks, lanes) = (clock.time(self.time), schedule.tasks, schedule.lanes);
        let rates = [
            msg!("pipeline.work.throughput", tasks, time, throughput = rate),
            msg!(
                "pipeline.work.speedup",
                serial = clock.time(*serial),
                time,
                speedup
            ),
            msg!(
                "pipeline.work.efficiency",
                busy = clock.time(self.busy),
                lanes,
                time,
                efficiency = Arg::Percent(efficiency)
            ),
        ];
        let notes = working
            .iter()
            .cloned()
            .chain(rates)
            .map(Note::from)
            .collect();
        vec![
            Panel::new(
                "answer",
                msg!("speedup.answer"),
                Width::Third,
                Body::Figures(figures),
            ),
            Panel::of_notes("working", msg!("speedup.working"), Width::Full, notes),
        ]
    }
}
