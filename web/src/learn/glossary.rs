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

/// The terms that the search finds, with the best match first.
fn matching_rows(app: &App, terms: &[Entry], search: &str) -> Vec<Html> {
    let mut rows = Vec::new();
    for place in host::find_terms(search) {
        if let Some(term) = place.as_f64().and_then(|place| terms.get(place as usize))
            && let Some(lab) = LabId::from_name(term.part("lab"))
        {
            rows.push(row(app, term, lab));
        }
    }
    rows
}

fn row(app: &App, term: &Entry, lab: LabId) -> Html {
    let mut cells = Vec::new();
    for language in Language::ALL {
        let lang = language.name();
        cells.push(html!(<dt {lang}>{term.part(lang)}</dt>));
    }
    let lab_title = app.words.text(&lab.message("title"));
    let link = tab(app.link_to(&route::lab_link(lab)), lab_title, false);
    cells.push(element("dd", "", prose(term.part("meaning"))));
    cells.push(element("dd", "", vec![link]));
    element("div", "", cells)
}
