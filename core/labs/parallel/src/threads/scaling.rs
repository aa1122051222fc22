//! Speedup against threads, from running the program again on each number of them.

use super::config::SWEEP;
use lockstep_lab::rerun;
use lockstep_parts::Machine;
use lockstep_protocol::{Axis, Body, Chart, Edit, Note, Panel, Series, Tone, Width, msg};
use lockstep_threads::{Settings, ThreadMachine};

/// A longer program is run again only on request.
const LONGEST_UNASKED: u64 = 20_000_000;
const COUNTS: [u32; 6] = [1, 2, 4, 8, 12, 16];

pub struct Scaling {
    has_cores: bool,
    is_asked: bool,
    /// The threads of the last run that was begun, and that run unless it is over.
    threads: u32,
    running: Option<ThreadMachine>,
    /// The threads and the time of each run that reached its end.
    times: Vec<(u32, u64)>,
    /// On one thread: the time in which only one could have worked.
    pub serial_time: u64,
    /// No run had more threads than the first.
    is_fixed: bool,
    first_team: usize,
}

impl Scaling {
    pub fn new(has_cores: bool, is_asked: bool) -> Self {
        let (threads, running, times, serial_time, first_team) = Default::default();
        Self {
            has_cores,
            is_asked,
            threads,
            running,
            times,
            serial_time,
            is_fixed: true,
            first_team,
        }
    }

    fn is_too_long(&self, end: &ThreadMachine) -> bool {
        !self.is_asked && end.instructions > LONGEST_UNASKED
    }

    /// Does a little more. `None` when all is done.
    pub fn advance(&mut self, end: &ThreadMachine) -> Option<f32> {
        if self.running.is_none() {
            return self.begin_next(end);
        }
        if let Some(run) = rerun(&mut self.running).filter(|run| run.reports.fatal.is_none()) {
            if self.threads == 1 {
                (self.serial_time, self.first_team) = (run.serial_time, run.workers.len());
            }
            self.is_fixed &= run.workers.len() == self.first_team;
            self.times.push((self.threads, run.time));
        }
        Some(self.threads as f32 / (end.settings.threads.max(16) + 1) as f32)
    }

    fn begin_next(&mut self, end: &ThreadMachine) -> Option<f32> {
        let own = &*end.settings;
        if !end.halted() || end.reports.fatal.is_some() || self.is_too_long(end) {
            return None;
        }
        let threads = COUNTS
            .into_iter()
            .chain([own.threads])
            .filter(|&count| count > self.threads)
            .min()?;
        let cores = if self.has_cores {
            own.cores.min(threads)
        } else {
            threads
        };
        // Threads that spin can take any number of instructions.
        let (limit, choices) = (
            own.limit.min(8 * end.instructions + 1_000_000),
            Default::default(),
        );
        let settings = Settings {
            threads,
            cores,
            limit,
            choices,
            checks: false,
            ..own.clone()
        };
        (self.threads, self.running) = (
            threads,
            ThreadMachine::new(&end.image.program, settings).ok(),
        );
        Some(0.0)
    }

    pub fn time_on(&self, threads: u32) -> Option<u64> {
        self.times
            .iter()
            .find(|(own, _)| *own == threads)
            .map(|(_, time)| (*time).max(1))
    }

    pub fn serial_share(&self) -> Option<f64> {
        Some(self.serial_time as f64 / self.time_on(1)? as f64)
    }

    pub fn panel(&self, end: &ThreadMachine) -> Panel {
        let panel = Panel::new("speedup", msg!("threads.speedup"), Width::Half, Body::Empty);
        let (Some(alone), Some(serial)) = (self.time_on(1), self.serial_share()) else {
            let note = match self.is_too_long(end) && end.reports.fatal.is_none() {
                true => Note::from(msg!("threads.speedup.long"))
                    .offering(msg!("threads.speedup.draw"), vec![Edit::set(SWEEP, 1)]),
                false => msg!("threads.speedup.none").into(),
            };
            return Panel {
                notes: vec![note],
                ..panel
            };
        };
        let point =
            |&(threads, time): &(u32, u64)| (f64::from(threads), alone as f64 / time.max(1) as f64);
        let mark = self
            .times
            .iter()
            .find(|(threads, _)| *threads == end.settings.threads)
            .map(point);
        let measured = Series::new(
            msg!("threads.speedup.measured"),
            Tone::Main,
            self.times.iter().map(point).collect(),
        );
        let law = (1..=self.threads)
            .map(f64::from)
            .map(|threads| (threads, amdahl(serial, threads)))
            .collect();
        let name = msg!(
            "threads.speedup.amdahl",
            serial = lockstep_protocol::Arg::Percent(serial)
        );
        let chart = Chart {
            x: Axis::new(
                if self.is_fixed {
                    msg!("threads.axis.cores")
                } else {
                    msg!("threads.field.threads")
                },
                false,
            ),
            y: Axis::new(msg!("threads.speedup"), false),
            series: vec![
                Series { mark, ..measured },
                Series::new(name, Tone::Reference, law),
            ],
            sets: Some("threads".to_owned()),
        };
        let notes = Vec::from_iter(
            self.is_fixed
                .then(|| msg!("threads.speedup.fixed", count = self.first_team).into()),
        );
        let headline =
            mark.map(|(threads, speedup)| msg!("threads.speedup.headline", speedup, threads));
        Panel {
            body: Body::Chart(chart),
            headline,
            notes,
            ..panel
        }
    }
}

pub fn amdahl(serial: f64, threads: f64) -> f64 {
    1.0 / (serial + (1.0 - serial) / threads)
}
