//! The page. It knows each kind of field and picture, and nothing of any one lab but its card.

mod app;
mod command;
mod drafts;
mod driver;
mod editor;
mod forecast;
mod form;
mod home;
mod host;
mod icon;
mod lab;
mod messages;
mod overlays;
mod panels;
mod player;
mod share;
mod shell;
mod transport;
mod words;

use wasm_bindgen::prelude::*;
use words::Words;

/// Replaces the content of `root` with the live page.
#[wasm_bindgen]
pub fn start(root: web_sys::Element, templates: JsValue) -> Result<(), JsValue> {
    let words = Words::new(serde_wasm_bindgen::from_value(templates)?);
    yew::Renderer::<app::component::Page>::with_root_and_props(
        root,
        app::component::Props { words },
    )
    .render();
    Ok(())
}

/// Draws the home page in `root`. The build calls this in Node, and puts the result in index.html.
#[wasm_bindgen]
pub fn prerender(root: web_sys::Element, templates: JsValue) -> Result<(), JsValue> {
    let words = Words::new(serde_wasm_bindgen::from_value(templates)?);
    yew::Renderer::<home::Welcome>::with_root_and_props(root, home::WelcomeProps { words })
        .render();
    Ok(())
}
