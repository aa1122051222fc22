//! The route `#/exercises`.

use crate::Words;
use lockstep_protocol::Presentation;
use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub words: Words,
    /// The address as it was when the user came to it, or last changed the language or the theme.
    /// Each link that is followed makes the component anew.
    pub link: AttrValue,
    pub presentation: Presentation,
}

#[component]
pub fn Exercises(props: &Props) -> Html {
    html!(<main class="ex"><h1>{props.words.get("guide.exercises")}</h1></main>)
}
