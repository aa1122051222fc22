//! The numbers that fit in no register: `long double` and the two `__int128`s. Each is kept as its
//! bits in a `u128`.

use crate::arithmetic::converted;
use crate::extended;
use crate::ir::{Binary, Scalar};

#[derive(Clone, Copy, PartialEq)]
pub enum Wide {
    LongDouble,
    Signed,
    Unsigned,
}

impl Wide {
    /// In the order of the numbers by which the natives know them.
    pub const ALL: [Self; 3] = [Self::LongDouble, Self::Signed, Self::Unsigned];

    /// How many of its 16 bytes hold the value.
    pub fn bytes(self) -> usize {
        match self {
            Self::LongDouble => extended::BYTES,
            _ => 16,
        }
    }

    pub fn is_zero(self, bits: u128) -> bool {
        match self {
            Self::LongDouble => extended::is_zero(bits),
            _ => bits == 0,
        }
    }

    /// A comparison gives 0 or 1. An integer divided by zero gives `None`.
    pub fn binary(self, operation: Binary, a: u128, b: u128) -> Option<u128> {
        if self == Self::LongDouble {
            return Some(extended::binary(operation, a, b));
        }
        let is_signed = self == Self::Signed;
        let is_less = if is_signed {
            (a as i128) < b as i128
        } else {
            a < b
        };
        Some(match operation {
            Binary::Div | Binary::Rem if b == 0 => return None,
            Binary::Add => a.wrapping_add(b),
            Binary::Sub => a.wrapping_sub(b),
            Binary::Mul => a.wrapping_mul(b),
            Binary::Div if is_signed => (a as i128).wrapping_div(b as i128) as u128,
            Binary::Rem if is_signed => (a as i128).wrapping_rem(b as i128) as u128,
            Binary::Shr if is_signed => (a as i128).wrapping_shr(b as u32) as u128,
            Binary::Div => a / b,
            Binary::Rem => a % b,
            Binary::Shr => a.wrapping_shr(b as u32),
            Binary::Shl => a.wrapping_shl(b as u32),
            Binary::And => a & b,
            Binary::Or => a | b,
            Binary::Xor => a ^ b,
            Binary::Eq => (a == b).into(),
            Binary::Ne => (a != b).into(),
            Binary::Lt => is_less.into(),
            Binary::Le => (is_less || a == b).into(),
            Binary::Min | Binary::Max if is_less == (operation == Binary::Min) => a,
            Binary::Min | Binary::Max => b,
        })
    }

    pub fn widen(self, from: Scalar, bits: u64) -> u128 {
        if self == Self::LongDouble || from.is_float() {
            return Self::LongDouble.convert(self, extended::from_scalar(from, bits));
        }
        match from {
            Scalar::U64 => bits.into(),
            _ => converted(from, Scalar::I64, bits) as i64 as u128,
        }
    }

    pub fn narrow(self, to: Scalar, bits: u128) -> u64 {
        match (self, to) {
            (Self::LongDouble, _) => extended::to_scalar(to, bits),
            (Self::Signed, Scalar::F32) => (bits as i128 as f32).to_bits().into(),
            (Self::Signed, Scalar::F64) => (bits as i128 as f64).to_bits(),
            (Self::Unsigned, Scalar::F32) => (bits as f32).to_bits().into(),
            (Self::Unsigned, Scalar::F64) => (bits as f64).to_bits(),
            _ => converted(Scalar::U64, to, bits as u64),
        }
    }

    pub fn convert(self, to: Self, bits: u128) -> u128 {
        match (self, to) {
            (Self::LongDouble, Self::LongDouble) => bits,
            (Self::LongDouble, _) => extended::to_integer(bits),
            (_, Self::LongDouble) => extended::from_integer(bits, self == Self::Signed),
            _ => bits,
        }
    }
}
