//! The course map: every lesson in teaching order, with the textbook topics that it covers.

use super::{badge, course, lead};
use crate::app::App;
use crate::markup::{anchor, element, text};
use crate::{host, route};
use lockstep_protocol::{LabId, Msg, Named, msg};
use yew::prelude::*;

pub fn view(app: &App, title: Html, unknown: Option<String>) -> Vec<Html> {
    let mut parts = Vec::new();
    if let Some(name) = unknown {
        let notice = app.words.text(&msg!("learn.unknown", name));
        parts.push(html!(<p role="alert">{notice}</p>));
    }
    parts.push(title);
    parts.push(lead(app, &msg!("learn.map.lead")));
    for (place, labs) in route::units().enumerate() {
        parts.push(unit(app, place, labs));
    }
    parts
}

fn unit(app: &App, place: usize, labs: &[LabId]) -> Html {
    let words = &app.words;
    let group = labs[0].group();
    let number = words.text(&msg!("learn.map.unit", number = place + 1));
    let heading = vec![
        text("p", "eyebrow", &number),
        text("h2", "", &words.text(&group)),
        text("p", "", &words.text(&Msg::within("home", &group.key))),
    ];
    let cards = labs.iter().map(|&lab| card(app, lab)).collect();
    let parts = vec![element("div", "", heading), element("div", "cards", cards)];
    element("section", "", parts)
}

fn card(app: &App, lab: LabId) -> Html {
    let title = app.words.text(&lab.message("title"));
    let content = vec![
        Html::VRef(host::card_picture(lab.name())),
        element("h3", "", vec![badge(course::place_of(lab)), title.into()]),
        text("p", "", course::lesson(&app.words, lab).part("topics")),
    ];
    anchor("card", app.link_to(&route::lesson_link(lab)), content)
}
