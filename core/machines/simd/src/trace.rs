//! What an instruction did, lane by lane, for the pictures.

use crate::{Lane, Vector};
use lockstep_protocol::simd::SourceLane;

#[derive(Clone, Debug, PartialEq)]
pub struct Trace {
    /// What kind of work it is: one of [`FAMILIES`].
    pub family: &'static str,
    /// The operator that joins two source lanes in the picture, as "+" or ">". It may be empty.
    pub symbol: &'static str,
    /// The sources in the order of [`Form::sources`](crate::Form::sources), as far as there are
    /// any.
    pub sources: Vec<Lanes>,
    /// The result has no lanes if the instruction only sets flags.
    pub result: Lanes,
    /// The origin of each lane of the result.
    pub origins: Vec<Origin>,
    pub flags: Option<u32>,
}

/// A value, cut up as the instruction sees it.
#[derive(Clone, Debug, PartialEq)]
pub struct Lanes {
    pub lane: Lane,
    pub count: usize,
    pub value: Vector,
}

/// How one lane of a result came about.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Origin {
    /// These lanes were read to make it. With none, it is a constant.
    pub from: Vec<SourceLane>,
    pub wrapped: bool,
    pub saturated: bool,
}

/// The kinds of work that the pictures and the sentences tell apart.
pub const FAMILIES: [&str; 34] = [
    "move",
    "add",
    "subtract",
    "add-saturating",
    "subtract-saturating",
    "multiply",
    "multiply-high",
    "multiply-add",
    "fused",
    "divide",
    "root",
    "reciprocal",
    "round",
    "extreme",
    "average",
    "absolute",
    "differences",
    "compare",
    "flags",
    "logic",
    "shift",
    "byte-shift",
    "pack",
    "unpack",
    "shuffle",
    "broadcast",
    "blend",
    "insert",
    "extract",
    "mask",
    "widen",
    "convert",
    "horizontal",
    "string",
];
