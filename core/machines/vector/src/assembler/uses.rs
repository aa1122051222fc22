//! What each operation reads and writes, as far as the set-up of a program needs to know.

use super::registers::{BOOK, ZERO};
use super::setup::STRIDE_ELEMENTS;
use super::vector::Elements;
use crate::{Action, Code, Float, Op, Rare, Spacing, Value, VectorOp};

/// An operation's access to memory.
pub struct Access {
    pub base: u8,
    pub offset: u32,
    pub spacing: Spacing,
    /// The bytes in an element.
    pub size: u32,
    pub store: bool,
    /// The vector register that is loaded or stored, or `None` for a scalar.
    pub vector: Option<u8>,
}

/// An integer register that an operation reads, and a sensible value for it.
pub struct Setting {
    pub register: u8,
    pub value: u32,
}

#[derive(Default)]
pub struct Uses {
    pub read: Vec<Value>,
    pub written: Option<Value>,
    pub access: Option<Access>,
    pub setting: Option<Setting>,
    /// Whether the operation decides for itself how many elements there are.
    pub steers: bool,
    /// Whether running it again for each strip would change the answer.
    pub once_only: bool,
}

impl Uses {
    /// The uses of a vector operation, in a program that is run on so many `elements`.
    pub fn of_vector(op: VectorOp, elements: u32) -> Self {
        let mut uses = Self::default();
        match op.action {
            Action::Access {
                store,
                vector,
                base,
                offset,
                spacing,
            } => {
                let size = Elements::of(&op).bytes();
                match spacing {
                    Spacing::Unit => {}
                    Spacing::Index(index) => uses.read.push(Value::Vector(index)),
                    Spacing::Stride(register) => {
                        let value = STRIDE_ELEMENTS * size;
                        uses.setting = Some(Setting { register, value });
                    }
                }
                if store {
                    uses.read.push(Value::Vector(vector));
                } else {
                    uses.written = Some(Value::Vector(vector));
                }
                uses.access = Some(Access {
                    base,
                    offset,
                    spacing,
                    size,
                    store,
                    vector: Some(vector),
                });
            }
            Action::Compute(_, target, a, b) => {
                uses.read = vec![a, b];
                uses.written = Some(Value::Vector(target));
            }
            Action::Sum(target, vector) => {
                uses.read = vec![Value::Vector(vector)];
                uses.written = Some(target);
                uses.once_only = true;
            }
            Action::Indices(target, step) => {
                uses.read = vec![step];
                uses.written = Some(Value::Vector(target));
                uses.once_only = true;
            }
            Action::SetLength(target, wanted) => {
                if let Value::Integer(register) = wanted {
                    uses.setting = Some(Setting {
                        register,
                        value: elements,
                    });
                }
                uses.written = target.map(Value::Integer);
                uses.steers = true;
            }
            Action::GetLength(target) => {
                uses.written = Some(Value::Integer(target));
                uses.once_only = true;
            }
            Action::ClearMask | Action::Nothing => {}
        }
        uses
    }

    pub fn of_scalar(op: &Op) -> Self {
        let access = scalar_access(op);
        let written = if access.as_ref().is_some_and(|access| access.store) {
            None
        } else if matches!(op.code, Code::Rare(Rare::Float(..) | Rare::ToFloat)) {
            Some(Value::Double(op.d))
        } else {
            Some(Value::Integer(op.d))
        };
        // Only the books' own registers are given values. MIPS's start at 0.
        let book_floats = floats_read(op)
            .into_iter()
            .flatten()
            .filter(|&float| float >= BOOK);
        Self {
            read: book_floats.map(Value::Double).collect(),
            written,
            access,
            setting: None,
            steers: is_jump(op),
            once_only: !loads_constant(op),
        }
    }
}

fn is_jump(op: &Op) -> bool {
    matches!(
        op.code,
        Code::BranchEqual
            | Code::BranchUnequal
            | Code::Jump
            | Code::JumpRegister
            | Code::Rare(Rare::Branch(..) | Rare::BranchOnFlag { .. })
    )
}

/// Whether an operation loads a scalar that is the same for every strip.
fn loads_constant(op: &Op) -> bool {
    match op.code {
        Code::Rare(Rare::Float(Float::Load | Float::Constant, _)) => true,
        Code::Add => op.a == ZERO && op.b == ZERO,
        _ => false,
    }
}

/// The integer registers that a scalar operation reads. `$zero` fills any unused place.
pub fn integers_read(op: &Op) -> [u8; 2] {
    match op.code {
        Code::Rare(Rare::Float(Float::Load | Float::Store, _)) => [op.a, ZERO],
        Code::Rare(Rare::Float(..) | Rare::FromFloat) => [ZERO, ZERO],
        _ => [op.a, op.b],
    }
}

/// The floating-point registers that a scalar operation computes on, if it does so.
pub fn floats_read(op: &Op) -> Option<[u8; 2]> {
    match op.code {
        Code::Rare(Rare::Float(Float::Load | Float::Store | Float::Constant, _)) => None,
        Code::Rare(Rare::Float(..) | Rare::FromFloat) => Some([op.a, op.b]),
        _ => None,
    }
}

/// The access of a scalar load or store. An array of bytes or halves is made up as one of words.
pub fn scalar_access(op: &Op) -> Option<Access> {
    let access = |store, size| Access {
        base: op.a,
        offset: op.immediate,
        spacing: Spacing::Unit,
        size,
        store,
        vector: None,
    };
    match op.code {
        Code::LoadByte
        | Code::LoadByteUnsigned
        | Code::LoadHalf
        | Code::LoadHalfUnsigned
        | Code::LoadWord => Some(access(false, 4)),
        Code::StoreByte | Code::StoreHalf | Code::StoreWord => Some(access(true, 4)),
        Code::Rare(Rare::Float(float @ (Float::Load | Float::Store), precision)) => {
            let size = precision.bytes();
            Some(access(float == Float::Store, size))
        }
        _ => None,
    }
}
