//! A lab's page: its title, form, messages, panels and transport.

use crate::app::App;
use crate::command::Pointing;
use crate::driver::Status;
use crate::markup::{element, text};
use crate::panels::PanelView;
use crate::{drafts, editor, form, messages, transport};
use lockstep_protocol::{Body, Control, LabId, Named, Panel, Width};
use std::rc::Rc;
use yew::prelude::*;

pub fn main(app: &App) -> Html {
    let (bench, transport) = match app.driver.form.lab {
        Some(lab) => (bench(app, lab), transport::view(app)),
        None => (unopened(app), Html::default()),
    };
    html! {
        <main key="lab" class="lab" aria-busy={app.driver.is_busy().to_string()}>
            {element("div", "bench", bench)}
            {transport}
        </main>
    }
}

fn bench(app: &App, lab: LabId) -> Vec<Html> {
    vec![
        heading(app, lab),
        form::view(app, lab),
        form::notes(app),
        messages::view(app),
        drafts::view::notices(app),
        panels(app, lab),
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
            <a href={app.link(false)} target="_blank" rel="noopener">{words.get("lab.open")}</a>
        });
    }
    element("div", "heading", parts)
}

fn panels(app: &App, lab: LabId) -> Html {
    let driver = &app.driver;
    let editor = editor::card(app, lab);
    // The columns are there before any panel is, so that the editor is never made anew.
    let has_columns =
        driver.form.fields.iter().any(
            |field| matches!(field.control, Control::Program(syntax, _) if syntax.has_columns()),
        );
    let mut parts = if has_columns {
        let under = results(app, lab, Some(Width::UnderEditor));
        let beside = results(app, lab, Some(Width::BesideEditor));
        vec![
            element("div", "column source", vec![editor, under]),
            element("div", "column machine", vec![beside]),
        ]
    } else {
        vec![editor]
    };
    parts.push(results(app, lab, None));

    let is_stale = driver.status != Status::Drawn;
    let is_animated = driver.advanced && !app.player.is_racing();
    let class = classes!(
        "panels",
        is_stale.then_some("stale"),
        is_animated.then_some("advanced")
    );
    html!(<div {class} style={app.player.beat()}>{parts}</div>)
}

/// The panels of one column, or with `None` those that lie under both.
fn results(app: &App, lab: LabId, column: Option<Width>) -> Html {
    let driver = &app.driver;
    let pictures = driver.frame.iter().flat_map(|frame| &frame.pictures);
    let mut views = Vec::new();
    for panel in pictures.chain(&driver.findings.panels) {
        let its_column = match panel.width {
            Width::UnderEditor | Width::BesideEditor => Some(panel.width),
            _ => None,
        };
        if its_column == column {
            views.push(panel_view(app, lab, panel));
        }
    }
    html!(<div class="results" inert={driver.status == Status::Invalid}>{for views}</div>)
}

/// A panel is drawn again only if its properties change, so each gets just what it needs.
fn panel_view(app: &App, lab: LabId, panel: &Rc<Panel>) -> Html {
    let step = match &panel.body {
        Body::Table(table) if table.row_per_step => app.driver.shown_step(),
        _ => 0,
    };
    let pointing = if panel.body.is_network() {
        app.pointing
    } else {
        Pointing::default()
    };
    html! {
        <PanelView key={&*panel.id} lab={lab.name()} panel={panel.clone()}
            words={app.words.clone()} send={app.send.clone()} viewport={app.viewport}
            embedded={app.view.embed} playing={app.player.is_playing()}
            racing={app.player.is_racing()} {step} {pointing} />
    }
}
