//! What surrounds a pasted matrix: titles and a header above it, the names of its rows, and totals.

use super::entry::{is_number, is_symbol};
use crate::grid::Row;
use crate::words::{IDENTIFIERS, KEYS, TOTALS};
use crate::{Reading, excerpt, is_missing};
use lockstep_protocol::msg;

/// How many rows at the top are titles or a header. The last row is never one of them.
pub fn heading_count(rows: &[Row]) -> usize {
    let Some((_, above_last)) = rows.split_last() else {
        return 0;
    };
    let titles = above_last.iter().take_while(|row| is_title(row)).count();
    let below_titles = &rows[titles..];
    if starts_with_header(below_titles) || starts_with_column_numbers(below_titles) {
        titles + 1
    } else {
        titles
    }
}

/// A title is a line of words, in which a number or two may come after the first.
fn is_title(row: &Row) -> bool {
    let cells = filled(row);
    let starts_as_data = cells.first().is_some_and(|first| {
        let unsigned = first.trim_start_matches(['-', '+', '.', '(']);
        unsigned.starts_with(char::is_numeric) || is_missing(first)
    });
    let most_numbers = (cells.len().saturating_sub(1) / 2).max(1);
    let has_word = cells
        .iter()
        .any(|cell| !is_number(cell) && !is_symbol(cell));
    row.may_be_heading && !starts_as_data && count_numbers(row) <= most_numbers && has_word
}

/// A header may look like a row of symbols, but has only numbers under it.
fn starts_with_header(rows: &[Row]) -> bool {
    let [top, body @ ..] = rows else { return false };
    top.may_be_heading && count_numbers(top) == 0 && !body.is_empty() && body.iter().all(is_numeric)
}

/// Whether the first row only numbers the columns, as the first column does the rows. That is how
/// pandas prints a table.
fn starts_with_column_numbers(rows: &[Row]) -> bool {
    let [top, body @ ..] = rows else { return false };
    let column_numbers = filled(top);
    let mut row_numbers = Vec::new();
    for row in body {
        let cells = filled(row);
        if cells.len() != column_numbers.len() + 1 {
            return false;
        }
        row_numbers.push(cells[0]);
    }
    top.may_be_heading
        && body.len() > 1
        && is_counting(&column_numbers)
        && is_counting(&row_numbers)
}

/// Whether the row starts with a word such as `Total`.
pub fn is_totals(row: &Row) -> bool {
    filled(row).first().is_some_and(|name| TOTALS.is_in(name))
}

/// Whether each column holds entries, and is not a margin, the names of the rows, or their totals.
pub fn data_columns(header: Option<&Row>, body: &[Row], reading: &mut Reading) -> Vec<bool> {
    let longest_row = body.iter().map(|row| row.cells.len()).max().unwrap_or(0);
    let mut is_data = vec![false; longest_row];
    for row in body {
        for (column, cell) in row.cells.iter().enumerate() {
            is_data[column] |= !cell.is_empty();
        }
    }
    let filled_columns: Vec<usize> = (0..longest_row).filter(|&column| is_data[column]).collect();
    let [first, .., last] = filled_columns[..] else {
        return is_data;
    };
    let width = filled_columns.len();

    let has_names = body.len() > 1 && body.iter().all(|row| has_name(row, first, header));
    if has_names || header.is_some_and(|header| shows_key_column(header, body, first, width)) {
        is_data[first] = false;
        reading.remark(msg!("matrix.read-names"));
    }
    let headings = header.map(filled).unwrap_or_default();
    if let [_, .., last_heading] = headings[..]
        && headings.len() + 1 >= width
        && TOTALS.has(last_heading)
    {
        is_data[last] = false;
        reading.doubt(msg!("matrix.read-totals", text = excerpt(last_heading)));
    }
    is_data
}

/// Whether the row is a name in `column`, and numbers. Under a header, even a symbol is a name.
fn has_name(row: &Row, column: usize, header: Option<&Row>) -> bool {
    let Some(cell) = row.cells.get(column) else {
        return false;
    };
    let is_word = cell.starts_with(char::is_alphabetic) && !is_missing(cell) && !is_number(cell);
    is_word && (header.is_some() || !is_symbol(cell)) && is_numeric(row)
}

/// Whether the header shows that `first`, of the `width` columns in use, only says which row it is.
fn shows_key_column(header: &Row, body: &[Row], first: usize, width: usize) -> bool {
    let headings = filled(header);
    if headings.len() == width {
        let corner = headings[0];
        return IDENTIFIERS.is_in(corner) || (KEYS.has(corner) && !is_symbol(corner));
    }
    // Two words over three columns may be a title by chance, so an empty corner must be a cell of
    // its own.
    let has_empty_corner = header.cells.len() > headings.len() || is_counting(&headings);
    let mut keys = Vec::new();
    for row in body {
        if let Some(key) = row.cells.get(first) {
            keys.push(key.as_str());
        }
    }
    has_empty_corner && headings.len() + 1 == width && is_counting(&keys)
}

/// The cells that are not empty.
fn filled(row: &Row) -> Vec<&str> {
    let cells = row.cells.iter().map(String::as_str);
    cells.filter(|cell| !cell.is_empty()).collect()
}

fn count_numbers(row: &Row) -> usize {
    row.cells.iter().filter(|cell| is_number(cell)).count()
}

/// Whether the row has numbers alone, but perhaps for a label at the start.
fn is_numeric(row: &Row) -> bool {
    count_numbers(row) > 0 && filled(row).iter().skip(1).all(|cell| is_number(cell))
}

/// Whether the cells are 0, 1, 2 and so on, or 1, 2, 3.
fn is_counting(cells: &[&str]) -> bool {
    let counts_from = |start: u32| {
        let mut numbered = cells.iter().zip(start..);
        numbered.all(|(cell, expected)| cell.parse() == Ok(expected))
    };
    counts_from(0) || counts_from(1)
}
