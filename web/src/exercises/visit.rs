//! What all the parts of a view share.

use super::widgets::fresh_key;
use super::{Exercises, Message, host};
use crate::Words;
use js_sys::Promise;
use lockstep_protocol::{LabId, Msg, Named, Presentation};
use std::cell::{Cell, RefCell};
use std::rc::Rc;
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::JsFuture;
use yew::html::Scope;
use yew::virtual_dom::Key;

/// What a service gave, or else a sentence that says why it failed.
pub type Reply<T> = Result<T, String>;

/// One stay at one link, in one language.
pub struct Visit {
    /// A reload, Back and Forward find the same name again. A link that is followed gets a new one.
    pub name: String,
    /// Keeps Yew from using one visit's elements for the next.
    pub key: Key,
    words: Words,
    presentation: Cell<Presentation>,
    page: Scope<Exercises>,
    is_over: Cell<bool>,
    after_render: RefCell<Option<Box<dyn FnOnce()>>>,
}

impl Visit {
    pub fn new(words: Words, presentation: Presentation, page: Scope<Exercises>) -> Rc<Self> {
        Rc::new(Self {
            name: host::name_visit(),
            key: fresh_key(),
            words,
            presentation: Cell::new(presentation),
            page,
            is_over: Cell::new(false),
            after_render: RefCell::default(),
        })
    }

    pub fn end(&self) {
        self.is_over.set(true);
    }

    pub fn is_over(&self) -> bool {
        self.is_over.get()
    }

    pub fn redraw(&self) {
        self.page.send_message(Message::Redraw);
    }

    /// Loads the view again.
    pub fn retry(&self) {
        self.page.send_message(Message::Retry);
    }

    /// Moves the focus or scrolls, once the element that `act` needs has been drawn.
    pub fn after_render(&self, act: impl FnOnce() + 'static) {
        self.after_render.replace(Some(Box::new(act)));
    }

    pub fn rendered(&self) {
        if let Some(act) = self.after_render.take() {
            act();
        }
    }

    pub fn say(&self, key: &'static str) -> String {
        self.words.get(key)
    }

    pub fn word(&self, message: Msg) -> String {
        self.words.text(&message)
    }

    /// A hand-written question may name a lab that does not exist.
    pub fn lab_title(&self, lab: &str) -> String {
        match LabId::from_name(lab) {
            Some(lab) => self.word(lab.message("title")),
            None => lab.to_owned(),
        }
    }

    /// Waits for a service, and puts its failure into words.
    pub async fn wait(&self, promise: Promise) -> Reply<JsValue> {
        JsFuture::from(promise)
            .await
            .map_err(|error| self.explain(error.unchecked_ref()))
    }

    fn explain(&self, failure: &host::Failure) -> String {
        match failure.reason() {
            Some(reason) => {
                self.word(Msg::within("exercises", &reason).with("limit", host::LARGEST_FILE_MB))
            }
            None => failure.message(),
        }
    }

    pub fn set_presentation(&self, presentation: Presentation) {
        self.presentation.set(presentation);
    }

    /// `link`, with the language and the theme if the address names them.
    pub fn styled(&self, link: &str) -> String {
        let shown = self.presentation.get();
        let style = Presentation {
            language: shown.language,
            theme: shown.theme,
            ..Presentation::default()
        };
        style.append_to(link)
    }

    pub fn follow(&self, link: &str) {
        host::follow_link(&self.styled(link));
    }

    /// Puts `link` in the address bar, unless the user has gone elsewhere.
    pub fn write_address(&self, link: &str) {
        // The browser moves on a moment before Yew removes the component.
        let has_moved_on = !self.name.is_empty() && host::name_visit() != self.name;
        if !self.is_over() && !has_moved_on {
            crate::host::write_address(&self.presentation.get().append_to(link), false);
        }
    }
}
