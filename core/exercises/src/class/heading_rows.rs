//! Finds the rows that head a class's table, and makes one row of them.

use super::cells::is_answer;
use super::heading::{Heading, SUBHEADING, Subject, is_response};
use super::outline::MOST_TITLES;
use super::table::{Row, Table, cell, filled};
use super::words::{Words, squeezed};
use super::{Choice, ColumnName};
use crate::question::Question;
use crate::text::has_digit;
use lockstep_typed::is_digits;
use std::ops::Range;

/// These end a heading of two words, which stays together where spaces part the cells.
const SECOND_WORDS: Words = Words("id no number name");
/// These are one heading, though their first word would be a heading by itself.
const TWO_WORD_HEADINGS: Words = Words("idnumber idno matricno matricnumber");

/// The rows of the heading, if there is one among the first `top`.
pub fn find(
    table: &Table,
    top: usize,
    questions: &[Question],
    choice: &Choice,
) -> Option<Range<usize>> {
    let at = best_known(table, top, choice).or_else(|| first_unknown(table, top, questions))?;
    Some(extent(&table.rows, at, top))
}

/// The first of the rows that have the most headings that we know.
fn best_known(table: &Table, top: usize, choice: &Choice) -> Option<usize> {
    let widths = table
        .rows
        .iter()
        .take(2 * MOST_TITLES)
        .map(|row| filled(row));
    let widest = widths.max()?;
    let mut best = None;
    let mut most_known = 0;
    for (at, row) in table.rows[..top].iter().enumerate() {
        let is_title = row.iter().filter(|cell| !cell.is_empty()).count() == 1 && widest > 1;
        let known = row.iter().filter(|cell| is_known(cell, choice)).count();
        let is_chance = known == 1 && could_be_data(row, table.is_spaced());
        if known > most_known && !is_title && !is_chance {
            best = Some(at);
            most_known = known;
        }
    }
    best
}

/// Whether a cell is a heading that we know, or that the lecturer named. `2.5` is none, though
/// Canvas has such headings.
fn is_known(cell: &str, choice: &Choice) -> bool {
    let mut chosen = choice.student.iter().chain(choice.answers.iter().flatten());
    let is_chosen = chosen.any(|name| match name {
        ColumnName::Heading(name) => squeezed(name) == squeezed(cell),
        ColumnName::Number(_) => false,
    });
    is_chosen || (cell.contains(char::is_alphabetic) && Heading::read(cell).is_known())
}

/// Whether a row with one known heading may be something else, since `Note` might be a student's
/// name.
fn could_be_data(row: &Row, is_spaced: bool) -> bool {
    let is_figure = |cell: &String| cell.len() >= 3 && cell.parse::<f64>().is_ok();
    let names_someone = |cell: &String| {
        matches!(
            Heading::read(cell).subject,
            Subject::Student(_) | Subject::Name
        )
    };
    row.iter().any(is_figure) || (is_spaced && !row.iter().any(names_someone))
}

/// A heading in words that we do not know is still as wide as the rows below, and has no answer in
/// it.
fn first_unknown(table: &Table, top: usize, questions: &[Question]) -> Option<usize> {
    if table.is_spaced() || questions.is_empty() {
        return None;
    }
    let is_words =
        |cell: &String| cell.contains(char::is_alphabetic) && !is_answer(cell, questions);
    (0..top).find(|&at| {
        let row = &table.rows[at];
        let is_as_wide = table
            .rows
            .get(at + 1)
            .is_some_and(|next| next.len() == row.len());
        row.len() > 1 && is_as_wide && !has_digit(&row[0]) && row.iter().all(is_words)
    })
}

/// The rows of the heading that was found in row `at`. 学习通 puts `学生答案` and `得分` in a second row,
/// under each question.
fn extent(rows: &[Row], at: usize, top: usize) -> Range<usize> {
    let is_upper = |row: &Row| row.iter().skip(1).any(|cell| !cell.is_empty());
    if at + 1 < top && is_second_row(&rows[at + 1]) {
        at..at + 2
    } else if at > 0 && is_second_row(&rows[at]) && is_upper(&rows[at - 1]) {
        at - 1..at + 1
    } else {
        at..at + 1
    }
}

fn is_second_row(row: &Row) -> bool {
    let words = || row.iter().filter(|cell| !has_digit(cell));
    words().any(|cell| is_response(cell)) && words().filter(|cell| is_subheading(cell)).count() >= 2
}

/// Whether a cell heads one of the columns that an export has for each question.
fn is_subheading(cell: &str) -> bool {
    is_response(cell) || Heading::read(cell).subject == Subject::Score
}

/// One row from a heading of one row or two.
pub fn joined(heading_rows: &[Row]) -> Row {
    let [upper, lower] = heading_rows else {
        return heading_rows[0].clone();
    };
    let mut heading = Row::new();
    // A merged cell has its text in its first column alone.
    let mut above = "";
    for column in 0..upper.len().max(lower.len()) {
        let below = cell(lower, column);
        if !cell(upper, column).is_empty() {
            above = cell(upper, column);
        }
        heading.push(match below {
            "" => cell(upper, column).to_owned(),
            _ if is_subheading(below) && !above.is_empty() => [above, below].join(SUBHEADING),
            _ => below.to_owned(),
        });
    }
    heading
}

/// Joins the words of `Student ID`, `First name`, `Question 1` and `Q1 (speedup)` again.
pub fn regrouped(words: Row) -> Row {
    let mut heading = Row::new();
    for word in words {
        match heading.last_mut() {
            Some(last) if continues(last, &word) => *last = format!("{last} {word}"),
            _ => heading.push(word),
        }
    }
    heading
}

/// Whether `word` is part of the heading before it.
fn continues(heading: &str, word: &str) -> bool {
    let both = format!("{heading} {word}");
    let is_label = is_digits(word) && !has_digit(heading) && Heading::read(&both).label.is_some();
    let is_complete = Heading::read(heading).is_known() && !Words("student").has(heading);
    is_label
        || word.starts_with('(')
        || TWO_WORD_HEADINGS.has(&both)
        || (SECOND_WORDS.has(word) && !is_complete)
}
