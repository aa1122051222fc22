//! How the iterations of parallel loops are shared among threads.

use crate::Msg;
use crate::wire::Codec;
use serde::Serialize;

/// The iterations of one loop, coloured by the thread that runs them.
#[derive(Clone, Debug, PartialEq, Codec, Serialize)]
pub struct Loop {
    pub title: Msg,
    pub iterations: u64,
    /// In order, and at most 1,024. In a long loop one may stand for many, with the owner of the
    /// first.
    pub chunks: Vec<Chunk>,
}

#[derive(Clone, Debug, PartialEq, Codec, Serialize)]
pub struct Chunk {
    pub first: u64,
    pub count: u64,
    pub owner: u32,
    /// The chunk has been handed out by this step.
    pub taken: bool,
}
