//! A question, and the runs that settle it.

use crate::answer::{Form, Wording};
use crate::figure::Figure;
use crate::mark::{Mark, Outcome, Verdict};
use crate::tasks::Trials;
use crate::text::unguarded;
use crate::wordings::wordings;
use lockstep_protocol::{Msg, msg};
use std::cell::OnceCell;

/// A longer answer, in bytes, is not read.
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
        self.wording.get_or_init(|| {
            let mut texts = wordings(&self.text);
            texts.extend(wordings(&self.title()));
            Wording::new(&texts)
        })
    }

    /// Whether the answer is a whole number.
    pub(crate) fn is_count(&self) -> bool {
        matches!(&self.kind, Kind::Figure(figure) if figure.form == Form::Whole)
    }

    /// Whether the answer may be text that [`Self::can_read`] cannot tell from a remark.
    pub(crate) fn takes_any_text(&self) -> bool {
        match &self.kind {
            Kind::Figure(figure) => figure.form == Form::Any,
            Kind::Program(_) => true,
        }
    }

    /// Whether a cell could be an answer to this question, and not a name, a class or a date.
    pub(crate) fn can_read(&self, cell: &str) -> bool {
        match &self.kind {
            Kind::Figure(figure) => {
                cell.len() <= LONGEST_SAMPLE && figure.form.can_read(cell, self.wording())
            }
            Kind::Program(_) => cell.contains(['\n', ';', '{', '←']) || cell.contains("<-"),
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

    /// The program that the student starts from, if the answer is a program.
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
            Kind::Program(_) if refusal(answer).is_some() => Vec::new(),
            Kind::Program(trials) => trials.runs(answer),
        }
    }

    /// The link, and the panel of it, whose sentences are the working.
    pub fn working(&self) -> Option<(&str, &str)> {
        let Kind::Figure(figure) = &self.kind else {
            return None;
        };
        let link = figure.worked_as.as_ref().unwrap_or(&figure.link);
        Some((link, figure.panel))
    }

    /// Marks an answer, given the outcomes of its [`runs`](Self::runs).
    pub fn mark(&self, answer: &str, outcomes: &[Outcome]) -> Mark {
        let Some(refusal) = refusal(answer) else {
            return self.judge(answer, outcomes);
        };
        // The mark still gives the right answer and its link.
        let mut mark = self.judge("", outcomes);
        if mark.verdict != Verdict::Broken {
            mark.verdict = refusal.verdict;
            mark.message = refusal.message;
        }
        mark
    }

    fn judge(&self, answer: &str, outcomes: &[Outcome]) -> Mark {
        match &self.kind {
            Kind::Figure(figure) => {
                let missing = Outcome::default();
                let outcome = outcomes.first().unwrap_or(&missing);
                figure.mark(answer, self.wording(), outcome)
            }
            Kind::Program(trials) => trials.mark(answer, outcomes),
        }
    }
}

/// Why an answer is not read at all.
struct Refusal {
    verdict: Verdict,
    message: Msg,
}

fn refusal(answer: &str) -> Option<Refusal> {
    if answer.len() > LONGEST_ANSWER {
        return Some(Refusal {
            verdict: Verdict::Unreadable,
            message: msg!("exercises.unreadable.long", limit = LONGEST_ANSWER),
        });
    }
    if unguarded(answer).is_empty() {
        return Some(Refusal {
            verdict: Verdict::Blank,
            message: msg!("exercises.mark.blank"),
        });
    }
    None
}
