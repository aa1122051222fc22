//! Stages of 2 × 2 switches.
//!
//! Omega, the multistage cube and Beneš are one machine. Lines keep their numbers from the inputs, and each stage's
//! switches join the lines that differ in one bit. The networks differ in the order of those bits, and in how they are drawn.

use super::{low_bits, reversed};
use lockstep_protocol::named;

named! {
    pub enum Kind { Omega = "omega", Cube = "cube", Benes = "benes", Crossbar = "crossbar" }
}

named! {
    /// How many switches share a signal.
    pub enum Control { Unit = "unit", Partial = "partial-stage", Stage = "stage" }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Setting {
    Straight,
    Exchange,
    /// That input goes to both outputs.
    Upper,
    Lower,
}

impl Setting {
    pub const ALL: [Self; 4] = [Self::Straight, Self::Exchange, Self::Upper, Self::Lower];

    /// The input that an output is joined to. The upper port is 0.
    pub fn feeding(self, output: u32) -> u32 {
        [output, 1 - output, 0, 1][self as usize]
    }
}

/// Stage by stage from the inputs. A signal that nothing depends on is `None`, and leaves its switches straight.
pub type Signals = Vec<Vec<Option<Setting>>>;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Fabric {
    pub kind: Kind,
    pub bits: u32,
    pub control: Control,
    /// Its switches have four functions, not two.
    pub broadcasts: bool,
}

impl Fabric {
    pub fn lines(&self) -> u32 {
        1 << self.bits
    }

    /// A crossbar has one, which is not made of these switches.
    pub fn stages(&self) -> u32 {
        match self.kind {
            Kind::Omega | Kind::Cube => self.bits,
            Kind::Benes => 2 * self.bits - 1,
            Kind::Crossbar => 1,
        }
    }

    /// The bit that a stage can change.
    pub fn bit(&self, stage: u32) -> u32 {
        match self.kind {
            Kind::Omega => self.bits - 1 - stage,
            _ => stage.min(2 * self.bits - 2 - stage),
        }
    }

    /// Where a line meets a stage, from the top. Switch k has positions 2k and 2k + 1.
    pub fn position(&self, stage: u32, line: u32) -> u32 {
        let bit = self.bit(stage);
        let (above, below) = (line >> bit, line & low_bits(bit));
        match self.kind {
            Kind::Omega => below << (self.bits - bit) | above,
            Kind::Benes => reversed(below, bit) << (self.bits - bit) | above,
            _ => (above >> 1 << bit | below) << 1 | above & 1,
        }
    }

    pub fn signals(&self, stage: u32) -> u32 {
        match self.control {
            Control::Unit => self.lines() / 2,
            Control::Partial => self.bit(stage) + 1,
            Control::Stage => 1,
        }
    }

    /// The signal that a line's switch obeys.
    pub fn signal(&self, stage: u32, line: u32) -> usize {
        (match self.control {
            Control::Unit => self.position(stage, line) / 2,
            Control::Partial => 32 - (line & low_bits(self.bit(stage))).leading_zeros(),
            Control::Stage => 0,
        }) as usize
    }

    pub fn unset(&self) -> Signals {
        (0..self.stages())
            .map(|stage| vec![None; self.signals(stage) as usize])
            .collect()
    }

    /// The line before a stage that this line after it is joined to.
    pub fn feeding(&self, signals: &Signals, stage: u32, line: u32) -> u32 {
        let setting =
            signals[stage as usize][self.signal(stage, line)].unwrap_or(Setting::Straight);
        let bit = self.bit(stage);
        line & !(1 << bit) | setting.feeding(line >> bit & 1) << bit
    }

    /// The lines that lead to an output, from its input on.
    pub fn way_to(&self, signals: &Signals, output: u32) -> Vec<u32> {
        let mut lines = vec![output; self.stages() as usize + 1];
        for stage in (0..self.stages()).rev() {
            lines[stage as usize] = self.feeding(signals, stage, lines[stage as usize + 1]);
        }
        lines
    }
}
