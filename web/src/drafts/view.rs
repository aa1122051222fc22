//! The history's dialog, its entries in the list of examples, and the messages that lead to it.

use super::Draft;
use super::draft::Excerpt;
use crate::app::App;
use crate::command::{Command, Drafting, Sharing, on};
use crate::host;
use crate::icon::{self, button, icon};
use crate::messages::message;
use lockstep_protocol::{Control, Edit, Field, msg};
use yew::prelude::*;

const PREVIEW_LINES: usize = 4;
const SUMMARY_CHARACTERS: usize = 44;

fn field<'a>(app: &'a App, key: &str) -> Option<&'a Field> {
    app.driver.form.fields.iter().find(|field| field.key == key)
}

/// A field's label. A file, or a field that the form does not have just now, goes by its name.
fn label(app: &App, key: &str) -> String {
    field(app, key).map_or(key.to_owned(), |field| app.words.text(&field.label))
}

fn setting(app: &App, Edit { key, value }: &Edit) -> String {
    let value = value.as_deref().unwrap_or_default();
    let shown = match field(app, key).map(|field| &field.control) {
        Some(Control::Choice(choices)) => choices
            .iter()
            .find(|choice| choice.value == value)
            .map(|choice| app.words.text(&choice.label)),
        Some(Control::Toggle) => Some(app.words.get(if value == "1" {
            "drafts.on"
        } else {
            "drafts.off"
        })),
        _ => None,
    };
    app.words.text(&msg!(
        "drafts.setting",
        label = label(app, key),
        value = shown.as_deref().unwrap_or(value)
    ))
}

fn settings(app: &App, draft: &Draft) -> String {
    draft
        .settings
        .iter()
        .map(|edit| setting(app, edit))
        .collect::<Vec<_>>()
        .join(" · ")
}

/// The draft's time, and its most telling line or else its settings.
pub fn summary(app: &App, draft: &Draft) -> String {
    let content = match &draft.excerpt {
        Some(excerpt) => excerpt
            .lines
            .get(excerpt.telling)
            .cloned()
            .unwrap_or_default(),
        None => settings(app, draft),
    };
    let mut characters = content.trim().chars();
    let start: String = characters.by_ref().take(SUMMARY_CHARACTERS).collect();
    let end = if characters.next().is_some() {
        "…"
    } else {
        ""
    };
    [&host::time_text(draft.time), " · ", &start, end].concat()
}

pub fn opener(app: &App) -> Html {
    button(
        "compact",
        icon::HISTORY,
        app.words.get("drafts.title"),
        on(&app.send, Command::Draft(Drafting::List)),
    )
}

/// The offer of an earlier edit, and the warning that work is not being stored.
pub fn notices(app: &App) -> Html {
    let App {
        words,
        drafts,
        send,
        ..
    } = app;
    let offer = drafts.offered.as_deref().and_then(|id| drafts.find(id)).map(|draft| {
        let restore = on(send, Command::Draft(Drafting::Restore(draft.id.clone())));
        html! {
            <p class="message offer">
                {icon(icon::HISTORY)}
                <span>{words.rich(&msg!("drafts.offer", draft = summary(app, draft)))}</span>
                {button("small primary", "", words.get("drafts.continue"), restore)}
                {button("small compact", icon::CROSS, words.get("drafts.dismiss"), on(send, Command::Draft(Drafting::Dismiss)))}
            </p>
        }
    });
    let has_text = drafts.list.iter().any(|draft| draft.excerpt.is_some());
    let warning = (has_text && !host::drafts_are_stored()).then(|| {
        let copy = button(
            "small",
            "",
            words.get("share.copy-link"),
            on(send, Command::Share(Sharing::CopyLink)),
        );
        let list = button(
            "small",
            "",
            words.get("drafts.title"),
            on(send, Command::Draft(Drafting::List)),
        );
        message(
            app,
            "message caution",
            &msg!("drafts.unstored"),
            html!(<>{copy}{list}</>),
        )
    });
    html!(<div class="keeping" aria-live="polite">{for warning}{for offer}</div>)
}

pub fn dialog(app: &App) -> Html {
    let App {
        words,
        drafts,
        send,
        ..
    } = app;
    let advice = if drafts.list.is_empty() {
        "drafts.none"
    } else {
        "drafts.advice"
    };
    html! {
        <div class="history">
            <header>
                <h2>{words.get("drafts.title")}</h2>
                {button("compact", icon::CROSS, words.get("share.close"), on(send, Command::Share(Sharing::Close)))}
            </header>
            <p>{words.get(advice)}</p>
            if !drafts.list.is_empty() {
                <ol>{for drafts.list.iter().map(|draft| entry(app, draft))}</ol>
                {button("small", "", words.get("drafts.delete-all"), on(send, Command::Draft(Drafting::DeleteAll)))}
            }
        </div>
    }
}

fn entry(app: &App, draft: &Draft) -> Html {
    let App {
        words,
        drafts,
        send,
        ..
    } = app;
    let size = draft
        .excerpt
        .as_ref()
        .filter(|excerpt| excerpt.line_count > 0)
        .map(|excerpt| {
            let text = if excerpt.line_count == 1 {
                msg!("drafts.one-line")
            } else {
                msg!("drafts.lines")
            };
            words.text(
                &text
                    .with("name", label(app, &excerpt.name))
                    .with("lines", excerpt.line_count),
            )
        });
    let act =
        |drafting: fn(String) -> Drafting| on(send, Command::Draft(drafting(draft.id.clone())));
    html! {
        <li key={draft.id.as_str()}>
            <div class="draft-head">
                <strong>{host::time_text(draft.time)}</strong>
                <span>{for size}</span>
                if drafts.is_shown(draft) {
                    <em>{words.get("drafts.shown")}</em>
                } else {
                    {button("small primary", "", words.get("drafts.restore"), act(Drafting::Restore))}
                }
                {button("small", "", words.get("drafts.delete"), act(Drafting::Delete))}
            </div>
            if !draft.settings.is_empty() { <p>{settings(app, draft)}</p> }
            {for draft.excerpt.iter().map(preview)}
        </li>
    }
}

/// The lines around the telling one.
fn preview(excerpt: &Excerpt) -> Html {
    let line = |(index, text): (usize, &String)| {
        html! {
            <span class={(index == excerpt.telling).then_some("telling")}>
                <i>{excerpt.first_line + index}</i>{text}
            </span>
        }
    };
    let lines = excerpt
        .lines
        .iter()
        .enumerate()
        .skip(excerpt.telling.saturating_sub(1))
        .take(PREVIEW_LINES);
    html!(<pre>{for lines.map(line)}</pre>)
}
