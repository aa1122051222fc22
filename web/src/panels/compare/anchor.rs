//! Links from the comparison to each machine's own lab.

use crate::host;
use lockstep_protocol::{Address, Presentation};
use yew::prelude::*;

/// A link to another lab, in this address's language and theme. An embedded lab stays, and opens it
/// beside.
pub fn anchor(link: &str, label: Option<String>, content: Html) -> Html {
    let own = Presentation::of(Address::new(&host::read_address()));
    let carried = Presentation {
        language: own.language,
        theme: own.theme,
        ..Presentation::default()
    };
    let href = carried.append_to(link);
    html!(<a {href} title={label} target={own.embed.then_some("_blank")}>{content}</a>)
}
