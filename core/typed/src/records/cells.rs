//! Cuts a table of records into cells, in which names may hold spaces and numbers may have units.

use super::Column;
use crate::errors::{ambiguous, bad_value};
use crate::text::{before_any, starts_with_digit, up_to_last_digit};
use crate::{Reading, excerpt, grid, has_thousands};
use lockstep_protocol::{Diagnostic, msg};

/// The rows of cells. A unit that stands alone is put back with its number or its heading.
pub fn rows(
    text: &str,
    columns: &[Column],
    reading: &mut Reading,
) -> Result<Vec<Vec<String>>, Diagnostic> {
    let mut rows = Vec::new();
    for row in grid::rows(&with_tabs(text)?, reading)? {
        let mut cells: Vec<String> = Vec::new();
        for cell in row.cells {
            if let Some(last) = cells.last_mut()
                && (cell.starts_with(['(', '[']) || (is_figure(last) && is_unit(&cell, columns)))
            {
                last.push(' ');
                last.push_str(&cell);
            } else {
                cells.push(cell);
            }
        }
        rows.push(cells);
    }
    Ok(rows)
}

/// Whether the cell starts as a number does.
pub fn is_figure(cell: &str) -> bool {
    starts_with_digit(cell.trim_start_matches(['-', '+', '.']))
}

fn is_unit(cell: &str, columns: &[Column]) -> bool {
    // One letter could as well be a name.
    if cell.len() <= 1 && cell != "s" {
        return false;
    }
    let mut units = columns.iter().filter_map(|column| column.unit);
    units.any(|unit| unit.size_of(cell).is_some())
}

/// Where commas alone divide the cells, they become tabs, so that a cell may hold spaces.
fn with_tabs(text: &str) -> Result<String, Diagnostic> {
    let mut tabbed = String::new();
    let mut is_quoted = false;
    for line in with_plain_quotations(text)?.split_inclusive(['\n', '\r']) {
        refuse_ambiguous_marks(line)?;
        let commas_divide = is_divided_by_commas(line);
        for mark in line.chars() {
            is_quoted ^= mark == '"';
            let divides = mark == ',' && commas_divide && !is_quoted;
            tabbed.push(if divides { '\t' } else { mark });
        }
    }
    Ok(tabbed)
}

/// Within quotes nothing divides, so line breaks and separators there become spaces.
fn with_plain_quotations(text: &str) -> Result<String, Diagnostic> {
    let mut plain = String::new();
    let mut is_quoted = false;
    for mark in text.chars() {
        is_quoted ^= mark == '"';
        let divides = matches!(mark, '\n' | '\r' | '\t' | ';' | '|');
        plain.push(if is_quoted && divides { ' ' } else { mark });
    }
    if is_quoted {
        return Err(bad_value(msg!("records.quote")));
    }
    Ok(plain)
}

fn is_divided_by_commas(line: &str) -> bool {
    // In `A 100 20 1,2` it is spaces that divide the cells.
    let first = before_any(line, &[',']).trim();
    let figures = first.split(' ').filter(|word| is_figure(word)).count();
    let is_spaced = !is_figure(first) && figures > 1;
    !is_spaced && !line.contains(['\t', ';', '|'])
}

/// Refuses a number whose comma or point could be read in two ways: `2,000` among spaces, or
/// `2.000` between semicolons.
fn refuse_ambiguous_marks(line: &str) -> Result<(), Diagnostic> {
    if line.contains(['\t', '|', '"']) {
        return Ok(());
    }
    let has_two_groups = |text: &str| has_thousands(text) && text.matches(',').count() == 1;
    if line.contains(';') {
        for cell in line.split(';') {
            if has_two_groups(&cell.trim().replace('.', ",")) {
                return Err(ambiguous(msg!("input.separator", text = excerpt(cell))));
            }
        }
    }
    for figure in line.split(' ').map(up_to_last_digit) {
        if has_two_groups(figure) {
            return Err(ambiguous(msg!("input.comma", text = excerpt(figure))));
        }
    }
    Ok(())
}
