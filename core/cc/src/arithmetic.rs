//! What each operation means. The compiler folds constants with these functions and the interpreter
//! inlines them, so the two cannot disagree.
//!
//! A value is its bits in a `u64`. A narrow value is in the low half, and the high half of a narrow
//! result is zero.
//!
//! What C leaves undefined depends on the machine, so the compiler leaves it to the run.

use crate::ir::{Binary, Scalar};

/// The two differ in the NaNs that they make.
#[derive(Clone, Copy, PartialEq)]
pub enum Processor {
    X86,
    Gpu,
}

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
            // A shift by the whole width or more shifts everything out.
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
    ($type:ty, $bits:ty, $processor:expr, $scalar:expr, $operation:expr, $a:expr, $b:expr) => {{
        let a = <$type>::from_bits($a as $bits);
        let b = <$type>::from_bits($b as $bits);
        macro_rules! bits {
            ($value:expr) => {
                settled($processor, $scalar, $value.to_bits().into(), $a, $b)
            };
        }
        match $operation {
            Binary::Add => bits!(a + b),
            Binary::Sub => bits!(a - b),
            Binary::Mul => bits!(a * b),
            Binary::Eq => (a == b).into(),
            Binary::Ne => (a != b).into(),
            Binary::Lt => (a < b).into(),
            Binary::Le => (a <= b).into(),
            Binary::Min => (if a < b || b.is_nan() { a } else { b }).to_bits().into(),
            Binary::Max => (if a > b || b.is_nan() { a } else { b }).to_bits().into(),
            _ => bits!(a / b),
        }
    }};
}

#[inline(always)]
pub fn is_nan(scalar: Scalar, bits: u64) -> bool {
    match scalar {
        Scalar::F32 => f32::from_bits(bits as u32).is_nan(),
        Scalar::F64 => f64::from_bits(bits).is_nan(),
        _ => false,
    }
}

/// Returns the result of an operation on the floats `a` and `b`. If it is a NaN, it becomes the one
/// that the simulated processor makes, whichever one the user's own has made.
#[inline(always)]
pub fn settled(processor: Processor, scalar: Scalar, result: u64, a: u64, b: u64) -> u64 {
    if !is_nan(scalar, result) {
        return result;
    }
    let (sign, quiet) = match scalar {
        Scalar::F32 if processor == Processor::Gpu => return i32::MAX as u64,
        Scalar::F32 => (1 << 31, 0x7fc << 20),
        _ => (1 << 63, 0x7ff8 << 48),
    };
    if is_nan(scalar, a) {
        a | quiet
    } else if is_nan(scalar, b) {
        b | quiet
    } else {
        sign | quiet
    }
}

/// Computes `a operation b`. Integers wrap round. The caller must rule out an integer division by
/// zero, whose result means nothing.
#[inline(always)]
pub fn binary(processor: Processor, operation: Binary, scalar: Scalar, a: u64, b: u64) -> u64 {
    match scalar {
        Scalar::F32 => float!(f32, u32, processor, scalar, operation, a, b),
        Scalar::F64 => float!(f64, u64, processor, scalar, operation, a, b),
        Scalar::I64 => integer!(i64, u64, operation, a, b),
        Scalar::U64 => integer!(u64, u64, operation, a, b),
        Scalar::U32 => integer!(u32, u32, operation, a, b),
        _ => integer!(i32, u32, operation, a, b),
    }
}

/// One shared copy of [`binary`], for callers whose operations are not known until they run.
#[inline(never)]
pub fn computed(operation: Binary, scalar: Scalar, a: u64, b: u64) -> u64 {
    binary(Processor::X86, operation, scalar, a, b)
}

/// Like [`computed`], but returns `None` for an integer division by zero.
pub fn checked(operation: Binary, scalar: Scalar, a: u64, b: u64) -> Option<u64> {
    if operation.divides() && !scalar.is_float() && b == 0 {
        return None;
    }
    Some(computed(operation, scalar, a, b))
}

/// Whether the operation is undefined for some operands.
#[inline(always)]
pub const fn may_be_undefined(operation: Binary, scalar: Scalar) -> bool {
    match operation {
        Binary::Add | Binary::Sub | Binary::Mul => scalar.is_signed(),
        _ => !scalar.is_float() && (operation.divides() || operation.shifts()),
    }
}

/// Whether `a operation b` overflows a signed type, divides by zero, or shifts by too much. gcc
/// defines every other shift, even one that changes a sign.
#[inline(always)]
pub fn is_undefined(operation: Binary, scalar: Scalar, a: u64, b: u64) -> bool {
    macro_rules! overflows {
        ($type:ty, $product_overflows:expr) => {{
            let a = a as $type;
            let b = b as $type;
            match operation {
                Binary::Add => (a.wrapping_add(b) < a) != (b < 0),
                Binary::Sub => (a.wrapping_sub(b) < a) != (b > 0),
                Binary::Mul => $product_overflows,
                _ => (b == 0) | (a == <$type>::MIN) & (b == -1),
            }
        }};
    }
    let is_short = |number: i64| number == i64::from(number as i32);
    match scalar {
        _ if !may_be_undefined(operation, scalar) => false,
        _ if operation.shifts() => b >= u64::from(8 * scalar.size()),
        Scalar::U32 | Scalar::U64 => b == 0,
        // The full test takes a call in WebAssembly.
        Scalar::I64 => overflows!(
            i64,
            !(is_short(a as i64) && is_short(b as i64))
                && (a as i64).checked_mul(b as i64).is_none()
        ),
        _ => overflows!(i32, !is_short(i64::from(a as i32) * i64::from(b as i32))),
    }
}

/// Returns what the compiler may put in place of `a operation b`.
pub fn folded(operation: Binary, scalar: Scalar, a: u64, b: u64) -> Option<u64> {
    let result = computed(operation, scalar, a, b);
    if is_undefined(operation, scalar, a, b) || is_nan(scalar, result) {
        return None;
    }
    Some(result)
}

/// Whether a conversion is defined. It is not if it takes a float to an integer type that cannot
/// hold its whole part.
#[inline(always)]
pub fn fits(from: Scalar, to: Scalar, bits: u64) -> bool {
    if !from.is_float() || to.is_float() {
        return true;
    }
    let number = f64::from_bits(convert(from, Scalar::F64, bits));
    let half = (1_u64 << (8 * to.size() - 1)) as f64;
    if to.is_signed() {
        (number + half > -1.0) & (number < half)
    } else {
        (number > -1.0) & (number < 2.0 * half)
    }
}

/// Converts between scalar types. The result means little unless the value [`fits`].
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

/// Returns what the compiler may put in place of a conversion.
pub fn folded_conversion(from: Scalar, to: Scalar, bits: u64) -> Option<u64> {
    if !fits(from, to, bits) {
        return None;
    }
    Some(converted(from, to, bits))
}

/// Moves a pointer by `count` elements of `scale` bytes. It stops at the edge of its object's 4
/// GiB, so it can never reach another object.
#[inline(always)]
pub fn advance(pointer: u64, count: i64, scale: u32) -> u64 {
    let bytes = count.clamp(-(1 << 32), 1 << 32).wrapping_mul(scale.into());
    let low = (i64::from(pointer as u32) + bytes).clamp(0, u32::MAX.into());
    pointer & !u64::from(u32::MAX) | low as u64
}
