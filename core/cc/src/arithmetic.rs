//! What each operation means. The compiler folds constants with these functions and the interpreter
//! inlines them, so the two cannot disagree.
//!
//! A value is its bits in a `u64`. A narrow value is in the low half, and the high half of a narrow
//! result is zero.

use crate::ir::{Binary, Scalar};

macro_rules! integer {
    ($type:ty, $bits:ty, $operation:expr, $a:expr, $b:expr) => {{
        let a = $a as $type;
        let b = $b as $type;
        let result = match $operation {
            Binary::Add => a.wrapping_add(b),
            Binary::Sub => a.wrapping_sub(b),
            Binary::Mul => a.wrapping_mul(b),
            Binary::Div => a.wrapping_div(if b == 0 { 1 } else { b }),
            Binary::Rem => a.wrapping_rem(if b == 0 { 1 } else { b }),
            Binary::And => a & b,
            Binary::Or => a | b,
            Binary::Xor => a ^ b,
            // C leaves a shift by the whole width undefined. A GPU shifts everything out, and
            // kernels rely on that when they make masks.
            Binary::Shl | Binary::Shr if b as $bits >= <$type>::BITS as $bits => match $operation {
                Binary::Shr => a >> (<$type>::BITS - 1) >> 1,
                _ => 0,
            },
            Binary::Shl => a.wrapping_shl(b as u32),
            Binary::Shr => a.wrapping_shr(b as u32),
            Binary::Eq => (a == b).into(),
            Binary::Ne => (a != b).into(),
            Binary::Lt => (a < b).into(),
            Binary::Le => (a <= b).into(),
            Binary::Min => a.min(b),
            Binary::Max => a.max(b),
        };
        result as $bits as u64
    }};
}

macro_rules! float {
    ($type:ty, $bits:ty, $operation:expr, $a:expr, $b:expr) => {{
        let a = <$type>::from_bits($a as $bits);
        let b = <$type>::from_bits($b as $bits);
        let bits = |value: $type| value.to_bits() as u64;
        match $operation {
            Binary::Add => bits(a + b),
            Binary::Sub => bits(a - b),
            Binary::Mul => bits(a * b),
            Binary::Eq => (a == b).into(),
            Binary::Ne => (a != b).into(),
            Binary::Lt => (a < b).into(),
            Binary::Le => (a <= b).into(),
            Binary::Min => bits(if a < b || b.is_nan() { a } else { b }),
            Binary::Max => bits(if a > b || b.is_nan() { a } else { b }),
            _ => bits(a / b),
        }
    }};
}

/// Computes `a operation b`. The caller must rule out an integer division by zero, whose result
/// means nothing.
#[inline(always)]
pub fn binary(operation: Binary, scalar: Scalar, a: u64, b: u64) -> u64 {
    match scalar {
        Scalar::F32 => float!(f32, u32, operation, a, b),
        Scalar::F64 => float!(f64, u64, operation, a, b),
        Scalar::I64 => integer!(i64, u64, operation, a, b),
        Scalar::U64 => integer!(u64, u64, operation, a, b),
        Scalar::U32 => integer!(u32, u32, operation, a, b),
        _ => integer!(i32, u32, operation, a, b),
    }
}

/// Like [`binary`], but returns `None` for an integer division by zero.
#[inline(never)]
pub fn checked(operation: Binary, scalar: Scalar, a: u64, b: u64) -> Option<u64> {
    if operation.divides() && !scalar.is_float() && b == 0 {
        return None;
    }
    Some(binary(operation, scalar, a, b))
}

/// Converts between scalar types. A float that is out of an integer's range saturates, as on a GPU.
#[inline(always)]
pub fn convert(from: Scalar, to: Scalar, bits: u64) -> u64 {
    macro_rules! cast {
        ($value:expr) => {
            match to {
                Scalar::I8 => ($value as i32 as i8 as u32).into(),
                Scalar::U8 => ($value as i32 as u8).into(),
                Scalar::I16 => ($value as i32 as i16 as u32).into(),
                Scalar::U16 => ($value as i32 as u16).into(),
                Scalar::I32 => ($value as i32 as u32).into(),
                Scalar::U32 => ($value as u32).into(),
                Scalar::I64 => $value as i64 as u64,
                Scalar::U64 => $value as u64,
                Scalar::F32 => ($value as f32).to_bits().into(),
                Scalar::F64 => ($value as f64).to_bits(),
            }
        };
    }
    match from {
        Scalar::F32 => cast!(f32::from_bits(bits as u32)),
        Scalar::F64 => cast!(f64::from_bits(bits)),
        Scalar::I64 => cast!(bits as i64),
        Scalar::U64 => cast!(bits),
        Scalar::U32 => cast!(bits as u32),
        _ => cast!(bits as i32),
    }
}

/// One shared copy of [`convert`], for callers whose types are not known until they run.
#[inline(never)]
pub fn converted(from: Scalar, to: Scalar, bits: u64) -> u64 {
    convert(from, to, bits)
}

/// Moves a pointer by `count` elements of `scale` bytes. It stops at the edge of its object's 4
/// GiB, so it can never reach another object.
#[inline(always)]
pub fn advance(pointer: u64, count: i64, scale: u32) -> u64 {
    let bytes = count.clamp(-(1 << 32), 1 << 32).wrapping_mul(scale.into());
    let low = (i64::from(pointer as u32) + bytes).clamp(0, u32::MAX.into());
    pointer & !u64::from(u32::MAX) | low as u64
}
