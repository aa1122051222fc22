//! Tables with a record in each row, as people type or paste them. A header may reorder the columns
//! and name units.
//!
//! A lab describes its table with a [`Layout`]. `cells` cuts the text into rows, `header` works out
//! which cell of a row holds each column, and this file makes a [`Record`] of each row.

mod cells;
mod header;

use crate::errors::{bad_value, check_length, too_many};
use crate::quantity::Unit;
use crate::source::Source;
use crate::words::TOTALS;
use crate::{Read, excerpt};
use cells::is_figure;
use header::Header;
use lockstep_protocol::{Diagnostic, Msg, msg};
use std::ops::RangeInclusive;

const MAX_KILOBYTES: usize = 64;

pub struct Column {
    /// The key of the message that names the column.
    pub label: &'static str,
    /// A heading that holds one of these words means this column. Later columns are tried first.
    pub words: &'static str,
    /// A column of text has no unit.
    pub unit: Option<Unit>,
}

/// The columns that a lab expects, in the order that they have in a table with no header.
pub struct Layout {
    pub columns: &'static [Column],
    /// The columns after this many may be left out.
    pub required: usize,
    /// The last column is a list, which may go on over several cells.
    pub ends_in_list: bool,
    pub most_rows: usize,
}

/// One row of data.
pub struct Record {
    layout: &'static Layout,
    /// Its number among the rows of data, from 1.
    row: usize,
    /// There is a field for each of the layout's columns.
    fields: Vec<Field>,
}

struct Field {
    text: String,
    /// The size of the unit that the column's heading names, or 1.
    unit_size: f64,
}

impl Record {
    pub fn text(&self, column: usize) -> &str {
        &self.fields[column].text
    }

    /// Adds to an error the row and the column that it is about.
    pub fn blame(&self, column: usize, mut fault: Diagnostic) -> Diagnostic {
        let column = Msg::new(self.layout.columns[column].label);
        let problem = fault.message;
        fault.message = msg!("records.at", row = self.row, column, problem);
        fault
    }

    /// Reads a field in its column's unit. An optional field that is empty gives 0.
    pub fn quantity(&self, column: usize, range: RangeInclusive<f64>) -> Result<f64, Diagnostic> {
        let field = &self.fields[column];
        if field.text.is_empty() {
            return Ok(0.0);
        }
        let unit = self.layout.columns[column].unit.unwrap_or(Unit::Times);
        unit.read(&field.text, field.unit_size, range)
            .map_err(|fault| self.blame(column, with_hint(fault)))
    }
}

/// A word where a figure belongs is often the second word of a name.
fn with_hint(mut fault: Diagnostic) -> Diagnostic {
    if fault.code == "bad-value" {
        fault.message = msg!("records.spaced-name", problem = fault.message);
    }
    fault
}

impl Layout {
    /// Reads a table of at least one record.
    pub fn read(&'static self, text: &str) -> Result<Read<Vec<Record>>, Diagnostic> {
        check_length(text, MAX_KILOBYTES)?;
        let mut source = Source::new(text);
        // A number before a name is the line's. Before a figure, it is the name.
        source.drop_numbering(|rest| rest.starts_with(char::is_alphabetic))?;
        source.join_no_break_spaces()?;
        let (text, mut reading) = source.into_plain();

        let mut rows = cells::rows(&text, self.columns, &mut reading)?;
        if let Some(totals) = rows.pop_if(|last| self.is_total(last)) {
            reading.pass_over_data(&totals.join(" "));
        }
        let titles = rows.iter().take_while(|row| self.is_title(row)).count();
        let (above, body) = rows.split_at(titles);
        let headings = match above.iter().rfind(|row| self.is_header(row)) {
            Some(row) => row.as_slice(),
            None => &[],
        };
        for title in above.iter().filter(|row| *row != headings) {
            reading.pass_over(&title.join(" "));
        }
        if body.is_empty() {
            return Err(bad_value(msg!("records.empty")));
        }
        if body.len() > self.most_rows {
            return Err(too_many(self.most_rows));
        }

        let header = Header::new(self, headings, body)?;
        reading.summarise(msg!("records.read", count = body.len()));
        header.remark_on_unused(&mut reading);
        let mut records = Vec::new();
        for (row, cells) in (1..).zip(body) {
            records.push(self.record(row, cells, &header)?);
        }
        Ok(Read {
            value: records,
            reading,
        })
    }

    fn record(
        &'static self,
        row: usize,
        cells: &[String],
        header: &Header,
    ) -> Result<Record, Diagnostic> {
        let mut record = Record {
            layout: self,
            row,
            fields: Vec::new(),
        };
        for column in 0..self.columns.len() {
            let field = header.field(column, cells);
            if field.text.is_empty() && column < self.required {
                return Err(record.blame(column, bad_value(msg!("records.gap"))));
            }
            record.fields.push(field);
        }
        let mut beyond_columns = cells.iter().skip(header.width());
        if !self.ends_in_list
            && let Some(extra) = beyond_columns.find(|cell| !cell.is_empty())
        {
            return Err(bad_value(msg!("records.extra", row, text = excerpt(extra))));
        }
        Ok(record)
    }

    /// A title differs from data with a slip in it, which has a figure where one belongs.
    fn is_title(&self, cells: &[String]) -> bool {
        let cells: Vec<&String> = cells.iter().filter(|cell| !cell.is_empty()).collect();
        let pieces = cells.iter().flat_map(|cell| cell.split(','));
        let figures = pieces.filter(|piece| is_figure(piece)).count();
        let has_figure_in_place = cells.iter().skip(1).take(2).any(|cell| is_figure(cell));
        figures < 2 && !(has_figure_in_place && cells.len() >= self.required)
    }

    /// A record may be called `sum` or `mean`, but then it has all its cells.
    fn is_total(&self, cells: &[String]) -> bool {
        let mut filled = cells.iter().filter(|cell| !cell.is_empty());
        let Some(name) = filled.next().filter(|name| TOTALS.is_in(name)) else {
            return false;
        };
        let has_other_names = self.columns[1..].iter().any(|column| column.unit.is_none());
        if has_other_names {
            filled.all(|cell| is_figure(cell))
        } else {
            TOTALS.has(name)
        }
    }
}
