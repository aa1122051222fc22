//! Turning the ticks that a schedule counts back into the user's times.

use super::times::{CYCLES, PARTS, Unit};
use lockstep_protocol::{Arg, Msg, msg};
use serde_json::Value;

/// The length of a tick, which is one step of the lab.
#[derive(Clone, Copy)]
pub struct Clock {
    /// The length, in thousandths of the unit.
    pub tick: u64,
    pub unit: Option<Unit>,
}

impl Clock {
    /// A tick is one bare unit of time.
    pub const PLAIN: Self = Self {
        tick: PARTS as u64,
        unit: None,
    };

    pub fn time(self, ticks: impl Into<u64>) -> f64 {
        ticks.into() as f64 * self.tick as f64 / PARTS
    }

    /// A time with its unit, for a sentence.
    pub fn text(self, ticks: impl Into<u64>) -> Arg {
        let time = self.time(ticks);
        match self.unit {
            None => time.into(),
            Some(CYCLES) => msg!("pipeline.in-cycles", time).into(),
            Some(unit) => msg!("pipeline.in-unit", time, unit = unit.name()).into(),
        }
    }

    /// The unit alone, as a rate or an axis names it.
    pub fn unit_name(self) -> Option<Msg> {
        match self.unit? {
            CYCLES => Some(msg!("pipeline.cycle")),
            unit => Some(Msg::plain(unit.name())),
        }
    }

    /// A whole time is a whole number in the API.
    pub fn json(self, ticks: impl Into<u64>) -> Value {
        let time = self.time(ticks);
        if time.fract() == 0.0 {
            (time as u64).into()
        } else {
            time.into()
        }
    }
}
