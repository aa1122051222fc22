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

    /// `path` is `stdout`, or names a result, as `thread.index` and `mapping.3` do.
    pub(crate) fn value(&self, path: &str) -> Option<Value> {
        if path == "stdout" {
            return (self.status == "finished").then(|| self.stdout.as_str().into());
        }
        self.results
            .pointer(&format!("/{}", path.replace('.', "/")))
            .cloned()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    Correct,
    Wrong,
    /// A program that is right, but over its budget.
    Slow,
    Unreadable,
    Blank,
    /// The question itself has no answer.
    Broken,
}

impl Verdict {
    pub fn message(self) -> Msg {
        let names = ["correct", "wrong", "slow", "unreadable", "blank", "broken"];
        Msg::within("exercises.verdict", names[self as usize])
    }
}

#[derive(Clone, Debug)]
pub struct Mark {
    pub verdict: Verdict,
    pub message: Msg,
    /// The right answer, or for a task a program that passes.
    pub expected: Msg,
    /// The lab, at the step that shows why.
    pub link: String,
}
