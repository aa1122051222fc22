//! A class's rows, as the marker hands them to JavaScript.

use lockstep_exercises::{ClassTable, Student};
use lockstep_protocol::Catalog;
use serde::Serialize;

/// How a class's rows were understood.
#[derive(Serialize)]
pub struct Reading {
    columns: Columns,
    /// The first cells of each column.
    examples: Vec<Vec<String>>,
    rows: usize,
    /// How many of the rows are links.
    links: usize,
    /// Why no row can be marked yet. Then there are no students.
    doubt: Option<String>,
    students: Vec<Row>,
    /// A sentence for each line that was taken for a title or a total.
    skipped: Vec<String>,
}

/// Columns count from 1, as the lecturer names them.
#[derive(Serialize)]
struct Columns {
    headings: Vec<String>,
    student: Option<usize>,
    names: Vec<usize>,
    answers: Vec<Option<usize>>,
}

#[derive(Serialize)]
struct Row {
    student: String,
    seed: String,
    /// `None` if the row cannot be marked. The note then says why.
    answers: Option<Vec<String>>,
    note: String,
}

impl Reading {
    pub fn new(table: ClassTable, catalog: &Catalog) -> Self {
        let mut reading = Self {
            columns: Columns::of(&table),
            examples: table.examples.clone(),
            rows: table.rows(),
            links: table.links,
            doubt: None,
            students: Vec::new(),
            skipped: Vec::new(),
        };
        match table.into_class() {
            Ok(class) => {
                for student in class.students {
                    reading.students.push(Row::new(student, catalog));
                }
                for line in &class.skipped {
                    reading.skipped.push(catalog.text(line));
                }
            }
            Err(doubt) => reading.doubt = Some(catalog.text(&doubt)),
        }
        reading
    }
}

impl Columns {
    fn of(table: &ClassTable) -> Self {
        let number = |index: usize| index + 1;
        let found = &table.columns;
        Self {
            headings: table.headings.clone(),
            student: found.student.map(number),
            names: found.names.iter().copied().map(number).collect(),
            answers: found
                .answers
                .iter()
                .map(|column| column.map(number))
                .collect(),
        }
    }
}

impl Row {
    fn new(student: Student, catalog: &Catalog) -> Self {
        let note = student.note.map(|note| catalog.text(&note));
        Self {
            student: student.name,
            seed: student.seed,
            answers: student.answers,
            note: note.unwrap_or_default(),
        }
    }
}
