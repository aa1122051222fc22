//! Pasted text as rows of cells: from a spreadsheet, a CSV file, a Markdown table or a chat.

use super::MOST_STUDENTS;
use crate::student_number::is_long_number;
use crate::text::{has_digit, unguarded};
use lockstep_protocol::{Msg, msg};
use lockstep_typed::{self as typed, excerpt};

const MOST_MEGABYTES: usize = 16;
const MOST_COLUMNS: usize = 1000;
/// Titles, headings and totals come on top of the students.
const MOST_OTHER_ROWS: usize = 40;
/// How many rows have a say in what the separator is.
const VOTING_ROWS: usize = 50;
/// In a tie, the earlier one wins.
const SEPARATORS: [char; 6] = ['\t', '|', ';', '；', ',', '，'];

pub type Row = Vec<String>;

pub struct Table {
    /// The rows that have anything in them.
    pub rows: Vec<Row>,
    /// In half width. With none, the cells are parted by spaces.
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
    let votes = votes(text);
    let count = |wanted: Option<char>| {
        votes
            .iter()
            .filter(|vote| vote.map(half_width) == wanted)
            .count()
    };
    let candidates = SEPARATORS.map(|separator| Some(half_width(separator)));
    let separator = candidates
        .into_iter()
        .chain([None])
        .rev()
        .max_by_key(|&candidate| count(candidate));
    let mut table = Table {
        rows: Vec::new(),
        separator: separator.flatten().filter(|_| !votes.is_empty()),
    };
    match table.separator {
        Some(separator) => {
            // An export's Chinese headings have full-width commas that part no cells.
            let wide = votes
                .iter()
                .flatten()
                .filter(|vote| !vote.is_ascii())
                .count();
            table.read_delimited(text, separator, 3 * wide >= votes.len())?;
        }
        None => {
            for line in text.lines() {
                table.add(words(line))?;
            }
        }
    }
    Ok(table)
}

fn half_width(separator: char) -> char {
    match separator {
        '；' => ';',
        '，' => ',',
        other => other,
    }
}

impl Table {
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

    fn read_delimited(
        &mut self,
        text: &str,
        separator: char,
        is_full_width: bool,
    ) -> Result<(), Msg> {
        let mut plain = String::with_capacity(text.len());
        let mut quotes = Quotes::default();
        for character in text.chars() {
            let is_separator =
                character == separator || (is_full_width && half_width(character) == separator);
            let starts_cell = quotes.at_start;
            let is_quoted = quotes.read(character, is_separator);
            // A space before a cell's opening quote would hide the quote.
            if !(starts_cell && character == ' ') {
                plain.push(if is_separator && !is_quoted {
                    separator
                } else {
                    character
                });
            }
        }
        if separator == '|' {
            let unframed = |line: &str| {
                let line = line.trim();
                line.strip_prefix('|')
                    .map_or(line, |rest| rest.strip_suffix('|').unwrap_or(rest))
                    .to_owned()
            };
            plain = plain.lines().map(unframed).collect::<Vec<_>>().join("\n");
        }
        let mut builder = csv::ReaderBuilder::new();
        builder
            .delimiter(separator as u8)
            .has_headers(false)
            .flexible(true);
        for record in builder
            .from_reader(plain.as_bytes())
            .into_records()
            .flatten()
        {
            self.add(&record)?;
        }
        // A quote that is never closed swallows every later row.
        let last = self
            .rows
            .last()
            .and_then(|row| row.last())
            .map_or("", String::as_str);
        if quotes.is_open && last.contains('\n') {
            return Err(msg!("exercises.error.quote", text = excerpt(last)));
        }
        Ok(())
    }
}

/// Follows CSV's quoting, in which only a quote at the start of a cell opens anything.
struct Quotes {
    is_open: bool,
    at_start: bool,
    has_just_closed: bool,
}

impl Default for Quotes {
    fn default() -> Self {
        Self {
            is_open: false,
            at_start: true,
            has_just_closed: false,
        }
    }
}

impl Quotes {
    /// Whether `character` is within quotes.
    fn read(&mut self, character: char, is_separator: bool) -> bool {
        let was_open = self.is_open;
        if character == '"' {
            self.is_open = !was_open && (self.at_start || self.has_just_closed);
        }
        self.has_just_closed = was_open && !self.is_open;
        self.at_start = !self.is_open
            && (is_separator || character == '\n' || (self.at_start && character == ' '));
        was_open || self.is_open
    }
}

/// The separator that each of the first rows comes to first, or `None` for spaces.
fn votes(text: &str) -> Vec<Option<char>> {
    let mut quotes = Quotes::default();
    let mut outline = String::new();
    let mut votes = Vec::new();
    for character in text.chars().chain(['\n']) {
        // What is quoted, such as a program, says nothing about the table.
        if quotes.read(character, SEPARATORS.contains(&character)) {
            if !outline.ends_with('"') {
                outline.push('"');
            }
        } else if character != '\n' {
            outline.push(character);
        } else {
            // A title such as `Week 3` has no say.
            let numbers = outline
                .split_whitespace()
                .filter(|word| has_digit(word))
                .count();
            if numbers > 1 || is_long_number(&outline) || outline.contains(SEPARATORS) {
                votes.push(vote(&outline));
            }
            outline.clear();
            if votes.len() == VOTING_ROWS {
                break;
            }
        }
    }
    // A quote that is never closed has kept its row from ending.
    if !outline.is_empty() {
        votes.push(vote(&outline));
    }
    votes
}

fn vote(line: &str) -> Option<char> {
    // Some exports put a tab beside a long number, to keep it text. Such a tab touches the real separator.
    let pieces = || line.trim().split('\t').map(str::trim);
    let is_padding = pieces()
        .zip(pieces().skip(1))
        .all(|(before, after)| before.ends_with([',', ';']) || after.starts_with([',', ';']));
    let has_other = line.contains([',', ';']);
    if line.contains('\t') && !(is_padding && has_other) {
        return Some('\t');
    }
    let parts_cells = |found: char| found != '\t' && SEPARATORS.contains(&found);
    let at = line.find(parts_cells)?;
    let (before, rest) = line.split_at(at);
    // The comma of `Chen, Y;2024001` is within a name.
    let later = rest
        .find([';', '|'])
        .filter(|&later| !has_digit(&line[..at + later]));
    let separator = rest[later.unwrap_or(0)..].chars().next();
    // In `2024001 2,5 7`, a space has parted two numbers before the first comma. A time of day does not count.
    let is_number = |word: &&str| word.starts_with(char::is_numeric) || is_long_number(word);
    let numbers = before.split_whitespace().filter(is_number).count();
    let ends_in_time = before
        .split_whitespace()
        .skip(1)
        .any(|word| is_number(&word) && word.contains(':'));
    // Where semicolons part the cells, a spreadsheet may write the student's number as `2 024 001`.
    let is_one_number = separator == Some(';') && typed::number(before).is_some();
    if numbers > 1 && !ends_in_time && !is_one_number {
        return None;
    }
    separator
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
