//! Operands, operations and blocks: the code of a function.

use super::Scalar;
use crate::problems::Pos;

/// One of a function's own registers. Linking gives it a place in a register file, under another
/// number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Register(pub(crate) u32);

impl Register {
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Operand {
    Register(Register),
    /// A 32-bit constant. A value of fewer bits is extended to 32.
    Narrow(u32),
    /// A 64-bit constant.
    Wide(u64),
    /// One axis of one of the [`super::SPECIALS`].
    Special(u8),
}

impl Operand {
    pub fn constant(scalar: Scalar, bits: u64) -> Self {
        if scalar.is_wide() {
            Self::Wide(bits)
        } else {
            Self::Narrow(bits as u32)
        }
    }

    pub fn bits(self) -> Option<u64> {
        match self {
            Self::Narrow(bits) => Some(bits.into()),
            Self::Wide(bits) => Some(bits),
            _ => None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Base {
    Pointer(Operand),
    Slot(u32),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Index {
    /// The number of elements, which is narrow.
    pub value: Operand,
    /// The size of an element.
    pub scale: u32,
    pub signed: bool,
}

/// The address `base + index + offset`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Address {
    pub base: Base,
    pub index: Option<Index>,
    pub offset: i32,
}

impl Address {
    pub fn at(pointer: Operand) -> Self {
        Self {
            base: Base::Pointer(pointer),
            index: None,
            offset: 0,
        }
    }

    pub fn of_slot(slot: u32) -> Self {
        Self {
            base: Base::Slot(slot),
            index: None,
            offset: 0,
        }
    }

    pub fn plus(self, bytes: u32) -> Self {
        Self {
            offset: self.offset.saturating_add_unsigned(bytes),
            ..self
        }
    }

    /// The slot, if this is exactly its start.
    pub fn slot(self) -> Option<u32> {
        match self {
            Self {
                base: Base::Slot(slot),
                index: None,
                offset: 0,
            } => Some(slot),
            _ => None,
        }
    }

    fn operands(&mut self, visit: &mut dyn FnMut(&mut Operand)) {
        if let Base::Pointer(pointer) = &mut self.base {
            visit(pointer);
        }
        if let Some(index) = &mut self.index {
            visit(&mut index.value);
        }
    }
}

/// An operation on 32-bit or 64-bit scalars. A comparison gives a narrow 0 or 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Binary {
    Add,
    Sub,
    Mul,
    Div,
    Rem,
    And,
    Or,
    Xor,
    Shl,
    Shr,
    Eq,
    Ne,
    Lt,
    Le,
    Min,
    Max,
}

impl Binary {
    /// Returns the operation of a C operator, and whether its operands must be swapped: `a > b` is
    /// `b < a`.
    pub fn from_symbol(symbol: &str) -> Option<(Self, bool)> {
        let operation = match symbol {
            "+" => Self::Add,
            "-" => Self::Sub,
            "*" => Self::Mul,
            "/" => Self::Div,
            "%" => Self::Rem,
            "&" => Self::And,
            "|" => Self::Or,
            "^" => Self::Xor,
            "<<" => Self::Shl,
            ">>" => Self::Shr,
            "==" => Self::Eq,
            "!=" => Self::Ne,
            "<" | ">" => Self::Lt,
            "<=" | ">=" => Self::Le,
            _ => return None,
        };
        Some((operation, matches!(symbol, ">" | ">=")))
    }

    pub const fn compares(self) -> bool {
        matches!(self, Self::Eq | Self::Ne | Self::Lt | Self::Le)
    }

    pub const fn shifts(self) -> bool {
        matches!(self, Self::Shl | Self::Shr)
    }

    pub const fn divides(self) -> bool {
        matches!(self, Self::Div | Self::Rem)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Access {
    pub scalar: Scalar,
    pub address: Address,
    pub volatile: bool,
    /// The value is only passed on, so it need not have been set.
    pub unchecked: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Op {
    /// A statement begins: an index into [`super::Function::statements`].
    Statement(u32),
    Move(Operand),
    Binary(Binary, Scalar, Operand, Operand),
    /// Converts from the first type to the second.
    Convert(Scalar, Scalar, Operand),
    Address(Address),
    /// Moves a pointer by a wide count of elements of the given size.
    Advance(Operand, Operand, u32),
    Load(Access),
    Store(Access, Operand),
    Copy {
        to: Address,
        from: Address,
        size: u32,
        align: u32,
    },
    /// Sets so many bytes to zero.
    Clear(Address, u32),
    /// The slot's variable has been declared, and has no value yet.
    Forget(u32),
    /// Gives a variable-length array's slot a new object of this many bytes.
    Resize(u32, Operand),
    /// Checks that a variable has a value before it is read: its flag, and its index in
    /// [`super::Function::variables`].
    Require(Operand, u32),
    Call(Operand, Vec<(Operand, Scalar)>),
    /// The first seven arguments are the grid's sizes, the block's sizes and the dynamic shared
    /// bytes.
    Launch(Operand, Vec<(Operand, Scalar)>),
}

impl Op {
    /// Visits every operand that the operation reads.
    pub fn operands(&mut self, visit: &mut dyn FnMut(&mut Operand)) {
        self.addresses(&mut |address| address.operands(visit));
        match self {
            Self::Move(value)
            | Self::Convert(.., value)
            | Self::Store(_, value)
            | Self::Resize(_, value)
            | Self::Require(value, _) => visit(value),
            Self::Binary(.., a, b) | Self::Advance(a, b, _) => {
                visit(a);
                visit(b);
            }
            Self::Call(callee, arguments) | Self::Launch(callee, arguments) => {
                visit(callee);
                for (argument, _) in arguments {
                    visit(argument);
                }
            }
            _ => {}
        }
    }

    pub fn addresses(&mut self, visit: &mut dyn FnMut(&mut Address)) {
        match self {
            Self::Address(address) | Self::Clear(address, _) => visit(address),
            Self::Load(access) | Self::Store(access, _) => visit(&mut access.address),
            Self::Copy { to, from, .. } => {
                visit(to);
                visit(from);
            }
            _ => {}
        }
    }

    /// Whether the operation does nothing but give a value, and cannot fault.
    pub fn is_pure(&self) -> bool {
        match self {
            Self::Binary(operation, scalar, _, divisor) => {
                !operation.divides()
                    || scalar.is_float()
                    || divisor.bits().is_some_and(|bits| bits != 0)
            }
            Self::Move(_) | Self::Convert(..) | Self::Address(_) | Self::Advance(..) => true,
            _ => false,
        }
    }
}

#[derive(Clone, Debug)]
pub struct Instruction {
    pub op: Op,
    /// The register that takes the result.
    pub to: Option<Register>,
    pub pos: Pos,
}

/// The jump or return that ends a block. Its targets are indices into [`super::Function::blocks`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum End {
    Jump(u32),
    /// `test` is narrow. `statement` is `None` for the branches inside `&&`, `||` and `?:`.
    Branch {
        test: Operand,
        yes: u32,
        no: u32,
        statement: Option<u32>,
    },
    /// `early` is a `return` statement, as against the closing brace.
    Return {
        value: Option<Operand>,
        early: bool,
    },
}

impl End {
    pub fn operand(&mut self) -> Option<&mut Operand> {
        match self {
            Self::Jump(_) => None,
            Self::Branch { test, .. } => Some(test),
            Self::Return { value, .. } => value.as_mut(),
        }
    }

    pub fn targets(&mut self) -> impl Iterator<Item = &mut u32> {
        let (first, second) = match self {
            Self::Jump(to) => (Some(to), None),
            Self::Branch { yes, no, .. } => (Some(yes), Some(no)),
            Self::Return { .. } => (None, None),
        };
        first.into_iter().chain(second)
    }
}

#[derive(Clone, Debug)]
pub struct Block {
    pub instructions: Vec<Instruction>,
    pub end: End,
    pub pos: Pos,
}
