//! Blank and solved worksheets, for one seed or for a class list.

use super::host::{self, Paper, Papers, Question, Sheet};
use super::live::{Handle, Live, Task, live};
use super::question::{add_wording, listing, solution};
use super::tabs::{self, Tab, Tabs};
use super::views::View;
use super::visit::{Reply, Visit};
use super::widgets::{
    Element, Field, KeptField, div, form_card, gap, hint, labelled_checkbox, primary_button,
    problem, row, span, tag,
};
use crate::host::window;
use lockstep_protocol::msg;
use std::rc::Rc;
use yew::prelude::*;

/// Papers are fetched in batches that double up to this size. The first paper shows at once, and a
/// long list is not redrawn for each student.
const LARGEST_BATCH: usize = 100;

pub struct Printing {
    this: Handle<Self>,
    visit: Rc<Visit>,
    sheet: Sheet,
    tabs: Tabs,
    roster: KeptField,
    is_solved: bool,
    papers: Vec<Paper>,
    fetching: Task,
    problem: Option<String>,
}

impl Printing {
    pub fn new(visit: &Rc<Visit>, sheet: Sheet, link: String) -> Live<Self> {
        let printing = live(visit, |this: Handle<Self>| {
            let changed = this.callback(|printing, ()| printing.start_over());
            let field = Field::lines("roster", "3");
            Self {
                this,
                visit: visit.clone(),
                tabs: Tabs::new(visit, Tab::Print, &sheet, link),
                sheet,
                roster: KeptField::new(visit, "roster".to_owned(), field, changed),
                is_solved: false,
                papers: Vec::new(),
                fetching: Task::default(),
                problem: None,
            }
        });
        printing.borrow_mut().fetch_batch();
        printing
    }

    fn start_over(&mut self) {
        self.papers.clear();
        self.problem = None;
        self.fetch_batch();
    }

    fn set_solved(&mut self, is_solved: bool) {
        self.is_solved = is_solved;
        self.start_over();
    }

    fn fetch_batch(&mut self) {
        let start = self.papers.len();
        let end = start + start.clamp(1, LARGEST_BATCH);
        let batch = host::papers(&self.sheet, &self.roster.text(), self.is_solved, start, end);
        self.fetching = self.this.after(batch, Self::add_batch);
    }

    fn add_batch(&mut self, batch: Reply<Papers>) {
        match batch {
            Ok(batch) => {
                self.papers.append(&mut batch.papers());
                if self.papers.len() < batch.total() {
                    self.fetch_batch();
                }
            }
            Err(reason) => {
                self.papers.clear();
                self.problem = Some(reason);
            }
        }
    }

    fn paper(&self, paper: &Paper) -> Element {
        if let Some(refusal) = paper.refusal() {
            return problem(&refusal);
        }
        let solutions = paper.solutions();
        let mut article = tag("article")
            .class("ex-card ex-paper")
            .child(self.paper_head(paper));
        for (index, question) in paper.questions().iter().enumerate() {
            let part = add_wording(div("ex-question"), &self.visit, question, index, "h3");
            article = article.child(match solutions.get(index) {
                Some(mark) => part.child(solution(&self.visit, question, mark)),
                None => self.add_room_to_answer(part, question),
            });
        }
        article
    }

    fn paper_head(&self, paper: &Paper) -> Element {
        let visit = &self.visit;
        let mut head = div("ex-paper-head").child(tag("h2").text(tabs::title(visit, &self.sheet)));
        let student = paper.student();
        if !student.is_empty() {
            head = head.child(tag("span").text(student));
        } else if !self.is_solved {
            head = head.child(span("ex-line", visit.say("exercises.print.name")));
        }
        let seed = visit.word(msg!("exercises.print.seed", seed = paper.seed()));
        head.child(tag("span").text(seed))
    }

    fn add_room_to_answer(&self, part: Element, question: &Question) -> Element {
        let part = part.child(hint(question.hint()));
        let room = tag("p").class("ex-blank");
        match question.starter() {
            Some(starter) => part.child(listing(starter)).child(room),
            None => {
                let line = tag("span").text(self.visit.say("exercises.your-answer"));
                part.child(room.child(line))
            }
        }
    }
}

impl View for Printing {
    fn fill(&self, main: Element) -> Element {
        let visit = &self.visit;
        let is_fetching = self.fetching.is_running();
        let solved = labelled_checkbox(
            visit.say("exercises.print.solved"),
            self.is_solved,
            self.this.callback(Self::set_solved),
        );
        let print = Callback::from(|_| drop(window().print()));
        let print = primary_button(visit.say("exercises.print.print"), print).disabled(is_fetching);
        let form = form_card()
            .child(self.roster.view("exercises.print.roster"))
            .child(row().child(solved).child(gap()).child(print));

        let mut papers = div("ex-papers").busy(is_fetching);
        for (index, paper) in self.papers.iter().enumerate() {
            papers = papers.child(self.paper(paper).key(index.into()));
        }
        if let Some(reason) = &self.problem {
            papers = papers.child(problem(reason));
        }
        main.child(self.tabs.view(visit)).child(form).child(papers)
    }
}
