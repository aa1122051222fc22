//! OpenMP and Pthreads programs.

mod checks;
mod config;
mod job;
mod lanes;
mod loops;
mod names;
mod narration;
mod scaling;
mod team;
mod working;

use config::Config;
use job::Job;
use lockstep_cc::Pos;
use lockstep_lab::lens::Lens;
use lockstep_lab::{Example, Lab, Model, Refusal, View, setup};
use lockstep_labs_c::output;
use lockstep_parts::Machine;
use lockstep_protocol::forecast::Forecast;
use lockstep_protocol::{Cursor, Diagnostic, Edit, Msg, Panel, Stride, msg};
use lockstep_threads::ThreadMachine;
use serde_json::Value;

macro_rules! examples {
    ($($name:literal),*) => {
        &[$(($name, &[("program", include_str!(concat!("examples/", $name, ".c")))]),)*]
    };
}

const EXAMPLES: &[Example] = examples![
    "integral",
    "hello",
    "schedules",
    "critical",
    "stencil",
    "tasks",
    "private-bug",
    "lost-update-bug",
    "queue",
    "deadlock-bug"
];

pub const LAB: Lab = Lab {
    name: "threads",
    examples: EXAMPLES,
    declare: |fields| setup::<Job>(config::declare(fields)),
};

fn thread(who: usize) -> Msg {
    msg!("threads.thread", who = who.to_string())
}

/// The statement that this step ran, or the place where the run went wrong.
fn pos(now: &ThreadMachine) -> Option<Pos> {
    let ran = now.workers[now.current]
        .host
        .statement
        .map(|statement| now.image.statements[statement as usize].pos);
    now.reports.fatal.as_ref().map(|report| report.pos).or(ran)
}

impl Model for Job {
    type Config = Config;
    type Machine = ThreadMachine;

    fn build(config: Config, previous: Option<&Self>) -> Result<Self, Refusal> {
        Self::new(config, previous)
    }

    fn start(&self) -> ThreadMachine {
        self.start.clone()
    }

    fn results(&self, end: &ThreadMachine) -> Value {
        working::results(end)
    }

    fn reports(&self, end: &ThreadMachine) -> Vec<Diagnostic> {
        checks::all(self, end)
            .into_iter()
            .map(|(_, problem)| problem)
            .chain(warnings(self, end))
            .collect()
    }

    fn fault(&self, end: &ThreadMachine) -> Option<Diagnostic> {
        end.reports
            .fatal
            .as_ref()
            .map(|report| checks::explain(self, end, report))
    }

    fn stdout(&self, end: &ThreadMachine) -> String {
        end.process.console.text(false)
    }
}

impl View for Job {
    fn survey(&mut self, end: &ThreadMachine) -> Option<f32> {
        self.scaling.advance(end)
    }

    fn forecast(&mut self, end: &ThreadMachine) -> Option<Forecast> {
        Some(
            self.outlook
                .forecast(end, &self.files, &end.settings.arguments),
        )
    }

    /// The first thing that went wrong, or else the last moment at which all the threads are at work.
    fn opening_step(&self, end: &ThreadMachine) -> u64 {
        let deadlock = end.reports.fatal.as_ref().map(|report| report.step);
        let wrong = deadlock
            .or(end.first_loss)
            .or(checks::all(self, end).first().map(|(step, _)| *step));
        wrong.or(end.all_at_work).unwrap_or(u64::MAX)
    }

    fn narration(&self, now: &ThreadMachine) -> Vec<Msg> {
        narration::of(self, now)
    }

    fn pictures(&self, now: &ThreadMachine, end: &ThreadMachine, lens: &Lens) -> Vec<Panel> {
        let first = checks::waits(self, now).unwrap_or_else(|| lanes::panel(now, end, lens));
        let last = [team::panel(self, now, end, lens), checks::panel(self, end)];
        [first]
            .into_iter()
            .chain(loops::panel(self, now, end))
            .chain(last)
            .collect()
    }

    fn findings(&self, end: &ThreadMachine) -> Vec<Panel> {
        let output = output::panel(&end.process.console, &[], warnings(self, end), end.status);
        let mut panels = vec![output, self.scaling.panel(end), working::panel(self, end)];
        if end.reports.fatal.is_none() {
            panels.push(working::times(end));
        }
        panels
    }

    fn cursor(&self, now: &ThreadMachine) -> Cursor {
        let line = |pos: Option<Pos>| pos.filter(|pos| pos.file == 0).map(|pos| pos.line);
        Cursor {
            ran: line(pos(now)),
            next: line((!now.halted()).then(|| now.workers[now.next].next_pos())),
        }
    }

    fn measure(&self, now: &ThreadMachine, _: u8) -> u64 {
        now.phases
    }

    fn strides(&self, now: &ThreadMachine) -> Vec<Stride> {
        let back = (now.step > 0).then(|| Edit::reach(0, now.phases.saturating_sub(1)));
        vec![Stride {
            label: msg!("threads.stride"),
            back,
            forward: (!now.halted()).then(|| Edit::reach(0, now.phases + 1)),
        }]
    }
}

fn warnings(job: &Job, end: &ThreadMachine) -> Vec<Diagnostic> {
    let mut warnings = job.files.warnings(&end.image.program);
    warnings.extend(output::input_warning(
        &end.process.console,
        &end.settings.input,
    ));
    warnings
}
