//! The vector registers, as rows of lanes.

use super::{AUTO, chip, lanes};
use lockstep_lab::lens::Lens;
use lockstep_protocol::simd::Registers;
use lockstep_protocol::{Body, Edit, Msg, Named, Panel, Width, msg};
use lockstep_simd::{Lane, Lanes, Vector};

pub const HEX: &str = "hex";

pub fn choices() -> Vec<(&'static str, Msg)> {
    let mut choices = vec![(AUTO, msg!("simd.auto")), (HEX, Msg::plain(HEX))];
    for lane in Lane::ALL {
        choices.push((lane.name(), Msg::plain(lane.name())));
    }
    choices
}

/// Each of `all` has its name, its bytes (8, 16 or 32), its value, and the lane type that it was
/// last used as. `changed` is an index into them.
pub fn registers(
    all: &[(String, usize, Vector, Lane)],
    changed: Option<usize>,
    lens: &Lens,
    width: Width,
) -> Panel {
    let mut rows = Vec::new();
    for &(ref name, bytes, value, last_used) in all {
        let lane = Lane::from_name(lens.lanes).unwrap_or(last_used);
        let count = bytes / lane.bytes();
        let contents = Lanes { lane, count, value };
        rows.push(lanes::row(name, &contents, lens.lanes == HEX));
    }
    let chips = choices()
        .into_iter()
        .map(|(name, label)| chip(label, name == lens.lanes, vec![Edit::set("lanes", name)]));
    let picture = Body::Registers(Registers {
        rows,
        changed: changed.map(|index| index as u32),
        chips: chips.collect(),
    });
    Panel::new("vectors", msg!("simd.registers"), width, picture)
}
