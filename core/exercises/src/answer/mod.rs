//! Answers as people type them, against the value that a lab reported.
//!
//! An answer is cut into `tokens`, whose words get their roles from a closed `vocabulary`. Then
//! `number`, `sequence` or `yes_no` finds what it states, leaving aside whatever only repeats the
//! question (`echo`). `judge` compares that with the lab's value. An answer that is not surely
//! understood is unreadable, and never wrong.

mod echo;
mod judge;
mod number;
mod numerals;
mod sequence;
mod tokens;
mod vocabulary;
mod yes_no;

pub use echo::Wording;
pub use judge::{Judge, Judgement};
pub use vocabulary::{is_letter, stem};

use lockstep_protocol::number::readable;
use lockstep_protocol::{Arg, Msg, Named, named};
use number::read_number;
use numerals::Comma;
use sequence::{read_bits, read_list};
use serde_json::Value;
use yes_no::read_yes_or_no;

/// The share by which an answer that need not be whole may be off.
const TOLERANCE: f64 = 0.01;
/// The one list that a generator asks for has this many entries.
const MAPPING_LENGTH: usize = 8;

named! {
    /// What kind of answer a question asks for.
    pub enum Form {
        Whole = "whole",
        Number = "number",
        /// A number from 0 to 1. One above 1 is a percentage without its sign.
        Share = "share",
        YesNo = "yes-no",
        List = "list",
        Bits = "bits",
        /// Whichever form suits the value.
        Any = "any",
    }
}

impl Form {
    /// Tells the student how to write the answer.
    pub fn hint(self, tolerance: Option<f64>) -> Msg {
        let name = if self == Self::Any && tolerance.is_some() {
            "any-within"
        } else {
            self.name()
        };
        let tolerance = Arg::Percent(tolerance.unwrap_or(TOLERANCE));
        Msg::within("exercises.form", name).with("tolerance", tolerance)
    }

    /// Writes a lab's value as a student would answer with it.
    pub fn show(self, value: &Value) -> String {
        match value {
            Value::String(text) if self == Self::Bits => text.matches(['0', '1']).collect(),
            Value::String(text) => text.trim().to_owned(),
            Value::Number(_) => {
                let value = value.as_f64().unwrap_or_default();
                readable(value).replace(',', "").replace('−', "-")
            }
            Value::Array(items) => {
                let shown: Vec<String> = items.iter().map(|item| self.show(item)).collect();
                shown.join(" ")
            }
            other => other.to_string(),
        }
    }

    /// Whether `text` could answer a question of this form, rightly or wrongly.
    pub fn can_read(self, text: &str, wording: &Wording) -> bool {
        match self {
            Self::Whole | Self::Number | Self::Share => {
                read_number(text, Comma::Thousands, wording).is_some()
            }
            Self::YesNo => read_yes_or_no(text, wording).is_some(),
            Self::List => read_list(text, MAPPING_LENGTH, wording).is_some(),
            Self::Bits => read_bits(text, wording).is_some(),
            Self::Any => [Self::Number, Self::YesNo, Self::List]
                .iter()
                .any(|form| form.can_read(text, wording)),
        }
    }
}
