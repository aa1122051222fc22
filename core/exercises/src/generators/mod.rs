//! Each generator throws dice for a lab's parameters, and names the result to ask for. None works out an answer.

mod arrays;
mod gpu;
mod networks;
mod timing;

use crate::answer::Form;
use crate::dice::Dice;
use crate::figure::{Figure, WORKING, Why};
use crate::question::{Kind, Question};
use lockstep_lab::write_link;
use lockstep_protocol::{Arg, Msg, number};

/// A name, a lab, and how to draft a question.
pub type Generator = (&'static str, &'static str, fn(&mut Dice) -> Draft);

pub fn generators() -> impl Iterator<Item = &'static Generator> {
    [
        networks::GENERATORS,
        timing::GENERATORS,
        arrays::GENERATORS,
        gpu::GENERATORS,
    ]
    .into_iter()
    .flatten()
}

/// A lab's parameters, which are also the arguments of the question's sentence.
pub struct Draft {
    parameters: Vec<(&'static str, String)>,
    sentence: Msg,
    listing: Option<String>,
    result: String,
    form: Form,
    why: Why,
    panel: &'static str,
    worked_as: Option<Box<Draft>>,
}

impl Draft {
    fn new() -> Self {
        let (form, why) = (Form::Whole, Why::End);
        Self {
            parameters: Vec::new(),
            sentence: Msg::new(""),
            listing: None,
            result: String::new(),
            form,
            why,
            panel: WORKING,
            worked_as: None,
        }
    }

    fn set(mut self, key: &'static str, value: impl Into<Arg>) -> Self {
        let value = value.into();
        let text = match &value {
            Arg::Number(value) | Arg::Percent(value) => number::exact(*value),
            Arg::Text(text) => text.clone(),
            Arg::Msg(_) => unreachable!("a parameter reads the same in every language"),
        };
        self.parameters.push((key, text));
        self.say(key, value)
    }

    /// An argument of the sentence alone.
    fn say(self, key: &'static str, value: impl Into<Arg>) -> Self {
        Self {
            sentence: self.sentence.with(key, value),
            ..self
        }
    }

    /// A parameter that is printed under the sentence.
    fn list(self, key: &'static str, lines: &[String]) -> Self {
        let listing = lines.join("\n");
        Self {
            listing: Some(listing.clone()),
            ..self.set(key, listing)
        }
    }

    fn ask(self, result: &str, form: Form, why: Why) -> Self {
        Self {
            result: result.to_owned(),
            form,
            why,
            ..self
        }
    }

    fn worked_in(self, panel: &'static str) -> Self {
        Self { panel, ..self }
    }

    /// The same problem, put so that the lab's working solves it.
    fn worked_as(self, other: Self) -> Self {
        Self {
            worked_as: Some(Box::new(other)),
            ..self
        }
    }

    fn link(&self, lab: &str) -> String {
        write_link(
            lab,
            self.parameters.iter().map(|(key, value)| (*key, &**value)),
        )
    }

    pub fn pose(self, id: &'static str, lab: &str) -> Question {
        let (link, worked_as) = (self.link(lab), self.worked_as.map(|other| other.link(lab)));
        let Self {
            sentence,
            listing,
            result,
            form,
            why,
            panel,
            ..
        } = self;
        let text = Msg {
            args: sentence.args,
            ..Msg::within("exercises.ask", id)
        };
        let kind = Kind::Figure(Figure {
            link,
            result,
            form,
            tolerance: None,
            why,
            panel,
            worked_as,
        });
        Question::new(id, lab, text, listing, kind)
    }
}
