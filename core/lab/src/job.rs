//! A run from start to finish with no pictures, for the API.

use crate::lens::Lens;
use crate::model::object;
use crate::run::Run;
use lockstep_protocol::{Diagnostic, Msg, msg};
use serde::Serialize;
use serde_json::Value;

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Status {
    Finished,
    /// A field or the program has a mistake, so nothing ran.
    Invalid,
    /// The run went wrong, or a check found an error in it.
    Fault,
    /// The run was stopped for being too long or too large.
    Limit,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Report {
    pub status: Status,
    pub steps: u64,
    pub stdout: String,
    pub diagnostics: Vec<Diagnostic>,
    /// An object, which is empty unless the run came to its end.
    pub results: Value,
}

pub struct Job {
    /// There is no run if the form has an error.
    pub(crate) run: Option<Box<dyn Run>>,
    pub(crate) diagnostics: Vec<Diagnostic>,
    pub(crate) lens: Lens,
    pub(crate) max_steps: u64,
}

impl Job {
    /// Works until the run is over (true) or `has_time` says no (false).
    pub fn advance(&mut self, has_time: &mut dyn FnMut() -> bool) -> bool {
        let Some(run) = &mut self.run else {
            return true;
        };
        while run.extend(self.max_steps).is_some() {
            if !has_time() {
                return false;
            }
        }
        true
    }

    /// The sentences of one of the lab's panels, such as `working`, once the run has come to its end.
    pub fn working(&self, id: &str) -> Vec<Msg> {
        let Some(run) = self.run.as_ref().filter(|run| run.halted()) else {
            return Vec::new();
        };
        let mut panels = run.findings(&self.lens).panels;
        panels.append(&mut run.frame(&self.lens).pictures);

        let mut sentences = Vec::new();
        for panel in panels.iter().filter(|panel| panel.id == id) {
            for note in &panel.notes {
                sentences.push(note.text.clone());
            }
        }
        sentences
    }

    /// Does whatever is left of the run, and reports on it.
    pub fn finish(mut self) -> Report {
        self.advance(&mut || true);
        self.report()
    }

    fn report(&self) -> Report {
        let mut report = Report {
            status: Status::Invalid,
            steps: 0,
            stdout: String::new(),
            diagnostics: self.diagnostics.clone(),
            results: object(vec![]),
        };
        let Some(run) = &self.run else {
            return report;
        };
        report.steps = run.steps();
        report.stdout = run.stdout();

        if !run.halted() {
            let message = msg!("run.limit", limit = self.max_steps);
            report.status = Status::Limit;
            report.diagnostics.push(Diagnostic::error("limit", message));
        } else if let Some(fault) = run.fault() {
            report.status = match &*fault.code {
                "limit" => Status::Limit,
                _ => Status::Fault,
            };
            report.diagnostics.push(fault);
        } else {
            report.status = Status::Finished;
            report.diagnostics.append(&mut run.warnings());
            report.results = run.results();
        }

        let mut problems = run.reports();
        if problems.iter().any(Diagnostic::is_error) {
            report.status = Status::Fault;
        }
        report.diagnostics.append(&mut problems);
        report
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Model, Refusal, View, setup};
    use lockstep_parts::counter::Counter;
    use lockstep_protocol::Panel;

    /// Takes three steps, and reports its one problem.
    struct Reporter(Diagnostic);

    impl Model for Reporter {
        type Config = Diagnostic;
        type Machine = Counter;

        fn build(problem: Diagnostic, _: Option<&Self>) -> Result<Self, Refusal> {
            Ok(Self(problem))
        }

        fn start(&self) -> Counter {
            Counter::up_to(3)
        }

        fn figures(&self, _: &Counter) -> Vec<lockstep_protocol::Figure> {
            Vec::new()
        }

        fn results(&self, _: &Counter) -> Value {
            object(vec![])
        }

        fn reports(&self, _: &Counter) -> Vec<Diagnostic> {
            vec![self.0.clone()]
        }
    }

    impl View for Reporter {
        fn narration(&self, _: &Counter) -> Vec<Msg> {
            Vec::new()
        }

        fn pictures(&self, _: &Counter, _: &Counter, _: &Lens) -> Vec<Panel> {
            Vec::new()
        }

        fn findings(&self, _: &Counter) -> Vec<Panel> {
            Vec::new()
        }
    }

    #[test]
    fn reports_come_last_whatever_the_status_and_an_error_is_a_fault() {
        let [error, warning] =
            [Diagnostic::error, Diagnostic::warning].map(|new| new("data-race", Msg::plain(0)));
        for (problem, max_steps, status) in [
            (&warning, 3, Status::Finished),
            (&warning, 2, Status::Limit),
            (&error, 3, Status::Fault),
            (&error, 2, Status::Fault),
        ] {
            let run = setup::<Reporter>(problem.clone())(None, 0).ok();
            let report = Job {
                run,
                diagnostics: Vec::new(),
                lens: Lens::default(),
                max_steps,
            }
            .finish();
            assert_eq!(
                (report.status, report.diagnostics.last()),
                (status, Some(problem))
            );
        }
    }
}
