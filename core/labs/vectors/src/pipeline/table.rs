//! A reservation table as text: a word for each stage, or a grid of cells as books and spreadsheets
//! have it.
//!
//! ```text
//! X..X .XX.        S1 X . . X        S1,X,,,X           1 2 3 4
//!                  S2 . X X .        S2,,X,X,        S1 X     X
//!                                                    S2   X X
//! ```

use super::MAX_STAGES;
use lockstep_lab::joined;
use lockstep_pipelines::reservation::Table;
use lockstep_protocol::{Diagnostic, msg};
use lockstep_typed::source::{NO_BREAK, PAUSE, Source};
use lockstep_typed::{Read, Reading};

pub const MAX_COLUMNS: u32 = 16;
const LONGEST_TEXT: usize = 1 << 14;
const USED: &str = "xX×√✓✔✕✖✗*●1";
const FREE: &str = ".0_-·○";
const DIVIDERS: [char; 5] = ['\t', '|', ';', ',', PAUSE];

/// One stage of the table.
struct Row<'a> {
    /// The text that it was read from, for errors.
    text: &'a str,
    /// Whether the stage is in use in each cycle.
    cycles: Vec<bool>,
}

pub fn read(text: &str) -> Result<Read<Table>, Diagnostic> {
    let too_many = || Diagnostic::error("limit", msg!("input.too-many", limit = MAX_STAGES));
    if text.len() > LONGEST_TEXT {
        return Err(too_many());
    }
    let mut source = Source::new(text);
    let mut reading = std::mem::take(&mut source.reading);
    let mut body = lines(&source.text);
    let heading = take_titles(&mut body, &mut reading);
    let rows = if is_grid(&body) {
        Grid::new(&body, heading, &source).rows()?
    } else {
        worded(&body, &source)?
    };
    if rows.len() > MAX_STAGES {
        return Err(too_many());
    }

    let mut table = Table::default();
    for row in rows {
        table
            .0
            .push(row.bits().ok_or_else(|| not_a_row(row.text, &source))?);
    }
    if table.length() == 0 {
        return Err(Diagnostic::error("bad-value", msg!("pipeline.error.empty")));
    }
    let stages = table.0.len();
    reading.summarise(msg!("pipeline.read.table", stages, cycles = table.length()));
    Ok(Read {
        value: table,
        reading,
    })
}

impl Row<'_> {
    /// The row with a bit for each cycle, or `None` if it has a mark beyond the last column.
    fn bits(&self) -> Option<u32> {
        let mut bits = 0;
        for (cycle, &used) in (0..).zip(&self.cycles) {
            if !used {
                continue;
            }
            if cycle >= MAX_COLUMNS {
                return None;
            }
            bits |= 1 << cycle;
        }
        Some(bits)
    }
}

/// Writes a word for each stage. A word has at least two cycles, so that it is not taken for a
/// cell.
pub fn written(table: &Table) -> String {
    let cycles = table.length().max(2);
    let word = |row: &u32| -> String {
        let mark = |cycle| if row >> cycle & 1 == 1 { 'X' } else { '.' };
        (0..cycles).map(mark).collect()
    };
    let mut rows = &table.0[..];
    while let [rest @ .., 0] = rows {
        rows = rest;
    }
    joined(rows.iter().map(word), " ")
}

/// The lines that are not blank. A table that is all on one line may divide them with `;` or `/`.
fn lines(text: &str) -> Vec<&str> {
    let is_one_line = !text.trim().contains('\n');
    let ends_line =
        |mark| mark == '\n' || mark == ']' || (is_one_line && matches!(mark, ';' | '/'));
    let lines = text.split(ends_line);
    lines.filter(|line| words(line).next().is_some()).collect()
}

/// Removes the lines that are not rows, and returns the one that numbers the cycles, if any. Books
/// put that above the table, or under it.
fn take_titles<'a>(lines: &mut Vec<&'a str>, reading: &mut Reading) -> Option<&'a str> {
    let footing = lines.pop_if(|line| numbers_cycles(line));
    let mut heading = None;
    while lines.len() > 1 && is_title(lines[0]) {
        let title = lines.remove(0);
        if numbers_cycles(title) {
            heading = Some(title);
        } else {
            heading = None;
            reading.pass_over(title);
        }
    }
    heading.or(footing)
}
fn not_a_row(text: &str, source: &Source) -> Diagnostic {
    source.fault(
        text,
        "bad-value",
        msg!("pipeline.error.row", most = MAX_COLUMNS),
    )
}

fn is_space(mark: char) -> bool {
    " /\"'`[](){}".contains(mark) || mark == NO_BREAK
}

fn words(line: &str) -> impl Iterator<Item = &str> + Clone {
    line.split(|mark| is_space(mark) || DIVIDERS.contains(&mark))
        .filter(|word| !word.is_empty())
}

/// Reads a word as a mark for each cycle, if it has nothing else in it.
fn marks(word: &str) -> Option<Vec<bool>> {
    if !word
        .chars()
        .all(|mark| USED.contains(mark) || FREE.contains(mark))
    {
        return None;
    }
    Some(word.chars().map(|mark| USED.contains(mark)).collect())
}

fn starts_with_name(line: &str) -> bool {
    words(line).next().is_some_and(is_name)
}

/// Whether a word is a stage's name, such as `S1`, `IF:` or `段2`, and not a row with a slip in it.
fn is_name(word: &str) -> bool {
    let is_numbered = word
        .trim_end_matches([':', '.', ')'])
        .parse::<u8>()
        .is_ok_and(|stage| stage <= MAX_STAGES as u8);
    let is_worded = word.starts_with(|first: char| first.is_alphabetic() && !USED.contains(first))
        && !word.contains(['.', '×']);
    marks(word).is_none() && (is_numbered || is_worded || word == "=")
}

/// Whether a line is like `1 2 3 4` or `t0 t1 t2`, perhaps after a word for the corner.
fn numbers_cycles(line: &str) -> bool {
    let numbers: Vec<u8> = words(line).filter_map(cycle_number).collect();
    let counts_up = |pair: &[u8]| pair[0].checked_add(1) == Some(pair[1]);
    numbers.len() > 2 && numbers.windows(2).all(counts_up)
}

fn cycle_number(word: &str) -> Option<u8> {
    word.trim_start_matches(char::is_alphabetic).parse().ok()
}

fn is_title(line: &str) -> bool {
    // A 1 is a mark, but a single one may be part of a title such as "Table 1".
    let ones = words(line).filter(|word| *word == "1").count();
    let has_marks = ones > 1
        || line.contains("..")
        || words(line).any(|word| word != "1" && marks(word).is_some());
    numbers_cycles(line) || (starts_with_name(line) && !has_marks)
}

/// In a grid, each mark is a word to itself. But `X X` on one line is still two stages.
fn is_grid(lines: &[&str]) -> bool {
    let mut has_free_cells = false;
    for line in lines {
        has_free_cells |= line.contains(",,") || line.contains("\t\t");
        for cell in words(line).skip_while(|word| is_name(word)) {
            if cell.chars().count() != 1 {
                return false;
            }
            has_free_cells |= FREE.contains(cell);
        }
    }
    lines.len() > 1 || has_free_cells
}

/// Reads a table that has a word for each stage.
fn worded<'a>(lines: &[&'a str], source: &Source) -> Result<Vec<Row<'a>>, Diagnostic> {
    let mut rows = Vec::new();
    for line in lines {
        // A word in the middle of a line names a stage only if the line began with a name.
        let has_names = starts_with_name(line);
        let mut words = words(line).peekable();
        while let Some(word) = words.next() {
            if has_names && is_name(word) && words.peek().is_some() {
                continue;
            }
            let text = word.rsplit([':', '=']).next().unwrap_or(word);
            let cycles = marks(text).ok_or_else(|| not_a_row(text, source))?;
            rows.push(Row { text, cycles });
        }
    }
    Ok(rows)
}

/// A table that has a line for each stage and a cell for each cycle.
struct Grid<'a> {
    lines: &'a [&'a str],
    heading: Option<&'a str>,
    source: &'a Source,
    has_names: bool,
    /// Whether free cycles have a mark of their own, and are not just left blank.
    has_free_marks: bool,
    divider: Option<char>,
}

impl<'a> Grid<'a> {
    fn new(lines: &'a [&'a str], heading: Option<&'a str>, source: &'a Source) -> Self {
        let mut all_words = lines.iter().flat_map(|line| words(line));
        let is_used = |&divider: &char| lines.iter().any(|line| line.contains(divider));
        Self {
            lines,
            heading,
            source,
            has_names: lines.iter().any(|line| starts_with_name(line)),
            has_free_marks: all_words.any(|word| FREE.contains(word)),
            divider: DIVIDERS.into_iter().find(is_used),
        }
    }

    fn rows(&self) -> Result<Vec<Row<'a>>, Diagnostic> {
        let mut rows = Vec::new();
        for line in self.lines {
            rows.push(Row {
                text: line.trim(),
                cycles: self.cycles(line)?,
            });
        }
        if !self.has_free_marks {
            // What comes before the first cycle in use is the table's margin.
            let first_use = |row: &Row| row.cycles.iter().position(|&used| used);
            let margin = rows.iter().filter_map(first_use).min().unwrap_or(0);
            for row in &mut rows {
                row.cycles.drain(..margin.min(row.cycles.len()));
            }
        }
        Ok(rows)
    }

    /// Where the stage's name ends in a line.
    fn name_end(&self, line: &str) -> usize {
        if !self.has_names {
            return 0;
        }
        // A stage may be called 1, which is also a mark, so a name takes at least one word.
        let name_words = if is_numbered_name(line, self.lines) {
            2
        } else {
            words(line).take_while(|word| is_name(word)).count().max(1)
        };
        let last_word = words(line).take(name_words).last();
        last_word.map_or(0, |word| offset_in(line, word) + word.len())
    }

    fn cycles(&self, line: &str) -> Result<Vec<bool>, Diagnostic> {
        let name_end = self.name_end(line);
        let cells = &line[name_end..];
        let is_used = |cell: &str| match words(cell).collect::<Vec<_>>()[..] {
            [] => Ok(false),
            [mark] if marks(mark).is_some() => Ok(USED.contains(mark)),
            _ => Err(not_a_row(line.trim(), self.source)),
        };
        if self.has_free_marks && !line.contains("\t\t") {
            return words(cells).map(is_used).collect();
        }
        if let Some(divider) = self.divider {
            return cells.split(divider).map(is_used).collect();
        }
        for cell in words(cells) {
            is_used(cell)?;
        }
        if let Some(heading) = self.heading
            && let Some(cycles) = aligned(line, name_end, heading)
        {
            return Ok(cycles);
        }
        let problem = msg!("pipeline.error.blanks");
        Err(self.source.fault(line.trim(), "ambiguous", problem))
    }
}

/// Whether a line is like `Stage 1 X . X`, where the 1 is no mark, since another line has
/// `Stage 2`.
fn is_numbered_name(line: &str, lines: &[&str]) -> bool {
    let name = words(line).next();
    let is_second = |other: &&str| words(other).next() == name && words(other).nth(1) == Some("2");
    lines.iter().any(is_second)
}

/// Where a part of a line starts in it, in bytes.
fn offset_in(line: &str, part: &str) -> usize {
    part.as_ptr().addr() - line.as_ptr().addr()
}

/// With only spaces for the free cycles, each mark must stand under its cycle's number.
fn aligned(line: &str, name_end: usize, heading: &str) -> Option<Vec<bool>> {
    let column_of = |line: &str, word: &str| line[..offset_in(line, word)].chars().count();
    let mut spans = Vec::new();
    for number in words(heading).filter(|word| cycle_number(word).is_some()) {
        let start = column_of(heading, number);
        spans.push(start..start + number.chars().count());
    }
    let mut cycles = vec![false; spans.len()];
    for mark in words(&line[name_end..]) {
        let column = column_of(line, mark);
        let cycle = spans.iter().position(|span| span.contains(&column))?;
        cycles[cycle] = true;
    }
    Some(cycles)
}
