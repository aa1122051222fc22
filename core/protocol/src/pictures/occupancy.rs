//! The resources of a streaming multiprocessor.

use crate::Msg;
use crate::wire::Codec;
use serde::Serialize;

/// A streaming multiprocessor filling with equal blocks.
#[derive(Clone, Debug, PartialEq, Codec, Serialize)]
pub struct Sm {
    pub blocks: u32,
    /// One more block has been turned away.
    pub refused: bool,
    pub resources: Vec<Resource>,
}

#[derive(Clone, Debug, PartialEq, Codec, Serialize)]
pub struct Resource {
    pub name: Msg,
    pub usage: Msg,
    pub capacity: f64,
    /// What one block takes, and how much of that it asked for. The rest is lost to rounding.
    pub allocated: f64,
    pub requested: f64,
    /// The amount that is left in pieces too small for any block to use.
    pub stranded: f64,
    /// The resource is counted in slots, which are worth drawing one by one.
    pub slotted: bool,
    pub limiting: bool,
}
