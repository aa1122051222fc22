//! What surrounds every page: the header and the list of labs.

use crate::app::App;
use crate::command::{Command, Sharing, on};
use crate::form::select;
use crate::host;
use crate::icon::{self, button, icon};
use crate::overlays;
use lockstep_protocol::{LabId, Language, Named, Presentation};
use wasm_bindgen::JsCast;
use yew::prelude::*;

/// A longer link would make a question too long to hand out, and would be slow to encode at every step.
const LONGEST_ASKABLE: usize = 200_000;

pub fn page(app: &App, main: Html) -> Html {
    let framed = !app.view.embed;
    html! {
        <div class={classes!("page", app.home.then_some("at-home"), app.view.embed.then_some("embedded"))}>
            if framed && !app.home { {button("skip", "", app.words.get("shell.skip"), Callback::from(skip))} }
            if framed { {header(app.view, controls(app))} }
            if framed && !app.home { {navigation(app)} }
            {main}
            {overlays::view(app)}
        </div>
    }
}

/// Past the header and the list of labs, which take thirty presses of Tab.
fn skip(_: MouseEvent) {
    if let Ok(Some(first)) = host::document().query_selector("main :is(select, button, a)") {
        drop(first.unchecked_into::<web_sys::HtmlElement>().focus());
    }
}

pub fn header(view: Presentation, controls: Html) -> Html {
    html! {
        <header class="masthead">
            <a class="brand" href={view.append_to("#/")}>{icon(icon::LOGO)}{"Lockstep"}</a>
            {controls}
        </header>
    }
}

pub fn lab_link(lab: LabId, view: Presentation) -> String {
    view.append_to(&["#/", lab.name()].concat())
}

fn controls(app: &App) -> Html {
    let App { words, send, .. } = app;
    let own_name = |language: &Language| match language {
        Language::English => "English",
        Language::Simplified => "简体中文",
        Language::Traditional => "繁體中文",
    };
    let languages = Language::ALL
        .iter()
        .map(|language| (language.name().to_owned(), own_name(language).to_owned()));
    let choose = send.reform(|name: String| {
        Command::ChooseLanguage(Language::from_name(&name).unwrap_or(Language::English))
    });
    let projector = if app.view.projector {
        "shell.unproject"
    } else {
        "view.field.projector"
    };
    html! {
        <>
            if let Some(lab) = app.driver.form.lab {
                {tools(app, lab)}
                {button("shrinks", icon::CODE, words.get("share.embed"), on(send, Command::Share(Sharing::Embed)))}
                {button("shrinks primary", icon::LINK, words.get("share.copy-link"), on(send, Command::Share(Sharing::CopyLink)))}
            }
            {button("compact projector", icon::SCREEN, words.get(projector), on(send, Command::ToggleProjector))}
            <label class="compact">
                <span class="label">{words.get("view.field.lang")}</span>
                {select("lang", languages.collect(), app.language.name(), false, choose)}
            </label>
            {button("compact", icon::THEME, words.get("shell.theme"), on(send, Command::ToggleTheme))}
        </>
    }
}

/// A narrow screen shows these only while the menu before them is open.
fn tools(app: &App, lab: LabId) -> Html {
    let App { words, send, .. } = app;
    let view = Presentation {
        projector: false,
        ..app.view
    };
    let link = |start: &str, rest: &str, label| html!(<a href={view.append_to(&[start, rest].concat())}>{words.get(label)}</a>);
    let is_askable = app.driver.form.link.len() <= LONGEST_ASKABLE;
    let state = || String::from(js_sys::encode_uri_component(&app.link(false)));
    html! {
        <>
            <details class="menu"><summary aria-label={words.get("shell.more")}>{"···"}</summary></details>
            <div class="tools">
                {link("#/learn?lesson=", lab.name(), "shell.lesson")}
                if is_askable { {link("#/exercises?from=", &state(), "shell.question")} }
                {button("", icon::DOWNLOAD, words.get("share.save"), on(send, Command::Share(Sharing::Save)))}
            </div>
        </>
    }
}

fn navigation(app: &App) -> Html {
    let entry = |&lab: &LabId| {
        let current = (app.driver.form.lab == Some(lab)).then_some("page");
        html!(<a href={lab_link(lab, app.view)} aria-current={current}>{app.words.text(&lab.message("title"))}</a>)
    };
    let group = |labs: &[LabId]| html!(<><p>{app.words.text(&labs[0].group())}</p>{for labs.iter().map(entry)}</>);
    html! {
        <nav class="labs" aria-label={app.words.get("shell.labs")}>
            {for LabId::ALL.chunk_by(|a, b| a.group() == b.group()).map(group)}
        </nav>
    }
}
