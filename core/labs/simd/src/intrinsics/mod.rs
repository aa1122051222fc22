//! C programs with x86 intrinsics.

mod arrays;
mod checks;
mod config;
mod debugging;
mod model;
mod operation;
mod tabs;
mod variables;
mod working;

pub use config::{Config, declare};
pub use model::SimdProgram;

use super::shared;
use lockstep_cc::Pos;
use lockstep_intrinsics::SimdMachine;
use lockstep_lab::debugger::Debugger;
use lockstep_lab::lens::Lens;
use lockstep_lab::opening::Opening;
use lockstep_lab::{Concealed, Example, Lab, Model, Refusal, View, figures, setup};
use lockstep_labs_c::threads::hosted;
use lockstep_labs_c::{folder, folder_panel, language, output};
use lockstep_parts::Machine;
use lockstep_protocol::forecast::Forecast;
use lockstep_protocol::simd::Moment;
use lockstep_protocol::{Cursor, Diagnostic, Figure, Msg, Panel, Width, msg};
use serde_json::Value;

macro_rules! examples {
    ($($name:literal),*) => {
        &[$(($name, &[("program", include_str!(concat!("examples/", $name, ".c")))]),)*]
    };
}

const EXAMPLES: &[Example] =
    examples!["add", "brighten", "dot", "mask", "transpose", "aligned-bug"];

pub const LAB: Lab = Lab {
    name: "intrinsics",
    examples: EXAMPLES,
    declare: |fields| setup::<SimdProgram>(declare(fields)),
};

/// Returns the place where the run went wrong, or else that of the statement that this step ran.
fn pos(now: &SimdMachine) -> Option<Pos> {
    if let Some(report) = &now.reports.fatal {
        return Some(report.pos);
    }
    let statement = now.host.statement?;
    Some(now.host.image.statements[statement as usize].pos)
}

impl Model for SimdProgram {
    type Config = Config;
    type Machine = SimdMachine;

    fn build(config: Config, previous: Option<&Self>) -> Result<Self, Refusal> {
        Self::new(config, previous)
    }

    fn start(&self) -> SimdMachine {
        self.start.clone()
    }

    fn figures(&self, end: &SimdMachine) -> Vec<Figure> {
        let all = end.counter.all();
        figures(vec![
            ("operations", all.total().into()),
            ("scalar-operations", all.scalar.into()),
            ("vector-operations", all.vector.into()),
        ])
    }

    fn results(&self, end: &SimdMachine) -> Value {
        working::results(end)
    }

    fn reports(&self, end: &SimdMachine) -> Vec<Diagnostic> {
        let minor = end.reports.minor.iter();
        let explained = minor.map(|report| checks::explain(self, report));
        let of_threads = checks::of_threads(self, end).reports();
        explained
            .chain(of_threads)
            .chain(warnings(self, end))
            .collect()
    }

    fn fault(&self, end: &SimdMachine) -> Option<Diagnostic> {
        let report = end.reports.fatal.as_ref()?;
        let of_threads = checks::of_threads(self, end).fault();
        of_threads.or_else(|| Some(checks::explain(self, report)))
    }

    fn stdout(&self, end: &SimdMachine) -> String {
        end.process.console.text(false)
    }
}

impl View for SimdProgram {
    lockstep_labs_c::view_variables!();

    fn forecast(&mut self, end: &SimdMachine) -> Option<Forecast> {
        Some(
            self.outlook
                .forecast(end, &self.files, &end.settings.arguments),
        )
    }

    /// The lab opens on the first thing that went wrong, or else on the first intrinsic that does
    /// more than move a vector.
    fn opening(&self, end: &SimdMachine) -> Opening {
        match end.reports.minor.iter().chain(&end.reports.fatal).next() {
            Some(report) => Opening::at(report.step),
            None => end.first_computation.map_or(Opening::END, Opening::at),
        }
    }

    fn narration(&self, now: &SimdMachine) -> Vec<Msg> {
        if let Some(problem) = checks::of_threads(self, now).found_in(now.step) {
            return vec![problem];
        }
        let mut reports = now.reports.fatal.iter().chain(&now.reports.minor);
        if let Some(report) = reports.find(|report| report.step == now.step) {
            return vec![checks::explain(self, report).message];
        }
        if now.halted() {
            return vec![msg!("c.step.ended", status = now.host.status.unwrap_or(0))];
        }
        let sentence = if now.step == 0 {
            msg!("intrinsics.step.start")
        } else if now.host.fast_forwarded {
            msg!("intrinsics.step.hurried")
        } else if let Some(done) = now.fresh() {
            shared::sentence(&operation::shown(now, done))
        } else {
            msg!("intrinsics.step.scalar")
        };
        let sentence = hosted::in_thread(sentence, now.threads.as_ref());
        match pos(now) {
            Some(pos) => vec![self.files.at(pos, sentence)],
            None => vec![sentence],
        }
    }

    fn language(&self) -> Option<&'static str> {
        Some(language::of(&self.start.host.image.program))
    }

    fn pictures(&self, now: &SimdMachine, end: &SimdMachine, lens: &Lens) -> Vec<Panel> {
        let shown = now.recent.back().map(|done| operation::shown(now, done));
        let moment = if now.fresh().is_some() {
            Moment::Now
        } else {
            Moment::Earlier
        };
        let wires = shared::wires(shown.as_ref(), moment, lens, Width::Half);
        let [first, last] = shared::by_interest(wires, arrays::panel(now, lens));
        let mut panels = vec![
            first,
            variables::vectors(now, lens),
            checks::panel(self, end),
            last,
        ];
        let folder = folder_panel::panel(&[&now.process.folder], &[&end.process.folder], lens);
        panels.extend(folder);
        panels
    }

    fn conceal(&self, now: &SimdMachine, step: &mut Concealed) {
        step.pictures.push(output::so_far(&now.process.console));
    }

    fn findings(&self, end: &SimdMachine) -> Vec<Panel> {
        let output = output::panel(
            &end.process.console,
            &[],
            warnings(self, end),
            end.host.status,
        );
        vec![output, working::panel(self, end)]
    }

    fn cursor(&self, now: &SimdMachine) -> Cursor {
        let line = pos(now).filter(|pos| pos.file == 0).map(|pos| pos.line);
        Cursor {
            ran: line,
            next: None,
        }
    }

    fn debugger(&self) -> Option<&dyn Debugger<SimdMachine>> {
        Some(self)
    }
}

fn warnings(model: &SimdProgram, end: &SimdMachine) -> Vec<Diagnostic> {
    let mut warnings = model.files.warnings(&end.host.image.program);
    warnings.extend(output::input_warning(
        &end.process.console,
        &end.settings.input,
    ));
    warnings.extend(folder::warnings(&model.files, &end.process.folder));
    warnings
}
