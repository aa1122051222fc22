//! Where the titles end and the data starts.

use super::collector::Collector;
use super::row::{Row, Rows};
use super::token::Token;
use crate::text::before_any;
use crate::words::{COUNTS, DETAILS, IDENTIFIERS, KEYS, TITLES, VALUES};
use lockstep_protocol::{Diagnostic, msg};
use std::ops::Range;

/// In a title, a number in this range is taken for a year.
const YEARS: Range<f64> = 2010.0..2040.0;
/// Values below this are too small for a year to be one of them.
const SMALL_VALUE: f64 = 1000.0;

/// What was above the data.
#[derive(Default)]
pub struct Titles<'a> {
    /// The last title, which may be the heading of a table. It has not been passed over yet.
    pub last: Option<Row<'a>>,
    pub stated_count: Option<StatedCount<'a>>,
}

/// A line such as `n = 8`.
pub struct StatedCount<'a> {
    pub count: f64,
    pub line: &'a str,
}

/// Advances `rows` to the first row of data.
pub fn skip<'a>(rows: &mut Rows<'a>, list: &mut Collector) -> Result<Titles<'a>, Diagnostic> {
    let mut titles = Titles::default();
    let Some(last) = rows.last_of_data() else {
        return Ok(titles);
    };
    let mut ahead = rows.clone().peekable();
    while let (Some(row), Some(next)) = (ahead.next(), ahead.peek()) {
        let count = stated_count(&row, next);
        if count.is_none() && is_unclear(&row, next) {
            return Err(list.ambiguous(row.text.trim(), msg!("input.title-or-value")));
        }
        let is_last = row.text.as_ptr() == last.text.as_ptr();
        if is_last || (count.is_none() && !is_title(&row, next, &last)) {
            break;
        }
        if let Some(count) = count {
            titles.stated_count = Some(StatedCount {
                count,
                line: row.text,
            });
        }
        if let Some(earlier) = titles.last.replace(row) {
            list.reading.pass_over(earlier.text);
        }
        rows.next();
    }
    Ok(titles)
}

/// Whether `row` is a title or a heading, given the row after it and the last row of data.
fn is_title(row: &Row, next: &Row, last: &Row) -> bool {
    let starts_as_value = row.tokens.first().is_some_and(|first| !first.is_word());
    if starts_as_value && row.labels.is_empty() {
        return false;
    }
    if row.tokens.iter().all(Token::is_word) || names_columns(row, next) {
        return true;
    }
    if row.has_run_of_numbers() {
        return false;
    }
    if !row.labels.is_empty() {
        return is_detail(row, next) || (row.has_words() && !last.has_words());
    }
    if !last.has_words() {
        // Above bare numbers, any true word makes a title.
        return row
            .tokens
            .iter()
            .any(|token| token.is_word() && !token.is_stray());
    }
    is_title_of_named(row, next, last)
}

/// Whether the row is about the data, as `Week: 3`, `Student ID: 2024001` or `Total: 60` is.
fn is_detail(row: &Row, next: &Row) -> bool {
    let is_about_data =
        DETAILS.has(row.name()) || (IDENTIFIERS.is_in(row.name()) && next.labels.is_empty());
    (is_about_data && row.name() != next.name()) || (row.is_total() && !next.is_total())
}

/// Where the data has names too, a title is a row that looks different.
fn is_title_of_named(row: &Row, next: &Row, last: &Row) -> bool {
    if row.divider.is_some() && has_same_cells(row, next) && next.has_words() {
        return false;
    }
    let says_title =
        TITLES.is_in(row.name()) && !first_word(row).eq_ignore_ascii_case(first_word(next));
    let is_above_heading = !next.has_numbers() && names_columns(next, last);
    let lacks_divider = row.divider.is_none() && next.divider.is_some() && last.divider.is_some();
    let is_small = |row: &Row| row.numbers().all(|number| number < SMALL_VALUE);
    says_title
        || is_above_heading
        || (row.is_total() && !next.is_total())
        || lacks_divider
        || (row.ends_in_word() && !last.ends_in_word())
        || (has_year(row) && is_small(next) && is_small(last))
}

/// Whether two rows have the same divider, and end alike in the same cell.
fn has_same_cells(one: &Row, other: &Row) -> bool {
    let last_cell = |row: &Row| row.tokens.last().map(|token| token.cell);
    one.divider == other.divider
        && last_cell(one) == last_cell(other)
        && one.ends_in_word() == other.ends_in_word()
}

/// Whether the row above `next` could as well be a title as the first value with its label.
/// `Scores 900` could, and so could `Mass: 5` above `1 2 3`.
fn is_unclear(row: &Row, next: &Row) -> bool {
    if next.has_words() || !next.labels.is_empty() {
        return false;
    }
    match row.tokens[..] {
        [name, value] if row.labels.is_empty() => {
            // `数据1` is a usual title.
            let names_value = VALUES.has(name.text) && !["数据", "資料"].contains(&name.text);
            names_value && value.is_number() && !has_year(row)
        }
        [value] if row.labels.len() == 1 => {
            let is_continued = VALUES.is_in(row.name())
                || row.text.trim_end().ends_with(',')
                || row.text.contains(['[', '{']);
            value.is_number() && next.has_run_of_numbers() && !is_continued && !is_detail(row, next)
        }
        _ => false,
    }
}

/// The count in `n = 8` or `size 8`, unless that is one of several labelled values.
fn stated_count(row: &Row, next: &Row) -> Option<f64> {
    let is_one_of_several = next.name().len() == 1 && next.number_count() == 1;
    if !COUNTS.has(row.name()) || row.number_count() != 1 || is_one_of_several {
        return None;
    }
    row.numbers().next()
}

fn has_year(row: &Row) -> bool {
    row.numbers().any(|number| YEARS.contains(&number))
}

/// Whether the row is a heading: `name score`, `name,2024` over names, or `id 1 2 3` over
/// `value 10 20 30`.
fn names_columns(row: &Row, next: &Row) -> bool {
    let word = first_word(row);
    let is_alike = word.eq_ignore_ascii_case(first_word(next));
    if !(IDENTIFIERS.has(word) || KEYS.has(word)) || is_alike || next.name().is_empty() {
        return false;
    }
    let count = row.number_count();
    let is_over_values = row.has_run_of_numbers() && count == next.number_count();
    count == 0 || is_over_values || (has_year(row) && row.labels.is_empty())
}

fn first_word<'a>(row: &Row<'a>) -> &'a str {
    before_any(row.name(), &[' ', ',', ';', '\t', '|'])
}
