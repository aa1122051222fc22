//! Pasted text as rows of cells: from a spreadsheet, a CSV file, a Markdown table or a chat.

use super::MOST_STUDENTS;
use super::separator::{Quotes, Separator};
use crate::text::unguarded;
use lockstep_protocol::{Msg, msg};
use lockstep_typed::excerpt;

const MOST_MEGABYTES: usize = 16;
const MOST_COLUMNS: usize = 1000;
/// Titles, headings and totals come on top of the students.
const MOST_OTHER_ROWS: usize = 40;

pub type Row = Vec<String>;

pub struct Table {
    /// The rows that have anything in them.
    pub rows: Vec<Row>,
    /// The mark between the cells, in half width. With none, they are parted by spaces.
    pub separator: Option<char>,
}

pub fn cell(row: &[String], column: usize) -> &str {
    row.get(column).map_or("", String::as_str)
}

/// The number of cells up to the last that is not empty.
pub fn filled(row: &[String]) -> usize {
    row.iter()
        .rposition(|cell| !cell.is_empty())
        .map_or(0, |last| last + 1)
}

pub fn read_table(text: &str) -> Result<Table, Msg> {
    if text.len() > MOST_MEGABYTES << 20 {
        return Err(msg!("exercises.error.size", limit = MOST_MEGABYTES));
    }
    // The bytes of a workbook, or of UTF-16, that a program has read as UTF-8.
    if text.contains('\0') {
        return Err(msg!("exercises.error.binary"));
    }
    let text = text
        .trim_start_matches('\u{FEFF}')
        .replace("\r\n", "\n")
        .replace('\r', "\n");
    let text = match text.split_once('\n') {
        Some((first, rest)) if first.trim_start_matches('"').starts_with("sep=") => rest,
        _ => &text,
    };

    let separator = Separator::of(text);
    let mut table = Table {
        rows: Vec::new(),
        separator: separator.map(|separator| separator.mark),
    };
    match separator {
        Some(separator) => table.read_delimited(text, separator)?,
        None => {
            for line in text.lines() {
                table.add(words(line))?;
            }
        }
    }
    Ok(table)
}

impl Table {
    pub fn is_spaced(&self) -> bool {
        self.separator.is_none()
    }

    /// Adds a row, unless it is empty, or is a rule or a code fence of Markdown.
    fn add<'a>(&mut self, cells: impl IntoIterator<Item = &'a str>) -> Result<(), Msg> {
        let mut cells = cells.into_iter();
        let row: Row = cells.by_ref().take(MOST_COLUMNS).map(unguarded).collect();
        if cells.any(|cell| !cell.trim().is_empty()) {
            return Err(msg!("exercises.error.columns", limit = MOST_COLUMNS));
        }
        let is_rule = |cell: &String| {
            cell.is_empty() || (cell.contains("--") && cell.trim_matches(['-', ':']).is_empty())
        };
        if !row.iter().all(is_rule) && !row[0].starts_with("``") {
            self.rows.push(row);
        }
        if self.rows.len() > MOST_STUDENTS + MOST_OTHER_ROWS {
            return Err(msg!("exercises.error.students", limit = MOST_STUDENTS));
        }
        Ok(())
    }

    fn read_delimited(&mut self, text: &str, separator: Separator) -> Result<(), Msg> {
        let mut quotes = Quotes::default();
        let mut plain = with_plain_separators(text, separator, &mut quotes);
        if separator.mark == '|' {
            let lines: Vec<&str> = plain.lines().map(unframed).collect();
            plain = lines.join("\n");
        }
        let reader = csv::ReaderBuilder::new()
            .delimiter(separator.mark as u8)
            .has_headers(false)
            .flexible(true)
            .from_reader(plain.as_bytes());
        for record in reader.into_records().flatten() {
            self.add(&record)?;
        }
        // A quote that is never closed swallows every later row.
        if quotes.is_open
            && let Some(last) = self.rows.last().and_then(|row| row.last())
            && last.contains('\n')
        {
            return Err(msg!("exercises.error.quote", text = excerpt(last)));
        }
        Ok(())
    }
}

/// The text as a CSV reader expects it: with one separator, and no spaces at the start of a cell. A
/// space there would hide an opening quote.
fn with_plain_separators(text: &str, separator: Separator, quotes: &mut Quotes) -> String {
    let mut plain = String::with_capacity(text.len());
    for character in text.chars() {
        let is_separator = separator.matches(character);
        let is_leading_space = quotes.at_start && character == ' ';
        let is_quoted = quotes.read(character, is_separator);
        if is_separator && !is_quoted {
            plain.push(separator.mark);
        } else if !is_leading_space {
            plain.push(character);
        }
    }
    plain
}

/// A row of a Markdown table without the bars at its ends.
fn unframed(line: &str) -> &str {
    let line = line.trim();
    match line.strip_prefix('|') {
        Some(rest) => rest.strip_suffix('|').unwrap_or(rest),
        None => line,
    }
}

/// The words of a line. What is in quotes or square brackets stays together.
fn words(line: &str) -> Vec<&str> {
    let mut found = Vec::new();
    let mut rest = line.trim();
    while !rest.is_empty() && found.len() <= MOST_COLUMNS {
        let closer = match rest.as_bytes()[0] {
            b'"' => rest[1..].find('"').map(|at| at + 2),
            b'[' => rest.find(']').map(|at| at + 1),
            _ => None,
        };
        let end = closer
            .or_else(|| rest.find(char::is_whitespace))
            .unwrap_or(rest.len());
        found.push(rest[..end].trim_end_matches([':', '：', ',', '，']));
        rest = rest[end..].trim_start();
    }
    found
}
