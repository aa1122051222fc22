//! Errors in common teaching texts, each with the run that shows it.

use super::course::{self, Entry};
use super::{labelled, lead};
use crate::app::App;
use crate::markup::{anchor, element, text};
use lockstep_protocol::msg;
use yew::prelude::*;

pub fn view(app: &App, title: Html) -> Vec<Html> {
    let mut parts = vec![title, lead(app, &msg!("learn.errata.lead"))];
    for book in course::books(&app.words) {
        let errata = book.demonstrations();
        let items = errata.iter().map(|erratum| item(app, erratum)).collect();
        let section = vec![text("h2", "", book.part("title")), element("ul", "", items)];
        parts.push(element("section", "", section));
    }
    parts
}

fn item(app: &App, erratum: &Entry) -> Html {
    let words = &app.words;
    let claim = words.get("learn.errata.claim");
    let fact = words.get("learn.errata.fact");
    let show = words.get("learn.errata.show");
    let link = app.link_to(erratum.part("link"));
    let parts = vec![
        labelled("claim", &claim, erratum.part("claim")),
        labelled("fact", &fact, erratum.part("why")),
        anchor("action", link, vec![show.into()]),
    ];
    element("li", "", parts)
}
