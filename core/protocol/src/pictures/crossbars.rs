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
    pub modules: Vec<BusyModule>,
    /// The crosspoints that are closed now.
    pub closed: Vec<Crosspoint>,
    /// The name of the word that goes through each of those.
    pub words: Vec<String>,
    /// The crosspoints that will close in a later pass.
    pub waiting: Vec<Crosspoint>,
}

/// A memory module that is being accessed.
#[derive(Clone, Copy, Debug, PartialEq, Codec, Serialize)]
pub struct BusyModule {
    pub number: u32,
    /// Whether more requests are waiting for it.
    pub has_queue: bool,
}

/// Where an arithmetic element's line crosses a memory module's.
#[derive(Clone, Copy, Debug, PartialEq, Codec, Serialize)]
pub struct Crosspoint {
    pub element: u32,
    pub module: u32,
}
