//! The predefined reductions.

use super::buffer::Payload;
use super::datatype::{BASICS, Datatype, Family};
use lockstep_cc::arithmetic::{checked, converted};
use lockstep_cc::ir::{Binary, Scalar};

pub const FIRST_OP: i32 = 1001;

#[derive(Clone, Copy, PartialEq)]
pub enum Operands {
    Numbers,
    Bits,
    Truths,
    Pairs,
}

pub const OPS: [(&str, Binary, Operands); 12] = [
    ("MPI_MAX", Binary::Max, Operands::Numbers),
    ("MPI_MIN", Binary::Min, Operands::Numbers),
    ("MPI_SUM", Binary::Add, Operands::Numbers),
    ("MPI_PROD", Binary::Mul, Operands::Numbers),
    ("MPI_LAND", Binary::And, Operands::Truths),
    ("MPI_LOR", Binary::Or, Operands::Truths),
    ("MPI_LXOR", Binary::Xor, Operands::Truths),
    ("MPI_BAND", Binary::And, Operands::Bits),
    ("MPI_BOR", Binary::Or, Operands::Bits),
    ("MPI_BXOR", Binary::Xor, Operands::Bits),
    ("MPI_MAXLOC", Binary::Max, Operands::Pairs),
    ("MPI_MINLOC", Binary::Min, Operands::Pairs),
];

/// One of [`OPS`], on a type that it is defined for.
pub struct Reduction {
    operation: Binary,
    operands: Operands,
    scalar: Scalar,
}

/// The bits of a value in memory, as a register holds them.
pub fn widened(scalar: Scalar, bits: u64) -> u64 {
    if scalar.size() < 4 {
        converted(Scalar::U32, scalar, bits)
    } else {
        bits
    }
}

impl Reduction {
    pub fn new(op: usize, datatype: &Datatype) -> Option<Self> {
        let ((_, operation, operands), (_, scalar, family)) = (OPS[op], BASICS[datatype.basic?]);
        let defined = match operands {
            Operands::Pairs => family == Family::Pair,
            Operands::Bits => family != Family::Pair && !scalar.is_float(),
            Operands::Truths => {
                matches!(family, Family::Number | Family::Text) && !scalar.is_float()
            }
            Operands::Numbers => matches!(family, Family::Number | Family::Text),
        };
        defined.then_some(Self {
            operation,
            operands,
            scalar,
        })
    }

    /// `right` becomes `left` op `right`.
    pub fn combine(&self, left: &Payload, right: &mut Payload) {
        let size = self.scalar.size() as usize;
        let apply = |operation, a, b| checked(operation, self.scalar, a, b).unwrap_or(0);
        let stride = size
            + if self.operands == Operands::Pairs {
                4
            } else {
                0
            };
        for at in (0..left.bytes.len()).step_by(stride) {
            let (a, b) = (
                widened(self.scalar, left.bits(at, size)),
                widened(self.scalar, right.bits(at, size)),
            );
            let result = match self.operands {
                Operands::Truths => apply(self.operation, (a != 0).into(), (b != 0).into()),
                _ => apply(self.operation, a, b),
            };
            if self.operands == Operands::Pairs {
                let [i, j] = [left, right].map(|side| side.bits(at + size, 4) as i32);
                let index = match () {
                    _ if apply(Binary::Eq, a, b) != 0 => i.min(j),
                    _ if result == a => i,
                    _ => j,
                };
                right.bytes[at + size..at + stride].copy_from_slice(&index.to_le_bytes());
            }
            // A copy of unknown length is slow to start in WebAssembly.
            right.bytes[at..at + size]
                .iter_mut()
                .zip(result.to_le_bytes())
                .for_each(|(to, byte)| *to = byte);
        }
        right.unset.clear();
    }
}
