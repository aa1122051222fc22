//! The forms in which requests are spelled out: pairs, cycles, and lists of outputs.

use super::requests::{MOST_REQUESTS, too_many};
use crate::network::notation::{binary_address, is_zeros_and_ones};
use lockstep_protocol::{Diagnostic, Msg, msg};
use lockstep_switching::routing::Request;
use lockstep_typed::{self as typed, Item, narrow};
use std::ops::RangeInclusive;

const ARROWS: &str = "→><↔:-=⇒⟶➔↦";
/// The arrows that mean nothing else, as a colon or a dash may.
pub const PLAIN_ARROWS: [char; 3] = ['→', '↔', '>'];

type Parsed<T> = Result<T, Diagnostic>;

/// Where an item starts in the text that it came from.
pub fn start_of(item: &Item, text: &str) -> usize {
    item.text.as_ptr().addr() - text.as_ptr().addr()
}

/// The items of a list in which arrows divide nothing.
pub fn words(text: &str) -> impl Iterator<Item = Item<'_>> {
    typed::items(text, |_| false)
}

pub fn is_arrow(mark: char) -> bool {
    ARROWS.contains(narrow(mark))
}

/// Whether an entry stands for an input that sends nothing.
fn is_idle(text: &str) -> bool {
    ["-", "x", "_", "×"].contains(&typed::normalised(text).as_str())
}

/// Whether these are digits with nothing between them, as in the cycle `(07642)`.
pub fn is_compact(text: &str) -> bool {
    let text = typed::normalised(text);
    text.bytes().all(|byte| byte.is_ascii_digit())
}

fn pairs_or_cycles() -> Diagnostic {
    Diagnostic::error("ambiguous", msg!("multistage.error.pairs-or-cycles"))
}

#[derive(Clone, Copy)]
pub struct Reader {
    /// The bits of an address.
    pub bits: u32,
}

/// An entry of a list. An idle input's entry has no line.
struct Entry<'a> {
    item: Item<'a>,
    line: Option<u32>,
}

/// The left side of a pair, which serves all the receivers that follow it.
#[derive(Clone, Copy)]
struct Sender {
    line: u32,
    both_ways: bool,
}

impl Reader {
    fn lines(self) -> u32 {
        1 << self.bits
    }

    /// Reads `5`, `P5`, `PE5`, or `101` in binary. With 16 lines, books also write A to F.
    pub fn value(self, text: &str) -> Option<u32> {
        let text = typed::normalised(text);
        let mut prefixes = ["pe", "pu", "p"].into_iter();
        let digits = prefixes.find_map(|prefix| text.strip_prefix(prefix));
        let digits = digits.unwrap_or(&text).trim_end_matches(['号', '號']);
        if let Some(binary) = digits.strip_prefix("0b").or(digits.strip_suffix('₂')) {
            return u32::from_str_radix(binary, 2).ok();
        }
        if self.bits == 4 && text.len() == 1 {
            return u32::from_str_radix(&text, 16).ok();
        }
        binary_address(digits, self.bits).or_else(|| digits.parse().ok())
    }

    /// Whether a list of requests could begin with this word.
    pub fn starts_data(self, word: &str) -> bool {
        self.value(word).is_some() || is_idle(word) || typed::is_missing(word)
    }

    fn line(self, item: &Item) -> Parsed<u32> {
        self.line_within(item, item.text)
    }

    /// Reads a line's number from `text`, which is all or part of `item`.
    fn line_within(self, item: &Item, text: &str) -> Parsed<u32> {
        let last = self.lines() - 1;
        // More zeros than would line up a decimal number mean binary, but of another width.
        let decimal_width = last.to_string().len().max(2);
        let is_binary =
            text.starts_with('0') && is_zeros_and_ones(text) && text.len() > decimal_width;
        if is_binary && text.len() != self.bits as usize {
            let nodes = self.lines();
            let problem = msg!("multistage.error.binary", bits = self.bits, nodes);
            return Err(item.fault("ambiguous", problem));
        }
        match self.value(text) {
            Some(line) if line <= last => Ok(line),
            Some(_) => Err(item.fault("out-of-range", msg!("multistage.error.line", last))),
            None => Err(item.fault("bad-value", msg!("input.number"))),
        }
    }

    /// Reads `0→5 1→7`, `0↔5`, and broadcasts: `0→1,2,3`, `0→4..7`, `0→all`.
    pub fn pairs(self, text: &str) -> Parsed<Vec<Request>> {
        let mut requests = Vec::new();
        let mut sender = None;
        // The latest sender's item, until it has a receiver.
        let mut unanswered = None;
        for item in typed::items(text, is_arrow) {
            let arrow = arrow_after(&item, text);
            if !arrow.is_empty() {
                if unanswered.is_some() {
                    return Err(item.fault("ambiguous", msg!("multistage.error.chain")));
                }
                sender = Some(self.sender(&item, &arrow)?);
                unanswered = Some(item);
                continue;
            }
            let Some(Sender {
                line: from,
                both_ways,
            }) = sender
            else {
                return Err(item.fault("bad-value", msg!("multistage.error.no-sender")));
            };
            for to in self.receivers(&item)? {
                requests.push(Request { from, to });
                if both_ways {
                    requests.push(Request { from: to, to: from });
                }
            }
            if requests.len() > 4 * MOST_REQUESTS {
                return Err(too_many());
            }
            unanswered = None;
        }
        match unanswered {
            Some(item) => Err(item.fault("bad-value", msg!("multistage.error.no-receiver"))),
            None => Ok(requests),
        }
    }

    fn sender(self, item: &Item, arrow: &str) -> Parsed<Sender> {
        let line = self.line(item)?;
        if arrow.contains('<') && !arrow.contains('>') {
            return Err(item.fault("bad-value", msg!("multistage.error.no-sender")));
        }
        Ok(Sender {
            line,
            both_ways: arrow.contains(['↔', '<']),
        })
    }

    /// Reads one line, a range of lines, or a word for all of them.
    fn receivers(self, item: &Item) -> Parsed<RangeInclusive<u32>> {
        let word = typed::normalised(item.text);
        if ["*", "all", "全部", "所有"].contains(&word.as_str()) {
            return Ok(0..=self.lines() - 1);
        }
        if let Some((first, last)) = word.split_once("..").or(word.split_once('~')) {
            let first = self.line_within(item, first)?;
            let last = self.line_within(item, last)?;
            return Ok(first.min(last)..=first.max(last));
        }
        let line = self.line(item)?;
        Ok(line..=line)
    }

    /// Reads `(0,5), (1,4)`, with commas both within the brackets and between them. `squeezed` is
    /// the text with no spaces. Returns `None` if the text has another form.
    pub fn bracketed_pairs(self, text: &str, squeezed: &str) -> Parsed<Option<Vec<Request>>> {
        let trimmed = squeezed
            .trim_start_matches(['[', '{'])
            .trim_end_matches([']', '}', '.', ',']);
        let inside = trimmed.strip_prefix('(');
        let Some(inside) = inside.and_then(|inside| inside.strip_suffix(')')) else {
            return Ok(None);
        };
        let groups: Vec<&str> = inside.split("),(").collect();
        let is_pair = |group: &&str| group.matches(',').count() == 1 && !group.contains(['(', ')']);
        let items: Vec<Item> = words(text).filter(|item| item.text != ".").collect();
        if groups.len() < 2 || !groups.iter().all(is_pair) || items.len() != 2 * groups.len() {
            return Ok(None);
        }
        let mut requests = Vec::new();
        for pair in items.chunks(2) {
            requests.push(Request {
                from: self.line(&pair[0])?,
                to: self.line(&pair[1])?,
            });
        }
        Ok(Some(requests))
    }

    /// If every line is named twice, the brackets hold not cycles but inputs over outputs.
    pub fn has_two_rows(self, text: &str) -> bool {
        words(text).count() == 2 * self.lines() as usize
    }

    /// Reads `(0 7 6)(1 3)`. A line that no cycle names stays where it is.
    pub fn cycles(self, text: &str, squeezed: &str) -> Parsed<Vec<Request>> {
        let mut cycles: Vec<Vec<u32>> = Vec::new();
        let mut seen = vec![false; self.lines() as usize];
        let mut end = 0;
        for item in words(text) {
            let start = start_of(&item, text);
            let mut gap = text[end..start].chars().map(narrow);
            match gap.rfind(|mark| matches!(mark, '(' | ')')) {
                Some('(') => cycles.push(Vec::new()),
                Some(_) => return Err(item.fault("bad-value", msg!("multistage.error.outside"))),
                None => {}
            }
            end = start + item.text.len();
            let is_alone = text[..start].ends_with('(') && text[end..].starts_with(')');
            for piece in self.cycle_members(item.text, is_alone) {
                let line = self.line_within(&item, piece)?;
                if seen[line as usize] {
                    return Err(item.fault("bad-value", msg!("multistage.error.twice", line)));
                }
                seen[line as usize] = true;
                if let Some(cycle) = cycles.last_mut() {
                    cycle.push(line);
                }
            }
        }
        if squeezed.contains("),(") && cycles.iter().all(|cycle| cycle.len() == 2) {
            return Err(pairs_or_cycles());
        }

        let mut requests = Vec::new();
        for cycle in cycles {
            for (index, &from) in cycle.iter().enumerate() {
                let to = cycle[(index + 1) % cycle.len()];
                requests.push(Request { from, to });
            }
        }
        for from in 0..self.lines() {
            if !seen[from as usize] {
                requests.push(Request { from, to: from });
            }
        }
        Ok(requests)
    }

    /// Splits a word into its digits, if each is a line of its own. `(01)(23)` has two lines in
    /// each cycle, but `(01 10)` has two in binary.
    fn cycle_members(self, word: &str, is_alone_in_brackets: bool) -> Vec<&str> {
        let is_binary =
            binary_address(word, self.bits).is_some() && (self.bits > 2 || !is_alone_in_brackets);
        if self.bits <= 3 && is_compact(word) && !is_binary {
            return word.split_inclusive(|_| true).collect();
        }
        vec![word]
    }

    /// Reads each input's output, or a row of inputs over a row of outputs, or a column of each.
    pub fn list(self, text: &str) -> Parsed<Vec<Request>> {
        let mut entries = Vec::new();
        for item in words(text) {
            let line = if is_idle(item.text) {
                None
            } else {
                Some(self.line(&item)?)
            };
            entries.push(Entry { item, line });
        }
        let lines = self.lines() as usize;
        let rows = row_lengths(text);
        let named = |entry: &Entry| entry.line;
        let in_order = (0..self.lines()).map(Some);
        let starts_in_order = entries.iter().take(lines).map(named).eq(in_order.clone());

        if rows == [lines, lines] || (rows == [2 * lines] && starts_in_order) {
            let (top, bottom) = entries.split_at(lines);
            check_distinct(top, msg!("multistage.error.input-twice"))?;
            check_distinct(bottom, msg!("multistage.error.output-twice"))?;
            return Ok(requests(top.iter().map(named), bottom.iter().map(named)));
        }
        if rows.len() > 1 && rows.iter().all(|&length| length == 2) {
            let column = |index| entries.iter().skip(index).step_by(2).map(named);
            return Ok(requests(column(0), column(1)));
        }
        if is_one_line(text) && (2..entries.len()).contains(&rows.len()) {
            return Err(pairs_or_cycles());
        }
        if entries.len() != lines {
            let given = entries.len();
            let problem = msg!("multistage.error.length", given, nodes = lines);
            return Err(Diagnostic::error("bad-value", problem));
        }
        check_distinct(&entries, msg!("multistage.error.output-twice"))?;
        Ok(requests(in_order, entries.iter().map(named)))
    }
}

/// The arrow that follows an item, which is empty if none does.
fn arrow_after(item: &Item, text: &str) -> String {
    let after = &text[start_of(item, text) + item.text.len()..];
    let marks = after.chars().map(narrow).filter(|&mark| mark != ' ');
    marks.take_while(|&mark| is_arrow(mark)).collect()
}

fn is_one_line(text: &str) -> bool {
    text.trim().lines().count() == 1
}

/// How many entries each row has. Nested arrays, and MATLAB, put all their rows on one line.
fn row_lengths(text: &str) -> Vec<usize> {
    let is_nested = is_one_line(text);
    let mut lengths = Vec::new();
    let mut end = 0;
    for item in words(text) {
        let start = start_of(&item, text);
        let gap = &text[end..start];
        end = start + item.text.len();
        let starts_row = gap.contains('\n') || (is_nested && gap.contains([';', ']']));
        match lengths.last_mut() {
            Some(length) if !starts_row => *length += 1,
            _ => lengths.push(1),
        }
    }
    lengths
}

/// Pairs inputs with outputs, leaving out the idle ones.
fn requests(
    inputs: impl Iterator<Item = Option<u32>>,
    outputs: impl Iterator<Item = Option<u32>>,
) -> Vec<Request> {
    let mut requests = Vec::new();
    for ends in inputs.zip(outputs) {
        if let (Some(from), Some(to)) = ends {
            requests.push(Request { from, to });
        }
    }
    requests
}

/// A permutation names each line once, so a line that comes again is a slip.
fn check_distinct(entries: &[Entry], problem: Msg) -> Parsed<()> {
    let mut seen = vec![false; entries.len()];
    for entry in entries {
        let Some(line) = entry.line else { continue };
        if seen[line as usize] {
            let is_named = |line: &u32| entries.iter().any(|entry| entry.line == Some(*line));
            let missing = (0..).find(|line| !is_named(line)).unwrap_or_default();
            let problem = problem.with("line", line).with("missing", missing);
            return Err(entry.item.fault("bad-value", problem));
        }
        seen[line as usize] = true;
    }
    Ok(())
}
