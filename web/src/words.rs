//! The words of the language that is shown.

use lockstep_protocol::{Catalog, Msg};
use std::ops::Deref;
use std::rc::Rc;
use wasm_bindgen::JsValue;
use yew::prelude::*;

/// The current language's catalog, cheap to clone and to compare.
#[derive(Clone)]
pub struct Words(Rc<Catalog>);

impl Words {
    pub fn new(catalog: Catalog) -> Self {
        Self(Rc::new(catalog))
    }

    /// Takes the templates from an object of JavaScript's.
    pub fn read(templates: JsValue) -> Result<Self, serde_wasm_bindgen::Error> {
        serde_wasm_bindgen::from_value(templates).map(Self::new)
    }

    /// A message with no arguments.
    pub fn get(&self, key: &'static str) -> String {
        self.text(&Msg::new(key))
    }

    /// A message with its emphasis.
    pub fn rich(&self, message: &Msg) -> Html {
        let mut parts = Vec::new();
        for span in self.spans(message) {
            if span.strong {
                parts.push(html!(<strong>{span.text}</strong>));
            } else {
                parts.push(span.text.into());
            }
        }
        parts.into_iter().collect()
    }
}

impl Deref for Words {
    type Target = Catalog;

    fn deref(&self) -> &Catalog {
        &self.0
    }
}

impl PartialEq for Words {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }
}
