//! What a C program holds and prints, as text that can be selected and read aloud.

use crate::Words;
use lockstep_protocol::Msg;
use lockstep_protocol::gpu::{Printed, Variable};
use yew::prelude::*;

pub fn variables(variables: &[Variable], words: &Words) -> Html {
    let item = |Variable {
                    name,
                    value,
                    changed,
                }: &Variable| {
        let (class, state) = match value {
            None => (Some("unset"), Some(words.get("variables.unset"))),
            Some(_) if *changed => (Some("changed"), Some(words.get("variables.changed"))),
            Some(_) => (None, None),
        };
        // A pointer's value is an arrow to where it leads.
        let sign = if value.as_ref().is_some_and(|value| value.starts_with('→')) {
            " "
        } else {
            " = "
        };
        html! {
            <li {class} title={state.clone()}>
                {[name, sign, value.as_deref().unwrap_or("?")].concat()}
                if let Some(state) = state { <span class="unseen">{" "}{state}</span> }
            </li>
        }
    };
    html!(<ul class="variables" tabindex="0">{for variables.iter().map(item)}</ul>)
}

pub fn output(printed: &[Printed], title: &Msg, words: &Words) -> Html {
    let stretch = |Printed { text, stderr }: &Printed| match stderr {
        true => {
            html!(<span class="stderr" title="stderr"><span class="unseen">{"stderr: "}</span>{text}</span>)
        }
        false => html!(<span>{text}</span>),
    };
    html! {
        <pre class="output scrolls" tabindex="0" role="group" aria-label={words.text(title)}>
            {for printed.iter().map(stretch)}
        </pre>
    }
}
