//! Whether the spaces between digits mark thousands, as in `1 000`, or separate values.

use super::{NO_BREAK, Source, count_digits, is_zero_filled, quoted};
use crate::{excerpt, is_grouped};
use lockstep_protocol::{Diagnostic, msg};

/// Groups of digits with one space between each and the next.
struct Run<'a> {
    text: &'a str,
    space: char,
    /// It could be one number.
    is_grouped: bool,
    /// Tabs or bars divide its line into cells.
    is_in_cell: bool,
}

impl Run<'_> {
    /// It has a group such as `000` or `050`, which nobody writes as a value among shorter ones.
    fn is_padded(&self) -> bool {
        let mut later = self.text.split(self.space).skip(1);
        later.any(|group| group.len() == 3 && group.starts_with('0'))
    }

    /// Its first group is as wide as the others, so it looks like a row of values too.
    fn is_even(&self) -> bool {
        self.text.find(self.space) == Some(3)
    }
}

impl Source {
    /// Joins the numbers that have no-break or thin spaces for thousands.
    pub fn join_no_break_spaces(&mut self) -> Result<(), Diagnostic> {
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

    /// Ordinary spaces separate values, unless only thousands explain them.
    pub fn join_spaces(&mut self) -> Result<(), Diagnostic> {
        if self.text.contains(" 0") || self.text.contains(['\t', '|']) {
            self.join(' ')
        } else {
            Ok(())
        }
    }

    /// Asks about a list whose values all fall into groups of thousands, as in `12 500; 13 750; 9 800`.
    pub fn refuse_likely_thousands(&self) -> Result<(), Diagnostic> {
        let runs = runs(&self.text, ' ');
        let uneven = runs.iter().filter(|run| !run.is_even()).count();
        if runs.len() < 2 || 2 * uneven <= runs.len() || !runs.iter().all(|run| run.is_grouped) {
            return Ok(());
        }
        let heads = runs.iter().map(|run| {
            run.text
                .split(' ')
                .next()
                .and_then(|head| head.parse().ok())
        });
        let numbers_rows = [0, 1].into_iter().any(|start: u32| {
            heads
                .clone()
                .zip(start..)
                .all(|(head, row)| head == Some(row))
        });
        let digits_in_runs: usize = runs.iter().map(|run| count_digits(run.text)).sum();
        let is_small_grid = runs.len() == 2
            && digits_in_runs == count_digits(&self.text)
            && !self.text.contains(',');
        let is_numbered = numbers_rows && runs.len() > 2 && self.text.trim().contains('\n');
        if is_small_grid || is_numbered {
            return Ok(());
        }
        Err(self.fault(runs[0].text, "ambiguous", msg!("input.spaces")))
    }

    fn join(&mut self, space: char) -> Result<(), Diagnostic> {
        let runs = runs(&self.text, space);
        let Some(first) = runs.first() else {
            return Ok(());
        };
        let is_alone = count_digits(first.text) == count_digits(&self.text);
        let is_even = runs.iter().all(Run::is_even);
        if runs.iter().any(|run| is_zero_filled(run.text)) || (is_alone && is_even) {
            return Ok(());
        }
        let padded = runs.iter().find(|run| run.is_padded());
        if !runs.iter().all(|run| run.is_grouped) {
            return match padded {
                Some(run) => Err(self.fault(run.text, "ambiguous", msg!("input.spaces"))),
                None => Ok(()),
            };
        }
        let is_in_cells = runs.iter().any(|run| run.is_in_cell);
        if padded.is_none() && space == ' ' && (is_even || !is_in_cells) {
            return Ok(());
        }
        let is_plain_grid =
            is_even && !is_in_cells && self.text.split_ascii_whitespace().count() == runs.len();
        if padded.is_none() && (is_alone || is_plain_grid) {
            return Err(self.fault(first.text, "ambiguous", msg!("input.spaces")));
        }
        let spans: Vec<_> = runs.iter().map(|run| self.span(run.text)).collect();
        self.reading.remark(msg!(
            "input.read.thousands",
            text = quoted(&excerpt(first.text))
        ));
        self.swap(&spans, space, "_");
        Ok(())
    }
}

fn runs(text: &str, space: char) -> Vec<Run<'_>> {
    let mut runs = Vec::new();
    for line in text.lines().filter(|line| line.contains(space)) {
        let (bytes, is_in_cell) = (line.as_bytes(), line.trim().contains(['\t', '|']));
        let is_digit = |at: usize| bytes.get(at).is_some_and(u8::is_ascii_digit);
        let mut start = 0;
        while start < bytes.len() {
            let mut end = start;
            while is_digit(end)
                || (end > start && bytes.get(end) == Some(&(space as u8)) && is_digit(end + 1))
            {
                end += 1;
            }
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
