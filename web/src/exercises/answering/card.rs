//! One question: its wording, the field for its answer, the verdict, and the lab that shows why.

use crate::exercises::host::{self, Mark, Question, Sheet};
use crate::exercises::live::{Handle, Live, Task, live};
use crate::exercises::question::{LabFrame, Verdict, add_wording, solution};
use crate::exercises::visit::{Reply, Visit};
use crate::exercises::widgets::{
    Element, Field, Losses, Typing, button, div, hint, labelled, primary_button, problem, row, tag,
};
use gloo_events::EventListener;
use lockstep_protocol::Named;
use std::rc::Rc;
use wasm_bindgen::JsCast;
use yew::prelude::*;

/// The programs of the other labs are in C.
const ASSEMBLY_LABS: [&str; 3] = ["array", "vector", "x86"];

pub enum Change {
    Typed(String),
    /// An edit has taken much of the answer away, which was this text until then.
    Lost(String),
}

pub struct Card {
    this: Handle<Self>,
    visit: Rc<Visit>,
    sheet: Sheet,
    index: usize,
    question: Question,
    field: Field,
    /// Whether Enter starts a new line, so that it takes Ctrl+Enter to check the answer.
    has_lines: bool,
    losses: Losses,
    changed: Callback<Change>,
    judging: Task,
    /// The mark for the answer on show.
    outcome: Option<Reply<Mark>>,
    solution: Option<Mark>,
    lab: Option<LabFrame>,
    _typing_listeners: [EventListener; 4],
    _key_listener: EventListener,
}

impl Card {
    pub fn new(
        visit: &Rc<Visit>,
        sheet: &Sheet,
        index: usize,
        question: Question,
        answer: &str,
        changed: Callback<Change>,
    ) -> Live<Self> {
        let name = format!("a{}", index + 1);
        let starter = question.starter();
        let has_lines = starter.is_some() || answer.contains('\n');
        let mut field = if has_lines {
            Field::code(&name, "13")
        } else {
            Field::line(&name)
        };
        field.set_text(answer);
        if let Some(starter) = starter {
            if answer.is_empty() {
                field.set_text(&starter);
            }
            field = field
                .with("aria-label", &visit.say("exercises.your-program"))
                .in_editor(syntax_of(&question.lab()));
        }
        live(visit, |this| Self {
            _typing_listeners: field.watch(this.callback(Self::typed)),
            _key_listener: field.listen("keydown", this.callback(Self::key_pressed)),
            this,
            visit: visit.clone(),
            sheet: sheet.clone(),
            index,
            question,
            losses: Losses::new(&field.text()),
            field,
            has_lines,
            changed,
            judging: Task::default(),
            outcome: None,
            solution: None,
            lab: None,
        })
    }

    fn typed(&mut self, typing: Typing) {
        let text = self.field.text();
        let lost = self.losses.follow(typing, &text);
        if typing == Typing::Input {
            self.judging.cancel();
            self.outcome = None;
            self.changed.emit(Change::Typed(text));
        }
        if let Some(lost) = lost
            && self.question.starter().as_ref() != Some(&lost)
        {
            self.changed.emit(Change::Lost(lost));
        }
    }

    /// A sandboxed frame submits no forms, so the card watches for Enter itself.
    fn key_pressed(&mut self, event: Event) {
        let Some(key) = event.dyn_ref::<KeyboardEvent>() else {
            return;
        };
        let sends = !self.has_lines || key.ctrl_key() || key.meta_key();
        if sends && key.key() == "Enter" && !key.is_composing() {
            self.check();
        }
    }

    fn check(&mut self) {
        let asked = host::mark(&self.sheet, self.index, &self.field.text());
        self.judging = self.this.after(asked, Self::show_mark);
    }

    fn show_mark(&mut self, outcome: Reply<Mark>) {
        if let Ok(mark) = &outcome {
            self.solution = None;
            self.lab = match Verdict::of(mark) {
                Verdict::Wrong | Verdict::Slow => Some(LabFrame::new(&mark.link())),
                _ => None,
            };
        }
        self.outcome = Some(outcome);
    }

    fn reveal(&mut self) {
        let asked = host::solve(&self.sheet, self.index);
        self.judging = self.this.after(asked, Self::show_solution);
    }

    fn show_solution(&mut self, solved: Reply<Mark>) {
        match solved {
            Ok(mark) => {
                self.outcome = None;
                self.lab = Some(LabFrame::new(&mark.link()));
                self.solution = Some(mark);
            }
            Err(reason) => self.outcome = Some(Err(reason)),
        }
    }

    fn verdict(&self) -> Element {
        let is_judging = self.judging.is_running();
        let status = div("ex-verdict").fixed("role", "status").busy(is_judging);
        if is_judging {
            return status.text(self.visit.say("exercises.checking"));
        }
        match &self.outcome {
            None => status,
            Some(Err(reason)) => status.child(problem(reason)),
            Some(Ok(mark)) => {
                let verdict = Verdict::of(mark);
                status
                    .fixed("data-verdict", verdict.name())
                    .child(tag("strong").text(self.visit.word(verdict.message())))
                    .child(tag("span").text(mark.message()))
            }
        }
    }

    pub fn view(&self) -> Element {
        let Self {
            this,
            visit,
            question,
            ..
        } = self;
        let card = tag("section").class("ex-card ex-question");
        let mut card = add_wording(card, visit, question, self.index, "h2");
        let mut controls = row();
        if question.starter().is_some() {
            card = card.child(div("ex-card ex-program editor").node(self.field.view()));
        } else {
            let label = visit.say("exercises.your-answer");
            controls = controls.child(labelled(label, self.field.view()));
        }
        let check = primary_button(visit.say("exercises.check"), this.on(Self::check));
        let reveal = button(visit.say("exercises.reveal"), this.on(Self::reveal));

        let solved = self.solution.as_ref();
        let why = div("ex-why")
            .optional(solved.map(|mark| solution(visit, question, mark)))
            .optional(self.lab.as_ref().map(|lab| lab.view(visit)));
        card.child(controls.child(check).child(reveal))
            .child(hint(question.hint()))
            .child(self.verdict())
            .child(why)
    }
}

fn syntax_of(lab: &str) -> &'static str {
    if ASSEMBLY_LABS.contains(&lab) {
        "assembly"
    } else {
        "c"
    }
}
