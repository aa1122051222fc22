//! A table under a heading, of which one column holds the list.

use super::collector::Collector;
use super::row::{Row, Rows};
use super::token::Token;
use crate::text::has_digit;
use crate::words::{IDENTIFIERS, KEYS, SUBJECTS, VALUES};
use lockstep_protocol::{Diagnostic, msg};

/// Which columns hold numbers is judged from this many rows.
const SAMPLED_ROWS: usize = 100;
const MOST_COLUMNS: usize = 1024;

#[derive(Clone, Copy)]
struct Column<'a> {
    cell: u32,
    heading: &'a str,
}

pub struct Table<'a> {
    /// The column that holds the list.
    column: Column<'a>,
    /// No row goes past this cell.
    last_cell: u32,
    /// The cell of the first column, which says whose row it is.
    key_cell: u32,
}

impl<'a> Table<'a> {
    /// Returns `None` if `heading` is only a title, or if every column under it is data.
    pub fn under(
        heading: &Row<'a>,
        body: Rows<'a>,
        list: &Collector,
    ) -> Result<Option<Self>, Diagnostic> {
        let mut sample = Vec::new();
        for row in body.take(SAMPLED_ROWS) {
            if !row.is_total() {
                sample.push(row);
            }
        }
        let Some(columns) = sample.first().and_then(|first| columns(heading, first)) else {
            return Ok(None);
        };
        let candidates = candidates(heading, &columns, &sample);
        let column = match candidates[..] {
            [] => return Ok(None),
            [only] => only,
            [first, second, ..] => match only_column_of_values(&candidates) {
                Some(column) => column,
                None => return Err(list.which_column(heading.text, first.heading, second.heading)),
            },
        };
        Ok(Some(Self {
            column,
            last_cell: columns[columns.len() - 1].cell,
            key_cell: columns[0].cell,
        }))
    }

    pub fn read(&self, body: Rows<'a>, list: &mut Collector<'a>) -> Result<(), Diagnostic> {
        let has_key = |row: &Row| !row.cell(self.key_cell).is_empty();
        let has_keys = body.clone().next().is_some_and(|first| has_key(&first));
        for row in body {
            let cell = row.cell(self.column.cell);
            let is_unnamed_sum =
                has_keys && !has_key(&row) && cell.first().is_some_and(|token| list.is_sum(token));
            let is_left_blank = cell.is_empty() && row.divider.is_some();
            if row.is_total() || is_unnamed_sum || is_left_blank {
                list.reading.pass_over_data(row.text);
                continue;
            }
            let is_too_wide = row
                .tokens
                .last()
                .is_some_and(|last| last.cell > self.last_cell);
            if is_too_wide || cell.is_empty() {
                return Err(list.bad_value(row.text, msg!("input.row")));
            }
            let [value] = cell else {
                return Err(list.not_a_number(row.text_of(cell)));
            };
            list.push(value)?;
            list.lengths.add(1);
        }
        list.column = Some(self.column.heading);
        Ok(())
    }
}

/// The columns that may hold the list: those with numbers that are not keys. There are none if the
/// rows are a grid, in which every number is a value.
fn candidates<'a>(heading: &Row, columns: &[Column<'a>], sample: &[Row]) -> Vec<Column<'a>> {
    let first = columns[0];
    let is_series = is_series(columns);
    let first_says_which = KEYS.is_in(first.heading)
        || first.heading.is_empty()
        || (counts_rows(sample, first.cell) && !is_series);
    let is_first_key = first_says_which && !VALUES.has(first.heading);

    let mut keys = Vec::new();
    let mut others = Vec::new();
    for &column in columns {
        if !holds_numbers(sample, column.cell) {
            continue;
        }
        if IDENTIFIERS.is_in(column.heading) || (column.cell == first.cell && is_first_key) {
            keys.push(column);
        } else {
            others.push(column);
        }
    }

    // One row under `IF ID EX` is all values, though `ID` is among the headings.
    let numeric_count = keys.len() + others.len();
    let starts_with_value = others
        .first()
        .is_some_and(|other| keys.iter().all(|key| other.cell < key.cell));
    let is_one_row = sample.len() == 1 && numeric_count > 1 && starts_with_value;
    let is_all_values = others.len() == columns.len();
    if is_one_row || (is_all_values && (is_series || is_title_by_chance(heading, columns))) {
        return Vec::new();
    }
    if !others.is_empty() {
        return others;
    }
    // Where every column looks like a key, the first is taken for the true one.
    if keys.len() > 1 {
        keys.remove(0);
    }
    keys
}

/// The one column whose heading is a word such as `score`, if there is just one.
fn only_column_of_values<'a>(columns: &[Column<'a>]) -> Option<Column<'a>> {
    let mut named = columns.iter().filter(|column| VALUES.has(column.heading));
    match (named.next(), named.next()) {
        (Some(&only), None) => Some(only),
        _ => None,
    }
}

/// The heading's columns, if it has two or more and they fit the first row.
fn columns<'a>(heading: &Row<'a>, first: &Row) -> Option<Vec<Column<'a>>> {
    let first_cell = first.tokens.first()?.cell;
    let last_cell = first.tokens.last()?.cell;
    let is_alike =
        heading.divider == first.divider && heading.labels.is_empty() && first.labels.is_empty();
    if !is_alike || heading.tokens.len() > MOST_COLUMNS {
        return None;
    }
    let columns = match heading.divider {
        Some(_) => divided_columns(heading, first_cell),
        None => spaced_columns(heading, last_cell),
    };
    match columns[..] {
        [_, .., last] if last_cell <= last.cell => Some(columns),
        _ => None,
    }
}

/// The columns of a heading with a divider, over data that starts in `first_cell`.
fn divided_columns<'a>(heading: &Row<'a>, first_cell: u32) -> Vec<Column<'a>> {
    let mut columns = Vec::new();
    // The corner over a column of names is often left empty.
    if heading
        .tokens
        .first()
        .is_some_and(|first| first.cell == first_cell + 1)
    {
        columns.push(Column {
            cell: first_cell,
            heading: "",
        });
    }
    for tokens in heading.tokens.chunk_by(|one, next| one.cell == next.cell) {
        columns.push(Column {
            cell: tokens[0].cell,
            heading: heading.text_of(tokens),
        });
    }
    columns
}

/// The columns of a heading with only spaces between its words, over data that ends in `last_cell`.
/// Each word is a column, but for a key of several words, as in `Student ID score`.
fn spaced_columns<'a>(heading: &Row<'a>, last_cell: u32) -> Vec<Column<'a>> {
    let words = &heading.tokens[..];
    let mut columns = Vec::new();
    if words.len() == last_cell as usize + 1 {
        for (cell, word) in (0..).zip(words) {
            columns.push(Column {
                cell,
                heading: word.text,
            });
        }
    } else if let [key @ .., last] = words
        && last_cell == 1
        && IDENTIFIERS.is_in(heading.text_of(key))
    {
        for (cell, heading) in [(0, heading.text_of(key)), (1, last.text)] {
            columns.push(Column { cell, heading });
        }
    }
    columns
}

/// Two words over two columns may be a title by chance, as `Exam marks` and `my test data` are.
/// `weight height` is none, and Chinese puts no spaces in a title.
fn is_title_by_chance(heading: &Row, columns: &[Column]) -> bool {
    if heading.divider.is_some() || columns.iter().all(|column| column.heading.len() == 1) {
        return false;
    }
    let first = columns[0].heading;
    let last = columns[columns.len() - 1].heading;
    let is_sentence = first.starts_with(char::is_uppercase) && last.starts_with(char::is_lowercase);
    let ends_in_subject = last.is_ascii() && (VALUES.has(last) || SUBJECTS.has(last));
    is_sentence
        || ends_in_subject
        || last.ends_with('.')
        || columns.iter().any(|column| has_digit(column.heading))
}

/// Whether the headings are such as `c1 c2 c3` or `A B C`, which name the columns of a grid.
fn is_series(columns: &[Column]) -> bool {
    let first_stem = stem(columns[0].heading);
    let is_numbered = columns
        .iter()
        .all(|column| has_digit(column.heading) && stem(column.heading) == first_stem);
    let is_lettered = columns
        .iter()
        .zip(b'a'..=b'z')
        .all(|(column, letter)| column.heading.as_bytes().eq_ignore_ascii_case(&[letter]));
    is_numbered || (is_lettered && columns.len() > 2)
}

/// A heading without the number at its end.
fn stem(heading: &str) -> &str {
    heading.trim_end_matches(|last: char| last.is_ascii_digit())
}

fn holds_numbers(rows: &[Row], cell: u32) -> bool {
    rows.iter()
        .any(|row| matches!(row.cell(cell), [only] if only.is_number()))
}

/// Whether a column counts its rows, from 0 or 1.
fn counts_rows(rows: &[Row], cell: u32) -> bool {
    let number = |row: &Row| row.cell(cell).first().and_then(Token::number);
    let counts_from = |start: u32| {
        rows.iter()
            .zip(start..)
            .all(|(row, count)| number(row) == Some(count.into()))
    };
    rows.len() > 2 && (counts_from(0) || counts_from(1))
}
