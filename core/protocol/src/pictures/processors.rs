//! An array processor.

use crate::wire::Codec;
use crate::{Mark, Msg};
use serde::Serialize;

/// A control unit over an array of PEs. A click on a PE sets the parameter `pe`.
#[derive(Clone, Debug, PartialEq, Codec, Serialize)]
pub struct Processors {
    /// It makes each step's picture a new one, so that the data moves even if it looks the same.
    pub step: u32,
    pub instruction: String,
    pub scalars: Vec<(String, f64)>,
    /// What the broadcast bus carries, if the instruction was the array's.
    pub bus: Option<Msg>,
    /// The word that the control unit has just broadcast, or has just read from a PE.
    pub word: Option<f64>,
    pub io: IoProcessor,
    /// Which register or array `tiles` hold.
    pub showing: Msg,
    /// Row by row. In a large array each stands for `block` × `block` PEs, with their mean value.
    pub tiles: Vec<Tile>,
    pub columns: u32,
    pub block: u32,
    /// The values at the two ends of a heat map's scale.
    pub heat: Option<(f64, f64)>,
    pub moves: Vec<Move>,
    /// The tiles that one of the moved words passed through.
    pub journey: Vec<u16>,
    /// What the control unit has just read from the array.
    pub gathered: Option<Gathered>,
}

#[derive(Clone, Copy, Debug, PartialEq, Codec, Serialize)]
pub struct Tile {
    /// The first of its PEs.
    pub pe: u32,
    /// `None` where a routed word never arrived.
    pub value: Option<f64>,
    pub mark: Mark,
}

#[derive(Clone, Debug, PartialEq, Codec, Serialize)]
pub struct IoProcessor {
    /// What it has done.
    pub caption: Msg,
    /// Whether it is doing that now.
    pub is_active: bool,
}

/// A word that went from one tile to another.
#[derive(Clone, Debug, PartialEq, Codec, Serialize)]
pub struct Move {
    pub word: f64,
    /// The tiles at which it started, turned and ended.
    pub way: Vec<u16>,
}

#[derive(Clone, Copy, Debug, PartialEq, Codec, Serialize)]
pub enum Gathered {
    /// A word from this tile.
    Word(u16),
    /// The outcome of a test in every enabled PE.
    Tests,
}
