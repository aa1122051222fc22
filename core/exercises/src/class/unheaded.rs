//! Places the student and the questions in rows that have no heading.
//!
//! Such a row is a student's number, with any names or a class around it, and then the answers in order. Rows of the
//! same shape are placed together, so that one student's odd answer is not taken for a name.

use super::cells::{Sample, is_answer, is_name};
use super::table::{Row, filled};
use super::{Columns, Setting};
use crate::student_number::is_long_number;
use crate::text::has_digit;
use lockstep_protocol::{Msg, msg};
use lockstep_typed::is_digits;

/// No answer has this many digits, so such a cell is a student's number wherever it stands.
const SURE_LENGTH: usize = 7;
/// Rows with more besides their answers need a heading, or the lecturer's choice.
const MOST_OTHER_COLUMNS: usize = 30;

/// `rows` are all equally long.
pub fn place(rows: &[&Row], setting: &Setting) -> Result<Columns, Msg> {
    let questions = &setting.questions;
    let widest = rows.iter().map(|row| filled(row)).max().unwrap_or_default();
    if widest > questions.len() + MOST_OTHER_COLUMNS && setting.answers.is_none() {
        return Err(msg!(
            "exercises.class.extra",
            cells = widest,
            wanted = questions.len() + 1
        ));
    }
    let samples: Vec<Sample> = (0..rows[0].len())
        .map(|column| Sample::of(rows, column))
        .collect();
    let has_names = |column: &usize| samples[*column].mostly(|cell| is_name(cell, questions));
    let student = match setting.student {
        Some(chosen) => Some(chosen),
        None => student(&samples, setting)?,
    };
    if student.is_none() && setting.common_seed.is_none() && !questions.is_empty() {
        return Err(msg!("exercises.class.nameless"));
    }
    // The answers start after the names, and after anything else that there is room to pass over.
    let mut first = student.map_or(0, |student| student + 1);
    while first < samples.len() {
        let has_room = samples.len() - first > questions.len();
        let is_other =
            !samples[first].is_empty() && !samples[first].any(|cell| is_answer(cell, questions));
        if !(has_names(&first) || has_room && is_other && !questions.is_empty()) {
            break;
        }
        first += 1;
    }
    let names = (0..first.min(samples.len()))
        .filter(|column| Some(*column) != student)
        .filter(has_names)
        .collect();
    let answers = match &setting.answers {
        Some(chosen) => chosen.clone(),
        None => answers(rows, &samples, first, setting)?,
    };
    Ok(Columns {
        student,
        names,
        answers: answers.into_iter().map(Some).collect(),
    })
}

fn student(samples: &[Sample], setting: &Setting) -> Result<Option<usize>, Msg> {
    let leading = samples.len().saturating_sub(setting.questions.len()).max(1);
    let is_no_answer = |cell: &str| {
        let is_one_word = cell.chars().all(char::is_alphanumeric);
        let is_bits = !cell.contains(|digit| ('2'..='9').contains(&digit));
        is_one_word && !is_bits && cell.matches(char::is_numeric).count() >= SURE_LENGTH
    };
    let has_numbers = |column: &usize| {
        samples[*column]
            .mostly(|cell| is_long_number(cell) && (*column < leading || is_no_answer(cell)))
    };
    let mut numbered: Vec<usize> = (0..samples.len()).filter(has_numbers).collect();
    // A class may have a long number too, but the same in every row.
    if numbered.len() > 1 {
        numbered.retain(|&column| column < leading && !samples[column].is_constant());
    }
    match numbered[..] {
        [column] => return Ok(Some(column)),
        [first, second, ..] => {
            return Err(msg!(
                "exercises.class.two-numbers",
                first = first + 1,
                second = second + 1
            ));
        }
        [] => {}
    }
    // A short number counts only where nothing but names come before it.
    let is_before = |column: &usize| {
        let is_unnamed = *column > 0 && samples[*column].is_empty();
        is_unnamed || samples[*column].mostly(|cell| is_name(cell, &setting.questions))
    };
    let column = (0..leading).find(|column| !is_before(column));
    Ok(column
        .filter(|&column| samples[column].mostly(|cell| has_digit(cell) && !cell.ends_with('.'))))
}

/// The columns from `first` on, without the empty ones and the remarks that are too many.
fn answers(
    rows: &[&Row],
    samples: &[Sample],
    mut first: usize,
    setting: &Setting,
) -> Result<Vec<usize>, Msg> {
    let count = setting.questions.len();
    if count == 0 {
        return Ok(Vec::new());
    }
    let mut end = samples.len();
    let is_remark = |sample: &Sample| {
        !sample.any(has_digit) && !sample.any(|cell| is_answer(cell, &setting.questions))
    };
    while end > first + count && is_remark(&samples[end - 1]) {
        end -= 1;
    }
    // In `2024001,3,7,` the 3 may be a class and the last answer blank, or the last comma may be a stray one.
    if let Some(opening) = samples
        .get(first)
        .filter(|opening| !opening.any(|cell| !is_digits(cell)))
    {
        let has_spare_cell =
            end < samples.len() && samples[end].is_empty() && !samples[end - 1].is_empty();
        let could_be_class = rows.len() == 1 || opening.is_constant() || opening.is_empty();
        let has_fraction = |column: usize| {
            samples[column].mostly(|cell| cell.contains('.') && !cell.ends_with('0'))
        };
        let misfits = (first..end)
            .zip(&setting.questions)
            .any(|(column, question)| question.is_count() && has_fraction(column));
        if (has_spare_cell && could_be_class)
            || (misfits && end == first + count && !opening.is_empty())
        {
            return Err(msg!("exercises.class.unsure", column = first + 1));
        }
    }
    while end > first + count && samples[first].is_empty() {
        first += 1;
    }
    if end > first + count {
        let cells = rows.iter().map(|row| filled(row)).max().unwrap_or_default();
        return Err(msg!("exercises.class.extra", cells, wanted = first + count));
    }
    Ok((first..first + count).collect())
}
