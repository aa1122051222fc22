//! Puts cells together again that a space or a comma parted, and parts those that ran together.

use super::cells::{find_link, is_answer, is_name};
use super::heading::{Heading, Subject};
use super::table::Row;
use crate::question::Question;
use crate::student_number::is_long_number;
use crate::text::has_digit;
use lockstep_typed::normalised;

/// A row with more words than this for each cell is no row of answers, however they are joined.
const MOST_WORDS_A_CELL: usize = 5;

/// Where spaces part the cells, makes one cell of what follows each label of `2024001 Q1: 2.5 Q2: 6 steps`. It returns
/// false, and changes nothing, unless each of the `count` questions has its label.
pub fn group_by_labels(row: &mut Row, count: usize) -> bool {
    let Some(student) = row.iter().position(|word| is_long_number(word)) else {
        return false;
    };
    let mut starts = Vec::new();
    for (at, word) in row.iter().enumerate().skip(student + 1) {
        let number = starts.len() + 1;
        let labels = [
            format!("q{number}"),
            format!("({number})"),
            format!("{number})"),
            format!("第{number}题"),
            format!("第{number}題"),
        ];
        if labels.contains(&normalised(word)) {
            starts.push(at);
        }
    }
    if count == 0 || starts.len() != count {
        return false;
    }
    let mut answers = Row::new();
    for &start in starts.iter().rev() {
        answers.insert(0, row.split_off(start)[1..].join(" "));
    }
    row.append(&mut answers);
    true
}

/// Where spaces part the cells, joins the words of `Ann Lee`, of `6 steps` and of `round 7`.
pub fn regroup_words(row: &mut Row, questions: &[Question], joins_names: bool) {
    if row.len() > MOST_WORDS_A_CELL * (questions.len() + 3) {
        return;
    }
    let mut cells = Row::new();
    let mut words = row.drain(..).peekable();
    while let Some(mut word) = words.next() {
        let has_student = cells.iter().any(|cell| has_digit(cell));
        let is_bare = |word: &str| !has_digit(word) && !is_answer(word, questions);
        // A lower-case word is no name, so it may belong to the number after it.
        let leads_number =
            |next: &String| has_digit(next) && is_answer(&format!("{word} {next}"), questions);
        if has_student
            && is_bare(&word)
            && word.starts_with(|first: char| first.is_lowercase() || first == '第')
            && !cells
                .last()
                .is_some_and(|last| takes_unit(last, &word, &cells, questions))
            && let Some(next) = words.next_if(leads_number)
        {
            word = format!("{word} {next}");
        }
        let continues = cells.last().is_some_and(|last| {
            let is_one_name = joins_names && is_name(last, questions) && is_name(&word, questions);
            is_one_name || (is_bare(&word) && takes_unit(last, &word, &cells, questions))
        });
        match cells.last_mut() {
            Some(last) if continues => *last = format!("{last} {word}"),
            _ => cells.push(word),
        }
    }
    drop(words);
    *row = cells;
}

/// Whether `word` is the unit of the answer in `last`. The first number of a row is the student's, and has none.
fn takes_unit(last: &str, word: &str, cells: &[String], questions: &[Question]) -> bool {
    let is_answer_so_far =
        has_digit(last) && cells.iter().filter(|cell| has_digit(cell)).count() > 1;
    let leads = ["round", "step", "processor", "output", "node", "第"].contains(&word);
    is_answer_so_far
        && !is_long_number(last)
        && !leads
        && is_answer(&format!("{last} {word}"), questions)
}

/// Parts `2024001: 2.5`, and the answers that a full-width comma parts in a row of plain ones.
pub fn split_typed(row: &mut Row, count: usize) {
    if row.len() > count || find_link(row).is_some() {
        return;
    }
    *row = row
        .iter()
        .flat_map(|cell| {
            cell.split(if row.len() == 1 {
                &['，', '、'][..]
            } else {
                &['，']
            })
        })
        .map(|cell| cell.trim().to_owned())
        .collect();
    let colon = row
        .iter()
        .position(|cell| cell.contains([':', '：']))
        .filter(|_| row.len() <= count + 1);
    let Some(at) = colon else { return };
    let Some((student, answer)) = row[at].split_once([':', '：']) else {
        return;
    };
    if row[..at].iter().any(|cell| is_long_number(cell)) || is_long_number(student) {
        let parts = [student.trim().to_owned(), answer.trim().to_owned()];
        row.splice(at..=at, parts);
    }
}

/// Under a heading, joins a name such as `Chen, Y` that has spilled into the next column.
pub fn join_spilled_name(row: &mut Row, heading: &[Heading], questions: &[Question], gap: &str) {
    let is_last_name = |column: &usize| {
        let is_name = |column: usize| {
            heading
                .get(column)
                .is_some_and(|title| title.subject == Subject::Name)
        };
        is_name(*column) && !is_name(column + 1)
    };
    let Some(name) = (0..heading.len()).find(is_last_name) else {
        return;
    };
    // Where spaces part the cells, a blank last answer leaves no cell, so the row need not be too long.
    let answers_follow = heading
        .get(name + 1)
        .is_some_and(|title| title.subject == Subject::Open);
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
