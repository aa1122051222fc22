//! The page. It knows each kind of field and picture, and nothing of any one lab but its card.

mod app;
mod cards;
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

pub use home::{Welcome, WelcomeProps};
pub use words::Words;

use wasm_bindgen::prelude::*;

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
