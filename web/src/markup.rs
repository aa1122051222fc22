//! The elements that views use over and over. Each use of `html!` adds its own code to the
//! module, and a call of one of these adds far less.

use yew::prelude::*;
use yew::virtual_dom::VTag;

/// An element with a class, unless that is empty, and with these children.
pub fn element(tag: &'static str, class: &'static str, children: Vec<Html>) -> Html {
    let mut element = VTag::new(tag);
    if !class.is_empty() {
        element.add_attribute("class", class);
    }
    element.add_children(children);
    element.into()
}

/// An element that holds only text.
pub fn text(tag: &'static str, class: &'static str, text: &str) -> Html {
    element(tag, class, vec![text.into()])
}

/// A link within the site. It is marked as the page that is shown if it `is_current`.
pub fn tab(href: String, label: String, is_current: bool) -> Html {
    html!(<a {href} aria-current={is_current.then_some("page")}>{label}</a>)
}

pub fn anchor(class: &'static str, href: String, content: Vec<Html>) -> Html {
    html!(<a {class} {href}>{content}</a>)
}
