//! What a program holds and prints, as text that can be selected and read aloud.

use crate::Words;
use lockstep_protocol::{Msg, Printed, Variable};
use yew::prelude::*;

pub fn variables(variables: &[Variable], words: &Words) -> Html {
    html! {
        <ul class="variables" tabindex="0">
            {for variables.iter().map(|each| variable(each, words))}
        </ul>
    }
}

fn variable(variable: &Variable, words: &Words) -> Html {
    let state = match variable.value {
        None => Some("unset"),
        Some(_) if variable.changed => Some("changed"),
        Some(_) => None,
    };
    let title = state.map(|state| words.text(&Msg::within("variables", state)));
    let value = variable.value.as_deref().unwrap_or("?");
    html! {
        <li class={state} title={title.clone()}>
            {equation(&variable.name, value)}
            if let Some(title) = title {
                {spoken([" ", &title].concat())}
            }
        </li>
    }
}

/// A name with its value. A pointer's value is an arrow to where it leads.
pub fn equation(name: &str, value: &str) -> String {
    let sign = if value.starts_with('→') { " " } else { " = " };
    [name, sign, value].concat()
}

/// Text that is only read aloud.
pub fn spoken(text: String) -> Html {
    html!(<span class="unseen">{text}</span>)
}

pub fn output(printed: &[Printed], title: &Msg, words: &Words) -> Html {
    let stretch = |stretch: &Printed| {
        let stream = stretch.stderr.then_some("stderr");
        html! {
            <span class={stream} title={stream}>
                if stretch.stderr {
                    {spoken("stderr: ".to_owned())}
                }
                {&stretch.text}
            </span>
        }
    };
    html! {
        <pre class="output scrolls" tabindex="0" role="group" aria-label={words.text(title)}>
            {for printed.iter().map(stretch)}
        </pre>
    }
}
