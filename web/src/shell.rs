//! What surrounds every route: the header, and for a lab the list of labs.

use crate::app::{App, language_named};
use crate::command::{Command, Sharing};
use crate::exercises::Exercises;
use crate::form::{Entry, select};
use crate::icon::{self, button, icon};
use crate::markup::{anchor, element, tab, text};
use crate::route::{self, Guide, Route};
use crate::{home, host, lab, learn, overlays};
use lockstep_protocol::{Address, LabId, Language, Named, Presentation};
use wasm_bindgen::JsCast;
use yew::prelude::*;

/// A longer link would make a question too long to hand out, and be slow to encode at every step.
const LONGEST_ASKABLE: usize = 200_000;

pub fn page(app: &App) -> Html {
    let kind = match app.route {
        Route::Lab(_) => None,
        Route::Learn => Some("learn"),
        Route::Home | Route::Exercises => Some("plain"),
    };
    let is_lab = app.route.is_lab();
    let has_header = !app.view.embed;
    html! {
        <div class={classes!("page", kind, app.view.embed.then_some("embedded"))}>
            if has_header && is_lab { {skip_button(app)} }
            if has_header { {header(app.view, controls(app))} }
            if has_header && is_lab { {list_of_labs(app)} }
            {main(app)}
            if is_lab { {overlays::view(app)} }
            if app.language_failed {
                <p class="notice" role="alert">{app.words.get("shell.no-language")}</p>
            }
        </div>
    }
}

fn main(app: &App) -> Html {
    if app.is_on_standby() {
        return html!(<main key="standby" aria-busy="true">{home::live_standby(app)}</main>);
    }
    match app.route {
        Route::Home => home::live(app),
        Route::Lab(_) => lab::main(app),
        Route::Learn => learn::main(app),
        Route::Exercises => html! {
            <Exercises key={app.visits} words={app.words.clone()} link={app.address.clone()}
                presentation={app.view} />
        },
    }
}

/// Moves the focus past the header and the list of labs, which take thirty presses of Tab.
fn skip_button(app: &App) -> Html {
    let skip = Callback::from(|_| {
        if let Ok(Some(first)) = host::document().query_selector("main :is(select, button, a)") {
            drop(first.unchecked_into::<web_sys::HtmlElement>().focus());
        }
    });
    button("skip", "", app.words.get("shell.skip"), skip)
}

pub fn header(view: Presentation, mut controls: Vec<Html>) -> Html {
    let name = vec![icon(icon::LOGO), "Lockstep".into()];
    controls.insert(0, anchor("brand", view.append_to("#/"), name));
    element("header", "masthead", controls)
}

/// The controls keep their places in the list on every route, so that they keep the focus too.
fn controls(app: &App) -> Vec<Html> {
    let of_route = match app.driver.form.lab {
        Some(lab) => lab_controls(app, lab),
        None if app.route.is_guide() => guide_tabs(app),
        None => Html::default(),
    };
    vec![
        of_route,
        projector_button(app),
        language_choice(app),
        app.button("compact", icon::THEME, "shell.theme", Command::ToggleTheme),
    ]
}

fn projector_button(app: &App) -> Html {
    if app.route.is_guide() {
        return Html::default();
    }
    let label = if app.view.projector {
        "shell.unproject"
    } else {
        "view.field.projector"
    };
    let toggle = Command::ToggleProjector;
    app.button("compact projector", icon::SCREEN, label, toggle)
}

fn language_choice(app: &App) -> Html {
    let entry = |&language: &Language| {
        let own_name = match language {
            Language::English => "English",
            Language::Simplified => "简体中文",
            Language::Traditional => "繁體中文",
        };
        Entry::new(language.name(), own_name)
    };
    let languages = Language::ALL.iter().map(entry).collect();
    let choose = app
        .send
        .reform(|name: String| Command::ChooseLanguage(language_named(&name)));
    let parts = vec![
        text("span", "label", &app.words.get("view.field.lang")),
        select("lang", languages, app.language.name(), false, choose),
    ];
    element("label", "compact", parts)
}

fn guide_tabs(app: &App) -> Html {
    let current = match app.route {
        Route::Learn => learn::Page::of(app).guide(),
        _ => Some(Guide::EXERCISES),
    };
    let guide_tab = |guide: Guide| {
        let is_current = current.as_ref().is_some_and(|it| it.link == guide.link);
        let label = app.words.get(guide.label);
        tab(app.link_to(guide.link), label, is_current)
    };
    element("nav", "", Guide::ALL.map(guide_tab).into())
}

/// A narrow screen shows the tools only while the menu before them is open.
fn lab_controls(app: &App, lab: LabId) -> Html {
    let link = |to: &str, label| tab(app.link_to(to), app.words.get(label), false);
    let share =
        |class, strokes, label, sharing| app.button(class, strokes, label, Command::Share(sharing));

    let mut tools = vec![link(&route::lesson_link(lab), "shell.lesson")];
    if app.driver.form.link.len() <= LONGEST_ASKABLE {
        let question = Address::new(Guide::EXERCISES.link).with("from", &app.link(false));
        tools.push(link(&question, "shell.question"));
    }
    tools.push(share("", icon::DOWNLOAD, "share.save", Sharing::Save));
    html! {
        <>
            <details class="menu">
                <summary aria-label={app.words.get("shell.more")}>{"···"}</summary>
            </details>
            {element("div", "tools", tools)}
            {share("shrinks", icon::CODE, "share.embed", Sharing::Embed)}
            {share("shrinks primary", icon::LINK, "share.copy-link", Sharing::CopyLink)}
        </>
    }
}

fn list_of_labs(app: &App) -> Html {
    let current = app.current_lab();
    let mut entries = Vec::new();
    for labs in route::units() {
        entries.push(text("p", "", &app.words.text(&labs[0].group())));
        for &lab in labs {
            let link = app.view.append_to(&route::lab_link(lab));
            let title = app.words.text(&lab.message("title"));
            entries.push(tab(link, title, current == Some(lab)));
        }
    }
    html!(<nav class="labs" aria-label={app.words.get("shell.labs")}>{entries}</nav>)
}
