//! Tells the heading and the students from the titles, units and totals around them.

use super::cells::{find_link, is_answer, is_name};
use super::heading::{Heading, Subject, Sureness, is_short};
use super::table::{Row, Table, filled};
use super::words::Words;
use super::{Choice, SURE_LENGTH, heading_rows};
use crate::question::Question;
use crate::student_number::is_long_number;
use crate::text::has_digit;
use lockstep_protocol::{Msg, msg};
use lockstep_typed::{excerpt, is_digits};

/// How far down the heading may be.
pub const MOST_TITLES: usize = 20;
const FOOTERS: Words = Words(
    "total totals sum average mean median overallaverage groupaverage pointspossible \
     合计 合計 总计 總計 平均 平均分 平均值 总平均 總平均 总体平均 整體平均",
);
const UNITS: Words = Words("unit units - 单位 單位");

/// The rows of a table, sorted by what they are.
#[derive(Default)]
pub struct Outline {
    pub heading: Option<Row>,
    pub students: Vec<Row>,
    pub skipped: Vec<Row>,
}

pub fn outline(table: Table, questions: &[Question], choice: &Choice) -> Result<Outline, Msg> {
    let is_spaced = table.is_spaced();
    let top = count_above_students(&table.rows);
    let heading_at = heading_rows::find(&table, top, questions, choice);
    let mut rows = table.rows;
    let mut outline = Outline::default();
    let mut heading_rows = Vec::new();
    if let Some(range) = heading_at {
        outline.skipped = rows.drain(..range.start).collect();
        heading_rows = rows.drain(..range.len()).collect();
        let heading = heading_rows::joined(&heading_rows);
        outline.heading = Some(if is_spaced {
            heading_rows::regrouped(heading)
        } else {
            heading
        });
    } else if rows.iter().any(|row| has_digit(&row.concat())) {
        // The last row is never a title, and nor is any row of a list with no numbers at all.
        let candidates = rows[..top.min(rows.len() - 1)].iter();
        let titles = candidates
            .take_while(|row| is_title(row, questions, is_spaced))
            .count();
        outline.skipped = rows.drain(..titles).collect();
    }

    for row in rows {
        // Two exports, pasted one after the other, repeat the heading.
        if heading_rows.contains(&row) {
            continue;
        }
        if is_plain_heading(&row) && !outline.students.is_empty() {
            let text = excerpt(&row.join(" "));
            return Err(msg!("exercises.error.headings", text));
        }
        let is_units = outline.heading.is_some() && outline.students.is_empty() && is_units(&row);
        let is_remark = !is_spaced && !questions.is_empty() && is_remark(&row);
        if is_units || is_remark || is_footer(&row) {
            outline.skipped.push(row);
        } else {
            outline.students.push(row);
        }
    }
    Ok(outline)
}

/// How many rows come before the first that is surely a student's.
fn count_above_students(rows: &[Row]) -> usize {
    let top = &rows[..rows.len().min(MOST_TITLES)];
    let mut count = 0;
    if let Some(heading) = top.iter().position(is_plain_heading) {
        // Above a plain heading, a long number belongs to the course, unless its row is as wide
        // as a student's.
        let width = filled(&top[heading]);
        if top[..heading]
            .iter()
            .all(|row| filled(row) < width || !is_student(row))
        {
            count = heading + 1;
        }
    }
    while count < top.len() && !is_student(&top[count]) {
        count += 1;
    }
    count
}

/// Whether a row has a heading for the students' numbers, and another that we know.
fn is_plain_heading(row: &Row) -> bool {
    let is_number = |cell: &String| is_digits(cell) && cell.len() >= 3;
    let has_numbers =
        row.iter().any(is_number) || row.iter().take(2).any(|cell| is_long_number(cell));
    if row.len() < 2 || has_numbers {
        return false;
    }
    let worded = row.iter().filter(|cell| cell.contains(char::is_alphabetic));
    let headings: Vec<Heading> = worded
        .map(|cell| Heading::read(cell))
        .filter(Heading::is_known)
        .collect();
    let heads_numbers = |heading: &Heading| match heading.subject {
        Subject::Student(sureness) => sureness > Sureness::Counter,
        _ => false,
    };
    headings.len() >= 2 && headings.iter().any(heads_numbers)
}

fn is_student(row: &Row) -> bool {
    let is_number = |cell: &String| is_short(cell) && is_long_number(cell);
    let is_lone_title =
        filled(row) == 1 && row[0].contains(' ') && !row[0].starts_with(char::is_numeric);
    find_link(row).is_some() || (row.iter().any(is_number) && !is_lone_title)
}

/// Whether this is a line such as `Homework 3`, above rows that have no heading.
fn is_title(row: &Row, questions: &[Question], is_spaced: bool) -> bool {
    let cells: Vec<&String> = row.iter().filter(|cell| !cell.is_empty()).collect();
    if !has_digit(&row.concat()) {
        return questions.is_empty()
            || cells.len() == 1
            || cells.iter().all(|cell| is_name(cell, questions));
    }
    if is_spaced {
        let starts_with_words = !cells[0].starts_with(char::is_numeric);
        let numbers = cells.iter().filter(|cell| has_digit(cell)).count();
        let has_student = cells.iter().any(|cell| is_digits(cell) && cell.len() == 3);
        return !has_student
            && (starts_with_words || cells.len() == 1)
            && numbers < questions.len().max(2);
    }
    let is_prose =
        |cell: &&String| !is_answer(cell, questions) && (cell.contains(' ') || !cell.is_ascii());
    !questions.is_empty() && cells.iter().all(is_prose)
}

/// Whether this is a row such as `,,(ns),(%)`, which names no one and has no figure.
fn is_units(row: &Row) -> bool {
    let first = &row[0];
    let names_no_one = first.is_empty() || first.starts_with(['(', '（', '[']) || UNITS.has(first);
    names_no_one && !has_digit(&row.concat())
}

/// Whether this is a line of prose among the rows, such as `Exported on 8 October`.
fn is_remark(row: &Row) -> bool {
    let is_prose =
        row[0].starts_with(char::is_alphabetic) && (row[0].contains(' ') || !row[0].is_ascii());
    filled(row) == 1 && is_prose && !is_long_number(&row[0]) && find_link(row).is_none()
}

/// Whether this is a row of totals, and not that of a student who is called `Sum`.
fn is_footer(row: &Row) -> bool {
    let first = row.iter().find(|cell| !cell.is_empty());
    let is_student_number =
        |cell: &String| is_long_number(cell) && is_digits(cell) && cell.len() >= SURE_LENGTH;
    first.is_some_and(|first| FOOTERS.has(first)) && !row.iter().any(is_student_number)
}
