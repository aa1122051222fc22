//! The route `#/learn`: the course map, a lesson, the glossary or the errata.
//!
//! These pages have no state but the address, which also holds the stop and the search.

mod course;
mod errata;
mod glossary;
pub mod lesson;
mod map;

use crate::app::App;
use crate::host;
use crate::markup::{element, text};
use crate::route::Guide;
use lockstep_protocol::{LabId, Msg, Named, msg};
use yew::prelude::*;

pub enum Page {
    /// `unknown` is what the address asked for instead, if there is no such page.
    Map {
        unknown: Option<String>,
    },
    Lesson(LabId),
    Glossary,
    Errata,
}

impl Page {
    pub fn of(app: &App) -> Self {
        let name = |key| {
            let folded = host::fold(&app.parameter(key).unwrap_or_default());
            folded.trim().to_owned()
        };
        let lesson = name("lesson");
        if let Some(lab) = LabId::from_name(&lesson) {
            return Self::Lesson(lab);
        }
        let page = name("page");
        match page.as_str() {
            "glossary" => Self::Glossary,
            "errata" => Self::Errata,
            _ => Self::Map {
                unknown: [lesson, page].into_iter().find(|name| !name.is_empty()),
            },
        }
    }

    /// The tab that leads to this page.
    pub fn guide(&self) -> Option<Guide> {
        match self {
            Self::Map { .. } => Some(Guide::LESSONS),
            Self::Lesson(_) => None,
            Self::Glossary => Some(Guide::GLOSSARY),
            Self::Errata => Some(Guide::ERRATA),
        }
    }

    pub fn title(&self) -> Msg {
        match self {
            Self::Map { .. } => msg!("learn.map.title"),
            Self::Lesson(lab) => lab.message("title"),
            Self::Glossary => msg!("learn.glossary.title"),
            Self::Errata => msg!("learn.errata.title"),
        }
    }
}

pub fn main(app: &App) -> Html {
    let page = Page::of(app);
    let title = html!(<h1 tabindex="-1">{app.words.text(&page.title())}</h1>);
    let (class, content) = match page {
        Page::Map { unknown } => ("learn-map", map::view(app, title, unknown)),
        Page::Lesson(lab) => ("learn-lesson", lesson::view(app, title, lab)),
        Page::Glossary => ("learn-glossary", glossary::view(app, title)),
        Page::Errata => ("learn-errata", errata::view(app, title)),
    };
    // Each visit gets new elements, so that it has a new frame and its own open explanations.
    html!(<main key={app.visits} {class} aria-busy="false">{content}</main>)
}

/// Called once a visit has been drawn for the first time.
pub fn entered(app: &App) {
    host::enter_page(lesson::lab_address(app));
}

/// The sentence under a title.
fn lead(app: &App, message: &Msg) -> Html {
    element("p", "lead", vec![app.words.rich(message)])
}

/// A number in a circle, for the thing at this place in a list.
fn badge(place: usize) -> Html {
    text("span", "number", &(place + 1).to_string())
}

/// A paragraph of the course under a small label.
fn labelled(class: &'static str, label: &str, paragraph: &str) -> Html {
    let mut parts = prose(paragraph);
    parts.insert(0, text("b", "", label));
    element("p", class, parts)
}

/// A text of the course, in which backticks mark code and stars mark stress.
fn prose(paragraph: &str) -> Vec<Html> {
    let mut parts = Vec::new();
    for (index, run) in paragraph.split('`').enumerate() {
        if index % 2 == 1 {
            parts.push(text("code", "", run));
            continue;
        }
        for (index, words) in run.split('*').enumerate() {
            if index % 2 == 1 {
                parts.push(text("strong", "", words));
            } else {
                parts.push(words.into());
            }
        }
    }
    parts
}
