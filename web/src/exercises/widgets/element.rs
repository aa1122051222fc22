//! A builder of Yew's elements. It makes a fraction of the code that `html!` does, and every
//! visitor downloads this module's views with the labs'. Text only ever becomes a text node.

use std::cell::Cell;
use std::rc::Rc;
use yew::prelude::*;
use yew::virtual_dom::{Key, Listener, ListenerKind, VTag, VText};

#[must_use]
pub struct Element(Box<VTag>);

pub fn tag(name: &'static str) -> Element {
    Element(Box::new(VTag::new(name)))
}

/// A key that no other element has had, so that Yew makes its element anew.
pub fn fresh_key() -> Key {
    thread_local!(static KEYS_MADE: Cell<usize> = const { Cell::new(0) });
    KEYS_MADE.replace(KEYS_MADE.get() + 1).into()
}

impl Element {
    fn set(mut self, name: &'static str, value: AttrValue) -> Self {
        self.0.add_attribute(name, value);
        self
    }

    pub fn attribute(self, name: &'static str, value: String) -> Self {
        self.set(name, value.into())
    }

    /// An attribute whose value is a constant.
    pub fn fixed(self, name: &'static str, value: &'static str) -> Self {
        self.set(name, value.into())
    }

    pub fn class(self, names: &'static str) -> Self {
        self.fixed("class", names)
    }

    pub fn busy(self, is_busy: bool) -> Self {
        self.fixed("aria-busy", if is_busy { "true" } else { "false" })
    }

    pub fn disabled(self, is_disabled: bool) -> Self {
        if !is_disabled {
            return self;
        }
        self.fixed("disabled", "")
    }

    pub fn checked(mut self, is_checked: bool) -> Self {
        self.0.set_checked(is_checked);
        self
    }

    pub fn key(mut self, key: Key) -> Self {
        self.0.key = Some(key);
        self
    }

    pub fn node_ref(mut self, node: &NodeRef) -> Self {
        self.0.node_ref = node.clone();
        self
    }

    /// Sets the element's one listener.
    fn on(mut self, kind: fn() -> ListenerKind, callback: Callback<Event>) -> Self {
        let listener: Rc<dyn Listener> = Rc::new(AnyListener { kind, callback });
        self.0.set_listeners(Box::new([Some(listener)]));
        self
    }

    pub fn on_click(self, callback: Callback<Event>) -> Self {
        self.on(|| ListenerKind::onclick, callback)
    }

    pub fn on_change(self, callback: Callback<Event>) -> Self {
        self.on(|| ListenerKind::onchange, callback)
    }

    pub fn on_toggle(self, callback: Callback<Event>) -> Self {
        self.on(|| ListenerKind::ontoggle, callback)
    }

    pub fn node(mut self, node: Html) -> Self {
        self.0.add_child(node);
        self
    }

    pub fn text(self, text: String) -> Self {
        self.node(VText::new(text).into())
    }

    pub fn child(self, child: Self) -> Self {
        self.node(child.into())
    }

    /// An absent child still takes a place among its siblings. Yew matches children by their
    /// places, and would otherwise move a field that has the focus.
    pub fn optional(self, child: Option<Self>) -> Self {
        self.node(child.map(Html::from).unwrap_or_default())
    }

    pub fn child_if(self, is_shown: bool, child: Self) -> Self {
        self.optional(if is_shown { Some(child) } else { None })
    }

    /// The children take one place among their siblings, however many they are.
    pub fn children(self, children: Vec<Self>) -> Self {
        self.node(children.into_iter().map(Html::from).collect())
    }
}

impl From<Element> for Html {
    fn from(element: Element) -> Self {
        (*element.0).into()
    }
}

struct AnyListener {
    /// To clone a kind would take code for each of Yew's hundred events.
    kind: fn() -> ListenerKind,
    callback: Callback<Event>,
}

impl Listener for AnyListener {
    fn kind(&self) -> ListenerKind {
        (self.kind)()
    }

    fn handle(&self, event: Event) {
        self.callback.emit(event);
    }

    fn passive(&self) -> bool {
        false
    }
}
