//! The predefined reductions.

use crate::datatype::{BasicType, Family, PAIR_INDEX_BYTES};
use crate::items::Items;
use crate::{Mistake, Payload};
use lockstep_cc::arithmetic::{checked, converted};
use lockstep_cc::extended;
use lockstep_cc::ir::{Binary, Scalar};
use lockstep_protocol::msg;

/// The handle of the first of [`OPS`].
pub const FIRST_OP: i32 = 1001;

/// What an operation takes its operands to be.
#[derive(Clone, Copy, PartialEq)]
enum Operands {
    Numbers,
    Bits,
    Truths,
    /// Each is a value and its index, as for `MPI_MAXLOC`.
    Pairs,
}

impl Operands {
    fn include(self, basic: &BasicType) -> bool {
        let is_number = matches!(
            basic.family,
            Family::Number | Family::Text | Family::Extended
        );
        match self {
            Self::Numbers => is_number,
            Self::Bits => basic.family != Family::Pair && !basic.scalar.is_float(),
            Self::Truths => is_number && !basic.scalar.is_float(),
            Self::Pairs => basic.family == Family::Pair,
        }
    }
}

#[derive(Clone, Copy)]
pub struct Op {
    pub name: &'static str,
    binary: Binary,
    operands: Operands,
}

pub const OPS: [Op; 12] = [
    Op::new("MPI_MAX", Binary::Max, Operands::Numbers),
    Op::new("MPI_MIN", Binary::Min, Operands::Numbers),
    Op::new("MPI_SUM", Binary::Add, Operands::Numbers),
    Op::new("MPI_PROD", Binary::Mul, Operands::Numbers),
    Op::new("MPI_LAND", Binary::And, Operands::Truths),
    Op::new("MPI_LOR", Binary::Or, Operands::Truths),
    Op::new("MPI_LXOR", Binary::Xor, Operands::Truths),
    Op::new("MPI_BAND", Binary::And, Operands::Bits),
    Op::new("MPI_BOR", Binary::Or, Operands::Bits),
    Op::new("MPI_BXOR", Binary::Xor, Operands::Bits),
    Op::new("MPI_MAXLOC", Binary::Max, Operands::Pairs),
    Op::new("MPI_MINLOC", Binary::Min, Operands::Pairs),
];

impl Op {
    const fn new(name: &'static str, binary: Binary, operands: Operands) -> Self {
        Self {
            name,
            binary,
            operands,
        }
    }

    pub fn from_handle(handle: i32) -> Option<Self> {
        let index = handle.wrapping_sub(FIRST_OP) as u32 as usize;
        OPS.get(index).copied()
    }

    pub fn undefined_for(self, items: &Items) -> Mistake {
        let message = msg!(
            "mpi.fault.undefined-op",
            name = self.name,
            items = items.text()
        );
        Mistake::fatal("bad-argument", message)
    }
}

/// The bits of a value in memory, as a register holds them.
pub fn widened(scalar: Scalar, bits: u64) -> u64 {
    if scalar.size() < 4 {
        converted(Scalar::U32, scalar, bits)
    } else {
        bits
    }
}

/// An operation, on a type that it is defined for.
pub struct Reduction {
    op: Op,
    scalar: Scalar,
    is_extended: bool,
}

impl Reduction {
    pub fn new(op: Op, basic: &BasicType) -> Option<Self> {
        if !op.operands.include(basic) {
            return None;
        }
        Some(Self {
            op,
            scalar: basic.scalar,
            is_extended: basic.family == Family::Extended,
        })
    }

    /// Each value of `right` becomes the result of the operation on that of `left` and itself.
    pub fn combine(&self, left: &Payload, right: &mut Payload) {
        if self.is_extended {
            return self.combine_extended(left, right);
        }
        let has_index = self.op.operands == Operands::Pairs;
        let size = self.scalar.size() as usize;
        let index_size = PAIR_INDEX_BYTES as usize;
        let stride = if has_index { size + index_size } else { size };
        let apply = |binary, a, b| checked(binary, self.scalar, a, b).unwrap_or(0);

        for offset in (0..left.bytes.len()).step_by(stride) {
            let a = widened(self.scalar, left.bits(offset, size));
            let b = widened(self.scalar, right.bits(offset, size));
            let result = match self.op.operands {
                Operands::Truths => apply(self.op.binary, (a != 0).into(), (b != 0).into()),
                _ => apply(self.op.binary, a, b),
            };
            if has_index {
                let left_index = left.bits(offset + size, index_size) as i32;
                let right_index = right.bits(offset + size, index_size) as i32;
                let index = if apply(Binary::Eq, a, b) != 0 {
                    left_index.min(right_index)
                } else if result == a {
                    left_index
                } else {
                    right_index
                };
                right.bytes[offset + size..offset + stride].copy_from_slice(&index.to_le_bytes());
            }
            // This goes byte by byte, since a copy of unknown length is slow to start in wasm.
            let value = &mut right.bytes[offset..offset + size];
            for (to, byte) in value.iter_mut().zip(result.to_le_bytes()) {
                *to = byte;
            }
        }
        right.unset.clear();
    }

    fn combine_extended(&self, left: &Payload, right: &mut Payload) {
        for offset in (0..left.bytes.len()).step_by(16) {
            let result = extended::binary(
                self.op.binary,
                left.extended(offset),
                right.extended(offset),
            );
            right.bytes[offset..offset + 16].copy_from_slice(&result.to_le_bytes());
        }
        right.unset.clear();
    }
}
