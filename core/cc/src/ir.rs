//! The compiled program: blocks of three-address code over registers that are 32 (narrow) or 64
//! (wide) bits.
//!
//! A variable whose address is never taken keeps one register for life, so that it can be shown at
//! any step. Blocks are in source order, with each loop's exit after its body. Warps rely on that
//! to reconverge.

pub use crate::lexer::Name;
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

/// Returns the function that a pointer leads to, unless it points to data.
pub fn function_at(pointer: u64) -> Option<u32> {
    (pointer >> 32 == u64::from(CODE)).then_some(pointer as u32)
}

/// The x, y and z of each of these are [`Operand::Special`] 0 to 11.
pub const SPECIALS: [&str; 4] = ["threadIdx", "blockIdx", "blockDim", "gridDim"];

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Operand {
    Register(u32),
    /// A 32-bit constant. A value of fewer bits is extended to 32.
    Narrow(u32),
    /// A 64-bit constant.
    Wide(u64),
    /// One axis of one of the [`SPECIALS`].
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

/// `base + index + offset`.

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
    /// A statement begins: an index into [`Function::statements`].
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
    /// [`Function::variables`].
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
    pub to: Option<u32>,
    pub pos: Pos,
}

/// The jump or return that ends a block. Its targets are indices into [`Function::blocks`].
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

/// A type, as far as showing a value needs it.
#[derive(Clone, Debug, PartialEq)]
pub enum Shape {
    Scalar(Scalar),
    /// A pointer, with what it points to if that is made of one kind of number.
    Pointer(Option<Scalar>),
    Array(Box<Shape>, u32),
    /// Each member's name, offset and shape.
    Record(Vec<(Name, u32, Shape)>),
    Opaque,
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
                let (.., first) = members.first()?;
                let element = first.element()?;
                let is_uniform = members
                    .iter()
                    .all(|(.., shape)| shape.element() == Some(element));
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
        value: u32,
        /// The register that says whether the variable has been set, if that is ever in doubt.
        flag: Option<u32>,
    },
}

#[derive(Clone, Debug)]
pub struct Variable {
    pub name: Name,
    pub shape: Shape,
    /// The elements of a pointer or a variable-length array, unless they are plain numbers.
    pub element: Option<Element>,
    pub home: Home,
    /// Whether the home holds the variable's address, as it does for a reference.
    pub indirect: bool,
    /// Whether all the threads of an OpenMP team share it.
    pub shared: bool,
    /// The statements in which it is in scope.
    pub statements: std::ops::Range<u32>,
}

impl Variable {
    /// The registers that are read to show it, and so must keep their values.
    pub fn registers(&self) -> impl Iterator<Item = u32> {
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
    pub register: u32,
    pub scalar: Scalar,
    pub shape: Shape,
    /// Its type as C spells it. Only a kernel's parameters have this.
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

    pub fn new_register(&mut self, wide: bool) -> u32 {
        self.wide.push(wide);
        self.wide.len() as u32 - 1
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
}
