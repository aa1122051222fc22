//! What a run reported, and the mark that follows from it.

use lockstep_protocol::Msg;
use serde::{Deserialize, Serialize};
use serde_json::Value;

/// A lab's report, as the API gives it.
#[derive(Clone, Debug, Default, Deserialize)]
pub struct Outcome {
    pub status: String,
    pub steps: u64,
    pub stdout: String,
    pub diagnostics: Vec<Problem>,
    pub results: Value,
}

/// One of the diagnostics in a report.
#[derive(Clone, Debug, Deserialize)]
pub struct Problem {
    pub severity: String,
    pub message: String,
}

impl Outcome {
    pub(crate) fn first_error(&self) -> &str {
        self.diagnostics
            .iter()
            .find(|problem| problem.severity == "error")
            .map_or("", |error| &error.message)
    }

    /// The value at `path`, which is `stdout` or names a result, as `thread.index` and `mapping.3`
    /// do.
    pub(crate) fn value(&self, path: &str) -> Option<Value> {
        if path != "stdout" {
            let pointer = format!("/{}", path.replace('.', "/"));
            return self.results.pointer(&pointer).cloned();
        }
        // A program that did not finish may have had more to print.
        if self.status != "finished" {
            return None;
        }
        Some(self.stdout.as_str().into())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    Correct,
    Wrong,
    /// The program is right, but over its budget.
    Slow,
    /// The answer was not understood, so a person must mark it.
    Unreadable,
    Blank,
    /// The question itself has no answer.
    Broken,
}

impl Verdict {
    pub fn message(self) -> Msg {
        let name = match self {
            Self::Correct => "correct",
            Self::Wrong => "wrong",
            Self::Slow => "slow",
            Self::Unreadable => "unreadable",
            Self::Blank => "blank",
            Self::Broken => "broken",
        };
        Msg::within("exercises.verdict", name)
    }
}

#[derive(Clone, Debug)]
pub struct Mark {
    pub verdict: Verdict,
    pub message: Msg,
    /// The right answer, or for a task a program that passes.
    pub expected: Msg,
    /// The link to the lab, at the step that shows why.
    pub link: String,
}
