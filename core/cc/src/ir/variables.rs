//! Where a function's variables are kept, and what the page needs to know to show them.

use super::debug::TypeId;
use super::{Name, Register, Scalar};
use crate::problems::Pos;

/// A type, as far as showing a value needs it.
#[derive(Clone, Debug, PartialEq)]
pub enum Shape {
    Scalar(Scalar),
    /// A pointer, with what it points to if that is made of one kind of number.
    Pointer(Option<Scalar>),
    Array(Box<Shape>, u32),
    Record(Vec<Member>),
    Opaque,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Member {
    pub name: Name,
    pub offset: u32,
    pub shape: Shape,
}

impl Shape {
    /// Returns the size in bytes. That of a struct is not kept.
    pub fn size(&self) -> Option<u32> {
        match self {
            Self::Scalar(scalar) => Some(scalar.size()),
            Self::Pointer(_) => Some(8),
            Self::Array(element, count) => element.size()?.checked_mul(*count),
            _ => None,
        }
    }

    /// The one kind of number that it is made of.
    pub fn element(&self) -> Option<Scalar> {
        match self {
            Self::Scalar(scalar) => Some(*scalar),
            Self::Array(element, _) => element.element(),
            Self::Record(members) => {
                let element = members.first()?.shape.element()?;
                let is_uniform = members
                    .iter()
                    .all(|member| member.shape.element() == Some(element));
                is_uniform.then_some(element)
            }
            _ => None,
        }
    }
}

/// The room for one local variable or temporary.
#[derive(Clone, Debug)]
pub struct Slot {
    pub size: u32,
    pub align: u32,
    pub name: Option<Name>,
    /// The type of its contents, if it holds just one scalar.
    pub scalar: Option<Scalar>,
    /// Whether it still needs memory. It does not once its variable has moved to a register.
    pub in_memory: bool,
    pub pos: Pos,
}

/// Where a variable is kept.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Home {
    Slot(u32),
    Register {
        value: Register,
        /// The register that says whether the variable has been set, if that is ever in doubt.
        flag: Option<Register>,
    },
}

#[derive(Clone, Debug)]
pub struct Variable {
    pub name: Name,
    pub ty: TypeId,
    pub shape: Shape,
    /// The elements of a pointer or a variable-length array, unless they are plain numbers.
    pub element: Option<Element>,
    pub home: Home,
    /// Whether the home holds the variable's address, as it does for a reference.
    pub indirect: bool,
    /// Whether all the threads of an OpenMP team share it.
    pub shared: bool,
    /// Whether it is declared before the function's first statement, as a parameter is.
    pub is_at_entry: bool,
    /// The statements in which it is in scope.
    pub statements: std::ops::Range<u32>,
}

impl Variable {
    /// The registers that are read to show it, and so must keep their values.
    pub fn registers(&self) -> impl Iterator<Item = Register> {
        let row_sizes = self.element.iter().flat_map(|element| &element.row_sizes);
        let homes = std::iter::once(&self.home).chain(row_sizes);
        homes
            .flat_map(|home| match *home {
                Home::Register { value, flag } => [Some(value), flag],
                Home::Slot(_) => [None; 2],
            })
            .flatten()
    }
}

/// One element of an array whose length only a run shows: a struct, or a row.
#[derive(Clone, Debug)]
pub struct Element {
    /// The shape and the bytes of its largest part whose size is fixed.
    pub shape: Shape,
    pub size: u32,
    /// Where the bytes of each variable-length row around that part are kept, outermost first.
    pub row_sizes: Vec<Home>,
}
