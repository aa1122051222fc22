//! A pasted text on its way to being read.
//!
//! Each pass settles one question for the whole text, and writes its answer into it: a comment or the number of a line
//! becomes spaces, a mark for thousands becomes `_`, and a decimal comma becomes a point. Every character keeps its line
//! and column, so a later error is placed as the user sees it.

mod commas;
mod numbering;
mod spaces;

use super::{Reading, excerpt, has_digit, is_invisible, is_missing, narrow};
use lockstep_protocol::{Diagnostic, Msg, msg};
use std::ops::Range;

/// Stands for a no-break or thin space, which may be inside a number.
pub const NO_BREAK: char = '\x1f';
/// Stands for the Chinese `、`, which is never inside a number.
pub const PAUSE: char = '\x1e';

pub const MINUS: char = '−';
const LONGEST_ENVIRONMENT: usize = 24;

pub struct Source {
    /// Narrowed, with no invisible marks, and with `\n` alone at the end of each line.
    pub text: String,
    pub reading: Reading,
    /// The commas are full-width and the digits are not, as when a list is typed in Chinese. Nobody marks decimals so.
    has_wide_commas: bool,
}

/// A piece of a source, fit to be shown.
pub fn quoted(piece: &str) -> String {
    piece.replace([NO_BREAK, '\t'], " ").replace(PAUSE, "、")
}

impl Source {
    /// Passes over the comments.
    pub fn new(typed: &str) -> Self {
        let mut source = Self {
            text: cleaned(typed),
            reading: Reading::default(),
            has_wide_commas: !typed.contains(|mark| matches!(mark, ',' | '０'..='９')),
        };
        source.drop_comments();
        source
    }

    /// The text with ordinary spaces and commas for the marks that are left, and what has been passed over so far.
    pub fn into_plain(self) -> (String, Reading) {
        (
            self.text.replace(NO_BREAK, " ").replace(PAUSE, ","),
            self.reading,
        )
    }

    /// Where a slice of the text is in it.
    pub fn span(&self, piece: &str) -> Range<usize> {
        let start = piece.as_ptr().addr() - self.text.as_ptr().addr();
        start..start + piece.len()
    }

    /// An error that quotes a slice of the text and says where it is.
    pub fn fault(&self, piece: &str, code: &'static str, problem: Msg) -> Diagnostic {
        let before = &self.text[..self.span(piece).start];
        let line = before.matches('\n').count() + 1;
        let column = before
            .chars()
            .rev()
            .take_while(|&character| character != '\n')
            .count()
            + 1;
        let problem = problem.with("text", quoted(&excerpt(piece)));
        Diagnostic::error(code, msg!("input.at", line, column, problem)).at(line, column)
    }

    /// Makes plain rows of a matrix in LaTeX.
    pub fn drop_latex(&mut self) {
        if !self.text.contains('&') || !self.text.contains(r"\\") {
            return;
        }
        let mut spans = Vec::new();
        for (start, _) in self.text.match_indices('\\') {
            let rest = &self.text[start..];
            if rest.starts_with(r"\begin{") || rest.starts_with(r"\end{") {
                let length = rest
                    .bytes()
                    .take(LONGEST_ENVIRONMENT)
                    .position(|byte| byte == b'}');
                spans.extend(length.map(|length| start..start + length + 1));
            }
        }
        for span in spans {
            self.blank(span);
        }
        self.text = self.text.replace(r"\\", " \n").replace(['&', '$'], " ");
    }

    pub fn blank(&mut self, span: Range<usize>) {
        let spaces = " ".repeat(span.len());
        self.text.replace_range(span, &spaces);
    }

    /// Replaces one ASCII character with another, within each span.
    fn swap(&mut self, spans: &[Range<usize>], from: char, to: &str) {
        for span in spans {
            let swapped = self.text[span.clone()].replace(from, to);
            self.text.replace_range(span.clone(), &swapped);
        }
    }

    fn drop_comments(&mut self) {
        if !["#", "%", "//", "`", "sep=", "--", "==", "[,1]"]
            .iter()
            .any(|mark| self.text.contains(mark))
        {
            return;
        }
        let mut spans = Vec::new();
        for line in self.text.lines() {
            if is_markup(line.trim()) {
                spans.push(self.span(line));
            } else if let Some(comment) = comment_in(line.trim()) {
                self.reading.pass_over(comment);
                spans.push(self.span(comment));
            }
        }
        for span in spans {
            self.blank(span);
        }
    }
}

fn count_digits(text: &str) -> usize {
    text.bytes().filter(u8::is_ascii_digit).count()
}

/// It starts as `007` does, or the minutes of `1:05`.
pub fn is_zero_filled(text: &str) -> bool {
    matches!(text.as_bytes(), [b'0', b'0'..=b'9', ..])
}

fn cleaned(typed: &str) -> String {
    if typed.is_ascii() && !typed.contains(['\r', '\x0b', '\x0c']) {
        return typed.to_owned();
    }
    let plain = |character| match character {
        '\r' | '\x0b' | '\x0c' | '\u{85}' | '\u{2028}' | '\u{2029}' => '\n',
        '\u{A0}' | '\u{2007}' | '\u{2009}' | '\u{200A}' | '\u{202F}' => NO_BREAK,
        '、' => PAUSE,
        // These are the pieces of the tall brackets around a matrix.
        '⎛'..='⎦' => ' ',
        '⟨' | '〈' => '[',
        '⟩' | '〉' => ']',
        _ => narrow(character),
    };
    let typed = typed.replace("\r\n", "\n");
    let mut visible = typed
        .chars()
        .filter(|&character| !is_invisible(character))
        .peekable();
    let mut text = String::with_capacity(typed.len());
    while let Some(character) = visible.next() {
        // A true minus sign that has come apart from its number is kept, so as not to be taken for a bullet.
        let is_loose_minus =
            character == MINUS && visible.peek().is_some_and(|next| next.is_whitespace());
        // Chinese puts no spaces around the `and` of `3、5和7`.
        let joins_values = "和与與及".contains(character)
            && text.ends_with(|last: char| last.is_ascii_digit() || last == ')')
            && visible
                .peek()
                .is_some_and(|&next| matches!(narrow(next), '0'..='9' | '('));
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

/// A code fence, a rule under a heading, R's numbers of the columns, or Excel's `sep=;`.
fn is_markup(line: &str) -> bool {
    let is_fence = line
        .strip_prefix("```")
        .is_some_and(|language| language.chars().all(char::is_alphabetic));
    // Cells that hold a dash may stand for zeros, so they are kept, to be asked about.
    let is_rule = (line.contains("--") || line.contains("=="))
        && line.chars().all(|mark| " \t|-=:+".contains(mark));
    is_fence
        || is_rule
        || line.starts_with("[,1]")
        || (line.starts_with("sep=") && !has_digit(line))
}

fn comment_in(line: &str) -> Option<&str> {
    if line.starts_with("//") {
        return Some(line);
    }
    // `#1` numbers a line, `#N/A` is a missing value, and `#,score` is a heading.
    if let Some(rest) = line.strip_prefix(['#', '%']) {
        let first_word = line.split([' ', '\t', ',', ';']).next().unwrap_or_default();
        let opens = |next: char| next.is_alphabetic() || " #%".contains(next);
        if (rest.is_empty() || rest.starts_with(opens)) && !is_missing(first_word) {
            return Some(line);
        }
    }
    let start = [" # ", " //"]
        .iter()
        .filter_map(|mark| line.find(mark))
        .min()?;
    let code = line[..start].trim_end_matches([' ', ',', ';', ']', '}', ')', '.', 'f']);
    code.ends_with(|last: char| last.is_ascii_digit())
        .then(|| &line[start + 1..])
}
