//! A class's answers, as they are pasted or exported.
//!
//! ```text
//! text
//!  │ separator, table
//! rows of cells
//!  │ outline, heading_rows, mend
//! a heading, and the students' rows
//!  │ headed or unheaded
//! columns
//!  │ student or linked, then oddities
//! students
//! ```
//!
//! A wrong seed or a wrong column gives marks that look right and are not. So a row whose student
//! or answers cannot be placed is not marked, and a heading that cannot be placed stops the whole
//! class until the lecturer chooses.

mod cells;
mod headed;
mod heading;
mod heading_rows;
mod likeness;
mod linked;
mod mend;
mod oddities;
mod outline;
mod separator;
mod student;
mod table;
mod unheaded;
mod words;

pub use student::Student;

use crate::question::Question;
use crate::sheet::Sheet;
use crate::text::has_digit;
use cells::{Sample, find_link};
use headed::Placement;
use lockstep_protocol::{Msg, msg};
use lockstep_typed::excerpt;
use serde::Deserialize;
use student::Norm;
use table::{Row, cell};
use unheaded::Shapes;
use words::squeezed;

const MOST_STUDENTS: usize = 2000;
/// How many of each column's cells the lecturer is shown.
const EXAMPLES: usize = 3;
/// No answer has this many digits, so such a cell is a student's number wherever it stands.
const SURE_LENGTH: usize = 7;

/// A column, as the lecturer names it.
#[derive(Clone, Debug, Deserialize)]
#[serde(untagged)]
pub enum ColumnName {
    /// The column's number, from 1.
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

/// Where things are in a row, counting from 0. What could not be placed is `None`.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Columns {
    pub student: Option<usize>,
    pub names: Vec<usize>,
    pub answers: Vec<Option<usize>>,
}

impl Columns {
    /// The doubt to raise if one column would serve for two things.
    fn used_twice(&self) -> Option<Msg> {
        let mut used = Vec::new();
        for &column in self.answers.iter().flatten().chain(&self.student) {
            if used.contains(&column) {
                return Some(msg!("exercises.columns.twice", number = column + 1));
            }
            used.push(column);
        }
        None
    }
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
    /// There is a heading for each column. They are all empty if the rows have no heading.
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
    /// The column of the students' numbers, if the lecturer chose it.
    student: Option<usize>,
    /// The columns of the answers, if the lecturer chose them.
    answers: Option<Vec<usize>>,
}

/// With no questions on `sheet`, this reads a class list. `common_seed` is for a class that all had
/// the same one.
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
        mend::mend_rows(&mut outline, separator, &questions);
        let rows: Vec<&Row> = outline.students.iter().collect();

        let mut read = Self::with_headings(outline.heading.clone().unwrap_or_default(), &rows);
        let student = match &choice.student {
            Some(name) => Some(read.column(name)?),
            None => None,
        };
        let answers = match &choice.answers {
            Some(names) => Some(read.answer_columns(names, questions.len())?),
            None => None,
        };
        let setting = Setting {
            sheet,
            questions,
            common_seed,
            student,
            answers,
        };
        match &outline.heading {
            Some(heading) => read.read_headed(heading, &rows, &setting),
            None => read.read_unheaded(&rows, &setting),
        }

        oddities::note(&mut read.class.students, common_seed.is_some());
        for row in &outline.skipped {
            let text = excerpt(&row.join(" "));
            read.class
                .skipped
                .push(msg!("exercises.class.skipped", text));
        }
        Ok(read)
    }

    pub fn rows(&self) -> usize {
        self.class.students.len()
    }

    /// The students, unless the columns are in doubt.
    pub fn into_class(self) -> Result<Class, Msg> {
        match self.doubt {
            Some(doubt) => Err(doubt),
            None => Ok(self.class),
        }
    }

    /// Starts a table that has a heading, if only an empty one, for each column of its widest row.
    fn with_headings(mut headings: Row, rows: &[&Row]) -> Self {
        let width = rows
            .iter()
            .map(|row| row.len())
            .fold(headings.len(), usize::max);
        headings.resize(width, String::new());
        Self {
            headings,
            links: rows.iter().filter(|row| find_link(row).is_some()).count(),
            ..Self::default()
        }
    }

    /// The index of a column that the lecturer named.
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
            let found = names.len();
            return Err(msg!("exercises.columns.chosen", found, wanted));
        }
        names.iter().map(|name| self.column(name)).collect()
    }

    fn take_examples(&mut self, rows: &[&Row]) {
        for column in 0..self.headings.len() {
            let cells = rows.iter().take(EXAMPLES).map(|row| cell(row, column));
            self.examples.push(cells.map(excerpt).collect());
        }
    }

    fn read_headed(&mut self, heading: &Row, rows: &[&Row], setting: &Setting) {
        self.take_examples(rows);
        let Placement { columns, doubt } = headed::place(heading, rows, setting);
        let doubt = doubt.or_else(|| columns.used_twice());
        let has_digits = |column| Sample::of(rows, column).any(has_digit);
        let norm = Norm {
            width: heading.len(),
            has_words_for_seeds: !columns.student.is_some_and(has_digits),
        };
        for row in rows {
            let student = if let Some(link) = find_link(row) {
                let name = student::name_in(row, &columns);
                // The link itself may be in the column of the names.
                let name = if name.contains("#/") { "" } else { &name };
                linked::student(row, link, name, setting)
            } else if doubt.is_some() {
                let name = student::name_in(row, &columns);
                Student::refused(name, msg!("exercises.class.linkless"))
            } else {
                student::from_cells(row, &columns, &norm, setting)
            };
            self.class.students.push(student);
        }
        // A class that hands in links needs no columns.
        if self.links == 0 {
            self.doubt = doubt;
        }
        self.columns = columns;
    }

    fn read_unheaded(&mut self, rows: &[&Row], setting: &Setting) {
        let shapes = Shapes::place(rows, setting);
        let commonest = shapes.commonest();
        self.take_examples(commonest.map_or(rows, |group| &group.rows));
        self.columns = match commonest.map(|group| &group.columns) {
            Some(Ok(columns)) => columns.clone(),
            _ => Columns {
                student: setting.student,
                names: Vec::new(),
                answers: vec![None; setting.questions.len()],
            },
        };
        self.doubt = self.columns.used_twice();

        let usual_width = commonest.map_or(0, |group| group.rows[0].len());
        // In a class list with no numbers at all, the names are the seeds.
        let is_list_of_names =
            setting.questions.is_empty() && !rows.iter().any(|row| has_digit(&row.concat()));
        let first_column = Columns {
            student: Some(0),
            ..Columns::default()
        };
        for row in rows {
            if let Some(link) = find_link(row) {
                self.class
                    .students
                    .push(linked::student(row, link, "", setting));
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
            self.class
                .students
                .push(match shapes.columns_of(row, setting) {
                    Ok(_) if is_list_of_names => {
                        student::from_cells(row, &first_column, &norm, setting)
                    }
                    Ok(columns) => student::from_cells(row, columns, &norm, setting),
                    Err(problem) => Student::refused(excerpt(&row.join(" ")), problem.clone()),
                });
        }
    }
}
