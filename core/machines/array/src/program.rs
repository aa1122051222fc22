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

#[derive(Clone, Debug)]
pub struct Place {
    /// Without an array, `offset` is an address.
    pub array: Option<usize>,
    pub offset: Formula,
    /// Each PE adds its own X.
    pub indexed: bool,
}

#[derive(Clone, Debug)]
pub enum Source {
    Register(Register),
    Coordinate(Coordinate),
    Broadcast(Formula),
    Memory(Place),
}

#[derive(Clone, Debug)]
pub struct Condition(pub Source, pub Comparison, pub Source);

#[derive(Clone, Debug)]
pub enum Kind {
    Scalar(Op, usize, Formula),
    /// Taken if the formula is not zero.
    Jump(Formula, usize),
    Print(Vec<Formula>),
    Halt,
    Compute(Op, Register, Source),
    Store(Register, Place),
    /// Along the PEs' numbers; or by rows and columns.
    Route(Source, Formula),
    Shift(Source, Formula, Formula),
    Where(Condition),
    Else,
    End,
    Gather(Gather, usize, Condition),
    Fetch(usize, Formula, Source),
}

#[derive(Clone, Debug)]
pub struct Instruction {
    pub kind: Kind,
    /// The `WHERE`s around it. `ELSE` and `END` are inside their own.
    pub depth: usize,
    pub line: u32,
}

#[derive(Debug, Default)]
pub struct Program {
    pub instructions: Vec<Instruction>,
    pub scalars: Vec<String>,
    pub arrays: Vec<Array>,
}
