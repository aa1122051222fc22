//! Which column answers each question.
//!
//! A heading may give a question's number, or its words, or both. Numbers come first, but must not
//! contradict the words. Columns with neither are taken in order.

use super::Column;
use crate::class::heading::Subject;
use crate::class::likeness::About;
use crate::question::Question;
use lockstep_protocol::{Msg, msg};
use lockstep_typed::excerpt;

/// The column of each question.
pub fn place(
    columns: &[Column],
    student: Option<usize>,
    questions: &[Question],
) -> Result<Vec<usize>, Msg> {
    if questions.is_empty() {
        return Ok(Vec::new());
    }
    let candidates = candidates(columns, student, questions);
    refuse_other_exercises(&candidates)?;
    let has_labels = candidates.iter().any(|column| column.has_label());
    let by_words: Vec<Option<usize>> = (0..questions.len())
        .map(|question| only_about(&candidates, question))
        .collect();

    if candidates.len() != questions.len() {
        // Columns to spare do no harm, if every question is found by its words.
        if !has_labels && let Some(placed) = by_words.into_iter().collect() {
            return Ok(placed);
        }
        let found = candidates.len();
        return Err(msg!(
            "exercises.columns.count",
            found,
            wanted = questions.len()
        ));
    }

    // A form numbers its fields for the name and the student's number too, so its first
    // question may be `Q3`.
    let is_labelled_field = |column: &Column| {
        column.has_label() && (column.asks_for_number() || column.is_headed(Subject::Name))
    };
    if has_labels && !columns.iter().any(is_labelled_field) {
        return agreeing_with_words(&by_labels(&candidates)?);
    }
    Ok(by_form_order(&candidates, has_labels)
        .unwrap_or_else(|| filling_gaps(&by_words, &candidates)))
}

/// The columns that may have answers in them.
fn candidates<'a>(
    columns: &'a [Column],
    student: Option<usize>,
    questions: &[Question],
) -> Vec<&'a Column<'a>> {
    let is_open =
        |column: &&Column| column.is_headed(Subject::Open) && Some(column.index) != student;
    let mut open: Vec<&Column> = columns.iter().filter(is_open).collect();
    // Beside `Response 1`, a column under `Question 1` has only the question's text.
    let is_response = |column: &Column| column.heading.label.is_some_and(|label| label.is_response);
    if open.iter().any(|column| is_response(column)) {
        open.retain(|column| !column.has_label() || is_response(column));
    }
    let labelled = open.iter().filter(|column| column.has_label()).count();
    if labelled >= questions.len() {
        open.retain(|column| column.has_label());
        return open;
    }

    // The columns with remarks, addresses and the like are set aside.
    if open.len() > questions.len() || !questions.iter().any(Question::takes_any_text) {
        open.retain(|column| {
            let is_unanswered = column.sample.is_empty() && !column.title.is_empty();
            column.is_question() || is_unanswered || column.sample.has_answers(questions)
        });
    }
    if open.len() > questions.len() {
        open.retain(|column| !column.title.is_empty() || !column.sample.is_empty());
    }
    open
}

fn refuse_other_exercises(candidates: &[&Column]) -> Result<(), Msg> {
    for column in candidates {
        if let About::Another(id) = column.about {
            let heading = excerpt(column.title);
            let title = Msg::within("exercises.title", id);
            return Err(msg!("exercises.columns.another", heading, title));
        }
    }
    Ok(())
}

/// The column whose words are those of this question, if there is just one.
fn only_about(candidates: &[&Column], question: usize) -> Option<usize> {
    let mut found = candidates.iter().filter(|column| match column.about {
        About::Question { index, .. } => index == question,
        _ => false,
    });
    match (found.next(), found.next()) {
        (Some(only), None) => Some(only.index),
        _ => None,
    }
}

/// The columns in the order of their labels. A column with no label takes the first number that is
/// missing.
fn by_labels<'a>(candidates: &[&'a Column<'a>]) -> Result<Vec<&'a Column<'a>>, Msg> {
    let mut unlabelled = candidates.iter().filter(|column| !column.has_label());
    let mut ordered = Vec::new();
    for number in 1..=candidates.len() {
        let labelled = candidates
            .iter()
            .find(|column| column.heading.label_number() == Some(number));
        match labelled.or_else(|| unlabelled.next()) {
            Some(&column) => ordered.push(column),
            None => return Err(msg!("exercises.columns.missing", number)),
        }
    }
    Ok(ordered)
}

/// The columns in the order of a form's own numbers, if each has one. Those give only an order, so
/// the words of any question overrule them.
fn by_form_order(candidates: &[&Column], has_labels: bool) -> Option<Vec<usize>> {
    let mut numbered = Vec::new();
    for column in candidates {
        if column.about != About::Unknown {
            return None;
        }
        let number = if has_labels {
            column.heading.label_number()
        } else {
            column.heading.position
        };
        numbered.push((number?, column.index));
    }
    numbered.sort_unstable();
    Some(numbered.into_iter().map(|(_, index)| index).collect())
}

/// Refuses `Q1` over the text of question 2. One stray word, such as a unit, is no cause.
fn agreeing_with_words(numbered: &[&Column]) -> Result<Vec<usize>, Msg> {
    let mut has_stray = false;
    for (place, column) in numbered.iter().enumerate() {
        let About::Question { index, is_sure } = column.about else {
            continue;
        };
        if index == place {
            continue;
        }
        if is_sure || has_stray {
            let heading = excerpt(column.title);
            return Err(msg!("exercises.columns.order", heading, number = index + 1));
        }
        has_stray = true;
    }
    Ok(numbered.iter().map(|column| column.index).collect())
}

/// The questions that no heading names take the remaining columns in order.
fn filling_gaps(by_words: &[Option<usize>], candidates: &[&Column]) -> Vec<usize> {
    let mut rest = candidates
        .iter()
        .map(|column| column.index)
        .filter(|index| !by_words.contains(&Some(*index)));
    by_words
        .iter()
        .filter_map(|found| found.or_else(|| rest.next()))
        .collect()
}
