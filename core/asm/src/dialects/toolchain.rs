//! The source of real toolchains: GNU's assembler, NASM and MASM.

use super::{string_length, symbol_length, word_length};
use crate::{Dialect, Escapes, Lexeme, Lexer, Parsed, Style, Token};
use lockstep_protocol::msg;

/// The operators of more than one character. The longest come first.
const LONG_OPERATORS: [&str; 14] = [
    "<<<", ">>>", "<<", ">>", "<=", ">=", "<>", "==", "!=", "&&", "||", "^^", "%%", "//",
];

/// Any punctuation mark is a token, and a comment in `/*` and `*/` may run over several rows.
#[derive(Default)]
pub struct Toolchain {
    /// Whether a semicolon is a token that starts another statement. Otherwise it starts a comment.
    semicolons_separate: bool,
    /// Whether `//` is an operator. Otherwise it starts a comment.
    slashes_divide: bool,
    escapes: Escapes,
    in_block_comment: bool,
}

impl Toolchain {
    /// The rules of GNU's assembler. The default rules are those of NASM and MASM.
    pub fn gnu() -> Self {
        Self {
            semicolons_separate: true,
            escapes: Escapes::Backslash,
            ..Self::default()
        }
    }

    /// Makes `//` an operator, as it is in NASM.
    pub fn with_double_slash_operator(self) -> Self {
        Self {
            slashes_divide: true,
            ..self
        }
    }

    /// Passes over a space, or a piece of a block comment.
    fn blank(&mut self, first: char, rest: &str) -> Option<Lexeme> {
        let bracket = if self.in_block_comment { "*/" } else { "/*" };
        if rest.starts_with(bracket) {
            self.in_block_comment = !self.in_block_comment;
            Some(Lexeme::Blank(bracket.len()))
        } else if self.in_block_comment || first.is_whitespace() {
            Some(Lexeme::Blank(first.len_utf8()))
        } else {
            None
        }
    }
}

impl Dialect for Toolchain {
    const STYLE: Style = Style::Toolchain;

    fn scan(&mut self, first: char, lexer: &Lexer) -> Parsed<Lexeme> {
        let Lexer { rest, place, .. } = *lexer;
        if let Some(blank) = self.blank(first, rest) {
            return Ok(blank);
        }
        let error =
            |problem| Token::new(&rest[..first.len_utf8()], place, Self::STYLE).error(problem);
        let length = match first {
            ';' if self.semicolons_separate => 1,
            ';' | '#' => return Ok(Lexeme::Comment),
            '/' if rest.starts_with("//") && !self.slashes_divide => return Ok(Lexeme::Comment),
            '"' | '\'' | '`' => string_length(rest, first, self.escapes)
                .ok_or_else(|| error(msg!("code.unquoted")))?,
            '×' => first.len_utf8(),
            _ if is_word_character(first) => name_or_number_length(rest),
            _ if first.is_ascii_punctuation() => symbol_length(rest, &LONG_OPERATORS).unwrap_or(1),
            _ => return Err(error(msg!("code.character"))),
        };
        Ok(Lexeme::Token(length))
    }

    fn respell(text: &str) -> &str {
        if text == "×" { "*" } else { text }
    }
}

/// Whether a character may be part of a name or a number.
pub fn is_word_character(character: char) -> bool {
    character.is_alphanumeric() || matches!(character, '_' | '.' | '@' | '?')
}

/// The length of a name, or of a number with its exponent.
fn name_or_number_length(text: &str) -> usize {
    let awaits_exponent = |so_far: &str| {
        so_far
            .strip_suffix(['e', 'E'])
            .is_some_and(|digits| digits.parse::<f64>().is_ok())
    };
    word_length(text, |so_far, next| {
        is_word_character(next) || matches!(next, '+' | '-') && awaits_exponent(so_far)
    })
}
