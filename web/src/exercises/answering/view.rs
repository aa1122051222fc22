//! Draws the tab on which a student answers.

use super::{Answering, Offer, Work};
use crate::exercises::views::View;
use crate::exercises::widgets::{
    EarlierRow, Element, SEPARATOR, button, div, gap, hint, labelled, line_count, problem, row,
    start_of, tag,
};
use lockstep_protocol::msg;
use yew::prelude::*;

/// How many characters of each answer an earlier version shows.
const EXCERPT: usize = 40;

impl View for Answering {
    fn fill(&self, main: Element) -> Element {
        let Self { this, visit, .. } = self;
        let pressed = |tab| this.callback(move |answering, click| answering.press_tab(tab, &click));
        let versions = self.version_list.view(
            visit,
            "exercises.versions.name",
            self.versions.len(),
            &|index| self.version_row(index),
        );
        let foot = div("ex-foot")
            .child(hint(visit.say("exercises.clear.help")))
            .child(self.clearing.borrow().view());
        main.child(self.tabs.view_with(visit, &pressed))
            .child(self.seed_bar())
            .child(self.seed_hint())
            .child(self.hand_in.borrow().status())
            .child_if(!self.is_kept, problem(&visit.say("exercises.unkept")))
            .optional(self.offer.as_ref().map(|offer| self.way_back(offer)))
            .optional(versions)
            .child(self.questions())
            .child(foot)
    }
}

impl Answering {
    fn seed_bar(&self) -> Element {
        let Self { this, visit, .. } = self;
        let another = button(visit.say("exercises.another"), this.on(Self::make_up_seed));
        let bar = row()
            .child(labelled(visit.say("exercises.seed"), self.seed_box.view()))
            .child(another)
            .child(gap());
        self.hand_in.borrow().add_buttons(bar)
    }

    fn seed_hint(&self) -> Element {
        hint(self.visit.word(match &self.seed_read {
            Some(seed) => msg!("exercises.seed-read", seed = seed.as_str()),
            None => msg!("exercises.seed-first"),
        }))
    }

    fn questions(&self) -> Element {
        let list = div("ex-questions").busy(self.posing.is_running());
        match &self.cards {
            Ok(cards) => list.children(cards.iter().map(|card| card.borrow().view()).collect()),
            Err(reason) => list.child(problem(reason)),
        }
    }

    /// A listener that brings `work` back.
    fn restorer(&self, work: Work) -> Callback<Event> {
        self.this.callback(move |answering, _| {
            answering.version_list.close();
            answering.restore(work.clone());
        })
    }

    /// Puts the answers that were left under the seed on show.
    fn carry_over(&mut self) {
        if let Some(left) = self.left.take() {
            self.restore(Work {
                seed: self.work.seed.clone(),
                answers: left.answers,
            });
        }
    }

    fn way_back(&self, offer: &Offer) -> Element {
        let visit = &self.visit;
        let notice = |message| div("ex-notice ex-row").child(tag("p").text(visit.word(message)));
        match offer {
            Offer::Left(left) => {
                let back = self.restorer(left.clone());
                let carry = self.this.on(Self::carry_over);
                notice(msg!("exercises.left.notice", seed = left.seed.as_str()))
                    .child(button(visit.say("exercises.left.back"), back))
                    .child(button(visit.say("exercises.left.carry"), carry))
            }
            Offer::Recalled => {
                let seed = self.work.seed.as_str();
                let start_blank = self.restorer(Work {
                    seed: seed.to_owned(),
                    answers: self.blank_answers(),
                });
                notice(msg!("exercises.recalled.notice", seed))
                    .child(button(visit.say("exercises.recalled.blank"), start_blank))
            }
        }
    }

    fn version_row(&self, index: usize) -> EarlierRow {
        let version = &self.versions[index];
        let work = Work {
            seed: version.seed(),
            answers: version.answers(),
        };
        let mut excerpt = String::new();
        for answer in &work.answers {
            if !excerpt.is_empty() {
                excerpt += SEPARATOR;
            }
            match line_count(&self.visit, answer) {
                Some(lines) => excerpt += &lines,
                None if answer.is_empty() => excerpt += "–",
                None => excerpt += start_of(answer, EXCERPT),
            }
        }
        EarlierRow {
            name: Some(work.seed.clone()),
            time: version.time(),
            excerpt,
            restore: self.restorer(work),
        }
    }
}
