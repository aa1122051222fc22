//! The bar at the top of every route, and its menus.

use crate::app::{App, language_named};
use crate::command::{Command, Sharing};
use crate::form::{self, Entry, select};
use crate::icon::{self, icon};
use crate::markup::{anchor, element, tab, text};
use crate::route::{self, Guide, Route};
use crate::{answer, learn, picker};
use lockstep_protocol::{Address, Language, Named, Presentation};
use yew::prelude::*;

/// A longer link would make a question too long to hand out, and be slow to encode at every step.
const LONGEST_ASKABLE: usize = 200_000;

pub fn view(app: &App) -> Html {
    let controls = if app.route.is_lab() {
        of_lab(app)
    } else {
        of_other_page(app)
    };
    with_controls(app.view, controls)
}

pub fn with_controls(view: Presentation, mut controls: Vec<Html>) -> Html {
    let name = vec![icon(icon::LOGO), text("span", "", "Lockstep")];
    controls.insert(0, anchor("brand", view.append_to("#/"), name));
    element("header", "masthead", controls)
}

/// A list that drops down. `web/js/screen/menus.ts` closes it.
pub fn menu(class: &'static str, name: Html, entries: Vec<Html>) -> Html {
    let parts = vec![
        element("summary", "", vec![name]),
        element("div", "entries", entries),
    ];
    element("details", class, parts)
}

fn of_other_page(app: &App) -> Vec<Html> {
    let tabs = if app.route.is_guide() {
        Html::from_iter([guide_tabs(app), picker::search_box(&app.words)])
    } else {
        Html::default()
    };
    vec![
        tabs,
        projector_button(app, "compact projector"),
        language_choice(app, "compact"),
        theme_button(app, "compact"),
    ]
}

/// Each part keeps its place while a lab loads, so that it keeps the focus too.
fn of_lab(app: &App) -> Vec<Html> {
    let lab = app.driver.form.lab;
    let form = match lab {
        Some(lab) if app.has_form_in_header() => form::view(app, lab),
        _ => Html::default(),
    };
    let tools = vec![
        picker::search_box(&app.words),
        lab.map(|_| lab_tools(app)).unwrap_or_default(),
        more_menu(app),
    ];
    vec![picker::view(app), form, element("div", "tools", tools)]
}

fn lab_tools(app: &App) -> Html {
    let share = |strokes, label, sharing| app.button("", strokes, label, Command::Share(sharing));
    let ways = vec![
        share(icon::LINK, "share.copy-link", Sharing::CopyLink),
        share(icon::CODE, "share.embed", Sharing::Embed),
        share(icon::DOWNLOAD, "share.save", Sharing::Save),
    ];
    let lesson = if app.is_on_phone() {
        Html::default()
    } else {
        lesson_link(app)
    };
    Html::from_iter([
        lesson,
        crate::pinning::button(app),
        menu("menu share", app.words.get("share.name").into(), ways),
    ])
}

fn more_menu(app: &App) -> Html {
    let name = Html::from_iter([
        icon(icon::MORE),
        text("span", "unseen", &app.words.get("shell.more")),
    ]);
    let lesson = if app.is_on_phone() {
        lesson_link(app)
    } else {
        Html::default()
    };
    let entries = vec![
        lesson,
        question_link(app),
        answer::menu_entry(app),
        projector_button(app, "projector"),
        theme_button(app, ""),
        language_choice(app, ""),
    ];
    menu("menu more", name, entries)
}

fn lesson_link(app: &App) -> Html {
    let Some(lab) = app.driver.form.lab else {
        return Html::default();
    };
    let link = app.link_to(&route::lesson_link(lab));
    anchor("lesson", link, vec![app.words.get("shell.lesson").into()])
}

fn question_link(app: &App) -> Html {
    let form = &app.driver.form;
    if form.lab.is_none() || form.link.len() > LONGEST_ASKABLE {
        return Html::default();
    }
    let question = Address::new(Guide::EXERCISES.link).with("from", &app.link(false));
    tab(
        app.link_to(&question),
        app.words.get("shell.question"),
        false,
    )
}

fn theme_button(app: &App, class: &'static str) -> Html {
    app.button(class, icon::THEME, "shell.theme", Command::ToggleTheme)
}

fn projector_button(app: &App, class: &'static str) -> Html {
    if !app.route.can_be_projected() {
        return Html::default();
    }
    let label = if app.view.projector {
        "shell.unproject"
    } else {
        "view.field.projector"
    };
    let toggle = Command::ToggleProjector;
    app.button(class, icon::SCREEN, label, toggle)
}

fn language_choice(app: &App, class: &'static str) -> Html {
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
    element("label", class, parts)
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
