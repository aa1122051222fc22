//! Chooses the view that the address names, and fetches what it needs before it is shown.

use super::answering::{Answering, seed_or_first};
use super::author::Author;
use super::catalogue::Catalogue;
use super::host::{self, Sheet, Worksheet};
use super::live::Live;
use super::marking::Marking;
use super::printing::Printing;
use super::tabs::Tab;
use super::visit::{Reply, Visit};
use super::widgets::{Element, button, problem, tag};
use js_sys::Promise;
use lockstep_protocol::Address;
use std::cell::RefCell;
use std::rc::Rc;
use wasm_bindgen::{JsCast, JsValue};
use yew::Callback;

pub trait View {
    /// Adds the view's elements to `main`.
    fn fill(&self, main: Element) -> Element;
}

pub async fn load(visit: &Rc<Visit>, link: &str) -> Live<dyn View> {
    match try_load(visit, link).await {
        Ok(view) => view,
        Err(reason) => Rc::new(RefCell::new(Failed {
            visit: visit.clone(),
            reason,
        })),
    }
}

/// Fails if the visit has ended meanwhile, so that no view is made for it and nothing is stored.
async fn fetch(visit: &Visit, promise: Promise) -> Reply<JsValue> {
    let reply = visit.wait(promise).await;
    if visit.is_over() {
        return Err(String::new());
    }
    reply
}

async fn try_load(visit: &Rc<Visit>, link: &str) -> Reply<Live<dyn View>> {
    fetch(visit, host::load_services()).await?;
    let address = Address::new(link);
    let parameter = |key| address.get(key).filter(|value| !value.is_empty());

    if let Some(from) = parameter("from") {
        // Students keep their own language and theme.
        let lab_link = Address::new(&from).without(&["lang", "theme", "embed"]);
        let askable = fetch(visit, host::askable(&lab_link)).await?;
        return Ok(Author::new(visit, lab_link, askable.unchecked_into()));
    }

    // A lesson names its lab, to list only that lab's exercises.
    let lab = parameter("lab");
    if lab.is_none() || parameter("q").is_some() {
        let sheet: Sheet = fetch(visit, host::read_sheet(link)).await?.unchecked_into();
        if !sheet.questions().is_empty() {
            return load_worksheet(visit, sheet, Tab::of(address)).await;
        }
    }
    let entries = fetch(visit, host::entries()).await?;
    Ok(Catalogue::new(visit, entries.unchecked_ref(), lab))
}

async fn load_worksheet(visit: &Rc<Visit>, sheet: Sheet, tab: Tab) -> Reply<Live<dyn View>> {
    let linked_sheet: Worksheet = fetch(visit, host::worksheet(&sheet))
        .await?
        .unchecked_into();
    if tab != Tab::Answer {
        let seeded = sheet.with_work(seed_or_first(&sheet.seed()), sheet.answers());
        if tab == Tab::Print {
            return Ok(Printing::new(visit, seeded, linked_sheet.link()));
        }
        return Ok(Marking::new(visit, seeded, &linked_sheet));
    }

    // The view on show takes keys until this one replaces it, and they may change the seed.
    loop {
        let seed = Answering::opening_seed(visit, &sheet);
        let posed = fetch(visit, host::worksheet(&sheet.with_seed(&seed))).await?;
        if Answering::opening_seed(visit, &sheet) == seed {
            let link = linked_sheet.link();
            return Ok(Answering::new(visit, sheet, link, posed.unchecked_ref()));
        }
    }
}

/// Stands in for a view that could not be loaded.
struct Failed {
    visit: Rc<Visit>,
    reason: String,
}

impl View for Failed {
    fn fill(&self, main: Element) -> Element {
        let visit = self.visit.clone();
        let retry = Callback::from(move |_| visit.retry());
        main.child(tag("h1").text(self.visit.say("exercises.name")))
            .child(problem(&self.reason))
            .child(tag("p").child(button(self.visit.say("exercises.retry"), retry)))
    }
}
