//! What every assembler shares: cleaning, lexing, expressions, substitution and located errors.
//!
//! ```text
//! source ─ characters ─ line_numbers ─▶ clean text ─ Lexer ─▶ lines of tokens ─ Grammar ─▶ values
//!                                                      ▲             │
//!                                                   Dialect    Substitutions
//! ```
//!
//! An assembler chooses a [`Dialect`], which says what a token and a comment are, and implements
//! [`Grammar`], which lists its operators and says what an expression evaluates to. Every step
//! keeps each character in its line and column, so that an error points where the editor shows it.

mod characters;
pub mod dialects;
mod errors;
pub mod expression;
mod formula;
mod lexer;
mod line;
pub mod line_numbers;
pub mod literals;
mod substitution;
mod token;

pub use characters::{Escapes, plain};
pub use errors::{Errors, Parsed, Place, SourceText, unknown};
pub use expression::Grammar;
pub use formula::{Expression, Form, is_function};
pub use lexer::{Dialect, Lexeme, Lexer, Row, lines, rows};
pub use line::{Line, without_labels};
pub use substitution::{Budget, Substitutions};
pub use token::{Style, Token};

use line_numbers::Colons;
use lockstep_protocol::{Keyword, Msg};

/// The source in plain characters and without line numbers, ready for [`lines`].
pub fn clean(source: &str) -> Parsed<String> {
    let text = plain(source, Escapes::Backslash)?;
    line_numbers::blanked(&text, Colons::AreLineNumbers)
}

/// The editor's keywords for a lab. The help for each is the message `<lab>.help.<word>`.
pub fn keywords(
    lab: &str,
    instructions: &[&'static str],
    operands: &[&'static str],
) -> Vec<Keyword> {
    let section = format!("{lab}.help");
    let keyword = |word: &'static str, operand| Keyword {
        word: word.into(),
        operand,
        help: Msg::within(&section, word),
    };
    let instructions = instructions.iter().map(|word| keyword(word, false));
    let operands = operands.iter().map(|word| keyword(word, true));
    instructions.chain(operands).collect()
}
