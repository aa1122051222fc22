//! A table under a heading, of which one column holds the list.

use super::row::{Row, Token};
use super::{Gathering, Rows};
use crate::source::quoted;
use crate::words::{IDENTIFIERS, KEYS, SUBJECTS, VALUES};
use crate::{excerpt, has_digit};
use lockstep_protocol::{Diagnostic, msg};

/// Which columns hold numbers is judged from this many rows.
const SAMPLED_ROWS: usize = 100;
const MOST_COLUMNS: usize = 1024;

#[derive(Clone, Copy)]
pub struct Column<'a> {
    cell: u32,
    heading: &'a str,
}

pub struct Table<'a> {
    column: Column<'a>,
    /// No row goes past this cell.
    last_cell: u32,
    /// The first column, which says whose row it is.
    key_cell: u32,
}

impl<'a> Table<'a> {
    /// `None` if `heading` is only a title, or if every column under it is data.
    pub fn under(
        heading: &Row<'a>,
        body: Rows<'a>,
        list: &Gathering,
    ) -> Result<Option<Self>, Diagnostic> {
        let sample: Vec<Row> = body
            .take(SAMPLED_ROWS)
            .filter(|row| !row.is_total())
            .collect();
        let Some(columns) = sample.first().and_then(|first| columns(heading, first)) else {
            return Ok(None);
        };
        let is_number =
            |row: &Row, cell| matches!(row.cell(cell), [only] if only.number().is_some());
        let holds_numbers = |column: &Column| sample.iter().any(|row| is_number(row, column.cell));
        let mut candidates: Vec<Column> = columns.iter().copied().filter(holds_numbers).collect();
        let is_all_numbers = candidates.len() == columns.len();

        let key = columns[0];
        let is_series = is_series(&columns);
        let is_key = |column: &Column| {
            let says_which = KEYS.is_in(key.heading)
                || key.heading.is_empty()
                || (counts(&sample, key.cell) && !is_series);
            IDENTIFIERS.is_in(column.heading)
                || (column.cell == key.cell && says_which && !VALUES.has(key.heading))
        };
        let has_key = candidates.iter().any(is_key);
        // One row under `IF ID EX` is all values, though `ID` is among the headings.
        let is_one_row = sample.len() == 1 && candidates.len() > 1 && !is_key(&candidates[0]);
        if candidates.iter().any(|column| !is_key(column)) {
            candidates.retain(|column| !is_key(column));
        } else if candidates.len() > 1 {
            candidates.remove(0);
        }
        // Two words over two columns may be a title by chance.
        let is_heading = heading.divider.is_some()
            || has_key
            || !is_all_numbers
            || columns.iter().all(|column| column.heading.len() == 1)
            || !reads_as_title(&columns);
        let is_grid = is_one_row || (!has_key && is_all_numbers && (is_series || !is_heading));
        if is_grid || candidates.is_empty() {
            return Ok(None);
        }
        let named: Vec<Column> = candidates
            .iter()
            .copied()
            .filter(|column| VALUES.has(column.heading))
            .collect();
        match (&candidates[..], &named[..]) {
            (&[column], _) | (_, &[column]) => Ok(Some(Self {
                column,
                last_cell: columns[columns.len() - 1].cell,
                key_cell: key.cell,
            })),
            _ => {
                let [first, second] =
                    [0, 1].map(|index| quoted(&excerpt(candidates[index].heading)));
                Err(list.fault(
                    heading.text,
                    "ambiguous",
                    msg!("input.columns", first, second),
                ))
            }
        }
    }

    pub fn read(&self, body: Rows<'a>, list: &mut Gathering<'a>) -> Result<(), Diagnostic> {
        let has_keys = body
            .clone()
            .next()
            .is_some_and(|first| !first.cell(self.key_cell).is_empty());
        for row in body {
            let cell = row.cell(self.column.cell);
            let is_unnamed_sum = has_keys
                && row.cell(self.key_cell).is_empty()
                && cell.first().is_some_and(|token| list.is_sum(token));
            if row.is_total() || is_unnamed_sum || (cell.is_empty() && row.divider.is_some()) {
                list.reading.pass_over_data(row.text);
                continue;
            }
            let is_too_wide = row
                .tokens
                .last()
                .is_some_and(|last| last.cell > self.last_cell);
            match cell {
                [value] if !is_too_wide => list.push(value)?,
                [_, _, ..] if !is_too_wide => return Err(list.not_a_number(row.text_of(cell))),
                _ => return Err(list.fault(row.text, "bad-value", msg!("input.row"))),
            }
            list.lengths.add(1);
        }
        list.column = Some(self.column.heading);
        Ok(())
    }
}

/// The heading's columns, if it has two or more and they fit the first row.
fn columns<'a>(heading: &Row<'a>, first: &Row) -> Option<Vec<Column<'a>>> {
    let (first_cell, last_cell) = (first.tokens.first()?.cell, first.tokens.last()?.cell);
    let is_alike =
        heading.divider == first.divider && heading.labels.is_empty() && first.labels.is_empty();
    if !is_alike || heading.tokens.len() > MOST_COLUMNS {
        return None;
    }
    let mut columns: Vec<Column> = Vec::new();
    if heading.divider.is_some() {
        for tokens in heading.tokens.chunk_by(|one, next| one.cell == next.cell) {
            columns.push(Column {
                cell: tokens[0].cell,
                heading: heading.text_of(tokens),
            });
        }
        // The corner over a column of names is often left empty.
        if columns.first()?.cell == first_cell + 1 {
            columns.insert(
                0,
                Column {
                    cell: first_cell,
                    heading: "",
                },
            );
        }
    } else {
        let words = &heading.tokens[..];
        let headings = match words {
            _ if words.len() == last_cell as usize + 1 => {
                words.iter().map(|word| word.text).collect()
            }
            [key @ .., last] if last_cell == 1 && IDENTIFIERS.is_in(heading.text_of(key)) => {
                vec![heading.text_of(key), last.text]
            }
            _ => Vec::new(),
        };
        columns.extend(
            (0..)
                .zip(headings)
                .map(|(cell, heading)| Column { cell, heading }),
        );
    }
    (columns.len() > 1 && last_cell <= columns[columns.len() - 1].cell).then_some(columns)
}

/// `Exam marks` and `my test data` do. `weight height` does not, and Chinese puts no spaces in a title.
fn reads_as_title(columns: &[Column]) -> bool {
    let [first, .., last] = columns else {
        return true;
    };
    let is_sentence = first.heading.starts_with(char::is_uppercase)
        && last.heading.starts_with(char::is_lowercase);
    let ends_in_subject =
        last.heading.is_ascii() && (VALUES.has(last.heading) || SUBJECTS.has(last.heading));
    is_sentence
        || ends_in_subject
        || last.heading.ends_with('.')
        || columns.iter().any(|column| has_digit(column.heading))
}

/// Headings such as `c1 c2 c3` or `A B C`, which name the columns of a grid.
fn is_series(columns: &[Column]) -> bool {
    let stem = |column: &Column| {
        column
            .heading
            .trim_end_matches(|last: char| last.is_ascii_digit())
            .to_owned()
    };
    let is_numbered = columns
        .iter()
        .all(|column| has_digit(column.heading) && stem(column) == stem(&columns[0]));
    let is_lettered = columns
        .iter()
        .zip('a'..='z')
        .all(|(column, letter)| column.heading.eq_ignore_ascii_case(&letter.to_string()));
    is_numbered || (is_lettered && columns.len() > 2)
}

/// Whether a column counts its rows, from 0 or 1.
fn counts(rows: &[Row], cell: u32) -> bool {
    let number = |row: &Row| row.cell(cell).first().and_then(Token::number);
    let counts_from = |start: u32| {
        rows.iter()
            .zip(start..)
            .all(|(row, count)| number(row) == Some(count.into()))
    };
    rows.len() > 2 && (counts_from(0) || counts_from(1))
}
