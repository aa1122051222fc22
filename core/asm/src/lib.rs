//! What the small languages share: lines of tokens, expressions, and errors that name their place.
//!
//! ```text
//! source ─ characters ─ line_numbers ─▶ clean text ─ tokens ─▶ lines ─ expression
//! ```
//!
//! The x86 assembler has tokens of its own, and shares only the first two steps.

mod characters;
mod expression;
pub mod line_numbers;
mod semicolon;
mod tokens;

pub use expression::{Expression, FUNCTIONS, Form, unknown};
pub use tokens::{Dialect, Line, Token, lines};

use lockstep_protocol::Refusal;
use lockstep_protocol::{Diagnostic, Edit, Keyword, Msg, msg};

const MAX_ERRORS: usize = 20;
const MAX_SOURCE_MB: usize = 1;

/// A line and a column, from 1. Columns count characters.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Place(pub u32, pub u32);

pub type Parsed<T> = Result<T, Diagnostic>;

impl Place {
    pub fn error(self, problem: Msg) -> Diagnostic {
        self.fault("syntax", problem)
    }

    pub fn fault(self, code: &'static str, problem: Msg) -> Diagnostic {
        let message = msg!("code.at", line = self.0.to_string(), problem);
        Diagnostic::error(code, message)
            .on(Edit::PROGRAM)
            .at(self.0 as usize, self.1 as usize)
    }
}

/// The source in plain characters. With `escapes`, a backslash in a string escapes a quotation mark.
pub fn plain(source: &str, escapes: bool) -> Parsed<String> {
    if source.len() > MAX_SOURCE_MB << 20 {
        return Err(Place(1, 1).fault("limit", msg!("code.too-long", limit = MAX_SOURCE_MB)));
    }
    characters::plain(source, escapes)
}

/// The source in plain characters and without line numbers, ready for [`lines`].
pub fn clean(source: &str) -> Parsed<String> {
    line_numbers::blanked(&plain(source, true)?, false)
}

/// Collects a program's errors, so that the user sees several at a time.
#[derive(Default)]
pub struct Errors(Vec<Diagnostic>);

impl Errors {
    pub fn note<T>(&mut self, result: Parsed<T>) -> Option<T> {
        result
            .map_err(|fault| self.0.extend((!self.is_full()).then_some(fault)))
            .ok()
    }

    /// No more will be reported, so there is no point in looking for them.
    pub fn is_full(&self) -> bool {
        self.0.len() == MAX_ERRORS
    }

    pub fn refuse<T>(self) -> Result<T, Refusal> {
        Err(Refusal(self.0))
    }

    pub fn finish(self) -> Result<(), Refusal> {
        if self.0.is_empty() {
            Ok(())
        } else {
            self.refuse()
        }
    }
}

/// Instructions and operands, each with the help `<lab>.help.<word>`.
pub fn keywords(
    lab: &str,
    instructions: &[&'static str],
    operands: &[&'static str],
) -> Vec<Keyword> {
    let keyword = |word: &'static str, operand| Keyword {
        word: word.into(),
        operand,
        help: Msg::within(&[lab, ".help"].concat(), word),
    };
    instructions
        .iter()
        .map(|word| keyword(word, false))
        .chain(operands.iter().map(|word| keyword(word, true)))
        .collect()
}
