//! A reduction or a scan, row by row.

use crate::Msg;
use crate::wire::Codec;
use serde::Serialize;

/// Values combined row by row.
#[derive(Clone, Debug, PartialEq, Codec, Serialize)]
pub struct Tree {
    /// Cells lie between 0 and this.
    pub columns: u32,
    pub rows: Vec<TreeRow>,
}

#[derive(Clone, Debug, PartialEq, Codec, Serialize)]
pub struct TreeRow {
    pub label: Msg,
    pub caption: Msg,
    /// The list is empty if there are too many to draw.
    pub cells: Vec<TreeCell>,
    /// The share of the processors that work in this row.
    pub busy: f32,
    pub reached: bool,
    pub current: bool,
}

#[derive(Clone, Debug, PartialEq, Codec, Serialize)]
pub struct TreeCell {
    pub column: f32,
    /// The PE that holds it; `None` for a value in a block of several.
    pub pe: Option<u32>,
    /// `None` until the run gets here.
    pub value: Option<f64>,
    /// Cells of the row above. A single source is a value kept as it was.
    pub sources: Vec<u16>,
    /// The value is made by an operation in this row.
    pub computed: bool,
    /// The final result depends on this value.
    pub needed: bool,
}
