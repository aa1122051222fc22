//! Arithmetic on one float lane, held as its bits. Every NaN is made from bits: wasm leaves payloads open.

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

/// What an invalid operation gives.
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
            let (a, b) = (a as $bits, b as $bits);
            let (x, y) = (<$float>::from_bits(a), <$float>::from_bits(b));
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
            (match binary {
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
            }) as i64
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
    let (x, y, z) = (value(lane, a), value(lane, b), value(lane, c));
    if x.is_nan() || y.is_nan() || z.is_nan() {
        return quiet_bit(lane)
            | if x.is_nan() {
                a
            } else if y.is_nan() {
                b
            } else {
                c
            };
    }
    let negate_addend = match signs {
        Signs::Neither | Signs::Product => false,
        Signs::Addend | Signs::Both => true,
        Signs::EvenAddends => index & 1 == 0,
        Signs::OddAddends => index & 1 == 1,
    };
    let x = if matches!(signs, Signs::Product | Signs::Both) {
        -x
    } else {
        x
    };
    let z = if negate_addend { -z } else { z };
    encode(
        lane,
        if lane == Lane::F32 {
            sum_rounded_to_odd(x * y, z)
        } else {
            libm::fma(x, y, z)
        },
    )
}

/// The product of two singles is exact as a double. A sum whose last bit is set if anything was lost then
/// rounds to the same single as the exact sum.
#[inline(always)]
fn sum_rounded_to_odd(x: f64, y: f64) -> f64 {
    let sum = x + y;
    let part = sum - x;
    let lost = (x - (sum - part)) + (y - part);
    if !sum.is_finite() || lost == 0.0 {
        return sum;
    }
    f64::from_bits((sum.to_bits() - u64::from((lost < 0.0) != (sum < 0.0))) | 1)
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

/// Bit 3 of a predicate turns its answer for NaNs round. Bit 4 only chooses whether they signal.
pub fn holds(predicate: usize, order: Order) -> bool {
    const ORDERS: [usize; 8] = [
        0b0010, 0b0001, 0b0011, 0b1000, 0b1101, 0b1110, 0b1100, 0b0111,
    ];
    (ORDERS[predicate & 7] ^ predicate & 8) >> order as usize & 1 == 1
}

pub fn predicate_symbol(predicate: usize) -> &'static str {
    [
        "=", "<", "≤", "?", "≠", "≮", "≰", "!?", "=", "≱", "≯", "", "≠", "≥", ">", "",
    ][predicate & 15]
}

pub fn convert(
    from: Lane,
    to: Lane,
    bits: i64,
    truncate: bool,
    recorder: &mut impl Recorder,
) -> i64 {
    if !from.is_float() {
        // Not through a double: 64 bits would be rounded twice.
        return if to == Lane::F32 {
            (bits as f32).to_bits().into()
        } else {
            encode(to, bits as f64)
        };
    }
    let x = value(from, bits);
    if !to.is_float() {
        let whole = if truncate {
            x.trunc()
        } else {
            x.round_ties_even()
        };
        let limit = sign_bit(to) as u64 as f64;
        let fits = (-limit..limit).contains(&whole);
        recorder.wrapped(!fits);
        return if fits { whole as i64 } else { sign_bit(to) };
    }
    if !x.is_nan() {
        return encode(to, x);
    }
    let payload = bits & (quiet_bit(from) - 1);
    let nan = default_nan(to)
        | if to == Lane::F32 {
            payload >> 29
        } else {
            payload << 29
        };
    if bits & sign_bit(from) == 0 {
        nan ^ sign_bit(to)
    } else {
        nan
    }
}
