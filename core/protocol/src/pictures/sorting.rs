//! The figures of the sorting lab. Wherever there is a `step`, a click goes to it.

use crate::Msg;
use crate::wire::Codec;
use serde::Serialize;

#[derive(Clone, Copy, Debug, PartialEq, Codec, Serialize)]
pub struct Value {
    /// `None` for the ∞ in a spare PE.
    pub number: Option<f64>,
    /// Its rank, from 0 for the least to 255 for the greatest.
    pub level: u8,
}

/// How far the run is with something.
#[derive(Clone, Copy, Debug, PartialEq, Codec, Serialize)]
pub enum Progress {
    Done,
    Current,
    Ahead,
}

/// A line or a mesh of PEs. A line has one row.
#[derive(Clone, Debug, PartialEq, Codec, Serialize)]
pub struct Array {
    pub rows: u32,
    pub columns: u32,
    /// One for each PE, row by row. A large machine sends a sample, and `rows` and `columns` are
    /// the sample's.
    pub tiles: Vec<Tile>,
    pub sampled: bool,
    /// The PEs that worked together in this step, and whether they compared their values or only
    /// interchanged them.
    pub pairs: Vec<(u16, u16)>,
    pub compared: bool,
    /// The columns in each of the blocks that work side by side.
    pub block: u32,
    /// The least value and the greatest.
    pub range: (f64, f64),
    /// The phases near the current one.
    pub phases: Vec<PhaseTab>,
    /// The name of the phase that the nested ones make up.
    pub recursion: Option<Msg>,
}

#[derive(Clone, Copy, Debug, PartialEq, Codec, Serialize)]
pub struct Tile {
    pub value: Value,
    /// The PE that holds it, and the one that held it a step ago.
    pub pe: u16,
    pub from: u16,
    /// The value is in the PE's second register.
    pub guest: bool,
}

#[derive(Clone, Debug, PartialEq, Codec, Serialize)]
pub struct PhaseTab {
    pub code: Msg,
    pub name: Msg,
    pub nested: bool,
    /// The width of the outermost merge that it is part of.
    pub merge: u32,
    pub progress: Progress,
    pub step: u32,
}

/// Wires from left to right, with layers of comparators across them.
#[derive(Clone, Debug, PartialEq, Codec, Serialize)]
pub struct Comparators {
    pub inputs: Vec<Value>,
    pub layers: Vec<Layer>,
}

#[derive(Clone, Debug, PartialEq, Codec, Serialize)]
pub struct Layer {
    /// The wire that gets the smaller value, and the one that gets the larger.
    pub comparators: Vec<(u8, u8)>,
    pub outputs: Vec<Value>,
    pub progress: Progress,
    pub step: u32,
}

/// Every value at one step.
#[derive(Clone, Debug, PartialEq, Codec, Serialize)]
pub struct Snapshot {
    pub label: Msg,
    pub values: Vec<Value>,
    /// The values in each node of a tree, or in each row of a mesh.
    pub group: u32,
    /// The run has come to `step`. Until then the values only say how much room they will need.
    pub reached: bool,
    pub progress: Progress,
    pub step: u32,
}
