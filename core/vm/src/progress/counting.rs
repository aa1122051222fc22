//! How many rounds a loop has left, if its test compares a counter that moves by a fixed stride with a bound.

use super::Witness;
use crate::image::{Callee, Code, Opcode, Value};
use crate::inspect::Whereabouts;
use lockstep_cc::arithmetic::{advance, checked, converted};
use lockstep_cc::ir::{Binary, Scalar};

/// Of the operations in a bound.
const DEEPEST: u32 = 6;

/// Bits, and what each round adds to them.
type Moving = (u64, i64);

pub(super) struct Loop<'a> {
    witness: &'a Witness<'a>,
    pub first: usize,
    /// Its test, which jumps back.
    last: usize,
}

/// Where a jump or a branch may go: the nearer to the start, and the further.
fn targets(code: &Code) -> Option<(usize, usize)> {
    let other = if code.op == Opcode::Jump {
        code.x
    } else {
        code.op.as_branch().map(|_| code.y)?
    };
    Some((code.x.min(other) as usize, code.x.max(other) as usize))
}

impl<'a> Loop<'a> {
    pub fn ending_at(last: usize, witness: &'a Witness<'a>) -> Option<Self> {
        let (first, _) = targets(&witness.image.code[last])?;
        (first <= last).then_some(Self {
            witness,
            first,
            last,
        })
    }

    pub fn has_other_exit(&self) -> bool {
        let leaves = |code: &Code| {
            code.op == Opcode::Return || targets(code).is_some_and(|to| to.1 > self.last)
        };
        self.witness.image.code[self.first..self.last]
            .iter()
            .any(leaves)
    }

    pub fn rounds_left(&self) -> Option<u64> {
        let code = &self.witness.image.code[self.last];
        let (test, scalar) = code.op.as_branch()?;
        let side = |register| self.evaluate(Value { register, scalar }, self.last, DEEPEST);
        let ((a, a_stride), (b, b_stride)) = (side(code.a)?, side(code.b)?);
        let whole = |bits| converted(scalar, Scalar::I64, bits) as i64;
        let (gap, closing) = (
            whole(b).checked_sub(whole(a))?,
            a_stride.checked_sub(b_stride)?,
        );
        let rounds = match (test, code.x as usize == self.first) {
            (Binary::Lt, true) if closing > 0 => gap.checked_add(closing - 1)? / closing,
            // An unsigned counter is never below 0.
            (Binary::Lt, false)
                if closing < 0 && (scalar.is_signed() || (b, b_stride) != (0, 0)) =>
            {
                gap.checked_div(closing)?.checked_add(1)?
            }
            (Binary::Eq, false) if gap.checked_rem(closing)? == 0 && gap / closing >= 0 => {
                gap / closing
            }
            _ => return None,
        };
        Some(rounds.max(1) as u64)
    }

    /// What instruction `at` would read. Temporaries share registers, so they are worked out again.
    fn evaluate(&self, value: Value, at: usize, depth: u32) -> Option<Moving> {
        let (Witness { image, read, .. }, depth) = (self.witness, depth.checked_sub(1)?);
        let writes = |pc: usize| {
            let is_same = |to: Value| {
                (to.register, to.scalar.is_wide()) == (value.register, value.scalar.is_wide())
            };
            image.result_of(&image.code[pc]).is_some_and(is_same)
        };
        let (mut count, mut write, mut latest, mut is_straight) = (0, 0, None, true);
        for pc in self.first..self.last {
            let is_near = pc < at && image.places[pc].statement == image.places[at].statement;
            is_straight &= !is_near || targets(&image.code[pc]).is_none();
            if writes(pc) {
                (count, write, latest) = (count + 1, pc, is_near.then_some(pc).or(latest));
            }
        }
        let code = &image.code[write];
        match (count, code.op.as_binary()) {
            (0, _) => Some((read(value), 0)),
            (1, Some((operation @ (Binary::Add | Binary::Sub), scalar)))
                if code.a == code.d && !scalar.is_float() =>
            {
                let stride = self.fixed(
                    Value {
                        register: code.b,
                        scalar,
                    },
                    write,
                    depth,
                )?;
                let stride = if scalar.is_wide() {
                    stride as i64
                } else {
                    (stride as i32).into()
                };
                Some((
                    read(value),
                    if operation == Binary::Add {
                        stride
                    } else {
                        stride.checked_neg()?
                    },
                ))
            }
            _ => self.result(latest.filter(|_| is_straight)?, depth),
        }
    }

    fn fixed(&self, value: Value, at: usize, depth: u32) -> Option<u64> {
        let (bits, stride) = self.evaluate(value, at, depth)?;
        (stride == 0).then_some(bits)
    }

    fn result(&self, at: usize, depth: u32) -> Option<Moving> {
        let (image, code) = (self.witness.image, &self.witness.image.code[at]);
        let operand = |register, scalar| self.evaluate(Value { register, scalar }, at, depth);
        if let Some((operation, scalar)) = code.op.as_binary() {
            let ((a, a_stride), (b, b_stride)) =
                (operand(code.a, scalar)?, operand(code.b, scalar)?);
            let is_linear = a_stride == 0
                || matches!(operation, Binary::Add | Binary::Sub) && !scalar.is_float();
            return checked(operation, scalar, a, b)
                .zip((is_linear && b_stride == 0).then_some(a_stride));
        }
        if let Some((from, to)) = code.op.as_conversion() {
            return operand(code.a, from).map(|(bits, stride)| (converted(from, to, bits), stride));
        }
        let fixed = |register, scalar| self.fixed(Value { register, scalar }, at, depth);
        let (access, pointer) = match code.op {
            // As `v.size()`, which only reads a member.
            Opcode::Call => {
                let call = &image.calls[code.x as usize];
                let (Callee::Routine(routine), [this]) = (call.callee, &call.arguments[..]) else {
                    return None;
                };
                let routine = &image.routines[routine as usize];
                let [load, end, ..] = &image.code[routine.entry as usize..] else {
                    return None;
                };
                let is_getter = (end.op, end.a, load.a, load.b)
                    == (
                        Opcode::Return,
                        load.d,
                        routine.parameters.first()?.register,
                        0,
                    );
                (is_getter.then_some(load)?, this.register)
            }
            _ => (code, code.a),
        };
        matches!(access.op, Opcode::Address | Opcode::Load4 | Opcode::Load8).then_some(())?;
        let displacement = access.displacement(fixed(access.b, Scalar::U32)? as u32);
        let address = advance(fixed(pointer, Scalar::U64)?, displacement, 1);
        let load = || {
            Whereabouts::Memory(address, self.witness.lane).read(
                self.witness.memory,
                0,
                access.scalar,
            )
        };
        Some((
            if access.op == Opcode::Address {
                address
            } else {
                load()?
            },
            0,
        ))
    }
}
