//! The labs by unit, which drop down from the lab's name in the header, and the search box.
//!
//! The page only draws the box. `web/js/search` fetches the index and lists what is found.

use crate::app::App;
use crate::header::menu;
use crate::icon::{MAGNIFIER, icon};
use crate::markup::{element, tab, text};
use crate::route;
use crate::words::Words;
use lockstep_protocol::LabId;
use yew::prelude::*;

pub fn view(app: &App) -> Html {
    let name = match app.current_lab() {
        Some(lab) => app.words.text(&lab.message("title")),
        None => app.words.get("shell.labs"),
    };
    let units = route::units().map(|labs| unit(app, labs)).collect();
    let entries = vec![search_box(&app.words), element("nav", "labs", units)];
    menu("menu picker", name.into(), entries)
}

fn unit(app: &App, labs: &[LabId]) -> Html {
    let mut entries = vec![text("p", "", &app.words.text(&labs[0].group()))];
    for &lab in labs {
        let link = app.view.append_to(&route::lab_link(lab));
        let title = app.words.text(&lab.message("title"));
        entries.push(tab(link, title, app.current_lab() == Some(lab)));
    }
    element("div", "", entries)
}

pub fn search_box(words: &Words) -> Html {
    let label = words.get("search.label");
    let field = html! {
        <input type="text" role="combobox" aria-label={label.clone()} placeholder={label}
            aria-expanded="false" aria-autocomplete="list" aria-keyshortcuts="/ Control+K"
            autocomplete="off" autocapitalize="off" spellcheck="false" />
    };
    let failure = vec![
        words.get("search.failed").into(),
        text("button", "", &words.get("search.retry")),
    ];
    let failure = element("p", "failure", failure);
    element("div", "search", vec![icon(MAGNIFIER), field, failure])
}
