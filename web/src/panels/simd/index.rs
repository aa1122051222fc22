//! The instructions of each generation, as buttons.

use crate::Words;
use crate::command::{Command, Gesture, Send, on};
use lockstep_protocol::simd::{Generation, Index};
use lockstep_protocol::{Edit, msg};
use yew::prelude::*;

pub fn view(index: &Index, words: &Words, send: &Send) -> Html {
    let families: Vec<String> = index
        .families
        .iter()
        .map(|(_, name)| words.text(name))
        .collect();
    let is_found = |(mnemonic, family): &&(String, u8)| {
        let family = usize::from(*family);
        let text = [&**mnemonic, &index.families[family].0, &families[family]]
            .join(" ")
            .to_ascii_lowercase();
        index
            .search
            .split_whitespace()
            .all(|word| text.contains(word))
    };
    let button = |(mnemonic, family): &(String, u8)| {
        let onclick = on(
            send,
            Command::Edit(vec![Edit::set(Index::SETS, mnemonic)], Gesture::Done),
        );
        html! {
            <button type="button" class="chip" aria-pressed={(*mnemonic == index.chosen).to_string()}
                title={families[usize::from(*family)].clone()} {onclick}>{mnemonic}</button>
        }
    };
    let section = |generation: &Generation| {
        let buttons: Vec<Html> = generation
            .instructions
            .iter()
            .filter(is_found)
            .map(button)
            .collect();
        (!buttons.is_empty()).then(|| {
            html! {
                <div class={classes!((!generation.available).then_some("too-new"))}>
                    <dt>{&generation.name}</dt>
                    <dd>{for buttons}</dd>
                </div>
            }
        })
    };
    let sections: Vec<Html> = index.generations.iter().filter_map(section).collect();
    if sections.is_empty() {
        return html!(<p class="caption">{words.text(&msg!("x86.reference.nothing", search = &*index.search))}</p>);
    }
    html!(<dl class="mnemonics">{for sections}</dl>)
}
