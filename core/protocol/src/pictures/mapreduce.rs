//! The figure of the MapReduce lab: map tasks side by side, the shuffle's wires, and reduce tasks
//! side by side.

use crate::wire::Codec;
use crate::{Edit, Msg};
use serde::Serialize;

/// The owner whose colour a reducer has. Blue and green are left for map tasks and for data in
/// motion.
pub fn owner_of(reducer: u32) -> u32 {
    [1, 3, 4, 5, 6][reducer as usize % 5]
}

/// A whole job, from its input to its output.
#[derive(Clone, Debug, PartialEq, Codec, Serialize)]
pub struct Dataflow {
    pub maps: Phase,
    pub shuffle: Msg,
    pub wires: Vec<Wire>,
    pub reduces: Phase,
}

#[derive(Clone, Debug, PartialEq, Codec, Serialize)]
pub struct Phase {
    /// The name of each row of cells.
    pub rows: Vec<Msg>,
    pub tasks: Vec<Task>,
    /// The task that is drawn in full, if there is no room for all.
    pub focus: u32,
}

#[derive(Clone, Debug, PartialEq, Codec, Serialize)]
pub struct Task {
    pub name: String,
    /// The node that the task runs on.
    pub place: Option<Msg>,
    /// A word on what a failure has done to it.
    pub mishap: Option<Msg>,
    pub chosen: bool,
    pub cells: Vec<Cell>,
    pub edits: Vec<Edit>,
}

#[derive(Clone, Copy, Debug, PartialEq, Codec, Serialize)]
pub enum State {
    Ahead,
    Running,
    /// The work was done in the latest step.
    Fresh,
    Done,
    Lost,
}

#[derive(Clone, Debug, PartialEq, Codec, Serialize)]
pub struct Cell {
    pub state: State,
    /// The bins lie side by side. A cell that is not done has what it will hold, so that the figure
    /// keeps its size.
    pub bins: Vec<Bin>,
    pub detail: Msg,
}

#[derive(Clone, Debug, PartialEq, Codec, Serialize)]
pub struct Bin {
    pub reducer: Option<u32>,
    /// The items are lines of the text, each with its number for a key.
    pub lines: bool,
    /// The first few keys, with their values.
    pub items: Vec<(String, String)>,
    pub total: u64,
}

/// One part of a map task's output, on its way to its reducer.
#[derive(Clone, Debug, PartialEq, Codec, Serialize)]
pub struct Wire {
    pub map: u32,
    pub reducer: u32,
    /// `None` until the part has been made.
    pub bytes: Option<u64>,
    pub state: State,
    /// Both ends are on one node.
    pub local: bool,
}
