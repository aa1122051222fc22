//! Whether the commas between digits separate values, mark thousands or mark decimals.
//!
//! One text uses them in one way. If any of them can only separate, as in `1,2,3`, they all do. Otherwise they are
//! inside numbers only if something shows it: another mark that separates the values, or a group such as `,000`.

use super::{NO_BREAK, PAUSE, Source, count_digits, is_zero_filled};
use crate::words::CURRENCIES;
use crate::{excerpt, has_digit, has_thousands, is_digits, is_grouped};
use lockstep_protocol::{Diagnostic, msg};

/// What stands between spaces, quotes, brackets or semicolons, and has a digit.
struct Chunk<'a> {
    /// Without a currency, a unit, or a comma at its end.
    text: &'a str,
    is_quoted: bool,
    /// Tabs or bars divide its line into cells.
    is_in_cell: bool,
    is_in_brackets: bool,
    is_whole_line: bool,
    /// A comma and a space come after it.
    is_before_comma: bool,
    /// Only spaces stand between it and the chunk before.
    follows_space: bool,
}

impl Chunk<'_> {
    fn has_comma(&self) -> bool {
        self.text.contains(',')
    }

    /// `2,5` or `1.234,5`.
    fn could_be_decimal(&self) -> bool {
        let Some((whole, decimals)) = self.text.trim_start_matches(['-', '+']).split_once(',')
        else {
            return false;
        };
        let decimals = decimals.split(['e', 'E']).next().unwrap_or_default();
        is_digits(decimals)
            && (is_digits(whole) || ['.', '_', '\''].iter().any(|&mark| is_grouped(whole, mark)))
    }

    /// Its first group is as wide as a group of thousands, so it looks like a row of values too.
    fn is_even(&self) -> bool {
        self.text.trim_start_matches('-').find(',') == Some(3)
    }

    /// Something other than a bare comma separates it from its neighbours, or it has another mark for thousands.
    fn is_set_apart(&self) -> bool {
        let is_in_spaced_list = self.is_before_comma && has_thousands(self.text) && !self.is_even();
        self.is_in_cell || is_in_spaced_list || self.text.contains(['_', '\''])
    }

    fn could_be_number(&self) -> bool {
        has_thousands(self.text) || self.could_be_decimal()
    }

    /// It has a group such as `,000` or `,050`, which nobody writes as a value among shorter ones.
    fn is_padded(&self) -> bool {
        let groups = || {
            self.text
                .split(',')
                .map(|group| group.split('.').next().unwrap_or_default())
        };
        let is_filled =
            |group: &str| group.len() == 3 && group.starts_with('0') && is_digits(group);
        let leads = |group: &str| {
            (1..=3).contains(&group.trim_start_matches('-').len()) && !is_filled(group)
        };
        groups()
            .zip(groups().skip(1))
            .any(|(before, group)| leads(before) && has_digit(before) && is_filled(group))
    }
}

/// What the lines say of the marks that divide their cells.
#[derive(Default)]
struct Dividers {
    /// A line has a word beside a semicolon, as `id;value` has.
    semicolons: bool,
    /// A line with no digits has a comma.
    commas: bool,
}

impl Source {
    pub fn settle_commas(&mut self) -> Result<(), Diagnostic> {
        if !self.text.contains(',') {
            return Ok(());
        }
        let chunks = chunks(&self.text);
        let mut inner: Vec<&Chunk> = chunks.iter().filter(|chunk| chunk.has_comma()).collect();
        // A CSV file quotes just the cells that have a comma in them.
        let is_quoted = chunks.len() > 1
            && inner
                .iter()
                .any(|chunk| chunk.is_quoted && chunk.could_be_number());
        inner.retain(|chunk| chunk.is_quoted || !is_quoted);
        let Some(first) = inner.first() else {
            return Ok(());
        };

        let dividers = dividers(&self.text);
        let padded = inner.iter().find(|chunk| chunk.is_padded());
        let is_set_apart =
            is_quoted || dividers.semicolons || inner.iter().any(|chunk| chunk.is_set_apart());
        let is_alone = chunks.len() == 1 && is_list_by_itself(first, &self.text);
        let could_be_numbers = inner.iter().all(|chunk| chunk.could_be_number());
        let is_in_literal = inner.iter().all(|chunk| chunk.is_in_brackets)
            && !chunks
                .iter()
                .any(|chunk| chunk.follows_space || chunk.is_before_comma);
        if !could_be_numbers || is_alone || ((dividers.commas || is_in_literal) && !is_set_apart) {
            let are_zero_filled = chunks.iter().any(|chunk| is_zero_filled(chunk.text));
            return match padded
                .copied()
                .filter(|_| !are_zero_filled)
                .or(in_single_column(&chunks))
            {
                Some(chunk) => Err(self.fault(chunk.text, "ambiguous", msg!("input.comma"))),
                None => Ok(()),
            };
        }

        let is_inside = is_set_apart || is_ragged(&chunks);
        let are_thousands = inner.iter().all(|chunk| has_thousands(chunk.text));
        let has_point = |chunk: &Chunk| chunk.text.contains('.') && !chunk.has_comma();
        let are_decimals =
            inner.iter().all(|chunk| chunk.could_be_decimal()) && !chunks.iter().any(has_point);
        if are_thousands && are_decimals && dividers.semicolons {
            return Err(self.fault(first.text, "ambiguous", msg!("input.separator")));
        }
        let spans: Vec<_> = inner.iter().map(|chunk| self.span(chunk.text)).collect();
        let text = excerpt(first.text);
        if are_thousands && (is_inside || padded.is_some()) {
            self.reading.remark(msg!("input.read.thousands", text));
            self.swap(&spans, ',', "_");
        } else if are_decimals && is_inside && !are_thousands {
            self.reading.remark(msg!("input.read.decimals", text));
            self.swap(&spans, '.', "_");
            self.swap(&spans, ',', ".");
        } else if are_thousands || !self.has_wide_commas {
            return Err(self.fault(first.text, "ambiguous", msg!("input.comma")));
        }
        Ok(())
    }
}

/// With nothing else to separate values, the commas of `1,2` and `100,200,300` do.
fn is_list_by_itself(chunk: &Chunk, text: &str) -> bool {
    let is_only_figure = count_digits(chunk.text) == count_digits(text);
    !chunk.text.contains(",000")
        && (is_only_figure || (chunk.is_even() && !chunk.could_be_decimal()))
}

/// One value on each line or between semicolons, and some with no comma: so these are not rows of a grid. The last
/// row of a grid may be short, so it shows less.
fn is_ragged(chunks: &[Chunk]) -> bool {
    let mut with_comma = chunks.iter().filter(|chunk| chunk.has_comma());
    if chunks
        .iter()
        .any(|chunk| chunk.follows_space || chunk.is_in_brackets)
    {
        false
    } else if with_comma.clone().all(|chunk| has_thousands(chunk.text)) {
        chunks.iter().any(|chunk| !chunk.has_comma()) && with_comma.any(|chunk| !chunk.is_even())
    } else {
        chunks[..chunks.len() - 1]
            .iter()
            .any(|chunk| !chunk.has_comma())
    }
}

/// A comma in a title does not make two columns of `1,200` and `950`, each on a line of its own.
fn in_single_column<'c, 'a>(chunks: &'c [Chunk<'a>]) -> Option<&'c Chunk<'a>> {
    let figures = || {
        chunks
            .iter()
            .filter(|chunk| !chunk.text.contains(char::is_alphabetic) && !chunk.is_in_brackets)
    };
    let is_column = figures()
        .all(|chunk| !chunk.has_comma() || (chunk.is_whole_line && chunk.could_be_number()));
    let has_plain = figures().any(|chunk| chunk.is_whole_line && !chunk.has_comma());
    figures()
        .find(|chunk| chunk.has_comma())
        .filter(|_| is_column && has_plain)
}

fn dividers(text: &str) -> Dividers {
    let mut dividers = Dividers::default();
    for line in text
        .lines()
        .filter(|line| line.contains(char::is_alphabetic))
    {
        let mut cells = line.trim().trim_end_matches(';').split(';');
        let has_word_cell = cells
            .clone()
            .any(|cell| !has_digit(cell) && cell.contains(char::is_alphabetic));
        dividers.semicolons |= has_word_cell && cells.nth(1).is_some();
        dividers.commas |= !has_digit(line) && line.trim().trim_end_matches(',').contains(',');
    }
    dividers
}

fn chunks(text: &str) -> Vec<Chunk<'_>> {
    let is_gap = |mark: char| {
        matches!(mark, ' ' | '\t' | NO_BREAK | PAUSE) || ";|\"`[](){}=:".contains(mark)
    };
    let (mut chunks, mut depth) = (Vec::new(), 0_usize);
    // A title may hold a number, which says nothing of the commas in the lines of figures under it.
    let is_worded = |line: &str| line.trim_start().starts_with(char::is_alphabetic);
    let ends_in_figures = text
        .lines()
        .rfind(|line| has_digit(line))
        .is_some_and(|last| !is_worded(last));
    let is_title = |line: &&str| ends_in_figures && is_worded(line) && !line.contains(',');
    for line in text.lines().skip_while(is_title) {
        let trimmed = line.trim();
        let has_cells = trimmed.contains(['\t', '|']);
        let (mut start, mut previous_end, mut quotes) = (0, None, 0);
        for piece in line.split_inclusive(is_gap) {
            let whole = piece.trim_end_matches(is_gap);
            let figure = without_unit(whole.trim_matches([',', '\'']));
            if has_digit(figure)
                && (figure.contains(',') || !figure.starts_with(char::is_alphabetic))
            {
                chunks.push(Chunk {
                    text: figure,
                    is_quoted: quotes % 2 == 1
                        && line[..start].ends_with('"')
                        && piece.ends_with('"'),
                    is_in_cell: has_cells,
                    is_in_brackets: depth > 0,
                    is_whole_line: whole.len() == trimmed.len()
                        && !whole.starts_with(',')
                        && !whole.ends_with(','),
                    is_before_comma: whole.ends_with(',') && piece.ends_with(' '),
                    follows_space: previous_end
                        .is_some_and(|end| line[end..start].trim().is_empty()),
                });
                previous_end = Some(start + whole.len());
            }
            quotes += usize::from(piece.ends_with('"'));
            depth = (depth + usize::from(piece.ends_with(['[', '{', '('])))
                .saturating_sub(usize::from(piece.ends_with([']', '}', ')'])));
            start += piece.len();
        }
    }
    chunks
}

/// The figure in `$1,200`, `1,200元` or `2,5%`.
fn without_unit(chunk: &str) -> &str {
    let figure = chunk
        .trim_start_matches('-')
        .strip_prefix(CURRENCIES)
        .unwrap_or(chunk);
    let bare = figure.trim_end_matches(|last: char| {
        last.is_alphabetic() || last == '%' || CURRENCIES.contains(&last)
    });
    if bare.ends_with(',') { figure } else { bare }
}
