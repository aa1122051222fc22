//! The figures of the labs that only the C edition has.

mod heat;
mod lanes;
mod schedule;
mod sms;

use super::notes;
use super::stage::{Drawing, Stage};
use crate::Words;
use crate::command::Send;
use lockstep_protocol::Msg;
use lockstep_protocol::gpu::{Chip, Picture};
use yew::prelude::*;

pub fn draw(picture: &Picture, stage: &Stage) -> Drawing {
    match picture {
        Picture::Lanes(lanes) => lanes::draw(lanes, stage),
        Picture::Sms(sms) => sms::draw(sms, stage),
        Picture::Heat(heat) => heat::draw(heat, stage),
        Picture::Schedule(schedule) => schedule::draw(schedule, stage),
    }
}

/// They are buttons outside the picture, so that the keyboard reaches them.
pub fn chips(picture: &Picture, words: &Words, send: &Send) -> Html {
    let source = |chip: &Chip| notes::chip(chip.label.clone(), chip.chosen, &chip.edits, send);
    let worded =
        |chip: &Chip<Msg>| notes::chip(words.text(&chip.label), chip.chosen, &chip.edits, send);
    let (chips, label): (Html, _) = match picture {
        Picture::Lanes(lanes) => (
            lanes.accesses.iter().map(source).collect(),
            "lanes.accesses",
        ),
        Picture::Heat(heat) => (heat.arrays.iter().map(source).collect(), "heat.arrays"),
        Picture::Schedule(schedule) => (
            schedule.chips.iter().map(worded).collect(),
            "schedule.window",
        ),
        _ => return Html::default(),
    };
    html!(<div class="chips" role="group" aria-label={words.get(label)}>{chips}</div>)
}
