//! Released links of the CUDA lab pin a run's figures alone, as `pinned=label: figure figure …`.

use lockstep_protocol::gpu::Cause;
use lockstep_protocol::{Arg, Figure, Msg, Named, msg};
use lockstep_typed as typed;

pub const LAB: &str = "gpu";
pub const KEY: &str = "pinned";

/// The figures in the order of the link. The shares of the [`Cause`]s follow them.
const NAMES: [&str; 7] = [
    "microseconds",
    "cycles",
    "instructions",
    "occupancy",
    "lane-use",
    "all-transactions",
    "all-passes",
];
const SHARES: [&str; 2] = ["occupancy", "lane-use"];

/// What such a link tells of its pinned run.
pub struct Recalled {
    /// The sentence that names the run.
    pub origin: Msg,
    pub figures: Vec<Figure>,
}

pub fn read(text: &str) -> Option<Recalled> {
    let count = NAMES.len() + Cause::ALL.len();
    let (label, values) = text.rsplit_once(':')?;
    let values = typed::numbers(values, count).ok()?;
    if values.len() != count {
        return None;
    }
    let mut figures = Vec::new();
    for (index, &value) in values.iter().enumerate() {
        let (label, is_share) = match NAMES.get(index) {
            Some(name) => (Msg::within("gpu.column", name), SHARES.contains(name)),
            None => (Cause::ALL[index - NAMES.len()].label(), true),
        };
        let value = if is_share {
            Arg::Percent(value)
        } else {
            Arg::Number(value)
        };
        figures.push(Figure { value, label });
    }
    Some(Recalled {
        origin: msg!("gpu.pinned-figures", label = typed::excerpt(label)),
        figures,
    })
}
