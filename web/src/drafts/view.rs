//! The history's dialog, its entries in the list of examples, and the messages that lead to it.

use super::Draft;
use super::draft::Excerpt;
use crate::app::App;
use crate::command::{Command, Drafting, Sharing};
use crate::host;
use crate::icon::{self, icon};
use crate::markup::{element, text};
use crate::messages::{CAUTION, message};
use lockstep_protocol::{Control, Edit, msg};
use yew::prelude::*;

const PREVIEW_LINES: usize = 4;
const SUMMARY_CHARACTERS: usize = 44;

/// A field's label. A file, or a field that the form does not have just now, goes by its name.
fn label(app: &App, key: &str) -> String {
    match app.driver.field(key) {
        Some(field) => app.words.text(&field.label),
        None => key.to_owned(),
    }
}

/// A setting's value as its control shows it.
fn value_text(app: &App, key: &str, value: &str) -> String {
    match app.driver.field(key).map(|field| &field.control) {
        Some(Control::Toggle) if value == "1" => app.words.get("drafts.on"),
        Some(Control::Toggle) => app.words.get("drafts.off"),
        Some(Control::Choice(choices)) => {
            let chosen = choices.iter().find(|choice| choice.value == value);
            chosen.map_or_else(|| value.to_owned(), |choice| app.words.text(&choice.label))
        }
        _ => value.to_owned(),
    }
}

fn settings(app: &App, draft: &Draft) -> String {
    let mut settings = Vec::new();
    for Edit { key, value } in &draft.settings {
        let label = label(app, key);
        let value = value_text(app, key, value.as_deref().unwrap_or_default());
        settings.push(app.words.text(&msg!("drafts.setting", label, value)));
    }
    settings.join(" · ")
}

/// The draft's time, and its most telling line or else its settings.
pub fn summary(app: &App, draft: &Draft) -> String {
    let content = match &draft.excerpt {
        Some(excerpt) => excerpt.telling_line().to_owned(),
        None => settings(app, draft),
    };
    let mut characters = content.trim().chars();
    let mut start: String = characters.by_ref().take(SUMMARY_CHARACTERS).collect();
    if characters.next().is_some() {
        start.push('…');
    }
    format!("{} · {start}", host::time_text(draft.time))
}

/// The button that opens the history.
pub fn opener(app: &App) -> Html {
    let list = Command::Draft(Drafting::List);
    app.button("compact", icon::HISTORY, "drafts.title", list)
}

pub fn notices(app: &App) -> Html {
    html!(<div class="keeping" aria-live="polite">{storage_warning(app)}{offer(app)}</div>)
}

/// Warns if the user has text that the browser will not store.
fn storage_warning(app: &App) -> Html {
    let has_text = app.drafts.list.iter().any(|draft| draft.excerpt.is_some());
    if !has_text || host::drafts_are_stored() {
        return Html::default();
    }
    let copy = Command::Share(Sharing::CopyLink);
    let ways_on = Html::from_iter([
        app.button("small", "", "share.copy-link", copy),
        app.button("small", "", "drafts.title", Command::Draft(Drafting::List)),
    ]);
    message(app, CAUTION, &msg!("drafts.unstored"), ways_on)
}

/// Offers the earlier edit that the user may have come back for.
fn offer(app: &App) -> Html {
    let offered = app.drafts.offered.as_deref();
    let Some(draft) = offered.and_then(|id| app.drafts.find(id)) else {
        return Html::default();
    };
    let sentence = msg!("drafts.offer", draft = summary(app, draft));
    let restore = Command::Draft(Drafting::Restore(draft.id.clone()));
    let dismiss = Command::Draft(Drafting::Dismiss);
    let parts = vec![
        icon(icon::HISTORY),
        element("span", "", vec![app.words.rich(&sentence)]),
        app.button("small primary", "", "drafts.continue", restore),
        app.button("small compact", icon::CROSS, "drafts.dismiss", dismiss),
    ];
    element("p", "message offer", parts)
}

pub fn dialog(app: &App) -> Html {
    let words = &app.words;
    let close = Command::Share(Sharing::Close);
    let header = vec![
        text("h2", "", &words.get("drafts.title")),
        app.button("compact", icon::CROSS, "share.close", close),
    ];
    let drafts = &app.drafts.list;
    let advice = if drafts.is_empty() {
        words.get("drafts.none")
    } else {
        words.get("drafts.advice")
    };
    let delete_all = Command::Draft(Drafting::DeleteAll);
    html! {
        <div class="history">
            {element("header", "", header)}
            {text("p", "", &advice)}
            if !drafts.is_empty() {
                {element("ol", "", drafts.iter().map(|draft| entry(app, draft)).collect())}
                {app.button("small", "", "drafts.delete-all", delete_all)}
            }
        </div>
    }
}

fn entry(app: &App, draft: &Draft) -> Html {
    let restore = if app.drafts.is_shown(draft) {
        text("em", "", &app.words.get("drafts.shown"))
    } else {
        let restore = Command::Draft(Drafting::Restore(draft.id.clone()));
        app.button("small primary", "", "drafts.restore", restore)
    };
    let delete = Command::Draft(Drafting::Delete(draft.id.clone()));
    let head = vec![
        text("strong", "", &host::time_text(draft.time)),
        text("span", "", &size(app, draft).unwrap_or_default()),
        restore,
        app.button("small", "", "drafts.delete", delete),
    ];

    let mut parts = vec![element("div", "draft-head", head)];
    if !draft.settings.is_empty() {
        parts.push(text("p", "", &settings(app, draft)));
    }
    if let Some(excerpt) = &draft.excerpt {
        parts.push(preview(excerpt));
    }
    html!(<li key={draft.id.as_str()}>{parts}</li>)
}

/// The name of the draft's text and its length in lines, if that is known.
fn size(app: &App, draft: &Draft) -> Option<String> {
    let excerpt = draft.excerpt.as_ref()?;
    let name = label(app, &excerpt.name);
    let size = match excerpt.line_count {
        0 => return None,
        1 => msg!("drafts.one-line", name, lines = 1),
        lines => msg!("drafts.lines", name, lines),
    };
    Some(app.words.text(&size))
}

/// The lines around the telling one.
fn preview(excerpt: &Excerpt) -> Html {
    let first = excerpt.telling.saturating_sub(1);
    let shown = excerpt.lines.iter().enumerate().skip(first);
    let mut lines = Vec::new();
    for (index, line) in shown.take(PREVIEW_LINES) {
        let is_telling = index == excerpt.telling;
        let class = if is_telling { "telling" } else { "" };
        let number = text("i", "", &(excerpt.first_line + index).to_string());
        lines.push(element("span", class, vec![number, line.as_str().into()]));
    }
    element("pre", "", lines)
}
