//! Reads the value of one field: a number within a range, or one of some choices.

use lockstep_protocol::{Choice, Diagnostic, Msg, msg};
use lockstep_typed::{excerpt, number};
use std::ops::RangeInclusive;

/// A whole number within `range`.
pub fn whole(text: &str, range: RangeInclusive<u32>) -> Result<u32, Diagnostic> {
    let range = u64::from(*range.start())..=u64::from(*range.end());
    Ok(count(text, range)? as u32)
}

/// A whole number within `range`, which may be too large for 32 bits.
pub fn count(text: &str, range: RangeInclusive<u64>) -> Result<u64, Diagnostic> {
    let range = *range.start() as f64..=*range.end() as f64;
    let value = real(text, range.clone())?;
    if value.fract() != 0.0 {
        return Err(refusal("bad-value", msg!("input.whole"), text, &range));
    }
    Ok(value as u64)
}

/// Any number within `range`.
pub fn real(text: &str, range: RangeInclusive<f64>) -> Result<f64, Diagnostic> {
    let (code, message) = match number(text) {
        Some(value) if range.contains(&value) => return Ok(value),
        Some(_) => ("out-of-range", msg!("input.range")),
        None if text.trim().is_empty() => ("bad-value", msg!("input.empty")),
        None => ("bad-value", msg!("input.number")),
    };
    Err(refusal(code, message, text, &range))
}

/// An error whose message may quote the text and the range.
fn refusal(
    code: &'static str,
    message: Msg,
    text: &str,
    range: &RangeInclusive<f64>,
) -> Diagnostic {
    let message = message
        .with("text", excerpt(text))
        .with("min", *range.start())
        .with("max", *range.end());
    Diagnostic::error(code, message)
}

/// A choice that is labelled by the message `<labels>.<name>`.
pub fn named_choice(labels: &str, name: &str) -> Choice {
    Choice {
        value: name.to_owned(),
        label: Msg::within(labels, name),
    }
}

/// The error for a text that is none of `choices`.
pub fn not_among<'a>(text: &str, choices: impl Iterator<Item = &'a str>) -> Diagnostic {
    let choices = choices.collect::<Vec<_>>().join(", ");
    let message = msg!("input.choice", text = excerpt(text), choices);
    Diagnostic::error("bad-value", message)
}
