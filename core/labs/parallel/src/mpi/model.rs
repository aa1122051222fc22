//! Compiles a program for the ranks, and reads the results from its run.

use super::checks;
use super::config::Config;
use super::survey::Survey;
use lockstep_lab::{Model, Refusal, figures, object};
use lockstep_labs_c::files::Files;
use lockstep_labs_c::outlook::Outlook;
use lockstep_labs_c::{faults, folder, output};
use lockstep_mpi::{Mpi, MpiMachine, Rank};
use lockstep_protocol::{Diagnostic, Figure, msg};
use serde_json::Value;

/// A compiled program, with its sources and its machine at the start.
pub struct MpiProgram {
    pub(super) files: Files,
    pub(super) start: MpiMachine,
    // Only the view uses these two.
    pub(super) outlook: Outlook,
    pub(super) survey: Survey,
}

impl MpiProgram {
    /// The compiler's warnings, and any about the program's input.
    pub(super) fn run_warnings(&self, end: &MpiMachine) -> Vec<Diagnostic> {
        let mut warnings = self.files.warnings(&end.world.image.program);
        let console = &end.ranks[0].process.console;
        warnings.extend(output::input_warning(console, &end.world.settings.input));
        // Only rank 0 has any input to read.
        let others = &end.ranks[1..];
        if others.iter().any(|rank| rank.process.console.starved) {
            warnings.push(Diagnostic::warning("no-input", msg!("mpi.starved")));
        }
        warnings.extend(folder::warnings(&self.files, &end.world.folder));
        warnings
    }
}

impl Model for MpiProgram {
    type Config = Config;
    type Machine = MpiMachine;

    fn build(config: Config, previous: Option<&Self>) -> Result<Self, Refusal> {
        let files = Files::of_program(config.program, config.files, config.language);
        let earlier = previous.map(|model| (&model.files, &model.start.world.image.program));
        let program = files.compile_main(&Mpi, earlier)?;
        let start = MpiMachine::new(&program, config.settings).map_err(faults::too_large)?;
        Ok(Self {
            files,
            start,
            outlook: Outlook::default(),
            survey: Survey::default(),
        })
    }

    fn start(&self) -> MpiMachine {
        self.start.clone()
    }

    fn figures(&self, end: &MpiMachine) -> Vec<Figure> {
        figures(vec![
            ("microseconds", (end.time() as f64 / 1e3).into()),
            ("ranks", end.ranks.len().into()),
            ("messages", end.world.network.messages_sent.into()),
            ("bytes-sent", end.world.network.bytes_sent.into()),
        ])
    }

    fn results(&self, end: &MpiMachine) -> Value {
        let by_rank =
            |time: fn(&Rank) -> u64| -> Value { end.ranks.iter().map(|rank| time(rank)).collect() };
        let communication = by_rank(|rank| rank.communication_time);
        object(vec![
            ("cycles", end.time().into()),
            ("compute_cycles", by_rank(Rank::compute_time)),
            ("communication_cycles", communication),
            ("messages", end.world.network.messages_sent.into()),
            ("bytes", end.world.network.bytes_sent.into()),
            ("exit_code", end.exit_code().into()),
            ("stderr", end.world.console.text(true).into()),
            ("files", folder::results([&end.world.folder])),
        ])
    }

    fn reports(&self, end: &MpiMachine) -> Vec<Diagnostic> {
        let minor = end.world.reports.minor.iter();
        let problems = minor.map(|report| checks::explain(self, report));
        let of_threads = checks::of_threads(self, end).reports();
        problems
            .chain(of_threads)
            .chain(self.run_warnings(end))
            .collect()
    }

    fn fault(&self, end: &MpiMachine) -> Option<Diagnostic> {
        let report = end.world.reports.fatal.as_ref()?;
        let of_threads = checks::of_threads(self, end).fault();
        of_threads.or_else(|| Some(checks::explain(self, report)))
    }

    fn stdout(&self, end: &MpiMachine) -> String {
        end.world.console.text(false)
    }
}
