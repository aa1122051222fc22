//! Turns a lab's state into a question.

use super::catalogue::exercise_link;
use super::host::{self, Askable, Item};
use super::live::{Handle, Live, Task, live};
use super::question::LabFrame;
use super::views::View;
use super::visit::{Reply, Visit};
use super::widgets::{
    CopyBox, Element, Field, KeptField, button, div, form_card, heading, hint, labelled, link,
    primary_button, problem, row, select, tag,
};
use crate::form::Entry;
use crate::host::full_address;
use crate::route::Guide;
use js_sys::JsString;
use lockstep_protocol::{Address, msg};
use std::rc::Rc;

/// Each share, with its label.
const TOLERANCES: [(&str, &str); 6] = [
    ("0", "0%"),
    ("0.001", "0.1%"),
    ("0.01", "1%"),
    ("0.02", "2%"),
    ("0.05", "5%"),
    ("0.1", "10%"),
];

/// The first of these that a lab has is chosen to begin with.
const USUAL_RESULTS: [&str; 9] = [
    "distance",
    "occupancy",
    "blocked",
    "routing_steps",
    "cycles",
    "speedup",
    "output",
    "divergent_warps",
    "stdout",
];

pub struct Author {
    this: Handle<Self>,
    visit: Rc<Visit>,
    link: String,
    askable: Askable,
    wording: KeptField,
    /// The path of the result that is asked for.
    result: String,
    /// Empty for the usual tolerance.
    tolerance: String,
    linking: Task,
    problem: Option<String>,
    /// The number of questions on the worksheet, once the question as it stands is among them.
    added: Option<usize>,
    copy_box: Live<CopyBox>,
    preview: LabFrame,
}

impl Author {
    pub fn new(visit: &Rc<Visit>, link: String, askable: Askable) -> Live<Self> {
        let key = ["wording.", Address::new(&link).route].concat();
        let field = Field::lines("text", "4");
        live(visit, |this| Self {
            wording: KeptField::new(visit, key, field, this.callback(Self::clear_status)),
            this,
            visit: visit.clone(),
            result: first_result(&askable),
            tolerance: String::new(),
            linking: Task::default(),
            problem: None,
            added: None,
            copy_box: CopyBox::for_link(visit),
            preview: LabFrame::new(&link),
            link,
            askable,
        })
    }

    fn clear_status(&mut self, (): ()) {
        self.problem = None;
        self.added = None;
        self.copy_box.borrow_mut().hide();
    }

    /// The question as it stands. If it has no wording yet, this says so and gives nothing.
    fn finished_question(&mut self) -> Option<Item> {
        self.clear_status(());
        let text = self.wording.text();
        if text.trim().is_empty() {
            self.problem = Some(self.visit.say("exercises.author.no-text"));
            return None;
        }
        let question = host::own_question(&self.link, &self.result, &text, &self.tolerance);
        Some(question)
    }

    /// Calls `then` with the link to a worksheet that has only this question.
    fn with_link(&mut self, then: fn(&mut Self, &str)) {
        let Some(question) = self.finished_question() else {
            return;
        };
        let asked = host::link_to(&host::new_sheet("", vec![question]));
        let arrived = move |author: &mut Self, link: Reply<JsString>| match link {
            Ok(link) => then(author, &String::from(link)),
            Err(reason) => author.problem = Some(reason),
        };
        self.linking = self.this.after(asked, arrived);
    }

    fn open(&mut self) {
        self.with_link(|author, link| author.visit.follow(link));
    }

    fn copy_link(&mut self) {
        self.with_link(|author, link| author.copy_box.borrow_mut().copy(&full_address(link)));
    }

    /// The page stays, so that the second click of a double click cannot land on another one.
    fn add_to_worksheet(&mut self) {
        let Some(question) = self.finished_question() else {
            return;
        };
        if !host::add_to_basket(&question) {
            self.problem = Some(self.visit.say("exercises.basket.unkept"));
        }
        self.added = Some(host::basket().len());
    }

    fn receipt(&self, count: usize) -> Element {
        let visit = &self.visit;
        let list = visit.styled(Guide::EXERCISES.link);
        tag("p")
            .class("ex-row")
            .fixed("role", "status")
            .text(visit.word(msg!("exercises.author.count", count)))
            .child(link(list, visit.say("exercises.author.list")))
    }

    fn choices(&self) -> Element {
        let Self { this, visit, .. } = self;
        let mut results = Vec::new();
        for result in self.askable.results() {
            let label = [&result.label(), " = ", &result.value()].concat();
            results.push(Entry::new(&result.path(), &label));
        }
        let choose_result = this.callback(|author, path| {
            author.result = path;
            author.clear_status(());
        });
        let result = select("result", results, &self.result, choose_result);

        let mut tolerances = vec![Entry::new("", &visit.say("exercises.author.usual"))];
        for (share, label) in TOLERANCES {
            tolerances.push(Entry::new(share, label));
        }
        let choose_tolerance = this.callback(|author, share| {
            author.tolerance = share;
            author.clear_status(());
        });
        let tolerance = select("tolerance", tolerances, &self.tolerance, choose_tolerance);

        row()
            .child(labelled(visit.say("exercises.author.result"), result))
            .child(labelled(visit.say("exercises.author.tolerance"), tolerance))
    }

    fn form(&self) -> Element {
        let Self { this, visit, .. } = self;
        let open = primary_button(visit.say("exercises.author.open"), this.on(Self::open));
        let copy = button(visit.say("share.copy-link"), this.on(Self::copy_link));
        // On a phone the receipt may be below the screen, so the button itself changes too.
        let label = match self.added {
            Some(_) => "exercises.author.added",
            None => "exercises.author.add",
        };
        let add = button(visit.say(label), this.on(Self::add_to_worksheet));
        let status = div("ex-status")
            .busy(self.linking.is_running())
            .optional(self.added.map(|count| self.receipt(count)))
            .optional(self.problem.as_deref().map(problem))
            .optional(self.copy_box.borrow().view());
        form_card()
            .child(self.wording.view("exercises.author.text"))
            .child(self.choices())
            .child(row().child(open).child(copy).child(add))
            .child(status)
    }

    fn ready_made(&self) -> Option<Element> {
        let exercises = self.askable.exercises();
        if exercises.is_empty() {
            return None;
        }
        let lead = self.visit.say("exercises.author.ready");
        let mut line = tag("p").class("ex-row").text(lead);
        for entry in &exercises {
            line = line.child(exercise_link(&self.visit, entry));
        }
        Some(line)
    }

    /// Says why the lab has nothing to ask for.
    fn add_refusal(&self, mut main: Element) -> Element {
        let mut reasons = self.askable.problems();
        if reasons.is_empty() {
            reasons.push(self.visit.say("exercises.author.nothing"));
        }
        for reason in &reasons {
            main = main.child(problem(reason));
        }
        main
    }
}

fn first_result(askable: &Askable) -> String {
    let results = askable.results();
    for usual in USUAL_RESULTS {
        if results.iter().any(|result| result.path() == usual) {
            return usual.to_owned();
        }
    }
    results
        .first()
        .map(|result| result.path())
        .unwrap_or_default()
}

impl View for Author {
    fn fill(&self, main: Element) -> Element {
        let visit = &self.visit;
        let lab = visit.lab_title(Address::new(&self.link).route);
        let lead = visit.word(msg!("exercises.author.lead", lab));
        let main = main.child(heading(visit.say("exercises.author.name"), lead));
        if self.askable.results().is_empty() {
            return self.add_refusal(main);
        }
        main.optional(self.ready_made())
            .child(self.form())
            .child(hint(visit.say("exercises.author.preview")))
            .child(self.preview.view(visit))
    }
}
