//! Stages of 2 × 2 switches.
//!
//! Omega, the multistage cube and Beneš are one machine. Lines keep their numbers from the inputs,
//! and each stage's switches join the lines that differ in one bit. The networks differ in the
//! order of those bits, and in how they are drawn.

use super::{low_bits, reversed, with_bit};
use lockstep_protocol::named;

named! {
    pub enum Kind { Omega = "omega", Cube = "cube", Benes = "benes", Crossbar = "crossbar" }
}

named! {
    /// Which switches share a control signal: none, some of a stage's, or all of a stage's.
    pub enum Control { Unit = "unit", Partial = "partial-stage", Stage = "stage" }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Setting {
    Straight,
    Exchange,
    /// The upper input is broadcast to both outputs.
    Upper,
    /// The lower input is broadcast to both outputs.
    Lower,
}

impl Setting {
    pub const ALL: [Self; 4] = [Self::Straight, Self::Exchange, Self::Upper, Self::Lower];

    /// The input that an output is joined to. The upper port is 0.
    pub fn feeding(self, output: u32) -> u32 {
        match self {
            Self::Straight => output,
            Self::Exchange => 1 - output,
            Self::Upper => 0,
            Self::Lower => 1,
        }
    }
}

/// The control signals, stage by stage from the inputs. A signal that nothing depends on is `None`,
/// and leaves its switches straight.
pub type Signals = Vec<Vec<Option<Setting>>>;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Fabric {
    pub kind: Kind,
    /// The bits in a line's number.
    pub bits: u32,
    pub control: Control,
    /// Whether the switches have the two broadcast settings as well.
    pub broadcasts: bool,
}

impl Fabric {
    pub fn lines(&self) -> u32 {
        1 << self.bits
    }

    /// The number of stages. A crossbar counts as one, though it is not made of these switches.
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
        let above = line >> bit;
        let below = line & low_bits(bit);
        match self.kind {
            Kind::Omega => below << (self.bits - bit) | above,
            Kind::Benes => reversed(below, bit) << (self.bits - bit) | above,
            Kind::Cube | Kind::Crossbar => {
                let switch = (above >> 1) << bit | below;
                switch << 1 | above & 1
            }
        }
    }

    /// How many control signals a stage has.
    pub fn signals(&self, stage: u32) -> u32 {
        match self.control {
            Control::Unit => self.lines() / 2,
            Control::Partial => self.bit(stage) + 1,
            Control::Stage => 1,
        }
    }

    /// The signal that a line's switch obeys.
    pub fn signal(&self, stage: u32, line: u32) -> usize {
        let signal = match self.control {
            Control::Unit => self.position(stage, line) / 2,
            Control::Partial => u32::BITS - (line & low_bits(self.bit(stage))).leading_zeros(),
            Control::Stage => 0,
        };
        signal as usize
    }

    /// Signals of the right shape for this network, with none of them set.
    pub fn unset(&self) -> Signals {
        (0..self.stages())
            .map(|stage| vec![None; self.signals(stage) as usize])
            .collect()
    }

    /// Follows a line back through a stage's switch, to the line that feeds it.
    fn feeding(&self, signals: &Signals, stage: u32, line: u32) -> u32 {
        let setting =
            signals[stage as usize][self.signal(stage, line)].unwrap_or(Setting::Straight);
        let bit = self.bit(stage);
        with_bit(line, bit, setting.feeding(line >> bit & 1))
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
