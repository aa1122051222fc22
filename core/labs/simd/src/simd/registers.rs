//! The vector registers, as rows of lanes.

use super::{AUTO, chip, lanes};
use lockstep_lab::lens::Lens;
use lockstep_protocol::simd::{Picture, Registers};
use lockstep_protocol::{Edit, Msg, Named, Panel, Width, msg};
use lockstep_simd::{Lane, Lanes, Vector};

pub const HEX: &str = "hex";

pub fn choices() -> Vec<(&'static str, Msg)> {
    let types = Lane::ALL
        .iter()
        .map(|lane| (lane.name(), Msg::plain(lane.name())));
    [(AUTO, msg!("simd.auto")), (HEX, Msg::plain(HEX))]
        .into_iter()
        .chain(types)
        .collect()
}

/// Each has its name, its bytes (8, 16 or 32), its value, and the lane type that it was last used as.
/// `changed` is an index into them.
pub fn registers(
    all: &[(String, usize, Vector, Lane)],
    changed: Option<usize>,
    lens: &Lens,
    width: Width,
) -> Panel {
    let row = |(name, bytes, value, last_used): &(String, usize, Vector, Lane)| {
        let lane = Lane::from_name(lens.lanes).unwrap_or(*last_used);
        lanes::row(
            name,
            &Lanes {
                lane,
                count: bytes / lane.bytes(),
                value: *value,
            },
            lens.lanes == HEX,
        )
    };
    let chips = choices()
        .into_iter()
        .map(|(name, label)| chip(label, name == lens.lanes, vec![Edit::set("lanes", name)]));
    let registers = Registers {
        rows: all.iter().map(row).collect(),
        changed: changed.map(|index| index as u32),
        chips: chips.collect(),
    };
    Panel::new(
        "vectors",
        msg!("simd.registers"),
        width,
        Picture::Registers(registers).into(),
    )
}
