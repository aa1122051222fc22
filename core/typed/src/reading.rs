//! What a reader made of a text, so that nothing in it is left out in silence.

use super::excerpt;
use lockstep_protocol::{Msg, msg};

/// The lines of each kind that are quoted. The rest are only counted.
const MOST_QUOTED: usize = 3;

/// A value, with the account of how it was read.
#[derive(Default)]
pub struct Read<T> {
    pub value: T,
    pub reading: Reading,
}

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

    pub fn remark(&mut self, remark: Msg) {
        self.summary.push(remark);
    }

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
        let passed = self.suspects.messages(msg!("input.read.passed-over"));
        let passed = passed.into_iter().map(|message| Warning {
            code: "passed-over",
            message,
        });
        let doubts = self.doubts.iter().map(|doubt| Warning {
            code: "ambiguous",
            message: doubt.clone(),
        });
        passed.chain(doubts).collect()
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
            self.texts.push(super::source::quoted(&excerpt(line)));
        }
    }

    fn messages(&self, each: Msg) -> Vec<Msg> {
        let mut messages: Vec<Msg> = self
            .texts
            .iter()
            .map(|text| each.clone().with("text", text.as_str()))
            .collect();
        if self.count > self.texts.len() {
            messages.push(msg!(
                "input.read.more-lines",
                count = self.count - self.texts.len()
            ));
        }
        messages
    }
}

/// The digits in a name such as `Q12` or `x_1` are no number.
fn holds_number(line: &str) -> bool {
    let mut words =
        line.split(|character: char| !character.is_ascii_alphanumeric() && character != '_');
    words.any(|word| word.starts_with(|first: char| first.is_ascii_digit()))
}
