//! Every exercise, by lab, to try or to pick for a worksheet.

use super::host::{self, Entry, Item};
use super::live::{Handle, Live, Task, live};
use super::views::View;
use super::visit::{Reply, Visit};
use super::widgets::{
    Element, Field, KeptField, button, checkbox, div, heading, hint, link, paragraph,
    primary_button, problem, tag,
};
use crate::route::Guide;
use js_sys::{Array, JsString};
use lockstep_protocol::{LabId, Msg, Named, msg};
use std::rc::Rc;
use wasm_bindgen::{JsCast, JsValue};
use yew::prelude::*;

/// A link to a worksheet that has only this exercise.
pub fn exercise_link(visit: &Visit, entry: &Entry) -> Element {
    let address = ["#/exercises?v=1&q=", &entry.id()].concat();
    link(visit.styled(&address), entry.title())
}

enum Scope {
    AllLabs,
    OneLab,
    /// The address names this lab, which has no exercises. All the others' are listed.
    EmptyLab(String),
}

pub struct Catalogue {
    this: Handle<Self>,
    visit: Rc<Visit>,
    entries: Vec<Entry>,
    scope: Scope,
    /// The questions for the next worksheet. They wait in storage while a lecturer visits the labs.
    basket: Vec<Item>,
    is_basket_kept: bool,
    /// On a phone, a basket that was filled before this visit comes before the long list.
    is_basket_first: bool,
    title: KeptField,
    opening: Task,
    problem: Option<String>,
}

impl Catalogue {
    pub fn new(visit: &Rc<Visit>, all: &Array, lab: Option<String>) -> Live<Self> {
        let mut entries: Vec<Entry> = all.iter().map(JsCast::unchecked_into).collect();
        let scope = match lab {
            None => Scope::AllLabs,
            Some(lab) if entries.iter().all(|entry| entry.lab() != lab) => Scope::EmptyLab(lab),
            Some(lab) => {
                entries.retain(|entry| entry.lab() == lab);
                Scope::OneLab
            }
        };
        let basket = host::basket();
        let title = Field::line("title");
        live(visit, |this| Self {
            this,
            visit: visit.clone(),
            entries,
            scope,
            is_basket_kept: host::keep_basket(basket.clone()),
            is_basket_first: !basket.is_empty(),
            basket,
            title: KeptField::new(visit, "title".to_owned(), title, Callback::noop()),
            opening: Task::default(),
            problem: None,
        })
    }

    fn set_basket(&mut self, basket: Vec<Item>) {
        self.is_basket_kept = host::keep_basket(basket.clone());
        self.basket = basket;
    }

    fn tick(&mut self, id: &JsValue, is_ticked: bool) {
        // Another tab may have changed the basket.
        let mut basket = host::basket();
        if is_ticked {
            basket.push(id.clone().unchecked_into());
        } else {
            basket.retain(|item| **item != *id);
        }
        self.set_basket(basket);
    }

    fn remove(&mut self, index: usize) {
        let mut basket = self.basket.clone();
        if index < basket.len() {
            basket.remove(index);
        }
        self.set_basket(basket);
    }

    fn open_worksheet(&mut self) {
        let sheet = host::new_sheet(&self.title.text(), host::basket());
        self.problem = None;
        self.opening = self.this.after(host::link_to(&sheet), Self::follow);
    }

    fn follow(&mut self, link: Reply<JsString>) {
        match link {
            Ok(link) => self.visit.follow(&String::from(link)),
            Err(reason) => self.problem = Some(reason),
        }
    }

    /// The exercises of one kind, on a card for each lab.
    fn section(&self, kind: &str) -> Option<Element> {
        let mut cards = Vec::new();
        for lab in LabId::ALL {
            let mut rows = Vec::new();
            for entry in &self.entries {
                if entry.lab() == lab.name() && entry.kind() == kind {
                    rows.push(self.entry_row(entry));
                }
            }
            if !rows.is_empty() {
                let title = tag("h3").text(self.visit.lab_title(lab.name()));
                cards.push(div("ex-card").child(title).child(tag("ul").children(rows)));
            }
        }
        if cards.is_empty() {
            return None;
        }
        let title = tag("h2").text(self.visit.word(Msg::within("exercises.kind", kind)));
        let cards = div("ex-cards").children(cards);
        Some(tag("section").child(title).child(cards))
    }

    fn entry_row(&self, entry: &Entry) -> Element {
        let id = JsValue::from(entry.id());
        let is_picked = self.basket.iter().any(|item| **item == id);
        let ticked = self
            .this
            .callback(move |catalogue, is_ticked| catalogue.tick(&id, is_ticked));
        let label = msg!("exercises.basket.add", name = entry.title());
        tag("li")
            .child(checkbox(is_picked, ticked).attribute("aria-label", self.visit.word(label)))
            .child(exercise_link(&self.visit, entry))
    }

    fn basket_row(&self, index: usize, item: &Item) -> Element {
        let name = match item.as_string() {
            Some(id) => self.visit.word(Msg::within("exercises.title", &id)),
            None => item.text(),
        };
        let label = msg!("exercises.basket.remove", name = name.clone());
        let pressed = self
            .this
            .callback(move |catalogue, _| catalogue.remove(index));
        let remove = button("×".to_owned(), pressed)
            .class("small")
            .attribute("aria-label", self.visit.word(label));
        tag("li").child(tag("div").child(tag("span").text(name)).child(remove))
    }

    fn basket_card(&self) -> Element {
        let visit = &self.visit;
        let mut picked = tag("ol").class("ex-picked");
        for (index, item) in self.basket.iter().enumerate() {
            picked = picked.child(self.basket_row(index, item));
        }
        let unkept = paragraph("ex-problem", visit.say("exercises.basket.unkept"));
        let open = self.this.on(Self::open_worksheet);
        let open = primary_button(visit.say("exercises.basket.open"), open)
            .disabled(self.basket.is_empty());
        let class = if self.is_basket_first {
            "ex-card ex-basket first"
        } else {
            "ex-card ex-basket"
        };
        tag("section")
            .class(class)
            .child(tag("h2").text(visit.say("exercises.basket.name")))
            .child(hint(visit.say("exercises.basket.help")))
            .child(picked)
            .child_if(!self.is_basket_kept && !self.basket.is_empty(), unkept)
            .child(self.title.view("exercises.basket.title"))
            .child(open)
            .optional(self.problem.as_deref().map(problem))
    }
}

impl View for Catalogue {
    fn fill(&self, main: Element) -> Element {
        let visit = &self.visit;
        let mut main = main.child(heading(
            visit.say("exercises.name"),
            visit.say("exercises.lead"),
        ));
        let mut lists = tag("div")
            .optional(self.section("figure"))
            .optional(self.section("program"));
        match &self.scope {
            Scope::AllLabs => {}
            Scope::OneLab => {
                let all = link(
                    visit.styled(Guide::EXERCISES.link),
                    visit.say("exercises.all"),
                );
                lists = lists.child(all);
            }
            Scope::EmptyLab(lab) => {
                let none = msg!("exercises.none-for", lab = visit.lab_title(lab));
                main = main.child(tag("p").text(visit.word(none)));
            }
        }
        main.child(div("ex-catalogue").child(lists).child(self.basket_card()))
    }
}
