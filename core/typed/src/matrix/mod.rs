//! Matrices and vectors of numbers or symbols, as people type or paste them.
//!
//! The text is cut into rows of cells. `margins` finds the titles, headings, names and totals
//! around the matrix, and `entry` reads each cell that is left.

mod entry;
mod margins;

pub use entry::Entry;

use crate::errors::{bad_value, check_length, quoting, too_many};
use crate::grid::{self, Row};
use crate::source::Source;
use crate::text::after_digits;
use crate::{List, Read, Reading, excerpt, has_thousands, items, list};
use lockstep_protocol::{Diagnostic, msg};

const MAX_KILOBYTES: usize = 256;

#[derive(Default)]
pub struct Matrix {
    /// There is at least one row, and all are of one length.
    pub rows: Vec<Vec<Entry>>,
    /// A row of symbols that was taken for the heading of the numbers under it.
    pub heading: Option<String>,
}

impl Matrix {
    fn is_vector_with_symbols(&self) -> bool {
        let is_vector = self.rows.len() == 1 || self.rows[0].len() == 1;
        let is_symbol = |entry: &Entry| !entry.symbol.is_empty();
        is_vector && self.rows.iter().any(|row| row.iter().any(is_symbol))
    }
}

/// Reads a matrix of at most `limit` rows and columns.
pub fn matrix(text: &str, limit: usize) -> Result<Read<Matrix>, Diagnostic> {
    let mut matrix = read(text)?;
    let rows = matrix.value.rows.len();
    let columns = matrix.value.rows[0].len();
    if rows.max(columns) > limit {
        let message = msg!("matrix.too-large", rows, columns, limit);
        return Err(Diagnostic::error("limit", message));
    }
    matrix.reading.summarise(msg!("matrix.read", rows, columns));
    Ok(matrix)
}

/// Reads a row or a column of at most `limit` entries, and returns it as one column.
pub fn vector(text: &str, limit: usize) -> Result<Read<Matrix>, Diagnostic> {
    let matrix = read(text);
    let has_symbols = matches!(&matrix, Ok(matrix) if matrix.value.is_vector_with_symbols());
    // Numbers with names, or in one column of a table, are read as any list is.
    if !has_symbols
        && let Ok(list) = list(text, limit)
        && list.value.is_labelled
        && let Some(column) = column_of(&list.value)?
    {
        return Ok(list.map(|_| column));
    }

    let mut matrix = matrix?;
    let rows = matrix.value.rows.len();
    let columns = matrix.value.rows[0].len();
    if rows > 1 && columns > 1 {
        return Err(bad_value(msg!("matrix.not-vector", rows, columns)));
    }
    let count = rows * columns;
    if count > limit {
        return Err(too_many(limit));
    }
    matrix.reading.summarise(msg!("matrix.read-vector", count));
    for row in std::mem::take(&mut matrix.value.rows) {
        for entry in row {
            matrix.value.rows.push(vec![entry]);
        }
    }
    Ok(matrix)
}

/// The values of a list as one column, unless there are none or they form a grid.
fn column_of(list: &List) -> Result<Option<Matrix>, Diagnostic> {
    let mut column = Matrix::default();
    for &value in &list.values {
        let entry = Entry::number(value).map_err(|fault| quoting(fault, &value.to_string()))?;
        column.rows.push(vec![entry]);
    }
    let count = list.values.len();
    let is_grid = list.width.is_some_and(|width| width > 1 && width < count);
    if count == 0 || is_grid {
        return Ok(None);
    }
    Ok(Some(column))
}

fn read(text: &str) -> Result<Read<Matrix>, Diagnostic> {
    check_length(text, MAX_KILOBYTES)?;
    let (text, mut reading) = prepared(text)?;
    let all_rows = grid::rows(&text, &mut reading)?;
    let (headings, mut body) = all_rows.split_at(margins::heading_count(&all_rows));

    let mut heading = None;
    for row in headings {
        let line = row.cells.join(" ");
        if row.cells.iter().all(|cell| entry::is_symbol(cell)) {
            heading = Some(excerpt(&line));
        } else {
            reading.pass_over(&line);
        }
    }
    if let [above @ .., last] = body
        && margins::is_totals(last)
    {
        reading.pass_over_data(&last.cells.join(" "));
        body = above;
    }

    let is_data = margins::data_columns(headings.last(), body, &mut reading);
    if !is_data.contains(&true) {
        return Err(bad_value(msg!("matrix.empty")));
    }
    let rows = entries(body, &is_data)?;
    Ok(Read {
        value: Matrix { rows, heading },
        reading,
    })
}

/// Settles what can be settled before the text is cut into cells.
fn prepared(text: &str) -> Result<(String, Reading), Diagnostic> {
    let mut source = Source::new(text);
    source.drop_latex();
    source.drop_numbering(|_| true)?;
    source.join_no_break_spaces()?;
    source.join_spaces()?;
    // Commas that could be inside numbers or between them are judged again, once the rows are
    // known.
    drop(source.settle_commas());
    let mut labels = Vec::new();
    for line in source.text.lines() {
        if let Some(label) = row_label(line) {
            labels.push(source.span(label));
        }
    }
    source.blank(&labels);
    Ok(source.into_plain())
}

/// The `A =`, `row 1:` or `row 1` before a row.
fn row_label(line: &str) -> Option<&str> {
    if !line.trim_start().starts_with(char::is_alphabetic) {
        return None;
    }
    let length = match line.find([':', '=']) {
        Some(mark) => mark + 1,
        None => numbered_label_length(line)?,
    };
    let (label, rest) = line.split_at(length);
    let has_several_entries = items(rest, |_| false).nth(1).is_some();
    has_several_entries.then_some(label)
}

/// The length of the `row 1` that a line starts with.
fn numbered_label_length(line: &str) -> Option<usize> {
    let (word, rest) = line.trim_start().split_once(' ')?;
    let entries = after_digits(rest);
    if !word.eq_ignore_ascii_case("row") || !entries.starts_with(' ') {
        return None;
    }
    Some(line.len() - entries.len())
}

/// Reads the cells of the columns that `is_data` marks.
fn entries(body: &[Row], is_data: &[bool]) -> Result<Vec<Vec<Entry>>, Diagnostic> {
    let has_decimal_comma = |cell: &String| cell.contains(',') && !has_thousands(cell);
    let has_decimal_commas = body
        .iter()
        .any(|row| row.cells.iter().any(has_decimal_comma));

    let mut rows: Vec<Vec<Entry>> = Vec::new();
    for Row { cells, .. } in body {
        let row = rows.len() + 1;
        let last_filled = cells.iter().rposition(|cell| !cell.is_empty()).unwrap_or(0);
        let mut entries = Vec::new();
        for (cell, &is_data) in cells[..=last_filled].iter().zip(is_data) {
            if !is_data {
                continue;
            }
            let column = entries.len() + 1;
            let entry = Entry::read(cell, has_decimal_commas);
            entries.push(entry.map_err(|fault| at_cell(quoting(fault, cell), row, column))?);
        }
        let found = entries.len();
        let expected = rows.first().map_or(found, Vec::len);
        if found != expected {
            return Err(bad_value(msg!("matrix.ragged", row, found, expected)));
        }
        rows.push(entries);
    }
    Ok(rows)
}

fn at_cell(mut fault: Diagnostic, row: usize, column: usize) -> Diagnostic {
    fault.message = msg!("matrix.at", row, column, problem = fault.message);
    fault
}
