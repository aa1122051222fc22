//! Functions of numbers alone, for any number of lanes.

use crate::image::{Call, Math};
use crate::interpreter::{Thread, processor};
use lockstep_cc::arithmetic::{converted, is_nan, settled};
use lockstep_cc::ir::Scalar;

pub fn compute<const N: usize>(math: Math, call: &Call, thread: &mut Thread<N>) {
    let Some(result) = call.result else { return };
    let is_single = result.scalar.size() == 4;
    let scalar = if is_single { Scalar::F32 } else { Scalar::F64 };
    let rounded = |value: f64| float_bits(value, is_single);
    let is_hosts_single = N == 1 && is_single;
    let single_form = if is_hosts_single {
        in_single(math.name())
    } else {
        None
    };
    for lane in crate::lanes(thread.mask) {
        let argument = |index: usize| match call.arguments.get(index) {
            Some(&value) => (thread.get(value, lane), value.scalar),
            None => (0, Scalar::U32),
        };
        let real = |index: usize| match argument(index) {
            (bits, Scalar::F32) => f32::from_bits(bits as u32).into(),
            (bits, Scalar::F64) => f64::from_bits(bits),
            (bits, scalar) => f64::from_bits(converted(scalar, Scalar::F64, bits)),
        };
        let single = |index: usize| real(index) as f32;
        let mut computed = match math {
            Math::Binary("atan2", _) if is_hosts_single => {
                libm::atan2f(single(0), single(1)).to_bits().into()
            }
            Math::Unary(_, function) => match single_form {
                Some(function) => function(single(0)).to_bits().into(),
                None => rounded(function(real(0))),
            },
            Math::Binary(_, function) => rounded(function(real(0), real(1))),
            // Going through a double would round twice.
            Math::Fma if is_single => libm::fmaf(single(0), single(1), single(2)).to_bits().into(),
            Math::Fma => rounded(libm::fma(real(0), real(1), real(2))),
            Math::Nan => rounded(f64::NAN),
            Math::Bits(function) => {
                let (bits, scalar) = argument(0);
                function(bits, 8 * scalar.size())
            }
        };
        if is_nan(scalar, computed) && !sets_sign(math) {
            let other = match math.name() {
                // glibc's NaN for these is positive.
                "asin" | "acos" | "log10" | "tgamma" if N == 1 => f64::NAN,
                _ if real(1).is_nan() => real(1),
                _ => real(2),
            };
            computed = settled(
                processor::<N>(),
                scalar,
                computed,
                rounded(real(0)),
                rounded(other),
            );
        }
        thread.set(result, lane, computed);
    }
}

/// Whether the function chooses the sign of its result, even for a NaN.
fn sets_sign(math: Math) -> bool {
    matches!(math, Math::Nan | Math::Bits(_)) || matches!(math.name(), "abs" | "fabs" | "copysign")
}

/// Finds the `float` form of a function that glibc computes in single precision, by much the same
/// method as `libm`.
fn in_single(name: &str) -> Option<fn(f32) -> f32> {
    Some(match name {
        "expm1" => libm::expm1f,
        "log1p" => libm::log1pf,
        "acos" => libm::acosf,
        "atan" => libm::atanf,
        "sinh" => libm::sinhf,
        "cosh" => libm::coshf,
        "tanh" => libm::tanhf,
        "asinh" => libm::asinhf,
        "acosh" => libm::acoshf,
        "atanh" => libm::atanhf,
        "erf" => libm::erff,
        "erfc" => libm::erfcf,
        "lgamma" => libm::lgammaf,
        _ => return None,
    })
}

/// Returns the bits of the value as a float or as a double.
#[inline(always)]
fn float_bits(value: f64, is_single: bool) -> u64 {
    if is_single {
        (value as f32).to_bits().into()
    } else {
        value.to_bits()
    }
}
