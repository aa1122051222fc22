//! The bars that illustrate the laws of speedup.

use crate::Msg;
use crate::wire::Codec;
use serde::Serialize;

/// A job's serial and parallel parts on more and more processors.
#[derive(Clone, Debug, PartialEq, Codec, Serialize)]
pub struct Bars {
    pub bars: Vec<Bar>,
    /// The last bar that the run has reached.
    pub current: u32,
}

#[derive(Clone, Debug, PartialEq, Codec, Serialize)]
pub struct Bar {
    pub label: Msg,
    pub caption: Msg,
    pub serial: f64,
    pub parallel: f64,
    /// The parallel part is made of this many equal shares.
    pub shares: f64,
}
