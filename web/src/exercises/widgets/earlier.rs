//! Lists of the earlier answers and texts that this browser keeps.

use super::{Element, button, paragraph, span, tag};
use crate::exercises::host;
use crate::exercises::visit::Visit;
use lockstep_protocol::{Msg, msg};
use std::rc::Rc;
use yew::prelude::*;

/// Parts the answers, or the lines, in an excerpt.
pub const SEPARATOR: &str = "  ·  ";

/// Says how many lines a text has, if it has several.
pub fn line_count(visit: &Visit, text: &str) -> Option<String> {
    let count = text.trim().split('\n').count();
    if count == 1 {
        return None;
    }
    Some(visit.word(msg!("exercises.versions.lines", count)))
}

pub fn start_of(text: &str, characters: usize) -> &str {
    match text.char_indices().nth(characters) {
        Some((end, _)) => &text[..end],
        None => text,
    }
}

pub struct EarlierRow {
    pub name: Option<String>,
    /// The first release did not note the time.
    pub time: Option<f64>,
    pub excerpt: String,
    pub restore: Callback<Event>,
}

impl EarlierRow {
    /// `action` is the label of the button that restores the row.
    pub fn view(self, action: String) -> Element {
        let when = self.time.map(host::date_text).unwrap_or_default();
        let about = tag("div")
            .optional(self.name.map(|name| tag("strong").text(name)))
            .child(span("ex-hint", when))
            .child(paragraph("ex-hint ex-excerpt", self.excerpt));
        tag("li")
            .class("ex-earlier")
            .child(about)
            .child(button(action, self.restore))
    }
}

/// A list that stays shut, and empty, until it is asked for: it may hold other students' work.
#[derive(Default)]
pub struct EarlierList(NodeRef);

impl EarlierList {
    fn details(&self) -> Option<web_sys::Element> {
        self.0.cast()
    }

    pub fn close(&self) {
        if let Some(details) = self.details() {
            drop(details.remove_attribute("open"));
        }
    }

    /// `title` is the key of a message that takes the `count` of rows.
    pub fn view(
        &self,
        visit: &Rc<Visit>,
        title: &'static str,
        count: usize,
        row_at: &dyn Fn(usize) -> EarlierRow,
    ) -> Option<Element> {
        if count == 0 {
            return None;
        }
        let mut list = tag("ul");
        let is_open = self
            .details()
            .is_some_and(|list| list.has_attribute("open"));
        if is_open {
            for index in 0..count {
                list = list.child(row_at(index).view(visit.say("exercises.versions.restore")));
            }
        }
        let summary = tag("summary").text(visit.word(Msg::new(title).with("count", count)));
        let visit = visit.clone();
        let details = tag("details")
            .class("ex-versions")
            .node_ref(&self.0)
            .on_toggle(Callback::from(move |_| visit.redraw()));
        Some(details.child(summary).child(list))
    }
}
