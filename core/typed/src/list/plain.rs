//! The quick way through a list that leaves nothing to decide, as a long one that a program wrote does.
//!
//! It reads bare numbers with one kind of gap between them, in one pass. At anything else it gives up, and the list is
//! read in full. Both ways give the same result.

use super::{Gathered, Lengths, List};
use crate::source::is_zero_filled;
use crate::words::{IDENTIFIERS, VALUES};
use crate::{Reading, has_thousands, is_grouped, is_missing};

const GAPS: [&str; 6] = [" ", "\t", ",", ", ", ";", "; "];
/// A whole number with more digits may not be held exactly.
const MOST_DIGITS: usize = 15;
const LONGEST_HEADING: usize = 64;

/// A list that is too long is cut off just past `limit`.
pub fn read(text: &str, limit: usize) -> Option<Gathered<'_>> {
    let text = text.trim_start_matches('\u{FEFF}').trim_ascii();
    if text.starts_with(char::is_alphabetic) {
        return under_heading(text, limit);
    }
    let bare = text
        .strip_prefix('[')
        .and_then(|rest| rest.strip_suffix(']'))
        .unwrap_or(text);
    let list = figures(bare, None, limit)?;
    Some(Gathered {
        list,
        column: None,
        reading: Reading::default(),
    })
}

/// One column under a title, or two under `id,value`.
fn under_heading(text: &str, limit: usize) -> Option<Gathered<'_>> {
    let end = text
        .bytes()
        .take(LONGEST_HEADING)
        .position(|byte| byte == b'\n')?;
    let (heading, body) = (text[..end].trim_ascii(), &text[end..]);
    let mut reading = Reading::default();
    let is_word = |word: &str| word.chars().all(char::is_alphabetic) && !is_missing(word);
    if heading.split(' ').all(is_word) {
        let list = figures(body, None, limit).filter(|list| list.width == Some(1))?;
        reading.pass_over(heading);
        return Some(Gathered {
            list,
            column: None,
            reading,
        });
    }
    let gap = [",", "\t"].into_iter().find(|gap| heading.contains(gap))?;
    let (key, column) = heading.split_once(gap)?;
    if !IDENTIFIERS.has(key) || !VALUES.has(column) || heading.contains(['.', ':']) {
        return None;
    }
    let mut list =
        figures(body, Some(gap), limit.saturating_mul(2)).filter(|list| list.width == Some(2))?;
    if list.values.len() % 2 == 1 {
        return None;
    }
    list.keep_second_column();
    Some(Gathered {
        list,
        column: Some(column),
        reading,
    })
}

/// `divider` is the gap that a heading has shown to divide the cells.
fn figures(text: &str, divider: Option<&str>, limit: usize) -> Option<List> {
    let bytes = text.as_bytes();
    let mut values = Vec::new();
    let mut lengths = Lengths::None;
    let mut gap = divider.map(str::as_bytes);
    let mut is_gap_settled = divider.is_some();
    let mut on_line = 0;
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
            if on_line == 0 {
                line_start = start;
                if !before.trim_ascii().is_empty() || before.contains(&b'\t') {
                    return None;
                }
            } else if let Some(gap) = gap {
                if gap != before {
                    return None;
                }
            } else {
                gap = Some(GAPS.iter().find(|gap| gap.as_bytes() == before)?.as_bytes());
            }
            values.push(figure(&text[start..end])?);
            on_line += 1;
            previous_end = end;
        }
        match bytes.get(end) {
            Some(b' ' | b'\t' | b',' | b';') => {}
            Some(b'\n' | b'\r') | None if on_line == 0 => {}
            Some(b'\n' | b'\r') | None => {
                if on_line > 1 && !is_gap_settled {
                    // A lone number above the first row may be the count of the values.
                    if lengths.width().is_some()
                        || could_be_one_number(&text[line_start..previous_end], gap?)
                    {
                        return None;
                    }
                    is_gap_settled = true;
                }
                lengths.add(on_line);
                on_line = 0;
            }
            Some(_) => return None,
        }
        start = end + 1;
    }
    (!values.is_empty()).then(|| List {
        values,
        width: lengths.width(),
        is_labelled: false,
    })
}

/// `000` may be a group of thousands, and `1.` the number of a line.
fn figure(word: &str) -> Option<f64> {
    let is_too_long = word.len() > MOST_DIGITS && !word.contains('.');
    if is_too_long || is_zero_filled(word) || word.as_bytes().last() == Some(&b'.') {
        return None;
    }
    word.parse().ok().filter(|value: &f64| value.is_finite())
}

/// `2,5`, `1,250,500` or `12 500`.
fn could_be_one_number(row: &str, gap: &[u8]) -> bool {
    match gap {
        b"," => row.matches(',').nth(1).is_none() || has_thousands(row),
        b" " => is_grouped(row, ' '),
        _ => false,
    }
}
