//! Threads laid over data.

use crate::wire::Codec;
use crate::{Edit, Msg};
use serde::Serialize;

/// A grid of blocks over its data, in one plane of z. Sizes are in threads. A click sets the
/// parameter `element`.
#[derive(Clone, Debug, PartialEq, Codec, Serialize)]
pub struct Coverage {
    /// From 1 to 3. With 1, the picture is a strip.
    pub dimensions: u8,
    pub data: [u64; 3],
    pub block: [u64; 3],
    /// How far the grid's threads reach.
    pub span: [u64; 3],
    pub plane: u64,
    pub window: Area,
    /// The blocks that have a divergent warp.
    pub divergent: Vec<Area>,
    /// The block that is outlined, and the position that is ringed.
    pub focus: Area,
    pub chosen: Option<[u64; 2]>,
}

/// Positions along x and y.
pub type Area = [std::ops::Range<u64>; 2];

/// One block's threads, and the warps that they form.
#[derive(Clone, Debug, PartialEq, Codec, Serialize)]
pub struct Threads {
    pub shape: [u32; 3],
    /// In x-first order, so each 32 are a warp.
    pub threads: Vec<Thread>,
    /// Bit n is warp n.
    pub divergent: u32,
    /// The warp that this step is about.
    pub current: Option<u32>,
    pub chosen: Option<u32>,
}

#[derive(Clone, Debug, PartialEq, Codec, Serialize)]
pub struct Thread {
    pub idle: bool,
    /// For a block that is drawn a warp to a row: in the cell if there is room, or else the first
    /// beside its row.
    pub label: String,
    pub detail: Msg,
    pub edits: Vec<Edit>,
}
