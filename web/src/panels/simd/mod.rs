//! The figures of the x86 and intrinsics labs.

mod cells;
mod explanations;
mod index;
mod instruction;
mod lanes;
mod layout;
mod memory;
mod overflow;
mod registers;
mod scene;
mod wires;

use crate::Words;
use crate::command::Send;
use crate::panels::notes;
use crate::panels::stage::{Drawing, Stage};
use lockstep_protocol::Msg;
use lockstep_protocol::gpu::Chip;
use lockstep_protocol::simd::Picture;
use yew::prelude::*;

/// `None` for a [`list`].
pub fn draw(picture: &Picture, stage: &Stage) -> Option<Drawing> {
    match picture {
        Picture::Wires(wires) => Some(instruction::draw(wires, stage)),
        Picture::Registers(registers) => Some(registers::draw(registers, stage)),
        Picture::Memory(memory) => Some(memory::draw(memory, stage)),
        Picture::Index(_) => None,
    }
}

pub fn is_list(picture: &Picture) -> bool {
    matches!(picture, Picture::Index(_))
}

pub fn list(picture: &Picture, words: &Words, send: &Send) -> Html {
    let Picture::Index(index) = picture else {
        return Html::default();
    };
    index::view(index, words, send)
}

pub fn chips(picture: &Picture, words: &Words, send: &Send) -> Html {
    let button =
        |chip: &Chip<Msg>| notes::chip(words.text(&chip.label), chip.chosen, &chip.edits, send);
    let group = |(label, chips): &(&'static str, &Vec<Chip<Msg>>)| html!(<div class="chips snug" role="group" aria-label={words.get(label)}>{for chips.iter().map(button)}</div>);
    let groups = match picture {
        Picture::Registers(registers) => vec![("simd.field.lanes", &registers.chips)],
        Picture::Memory(memory) => {
            vec![
                ("simd.field.memory", &memory.regions),
                ("simd.field.show", &memory.views),
            ]
        }
        _ => Vec::new(),
    };
    groups.iter().map(group).collect()
}
