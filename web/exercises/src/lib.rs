//! The exercises as a WebAssembly module. It runs no lab: web/js/exercises/library.ts does that for it.

use lockstep_exercises::{ClassTable, Marked, Outcome, Question, Sheet, Verdict};
use lockstep_protocol::{Catalog, Msg, msg};
use serde::Serialize;
use serde_wasm_bindgen::{Serializer, from_value};
use wasm_bindgen::prelude::*;

type Reply = Result<JsValue, JsValue>;

fn reply(value: &impl Serialize) -> Reply {
    Ok(value.serialize(&Serializer::json_compatible())?)
}

#[derive(Serialize)]
struct Entry {
    id: &'static str,
    lab: &'static str,
    kind: &'static str,
    title: String,
}

#[derive(Serialize)]
struct Posed<'a> {
    id: &'a str,
    lab: &'a str,
    title: String,
    text: String,
    hint: String,
    listing: Option<&'a str>,
    starter: Option<&'a str>,
}

#[derive(Serialize)]
struct Mark<'a> {
    answer: &'a str,
    verdict: Verdict,
    message: String,
    expected: String,
    link: String,
}

#[derive(Serialize)]
struct Student {
    student: String,
    seed: String,
    answers: Option<Vec<String>>,
    note: String,
}

/// Columns count from 1, as the lecturer names them.
#[derive(Serialize)]
struct Columns {
    headings: Vec<String>,
    student: Option<usize>,
    names: Vec<usize>,
    answers: Vec<Option<usize>>,
}

/// How a class's rows were understood.
#[derive(Serialize)]
struct Reading {
    columns: Columns,
    examples: Vec<Vec<String>>,
    rows: usize,
    links: usize,
    /// Why no row can be marked yet. Then there are no students.
    doubt: Option<String>,
    students: Vec<Student>,
    skipped: Vec<String>,
}

/// Poses and marks in one language.
#[wasm_bindgen]
pub struct Marker(Catalog);

impl Marker {
    fn refuse(&self, problem: &Msg) -> JsValue {
        JsError::new(&self.0.text(problem)).into()
    }

    fn questions(&self, sheet: JsValue) -> Result<Vec<Question>, JsValue> {
        from_value::<Sheet>(sheet)?
            .pose()
            .map_err(|problem| self.refuse(&problem))
    }
}

#[wasm_bindgen]
impl Marker {
    #[wasm_bindgen(constructor)]
    pub fn new(templates: JsValue) -> Result<Self, JsValue> {
        Ok(Self(from_value(templates)?))
    }

    pub fn entries(&self) -> Reply {
        let worded = lockstep_exercises::entries().map(|entry| Entry {
            id: entry.id,
            lab: entry.lab,
            kind: if entry.is_program {
                "program"
            } else {
                "figure"
            },
            title: self.0.text(&Msg::within("exercises.title", entry.id)),
        });
        reply(&worded.collect::<Vec<_>>())
    }

    pub fn read(&self, link: &str) -> Reply {
        reply(&Sheet::from_link(link).map_err(|problem| self.refuse(&problem))?)
    }

    pub fn link(&self, sheet: JsValue) -> Result<String, JsValue> {
        Ok(from_value::<Sheet>(sheet)?.link())
    }

    pub fn pose(&self, sheet: JsValue) -> Reply {
        let questions = self.questions(sheet)?;
        let worded = questions.iter().map(|question| Posed {
            id: question.id,
            lab: &question.lab,
            title: self.0.text(&question.title()),
            text: self.0.text(&question.text),
            hint: self.0.text(&question.hint()),
            listing: question.listing.as_deref(),
            starter: question.starter(),
        });
        reply(&worded.collect::<Vec<_>>())
    }

    pub fn paper(&self, sheet: JsValue) -> Result<Paper, JsValue> {
        self.questions(sheet).map(Paper)
    }

    pub fn mark(&self, paper: &Paper, index: usize, answer: &str, reports: JsValue) -> Reply {
        let mark = paper.0[index].mark(answer, &from_value::<Vec<Outcome>>(reports)?);
        let [message, expected] = [mark.message, mark.expected].map(|text| self.0.text(&text));
        reply(&Mark {
            answer,
            verdict: mark.verdict,
            message,
            expected,
            link: mark.link,
        })
    }

    pub fn askable(&self, report: JsValue) -> Reply {
        reply(&lockstep_exercises::askable(&from_value(report)?))
    }

    pub fn class(
        &self,
        sheet: JsValue,
        rows: &str,
        seed: Option<String>,
        choice: JsValue,
    ) -> Reply {
        let table = ClassTable::read(
            &from_value(sheet)?,
            rows,
            seed.as_deref(),
            &from_value(choice)?,
        );
        let table = table.map_err(|problem| self.refuse(&problem))?;
        let number = |index: usize| index + 1;
        let mut reading = Reading {
            columns: Columns {
                headings: table.headings.clone(),
                student: table.columns.student.map(number),
                names: table.columns.names.iter().copied().map(number).collect(),
                answers: table
                    .columns
                    .answers
                    .iter()
                    .map(|column| column.map(number))
                    .collect(),
            },
            examples: table.examples.clone(),
            rows: table.rows(),
            links: table.links,
            doubt: None,
            students: Vec::new(),
            skipped: Vec::new(),
        };
        match table.into_class() {
            Ok(class) => {
                let students = class.students.into_iter().map(|student| Student {
                    student: student.name,
                    seed: student.seed,
                    answers: student.answers,
                    note: student
                        .note
                        .map(|note| self.0.text(&note))
                        .unwrap_or_default(),
                });
                reading.students = students.collect();
                reading.skipped = class.skipped.iter().map(|line| self.0.text(line)).collect();
            }
            Err(doubt) => reading.doubt = Some(self.0.text(&doubt)),
        }
        reply(&reading)
    }

    /// The warning for a question that the whole class got wrong.
    pub fn nobody(&self, number: usize) -> String {
        self.0.text(&msg!("exercises.class.nobody", number))
    }

    pub fn seed(&self, typed: &str) -> String {
        lockstep_exercises::seed_of(typed)
    }

    pub fn csv(&self, sheet: JsValue, students: JsValue) -> Result<String, JsValue> {
        let is_program: Vec<bool> = self
            .questions(sheet)?
            .iter()
            .map(|posed| posed.starter().is_some())
            .collect();
        Ok(lockstep_exercises::gradebook(
            &is_program,
            &from_value::<Vec<Marked>>(students)?,
            &self.0,
        ))
    }
}

/// A sheet's questions, for one seed.
#[wasm_bindgen]
pub struct Paper(Vec<Question>);

#[wasm_bindgen]
impl Paper {
    pub fn runs(&self, index: usize, answer: &str) -> Vec<String> {
        self.0[index].runs(answer)
    }

    /// A link and one of its panels, or nothing.
    pub fn working(&self, index: usize) -> Vec<String> {
        self.0[index].working().map_or(Vec::new(), |(link, panel)| {
            vec![link.to_owned(), panel.to_owned()]
        })
    }
}
