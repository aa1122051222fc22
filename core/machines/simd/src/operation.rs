//! An instruction with its lane types and widths settled, ready to run or to trace.

use crate::kernels::{self, Kernel};
use crate::kind::Kind;
use crate::reader::Sources;
use crate::{File, Lane, Lanes, Slots, Trace, Vector, definition, float, strings};

#[derive(Clone, Copy)]
pub struct Operation {
    pub(crate) kernel: Kernel,
    pub(crate) kind: Kind,
    pub(crate) source_lanes: [Lane; 4],
    pub(crate) source_counts: [u8; 4],
    pub(crate) last_source: u8,
    pub(crate) result_lane: Lane,
    pub(crate) result_count: u8,
    /// How many lanes are computed. A scalar form copies the rest from source 0.
    pub(crate) computed_lanes: u8,
    /// How many lanes of the result fit in a block of 16 bytes, or in an MMX register. Few
    /// instructions reach from one block into another.
    pub(crate) block_lanes: u8,
    /// The predicate, or the order of a fused multiply-add, that the mnemonic spells out.
    pub(crate) spelled: Option<u8>,
    pub(crate) vex: bool,
    /// Whether the result has 32 bytes.
    pub(crate) wide: bool,
}

impl Operation {
    /// Writes the target's low 16 bytes, or all 32 if the result has that many. The target may be a
    /// source, and a form with no target writes nothing.
    ///
    /// Returns the low 12 bits of EFLAGS, which mean something only if the form sets flags.
    #[inline(always)]
    pub fn run(&self, file: &mut File, slots: &Slots) -> u32 {
        (self.kernel)(self, file, slots)
    }

    /// Gives the operation its quickest kernel, which may use the host's own vector instructions.
    pub fn use_host_vectors(&mut self) {
        self.kernel = kernels::choose(self);
    }

    /// The same work, with where each lane of the result came from.
    pub fn trace(&self, sources: &[Vector; 4], immediate: u8) -> Trace {
        let is_string = self.kind.string_length().is_some();
        let operation = &if is_string {
            strings::with_lanes(*self, immediate)
        } else {
            *self
        };
        let mut value = [0; 32];
        let mut origins = Vec::new();
        let read = Sources {
            operation,
            values: sources.each_ref(),
            immediate: immediate.into(),
        };
        let flags = definition::evaluate(&read, &mut value, &mut origins);
        let (family, mut symbol) = self.kind.family_and_symbol();
        if self.kind == Kind::Compare {
            symbol = float::predicate_symbol(self.predicate(immediate.into()));
        }
        let cut = |at| Lanes {
            lane: operation.source_lanes[at],
            count: read.count(at),
            value: sources[at],
        };
        Trace {
            family,
            symbol,
            sources: (0..read.last() + 1).map(cut).collect(),
            result: Lanes {
                lane: operation.result_lane,
                count: operation.result_count.into(),
                value,
            },
            origins,
            flags: (is_string || self.kind.only_sets_flags()).then_some(flags),
        }
    }

    /// The two sources that are multiplied, and the one that is added, for the orders 132, 213 and
    /// 231.
    pub(crate) fn fused_order(&self) -> [usize; 3] {
        match self.spelled {
            Some(0) => [0, 2, 1],
            Some(1) => [1, 0, 2],
            _ => [1, 2, 0],
        }
    }

    /// The predicate of a float compare. Legacy forms have 8 of them, and VEX forms 32.
    pub(crate) fn predicate(&self, immediate: usize) -> usize {
        match self.spelled {
            Some(spelled) => spelled.into(),
            None if self.vex => immediate & 31,
            None => immediate & 7,
        }
    }

    pub(crate) fn is_scalar(&self) -> bool {
        self.computed_lanes < self.result_count
    }

    pub(crate) fn result_bytes(&self) -> usize {
        usize::from(self.result_count) * self.result_lane.bytes()
    }
}
