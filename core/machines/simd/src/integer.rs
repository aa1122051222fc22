//! Arithmetic on one integer lane. Values come extended to 64 bits, and only the lane's own bits of
//! a result count.

use crate::Lane;
use crate::kind::{Binary, Direction};
use crate::reader::Recorder;

/// The narrow casts let the compiler find the host's own vector instruction.
#[inline(always)]
pub fn binary(binary: Binary, lane: Lane, a: i64, b: i64, recorder: &mut impl Recorder) -> i64 {
    macro_rules! saturating {
        ($method:ident, $exact:expr) => {{
            let result: i64 = match lane {
                Lane::I8 => (a as i8).$method(b as i8).into(),
                Lane::U8 => (a as u8).$method(b as u8).into(),
                Lane::I16 => (a as i16).$method(b as i16).into(),
                _ => (a as u16).$method(b as u16).into(),
            };
            recorder.saturated(result != $exact);
            result
        }};
    }
    let product = (a as i32).wrapping_mul(b as i32);
    match binary {
        // An i64 has no room to show that a 64-bit lane wrapped, so those are checked apart.
        Binary::Add => {
            recorder.wrapped((a as u64).overflowing_add(b as u64).1 && lane == Lane::U64);
            wrap(lane, a.wrapping_add(b), recorder)
        }
        Binary::Subtract => {
            recorder.wrapped((a as u64) < b as u64 && lane == Lane::U64);
            wrap(lane, a.wrapping_sub(b), recorder)
        }
        Binary::AddSaturating => saturating!(saturating_add, a + b),
        Binary::SubtractSaturating => saturating!(saturating_sub, a - b),
        Binary::Multiply => wrap(lane, a.wrapping_mul(b), recorder),
        Binary::MultiplyHigh => (product >> 16).into(),
        Binary::MultiplyHighRounding => wrap(lane, ((product + 0x4000) >> 15).into(), recorder),
        Binary::Divide => unreachable!("only floats divide"),
        Binary::Average => ((a as u32 + b as u32 + 1) >> 1).into(),
        Binary::Minimum => {
            if a < b {
                a
            } else {
                b
            }
        }
        Binary::Maximum => {
            if a > b {
                a
            } else {
                b
            }
        }
        Binary::Sign => wrap(lane, a * b.signum(), recorder),
        Binary::Equal => -i64::from(a == b),
        Binary::Greater => -i64::from(a > b),
        Binary::And => a & b,
        Binary::AndNot => !a & b,
        Binary::Or => a | b,
        Binary::Xor => a ^ b,
    }
}

/// Records whether `exact` is too large for the lane. Its extra bits are dropped when it is stored.
#[inline(always)]
pub fn wrap(lane: Lane, exact: i64, recorder: &mut impl Recorder) -> i64 {
    recorder.wrapped(lane.wrap(exact) != exact);
    exact
}

/// `a × b + c × d`. It saturates in 16 bits (`pmaddubsw`), and wraps in 32 (`pmaddwd`).
#[inline(always)]
pub fn multiply_add(output: Lane, [a, b, c, d]: [i64; 4], recorder: &mut impl Recorder) -> i64 {
    let sum = a * b + c * d;
    if output == Lane::I16 {
        saturate(output, sum, recorder)
    } else {
        wrap(output, sum, recorder)
    }
}

#[inline(always)]
pub fn saturate(lane: Lane, exact: i64, recorder: &mut impl Recorder) -> i64 {
    let greatest = (lane.mask() >> u32::from(lane.is_signed_integer())) as i64;
    let least = if lane.is_signed_integer() {
        !greatest
    } else {
        0
    };
    let result = exact.max(least).min(greatest);
    recorder.saturated(result != exact);
    result
}

/// The count is not taken modulo the lane's bits, as a scalar shift's is.
#[inline(always)]
pub fn shift(direction: Direction, lane: Lane, value: i64, count: u64) -> i64 {
    match direction {
        Direction::Right if lane.is_signed_integer() => value >> count.min(63),
        _ if count > 63 => 0,
        Direction::Right => (value as u64 >> count) as i64,
        Direction::Left => value << count,
    }
}
