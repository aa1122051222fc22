//! The numbers of a numbered list, which are no values: `1. 10`, `1) 10`, `(1) 10`, `[1] 10`, `1: 10`, `1、10`, `#1 10`.

use super::{NO_BREAK, PAUSE, Source, is_zero_filled, quoted};
use lockstep_protocol::{Diagnostic, msg};

#[derive(Clone, Copy, PartialEq)]
enum Style {
    Point,
    Closed,
    Round,
    Square,
    Colon,
    /// A colon with a digit straight after it, as a time has too.
    TightColon,
    Pause,
    Hash,
}

#[derive(Clone, Copy)]
struct Marker<'a> {
    text: &'a str,
    number: u64,
    style: Style,
    /// The rest of its line.
    rest: &'a str,
}

const SPACES: [char; 3] = [' ', '\t', NO_BREAK];

impl<'a> Marker<'a> {
    /// The marker that `text` starts with.
    fn starting(text: &'a str) -> Option<Self> {
        let inner = text.strip_prefix(['(', '[', '#']).unwrap_or(text);
        let after = inner.trim_start_matches(|digit: char| digit.is_ascii_digit());
        let digits = &inner[..inner.len() - after.len()];
        let is_spaced = |at: usize| {
            after[at..].starts_with(|next: char| SPACES.contains(&next) || !next.is_ascii())
        };
        let (style, length) = match (&text[..text.len() - inner.len()], after.chars().next()?) {
            ("", '.') if is_spaced(1) => (Style::Point, 1),
            ("", ')') => (Style::Closed, 1),
            ("", ':') if after[1..].starts_with(|next: char| next.is_ascii_digit()) => {
                (Style::TightColon, 1)
            }
            ("", ':') => (Style::Colon, 1),
            ("", PAUSE) if !after[1..].contains(PAUSE) => (Style::Pause, 1),
            ("(", ')') => (Style::Round, 1),
            ("[", ']') => (Style::Square, 1),
            ("[", ',') if after.starts_with(",]") => (Style::Square, 2),
            ("#", ' ' | '\t') => (Style::Hash, 0),
            _ => return None,
        };
        let rest = &after[length..];
        let text = &text[..text.len() - rest.len()];
        Some(Self {
            text,
            number: digits.parse().ok()?,
            style,
            rest: rest.trim_start_matches(SPACES),
        })
    }

    /// It has an entry after it. In `1. 2. 3.` and `[1] [2]` the markers are the entries.
    fn has_entry(&self) -> bool {
        let is_empty = self.rest.is_empty() || self.rest.starts_with([',', ';', ')', ']', '}']);
        let first = self.rest.split(SPACES).next().unwrap_or_default();
        let is_alike = match self.style {
            Style::Point => {
                first.ends_with('.') && first.starts_with(|first: char| first.is_ascii_digit())
            }
            style => Self::starting(self.rest).is_some_and(|next| next.style == style),
        };
        !is_empty && !is_alike
    }

    /// The next marker on the same line, as in `1. 10  2. 20`.
    fn successor(&self) -> Option<Self> {
        let words = self
            .rest
            .match_indices([' ', '\t', NO_BREAK, ',', ';'])
            .map(|(at, _)| &self.rest[at + 1..]);
        let mut markers = words.filter_map(Self::starting);
        markers.find(|next| {
            next.style == self.style
                && next.number == self.number.wrapping_add(1)
                && next.has_entry()
        })
    }
}

impl Source {
    /// Blanks the markers. Only those before an entry that `is_entry` accepts are taken for markers.
    pub fn drop_numbering(&mut self, is_entry: fn(&str) -> bool) -> Result<(), Diagnostic> {
        let markers = markers(&self.text, is_entry);
        let Some(first) = markers.first() else {
            return Ok(());
        };
        let steps = || {
            markers
                .windows(2)
                .map(|pair| i128::from(pair[1].number) - i128::from(pair[0].number))
        };
        let counts = markers.len() > 1 && steps().all(|step| step == 1);
        let are_markers = match first.style {
            Style::Closed | Style::Hash => true,
            Style::Square => first.number == 1 || counts,
            Style::Round | Style::Colon => counts,
            Style::Pause => counts && first.number <= 1,
            Style::TightColon => {
                counts
                    && first.number <= 1
                    && markers.iter().all(|marker| !is_zero_filled(marker.rest))
            }
            Style::Point => {
                // Markdown lets every line be number 1.
                let rises = markers.len() > 1 && steps().all(|step| step >= 0);
                if !rises && !first.rest.starts_with(char::is_alphabetic) {
                    return Err(self.fault(first.text, "ambiguous", msg!("input.numbering")));
                }
                true
            }
        };
        if !are_markers {
            return Ok(());
        }
        let spans: Vec<_> = markers
            .iter()
            .map(|marker| self.span(marker.text))
            .collect();
        self.reading
            .remark(msg!("input.read.numbering", text = quoted(first.text)));
        for span in spans {
            self.blank(span);
        }
        Ok(())
    }
}

/// The markers of the commonest style. A title may be numbered in another.
fn markers(text: &str, is_entry: fn(&str) -> bool) -> Vec<Marker<'_>> {
    let mut markers = Vec::new();
    // Within brackets, `3. 4.5` is how NumPy prints two values.
    let mut depth = 0_usize;
    for line in text.lines() {
        let mut next = Marker::starting(line.trim_start_matches(SPACES)).filter(|_| depth == 0);
        while let Some(marker) = next.filter(|marker| marker.has_entry() && is_entry(marker.rest)) {
            markers.push(marker);
            next = marker.successor();
        }
        for byte in line.bytes() {
            match byte {
                b'[' | b'(' | b'{' => depth += 1,
                b']' | b')' | b'}' => depth = depth.saturating_sub(1),
                _ => {}
            }
        }
    }
    if let Some(usual) = markers.get(markers.len() / 2).map(|marker| marker.style) {
        markers.retain(|marker| marker.style == usual);
    }
    markers
}
