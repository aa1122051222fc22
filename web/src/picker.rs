//! The list of labs, which drops down from the lab's name in the header.

use crate::app::App;
use crate::header::menu;
use crate::markup::{element, tab, text};
use crate::route;
use yew::prelude::*;

pub fn view(app: &App) -> Html {
    let current = app.current_lab();
    let mut entries = Vec::new();
    for labs in route::units() {
        entries.push(text("p", "", &app.words.text(&labs[0].group())));
        for &lab in labs {
            let link = app.view.append_to(&route::lab_link(lab));
            let title = app.words.text(&lab.message("title"));
            entries.push(tab(link, title, current == Some(lab)));
        }
    }
    let name = match current {
        Some(lab) => app.words.text(&lab.message("title")),
        None => app.words.get("shell.labs"),
    };
    let list = element("nav", "labs", entries);
    menu("menu picker", name.into(), vec![list])
}
