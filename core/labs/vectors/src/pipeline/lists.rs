//! The short lists of a pipeline: its stages' names, the stages of a path, and forbidden latencies.

use super::MAX_STAGES;
use lockstep_lab::fields::whole;
use lockstep_lab::joined;
use lockstep_protocol::{Diagnostic, msg};
use lockstep_typed::{self as typed, Item, Read, Reading, excerpt, narrow};

const LONGEST_TEXT: usize = 1 << 12;
const ARROWS: [char; 5] = ['→', '⇒', '⟶', '➔', '>'];
const RANGE_MARKS: [&str; 5] = ["..", "~", "〜", "至", "到"];

pub fn wrong_count() -> Diagnostic {
    Diagnostic::error(
        "out-of-range",
        msg!("pipeline.error.count", most = MAX_STAGES),
    )
}

/// Puts spaces in place of arrows.
fn without_arrows(text: &str) -> String {
    blank_where(text, |around| around.is_arrow())
}

/// Puts spaces in place of arrows, and of the dashes that join entries. A minus sign stays.
pub fn without_arrows_or_dashes(text: &str) -> String {
    blank_where(text, |around| around.is_arrow() || around.is_joining_dash())
}

fn blank_where(text: &str, is_blanked: fn(Around) -> bool) -> String {
    let narrowed: Vec<char> = text.chars().map(narrow).collect();
    let mut blanked = String::new();
    for (index, character) in text.chars().enumerate() {
        let around = Around {
            text: &narrowed,
            index,
        };
        blanked.push(if is_blanked(around) { ' ' } else { character });
    }
    blanked
}

/// One character of a text, with its neighbours in reach.
#[derive(Clone, Copy)]
struct Around<'a> {
    text: &'a [char],
    index: usize,
}

impl Around<'_> {
    /// The character this far on. Beyond the ends of the text there are spaces.
    fn at(self, offset: isize) -> char {
        let index = self.index.wrapping_add_signed(offset);
        self.text.get(index).copied().unwrap_or(' ')
    }

    fn is_arrow(self) -> bool {
        ARROWS.contains(&self.at(0)) || (self.at(0) == '-' && self.at(1) == '>')
    }

    /// The dash of `1-2` or `1 - 2`, but not that of `1 -2` or `1e-2`.
    fn is_joining_dash(self) -> bool {
        if self.at(0) != '-' {
            return false;
        }
        let before = self.at(-1);
        if self.at(1) == ' ' {
            return before == ' ';
        }
        let is_exponent = before == 'e' && self.at(-2).is_ascii_digit();
        (before.is_alphanumeric() || before == '?') && !is_exponent
    }
}

/// Reads the stages' names. They may have spaces and hyphens in them, if something else stands
/// between the names.
pub fn names(text: &str) -> Result<Vec<String>, Diagnostic> {
    let text = text.replace("->", "→");
    let is_divider = |mark: char| ARROWS.contains(&mark) || ",;|\t\n\r".contains(narrow(mark));
    let is_wrapping = |mark: char| " \"'[](){}".contains(narrow(mark));
    let names: Vec<&str> = if text.trim().contains(is_divider) {
        let names = text.split(is_divider);
        let names = names.map(|name| name.trim_matches(is_wrapping));
        names.filter(|name| !name.is_empty()).collect()
    } else {
        // Hyphens divide the names only if nothing else does, as in `IF-ID-EX`.
        let is_one_word = typed::items(&text, |_| false).nth(1).is_none();
        let words = if is_one_word {
            typed::items(&text, is_hyphen)
        } else {
            typed::items(&text, |_| false)
        };
        let words = words.map(|word| word.text);
        words.filter(|word| *word != "-").collect()
    };
    if names.len() > MAX_STAGES {
        return Err(wrong_count());
    }
    Ok(names.into_iter().map(excerpt).collect())
}

fn is_hyphen(mark: char) -> bool {
    narrow(mark) == '-'
}

/// Reads the stages that a task goes through, numbered from 1.
pub fn path(text: &str) -> Result<Read<Vec<u32>>, Diagnostic> {
    let stages = whole_numbers(text, MAX_STAGES as u32)?;
    if stages.value.is_empty() {
        return Err(wrong_count());
    }
    // `1-6-7-8` is a path, and `1-5 8` has a range. `1-5` alone could be either.
    let is_number = |end: &str| end.trim().parse::<u32>().is_ok();
    if let Some((before, after)) = typed::normalised(text).split_once('-')
        && is_number(before)
        && is_number(after)
        && let [first, _, .., last] = stages.value[..]
    {
        let problem = msg!("pipeline.error.dash", first, last);
        return Err(Diagnostic::error("ambiguous", problem));
    }
    Ok(stages)
}

/// Reads numbers from 1 to `most`, with ranges such as `1-3`, and perhaps with a label:
/// `F = {1-3, 6}`, `S1→S2`.
pub fn whole_numbers(text: &str, most: u32) -> Result<Read<Vec<u32>>, Diagnostic> {
    if text.len() > LONGEST_TEXT {
        return Err(wrong_count());
    }
    let text = with_plain_ranges(&typed::normalised(&without_arrows(text)));
    let mut numbers = Vec::new();
    for entry in typed::items(without_label(&text), |_| false) {
        numbers.extend(expand(&entry, most)?);
    }
    if numbers.len() > MAX_STAGES {
        return Err(wrong_count());
    }
    if numbers.is_empty() {
        return Ok(Read::default());
    }
    let values = joined(&numbers, "  ");
    let reading = Reading::of(msg!("input.read.values", count = numbers.len(), values));
    Ok(Read {
        value: numbers,
        reading,
    })
}

/// Writes every range as one word, with `~` or `-` between its ends.
fn with_plain_ranges(text: &str) -> String {
    let mut text = text.replace(" to ", "~").replace(" - ", "-");
    for mark in RANGE_MARKS {
        text = joined(text.split(mark).map(str::trim), "~");
    }
    text
}

fn without_label(text: &str) -> &str {
    if let Some((label, entries)) = text.split_once([':', '='])
        && label.starts_with(char::is_alphabetic)
        && !label.contains(char::is_numeric)
    {
        return entries;
    }
    text
}

/// The numbers that one entry stands for. It is a number, a rising range, or a path with dashes.
fn expand(entry: &Item, most: u32) -> Result<Vec<u32>, Diagnostic> {
    let number = |word: &str| match word.strip_prefix('s') {
        Some(digits) if digits.starts_with(char::is_numeric) => whole(digits, 1..=most),
        _ => whole(word, 1..=most),
    };
    let parts: Vec<&str> = entry.text.split(['-', '~']).collect();
    if parts.contains(&"") {
        return Ok(vec![number(entry.text)?]);
    }
    if let [first, last] = parts[..] {
        let range = number(first)?..=number(last)?;
        if !range.is_empty() {
            return Ok(range.collect());
        }
    }
    if entry.text.contains('~') {
        return Err(entry.fault("bad-value", msg!("pipeline.error.range")));
    }
    parts.into_iter().map(number).collect()
}
