//! A grid of labelled cells.

use crate::wire::Codec;
use crate::{Arg, Chip, Edit, Mark, Meaning, Msg};
use serde::Serialize;

/// A memory, or a matrix, cell by cell.
#[derive(Clone, Debug, Default, PartialEq, Codec, Serialize)]
pub struct Cells {
    /// With no columns, the cells name themselves, and flow into as many lines as they need.
    pub columns: Vec<Heading>,
    pub rows: Vec<(Heading, Vec<Cell>)>,
    pub legend: Vec<Meaning>,
    /// The buttons that move the picture over a larger whole.
    pub chips: Vec<Chip<Msg>>,
    /// The parameter that takes an address or a label to go to.
    pub finder: Option<String>,
    /// What is exported, if the picture shows only some of each row.
    pub whole_rows: Option<WholeRows>,
}

impl Cells {
    /// Cells that name themselves, and so have no headings.
    pub fn flowing(cells: Vec<Cell>) -> Self {
        Self {
            rows: vec![(Msg::plain("").into(), cells)],
            ..Self::default()
        }
    }

    /// Headings such as "+4", for columns that count on from each row's address.
    pub fn offsets(offsets: impl Iterator<Item = u32>) -> Vec<Heading> {
        let heading = |offset| Msg::plain(format!("+{offset}")).into();
        offsets.map(heading).collect()
    }
}

#[derive(Clone, Debug, PartialEq, Codec, Serialize)]
pub struct WholeRows {
    /// The index of each row's first value.
    pub first: u32,
    /// There is one for each row of the picture. A row may be shorter than the others.
    pub values: Vec<Vec<f64>>,
}

/// A register, a lane or a cell of memory that the user can open, to edit it or to ask what wrote it.
#[derive(Clone, Debug, PartialEq, Codec, Serialize)]
pub struct Slot {
    /// Its name in [`Edit::ENTRY`] and in [`Edit::last_write`].
    pub name: String,
    /// Its value, as it would be typed.
    pub text: String,
    /// What may be typed, or why nothing may.
    pub hint: Msg,
    pub is_locked: bool,
    /// It holds a value that the user put there.
    pub is_edited: bool,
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
    pub slot: Option<Slot>,
}

impl Cell {
    pub fn new(value: impl Into<Arg>, mark: Mark) -> Self {
        Self {
            value: value.into(),
            mark,
            bank: None,
            has_advanced: false,
            detail: None,
            slot: None,
            edits: Vec::new(),
        }
    }
}
