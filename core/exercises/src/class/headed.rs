//! Places the student and the questions by the headings. Where those leave a doubt, nothing is placed.

use super::cells::{Sample, is_answer};
use super::heading::{Heading, MOST_TITLE_CHARACTERS, Subject, Sureness, is_among};
use super::likeness::{About, Topics};
use super::table::{Row, cell};
use super::{Columns, Setting};
use crate::student_number::{is_long_number, seed_of};
use crate::text::has_digit;
use lockstep_protocol::{Msg, msg};
use lockstep_typed::{excerpt, normalised};

/// Beside these, `id` is Canvas's own number for the student.
const CANVAS_HEADINGS: &str = "sisid sisuserid sectionid sectionids ncorrect";

struct Column<'a> {
    index: usize,
    title: &'a str,
    heading: Heading,
    sample: Sample<'a>,
    about: About,
}

pub struct Headed<'a> {
    columns: Vec<Column<'a>>,
    rows: &'a [&'a Row],
    setting: &'a Setting<'a>,
}

impl<'a> Headed<'a> {
    pub fn new(titles: &'a [String], rows: &'a [&'a Row], setting: &'a Setting<'a>) -> Self {
        let topics = Topics::new(&setting.questions);
        let column = |(index, title): (usize, &'a String)| {
            let mut heading = Heading::read(title);
            let is_listed = matches!(
                heading.subject,
                Subject::Score | Subject::Time | Subject::Other
            );
            let about = if is_listed {
                About::Unknown
            } else {
                topics.about(&heading.text)
            };
            // A question's text may mention a name or a student's number.
            if matches!(about, About::Question { is_sure: true, .. }) {
                heading.subject = Subject::Open;
            }
            Column {
                index,
                title,
                heading,
                sample: Sample::of(rows, index),
                about,
            }
        };
        let mut columns: Vec<Column> = titles.iter().enumerate().map(column).collect();
        // `The speedup for your student number` asks for no student's number, if another column has those.
        let asks_for_number =
            |column: &Column| matches!(column.heading.subject, Subject::Student(_));
        if columns
            .iter()
            .any(|column| asks_for_number(column) && column.sample.has_student_numbers())
        {
            for column in columns.iter_mut().filter(|column| asks_for_number(column)) {
                if column.title.chars().count() > MOST_TITLE_CHARACTERS
                    && !column.sample.has_student_numbers()
                {
                    column.heading.subject = Subject::Open;
                }
            }
        }
        Self {
            columns,
            rows,
            setting,
        }
    }

    /// The columns, as far as they can be placed, and why the rest cannot.
    pub fn place(&self) -> (Columns, Option<Msg>) {
        let mut doubt = None;
        let student = match self.setting.student {
            Some(chosen) => Some(chosen),
            None => self.student().map_err(|problem| doubt = Some(problem)).ok(),
        };
        let names: Vec<usize> = self
            .with_subject(Subject::Name)
            .map(|column| column.index)
            .collect();
        let names = self.identifying(names, student);
        // With one seed for all, a name is enough.
        if self.setting.common_seed.is_some() && !names.is_empty() {
            doubt = None;
        }
        let count = self.setting.questions.len();
        let answers = match self
            .setting
            .answers
            .clone()
            .map_or_else(|| self.answers(student), Ok)
        {
            Ok(answers) => answers.into_iter().map(Some).collect(),
            Err(problem) => {
                doubt = doubt.or(Some(problem));
                vec![None; count]
            }
        };
        (
            Columns {
                student,
                names,
                answers,
            },
            doubt,
        )
    }

    fn with_subject(&self, subject: Subject) -> impl Iterator<Item = &Column<'a>> {
        self.columns
            .iter()
            .filter(move |column| column.heading.subject == subject && !column.sample.is_empty())
    }

    /// The columns that say who a row is: its names, and beside a seed also its number.
    fn identifying(&self, mut names: Vec<usize>, student: Option<usize>) -> Vec<usize> {
        let is_seed = |column: &Column| Some(column.index) == student;
        if self
            .with_subject(Subject::Student(Sureness::Seed))
            .any(is_seed)
        {
            names.extend(
                self.with_subject(Subject::Student(Sureness::StudentNumber))
                    .map(|column| column.index),
            );
        }
        if names.is_empty() && student.is_none() {
            let is_account = |column: &&Column| {
                column
                    .sample
                    .mostly(|cell| cell.contains('@') || !has_digit(cell))
            };
            let accounts = self.with_subject(Subject::Student(Sureness::Account));
            let addresses = self
                .with_subject(Subject::Other)
                .filter(|column| column.sample.any(|cell| cell.contains('@')));
            names.extend(
                accounts
                    .filter(is_account)
                    .chain(addresses)
                    .take(1)
                    .map(|column| column.index),
            );
        }
        names.retain(|&name| Some(name) != student);
        names
    }

    fn student(&self) -> Result<usize, Msg> {
        for sureness in [Sureness::Seed, Sureness::StudentNumber] {
            let found: Vec<&Column> = self.with_subject(Subject::Student(sureness)).collect();
            if !found.is_empty() {
                return self.agreed(&found);
            }
        }
        // An export's own `ID` counts its rows, or names its accounts.
        let is_canvas = self
            .columns
            .iter()
            .any(|column| is_among(CANVAS_HEADINGS, column.title));
        let is_export = self.with_subject(Subject::Time).next().is_some();
        let lacks_numbers = self.columns.iter().any(|column| {
            column.heading.subject == Subject::Student(Sureness::StudentNumber)
                && column.sample.is_empty()
        });
        let is_likely = |column: &&Column| match column.heading.subject {
            Subject::Student(Sureness::Account) if is_canvas && is_among("id", column.title) => {
                false
            }
            Subject::Student(Sureness::Account)
                if is_among("id number", column.title) && !is_export =>
            {
                !lacks_numbers && !column.sample.is_empty()
            }
            Subject::Student(_) | Subject::Name => column.sample.has_student_numbers(),
            _ => false,
        };
        let mut found: Vec<&Column> = self.columns.iter().filter(is_likely).collect();
        if found.is_empty() {
            return Err(msg!("exercises.columns.no-student"));
        }
        // A column that we have no word for may hold the real numbers.
        let is_rival = |column: &&Column| {
            let is_question = column.heading.label.is_some() || column.about != About::Unknown;
            !is_question
                && column
                    .sample
                    .mostly(|cell| is_long_number(cell) && cell.len() >= 7)
        };
        if found
            .iter()
            .any(|column| column.sample.has_student_numbers())
        {
            found.retain(|column| column.sample.has_student_numbers());
        }
        found.extend(self.with_subject(Subject::Open).filter(is_rival));
        self.agreed(&found)
    }

    /// The first of the columns, if they all have the same numbers.
    fn agreed(&self, found: &[&Column]) -> Result<usize, Msg> {
        let seed = |row: &Row, column: &Column| normalised(&seed_of(cell(row, column.index)));
        let differs = |other: &&&Column| {
            self.rows
                .iter()
                .any(|row| seed(row, other) != seed(row, found[0]))
        };
        match found[1..].iter().find(differs) {
            Some(other) => Err(msg!(
                "exercises.columns.two-students",
                first = excerpt(found[0].title),
                second = excerpt(other.title)
            )),
            None => Ok(found[0].index),
        }
    }

    fn answers(&self, student: Option<usize>) -> Result<Vec<usize>, Msg> {
        let count = self.setting.questions.len();
        if count == 0 {
            return Ok(Vec::new());
        }
        let is_open = |column: &&Column| {
            column.heading.subject == Subject::Open && Some(column.index) != student
        };
        let mut open: Vec<&Column> = self.columns.iter().filter(is_open).collect();
        if open
            .iter()
            .any(|column| column.heading.label.is_some_and(|label| label.is_response))
        {
            open.retain(|column| column.heading.label.is_none_or(|label| label.is_response));
        }
        let labelled: Vec<&Column> = open
            .iter()
            .copied()
            .filter(|column| column.heading.label.is_some())
            .collect();
        let candidates = if labelled.len() >= count {
            labelled
        } else {
            self.likely_answers(open)
        };
        for column in &candidates {
            if let About::Another(id) = column.about {
                let title = Msg::within("exercises.title", id);
                return Err(msg!(
                    "exercises.columns.another",
                    heading = excerpt(column.title),
                    title
                ));
            }
        }
        let by_words: Vec<Option<usize>> = (0..count)
            .map(|index| only_about(&candidates, index))
            .collect();
        if candidates.len() != count {
            let has_labels = candidates
                .iter()
                .any(|column| column.heading.label.is_some());
            let all: Option<Vec<usize>> = by_words.into_iter().collect();
            let problem = msg!(
                "exercises.columns.count",
                found = candidates.len(),
                wanted = count
            );
            return all.filter(|_| !has_labels).ok_or(problem);
        }
        match self.by_numbers(&candidates)? {
            Some(numbered) => agreeing_with_words(&numbered),
            None => Ok(filling_gaps(by_words, &candidates)),
        }
    }

    /// The columns that are left once those with remarks, addresses and the like are set aside.
    fn likely_answers<'b>(&self, mut open: Vec<&'b Column<'a>>) -> Vec<&'b Column<'a>> {
        let questions = &self.setting.questions;
        let is_question = |column: &Column| {
            column.heading.label.is_some()
                || matches!(column.about, About::Question { .. } | About::Another(_))
        };
        let has_any_text = questions.iter().any(|question| question.takes_any_text());
        if open.len() > questions.len() || !has_any_text {
            let has_answers =
                |column: &Column| column.sample.any(|cell| is_answer(cell, questions));
            let is_unanswered =
                |column: &Column| column.sample.is_empty() && !column.title.is_empty();
            open.retain(|column| {
                is_question(column) || has_answers(column) || is_unanswered(column)
            });
        }
        if open.len() > questions.len() {
            open.retain(|column| !column.title.is_empty() || !column.sample.is_empty());
        }
        open
    }

    /// The columns in the order of their numbers, if each has one.
    fn by_numbers<'b>(
        &self,
        candidates: &[&'b Column<'a>],
    ) -> Result<Option<Vec<&'b Column<'a>>>, Msg> {
        let has_labels = candidates
            .iter()
            .any(|column| column.heading.label.is_some());
        let number = |column: &Column| match column.heading.label {
            Some(label) => Some(label.number),
            None => column.heading.position.filter(|_| !has_labels),
        };
        // A form numbers its fields for the name and the student's number too, so its first question may be `Q3`.
        let is_field = |column: &&Column| {
            matches!(column.heading.subject, Subject::Student(_) | Subject::Name)
        };
        let is_offset = !has_labels
            || self
                .columns
                .iter()
                .filter(is_field)
                .any(|field| field.heading.label.is_some());
        let mut ordered = candidates.to_vec();
        if is_offset {
            ordered.sort_by_key(|column| number(column));
            let is_numbered = candidates.iter().all(|column| number(column).is_some());
            // A form's own numbers give only an order, which the questions' words may overrule.
            let is_bare = candidates
                .iter()
                .all(|column| column.about == About::Unknown);
            return Ok((is_numbered && is_bare).then_some(ordered));
        }
        let mut unnumbered = candidates.iter().filter(|column| number(column).is_none());
        for (place, wanted) in ordered.iter_mut().zip(1..) {
            let found = candidates
                .iter()
                .find(|column| number(column) == Some(wanted));
            *place = found
                .or_else(|| unnumbered.next())
                .ok_or(msg!("exercises.columns.missing", number = wanted))?;
        }
        Ok(Some(ordered))
    }
}

/// The column whose words are those of the question at `index`, if there is just one.
fn only_about(candidates: &[&Column], wanted: usize) -> Option<usize> {
    let is_about = |column: &&&Column| matches!(column.about, About::Question { index, .. } if index == wanted);
    let mut found = candidates.iter().filter(is_about);
    found
        .next()
        .filter(|_| found.next().is_none())
        .map(|column| column.index)
}

/// Refuses `Q1` over the text of question 2. One stray word, such as a unit, is no cause.
fn agreeing_with_words(numbered: &[&Column]) -> Result<Vec<usize>, Msg> {
    let mut has_stray = false;
    for (place, column) in numbered.iter().enumerate() {
        let About::Question { index, is_sure } = column.about else {
            continue;
        };
        if index != place && (is_sure || has_stray) {
            return Err(msg!(
                "exercises.columns.order",
                heading = excerpt(column.title),
                number = index + 1
            ));
        }
        has_stray |= index != place;
    }
    Ok(numbered.iter().map(|column| column.index).collect())
}

/// The questions that no heading names take the remaining columns in order.
fn filling_gaps(by_words: Vec<Option<usize>>, candidates: &[&Column]) -> Vec<usize> {
    let mut rest = candidates
        .iter()
        .map(|column| column.index)
        .filter(|index| !by_words.contains(&Some(*index)));
    by_words
        .iter()
        .filter_map(|found| found.or_else(|| rest.next()))
        .collect()
}
