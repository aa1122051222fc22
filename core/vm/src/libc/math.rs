//! Functions of numbers alone, for any number of lanes.

use crate::image::{Call, Math};
use crate::interpreter::Thread;
use lockstep_cc::arithmetic::converted;
use lockstep_cc::ir::Scalar;

pub fn compute<const N: usize>(math: Math, call: &Call, thread: &mut Thread<N>) {
    let Some(result) = call.result else { return };
    for lane in crate::lanes(thread.mask) {
        let bits = |index: usize| {
            call.arguments
                .get(index)
                .map_or((0, Scalar::U32), |&value| {
                    (thread.get(value, lane), value.scalar)
                })
        };
        let real = |index: usize| match bits(index) {
            (bits, Scalar::F32) => f32::from_bits(bits as u32).into(),
            (bits, Scalar::F64) => f64::from_bits(bits),
            (bits, scalar) => f64::from_bits(converted(scalar, Scalar::F64, bits)),
        };
        let single = result.scalar.size() == 4;
        let rounded = |value: f64| {
            if single {
                (value as f32).to_bits().into()
            } else {
                value.to_bits()
            }
        };
        let computed = match math {
            Math::Unary(_, function) => rounded(function(real(0))),
            Math::Binary(_, function) => rounded(function(real(0), real(1))),
            Math::Fma if single => libm::fmaf(real(0) as f32, real(1) as f32, real(2) as f32)
                .to_bits()
                .into(),
            Math::Fma => rounded(libm::fma(real(0), real(1), real(2))),
            Math::Nan => rounded(f64::NAN),
            Math::Bits(function) => function(bits(0).0, 8 * bits(0).1.size()),
        };
        thread.set(result, lane, computed);
    }
}
