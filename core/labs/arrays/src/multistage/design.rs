//! A network, and how the user's book names its parts.

use lockstep_protocol::named;
use lockstep_switching::fabric::{Fabric, Kind};
use lockstep_switching::routing::Clash;

named! {
    /// The number of the stage at the inputs (`From`), or at the outputs (`To`).
    pub enum Numbering { From0 = "from-0", From1 = "from-1", To0 = "to-0", To1 = "to-1" }
}

impl Numbering {
    /// Whether the numbers rise from the inputs to the outputs.
    pub fn rises(self) -> bool {
        matches!(self, Self::From0 | Self::From1)
    }
}

named! {
    /// Whether a line keeps its input's number, or is named for where it is drawn.
    pub enum Labels { Carried = "carried", Position = "position" }
}

#[derive(Clone, Copy)]
pub struct Design {
    pub fabric: Fabric,
    pub numbering: Numbering,
    pub labels: Labels,
}

impl Design {
    /// The book's number for a stage. The fabric always counts from 0 at the inputs.
    pub fn stage_number(&self, stage: u32) -> u32 {
        let stages = self.fabric.stages();
        match self.numbering {
            Numbering::From0 => stage,
            Numbering::From1 => stage + 1,
            Numbering::To0 => stages - 1 - stage,
            Numbering::To1 => stages - stage,
        }
    }

    pub fn line_name(&self, stage: u32, line: u32) -> u32 {
        match self.labels {
            Labels::Position => self.fabric.position(stage, line),
            Labels::Carried => line,
        }
    }

    /// The switch at which a clash happened, from the top. In a crossbar it is the output.
    pub fn switch_of(&self, clash: &Clash) -> u32 {
        match self.fabric.kind {
            Kind::Crossbar => clash.wanted,
            _ => self.fabric.position(clash.stage, clash.came) / 2,
        }
    }
}
