//! A Gantt chart, in whole cycles.

use crate::wire::Codec;
use crate::{Arg, Mark, Msg};
use serde::Serialize;

/// Resources against time.
#[derive(Clone, Debug, PartialEq, Codec, Serialize)]
pub struct Gantt {
    pub lanes: Vec<Msg>,
    /// The cycles shown. Spans are clipped to them.
    pub window: (u64, u64),
    pub axis: Msg,
    pub spans: Vec<Span>,
    pub legend: Vec<(Mark, Msg)>,
    /// Results that go straight from one lane to another, from this cycle on.
    pub links: Vec<(u32, u32, u64)>,
    /// What lies after this cycle is still to come.
    pub now: Option<u64>,
}

impl Gantt {
    pub fn new(lanes: Vec<Msg>, window: (u64, u64), axis: Msg, spans: Vec<Span>) -> Self {
        Self {
            lanes,
            window,
            axis,
            spans,
            legend: Vec::new(),
            links: Vec::new(),
            now: None,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Codec, Serialize)]
pub struct Span {
    pub lane: u32,
    pub time: (u64, u64),
    pub label: Arg,
    pub mark: Mark,
    /// Spans of one job light up together, and neighbouring jobs alternate in shade.
    pub job: u32,
    pub newest: bool,
}
