//! Cuts a short list of words into its entries, each with its place.

use crate::errors::located;
use crate::{excerpt, is_invisible, narrow};
use lockstep_protocol::{Diagnostic, Msg};

/// An entry of a list, with its place.
pub struct Item<'a> {
    pub text: &'a str,
    /// The number of its line, from 1.
    pub line: usize,
    /// The part of the line that comes before the entry.
    before: &'a str,
}

impl Item<'_> {
    /// An error that quotes this entry and says where it is.
    pub fn fault(&self, code: &'static str, message: Msg) -> Diagnostic {
        let column = self.before.chars().count() + 1;
        let problem = message.with("text", excerpt(self.text));
        located(code, problem, self.line, column)
    }
}

/// The entries between commas, spaces, brackets and whatever `also_separates` accepts. Lines end in
/// LF, CRLF or CR.
pub fn items(text: &str, also_separates: fn(char) -> bool) -> impl Iterator<Item = Item<'_>> {
    Items {
        text,
        also_separates,
        position: 0,
        line: 1,
        line_start: 0,
    }
}

struct Items<'a> {
    text: &'a str,
    also_separates: fn(char) -> bool,
    /// The next byte to look at. Within an entry, it may be in the middle of a character.
    position: usize,
    line: usize,
    line_start: usize,
}

impl Items<'_> {
    /// The length in bytes of the separator at the current position, if there is one.
    #[inline]
    fn separator_length(&self) -> Option<usize> {
        // The commonest bytes skip the slow tests, since a list may have millions.
        match self.text.as_bytes().get(self.position)? {
            b'0'..=b'9' => None,
            b' ' | b',' | b'\n' => Some(1),
            _ => {
                let mark = self.text.get(self.position..)?.chars().next()?;
                let separates =
                    !is_invisible(mark) && (is_gap(mark) || (self.also_separates)(mark));
                separates.then_some(mark.len_utf8())
            }
        }
    }

    fn skip_separators(&mut self) {
        while let Some(length) = self.separator_length() {
            let ends_line = match self.text.as_bytes()[self.position..] {
                [b'\r', b'\n', ..] => false,
                [b'\r' | b'\n', ..] => true,
                _ => false,
            };
            self.position += length;
            if ends_line {
                self.line += 1;
                self.line_start = self.position;
            }
        }
    }
}

impl<'a> Iterator for Items<'a> {
    type Item = Item<'a>;

    fn next(&mut self) -> Option<Item<'a>> {
        while self.position < self.text.len() {
            self.skip_separators();
            let start = self.position;
            while self.position < self.text.len() && self.separator_length().is_none() {
                self.position += 1;
            }
            let text = self.text[start..self.position].trim_matches(is_invisible);
            if !text.is_empty() {
                return Some(Item {
                    text,
                    line: self.line,
                    before: &self.text[self.line_start..start],
                });
            }
        }
        None
    }
}

fn is_gap(character: char) -> bool {
    let mark = narrow(character);
    let is_space = matches!(mark, ' ' | '\t' | '\n' | '\r');
    let is_quote = matches!(mark, '"' | '\'' | '`');
    let is_bracket = matches!(mark, '[' | ']' | '(' | ')' | '{' | '}');
    is_space || is_quote || is_bracket || matches!(mark, ',' | ';' | '|')
}
