//! A question whose answer is one of a lab's results.

use crate::answer::{Form, Judge, Judgement, Wording};
use crate::mark::{Mark, Outcome, Verdict};
use lockstep_protocol::{Msg, msg};
use serde_json::Value;
use std::collections::VecDeque;

/// The panel in which most labs show their working.
pub const WORKING: &str = "working";
/// A lecturer is offered at most this many results, each of at most this many bytes.
const MOST_ASKABLE: usize = 200;
const LONGEST_ASKABLE: usize = 400;
/// Of an array that cannot be asked for as a whole, this many items are looked into.
const ITEMS_OFFERED: usize = 8;

/// The step at which a lab shows why an answer is wrong.
#[derive(Clone, Copy)]
pub enum Why {
    /// The step at which the link opens by itself.
    Opening,
    End,
    /// The answer counts steps, so the one that it names shows what is still to do.
    StepGiven,
    /// The answer has an entry for each step.
    FirstWrongEntry,
}

pub struct Figure {
    /// The link that runs the lab.
    pub link: String,
    /// The path of the result that is the answer, such as `thread.index`.
    pub result: String,
    pub form: Form,
    pub tolerance: Option<f64>,
    pub why: Why,
    /// The panel that has the working.
    pub panel: &'static str,
    /// The link that has the working, if it is not `link`.
    pub worked_as: Option<String>,
}

impl Figure {
    pub fn mark(&self, answer: &str, wording: &Wording, outcome: &Outcome) -> Mark {
        let Some(value) = outcome.value(&self.result).filter(is_answer) else {
            return self.broken(outcome);
        };
        let judge = Judge {
            form: self.form,
            tolerance: self.tolerance,
            wording,
        };
        let (verdict, message, clue) = match judge.judge(answer, &value) {
            Ok(Judgement::Right) => (Verdict::Correct, msg!("exercises.mark.correct"), None),
            Ok(Judgement::Wrong { clue }) => {
                (Verdict::Wrong, msg!("exercises.mark.wrong"), Some(clue))
            }
            Err(problem) => (Verdict::Unreadable, problem, None),
        };
        let expected = match value {
            Value::Bool(true) => msg!("exercises.yes"),
            Value::Bool(false) => msg!("exercises.no"),
            _ => Msg::plain(self.form.show(&value)),
        };
        Mark {
            verdict,
            message,
            expected,
            link: self.link_to_why(clue, outcome.steps),
        }
    }

    /// The mark for a question whose lab did not report the result.
    fn broken(&self, outcome: &Outcome) -> Mark {
        let result = self.result.as_str();
        let problem = outcome.first_error();
        Mark {
            verdict: Verdict::Broken,
            message: msg!("exercises.mark.broken", result, problem),
            expected: Msg::plain(""),
            link: self.link.clone(),
        }
    }

    /// The lab at the step that explains the answer. Only a wrong answer has a `clue`.
    fn link_to_why(&self, clue: Option<f64>, last_step: u64) -> String {
        let step = match (self.why, clue) {
            (Why::Opening, _) => return self.link.clone(),
            (Why::End, _) | (_, None) => last_step,
            (Why::StepGiven, Some(step)) => step as u64,
            (Why::FirstWrongEntry, Some(entry)) => (entry + 1.0) as u64,
        };
        format!("{}&step={}", self.link, step.min(last_step))
    }
}

/// Whether a student could type this value.
fn is_answer(value: &Value) -> bool {
    match value {
        Value::Null | Value::Object(_) => false,
        Value::String(text) => !text.trim().is_empty(),
        Value::Array(items) => !items.is_empty() && items.iter().all(is_answer),
        _ => true,
    }
}

/// The results that a question may ask for, each as its path and its value. The outermost come
/// first.
pub fn askable(outcome: &Outcome) -> Vec<(String, String)> {
    let stdout = outcome.value("stdout").unwrap_or_default();
    let mut queue = VecDeque::from([
        ("stdout".to_owned(), &stdout),
        (String::new(), &outcome.results),
    ]);
    let mut found = Vec::new();
    while found.len() < MOST_ASKABLE
        && let Some((path, value)) = queue.pop_front()
    {
        if is_answer(value) {
            found.push((path, Form::Any.show(value)));
        } else if let Value::Object(parts) = value {
            // A path cannot hold a file's name, which has dots of its own.
            for (key, part) in parts.iter().filter(|(key, _)| *key != "files") {
                queue.push_back((child_path(&path, key), part));
            }
        } else if let Value::Array(items) = value {
            for (index, item) in items.iter().take(ITEMS_OFFERED).enumerate() {
                queue.push_back((child_path(&path, &index.to_string()), item));
            }
        }
    }
    found.retain(|(_, text)| text.len() <= LONGEST_ASKABLE);
    found
}

fn child_path(parent: &str, key: &str) -> String {
    if parent.is_empty() {
        key.to_owned()
    } else {
        format!("{parent}.{key}")
    }
}
