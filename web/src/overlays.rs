//! The dialog and the notice that lie over a lab.

use crate::app::App;
use crate::command::{Command, Sharing, after};
use crate::markup::{element, text};
use crate::share::Showing;
use crate::{drafts, editor, host, results};
use lockstep_protocol::{Control, Edit, LabId, Msg, Pin, msg};
use web_sys::HtmlTextAreaElement;
use yew::prelude::*;

pub fn view(app: &App) -> Html {
    let dialog = &app.dialog;
    let content = match &dialog.showing {
        Showing::History => drafts::view::dialog(app),
        Showing::Text(text) => to_copy(app, text),
        Showing::EmbedCode => embedding(app),
        Showing::Programs(project) => editor::choice_of_program(app, project),
        Showing::Nothing => Html::default(),
    };
    let name = match dialog.showing {
        Showing::History => app.words.get("drafts.title"),
        Showing::Programs(_) => app.words.get("open.choose"),
        _ => app.words.get("share.name"),
    };
    let onclose = app.send.reform(|_| Command::Share(Sharing::Close));
    html! {
        <>
            <dialog ref={&dialog.element} aria-label={name} {onclose}>{content}</dialog>
            <p class="notice" role="status">
                if let Some(notice) = &dialog.notice { {app.words.text(&notice.message)} }
            </p>
        </>
    }
}

/// A text that the user must copy by hand.
fn to_copy(app: &App, content: &str) -> Html {
    let copy = Command::Share(Sharing::Copy(content.to_owned()));
    let select_all = |event: FocusEvent| {
        let area: HtmlTextAreaElement = event.target_unchecked_into();
        area.select();
    };
    html! {
        <>
            {text("h2", "", &app.words.get("share.copy"))}
            <label>
                {app.words.get("share.by-hand")}
                <textarea readonly=true rows="6" value={content.to_owned()} onfocus={select_all} />
            </label>
            {app.button("primary", "", "share.copy", copy)}
            {app.button("", "", "share.close", Command::Share(Sharing::Close))}
        </>
    }
}

/// `web/js/embed/composer.ts` fills the middle of this.
fn embedding(app: &App) -> Html {
    Html::from_iter([
        text("h2", "", &app.words.get("share.embed")),
        app.button("close", "", "share.close", Command::Share(Sharing::Close)),
        element("div", "composer", Vec::new()),
    ])
}

/// Called after each drawing.
pub fn rendered(app: &App) {
    if app.dialog.rendered()
        && matches!(app.dialog.showing, Showing::EmbedCode)
        && let Some(lab) = app.driver.form.lab
    {
        compose_embed(app, lab);
    }
}

fn compose_embed(app: &App, lab: LabId) {
    let driver = &app.driver;
    let add = |list: &mut Vec<String>, name: &str, title: &Msg| {
        list.push(name.to_owned());
        list.push(app.words.text(title));
    };
    let mut panels = Vec::new();
    let mut fields = Vec::new();
    add(&mut fields, Edit::EXAMPLE, &msg!("form.example"));
    for field in &driver.form.fields {
        match field.control {
            Control::Program(..) => add(&mut panels, &field.key, &field.label),
            Control::Files => {}
            _ => add(&mut fields, &field.key, &field.label),
        }
    }
    for panel in results::of_run(driver).chain(driver.withheld_panels()) {
        add(&mut panels, &panel.id, &panel.title);
    }
    if driver.form.pin.is_some() {
        add(&mut panels, Pin::SUMMARY, &msg!("embed.comparison"));
    }
    let mut words = Vec::new();
    add(&mut words, "title", &lab.message("title"));
    for (key, text) in &app.words.0 {
        if key.starts_with("embed.") || key.starts_with("share.") {
            words.push(key.clone());
            words.push(text.clone());
        }
    }

    let composed = host::compose_embed(&app.link_to_share(true), panels, fields, words);
    after(composed, &app.send, |composed| match composed {
        Some(_) => Command::Share(Sharing::Quiet),
        None => Command::Share(Sharing::Announce(msg!("share.unsaved"))),
    });
}
