//! What surrounds every route.

use crate::app::App;
use crate::exercises::Exercises;
use crate::icon::button;
use crate::route::Route;
use crate::{header, home, host, lab, learn, overlays};
use wasm_bindgen::JsCast;
use yew::prelude::*;

pub fn page(app: &App) -> Html {
    let kind = match app.route {
        Route::Lab(_) if app.workbench().is_some() => Some("fills-window"),
        Route::Lab(_) => None,
        Route::Learn => Some("learn"),
        Route::Home | Route::Exercises => Some("plain"),
    };
    let is_lab = app.route.is_lab();
    let has_header = !app.view.embed;
    let class = classes!(
        "page",
        kind,
        app.view.embed.then_some("embedded"),
        app.is_on_phone().then_some("narrow")
    );
    html! {
        <div {class}>
            if has_header && is_lab { {skip_button(app)} }
            if has_header { {header::view(app)} }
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

/// Moves the focus past the header.
fn skip_button(app: &App) -> Html {
    let skip = Callback::from(|_| {
        if let Ok(Some(first)) = host::document().query_selector(".form select") {
            drop(first.unchecked_into::<web_sys::HtmlElement>().focus());
        }
    });
    button("skip", "", app.words.get("shell.skip"), skip)
}
