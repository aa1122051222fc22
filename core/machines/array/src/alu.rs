//! The arithmetic unit: one operation, or one test, in every enabled PE.

use super::{FaultKind, Op};
use lockstep_parts::formula::{Comparison, Operator, is_whole};

/// The widest integer that an `f64` holds exactly, sign apart.
pub const EXACT_BITS: u32 = 54;

impl Op {
    pub fn is_integer(self) -> bool {
        !self.is_float() && !matches!(self, Self::Move | Self::Min | Self::Max | Self::Abs)
    }

    pub fn is_float(self) -> bool {
        matches!(
            self,
            Self::FloatAdd | Self::FloatSubtract | Self::FloatMultiply | Self::FloatDivide
        )
    }

    /// The result before it is fitted to the word.
    #[inline(always)]
    fn exact(self, a: f64, b: f64) -> f64 {
        match self {
            Self::Move => b,
            Self::Abs => b.abs(),
            Self::Add | Self::FloatAdd => a + b,
            Self::Subtract | Self::FloatSubtract => a - b,
            Self::Multiply | Self::FloatMultiply => a * b,
            Self::FloatDivide => a / b,
            Self::Divide => (a - Operator::Modulo.apply(a, b)) / b,
            Self::Modulo => Operator::Modulo.apply(a, b),
            Self::And => Operator::BitAnd.apply(a, b),
            Self::Or => (a as i64 | b as i64) as f64,
            Self::Xor => (a as i64 ^ b as i64) as f64,
            Self::ShiftLeft => libm::ldexp(a, b as i32).floor(),
            Self::ShiftRight => libm::ldexp(a, -b.min(64.0) as i32).floor(),
            Self::Min => Operator::Min.apply(a, b),
            Self::Max => Operator::Max.apply(a, b),
        }
    }

    /// The result in a word of `bits` bits. It is not finite if the operation faults, and
    /// [`Op::fault`] then says why.
    #[inline(always)]
    pub(super) fn apply(self, a: f64, b: f64, bits: u32) -> f64 {
        let result = self.exact(a, b);
        if self.is_integer() {
            let bound = (1u64 << (bits.min(EXACT_BITS) - 1)) as f64;
            // At the widest, the lower bound itself may be a rounded result.
            let fits =
                result < bound && (result > -bound || (result == -bound && bits < EXACT_BITS));
            if is_whole(a) && is_whole(b) && fits {
                result
            } else {
                f64::NAN
            }
        } else if self.is_float() && bits < 64 {
            f64::from(result as f32)
        } else {
            result
        }
    }

    /// Why this operation has no result for these operands.
    pub(super) fn fault(self, a: f64, b: f64) -> FaultKind {
        let ignores_first = matches!(self, Self::Move | Self::Abs);
        let operands = if ignores_first { [b, b] } else { [a, b] };
        if operands.iter().any(|operand| operand.is_nan()) {
            return FaultKind::MissingWord;
        }
        if self.is_integer()
            && let Some(fraction) = operands.into_iter().find(|&operand| !is_whole(operand))
        {
            return FaultKind::NotWhole(fraction);
        }
        if b == 0.0 && matches!(self, Self::Divide | Self::Modulo | Self::FloatDivide) {
            return FaultKind::DivideByZero;
        }
        FaultKind::Overflow(self.exact(a, b).clamp(f64::MIN, f64::MAX))
    }
}

/// The PEs that an instruction applies to: those whose mode has `bit`.
#[derive(Clone, Copy)]
pub struct Mask<'a> {
    pub mode: &'a [u8],
    pub bit: u8,
}

impl<'a> Mask<'a> {
    /// The PEs that are enabled inside `depth` nested `WHERE`s.
    pub fn at_depth(mode: &'a [u8], depth: usize) -> Self {
        Self {
            mode,
            bit: 1 << depth,
        }
    }

    pub fn enabled(&self) -> impl Iterator<Item = usize> {
        (0..self.mode.len()).filter(|&pe| self.mode[pe] & self.bit != 0)
    }
}

/// Writes `a op b` to `out`, or `a` where the PE is masked. `Err` is the first PE that faults.
pub fn compute(
    op: Op,
    bits: u32,
    a: &[f64],
    b: &[f64],
    mask: Mask,
    out: &mut [f64],
) -> Result<(), usize> {
    // The common operations each get a loop of their own, with no choice left inside it.
    macro_rules! sweep_by {
        ($($known:ident),+) => {
            match (op, bits) {
                $((Op::$known, 64) => sweep(a, b, mask, out, |a, b| Op::$known.apply(a, b, 64)),)+
                (Op::FloatAdd, _) => sweep(a, b, mask, out, |a, b| Op::FloatAdd.apply(a, b, 32)),
                (Op::Move, _) => sweep(a, b, mask, out, |_, b| b),
                _ => sweep(a, b, mask, out, |a, b| op.apply(a, b, bits)),
            }
        };
    }
    let all_finite = sweep_by!(FloatAdd, FloatSubtract, FloatMultiply, Abs, Add, Min, Max);
    if all_finite {
        return Ok(());
    }
    Err(mask.enabled().find(|&pe| !out[pe].is_finite()).unwrap_or(0))
}

/// Applies `operation` in every enabled PE, and returns whether all the results are finite.
#[inline(always)]
fn sweep(
    a: &[f64],
    b: &[f64],
    mask: Mask,
    out: &mut [f64],
    operation: impl Fn(f64, f64) -> f64,
) -> bool {
    let mut all_finite = true;
    for (((out, &a), &b), &mode) in out.iter_mut().zip(a).zip(b).zip(mask.mode) {
        *out = a;
        if mode & mask.bit != 0 {
            *out = operation(a, b);
            all_finite &= out.is_finite();
        }
    }
    all_finite
}

/// Calls `passed` with each PE and whether it is enabled and meets the test. `Err` is a PE with a
/// missing word.
pub fn test(
    comparison: Comparison,
    a: &[f64],
    b: &[f64],
    mask: Mask,
    mut passed: impl FnMut(usize, bool),
) -> Result<(), usize> {
    for (pe, ((&a, &b), &mode)) in a.iter().zip(b).zip(mask.mode).enumerate() {
        let enabled = mode & mask.bit != 0;
        if enabled && (a.is_nan() || b.is_nan()) {
            return Err(pe);
        }
        passed(pe, enabled && comparison.holds(a, b));
    }
    Ok(())
}
