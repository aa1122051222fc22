//! One student, from their row.

use super::cells::is_blank;
use super::heading::Heading;
use super::table::{cell, filled};
use super::{Columns, Setting};
use crate::question::Question;
use crate::sheet::Sheet;
use crate::student_number::{StudentNumber, seed_of, student_number};
use crate::text::{has_digit, unguarded};
use lockstep_protocol::{Msg, msg};
use lockstep_typed::{excerpt, is_digits, normalised};
use std::collections::BTreeMap;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Student {
    pub name: String,
    pub seed: String,
    /// `None` if the row cannot be marked. The note says why.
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

/// The row's number and names, in the order of their columns.
pub fn name_in(row: &[String], columns: &Columns) -> String {
    let mut places: Vec<usize> = columns
        .names
        .iter()
        .copied()
        .chain(columns.student)
        .collect();
    places.sort_unstable();
    let mut parts: Vec<&str> = Vec::new();
    for part in places
        .iter()
        .map(|&column| cell(row, column))
        .filter(|part| !is_blank(part))
    {
        if !parts
            .iter()
            .any(|earlier| earlier.split(' ').any(|word| word == part) || *earlier == part)
        {
            parts.push(part);
        }
    }
    parts.join(" ")
}

/// What the other rows say about how this one should look.
pub struct Norm {
    /// The number of cells.
    pub width: usize,
    /// Whether the seeds are words, as they may be if the lecturer or a heading says so.
    pub has_words_for_seeds: bool,
}

pub fn from_cells(row: &[String], columns: &Columns, norm: &Norm, setting: &Setting) -> Student {
    let name = name_in(row, columns);
    let written = columns.student.map_or("", |column| cell(row, column));
    let seed = match (setting.common_seed, student_number(written)) {
        (Some(common), _) if !name.is_empty() => common.to_owned(),
        (None, StudentNumber::Found(number)) => number,
        (None, StudentNumber::Missing) if norm.has_words_for_seeds && !is_blank(written) => {
            written.to_owned()
        }
        (None, StudentNumber::Several) => {
            return Student::refused(
                name,
                msg!("exercises.class.several", text = excerpt(written)),
            );
        }
        (None, StudentNumber::Rounded) => {
            return Student::refused(
                name,
                msg!("exercises.class.rounded", seed = excerpt(written)),
            );
        }
        _ => return Student::refused(name, msg!("exercises.class.nameless")),
    };
    let places: Vec<usize> = columns.answers.iter().flatten().copied().collect();
    let is_short = places.iter().any(|&column| column >= row.len());
    // A short row with a number for a name has left the name out, and so its answers have moved up.
    let lacks_name = columns
        .names
        .iter()
        .any(|&column| cell(row, column).starts_with(char::is_numeric));
    // One cell too many, even an empty one, may come of the decimal comma in `2024001,2,548,`.
    let is_parted = |(&column, question): (&usize, &Question)| {
        !question.is_count() && is_digits(cell(row, column)) && is_digits(cell(row, column + 1))
    };
    let has_parted_number =
        row.len() > norm.width && places.iter().zip(&setting.questions).any(is_parted);
    let is_long = filled(row) > norm.width || has_parted_number;
    if !places.is_empty() && (is_long || (is_short && lacks_name)) {
        let note = msg!(
            "exercises.class.extra",
            cells = row.len(),
            wanted = norm.width
        );
        return Student {
            seed,
            ..Student::refused(name, note)
        };
    }
    if !places.is_empty() && places.iter().all(|&column| column >= row.len()) {
        return Student {
            seed,
            ..Student::refused(name, msg!("exercises.class.answerless"))
        };
    }
    let mut answers = Vec::new();
    for (&column, question) in in_order_of_labels(row, places)
        .iter()
        .zip(&setting.questions)
    {
        let answer = cell(row, column);
        answers.push(match question.starter() {
            _ if is_blank(answer) => String::new(),
            // Canvas puts a backslash before each comma of an answer.
            None => answer.replace("\\,", ","),
            Some(_) => answer.to_owned(),
        });
    }
    Student {
        name,
        seed,
        answers: Some(answers),
        note: is_short.then(|| msg!("exercises.class.short")),
    }
}

/// Follows a student who wrote `Q2: 6, Q1: 2.5`, if every answer has its number.
fn in_order_of_labels(row: &[String], places: Vec<usize>) -> Vec<usize> {
    let label = |column: usize| {
        let text = cell(row, column);
        if !text.starts_with(['q', 'Q', '第']) {
            return None;
        }
        // 第2步 is an answer, and no label.
        Heading::read(text)
            .label
            .filter(|_| text.contains([':', '：', '=', '题', '題']))
            .map(|label| label.number)
    };
    let labels: Vec<Option<usize>> = places.iter().map(|&column| label(column)).collect();
    let labelled = |number| {
        labels
            .iter()
            .position(|label| *label == Some(number))
            .map(|at| places[at])
    };
    let ordered: Option<Vec<usize>> = (1..=places.len()).map(labelled).collect();
    ordered.unwrap_or(places)
}

/// A row whose cell at `column` has a link. `name` is who the row says that it is, if the columns tell.
pub fn from_link(
    row: &[String],
    column: usize,
    name: Option<String>,
    setting: &Setting,
) -> Student {
    let (before, link) = row[column].split_once("#/").unwrap_or_default();
    let link = link
        .split([' ', '\n', '>', '"', ')', ']', '。', '，'])
        .next()
        .unwrap_or_default();
    // A name may share the link's cell, before the site's address.
    let address = before
        .find("http")
        .or_else(|| before.find("file:"))
        .or_else(|| before.rfind(' '));
    let beside = before[..address.unwrap_or(0)].trim_matches([' ', ':', '：', '<', '(', '[', '"']);
    let name = name.filter(|name| !name.is_empty()).unwrap_or_else(|| {
        let others = row[..column]
            .iter()
            .map(String::as_str)
            .chain([beside])
            .filter(|cell| !cell.is_empty());
        others.collect::<Vec<_>>().join(" ")
    });
    let questions = &setting.sheet.questions;
    let given = match Sheet::from_link(&format!("#/{link}")) {
        Ok(given) if questions.is_empty() || given.questions == *questions => given,
        Ok(_) => return Student::refused(name, msg!("exercises.class.other-sheet")),
        Err(problem) => return Student::refused(name, problem),
    };
    let seed = setting
        .common_seed
        .map_or(given.seed.clone(), str::to_owned);
    if unguarded(&seed).is_empty() {
        return Student::refused(name, msg!("exercises.class.seedless"));
    }
    let number = |text: &str| normalised(&seed_of(text));
    let is_odd = match setting.common_seed {
        Some(common) => normalised(common) != normalised(&given.seed),
        None => {
            let mut written = name.split(' ').chain([&*name]);
            has_digit(&name) && !written.any(|text| number(text) == number(&given.seed))
        }
    };
    Student {
        name: if name.is_empty() {
            given.seed.clone()
        } else {
            name
        },
        note: is_odd.then(|| msg!("exercises.class.other-seed", seed = excerpt(&given.seed))),
        seed,
        answers: Some(given.answers),
    }
}

/// Notes a student who comes twice, numbers that only count the rows, and one not as long as nearly all the others.
pub fn note_oddities(students: &mut [Student], has_common_seed: bool) {
    let mut lengths: BTreeMap<usize, usize> = BTreeMap::new();
    for student in students.iter().filter(|student| student.answers.is_some()) {
        *lengths.entry(student.seed.len()).or_default() += 1;
    }
    let marked: usize = lengths.values().sum();
    let usual = lengths
        .into_iter()
        .find(|&(length, count)| length >= 5 && count >= 4 && 5 * count >= 4 * marked);
    let counts_rows = !has_common_seed
        && students.iter().zip(1_usize..).all(|(student, place)| {
            student.seed == place.to_string() && student.name != student.seed
        });
    let mut first_places = BTreeMap::new();
    for (student, place) in students
        .iter_mut()
        .zip(1_usize..)
        .filter(|(student, _)| student.answers.is_some())
    {
        let who = if has_common_seed {
            &student.name
        } else {
            &student.seed
        };
        let first = *first_places.entry(normalised(who)).or_insert(place);
        if student.note.is_some() {
            continue;
        }
        if first < place {
            student.note = Some(msg!("exercises.class.repeated", first));
        } else if counts_rows {
            student.note = Some(msg!("exercises.class.counter"));
        } else if let Some((length, _)) = usual.filter(|(length, _)| *length != student.seed.len())
        {
            student.note = Some(msg!("exercises.class.length", length));
        }
    }
}
