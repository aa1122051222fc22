//! Tells the heading and the students from the titles, units and totals around them.

use super::cells::{find_link, is_answer, is_name};
use super::heading::{
    Heading, MOST_TITLE_CHARACTERS, SUBHEADING, Subject, Sureness, is_among, is_response, squeezed,
};
use super::table::{Row, Table, cell, filled};
use super::{Choice, ColumnName};
use crate::question::Question;
use crate::student_number::is_long_number;
use crate::text::has_digit;
use lockstep_protocol::{Msg, msg};
use lockstep_typed::{excerpt, is_digits};

/// How far down the heading may be.
const MOST_TITLES: usize = 20;
const FOOTERS: &str = "total totals sum average mean median overallaverage groupaverage pointspossible 合计 合計 总计 \
    總計 平均 平均分 平均值 总平均 總平均 总体平均 整體平均";
const UNITS: &str = "unit units - 单位 單位";
/// Headings of two words, which stay together where spaces part the cells.
const SECOND_WORDS: &str = "id no number name";

#[derive(Default)]
pub struct Outline {
    pub heading: Option<Row>,
    pub students: Vec<Row>,
    pub skipped: Vec<Row>,
}

pub fn outline(table: Table, questions: &[Question], choice: &Choice) -> Result<Outline, Msg> {
    let mut rows = table.rows;
    let is_spaced = table.separator.is_none();
    let top = count_above_students(&rows);
    let mut outline = Outline::default();
    let mut heading_rows = Vec::new();
    if let Some(at) = find_heading(&rows, top, questions, choice, is_spaced) {
        let (first, last) = extent(&rows, at, top);
        outline.skipped = rows.drain(..first).collect();
        heading_rows = rows.drain(..=last - first).collect();
        let heading = joined(&heading_rows);
        outline.heading = Some(if is_spaced {
            regrouped(heading)
        } else {
            heading
        });
    } else {
        let has_numbers = rows.iter().any(|row| has_digit(&row.concat()));
        let is_title = |row: &&Row| has_numbers && is_title(row, questions, is_spaced);
        let titles = rows[..top.min(rows.len().saturating_sub(1))]
            .iter()
            .take_while(is_title)
            .count();
        outline.skipped = rows.drain(..titles).collect();
    }
    for row in rows {
        // Two exports, pasted one after the other, repeat the heading.
        if heading_rows.contains(&row) {
            continue;
        }
        if is_plain_heading(&row) && !outline.students.is_empty() {
            return Err(msg!(
                "exercises.error.headings",
                text = excerpt(&row.join(" "))
            ));
        }
        let is_units = outline.heading.is_some() && outline.students.is_empty() && is_units(&row);
        if is_units || is_footer(&row) || (!is_spaced && !questions.is_empty() && is_remark(&row)) {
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
    // Above a plain heading, a long number belongs to the course, unless its row is as wide as a student's.
    let has_only_titles = |at: &usize| {
        top[..*at]
            .iter()
            .all(|row| filled(row) < filled(&top[*at]) || !is_student(row))
    };
    let start = top
        .iter()
        .position(is_plain_heading)
        .filter(has_only_titles)
        .map_or(0, |at| at + 1);
    start
        + top[start..]
            .iter()
            .take_while(|row| !is_student(row))
            .count()
}

/// A row that has a heading for the students' numbers, and another that we know.
fn is_plain_heading(row: &Row) -> bool {
    let is_number = |cell: &String| is_digits(cell) && cell.len() >= 3;
    if row.len() < 2
        || row.iter().any(is_number)
        || row.iter().take(2).any(|cell| is_long_number(cell))
    {
        return false;
    }
    let worded = row.iter().filter(|cell| cell.contains(char::is_alphabetic));
    let headings: Vec<Heading> = worded
        .map(|cell| Heading::read(cell))
        .filter(Heading::is_known)
        .collect();
    let has_numbers = |heading: &Heading| match heading.subject {
        Subject::Student(sureness) => sureness > Sureness::Counter,
        _ => false,
    };
    headings.len() >= 2 && headings.iter().any(has_numbers)
}

fn is_student(row: &Row) -> bool {
    let is_number =
        |cell: &String| cell.chars().count() <= MOST_TITLE_CHARACTERS && is_long_number(cell);
    let is_lone_title =
        filled(row) == 1 && row[0].contains(' ') && !row[0].starts_with(char::is_numeric);
    find_link(row).is_some() || (row.iter().any(is_number) && !is_lone_title)
}

/// The row above the students that has the most headings that we know.
fn find_heading(
    rows: &[Row],
    top: usize,
    questions: &[Question],
    choice: &Choice,
    is_spaced: bool,
) -> Option<usize> {
    let widest = rows
        .iter()
        .take(2 * MOST_TITLES)
        .map(|row| filled(row))
        .max()?;
    let is_chosen = |cell: &str| {
        let mut names = choice.student.iter().chain(choice.answers.iter().flatten());
        names.any(
            |name| matches!(name, ColumnName::Heading(name) if squeezed(name) == squeezed(cell)),
        )
    };
    let score = |row: &Row| {
        // `2.5` is a heading only in Canvas, and `Note` might be a student's name.
        let is_known = |cell: &&String| {
            is_chosen(cell)
                || (cell.contains(char::is_alphabetic) && Heading::read(cell).is_known())
        };
        let names_someone = |cell: &String| {
            matches!(
                Heading::read(cell).subject,
                Subject::Student(_) | Subject::Name
            )
        };
        let known = row.iter().filter(is_known).count();
        let has_answers = row
            .iter()
            .any(|cell| cell.len() >= 3 && cell.parse::<f64>().is_ok());
        let is_title = row.iter().filter(|cell| !cell.is_empty()).count() == 1 && widest > 1;
        let is_doubtful =
            known == 1 && (has_answers || is_spaced && !row.iter().any(names_someone));
        if is_title || is_doubtful { 0 } else { known }
    };
    let best = (0..top)
        .rev()
        .max_by_key(|&at| score(&rows[at]))
        .filter(|&at| score(&rows[at]) > 0);
    // A heading in words that we do not know is still as wide as the rows below, and has no answer in it.
    let is_unknown_heading = |at: &usize| {
        let row = &rows[*at];
        let is_words =
            |cell: &String| cell.contains(char::is_alphabetic) && !is_answer(cell, questions);
        let is_as_wide = rows.get(at + 1).is_some_and(|next| next.len() == row.len());
        !is_spaced && row.len() > 1 && is_as_wide && !has_digit(&row[0]) && row.iter().all(is_words)
    };
    best.or_else(|| {
        (0..top)
            .find(is_unknown_heading)
            .filter(|_| !questions.is_empty())
    })
}

/// The first and last rows of the heading. 学习通 puts `学生答案` and `得分` in a second row, under each question.
fn extent(rows: &[Row], at: usize, top: usize) -> (usize, usize) {
    let is_lower = |row: &Row| {
        let is_part = |cell: &&String| {
            !has_digit(cell) && (is_response(cell) || Heading::read(cell).subject == Subject::Score)
        };
        row.iter().any(|cell| !has_digit(cell) && is_response(cell))
            && row.iter().filter(is_part).count() >= 2
    };
    let is_upper = |row: &Row| row.iter().skip(1).any(|cell| !cell.is_empty());
    if at + 1 < top && is_lower(&rows[at + 1]) {
        (at, at + 1)
    } else if at > 0 && is_lower(&rows[at]) && is_upper(&rows[at - 1]) {
        (at - 1, at)
    } else {
        (at, at)
    }
}

fn joined(heading_rows: &[Row]) -> Row {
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
        let is_part = is_response(below) || Heading::read(below).subject == Subject::Score;
        heading.push(match below {
            "" => cell(upper, column).to_owned(),
            _ if is_part && !above.is_empty() => [above, below].join(SUBHEADING),
            _ => below.to_owned(),
        });
    }
    heading
}

/// Joins the words of `Student ID`, `First name`, `Question 1` and `Q1 (speedup)` again.
fn regrouped(words: Row) -> Row {
    let mut heading = Row::new();
    for word in words {
        let continues = heading.last().is_some_and(|last: &String| {
            let both = format!("{last} {word}");
            let is_label =
                is_digits(&word) && !has_digit(last) && Heading::read(&both).label.is_some();
            let is_whole = Heading::read(last).is_known() && !is_among("student", last);
            let is_id_number = is_among("idnumber idno matricno matricnumber", &both);
            is_label
                || word.starts_with('(')
                || is_id_number
                || (is_among(SECOND_WORDS, &word) && !is_whole)
        });
        match heading.last_mut() {
            Some(last) if continues => *last = format!("{last} {word}"),
            _ => heading.push(word),
        }
    }
    heading
}

/// A line above rows that have no heading, such as `Homework 3`.
fn is_title(row: &Row, questions: &[Question], is_spaced: bool) -> bool {
    let cells: Vec<&String> = row.iter().filter(|cell| !cell.is_empty()).collect();
    let starts_with_words = !cells[0].starts_with(char::is_numeric);
    if !has_digit(&row.concat()) {
        return questions.is_empty()
            || cells.len() == 1
            || cells.iter().all(|cell| is_name(cell, questions));
    }
    if is_spaced {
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

/// A row such as `,,(ns),(%)`, which names no one and has no figure.
fn is_units(row: &Row) -> bool {
    let is_label =
        |cell: &str| cell.is_empty() || cell.starts_with(['(', '（', '[']) || is_among(UNITS, cell);
    is_label(&row[0]) && !has_digit(&row.concat())
}

/// A line of prose among the rows, such as `Exported on 8 October`.
fn is_remark(row: &Row) -> bool {
    let is_prose =
        row[0].starts_with(char::is_alphabetic) && (row[0].contains(' ') || !row[0].is_ascii());
    filled(row) == 1 && is_prose && !is_long_number(&row[0]) && find_link(row).is_none()
}

fn is_footer(row: &Row) -> bool {
    let first = row
        .iter()
        .find(|cell| !cell.is_empty())
        .map_or("", String::as_str);
    is_among(FOOTERS, first)
        && !row
            .iter()
            .any(|cell| is_long_number(cell) && is_digits(cell) && cell.len() >= 7)
}
