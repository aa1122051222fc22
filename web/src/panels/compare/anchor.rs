//! Links from the comparison to each machine's own lab.

use crate::host;
use lockstep_protocol::{Language, Named, Presentation, Theme, switch};
use yew::prelude::*;

/// A link to another lab, in this address's language and theme. An embedded lab stays, and opens it
/// beside.
pub fn anchor(link: &str, label: Option<String>, content: Html) -> Html {
    let language = host::linked("lang").and_then(|name| Language::from_name(&name));
    let theme = host::linked("theme").and_then(|name| Theme::from_name(&name));
    let presentation = Presentation {
        language,
        theme,
        ..Presentation::default()
    };
    let href = presentation.append_to(link);
    let embed = host::linked("embed").and_then(|text| switch(&text));
    let is_embedded = embed == Some(true);
    html!(<a {href} title={label} target={is_embedded.then_some("_blank")}>{content}</a>)
}
