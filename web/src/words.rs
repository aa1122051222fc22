use lockstep_protocol::{Catalog, Msg};
use std::ops::Deref;
use std::rc::Rc;
use yew::prelude::*;

/// The current language's catalog, cheap to clone and to compare.
#[derive(Clone)]
pub struct Words(Rc<Catalog>);

impl Words {
    pub fn new(catalog: Catalog) -> Self {
        Self(Rc::new(catalog))
    }

    /// A message with no arguments.
    pub fn get(&self, key: &'static str) -> String {
        self.text(&Msg::new(key))
    }

    pub fn rich(&self, message: &Msg) -> Html {
        let spans = self.spans(message).into_iter();
        spans
            .map(|span| {
                if span.strong {
                    html!(<strong>{span.text}</strong>)
                } else {
                    span.text.into()
                }
            })
            .collect()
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
