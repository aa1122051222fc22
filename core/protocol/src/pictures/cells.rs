//! A grid of labelled cells.

use crate::wire::Codec;
use crate::{Arg, Edit, Mark, Meaning, Msg};
use serde::Serialize;

/// A memory, or a matrix, cell by cell.
#[derive(Clone, Debug, PartialEq, Codec, Serialize)]
pub struct Cells {
    pub columns: Vec<Heading>,
    pub rows: Vec<(Heading, Vec<Cell>)>,
    pub legend: Vec<Meaning>,
}

#[derive(Clone, Debug, PartialEq, Codec, Serialize)]
pub struct Heading {
    pub label: Msg,
    /// What a click does.
    pub edits: Vec<Edit>,
}

impl From<Msg> for Heading {
    fn from(label: Msg) -> Self {
        Self {
            label,
            edits: Vec::new(),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Codec, Serialize)]
pub struct Cell {
    pub value: Arg,
    pub mark: Mark,
    /// Cells of one bank look alike, and light up together.
    pub bank: Option<u32>,
    /// The value has just come from the cell on its left, as it does in a pipeline.
    pub has_advanced: bool,
    /// Shown on hover.
    pub detail: Option<Msg>,
    pub edits: Vec<Edit>,
}

impl Cell {
    pub fn new(value: impl Into<Arg>, mark: Mark) -> Self {
        Self {
            value: value.into(),
            mark,
            bank: None,
            has_advanced: false,
            detail: None,
            edits: Vec::new(),
        }
    }
}
