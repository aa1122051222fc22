//! A question whose answer is one of a lab's results.

use crate::answer::{Form, Judge, Judgement, Wording};
use crate::mark::{Mark, Outcome, Verdict};
use lockstep_protocol::{Msg, msg};
use serde_json::Value;

pub const WORKING: &str = "working";
const MOST_ASKABLE: usize = 200;
const LONGEST_ASKABLE: usize = 400;

/// The step at which a lab shows why an answer is wrong.
#[derive(Clone, Copy)]
pub enum Why {
    /// Wherever the link opens by itself.
    Opening,
    End,
    /// The answer counts steps, so the one that it names shows what is still to do.
    StepGiven,
    /// The answer has an entry for each step.
    FirstWrongEntry,
}

pub struct Figure {
    pub link: String,
    pub result: String,
    pub form: Form,
    pub tolerance: Option<f64>,
    pub why: Why,
    /// The panel that has the working, and its link if that is another.
    pub panel: &'static str,
    pub worked_as: Option<String>,
}

impl Figure {
    pub fn mark(&self, answer: &str, wording: &Wording, outcome: &Outcome) -> Mark {
        let Some(value) = outcome.value(&self.result).filter(is_answer) else {
            let message = msg!(
                "exercises.mark.broken",
                result = &*self.result,
                problem = outcome.first_error()
            );
            return Mark {
                verdict: Verdict::Broken,
                message,
                expected: Msg::plain(""),
                link: self.link.clone(),
            };
        };
        let judge = Judge {
            form: self.form,
            tolerance: self.tolerance,
            wording,
        };
        let (verdict, message, clue) = match judge.judge(answer, &value) {
            Ok(Judgement::Right) => (Verdict::Correct, msg!("exercises.mark.correct"), f64::MAX),
            Ok(Judgement::Wrong(clue)) => (Verdict::Wrong, msg!("exercises.mark.wrong"), clue),
            Err(problem) => (Verdict::Unreadable, problem, f64::MAX),
        };
        let step = match self.why {
            Why::Opening => None,
            Why::End => Some(u64::MAX),
            Why::StepGiven => Some(clue as u64),
            Why::FirstWrongEntry => Some((clue + 1.0) as u64),
        };
        let step = step
            .map(|step| format!("&step={}", step.min(outcome.steps)))
            .unwrap_or_default();
        let expected = match value {
            Value::Bool(true) => msg!("exercises.yes"),
            Value::Bool(false) => msg!("exercises.no"),
            _ => Msg::plain(self.form.show(&value)),
        };
        Mark {
            verdict,
            message,
            expected,
            link: self.link.clone() + &step,
        }
    }
}

fn is_answer(value: &Value) -> bool {
    match value {
        Value::Null | Value::Object(_) => false,
        Value::String(text) => !text.trim().is_empty(),
        Value::Array(items) => !items.is_empty() && items.iter().all(is_answer),
        _ => true,
    }
}

/// The results that a question may ask for, each as its path and its value. The outermost come first.
pub fn askable(outcome: &Outcome) -> Vec<(String, String)> {
    let stdout = outcome.value("stdout").unwrap_or_default();
    let mut queue = vec![
        ("stdout".to_owned(), &stdout),
        (String::new(), &outcome.results),
    ];
    let (mut found, mut next) = (Vec::new(), 0);
    while let Some((path, value)) = queue
        .get(next)
        .cloned()
        .filter(|_| found.len() < MOST_ASKABLE)
    {
        next += 1;
        let within = |key: &str| {
            if path.is_empty() {
                key.to_owned()
            } else {
                format!("{path}.{key}")
            }
        };
        match value {
            _ if is_answer(value) => found.push((path, Form::Any.show(value))),
            Value::Object(parts) => {
                queue.extend(parts.iter().map(|(key, part)| (within(key), part)))
            }
            Value::Array(parts) => queue.extend(
                parts
                    .iter()
                    .take(8)
                    .enumerate()
                    .map(|(at, part)| (within(&at.to_string()), part)),
            ),
            _ => {}
        }
    }
    found.retain(|(_, text)| text.len() <= LONGEST_ASKABLE);
    found
}
