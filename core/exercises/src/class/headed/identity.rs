//! Which columns say whose row it is: the student's number, and the names.

use super::Column;
use crate::class::SURE_LENGTH;
use crate::class::heading::{Subject, Sureness};
use crate::class::table::{Row, cell};
use crate::class::words::Words;
use crate::student_number::{is_long_number, seed_of};
use crate::text::has_digit;
use lockstep_protocol::{Msg, msg};
use lockstep_typed::{excerpt, normalised};

/// Beside these, `id` is Canvas's own number for the student.
const CANVAS_HEADINGS: Words = Words("sisid sisuserid sectionid sectionids ncorrect");

/// The columns with this subject that have anything in them.
fn with_subject<'a>(columns: &'a [Column], subject: Subject) -> Vec<&'a Column<'a>> {
    let is_wanted = |column: &&Column| column.is_headed(subject) && !column.sample.is_empty();
    columns.iter().filter(is_wanted).collect()
}

/// The column that has the seeds. The surest heading wins.
pub fn student_column(columns: &[Column], rows: &[&Row]) -> Result<usize, Msg> {
    for sureness in [Sureness::Seed, Sureness::StudentNumber] {
        let found = with_subject(columns, Subject::Student(sureness));
        if !found.is_empty() {
            return agreed(&found, rows);
        }
    }

    let mut found = likely_student_columns(columns);
    if found.is_empty() {
        return Err(msg!("exercises.columns.no-student"));
    }
    if found
        .iter()
        .any(|column| column.sample.has_student_numbers())
    {
        found.retain(|column| column.sample.has_student_numbers());
    }
    // A column that we have no word for may hold the real numbers.
    let is_sure_number = |cell: &str| is_long_number(cell) && cell.len() >= SURE_LENGTH;
    for column in with_subject(columns, Subject::Open) {
        if !column.is_question() && column.sample.mostly(is_sure_number) {
            found.push(column);
        }
    }
    agreed(&found, rows)
}

/// The columns that may have the students' numbers, where no heading plainly says so. An export's
/// own `ID` is not one of them: it counts the rows, or names the accounts.
fn likely_student_columns<'a>(columns: &'a [Column]) -> Vec<&'a Column<'a>> {
    let is_canvas = columns
        .iter()
        .any(|column| CANVAS_HEADINGS.has(column.title));
    let is_export = !with_subject(columns, Subject::Time).is_empty();
    let has_empty_number_column = columns.iter().any(|column| {
        column.is_headed(Subject::Student(Sureness::StudentNumber)) && column.sample.is_empty()
    });
    let is_likely = |column: &&Column| {
        if column.is_headed(Subject::Student(Sureness::Account)) {
            if is_canvas && Words("id").has(column.title) {
                return false;
            }
            // In a lecturer's own table, even short numbers under `ID` are the students'.
            if !is_export && Words("id number").has(column.title) {
                return !has_empty_number_column && !column.sample.is_empty();
            }
        }
        let says_who = column.asks_for_number() || column.is_headed(Subject::Name);
        says_who && column.sample.has_student_numbers()
    };
    columns.iter().filter(is_likely).collect()
}

/// The first of the columns, if they all have the same numbers.
fn agreed(found: &[&Column], rows: &[&Row]) -> Result<usize, Msg> {
    let seed = |row: &Row, column: &Column| normalised(&seed_of(cell(row, column.index)));
    let chosen = found[0];
    for other in &found[1..] {
        if rows.iter().any(|row| seed(row, other) != seed(row, chosen)) {
            let first = excerpt(chosen.title);
            let second = excerpt(other.title);
            return Err(msg!("exercises.columns.two-students", first, second));
        }
    }
    Ok(chosen.index)
}

/// The columns, other than `student`, that say who a row is: its names, and beside a seed also its
/// number.
pub fn name_columns(columns: &[Column], student: Option<usize>) -> Vec<usize> {
    let is_student = |column: &Column| Some(column.index) == student;
    let mut names = with_subject(columns, Subject::Name);
    let seeds = with_subject(columns, Subject::Student(Sureness::Seed));
    if seeds.into_iter().any(is_student) {
        names.extend(with_subject(
            columns,
            Subject::Student(Sureness::StudentNumber),
        ));
    }
    if names.is_empty()
        && student.is_none()
        && let Some(account) = account_column(columns)
    {
        names.push(account);
    }
    names.retain(|column| !is_student(column));
    names.iter().map(|column| column.index).collect()
}

/// A column of user names or of email addresses, which will do where there are no names.
fn account_column<'a>(columns: &'a [Column]) -> Option<&'a Column<'a>> {
    for column in with_subject(columns, Subject::Student(Sureness::Account)) {
        if column
            .sample
            .mostly(|cell| cell.contains('@') || !has_digit(cell))
        {
            return Some(column);
        }
    }
    let mut others = with_subject(columns, Subject::Other).into_iter();
    others.find(|column| column.sample.any(|cell| cell.contains('@')))
}
