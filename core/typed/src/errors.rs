//! The errors that several readers report.

use crate::excerpt;
use lockstep_protocol::{Diagnostic, Msg, msg};

/// The text cannot be what was asked for.
pub fn bad_value(message: Msg) -> Diagnostic {
    Diagnostic::error("bad-value", message)
}

/// The text could be read in two ways, and the user must say which.
pub fn ambiguous(message: Msg) -> Diagnostic {
    Diagnostic::error("ambiguous", message)
}

pub fn too_many(limit: usize) -> Diagnostic {
    Diagnostic::error("limit", msg!("input.too-many", limit))
}

/// Refuses a text that is longer than `kilobytes`.
pub fn check_length(text: &str, kilobytes: usize) -> Result<(), Diagnostic> {
    if text.len() > kilobytes * 1024 {
        let message = msg!("matrix.too-long", limit = kilobytes);
        return Err(Diagnostic::error("limit", message));
    }
    Ok(())
}

/// Gives an error's message the text that it is about.
pub fn quoting(mut fault: Diagnostic, text: &str) -> Diagnostic {
    fault.message = fault.message.with("text", excerpt(text));
    fault
}

/// An error at a line and a column of the user's text. Both count from 1.
pub fn located(code: &'static str, problem: Msg, line: usize, column: usize) -> Diagnostic {
    Diagnostic::error(code, msg!("input.at", line, column, problem)).at(line, column)
}
