//! The figures of a text, each with what surrounds it. They are the evidence on its commas.

use super::{NO_BREAK, PAUSE, depth_after};
use crate::number::is_grouped;
use crate::text::{before_any, has_digit};
use crate::words::CURRENCIES;
use crate::{has_thousands, is_digits};

/// A piece of text that stands between spaces, quotes, brackets or semicolons, and has a digit.
pub struct Chunk<'a> {
    /// The text has no currency, unit or comma at its ends.
    pub text: &'a str,
    pub is_quoted: bool,
    /// Tabs or bars divide the chunk's line into cells.
    pub is_in_cell: bool,
    pub is_in_brackets: bool,
    pub is_whole_line: bool,
    /// A comma and a space come after the chunk.
    pub is_before_comma: bool,
    /// Only spaces stand between this chunk and the one before.
    pub follows_space: bool,
}

impl Chunk<'_> {
    pub fn has_comma(&self) -> bool {
        self.text.contains(',')
    }

    pub fn could_be_thousands(&self) -> bool {
        has_thousands(self.text)
    }

    /// Whether the comma could be a decimal one, as in `2,5` or `1.234,5`.
    pub fn could_be_decimal(&self) -> bool {
        let unsigned = self.text.trim_start_matches(['-', '+']);
        let Some((whole, decimals)) = unsigned.split_once(',') else {
            return false;
        };
        let has_marked_thousands = ['.', '_', '\''].iter().any(|&mark| is_grouped(whole, mark));
        is_digits(before_any(decimals, &['e', 'E'])) && (is_digits(whole) || has_marked_thousands)
    }

    pub fn could_be_number(&self) -> bool {
        self.could_be_thousands() || self.could_be_decimal()
    }

    /// Whether the first group is as wide as a group of thousands, so that the chunk looks like a
    /// row of values too.
    pub fn is_even(&self) -> bool {
        self.text.trim_start_matches('-').find(',') == Some(3)
    }

    /// Whether something other than a bare comma separates the chunk from its neighbours, or it has
    /// another mark for thousands.
    pub fn is_set_apart(&self) -> bool {
        let is_in_spaced_list =
            self.is_before_comma && self.could_be_thousands() && !self.is_even();
        self.is_in_cell || is_in_spaced_list || self.text.contains(['_', '\''])
    }

    /// Whether there is a group such as `,000` or `,050`, which nobody writes as a value among
    /// shorter ones.
    pub fn is_padded(&self) -> bool {
        let mut follows_head = false;
        for group in self.text.split(',') {
            let group = before_any(group, &['.']);
            let is_filled = group.len() == 3 && group.starts_with('0') && is_digits(group);
            if follows_head && is_filled {
                return true;
            }
            let is_short = group.trim_start_matches('-').len() <= 3;
            follows_head = is_short && has_digit(group) && !is_filled;
        }
        false
    }
}

pub fn chunks(text: &str) -> Vec<Chunk<'_>> {
    // A title may hold a number, which says nothing of the commas in the lines of figures under it.
    let is_worded = |line: &str| line.trim_start().starts_with(char::is_alphabetic);
    let last_with_digits = text.lines().rfind(|line| has_digit(line));
    let ends_in_figures = last_with_digits.is_some_and(|last| !is_worded(last));
    let is_title = |line: &&str| ends_in_figures && is_worded(line) && !line.contains(',');

    let mut chunks = Vec::new();
    let mut depth = 0;
    for line in text.lines().skip_while(is_title) {
        add_chunks(line, &mut depth, &mut chunks);
    }
    chunks
}

/// Adds the chunks of one line. `depth` counts the brackets that are open, from line to line.
fn add_chunks<'a>(line: &'a str, depth: &mut usize, chunks: &mut Vec<Chunk<'a>>) {
    let trimmed = line.trim();
    let has_cells = trimmed.contains(['\t', '|']);
    let mut start = 0;
    let mut previous_end = None;
    let mut is_in_quotes = false;
    // Each piece is a word and the one gap that ends it.
    for piece in line.split_inclusive(is_gap) {
        let word = piece.trim_end_matches(is_gap);
        let figure = without_unit(word.trim_matches([',', '\'']));
        let is_name = figure.starts_with(char::is_alphabetic) && !figure.contains(',');
        if has_digit(figure) && !is_name {
            let has_outer_comma = word.starts_with(',') || word.ends_with(',');
            chunks.push(Chunk {
                text: figure,
                is_quoted: is_in_quotes && line[..start].ends_with('"') && piece.ends_with('"'),
                is_in_cell: has_cells,
                is_in_brackets: *depth > 0,
                is_whole_line: word.len() == trimmed.len() && !has_outer_comma,
                is_before_comma: word.ends_with(',') && piece.ends_with(' '),
                follows_space: previous_end.is_some_and(|end| line[end..start].trim().is_empty()),
            });
            previous_end = Some(start + word.len());
        }
        is_in_quotes ^= piece.ends_with('"');
        *depth = depth_after(&piece[word.len()..], *depth);
        start += piece.len();
    }
}

fn is_gap(mark: char) -> bool {
    matches!(mark, ' ' | '\t' | NO_BREAK | PAUSE) || ";|\"`[](){}=:".contains(mark)
}

/// The figure in `$1,200`, `1,200元` or `2,5%`.
fn without_unit(chunk: &str) -> &str {
    let unsigned = chunk.trim_start_matches('-');
    let figure = unsigned.strip_prefix(CURRENCIES).unwrap_or(chunk);
    let is_in_unit = |mark: char| mark.is_alphabetic() || mark == '%' || CURRENCIES.contains(&mark);
    let bare = figure.trim_end_matches(is_in_unit);
    if bare.ends_with(',') { figure } else { bare }
}
