//! MIPS as SPIM, MARS and the textbooks write it, with the arrows of vector exercises.

use super::formulas::{name_or_number_length, token_length};
use super::semicolon::{self, Before, Meaning};
use super::{string_length, symbol_length};
use crate::{Dialect, Escapes, Lexeme, Lexer, Parsed, Style, Token};
use lockstep_protocol::msg;

const PAIRS: [&str; 3] = ["<-", "<<", ">>"];
const SYMBOLS: &str = "←|^∧∨⊕≪≫";

/// Adds strings, `$` and `%` names, C's comments and arrows to [`Formulas`](super::Formulas).
///
/// A line may be a long table of data, so it may have any number of tokens.
#[derive(Default)]
pub struct Mips {
    before: Before,
}

impl Dialect for Mips {
    const STYLE: Style = Style::Textbook;

    fn start_row(&mut self) {
        self.before = Before::default();
    }

    fn scan(&mut self, first: char, lexer: &Lexer) -> Parsed<Lexeme> {
        if let Some(previous) = lexer.tokens.last() {
            self.before.note(previous);
        }
        let Lexer { rest, place, .. } = *lexer;
        Ok(match first {
            ' ' | '\t' => Lexeme::Blank(1),
            '#' if marks_number(lexer) => Lexeme::Blank(1),
            ';' if !lexer.tokens.is_empty() => self.semicolon(lexer)?,
            ';' | '#' => Lexeme::Comment,
            '/' if rest.starts_with("//") => Lexeme::Comment,
            '/' if rest.starts_with("/*") => match rest[2..].find("*/") {
                Some(inside) => Lexeme::Blank(inside + "/**/".len()),
                None => return Err(place.error(msg!("code.block-comment"))),
            },
            '/' | '(' if self.before.has_arrow && is_remark(lexer.read(), rest) => Lexeme::Comment,
            _ => Lexeme::Token(mips_token_length(first, lexer)?),
        })
    }
}

impl Mips {
    fn semicolon(&self, lexer: &Lexer) -> Parsed<Lexeme> {
        match semicolon::meaning(&self.before, &lexer.rest[1..]) {
            Meaning::Comment => Ok(Lexeme::Comment),
            Meaning::Separator => Ok(Lexeme::Token(1)),
            Meaning::Ambiguous => Err(lexer.place.fault("ambiguous", msg!("code.semicolon"))),
        }
    }
}

fn mips_token_length(first: char, lexer: &Lexer) -> Parsed<usize> {
    let Lexer { rest, place, .. } = *lexer;
    if first == '→' || rest.starts_with("->") {
        return Err(place.error(msg!("code.arrow")));
    }
    match first {
        // In `VM ← V0<-1`, the `<-` is a comparison and a sign.
        '<' if rest.starts_with("<-") && is_setting_mask(&lexer.tokens) => Ok(1),
        '"' | '\'' => string_length(rest, first, Escapes::Backslash)
            .ok_or_else(|| place.error(msg!("code.unquoted"))),
        '$' | '%' => Ok(1 + name_or_number_length(&rest[1..])),
        _ if SYMBOLS.contains(first) => Ok(first.len_utf8()),
        _ => match symbol_length(rest, &PAIRS) {
            Some(length) => Ok(length),
            None => token_length(first, lexer),
        },
    }
}

/// Whether the `#` that comes next marks a number, as in Hennessy and Patterson's `R1, #8`.
fn marks_number(lexer: &Lexer) -> bool {
    let follows_comma = lexer.tokens.last().is_some_and(|token| token.text == ",");
    follows_comma && lexer.rest[1..].starts_with(|next: char| next == '-' || next.is_ascii_digit())
}

/// Whether the rest of a row explains an arrow instruction as Chinese textbooks do, with
/// `/访存取A/` or `（B加C）`.
fn is_remark(code: &str, rest: &str) -> bool {
    let mut marks = rest.match_indices(['/', '(', ')', '←']);
    let (Some((_, open)), Some((end, close))) = (marks.next(), marks.next()) else {
        return false;
    };
    let is_enclosed = matches!((open, close), ("/", "/") | ("(", ")"));
    let is_chinese = rest[..end].contains(|character| ('一'..='鿿').contains(&character));
    let stands_apart = open == "/" && code.ends_with([' ', '\t']);
    is_enclosed && (is_chinese || stands_apart) && rest[end + 1..].trim_start().is_empty()
}

/// Whether the tokens so far end as `VM ← V0` does.
fn is_setting_mask(tokens: &[Token]) -> bool {
    matches!(tokens, [.., mask, arrow, _] if mask.word == "VM" && arrow.word == "←")
}
