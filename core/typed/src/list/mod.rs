//! Lists of numbers as people type or paste them.
//!
//! `plain` tries first, and reads in one pass a list that leaves nothing to decide. Any other text
//! takes these steps:
//!
//! 1. A [`Source`] settles the comments, the numbering, and the marks within numbers.
//! 2. `scanner` cuts each line into a row of tokens.
//! 3. `titles` passes over the rows above the data.
//! 4. If the last of those is the heading of a table, `table` reads one column. Otherwise `lines`
//!    takes every number for a value, unless it is part of a label or a total.
//!
//! After either way, `keys` looks for a first column that only numbers the rows.

mod collector;
mod keys;
mod lines;
mod plain;
mod row;
mod scanner;
mod table;
mod titles;
mod token;

use crate::errors::too_many;
use crate::source::{Source, quoted_excerpt};
use crate::{Read, Reading, items, literal, number};
use collector::Collector;
use lockstep_protocol::number::data;
use lockstep_protocol::{Diagnostic, msg};
use row::Rows;
use table::Table;
use token::ValueOf;

/// A list may have this many words besides four for each value.
const MOST_OTHER_WORDS: usize = 100_000;

#[derive(Default)]
pub struct List {
    pub values: Vec<f64>,
    /// How many values each line has, if they all have the same number.
    pub width: Option<usize>,
    /// The values had labels or names, or were one column of a table.
    pub is_labelled: bool,
}

impl List {
    fn keep_second_column(&mut self) {
        let rows = self.values.len() / 2;
        for row in 0..rows {
            self.values[row] = self.values[2 * row + 1];
        }
        self.values.truncate(rows);
        self.width = Some(1);
        self.is_labelled = true;
    }
}

/// What bare rows of equal length are, to the lab that reads them.
#[derive(Clone, Copy, PartialEq)]
pub enum Rectangle {
    /// The first column may only number the rows.
    Table,
    /// The lab asks for rows of values, as a mesh does.
    Grid,
}

/// The values of a [`list`], for a caller that has nowhere to say how it was read.
pub fn numbers(text: &str, limit: usize) -> Result<Vec<f64>, Diagnostic> {
    Ok(list(text, limit)?.value.values)
}

/// A list of at most `limit` numbers.
pub fn list(text: &str, limit: usize) -> Result<Read<List>, Diagnostic> {
    list_in_rows(text, limit, Rectangle::Table)
}

/// A [`list`], for a caller that knows what its rows are for.
pub fn list_in_rows(
    text: &str,
    limit: usize,
    rectangle: Rectangle,
) -> Result<Read<List>, Diagnostic> {
    let Some(draft) = plain::read(text, limit) else {
        let value_of = |word: &str| literal(word).or_else(|| number(word));
        return read_in_full(text, limit, &value_of, rectangle);
    };
    if draft.list.values.len() > limit {
        return Err(too_many(limit));
    }
    draft.finish(rectangle)
}

/// A list of at most `limit` of the words that `value_of` gives a value for. NaN stands for an
/// unknown one.
pub fn list_of(text: &str, limit: usize, value_of: ValueOf) -> Result<Read<List>, Diagnostic> {
    read_in_full(text, limit, value_of, Rectangle::Table)
}

fn read_in_full(
    text: &str,
    limit: usize,
    value_of: ValueOf,
    rectangle: Rectangle,
) -> Result<Read<List>, Diagnostic> {
    // A text that is far too long is refused before any work is spent on it.
    let most_words = limit.saturating_mul(4).saturating_add(MOST_OTHER_WORDS);
    if text.len() > most_words && items(text, |_| false).nth(most_words).is_some() {
        return Err(too_many(limit));
    }
    let mut source = Source::new(text);
    source.drop_numbering(|_| true)?;
    source.join_no_break_spaces()?;
    source.join_spaces()?;
    source.settle_commas()?;
    let reading = std::mem::take(&mut source.reading);

    let mut collector = Collector::new(&source, reading, limit);
    read_rows(&source, Rows::new(&source.text, value_of), &mut collector)?;
    let mut draft = collector.into_draft();
    // pandas prints an index beside a column, and ends it with `dtype:`.
    if draft.list.width == Some(2) && !draft.list.is_labelled && source.text.contains("dtype:") {
        draft.list.keep_second_column();
    }
    draft.finish(rectangle)
}

fn read_rows<'a>(
    source: &'a Source,
    mut rows: Rows<'a>,
    list: &mut Collector<'a>,
) -> Result<(), Diagnostic> {
    let text = source.text.trim();
    let titles = if text.contains('\n') {
        titles::skip(&mut rows, list)?
    } else {
        titles::Titles::default()
    };

    if let Some(heading) = &titles.last
        && let Some(table) = Table::under(heading, rows.clone(), list)?
    {
        table.read(rows, list)?;
    } else {
        if let Some(title) = &titles.last {
            list.reading.pass_over(title.text);
        }
        lines::read(rows, list)?;
        if !list.is_labelled {
            source.refuse_likely_thousands()?;
        }
    }

    if list.count() == 0 && text.contains(char::is_alphanumeric) {
        return Err(list.bad_value(text, msg!("input.no-value")));
    }
    if let Some(stated) = titles.stated_count
        && stated.count != list.count() as f64
    {
        return Err(list.wrong_count(stated.line));
    }
    Ok(())
}

/// A list that has been read to its end, but not yet checked for a column of keys or summarised.
struct Draft<'a> {
    list: List,
    /// The heading of the column that was read.
    column: Option<&'a str>,
    reading: Reading,
}

impl Draft<'_> {
    fn finish(mut self, rectangle: Rectangle) -> Result<Read<List>, Diagnostic> {
        keys::settle(&mut self.list, &mut self.reading, rectangle)?;
        let count = self.list.values.len();
        if count > 0 {
            let values = preview(&self.list.values);
            self.reading.summarise(match self.column {
                Some(heading) => msg!(
                    "input.read.column",
                    count,
                    values,
                    column = quoted_excerpt(heading)
                ),
                None => msg!("input.read.values", count, values),
            });
        }
        Ok(Read {
            value: self.list,
            reading: self.reading,
        })
    }
}

/// All the values of a short list, or the first three and the last of a long one.
fn preview(values: &[f64]) -> String {
    let show = |value: &f64| {
        if value.is_nan() {
            "?".to_owned()
        } else {
            data(*value)
        }
    };
    let shown: Vec<String> = match values {
        [first, second, third, _, _, .., last] => {
            vec![
                show(first),
                show(second),
                show(third),
                "…".to_owned(),
                show(last),
            ]
        }
        few => few.iter().map(show).collect(),
    };
    shown.join("  ")
}
