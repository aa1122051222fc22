//! Places the student and the questions in rows that have no heading.
//!
//! Such a row is a student's number, with any names or a class around it, and then the answers in
//! order. Rows of the same shape are placed together, so that one student's odd answer is not taken
//! for a name.

use super::cells::{Sample, find_link, is_name};
use super::table::{Row, filled};
use super::{Columns, SURE_LENGTH, Setting};
use crate::question::Question;
use crate::student_number::is_long_number;
use crate::text::has_digit;
use lockstep_protocol::{Msg, msg};
use lockstep_typed::is_digits;
use std::collections::BTreeMap;

/// Rows with more besides their answers need a heading, or the lecturer's choice.
const MOST_OTHER_COLUMNS: usize = 30;

/// Rows of one length may still differ in whether they start with a name.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Shape {
    width: usize,
    starts_with_name: bool,
}

impl Shape {
    fn of(row: &Row, setting: &Setting) -> Self {
        Self {
            width: row.len(),
            starts_with_name: is_name(&row[0], &setting.questions),
        }
    }
}

/// The rows of one shape, with their columns or the reason why those cannot be placed.
pub struct Group<'a> {
    pub rows: Vec<&'a Row>,
    pub columns: Result<Columns, Msg>,
}

/// The rows that have no link, grouped by shape.
pub struct Shapes<'a>(BTreeMap<Shape, Group<'a>>);

impl<'a> Shapes<'a> {
    pub fn place(rows: &[&'a Row], setting: &Setting) -> Self {
        let mut by_shape: BTreeMap<Shape, Vec<&Row>> = BTreeMap::new();
        for row in rows.iter().filter(|row| find_link(row).is_none()) {
            by_shape
                .entry(Shape::of(row, setting))
                .or_default()
                .push(row);
        }
        let mut groups = BTreeMap::new();
        for (shape, rows) in by_shape {
            let columns = place(&rows, setting);
            groups.insert(shape, Group { rows, columns });
        }
        Self(groups)
    }

    /// The largest group. Of equally large ones, one that could be placed is preferred.
    pub fn commonest(&self) -> Option<&Group<'a>> {
        self.0
            .values()
            .max_by_key(|group| (group.rows.len(), group.columns.is_ok()))
    }

    /// The columns of one of the rows that were grouped.
    pub fn columns_of(&self, row: &Row, setting: &Setting) -> &Result<Columns, Msg> {
        &self.0[&Shape::of(row, setting)].columns
    }
}

/// Places the columns of `rows`, which are all equally long.
fn place(rows: &[&Row], setting: &Setting) -> Result<Columns, Msg> {
    let questions = &setting.questions;
    let widest = most_filled(rows);
    if widest > questions.len() + MOST_OTHER_COLUMNS && setting.answers.is_none() {
        let wanted = questions.len() + 1;
        return Err(msg!("exercises.class.extra", cells = widest, wanted));
    }
    let samples: Vec<Sample> = (0..rows[0].len())
        .map(|column| Sample::of(rows, column))
        .collect();

    let student = match setting.student {
        Some(chosen) => Some(chosen),
        None => student_column(&samples, questions)?,
    };
    if student.is_none() && setting.common_seed.is_none() && !questions.is_empty() {
        return Err(msg!("exercises.class.nameless"));
    }

    let first = first_answer(&samples, student, questions);
    let mut names = Vec::new();
    for (column, sample) in samples.iter().enumerate().take(first) {
        if Some(column) != student && sample.has_names(questions) {
            names.push(column);
        }
    }
    let answers = match &setting.answers {
        Some(chosen) => chosen.clone(),
        None => answer_columns(rows, &samples, first, questions)?,
    };
    Ok(Columns {
        student,
        names,
        answers: answers.into_iter().map(Some).collect(),
    })
}

fn most_filled(rows: &[&Row]) -> usize {
    rows.iter().map(|row| filled(row)).max().unwrap_or_default()
}

fn student_column(samples: &[Sample], questions: &[Question]) -> Result<Option<usize>, Msg> {
    // This many columns come before the answers, if those end the row.
    let leading = samples.len().saturating_sub(questions.len()).max(1);
    let mut numbered = Vec::new();
    for (column, sample) in samples.iter().enumerate() {
        if sample.mostly(|cell| is_long_number(cell) && (column < leading || is_no_answer(cell))) {
            numbered.push(column);
        }
    }
    // A class may have a long number too, but the same in every row.
    if numbered.len() > 1 {
        numbered.retain(|&column| column < leading && !samples[column].is_constant());
    }
    match numbered[..] {
        [] => Ok(short_number_column(&samples[..leading], questions)),
        [column] => Ok(Some(column)),
        [first, second, ..] => Err(msg!(
            "exercises.class.two-numbers",
            first = first + 1,
            second = second + 1
        )),
    }
}

/// Whether a long number could not be an answer, not even a row of bits.
fn is_no_answer(cell: &str) -> bool {
    let is_one_word = cell.chars().all(char::is_alphanumeric);
    let is_bits = !cell.contains(|digit| ('2'..='9').contains(&digit));
    is_one_word && !is_bits && cell.matches(char::is_numeric).count() >= SURE_LENGTH
}

/// A short number is the student's only where nothing but names come before it.
fn short_number_column(samples: &[Sample], questions: &[Question]) -> Option<usize> {
    for (column, sample) in samples.iter().enumerate() {
        let is_unnamed = column > 0 && sample.is_empty();
        if !is_unnamed && !sample.has_names(questions) {
            // `1.` only numbers a line.
            let has_numbers = sample.mostly(|cell| has_digit(cell) && !cell.ends_with('.'));
            return has_numbers.then_some(column);
        }
    }
    None
}

/// The answers start after the names, and after anything else that there is room to pass over.
fn first_answer(samples: &[Sample], student: Option<usize>, questions: &[Question]) -> usize {
    let mut first = student.map_or(0, |student| student + 1);
    while let Some(sample) = samples.get(first) {
        let has_room = !questions.is_empty() && samples.len() - first > questions.len();
        let can_pass_over = has_room && !sample.is_empty() && !sample.has_answers(questions);
        if !can_pass_over && !sample.has_names(questions) {
            break;
        }
        first += 1;
    }
    first
}

/// The columns from `first` on, without the empty ones and the remarks that are too many.
fn answer_columns(
    rows: &[&Row],
    samples: &[Sample],
    mut first: usize,
    questions: &[Question],
) -> Result<Vec<usize>, Msg> {
    let count = questions.len();
    if count == 0 {
        return Ok(Vec::new());
    }
    let mut end = samples.len();
    let is_remark = |sample: &Sample| !sample.any(has_digit) && !sample.has_answers(questions);
    while end > first + count && is_remark(&samples[end - 1]) {
        end -= 1;
    }

    // In `2024001,3,7,` the 3 may be a class and the last answer blank, or the last comma may be a
    // stray one.
    if let Some(opening) = samples.get(first)
        && opening.all(is_digits)
    {
        let has_spare_cell =
            end < samples.len() && samples[end].is_empty() && !samples[end - 1].is_empty();
        let could_be_class = rows.len() == 1 || opening.is_constant() || opening.is_empty();
        let seems_shifted = end == first + count
            && !opening.is_empty()
            && has_fraction_for_count(&samples[first..end], questions);
        if (has_spare_cell && could_be_class) || seems_shifted {
            return Err(msg!("exercises.class.unsure", column = first + 1));
        }
    }

    while end > first + count && samples[first].is_empty() {
        first += 1;
    }
    if end > first + count {
        let cells = most_filled(rows);
        return Err(msg!("exercises.class.extra", cells, wanted = first + count));
    }
    Ok((first..first + count).collect())
}

/// Whether a question that asks for a whole number would get a column of fractions.
fn has_fraction_for_count(samples: &[Sample], questions: &[Question]) -> bool {
    let is_fraction = |cell: &str| cell.contains('.') && !cell.ends_with('0');
    let mut pairs = samples.iter().zip(questions);
    pairs.any(|(sample, question)| question.is_count() && sample.mostly(is_fraction))
}
