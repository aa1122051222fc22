//! Arithmetic on one float lane, held as its bits.
//!
//! On x86, an operation on NaNs gives the first of them, made quiet, and an invalid operation gives
//! one particular NaN. Wasm leaves the bits of a NaN open, so here every NaN is made from bits.

use crate::Lane;
use crate::kind::{Binary, Signs};
use crate::reader::Recorder;

#[inline(always)]
pub fn sign_bit(lane: Lane) -> i64 {
    1 << (lane.bits() - 1)
}

#[inline(always)]
fn quiet_bit(lane: Lane) -> i64 {
    if lane == Lane::F32 { 1 << 22 } else { 1 << 51 }
}

/// The NaN that an invalid operation gives: negative and quiet, with no payload.
#[inline(always)]
fn default_nan(lane: Lane) -> i64 {
    lane.wrap(-quiet_bit(lane))
}

#[inline(always)]
fn single(bits: i64) -> f32 {
    f32::from_bits(bits as u32)
}

fn value(lane: Lane, bits: i64) -> f64 {
    if lane == Lane::F32 {
        single(bits).into()
    } else {
        f64::from_bits(bits as u64)
    }
}

/// The bits of `value` in a lane of this type.
fn encode(lane: Lane, value: f64) -> i64 {
    match lane {
        _ if value.is_nan() => default_nan(lane),
        Lane::F32 => (value as f32).to_bits().into(),
        _ => value.to_bits() as i64,
    }
}

#[inline(always)]
pub fn binary(binary: Binary, lane: Lane, a: i64, b: i64) -> i64 {
    macro_rules! at_precision {
        ($float:ty, $bits:ty) => {{
            let a = a as $bits;
            let b = b as $bits;
            let x = <$float>::from_bits(a);
            let y = <$float>::from_bits(b);
            let nan = if x.is_nan() {
                a
            } else if y.is_nan() {
                b
            } else {
                default_nan(lane) as $bits
            };
            let nan = nan | quiet_bit(lane) as $bits;
            let settle = |result: $float| {
                if result.is_nan() {
                    nan
                } else {
                    result.to_bits()
                }
            };
            let bits = match binary {
                Binary::Add => settle(x + y),
                Binary::Subtract => settle(x - y),
                Binary::Multiply => settle(x * y),
                Binary::Divide => settle(x / y),
                // The second operand wins a tie of zeros, and whenever there is a NaN.
                Binary::Minimum => {
                    if x < y {
                        a
                    } else {
                        b
                    }
                }
                _ => {
                    if x > y {
                        a
                    } else {
                        b
                    }
                }
            };
            bits as i64
        }};
    }
    if lane == Lane::F32 {
        at_precision!(f32, u32)
    } else {
        at_precision!(f64, u64)
    }
}

/// A double has more than twice the digits of a single, so rounding through one does no harm here.
fn unary(lane: Lane, bits: i64, function: fn(f64) -> f64) -> i64 {
    let x = value(lane, bits);
    if x.is_nan() {
        bits | quiet_bit(lane)
    } else {
        encode(lane, function(x))
    }
}

pub fn root(lane: Lane, bits: i64) -> i64 {
    unary(lane, bits, f64::sqrt)
}

/// The approximating instructions take a denormal for zero, and never give one.
fn flush(bits: i64) -> i64 {
    if single(bits).is_subnormal() {
        bits & sign_bit(Lane::F32)
    } else {
        bits
    }
}

pub fn reciprocal(bits: i64) -> i64 {
    flush(unary(Lane::F32, flush(bits), |x| 1.0 / x))
}

pub fn reciprocal_root(bits: i64) -> i64 {
    unary(Lane::F32, flush(bits), |x| 1.0 / x.sqrt())
}

pub fn round(lane: Lane, bits: i64, mode: usize) -> i64 {
    // Modes 4 to 7 ask MXCSR, which says to nearest.
    let function: fn(f64) -> f64 = match mode & 7 {
        1 => f64::floor,
        2 => f64::ceil,
        3 => f64::trunc,
        _ => f64::round_ties_even,
    };
    unary(lane, bits, function)
}

/// `a × b + c`, rounded once. A NaN keeps its sign, whatever is negated.
#[inline(always)]
pub fn fused(lane: Lane, [a, b, c]: [i64; 3], signs: Signs, index: usize) -> i64 {
    let x = value(lane, a);
    let y = value(lane, b);
    let z = value(lane, c);
    if x.is_nan() || y.is_nan() || z.is_nan() {
        let first_nan = if x.is_nan() {
            a
        } else if y.is_nan() {
            b
        } else {
            c
        };
        return first_nan | quiet_bit(lane);
    }
    let negate_addend = match signs {
        Signs::Neither | Signs::Product => false,
        Signs::Addend | Signs::Both => true,
        Signs::EvenAddends => index & 1 == 0,
        Signs::OddAddends => index & 1 == 1,
    };
    let negate_product = matches!(signs, Signs::Product | Signs::Both);
    let x = if negate_product { -x } else { x };
    let z = if negate_addend { -z } else { z };
    let sum = if lane == Lane::F32 {
        sum_rounded_to_odd(x * y, z)
    } else {
        libm::fma(x, y, z)
    };
    encode(lane, sum)
}

/// Adds, and sets the last bit if anything was lost. The product of two singles is exact as a
/// double, and such a sum then rounds to the same single as the exact sum would.
#[inline(always)]
fn sum_rounded_to_odd(x: f64, y: f64) -> f64 {
    let sum = x + y;
    let part = sum - x;
    // This is Knuth's two-sum, which gives the rounding error exactly.
    let lost = (x - (sum - part)) + (y - part);
    if !sum.is_finite() || lost == 0.0 {
        return sum;
    }
    let rounded_away_from_zero = (lost < 0.0) != (sum < 0.0);
    let truncated = sum.to_bits() - u64::from(rounded_away_from_zero);
    f64::from_bits(truncated | 1)
}

#[derive(Clone, Copy)]
pub enum Order {
    Less,
    Equal,
    Greater,
    Unordered,
}

pub fn order(lane: Lane, a: i64, b: i64) -> Order {
    match value(lane, a).partial_cmp(&value(lane, b)) {
        Some(std::cmp::Ordering::Less) => Order::Less,
        Some(std::cmp::Ordering::Equal) => Order::Equal,
        Some(std::cmp::Ordering::Greater) => Order::Greater,
        None => Order::Unordered,
    }
}

/// Whether a compare predicate is true of two lanes that are in this order.
pub fn holds(predicate: usize, order: Order) -> bool {
    const LESS: usize = 1 << Order::Less as usize;
    const EQUAL: usize = 1 << Order::Equal as usize;
    const GREATER: usize = 1 << Order::Greater as usize;
    const UNORDERED: usize = 1 << Order::Unordered as usize;
    // Predicates 4 to 7 are the negations of 0 to 3.
    const TRUE_OF: [usize; 8] = [
        EQUAL,
        LESS,
        LESS | EQUAL,
        UNORDERED,
        LESS | GREATER | UNORDERED,
        EQUAL | GREATER | UNORDERED,
        GREATER | UNORDERED,
        LESS | EQUAL | GREATER,
    ];
    // Bit 3 of a predicate turns its answer for NaNs round. Bit 4 only chooses whether they signal.
    let true_of = TRUE_OF[predicate & 7] ^ (predicate & UNORDERED);
    true_of >> order as usize & 1 == 1
}

pub fn predicate_symbol(predicate: usize) -> &'static str {
    [
        "=", "<", "≤", "?", "≠", "≮", "≰", "!?", "=", "≱", "≯", "", "≠", "≥", ">", "",
    ][predicate & 15]
}

/// How a float becomes an integer.
#[derive(Clone, Copy)]
pub enum Rounding {
    Nearest,
    ToZero,
}

pub fn convert(
    from: Lane,
    to: Lane,
    bits: i64,
    rounding: Rounding,
    recorder: &mut impl Recorder,
) -> i64 {
    if !from.is_float() {
        return from_integer(to, bits);
    }
    let x = value(from, bits);
    if !to.is_float() {
        to_integer(to, x, rounding, recorder)
    } else if x.is_nan() {
        convert_nan(from, to, bits)
    } else {
        encode(to, x)
    }
}

fn from_integer(to: Lane, integer: i64) -> i64 {
    // A single must not go through a double, where 64 bits would be rounded twice.
    if to == Lane::F32 {
        (integer as f32).to_bits().into()
    } else {
        encode(to, integer as f64)
    }
}

/// A value that does not fit gives the most negative integer.
fn to_integer(to: Lane, x: f64, rounding: Rounding, recorder: &mut impl Recorder) -> i64 {
    let whole = match rounding {
        Rounding::Nearest => x.round_ties_even(),
        Rounding::ToZero => x.trunc(),
    };
    let limit = sign_bit(to) as u64 as f64;
    let fits = (-limit..limit).contains(&whole);
    recorder.wrapped(!fits);
    if fits { whole as i64 } else { sign_bit(to) }
}

/// A NaN keeps its sign and the top of its payload, and becomes quiet.
fn convert_nan(from: Lane, to: Lane, bits: i64) -> i64 {
    const EXTRA_DIGITS: u32 = f64::MANTISSA_DIGITS - f32::MANTISSA_DIGITS;
    let payload = bits & (quiet_bit(from) - 1);
    let payload = if to == Lane::F32 {
        payload >> EXTRA_DIGITS
    } else {
        payload << EXTRA_DIGITS
    };
    let negative_nan = default_nan(to) | payload;
    if bits & sign_bit(from) == 0 {
        negative_nan ^ sign_bit(to)
    } else {
        negative_nan
    }
}
