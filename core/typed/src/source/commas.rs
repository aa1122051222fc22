//! Whether the commas between digits separate values, mark thousands or mark decimals.
//!
//! One text uses them in one way. If any of them can only separate, as in `1,2,3`, they all do.
//! Otherwise they are inside numbers only if something shows it: another mark that separates the
//! values, or a group such as `,000`.

use super::chunks::{Chunk, chunks};
use super::{Source, is_zero_filled};
use crate::excerpt;
use crate::text::{count_digits, has_digit};
use lockstep_protocol::{Diagnostic, msg};

/// What the commas between a text's digits are for. Each chunk is the one to show to the user.
enum Verdict<'a> {
    Separators,
    Thousands(&'a Chunk<'a>),
    Decimals(&'a Chunk<'a>),
    /// The commas may be within numbers or between them.
    Unclear(&'a Chunk<'a>),
    /// The commas are within numbers, but may mark either thousands or decimals.
    ThousandsOrDecimals(&'a Chunk<'a>),
}

impl Source {
    /// Rewrites the commas that are within numbers, so that all that are left separate values.
    pub(crate) fn settle_commas(&mut self) -> Result<(), Diagnostic> {
        if !self.text.contains(',') {
            return Ok(());
        }
        let chunks = chunks(&self.text);
        let evidence = Evidence::new(self, &chunks);
        let mut spans = Vec::new();
        for chunk in &evidence.disputed {
            spans.push(self.span(chunk.text));
        }
        match evidence.verdict() {
            Verdict::Separators => {}
            Verdict::Thousands(example) => {
                let text = excerpt(example.text);
                self.reading.remark(msg!("input.read.thousands", text));
                self.swap(&spans, ',', "_");
            }
            Verdict::Decimals(example) => {
                let text = excerpt(example.text);
                self.reading.remark(msg!("input.read.decimals", text));
                self.swap(&spans, '.', "_");
                self.swap(&spans, ',', ".");
            }
            Verdict::Unclear(chunk) => return Err(self.ambiguous(chunk.text, msg!("input.comma"))),
            Verdict::ThousandsOrDecimals(chunk) => {
                return Err(self.ambiguous(chunk.text, msg!("input.separator")));
            }
        }
        Ok(())
    }
}

struct Evidence<'a> {
    source: &'a Source,
    chunks: &'a [Chunk<'a>],
    /// The chunks whose commas are in question.
    disputed: Vec<&'a Chunk<'a>>,
    /// The disputed chunks are in quotes, as a CSV file puts just the cells that have a comma in
    /// them.
    are_quoted: bool,
}

impl<'a> Evidence<'a> {
    fn new(source: &'a Source, chunks: &'a [Chunk<'a>]) -> Self {
        let is_quoted_number = |chunk: &Chunk| chunk.is_quoted && chunk.could_be_number();
        let are_quoted = chunks.len() > 1 && chunks.iter().any(is_quoted_number);
        let is_disputed = |chunk: &&Chunk| chunk.has_comma() && (chunk.is_quoted || !are_quoted);
        Self {
            source,
            chunks,
            disputed: chunks.iter().filter(is_disputed).collect(),
            are_quoted,
        }
    }

    fn verdict(&self) -> Verdict<'a> {
        let Some(&first) = self.disputed.first() else {
            return Verdict::Separators;
        };
        let dividers = Dividers::of(&self.source.text);
        let are_set_apart = self.are_quoted
            || dividers.semicolons
            || self.disputed.iter().any(|chunk| chunk.is_set_apart());
        let is_alone = self.chunks.len() == 1 && is_list_by_itself(first, &self.source.text);
        let commas_divide = (dividers.commas || self.is_tight_literal()) && !are_set_apart;
        if is_alone || commas_divide || !self.all_disputed(Chunk::could_be_number) {
            return match self.against_separators() {
                Some(chunk) => Verdict::Unclear(chunk),
                None => Verdict::Separators,
            };
        }

        let are_within_numbers = are_set_apart || self.is_ragged();
        let has_point = |chunk: &Chunk| chunk.text.contains('.') && !chunk.has_comma();
        let could_be_decimals =
            self.all_disputed(Chunk::could_be_decimal) && !self.chunks.iter().any(has_point);
        if self.all_disputed(Chunk::could_be_thousands) {
            // Spreadsheets divide cells with semicolons in the countries that have decimal commas.
            if could_be_decimals && dividers.semicolons {
                Verdict::ThousandsOrDecimals(first)
            } else if are_within_numbers || self.first_padded().is_some() {
                Verdict::Thousands(first)
            } else {
                Verdict::Unclear(first)
            }
        } else if could_be_decimals && are_within_numbers {
            Verdict::Decimals(first)
        } else if self.source.has_wide_commas {
            Verdict::Separators
        } else {
            Verdict::Unclear(first)
        }
    }

    fn all_disputed(&self, holds: fn(&Chunk<'a>) -> bool) -> bool {
        self.disputed.iter().all(|chunk| holds(chunk))
    }

    fn first_padded(&self) -> Option<&'a Chunk<'a>> {
        self.disputed
            .iter()
            .copied()
            .find(|chunk| chunk.is_padded())
    }

    /// Whether the text is a program's literal with no spaces in it, such as `[[1,2],[3,4]]`.
    fn is_tight_literal(&self) -> bool {
        let is_spaced = |chunk: &Chunk| chunk.follows_space || chunk.is_before_comma;
        self.all_disputed(|chunk| chunk.is_in_brackets) && !self.chunks.iter().any(is_spaced)
    }

    /// A chunk that looks like one number, though everything else says that commas separate.
    fn against_separators(&self) -> Option<&'a Chunk<'a>> {
        // Among values such as `007`, a group such as `,050` is only one more.
        let are_zero_filled = self.chunks.iter().any(|chunk| is_zero_filled(chunk.text));
        if !are_zero_filled && let Some(padded) = self.first_padded() {
            return Some(padded);
        }
        self.number_in_single_column()
    }

    /// A comma in a title does not make two columns of `1,200` and `950`, each on a line of its
    /// own. This finds the `1,200`.
    fn number_in_single_column(&self) -> Option<&'a Chunk<'a>> {
        let mut first_with_comma = None;
        let mut has_plain_line = false;
        for chunk in self.chunks {
            if chunk.is_in_brackets || chunk.text.contains(char::is_alphabetic) {
                continue;
            }
            if !chunk.has_comma() {
                has_plain_line |= chunk.is_whole_line;
            } else if chunk.is_whole_line && chunk.could_be_number() {
                first_with_comma = first_with_comma.or(Some(chunk));
            } else {
                return None;
            }
        }
        if has_plain_line {
            first_with_comma
        } else {
            None
        }
    }

    /// Whether there is one chunk on each line or between semicolons, and some have no comma. If
    /// so, they are not the rows of a grid.
    fn is_ragged(&self) -> bool {
        let chunks = self.chunks;
        if chunks
            .iter()
            .any(|chunk| chunk.follows_space || chunk.is_in_brackets)
        {
            return false;
        }
        let is_plain = |chunk: &Chunk| !chunk.has_comma();
        if chunks
            .iter()
            .all(|chunk| is_plain(chunk) || chunk.could_be_thousands())
        {
            let is_uneven = |chunk: &Chunk| chunk.has_comma() && !chunk.is_even();
            return chunks.iter().any(is_plain) && chunks.iter().any(is_uneven);
        }
        // The last row of a grid may be short, so it shows nothing.
        chunks[..chunks.len() - 1].iter().any(is_plain)
    }
}

/// With nothing else to separate values, the commas of `1,2` and `100,200,300` do.
fn is_list_by_itself(chunk: &Chunk, text: &str) -> bool {
    let is_only_figure = count_digits(chunk.text) == count_digits(text);
    !chunk.text.contains(",000")
        && (is_only_figure || (chunk.is_even() && !chunk.could_be_decimal()))
}

/// What the lines of words say of the marks that divide the cells.
#[derive(Default)]
struct Dividers {
    /// A line has a word beside a semicolon, as `id;value` has.
    semicolons: bool,
    /// A line with no digits has a comma.
    commas: bool,
}

impl Dividers {
    fn of(text: &str) -> Self {
        let is_word = |cell: &str| !has_digit(cell) && cell.contains(char::is_alphabetic);
        let mut dividers = Self::default();
        for line in text.lines() {
            if !line.contains(char::is_alphabetic) {
                continue;
            }
            let line = line.trim();
            let cells = line.trim_end_matches(';');
            dividers.semicolons |= cells.contains(';') && cells.split(';').any(is_word);
            dividers.commas |= !has_digit(line) && line.trim_end_matches(',').contains(',');
        }
        dividers
    }
}
