//! Vector instructions in the textbook's, VMIPS's and RV64V's spellings. Only the textbook's work on words.

use super::mnemonics::Vector;
use super::operands::{Address, Operand};
use super::scalar::written;
use super::{Assembler, NOP};
use crate::{Action, Arithmetic, Code, MASK, Op, Spacing, Value, VectorOp};
use lockstep_asm::{Parsed, Token};

impl<'a> Assembler<'a> {
    pub(super) fn vector_op(&mut self, action: Action, words: bool) -> Op {
        self.program.vector_ops.push(VectorOp { action, words });
        Op {
            code: Code::Vector,
            target: self.program.vector_ops.len() as u32 - 1,
            ..NOP
        }
    }

    pub(super) fn value(&self, operand: &Operand) -> Parsed<Option<Value>> {
        Ok(match operand {
            Operand::Vector(register) => Some(Value::Vector(*register)),
            Operand::Integer(register) => Some(Value::Integer(*register)),
            Operand::Float(register) if register % 2 == 0 => Some(Value::Double(*register)),
            Operand::Real(value) => Some(Value::Constant(*value)),
            Operand::Address(address) if address.base.is_none() => {
                Some(Value::Constant(self.known(address)? as f64))
            }
            _ => None,
        })
    }

    /// `MTC1 VLR, a` and `MFC1 d, VLR`.
    pub(super) fn length(&mut self, operands: &[Operand]) -> Option<Op> {
        let action = match operands {
            [Operand::Length, Operand::Integer(a)] => Action::SetLength(None, Value::Integer(*a)),
            [Operand::Integer(d), Operand::Length] => Action::GetLength(written(*d)),
            _ => return None,
        };
        Some(self.vector_op(action, true))
    }

    pub(super) fn vector(
        &mut self,
        shape: Vector,
        mnemonic: &Token,
        operands: &[Operand<'a>],
    ) -> Parsed<Option<Op>> {
        let words = mnemonic.word.starts_with("V_");
        let values = operands
            .iter()
            .map(|operand| self.value(operand))
            .collect::<Parsed<Option<Vec<_>>>>();
        let action = match shape {
            Vector::Load | Vector::Store => {
                self.access(matches!(shape, Vector::Store), mnemonic, operands)?
            }
            _ => match (
                shape,
                &values?.unwrap_or_else(|| vec![Value::Constant(0.0); 4])[..],
            ) {
                (
                    Vector::Compute(test @ Arithmetic::Compare(_)),
                    &[a, b] | &[Value::Vector(MASK), a, b],
                ) => Some(Action::Compute(test, MASK, a, b)),
                (Vector::Compute(Arithmetic::Compare(_)), _) => None,
                (Vector::Compute(arithmetic), &[Value::Vector(d), a, b]) if d != MASK => {
                    Some(Action::Compute(arithmetic, d, a, b))
                }
                (Vector::Sum, &[Value::Integer(d), Value::Vector(vector)]) if words => {
                    Some(Action::Sum(Value::Integer(written(d)), vector))
                }
                (Vector::Sum, &[to @ Value::Double(_), Value::Vector(vector)]) => {
                    Some(Action::Sum(to, vector))
                }
                (
                    Vector::Count,
                    &[Value::Integer(d)] | &[Value::Integer(d), Value::Vector(MASK)],
                ) => Some(Action::Sum(Value::Integer(written(d)), MASK)),
                (
                    Vector::Indices,
                    &[
                        Value::Vector(d),
                        step @ (Value::Integer(_) | Value::Constant(_)),
                    ],
                ) => Some(Action::Indices(d, step)),
                (Vector::SetLength, &[wanted @ (Value::Integer(_) | Value::Constant(_))]) => {
                    Some(Action::SetLength(None, wanted))
                }
                (
                    Vector::SetLength,
                    &[
                        Value::Integer(d),
                        wanted @ (Value::Integer(_) | Value::Constant(_)),
                    ],
                ) => Some(Action::SetLength(Some(written(d)), wanted)),
                (Vector::ClearMask, []) => Some(Action::ClearMask),
                (Vector::Configure, []) => Some(Action::Nothing),
                _ => None,
            },
        };
        Ok(action.map(|action| self.vector_op(action, words)))
    }

    /// The books put a store's register first or last, and a base with or without brackets.
    fn access(
        &mut self,
        store: bool,
        mnemonic: &Token,
        operands: &[Operand<'a>],
    ) -> Parsed<Option<Action>> {
        let (&Operand::Vector(vector), place) = (match operands {
            [vector @ Operand::Vector(_), place @ ..] | [place @ .., vector] => (vector, place),
            [] => return Ok(None),
        }) else {
            return Ok(None);
        };
        let from = |base: &u8, spacing| Address {
            offset: 0,
            labelled: false,
            unknown: None,
            base: Some(*base),
            spacing,
        };
        let address = match place {
            [Operand::Address(address)] => address.clone(),
            [Operand::Integer(base)] => from(base, Spacing::Unit),
            [Operand::Integer(base), Operand::Integer(stride)] => {
                from(base, Spacing::Stride(*stride))
            }
            [Operand::Integer(base), Operand::Vector(index)] => from(base, Spacing::Index(*index)),
            _ => return Ok(None),
        };
        let suits = match address.spacing {
            Spacing::Unit => !mnemonic.word.ends_with(['S', 'X', 'I']),
            Spacing::Stride(_) => mnemonic.word.ends_with('S'),
            Spacing::Index(_) => mnemonic.word.ends_with(['X', 'I']),
        };
        let offset = self.locate(
            &address,
            if mnemonic.word.starts_with("V_") {
                4
            } else {
                8
            },
        )? as u32;
        Ok(suits.then_some(Action::Access {
            store,
            vector,
            base: address.base.unwrap_or(0),
            offset,
            spacing: address.spacing,
        }))
    }
}
