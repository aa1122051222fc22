//! `long double`: the x87's 80-bit numbers, each kept as its bits in a `u128`.

use crate::arithmetic::converted;
use crate::ir::{Binary, Scalar};
use rustc_apfloat::ieee::{Double, Single, X87DoubleExtended as Extended};
use rustc_apfloat::{Float, FloatConvert, Status};

/// How many of a `long double`'s 16 bytes hold its value.
pub const BYTES: usize = 10;
pub const SIGN: u128 = 1 << 79;

/// Reads a decimal or hexadecimal number that has no suffix.
pub fn parse(text: &str) -> Option<u128> {
    text.parse().ok().map(Extended::to_bits)
}

pub fn is_zero(bits: u128) -> bool {
    Extended::from_bits(bits).is_zero()
}

/// Computes `a operation b`. A comparison gives 0 or 1, and the remainder is that of `fmodl`.
pub fn binary(operation: Binary, a: u128, b: u128) -> u128 {
    let a = Extended::from_bits(a);
    let b = Extended::from_bits(b);
    let result = match operation {
        Binary::Eq => return (a == b).into(),
        Binary::Ne => return (a != b).into(),
        Binary::Lt => return (a < b).into(),
        Binary::Le => return (a <= b).into(),
        Binary::Min => a.min(b),
        Binary::Max => a.max(b),
        Binary::Add => (a + b).value,
        Binary::Sub => (a - b).value,
        Binary::Mul => (a * b).value,
        Binary::Rem => a.c_fmod(b).value,
        _ => (a / b).value,
    };
    // The NaN that an x86 makes of two numbers is negative.
    if result.is_nan() && !a.is_nan() && !b.is_nan() {
        return Extended::NAN.to_bits() | SIGN;
    }
    result.to_bits()
}

/// Converts a scalar, which is always exact.
pub fn from_scalar(from: Scalar, bits: u64) -> u128 {
    let result: Extended = match from {
        Scalar::F32 | Scalar::F64 => {
            let double = Double::from_bits(converted(from, Scalar::F64, bits).into());
            double.convert(&mut false).value
        }
        Scalar::U64 => Extended::from_u128(bits.into()).value,
        _ => Extended::from_i128((converted(from, Scalar::I64, bits) as i64).into()).value,
    };
    result.to_bits()
}

/// Rounds an integer of 128 bits.
pub fn from_integer(bits: u128, is_signed: bool) -> u128 {
    if is_signed {
        return Extended::from_i128(bits as i128).value.to_bits();
    }
    Extended::from_u128(bits).value.to_bits()
}

/// Returns the whole part of a number, in 128 bits of two's complement.
pub fn to_integer(bits: u128) -> u128 {
    let magnitude = Extended::from_bits(bits & !SIGN).to_u128(128).value;
    if bits & SIGN == 0 {
        magnitude
    } else {
        magnitude.wrapping_neg()
    }
}

/// Returns the whole part of a number, unless it is a NaN or is far beyond every integer type.
pub fn whole_part(bits: u128) -> Option<i128> {
    let whole = Extended::from_bits(bits).to_i128(96);
    if whole.status.contains(Status::INVALID_OP) {
        return None;
    }
    Some(whole.value)
}

/// Converts to a scalar. What is out of an integer's range gives what it does on an x86.
pub fn to_scalar(to: Scalar, bits: u128) -> u64 {
    let number = Extended::from_bits(bits);
    let whole = whole_part(bits);
    // The x87 stores signed integers of three widths, and the lowest one if the number does not fit.
    let stored = |width: u32| {
        let lowest = -1i128 << (width - 1);
        let fitting = whole.filter(|whole| (lowest..-lowest).contains(whole));
        converted(Scalar::I64, to, fitting.unwrap_or(lowest) as u64)
    };
    match to {
        Scalar::F32 => FloatConvert::<Single>::convert(number, &mut false)
            .value
            .to_bits() as u64,
        Scalar::F64 => FloatConvert::<Double>::convert(number, &mut false)
            .value
            .to_bits() as u64,
        Scalar::I8 | Scalar::U8 | Scalar::I16 => stored(16),
        Scalar::U16 | Scalar::I32 => stored(32),
        Scalar::U64 if !number.is_negative() && !number.is_nan() => {
            whole.and_then(|whole| whole.try_into().ok()).unwrap_or(0)
        }
        Scalar::U32 | Scalar::I64 | Scalar::U64 => stored(64),
    }
}
