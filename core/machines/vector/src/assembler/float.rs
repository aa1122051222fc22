//! The instructions of the floating-point coprocessor.
//!
//! A function returns `Ok(None)` when the operands do not suit the instruction.

use super::mnemonics::Shape;
use super::operands::Operand::{self, Address, Float as Register, Integer};
use super::registers::ZERO;
use super::scalar::{op, unsupported};
use super::{Assembler, NOP};
use crate::{Code, Float, Op, Precision, Rare};
use lockstep_asm::{Parsed, Token};
use lockstep_protocol::msg;

/// The coprocessor has so many condition flags.
const FLAGS: i64 = 8;

/// The operation `d = a op b` on floating-point registers.
fn float_op(float: Float, precision: Precision, d: u8, a: u8, b: u8) -> Op {
    let code = Code::Rare(Rare::Float(float, precision));
    Op {
        code,
        d,
        a,
        b,
        ..NOP
    }
}

/// The operation with its constant, whose bits take up two of its fields.
fn with_constant(op: Op, value: f64) -> Op {
    Op {
        immediate: value.to_bits() as u32,
        target: (value.to_bits() >> 32) as u32,
        weight: 2,
        ..op
    }
}

/// The operation with its condition flag, which is flag 0 if the operand is left out.
fn with_flag(op: Op, flag: &[Operand]) -> Option<Op> {
    let number = match flag {
        [] => 0,
        [flag] => flag.as_constant()?.offset,
        _ => return None,
    };
    if !(0..FLAGS).contains(&number) {
        return None;
    }
    Some(Op {
        immediate: number as u32,
        ..op
    })
}

impl<'a> Assembler<'a> {
    pub(super) fn float(
        &mut self,
        float: Float,
        mnemonic: &Token,
        operands: &[Operand<'a>],
    ) -> Parsed<Option<Op>> {
        // In DLX these move doubles, but MIPS64 has them for integers of 64 bits.
        let has_float = operands
            .iter()
            .any(|operand| matches!(operand, Register(_)));
        if mnemonic.is_one_of(&["LD", "SD"]) && !has_float {
            return Err(unsupported(mnemonic));
        }
        let is_double = mnemonic.word.ends_with('D') || mnemonic.word.ends_with("DC1");
        let precision = if is_double {
            Precision::Double
        } else {
            Precision::Single
        };
        let op = |d, a, b| float_op(float, precision, d, a, b);
        // Each arm also gives the registers that hold numbers of this precision.
        let (op, registers) = match (float, operands) {
            (
                Float::Load | Float::Store,
                [Register(d), Address(address)] | [Address(address), Register(d)],
            ) => {
                let access = self.with_address(op(*d, 0, 0), address, precision.bytes())?;
                (access, vec![*d])
            }
            (Float::Constant, &[Register(d), Operand::Real(value)]) => {
                (with_constant(op(d, 0, 0), value), vec![d])
            }
            (Float::Constant, [Register(d), Address(whole)]) if whole.base.is_none() => (
                with_constant(op(*d, 0, 0), self.known(whole)? as f64),
                vec![*d],
            ),
            (
                Float::Add | Float::Subtract | Float::Multiply | Float::Divide,
                &[Register(d), Register(a), Register(b)],
            ) => (op(d, a, b), vec![d, a, b]),
            (
                Float::Move | Float::Abs | Float::Negate | Float::Sqrt,
                &[Register(d), Register(a)],
            ) => (op(d, a, a), vec![d, a]),
            (
                Float::Truncate | Float::Round | Float::Floor | Float::Ceil,
                &[Register(d), Register(a)],
            ) => (op(d, a, a), vec![a]),
            (Float::Less | Float::AtMost | Float::Equal, [flag @ .., Register(a), Register(b)]) => {
                let Some(comparison) = with_flag(op(*a, *a, *b), flag) else {
                    return Ok(None);
                };
                (comparison, vec![*a, *b])
            }
            _ => return Ok(None),
        };
        self.note_precision(&registers, precision, mnemonic)?;
        Ok(Some(op))
    }

    /// A conversion whose result has the given precision.
    pub(super) fn convert(
        &mut self,
        float: Float,
        precision: Precision,
        mnemonic: &Token,
        operands: &[Operand],
    ) -> Parsed<Option<Op>> {
        let &[Register(d), Register(a)] = operands else {
            return Ok(None);
        };
        self.note_precision(&[d], precision, mnemonic)?;
        Ok(Some(float_op(float, precision, d, a, 0)))
    }

    pub(super) fn coprocessor_move(&mut self, shape: Shape, operands: &[Operand]) -> Option<Op> {
        match (shape, operands) {
            (Shape::ToCoprocessor, &[Integer(a), Register(d)]) => Some(Op {
                code: Code::Rare(Rare::ToFloat),
                d,
                a,
                ..NOP
            }),
            (Shape::FromCoprocessor, &[Integer(d), Register(a)]) => {
                Some(op(Code::Rare(Rare::FromFloat), d, a, ZERO))
            }
            // VMIPS reaches the vector length with the same two instructions.
            _ => self.move_length(operands),
        }
    }

    pub(super) fn branch_on_flag(
        &self,
        taken_if: bool,
        operands: &[Operand],
    ) -> Parsed<Option<Op>> {
        let code = Code::Rare(Rare::BranchOnFlag { taken_if });
        let branch = op(code, ZERO, ZERO, ZERO);
        if let [flag @ .., label] = operands
            && let Some(branch) = with_flag(branch, flag)
        {
            return self.with_target(branch, label);
        }
        Ok(None)
    }

    /// Notes how the lab should show these registers, and checks that doubles are in even ones.
    fn note_precision(
        &mut self,
        registers: &[u8],
        precision: Precision,
        mnemonic: &Token,
    ) -> Parsed<()> {
        let is_double = precision == Precision::Double;
        for register in registers {
            if let Some(named) = self.listing.floats.get_mut(register) {
                named.precision = precision;
            }
        }
        if is_double && registers.iter().any(|register| register % 2 == 1) {
            return Err(mnemonic.error(msg!("vector.error.odd")));
        }
        Ok(())
    }
}
