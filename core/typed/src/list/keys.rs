//! Two bare columns, of which the first may only say which row it is.

use super::{Gathered, Rectangle};
use lockstep_protocol::{Diagnostic, msg};

/// Two rows count up too often by chance, as `1 3` over `2 4` does.
const FEWEST_ROWS: usize = 3;
/// A student's number has five digits or more.
const SMALLEST_IDENTIFIER: f64 = 10_000.0;

/// Drops a first column that numbers the rows, and asks about one that may be years or students' numbers.
pub fn settle(gathered: &mut Gathered, rectangle: Rectangle) -> Result<(), Diagnostic> {
    let Gathered { list, reading, .. } = gathered;
    if list.width != Some(2) || list.is_labelled || list.values.len() < 2 * FEWEST_ROWS {
        return Ok(());
    }
    let values = &list.values;
    let counts = |column: usize| {
        (column + 2..values.len())
            .step_by(2)
            .all(|at| values[at] == values[at - 2] + 1.0)
    };
    let is_identified = |row: &[f64]| {
        let is_like_first = row[0].fract() == 0.0 && (0.5..2.0).contains(&(row[0] / values[0]));
        row[0] >= SMALLEST_IDENTIFIER && is_like_first && 100.0 * row[1].abs() < row[0]
    };
    if rectangle == Rectangle::Grid || !(counts(0) || values.chunks(2).all(is_identified)) {
        return Ok(());
    }
    // `1 4`, `2 5`, `3 6` may be a grid that was filled column by column.
    if ![0.0, 1.0].contains(&values[0]) || (counts(1) && values[1] != values[0]) {
        return Err(Diagnostic::error("ambiguous", msg!("input.keys")));
    }
    list.keep_second_column();
    reading.doubt(msg!("input.read.counting"));
    Ok(())
}
