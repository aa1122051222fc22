//! The numbers and words that the lines of a list are made of.

use crate::text::{has_digit, starts_with_digit};
use crate::words::{CURRENCIES, UNITS};
use crate::{is_digits, is_missing};

/// Gives the value of a word, if it has one.
pub type ValueOf<'a> = &'a dyn Fn(&str) -> Option<f64>;

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Number(f64),
    /// A name, a date, a time or a bullet.
    Word,
    /// Something that was meant as a value, but is not a number: `4O`, `#N/A`.
    Slip,
    /// A number such as `(7)`, which accounts write for −7.
    Bracketed,
}

#[derive(Clone, Copy)]
pub struct Token<'a> {
    pub text: &'a str,
    pub kind: Kind,
    /// The unit that follows a number, such as `kg`. It is empty if there is none.
    pub unit: &'a str,
    /// The cell of the line that the token is in, from 0.
    pub cell: u32,
    /// A comma, a semicolon, a tab or a bar comes before the token.
    pub follows_separator: bool,
}

impl Token<'_> {
    pub fn number(&self) -> Option<f64> {
        match self.kind {
            Kind::Number(value) => Some(value),
            _ => None,
        }
    }

    pub fn is_number(&self) -> bool {
        matches!(self.kind, Kind::Number(_))
    }

    pub fn is_word(&self) -> bool {
        matches!(self.kind, Kind::Word)
    }

    /// Whether this is a word that is more likely a slip for a number, a sign or an operator than a
    /// name.
    pub fn is_stray(&self) -> bool {
        let is_like_digit = |mark| matches!(mark, '0'..='9' | 'l' | 'I' | 'O' | 'o' | ':');
        let can_name = |mark: char| mark.is_alphanumeric() || is_ideograph_or_bullet(mark);
        let is_like_number = self.text.chars().all(is_like_digit);
        let is_punctuation = !self.text.contains(can_name);
        let makes_range = ["to", "到", "至"].contains(&self.text);
        self.is_word() && (is_like_number || is_punctuation || makes_range)
    }
}

/// A number, and the unit that was written against it.
pub struct Measure<'a> {
    pub value: f64,
    pub unit: &'a str,
}

/// Reads a number with a currency or a unit, or with the `f` of a C float.
pub fn measure<'a>(word: &'a str, value_of: ValueOf) -> Option<Measure<'a>> {
    let figure = word.trim_end_matches(|last: char| !last.is_ascii_digit() && last != '.');
    let unit = word[figure.len()..].trim_matches(CURRENCIES);
    if unit.eq_ignore_ascii_case("f") && figure.contains('.') {
        let value = value_of(figure)?;
        return Some(Measure { value, unit: "" });
    }
    let value = value_of(&figure.replacen(CURRENCIES, "", 1))?;
    if !unit.is_empty() && !UNITS.has(unit) {
        return None;
    }
    Some(Measure { value, unit })
}

/// Whether something that is no number is an honest word or a slip.
pub fn word_or_slip(text: &str) -> Kind {
    // `½` is a number, though not one that can be read.
    let is_foreign_numeral =
        |mark: char| mark.is_numeric() && !mark.is_ascii() && !is_ideograph_or_bullet(mark);
    if is_missing(text) || text.starts_with(is_foreign_numeral) {
        return Kind::Slip;
    }
    let unsigned = text.trim_start_matches(['-', '+', '.']);
    let is_word = if starts_with_digit(unsigned) {
        is_date(text) || is_time(text) || is_ordinal(text)
    } else {
        !has_digit(text) || unsigned.starts_with(char::is_alphabetic)
    };
    if is_word { Kind::Word } else { Kind::Slip }
}

fn is_date(text: &str) -> bool {
    let is_year = |part: &str| matches!(part.as_bytes(), [b'1', b'9', _, _] | [b'2', b'0', _, _]);
    let parts = || text.split(['-', '/', '.']);
    text.contains(['年', '月']) || (parts().all(is_digits) && parts().any(is_year))
}

fn is_time(text: &str) -> bool {
    text.contains(':') && text.split(':').skip(1).all(|part| part.len() == 2)
}

/// Whether a number says which one something is, as in `2nd` or `3班`.
fn is_ordinal(text: &str) -> bool {
    let has_ending = ["st", "nd", "rd", "th"]
        .iter()
        .any(|ending| text.ends_with(ending));
    has_ending || text.contains(['班', '号', '號', '组', '組'])
}

pub fn is_ideograph_or_bullet(character: char) -> bool {
    matches!(character, '\u{3400}'..='\u{9FFF}' | '①'..='⒛' | '•' | '●' | '▪' | '◦')
}
