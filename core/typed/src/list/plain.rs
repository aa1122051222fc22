//! The quick way through a list that leaves nothing to decide, as a long one that a program wrote
//! does.
//!
//! It reads bare numbers with one kind of gap between them, in one pass. At anything else it gives
//! up, and the list is read in full. Both ways give the same result.

use super::collector::Lengths;
use super::{Draft, List};
use crate::number::is_grouped;
use crate::source::is_zero_filled;
use crate::words::{IDENTIFIERS, VALUES};
use crate::{Reading, has_thousands, is_missing};

/// What may stand between two numbers on a line.
const GAPS: [&str; 6] = [" ", "\t", ",", ", ", ";", "; "];
/// A whole number with more digits may not be held exactly.
const MOST_DIGITS: usize = 15;
const LONGEST_HEADING: usize = 64;
const BYTE_ORDER_MARK: char = '\u{FEFF}';

/// Returns `None` if the list must be read in full. A list that is too long is cut off just past
/// `limit`.
pub fn read(text: &str, limit: usize) -> Option<Draft<'_>> {
    let text = text.trim_start_matches(BYTE_ORDER_MARK).trim_ascii();
    if !text.starts_with(char::is_alphabetic) {
        return Some(Draft {
            list: figures(without_brackets(text), None, limit)?,
            column: None,
            reading: Reading::default(),
        });
    }
    let heading_length = text
        .bytes()
        .take(LONGEST_HEADING)
        .position(|byte| byte == b'\n')?;
    let (heading, body) = text.split_at(heading_length);
    let heading = heading.trim_ascii();
    let is_word = |word: &str| word.chars().all(char::is_alphabetic) && !is_missing(word);
    if heading.split(' ').all(is_word) {
        under_title(heading, body, limit)
    } else {
        under_two_headings(heading, body, limit)
    }
}

fn without_brackets(text: &str) -> &str {
    match text.as_bytes() {
        [b'[', .., b']'] => &text[1..text.len() - 1],
        _ => text,
    }
}

/// Reads one column under a title.
fn under_title<'a>(title: &str, body: &str, limit: usize) -> Option<Draft<'a>> {
    let list = figures(body, None, limit)?;
    if list.width != Some(1) {
        return None;
    }
    let mut reading = Reading::default();
    reading.pass_over(title);
    Some(Draft {
        list,
        column: None,
        reading,
    })
}

/// Reads the second of two columns under a heading such as `id,value`.
fn under_two_headings<'a>(heading: &'a str, body: &str, limit: usize) -> Option<Draft<'a>> {
    let divider = if heading.contains(',') { "," } else { "\t" };
    let (key, column) = heading.split_once(divider)?;
    if !IDENTIFIERS.has(key) || !VALUES.has(column) || heading.contains(['.', ':']) {
        return None;
    }
    let mut list = figures(body, Some(divider), limit.saturating_mul(2))?;
    if list.width != Some(2) || list.values.len() % 2 == 1 {
        return None;
    }
    list.keep_second_column();
    Some(Draft {
        list,
        column: Some(column),
        reading: Reading::default(),
    })
}

/// Reads lines of bare numbers. `divider` is the gap that a heading has shown to divide the cells.
///
/// This is the loop that a million values go through, so it works on bytes and keeps its state in
/// locals. Each turn takes the digits that come next, if any, and then the one byte after them.
fn figures(text: &str, divider: Option<&str>, limit: usize) -> Option<List> {
    let bytes = text.as_bytes();
    let mut values = Vec::new();
    let mut lengths = Lengths::None;
    // The first gap between two numbers is the one that all must have. It is settled once a whole
    // line has shown that it does not lie within a number.
    let mut gap = divider.map(str::as_bytes);
    let mut is_gap_settled = divider.is_some();
    let mut values_on_line = 0;
    let mut line_start = 0;
    let mut previous_end = 0;
    let mut start = 0;
    while start <= bytes.len() && values.len() <= limit {
        let mut end = start;
        while end < bytes.len() && matches!(bytes[end], b'0'..=b'9' | b'.' | b'-') {
            end += 1;
        }

        if end > start {
            let before = &bytes[previous_end..start];
            if values_on_line == 0 {
                line_start = start;
                let follows_empty_cell = !before.trim_ascii().is_empty() || before.contains(&b'\t');
                if follows_empty_cell {
                    return None;
                }
            } else if let Some(gap) = gap {
                if gap != before {
                    return None;
                }
            } else {
                gap = Some(known_gap(before)?);
            }
            values.push(figure(&text[start..end])?);
            values_on_line += 1;
            previous_end = end;
        }

        match bytes.get(end) {
            Some(b' ' | b'\t' | b',' | b';') => {}
            Some(b'\n' | b'\r') | None if values_on_line == 0 => {}
            Some(b'\n' | b'\r') | None => {
                if values_on_line > 1 && !is_gap_settled {
                    // A lone number above the first row may be the count of the values.
                    let is_under_lone_number = lengths.width().is_some();
                    let line = &text[line_start..previous_end];
                    if is_under_lone_number || could_be_one_number(line, gap?) {
                        return None;
                    }
                    is_gap_settled = true;
                }
                lengths.add(values_on_line);
                values_on_line = 0;
            }
            Some(_) => return None,
        }
        start = end + 1;
    }
    if values.is_empty() {
        return None;
    }
    Some(List {
        values,
        width: lengths.width(),
        is_labelled: false,
    })
}

fn known_gap(between: &[u8]) -> Option<&'static [u8]> {
    GAPS.iter()
        .map(|gap| gap.as_bytes())
        .find(|gap| *gap == between)
}

/// Reads a number that can mean nothing else. `000` may be a group of thousands, and `1.` the
/// number of a line.
fn figure(word: &str) -> Option<f64> {
    let is_too_long = word.len() > MOST_DIGITS && !word.contains('.');
    if is_too_long || is_zero_filled(word) || word.as_bytes().last() == Some(&b'.') {
        return None;
    }
    word.parse().ok().filter(|value: &f64| value.is_finite())
}

/// Whether the gaps of a row may lie within one number, as in `2,5`, `1,250,500` or `12 500`.
fn could_be_one_number(row: &str, gap: &[u8]) -> bool {
    match gap {
        b"," => row.matches(',').nth(1).is_none() || has_thousands(row),
        b" " => is_grouped(row, ' '),
        _ => false,
    }
}
