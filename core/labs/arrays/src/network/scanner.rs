//! A cursor over a formula as it was typed or pasted.
//!
//! The text is first put in one spelling: lower case, with no LaTeX marks, and with raised and
//! lowered runs written `^…` and `_…`. Each character keeps its original place, for errors.

use super::names::{LOWERED, PLAIN, RAISED, translate};
use lockstep_protocol::{Diagnostic, Msg, msg};
use lockstep_typed::{excerpt, is_invisible, narrow};

/// These say nothing that the rest of a formula does not.
const LATEX_MARKS: &str = "\\${}";

#[derive(Clone, Copy)]
struct Placed {
    character: char,
    line: usize,
    column: usize,
}

pub struct Scanner {
    text: Vec<Placed>,
    /// The index of the next character.
    pub at: usize,
}

impl Scanner {
    pub fn new(text: &str) -> Self {
        let mut placed = Vec::new();
        let mut previous_script = None;
        for (line, row) in (1..).zip(text.replace("\r\n", "\n").split(['\n', '\r'])) {
            let visible = row.chars().filter(|&character| !is_invisible(character));
            for (column, character) in (1..).zip(visible.chain([' '])) {
                let mut push = |character| {
                    placed.push(Placed {
                        character,
                        line,
                        column,
                    })
                };
                let (script, plain) = respelled(character);
                if let Some(mark) = script
                    && script != previous_script
                {
                    push(mark);
                }
                previous_script = script;
                if !LATEX_MARKS.contains(plain) {
                    push(plain);
                }
            }
        }
        Self {
            text: placed,
            at: 0,
        }
    }

    /// Passes over spaces, and returns the next character without taking it.
    pub fn peek(&mut self) -> Option<char> {
        while self.char_at(self.at)?.is_whitespace() {
            self.at += 1;
        }
        self.char_at(self.at)
    }

    pub fn char_at(&self, index: usize) -> Option<char> {
        Some(self.text.get(index)?.character)
    }

    pub fn chars_from(&self, index: usize) -> impl Iterator<Item = char> {
        self.text.iter().skip(index).map(|placed| placed.character)
    }

    /// Whether `word` stands exactly at `index`.
    pub fn has_at(&self, index: usize, word: &str) -> bool {
        let length = word.chars().count();
        self.chars_from(index).take(length).eq(word.chars())
    }

    /// Passes over spaces, and takes `word` if it comes next.
    pub fn eat(&mut self, word: &str) -> bool {
        self.peek();
        let found = self.has_at(self.at, word);
        if found {
            self.at += word.chars().count();
        }
        found
    }

    /// Takes the first of these words that comes next.
    pub fn eat_any(&mut self, words: &[&str]) -> bool {
        words.iter().any(|word| self.eat(word))
    }

    pub fn digits(&mut self) -> Option<String> {
        self.peek();
        let digits: String = self
            .chars_from(self.at)
            .take_while(char::is_ascii_digit)
            .collect();
        self.at += digits.len();
        if digits.is_empty() {
            None
        } else {
            Some(digits)
        }
    }

    /// An error about the word that starts at `index`.
    pub fn error_at(&self, index: usize, code: &'static str, problem: Msg) -> Diagnostic {
        let (line, column) = match self.text.get(index).or(self.text.last()) {
            Some(placed) => (placed.line, placed.column),
            None => (1, 1),
        };
        let word: String = self
            .chars_from(index)
            .take_while(|next| !next.is_whitespace())
            .collect();
        let problem = problem.with("text", excerpt(&word));
        Diagnostic::error(code, msg!("input.at", line, column, problem)).at(line, column)
    }

    /// An error about the next word.
    pub fn error(&self, code: &'static str, problem: Msg) -> Diagnostic {
        self.error_at(self.at, code, problem)
    }

    pub fn unexpected(&mut self) -> Diagnostic {
        let problem = match self.peek() {
            None => msg!("network.error.ends"),
            Some('·' | '*' | '.' | '×') => msg!("network.error.dot"),
            Some(_) => msg!("network.error.unknown"),
        };
        self.error("bad-value", problem)
    }

    pub fn expect(&mut self, word: &str) -> Result<(), Diagnostic> {
        if !self.eat(word) {
            return Err(self.unexpected());
        }
        Ok(())
    }
}

/// The mark of a character's script, if it is lowered or raised, and its plain form.
fn respelled(character: char) -> (Option<char>, char) {
    if let Some(plain) = translate(character, LOWERED, PLAIN) {
        (Some('_'), plain)
    } else if let Some(plain) = translate(character, RAISED, PLAIN) {
        (Some('^'), plain)
    } else {
        (None, narrow(character).to_ascii_lowercase())
    }
}
