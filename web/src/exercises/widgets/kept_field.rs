//! A lecturer's field whose text outlasts a reload, and whose earlier texts can be had back.

use super::{
    EarlierList, EarlierRow, Element, Field, Losses, SEPARATOR, Typing, div, labelled, line_count,
    problem, start_of, tag,
};
use crate::exercises::host;
use crate::exercises::live::{Handle, Live, live};
use crate::exercises::visit::Visit;
use gloo_events::EventListener;
use std::rc::Rc;
use yew::prelude::*;

/// This length is in characters.
const EXCERPT: usize = 160;

pub struct KeptField {
    field: Field,
    keeper: Live<Keeper>,
}

impl KeptField {
    /// Fills `field` with the text that is stored under `key`. `changed` hears of the user's edits.
    pub fn new(visit: &Rc<Visit>, key: String, field: Field, changed: Callback<()>) -> Self {
        let text = host::kept_text(&key);
        field.set_text(&text);
        let keeper = live(visit, |this| Keeper {
            _listeners: field.watch(this.callback(Keeper::typed)),
            this,
            visit: visit.clone(),
            key,
            field: field.clone(),
            changed,
            losses: Losses::new(&field.text()),
            text,
            is_kept: true,
            earlier: Vec::new(),
            older_list: EarlierList::default(),
        });
        keeper.borrow_mut().list_earlier();
        Self { field, keeper }
    }

    pub fn text(&self) -> String {
        self.field.text()
    }

    /// Replaces the text as a paste would, but does not call `changed`.
    pub fn replace(&self, text: &str) {
        self.field.set_text(text);
        self.keeper.borrow_mut().keep(Typing::Input);
    }

    /// `label` is the key of a message.
    pub fn view(&self, label: &'static str) -> Element {
        self.keeper.borrow().view(label)
    }
}

struct Earlier {
    text: String,
    time: Option<f64>,
}

struct Keeper {
    this: Handle<Self>,
    visit: Rc<Visit>,
    key: String,
    field: Field,
    changed: Callback<()>,
    /// The text that this tab stored last.
    text: String,
    is_kept: bool,
    losses: Losses,
    /// The latest comes first.
    earlier: Vec<Earlier>,
    older_list: EarlierList,
    _listeners: [EventListener; 4],
}

impl Keeper {
    fn typed(&mut self, typing: Typing) {
        self.keep(typing);
        if typing == Typing::Input {
            self.changed.emit(());
        }
    }

    fn keep(&mut self, typing: Typing) {
        if typing == Typing::Input {
            self.store();
        }
        if let Some(lost) = self.losses.follow(typing, &self.field.text()) {
            self.set_aside(&lost);
        }
    }

    fn store(&mut self) {
        let stored = host::kept_text(&self.key);
        let is_from_another_tab = stored != self.text;
        self.text = self.field.text();
        self.is_kept = host::keep_text(&self.key, &self.text);
        if is_from_another_tab {
            self.set_aside(&stored);
        }
    }

    fn set_aside(&mut self, lost: &str) {
        host::set_text_aside(&self.key, lost);
        self.list_earlier();
    }

    fn list_earlier(&mut self) {
        self.earlier.clear();
        for stored in host::earlier_texts(&self.key) {
            let text = stored.text();
            if text != self.text {
                let time = stored.time();
                self.earlier.push(Earlier { text, time });
            }
        }
    }

    fn restore(&mut self, index: usize) {
        let Some(earlier) = self.earlier.get(index) else {
            return;
        };
        self.older_list.close();
        host::set_text_aside(&self.key, &self.text);
        self.field.set_text(&earlier.text);
        self.typed(Typing::Input);
        self.list_earlier();
    }

    fn row(&self, index: usize) -> EarlierRow {
        let Earlier { text, time } = &self.earlier[index];
        EarlierRow {
            name: line_count(&self.visit, text),
            time: *time,
            excerpt: start_of(text.trim(), EXCERPT).replace('\n', SEPARATOR),
            restore: self.this.callback(move |keeper, _| keeper.restore(index)),
        }
    }

    fn view(&self, label: &'static str) -> Element {
        let visit = &self.visit;
        // The latest of the earlier texts is always in sight, and the older ones are folded away.
        let mut latest = tag("ul").class("ex-earlier-text");
        if !self.earlier.is_empty() {
            latest = latest.child(self.row(0).view(visit.say("exercises.kept.restore")));
        }
        let older_count = self.earlier.len().saturating_sub(1);
        let older_row = |index| self.row(index + 1);
        let older = self
            .older_list
            .view(visit, "exercises.kept.older", older_count, &older_row);
        div("ex-kept")
            .child(labelled(visit.say(label), self.field.view()))
            .child(latest)
            .optional(older)
            .child_if(!self.is_kept, problem(&visit.say("exercises.kept.failed")))
    }
}
