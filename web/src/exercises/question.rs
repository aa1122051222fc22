//! How a question, its solution and its lab look, on screen and on paper.

use super::host::{Mark, Question};
use super::visit::Visit;
use super::widgets::{Element, div, fresh_key, link, paragraph, span, tag};
use crate::host::{document, full_address, theme};
use lockstep_protocol::{Address, Language, Msg, Named, Presentation, msg, named};
use yew::virtual_dom::Key;

named! {
    /// The verdicts of `core/exercises`, which the page does not link.
    pub enum Verdict {
        Correct = "correct",
        Wrong = "wrong",
        Slow = "slow",
        Unreadable = "unreadable",
        Blank = "blank",
        Broken = "broken",
    }
}

impl Verdict {
    pub fn of(mark: &Mark) -> Self {
        Self::from_name(&mark.verdict()).unwrap_or(Self::Broken)
    }

    pub fn message(self) -> Msg {
        Msg::within("exercises.verdict", self.name())
    }
}

/// The badge of the question at `index`.
pub fn number(index: usize) -> Element {
    span("ex-number", (index + 1).to_string())
}

pub fn listing(text: String) -> Element {
    // It may scroll, so the keyboard has to reach it.
    tag("pre").fixed("tabindex", "0").text(text)
}

/// Adds a question's title, text and listing to `card`. `heading` is the tag for the title.
pub fn add_wording(
    card: Element,
    visit: &Visit,
    question: &Question,
    index: usize,
    heading: &'static str,
) -> Element {
    let head = div("ex-question-head")
        .child(tag(heading).child(number(index)).text(question.title()))
        .child(span("ex-hint", visit.lab_title(&question.lab())));
    let program = question.listing().filter(|text| !text.is_empty());
    card.child(head)
        .child(paragraph("ex-text", question.text()))
        .optional(program.map(listing))
}

pub fn solution(visit: &Visit, question: &Question, mark: &Mark) -> Element {
    if Verdict::of(mark) == Verdict::Broken {
        return paragraph("ex-problem", mark.message());
    }
    if question.starter().is_some() {
        return div("ex-solution")
            .child(tag("strong").text(visit.say("exercises.a-solution")))
            .child(listing(mark.expected()));
    }
    let answer = visit.word(msg!("exercises.answer-is", answer = mark.expected()));
    let mut solution = div("ex-solution").child(tag("strong").text(answer));
    for sentence in mark.working().unwrap_or_default() {
        solution = solution.child(tag("p").text(sentence));
    }
    solution
}

/// A lab inside the page, in the language and the theme that the page had when it was opened.
pub struct LabFrame {
    link: String,
    /// A frame that was given another address would add a step to the browser's history, so each
    /// lab gets a new frame.
    key: Key,
}

impl LabFrame {
    pub fn new(link: &str) -> Self {
        let root = document().document_element();
        let language = root.and_then(|root| root.get_attribute("lang"));
        let style = Presentation {
            language: Language::from_name(&language.unwrap_or_default()),
            theme: theme(),
            ..Presentation::default()
        };
        Self {
            link: style.append_to(link),
            key: fresh_key(),
        }
    }

    pub fn view(&self, visit: &Visit) -> Element {
        let frame = tag("iframe")
            .attribute("src", full_address(&[&self.link, "&embed=1"].concat()))
            .attribute("title", visit.lab_title(Address::new(&self.link).route));
        let whole = link(self.link.clone(), visit.say("lab.open")).fixed("target", "_blank");
        div("ex-lab")
            .key(self.key.clone())
            .child(frame)
            .child(whole)
    }
}
