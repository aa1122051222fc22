//! Collects the values of a list as its rows are read, and checks each of them.

use super::token::{Kind, Token};
use super::{Draft, List};
use crate::errors::too_many;
use crate::source::{Source, quoted_excerpt};
use crate::{Reading, is_digits};
use lockstep_protocol::{Diagnostic, Msg, msg};

/// From here up, 64-bit floating point cannot tell a whole number from the next.
const EXACT_BELOW: f64 = (1_u64 << 53) as f64;
/// A total may differ from the sum of the values by this fraction, through rounding.
const SUM_TOLERANCE: f64 = 1e-9;

/// How many values the lines so far have had.
#[derive(Clone, Copy)]
pub enum Lengths {
    None,
    Each(usize),
    Mixed,
}

impl Lengths {
    pub fn width(self) -> Option<usize> {
        match self {
            Self::Each(width) => Some(width),
            Self::None | Self::Mixed => None,
        }
    }

    pub fn add(&mut self, length: usize) {
        *self = match *self {
            Self::None => Self::Each(length),
            Self::Each(each) if each == length => Self::Each(each),
            _ => Self::Mixed,
        };
    }
}

/// A list, as far as it has been read.
pub struct Collector<'a> {
    source: &'a Source,
    limit: usize,
    values: Vec<f64>,
    sum: f64,
    /// The first value's unit, which all the others must have too.
    unit: Option<&'a str>,
    pub reading: Reading,
    pub lengths: Lengths,
    /// The heading of the column that was read.
    pub column: Option<&'a str>,
    pub is_labelled: bool,
}

impl<'a> Collector<'a> {
    pub fn new(source: &'a Source, reading: Reading, limit: usize) -> Self {
        Self {
            source,
            limit,
            values: Vec::new(),
            sum: 0.0,
            unit: None,
            reading,
            lengths: Lengths::None,
            column: None,
            is_labelled: false,
        }
    }

    pub fn into_draft(self) -> Draft<'a> {
        let list = List {
            values: self.values,
            width: self.lengths.width(),
            is_labelled: self.is_labelled || self.column.is_some(),
        };
        Draft {
            list,
            column: self.column,
            reading: self.reading,
        }
    }

    pub fn count(&self) -> usize {
        self.values.len()
    }

    /// Adds a token's value, or says why it cannot be one of the list.
    pub fn push(&mut self, token: &Token<'a>) -> Result<(), Diagnostic> {
        let value = match token.kind {
            Kind::Number(value) => value,
            Kind::Bracketed => return Err(self.ambiguous(token.text, msg!("input.brackets"))),
            Kind::Word | Kind::Slip => return Err(self.not_a_number(token.text)),
        };
        let unit = *self.unit.get_or_insert(token.unit);
        if !unit.eq_ignore_ascii_case(token.unit) {
            return Err(self.ambiguous(token.text, msg!("input.units")));
        }
        if has_lost_digits(token.text, value) {
            return Err(self.source.fault(token.text, "limit", msg!("input.digits")));
        }
        if self.values.len() == self.limit {
            return Err(too_many(self.limit));
        }
        self.values.push(value);
        self.sum += value;
        Ok(())
    }

    /// Whether a value with no name is the total of those before it.
    pub fn is_sum(&self, token: &Token) -> bool {
        let is_near = |value: f64| (value - self.sum).abs() <= SUM_TOLERANCE * value.abs();
        self.values.len() > 1 && token.number().is_some_and(is_near)
    }

    pub fn ambiguous(&self, piece: &str, problem: Msg) -> Diagnostic {
        self.source.ambiguous(piece, problem)
    }

    pub fn bad_value(&self, piece: &str, problem: Msg) -> Diagnostic {
        self.source.fault(piece, "bad-value", problem)
    }

    pub fn not_a_number(&self, piece: &str) -> Diagnostic {
        self.bad_value(piece, msg!("input.number"))
    }

    /// The error for a `statement` such as `n = 8` that disagrees with the values that were read.
    pub fn wrong_count(&self, statement: &str) -> Diagnostic {
        self.ambiguous(statement, msg!("input.count", count = self.count()))
    }

    /// Asks which of two columns holds the list.
    pub fn which_column(&self, piece: &str, first: &str, second: &str) -> Diagnostic {
        let first = quoted_excerpt(first);
        let second = quoted_excerpt(second);
        self.ambiguous(piece, msg!("input.columns", first, second))
    }
}

/// Whether `text` is a whole number that `value` does not hold exactly.
fn has_lost_digits(text: &str, value: f64) -> bool {
    let digits = text.trim_start_matches(['-', '+']);
    value.abs() >= EXACT_BELOW && is_digits(digits) && format!("{:.0}", value.abs()) != digits
}
