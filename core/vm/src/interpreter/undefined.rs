//! Arithmetic that C leaves undefined. It gives what the real machine gives, and is reported.
//!
//! The interpreter's loop only tests for it, and leaves the whole instruction to this file.

use super::Thread;
use crate::fault::{Fault, Outcome, Undefined};
use crate::image::{Code, Image, Value};
use lockstep_cc::arithmetic::{computed, converted, fits, is_undefined};
use lockstep_cc::ir::{Binary, Scalar};

/// What decides a result that the language does not.
#[derive(Clone, Copy, PartialEq)]
enum Target {
    X86,
    Gpu,
    /// gcc works out an operation on constants by itself. It saturates, and shifts everything out.
    Compiler,
}

impl Target {
    fn of<const N: usize>(image: &Image, operands: &[Value]) -> Self {
        if N > 1 {
            Self::Gpu
        } else if operands.iter().all(|&value| image.is_constant(value)) {
            Self::Compiler
        } else {
            Self::X86
        }
    }

    fn binary(self, operation: Binary, scalar: Scalar, a: u64, b: u64) -> u64 {
        match operation {
            Binary::Shl | Binary::Shr if self == Self::X86 => {
                computed(operation, scalar, a, b % u64::from(8 * scalar.size()))
            }
            // A GPU divides in 32 bits whenever both operands fit in them.
            Binary::Div if b == 0 && a >> 32 == 0 => u32::MAX.into(),
            Binary::Div if b == 0 => u64::MAX,
            Binary::Rem if b == 0 => a,
            _ => computed(operation, scalar, a, b),
        }
    }

    /// Converts a float to an integer type that cannot hold it.
    fn convert(self, from: Scalar, to: Scalar, bits: u64) -> u64 {
        let number = f64::from_bits(converted(from, Scalar::F64, bits));
        let whole = match self {
            Self::X86 => convert_on_x86(number, to),
            Self::Gpu => convert_on_gpu(number, from, to),
            Self::Compiler => return saturated(number, to),
        };
        converted(Scalar::U64, to, whole)
    }
}

/// An x86 converts only to signed integers of 32 and 64 bits, and gives the lowest one for a number
/// that does not fit.
fn convert_on_x86(number: f64, to: Scalar) -> u64 {
    let by_way_of = if to.is_wide() || to == Scalar::U32 {
        Scalar::I64
    } else {
        Scalar::I32
    };
    if to == Scalar::U64 && number > 0.0 {
        0
    } else if fits(Scalar::F64, by_way_of, number.to_bits()) {
        number as i64 as u64
    } else {
        top_bit(by_way_of)
    }
}

/// A GPU saturates to 32 or 64 bits, and then drops those that a smaller type has no room for.
fn convert_on_gpu(number: f64, from: Scalar, to: Scalar) -> u64 {
    let by_way_of = match to {
        Scalar::I8 | Scalar::I16 => Scalar::I32,
        Scalar::U8 | Scalar::U16 => Scalar::U32,
        _ => to,
    };
    if number.is_nan() && (from.is_wide() || to.is_wide()) {
        return top_bit(by_way_of);
    }
    saturated(number, by_way_of)
}

fn saturated(number: f64, to: Scalar) -> u64 {
    let within = match to {
        Scalar::I8 => (number as i8).into(),
        Scalar::U8 => (number as u8).into(),
        Scalar::I16 => (number as i16).into(),
        Scalar::U16 => (number as u16).into(),
        _ => number,
    };
    converted(Scalar::F64, to, within.to_bits())
}

fn top_bit(scalar: Scalar) -> u64 {
    1 << (8 * scalar.size() - 1)
}

/// Runs a binary operation that is undefined in some lane. `thread.pc` is just past it.
#[cold]
#[inline(never)]
pub fn binary<const N: usize>(thread: &mut Thread<N>, image: &Image, code: &Code) -> Outcome {
    let Some((operation, _)) = code.op.as_binary() else {
        return Ok(());
    };
    let scalar = code.scalar;
    let left = Value::new(code.a, scalar);
    let right = Value::new(code.b, scalar);
    let target = Target::of::<N>(image, &[left, right]);
    let mut outcome = Ok(());
    for lane in crate::lanes(thread.mask) {
        let a = thread.get(left, lane);
        let b = thread.get(right, lane);
        if target != Target::Gpu && operation.divides() {
            if b == 0 {
                return Err(Fault::DivisionByZero.into());
            }
            // To divide by a constant -1, gcc negates.
            if !image.is_constant(right) {
                return Err(Fault::DivisionOverflow.into());
            }
        }
        let result = target.binary(operation, scalar, a, b);
        thread.set(Value::new(code.d, scalar), lane, result);
        if is_undefined(operation, scalar, a, b) && is_news(thread, image) {
            let undefined = Undefined::Binary {
                operation,
                scalar,
                a,
                b,
                result,
            };
            outcome = Err(Fault::Undefined(undefined).in_lane(lane));
        }
    }
    outcome
}

/// Makes any conversion, a lane at a time: one that has no opcode of its own, or one that is
/// undefined in some lane. `thread.pc` is just past it.
#[inline(never)]
pub fn convert<const N: usize>(thread: &mut Thread<N>, image: &Image, code: &Code) -> Outcome {
    let Code {
        from, scalar: to, ..
    } = *code;
    let source = Value::new(code.a, from);
    let mut outcome = Ok(());
    for lane in crate::lanes(thread.mask) {
        let bits = thread.get(source, lane);
        if fits(from, to, bits) {
            thread.set(Value::new(code.d, to), lane, converted(from, to, bits));
            continue;
        }
        let result = Target::of::<N>(image, &[source]).convert(from, to, bits);
        thread.set(Value::new(code.d, to), lane, result);
        if is_news(thread, image) {
            let undefined = Undefined::Conversion {
                from,
                to,
                bits,
                result,
            };
            outcome = Err(Fault::Undefined(undefined).in_lane(lane));
        }
    }
    outcome
}

/// Whether the latest instruction is to be reported. The library is trusted, and a thread reports an
/// instruction once, so that a loop which overflows in every round stays quick.
fn is_news<const N: usize>(thread: &mut Thread<N>, image: &Image) -> bool {
    let pc = thread.pc - 1;
    if image.places[pc as usize].pos.in_library() {
        return false;
    }
    let Err(position) = thread.reported.binary_search(&pc) else {
        return false;
    };
    thread.reported.insert(position, pc);
    true
}
