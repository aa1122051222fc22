//! Interconnection functions and networks of switches.

use crate::wire::Codec;
use crate::{Edit, Msg};
use serde::Serialize;

/// Lines that run from left to right through columns. Positions count from the top. A click on a
/// trail sets `input`.
#[derive(Clone, Debug, PartialEq, Codec, Serialize)]
pub struct Wiring {
    pub lines: u32,
    /// The columns after the inputs. The last holds the outputs.
    pub columns: Vec<Column>,
    pub trails: Vec<Trail>,
    /// How many columns the data has been through.
    pub reached: u32,
    /// The input whose trails stand out.
    pub chosen: u32,
    /// Beside each input, its destination tag, and which character of those is being read. Empty if
    /// there are none.
    pub tags: Vec<String>,
    pub reading: Option<u32>,
    /// `None` if the columns have no switches, and wires only cross between them.
    pub board: Option<Board>,
}

impl Wiring {
    /// With more lines than this, only some trails are sent, and no wires or switches.
    pub const MOST_DRAWN: u32 = 64;
}

#[derive(Clone, Debug, PartialEq, Codec, Serialize)]
pub struct Column {
    pub label: Option<Msg>,
    /// For each position in the column before, its position in this one.
    pub wires: Vec<u16>,
    /// The switches, from the top. Each joins two positions.
    pub switches: Vec<Switch>,
    /// The number of the line at each position.
    pub names: Vec<u16>,
    /// The switches at which a request is blocked.
    pub clashes: Vec<u16>,
}

#[derive(Clone, Debug, PartialEq, Codec, Serialize)]
pub struct Switch {
    /// For each of its outputs, the input that it is joined to. `None` until it is set.
    pub feeding: Option<[u8; 2]>,
    /// Its signal's place in [`Board::signals`].
    pub signal: u32,
    pub detail: Msg,
}

/// What a click on a switch edits: it turns one character of the parameter `signals` into the next
/// of `symbols`.
#[derive(Clone, Debug, PartialEq, Codec, Serialize)]
pub struct Board {
    pub signals: String,
    pub symbols: String,
    /// Further edits that such a click sends.
    pub edits: Vec<Edit>,
}

#[derive(Clone, Debug, PartialEq, Codec, Serialize)]
pub struct Trail {
    pub from: u16,
    /// A hop for each column. A blocked trail ends early.
    pub way: Vec<Hop>,
    pub detail: Msg,
}

/// The positions at which a trail enters and leaves one column.
#[derive(Clone, Copy, Debug, PartialEq, Codec, Serialize)]
pub struct Hop {
    pub enters: u16,
    /// `None` if the trail is blocked here.
    pub leaves: Option<u16>,
}

/// An address, bit by bit, before and after each function.
#[derive(Clone, Debug, PartialEq, Codec, Serialize)]
pub struct Bits {
    pub width: u32,
    pub input: u32,
    pub rows: Vec<BitRow>,
    pub reached: u32,
}

#[derive(Clone, Debug, PartialEq, Codec, Serialize)]
pub struct BitRow {
    pub function: String,
    pub value: u32,
    /// Where each bit comes from, starting with bit 0.
    pub origins: Vec<BitOrigin>,
    /// What the function adds, as "+ 8", if some bits are those of a sum.
    pub added: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Codec, Serialize)]
pub enum BitOrigin {
    /// A copy of this bit of the row above.
    Copied(u32),
    /// The complement of this bit of the row above.
    Inverted(u32),
    Sum,
}

/// Inputs are rows, and outputs are columns. A click on a point sets `input`.
#[derive(Clone, Debug, PartialEq, Codec, Serialize)]
pub struct Crossbar {
    pub lines: u32,
    pub chosen: u32,
    /// A crosspoint for each request.
    pub points: Vec<Crosspoint>,
}

#[derive(Clone, Copy, Debug, PartialEq, Codec, Serialize)]
pub struct Crosspoint {
    pub input: u16,
    pub output: u16,
    pub state: CrosspointState,
}

#[derive(Clone, Copy, Debug, PartialEq, Codec, Serialize)]
pub enum CrosspointState {
    /// The step that decides has not been taken yet.
    Requested,
    Closed,
    Refused,
}
