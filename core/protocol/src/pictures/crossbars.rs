//! The memory modules and arithmetic elements of the Burroughs Scientific Processor.

use crate::wire::Codec;
use serde::Serialize;

/// Memory modules and arithmetic elements, joined by an input and an output crossbar.
#[derive(Clone, Debug, PartialEq, Codec, Serialize)]
pub struct Crossbars {
    pub clock: u32,
    pub statement: String,
    pub modules: u32,
    pub elements: u32,
    /// The group in each of the five stages.
    pub stages: [Option<u32>; 5],
    pub input: Crossbar,
    pub output: Crossbar,
    /// What the busy elements are computing.
    pub results: Vec<f64>,
}

#[derive(Clone, Debug, Default, PartialEq, Codec, Serialize)]
pub struct Crossbar {
    /// The modules being accessed, each with whether more requests are waiting for it.
    pub modules: Vec<(u32, bool)>,
    /// Element and module: joined now, or to be joined in a later pass.
    pub closed: Vec<(u32, u32)>,
    pub waiting: Vec<(u32, u32)>,
}
