//! The lines of a list, as rows of tokens.

use super::scanner::scan;
use super::token::{Token, ValueOf};
use crate::text::offset_in;
use crate::words::{COUNTS, TOTALS};
use std::str::Lines;

pub struct Row<'a> {
    pub text: &'a str,
    /// The numbers and words, other than those of the labels. Their texts are slices of `text`.
    pub tokens: Vec<Token<'a>>,
    /// The labels that were set aside, each without its `:` or `=`.
    pub labels: Vec<&'a str>,
    /// The mark that divides the cells. With none, each number is a cell, and so is each run of
    /// words.
    pub divider: Option<char>,
    /// The end of the line that was not read, from a label such as `total:` on.
    pub unread: &'a str,
}

impl<'a> Row<'a> {
    /// Where a slice of the line starts in it.
    pub fn offset(&self, piece: &str) -> usize {
        offset_in(self.text, piece)
    }

    /// The line up to one of its tokens.
    pub fn before(&self, token: &Token) -> &'a str {
        &self.text[..self.offset(token.text)]
    }

    /// The line from the first of `tokens` to the last.
    pub fn text_of(&self, tokens: &[Token]) -> &'a str {
        let (Some(first), Some(last)) = (tokens.first(), tokens.last()) else {
            return "";
        };
        let start = self.offset(first.text);
        let mut end = self.offset(last.text) + last.text.len();
        // A bracket is no token, but the one that closes `Time (s)` belongs to the text.
        if self.text[start..end].contains(['(', '[']) && self.text[end..].starts_with([')', ']']) {
            end += 1;
        }
        &self.text[start..end]
    }

    /// Removes and returns the count that opens `n = 4; a = [5, 3, 8, 1]` or `n = 4, 5 3 8 1`.
    pub fn take_count(&mut self) -> Option<Token<'a>> {
        let [count, first, second, ..] = self.tokens[..] else {
            return None;
        };
        let is_set_apart = match self.labels[..] {
            [_] => first.follows_separator && !second.follows_separator,
            [_, label] => {
                (self.offset(count.text)..self.offset(first.text)).contains(&self.offset(label))
            }
            _ => false,
        };
        if !is_set_apart || !COUNTS.has(self.labels[0]) || count.number().is_none() {
            return None;
        }
        self.labels.remove(0);
        Some(self.tokens.remove(0))
    }

    pub fn numbers(&self) -> impl Iterator<Item = f64> {
        self.tokens.iter().filter_map(Token::number)
    }

    pub fn number_count(&self) -> usize {
        self.numbers().count()
    }

    pub fn has_numbers(&self) -> bool {
        self.tokens.iter().any(Token::is_number)
    }

    /// The tokens that were meant as values, whether they are numbers or slips.
    pub fn values(&self) -> Vec<&Token<'a>> {
        self.tokens
            .iter()
            .filter(|token| !token.is_word())
            .collect()
    }

    pub fn has_words(&self) -> bool {
        self.tokens.iter().any(Token::is_word)
    }

    /// The words before the first value.
    pub fn leading_words(&self) -> &[Token<'a>] {
        let words = self.tokens.iter().take_while(|token| token.is_word());
        &self.tokens[..words.count()]
    }

    pub fn ends_in_word(&self) -> bool {
        self.tokens.last().is_some_and(Token::is_word)
    }

    pub fn ends_in_value(&self) -> bool {
        self.tokens.last().is_some_and(|last| !last.is_word())
    }

    /// The row's first label, or else the words that it starts with.
    pub fn name(&self) -> &'a str {
        match self.labels.first() {
            Some(label) => label,
            None => self.text_of(self.leading_words()),
        }
    }

    pub fn is_total(&self) -> bool {
        let name = self.name();
        !name.is_empty() && TOTALS.is_in(name)
    }

    /// Whether two of the numbers have no word between them.
    pub fn has_run_of_numbers(&self) -> bool {
        let mut pairs = self.tokens.windows(2);
        pairs.any(|pair| pair[0].is_number() && pair[1].is_number())
    }

    /// The tokens of one cell.
    pub fn cell(&self, cell: u32) -> &[Token<'a>] {
        let start = self.tokens.partition_point(|token| token.cell < cell);
        let end = self.tokens.partition_point(|token| token.cell <= cell);
        &self.tokens[start..end]
    }
}

/// The lines that hold anything. They are scanned as they are needed, since there may be a million.
#[derive(Clone)]
pub struct Rows<'a> {
    lines: Lines<'a>,
    value_of: ValueOf<'a>,
}

impl<'a> Rows<'a> {
    pub fn new(text: &'a str, value_of: ValueOf<'a>) -> Self {
        Self {
            lines: text.lines(),
            value_of,
        }
    }

    /// The last row of data, which shows how the data is written.
    pub fn last_of_data(&self) -> Option<Row<'a>> {
        let mut rows = self.clone();
        let last = rows.pop_data()?;
        // One bare number under rows with names is their total, or a slip.
        let is_named = |row: &Row| row.has_words() && row.ends_in_value();
        if last.tokens.len() == 1
            && let Some(above) = rows.pop_data()
            && let Some(next_above) = rows.pop_data()
            && is_named(&above)
            && is_named(&next_above)
        {
            return Some(above);
        }
        Some(last)
    }

    /// Takes rows from the end, as far as one that has numbers and is no total.
    fn pop_data(&mut self) -> Option<Row<'a>> {
        loop {
            let row = scan(self.lines.next_back()?, self.value_of);
            if row.has_numbers() && !row.is_total() {
                return Some(row);
            }
        }
    }
}

impl<'a> Iterator for Rows<'a> {
    type Item = Row<'a>;

    fn next(&mut self) -> Option<Row<'a>> {
        loop {
            let row = scan(self.lines.next()?, self.value_of);
            if !row.tokens.is_empty() || !row.labels.is_empty() {
                return Some(row);
            }
        }
    }
}
