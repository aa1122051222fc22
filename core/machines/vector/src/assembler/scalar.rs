//! Scalar instructions. A pseudo-instruction is one operation, weighted as the instructions that it stands for.

use super::mnemonics::{self, Shape};
use super::names::{lacks_dollar, not_register};
use super::operands::Operand::{self, Address, Float as F, Integer};
use super::{Assembler, NOP, operands};
use crate::{Code, Float, Op, Rare, SINK, Spacing, TEXT_START};
use lockstep_asm::{self as asm, Line, Parsed, Token};
use lockstep_parts::formula::Comparison;
use lockstep_protocol::{Diagnostic, msg};

const RA: u8 = 31;

pub fn written(register: u8) -> u8 {
    if register == 0 { SINK } else { register }
}

/// The error for operands that do not suit their instruction.
pub fn misfit(mnemonic: &Token) -> Diagnostic {
    let usage = mnemonics::keywords()
        .into_iter()
        .find(|keyword| keyword.word == mnemonic.word);
    mnemonic.error(msg!(
        "vector.error.operands",
        usage = usage.map_or(msg!("vector.help.syscall"), |keyword| keyword.help)
    ))
}

fn unsupported(mnemonic: &Token) -> Diagnostic {
    mnemonic.place.fault(
        "unsupported",
        msg!("vector.error.unsupported", text = mnemonic.text),
    )
}

impl<'a> Assembler<'a> {
    pub(super) fn instruction(&mut self, line: &mut Line<'a>) -> Parsed<Op> {
        let mnemonic = line.name()?;
        let Some(shape) = mnemonics::find(&mnemonic.word) else {
            if mnemonics::UNSUPPORTED
                .split_whitespace()
                .any(|word| word == mnemonic.word)
            {
                return Err(unsupported(&mnemonic));
            }
            let known = if self.final_pass {
                mnemonics::keywords()
            } else {
                Vec::new()
            };
            return Err(asm::unknown(
                &mnemonic,
                msg!("array.error.instruction"),
                known.iter().map(|keyword| &*keyword.word),
            ));
        };
        if let Shape::Vector(mnemonics::Vector::Configure) = shape {
            line.at = line.tokens.len();
        }
        if !shape.takes_address() {
            self.read_n_as_count(line);
        }
        let first = line.at;
        self.operation(shape, &mnemonic, line).map_err(|fault| {
            let is_slip = |token: &&Token| lacks_dollar(token) && self.symbol(token).is_none();
            match line.tokens[first..].iter().find(is_slip) {
                Some(token) if !matches!(shape, Shape::Vector(_)) => {
                    not_register(token, Some(format!("${}", token.text)))
                }
                _ => fault,
            }
        })
    }

    fn operation(&mut self, shape: Shape, mnemonic: &Token, line: &mut Line<'a>) -> Parsed<Op> {
        let operands = self.operands(line)?;
        let op = match shape {
            Shape::Vector(shape) => self.vector(shape, mnemonic, &operands),
            // In DLX these move doubles. MIPS64 has them for integers of 64 bits.
            Shape::Float(_)
                if ["LD", "SD"].contains(&mnemonic.word.as_str())
                    && !operands.iter().any(|operand| matches!(operand, F(_))) =>
            {
                Err(unsupported(mnemonic))
            }
            Shape::Float(float) => self.float(float, mnemonic, &operands),
            Shape::Coprocessor(_)
                if operands
                    .iter()
                    .any(|operand| matches!(operand, Operand::Length)) =>
            {
                Ok(self.length(&operands))
            }
            _ => self.scalar(shape, mnemonic, &operands),
        };
        op?.ok_or_else(|| misfit(mnemonic))
    }

    /// The operation with its last operand, which is a register or a number.
    fn with_last(&self, op: Op, last: &Operand, mnemonic: &Token) -> Parsed<Option<Op>> {
        Ok(match last {
            Integer(b) => Some(Op { b: *b, ..op }),
            Address(address @ operands::Address { base: None, .. }) => {
                let value = self.known(address)?;
                if !(i64::from(i32::MIN)..=u32::MAX.into()).contains(&value) {
                    return Err(mnemonic.place.fault(
                        "out-of-range",
                        msg!("vector.error.wide", value = value as f64, bits = 32),
                    ));
                }
                let short = !address.labelled && (-0x8000..=0xFFFF).contains(&value);
                let has_immediate_form = !matches!(
                    op.code,
                    Code::Multiply
                        | Code::Rare(Rare::Quotient(_) | Rare::Remainder(_))
                        | Code::BranchEqual
                        | Code::BranchUnequal
                );
                let extra = if short {
                    u8::from(!has_immediate_form && value != 0)
                } else {
                    1 + u8::from(op.a != 0)
                };
                Some(Op {
                    immediate: value as u32,
                    weight: op.weight + extra,
                    ..op
                })
            }
            _ => None,
        })
    }

    /// The operation with its place in memory. `size` is the bytes in each of its elements.
    pub(super) fn at(&mut self, op: Op, address: &operands::Address<'a>, size: u32) -> Parsed<Op> {
        let offset = self.locate(address, size)?;
        let far = address.labelled || !(-0x8000..0x8000).contains(&offset);
        let weight = 1 + u8::from(far) + u8::from(far && address.base.is_some());
        Ok(Op {
            a: address.base.unwrap_or(0),
            immediate: offset as u32,
            weight,
            ..op
        })
    }

    fn aimed(&self, op: Op, label: &Operand) -> Parsed<Option<Op>> {
        let Address(
            address @ operands::Address {
                base: None,
                labelled: true,
                ..
            },
        ) = label
        else {
            return Ok(None);
        };
        let target = u32::try_from((self.known(address)? - i64::from(TEXT_START)) / 4)
            .ok()
            .filter(|&target| target < 1 << 24);
        Ok(target.map(|target| Op { target, ..op }))
    }

    fn scalar(
        &mut self,
        shape: Shape,
        mnemonic: &Token,
        operands: &[Operand<'a>],
    ) -> Parsed<Option<Op>> {
        let op = |code, d: u8, a| Op {
            code,
            d: written(d),
            a,
            ..NOP
        };
        let rare = |rare, d, a| op(Code::Rare(rare), d, a);
        Ok(match (shape, operands) {
            (Shape::Alu(code), [Integer(d), Integer(a), last] | [Integer(d @ a), last]) => {
                let weight = if matches!(code, Code::Rare(_)) { 2 } else { 1 };
                return self.with_last(
                    Op {
                        weight,
                        ..op(code, *d, *a)
                    },
                    last,
                    mnemonic,
                );
            }
            (Shape::Divide(signed), [Integer(d), Integer(a), last]) => {
                return self.with_last(
                    Op {
                        weight: 2,
                        ..rare(Rare::Quotient(signed), *d, *a)
                    },
                    last,
                    mnemonic,
                );
            }
            (Shape::Divide(signed), [Integer(a), Integer(b)]) => Some(Op {
                b: *b,
                ..rare(Rare::Divide(signed), 0, *a)
            }),
            (Shape::Pair(pair), [Integer(a), Integer(b)]) => Some(Op {
                b: *b,
                ..rare(pair, 0, *a)
            }),
            (Shape::OnZero(Code::Abs), [Integer(d), Integer(a)]) => Some(Op {
                weight: 3,
                ..op(Code::Abs, *d, *a)
            }),
            (Shape::OnZero(code), [Integer(d), last]) => {
                return self.with_last(op(code, *d, 0), last, mnemonic);
            }
            (Shape::Move, [Integer(d), last]) => {
                return self.with_last(op(Code::Add, *d, 0), last, mnemonic);
            }
            (Shape::Upper, [Integer(d), last @ Address(_)]) => {
                let loaded = self
                    .with_last(op(Code::Add, *d, 0), last, mnemonic)?
                    .filter(|op| op.weight == 1);
                loaded.map(|op| Op {
                    immediate: op.immediate << 16,
                    ..op
                })
            }
            (Shape::Address, [Integer(d), Address(address)]) => {
                Some(self.at(op(Code::Add, *d, 0), address, 4)?)
            }
            // DLX writes a store's address first.
            (
                Shape::Memory(code),
                [Integer(d), Address(address)] | [Address(address), Integer(d)],
            ) => {
                let stores = matches!(code, Code::StoreWord | Code::StoreHalf | Code::StoreByte);
                if address.spacing != Spacing::Unit || !stores && matches!(operands[0], Address(_))
                {
                    return Ok(None);
                }
                Some(self.at(
                    Op {
                        d: if stores { *d } else { written(*d) },
                        ..op(code, 0, 0)
                    },
                    address,
                    4,
                )?)
            }
            (Shape::From(special), [Integer(d)]) => Some(op(Code::Add, *d, special)),
            (Shape::To(special), [Integer(a)]) => Some(op(Code::Add, special, *a)),
            (Shape::Branch(comparison, signed), [Integer(a), rest @ .., label])
                if rest.len() == usize::from(!mnemonic.word.ends_with('Z')) =>
            {
                let branch = match comparison {
                    Comparison::Equal => op(Code::BranchEqual, 0, *a),
                    Comparison::Unequal => op(Code::BranchUnequal, 0, *a),
                    _ => Op {
                        weight: 1 + rest.len() as u8,
                        ..rare(Rare::Branch(comparison, signed), 0, *a)
                    },
                };
                let compared =
                    self.with_last(branch, rest.first().unwrap_or(&Integer(0)), mnemonic)?;
                return compared.map_or(Ok(None), |branch| self.aimed(branch, label));
            }
            (Shape::Jump(true), [Integer(d), Integer(a)]) => Some(op(Code::JumpRegister, *d, *a)),
            (Shape::Jump(links), [Integer(a)]) => {
                Some(op(Code::JumpRegister, RA * u8::from(links), *a))
            }
            (Shape::Jump(links), [label]) => {
                return self.aimed(op(Code::Jump, RA * u8::from(links), 0), label);
            }
            (Shape::Flag(wanted), [flag @ .., label]) => {
                let branch = self.flagged(rare(Rare::BranchOnFlag(wanted), 0, 0), flag);
                return branch.map_or(Ok(None), |branch| self.aimed(branch, label));
            }
            (Shape::Convert(float, double), [F(d), F(a)]) => self.precise(
                Op {
                    d: *d,
                    ..rare(Rare::Float(float, double), 0, *a)
                },
                double,
                &[*d],
                mnemonic,
            )?,
            (Shape::Coprocessor(true), [Integer(a), F(d)]) => Some(Op {
                d: *d,
                ..rare(Rare::ToFloat, 0, *a)
            }),
            (Shape::Coprocessor(false), [Integer(d), F(a)]) => Some(rare(Rare::FromFloat, *d, *a)),
            (Shape::Plain(code), []) => Some(op(code, 0, 0)),
            _ => None,
        })
    }

    /// The operation with its condition flag, which is 0 unless given.
    fn flagged(&self, op: Op, flag: &[Operand]) -> Option<Op> {
        match flag {
            [] => Some(op),
            [
                Address(operands::Address {
                    offset: flag @ 0..8,
                    base: None,
                    ..
                }),
            ] => Some(Op {
                immediate: *flag as u32,
                ..op
            }),
            _ => None,
        }
    }

    /// Checks that doubles are in even registers, and notes how to show them.
    fn precise(
        &mut self,
        op: Op,
        double: bool,
        registers: &[u8],
        mnemonic: &Token,
    ) -> Parsed<Option<Op>> {
        for register in registers {
            self.listing
                .floats
                .entry(*register)
                .and_modify(|(_, shown_double)| *shown_double = double);
        }
        if double && registers.iter().any(|register| register % 2 == 1) {
            Err(mnemonic.error(msg!("vector.error.odd")))
        } else {
            Ok(Some(op))
        }
    }

    fn float(
        &mut self,
        float: Float,
        mnemonic: &Token,
        operands: &[Operand<'a>],
    ) -> Parsed<Option<Op>> {
        let double = mnemonic.word.ends_with('D') || mnemonic.word.ends_with("DC1");
        let op = |d, a, b| Op {
            code: Code::Rare(Rare::Float(float, double)),
            d,
            a,
            b,
            ..NOP
        };
        let constant = |d, value: f64| Op {
            immediate: value.to_bits() as u32,
            target: (value.to_bits() >> 32) as u32,
            weight: 2,
            ..op(d, 0, 0)
        };
        let (op, registers) = match (float, operands) {
            (Float::Load | Float::Store, [F(d), Address(address)] | [Address(address), F(d)]) => (
                self.at(op(*d, 0, 0), address, if double { 8 } else { 4 })?,
                vec![*d],
            ),
            (Float::Constant, [F(d), Operand::Real(value)]) => (constant(*d, *value), vec![*d]),
            (Float::Constant, [F(d), Address(address)]) if address.base.is_none() => {
                (constant(*d, self.known(address)? as f64), vec![*d])
            }
            (
                Float::Add | Float::Subtract | Float::Multiply | Float::Divide,
                [F(d), F(a), F(b)],
            ) => (op(*d, *a, *b), vec![*d, *a, *b]),
            (Float::Move | Float::Abs | Float::Negate | Float::Sqrt, [F(d), F(a)]) => {
                (op(*d, *a, *a), vec![*d, *a])
            }
            (Float::Truncate | Float::Round | Float::Floor | Float::Ceil, [F(d), F(a)]) => {
                (op(*d, *a, *a), vec![*a])
            }
            (Float::Less | Float::AtMost | Float::Equal, [flag @ .., F(a), F(b)]) => {
                match self.flagged(op(*a, *a, *b), flag) {
                    Some(op) => (op, vec![*a, *b]),
                    None => return Ok(None),
                }
            }
            _ => return Ok(None),
        };
        self.precise(op, double, &registers, mnemonic)
    }
}
