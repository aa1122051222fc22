//! The numbers of a numbered list, which are no values: `1. 10`, `1) 10`, `(1) 10`, `[1] 10`,
//! `1: 10`, `1、10`, `#1 10`.

use super::{NO_BREAK, PAUSE, Source, depth_after, is_zero_filled, quoted};
use crate::text::{after_digits, before_any, starts_with_digit};
use lockstep_protocol::{Diagnostic, msg};

const SPACES: [char; 3] = [' ', '\t', NO_BREAK];

#[derive(Clone, Copy, PartialEq)]
enum Style {
    /// `1. 10`
    Point,
    /// `1) 10`
    Closed,
    /// `(1) 10`
    Round,
    /// `[1] 10`, or `[1,] 10` as R prints it.
    Square,
    /// `1: 10`
    Colon,
    /// `1:10`, which could as well be a time.
    TightColon,
    /// `1、10`
    Pause,
    /// `#1 10`
    Hash,
}

/// A number with its punctuation, which may be that of an entry in a numbered list.
#[derive(Clone, Copy)]
struct Marker<'a> {
    text: &'a str,
    number: u64,
    style: Style,
    /// The rest of the marker's line.
    rest: &'a str,
}

impl<'a> Marker<'a> {
    /// The marker that `text` starts with.
    fn starting(text: &'a str) -> Option<Self> {
        let inner = text.strip_prefix(['(', '[', '#']).unwrap_or(text);
        let opening = &text[..text.len() - inner.len()];
        let after = after_digits(inner);
        let digits = &inner[..inner.len() - after.len()];
        // Chinese needs no space after the point.
        let sets_apart = |next: char| SPACES.contains(&next) || !next.is_ascii();
        let (style, closing_length) = match (opening, after.chars().next()?) {
            ("", '.') if after[1..].starts_with(sets_apart) => (Style::Point, 1),
            ("", ')') => (Style::Closed, 1),
            ("", ':') if starts_with_digit(&after[1..]) => (Style::TightColon, 1),
            ("", ':') => (Style::Colon, 1),
            ("", PAUSE) if !after[1..].contains(PAUSE) => (Style::Pause, 1),
            ("(", ')') => (Style::Round, 1),
            ("[", ']') => (Style::Square, 1),
            ("[", ',') if after.starts_with(",]") => (Style::Square, 2),
            ("#", ' ' | '\t') => (Style::Hash, 0),
            _ => return None,
        };
        let rest = &after[closing_length..];
        let text = &text[..text.len() - rest.len()];
        Some(Self {
            text,
            number: digits.parse().ok()?,
            style,
            rest: rest.trim_start_matches(SPACES),
        })
    }

    /// Whether an entry comes after the marker. In `1. 2. 3.` and `[1] [2]` the markers are the
    /// entries.
    fn has_entry(&self) -> bool {
        let is_empty = self.rest.is_empty() || self.rest.starts_with([',', ';', ')', ']', '}']);
        let is_alike = if self.style == Style::Point {
            let next_word = before_any(self.rest, &SPACES);
            starts_with_digit(next_word) && next_word.ends_with('.')
        } else {
            Self::starting(self.rest).is_some_and(|next| next.style == self.style)
        };
        !is_empty && !is_alike
    }

    /// The next marker on the same line, as in `1. 10  2. 20`.
    fn successor(&self) -> Option<Self> {
        let mut rest = self.rest;
        loop {
            let gap = rest.find([' ', '\t', NO_BREAK, ',', ';'])?;
            rest = &rest[gap + 1..];
            if let Some(next) = Self::starting(rest)
                && next.style == self.style
                && next.number == self.number.wrapping_add(1)
                && next.has_entry()
            {
                return Some(next);
            }
        }
    }
}

impl Source {
    /// Blanks the numbering. Only a number before an entry that `is_entry` accepts is taken for
    /// part of it.
    pub fn drop_numbering(&mut self, is_entry: fn(&str) -> bool) -> Result<(), Diagnostic> {
        let markers = markers(&self.text, is_entry);
        let Some(first) = markers.first() else {
            return Ok(());
        };
        if !self.is_numbering(&markers)? {
            return Ok(());
        }
        let mut spans = Vec::new();
        for marker in &markers {
            spans.push(self.span(marker.text));
        }
        let text = quoted(first.text);
        self.reading.remark(msg!("input.read.numbering", text));
        self.blank(&spans);
        Ok(())
    }

    /// Whether some markers of one style number a list. The more else that style could mean, the
    /// more regular they must be.
    fn is_numbering(&self, markers: &[Marker]) -> Result<bool, Diagnostic> {
        let first = markers[0];
        let mut counts_up = markers.len() > 1;
        let mut never_falls = markers.len() > 1;
        for pair in markers.windows(2) {
            let step = pair[1].number.checked_sub(pair[0].number);
            counts_up &= step == Some(1);
            never_falls &= step.is_some();
        }
        Ok(match first.style {
            Style::Closed | Style::Hash => true,
            Style::Square => first.number == 1 || counts_up,
            Style::Round | Style::Colon => counts_up,
            Style::Pause => counts_up && first.number <= 1,
            Style::TightColon => {
                let has_times = markers.iter().any(|marker| is_zero_filled(marker.rest));
                counts_up && first.number <= 1 && !has_times
            }
            // Markdown lets every line be number 1.
            Style::Point if never_falls || first.rest.starts_with(char::is_alphabetic) => true,
            Style::Point => return Err(self.ambiguous(first.text, msg!("input.numbering"))),
        })
    }
}

/// The markers of the usual style, which is that of the middle one. A title may be numbered in
/// another.
fn markers(text: &str, is_entry: fn(&str) -> bool) -> Vec<Marker<'_>> {
    let mut markers = Vec::new();
    let mut depth = 0;
    for line in text.lines() {
        // Within brackets, `3. 4.5` is how NumPy prints two values.
        if depth == 0 {
            let mut next = Marker::starting(line.trim_start_matches(SPACES));
            while let Some(marker) = next
                && marker.has_entry()
                && is_entry(marker.rest)
            {
                markers.push(marker);
                next = marker.successor();
            }
        }
        depth = depth_after(line, depth);
    }
    if let Some(&middle) = markers.get(markers.len() / 2) {
        markers.retain(|marker| marker.style == middle.style);
    }
    markers
}
