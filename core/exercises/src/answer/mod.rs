//! Answers as people type them, against the value that a lab reported.

mod echo;
mod number;
mod numerals;
mod sequence;
mod tokens;
mod vocabulary;
mod yes_no;

pub use echo::Wording;
pub use vocabulary::{is_letter, stem};

use crate::text::unguarded;
use lockstep_protocol::number::readable;
use lockstep_protocol::{Arg, Msg, Named, named};
use lockstep_typed::{self as typed, excerpt, normalised};
use number::{Stated, read_number};
use numerals::Comma;
use sequence::{is_in_cycles, read_bits, read_list};
use serde_json::Value;
use yes_no::read_yes_or_no;

/// The share by which an answer that need not be whole may be off.
pub const TOLERANCE: f64 = 0.01;
/// The entries of the one list that a generator asks for.
const MAPPING_LENGTH: usize = 8;

named! {
    pub enum Form {
        Whole = "whole",
        Number = "number",
        /// From 0 to 1. A number above 1 is a percentage without its sign.
        Share = "share",
        YesNo = "yes-no",
        List = "list",
        Bits = "bits",
        /// Whichever suits the value.
        Any = "any",
    }
}

pub enum Judgement {
    Right,
    /// With the number given, or the place of the first wrong entry of a list.
    Wrong(f64),
}

impl Judgement {
    fn of(is_right: bool) -> Self {
        if is_right {
            Self::Right
        } else {
            Self::Wrong(0.0)
        }
    }
}

/// Why an answer cannot be read: the end of a key that starts with `exercises.unreadable`.
type Cause = &'static str;

impl Form {
    pub fn hint(self, tolerance: Option<f64>) -> Msg {
        let name = if self == Self::Any && tolerance.is_some() {
            "any-within"
        } else {
            self.name()
        };
        let tolerance = Arg::Percent(tolerance.unwrap_or(TOLERANCE));
        Msg::within("exercises.form", name).with("tolerance", tolerance)
    }

    pub fn show(self, value: &Value) -> String {
        match value {
            Value::String(text) if self == Self::Bits => text.matches(['0', '1']).collect(),
            Value::String(text) => text.trim().to_owned(),
            Value::Number(_) => {
                let value = value.as_f64().unwrap_or_default();
                readable(value).replace(',', "").replace('−', "-")
            }
            Value::Array(items) => items
                .iter()
                .map(|item| self.show(item))
                .collect::<Vec<_>>()
                .join(" "),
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

/// How one question's answers are read and compared.
pub struct Judge<'a> {
    pub form: Form,
    pub tolerance: Option<f64>,
    pub wording: &'a Wording,
}

impl Judge<'_> {
    /// The error says why `answer` cannot be read.
    pub fn judge(&self, answer: &str, expected: &Value) -> Result<Judgement, Msg> {
        let text = unguarded(answer);
        let judged = if let Some(wanted) = expected.as_f64() {
            self.number(&text, wanted)
        } else if let Some(wanted) = expected.as_bool() {
            let given = read_yes_or_no(&text, self.wording).ok_or("yes-no");
            given.map(|given| Judgement::of(given == wanted))
        } else if self.form == Form::Bits {
            self.bits(&text, &self.form.show(expected))
        } else if let Some(wanted) = flat_numbers(expected) {
            self.list(&text, &wanted)
        } else {
            Ok(Judgement::of(
                essence(answer) == essence(&self.form.show(expected)),
            ))
        };
        judged.map_err(|cause| {
            Msg::within("exercises.unreadable", cause).with("text", excerpt(answer))
        })
    }

    fn is_near(&self, given: f64, wanted: f64) -> bool {
        let is_count = match self.form {
            Form::Any | Form::List => wanted.fract() == 0.0,
            form => form == Form::Whole,
        };
        let tolerance = self
            .tolerance
            .unwrap_or(if is_count { 0.0 } else { TOLERANCE });
        (given - wanted).abs() <= (tolerance + 1e-12) * wanted.abs()
    }

    fn number(&self, answer: &str, wanted: f64) -> Result<Judgement, Cause> {
        // `2,548` is a speedup of about two and a half, but a count of over two thousand.
        let is_measure = matches!(self.form, Form::Number | Form::Share) || wanted.fract() != 0.0;
        let comma = if is_measure && wanted.abs() < 900.0 {
            Comma::Decimal
        } else {
            Comma::Thousands
        };
        let value = |stated: &Stated| {
            let lacks_its_sign =
                self.form == Form::Share && stated.value > 1.0 && !stated.is_percentage;
            if lacks_its_sign {
                stated.value / 100.0
            } else {
                stated.value
            }
        };
        let given: Vec<f64> = read_number(answer, comma, self.wording)
            .ok_or("number")?
            .iter()
            .map(value)
            .collect();
        if given.iter().all(|&given| self.is_near(given, wanted)) {
            Ok(Judgement::Right)
        } else if given.iter().all(|&other| self.is_near(other, given[0])) {
            Ok(Judgement::Wrong(given[0]))
        } else {
            Err("number")
        }
    }

    fn bits(&self, answer: &str, wanted: &str) -> Result<Judgement, Cause> {
        let given = read_bits(answer, self.wording).ok_or("bits")?;
        // A spreadsheet makes 11 of 011. Only a person can tell whether the student did.
        if given != wanted
            && given == answer
            && wanted
                .parse::<u64>()
                .is_ok_and(|bits| bits.to_string() == given)
        {
            return Err("zeros");
        }
        Ok(first_difference(
            given.as_bytes(),
            wanted.as_bytes(),
            |given, wanted| given == wanted,
        ))
    }

    fn list(&self, answer: &str, wanted: &[f64]) -> Result<Judgement, Cause> {
        if self.form == Form::List && is_in_cycles(answer) {
            return Err("cycles");
        }
        let given = read_list(answer, wanted.len(), self.wording).ok_or("list")?;
        Ok(first_difference(&given, wanted, |given, wanted| {
            self.is_near(given, wanted)
        }))
    }
}

fn first_difference<T: Copy>(given: &[T], wanted: &[T], same: impl Fn(T, T) -> bool) -> Judgement {
    let agreeing = given
        .iter()
        .zip(wanted)
        .take_while(|(given, wanted)| same(**given, **wanted))
        .count();
    if agreeing < given.len().max(wanted.len()) {
        Judgement::Wrong(agreeing as f64)
    } else {
        Judgement::Right
    }
}

fn flat_numbers(value: &Value) -> Option<Vec<f64>> {
    match value {
        Value::Array(items) => Some(
            items
                .iter()
                .map(flat_numbers)
                .collect::<Option<Vec<_>>>()?
                .concat(),
        ),
        _ => Some(vec![value.as_f64()?]),
    }
}

/// Text without its letter case, or the gaps that part no two words.
fn essence(text: &str) -> String {
    let mut kept = String::new();
    for item in typed::items(&normalised(text), |_| false) {
        if kept.ends_with(char::is_alphanumeric) && item.text.starts_with(char::is_alphanumeric) {
            kept.push(' ');
        }
        kept += item.text;
    }
    kept
}
