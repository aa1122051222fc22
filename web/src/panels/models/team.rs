//! A card for each thread or rank, beside one for the memory that they share.

use crate::Words;
use crate::command::Send;
use crate::panels::marks::owner_class;
use crate::panels::{listing, notes};
use lockstep_protocol::models::Member;
use yew::prelude::*;

pub fn view(members: &[Member], words: &Words, send: &Send) -> Html {
    let card = |Member {
                    owner,
                    name,
                    state,
                    current,
                    variables,
                    action,
                }: &Member| {
        html! {
            <li class={owner.map_or("common", owner_class)} aria-current={current.then_some("true")}>
                <h3>{words.text(name)}</h3>
                if let Some(state) = state { <p>{words.text(state)}</p> }
                if !variables.is_empty() { {listing::variables(variables, words)} }
                if let Some(action) = action { {notes::action(action, words, send)} }
            </li>
        }
    };
    html!(<ul class="team">{for members.iter().map(card)}</ul>)
}
