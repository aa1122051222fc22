//! The pieces that the views are built of.

mod copy_box;
mod earlier;
mod element;
mod field;
mod kept_field;
mod losses;

pub use copy_box::CopyBox;
pub use earlier::{EarlierList, EarlierRow, SEPARATOR, line_count, start_of};
pub use element::{Element, fresh_key, tag};
pub use field::{Field, Typing};
pub use kept_field::KeptField;
pub use losses::Losses;

use crate::form::{self, Entry};
use web_sys::HtmlInputElement;
use yew::prelude::*;

pub fn div(class: &'static str) -> Element {
    tag("div").class(class)
}

pub fn span(class: &'static str, text: String) -> Element {
    tag("span").class(class).text(text)
}

pub fn paragraph(class: &'static str, text: String) -> Element {
    tag("p").class(class).text(text)
}

pub fn link(address: String, text: String) -> Element {
    tag("a").attribute("href", address).text(text)
}

pub fn heading(title: String, lead: String) -> Element {
    div("ex-heading")
        .child(tag("h1").text(title))
        .child(tag("p").text(lead))
}

pub fn form_card() -> Element {
    tag("section").class("ex-card ex-form")
}

pub fn row() -> Element {
    div("ex-row")
}

/// Pushes the rest of a row to its end.
pub fn gap() -> Element {
    tag("span").class("ex-gap")
}

pub fn hint(text: String) -> Element {
    paragraph("ex-hint", text)
}

pub fn notice(text: String) -> Element {
    paragraph("ex-notice", text)
}

/// A failure, which a screen reader announces.
pub fn problem(reason: &str) -> Element {
    paragraph("ex-problem", reason.to_owned()).fixed("role", "alert")
}

pub fn button(label: String, pressed: Callback<Event>) -> Element {
    tag("button")
        .fixed("type", "button")
        .on_click(pressed)
        .text(label)
}

pub fn primary_button(label: String, pressed: Callback<Event>) -> Element {
    button(label, pressed).class("primary")
}

pub fn labelled(label: String, control: Html) -> Element {
    tag("label")
        .class("ex-field")
        .child(tag("span").text(label))
        .node(control)
}

pub fn select(name: &str, entries: Vec<Entry>, value: &str, choose: Callback<String>) -> Html {
    form::select(name, entries, value, false, choose)
}

pub fn checkbox(is_checked: bool, changed: Callback<bool>) -> Element {
    let read = |event: Event| event.target_unchecked_into::<HtmlInputElement>().checked();
    tag("input")
        .fixed("type", "checkbox")
        .checked(is_checked)
        .on_change(changed.reform(read))
}

pub fn labelled_checkbox(label: String, is_checked: bool, changed: Callback<bool>) -> Element {
    tag("label")
        .class("ex-check")
        .child(checkbox(is_checked, changed))
        .text(label)
}
