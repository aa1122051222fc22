//! A text field whose text belongs to the browser.
//!
//! Yew only places the field's element, and never writes to it. So no redraw can lose a key, move
//! the caret or break an input method's unfinished word.

use crate::exercises::host;
use crate::form::value_of;
use crate::host::document;
use gloo_events::EventListener;
use wasm_bindgen::{JsCast, UnwrapThrowExt};
use web_sys::{Element, HtmlInputElement};
use yew::prelude::*;

#[derive(Clone, Copy, PartialEq)]
pub enum Typing {
    Input,
    CompositionStart,
    CompositionEnd,
}

#[derive(Clone)]
pub struct Field {
    /// A textarea has all the properties of an input that are used here.
    control: HtmlInputElement,
    /// The element that is placed: the control itself, or a box for the editor that replaces it.
    outer: Element,
}

fn create(tag: &str) -> Element {
    document().create_element(tag).unwrap_throw()
}

impl Field {
    fn new(tag: &str, name: &str) -> Self {
        let outer = create(tag);
        let field = Self {
            control: outer.clone().unchecked_into(),
            outer,
        };
        field.with("name", name)
    }

    pub fn line(name: &str) -> Self {
        Self::new("input", name)
            .with("type", "text")
            .with("autocomplete", "off")
            .verbatim()
    }

    pub fn lines(name: &str, rows: &str) -> Self {
        Self::new("textarea", name).with("rows", rows)
    }

    pub fn code(name: &str, rows: &str) -> Self {
        Self::lines(name, rows).with("class", "ex-code").verbatim()
    }

    fn verbatim(self) -> Self {
        self.with("autocapitalize", "off")
            .with("spellcheck", "false")
    }

    pub fn read_only(self) -> Self {
        self.with("readonly", "")
    }

    pub fn with(self, attribute: &str, value: &str) -> Self {
        drop(self.control.set_attribute(attribute, value));
        self
    }

    /// The textarea is good enough until the labs' editor arrives, and if it never does.
    pub fn in_editor(mut self, syntax: &str) -> Self {
        self.outer = create("div");
        self.outer.set_class_name("code");
        drop(self.outer.append_child(&self.control));
        host::attach_editor(&self.control, syntax);
        self
    }

    pub fn text(&self) -> String {
        self.control.value()
    }

    /// No listener hears of this.
    pub fn set_text(&self, text: &str) {
        self.control.set_value(text);
    }

    pub fn select(&self) {
        self.control.select();
    }

    /// Listens for as long as the result is kept.
    pub fn listen(&self, event: &'static str, callback: Callback<Event>) -> EventListener {
        EventListener::new(&self.control, event, move |event| {
            callback.emit(event.clone());
        })
    }

    /// Reports all typing, for as long as the result is kept.
    pub fn watch(&self, typed: Callback<Typing>) -> [EventListener; 4] {
        let report = |element: &Element, event: &'static str, typing: Typing| {
            let typed = typed.clone();
            EventListener::new(element, event, move |_| typed.emit(typing))
        };
        // A long paste is kept from the field, and comes with a `change` event instead.
        let field = self.clone();
        let pasted = typed.clone();
        let take_paste = move |event: &Event| {
            let whole = value_of(event);
            if whole != field.text() {
                field.set_text(&whole);
                pasted.emit(Typing::Input);
            }
        };
        [
            report(&self.control, "input", Typing::Input),
            report(&self.outer, "compositionstart", Typing::CompositionStart),
            report(&self.outer, "compositionend", Typing::CompositionEnd),
            EventListener::new(&self.control, "change", take_paste),
        ]
    }

    pub fn view(&self) -> Html {
        Html::VRef(self.outer.clone().into())
    }
}
