//! The forms in which requests are spelled out: pairs, cycles, and lists of outputs.

use super::requests::{MOST_REQUESTS, too_many};
use crate::network::binary_address;
use lockstep_protocol::{Diagnostic, Msg, msg};
use lockstep_switching::routing::Request;
use lockstep_typed::{self as typed, Item, narrow};

const ARROWS: &str = "→>↔:-=⇒⟶➔↦";

type Parsed<T> = Result<T, Diagnostic>;

fn start_of(item: &Item, text: &str) -> usize {
    item.text.as_ptr().addr() - text.as_ptr().addr()
}

pub fn is_arrow(mark: char) -> bool {
    ARROWS.contains(narrow(mark)) || narrow(mark) == '<'
}

pub fn is_idle(text: &str) -> bool {
    ["-", "x", "_", "×"].contains(&typed::normalised(text).as_str())
}

/// Digits with nothing between them, as in the cycle `(07642)`.
pub fn is_compact(text: &str) -> bool {
    typed::normalised(text)
        .bytes()
        .all(|byte| byte.is_ascii_digit())
}

#[derive(Clone, Copy)]
pub struct Reader {
    /// Of an address.
    pub bits: u32,
}

/// An entry of a list. An idle input's has no line.
struct Entry<'a> {
    item: Item<'a>,
    line: Option<u32>,
}

impl Reader {
    fn lines(self) -> u32 {
        1 << self.bits
    }

    /// `5`, `P5`, `PE5`, or `101` in binary. With 16 lines, books also write A to F.
    pub fn value(self, text: &str) -> Option<u32> {
        let text = typed::normalised(text);
        let digits = ["pe", "pu", "p", ""]
            .iter()
            .find_map(|prefix| text.strip_prefix(prefix))?;
        let digits = digits.trim_end_matches(['号', '號']);
        if let Some(marked) = digits.strip_prefix("0b").or(digits.strip_suffix('₂')) {
            return u32::from_str_radix(marked, 2).ok();
        } else if self.bits == 4 && text.len() == 1 {
            return u32::from_str_radix(&text, 16).ok();
        }
        binary_address(digits, self.bits).or_else(|| digits.parse().ok())
    }

    fn line(self, item: &Item, text: &str) -> Parsed<u32> {
        let last = self.lines() - 1;
        // More zeros than would line up a decimal number mean binary, but of another width.
        let is_binary =
            text.starts_with('0') && text.bytes().all(|digit| matches!(digit, b'0' | b'1'));
        if is_binary
            && text.len() > last.to_string().len().max(2)
            && text.len() != self.bits as usize
        {
            return Err(item.fault(
                "ambiguous",
                msg!(
                    "multistage.error.binary",
                    bits = self.bits,
                    nodes = self.lines()
                ),
            ));
        }
        match self.value(text) {
            Some(line) if line <= last => Ok(line),
            Some(_) => Err(item.fault("out-of-range", msg!("multistage.error.line", last))),
            None => Err(item.fault("bad-value", msg!("input.number"))),
        }
    }

    /// `0→5 1→7`, `0↔5`, and broadcasts: `0→1,2,3`, `0→4..7`, `0→all`.
    pub fn pairs(self, text: &str) -> Parsed<Vec<Request>> {
        let (mut requests, mut sender, mut waiting) = (Vec::new(), None, None);
        for item in typed::items(text, is_arrow) {
            let after = &text[start_of(&item, text) + item.text.len()..];
            let arrow: String = after
                .chars()
                .map(narrow)
                .take_while(|&mark| mark == ' ' || is_arrow(mark))
                .collect();
            if !arrow.trim().is_empty() {
                if waiting.is_some() {
                    return Err(item.fault("ambiguous", msg!("multistage.error.chain")));
                }
                sender = Some((self.line(&item, item.text)?, arrow.contains(['↔', '<'])));
                if arrow.contains('<') && !arrow.contains('>') {
                    return Err(item.fault("bad-value", msg!("multistage.error.no-sender")));
                }
                waiting = Some(item);
                continue;
            }
            let (from, both_ways) = sender
                .ok_or_else(|| item.fault("bad-value", msg!("multistage.error.no-sender")))?;
            let word = typed::normalised(item.text);
            let (first, last) = match word.split_once("..").or(word.split_once('~')) {
                _ if ["*", "all", "全部", "所有"].contains(&word.as_str()) => {
                    (0, self.lines() - 1)
                }
                Some((first, last)) => (self.line(&item, first)?, self.line(&item, last)?),
                None => self.line(&item, item.text).map(|line| (line, line))?,
            };
            for to in first.min(last)..=first.max(last) {
                requests.push(Request { from, to });
                requests.extend(both_ways.then_some(Request { from: to, to: from }));
            }
            if requests.len() > 4 * MOST_REQUESTS {
                return Err(too_many());
            }
            waiting = None;
        }
        waiting.map_or(Ok(requests), |item| {
            Err(item.fault("bad-value", msg!("multistage.error.no-receiver")))
        })
    }

    /// `(0,5), (1,4)`, with commas both within the brackets and between them. `marks` is the text with no spaces.
    pub fn bracketed_pairs(self, text: &str, marks: &str) -> Parsed<Option<Vec<Request>>> {
        let inside = marks
            .trim_start_matches(['[', '{'])
            .trim_end_matches([']', '}', '.', ',']);
        let Some(inside) = inside
            .strip_prefix('(')
            .and_then(|inside| inside.strip_suffix(')'))
        else {
            return Ok(None);
        };
        let groups: Vec<&str> = inside.split("),(").collect();
        let is_pair = |group: &&str| group.matches(',').count() == 1 && !group.contains(['(', ')']);
        let items: Vec<Item> = typed::items(text, |_| false)
            .filter(|item| item.text != ".")
            .collect();
        if groups.len() < 2 || !groups.iter().all(is_pair) || items.len() != 2 * groups.len() {
            return Ok(None);
        }
        let request = |pair: &[Item]| {
            Ok(Request {
                from: self.line(&pair[0], pair[0].text)?,
                to: self.line(&pair[1], pair[1].text)?,
            })
        };
        items
            .chunks(2)
            .map(request)
            .collect::<Parsed<_>>()
            .map(Some)
    }

    /// Every line is named twice, so these are not cycles but inputs over outputs.
    pub fn has_two_rows(self, text: &str) -> bool {
        typed::items(text, |_| false).count() == 2 * self.lines() as usize
    }

    /// A line that no cycle names stays where it is.
    pub fn cycles(self, text: &str, marks: &str) -> Parsed<Vec<Request>> {
        let (mut groups, mut end): (Vec<Vec<u32>>, usize) = (Vec::new(), 0);
        let mut seen = vec![false; self.lines() as usize];
        for item in typed::items(text, |_| false) {
            let start = start_of(&item, text);
            match text[end..start]
                .chars()
                .map(narrow)
                .rfind(|mark| matches!(mark, '(' | ')'))
            {
                Some('(') => groups.push(Vec::new()),
                Some(_) => return Err(item.fault("bad-value", msg!("multistage.error.outside"))),
                None => {}
            }
            end = start + item.text.len();
            // `(01)(23)` has two lines in each cycle, and `(01 10)` two in binary.
            let is_alone = text[..start].ends_with('(') && text[end..].starts_with(')');
            let is_binary =
                binary_address(item.text, self.bits).is_some() && (self.bits > 2 || !is_alone);
            let compact = self.bits <= 3 && is_compact(item.text) && !is_binary;
            for piece in item.text.split_inclusive(|_| compact) {
                let line = self.line(&item, piece)?;
                if std::mem::replace(&mut seen[line as usize], true) {
                    return Err(item.fault("bad-value", msg!("multistage.error.twice", line)));
                }
                groups
                    .last_mut()
                    .into_iter()
                    .for_each(|group| group.push(line));
            }
        }
        if marks.contains("),(") && groups.iter().all(|group| group.len() == 2) {
            return Err(Diagnostic::error(
                "ambiguous",
                msg!("multistage.error.pairs-or-cycles"),
            ));
        }
        let moved = groups
            .iter()
            .flat_map(|group| group.iter().zip(group.iter().cycle().skip(1)));
        let fixed = (0..self.lines())
            .filter(|&line| !seen[line as usize])
            .map(|line| Request {
                from: line,
                to: line,
            });
        Ok(moved
            .map(|(&from, &to)| Request { from, to })
            .chain(fixed)
            .collect())
    }

    /// Each input's output; or a row of inputs over a row of outputs; or a column of each.
    pub fn list(self, text: &str) -> Parsed<Vec<Request>> {
        // Nested arrays, and MATLAB, put rows on one line.
        let nested = text.trim().lines().count() == 1;
        let (mut all, mut row_lengths, mut end) = (Vec::<Entry>::new(), Vec::new(), 0);
        for item in typed::items(text, |_| false) {
            let gap = &text[end..start_of(&item, text)];
            end += gap.len() + item.text.len();
            let breaks = gap.contains('\n') || (nested && gap.contains([';', ']']));
            match row_lengths.last_mut() {
                Some(length) if !breaks => *length += 1,
                _ => row_lengths.push(1),
            }
            let line = if is_idle(item.text) {
                None
            } else {
                Some(self.line(&item, item.text)?)
            };
            all.push(Entry { item, line });
        }
        let lines = self.lines() as usize;
        let starts_in_order = all
            .iter()
            .take(lines)
            .map(|entry| entry.line)
            .eq((0..self.lines()).map(Some));
        let is_two_rows =
            row_lengths == [lines, lines] || (row_lengths == [2 * lines] && starts_in_order);
        if is_two_rows {
            let (top, bottom) = all.split_at(lines);
            distinct(top, msg!("multistage.error.input-twice"))?;
            distinct(bottom, msg!("multistage.error.output-twice"))?;
            Ok(requests(
                top.iter()
                    .zip(bottom)
                    .map(|(from, to)| [from.line, to.line]),
            ))
        } else if row_lengths.len() > 1 && row_lengths.iter().all(|&length| length == 2) {
            Ok(requests(
                all.chunks(2).map(|pair| [pair[0].line, pair[1].line]),
            ))
        } else if nested && (2..all.len()).contains(&row_lengths.len()) {
            Err(Diagnostic::error(
                "ambiguous",
                msg!("multistage.error.pairs-or-cycles"),
            ))
        } else if all.len() == lines {
            distinct(&all, msg!("multistage.error.output-twice"))?;
            Ok(requests(
                (0..).zip(&all).map(|(from, to)| [Some(from), to.line]),
            ))
        } else {
            Err(Diagnostic::error(
                "bad-value",
                msg!("multistage.error.length", given = all.len(), nodes = lines),
            ))
        }
    }
}

/// Leaves out the idle inputs.
fn requests(ends: impl Iterator<Item = [Option<u32>; 2]>) -> Vec<Request> {
    ends.filter_map(|[from, to]| {
        Some(Request {
            from: from?,
            to: to?,
        })
    })
    .collect()
}

/// A permutation names each line once, so a line that comes again is a slip.
fn distinct(entries: &[Entry], problem: Msg) -> Parsed<()> {
    let mut seen = vec![false; entries.len()];
    for entry in entries {
        let Some(line) = entry.line else { continue };
        if std::mem::replace(&mut seen[line as usize], true) {
            let is_named = |line: &u32| entries.iter().any(|entry| entry.line == Some(*line));
            let missing = (0..).find(|line| !is_named(line)).unwrap_or_default();
            return Err(entry.item.fault(
                "bad-value",
                problem.with("line", line).with("missing", missing),
            ));
        }
    }
    Ok(())
}
