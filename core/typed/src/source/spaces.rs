//! Whether the spaces between digits mark thousands, as in `1 000`, or separate values.

use super::{NO_BREAK, Source, is_zero_filled, quoted_excerpt};
use crate::number::is_grouped;
use crate::text::{before_any, count_digits};
use lockstep_protocol::{Diagnostic, msg};

/// Groups of digits with one space between each and the next.
struct Run<'a> {
    text: &'a str,
    space: char,
    /// The run could be one number.
    is_grouped: bool,
    /// Tabs or bars divide the run's line into cells.
    is_in_cell: bool,
}

impl Run<'_> {
    /// Whether there is a group such as `000` or `050`, which nobody writes as a value among
    /// shorter ones.
    fn is_padded(&self) -> bool {
        let mut later = self.text.split(self.space).skip(1);
        later.any(|group| group.len() == 3 && group.starts_with('0'))
    }

    /// Whether the first group is as wide as the others, so that the run looks like a row of values
    /// too.
    fn is_even(&self) -> bool {
        self.text.find(self.space) == Some(3)
    }
}

impl Source {
    /// Joins the numbers that have no-break or thin spaces for thousands.
    pub(crate) fn join_no_break_spaces(&mut self) -> Result<(), Diagnostic> {
        // A web page may put no-break spaces between all its words.
        let divides_words = |(at, _)| {
            self.text[..at].ends_with(char::is_alphabetic)
                && self.text[at + 1..].starts_with(char::is_numeric)
        };
        if !self.text.contains(NO_BREAK) || self.text.match_indices(NO_BREAK).any(divides_words) {
            return Ok(());
        }
        self.join(NO_BREAK)
    }

    /// Joins the numbers that have ordinary spaces for thousands. Such spaces separate values,
    /// unless only thousands explain them.
    pub(crate) fn join_spaces(&mut self) -> Result<(), Diagnostic> {
        if self.text.contains(" 0") || self.text.contains(['\t', '|']) {
            self.join(' ')
        } else {
            Ok(())
        }
    }

    /// Asks about a list whose values all fall into groups of thousands, as in
    /// `12 500; 13 750; 9 800`.
    pub(crate) fn refuse_likely_thousands(&self) -> Result<(), Diagnostic> {
        let runs = runs(&self.text, ' ');
        let uneven = runs.iter().filter(|run| !run.is_even()).count();
        let are_mostly_uneven = 2 * uneven > runs.len();
        if runs.len() < 2 || !are_mostly_uneven || !runs.iter().all(|run| run.is_grouped) {
            return Ok(());
        }
        let digits_in_runs: usize = runs.iter().map(|run| count_digits(run.text)).sum();
        let is_small_grid = runs.len() == 2
            && digits_in_runs == count_digits(&self.text)
            && !self.text.contains(',');
        let has_row_numbers =
            runs.len() > 2 && heads_count_up(&runs) && self.text.trim().contains('\n');
        if is_small_grid || has_row_numbers {
            return Ok(());
        }
        Err(self.unclear_spaces(&runs[0]))
    }

    /// Turns each `space` that marks thousands into `_`, or asks what the spaces mean.
    fn join(&mut self, space: char) -> Result<(), Diagnostic> {
        let runs = runs(&self.text, space);
        let Some(first) = runs.first() else {
            return Ok(());
        };
        let is_alone = count_digits(first.text) == count_digits(&self.text);
        let is_even = runs.iter().all(Run::is_even);
        // Values such as `007` have a fixed width, and `100 200 300` by itself is three values.
        if runs.iter().any(|run| is_zero_filled(run.text)) || (is_alone && is_even) {
            return Ok(());
        }
        let padded = runs.iter().find(|run| run.is_padded());
        if !runs.iter().all(|run| run.is_grouped) {
            return match padded {
                Some(run) => Err(self.unclear_spaces(run)),
                None => Ok(()),
            };
        }

        // With no padded group to show it, the layout must say that the runs are numbers.
        if padded.is_none() {
            let is_in_cells = runs.iter().any(|run| run.is_in_cell);
            if space == ' ' && (is_even || !is_in_cells) {
                return Ok(());
            }
            let is_plain_grid =
                is_even && !is_in_cells && self.text.split_ascii_whitespace().count() == runs.len();
            if is_alone || is_plain_grid {
                return Err(self.unclear_spaces(first));
            }
        }

        let mut spans = Vec::new();
        for run in &runs {
            spans.push(self.span(run.text));
        }
        let text = quoted_excerpt(first.text);
        self.reading.remark(msg!("input.read.thousands", text));
        self.swap(&spans, space, "_");
        Ok(())
    }

    fn unclear_spaces(&self, run: &Run) -> Diagnostic {
        self.ambiguous(run.text, msg!("input.spaces"))
    }
}

/// Whether the first groups of the runs count them, from 0 or 1.
fn heads_count_up(runs: &[Run]) -> bool {
    let counts_from = |start: u32| {
        let mut numbered = runs.iter().zip(start..);
        numbered.all(|(run, row)| before_any(run.text, &[' ']).parse() == Ok(row))
    };
    counts_from(0) || counts_from(1)
}

fn runs(text: &str, space: char) -> Vec<Run<'_>> {
    let mut runs = Vec::new();
    for line in text.lines().filter(|line| line.contains(space)) {
        let is_in_cell = line.trim().contains(['\t', '|']);
        let mut start = 0;
        while start < line.len() {
            let end = start + run_length(&line.as_bytes()[start..], space as u8);
            if end > start && line[start..end].contains(space) {
                let text = &line[start..end];
                // The digits that end `1.5` or `A1` start no number.
                let is_tail =
                    line[..start].ends_with(|last: char| last == '.' || last.is_ascii_alphabetic());
                runs.push(Run {
                    text,
                    space,
                    is_grouped: !is_tail && is_grouped(text, space),
                    is_in_cell,
                });
            }
            start = end + 1;
        }
    }
    runs
}

/// The length of the run that `bytes` start with, which is 0 if they start with no digit.
fn run_length(bytes: &[u8], space: u8) -> usize {
    let mut length = 0;
    loop {
        match bytes[length..] {
            [b'0'..=b'9', ..] => length += 1,
            [gap, b'0'..=b'9', ..] if gap == space && length > 0 => length += 1,
            _ => return length,
        }
    }
}
