//! Compiles a program for the multicore, and reads the results from its run.

use super::checks;
use super::config::Config;
use super::scaling::Scaling;
use super::times::TimeUse;
use lockstep_lab::{Model, Refusal, figures, object};
use lockstep_labs_c::files::Files;
use lockstep_labs_c::outlook::Outlook;
use lockstep_labs_c::{faults, folder, output};
use lockstep_protocol::{Diagnostic, Figure};
use lockstep_threads::{Multicore, ThreadMachine};
use serde_json::Value;

/// A compiled program, with its sources and its machine at the start.
pub struct ThreadedProgram {
    pub(super) files: Files,
    pub(super) start: ThreadMachine,
    // Only the view uses these two.
    pub(super) outlook: Outlook,
    pub(super) scaling: Scaling,
}

impl ThreadedProgram {
    /// The compiler's warnings, and any about the program's input.
    pub(super) fn run_warnings(&self, end: &ThreadMachine) -> Vec<Diagnostic> {
        let mut warnings = self.files.warnings(&end.image.program);
        let console = &end.process.console;
        warnings.extend(output::input_warning(console, &end.settings.input));
        warnings.extend(folder::warnings(&self.files, &end.process.folder));
        warnings
    }
}

impl Model for ThreadedProgram {
    type Config = Config;
    type Machine = ThreadMachine;

    fn build(config: Config, previous: Option<&Self>) -> Result<Self, Refusal> {
        let files = Files::of_program(config.program, config.files, config.language);
        let earlier = previous.map(|model| (&model.files, &model.start.image.program));
        let program = files.compile_main(&Multicore, earlier)?;
        let start = ThreadMachine::new(&program, config.settings).map_err(faults::too_large)?;
        Ok(Self {
            files,
            start,
            outlook: Outlook::default(),
            scaling: Scaling::new(config.scaling),
        })
    }

    fn start(&self) -> ThreadMachine {
        self.start.clone()
    }

    fn figures(&self, end: &ThreadMachine) -> Vec<Figure> {
        let workers = end.workers.iter();
        let waits = workers.map(|worker| TimeUse::AwaitingLock.of(worker));
        figures(vec![
            ("microseconds", (end.time as f64 / 1e3).into()),
            ("threads", end.workers.len().into()),
            ("instructions", end.instructions.into()),
            ("lock-waits", (waits.sum::<u64>() as f64 / 1e3).into()),
        ])
    }

    fn results(&self, end: &ThreadMachine) -> Value {
        let by_thread = |time_use: TimeUse| -> Value {
            let workers = end.workers.iter();
            workers.map(|worker| time_use.of(worker)).collect()
        };
        object(vec![
            ("cycles", end.time.into()),
            ("instructions", end.instructions.into()),
            ("threads", end.workers.len().into()),
            ("working", by_thread(TimeUse::Working)),
            ("lock_waits", by_thread(TimeUse::AwaitingLock)),
            ("files", folder::results([&end.process.folder])),
        ])
    }

    fn reports(&self, end: &ThreadMachine) -> Vec<Diagnostic> {
        let findings = checks::findings(&self.files, end).into_iter();
        let problems = findings.map(|finding| finding.problem);
        problems.chain(self.run_warnings(end)).collect()
    }

    fn fault(&self, end: &ThreadMachine) -> Option<Diagnostic> {
        let report = end.reports.fatal.as_ref()?;
        Some(checks::explain(&self.files, end, report))
    }

    fn stdout(&self, end: &ThreadMachine) -> String {
        end.process.console.text(false)
    }
}
