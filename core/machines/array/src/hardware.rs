//! The machine's fixed figures, and how long each instruction takes on it.

use super::{Kind, Op, Shift, Source};
use lockstep_parts::topology::Wiring;
use std::cell::RefCell;
use std::collections::BTreeMap;

/// Times in cycles, for a word no wider than the PE's arithmetic unit.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Timing {
    pub add: u32,
    pub multiply: u32,
    pub divide: u32,
    /// Moves, tests, masks, logic, and integer addition.
    pub simple: u32,
    pub memory: u32,
    pub hop: u32,
    pub route_setup: u32,
    /// What each instruction takes in the control unit.
    pub control: u32,
    /// Whether the control unit runs ahead of the array.
    pub overlap: bool,
}

pub struct Hardware {
    pub wiring: Wiring,
    pub memory_words: usize,
    pub word_bits: u32,
    pub timing: Timing,
    /// A word goes through a narrower arithmetic unit in this many pieces.
    pub passes: u64,
    /// Each PE's number, row and column, in the order of [`Coordinate`](super::Coordinate).
    pub coordinates: [Vec<f64>; 3],
    /// Finding a shift's hops takes a look at every PE, and programs use the same few again and
    /// again.
    known_hops: RefCell<BTreeMap<Shift, u32>>,
}

impl Hardware {
    pub fn new(
        wiring: Wiring,
        memory_words: usize,
        word_bits: u32,
        unit_bits: u32,
        timing: Timing,
    ) -> Self {
        let each = |coordinate: &dyn Fn(u32) -> u32| {
            (0..wiring.nodes).map(|pe| coordinate(pe).into()).collect()
        };
        Self {
            coordinates: [
                each(&|pe| pe),
                each(&|pe| pe / wiring.side),
                each(&|pe| pe % wiring.side),
            ],
            passes: word_bits.div_ceil(unit_bits).into(),
            known_hops: RefCell::default(),
            wiring,
            memory_words,
            word_bits,
            timing,
        }
    }

    pub fn pes(&self) -> usize {
        self.wiring.nodes as usize
    }

    /// Scales one of the times in [`Timing`] to a whole word.
    pub fn word_time(&self, cycles: u32) -> u64 {
        u64::from(cycles) * self.passes
    }

    /// Long multiplication and division take every piece of one word against every piece of the
    /// other.
    pub fn time_of(&self, op: Op) -> u64 {
        match op {
            Op::Multiply | Op::FloatMultiply => self.word_time(self.timing.multiply) * self.passes,
            Op::Divide | Op::Modulo | Op::FloatDivide => {
                self.word_time(self.timing.divide) * self.passes
            }
            Op::FloatAdd | Op::FloatSubtract | Op::Min | Op::Max => self.word_time(self.timing.add),
            _ => self.word_time(self.timing.simple),
        }
    }

    /// The time to read or write one word of a PE's memory.
    pub(crate) fn memory_time(&self) -> u64 {
        self.word_time(self.timing.memory)
    }

    /// How long the array is busy with an instruction. `hops` matters only for a route.
    pub(crate) fn array_cycles(&self, kind: &Kind, hops: u32) -> u64 {
        let reading = |source: &Source| match source {
            Source::Memory(_) => self.memory_time(),
            _ => 0,
        };
        match kind {
            Kind::Compute(Op::Move, _, Source::Memory(_)) | Kind::Store(..) | Kind::Fetch(..) => {
                self.memory_time()
            }
            Kind::Compute(op, _, source) => self.time_of(*op) + reading(source),
            Kind::Route(source, _) | Kind::Shift(source, ..) => {
                let travelling = u64::from(hops) * self.word_time(self.timing.hop);
                u64::from(self.timing.route_setup) + travelling + reading(source)
            }
            Kind::Where(condition) | Kind::Gather(_, _, condition) => {
                self.word_time(self.timing.simple)
                    + reading(&condition.left)
                    + reading(&condition.right)
            }
            // These two set one mode bit, however wide the words are.
            Kind::Else | Kind::End => self.timing.simple.into(),
            Kind::Scalar(..) | Kind::Jump(..) | Kind::Print(_) | Kind::Halt => 0,
        }
    }

    /// All words move together, so a shift lasts as long as its longest journey.
    pub(crate) fn hops(&self, shift: Shift) -> u32 {
        let mut known_hops = self.known_hops.borrow_mut();
        *known_hops
            .entry(shift)
            .or_insert_with(|| shift.longest_journey(self.wiring))
    }
}
