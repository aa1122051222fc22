//! Tasks through stages of any length, with the slow ones split or duplicated.

use super::running::Problem;
use super::times::{self, Clock, Times, Unit};
use super::{MAX_TASKS, lists};
use lockstep_lab::fields::Fields;
use lockstep_lab::joined;
use lockstep_parts::banks::gcd;
use lockstep_pipelines::stages::{Lane, Linear, Remedy};
use lockstep_protocol::{Control, Diagnostic, Msg, msg, number};

/// A step is the greatest common divisor of the stages' times. These many may make up a stage, and a run.
const MAX_STAGE_STEPS: u64 = 1_000_000;
const MAX_STEPS: u64 = 110_000_000;
const MAX_LANES: usize = 32;

/// Times are in thousandths of `unit`.
pub struct Config {
    /// `None` is a time to be found from `total`.
    times: Vec<Option<u64>>,
    unit: Option<Unit>,
    names: Vec<String>,
    tasks: u32,
    remedy: Remedy,
    total: u64,
}

pub fn declare(fields: &mut Fields) -> Config {
    let Times { each: times, unit } =
        fields.data("stages", "1 1 3 1", |field| field, times::stages);
    let tasks = fields.field("tasks").int(6, 1..=MAX_TASKS);
    let remedy = fields
        .field("remedy")
        .choice("pipeline.remedy", Remedy::None);
    let is_solving = times.contains(&None);
    let total = fields.when(is_solving, |fields| {
        fields
            .field("total")
            .list("15", |text| times::total(text, unit))
    });
    let names = fields
        .field("names")
        .folded()
        .parsed(Control::List, lists::names);
    Config {
        times,
        unit: total.unit,
        names,
        tasks,
        remedy,
        total: total.time,
    }
}

impl Config {
    fn filled(&self, unknown: u64) -> Vec<u64> {
        self.times
            .iter()
            .map(|time| time.unwrap_or(unknown))
            .collect()
    }

    fn total_time(&self, unknown: u64) -> u64 {
        let times = self.filled(unknown);
        let each = times.iter().copied();
        let interval = if self.remedy == Remedy::None {
            each.clone().max()
        } else {
            each.clone().min()
        };
        each.sum::<u64>() + u64::from(self.tasks - 1) * interval.unwrap_or(0)
    }

    /// The time of the unknown stages that gives the total. The total grows with it, so bisection finds it.
    fn solve(&self) -> Result<u64, Diagnostic> {
        let (mut low, mut high) = (1, self.total);
        while low < high {
            let middle = low.midpoint(high);
            if self.total_time(middle) < self.total {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        if self.total_time(low) == self.total {
            return Ok(low);
        }
        let clock = Clock {
            tick: 1,
            unit: self.unit,
        };
        let problem = if low == 1 {
            msg!(
                "pipeline.error.short",
                least = clock.text(self.total_time(0))
            )
        } else {
            msg!(
                "pipeline.error.total",
                unknown = clock.text(low),
                gives = clock.text(self.total_time(low))
            )
        };
        Err(Diagnostic::error("no-solution", problem).on("total"))
    }

    fn lane_name(&self, lane: &Lane) -> Msg {
        let name = self
            .names
            .get(lane.stage)
            .cloned()
            .unwrap_or_else(|| format!("S{}", lane.stage + 1));
        Msg::plain(if lane.pieces == 1 {
            name
        } else {
            format!("{name}.{}", lane.piece + 1)
        })
    }

    pub fn problem(self) -> Result<Problem, Diagnostic> {
        let unknown = if self.times.contains(&None) {
            Some(self.solve()?)
        } else {
            None
        };
        let times = self.filled(unknown.unwrap_or(0));
        let clock = Clock {
            tick: times.iter().copied().fold(0, gcd),
            unit: self.unit,
        };
        let steps = self.total_time(unknown.unwrap_or(0)) / clock.tick;
        if steps > MAX_STEPS || times.iter().any(|time| time / clock.tick > MAX_STAGE_STEPS) {
            let problem = msg!("pipeline.error.steps", step = clock.text(1_u32), steps);
            return Err(Diagnostic::error("limit", problem).on("stages"));
        }
        let ticks: Vec<u32> = times
            .iter()
            .map(|time| (time / clock.tick) as u32)
            .collect();
        let (lanes, tasks) = (Linear::lane_count(&ticks, self.remedy), self.tasks);
        if lanes > MAX_LANES {
            return Err(Diagnostic::error(
                "limit",
                msg!("pipeline.error.lanes", lanes, most = MAX_LANES),
            )
            .on("remedy"));
        }
        let pipeline = Linear::new(&ticks, self.remedy);
        let (schedule, interval) = (pipeline.schedule(tasks), clock.text(pipeline.interval));
        let pace = match self.remedy {
            Remedy::None => msg!("pipeline.work.slowest", interval),
            Remedy::Split => msg!("pipeline.work.split", interval),
            Remedy::Duplicate => msg!("pipeline.work.duplicate", interval),
        };
        let time = msg!(
            "pipeline.work.time",
            terms = joined(
                ticks.iter().map(|&ticks| number::exact(clock.time(ticks))),
                " + "
            ),
            tasks,
            interval = clock.time(pipeline.interval),
            time = clock.text(schedule.time())
        );
        let mut working = vec![pace, time];
        if let Some(unknown) = unknown {
            let (unknown, total) = (clock.text(unknown / clock.tick), clock.text(steps));
            working.push(msg!("pipeline.work.unknown", unknown, total));
        }
        Ok(Problem {
            lanes: pipeline
                .lanes
                .iter()
                .map(|lane| self.lane_name(lane))
                .collect(),
            serial: u64::from(tasks) * u64::from(ticks.iter().sum::<u32>()),
            clock,
            products: 0,
            results: vec![
                ("interval", clock.json(pipeline.interval)),
                (
                    "stage_times",
                    ticks.iter().map(|&ticks| clock.json(ticks)).collect(),
                ),
                ("unit", self.unit.map(Unit::name).into()),
            ],
            analysis: None,
            schedule,
            working,
        })
    }
}
