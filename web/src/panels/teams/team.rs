//! A card for each thread or rank, beside one for the memory that they share.

use crate::Words;
use crate::command::Send;
use crate::panels::canvas::owner_class;
use crate::panels::{listing, notes};
use lockstep_protocol::team::Member;
use yew::prelude::*;

pub fn view(members: &[Member], words: &Words, send: &Send) -> Html {
    html!(<ul class="team">{for members.iter().map(|member| card(member, words, send))}</ul>)
}

fn card(member: &Member, words: &Words, send: &Send) -> Html {
    let class = member.owner.map_or("common", owner_class);
    html! {
        <li {class} aria-current={member.current.then_some("true")}>
            <h3>{words.text(&member.name)}</h3>
            if let Some(state) = &member.state {
                <p>{words.text(state)}</p>
            }
            if !member.variables.is_empty() {
                {listing::variables(&member.variables, words)}
            }
            if let Some(action) = &member.action {
                {notes::action(action, words, send)}
            }
        </li>
    }
}
