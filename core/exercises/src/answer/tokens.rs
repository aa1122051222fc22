//! An answer or a question as numbers, words and signs.

use super::numerals::{Comma, first_numeral};
use super::vocabulary::{Role, first_word, is_letter, stem};
use lockstep_typed::{is_invisible, narrow};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Number(f64),
    Word(Role),
    Equals,
    Arrow,
    /// The end of a clause, or the gap between two entries.
    Stop,
    Open,
    Close,
    /// An operator, or any other symbol.
    Sign,
}

#[derive(Clone, Debug)]
pub struct Token {
    pub kind: Kind,
    /// A word's stem, or anything else as it was written.
    pub text: String,
}

impl Token {
    pub fn value(&self) -> Option<f64> {
        match self.kind {
            Kind::Number(value) => Some(value),
            _ => None,
        }
    }

    pub fn is(&self, role: Role) -> bool {
        self.kind == Kind::Word(role)
    }

    pub fn is_word(&self) -> bool {
        matches!(self.kind, Kind::Word(_))
    }

    /// An arrow, or a word that does an arrow's work.
    pub fn leads_to(&self) -> bool {
        self.kind == Kind::Arrow || self.is(Role::To)
    }
}

/// In lower case and half width, with a semicolon for each line break.
fn simplified(text: &str) -> String {
    let is_sentence = text.contains(char::is_alphabetic);
    let mut simple = String::new();
    for character in text.trim().chars().filter(|found| !is_invisible(*found)) {
        match character {
            '÷' => simple.push('/'),
            '\n' | '、' => simple.push(';'),
            // Chinese puts no space after a comma, so one between digits is no decimal comma.
            '，' if is_sentence => simple.push(';'),
            '。' if is_sentence => simple.push_str(". "),
            _ => simple.extend(narrow(character).to_lowercase()),
        }
    }
    simple
}

pub fn tokens(text: &str, comma: Comma) -> Vec<Token> {
    let text = simplified(text);
    let mut found: Vec<Token> = Vec::new();
    let mut start = 0;
    while start < text.len() {
        let (before, rest) = text.split_at(start);
        let (length, kind) = first_token(before, rest, comma);
        start += length;
        let Some(kind) = kind else { continue };
        let written = &rest[..length];
        let text = if matches!(kind, Kind::Word(_)) {
            stem(written)
        } else {
            written
        };
        found.push(Token {
            kind,
            text: text.to_owned(),
        });
        join_share(&mut found);
    }
    found
}

/// The length of what `rest` starts with, and its kind if it means anything.
fn first_token(before: &str, rest: &str, comma: Comma) -> (usize, Option<Kind>) {
    let is_digit = |found: char| found.is_ascii_digit();
    let first = rest.chars().next().unwrap_or_default();
    let after = &rest[first.len_utf8()..];
    if first.is_whitespace() {
        return (first.len_utf8(), None);
    }
    let follows_word = before.ends_with(|found| is_letter(found) || is_digit(found));
    let follows_number = || before.trim_end().ends_with(is_digit);
    if let Some(arrow) = ["->", "=>", "→", "⇒", "↦"]
        .iter()
        .find(|arrow| rest.starts_with(**arrow))
    {
        return (arrow.len(), Some(Kind::Arrow));
    }
    if rest
        .strip_prefix("no.")
        .is_some_and(|rest| first_numeral(rest.trim_start(), comma).is_some())
    {
        return (3, None);
    }
    if first == '-'
        && !follows_word
        && let Some(numeral) = first_numeral(after, comma)
    {
        return (1 + numeral.length, Some(Kind::Number(-numeral.value)));
    }
    let (word, role) = first_word(rest);
    // A listed word comes first, since 一共 and 十进制 start like numbers.
    if role == Role::Unknown
        && !(first == '.' && follows_word)
        && let Some(numeral) = first_numeral(rest, comma)
    {
        return (numeral.length, Some(Kind::Number(numeral.value)));
    }
    let kind = match first {
        'x' | '×' | '*' if follows_number() && after.trim_start().starts_with(is_digit) => {
            Some(Kind::Sign)
        }
        _ if role != Role::Unknown || first.is_alphabetic() => {
            return (word.len(), Some(Kind::Word(role)));
        }
        '×' => Some(Kind::Word(Role::Filler)),
        '~' if follows_number() => Some(Kind::Sign),
        '=' | '≈' | '≒' | '~' => Some(Kind::Equals),
        ',' | ';' | '.' | ':' | '?' | '!' | '|' | '…' => Some(Kind::Stop),
        '(' | '[' | '{' => Some(Kind::Open),
        ')' | ']' | '}' => Some(Kind::Close),
        // These join words, as in `tasks/cycle` and `non-blocking`.
        '/' | '-' if after.trim_start().starts_with(char::is_alphabetic) => None,
        '"' | '\'' | '`' | '*' | '_' | '#' | '$' | '「' | '」' | '₀'..='₉' => None,
        _ => Some(Kind::Sign),
    };
    // A number too large to hold is one sign, however many digits it has.
    let length = if is_digit(first) {
        rest.bytes().take_while(u8::is_ascii_digit).count()
    } else {
        first.len_utf8()
    };
    (length, kind)
}

/// Makes one number of a last `62.5 percent`, 三分之二 or 百分之五. A percentage's text ends in its sign.
fn join_share(found: &mut Vec<Token>) {
    let (count, value, is_percentage) = match &found[..] {
        [
            ..,
            Token {
                kind: Kind::Number(value),
                ..
            },
            last,
        ] if last.is(Role::Percent) => (2, value / 100.0, true),
        [
            ..,
            Token {
                kind: Kind::Number(below),
                ..
            },
            parts,
            Token {
                kind: Kind::Number(above),
                ..
            },
        ] if parts.is(Role::Parts) && *below != 0.0 => (3, above / below, *below == 100.0),
        _ => return,
    };
    found.truncate(found.len() - count);
    found.push(Token {
        kind: Kind::Number(value),
        text: if is_percentage { "%" } else { "/" }.to_owned(),
    });
}

/// The clauses that state the answer: those after the last `so`, and before a `because`.
pub fn conclusion(tokens: &[Token]) -> &[Token] {
    let start = tokens
        .iter()
        .rposition(|token| token.is(Role::Therefore))
        .map_or(0, |at| at + 1);
    let rest = &tokens[start..];
    &rest[..rest
        .iter()
        .position(|token| token.is(Role::Because))
        .unwrap_or(rest.len())]
}

/// What follows the last `=`, as in `T = 64 + 16 = 80`.
pub fn right_side(tokens: &[Token]) -> &[Token] {
    tokens
        .rsplit(|token| token.kind == Kind::Equals)
        .next()
        .unwrap_or_default()
}
