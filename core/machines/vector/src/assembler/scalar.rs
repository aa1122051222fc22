//! Reads an instruction, and assembles it if it works on integers.
//!
//! A pseudo-instruction becomes one operation, whose weight is the number of machine instructions
//! that it stands for. As in the manual, `d` is the register that is written, and `a` and `b` are
//! read. A function returns `Ok(None)` when the operands do not suit the instruction.

use super::data::too_wide;
use super::mnemonics::{self, Shape, Vector};
use super::operands::Address;
use super::operands::Operand::{self, Integer};
use super::registers::{RA, ZERO, lacks_dollar, written};
use super::slips::missing_dollar;
use super::{Assembler, NOP};
use crate::{Code, Op, Rare, Signedness, Spacing, TEXT_START};
use lockstep_asm::{Line, Parsed, Token};
use lockstep_parts::formula::Comparison;
use lockstep_protocol::{Diagnostic, msg};
use std::ops::RangeInclusive;

/// The values that a register holds, as signed or as unsigned numbers.
const WORD: RangeInclusive<i64> = i32::MIN as i64..=u32::MAX as i64;
/// The values that a machine instruction has room for, likewise.
const IMMEDIATE: RangeInclusive<i64> = -0x8000..=0xFFFF;
/// The offsets that a load or a store has room for.
const OFFSET: RangeInclusive<i64> = -0x8000..=0x7FFF;
/// No program has this many instructions, so a label that lies further on is one of data.
const MAX_INSTRUCTIONS: i64 = 1 << 24;

pub fn unsupported(word: &Token) -> Diagnostic {
    let problem = msg!("vector.error.unsupported", text = word.text);
    word.place.fault("unsupported", problem)
}

/// The error for operands that do not suit their instruction.
fn misfit(mnemonic: &Token) -> Diagnostic {
    let mut keywords = mnemonics::keywords().into_iter();
    let usage = match keywords.find(|keyword| keyword.word == mnemonic.word) {
        Some(keyword) => keyword.help,
        None => msg!("vector.help.syscall"),
    };
    mnemonic.error(msg!("vector.error.operands", usage))
}

/// The operation `d = a op b`.
pub fn op(code: Code, d: u8, a: u8, b: u8) -> Op {
    Op {
        code,
        d: written(d),
        a,
        b,
        ..NOP
    }
}

fn weighted(op: Op, weight: u8) -> Op {
    Op { weight, ..op }
}

/// Whether the machine has an instruction for this that takes a number in place of a register.
fn has_immediate_form(code: Code) -> bool {
    !matches!(
        code,
        Code::Multiply
            | Code::Rare(Rare::Quotient(_) | Rare::Remainder(_))
            | Code::BranchEqual
            | Code::BranchUnequal
    )
}

impl<'a> Assembler<'a> {
    pub(super) fn instruction(&mut self, line: &mut Line<'a>) -> Parsed<Op> {
        let mnemonic = line.name()?;
        let Some(shape) = mnemonics::find(&mnemonic.word) else {
            return Err(self.unknown_mnemonic(&mnemonic));
        };
        if let Shape::Vector(Vector::Configure) = shape {
            line.skip_rest();
        }
        if !shape.takes_address() {
            self.read_n_as_count(line);
        }
        let first_operand = line.at;
        let result = self.operation(shape, &mnemonic, line);
        // A register without its dollar sign explains the error better than its own message does.
        let is_bare_register = |token: &&Token| lacks_dollar(token) && !self.is_defined(token);
        if result.is_err()
            && !matches!(shape, Shape::Vector(_))
            && let Some(token) = line.tokens[first_operand..].iter().find(is_bare_register)
        {
            return Err(missing_dollar(token));
        }
        result
    }

    fn unknown_mnemonic(&self, mnemonic: &Token) -> Diagnostic {
        if mnemonics::is_unsupported(&mnemonic.word) {
            return unsupported(mnemonic);
        }
        // The first pass's errors are dropped, so it need not look for a suggestion.
        let keywords = if self.final_pass {
            mnemonics::keywords()
        } else {
            Vec::new()
        };
        let known = keywords.iter().map(|keyword| &*keyword.word);
        lockstep_asm::unknown(mnemonic, msg!("array.error.instruction"), known)
    }

    fn operation(&mut self, shape: Shape, mnemonic: &Token, line: &mut Line<'a>) -> Parsed<Op> {
        let operands = &self.operands(line)?[..];
        let op = match shape {
            Shape::Alu(_)
            | Shape::OnZero(_)
            | Shape::Move
            | Shape::Upper
            | Shape::Divide { .. } => self.arithmetic(shape, mnemonic, operands)?,
            Shape::Pair(_) | Shape::From(_) | Shape::To(_) | Shape::Plain(_) => {
                on_registers(shape, operands)
            }
            Shape::Address | Shape::Memory(_) => self.memory_access(shape, operands)?,
            Shape::Branch {
                comparison,
                signedness,
            } => self.branch(comparison, signedness, mnemonic, operands)?,
            Shape::Jump { links } => self.jump(links, operands)?,
            Shape::BranchOnFlag { taken_if } => self.branch_on_flag(taken_if, operands)?,
            Shape::Float(float) => self.float(float, mnemonic, operands)?,
            Shape::Convert(float, precision) => {
                self.convert(float, precision, mnemonic, operands)?
            }
            Shape::ToCoprocessor | Shape::FromCoprocessor => self.coprocessor_move(shape, operands),
            Shape::Vector(shape) => self.vector(shape, mnemonic, operands)?,
        };
        op.ok_or_else(|| misfit(mnemonic))
    }

    /// An instruction whose last operand may be a register or a number.
    fn arithmetic(
        &self,
        shape: Shape,
        mnemonic: &Token,
        operands: &[Operand],
    ) -> Parsed<Option<Op>> {
        let (operation, last) = match (shape, operands) {
            (Shape::Alu(code), [Integer(d), Integer(a), last] | [Integer(d @ a), last]) => {
                let weight = if matches!(code, Code::Rare(_)) { 2 } else { 1 };
                (weighted(op(code, *d, *a, ZERO), weight), last)
            }
            (Shape::Divide(signedness), [Integer(d), Integer(a), last]) => {
                let code = Code::Rare(Rare::Quotient(signedness));
                (weighted(op(code, *d, *a, ZERO), 2), last)
            }
            (Shape::OnZero(Code::Abs), &[Integer(d), Integer(a)]) => {
                return Ok(Some(weighted(op(Code::Abs, d, a, ZERO), 3)));
            }
            (Shape::OnZero(code), [Integer(d), last]) => (op(code, *d, ZERO, ZERO), last),
            (Shape::Move, [Integer(d), last]) => (op(Code::Add, *d, ZERO, ZERO), last),
            (Shape::Upper, [Integer(d), half @ Operand::Address(_)]) => {
                return self.load_upper(*d, half, mnemonic);
            }
            _ => return Ok(on_registers(shape, operands)),
        };
        self.with_last(operation, last, mnemonic)
    }

    fn load_upper(&self, d: u8, half: &Operand, mnemonic: &Token) -> Parsed<Option<Op>> {
        match self.with_last(op(Code::Add, d, ZERO, ZERO), half, mnemonic)? {
            // Only a number that fits in one instruction is a half.
            Some(load) if load.weight == 1 => Ok(Some(Op {
                immediate: load.immediate << 16,
                ..load
            })),
            _ => Ok(None),
        }
    }

    /// The operation with its last operand, which is a register or a number.
    fn with_last(&self, op: Op, last: &Operand, mnemonic: &Token) -> Parsed<Option<Op>> {
        if let Integer(b) = *last {
            return Ok(Some(Op { b, ..op }));
        }
        let Some(number) = last.as_constant() else {
            return Ok(None);
        };
        let value = self.known(number)?;
        if !WORD.contains(&value) {
            return Err(too_wide(mnemonic.place, value as f64, 32));
        }
        // A real assembler would first build the number in `$at`, in one instruction or in two.
        let is_long = number.labelled || !IMMEDIATE.contains(&value);
        let extra = if is_long {
            if op.a == ZERO { 1 } else { 2 }
        } else if has_immediate_form(op.code) || value == 0 {
            0
        } else {
            1
        };
        Ok(Some(Op {
            immediate: value as u32,
            weight: op.weight + extra,
            ..op
        }))
    }

    fn memory_access(&mut self, shape: Shape, operands: &[Operand<'a>]) -> Parsed<Option<Op>> {
        let stores = matches!(
            shape,
            Shape::Memory(Code::StoreWord | Code::StoreHalf | Code::StoreByte)
        );
        let (register, address) = match operands {
            [Integer(register), Operand::Address(address)] => (*register, address),
            // DLX writes a store's address first.
            [Operand::Address(address), Integer(register)] if stores => (*register, address),
            _ => return Ok(None),
        };
        let code = match shape {
            Shape::Memory(_) if address.spacing != Spacing::Unit => return Ok(None),
            Shape::Memory(code) => code,
            _ => Code::Add,
        };
        // A store reads its `d`, so there `$zero` must stay `$zero`.
        let d = if stores { register } else { written(register) };
        self.with_address(Op { code, d, ..NOP }, address, 4)
            .map(Some)
    }

    /// The operation with its place in memory, where an element has `size` bytes.
    pub(super) fn with_address(&mut self, op: Op, address: &Address<'a>, size: u32) -> Parsed<Op> {
        let offset = self.locate(address, size)?;
        // A far address takes one instruction for its upper half, and another to add any base.
        let is_far = address.labelled || !OFFSET.contains(&offset);
        let weight = match address.base {
            _ if !is_far => 1,
            None => 2,
            Some(_) => 3,
        };
        Ok(Op {
            a: address.base.unwrap_or(ZERO),
            immediate: offset as u32,
            weight,
            ..op
        })
    }

    fn branch(
        &self,
        comparison: Comparison,
        signedness: Signedness,
        mnemonic: &Token,
        operands: &[Operand],
    ) -> Parsed<Option<Op>> {
        let compares_with_zero = mnemonic.word.ends_with('Z');
        let (a, other, label) = match operands {
            [Integer(a), label] if compares_with_zero => (*a, &Integer(ZERO), label),
            [Integer(a), other, label] if !compares_with_zero => (*a, other, label),
            _ => return Ok(None),
        };
        let (code, weight) = match comparison {
            Comparison::Equal => (Code::BranchEqual, 1),
            Comparison::Unequal => (Code::BranchUnequal, 1),
            _ if compares_with_zero => (Code::Rare(Rare::Branch(comparison, signedness)), 1),
            // The machine can order two registers only with an `slt` before the branch.
            _ => (Code::Rare(Rare::Branch(comparison, signedness)), 2),
        };
        let branch = weighted(op(code, ZERO, a, ZERO), weight);
        match self.with_last(branch, other, mnemonic)? {
            Some(branch) => self.with_target(branch, label),
            None => Ok(None),
        }
    }

    fn jump(&self, links: bool, operands: &[Operand]) -> Parsed<Option<Op>> {
        let link = if links { RA } else { ZERO };
        match operands {
            &[Integer(d), Integer(a)] if links => Ok(Some(op(Code::JumpRegister, d, a, ZERO))),
            &[Integer(a)] => Ok(Some(op(Code::JumpRegister, link, a, ZERO))),
            [label] => self.with_target(op(Code::Jump, link, ZERO, ZERO), label),
            _ => Ok(None),
        }
    }

    /// The operation with the instruction that it jumps to.
    pub(super) fn with_target(&self, op: Op, label: &Operand) -> Parsed<Option<Op>> {
        let Some(address) = label.as_constant().filter(|address| address.labelled) else {
            return Ok(None);
        };
        let index = (self.known(address)? - i64::from(TEXT_START)) / 4;
        if !(0..MAX_INSTRUCTIONS).contains(&index) {
            return Ok(None);
        }
        Ok(Some(Op {
            target: index as u32,
            ..op
        }))
    }
}

/// An instruction that takes only registers. Most of these work on HI and LO.
fn on_registers(shape: Shape, operands: &[Operand]) -> Option<Op> {
    Some(match (shape, operands) {
        (Shape::Divide(signedness), &[Integer(a), Integer(b)]) => {
            op(Code::Rare(Rare::Divide(signedness)), ZERO, a, b)
        }
        (Shape::Pair(rare), &[Integer(a), Integer(b)]) => op(Code::Rare(rare), ZERO, a, b),
        (Shape::From(special), &[Integer(d)]) => op(Code::Add, d, special, ZERO),
        (Shape::To(special), &[Integer(a)]) => op(Code::Add, special, a, ZERO),
        (Shape::Plain(code), []) => op(code, ZERO, ZERO, ZERO),
        _ => return None,
    })
}
