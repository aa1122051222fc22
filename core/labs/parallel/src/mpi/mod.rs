//! C programs that pass messages with MPI.

mod chart;
mod checks;
mod config;
mod contents;
mod job;
mod narration;
mod survey;
mod team;
mod working;

use config::Config;
use job::Job;
use lockstep_lab::lens::Lens;
use lockstep_lab::{Example, Lab, Model, Refusal, View, setup};
use lockstep_labs_c::{output, time};
use lockstep_mpi::{Effect, MpiMachine};
use lockstep_parts::Machine;
use lockstep_protocol::forecast::Forecast;
use lockstep_protocol::{Cursor, Diagnostic, Edit, Msg, Panel, Stride, msg};
use serde_json::Value;

macro_rules! examples {
    ($($name:literal $(: $key:literal = $value:literal)?),*) => {
        &[$(($name, &[("program", include_str!(concat!("examples/", $name, ".c"))), $(($key, $value))?]),)*]
    };
}

const EXAMPLES: &[Example] = examples![
    "pi",
    "ring",
    "ping-pong": "ranks" = "2",
    "collectives": "ranks" = "8",
    "halo",
    "workers",
    "grid": "ranks" = "6",
    "deadlock-bug",
    "buffered-bug": "ranks" = "2",
    "types-bug": "ranks" = "2"
];

pub const LAB: Lab = Lab {
    name: "mpi",
    examples: EXAMPLES,
    declare: |fields| setup::<Job>(config::declare(fields)),
};

/// In the unit that suits it.
fn duration(nanoseconds: u64) -> Msg {
    let (unit, name) = unit_for(nanoseconds);
    Msg::within("mpi.time", name).with("value", nanoseconds as f64 / unit)
}

/// Latencies are given in microseconds, so nothing is shown in less.
fn unit_for(nanoseconds: u64) -> (f64, &'static str) {
    let unit = time::unit_for(nanoseconds.max(time::MICROSECONDS_FROM));
    (unit.nanoseconds, unit.name)
}

impl Model for Job {
    type Config = Config;
    type Machine = MpiMachine;

    fn build(config: Config, previous: Option<&Self>) -> Result<Self, Refusal> {
        Self::new(config, previous)
    }

    fn start(&self) -> MpiMachine {
        self.start.clone()
    }

    fn results(&self, end: &MpiMachine) -> Value {
        working::results(end)
    }

    fn reports(&self, end: &MpiMachine) -> Vec<Diagnostic> {
        let minor = end.world.reports.minor.iter();
        minor
            .map(|report| checks::explain(self, report))
            .chain(warnings(self, end))
            .collect()
    }

    fn fault(&self, end: &MpiMachine) -> Option<Diagnostic> {
        end.world
            .reports
            .fatal
            .as_ref()
            .map(|report| checks::explain(self, report))
    }

    fn stdout(&self, end: &MpiMachine) -> String {
        end.world.console.text(false)
    }
}

impl View for Job {
    fn survey(&mut self, end: &MpiMachine) -> Option<f32> {
        self.survey.advance(end)
    }

    fn forecast(&mut self, end: &MpiMachine) -> Option<Forecast> {
        Some(
            self.outlook
                .forecast(end, &self.files, &end.world.settings.arguments),
        )
    }

    /// The first thing that went wrong, or else the last message to be received.
    fn opening_step(&self, end: &MpiMachine) -> u64 {
        let fatal = end.world.reports.fatal.as_ref();
        let reported = fatal
            .or(end.world.reports.minor.first())
            .map(|report| report.step);
        let received = end
            .world
            .network
            .log
            .journeys
            .iter()
            .filter_map(|journey| journey.received);
        reported.or(received.max()).unwrap_or(u64::MAX)
    }

    fn narration(&self, now: &MpiMachine) -> Vec<Msg> {
        vec![narration::sentence(self, now)]
    }

    fn pictures(&self, now: &MpiMachine, end: &MpiMachine, lens: &Lens) -> Vec<Panel> {
        // A run that is too long for the log is drawn from what the machine remembers at this step.
        let whole = if end.world.network.log.horizon.is_none() {
            end
        } else {
            now
        };
        let waits = checks::waits(self, end);
        // There is room for a deadlock's picture, or for a message that no one asked to see.
        let chosen = contents::chosen(now, whole, lens)
            .filter(|_| waits.is_none() || lens.message.is_some());
        let mut panels = vec![chart::panel(self, now, whole, end, chosen, lens)];
        panels.extend(waits);
        panels.extend(chosen.map(|journey| contents::panel(self, now, journey, lens)));
        panels.extend([checks::panel(self, end), team::panel(self, now, lens)]);
        panels
    }

    fn findings(&self, end: &MpiMachine) -> Vec<Panel> {
        let output = output::panel(
            &end.world.console,
            &[],
            warnings(self, end),
            Some(end.exit_code()),
        );
        [output, working::panel(self, end)]
            .into_iter()
            .chain(self.survey.charts(end))
            .collect()
    }

    fn cursor(&self, now: &MpiMachine) -> Cursor {
        let line = narration::pos(now)
            .filter(|pos| pos.file == 0)
            .map(|pos| pos.line);
        Cursor {
            ran: line,
            next: line,
        }
    }

    fn measure(&self, now: &MpiMachine, _: u8) -> u64 {
        now.world.handled
    }

    fn strides(&self, now: &MpiMachine) -> Vec<Stride> {
        let is_at_one = matches!(
            now.latest,
            Some((_, Effect::Sent(_) | Effect::Received(_), _))
        );
        vec![Stride {
            label: msg!("mpi.stride"),
            back: (now.world.step > 0)
                .then(|| Edit::reach(0, now.world.handled - u64::from(is_at_one))),
            forward: (!now.halted()).then(|| Edit::reach(0, now.world.handled + 1)),
        }]
    }
}

fn warnings(job: &Job, end: &MpiMachine) -> Vec<Diagnostic> {
    let mut warnings = job.files.warnings(&end.world.image.program);
    warnings.extend(output::input_warning(
        &end.ranks[0].process.console,
        &end.world.settings.input,
    ));
    if end
        .ranks
        .iter()
        .skip(1)
        .any(|rank| rank.process.console.starved)
    {
        warnings.push(Diagnostic::warning("no-input", msg!("mpi.starved")));
    }
    warnings
}
