//! An array processor.

use crate::wire::Codec;
use crate::{Mark, Msg};
use serde::Serialize;

/// A control unit over an array of PEs. A click on a PE sets the parameter `pe`.
#[derive(Clone, Debug, PartialEq, Codec, Serialize)]
pub struct Processors {
    pub step: u32,
    pub instruction: String,
    pub scalars: Vec<(String, f64)>,
    /// What the broadcast bus carries, if the instruction was the array's.
    pub bus: Option<Msg>,
    /// What the I/O processor has done, and whether it is doing it now.
    pub io: (Msg, bool),
    /// Which register or array `tiles` hold.
    pub showing: Msg,
    /// Row by row. In a large array each stands for `block` × `block` PEs, with their mean value.
    pub tiles: Vec<Tile>,
    pub columns: u32,
    pub block: u32,
    /// The values at the two ends of a heat map's scale.
    pub heat: Option<(f64, f64)>,
    /// Pairs of tiles that a word moved between, and the hops of one such word.
    pub moves: Vec<(u16, u16)>,
    pub journey: Vec<u16>,
    /// The tile that the control unit read a word from; or, with `None` inside, all the enabled
    /// ones' tests.
    pub gathered: Option<Option<u16>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Codec, Serialize)]
pub struct Tile {
    /// The first of its PEs.
    pub pe: u32,
    /// `None` where a routed word never arrived.
    pub value: Option<f64>,
    pub mark: Mark,
}
