//! Compares an answer with the value that a lab reported.

use super::echo::Wording;
use super::number::{Stated, read_number};
use super::numerals::Comma;
use super::sequence::{is_in_cycles, read_bits, read_list};
use super::yes_no::read_yes_or_no;
use super::{Form, TOLERANCE};
use crate::text::unguarded;
use lockstep_protocol::{Msg, Named, named};
use lockstep_typed::{excerpt, items, normalised};
use serde_json::Value;

/// An answer may always be off by this share, which allows for rounding in floating point.
const ROUNDING: f64 = 1e-12;
/// The answer to a measure below this has no thousands, so a comma in it is a decimal one.
const DECIMAL_COMMA_BELOW: f64 = 900.0;

pub enum Judgement {
    Right,
    /// The clue is the number given, or the place of the first wrong entry of a list.
    Wrong {
        clue: f64,
    },
}

impl Judgement {
    fn of(is_right: bool) -> Self {
        if is_right {
            Self::Right
        } else {
            Self::Wrong { clue: 0.0 }
        }
    }
}

named! {
    /// Why an answer cannot be read. Each name ends a key that starts with `exercises.unreadable`.
    enum Unreadable {
        Number = "number",
        YesNo = "yes-no",
        Bits = "bits",
        LostZeros = "zeros",
        List = "list",
        Cycles = "cycles",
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
            self.yes_or_no(&text, wanted)
        } else if self.form == Form::Bits {
            self.bits(&text, &self.form.show(expected))
        } else if let Some(wanted) = flat_numbers(expected) {
            self.list(&text, &wanted)
        } else {
            let wanted = self.form.show(expected);
            Ok(Judgement::of(essence(answer) == essence(&wanted)))
        };
        judged.map_err(|cause| {
            Msg::within("exercises.unreadable", cause.name()).with("text", excerpt(answer))
        })
    }

    fn is_near(&self, given: f64, wanted: f64) -> bool {
        let is_count = match self.form {
            Form::Any | Form::List => wanted.fract() == 0.0,
            form => form == Form::Whole,
        };
        let usual_tolerance = if is_count { 0.0 } else { TOLERANCE };
        let tolerance = self.tolerance.unwrap_or(usual_tolerance);
        (given - wanted).abs() <= (tolerance + ROUNDING) * wanted.abs()
    }

    fn number(&self, answer: &str, wanted: f64) -> Result<Judgement, Unreadable> {
        // `2,548` is a speedup of about two and a half, but a count of over two thousand.
        let is_measure = matches!(self.form, Form::Number | Form::Share) || wanted.fract() != 0.0;
        let comma = if is_measure && wanted.abs() < DECIMAL_COMMA_BELOW {
            Comma::Decimal
        } else {
            Comma::Thousands
        };
        let stated = read_number(answer, comma, self.wording).ok_or(Unreadable::Number)?;
        let given: Vec<f64> = stated.iter().map(|stated| self.value_of(stated)).collect();
        let are_all_near = |target| given.iter().all(|&value| self.is_near(value, target));
        if are_all_near(wanted) {
            Ok(Judgement::Right)
        } else if are_all_near(given[0]) {
            Ok(Judgement::Wrong { clue: given[0] })
        } else {
            // The answer hedges between different numbers.
            Err(Unreadable::Number)
        }
    }

    /// A share above 1 is a percentage that lacks its sign.
    fn value_of(&self, stated: &Stated) -> f64 {
        if self.form == Form::Share && stated.value > 1.0 && !stated.is_percentage {
            stated.value / 100.0
        } else {
            stated.value
        }
    }

    fn yes_or_no(&self, answer: &str, wanted: bool) -> Result<Judgement, Unreadable> {
        let given = read_yes_or_no(answer, self.wording).ok_or(Unreadable::YesNo)?;
        Ok(Judgement::of(given == wanted))
    }

    fn bits(&self, answer: &str, wanted: &str) -> Result<Judgement, Unreadable> {
        let given = read_bits(answer, self.wording).ok_or(Unreadable::Bits)?;
        // A spreadsheet makes 11 of 011. Only a person can tell whether the student did.
        let is_wanted_as_number = wanted
            .parse::<u64>()
            .is_ok_and(|bits| bits.to_string() == given);
        if is_wanted_as_number && given != wanted && given == answer {
            return Err(Unreadable::LostZeros);
        }
        let is_same = |given, wanted| given == wanted;
        Ok(compare_entries(
            given.as_bytes(),
            wanted.as_bytes(),
            is_same,
        ))
    }

    fn list(&self, answer: &str, wanted: &[f64]) -> Result<Judgement, Unreadable> {
        if self.form == Form::List && is_in_cycles(answer) {
            return Err(Unreadable::Cycles);
        }
        let given = read_list(answer, wanted.len(), self.wording).ok_or(Unreadable::List)?;
        let is_same = |given, wanted| self.is_near(given, wanted);
        Ok(compare_entries(&given, wanted, is_same))
    }
}

fn compare_entries<T: Copy>(
    given: &[T],
    wanted: &[T],
    is_same: impl Fn(T, T) -> bool,
) -> Judgement {
    let pairs = given.iter().zip(wanted);
    let agreeing = pairs
        .take_while(|&(&given, &wanted)| is_same(given, wanted))
        .count();
    if agreeing < given.len().max(wanted.len()) {
        Judgement::Wrong {
            clue: agreeing as f64,
        }
    } else {
        Judgement::Right
    }
}

/// The numbers of an array, however deeply it is nested, if it holds nothing else.
fn flat_numbers(value: &Value) -> Option<Vec<f64>> {
    let Value::Array(items) = value else {
        return Some(vec![value.as_f64()?]);
    };
    let mut numbers = Vec::new();
    for item in items {
        numbers.extend(flat_numbers(item)?);
    }
    Some(numbers)
}

/// The text without its letter case, or the gaps that part no two words.
fn essence(text: &str) -> String {
    let mut kept = String::new();
    for item in items(&normalised(text), |_| false) {
        if kept.ends_with(char::is_alphanumeric) && item.text.starts_with(char::is_alphanumeric) {
            kept.push(' ');
        }
        kept += item.text;
    }
    kept
}
