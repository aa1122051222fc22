//! Vector instructions, in the textbook's, VMIPS's and RV64V's spellings.

use super::mnemonics::Vector;
use super::operands::{Address, Operand};
use super::registers::{ZERO, written};
use super::{Assembler, NOP};
use crate::{Action, Arithmetic, Code, MASK, Op, Spacing, Value, VectorOp};
use lockstep_asm::{Parsed, Token};

/// The type of a vector's elements.
#[derive(Clone, Copy, PartialEq)]
pub enum Elements {
    Words,
    Doubles,
}

impl Elements {
    /// Only the textbook's instructions, which start with `V_`, work on words.
    fn of_mnemonic(mnemonic: &Token) -> Self {
        if mnemonic.word.starts_with("V_") {
            Self::Words
        } else {
            Self::Doubles
        }
    }

    pub fn of(op: &VectorOp) -> Self {
        if op.words { Self::Words } else { Self::Doubles }
    }

    pub fn bytes(self) -> u32 {
        match self {
            Self::Words => 4,
            Self::Doubles => 8,
        }
    }
}

impl<'a> Assembler<'a> {
    /// Adds a vector operation to the program, and returns the instruction that runs it.
    pub(super) fn vector_op(&mut self, action: Action, elements: Elements) -> Op {
        let index = self.program.vector_ops.len() as u32;
        self.program.vector_ops.push(VectorOp {
            action,
            words: elements == Elements::Words,
        });
        Op {
            code: Code::Vector,
            target: index,
            ..NOP
        }
    }

    /// An operand as a vector instruction takes it, or `None` if none can take it.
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

    /// `MTC1 VLR, a` or `MFC1 d, VLR`.
    pub(super) fn move_length(&mut self, operands: &[Operand]) -> Option<Op> {
        let action = match *operands {
            [Operand::Length, Operand::Integer(a)] => Action::SetLength(None, Value::Integer(a)),
            [Operand::Integer(d), Operand::Length] => Action::GetLength(written(d)),
            _ => return None,
        };
        Some(self.vector_op(action, Elements::Words))
    }

    /// A vector instruction, or `None` if the operands do not suit it.
    pub(super) fn vector(
        &mut self,
        shape: Vector,
        mnemonic: &Token,
        operands: &[Operand<'a>],
    ) -> Parsed<Option<Op>> {
        let elements = Elements::of_mnemonic(mnemonic);
        let action = if let Vector::Load | Vector::Store = shape {
            self.vector_access(shape, mnemonic, operands)?
        } else {
            let mut values = Vec::new();
            for operand in operands {
                let Some(value) = self.value(operand)? else {
                    return Ok(None);
                };
                values.push(value);
            }
            register_action(shape, &values, elements)
        };
        Ok(action.map(|action| self.vector_op(action, elements)))
    }

    fn vector_access(
        &mut self,
        shape: Vector,
        mnemonic: &Token,
        operands: &[Operand<'a>],
    ) -> Parsed<Option<Action>> {
        // The books put a store's register first or last.
        let (&[Operand::Vector(vector), ref place @ ..]
        | &[ref place @ .., Operand::Vector(vector)]) = operands
        else {
            return Ok(None);
        };
        let Some(address) = address_of(place) else {
            return Ok(None);
        };
        let offset = self.locate(&address, Elements::of_mnemonic(mnemonic).bytes())?;
        // The mnemonic's last letter says whether the access is strided or indexed.
        let is_strided = mnemonic.word.ends_with('S');
        let is_indexed = mnemonic.word.ends_with(['X', 'I']);
        let suits = match address.spacing {
            Spacing::Unit => !is_strided && !is_indexed,
            Spacing::Stride(_) => is_strided,
            Spacing::Index(_) => is_indexed,
        };
        if !suits {
            return Ok(None);
        }
        Ok(Some(Action::Access {
            store: matches!(shape, Vector::Store),
            vector,
            base: address.base.unwrap_or(ZERO),
            offset: offset as u32,
            spacing: address.spacing,
        }))
    }
}

/// The address that these operands spell. The books write a base with or without brackets.
fn address_of<'a>(operands: &[Operand<'a>]) -> Option<Address<'a>> {
    let (base, spacing) = match *operands {
        [Operand::Address(ref address)] => return Some(address.clone()),
        [Operand::Integer(base)] => (base, Spacing::Unit),
        [Operand::Integer(base), Operand::Integer(stride)] => (base, Spacing::Stride(stride)),
        [Operand::Integer(base), Operand::Vector(index)] => (base, Spacing::Index(index)),
        _ => return None,
    };
    Some(Address {
        base: Some(base),
        spacing,
        ..Address::ZERO
    })
}

/// The action of an instruction that does not touch memory, if the operands suit it.
fn register_action(shape: Vector, operands: &[Value], elements: Elements) -> Option<Action> {
    use Value::{Constant, Double, Integer, Vector as Register};
    let is_whole = |value| matches!(value, Integer(_) | Constant(_));
    Some(match (shape, operands) {
        (Vector::Compute(test @ Arithmetic::Compare(_)), _) => match *operands {
            [a, b] | [Register(MASK), a, b] => Action::Compute(test, MASK, a, b),
            _ => return None,
        },
        (Vector::Compute(arithmetic), &[Register(d), a, b]) if d != MASK => {
            Action::Compute(arithmetic, d, a, b)
        }
        (Vector::Sum, &[Integer(d), Register(vector)]) if elements == Elements::Words => {
            Action::Sum(Integer(written(d)), vector)
        }
        (Vector::Sum, &[Double(d), Register(vector)]) => Action::Sum(Double(d), vector),
        (Vector::Count, &[Integer(d)] | &[Integer(d), Register(MASK)]) => {
            Action::Sum(Integer(written(d)), MASK)
        }
        (Vector::Indices, &[Register(d), step]) if is_whole(step) => Action::Indices(d, step),
        (Vector::SetLength, &[wanted]) if is_whole(wanted) => Action::SetLength(None, wanted),
        (Vector::SetLength, &[Integer(d), wanted]) if is_whole(wanted) => {
            Action::SetLength(Some(written(d)), wanted)
        }
        (Vector::ClearMask, []) => Action::ClearMask,
        (Vector::Configure, []) => Action::Nothing,
        _ => return None,
    })
}
