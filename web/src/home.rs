//! The home page. It must not call the browser, because it is also rendered at build time.

use crate::shell;
use crate::words::Words;
use lockstep_protocol::{LabId, Msg, Named, Presentation};
use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub struct WelcomeProps {
    pub words: Words,
}

/// What visitors see until the wasm arrives: the home page, or a line that says that their lab is on its way.
#[component]
pub fn Welcome(WelcomeProps { words }: &WelcomeProps) -> Html {
    html! {
        <div class="page at-home">
            {shell::header(Presentation::default(), Html::default())}
            {main(words, Presentation::default())}
            <p class="standby loading" role="status">{words.get("lab.loading")}</p>
            <p class="standby failed" role="alert">{words.get("shell.failed")}</p>
            <p class="standby unsupported" role="alert">{words.get("shell.unsupported")}</p>
        </div>
    }
}

/// The pages that are no lab: a message under `home`, and a link.
const GUIDES: [(&str, &str); 4] = [
    ("learn", "#/learn"),
    ("exercises", "#/exercises"),
    ("glossary", "#/learn?page=glossary"),
    ("errata", "#/learn?page=errata"),
];

/// The course map: the labs in teaching order, under the textbook topics that they cover.
pub fn main(words: &Words, view: Presentation) -> Html {
    let word = |name: &str| words.rich(&Msg::within("home", name));
    let link = |name: &str, to: &str| html!(<a href={view.append_to(to)}>{word(name)}</a>);
    let card = |&lab: &LabId| {
        html! {
            <div>
                <a class="card" href={shell::lab_link(lab, view)}>
                    // The build fills this from static/cards, which keeps the drawings out of the wasm.
                    <svg class="picture tone-main" viewBox="0 0 320 180" aria-hidden="true" data-card={lab.name()} />
                    <h3>{words.text(&lab.message("title"))}</h3>
                    <p>{words.text(&lab.message("card"))}</p>
                </a>
                {link("lesson", &["#/learn?lesson=", lab.name()].concat())}
            </div>
        }
    };
    let unit = |labs: &[LabId]| {
        let group = labs[0].group();
        html! {
            <section>
                <h2>{words.text(&group)}</h2>
                <p>{word(&group.key)}</p>
                <div class="cards">{for labs.iter().map(card)}</div>
            </section>
        }
    };
    html! {
        <main class="home">
            <h1>{word("title")}</h1>
            <p class="lead">{word("lead")}</p>
            <p class="guides">{for GUIDES.iter().map(|(name, to)| link(name, to))}</p>
            {for LabId::ALL.chunk_by(|a, b| a.group() == b.group()).map(unit)}
            <ul class="promises">{for ["exact", "share", "local"].map(|name| html!(<li>{word(name)}</li>))}</ul>
        </main>
    }
}
