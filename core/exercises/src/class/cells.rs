//! What the cells of a class's rows hold, going by their text alone.

use super::table::{Row, cell};
use super::words::Words;
use crate::question::Question;
use crate::sheet::PAGE;
use crate::student_number::is_long_number;
use crate::text::has_digit;
use lockstep_typed::normalised;

/// How many of a column's cells are looked at to learn what it holds.
const SAMPLE: usize = 30;
/// A longer cell, in bytes, is none of the blanks.
const LONGEST_BLANK: usize = 16;
/// A longer cell, in bytes, is no name.
const LONGEST_NAME: usize = 100;
/// Exports write one of these where a student wrote nothing.
const BLANKS: Words = Words(
    "- -- — noanswer noresponse notanswered \
     空 跳过 跳過 未作答 未答 未填写 未填寫",
);
const CLASS_WORDS: [&str; 6] = ["班", "class", "group", "section", "tutorial", "cohort"];

pub fn is_blank(cell: &str) -> bool {
    cell.is_empty() || (cell.len() <= LONGEST_BLANK && BLANKS.has(cell))
}

/// The first cell of a row that has a worksheet's link in it.
pub fn find_link(row: &[String]) -> Option<usize> {
    let mark = format!("#/{PAGE}?");
    row.iter().position(|cell| cell.contains(&mark))
}

/// Whether the cell could answer any of the questions.
pub fn is_answer(cell: &str, questions: &[Question]) -> bool {
    // `A2` and `T1` are groups, though `P23` is a processor.
    let is_code = match cell.as_bytes() {
        [letter, b'0'..=b'9', ..] => {
            letter.is_ascii_alphabetic() && !letter.eq_ignore_ascii_case(&b'p')
        }
        _ => false,
    };
    !is_code && questions.iter().any(|question| question.can_read(cell))
}

/// Whether the cell is a person's name or part of one, or the name of a class.
pub fn is_name(cell: &str, questions: &[Question]) -> bool {
    if cell.len() > LONGEST_NAME || cell.contains('\n') || is_blank(cell) {
        return false;
    }
    if has_digit(cell) {
        let text = normalised(cell);
        return CLASS_WORDS.iter().any(|word| text.contains(word)) && !is_long_number(cell);
    }
    cell.contains(char::is_alphabetic) && !is_answer(cell, questions)
}

/// The first cells of a column that have anything in them.
pub struct Sample<'a>(Vec<&'a str>);

impl<'a> Sample<'a> {
    pub fn of(rows: &[&'a Row], column: usize) -> Self {
        let cells = rows.iter().map(|row| cell(row, column));
        Self(cells.filter(|cell| !is_blank(cell)).take(SAMPLE).collect())
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Whether more than half of the cells are so.
    pub fn mostly(&self, is_so: impl Fn(&str) -> bool) -> bool {
        2 * self.0.iter().filter(|cell| is_so(cell)).count() > self.0.len()
    }

    pub fn any(&self, is_so: impl Fn(&str) -> bool) -> bool {
        self.0.iter().any(|cell| is_so(cell))
    }

    pub fn all(&self, is_so: impl Fn(&str) -> bool) -> bool {
        self.0.iter().all(|cell| is_so(cell))
    }

    /// Whether several rows all have the same, as they do in a column for the class.
    pub fn is_constant(&self) -> bool {
        self.0.len() > 1 && self.0.iter().all(|cell| *cell == self.0[0])
    }

    pub fn has_answers(&self, questions: &[Question]) -> bool {
        self.any(|cell| is_answer(cell, questions))
    }

    pub fn has_names(&self, questions: &[Question]) -> bool {
        self.mostly(|cell| is_name(cell, questions))
    }

    pub fn has_student_numbers(&self) -> bool {
        self.mostly(is_long_number)
    }
}
