//! The instructions of each generation, as buttons.

use crate::Words;
use crate::command::Send;
use crate::panels::canvas::class_if;
use crate::panels::notes;
use lockstep_protocol::simd::{Family, Generation, Index, Instruction};
use lockstep_protocol::{Chip, Edit, msg};
use yew::prelude::*;

pub fn view(index: &Index, words: &Words, send: &Send) -> Html {
    let mut sections = Vec::new();
    for generation in &index.generations {
        let buttons = buttons(index, generation, words, send);
        if !buttons.is_empty() {
            sections.push(html! {
                <div class={class_if(!generation.available, "too-new")}>
                    <dt>{&generation.name}</dt>
                    <dd>{buttons}</dd>
                </div>
            });
        }
    }
    if sections.is_empty() {
        let nothing = msg!("x86.reference.nothing", search = &*index.search);
        return notes::caption(words.text(&nothing).into());
    }
    html!(<dl class="mnemonics">{sections}</dl>)
}

/// An instruction is listed if every word of the search is in its mnemonic or its family's names.
fn buttons(index: &Index, generation: &Generation, words: &Words, send: &Send) -> Vec<Html> {
    let mut buttons = Vec::new();
    for Instruction { mnemonic, family } in &generation.instructions {
        let Family { name, label } = &index.families[usize::from(*family)];
        let family_label = words.text(label);
        let text = format!("{mnemonic} {name} {family_label}").to_ascii_lowercase();
        if index
            .search
            .split_whitespace()
            .all(|word| text.contains(word))
        {
            let chip = Chip {
                label: mnemonic.clone(),
                chosen: *mnemonic == index.chosen,
                edits: vec![Edit::set(Index::SETS, mnemonic)],
            };
            buttons.push(notes::chip(&chip, Some(family_label), send));
        }
    }
    buttons
}
