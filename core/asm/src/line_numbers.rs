//! Removes the line numbers that were pasted with a listing: `12`, `12.`, `12:`, `12 |`, `(12)`,
//! `⑫` and their like.
//!
//! No statement starts with a number, so a number before a word is a line number. But MIPS data may
//! go on in a line of numbers, and there the first is a line number only if it keeps the count.

use crate::characters::SOFT_BREAK;
use crate::{Parsed, Place};
use lockstep_protocol::msg;

/// A longer number is more likely an address.
const MAX_DIGITS: usize = 6;

/// What `12:` means at the start of a row.
#[derive(Clone, Copy, PartialEq)]
pub enum Colons {
    AreLineNumbers,
    /// It is a numeric label or an address, and must stay.
    AreLabels,
}

/// The text with spaces in place of its line numbers.
pub fn blanked(text: &str, colons: Colons) -> Parsed<String> {
    let Some(numbering) = Numbering::of(text, colons) else {
        return Ok(text.to_owned());
    };
    let mut blanked = String::with_capacity(text.len());
    let mut count = Count::default();
    let mut line = 1;
    for row in rows(text) {
        count.rows_since += 1;
        let mut rest = row;
        if let Some(marker) = numbering.marker(row) {
            if !marker.precedes_statement() && !count.may_reach(marker.number) {
                let problem = msg!("code.number-or-data", number = marker.number.to_string());
                return Err(Place::start_of(line).fault("ambiguous", problem));
            }
            count.reach(marker.number);
            rest = marker.rest;
        }
        let columns = row[..row.len() - rest.len()].chars().count();
        blanked.extend(std::iter::repeat_n(' ', columns));
        blanked.push_str(rest);
        if row.ends_with('\n') {
            line += 1;
        }
    }
    Ok(blanked)
}

/// The value of ①, ⑴, ⒈, ❶, ➀ or one of their successors.
pub fn circled(character: char) -> Option<u32> {
    match character {
        '①'..='⒛' => Some((character as u32 - '①' as u32) % 20 + 1),
        '❶'..='➓' => Some((character as u32 - '❶' as u32) % 10 + 1),
        _ => None,
    }
}

fn rows(text: &str) -> impl Iterator<Item = &str> {
    text.split_inclusive(['\n', SOFT_BREAK])
}

fn has_no_code(text: &str) -> bool {
    let text = text.trim_start();
    text.is_empty()
        || text.starts_with([';', '#'])
        || text.starts_with("//")
        || text.starts_with("/*")
}

/// A number at the start of a row, which may be a line number.
struct Marker<'a> {
    number: u32,
    /// The mark after the digits, if there is one.
    punctuation: Option<char>,
    /// The rest of the row.
    rest: &'a str,
}

impl<'a> Marker<'a> {
    fn of(row: &'a str) -> Option<Self> {
        let row = row.trim_start();
        let first = row.chars().next()?;
        if let Some(number) = circled(first) {
            let rest = &row[first.len_utf8()..];
            return Some(Self {
                number,
                punctuation: None,
                rest: rest.strip_prefix(',').unwrap_or(rest),
            });
        }
        let row = row.strip_prefix(['(', '[']).unwrap_or(row);
        let after = row.trim_start_matches(|digit: char| digit.is_ascii_digit());
        let digits = &row[..row.len() - after.len()];
        if digits.len() > MAX_DIGITS {
            return None;
        }
        let number = digits.parse().ok()?;
        let (punctuation, rest) = match after.trim_start().strip_prefix('|') {
            Some(rest) => (Some('|'), rest),
            None => match after.chars().next() {
                // The number is a decimal fraction.
                Some('.') if after[1..].starts_with(|next: char| next.is_ascii_digit()) => {
                    return None;
                }
                Some(mark @ ('.' | ':' | ',' | ')' | ']')) => (Some(mark), &after[1..]),
                Some(next) if !next.is_whitespace() => return None,
                _ => (None, after),
            },
        };
        Some(Self {
            number,
            punctuation,
            rest,
        })
    }

    fn precedes_statement(&self) -> bool {
        let rest = self.rest.trim_start();
        let name = rest.trim_start_matches(['.', '%', '$', '[']);
        name.starts_with(|first: char| first.is_alphabetic() || first == '_')
    }
}

/// Which punctuation a listing's line numbers may have.
struct Numbering {
    colons: Colons,
    /// A comma stands for the Chinese 、 only in a listing that starts so. Elsewhere it is part of
    /// a list of data.
    has_commas: bool,
}

impl Numbering {
    /// The numbering of a text, or `None` if its lines are not numbered.
    fn of(text: &str, colons: Colons) -> Option<Self> {
        let first_row = rows(text).find(|row| !has_no_code(row)).unwrap_or("");
        let numbering = Self {
            colons,
            has_commas: Marker::of(first_row).is_some_and(|first| first.punctuation == Some(',')),
        };
        let starts_numbered = numbering
            .marker(first_row)
            .is_some_and(|first| first.precedes_statement() || has_no_code(first.rest));
        let numbered_statements = rows(text)
            .filter_map(|row| numbering.marker(row))
            .filter(Marker::precedes_statement);
        if starts_numbered || numbered_statements.count() >= 2 {
            Some(numbering)
        } else {
            None
        }
    }

    fn marker<'a>(&self, row: &'a str) -> Option<Marker<'a>> {
        Marker::of(row).filter(|marker| match marker.punctuation {
            Some(',') => self.has_commas,
            Some(':') => self.colons == Colons::AreLineNumbers,
            _ => true,
        })
    }
}

/// How far the numbering has got.
#[derive(Default)]
struct Count {
    last: Option<u32>,
    step: u32,
    rows_since: u32,
}

impl Count {
    /// Whether `number` could come next. Lines are numbered one by one, in even steps, or only now
    /// and then.
    fn may_reach(&self, number: u32) -> bool {
        let Some(last) = self.last else {
            return true;
        };
        let steps = [1, self.step, self.rows_since];
        steps.iter().any(|step| last + step == number)
    }

    fn reach(&mut self, number: u32) {
        self.step = number.saturating_sub(self.last.unwrap_or(0)).max(1);
        self.last = Some(number);
        self.rows_since = 0;
    }
}
