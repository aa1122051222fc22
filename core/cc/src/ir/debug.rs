//! Debug information: whole types, and what each name in the source refers to.
//!
//! A [`Shape`](super::Shape) is a tree that is cut off at some depth. These types refer to each
//! other by number instead, so a list's node can be followed for ever.

use super::{Name, Scalar};
use crate::problems::Pos;
use std::ops::Index;

/// An index into [`DebugInfo::types`].
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct TypeId(pub u32);

impl TypeId {
    /// Type 0 is `void`. The scalars follow it, in the order of [`Scalar`].
    pub fn of(scalar: Scalar) -> Self {
        Self(1 + scalar as u32)
    }
}

#[derive(Debug, Default)]
pub struct DataType {
    /// As C spells it.
    pub name: String,
    /// `None` if only a run shows it, as for a variable-length array.
    pub size: Option<u32>,
    pub layout: Layout,
}

#[derive(Debug, Default)]
pub enum Layout {
    /// There is nothing to show, as in `void` or a lock.
    #[default]
    Opaque,
    Number(Scalar),
    /// A `long double`.
    Extended,
    Bool,
    Char,
    Enum(Scalar, Vec<Enumerator>),
    Pointer(TypeId),
    /// A member that is a reference.
    Reference(TypeId),
    Array(TypeId),
    /// A SIMD value, with the lanes that it is declared to have.
    Lanes(Scalar),
    Record(Vec<Field>),
    /// A container of the library's: a pointer to its elements, and then how many there are.
    Sequence(TypeId),
    /// A `std::string`: a sequence that is shown as text.
    Text(TypeId),
}

#[derive(Debug)]
pub struct Enumerator {
    pub name: Name,
    pub value: i64,
}

#[derive(Debug)]
pub struct Field {
    pub name: Name,
    pub offset: u32,
    pub ty: TypeId,
    pub bits: Option<Bits>,
}

/// Where a bit-field is in the bytes from its offset on.
#[derive(Clone, Copy, Debug)]
pub struct Bits {
    pub shift: u32,
    pub width: u32,
    /// The type of its value.
    pub scalar: Scalar,
}

/// The object that a method or a lambda is called on. The parameter `this` points to it.
#[derive(Clone, Copy, Debug)]
pub struct Receiver {
    /// The type of that pointer.
    pub ty: TypeId,
    /// Its members are a lambda's captures.
    pub is_closure: bool,
}

/// A global or a `static` that the user declared.
#[derive(Debug)]
pub struct DeclaredGlobal {
    /// Its index among the program's globals.
    pub index: u32,
    pub ty: TypeId,
    /// The function that it is declared in, if any.
    pub function: Option<u32>,
}

/// An expression of the user's that can be worked out without running anything.
#[derive(Debug)]
pub struct Mention {
    pub pos: Pos,
    /// The function whose variables it names.
    pub function: u32,
    pub probe: Probe,
}

#[derive(Debug)]
pub enum Probe {
    Number(i64),
    /// An index into the function's variables.
    Local(u32),
    /// An index into the program's globals.
    Global(u32),
    /// One axis of `threadIdx` or its like, numbered as in [`Operand::Special`](super::Operand).
    Special(u8),
    This,
    /// A member of `*this`, named alone.
    OwnMember(Name),
    Member {
        object: Box<Probe>,
        name: Name,
        arrow: bool,
    },
    Subscript(Box<Probe>, Box<Probe>),
    Dereference(Box<Probe>),
    Arithmetic(&'static str, Box<Probe>, Box<Probe>),
}

#[derive(Debug, Default)]
pub struct DebugInfo {
    pub types: Vec<DataType>,
    /// In order of their indices.
    pub globals: Vec<DeclaredGlobal>,
    /// The indices of the globals of which each thread has its own copy.
    pub thread_private: Vec<u32>,
    /// In the order of the source.
    pub mentions: Vec<Mention>,
}

impl DebugInfo {
    pub fn global(&self, index: u32) -> Option<&DeclaredGlobal> {
        let position = self.globals.binary_search_by_key(&index, |own| own.index);
        Some(&self.globals[position.ok()?])
    }
}

impl Index<TypeId> for DebugInfo {
    type Output = DataType;

    fn index(&self, id: TypeId) -> &DataType {
        &self.types[id.0 as usize]
    }
}
