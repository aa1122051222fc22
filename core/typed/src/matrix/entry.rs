//! One cell of a matrix: a number or a symbol.

use crate::errors::{ambiguous, bad_value};
use crate::{has_thousands, literal, number};
use lockstep_protocol::{Diagnostic, msg};

/// Sums of 64 products of whole numbers up to this are exact.
const MAX_MAGNITUDE: f64 = 1e7;
/// A symbol's index has at most this many characters.
const LONGEST_INDEX: usize = 5;

/// A number, or ±1 times a symbol.
#[derive(Clone, Debug, PartialEq)]
pub struct Entry {
    pub factor: f64,
    /// The symbol is empty if the entry is a number.
    pub symbol: String,
}

impl Entry {
    /// `has_decimal_commas` says whether any cell of the matrix has one. If so, `1.234` may be a
    /// thousand and more.
    pub(super) fn read(cell: &str, has_decimal_commas: bool) -> Result<Self, Diagnostic> {
        if cell.is_empty() {
            return Err(bad_value(msg!("matrix.gap")));
        }
        let Some(value) = value(cell) else {
            return symbol(cell).ok_or_else(|| bad_value(msg!("matrix.entry")));
        };
        if has_thousands(cell) && cell.matches([',', '.']).count() == 1 {
            return Err(ambiguous(msg!("matrix.comma")));
        }
        if has_decimal_commas && has_thousands(&cell.replace('.', ",")) {
            return Err(ambiguous(msg!("input.separator")));
        }
        Self::number(value)
    }

    pub(super) fn number(value: f64) -> Result<Self, Diagnostic> {
        if value.abs() > MAX_MAGNITUDE {
            let message = msg!("input.range", min = -MAX_MAGNITUDE, max = MAX_MAGNITUDE);
            return Err(Diagnostic::error("out-of-range", message));
        }
        Ok(Self {
            factor: value,
            symbol: String::new(),
        })
    }
}

pub fn is_number(cell: &str) -> bool {
    value(cell).is_some()
}

pub fn is_symbol(cell: &str) -> bool {
    symbol(cell).is_some()
}

/// Here `2k` and `2x3` are not numbers, since letters are symbols. A comma within a cell may be a
/// decimal one.
fn value(cell: &str) -> Option<f64> {
    if let Some(value) = literal(cell) {
        return Some(value);
    }
    // C writes a float as `1.5f`.
    if let Some(digits) = cell.strip_suffix('f')
        && digits.contains('.')
    {
        return literal(digits);
    }
    if cell.contains(char::is_alphabetic) {
        return None;
    }
    number(cell)
}

/// One Latin or Greek letter, perhaps with a sign and an index: `a`, `-b`, `x1`, `w_2`, `λ₁`.
fn symbol(cell: &str) -> Option<Entry> {
    let (factor, name) = match cell.strip_prefix('-') {
        Some(name) => (-1.0, name),
        None => (1.0, cell),
    };
    let index = name.strip_prefix(|letter| matches!(letter, 'a'..='z' | 'A'..='Z' | 'Α'..='ω'))?;
    let is_digit = |mark| matches!(mark, '0'..='9' | '₀'..='₉');
    let is_index = index.trim_start_matches('_').chars().all(is_digit);
    if !is_index || index.chars().count() > LONGEST_INDEX {
        return None;
    }
    Some(Entry {
        factor,
        symbol: name.replace('_', ""),
    })
}
