//! A word, number, string or symbol, with its place in the source.

use crate::Place;
use lockstep_protocol::{Diagnostic, Msg, msg};
use lockstep_typed::excerpt;

/// An error quotes at most this many characters of a token.
const MAX_QUOTED: usize = 40;

/// The conventions of a family of languages, which its tokens carry with them.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Style {
    /// Words are compared in capitals. A long quotation ends in an ellipsis, and something that is
    /// missing is reported past the end of its line.
    Textbook,
    /// Words are compared in lower case. A long quotation is cut short, and something that is
    /// missing is reported at the last token of its line.
    Toolchain,
}

#[derive(Clone, Debug)]
pub struct Token<'a> {
    /// The token as it was written. A string keeps its quotation marks.
    pub text: &'a str,
    /// The spelling to compare: one letter case, and one form of a symbol that has several.
    pub word: String,
    pub place: Place,
    /// Whether a space, a comment or the start of the row comes just before it.
    pub spaced: bool,
    /// The macro expansion that the token comes from, or 0 if it is outside all macros.
    pub scope: u32,
    pub style: Style,
}

/// The one spelling of a symbol that the textbooks print in several ways.
fn usual_spelling(text: &str) -> &str {
    match text {
        "×" => "*",
        "÷" => "/",
        "≤" => "<=",
        "≥" => ">=",
        "≠" => "!=",
        "≪" => "<<",
        "≫" => ">>",
        "<-" => "←",
        _ => text,
    }
}

impl<'a> Token<'a> {
    pub fn new(text: &'a str, place: Place, style: Style) -> Self {
        let word = match style {
            Style::Textbook => usual_spelling(text).to_ascii_uppercase(),
            Style::Toolchain => text.to_ascii_lowercase(),
        };
        Self {
            text,
            word,
            place,
            spaced: true,
            scope: 0,
            style,
        }
    }

    /// A copy of this token that stands where `other` does.
    pub fn in_place_of(&self, other: &Token) -> Self {
        Self {
            place: other.place,
            spaced: other.spaced,
            ..self.clone()
        }
    }

    pub fn is_name(&self) -> bool {
        self.text
            .starts_with(|first: char| first.is_alphabetic() || first == '_')
    }

    pub fn is_string(&self) -> bool {
        self.text.starts_with(['"', '\'', '`'])
    }

    pub fn starts_with_digit(&self) -> bool {
        self.text.starts_with(|first: char| first.is_ascii_digit())
    }

    pub fn is_one_of(&self, words: &[&str]) -> bool {
        words.contains(&self.word.as_str())
    }

    /// The place just past this token.
    pub fn end(&self) -> Place {
        self.place.after(self.text)
    }

    /// A syntax error that quotes this token.
    pub fn error(&self, problem: Msg) -> Diagnostic {
        self.fault("syntax", problem)
    }

    /// An error that quotes this token, with the given diagnostic code.
    pub fn fault(&self, code: &'static str, problem: Msg) -> Diagnostic {
        let quoted = match self.style {
            Style::Textbook => excerpt(self.text),
            Style::Toolchain => self.text.chars().take(MAX_QUOTED).collect(),
        };
        self.place.fault(code, problem.with("text", quoted))
    }

    /// The error for a token that stands where the grammar calls for `what`.
    pub fn is_not(&self, what: Msg) -> Diagnostic {
        self.error(msg!("code.expected", what))
    }
}
