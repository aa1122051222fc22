//! Comments and markup, which come along when data is copied from a program or a document.

use super::Source;
use crate::is_missing;
use crate::text::{before_any, ends_with_digit, has_digit};

/// Every comment and all markup has one of these, so a text with none need not be read line by
/// line.
const SIGNS: [&str; 8] = ["#", "%", "//", "`", "sep=", "--", "==", "[,1]"];

impl Source {
    pub(super) fn drop_comments(&mut self) {
        if !SIGNS.iter().any(|sign| self.text.contains(*sign)) {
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
        self.blank(&spans);
    }
}

/// Whether the line is a code fence, a rule under a heading, R's numbers of the columns, or Excel's
/// `sep=;`.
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

/// The comment that is the whole of a trimmed line, or that follows a number on it.
fn comment_in(line: &str) -> Option<&str> {
    if is_comment(line) {
        return Some(line);
    }
    let start = [" # ", " //"]
        .iter()
        .filter_map(|&mark| line.find(mark))
        .min()?;
    let code = line[..start].trim_end_matches([' ', ',', ';', ']', '}', ')', '.', 'f']);
    if !ends_with_digit(code) {
        return None;
    }
    Some(&line[start + 1..])
}

fn is_comment(line: &str) -> bool {
    let Some(rest) = line.strip_prefix(['#', '%']) else {
        return line.starts_with("//");
    };
    // `#1` numbers a line, `#N/A` is a missing value, and `#,score` is a heading.
    let opens_comment = |next: char| next.is_alphabetic() || matches!(next, ' ' | '#' | '%');
    let first_word = before_any(line, &[' ', '\t', ',', ';']);
    (rest.is_empty() || rest.starts_with(opens_comment)) && !is_missing(first_word)
}
