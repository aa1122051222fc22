//! Tasks through stages of any length, with the slow ones split or duplicated.

use super::clock::Clock;
use super::model::Problem;
use super::times::{self, Times, Unit};
use super::{MAX_TASKS, lists, stage_name};
use lockstep_lab::fields::Fields;
use lockstep_lab::joined;
use lockstep_parts::banks::gcd;
use lockstep_pipelines::stages::{Lane, Linear, Remedy};
use lockstep_protocol::{Control, Diagnostic, Msg, msg, number};

/// The most ticks in one stage. A tick is the greatest common divisor of the stages' times.
const MAX_STAGE_STEPS: u64 = 1_000_000;
/// The most ticks in a whole run.
const MAX_STEPS: u64 = 110_000_000;
const MAX_LANES: usize = 32;

/// Times are in thousandths of `unit`.
pub struct Config {
    /// Each stage's time. `None` is a time that is to be found from `total`.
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
    /// The stages' times, with this value for those that are unknown.
    fn filled(&self, unknown: u64) -> Vec<u64> {
        self.times
            .iter()
            .map(|time| time.unwrap_or(unknown))
            .collect()
    }

    /// The first task takes the sum of the stages, and each later one ends an interval after it.
    fn total_time(&self, unknown: u64) -> u64 {
        let times = self.filled(unknown);
        let first_task: u64 = times.iter().sum();
        first_task + u64::from(self.tasks - 1) * self.remedy.interval(&times)
    }

    /// The time of the unknown stages that gives the total. The total grows with it, so bisection
    /// finds it.
    fn solve(&self) -> Result<u64, Diagnostic> {
        let mut low = 1;
        let mut high = self.total;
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
        let mut name = match self.names.get(lane.stage) {
            Some(name) => name.clone(),
            None => stage_name(lane.stage),
        };
        if lane.pieces > 1 {
            name += &format!(".{}", lane.piece + 1);
        }
        Msg::plain(name)
    }

    /// Finds the longest tick that measures every stage, and returns it with the stages in ticks.
    fn in_ticks(&self, unknown: u64) -> Result<(Clock, Vec<u32>), Diagnostic> {
        let times = self.filled(unknown);
        let tick = times.iter().copied().fold(0, gcd);
        let clock = Clock {
            tick,
            unit: self.unit,
        };
        let steps = self.total_time(unknown) / tick;
        if steps > MAX_STEPS || times.iter().any(|time| time / tick > MAX_STAGE_STEPS) {
            let problem = msg!("pipeline.error.steps", step = clock.text(1_u32), steps);
            return Err(Diagnostic::error("limit", problem).on("stages"));
        }
        let ticks = times.iter().map(|time| (time / tick) as u32).collect();
        Ok((clock, ticks))
    }

    pub fn problem(self) -> Result<Problem, Diagnostic> {
        let is_solving = self.times.contains(&None);
        let unknown = if is_solving { self.solve()? } else { 0 };
        let (clock, ticks) = self.in_ticks(unknown)?;
        let lanes = Linear::lane_count(&ticks, self.remedy);
        if lanes > MAX_LANES {
            let problem = msg!("pipeline.error.lanes", lanes, most = MAX_LANES);
            return Err(Diagnostic::error("limit", problem).on("remedy"));
        }
        let pipeline = Linear::new(&ticks, self.remedy);
        let schedule = pipeline.schedule(self.tasks);

        let mut working = self.working(clock, &ticks, pipeline.interval, schedule.time());
        if is_solving {
            let unknown = clock.text(unknown / clock.tick);
            let total = clock.text(self.total / clock.tick);
            working.push(msg!("pipeline.work.unknown", unknown, total));
        }
        let stage_times = ticks.iter().map(|&ticks| clock.json(ticks)).collect();
        let lanes = pipeline.lanes.iter().map(|lane| self.lane_name(lane));
        Ok(Problem {
            schedule,
            lanes: lanes.collect(),
            serial: u64::from(self.tasks) * u64::from(ticks.iter().sum::<u32>()),
            clock,
            products: 0,
            working,
            results: vec![
                ("interval", clock.json(pipeline.interval)),
                ("stage_times", stage_times),
                ("unit", self.unit.map(Unit::name).into()),
            ],
            analysis: None,
        })
    }

    /// What sets the pace, and how the whole time follows from it.
    fn working(&self, clock: Clock, stages: &[u32], interval: u32, time: u32) -> Vec<Msg> {
        let pace = match self.remedy {
            Remedy::None => msg!("pipeline.work.slowest"),
            Remedy::Split => msg!("pipeline.work.split"),
            Remedy::Duplicate => msg!("pipeline.work.duplicate"),
        };
        let terms = stages.iter().map(|&ticks| number::exact(clock.time(ticks)));
        vec![
            pace.with("interval", clock.text(interval)),
            msg!(
                "pipeline.work.time",
                terms = joined(terms, " + "),
                tasks = self.tasks,
                interval = clock.time(interval),
                time = clock.text(time)
            ),
        ]
    }
}
