//! Speedup against threads, from running the program again on each number of them.

use super::config::{SWEEP, THREADS};
use lockstep_lab::rerun;
use lockstep_parts::Machine;
use lockstep_protocol::{Arg, Axis, Body, Chart, Edit, Note, Panel, Series, Tone, Width, msg};
use lockstep_threads::{Settings, ThreadMachine};
use std::collections::BTreeMap;

/// A program of more instructions than this is run again only on request.
const LONGEST_UNASKED: u64 = 20_000_000;
/// These numbers of threads are tried, as well as the user's own.
const THREAD_COUNTS: [u32; 6] = [1, 2, 4, 8, 12, 16];

pub struct ScalingOptions {
    /// The number of cores, if the user has set it. Otherwise each thread has its own.
    pub most_cores: Option<u32>,
    /// The user has asked for the chart, however long the program is.
    pub even_if_long: bool,
}

/// A rerun that reached its end.
struct Sample {
    threads: u32,
    /// The time that it took, which is at least 1.
    time: u64,
    /// The part of that time in which only one thread could have worked.
    serial_time: u64,
    /// How many threads the program really used.
    threads_used: usize,
}

/// The run on one thread, which the others are compared with.
pub struct Baseline {
    pub time: u64,
    pub serial_time: u64,
}

impl Baseline {
    pub fn serial_share(&self) -> f64 {
        self.serial_time as f64 / self.time as f64
    }

    /// The most speedup that Amdahl's law allows.
    pub fn amdahl_bound(&self, threads: u32) -> f64 {
        let serial = self.serial_share();
        1.0 / (serial + (1.0 - serial) / f64::from(threads))
    }
}

pub struct Scaling {
    options: ScalingOptions,
    /// The number of threads in the last rerun that was begun.
    threads: u32,
    /// This is the machine of the last rerun, until that rerun is over.
    running: Option<ThreadMachine>,
    /// The samples, in order of their numbers of threads.
    samples: Vec<Sample>,
}

impl Scaling {
    pub fn new(options: ScalingOptions) -> Self {
        Self {
            options,
            threads: 0,
            running: None,
            samples: Vec::new(),
        }
    }

    fn is_too_long(&self, end: &ThreadMachine) -> bool {
        !self.options.even_if_long && end.instructions > LONGEST_UNASKED
    }

    /// Does a little more. Returns the share done, or `None` when there is no more.
    pub fn advance(&mut self, end: &ThreadMachine) -> Option<f32> {
        if self.running.is_none() {
            return self.begin_next(end);
        }
        if let Some(run) = rerun(&mut self.running)
            && run.reports.fatal.is_none()
        {
            self.samples.push(Sample {
                threads: self.threads,
                time: run.time.max(1),
                serial_time: run.serial_time,
                threads_used: run.workers.len(),
            });
        }
        let usual_most = THREAD_COUNTS[THREAD_COUNTS.len() - 1];
        let most = end.settings.threads.max(usual_most);
        Some(self.threads as f32 / (most + 1) as f32)
    }

    fn begin_next(&mut self, end: &ThreadMachine) -> Option<f32> {
        if !end.halted() || end.reports.fatal.is_some() || self.is_too_long(end) {
            return None;
        }
        let own = &*end.settings;
        let counts = THREAD_COUNTS.into_iter().chain([own.threads]);
        let threads = counts.filter(|&count| count > self.threads).min()?;
        let settings = Settings {
            threads,
            cores: self.options.most_cores.unwrap_or(threads).min(threads),
            // Threads that spin can take any number of instructions, so a rerun is cut short.
            limit: own.limit.min(8 * end.instructions + 1_000_000),
            choices: BTreeMap::new(),
            checks: false,
            ..own.clone()
        };
        self.threads = threads;
        self.running = ThreadMachine::new(&end.image.program, settings).ok();
        Some(0.0)
    }

    fn sample(&self, threads: u32) -> Option<&Sample> {
        self.samples.iter().find(|sample| sample.threads == threads)
    }

    pub fn time_on(&self, threads: u32) -> Option<u64> {
        Some(self.sample(threads)?.time)
    }

    pub fn baseline(&self) -> Option<Baseline> {
        let alone = self.sample(1)?;
        Some(Baseline {
            time: alone.time,
            serial_time: alone.serial_time,
        })
    }

    /// The program's number of threads, if that was the same in every rerun. Then the reruns
    /// differed only in their cores.
    fn fixed_threads(&self) -> Option<usize> {
        let first = self.samples.first()?.threads_used;
        if self.samples.iter().any(|own| own.threads_used != first) {
            return None;
        }
        Some(first)
    }

    pub fn panel(&self, end: &ThreadMachine) -> Panel {
        let mut panel = Panel::new("speedup", msg!("threads.speedup"), Width::Half, Body::Empty);
        let Some(baseline) = self.baseline() else {
            panel.notes.push(self.why_no_chart(end));
            return panel;
        };

        let point = |sample: &Sample| {
            let speedup = baseline.time as f64 / sample.time as f64;
            (f64::from(sample.threads), speedup)
        };
        let points = self.samples.iter().map(point).collect();
        let mut measured = Series::new(msg!("threads.speedup.measured"), Tone::Main, points);
        measured.mark = self.sample(end.settings.threads).map(point);
        if let Some((threads, speedup)) = measured.mark {
            panel.headline = Some(msg!("threads.speedup.headline", speedup, threads));
        }

        let mut x_label = msg!("threads.field.threads");
        if let Some(count) = self.fixed_threads() {
            x_label = msg!("threads.axis.cores");
            let note = msg!("threads.speedup.fixed", count);
            panel.notes.push(note.into());
        }
        panel.body = Body::Chart(Chart {
            x: Axis::new(x_label, false),
            y: Axis::new(msg!("threads.speedup"), false),
            series: vec![measured, self.amdahl_series(&baseline)],
            sets: Some(THREADS.to_owned()),
        });
        panel
    }

    fn amdahl_series(&self, baseline: &Baseline) -> Series {
        let serial = Arg::Percent(baseline.serial_share());
        let point = |threads: u32| (f64::from(threads), baseline.amdahl_bound(threads));
        let points = (1..=self.threads).map(point).collect();
        let name = msg!("threads.speedup.amdahl", serial);
        Series::new(name, Tone::Reference, points)
    }

    fn why_no_chart(&self, end: &ThreadMachine) -> Note {
        if self.is_too_long(end) && end.reports.fatal.is_none() {
            Note::from(msg!("threads.speedup.long"))
                .offering(msg!("threads.speedup.draw"), vec![Edit::set(SWEEP, 1)])
        } else {
            msg!("threads.speedup.none").into()
        }
    }
}
