//! Tables with a record in each row, as people type or paste them. A header may reorder the columns and name units.

use super::quantity::Unit;
use super::source::Source;
use super::words::TOTALS;
use super::{Read, Reading, excerpt, grid, has_thousands, normalised};
use lockstep_protocol::{Diagnostic, Msg, msg};
use std::ops::RangeInclusive;

const MAX_KILOBYTES: usize = 64;

pub struct Column {
    /// The key of its name.
    pub label: &'static str,
    /// A heading that holds one of these words means this column. Later columns are tried first.
    pub words: &'static str,
    /// `None` for text.
    pub unit: Option<Unit>,
}

impl Column {
    /// Of the unit in `data (GB)`, `data GB`, `data_gb`, `data/GB` or `GB`.
    fn size_in(&self, heading: &str) -> Result<Option<f64>, Diagnostic> {
        let Some(unit) = self.unit.filter(|&unit| unit != Unit::Times) else {
            return Ok(None);
        };
        if let Some(name) = heading.split(['(', '[', ')', ']']).nth(1) {
            return unit
                .size_of(name)
                .map(Some)
                .ok_or_else(|| bad(msg!("records.unit", text = excerpt(heading))));
        }
        let endings = heading
            .match_indices([' ', '_', '/'])
            .map(|(at, _)| &heading[at + 1..]);
        Ok([heading]
            .into_iter()
            .chain(endings)
            .find_map(|name| unit.size_of(name)))
    }
}

pub struct Layout {
    pub columns: &'static [Column],
    /// The columns after these may be left out.
    pub required: usize,
    /// The last column is a list, which may go on over several cells.
    pub ends_in_list: bool,
    pub most_rows: usize,
}

pub struct Record {
    layout: &'static Layout,
    /// Among the rows of data, from 1.
    row: usize,
    /// For each column: its text, and the size of the unit that its heading names.
    cells: Vec<(String, f64)>,
}

impl Record {
    pub fn text(&self, column: usize) -> &str {
        &self.cells[column].0
    }

    /// Says where a problem is.
    pub fn blame(&self, column: usize, fault: Diagnostic) -> Diagnostic {
        let (column, problem) = (
            Msg::new(self.layout.columns[column].label),
            fault.message.clone(),
        );
        Diagnostic {
            message: msg!("records.at", row = self.row, column, problem),
            ..fault
        }
    }

    /// 0 where a column that may be left out is empty.
    pub fn quantity(&self, column: usize, range: RangeInclusive<f64>) -> Result<f64, Diagnostic> {
        let (text, bare) = &self.cells[column];
        let unit = self.layout.columns[column].unit.unwrap_or(Unit::Times);
        if text.is_empty() {
            Ok(0.0)
        } else {
            unit.read(text, *bare, range)
                .map_err(|fault| self.blame(column, with_hint(fault)))
        }
    }
}

fn bad(message: Msg) -> Diagnostic {
    Diagnostic::error("bad-value", message)
}

/// A word where a figure belongs is often the second word of a name.
fn with_hint(fault: Diagnostic) -> Diagnostic {
    if fault.code != "bad-value" {
        return fault;
    }
    Diagnostic {
        message: msg!("records.spaced-name", problem = fault.message.clone()),
        ..fault
    }
}

fn is_figure(cell: &str) -> bool {
    cell.trim_start_matches(['-', '+', '.'])
        .starts_with(|first: char| first.is_ascii_digit())
}

/// A number whose comma or point could be read in two ways: `2,000` among spaces, or `2.000` between semicolons.
fn ambiguity(line: &str) -> Option<Msg> {
    let is_grouped = |text: &str| has_thousands(text) && text.matches(',').count() == 1;
    if line.contains(['\t', '|', '"']) {
        return None;
    }
    if let Some(cell) = line
        .split(';')
        .find(|cell| line.contains(';') && is_grouped(&cell.trim().replace('.', ",")))
    {
        return Some(msg!("input.separator", text = excerpt(cell)));
    }
    let mut words = line
        .split(' ')
        .map(|word| word.trim_end_matches(|last: char| !last.is_ascii_digit()));
    words
        .find(|word| is_grouped(word))
        .map(|word| msg!("input.comma", text = excerpt(word)))
}

/// Where commas alone divide the cells, they become tabs, so that a cell may hold spaces.
fn with_tabs(text: &str) -> Result<String, Diagnostic> {
    // Within quotes, nothing divides.
    let mut quoted = false;
    let flatten = |found: char| {
        quoted ^= found == '"';
        if quoted && "\n\r\t;|".contains(found) {
            ' '
        } else {
            found
        }
    };
    let flat: String = text.chars().map(flatten).collect();
    if quoted {
        return Err(bad(msg!("records.quote")));
    }
    let mut tabbed = String::new();
    for line in flat.split_inclusive(['\n', '\r']) {
        if let Some(message) = ambiguity(line) {
            return Err(Diagnostic::error("ambiguous", message));
        }
        // In `A 100 20 1,2` it is spaces that divide the cells.
        let first = line.split(',').next().unwrap_or_default().trim();
        let is_spaced =
            !is_figure(first) && first.split(' ').filter(|word| is_figure(word)).count() > 1;
        let divides = !is_spaced && !line.contains(['\t', ';', '|']);
        for found in line.chars() {
            quoted ^= found == '"';
            tabbed.push(if found == ',' && divides && !quoted {
                '\t'
            } else {
                found
            });
        }
    }
    Ok(tabbed)
}

impl Layout {
    /// Rows of cells. A unit that stands alone is put back with its number or its heading.
    fn rows(&self, text: &str, reading: &mut Reading) -> Result<Vec<Vec<String>>, Diagnostic> {
        let is_unit = |cell: &str| {
            let mut units = self.columns.iter().filter_map(|column| column.unit);
            // One letter could as well be a name.
            (cell.len() > 1 || cell == "s") && units.any(|unit| unit.size_of(cell).is_some())
        };
        let mut rows = Vec::new();
        for row in grid::rows(&with_tabs(text)?, reading)? {
            let mut cells: Vec<String> = Vec::new();
            for cell in row.cells {
                match cells.last_mut() {
                    Some(last)
                        if cell.starts_with(['(', '[']) || (is_figure(last) && is_unit(&cell)) =>
                    {
                        last.extend([" ", &cell])
                    }
                    _ => cells.push(cell),
                }
            }
            rows.push(cells);
        }
        Ok(rows)
    }

    fn column_of(&self, heading: &str) -> Option<usize> {
        let heading = normalised(heading);
        self.columns
            .iter()
            .rposition(|column| column.words.split(' ').any(|word| heading.contains(word)))
    }

    fn is_header(&self, cells: &[String]) -> bool {
        let mut named = cells.iter().filter_map(|cell| self.column_of(cell));
        let first = named.next();
        named.any(|other| Some(other) != first) && !cells.iter().any(|cell| is_figure(cell))
    }

    /// Not data with a slip in it: that has a figure where one belongs.
    fn is_title(&self, cells: &[String]) -> bool {
        let cells: Vec<&String> = cells.iter().filter(|cell| !cell.is_empty()).collect();
        let figures = cells
            .iter()
            .flat_map(|cell| cell.split(','))
            .filter(|piece| is_figure(piece))
            .count();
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

    /// The column that each heading is about. `margin` is where the data starts.
    fn meanings(&self, header: &[String], margin: usize, is_aligned: bool) -> Vec<Option<usize>> {
        let mut meanings: Vec<Option<usize>> = header
            .iter()
            .map(|heading| self.column_of(heading))
            .collect();
        for index in margin..header.len() {
            let usual = Some(index - margin)
                .filter(|&usual| usual < self.required && !meanings.contains(&Some(usual)));
            let before = index.checked_sub(1).and_then(|before| meanings[before]);
            meanings[index] = meanings[index].or(if is_aligned { usual } else { before });
        }
        meanings
    }

    /// For each column: which cell of a row holds it, and the size of its unit.
    fn places(
        &self,
        header: &[String],
        body: &[Vec<String>],
    ) -> Result<Vec<Option<(usize, f64)>>, Diagnostic> {
        let margin = body
            .iter()
            .filter_map(|row| row.iter().position(|cell| !cell.is_empty()))
            .min()
            .unwrap_or(0);
        if header.is_empty() {
            return Ok((0..self.columns.len())
                .map(|column| Some((margin + column, 1.0)))
                .collect());
        }
        // Headings of several words, with only spaces between them, give the order and no more.
        let is_aligned = body.iter().any(|row| row.len() >= header.len());
        let (mut places, mut next) = (vec![None; self.columns.len()], margin);
        for (index, column) in self
            .meanings(header, margin, is_aligned)
            .into_iter()
            .enumerate()
        {
            let Some(column) = column else { continue };
            let (_, size) = places[column].get_or_insert_with(|| {
                next += 1;
                (if is_aligned { index } else { next - 1 }, 1.0)
            });
            *size = self.columns[column]
                .size_in(&header[index])?
                .unwrap_or(*size);
        }
        match places[..self.required].iter().position(Option::is_none) {
            Some(column) => Err(bad(msg!(
                "records.no-column",
                column = Msg::new(self.columns[column].label)
            ))),
            None => Ok(places),
        }
    }

    /// At least one record.
    pub fn read(&'static self, text: &str) -> Result<Read<Vec<Record>>, Diagnostic> {
        if text.len() > MAX_KILOBYTES << 10 {
            return Err(Diagnostic::error(
                "limit",
                msg!("matrix.too-long", limit = MAX_KILOBYTES),
            ));
        }
        let mut source = Source::new(text);
        // A number before a name is the line's. Before a figure, it is the name.
        source.drop_numbering(|rest| rest.starts_with(char::is_alphabetic))?;
        source.join_no_break_spaces()?;
        let (text, mut reading) = source.into_plain();
        let mut rows = self.rows(&text, &mut reading)?;
        if let Some(totals) = rows.pop_if(|last| self.is_total(last)) {
            reading.pass_over_data(&totals.join(" "));
        }
        let titles = rows.iter().take_while(|row| self.is_title(row)).count();
        let (above, body) = rows.split_at(titles);
        let header = above
            .iter()
            .rfind(|row| self.is_header(row))
            .map_or(&[][..], |row| row);
        for title in above.iter().filter(|row| *row != header) {
            reading.pass_over(&title.join(" "));
        }
        if body.is_empty() {
            return Err(bad(msg!("records.empty")));
        } else if body.len() > self.most_rows {
            return Err(Diagnostic::error(
                "limit",
                msg!("input.too-many", limit = self.most_rows),
            ));
        }
        let places = self.places(header, body)?;
        reading.summarise(msg!("records.read", count = body.len()));
        for (index, heading) in header.iter().enumerate() {
            let is_used = self.column_of(heading).is_some()
                || places.iter().flatten().any(|&(start, _)| start == index);
            if !is_used && !heading.is_empty() && body.iter().any(|row| row.len() >= header.len()) {
                reading.remark(msg!("records.read-unused", text = excerpt(heading)));
            }
        }
        let starts = || places.iter().flatten().map(|&(index, _)| index);
        let width = starts()
            .map(|index| index + 1)
            .fold(header.len(), usize::max);
        let mut records = Vec::new();
        for (row, cells) in (1..).zip(body) {
            let mut record = Record {
                layout: self,
                row,
                cells: Vec::new(),
            };
            for (column, place) in places.iter().enumerate() {
                let (start, size) = place.unwrap_or((cells.len(), 1.0));
                let is_list = self.ends_in_list && column + 1 == places.len();
                // A list ends at the next column, whether that is one of ours or words under a heading of its own.
                let is_foreign = |index: usize| {
                    !is_figure(&cells[index])
                        && header.get(index).is_some_and(|heading| {
                            !heading.is_empty() && self.column_of(heading).is_none()
                        })
                };
                let goes_on = |&index: &usize| {
                    index == start
                        || (is_list && !is_foreign(index) && starts().all(|other| other != index))
                };
                let text: String = (start..cells.len())
                    .take_while(goes_on)
                    .flat_map(|index| [&cells[index], " "])
                    .collect();
                if text.trim().is_empty() && column < self.required {
                    return Err(record.blame(column, bad(msg!("records.gap"))));
                }
                record.cells.push((text.trim().to_owned(), size));
            }
            if let Some(extra) = cells
                .iter()
                .skip(width)
                .find(|cell| !cell.is_empty() && !self.ends_in_list)
            {
                return Err(bad(msg!("records.extra", row, text = excerpt(extra))));
            }
            records.push(record);
        }
        Ok(Read {
            value: records,
            reading,
        })
    }
}
