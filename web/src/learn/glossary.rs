//! The glossary, which is searched in all three languages at once.

use super::course::{self, Entry};
use super::{lead, prose};
use crate::app::App;
use crate::command::Command;
use crate::form::value_of;
use crate::markup::{element, tab};
use crate::{host, route};
use lockstep_protocol::{LabId, Language, Named, msg};
use yew::prelude::*;

/// The parameter that holds the search.
const SEARCH: &str = "q";

pub fn view(app: &App, title: Html) -> Vec<Html> {
    let terms = course::terms(&app.words);
    let search = app.parameter(SEARCH).unwrap_or_default();
    let rows = matching_rows(app, &terms, &search);

    let count = if rows.is_empty() {
        msg!("learn.glossary.none")
    } else {
        msg!(
            "learn.glossary.count",
            found = rows.len(),
            all = terms.len()
        )
    };
    let label = app.words.get("learn.glossary.search");
    let oninput = app
        .send
        .reform(|event: InputEvent| Command::SetParameter(SEARCH, value_of(&event)));
    let form = html! {
        <div role="search">
            <input type="text" name={SEARCH} value={search} aria-label={label.clone()}
                placeholder={label} {oninput} />
            <p role="status">{app.words.text(&count)}</p>
        </div>
    };
    let lead = lead(app, &msg!("learn.glossary.lead"));
    vec![title, lead, form, element("dl", "", rows)]
}

/// Letter case, full-width forms and hyphens make no difference to a search.
fn searchable(parts: &[&str]) -> String {
    host::fold(&parts.join(" ")).replace('-', " ")
}

/// The terms whose names hold every word of the search, and then those that only mention them.
fn matching_rows(app: &App, terms: &[Entry], search: &str) -> Vec<Html> {
    let search = searchable(&[search]);
    let is_found_in = |text: &str| search.split_whitespace().all(|word| text.contains(word));

    let mut named = Vec::new();
    let mut mentioned = Vec::new();
    for term in terms {
        let Some(lab) = LabId::from_name(term.part("lab")) else {
            continue;
        };
        let lab_title = app.words.text(&lab.message("title"));
        let name_in = |language: &Language| term.part(language.name());
        let names = searchable(&Language::ALL.iter().map(name_in).collect::<Vec<_>>());
        if is_found_in(&names) {
            named.push(row(app, term, lab, lab_title));
        } else if is_found_in(&searchable(&[&names, term.part("meaning"), &lab_title])) {
            mentioned.push(row(app, term, lab, lab_title));
        }
    }
    named.append(&mut mentioned);
    named
}

fn row(app: &App, term: &Entry, lab: LabId, lab_title: String) -> Html {
    let mut cells = Vec::new();
    for language in Language::ALL {
        let lang = language.name();
        cells.push(html!(<dt {lang}>{term.part(lang)}</dt>));
    }
    let link = tab(app.link_to(&route::lab_link(lab)), lab_title, false);
    cells.push(element("dd", "", prose(term.part("meaning"))));
    cells.push(element("dd", "", vec![link]));
    element("div", "", cells)
}
