//! Functions of numbers alone, for any number of lanes.

use crate::image::{Call, Math};
use crate::interpreter::Thread;
use lockstep_cc::arithmetic::converted;
use lockstep_cc::ir::Scalar;

pub fn compute<const N: usize>(math: Math, call: &Call, thread: &mut Thread<N>) {
    let Some(result) = call.result else { return };
    let is_single = result.scalar.size() == 4;
    let rounded = |value: f64| float_bits(value, is_single);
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
        let computed = match math {
            Math::Unary(_, function) => rounded(function(real(0))),
            Math::Binary(_, function) => rounded(function(real(0), real(1))),
            // Going through a double would round twice.
            Math::Fma if is_single => {
                let sum = libm::fmaf(real(0) as f32, real(1) as f32, real(2) as f32);
                sum.to_bits().into()
            }
            Math::Fma => rounded(libm::fma(real(0), real(1), real(2))),
            Math::Nan => rounded(f64::NAN),
            Math::Bits(function) => {
                let (bits, scalar) = argument(0);
                function(bits, 8 * scalar.size())
            }
        };
        thread.set(result, lane, computed);
    }
}

/// Returns the bits of the value as a float or as a double.
#[inline(always)]
pub(super) fn float_bits(value: f64, is_single: bool) -> u64 {
    if is_single {
        (value as f32).to_bits().into()
    } else {
        value.to_bits()
    }
}
