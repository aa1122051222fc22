//! Works out how many rounds a loop has left, from the code and the registers as they are now.
//!
//! This is induction-variable analysis, done backwards from the loop's test. A register that the
//! loop never writes is constant. One whose only write adds a constant to it is a counter. Any
//! other is a temporary of the test, and is evaluated again from the instruction that wrote it. If
//! both sides of the test come out as `value + stride × rounds`, a division gives the answer.

use super::Witness;
use crate::image::{Callee, Code, Opcode, Value};
use crate::inspect::Whereabouts;
use lockstep_cc::arithmetic::{advance, checked, converted};
use lockstep_cc::ir::{Binary, Scalar};

/// How many operations deep a bound is followed.
const DEEPEST: u32 = 6;

/// A value that changes by the same amount in every round.
#[derive(Clone, Copy, PartialEq)]
struct Linear {
    bits: u64,
    stride: i64,
}

impl Linear {
    fn constant(bits: u64) -> Self {
        Self { bits, stride: 0 }
    }
}

pub(super) struct Loop<'a> {
    witness: &'a Witness<'a>,
    /// Its first instruction.
    pub first: usize,
    /// Its test, which jumps back.
    last: usize,
}

/// Where a jump or a branch may go.
struct Targets {
    earlier: usize,
    later: usize,
}

fn targets(code: &Code) -> Option<Targets> {
    let other = match code.op {
        Opcode::Jump => code.x,
        op if op.as_branch().is_some() => code.y,
        _ => return None,
    };
    Some(Targets {
        earlier: code.x.min(other) as usize,
        later: code.x.max(other) as usize,
    })
}

impl<'a> Loop<'a> {
    /// Returns the loop that instruction `last` closes, if it is a jump backwards.
    pub fn ending_at(last: usize, witness: &'a Witness<'a>) -> Option<Self> {
        let first = targets(&witness.image.code[last])?.earlier;
        if first > last {
            return None;
        }
        Some(Self {
            witness,
            first,
            last,
        })
    }

    pub fn has_other_exit(&self) -> bool {
        let leaves = |code: &Code| {
            code.op == Opcode::Return || targets(code).is_some_and(|to| to.later > self.last)
        };
        let body = &self.witness.image.code[self.first..self.last];
        body.iter().any(leaves)
    }

    pub fn rounds_left(&self) -> Option<u64> {
        let code = &self.witness.image.code[self.last];
        let (test, scalar) = code.op.as_branch()?;
        let left = self.evaluate(Value::new(code.a, scalar), self.last, DEEPEST)?;
        let right = self.evaluate(Value::new(code.b, scalar), self.last, DEEPEST)?;
        let number = |side: Linear| converted(scalar, Scalar::I64, side.bits) as i64;
        let gap = number(right).checked_sub(number(left))?;
        let closing = left.stride.checked_sub(right.stride)?;
        let repeats_if_true = code.x as usize == self.first;
        // An unsigned counter is never below 0.
        let can_be_less = scalar.is_signed() || right != Linear::constant(0);
        let rounds = match test {
            // while (left < right)
            Binary::Lt if repeats_if_true && closing > 0 => gap.checked_add(closing - 1)? / closing,
            // while (left >= right)
            Binary::Lt if !repeats_if_true && closing < 0 && can_be_less => {
                gap.checked_div(closing)?.checked_add(1)?
            }
            // while (left != right)
            Binary::Eq
                if !repeats_if_true && gap.checked_rem(closing)? == 0 && gap / closing >= 0 =>
            {
                gap / closing
            }
            _ => return None,
        };
        Some(rounds.max(1) as u64)
    }

    /// Returns what instruction `at` would read from a register.
    fn evaluate(&self, value: Value, at: usize, depth: u32) -> Option<Linear> {
        let depth = depth.checked_sub(1)?;
        let Witness { image, read, .. } = self.witness;
        let writes_it = |&pc: &usize| {
            image
                .result_of(&image.code[pc])
                .is_some_and(|result| result.is_same_register(value))
        };
        let writes: Vec<usize> = (self.first..self.last).filter(writes_it).collect();
        if writes.is_empty() {
            return Some(Linear::constant(read(value)));
        }
        if let [write] = writes[..]
            && is_increment(&image.code[write])
        {
            return Some(Linear {
                stride: self.stride_of(write, depth)?,
                bits: read(value),
            });
        }

        // Temporaries share registers, so this one may have been overwritten. It can be worked out
        // again if the statement reaches `at` with no branch.
        let is_in_statement =
            |&pc: &usize| pc < at && image.places[pc].statement == image.places[at].statement;
        let mut statement = (self.first..self.last).filter(is_in_statement);
        if statement.any(|pc| targets(&image.code[pc]).is_some()) {
            return None;
        }
        self.result(writes.into_iter().rfind(is_in_statement)?, depth)
    }

    /// Returns what the increment at `at` adds to its counter.
    fn stride_of(&self, at: usize, depth: u32) -> Option<i64> {
        let code = &self.witness.image.code[at];
        let (operation, scalar) = code.op.as_binary()?;
        let bits = self.invariant(Value::new(code.b, scalar), at, depth)?;
        let amount = if scalar.is_wide() {
            bits as i64
        } else {
            (bits as i32).into()
        };
        if operation == Binary::Add {
            Some(amount)
        } else {
            amount.checked_neg()
        }
    }

    /// Like [`Self::evaluate`], for a value that must be the same in every round.
    fn invariant(&self, value: Value, at: usize, depth: u32) -> Option<u64> {
        let Linear { bits, stride } = self.evaluate(value, at, depth)?;
        (stride == 0).then_some(bits)
    }

    /// Returns what instruction `at` would write.
    fn result(&self, at: usize, depth: u32) -> Option<Linear> {
        let code = &self.witness.image.code[at];
        if let Some((operation, scalar)) = code.op.as_binary() {
            let left = self.evaluate(Value::new(code.a, scalar), at, depth)?;
            let right = self.invariant(Value::new(code.b, scalar), at, depth)?;
            if left.stride != 0 && !is_integer_sum(operation, scalar) {
                return None;
            }
            let bits = checked(operation, scalar, left.bits, right)?;
            return Some(Linear { bits, ..left });
        }
        if let Some((from, to)) = code.op.as_conversion() {
            let operand = self.evaluate(Value::new(code.a, from), at, depth)?;
            let bits = converted(from, to, operand.bits);
            return Some(Linear { bits, ..operand });
        }
        let (access, pointer) = match code.op {
            Opcode::Call => self.getter(code)?,
            _ => (code, code.a),
        };
        self.access(access, pointer, at, depth)
            .map(Linear::constant)
    }

    /// Sees through a call such as `v.size()`, which only reads a member. Returns the callee's
    /// load, and the caller's register for `this`.
    fn getter(&self, code: &Code) -> Option<(&'a Code, u32)> {
        let image = self.witness.image;
        let call = &image.calls[code.x as usize];
        let (Callee::Routine(routine), [this]) = (call.callee, &call.arguments[..]) else {
            return None;
        };
        let routine = image.routine(routine);
        let [load, end, ..] = &image.code[routine.entry as usize..] else {
            return None;
        };
        let reads_member = load.a == routine.parameters.first()?.register && load.b == 0;
        let returns_it = end.op == Opcode::Return && end.a == load.d;
        if !reads_member || !returns_it {
            return None;
        }
        Some((load, this.register))
    }

    /// Returns the address or the value that an access gives, if it is at the same place in every
    /// round.
    fn access(&self, code: &Code, pointer: u32, at: usize, depth: u32) -> Option<u64> {
        if !matches!(code.op, Opcode::Address | Opcode::Load4 | Opcode::Load8) {
            return None;
        }
        let index = self.invariant(Value::new(code.b, Scalar::U32), at, depth)?;
        let base = self.invariant(Value::new(pointer, Scalar::U64), at, depth)?;
        let address = advance(base, code.displacement(index as u32), 1);
        if code.op == Opcode::Address {
            return Some(address);
        }
        let place = Whereabouts::Memory {
            pointer: address,
            lane: self.witness.lane,
        };
        place.read(self.witness.memory, 0, code.scalar)
    }
}

fn is_integer_sum(operation: Binary, scalar: Scalar) -> bool {
    matches!(operation, Binary::Add | Binary::Sub) && !scalar.is_float()
}

/// Whether the instruction is `i += n` or `i -= n`, on integers.
fn is_increment(code: &Code) -> bool {
    let binary = code.op.as_binary();
    code.a == code.d && binary.is_some_and(|(operation, scalar)| is_integer_sum(operation, scalar))
}
