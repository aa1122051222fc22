//! A lab's page: its title, form, messages, panels and transport.

use crate::app::App;
use crate::markup::{element, text};
use crate::{drafts, editor, form, messages, results, transport, workbench};
use lockstep_protocol::LabId;
use yew::prelude::*;

pub fn main(app: &App) -> Html {
    let (bench, transport) = match app.driver.form.lab {
        Some(lab) => (bench(app, lab), transport::view(app)),
        None => (unopened(app), Html::default()),
    };
    html! {
        <main key="lab" class="lab" aria-busy={app.driver.is_busy().to_string()}
            data-panel-ids={results::ids(&app.driver)}>
            {element("div", "bench", bench)}
            {transport}
        </main>
    }
}

fn bench(app: &App, lab: LabId) -> Vec<Html> {
    let form = if app.has_form_in_header() {
        Html::default()
    } else {
        form::view(app, lab)
    };
    let panels = match app.workbench() {
        Some(workbench) => workbench::view(app, lab, workbench),
        None => panels(app, lab),
    };
    vec![
        heading(app, lab),
        form,
        form::drawer(app),
        form::notes(app),
        messages::view(app),
        drafts::view::notices(app),
        crate::pinning::strip(app, lab),
        panels,
    ]
}

/// The link cannot be read at all, and the messages say why.
fn unopened(app: &App) -> Vec<Html> {
    let title = text("h1", "", &app.words.get("lab.unopened"));
    vec![title, messages::view(app)]
}

fn heading(app: &App, lab: LabId) -> Html {
    let words = &app.words;
    let mut parts = vec![
        text("h1", "", &words.text(&lab.message("title"))),
        text("p", "", &words.text(&lab.message("lead"))),
    ];
    if app.view.embed {
        parts.push(html! {
            <a href={app.link_to_whole_lab()} target="_blank" rel="noopener">{words.get("lab.open")}</a>
        });
    }
    element("div", "heading", parts)
}

/// The panels as cards down the page. There is an editor among them only if the link has chosen
/// the panels of a lab with a program.
fn panels(app: &App, lab: LabId) -> Html {
    let editor = editor::card(app, lab, Html::default());
    element("div", "panels", vec![editor, results::on_page(app, lab)])
}
