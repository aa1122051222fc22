//! Joins continued lines and drops invisible characters, before the text is cut into tokens.

use crate::characters::{is_invisible, is_soft_break};

/// A character of the source that was left out, just before byte `at` of what remains.
pub struct Omission {
    pub at: usize,
    pub character: char,
}

/// A stretch of the source that was kept as it is. It starts at byte `at` of what remains.
pub struct Run {
    pub at: usize,
    pub offset: usize,
}

/// The text as it is seen, with continued lines joined and with nothing invisible.
#[derive(Default)]
pub struct Spliced {
    pub text: String,
    pub runs: Vec<Run>,
    pub omissions: Vec<Omission>,
}

impl Spliced {
    pub fn of(source: &str) -> Self {
        let mut spliced = Self::default();
        spliced.text.reserve(source.len() + 1);
        let mut start = 0;
        for with_ending in source.split_inclusive('\n') {
            // A carriage return ends a line too, unless it is the first half of `\r\n`.
            let lines = with_ending.lines().next().unwrap_or_default();
            let mut offset = start;
            for line in lines.split('\r') {
                spliced.push_line(line, offset);
                offset += line.len() + 1;
            }
            start += with_ending.len();
        }
        spliced
    }

    fn push_line(&mut self, line: &str, start: usize) {
        if line
            .bytes()
            .all(|byte| matches!(byte, b' '..=b'~') && byte != b'\\')
        {
            self.push(line, start);
            return self.push("\n", start + line.len());
        }
        let trimmed =
            line.trim_end_matches(|last: char| last.is_whitespace() || is_invisible(last));
        let continued = trimmed.strip_suffix('\\');
        for (at, character) in continued.unwrap_or(line).char_indices() {
            if is_invisible(character) {
                self.omit(character);
            } else if is_soft_break(character) && self.text.ends_with('\\') {
                self.text.pop();
                self.omit('\\');
                self.omit(character);
            } else {
                self.push(character.encode_utf8(&mut [0; 4]), start + at);
            }
        }
        if continued.is_some() {
            self.omit('\n');
        } else {
            self.push("\n", start + line.len());
        }
    }

    fn push(&mut self, text: &str, offset: usize) {
        let at = self.text.len();
        let goes_on = |run: &Run| run.offset + at == offset + run.at;
        if !self.runs.last().is_some_and(goes_on) {
            self.runs.push(Run { at, offset });
        }
        self.text += text;
    }

    fn omit(&mut self, character: char) {
        self.omissions.push(Omission {
            at: self.text.len(),
            character,
        });
    }
}
