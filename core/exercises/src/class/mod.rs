//! A class's answers, as they are pasted or exported.
//!
//! ```text
//! text ─ table ─▶ cells ─ outline ─▶ heading and rows ─ headed or unheaded ─▶ columns ─ student ─▶ students
//! ```
//!
//! A wrong seed or a wrong column gives marks that look right and are not. So a row whose student or answers cannot
//! be placed is not marked, and a heading that cannot be placed stops the whole class until the lecturer chooses.

mod cells;
mod headed;
mod heading;
mod likeness;
mod mend;
mod outline;
mod student;
mod table;
mod unheaded;

pub use student::Student;

use crate::question::Question;
use crate::sheet::Sheet;
use crate::text::has_digit;
use cells::{Sample, find_link, is_name};
use headed::Headed;
use heading::{Heading, squeezed};
use lockstep_protocol::{Msg, msg};
use lockstep_typed::excerpt;
use serde::Deserialize;
use std::collections::BTreeMap;
use student::Norm;
use table::{Row, cell};

const MOST_STUDENTS: usize = 2000;
/// How many of each column's cells the lecturer is shown.
const EXAMPLES: usize = 3;

/// A column, as the lecturer names it.
#[derive(Clone, Debug, Deserialize)]
#[serde(untagged)]
pub enum ColumnName {
    /// Counting from 1.
    Number(usize),
    Heading(String),
}

/// The columns that the lecturer chose. What is left out is looked for.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub struct Choice {
    pub student: Option<ColumnName>,
    pub answers: Option<Vec<ColumnName>>,
}

/// Where things are in a row, counting from 0. `None` could not be placed.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Columns {
    pub student: Option<usize>,
    pub names: Vec<usize>,
    pub answers: Vec<Option<usize>>,
}

#[derive(Debug, Default)]
pub struct Class {
    pub students: Vec<Student>,
    /// The lines that were taken for titles, units or totals.
    pub skipped: Vec<Msg>,
}

/// A class's rows, with how they were understood.
#[derive(Debug, Default)]
pub struct ClassTable {
    /// One for each column, and empty if the rows have no heading.
    pub headings: Vec<String>,
    /// The first cells of each column.
    pub examples: Vec<Vec<String>>,
    /// Where rows with no heading differ, these are the columns of the commonest kind.
    pub columns: Columns,
    /// How many rows have a link, and so need no columns.
    pub links: usize,
    /// Why no row can be marked until the lecturer chooses columns.
    pub doubt: Option<Msg>,
    class: Class,
}

/// What is known before the rows are looked at.
struct Setting<'a> {
    sheet: &'a Sheet,
    questions: Vec<Question>,
    common_seed: Option<&'a str>,
    /// The columns that the lecturer chose.
    student: Option<usize>,
    answers: Option<Vec<usize>>,
}

/// With no questions on `sheet`, this reads a class list. `common_seed` is for a class that all had the same one.
pub fn read_class(sheet: &Sheet, text: &str, common_seed: Option<&str>) -> Result<Class, Msg> {
    ClassTable::read(sheet, text, common_seed, &Choice::default())?.into_class()
}

impl ClassTable {
    pub fn read(
        sheet: &Sheet,
        text: &str,
        common_seed: Option<&str>,
        choice: &Choice,
    ) -> Result<Self, Msg> {
        let questions = sheet.pose()?;
        let table = table::read_table(text)?;
        let separator = table.separator;
        let mut outline = outline::outline(table, &questions, choice)?;
        match outline.students.len() {
            0 => return Err(msg!("exercises.error.no-rows")),
            1..=MOST_STUDENTS => {}
            _ => return Err(msg!("exercises.error.students", limit = MOST_STUDENTS)),
        }
        mend_rows(&mut outline, separator, &questions);
        let rows: Vec<&Row> = outline.students.iter().collect();
        let width = rows.iter().map(|row| row.len()).max().unwrap_or_default();
        let mut read = Self {
            headings: outline.heading.clone().unwrap_or_default(),
            ..Self::default()
        };
        read.headings
            .resize(width.max(read.headings.len()), String::new());
        read.links = rows.iter().filter(|row| find_link(row).is_some()).count();
        let setting = Setting {
            sheet,
            common_seed,
            student: choice
                .student
                .as_ref()
                .map(|name| read.column(name))
                .transpose()?,
            answers: choice
                .answers
                .as_ref()
                .map(|names| read.answer_columns(names, questions.len()))
                .transpose()?,
            questions,
        };
        match &outline.heading {
            Some(heading) => read.read_headed(heading, &rows, &setting),
            None => read.read_unheaded(&rows, &setting),
        }
        student::note_oddities(&mut read.class.students, common_seed.is_some());
        let skipped = |row: &Row| msg!("exercises.class.skipped", text = excerpt(&row.join(" ")));
        read.class.skipped = outline.skipped.iter().map(skipped).collect();
        Ok(read)
    }

    pub fn rows(&self) -> usize {
        self.class.students.len()
    }

    /// The students, unless the columns are in doubt.
    pub fn into_class(self) -> Result<Class, Msg> {
        self.doubt.map_or(Ok(self.class), Err)
    }

    fn column(&self, name: &ColumnName) -> Result<usize, Msg> {
        let count = self.headings.len();
        let wanted = match name {
            ColumnName::Number(number) if (1..=count).contains(number) => return Ok(number - 1),
            ColumnName::Number(number) => {
                return Err(msg!("exercises.columns.beyond", number = *number, count));
            }
            ColumnName::Heading(wanted) => wanted,
        };
        let found: Vec<usize> = (0..count)
            .filter(|&at| squeezed(&self.headings[at]) == squeezed(wanted))
            .collect();
        match found[..] {
            [column] => Ok(column),
            _ => Err(msg!(
                "exercises.columns.unknown",
                heading = excerpt(wanted),
                count = found.len()
            )),
        }
    }

    fn answer_columns(&self, names: &[ColumnName], wanted: usize) -> Result<Vec<usize>, Msg> {
        if names.len() != wanted {
            return Err(msg!(
                "exercises.columns.chosen",
                found = names.len(),
                wanted
            ));
        }
        names.iter().map(|name| self.column(name)).collect()
    }

    fn show(&mut self, rows: &[&Row]) {
        let examples = |column| {
            rows.iter()
                .take(EXAMPLES)
                .map(|row| excerpt(cell(row, column)))
                .collect()
        };
        self.examples = (0..self.headings.len()).map(examples).collect();
    }

    fn read_headed(&mut self, heading: &Row, rows: &[&Row], setting: &Setting) {
        self.show(rows);
        let (columns, doubt) = Headed::new(heading, rows, setting).place();
        let doubt = doubt.or_else(|| used_twice(&columns));
        let has_digits = |column| Sample::of(rows, column).any(has_digit);
        let norm = Norm {
            width: heading.len(),
            has_words_for_seeds: !columns.student.is_some_and(has_digits),
        };
        for row in rows {
            self.class.students.push(match (find_link(row), &doubt) {
                (Some(link), _) => {
                    let name =
                        Some(student::name_in(row, &columns)).filter(|name| !name.contains("#/"));
                    student::from_link(row, link, name, setting)
                }
                (None, Some(_)) => Student::refused(
                    student::name_in(row, &columns),
                    msg!("exercises.class.linkless"),
                ),
                (None, None) => student::from_cells(row, &columns, &norm, setting),
            });
        }
        // A class that hands in links needs no columns.
        self.doubt = doubt.filter(|_| self.links == 0);
        self.columns = columns;
    }

    fn read_unheaded(&mut self, rows: &[&Row], setting: &Setting) {
        // Rows of one length may still differ in whether they start with a name.
        let shape = |row: &Row| (row.len(), is_name(&row[0], &setting.questions));
        let mut kinds: BTreeMap<(usize, bool), Vec<&Row>> = BTreeMap::new();
        for row in rows.iter().filter(|row| find_link(row).is_none()) {
            kinds.entry(shape(row)).or_default().push(row);
        }
        let placed: BTreeMap<_, _> = kinds
            .iter()
            .map(|(kind, rows)| (kind, unheaded::place(rows, setting)))
            .collect();
        let commonest = kinds
            .iter()
            .max_by_key(|(kind, rows)| (rows.len(), placed[kind].is_ok()));
        self.show(commonest.map_or(rows, |(_, rows)| rows));
        self.columns = commonest
            .and_then(|(kind, _)| placed[kind].clone().ok())
            .unwrap_or_else(|| Columns {
                student: setting.student,
                names: Vec::new(),
                answers: vec![None; setting.questions.len()],
            });
        self.doubt = used_twice(&self.columns);
        let usual_width = commonest.map_or(0, |((width, _), _)| *width);
        let is_list_of_names =
            setting.questions.is_empty() && !rows.iter().any(|row| has_digit(&row.concat()));
        for row in rows {
            if let Some(link) = find_link(row) {
                self.class
                    .students
                    .push(student::from_link(row, link, None, setting));
                continue;
            }
            // The lecturer chose the columns while looking at the commonest kind of row.
            let width = if setting.answers.is_some() {
                usual_width
            } else {
                row.len()
            };
            let norm = Norm {
                width,
                has_words_for_seeds: setting.student.is_some() || is_list_of_names,
            };
            self.class.students.push(match &placed[&shape(row)] {
                Ok(_) if is_list_of_names => {
                    let columns = Columns {
                        student: Some(0),
                        ..Columns::default()
                    };
                    student::from_cells(row, &columns, &norm, setting)
                }
                Ok(columns) => student::from_cells(row, columns, &norm, setting),
                Err(problem) => Student::refused(excerpt(&row.join(" ")), problem.clone()),
            });
        }
    }
}

fn mend_rows(outline: &mut outline::Outline, separator: Option<char>, questions: &[Question]) {
    let heading: Option<Vec<Heading>> = outline
        .heading
        .as_ref()
        .map(|titles| titles.iter().map(|title| Heading::read(title)).collect());
    for row in &mut outline.students {
        if separator.is_none() && !mend::group_by_labels(row, questions.len()) {
            mend::regroup_words(row, questions, heading.is_none());
        }
        match (&heading, separator) {
            (Some(heading), None) => mend::join_spilled_name(row, heading, questions, " "),
            (Some(heading), Some(',')) => mend::join_spilled_name(row, heading, questions, ", "),
            (None, None | Some(',' | ';')) => mend::split_typed(row, questions.len()),
            _ => {}
        }
    }
}

fn used_twice(columns: &Columns) -> Option<Msg> {
    let used: Vec<usize> = columns
        .answers
        .iter()
        .flatten()
        .copied()
        .chain(columns.student)
        .collect();
    let twice = (0..used.len()).find(|&at| used[..at].contains(&used[at]))?;
    Some(msg!("exercises.columns.twice", number = used[twice] + 1))
}
