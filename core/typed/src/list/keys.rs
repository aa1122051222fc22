//! Two bare columns, of which the first may only say which row it is.

use super::{List, Rectangle};
use crate::Reading;
use crate::errors::ambiguous;
use lockstep_protocol::{Diagnostic, msg};

/// Two rows count up too often by chance, as `1 3` over `2 4` does.
const FEWEST_ROWS: usize = 3;
/// A student's number has five digits or more.
const SMALLEST_IDENTIFIER: f64 = 10_000.0;

/// Drops a first column that numbers the rows, and asks about one that may be years or students'
/// numbers.
pub fn settle(
    list: &mut List,
    reading: &mut Reading,
    rectangle: Rectangle,
) -> Result<(), Diagnostic> {
    let values = &list.values;
    let is_two_bare_columns = list.width == Some(2) && !list.is_labelled;
    if rectangle == Rectangle::Grid || !is_two_bare_columns || values.len() < 2 * FEWEST_ROWS {
        return Ok(());
    }
    if !counts_up(values, 0) && !starts_with_identifiers(values) {
        return Ok(());
    }
    let starts_as_row_number = values[0] == 0.0 || values[0] == 1.0;
    // `1 4`, `2 5`, `3 6` may be a grid that was filled column by column.
    let may_be_grid = counts_up(values, 1) && values[1] != values[0];
    if !starts_as_row_number || may_be_grid {
        return Err(ambiguous(msg!("input.keys")));
    }
    list.keep_second_column();
    reading.doubt(msg!("input.read.counting"));
    Ok(())
}

/// Whether one of the two columns goes up by 1 from each row to the next.
fn counts_up(values: &[f64], column: usize) -> bool {
    let mut later_rows = (column + 2..values.len()).step_by(2);
    later_rows.all(|index| values[index] == values[index - 2] + 1.0)
}

/// Whether the first column has long whole numbers, all of one magnitude and far above their
/// values.
fn starts_with_identifiers(values: &[f64]) -> bool {
    values.chunks(2).all(|row| {
        let key = row[0];
        let is_like_first = key.fract() == 0.0 && (0.5..2.0).contains(&(key / values[0]));
        key >= SMALLEST_IDENTIFIER && is_like_first && 100.0 * row[1].abs() < key
    })
}
