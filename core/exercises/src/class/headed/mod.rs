//! Places the student and the questions by the headings. Where those leave a doubt, nothing is
//! placed.

mod answers;
mod identity;

use super::cells::Sample;
use super::heading::{Heading, Subject, is_short};
use super::likeness::{About, Topics};
use super::table::Row;
use super::{Columns, Setting};
use lockstep_protocol::Msg;

/// The columns, as far as they can be placed.
pub struct Placement {
    pub columns: Columns,
    /// Why the rest cannot be placed.
    pub doubt: Option<Msg>,
}

pub fn place(titles: &[String], rows: &[&Row], setting: &Setting) -> Placement {
    let columns = read_columns(titles, rows, setting);
    let mut doubt = None;

    let mut student = setting.student;
    if student.is_none() {
        match identity::student_column(&columns, rows) {
            Ok(column) => student = Some(column),
            Err(problem) => doubt = Some(problem),
        }
    }
    let names = identity::name_columns(&columns, student);
    // With one seed for all, a name is enough.
    if setting.common_seed.is_some() && !names.is_empty() {
        doubt = None;
    }

    let placed = match &setting.answers {
        Some(chosen) => Ok(chosen.clone()),
        None => answers::place(&columns, student, &setting.questions),
    };
    let answers = match placed {
        Ok(answers) => answers.into_iter().map(Some).collect(),
        Err(problem) => {
            doubt = doubt.or(Some(problem));
            vec![None; setting.questions.len()]
        }
    };
    Placement {
        columns: Columns {
            student,
            names,
            answers,
        },
        doubt,
    }
}

/// All that is known of one column.
struct Column<'a> {
    index: usize,
    /// The heading as it was written.
    title: &'a str,
    heading: Heading,
    sample: Sample<'a>,
    about: About,
}

impl Column<'_> {
    fn is_headed(&self, subject: Subject) -> bool {
        self.heading.subject == subject
    }

    fn asks_for_number(&self) -> bool {
        matches!(self.heading.subject, Subject::Student(_))
    }

    /// Whether the heading has a question's number, as `Q2` does.
    fn has_label(&self) -> bool {
        self.heading.label.is_some()
    }

    /// Whether the heading has a question's number or its words.
    fn is_question(&self) -> bool {
        self.has_label() || self.about != About::Unknown
    }
}

fn read_columns<'a>(titles: &'a [String], rows: &[&'a Row], setting: &Setting) -> Vec<Column<'a>> {
    let topics = Topics::new(&setting.questions);
    let mut columns = Vec::new();
    for (index, title) in titles.iter().enumerate() {
        let mut heading = Heading::read(title);
        let about = match heading.subject {
            Subject::Score | Subject::Time | Subject::Other => About::Unknown,
            _ => topics.about(&heading.text),
        };
        // A question's text may mention a name or a student's number.
        if matches!(about, About::Question { is_sure: true, .. }) {
            heading.subject = Subject::Open;
        }
        columns.push(Column {
            index,
            title,
            heading,
            sample: Sample::of(rows, index),
            about,
        });
    }

    // `The speedup for your student number` asks for no student's number, if another column has
    // those.
    let has_numbers =
        |column: &Column| column.asks_for_number() && column.sample.has_student_numbers();
    if columns.iter().any(has_numbers) {
        for column in &mut columns {
            if column.asks_for_number() && !is_short(column.title) && !has_numbers(column) {
                column.heading.subject = Subject::Open;
            }
        }
    }
    columns
}
