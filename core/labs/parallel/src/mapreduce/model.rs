//! Compiles the user's functions into a job, and reads the results from its run.

use super::config::Config;
use super::rerun::Reruns;
use super::wording::whole_text;
use super::{checks, results};
use lockstep_cc::ir::Program;
use lockstep_lab::{Model, Refusal, figures};
use lockstep_labs_c::files::Files;
use lockstep_labs_c::{faults, folder};
use lockstep_mapreduce::{Framework, Interface, MapReduceMachine, Plan, records};
use lockstep_protocol::{Diagnostic, Figure};
use serde_json::Value;
use std::rc::Rc;

/// A compiled program, with its machine at the start and the runs that it is compared with.
pub struct MapReduceProgram {
    /// The user's files, and last of all the driver.
    pub(super) files: Files,
    pub(super) program: Rc<Program>,
    pub(super) start: MapReduceMachine,
    pub(super) reruns: Reruns,
}

impl MapReduceProgram {
    pub(super) fn compiler_warnings(&self) -> Vec<Diagnostic> {
        self.files.warnings(&self.program)
    }

    fn has_users_files(&self, files: &Files) -> bool {
        let own = &self.files.all;
        own[..own.len() - 1] == files.all && self.files.language == files.language
    }
}

/// The driver depends on which functions the program has, so it is first compiled without one.
fn interface_of(files: &Files) -> Result<Interface, Refusal> {
    let undriven = files.compile(&Framework, false)?;
    let interface = Interface::of(&undriven)
        .map_err(|problem| files.diagnostic(problem.code, problem.pos, problem.message))?;
    Ok(interface)
}

impl Model for MapReduceProgram {
    type Config = Config;
    type Machine = MapReduceMachine;

    fn build(config: Config, previous: Option<&Self>) -> Result<Self, Refusal> {
        let mut files = Files::of_program(config.program, config.files, config.language);
        let interface = match previous {
            Some(model) if model.has_users_files(&files) => model.start.plan.interface.clone(),
            _ => interface_of(&files)?,
        };
        files.add_driver(interface.driver());
        let earlier = previous.map(|model| (&model.files, &model.program));
        let program = files.compile_unless(earlier, &Framework, true)?;
        let plan = Plan::new(&program, interface, records(&config.text), config.settings)
            .map_err(faults::too_large)?;
        Ok(Self {
            files,
            program,
            reruns: Reruns::of(&plan),
            start: MapReduceMachine::new(plan),
        })
    }

    /// The API too is told of a combiner that changes the answer, so that rerun is made here.
    fn prepare(&mut self) -> Option<f32> {
        if !self.start.plan.combines() {
            return None;
        }
        self.reruns.other_combiner.as_mut()?.advance()
    }

    fn start(&self) -> MapReduceMachine {
        self.start.clone()
    }

    fn figures(&self, end: &MapReduceMachine) -> Vec<Figure> {
        let totals = results::Totals::of(end);
        figures(vec![
            ("ticks", totals.makespan.into()),
            ("bytes-shuffled", totals.bytes_shuffled.into()),
            ("network-bytes", totals.network_bytes.into()),
            ("attempts", end.attempts.len().into()),
        ])
    }

    fn results(&self, end: &MapReduceMachine) -> Value {
        results::json(end)
    }

    fn reports(&self, end: &MapReduceMachine) -> Vec<Diagnostic> {
        let faults = end.minor.iter().map(|fault| checks::explain(self, fault));
        let mut reports: Vec<Diagnostic> = faults.collect();
        reports.extend(checks::wrong_combiner(self, end));
        reports.extend(self.compiler_warnings());
        if let Some(lacking) = results::folders(end).find(|own| !own.missing().is_empty()) {
            reports.extend(folder::warnings(&self.files, lacking));
        }
        reports
    }

    fn fault(&self, end: &MapReduceMachine) -> Option<Diagnostic> {
        Some(checks::explain(self, end.fatal.as_ref()?))
    }

    /// Each pair of the output is a line, with a tab between its key and its value.
    fn stdout(&self, end: &MapReduceMachine) -> String {
        let mut lines = String::new();
        for pair in end.output().sorted() {
            lines += &format!("{}\t{}\n", whole_text(&pair.key), pair.value.text());
        }
        lines
    }
}
