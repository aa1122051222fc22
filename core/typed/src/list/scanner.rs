//! Cuts one line of a list into numbers and words.
//!
//! The scanner goes from left to right. It cannot know that words are a label until it meets the
//! `:` or `=` after them, so it takes everything for a token at first, and takes the label back off
//! the end when the mark comes.

use super::row::Row;
use super::token::{Kind, Token, ValueOf, is_ideograph_or_bullet, measure, word_or_slip};
use crate::source::{NO_BREAK, PAUSE};
use crate::text::starts_with_digit;
use crate::words::{
    CONJUNCTIONS, CONSTRUCTORS, CURRENCIES, IDENTIFIERS, KEYS, TOTALS, UNITS, VALUES,
};
use std::ops::ControlFlow;

const LONGEST_SUBSCRIPT: usize = 32;
/// The marks that may divide a line into cells. The first of them that a line has is its divider.
const DIVIDERS: [char; 5] = ['\t', '|', ';', ',', PAUSE];

pub fn scan<'a>(line: &'a str, value_of: ValueOf) -> Row<'a> {
    let mut scanner = Scanner {
        row: Row {
            text: line,
            tokens: Vec::new(),
            labels: Vec::new(),
            divider: None,
            unread: "",
        },
        value_of,
        cell: 0,
        is_quoted: false,
        follows_separator: false,
        settled: 0,
    };
    // Most lines of a long list are one bare number.
    let is_bare = line
        .bytes()
        .all(|byte| matches!(byte, b'0'..=b'9' | b'.' | b'-'));
    if is_bare && let Some(value) = value_of(line) {
        scanner.row.tokens = vec![scanner.token(line, Kind::Number(value))];
        return scanner.row;
    }

    let content = line.trim_end_matches([';', ' ']);
    scanner.row.divider = DIVIDERS.into_iter().find(|&mark| content.contains(mark));
    scanner.run();
    let mut row = scanner.row;
    drop_identifier(&mut row);
    if row.divider.is_none() {
        assign_cells(&mut row.tokens);
    }
    row
}

struct Scanner<'a, 'v> {
    row: Row<'a>,
    value_of: ValueOf<'v>,
    cell: u32,
    is_quoted: bool,
    /// A separator has come since the last word.
    follows_separator: bool,
    /// The tokens before this many are values, and so no part of a later label.
    settled: usize,
}

impl<'a> Scanner<'a, '_> {
    fn run(&mut self) {
        let line = self.row.text;
        let mut rest = line;
        while let Some(mark) = rest.chars().next() {
            let before = &line[..line.len() - rest.len()];
            if !is_gap(mark) {
                let (word, after) = rest.split_at(word_length(rest));
                self.read_word(before, word, after);
                self.follows_separator = false;
                rest = after;
                continue;
            }
            // Excel writes `="007"` for a cell of text.
            let opens_text_cell = self.follows_separator && rest.starts_with("=\"");
            let ends_label = matches!(mark, ':' | '=') && !opens_text_cell;
            if ends_label && self.end_label(before, mark).is_break() {
                return;
            }
            self.is_quoted ^= mark == '"';
            if !self.is_quoted && is_separator(mark) {
                self.follows_separator = true;
                if self.row.divider == Some(mark) {
                    self.cell += 1;
                }
            }
            rest = &rest[mark.len_utf8()..];
        }
    }

    /// A token at the scanner's place in the line.
    fn token(&self, text: &'a str, kind: Kind) -> Token<'a> {
        Token {
            text,
            kind,
            unit: "",
            cell: self.cell,
            follows_separator: self.follows_separator,
        }
    }

    fn push(&mut self, text: &'a str, kind: Kind) {
        self.row.tokens.push(self.token(text, kind));
    }

    /// Adds whatever a word turns out to hold. `before` and `after` are the rest of its line.
    fn read_word(&mut self, before: &str, word: &'a str, after: &str) {
        if before.ends_with('(') && after.starts_with(')') && (self.value_of)(word).is_some() {
            self.push(word, Kind::Bracketed);
            return;
        }
        if after.starts_with(['(', '[']) && is_constructor(word) {
            return;
        }
        let unquoted = word.trim_matches('\'');
        if let Some(value) = (self.value_of)(unquoted) {
            self.push(unquoted, Kind::Number(value));
            return;
        }
        let is_currency = unquoted.chars().all(|mark| CURRENCIES.contains(&mark));
        if is_currency || self.attach_to_number(unquoted) {
            return;
        }

        // Chinese puts no space between a name and its number.
        let figure = unquoted.trim_start_matches(is_ideograph_or_bullet);
        let name = &unquoted[..unquoted.len() - figure.len()];
        let Some(measure) = measure(figure, self.value_of) else {
            self.push(unquoted, word_or_slip(unquoted));
            return;
        };
        // `张三-90` may have a dash or a minus sign.
        let has_unclear_sign =
            name.ends_with(['负', '負']) || (!name.is_empty() && figure.starts_with('-'));
        if has_unclear_sign {
            self.push(word, Kind::Slip);
            return;
        }
        if !name.is_empty() {
            self.push(name, Kind::Word);
            self.follows_separator = false;
        }
        let mut token = self.token(figure, Kind::Number(measure.value));
        token.unit = measure.unit;
        self.row.tokens.push(token);
    }

    /// Returns whether the word belongs with the number before it, as its unit or as an `and`.
    fn attach_to_number(&mut self, word: &'a str) -> bool {
        let Some(previous) = self.row.tokens.last_mut() else {
            return false;
        };
        let Kind::Number(value) = previous.kind else {
            return false;
        };
        if CONJUNCTIONS.has(word) {
            return true;
        }
        if !previous.unit.is_empty() || self.follows_separator || !UNITS.has(word) {
            return false;
        }
        if word == "%" {
            previous.kind = Kind::Number(value / 100.0);
        } else {
            previous.unit = word;
        }
        true
    }

    /// Sets aside the label that `mark` ends. It breaks if the rest of the line is not to be read.
    fn end_label(&mut self, before: &str, mark: char) -> ControlFlow<()> {
        let is_tight_colon = mark == ':' && !before.ends_with(' ');
        let label = self.take_label(is_tight_colon);
        let row = &mut self.row;
        if label.ends_with("dtype") && mark == ':' {
            // pandas ends a column with `Name: score, dtype: int64`.
            row.tokens.clear();
            row.labels.clear();
            return ControlFlow::Break(());
        }
        if label == "dtype" || (!row.tokens.is_empty() && TOTALS.is_in(label)) {
            row.unread = &row.text[row.offset(label)..];
            return ControlFlow::Break(());
        }
        if !label.is_empty() {
            row.labels.push(label);
        }
        // The token that comes next is this label's value.
        self.settled = row.tokens.len() + 1;
        ControlFlow::Continue(())
    }

    /// Removes the last tokens, which have turned out to be a label, and returns their text.
    fn take_label(&mut self, is_tight_colon: bool) -> &'a str {
        let unsettled = self.first_unsettled();
        let row = &mut self.row;
        let count = row.tokens.len();
        let is_name = |token: &Token| token.is_word() && token.text.contains(char::is_alphanumeric);
        let start = match row.tokens[unsettled..].iter().position(is_name) {
            // One number may open a line's label, as in `2024 sales:`.
            Some(1) if unsettled == 0 => 0,
            Some(first_name) => unsettled + first_name,
            // With no name, the label is a number: `3: 90`, or the `3 = 90` that opens a line.
            None if unsettled < count && is_tight_colon => count - 1,
            None if count == 1 && row.labels.is_empty() => 0,
            None => {
                // What comes before `=` is a sum or an equation, and no label.
                if let Some(last) = row.tokens[unsettled..].last_mut() {
                    last.kind = Kind::Slip;
                }
                count
            }
        };
        let label = row.text_of(&row.tokens[start..]);
        row.tokens.truncate(start);
        label
    }

    /// The first token that may be part of a label. A number with a separator after it is a value.
    fn first_unsettled(&self) -> usize {
        let tokens = &self.row.tokens;
        let settled = self.settled.min(tokens.len());
        let follows_value =
            |&index: &usize| tokens[index].follows_separator && !tokens[index - 1].is_word();
        (settled + 1..tokens.len())
            .rfind(follows_value)
            .unwrap_or(settled)
    }
}

/// In `"id": 7, "value": 90` the first number is no value.
fn drop_identifier(row: &mut Row) {
    let ([first, second, ..], [_, next, ..]) = (&row.labels[..], &row.tokens[..]) else {
        return;
    };
    let has_one_value = row.offset(next.text) > row.offset(second);
    if has_one_value && IDENTIFIERS.has(first) && (VALUES.has(second) || KEYS.has(second)) {
        row.tokens.remove(0);
        row.labels.remove(0);
    }
}

/// In a line with no divider, each number is a cell, and so is each run of words.
fn assign_cells(tokens: &mut [Token]) {
    for index in 1..tokens.len() {
        let previous = tokens[index - 1];
        let starts_cell = !previous.is_word() || !tokens[index].is_word();
        tokens[index].cell = previous.cell + u32::from(starts_cell);
    }
}

fn is_separator(mark: char) -> bool {
    matches!(mark, ',' | ';' | '\t' | '|' | PAUSE)
}

fn is_gap(mark: char) -> bool {
    is_separator(mark)
        || matches!(
            mark,
            ' ' | NO_BREAK | '"' | '`' | '[' | ']' | '(' | ')' | '{' | '}' | '=' | ':'
        )
}

/// A word goes on through the colon of a time, and through its own subscript or arguments: `12:30`,
/// `a[0]`, `f(3)`.
fn word_length(text: &str) -> usize {
    let run_length = |text: &str| text.find(is_gap).unwrap_or(text.len());
    let mut length = run_length(text);
    loop {
        let (word, after) = text.split_at(length);
        let is_name = word.starts_with(char::is_alphabetic);
        let extension = match after.as_bytes() {
            [b':', b'0'..=b'9', ..] if word.is_ascii() && starts_with_digit(word) => {
                1 + run_length(&after[1..])
            }
            [b':', b':', ..] if is_name => 2 + run_length(&after[2..]),
            [b'[', ..] if is_name && !word.ends_with('!') => subscript_length(after, b']'),
            [b'(', ..] if is_name && !is_constructor(word) => subscript_length(after, b')'),
            _ => 0,
        };
        if extension == 0 {
            return length;
        }
        length += extension;
    }
}

/// The length of `text` up to and including `closing`, or 0 if that does not come soon.
fn subscript_length(text: &str, closing: u8) -> usize {
    let mut nearby = text.bytes().take(LONGEST_SUBSCRIPT);
    nearby
        .position(|byte| byte == closing)
        .map_or(0, |end| end + 1)
}

/// Whether a program makes a list with this word, as it does with `np.array` or R's `c`.
fn is_constructor(word: &str) -> bool {
    CONSTRUCTORS.has(word.rsplit('.').next().unwrap_or_default())
}
