//! An assembled program, decoded once. docs/vector-language.md is its manual.

use super::AddressSpace;
use lockstep_parts::formula::Comparison;
use std::rc::Rc;

pub const TEXT_START: u32 = 0x0040_0000;
/// Integer registers past MIPS's 32. Writes to `$zero` are sent to `SINK`.
pub const HI: u8 = 32;
pub const LO: u8 = 33;
pub const SINK: u8 = 34;
pub const VECTOR_REGISTERS: usize = 64;
/// The mask is the last vector register.
pub const MASK: u8 = VECTOR_REGISTERS as u8 - 1;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Code {
    AddTrapping,
    SubtractTrapping,
    Add,
    Subtract,
    And,
    Or,
    Xor,
    Nor,
    ShiftLeft,
    ShiftRight,
    ShiftArithmetic,
    RotateLeft,
    RotateRight,
    Multiply,
    Less,
    LessUnsigned,
    MoveIfZero,
    MoveUnlessZero,
    Abs,
    LoadByte,
    LoadByteUnsigned,
    LoadHalf,
    LoadHalfUnsigned,
    LoadWord,
    StoreByte,
    StoreHalf,
    StoreWord,
    BranchEqual,
    BranchUnequal,
    Jump,
    JumpRegister,
    /// An instruction that the scalar loop leaves to a function of its own.
    Rare(Rare),
    Syscall,
    Vector,
}

/// The less common scalar instructions.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Rare {
    Set(Comparison, Signedness),
    Branch(Comparison, Signedness),
    Quotient(Signedness),
    Remainder(Signedness),
    // These three leave their results in HI and LO.
    Product(Signedness),
    AddProduct(Signedness),
    Divide(Signedness),
    Float(Float, Precision),
    /// Branches if a floating-point condition flag has this value.
    BranchOnFlag {
        taken_if: bool,
    },
    ToFloat,
    FromFloat,
}

/// How an instruction reads its integer operands.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Signedness {
    Signed,
    Unsigned,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Precision {
    Single,
    Double,
}

impl Precision {
    pub fn other(self) -> Self {
        match self {
            Self::Single => Self::Double,
            Self::Double => Self::Single,
        }
    }

    pub fn bytes(self) -> u32 {
        match self {
            Self::Single => 4,
            Self::Double => 8,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Float {
    Load,
    Store,
    /// The constant's bits are `immediate` and `target`.
    Constant,
    Add,
    Subtract,
    Multiply,
    Divide,
    Move,
    Abs,
    Negate,
    Sqrt,
    Less,
    AtMost,
    Equal,
    FromWord,
    /// Converts from the other precision.
    FromOther,
    Truncate,
    Round,
    Floor,
    Ceil,
}

/// d = a op (b + immediate), or an access at a + immediate. An immediate operand has `$zero` for b.
#[derive(Clone, Copy, Debug)]
pub struct Op {
    pub code: Code,
    pub d: u8,
    pub a: u8,
    pub b: u8,
    /// How many machine instructions it stands for.
    pub weight: u8,
    /// Whether it is a load whose word the next instruction needs.
    pub stalls: bool,
    pub immediate: u32,
    /// An instruction's index; for `Vector`, an index into the vector operations.
    pub target: u32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Arithmetic {
    Add,
    Subtract,
    Multiply,
    Divide,
    Min,
    Max,
    And,
    Or,
    Xor,
    ShiftLeft,
    ShiftRight,
    Move,
    Compare(Comparison),
}

/// An operand of a vector instruction: a register of one of three kinds, or a constant.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Value {
    Vector(u8),
    Integer(u8),
    Double(u8),
    Constant(f64),
}

/// Where the elements of a vector lie in memory.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Spacing {
    Unit,
    /// This integer register holds the bytes from one element to the next.
    Stride(u8),
    /// This vector register holds each element's offset in bytes.
    Index(u8),
}

#[derive(Clone, Copy, Debug)]
pub enum Action {
    Access {
        store: bool,
        vector: u8,
        base: u8,
        offset: u32,
        spacing: Spacing,
    },
    /// Writes a vector register with the results of combining two operands.
    Compute(Arithmetic, u8, Value, Value),
    /// Writes a scalar register with the sum of a vector register.
    Sum(Value, u8),
    /// Writes a vector register with 0, step, 2 × step and so on.
    Indices(u8, Value),
    /// Sets the vector length. If there is a destination register, the length is first cut to the
    /// longest, and is returned there.
    SetLength(Option<u8>, Value),
    GetLength(u8),
    ClearMask,
    Nothing,
}

#[derive(Clone, Copy, Debug)]
pub struct VectorOp {
    pub action: Action,
    /// Whether the elements are 32-bit integers, and not doubles.
    pub words: bool,
}

#[derive(Debug, Default)]
pub struct Program {
    pub ops: Vec<Op>,
    pub vector_ops: Vec<VectorOp>,
    pub entry: usize,
    /// Whether this is an exercise: straight-line vector code with no set-up, which runs on
    /// `elements` elements, in strips if need be.
    pub exercise: bool,
    pub elements: u32,
}

/// The machine's contents before the first instruction.
pub struct Start {
    pub registers: [u32; 256],
    pub floats: [u32; 256],
    pub vectors: Vec<Rc<Vec<f64>>>,
    pub memory: AddressSpace,
}

impl Op {
    /// Whether it is a jump that keeps the address to return to.
    #[inline(always)]
    pub fn is_call(&self) -> bool {
        matches!(self.code, Code::Jump | Code::JumpRegister) && self.d != SINK
    }
}
