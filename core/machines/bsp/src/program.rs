//! A compiled program of vector statements. docs/bsp.md is its manual.

use lockstep_parts::formula::{Formula, Operator};

/// A matrix, stored column by column. A vector is a single column.
#[derive(Clone, Debug)]
pub struct Array {
    pub name: String,
    pub base: u32,
    pub rows: u32,
    /// The number of columns, or `None` for a vector.
    pub columns: Option<u32>,
}

impl Array {
    pub fn words(&self) -> u32 {
        self.rows * self.columns.unwrap_or(1)
    }
}

#[derive(Clone, Debug)]
pub enum Subscript {
    One(Formula),
    /// The first index, the last index and the stride.
    Range([Formula; 3]),
}

/// The elements of an array that a statement names. `array` indexes [`Program::arrays`].
#[derive(Clone, Debug)]
pub enum Section {
    Part {
        array: usize,
        rows: Subscript,
        columns: Subscript,
    },
    Diagonal {
        array: usize,
        anti: bool,
    },
}

impl Section {
    pub fn array(&self) -> usize {
        let (Self::Part { array, .. } | Self::Diagonal { array, .. }) = self;
        *array
    }
}

#[derive(Clone, Debug)]
pub enum Term {
    /// A value that the control processor broadcasts.
    Scalar(Formula),
    Section(Section),
    Apply(Operator, Box<[Term; 2]>),
    /// Keeps the elements of a vector where its mask is not zero.
    Compress(Box<[Term; 2]>),
    /// Spreads a vector out to the places where its mask is not zero.
    Expand(Box<[Term; 2]>),
    /// Element i changes places with element i XOR the distance.
    Exchange(Box<Term>, Formula),
}

#[derive(Clone, Debug)]
pub enum Kind {
    Assign(Section, Term),
    Print(Term),
    /// The head of a loop. `bounds` are the first value, the last value and the step, and `after`
    /// is the statement past its `END`.
    Loop {
        variable: usize,
        bounds: [Formula; 3],
        after: usize,
    },
    /// The `END` of the loop at this statement.
    Repeat(usize),
}

#[derive(Clone, Debug)]
pub struct Statement {
    pub kind: Kind,
    /// The arrays that it reads, whose pending stores it must wait for.
    pub reads: Vec<usize>,
    pub line: u32,
}

#[derive(Debug, Default)]
pub struct Program {
    pub statements: Vec<Statement>,
    pub arrays: Vec<Array>,
    pub variables: Vec<String>,
}
