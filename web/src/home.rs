//! The home page, and the standby that is shown while a page loads.
//!
//! The build draws both into index.html, so that they can be read before any wasm has come. That
//! code must not call the browser. The live page then shows the very same elements.

use crate::app::App;
use crate::markup::{anchor, element, text};
use crate::route::{self, Guide, Route};
use crate::words::Words;
use crate::{header, host, picker};
use lockstep_protocol::{Address, LabId, Msg, Named, Presentation};
use yew::prelude::*;

/// The prerendered home page, with its links made to carry the language and the look.
pub fn live(app: &App) -> Html {
    let page = host::home_page(app.language.name());
    for anchor in host::home_links(&page) {
        let link = anchor.get_attribute("href").unwrap_or_default();
        let plain = Address::new(&link).without(&Presentation::KEYS);
        drop(anchor.set_attribute("href", &route::carrying(app.view, &plain)));
    }
    Html::VRef(page.into())
}

/// The prerendered standby, with the card of the lab that is on its way.
pub fn live_standby(app: &App) -> Html {
    let name = match app.route {
        Route::Lab(Some(lab)) => lab.name(),
        _ => "",
    };
    Html::VRef(host::standby(name).into())
}

#[derive(PartialEq, Properties)]
pub struct WelcomeProps {
    pub words: Words,
}

/// What index.html holds for one language.
#[component]
pub fn Welcome(WelcomeProps { words }: &WelcomeProps) -> Html {
    let header = header::with_controls(Presentation::default(), Vec::new());
    element(
        "div",
        "page plain",
        vec![header, home(words), standby(words)],
    )
}

/// `web/js/loading/standby.ts` fills the card and the progress, and shows the parts whose
/// `data-when` is the state of the download.
fn standby(words: &Words) -> Html {
    let alert = |state: &'static str| {
        let message = words.text(&Msg::within("home", state));
        html!(<p role="alert" data-when={state} hidden=true>{message}</p>)
    };
    let loading = words.get("home.loading");
    html! {
        <div class="standby">
            {element("div", "card", Vec::new())}
            <div data-when="loading">
                <progress aria-label={loading.clone()} />
                {text("span", "amount", "")}
                <p role="status">{loading}</p>
            </div>
            {alert("failed")}
            {alert("unsupported")}
            <button class="primary" data-when="failed" hidden=true>
                {words.get("home.retry")}
            </button>
        </div>
    }
}

fn sentence(words: &Words, tag: &'static str, class: &'static str, name: &str) -> Html {
    element(tag, class, vec![words.rich(&Msg::within("home", name))])
}

/// The labs in teaching order, under the textbook topics that they cover.
fn home(words: &Words) -> Html {
    let guide = |guide: Guide| anchor("", guide.link.into(), vec![words.get(guide.label).into()]);
    let promise = |name| sentence(words, "li", "", name);
    let introduction = vec![
        sentence(words, "h1", "", "title"),
        sentence(words, "p", "lead", "lead"),
        picker::search_box(words),
        element("p", "guides", Guide::ALL.map(guide).into()),
    ];
    let opening = vec![element("div", "", introduction), showcase(words)];
    let mut parts = vec![element("div", "opening", opening)];
    for labs in route::units() {
        parts.push(unit(words, labs));
    }
    let promises = ["exact", "share", "local"].map(promise);
    parts.push(element("ul", "promises", promises.into()));
    element("main", "home", parts)
}

/// The first lab's picture, which `web/js/showcase` covers with the running lab.
fn showcase(words: &Words) -> Html {
    let lab = LabId::ALL[0];
    let still = vec![picture(lab), sentence(words, "span", "", "showcase.open")];
    let parts = vec![
        anchor("", route::lab_link(lab), still),
        sentence(words, "p", "", "showcase.hint"),
    ];
    element("lockstep-showcase", "", parts)
}

fn unit(words: &Words, labs: &[LabId]) -> Html {
    let group = labs[0].group();
    let cards = labs.iter().map(|&lab| card(words, lab)).collect();
    let parts = vec![
        text("h2", "", &words.text(&group)),
        sentence(words, "p", "", &group.key),
        element("div", "cards", cards),
    ];
    element("section", "", parts)
}

/// The build fills the picture from static/cards, which keeps the drawings out of the wasm.
fn picture(lab: LabId) -> Html {
    html! {
        <svg class="picture tone-main" viewBox="0 0 320 180" aria-hidden="true"
            data-card={lab.name()} />
    }
}

fn card(words: &Words, lab: LabId) -> Html {
    let content = vec![
        picture(lab),
        text("h3", "", &words.text(&lab.message("title"))),
        text("p", "", &words.text(&lab.message("card"))),
    ];
    let lesson = vec![words.get("home.lesson").into()];
    let links = vec![
        anchor("card", route::lab_link(lab), content),
        anchor("", route::lesson_link(lab), lesson),
    ];
    element("div", "", links)
}
