//! The page. The home page, the labs, the lessons and the exercises are its routes.
//!
//! It knows each kind of field and picture, and nothing of any one lab. Start at [`app`].

mod answer;
mod app;
mod cell_editor;
mod command;
mod drafts;
mod driver;
mod editor;
mod exercises;
mod forecast;
mod form;
mod header;
mod home;
mod host;
mod icon;
mod lab;
mod learn;
mod markup;
mod messages;
mod overlays;
mod panels;
mod picker;
mod pinning;
mod player;
mod results;
mod route;
mod share;
mod shell;
mod stepping;
mod transport;
mod words;
mod workbench;

use app::component::{Page, Props};
use wasm_bindgen::prelude::*;
use words::Words;

/// Replaces the content of `root` with the live page. `templates` are the catalog of `folder` in
/// `language`, and the engine of that folder, if it has one, has been started.
#[wasm_bindgen]
pub fn start(
    root: web_sys::Element,
    folder: String,
    language: &str,
    templates: JsValue,
) -> Result<(), JsValue> {
    let props = Props {
        words: Words::read(templates)?,
        source: app::Source {
            folder,
            language: app::language_named(language),
        },
    };
    yew::Renderer::<Page>::with_root_and_props(root, props).render();
    Ok(())
}

/// Draws the home page in `root`. The build calls this in Node, and puts the result in index.html.
#[wasm_bindgen]
pub fn prerender(root: web_sys::Element, templates: JsValue) -> Result<(), JsValue> {
    let props = home::WelcomeProps {
        words: Words::read(templates)?,
    };
    yew::Renderer::<home::Welcome>::with_root_and_props(root, props).render();
    Ok(())
}
