//! The dialog and the notice that lie over the page.

use crate::app::App;
use crate::command::{Command, Sharing, on};
use crate::drafts;
use crate::icon::button;
use crate::share::Showing;
use yew::prelude::*;

fn embed_code(address: &str, title: &str) -> String {
    let [address, title] = [address, title].map(html_escape::encode_double_quoted_attribute);
    format!(
        r#"<iframe src="{address}" title="{title}" width="100%" height="720" style="border:0" loading="lazy"></iframe>"#
    )
}

pub fn view(app: &App) -> Html {
    let App {
        words,
        dialog,
        send,
        ..
    } = app;
    let close = Command::Share(Sharing::Close);
    let content = |title, advice, text: String| {
        let copy = on(send, Command::Share(Sharing::Copy(text.clone())));
        let select_all = |event: FocusEvent| {
            event
                .target_unchecked_into::<web_sys::HtmlTextAreaElement>()
                .select()
        };
        html! {
            <>
                <h2>{words.get(title)}</h2>
                <label>{words.get(advice)}<textarea readonly=true rows="6" value={text} onfocus={select_all} /></label>
                {button("primary", "", words.get("share.copy"), copy)}
                {button("", "", words.get("share.close"), on(send, close.clone()))}
            </>
        }
    };
    let content = match (&dialog.showing, app.driver.form.lab) {
        (Showing::EmbedCode, Some(lab)) => {
            let code = embed_code(&app.link_to_share(true), &words.text(&lab.message("title")));
            content("share.embed", "share.embed-advice", code)
        }
        (Showing::History, _) => drafts::view::dialog(app),
        (Showing::Text(text), _) => content("share.copy", "share.by-hand", text.clone()),
        _ => Html::default(),
    };
    let name = if matches!(dialog.showing, Showing::History) {
        "drafts.title"
    } else {
        "share.name"
    };
    html! {
        <>
            <dialog ref={&dialog.element} aria-label={words.get(name)} onclose={send.reform(move |_| close.clone())}>{content}</dialog>
            <p class="notice" role="status">{for dialog.notice.iter().map(|(notice, _)| words.text(notice))}</p>
        </>
    }
}
