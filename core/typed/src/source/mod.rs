//! A pasted text on its way to being read.
//!
//! Each pass settles one question for the whole text, and writes its answer into it: a comment or
//! the number of a line becomes spaces, a mark for thousands becomes `_`, and a decimal comma
//! becomes a point. Every character keeps its line and column, so a later error is placed as the
//! user sees it.

mod chunks;
mod commas;
mod comments;
mod numbering;
mod spaces;

use crate::errors::located;
use crate::text::{ends_with_digit, offset_in};
use crate::{Reading, excerpt, is_invisible, narrow};
use lockstep_protocol::{Diagnostic, Msg};
use std::ops::Range;

/// This control character stands for a no-break or thin space, which may be inside a number.
pub const NO_BREAK: char = '\x1f';
/// This control character stands for the Chinese `、`, which is never inside a number.
pub const PAUSE: char = '\x1e';

pub(crate) const MINUS: char = '−';
/// No `\begin{…}` of a matrix in LaTeX is longer than this.
const LONGEST_ENVIRONMENT: usize = 24;

pub struct Source {
    /// The text is narrowed, has no invisible marks, and has `\n` alone at the end of each line.
    pub text: String,
    pub reading: Reading,
    /// The commas are full-width and the digits are not, as when a list is typed in Chinese. Nobody
    /// marks decimals so.
    has_wide_commas: bool,
}

/// A piece of a source, with the marks that stand for others made fit to be shown.
pub(crate) fn quoted(piece: &str) -> String {
    piece.replace([NO_BREAK, '\t'], " ").replace(PAUSE, "、")
}

/// The start of a piece of a source, fit to be shown.
pub(crate) fn quoted_excerpt(piece: &str) -> String {
    quoted(&excerpt(piece))
}

impl Source {
    /// Cleans the text, and passes over its comments.
    pub fn new(typed: &str) -> Self {
        let mut source = Self {
            text: cleaned(typed),
            reading: Reading::default(),
            has_wide_commas: !typed.contains(|mark| matches!(mark, ',' | '０'..='９')),
        };
        source.drop_comments();
        source
    }

    /// The text with ordinary spaces and commas for the marks that are left, and what has been
    /// passed over so far.
    pub fn into_plain(self) -> (String, Reading) {
        let text = self.text.replace(NO_BREAK, " ").replace(PAUSE, ",");
        (text, self.reading)
    }

    /// Where a slice of the text is in it.
    pub fn span(&self, piece: &str) -> Range<usize> {
        let start = offset_in(&self.text, piece);
        start..start + piece.len()
    }

    /// An error that quotes a slice of the text and says where it is.
    pub fn fault(&self, piece: &str, code: &'static str, problem: Msg) -> Diagnostic {
        let before = &self.text[..self.span(piece).start];
        let line = before.matches('\n').count() + 1;
        let (_, on_its_line) = before.rsplit_once('\n').unwrap_or(("", before));
        let column = on_its_line.chars().count() + 1;
        located(
            code,
            problem.with("text", quoted_excerpt(piece)),
            line,
            column,
        )
    }

    /// A [`fault`](Self::fault) for a slice that could be read in two ways.
    pub(crate) fn ambiguous(&self, piece: &str, problem: Msg) -> Diagnostic {
        self.fault(piece, "ambiguous", problem)
    }

    /// Makes plain rows of a matrix in LaTeX.
    pub fn drop_latex(&mut self) {
        if !self.text.contains('&') || !self.text.contains(r"\\") {
            return;
        }
        let mut spans = Vec::new();
        for (start, _) in self.text.match_indices('\\') {
            let rest = &self.text[start..];
            let is_command = rest.starts_with(r"\begin{") || rest.starts_with(r"\end{");
            let mut nearby = rest.bytes().take(LONGEST_ENVIRONMENT);
            if is_command && let Some(closing) = nearby.position(|byte| byte == b'}') {
                spans.push(start..start + closing + 1);
            }
        }
        self.blank(&spans);
        self.text = self.text.replace(r"\\", " \n").replace(['&', '$'], " ");
    }

    /// Replaces each span with spaces.
    pub(crate) fn blank(&mut self, spans: &[Range<usize>]) {
        for span in spans {
            let spaces = " ".repeat(span.len());
            self.text.replace_range(span.clone(), &spaces);
        }
    }

    /// Replaces one ASCII character with another, within each span.
    fn swap(&mut self, spans: &[Range<usize>], from: char, to: &str) {
        for span in spans {
            let swapped = self.text[span.clone()].replace(from, to);
            self.text.replace_range(span.clone(), &swapped);
        }
    }
}

/// Whether the text starts as `007` does, or the minutes of `1:05`.
pub(crate) fn is_zero_filled(text: &str) -> bool {
    matches!(text.as_bytes(), [b'0', b'0'..=b'9', ..])
}

/// How many brackets are open after `text`, if `depth` were open before it.
fn depth_after(text: &str, mut depth: usize) -> usize {
    for byte in text.bytes() {
        match byte {
            b'[' | b'(' | b'{' => depth += 1,
            b']' | b')' | b'}' => depth = depth.saturating_sub(1),
            _ => {}
        }
    }
    depth
}

fn cleaned(typed: &str) -> String {
    if typed.is_ascii() && !typed.contains(['\r', '\x0b', '\x0c']) {
        return typed.to_owned();
    }
    let typed = typed.replace("\r\n", "\n");
    let mut visible = typed
        .chars()
        .filter(|&character| !is_invisible(character))
        .peekable();
    let mut text = String::with_capacity(typed.len());
    while let Some(character) = visible.next() {
        let next = visible.peek().copied();
        // A true minus sign that has come apart from its number is kept, so as not to be taken for
        // a bullet.
        let is_loose_minus = character == MINUS && next.is_some_and(char::is_whitespace);
        // Chinese puts no spaces around the `and` of `3、5和7`.
        let joins_values = "和与與及".contains(character)
            && (ends_with_digit(&text) || text.ends_with(')'))
            && matches!(next.map(narrow), Some('0'..='9' | '('));
        text.push(if is_loose_minus {
            MINUS
        } else if joins_values {
            PAUSE
        } else {
            plain(character)
        });
    }
    text
}

/// The character that the readers see in place of a typed one.
fn plain(character: char) -> char {
    match character {
        '\r' | '\x0b' | '\x0c' | '\u{85}' | '\u{2028}' | '\u{2029}' => '\n',
        '\u{A0}' | '\u{2007}' | '\u{2009}' | '\u{200A}' | '\u{202F}' => NO_BREAK,
        '、' => PAUSE,
        // These are the pieces of the tall brackets around a matrix.
        '⎛'..='⎦' => ' ',
        '⟨' | '〈' => '[',
        '⟩' | '〉' => ']',
        _ => narrow(character),
    }
}
