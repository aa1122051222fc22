//! What the engine can tell of a long run of C while it is under way. Only the page has a clock.

use crate::wire::Codec;
use crate::{Edit, Msg};
use serde::Serialize;

#[derive(Clone, Debug, Default, Codec, Serialize)]
pub struct Forecast {
    /// The share of the way to the end or to the limit, whichever is nearer.
    pub done: f32,
    /// In instructions. What is left is that of one loop or launch, and is known only if the
    /// program counts it.
    pub spent: u64,
    pub left: Option<u64>,
    /// The page adds `time`, which is how long `left` will take.
    pub sentences: Vec<Msg>,
    pub links: Vec<SourceLink>,
    /// The instruction limit comes before the end.
    pub passes_limit: bool,
    /// Sets a limit that is enough.
    pub raise: Option<Edit>,
}

#[derive(Clone, Debug, Codec, Serialize)]
pub struct SourceLink {
    pub label: Msg,
    /// One of the extra files, or else the program.
    pub file: Option<String>,
    pub line: u32,
}
