//! An assembled program. docs/array-language.md is its manual.

use super::Array;
use lockstep_parts::formula::{Comparison, Formula};
use lockstep_protocol::named;

/// The mode register has 8 bits, and the lowest is for the outermost level.
pub const MAX_DEPTH: usize = 7;

named! {
    pub enum Register { A = "A", B = "B", R = "R", S = "S", X = "X" }
}

named! {
    /// A PE's number, and its place in the square.
    pub enum Coordinate { Id = "ID", Row = "ROW", Column = "COL" }
}

named! {
    pub enum Op {
        Move = "MOV",
        Add = "ADD",
        Subtract = "SUB",
        Multiply = "MUL",
        Divide = "DIV",
        Modulo = "MOD",
        And = "AND",
        Or = "OR",
        Xor = "XOR",
        ShiftLeft = "SHL",
        ShiftRight = "SHR",
        FloatAdd = "FADD",
        FloatSubtract = "FSUB",
        FloatMultiply = "FMUL",
        FloatDivide = "FDIV",
        Min = "MIN",
        Max = "MAX",
        Abs = "ABS",
    }
}

named! {
    pub enum Gather { Count = "COUNT", Any = "ANY", All = "ALL" }
}

/// A memory operand.
#[derive(Clone, Debug)]
pub struct Place {
    /// Without an array, `offset` is an address.
    pub array: Option<usize>,
    pub offset: Formula,
    /// Whether each PE adds its own X register to the offset.
    pub indexed: bool,
}

/// Where the PEs get an operand from.
#[derive(Clone, Debug)]
pub enum Source {
    Register(Register),
    Coordinate(Coordinate),
    Broadcast(Formula),
    Memory(Place),
}

/// A comparison of two operands, which each PE makes for itself.
#[derive(Clone, Debug)]
pub struct Condition {
    pub left: Source,
    pub comparison: Comparison,
    pub right: Source,
}

/// What an instruction does. Scalars are named by their index in [`Program::scalars`].
#[derive(Clone, Debug)]
pub enum Kind {
    /// The control unit combines a scalar with a formula.
    Scalar(Op, usize, Formula),
    /// Jumps to the instruction with this index if the formula is not zero.
    Jump(Formula, usize),
    Print(Vec<Formula>),
    Halt,
    /// Each enabled PE combines its register with the source.
    Compute(Op, Register, Source),
    Store(Register, Place),
    /// Sends the source this far along the PEs' numbers, into R.
    Route(Source, Formula),
    /// Sends the source this many rows down and columns across, into R.
    Shift(Source, Formula, Formula),
    Where(Condition),
    Else,
    End,
    /// Sums up a test of all the enabled PEs in a scalar.
    Gather(Gather, usize, Condition),
    /// Copies to a scalar the source's word in the PE that the formula names.
    Fetch(usize, Formula, Source),
}

impl Kind {
    /// Whether the PEs send a result back, which the control unit must wait for.
    pub fn reports_to_control_unit(&self) -> bool {
        matches!(self, Self::Gather(..) | Self::Fetch(..))
    }

    /// The register that the instruction writes in the PEs.
    pub fn written_register(&self) -> Option<Register> {
        match self {
            Self::Compute(_, register, _) => Some(*register),
            Self::Route(..) | Self::Shift(..) => Some(Register::R),
            _ => None,
        }
    }
}

#[derive(Clone, Debug)]
pub struct Instruction {
    pub kind: Kind,
    /// How many `WHERE`s are around it. `ELSE` and `END` are inside their own.
    pub depth: usize,
    pub line: u32,
}

#[derive(Debug, Default)]
pub struct Program {
    pub instructions: Vec<Instruction>,
    pub scalars: Vec<String>,
    pub arrays: Vec<Array>,
}
