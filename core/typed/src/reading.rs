//! What a reader made of a text, so that nothing in it is left out in silence.

use crate::source::quoted_excerpt;
use crate::text::starts_with_digit;
use lockstep_protocol::{Msg, msg};

/// This many lines of each kind are quoted. The rest are only counted.
const MOST_QUOTED: usize = 3;

/// A value, with the account of how it was read.
#[derive(Default)]
pub struct Read<T> {
    pub value: T,
    pub reading: Reading,
}

/// The account of how a text was read, which the page shows under its field.
#[derive(Clone, Default)]
pub struct Reading {
    /// What was read, such as how many values and from which column.
    summary: Vec<Msg>,
    /// Lines that were passed over and hold no data.
    titles: Quoted,
    /// Lines that were passed over, though they may hold data.
    suspects: Quoted,
    /// Other things that the user should check.
    doubts: Vec<Msg>,
}

/// The first few of some lines, and how many there are in all.
#[derive(Clone, Default)]
struct Quoted {
    texts: Vec<String>,
    count: usize,
}

impl<T> Read<T> {
    pub fn map<U>(self, change: impl FnOnce(T) -> U) -> Read<U> {
        Read {
            value: change(self.value),
            reading: self.reading,
        }
    }
}

impl Reading {
    /// A reading that has only this to say.
    pub fn of(summary: Msg) -> Self {
        Self {
            summary: vec![summary],
            ..Self::default()
        }
    }

    /// Says what was read, ahead of any remarks on how.
    pub fn summarise(&mut self, summary: Msg) {
        self.summary.insert(0, summary);
    }

    /// Says something of how the text was read, such as what its commas were taken for.
    pub fn remark(&mut self, remark: Msg) {
        self.summary.push(remark);
    }

    /// Asks the user to check a decision that may be wrong.
    pub fn doubt(&mut self, doubt: Msg) {
        self.doubts.push(doubt);
    }

    /// Records a line that is not read. If it holds a number, that is worth a warning.
    pub fn pass_over(&mut self, line: &str) {
        if holds_number(line) {
            self.suspects.add(line);
        } else if line.contains(char::is_alphanumeric) {
            self.titles.add(line);
        }
    }

    /// Records a line that is not read, and that may be data whatever it holds.
    pub fn pass_over_data(&mut self, line: &str) {
        self.suspects.add(line);
    }

    pub fn notes(&self) -> Vec<Msg> {
        let mut notes = self.summary.clone();
        notes.extend(self.titles.messages(msg!("input.read.title")));
        notes
    }

    pub fn warnings(&self) -> Vec<Warning> {
        let mut warnings = Vec::new();
        for message in self.suspects.messages(msg!("input.read.passed-over")) {
            warnings.push(Warning {
                code: "passed-over",
                message,
            });
        }
        for doubt in &self.doubts {
            warnings.push(Warning {
                code: "ambiguous",
                message: doubt.clone(),
            });
        }
        warnings
    }
}

pub struct Warning {
    pub code: &'static str,
    pub message: Msg,
}

impl Quoted {
    fn add(&mut self, line: &str) {
        self.count += 1;
        if self.texts.len() < MOST_QUOTED {
            self.texts.push(quoted_excerpt(line));
        }
    }

    /// A copy of `template` for each quoted line, and then one message that counts the others.
    fn messages(&self, template: Msg) -> Vec<Msg> {
        let mut messages = Vec::new();
        for text in &self.texts {
            messages.push(template.clone().with("text", text.as_str()));
        }
        let unquoted = self.count - self.texts.len();
        if unquoted > 0 {
            messages.push(msg!("input.read.more-lines", count = unquoted));
        }
        messages
    }
}

/// The digits in a name such as `Q12` or `x_1` are no number.
fn holds_number(line: &str) -> bool {
    let ends_word = |mark: char| !mark.is_ascii_alphanumeric() && mark != '_';
    line.split(ends_word).any(starts_with_digit)
}
