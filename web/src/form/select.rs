//! A drop-down list whose choice the page controls.

use super::value_of;
use web_sys::HtmlSelectElement;
use yew::prelude::*;

#[derive(PartialEq)]
pub struct Entry {
    value: String,
    label: String,
}

impl Entry {
    pub fn new(value: &str, label: &str) -> Self {
        Self {
            value: value.to_owned(),
            label: label.to_owned(),
        }
    }
}

/// A `value` that is not among the entries is shown as it is.
pub fn select(
    name: &str,
    mut entries: Vec<Entry>,
    value: &str,
    invalid: bool,
    choose: Callback<String>,
) -> Html {
    if entries.iter().all(|entry| entry.value != value) {
        entries.insert(0, Entry::new(value, value));
    }
    html!(<Select name={name.to_owned()} {entries} value={value.to_owned()} {invalid} {choose} />)
}

#[derive(PartialEq, Properties)]
struct Props {
    name: String,
    entries: Vec<Entry>,
    value: String,
    invalid: bool,
    choose: Callback<String>,
}

/// Once a user has touched a `<select>`, no attribute changes what it shows. So this sets its
/// `value` property after each drawing.
struct Select(NodeRef);

impl Component for Select {
    type Message = ();
    type Properties = Props;

    fn create(_: &Context<Self>) -> Self {
        Self(NodeRef::default())
    }

    fn view(&self, context: &Context<Self>) -> Html {
        let props = context.props();
        let option =
            |entry: &Entry| html!(<option value={entry.value.clone()}>{&entry.label}</option>);
        html! {
            <select ref={&self.0} name={props.name.clone()}
                aria-invalid={props.invalid.then_some("true")}
                onchange={props.choose.reform(|event| value_of(&event))}>
                {for props.entries.iter().map(option)}
            </select>
        }
    }

    fn rendered(&mut self, context: &Context<Self>, _: bool) {
        if let Some(select) = self.0.cast::<HtmlSelectElement>() {
            select.set_value(&context.props().value);
        }
    }
}
