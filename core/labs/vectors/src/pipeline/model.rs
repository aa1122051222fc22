//! A schedule playing out, whichever kind of pipeline it is for.

use super::clock::Clock;
use super::reservation::Analysis;
use lockstep_lab::{Model, Refusal, figures, object};
use lockstep_parts::counter::Counter;
use lockstep_pipelines::stages::Schedule;
use lockstep_protocol::{Arg, Diagnostic, Figure, Msg, msg};
use serde_json::Value;

/// What a mode makes of its fields.
pub struct Problem {
    pub schedule: Schedule,
    pub lanes: Vec<Msg>,
    /// The time with no overlap.
    pub serial: u64,
    /// The schedule and `serial` count this clock's ticks.
    pub clock: Clock,
    /// How many of the first tasks are multiplications.
    pub products: u32,
    /// The mode's own lines of the working. The first says why a task may have to wait.
    pub working: Vec<Msg>,
    /// The mode's own results.
    pub results: Vec<(&'static str, Value)>,
    pub analysis: Option<Analysis>,
}

pub struct Pipeline {
    pub problem: Problem,
    /// When the last task leaves.
    pub time: u32,
    /// The time spent working, summed over the lanes.
    pub busy: u64,
}

impl Pipeline {
    /// The tasks done in one of the user's units of time.
    pub fn throughput(&self) -> f64 {
        f64::from(self.problem.schedule.tasks) / self.problem.clock.time(self.time)
    }

    pub fn speedup(&self) -> f64 {
        self.problem.serial as f64 / f64::from(self.time)
    }

    /// The share of the space-time diagram that is filled.
    pub fn efficiency(&self) -> f64 {
        let area = f64::from(self.problem.schedule.lanes) * f64::from(self.time);
        self.busy as f64 / area
    }
}

impl Model for Pipeline {
    /// The problem is worked out only when the lab is built, and not whenever its form is drawn.
    type Config = Box<dyn FnOnce() -> Result<Problem, Diagnostic>>;
    type Machine = Counter;

    fn build(work_out: Self::Config, _: Option<&Self>) -> Result<Self, Refusal> {
        let problem = work_out()?;
        Ok(Self {
            time: problem.schedule.time(),
            busy: problem.schedule.busy(),
            problem,
        })
    }

    fn start(&self) -> Counter {
        Counter::up_to(self.time)
    }

    fn figures(&self, _: &Counter) -> Vec<Figure> {
        let clock = self.problem.clock;
        let label = match clock.unit_name() {
            Some(unit) => msg!("pin.figure.time-in", unit),
            None => msg!("pin.figure.time"),
        };
        let mut all = vec![Figure::new(clock.time(self.time), label)];
        all.extend(figures(vec![
            ("speedup", self.speedup().into()),
            ("efficiency", Arg::Percent(self.efficiency())),
            ("throughput", self.throughput().into()),
        ]));
        all
    }

    fn results(&self, _: &Counter) -> Value {
        let clock = self.problem.clock;
        let mut results = vec![
            ("cycles", clock.json(self.time)),
            ("serial_cycles", clock.json(self.problem.serial)),
            ("throughput", self.throughput().into()),
            ("speedup", self.speedup().into()),
            ("efficiency", self.efficiency().into()),
        ];
        results.extend_from_slice(&self.problem.results);
        object(results)
    }
}
