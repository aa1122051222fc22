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

/// A vector register, or a variable that stands for one.
pub struct VectorRegister {
    pub name: String,
    /// Its size: 8, 16 or 32.
    pub bytes: usize,
    pub value: Vector,
    pub last_used_as: Lane,
}

/// `changed` is an index into `all`.
pub fn registers(
    all: &[VectorRegister],
    changed: Option<usize>,
    lens: &Lens,
    width: Width,
) -> Panel {
    let mut rows = Vec::new();
    for register in all {
        let lane = Lane::from_name(lens.lanes).unwrap_or(register.last_used_as);
        let contents = Lanes {
            lane,
            count: register.bytes / lane.bytes(),
            value: register.value,
        };
        rows.push(lanes::row(&register.name, &contents, lens.lanes == HEX));
    }
    let chips = choices()
        .into_iter()
        .map(|(name, label)| chip(label, name == lens.lanes, vec![Edit::set("lanes", name)]));
    let picture = Body::Registers(Registers {
        rows,
        changed: changed.map(|index| index as u32),
        chips: chips.collect(),
        slots: Vec::new(),
    });
    Panel::new("vectors", msg!("simd.registers"), width, picture)
}
