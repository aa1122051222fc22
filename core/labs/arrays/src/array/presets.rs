//! Historical machines. docs/array.md says which figures are published and which are estimates.

use lockstep_array::Timing;
use lockstep_parts::topology::Topology;
use lockstep_protocol::named;

named! {
    pub enum Preset { Illiac = "illiac", Planned = "illiac-256", Mpp = "mpp", Dap = "dap", Cm2 = "cm2", MasPar = "mp1" }
}

pub struct Figures {
    pub pes: u32,
    pub topology: Topology,
    pub word_bits: u32,
    pub unit_bits: u32,
    pub timing: Timing,
}

const AS_BUILT: Timing = Timing {
    add: 7,
    multiply: 9,
    divide: 56,
    simple: 1,
    memory: 7,
    hop: 2,
    route_setup: 1,
    control: 1,
    overlap: true,
};
/// 240 ns and 400 ns at 25 MHz.
const AS_PLANNED: Timing = Timing {
    add: 6,
    multiply: 10,
    ..AS_BUILT
};
/// One cycle for each piece of a word, which leaves only the cost of being narrow.
const BY_PIECES: Timing = Timing {
    add: 1,
    multiply: 1,
    divide: 1,
    simple: 1,
    memory: 1,
    hop: 1,
    route_setup: 0,
    control: 1,
    overlap: true,
};

impl Preset {
    pub fn figures(self) -> Figures {
        let (pes, topology, word_bits, unit_bits, timing) = match self {
            Self::Illiac => (64, Topology::Illiac, 64, 64, AS_BUILT),
            Self::Planned => (256, Topology::Illiac, 64, 64, AS_PLANNED),
            Self::Mpp => (128 * 128, Topology::Torus, 32, 1, BY_PIECES),
            Self::Dap => (64 * 64, Topology::Torus, 32, 1, BY_PIECES),
            Self::Cm2 => (1 << 16, Topology::Hypercube, 32, 1, BY_PIECES),
            Self::MasPar => (128 * 128, Topology::Torus, 32, 4, BY_PIECES),
        };
        Figures {
            pes,
            topology,
            word_bits,
            unit_bits,
            timing,
        }
    }
}
