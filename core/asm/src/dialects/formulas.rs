//! Names, numbers and arithmetic, as the array machine's and the BSP's languages have them.

use super::{symbol_length, word_length};
use crate::line_numbers::circled;
use crate::{Dialect, Lexeme, Lexer, Parsed, Style};
use lockstep_protocol::msg;

/// The most tokens in a line. This also bounds how deeply an expression can nest.
const MAX_TOKENS: usize = 256;
const PAIRS: [&str; 6] = ["<=", ">=", "==", "!=", "//", "**"];
const SYMBOLS: &str = "+-*/%&<>=()[],:×÷≤≥≠";

/// Comments start with `;` or `#`, and there are no strings.
pub struct Formulas;

impl Dialect for Formulas {
    const STYLE: Style = Style::Textbook;

    fn scan(&mut self, first: char, lexer: &Lexer) -> Parsed<Lexeme> {
        let length = match first {
            ' ' | '\t' => return Ok(Lexeme::Blank(1)),
            ';' | '#' => return Ok(Lexeme::Comment),
            _ => token_length(first, lexer)?,
        };
        if lexer.tokens.len() == MAX_TOKENS {
            let problem = msg!("code.long-line", limit = MAX_TOKENS);
            return Err(lexer.place.fault("limit", problem));
        }
        Ok(Lexeme::Token(length))
    }
}

/// The length of the name, number or symbol that comes next.
pub(super) fn token_length(first: char, lexer: &Lexer) -> Parsed<usize> {
    if circled(first).is_some() {
        return Ok(first.len_utf8());
    }
    if is_word_character(first) {
        return Ok(name_or_number_length(lexer.rest));
    }
    if let Some(length) = symbol_length(lexer.rest, &PAIRS) {
        return Ok(length);
    }
    if SYMBOLS.contains(first) {
        return Ok(first.len_utf8());
    }
    let text = first.escape_debug().to_string();
    Err(lexer.place.error(msg!("code.character", text)))
}

fn is_word_character(character: char) -> bool {
    character.is_alphanumeric() && circled(character).is_none() || matches!(character, '_' | '.')
}

/// The length of a name, a directive, or a number with its exponent.
pub(super) fn name_or_number_length(text: &str) -> usize {
    let is_decimal = text.starts_with(|first: char| first.is_ascii_digit())
        && !text.starts_with("0x")
        && !text.starts_with("0X");
    word_length(text, |so_far, next| {
        let signs_exponent =
            is_decimal && matches!(next, '+' | '-') && so_far.ends_with(['e', 'E']);
        is_word_character(next) || signs_exponent
    })
}
