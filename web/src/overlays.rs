//! The dialog and the notice that lie over a lab.

use crate::app::App;
use crate::command::{Command, Sharing};
use crate::drafts;
use crate::markup::text;
use crate::share::Showing;
use lockstep_protocol::LabId;
use web_sys::HtmlTextAreaElement;
use yew::prelude::*;

pub fn view(app: &App) -> Html {
    let dialog = &app.dialog;
    let content = match (&dialog.showing, app.driver.form.lab) {
        (Showing::History, _) => drafts::view::dialog(app),
        (Showing::Text(text), _) => to_copy(app, "share.copy", "share.by-hand", text),
        (Showing::EmbedCode, Some(lab)) => {
            let code = embed_code(app, lab);
            to_copy(app, "share.embed", "share.embed-advice", &code)
        }
        (Showing::EmbedCode, None) | (Showing::Nothing, _) => Html::default(),
    };
    let name = match dialog.showing {
        Showing::History => app.words.get("drafts.title"),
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

/// A text for the user to copy, under a title and a line of advice.
fn to_copy(app: &App, title: &'static str, advice: &'static str, content: &str) -> Html {
    let copy = Command::Share(Sharing::Copy(content.to_owned()));
    let select_all = |event: FocusEvent| {
        let area: HtmlTextAreaElement = event.target_unchecked_into();
        area.select();
    };
    html! {
        <>
            {text("h2", "", &app.words.get(title))}
            <label>
                {app.words.get(advice)}
                <textarea readonly=true rows="6" value={content.to_owned()} onfocus={select_all} />
            </label>
            {app.button("primary", "", "share.copy", copy)}
            {app.button("", "", "share.close", Command::Share(Sharing::Close))}
        </>
    }
}

fn embed_code(app: &App, lab: LabId) -> String {
    let address = app.link_to_share(true);
    let title = app.words.text(&lab.message("title"));
    let address = html_escape::encode_double_quoted_attribute(&address);
    let title = html_escape::encode_double_quoted_attribute(&title);
    let look = r#"width="100%" height="720" style="border:0" loading="lazy""#;
    format!(r#"<iframe src="{address}" title="{title}" {look}></iframe>"#)
}
