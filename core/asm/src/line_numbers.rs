//! Line numbers that were pasted with a listing: `12`, `12.`, `12:`, `12 |`, `(12)`, `⑫` and their like.
//!
//! No statement starts with a number, so a number before a word is a line number. But MIPS data may go on in
//! a line of numbers, and there the first is a line number only if it keeps the count.

use super::characters::SOFT_BREAK;
use super::{Parsed, Place};
use lockstep_protocol::msg;

/// A longer number is more likely an address.
const MOST_DIGITS: usize = 6;

struct Marker<'a> {
    number: u32,
    /// The mark after its digits, if it has one.
    punctuation: Option<char>,
    /// The rest of the row.
    rest: &'a str,
}

impl Marker<'_> {
    fn precedes_statement(&self) -> bool {
        let rest = self.rest.trim_start();
        let name = rest.trim_start_matches(['.', '%', '$', '[']);
        name.starts_with(|first: char| first.is_alphabetic() || first == '_')
    }
}

/// The value of ①, ⑴, ⒈, ❶ or ➀.
pub fn circled(character: char) -> Option<u32> {
    match character {
        '①'..='⒛' => Some((character as u32 - '①' as u32) % 20 + 1),
        '❶'..='➓' => Some((character as u32 - '❶' as u32) % 10 + 1),
        _ => None,
    }
}

fn has_no_code(text: &str) -> bool {
    let text = text.trim_start();
    text.is_empty()
        || text.starts_with([';', '#'])
        || text.starts_with("//")
        || text.starts_with("/*")
}

fn marker(row: &str) -> Option<Marker<'_>> {
    let row = row.trim_start();
    let first = row.chars().next()?;
    if let Some(number) = circled(first) {
        let rest = &row[first.len_utf8()..];
        return Some(Marker {
            number,
            punctuation: None,
            rest: rest.strip_prefix(',').unwrap_or(rest),
        });
    }
    let digits = row.strip_prefix(['(', '[']).unwrap_or(row);
    let after = digits.trim_start_matches(|digit: char| digit.is_ascii_digit());
    let digits = &digits[..digits.len() - after.len()];
    if digits.len() > MOST_DIGITS {
        return None;
    }
    let number = digits.parse().ok()?;
    if let Some(rest) = after.trim_start().strip_prefix('|') {
        return Some(Marker {
            number,
            punctuation: Some('|'),
            rest,
        });
    }
    match after.chars().next() {
        Some('.') if after[1..].starts_with(|next: char| next.is_ascii_digit()) => None,
        Some(mark @ ('.' | ':' | ',' | ')' | ']')) => Some(Marker {
            number,
            punctuation: Some(mark),
            rest: &after[1..],
        }),
        Some(next) if !next.is_whitespace() => None,
        _ => Some(Marker {
            number,
            punctuation: None,
            rest: after,
        }),
    }
}

/// The text with spaces in place of its line numbers. With `keeps_colons`, `12:` is a label or an address.
pub fn blanked(text: &str, keeps_colons: bool) -> Parsed<String> {
    let rows = || text.split_inclusive(['\n', SOFT_BREAK]);
    let opening = rows().find(|row| !has_no_code(row)).and_then(marker);
    // A comma stands for the Chinese 、 only in a listing that starts so. Elsewhere it is in a list of data.
    let has_commas = opening
        .as_ref()
        .is_some_and(|marker| marker.punctuation == Some(','));
    let accepts = |marker: &Marker| match marker.punctuation {
        Some(',') => has_commas,
        Some(':') => !keeps_colons,
        _ => true,
    };
    let starts_numbered = opening
        .filter(accepts)
        .is_some_and(|marker| marker.precedes_statement() || has_no_code(marker.rest));
    let numbered_statements = rows()
        .filter_map(marker)
        .filter(accepts)
        .filter(Marker::precedes_statement);
    if !starts_numbered && numbered_statements.count() < 2 {
        return Ok(text.to_owned());
    }

    let mut blanked = String::with_capacity(text.len());
    let mut count = Count::default();
    let mut line = 1;
    for row in rows() {
        count.rows_since += 1;
        let mut rest = row;
        if let Some(marker) = marker(row).filter(accepts) {
            if !marker.precedes_statement() && !count.may_reach(marker.number) {
                let problem = msg!("code.number-or-data", number = marker.number.to_string());
                return Err(Place(line, 1).fault("ambiguous", problem));
            }
            count.reach(marker.number);
            rest = marker.rest;
        }
        blanked.extend(row[..row.len() - rest.len()].chars().map(|_| ' '));
        blanked.push_str(rest);
        line += u32::from(row.ends_with('\n'));
    }
    Ok(blanked)
}

/// How far the numbering has got.
#[derive(Default)]
struct Count {
    last: Option<u32>,
    step: u32,
    rows_since: u32,
}

impl Count {
    /// Lines are numbered one by one, in tens, or only now and then.
    fn may_reach(&self, number: u32) -> bool {
        self.last.is_none_or(|last| {
            [1, self.step, self.rows_since]
                .iter()
                .any(|step| last + step == number)
        })
    }

    fn reach(&mut self, number: u32) {
        self.step = self
            .last
            .map_or(number, |last| number.saturating_sub(last))
            .max(1);
        self.last = Some(number);
        self.rows_since = 0;
    }
}
