//! Each generator throws dice for a lab's parameters, and names the result to ask for. None works
//! out an answer.
//!
//! Published seeds depend on the order of the throws, so no generator may add, drop or move one.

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

pub struct Generator {
    /// The name of the question in links.
    pub id: &'static str,
    pub lab: &'static str,
    draft: fn(&mut Dice) -> Draft,
}

impl Generator {
    const fn new(id: &'static str, lab: &'static str, draft: fn(&mut Dice) -> Draft) -> Self {
        Self { id, lab, draft }
    }

    pub fn pose(&self, dice: &mut Dice) -> Question {
        let draft = (self.draft)(dice);
        let figure = Figure {
            link: draft.link(self.lab),
            result: draft.result,
            form: draft.form,
            tolerance: None,
            why: draft.why,
            panel: draft.panel,
            worked_as: draft.worked_as.map(|other| other.link(self.lab)),
        };
        let mut text = Msg::within("exercises.ask", self.id);
        text.args = draft.sentence.args;
        Question::new(self.id, self.lab, text, draft.listing, Kind::Figure(figure))
    }
}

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
struct Draft {
    parameters: Vec<(&'static str, String)>,
    /// Only the arguments of this message matter. Its key comes from the generator's name.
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
        Self {
            parameters: Vec::new(),
            sentence: Msg::new(""),
            listing: None,
            result: String::new(),
            form: Form::Whole,
            why: Why::End,
            panel: WORKING,
            worked_as: None,
        }
    }

    /// Sets a parameter of the lab, which the sentence may quote.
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

    /// Sets an argument of the sentence alone.
    fn say(mut self, key: &'static str, value: impl Into<Arg>) -> Self {
        self.sentence = self.sentence.with(key, value);
        self
    }

    /// Sets a parameter that is printed under the sentence.
    fn list(mut self, key: &'static str, listing: String) -> Self {
        self.listing = Some(listing.clone());
        self.set(key, listing)
    }

    /// Names the result of the lab that is the answer.
    fn ask(mut self, result: &str, form: Form, why: Why) -> Self {
        self.result = result.to_owned();
        self.form = form;
        self.why = why;
        self
    }

    /// Names the panel that has the working, if it is not the usual one.
    fn worked_in(mut self, panel: &'static str) -> Self {
        self.panel = panel;
        self
    }

    /// Gives the same problem, put so that the lab's working solves it.
    fn worked_as(mut self, other: Self) -> Self {
        self.worked_as = Some(Box::new(other));
        self
    }

    fn link(&self, lab: &str) -> String {
        let pairs = self.parameters.iter();
        write_link(lab, pairs.map(|(key, value)| (*key, value.as_str())))
    }
}
