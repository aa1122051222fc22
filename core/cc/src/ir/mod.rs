//! The compiled program: blocks of three-address code over registers that are 32 (narrow) or 64
//! (wide) bits.
//!
//! A variable whose address is never taken keeps one register for life, so that it can be shown at
//! any step. Blocks are in source order, with each loop's exit after its body. Warps rely on that
//! to reconverge.

pub mod debug;
mod instructions;
mod variables;

pub use crate::lexer::Name;
pub use instructions::*;
pub use variables::*;

use crate::problems::{Pos, Problem, Span};
use std::collections::BTreeMap;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Scalar {
    I8,
    U8,
    I16,
    U16,
    I32,
    U32,
    F32,
    I64,
    U64,
    F64,
}

impl Scalar {
    #[inline(always)]
    pub const fn size(self) -> u32 {
        match self {
            Self::I8 | Self::U8 => 1,
            Self::I16 | Self::U16 => 2,
            Self::I32 | Self::U32 | Self::F32 => 4,
            Self::I64 | Self::U64 | Self::F64 => 8,
        }
    }

    #[inline(always)]
    pub const fn is_wide(self) -> bool {
        matches!(self, Self::I64 | Self::U64 | Self::F64)
    }

    pub const fn is_float(self) -> bool {
        matches!(self, Self::F32 | Self::F64)
    }

    pub const fn is_signed(self) -> bool {
        matches!(self, Self::I8 | Self::I16 | Self::I32 | Self::I64)
    }
}

/// A pointer has an object's number in its high half, and `ORIGIN` plus an offset in its low half.
/// However far it strays, it still says which object it came from.
pub const ORIGIN: u32 = 1 << 31;
/// Pointers to functions have this object number. That of global `n` is `n + 1`.
pub const CODE: u32 = u32::MAX;

pub const fn pointer_to(object: u32) -> u64 {
    (object as u64) << 32 | ORIGIN as u64
}

pub const fn function_pointer(function: u32) -> u64 {
    (CODE as u64) << 32 | function as u64
}

/// Returns the index of the function that a pointer leads to, unless it points to data.
pub(crate) fn function_at(pointer: u64) -> Option<u32> {
    (pointer >> 32 == u64::from(CODE)).then_some(pointer as u32)
}

/// An index into [`Program::functions`].
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct FunctionId(pub u32);

impl FunctionId {
    /// Returns the function that a pointer leads to, unless it points to data. The program may
    /// have made the pointer up, so there need not be such a function.
    pub fn at(pointer: u64) -> Option<Self> {
        function_at(pointer).map(Self)
    }

    #[inline(always)]
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// The x, y and z of each of these are [`Operand::Special`] 0 to 11.
pub const SPECIALS: [&str; 4] = ["threadIdx", "blockIdx", "blockDim", "gridDim"];

/// Where a function may run.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Side {
    #[default]
    Host,
    Device,
    Both,
    Kernel,
}

#[derive(Clone, Debug)]
pub struct Parameter {
    pub name: Name,
    pub register: Register,
    pub scalar: Scalar,
    pub shape: Shape,
    /// Its type as C spells it. Only the program's kernels and host functions have this.
    pub spelled: String,
    /// A struct is passed as the address of a copy, of this size.
    pub copied: Option<u32>,
}

#[derive(Clone, Debug, Default)]
pub struct Function {
    pub name: Name,
    /// The namespaces around a kernel, outermost first.
    pub namespaces: Vec<Name>,
    pub pos: Pos,
    pub side: Side,
    /// A struct is returned through an address, which comes first. `this` comes next.
    pub parameters: Vec<Parameter>,
    pub result: Option<Scalar>,
    /// The body. The library functions that the machine provides have none.
    pub blocks: Vec<Block>,
    /// Whether each register is wide.
    pub wide: Vec<bool>,
    pub slots: Vec<Slot>,
    pub variables: Vec<Variable>,
    pub receiver: Option<debug::Receiver>,
    pub statements: Vec<Pos>,
    pub address_taken: bool,
    /// The intrinsic that a call of it runs. The library declares such a function with
    /// `__attribute__((intrinsic(name)))`, since an operator's own name does not tell.
    pub intrinsic: Option<Name>,
}

impl Function {
    /// Returns the name with its namespaces, as in `physics::step`.
    pub fn qualified_name(&self) -> String {
        let mut parts = self.namespaces.clone();
        parts.push(self.name.clone());
        parts.join("::")
    }

    pub fn new_register(&mut self, wide: bool) -> Register {
        self.wide.push(wide);
        Register(self.wide.len() as u32 - 1)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Space {
    Host,
    /// Strings and scalar constants, which both sides may read.
    Literal,
    Device,
    Constant,
    Managed,
    Shared,
    /// `extern __shared__`, whose size is given at the launch.
    DynamicShared,
}

#[derive(Clone, Debug)]
pub struct Global {
    pub name: Name,
    pub pos: Pos,
    pub space: Space,
    pub size: u32,
    pub align: u32,
    pub shape: Shape,
    /// What it starts with. The rest is zero.
    pub bytes: Vec<u8>,
}

#[derive(Debug, Default)]
pub struct Program {
    /// The language in which the first file was read.
    pub language: crate::Language,
    pub functions: Vec<Function>,
    pub globals: Vec<Global>,
    /// These run first, in order, and may write any global.
    pub initializers: Vec<u32>,
    pub main: Option<u32>,
    /// These run after `main`, in order.
    pub finalizers: Vec<u32>,
    /// Whether the program casts a pointer to an integer, and so may know how its memory is
    /// aligned.
    pub reads_addresses: bool,
    /// What the compiler passed over, or read in a way that its author may not expect.
    pub warnings: Vec<Problem>,
    /// The text of each name, call and access in the user's code, such as `a[i + 1]` or `*p`, by
    /// the position that its instructions have. Of several that share a position, it is the
    /// outermost.
    pub spans: BTreeMap<Pos, Span>,
    pub debug: debug::DebugInfo,
}
