//! Lists of numbers as people type or paste them.
//!
//! The titles are passed over first. If the last of them is the heading of a table, one column is the list. Otherwise
//! every number is a value, unless it is part of a label or a total.

mod keys;
mod lines;
mod plain;
mod row;
mod table;
mod titles;

use super::source::{Source, quoted};
use super::{Read, Reading, excerpt, is_digits, literal, number};
use lockstep_protocol::{Diagnostic, Msg, msg};
use row::{Kind, Row, Token, Valuer};
use table::Table;

/// A list may have this many words besides four for each value.
const MOST_OTHER_WORDS: usize = 100_000;
/// From here up, 64-bit floating point cannot tell a whole number from the next.
const EXACT_BELOW: f64 = (1_u64 << 53) as f64;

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
    match plain::read(text, limit) {
        Some(gathered) if gathered.list.values.len() > limit => Err(too_many(limit)),
        Some(gathered) => gathered.finish(rectangle),
        None => read_in_full(
            text,
            limit,
            &|word| literal(word).or_else(|| number(word)),
            rectangle,
        ),
    }
}

/// A list of at most `limit` of the words that `value` gives a value for. NaN stands for an unknown one.
pub fn list_of(text: &str, limit: usize, value: Valuer) -> Result<Read<List>, Diagnostic> {
    read_in_full(text, limit, value, Rectangle::Table)
}

fn read_in_full(
    text: &str,
    limit: usize,
    value: Valuer,
    rectangle: Rectangle,
) -> Result<Read<List>, Diagnostic> {
    let most_words = limit.saturating_mul(4).saturating_add(MOST_OTHER_WORDS);
    if text.len() > most_words && super::items(text, |_| false).nth(most_words).is_some() {
        return Err(too_many(limit));
    }
    let mut source = Source::new(text);
    source.drop_numbering(|_| true)?;
    source.join_no_break_spaces()?;
    source.join_spaces()?;
    source.settle_commas()?;
    let reading = std::mem::take(&mut source.reading);
    let mut list = Gathering {
        source: &source,
        reading,
        limit,
        values: Vec::new(),
        sum: 0.0,
        unit: None,
        lengths: Lengths::None,
        column: None,
        is_labelled: false,
    };
    list.read(Rows {
        lines: source.text.lines(),
        value,
    })?;
    let Gathering {
        values,
        lengths,
        is_labelled,
        column,
        reading,
        ..
    } = list;
    let mut list = List {
        values,
        width: lengths.width(),
        is_labelled: is_labelled || column.is_some(),
    };
    // pandas prints an index beside a column, and ends it with `dtype:`.
    if list.width == Some(2) && !list.is_labelled && source.text.contains("dtype:") {
        list.keep_second_column();
    }
    Gathered {
        list,
        column,
        reading,
    }
    .finish(rectangle)
}

fn too_many(limit: usize) -> Diagnostic {
    Diagnostic::error("limit", msg!("input.too-many", limit))
}

/// The lines that hold anything. They are cut up as they are needed, since there may be a million.
#[derive(Clone)]
struct Rows<'a> {
    lines: std::str::Lines<'a>,
    value: Valuer<'a>,
}

impl<'a> Rows<'a> {
    fn cut(&self, line: &'a str) -> Option<Row<'a>> {
        Some(Row::read(line, self.value))
            .filter(|row| !row.tokens.is_empty() || !row.labels.is_empty())
    }

    /// The last row of data, which shows how the data is written.
    fn last_of_data(&self) -> Option<Row<'a>> {
        let rows = self.lines.clone().rev().filter_map(|line| self.cut(line));
        let mut rows = rows.filter(|row| !row.is_total() && row.numbers().next().is_some());
        let last = rows.next()?;
        // One bare number under rows with names is their total, or a slip.
        let is_named =
            |row: &Row| row.has_words() && row.tokens.last().is_some_and(|token| !token.is_word());
        if last.tokens.len() == 1
            && let [Some(above), Some(next_above)] = [rows.next(), rows.next()]
            && is_named(&above)
            && is_named(&next_above)
        {
            return Some(above);
        }
        Some(last)
    }
}

impl<'a> Iterator for Rows<'a> {
    type Item = Row<'a>;

    fn next(&mut self) -> Option<Row<'a>> {
        loop {
            let line = self.lines.next()?;
            if let Some(row) = self.cut(line) {
                return Some(row);
            }
        }
    }
}

/// How many values the lines have.
#[derive(Clone, Copy)]
enum Lengths {
    None,
    Each(usize),
    Mixed,
}

impl Lengths {
    fn width(self) -> Option<usize> {
        if let Self::Each(width) = self {
            Some(width)
        } else {
            None
        }
    }

    fn add(&mut self, length: usize) {
        *self = match *self {
            Self::None => Self::Each(length),
            Self::Each(each) if each == length => Self::Each(each),
            _ => Self::Mixed,
        };
    }
}

/// A list, as far as it has been read.
struct Gathering<'a> {
    source: &'a Source,
    reading: Reading,
    limit: usize,
    values: Vec<f64>,
    sum: f64,
    /// The first value's unit, which all the others must have too.
    unit: Option<&'a str>,
    lengths: Lengths,
    /// The heading of the column that was read.
    column: Option<&'a str>,
    is_labelled: bool,
}

impl<'a> Gathering<'a> {
    fn read(&mut self, mut body: Rows<'a>) -> Result<(), Diagnostic> {
        let (mut heading, mut stated): (Option<Row>, _) = (None, None);
        let has_several_lines = self.source.text.trim().contains('\n');
        if let Some(last) = has_several_lines.then(|| body.last_of_data()).flatten() {
            let mut ahead = body.clone().peekable();
            while let (Some(row), Some(next)) = (ahead.next(), ahead.peek()) {
                let count = titles::stated_count(&row, next);
                if count.is_none() && titles::is_unclear(&row, next) {
                    return Err(self.fault(
                        row.text.trim(),
                        "ambiguous",
                        msg!("input.title-or-value"),
                    ));
                }
                if row.text.as_ptr() == last.text.as_ptr()
                    || (count.is_none() && !titles::is_title(&row, next, &last))
                {
                    break;
                }
                stated = count.map(|count| (count, row.text)).or(stated);
                if let Some(title) = heading.replace(row) {
                    self.reading.pass_over(title.text);
                }
                body.next();
            }
        }
        let table = heading
            .as_ref()
            .map(|heading| Table::under(heading, body.clone(), self))
            .transpose()?;
        match table.flatten() {
            Some(table) => table.read(body, self)?,
            None => {
                self.reading
                    .pass_over(heading.map_or("", |title| title.text));
                lines::read(body, self)?;
                if !self.is_labelled {
                    self.source.refuse_likely_thousands()?;
                }
            }
        }
        if self.values.is_empty() && self.source.text.contains(char::is_alphanumeric) {
            return Err(self.fault(self.source.text.trim(), "bad-value", msg!("input.no-value")));
        }
        match stated {
            Some((stated, line)) if stated != self.values.len() as f64 => Err(self.fault(
                line,
                "ambiguous",
                msg!("input.count", count = self.values.len()),
            )),
            _ => Ok(()),
        }
    }

    fn push(&mut self, token: &Token<'a>) -> Result<(), Diagnostic> {
        let value = match token.kind {
            Kind::Number(value) => value,
            Kind::Bracketed => {
                return Err(self.fault(token.text, "ambiguous", msg!("input.brackets")));
            }
            Kind::Word | Kind::Slip => return Err(self.not_a_number(token.text)),
        };
        if !self
            .unit
            .get_or_insert(token.unit)
            .eq_ignore_ascii_case(token.unit)
        {
            return Err(self.fault(token.text, "ambiguous", msg!("input.units")));
        }
        let digits = token.text.trim_start_matches(['-', '+']);
        if value.abs() >= EXACT_BELOW
            && is_digits(digits)
            && format!("{:.0}", value.abs()) != digits
        {
            return Err(self.fault(token.text, "limit", msg!("input.digits")));
        }
        if self.values.len() == self.limit {
            return Err(too_many(self.limit));
        }
        self.values.push(value);
        self.sum += value;
        Ok(())
    }

    /// Whether a value with no name is the total of those before it.
    fn is_sum(&self, token: &Token) -> bool {
        let is_near = |value: f64| (value - self.sum).abs() <= 1e-9 * value.abs();
        self.values.len() > 1 && token.number().is_some_and(is_near)
    }

    fn fault(&self, piece: &str, code: &'static str, problem: Msg) -> Diagnostic {
        self.source.fault(piece, code, problem)
    }

    fn not_a_number(&self, piece: &str) -> Diagnostic {
        self.fault(piece, "bad-value", msg!("input.number"))
    }
}

/// A list that has been read to its end.
struct Gathered<'a> {
    list: List,
    /// The heading of the column that was read.
    column: Option<&'a str>,
    reading: Reading,
}

impl Gathered<'_> {
    fn finish(mut self, rectangle: Rectangle) -> Result<Read<List>, Diagnostic> {
        keys::settle(&mut self, rectangle)?;
        let count = self.list.values.len();
        let shown = |value: &f64| {
            if value.is_nan() {
                "?".to_owned()
            } else {
                lockstep_protocol::number::data(*value)
            }
        };
        let values = match &self.list.values[..] {
            [first, second, third, _, _, .., last] => {
                format!(
                    "{}  …  {}",
                    [first, second, third].map(shown).join("  "),
                    shown(last)
                )
            }
            few => few.iter().map(shown).collect::<Vec<_>>().join("  "),
        };
        match self.column {
            _ if count == 0 => {}
            Some(column) => self.reading.summarise(msg!(
                "input.read.column",
                count,
                values,
                column = quoted(&excerpt(column))
            )),
            None => self
                .reading
                .summarise(msg!("input.read.values", count, values)),
        }
        Ok(Read {
            value: self.list,
            reading: self.reading,
        })
    }
}
