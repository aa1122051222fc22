//! Places in a program, and the errors that name them.

use crate::Token;
use lockstep_protocol::{Diagnostic, Edit, Msg, Refusal, msg};
use lockstep_typed::excerpt;

const MAX_ERRORS: usize = 20;

pub type Parsed<T> = Result<T, Diagnostic>;

/// An instruction as it was written, and where.
pub struct SourceText {
    pub text: String,
    pub place: Place,
}

/// A line and a column, both counted from 1. Columns count characters, not bytes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Place {
    pub line: u32,
    pub column: u32,
}

impl Place {
    /// The start of the program, where an error about the whole of it is reported.
    pub const START: Self = Self::start_of(1);

    pub const fn start_of(line: u32) -> Self {
        Self { line, column: 1 }
    }

    /// The place just past `text`, if that is written here.
    pub fn after(self, text: &str) -> Self {
        Self {
            line: self.line,
            column: self.column + text.chars().count() as u32,
        }
    }

    /// A syntax error at this place.
    pub fn error(self, problem: Msg) -> Diagnostic {
        self.fault("syntax", problem)
    }

    /// An error at this place, with the given diagnostic code.
    pub fn fault(self, code: &'static str, problem: Msg) -> Diagnostic {
        let message = msg!("code.at", line = self.line.to_string(), problem);
        Diagnostic::error(code, message)
            .on(Edit::PROGRAM)
            .at(self.line as usize, self.column as usize)
    }
}

/// Collects a program's errors, so that the user sees several at a time.
#[derive(Default)]
pub struct Errors(Vec<Diagnostic>);

impl Errors {
    pub fn push(&mut self, error: Diagnostic) {
        if !self.is_full() {
            self.0.push(error);
        }
    }

    /// Keeps the error of a result, or returns its value.
    pub fn note<T>(&mut self, result: Parsed<T>) -> Option<T> {
        match result {
            Ok(value) => Some(value),
            Err(error) => {
                self.push(error);
                None
            }
        }
    }

    /// Whether no more errors will be reported, so that there is no point in looking for them.
    pub fn is_full(&self) -> bool {
        self.0.len() == MAX_ERRORS
    }

    /// Refuses the program if it has any errors.
    pub fn finish(self) -> Result<(), Refusal> {
        if self.0.is_empty() {
            Ok(())
        } else {
            Err(self.into())
        }
    }
}

impl From<Errors> for Refusal {
    fn from(errors: Errors) -> Self {
        Self(errors.0)
    }
}

/// The error for an unknown name. It suggests a known name that is one slip away, if there is one.
pub fn unknown<'a>(
    token: &Token,
    problem: Msg,
    mut known: impl Iterator<Item = &'a str>,
) -> Diagnostic {
    let problem = problem.with("text", excerpt(token.text));
    let word = excerpt(&token.word);
    let is_near = |name: &&str| {
        word.len() > 2
            && name.len().abs_diff(word.len()) <= char::MAX.len_utf8()
            && strsim::osa_distance(&name.to_ascii_uppercase(), &word) <= 1
    };
    match known.find(is_near) {
        Some(name) => token.place.error(msg!("code.perhaps", problem, name)),
        None => token.place.error(problem),
    }
}
