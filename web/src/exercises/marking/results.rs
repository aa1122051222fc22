//! A class's marks, as a table and as a file.

use crate::exercises::host::{self, ClassMarks, Mark, StudentMarks};
use crate::exercises::live::{Handle, Live, Task, live};
use crate::exercises::question::Verdict;
use crate::exercises::visit::{Reply, Visit};
use crate::exercises::widgets::{
    CopyBox, Element, Field, button, div, form_card, gap, hint, link, notice, primary_button, row,
    tag,
};
use crate::host::save_text;
use lockstep_protocol::{Msg, Named, msg};
use std::rc::Rc;
use wasm_bindgen::JsValue;

/// A larger table would hold the page up. The CSV is always whole.
const MOST_CELLS: usize = 1500;
/// The table grows by this many rows a frame, for the same reason.
const ROWS_A_FRAME: usize = 20;
const FRAME_MS: u32 = 16;
/// The columns before those of the questions.
const FIRST_COLUMNS: [&str; 4] = ["place", "student", "seed", "score"];
/// In characters. A longer answer gives way to its verdict.
const LONGEST_ANSWER: usize = 24;

pub struct Results {
    this: Handle<Self>,
    visit: Rc<Visit>,
    marks: ClassMarks,
    question_count: usize,
    summary: String,
    /// What the lecturer should look into.
    warnings: Vec<String>,
    /// What was left out.
    remarks: Vec<String>,
    /// The students that the table has room for.
    listed: Vec<StudentMarks>,
    rows_drawn: usize,
    growing: Task,
    copy_box: Live<CopyBox>,
}

#[derive(Default)]
struct Tally {
    marked: usize,
    noted: usize,
    unreadable_answers: usize,
}

impl Tally {
    fn of(students: &[StudentMarks]) -> Self {
        let mut tally = Self::default();
        for student in students {
            if student.score().is_some() {
                tally.marked += 1;
            }
            if !student.note().is_empty() {
                tally.noted += 1;
            }
            for mark in &student.marks() {
                if Verdict::of(mark) == Verdict::Unreadable {
                    tally.unreadable_answers += 1;
                }
            }
        }
        tally
    }
}

impl Results {
    pub fn new(visit: &Rc<Visit>, marks: ClassMarks, question_count: usize) -> Live<Self> {
        let mut students = marks.students();
        let tally = Tally::of(&students);
        let summary = visit.word(msg!(
            "exercises.class.summary",
            marked = tally.marked,
            all = students.len(),
            noted = tally.noted
        ));
        let mut warnings = marks.warnings();
        if tally.unreadable_answers > 0 {
            let count = tally.unreadable_answers;
            warnings.push(visit.word(msg!("exercises.class.unread", count)));
        }
        let mut remarks = marks.skipped();
        let room = MOST_CELLS / (FIRST_COLUMNS.len() + question_count);
        if students.len() > room {
            students.truncate(room);
            remarks.push(visit.word(msg!("exercises.class.first", shown = room)));
        }

        // The field has no name, so that a paste in it is not taken for the lecturer's text.
        let field = Field::lines("", "3").with("wrap", "off");
        let results = live(visit, |this| Self {
            this,
            visit: visit.clone(),
            marks,
            question_count,
            summary,
            warnings,
            remarks,
            listed: students,
            rows_drawn: 0,
            growing: Task::default(),
            copy_box: CopyBox::new(visit, field, "exercises.class.copy-by-hand"),
        });
        results.borrow_mut().grow();
        results
    }

    fn grow(&mut self) {
        self.rows_drawn += ROWS_A_FRAME;
        if self.rows_drawn < self.listed.len() {
            let grow = |results: &mut Self, _: Reply<JsValue>| results.grow();
            self.growing = self.this.after(host::pause(FRAME_MS), grow);
        }
    }

    fn copy(&mut self) {
        let rows = host::spreadsheet_rows(&self.marks.csv());
        self.copy_box.borrow_mut().copy(&rows);
    }

    fn save(&mut self) {
        save_text("marks.csv", &self.marks.csv());
    }

    pub fn view(&self) -> Element {
        let Self { this, visit, .. } = self;
        let summary = tag("strong")
            .fixed("role", "status")
            .text(self.summary.clone());
        let copy = button(visit.say("share.copy"), this.on(Self::copy));
        let save = primary_button(visit.say("exercises.class.save"), this.on(Self::save));
        let mut card = form_card()
            .child(row().child(summary).child(gap()).child(copy).child(save))
            .optional(self.copy_box.borrow().view());
        for warning in &self.warnings {
            card = card.child(notice(warning.clone()));
        }
        for remark in &self.remarks {
            card = card.child(hint(remark.clone()));
        }
        card.child(self.table())
    }

    fn table(&self) -> Element {
        let mut body = tag("tbody");
        for (index, student) in self.listed.iter().take(self.rows_drawn).enumerate() {
            body = body.child(self.student_row(student, index + 1).key(index.into()));
        }
        let table = tag("table")
            .child(tag("thead").child(self.heading_row()))
            .child(body);
        div("ex-table").fixed("tabindex", "0").child(table)
    }

    fn heading_row(&self) -> Element {
        let cell = |title| tag("th").fixed("scope", "col").text(title);
        let named = |name| cell(self.visit.word(Msg::within("exercises.column", name)));
        let mut line = tag("tr");
        for name in FIRST_COLUMNS {
            line = line.child(named(name));
        }
        for index in 0..self.question_count {
            line = line.child(cell((index + 1).to_string()));
        }
        line.child(named("note"))
    }

    /// The rows are numbered, because a note may refer to another student by their `place`.
    fn student_row(&self, student: &StudentMarks, place: usize) -> Element {
        let cell = |text| tag("td").text(text);
        let mut line = tag("tr")
            .child(cell(place.to_string()).class("ex-hint"))
            .child(cell(student.student()))
            .child(cell(student.seed()).class("ex-hint"));
        line = match student.score() {
            Some(score) => line.child(cell(format!("{score} / {}", self.question_count))),
            None => line.class("ex-unmarked").child(tag("td")),
        };
        let marks = student.marks();
        for index in 0..self.question_count {
            line = line.child(match marks.get(index) {
                Some(mark) => self.mark_cell(mark),
                None => tag("td"),
            });
        }
        line.child(cell(student.note()).class("ex-note"))
    }

    fn mark_cell(&self, mark: &Mark) -> Element {
        let verdict = Verdict::of(mark);
        let name = self.visit.word(verdict.message());
        let answer = mark.answer();
        let is_long = answer.contains('\n') || answer.chars().count() > LONGEST_ANSWER;
        let shown = if is_long { &name } else { &answer };
        let text = [sign(verdict), " ", shown].concat();
        let to_lab = link(self.visit.styled(&mark.link()), text)
            .fixed("target", "_blank")
            .attribute("title", mark.message())
            .attribute("aria-label", [&name, " ", shown].concat());
        tag("td")
            .fixed("data-verdict", verdict.name())
            .child(to_lab)
    }
}

fn sign(verdict: Verdict) -> &'static str {
    match verdict {
        Verdict::Correct => "✓",
        Verdict::Wrong | Verdict::Slow => "✗",
        Verdict::Unreadable => "?",
        Verdict::Blank => "–",
        Verdict::Broken => "!",
    }
}
