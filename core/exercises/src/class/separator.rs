//! What parts the cells of a pasted text.
//!
//! Each of the first rows votes for the separator that it comes to first, or for spaces, and the
//! most votes win. So a title with a comma in it, or one odd row, does not decide for the class.

use crate::student_number::is_long_number;
use crate::text::has_digit;
use lockstep_typed::number;

/// How many rows have a say in what the separator is.
const VOTING_ROWS: usize = 50;
const MARKS: [char; 6] = ['\t', '|', ';', '；', ',', '，'];
/// The candidates, of which `None` is spaces. In a tie, the earlier one wins.
const CANDIDATES: [Option<char>; 5] = [Some('\t'), Some('|'), Some(';'), Some(','), None];

#[derive(Clone, Copy)]
pub struct Separator {
    /// The mark, in half width.
    pub mark: char,
    /// The full-width twin of the mark parts cells too. In an export's Chinese headings it does
    /// not.
    includes_full_width: bool,
}

impl Separator {
    /// The separator of a text, or `None` if spaces part its cells.
    pub fn of(text: &str) -> Option<Self> {
        let votes = votes(text);
        let mut winner = None;
        let mut most_votes = 0;
        for candidate in CANDIDATES {
            let count = votes
                .iter()
                .filter(|vote| vote.map(half_width) == candidate)
                .count();
            if count > most_votes {
                winner = candidate;
                most_votes = count;
            }
        }
        let wide_votes = votes
            .iter()
            .flatten()
            .filter(|vote| !vote.is_ascii())
            .count();
        Some(Self {
            mark: winner?,
            includes_full_width: 3 * wide_votes >= votes.len(),
        })
    }

    pub fn matches(self, character: char) -> bool {
        character == self.mark || (self.includes_full_width && half_width(character) == self.mark)
    }
}

fn half_width(separator: char) -> char {
    match separator {
        '；' => ';',
        '，' => ',',
        other => other,
    }
}

/// Follows CSV's quoting, in which only a quote at the start of a cell opens anything.
pub struct Quotes {
    pub is_open: bool,
    /// The current cell has had nothing but spaces so far.
    pub at_start: bool,
    /// The last character closed a quote, so another quote now is a doubled one.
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
    /// Takes the next character, and returns whether it is within quotes.
    pub fn read(&mut self, character: char, is_separator: bool) -> bool {
        let was_open = self.is_open;
        if character == '"' {
            self.is_open = !was_open && (self.at_start || self.has_just_closed);
        }
        self.has_just_closed = was_open && !self.is_open;
        let starts_cell = is_separator || character == '\n' || (self.at_start && character == ' ');
        self.at_start = starts_cell && !self.is_open;
        was_open || self.is_open
    }
}

/// The separator that each of the first rows comes to first, or `None` for spaces.
fn votes(text: &str) -> Vec<Option<char>> {
    let mut quotes = Quotes::default();
    let mut line = String::new();
    let mut votes = Vec::new();
    for character in text.chars().chain(['\n']) {
        // What is quoted, such as a program, says nothing about the table. One quote stands for it.
        if quotes.read(character, MARKS.contains(&character)) {
            if !line.ends_with('"') {
                line.push('"');
            }
        } else if character != '\n' {
            line.push(character);
        } else {
            if has_say(&line) {
                votes.push(vote(&line));
            }
            line.clear();
            if votes.len() == VOTING_ROWS {
                break;
            }
        }
    }
    // A quote that is never closed has kept its row from ending.
    if !line.is_empty() {
        votes.push(vote(&line));
    }
    votes
}

/// A title such as `Week 3` has no say.
fn has_say(line: &str) -> bool {
    let numbers = line.split_whitespace().filter(|word| has_digit(word));
    numbers.count() > 1 || is_long_number(line) || line.contains(MARKS)
}

fn vote(line: &str) -> Option<char> {
    if line.contains('\t') && !are_tabs_padding(line) {
        return Some('\t');
    }
    let at = line.find(|mark| mark != '\t' && MARKS.contains(&mark))?;
    let (before, rest) = line.split_at(at);
    let mut separator = rest.chars().next();
    // The comma of `Chen, Y;2024001` is within a name.
    if let Some(later) = rest.find([';', '|'])
        && !has_digit(&line[..at + later])
    {
        separator = rest[later..].chars().next();
    }
    // Where semicolons part the cells, a spreadsheet may write the student's number as `2 024 001`.
    let is_one_number = separator == Some(';') && number(before).is_some();
    if has_spaced_numbers(before) && !is_one_number {
        return None;
    }
    separator
}

/// Some exports put a tab beside a long number, to keep it text. Such a tab touches the real
/// separator.
fn are_tabs_padding(line: &str) -> bool {
    let pieces: Vec<&str> = line.trim().split('\t').map(str::trim).collect();
    let touches_separator =
        |pair: &[&str]| pair[0].ends_with([',', ';']) || pair[1].starts_with([',', ';']);
    line.contains([',', ';']) && pieces.windows(2).all(touches_separator)
}

/// Whether a space parts two numbers, as it does before the comma of `2024001 2,5 7`. A date and
/// its time of day do not count.
fn has_spaced_numbers(text: &str) -> bool {
    let is_number = |word: &str| word.starts_with(char::is_numeric) || is_long_number(word);
    let is_time = |word: &str| is_number(word) && word.contains(':');
    let numbers = text.split_whitespace().filter(|word| is_number(word));
    numbers.count() > 1 && !text.split_whitespace().skip(1).any(is_time)
}
