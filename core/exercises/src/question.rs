//! A question, and the runs that settle it.

use crate::answer::{Form, Wording};
use crate::figure::Figure;
use crate::mark::{Mark, Outcome, Verdict};
use crate::tasks::Trials;
use crate::text::unguarded;
use crate::wordings::wordings;
use lockstep_protocol::{Msg, msg};
use std::cell::OnceCell;

const LONGEST_ANSWER: usize = 1 << 16;
/// A longer cell is not worth reading just to learn what its column holds.
const LONGEST_SAMPLE: usize = 500;

pub(crate) enum Kind {
    Figure(Figure),
    Program(Trials),
}

pub struct Question {
    pub id: &'static str,
    pub lab: String,
    pub text: Msg,
    /// A program or a table that the text refers to.
    pub listing: Option<String>,
    kind: Kind,
    /// The words that an answer may repeat. They are gathered when the first answer is read.
    wording: OnceCell<Wording>,
}

impl Question {
    pub(crate) fn new(
        id: &'static str,
        lab: &str,
        text: Msg,
        listing: Option<String>,
        kind: Kind,
    ) -> Self {
        Self {
            id,
            lab: lab.to_owned(),
            text,
            listing,
            kind,
            wording: OnceCell::new(),
        }
    }

    fn wording(&self) -> &Wording {
        self.wording
            .get_or_init(|| Wording::new(&[wordings(&self.text), wordings(&self.title())].concat()))
    }

    /// Whether the answer is a whole number.
    pub(crate) fn is_count(&self) -> bool {
        matches!(&self.kind, Kind::Figure(figure) if figure.form == Form::Whole)
    }

    /// Whether the answer may be text that [`Self::can_read`] cannot tell from a remark.
    pub(crate) fn takes_any_text(&self) -> bool {
        !matches!(&self.kind, Kind::Figure(figure) if figure.form != Form::Any)
    }

    /// Whether a cell could be an answer to this question, and not a name, a class or a date.
    pub(crate) fn can_read(&self, cell: &str) -> bool {
        match &self.kind {
            Kind::Figure(figure) => {
                cell.len() <= LONGEST_SAMPLE && figure.form.can_read(cell, self.wording())
            }
            Kind::Program(_) => {
                cell.contains(['\n', ';', '{']) || cell.contains("<-") || cell.contains('←')
            }
        }
    }

    pub fn title(&self) -> Msg {
        Msg::within("exercises.title", self.id)
    }

    /// How to write the answer, and how it is judged.
    pub fn hint(&self) -> Msg {
        match &self.kind {
            Kind::Figure(figure) => figure.form.hint(figure.tolerance),
            Kind::Program(trials) => trials.hint(),
        }
    }

    pub fn starter(&self) -> Option<&'static str> {
        match &self.kind {
            Kind::Figure(_) => None,
            Kind::Program(trials) => Some(trials.task.starter),
        }
    }

    /// The links whose outcomes [`Self::mark`] needs, in order.
    pub fn runs(&self, answer: &str) -> Vec<String> {
        match &self.kind {
            Kind::Figure(figure) => vec![figure.link.clone()],
            Kind::Program(_) if unmarkable(answer).is_some() => Vec::new(),
            Kind::Program(trials) => trials.runs(answer),
        }
    }

    /// The link, and the panel of it, whose sentences are the working.
    pub fn working(&self) -> Option<(&str, &str)> {
        match &self.kind {
            Kind::Figure(figure) => Some((
                figure.worked_as.as_ref().unwrap_or(&figure.link),
                figure.panel,
            )),
            Kind::Program(_) => None,
        }
    }

    pub fn mark(&self, answer: &str, outcomes: &[Outcome]) -> Mark {
        let refusal = unmarkable(answer);
        let answer = if refusal.is_some() { "" } else { answer };
        let mark = match &self.kind {
            Kind::Figure(figure) => figure.mark(
                answer,
                self.wording(),
                outcomes.first().unwrap_or(&Outcome::default()),
            ),
            Kind::Program(trials) => trials.mark(answer, outcomes),
        };
        match refusal.filter(|_| mark.verdict != Verdict::Broken) {
            Some((verdict, message)) => Mark {
                verdict,
                message,
                ..mark
            },
            None => mark,
        }
    }
}

fn unmarkable(answer: &str) -> Option<(Verdict, Msg)> {
    if answer.len() > LONGEST_ANSWER {
        return Some((
            Verdict::Unreadable,
            msg!("exercises.unreadable.long", limit = LONGEST_ANSWER),
        ));
    }
    unguarded(answer)
        .is_empty()
        .then(|| (Verdict::Blank, msg!("exercises.mark.blank")))
}
