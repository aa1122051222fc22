//! The marker: the exercises as a WebAssembly module, which hands over text that is ready to show.
//!
//! It runs no lab. It names the links to run, `web/js/exercises/library.ts` runs them, and it then
//! judges what they reported. `web/js/types.ts` describes the objects that it returns.

mod class;

use class::Reading;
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
struct WordedEntry {
    id: &'static str,
    lab: &'static str,
    kind: &'static str,
    title: String,
}

#[derive(Serialize)]
struct WordedQuestion<'a> {
    id: &'a str,
    lab: &'a str,
    title: String,
    text: String,
    hint: String,
    listing: Option<&'a str>,
    starter: Option<&'a str>,
}

#[derive(Serialize)]
struct WordedMark<'a> {
    answer: &'a str,
    verdict: Verdict,
    message: String,
    expected: String,
    link: String,
}

/// Poses and marks in one language.
#[wasm_bindgen]
pub struct Marker {
    catalog: Catalog,
}

impl Marker {
    fn error(&self, problem: &Msg) -> JsValue {
        JsError::new(&self.catalog.text(problem)).into()
    }

    fn questions(&self, sheet: JsValue) -> Result<Vec<Question>, JsValue> {
        let sheet: Sheet = from_value(sheet)?;
        sheet.pose().map_err(|problem| self.error(&problem))
    }
}

#[wasm_bindgen]
impl Marker {
    #[wasm_bindgen(constructor)]
    pub fn new(templates: JsValue) -> Result<Self, JsValue> {
        let catalog = from_value(templates)?;
        Ok(Self { catalog })
    }

    /// Every exercise of the catalogue.
    pub fn entries(&self) -> Reply {
        let mut worded = Vec::new();
        for entry in lockstep_exercises::entries() {
            let kind = if entry.is_program {
                "program"
            } else {
                "figure"
            };
            let title = Msg::within("exercises.title", entry.id);
            worded.push(WordedEntry {
                id: entry.id,
                lab: entry.lab,
                kind,
                title: self.catalog.text(&title),
            });
        }
        reply(&worded)
    }

    /// The sheet that a link holds.
    pub fn read(&self, link: &str) -> Reply {
        let sheet = Sheet::from_link(link).map_err(|problem| self.error(&problem))?;
        reply(&sheet)
    }

    pub fn link(&self, sheet: JsValue) -> Result<String, JsValue> {
        Ok(from_value::<Sheet>(sheet)?.link())
    }

    /// The seed for what a student typed as their number.
    pub fn seed(&self, typed: &str) -> String {
        lockstep_exercises::seed_of(typed)
    }

    /// The sheet's questions, in words.
    pub fn pose(&self, sheet: JsValue) -> Reply {
        let questions = self.questions(sheet)?;
        let worded = questions.iter().map(|question| WordedQuestion {
            id: question.id,
            lab: &question.lab,
            title: self.catalog.text(&question.title()),
            text: self.catalog.text(&question.text),
            hint: self.catalog.text(&question.hint()),
            listing: question.listing.as_deref(),
            starter: question.starter(),
        });
        reply(&worded.collect::<Vec<_>>())
    }

    /// The sheet's questions, for marking.
    pub fn paper(&self, sheet: JsValue) -> Result<Paper, JsValue> {
        let questions = self.questions(sheet)?;
        Ok(Paper { questions })
    }

    /// Judges an answer by the `reports` of the links that [`Paper::runs`] gave for it.
    pub fn mark(&self, paper: &Paper, index: usize, answer: &str, reports: JsValue) -> Reply {
        let outcomes: Vec<Outcome> = from_value(reports)?;
        let mark = paper.questions[index].mark(answer, &outcomes);
        reply(&WordedMark {
            answer,
            verdict: mark.verdict,
            message: self.catalog.text(&mark.message),
            expected: self.catalog.text(&mark.expected),
            link: mark.link,
        })
    }

    /// The path and the value of each result in a lab's report that a question may ask for.
    pub fn askable(&self, report: JsValue) -> Reply {
        reply(&lockstep_exercises::askable(&from_value(report)?))
    }

    /// Reads a class's rows. `choice` holds the columns that the lecturer has chosen.
    pub fn class(
        &self,
        sheet: JsValue,
        rows: &str,
        common_seed: Option<String>,
        choice: JsValue,
    ) -> Reply {
        let sheet = from_value(sheet)?;
        let choice = from_value(choice)?;
        let table = ClassTable::read(&sheet, rows, common_seed.as_deref(), &choice)
            .map_err(|problem| self.error(&problem))?;
        reply(&Reading::new(table, &self.catalog))
    }

    /// The warning for a question that the whole class got wrong.
    pub fn nobody(&self, number: usize) -> String {
        self.catalog.text(&msg!("exercises.class.nobody", number))
    }

    pub fn csv(&self, sheet: JsValue, students: JsValue) -> Result<String, JsValue> {
        let questions = self.questions(sheet)?;
        let is_program: Vec<bool> = questions
            .iter()
            .map(|question| question.starter().is_some())
            .collect();
        let students: Vec<Marked> = from_value(students)?;
        Ok(lockstep_exercises::gradebook(
            &is_program,
            &students,
            &self.catalog,
        ))
    }
}

/// A sheet's questions, for one seed.
#[wasm_bindgen]
pub struct Paper {
    questions: Vec<Question>,
}

#[wasm_bindgen]
impl Paper {
    /// The links that have to be run to mark this answer, in order.
    pub fn runs(&self, index: usize, answer: &str) -> Vec<String> {
        self.questions[index].runs(answer)
    }

    /// The link and the panel whose sentences are the working. It is empty for a program.
    pub fn working(&self, index: usize) -> Vec<String> {
        match self.questions[index].working() {
            Some((link, panel)) => vec![link.to_owned(), panel.to_owned()],
            None => Vec::new(),
        }
    }
}
