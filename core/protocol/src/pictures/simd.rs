//! The figures of the x86 and intrinsics labs. Lanes are listed lowest first.

use crate::Chip;
use crate::Msg;
use crate::cells::Slot;
use crate::wire::Codec;
use serde::Serialize;

/// A value cut into lanes.
#[derive(Clone, Debug, Default, PartialEq, Codec, Serialize)]
pub struct Row {
    pub name: String,
    /// The lanes' type, as "u8".
    pub kind: String,
    pub lane_bytes: u8,
    pub cells: Vec<Cell>,
    /// Its bits matter more than its numbers.
    pub in_hex: bool,
}

impl Row {
    pub fn bytes(&self) -> usize {
        self.cells.len() * usize::from(self.lane_bytes)
    }
}

#[derive(Clone, Debug, PartialEq, Codec, Serialize)]
pub struct Cell {
    /// The value in decimal, rounded if it is a float.
    pub short: String,
    pub exact: String,
    pub hex: String,
}

/// One instruction's operands, and where each lane of its result came from. It is empty until one
/// has run.
#[derive(Clone, Debug, Default, PartialEq, Codec, Serialize)]
pub struct Wires {
    pub sources: Vec<Row>,
    /// The result has no cells if the instruction only sets flags.
    pub result: Row,
    /// One for each cell of the result.
    pub origins: Vec<Origin>,
    /// The operator after each source. The last serves for the rest.
    pub symbols: Vec<String>,
    /// The source whose lanes only choose what goes into the same lanes of the result.
    pub control: Option<u8>,
    pub flags: Vec<Flag>,
    pub moment: Moment,
    /// The picture has a card to itself.
    pub roomy: bool,
    /// The key differs from one instruction to the next, so that the lanes move again.
    pub key: u32,
}

/// One of the processor's status flags, such as ZF.
#[derive(Clone, Debug, PartialEq, Codec, Serialize)]
pub struct Flag {
    pub name: String,
    pub is_set: bool,
}

/// When the instruction ran.
#[derive(Clone, Copy, Debug, Default, PartialEq, Codec, Serialize)]
pub enum Moment {
    #[default]
    NotYet,
    Now,
    Earlier,
}

#[derive(Clone, Debug, PartialEq, Codec, Serialize)]
pub struct Origin {
    /// What the lane was made from.
    pub from: Vec<SourceLane>,
    pub overflow: Option<Overflow>,
}

#[derive(Clone, Copy, Debug, PartialEq, Codec, Serialize)]
pub struct SourceLane {
    /// An index into [`Wires::sources`].
    pub source: u8,
    pub lane: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Codec, Serialize)]
pub enum Overflow {
    Wrapped,
    Saturated,
}

#[derive(Clone, Debug, PartialEq, Codec, Serialize)]
pub struct Registers {
    pub rows: Vec<Row>,
    pub changed: Option<u32>,
    pub chips: Vec<Chip<Msg>>,
    /// One for each cell of each row, or none if the registers cannot be edited.
    pub slots: Vec<Vec<Slot>>,
}

#[derive(Clone, Debug, PartialEq, Codec, Serialize)]
pub struct Memory {
    pub regions: Vec<Chip<Msg>>,
    /// The kinds of view, then the buttons that turn pages.
    pub views: Vec<Chip<Msg>>,
    pub contents: Contents,
    pub access: Option<Access>,
    /// Which part of the region this is.
    pub caption: Msg,
    /// One for each of [`Contents::Bytes`], or none if the memory cannot be edited.
    pub slots: Vec<Option<Slot>>,
    /// The parameter that takes an address or a label to go to.
    pub finder: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Codec, Serialize)]
pub enum Contents {
    /// Whole rows from the address `first`. A byte outside the region is `None`.
    Bytes {
        first: u64,
        bytes: Vec<Option<u8>>,
    },
    Image {
        columns: u32,
        greys: Vec<u8>,
    },
    /// `first` is the index of the first sample. Every sample is within `range`.
    Waveform {
        first: u64,
        samples: Vec<f32>,
        range: (f64, f64),
    },
}

impl Contents {
    pub const ROW_BYTES: usize = 16;
}

/// The latest access, as a stretch of the bytes, greys or samples that are shown.
#[derive(Clone, Copy, Debug, PartialEq, Codec, Serialize)]
pub struct Access {
    pub start: u32,
    pub end: u32,
    pub kind: AccessKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Codec, Serialize)]
pub enum AccessKind {
    Read,
    Written,
    Misaligned,
}

/// Every instruction. The page applies `search`, because only it knows the families' names in the
/// user's language.
#[derive(Clone, Debug, PartialEq, Codec, Serialize)]
pub struct Index {
    pub generations: Vec<Generation>,
    pub families: Vec<Family>,
    pub search: String,
    pub chosen: String,
}

impl Index {
    /// The parameter that a click on a mnemonic sets.
    pub const SETS: &str = "instruction";
}

#[derive(Clone, Debug, PartialEq, Codec, Serialize)]
pub struct Generation {
    pub name: String,
    /// The chosen processor has this generation.
    pub available: bool,
    /// The instructions that it brought.
    pub instructions: Vec<Instruction>,
}

#[derive(Clone, Debug, PartialEq, Codec, Serialize)]
pub struct Instruction {
    pub mnemonic: String,
    /// An index into [`Index::families`].
    pub family: u8,
}

#[derive(Clone, Debug, PartialEq, Codec, Serialize)]
pub struct Family {
    /// What results call it.
    pub name: String,
    pub label: Msg,
}
