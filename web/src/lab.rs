//! The lab page: title, form, messages, panels and transport.

use crate::app::App;
use crate::command::Pointing;
use crate::drafts;
use crate::driver::Status;
use crate::form;
use crate::messages;
use crate::panels::PanelView;
use crate::transport;
use lockstep_protocol::{Body, Control, LabId, Named, Panel, Syntax, Width};
use std::rc::Rc;
use yew::prelude::*;

pub fn main(app: &App) -> Html {
    let App { words, driver, .. } = app;
    let heading = match driver.form.lab {
        Some(lab) => title(app, lab),
        None if driver.status == Status::Loading => {
            html!(<p class="standby" role="status">{words.get("lab.loading")}</p>)
        }
        None => html!(<h1>{words.get("lab.unopened")}</h1>),
    };
    html! {
        <main class="lab" aria-busy={if driver.is_busy() { "true" } else { "false" }}>
            <div class="bench">
                {heading}
                if let Some(lab) = driver.form.lab { {form::view(app, lab)} }
                {form::notes(app)}
                {messages::view(app)}
                {drafts::view::notices(app)}
                {panels(app)}
            </div>
            if driver.form.lab.is_some() { {transport::view(app)} }
        </main>
    }
}

fn title(app: &App, lab: LabId) -> Html {
    let words = &app.words;
    html! {
        <div class="heading">
            <h1>{words.text(&lab.message("title"))}</h1>
            <p>{words.text(&lab.message("lead"))}</p>
            if app.view.embed {
                <a href={app.link(false)} target="_blank" rel="noopener">{words.get("lab.open")}</a>
            }
        </div>
    }
}

fn panels(app: &App) -> Html {
    let App { driver, .. } = app;
    let Some(lab) = driver.form.lab else {
        return Html::default();
    };
    let frame = driver.frame.as_ref();
    let panel = |panel: &Rc<Panel>| {
        // A panel is drawn again only if its properties change, so each gets just what it needs.
        let step = if matches!(&panel.body, Body::Table(table) if table.row_per_step) {
            frame.map_or(0, |frame| frame.step)
        } else {
            0
        };
        let pointing = if panel.body.is_network() {
            app.pointing
        } else {
            Pointing::default()
        };
        html! {
            <PanelView key={&*panel.id} lab={lab.name()} panel={panel.clone()} words={app.words.clone()}
                send={app.send.clone()} viewport={app.viewport} embedded={app.view.embed}
                playing={app.player.is_playing()} racing={app.player.is_racing()} {step} {pointing} />
        }
    };
    let editor = crate::editor::card(app, lab);
    let results = |column: Option<Width>| {
        let column_of =
            |width| matches!(width, Width::UnderEditor | Width::BesideEditor).then_some(width);
        let all = frame
            .iter()
            .flat_map(|frame| &frame.pictures)
            .chain(&driver.findings.panels);
        html! {
            <div class="results" inert={driver.status == Status::Invalid}>
                {for all.filter(|panel| column_of(panel.width) == column).map(panel)}
            </div>
        }
    };
    // The columns are there before any panel is, so that the editor is never made anew.
    let in_columns = driver.form.fields.iter().any(|field| match field.control {
        Control::Program(syntax, _) => syntax == Syntax::C || lab.name() == "x86",
        _ => false,
    });
    let stale = (driver.status != Status::Drawn).then_some("stale");
    html! {
        <div class={classes!("panels", stale, (driver.advanced && !app.player.is_racing()).then_some("advanced"))} style={app.player.beat()}>
            if in_columns {
                <div class="column source">{editor}{results(Some(Width::UnderEditor))}</div>
                <div class="column machine">{results(Some(Width::BesideEditor))}</div>
            } else {
                {editor}
            }
            {results(None)}
        </div>
    }
}
