//! Where the titles end and the data starts.

use super::row::{Row, Token};
use crate::words::{COUNTS, DETAILS, IDENTIFIERS, KEYS, TITLES, VALUES};

/// Whether `row` is a title or a heading, given the row after it and the last row of data.
pub fn is_title(row: &Row, next: &Row, last: &Row) -> bool {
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
        return !row
            .tokens
            .iter()
            .filter(|token| token.is_word())
            .all(Token::is_stray);
    }
    is_title_of_named(row, next, last)
}

/// `Week: 3`, `Student ID: 2024001` or `Total: 60`, above the data.
fn is_detail(row: &Row, next: &Row) -> bool {
    let is_about_data =
        DETAILS.has(row.name()) || (IDENTIFIERS.is_in(row.name()) && next.labels.is_empty());
    (is_about_data && row.name() != next.name()) || (row.is_total() && !next.is_total())
}

/// Where the data has names too, a title is a row that looks different.
fn is_title_of_named(row: &Row, next: &Row, last: &Row) -> bool {
    let shape = |row: &Row| {
        (
            row.divider,
            row.tokens.last().map(|token| (token.cell, token.is_word())),
        )
    };
    if row.divider.is_some() && shape(row) == shape(next) && next.has_words() {
        return false;
    }
    let ends_in_word = |row: &Row| row.tokens.last().is_some_and(Token::is_word);
    let says_title =
        TITLES.is_in(row.name()) && !first_word(row).eq_ignore_ascii_case(first_word(next));
    let is_above_heading = next.numbers().next().is_none() && names_columns(next, last);
    says_title
        || is_above_heading
        || (row.is_total() && !next.is_total())
        || (row.divider.is_none() && next.divider.is_some() && last.divider.is_some())
        || (ends_in_word(row) && !ends_in_word(last))
        || (is_year(row)
            && next
                .numbers()
                .chain(last.numbers())
                .all(|number| number < 1000.0))
}

/// Whether the row above `next` could as well be a title as the first value with its label. `Scores 900` could, and so
/// could `Mass: 5` above `1 2 3`.
pub fn is_unclear(row: &Row, next: &Row) -> bool {
    if next.has_words() || !next.labels.is_empty() {
        return false;
    }
    match row.tokens[..] {
        [name, value] if row.labels.is_empty() => {
            // `数据1` is a usual title.
            VALUES.has(name.text)
                && !["数据", "資料"].contains(&name.text)
                && value.number().is_some()
                && !is_year(row)
        }
        [value] if row.labels.len() == 1 => {
            let is_continued = VALUES.is_in(row.name())
                || row.text.trim_end().ends_with(',')
                || row.text.contains(['[', '{']);
            value.number().is_some()
                && next.has_run_of_numbers()
                && !is_continued
                && !is_detail(row, next)
        }
        _ => false,
    }
}

/// `n = 8` or `size 8`, unless it is one of several labelled values.
pub fn stated_count(row: &Row, next: &Row) -> Option<f64> {
    let mut numbers = row.numbers();
    let count = numbers.next()?;
    let is_one_of_several =
        !next.name().is_empty() && next.numbers().count() == 1 && next.name().len() == 1;
    (COUNTS.has(row.name()) && numbers.next().is_none() && !is_one_of_several).then_some(count)
}

fn is_year(row: &Row) -> bool {
    row.numbers()
        .any(|number| (2010.0..2040.0).contains(&number))
}

/// `name score`, `name,2024` over names, or `id 1 2 3` over `value 10 20 30`.
fn names_columns(row: &Row, next: &Row) -> bool {
    let word = first_word(row);
    let is_alike = word.eq_ignore_ascii_case(first_word(next));
    if !(IDENTIFIERS.has(word) || KEYS.has(word)) || is_alike || next.name().is_empty() {
        return false;
    }
    let count = row.numbers().count();
    let is_over_values = row.has_run_of_numbers() && count == next.numbers().count();
    count == 0 || is_over_values || (is_year(row) && row.labels.is_empty())
}

fn first_word<'a>(row: &Row<'a>) -> &'a str {
    row.name()
        .split([' ', ',', ';', '\t', '|'])
        .next()
        .unwrap_or_default()
}
