//! A compiled program of vector statements. docs/bsp.md is its manual.

use lockstep_parts::formula::{Formula, Operator};

/// Stored column by column. A vector is a single column.
#[derive(Clone, Debug)]
pub struct Array {
    pub name: String,
    pub base: u32,
    pub rows: u32,
    /// `None` for a vector.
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
    /// First, last and stride.
    Range([Formula; 3]),
}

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
    /// From the control processor.
    Scalar(Formula),
    Section(Section),
    Apply(Operator, Box<[Term; 2]>),
    /// A vector and its mask.
    Compress(Box<[Term; 2]>),
    Expand(Box<[Term; 2]>),
    /// Element i changes places with element i XOR the distance.
    Exchange(Box<Term>, Formula),
}

#[derive(Clone, Debug)]
pub enum Kind {
    Assign(Section, Term),
    Print(Term),
    /// First, last and step; `after` is the statement past its `END`.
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
    pub reads: Vec<usize>,
    pub line: u32,
}

#[derive(Debug, Default)]
pub struct Program {
    pub statements: Vec<Statement>,
    pub arrays: Vec<Array>,
    pub variables: Vec<String>,
}
