//! States and the transitions between them.

use crate::wire::Codec;
use serde::Serialize;

/// A state diagram. The first state is the one to start in.
#[derive(Clone, Debug, PartialEq, Codec, Serialize)]
pub struct States {
    pub states: Vec<String>,
    pub arrows: Vec<Arrow>,
    pub current: Option<u32>,
}

#[derive(Clone, Debug, PartialEq, Codec, Serialize)]
pub struct Arrow {
    pub from: u32,
    pub to: u32,
    pub label: String,
    /// The arrow is part of the best cycle.
    pub best: bool,
}
