//! A GPU's fused multiply-add, which is rounded once.
//!
//! WebAssembly has no such instruction, and `libm`'s is slow. So all the lanes first try a short
//! formula that has no branches, and that knows when it may be wrong. Only those rare lanes ask
//! `libm`.

use super::{Thread, Word};
use crate::image::opcode::{NEGATED_ADDEND, NEGATED_PRODUCT, PRODUCT_IS_RIGHT};
use crate::image::{Code, Opcode};
use lockstep_cc::arithmetic::{self, Processor};
use lockstep_cc::ir::{Binary, Scalar};

/// The bits of a `float` or of a `double`.
trait Real: Word {
    const SCALAR: Scalar;
    const SIGN: u64;
    /// What [`Self::attempt`] gives when it is in doubt. It is a NaN.
    const DOUBT: u64;

    fn attempt(a: u64, b: u64, c: u64) -> u64;
    fn exact(a: u64, b: u64, c: u64) -> u64;
}

impl Real for u32 {
    const SCALAR: Scalar = Scalar::F32;
    const SIGN: u64 = 1 << 31;
    const DOUBT: u64 = u32::MAX as u64;

    /// The product is exact as a `double`. Rounding the sum twice does harm only if the first
    /// rounding lands halfway between two floats.
    #[inline(always)]
    fn attempt(a: u64, b: u64, c: u64) -> u64 {
        let widened = |bits: u64| f64::from(f32::from_bits(bits as u32));
        let sum = widened(a) * widened(b) + widened(c);
        let rounded = sum as f32;
        let may_be_halfway = (sum.to_bits() << 36 == 0) & (f64::from(rounded) != sum);
        if may_be_halfway | sum.is_nan() {
            Self::DOUBT
        } else {
            rounded.to_bits().into()
        }
    }

    fn exact(a: u64, b: u64, c: u64) -> u64 {
        let [a, b, c] = [a, b, c].map(|bits| f32::from_bits(bits as u32));
        let sum = libm::fmaf(a, b, c).to_bits().into();
        arithmetic::settled(Processor::Gpu, Scalar::F32, sum, 0, 0)
    }
}

impl Real for u64 {
    const SCALAR: Scalar = Scalar::F64;
    const SIGN: u64 = 1 << 63;
    const DOUBT: u64 = u64::MAX;

    /// The product and the sum are each split into a rounded part and its error (Dekker, 1971).
    /// Adding the two errors may round, which does harm only if it leaves so few bits that the whole
    /// can lie halfway between two doubles (Boldo and Melquiond, 2008).
    #[inline(always)]
    fn attempt(a: u64, b: u64, c: u64) -> u64 {
        /// The error of a smaller product than this may underflow.
        const LEAST_PRODUCT: f64 = 1e-280;
        let a = f64::from_bits(a);
        let b = f64::from_bits(b);
        let c = f64::from_bits(c);
        let product = a * b;
        let (a_high, a_low) = halves(a);
        let (b_high, b_low) = halves(b);
        let product_error =
            a_high * b_high - product + a_high * b_low + a_low * b_high + a_low * b_low;
        let sum = product + c;
        let part_of_c = sum - product;
        let sum_error = (product - (sum - part_of_c)) + (c - part_of_c);
        let error = product_error + sum_error;
        let result = if error == 0.0 { sum } else { sum + error };

        let may_be_halfway =
            (error.to_bits() << 16 == 0) & (product_error != 0.0) & (sum_error != 0.0);
        let may_underflow = (product.abs() < LEAST_PRODUCT) & (a != 0.0) & (b != 0.0);
        if may_be_halfway | may_underflow | !result.is_finite() {
            Self::DOUBT
        } else {
            result.to_bits()
        }
    }

    fn exact(a: u64, b: u64, c: u64) -> u64 {
        let sum = libm::fma(f64::from_bits(a), f64::from_bits(b), f64::from_bits(c));
        let factor = if f64::from_bits(a).is_nan() { a } else { b };
        arithmetic::settled(Processor::Gpu, Scalar::F64, sum.to_bits(), factor, c)
    }
}

/// Splits a number into two of 26 bits each.
#[inline(always)]
fn halves(number: f64) -> (f64, f64) {
    let scaled = number * f64::from((1 << 27) + 1);
    let high = scaled - (scaled - number);
    (high, number - high)
}

/// Runs either instruction of a fusion.
#[inline(always)]
pub fn run<const N: usize>(thread: &mut Thread<N>, code: &Code) {
    match code.op {
        Opcode::Factors32 => multiply::<u32, N>(thread, code),
        Opcode::Factors64 => multiply::<u64, N>(thread, code),
        Opcode::FusedAdd32 | Opcode::FusedSub32 => add::<u32, N>(thread, code),
        _ => add::<u64, N>(thread, code),
    }
}

/// Runs a multiplication whose factors an addition will need.
#[inline(always)]
fn multiply<W: Real, const N: usize>(thread: &mut Thread<N>, code: &Code) {
    thread.map::<W, W>(code.x, code.a, code.a, |a, _| a);
    thread.map::<W, W>(code.x + 1, code.b, code.b, |b, _| b);
    thread.map::<W, W>(code.d, code.a, code.b, |a, b| {
        arithmetic::binary(Processor::Gpu, Binary::Mul, W::SCALAR, a, b)
    });
}

/// Runs an addition or a subtraction that has one of those products as an operand.
#[inline(always)]
fn add<W: Real, const N: usize>(thread: &mut Thread<N>, code: &Code) {
    let sign_if = |flag: u8| if code.flags & flag != 0 { W::SIGN } else { 0 };
    let product_sign = sign_if(NEGATED_PRODUCT);
    let addend_sign = sign_if(NEGATED_ADDEND);
    let addend = if code.flags & PRODUCT_IS_RIGHT != 0 {
        code.a
    } else {
        code.b
    };

    let files = thread.files();
    let a = W::cells(&files, code.x);
    let b = W::cells(&files, code.x + 1);
    let c = W::cells(&files, addend);
    files.update(
        code.y,
        #[inline(always)]
        |lane| {
            let a = a[lane].get().into() ^ product_sign;
            W::of(W::attempt(
                a,
                b[lane].get().into(),
                c[lane].get().into() ^ addend_sign,
            ))
        },
    );
    let doubtful = thread.test::<W>(code.y, code.y, |sum, _| sum == W::DOUBT);
    for lane in crate::lanes(doubtful) {
        let files = thread.files();
        let read = |register: u32| W::cells(&files, register)[lane % N].get().into();
        let sum = W::exact(
            read(code.x) ^ product_sign,
            read(code.x + 1),
            read(addend) ^ addend_sign,
        );
        W::cells(&files, code.y)[lane % N].set(W::of(sum));
    }
    thread.map::<W, W>(code.d, code.y, code.y, |sum, _| sum);
}

#[cfg(test)]
mod tests {
    use super::Real;

    /// Makes numbers whose bits come in long runs, as those of halfway cases do.
    fn awkward(random: &mut oorandom::Rand64, fraction_bits: u64, exponent: u64) -> u64 {
        let mut fraction = 0;
        for _ in 0..random.rand_range(0..5) {
            fraction ^= (1 << random.rand_range(0..fraction_bits + 1)) - 1;
        }
        exponent << fraction_bits | fraction
    }

    fn check<W: Real>(fraction_bits: u64, bias: u64) {
        let mut random = oorandom::Rand64::new(1);
        let mut doubts = 0;
        for round in 0..300_000 {
            let spread = if round % 4 == 0 { bias } else { 8 };
            let a = random.rand_range(bias - spread..bias + spread + 1);
            let b = random.rand_range(bias - spread..bias + spread + 1);
            let c = (a + b + random.rand_range(0..128))
                .saturating_sub(bias + 64)
                .min(2 * bias);
            let [a, b, c] = [a, b, c].map(|exponent| {
                awkward(&mut random, fraction_bits, exponent) | random.rand_u64() & W::SIGN
            });
            let attempt = W::attempt(a, b, c);
            if attempt == W::DOUBT {
                doubts += 1;
            } else {
                assert_eq!(attempt, W::exact(a, b, c), "{a:x} {b:x} {c:x}");
            }
        }
        assert!((1..100_000).contains(&doubts), "{doubts}");
    }

    #[test]
    fn the_short_formulas_are_right_unless_they_are_in_doubt() {
        check::<u32>(23, 127);
        check::<u64>(52, 1023);
    }
}
