//! Historical machines. docs/array.md says which figures are published and which are estimates.

use lockstep_array::Timing;
use lockstep_parts::topology::Topology;
use lockstep_protocol::named;

named! {
    pub enum Preset {
        Illiac = "illiac",
        Planned = "illiac-256",
        Mpp = "mpp",
        Dap = "dap",
        Cm2 = "cm2",
        MasPar = "mp1",
    }
}

pub struct Figures {
    pub pes: u32,
    pub topology: Topology,
    pub word_bits: u32,
    pub unit_bits: u32,
    pub timing: Timing,
}

/// Illiac IV as it was built.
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
/// Illiac IV as it was planned: 240 ns to add and 400 ns to multiply, at 25 MHz.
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
        let illiac = |pes, timing| Figures {
            pes,
            topology: Topology::Illiac,
            word_bits: 64,
            unit_bits: 64,
            timing,
        };
        let narrow = |pes, topology, unit_bits| Figures {
            pes,
            topology,
            word_bits: 32,
            unit_bits,
            timing: BY_PIECES,
        };
        match self {
            Self::Illiac => illiac(64, AS_BUILT),
            Self::Planned => illiac(256, AS_PLANNED),
            Self::Mpp => narrow(128 * 128, Topology::Torus, 1),
            Self::Dap => narrow(64 * 64, Topology::Torus, 1),
            Self::Cm2 => narrow(1 << 16, Topology::Hypercube, 1),
            Self::MasPar => narrow(128 * 128, Topology::Torus, 4),
        }
    }
}
