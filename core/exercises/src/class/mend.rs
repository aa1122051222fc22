//! Puts cells together again that a space or a comma parted, and parts those that ran together.

use super::cells::{find_link, is_answer, is_name};
use super::heading::{Heading, Subject};
use super::outline::Outline;
use super::table::Row;
use crate::question::Question;
use crate::student_number::is_long_number;
use crate::text::has_digit;
use lockstep_typed::normalised;

/// A row with more words than this for each cell is no row of answers, however they are joined.
const MOST_WORDS_A_CELL: usize = 5;
/// Besides its answers, a row may have a cell each for a number, a name and a class.
const OTHER_CELLS: usize = 3;
/// These words come before their number, so they are never the unit of the one before.
const LEADING_WORDS: [&str; 6] = ["round", "step", "processor", "output", "node", "第"];
const COLONS: [char; 2] = [':', '：'];

/// Mends every student's row. With no `separator`, it was spaces that parted the cells.
pub fn mend_rows(outline: &mut Outline, separator: Option<char>, questions: &[Question]) {
    let read_all = |titles: &Row| titles.iter().map(|title| Heading::read(title)).collect();
    let heading: Option<Vec<Heading>> = outline.heading.as_ref().map(read_all);
    for row in &mut outline.students {
        if separator.is_none() && !group_by_labels(row, questions.len()) {
            // Under a heading, the parts of a name may each have a column.
            let joins_names = heading.is_none();
            regroup_words(row, questions, joins_names);
        }
        match (&heading, separator) {
            (Some(heading), None) => join_spilled_name(row, heading, questions, " "),
            (Some(heading), Some(',')) => join_spilled_name(row, heading, questions, ", "),
            (None, None | Some(',' | ';')) => split_typed(row, questions.len()),
            _ => {}
        }
    }
}

/// Where spaces part the cells, makes one cell of what follows each label of
/// `2024001 Q1: 2.5 Q2: 6 steps`. It returns false, and changes nothing, unless each of the `count`
/// questions has its label.
fn group_by_labels(row: &mut Row, count: usize) -> bool {
    let Some(student) = row.iter().position(|word| is_long_number(word)) else {
        return false;
    };
    let mut starts = Vec::new();
    for (at, word) in row.iter().enumerate().skip(student + 1) {
        if is_label(word, starts.len() + 1) {
            starts.push(at);
        }
    }
    if count == 0 || starts.len() != count {
        return false;
    }
    let mut answers = Row::new();
    for &start in starts.iter().rev() {
        let labelled = row.split_off(start);
        answers.insert(0, labelled[1..].join(" "));
    }
    row.append(&mut answers);
    true
}

fn is_label(word: &str, number: usize) -> bool {
    let labels = [
        format!("q{number}"),
        format!("({number})"),
        format!("{number})"),
        format!("第{number}题"),
        format!("第{number}題"),
    ];
    labels.contains(&normalised(word))
}

/// Where spaces part the cells, joins the words of `Ann Lee`, of `6 steps` and of `round 7`.
fn regroup_words(row: &mut Row, questions: &[Question], joins_names: bool) {
    if row.len() > MOST_WORDS_A_CELL * (questions.len() + OTHER_CELLS) {
        return;
    }
    let mut words = std::mem::take(row).into_iter().peekable();
    while let Some(mut word) = words.next() {
        if let Some(next) = words.peek()
            && leads_to_number(&word, next, row, questions)
        {
            word = format!("{word} {next}");
            words.next();
        }
        let is_one_name = |last: &String| is_name(last, questions) && is_name(&word, questions);
        let continues = (joins_names && row.last().is_some_and(is_one_name))
            || (is_bare(&word, questions) && is_unit(&word, row, questions));
        match row.last_mut() {
            Some(last) if continues => *last = format!("{last} {word}"),
            _ => row.push(word),
        }
    }
}

/// Whether a word is no answer by itself, and has no number.
fn is_bare(word: &str, questions: &[Question]) -> bool {
    !has_digit(word) && !is_answer(word, questions)
}

/// Whether `word` and `next` are one answer, such as `round 7`. `cells` are those before them.
fn leads_to_number(word: &str, next: &str, cells: &[String], questions: &[Question]) -> bool {
    let follows_student = cells.iter().any(|cell| has_digit(cell));
    // A lower-case word is no name, so it may belong to the number after it.
    let is_no_name = word.starts_with(|first: char| first.is_lowercase() || first == '第');
    follows_student
        && is_no_name
        && has_digit(next)
        && is_bare(word, questions)
        && !is_unit(word, cells, questions)
        && is_answer(&format!("{word} {next}"), questions)
}

/// Whether `word` is the unit of the answer in the last of `cells`. The first number of a row is
/// the student's, and has none.
fn is_unit(word: &str, cells: &[String], questions: &[Question]) -> bool {
    let [earlier @ .., last] = cells else {
        return false;
    };
    let follows_student = earlier.iter().any(|cell| has_digit(cell));
    follows_student
        && has_digit(last)
        && !is_long_number(last)
        && !LEADING_WORDS.contains(&word)
        && is_answer(&format!("{last} {word}"), questions)
}

/// Parts `2024001: 2.5`, and the answers that a full-width comma parts in a row of plain ones.
fn split_typed(row: &mut Row, count: usize) {
    if row.len() > count || find_link(row).is_some() {
        return;
    }
    let commas: &[char] = if row.len() == 1 {
        &['，', '、']
    } else {
        &['，']
    };
    for cell in std::mem::take(row) {
        row.extend(cell.split(commas).map(|part| part.trim().to_owned()));
    }
    if row.len() <= count + 1 {
        split_at_colon(row);
    }
}

/// Parts the first cell that has a colon, if the student's number comes before that colon.
fn split_at_colon(row: &mut Row) {
    for at in 0..row.len() {
        let Some((student, answer)) = row[at].split_once(COLONS) else {
            continue;
        };
        if row[..at].iter().any(|cell| is_long_number(cell)) || is_long_number(student) {
            let parts = [student.trim().to_owned(), answer.trim().to_owned()];
            row.splice(at..=at, parts);
        }
        return;
    }
}

/// Under a heading, joins a name such as `Chen, Y` that has spilled into the next column. `gap` is
/// what parted it.
fn join_spilled_name(row: &mut Row, heading: &[Heading], questions: &[Question], gap: &str) {
    let subject = |column: usize| heading.get(column).map(|title| title.subject);
    let holds_names = |column: usize| subject(column) == Some(Subject::Name);
    let is_last_name = |&column: &usize| holds_names(column) && !holds_names(column + 1);
    let Some(name) = (0..heading.len()).find(is_last_name) else {
        return;
    };
    // Where spaces part the cells, a blank last answer leaves no cell, so the row need not be too
    // long.
    let answers_follow = subject(name + 1) == Some(Subject::Open);
    let width = if gap == " " && answers_follow {
        name + 1
    } else {
        heading.len()
    };
    while row.len() > width && is_name(&row[name + 1], questions) {
        let rest = row.remove(name + 1);
        row[name] = [&*row[name], &rest].join(gap);
    }
}
