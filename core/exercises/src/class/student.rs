//! One student, from the cells of their row.

use super::cells::is_blank;
use super::heading::Heading;
use super::table::{cell, filled};
use super::{Columns, Setting};
use crate::question::Question;
use crate::student_number::{StudentNumber, student_number};
use lockstep_protocol::{Msg, msg};
use lockstep_typed::{excerpt, is_digits};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Student {
    pub name: String,
    pub seed: String,
    /// There are no answers if the row cannot be marked. The note then says why.
    pub answers: Option<Vec<String>>,
    pub note: Option<Msg>,
}

impl Student {
    pub fn refused(name: String, note: Msg) -> Self {
        Self {
            name,
            note: Some(note),
            ..Self::default()
        }
    }
}

/// What the other rows say about how this one should look.
pub struct Norm {
    /// The number of cells.
    pub width: usize,
    /// Whether the seeds are words, as they may be if the lecturer or a heading says so.
    pub has_words_for_seeds: bool,
}

/// The row's number and names, in the order of their columns, and each only once.
pub fn name_in(row: &[String], columns: &Columns) -> String {
    let mut places = columns.names.clone();
    places.extend(columns.student);
    places.sort_unstable();
    let mut parts: Vec<&str> = Vec::new();
    for column in places {
        let part = cell(row, column);
        let includes_part =
            |earlier: &&str| *earlier == part || earlier.split(' ').any(|word| word == part);
        if !is_blank(part) && !parts.iter().any(includes_part) {
            parts.push(part);
        }
    }
    parts.join(" ")
}

pub fn from_cells(row: &[String], columns: &Columns, norm: &Norm, setting: &Setting) -> Student {
    let name = name_in(row, columns);
    let written = columns.student.map_or("", |column| cell(row, column));
    let seed = match seed(written, &name, norm, setting) {
        Ok(seed) => seed,
        Err(note) => return Student::refused(name, note),
    };
    let mut student = Student {
        name,
        seed,
        ..Student::default()
    };

    let places: Vec<usize> = columns.answers.iter().flatten().copied().collect();
    if let Some(note) = misfit(row, columns, &places, norm, setting) {
        student.note = Some(note);
        return student;
    }
    if places.iter().any(|&column| column >= row.len()) {
        student.note = Some(msg!("exercises.class.short"));
    }
    let places = in_order_of_labels(row, &places).unwrap_or(places);
    let mut answers = Vec::new();
    for (&column, question) in places.iter().zip(&setting.questions) {
        answers.push(answer(cell(row, column), question));
    }
    student.answers = Some(answers);
    student
}

/// The seed of a student whose cell for a number has `written`, or why there is none.
fn seed(written: &str, name: &str, norm: &Norm, setting: &Setting) -> Result<String, Msg> {
    match (setting.common_seed, student_number(written)) {
        (Some(common), _) if !name.is_empty() => Ok(common.to_owned()),
        (None, StudentNumber::Found(number)) => Ok(number),
        (None, StudentNumber::Missing) if norm.has_words_for_seeds && !is_blank(written) => {
            Ok(written.to_owned())
        }
        (None, StudentNumber::Several) => {
            Err(msg!("exercises.class.several", text = excerpt(written)))
        }
        (None, StudentNumber::Rounded) => {
            Err(msg!("exercises.class.rounded", seed = excerpt(written)))
        }
        _ => Err(msg!("exercises.class.nameless")),
    }
}

/// Why the row's answers cannot be trusted to be in the columns `places`, if they cannot.
fn misfit(
    row: &[String],
    columns: &Columns,
    places: &[usize],
    norm: &Norm,
    setting: &Setting,
) -> Option<Msg> {
    if places.is_empty() {
        return None;
    }
    let is_missing = |&column: &usize| column >= row.len();
    // A short row with a number for a name has left the name out, and so its answers have moved up.
    let has_number = |&column: &usize| cell(row, column).starts_with(char::is_numeric);
    let lacks_name = places.iter().any(is_missing) && columns.names.iter().any(has_number);
    // One cell too many, even an empty one, may come of the decimal comma in `2024001,2,548,`.
    let is_parted = |(&column, question): (&usize, &Question)| {
        !question.is_count() && is_digits(cell(row, column)) && is_digits(cell(row, column + 1))
    };
    let has_parted_number =
        row.len() > norm.width && places.iter().zip(&setting.questions).any(is_parted);
    if filled(row) > norm.width || has_parted_number || lacks_name {
        let cells = row.len();
        return Some(msg!("exercises.class.extra", cells, wanted = norm.width));
    }
    if places.iter().all(is_missing) {
        return Some(msg!("exercises.class.answerless"));
    }
    None
}

fn answer(cell: &str, question: &Question) -> String {
    let is_program = question.starter().is_some();
    if is_blank(cell) {
        String::new()
    } else if is_program {
        cell.to_owned()
    } else {
        // Canvas puts a backslash before each comma of an answer.
        cell.replace("\\,", ",")
    }
}

/// Follows a student who wrote `Q2: 6, Q1: 2.5`, if every answer has its number.
fn in_order_of_labels(row: &[String], places: &[usize]) -> Option<Vec<usize>> {
    let labels: Vec<Option<usize>> = places
        .iter()
        .map(|&column| label_in(cell(row, column)))
        .collect();
    let mut ordered = Vec::new();
    for number in 1..=places.len() {
        let at = labels.iter().position(|&label| label == Some(number))?;
        ordered.push(places[at]);
    }
    Some(ordered)
}

/// The number of the question that an answer says that it is for. 第2步 is an answer, and no label.
fn label_in(answer: &str) -> Option<usize> {
    if !answer.starts_with(['q', 'Q', '第']) || !answer.contains([':', '：', '=', '题', '題']) {
        return None;
    }
    Heading::read(answer).label_number()
}
