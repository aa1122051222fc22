//! A Gantt chart, in whole cycles.

use crate::timelines::LaneTime;
use crate::wire::Codec;
use crate::{Arg, Interval, Mark, Meaning, Msg};
use serde::Serialize;

/// Resources against time.
#[derive(Clone, Debug, PartialEq, Codec, Serialize)]
pub struct Gantt {
    pub lanes: Vec<Msg>,
    /// The cycles shown. Spans are clipped to them.
    pub window: Interval<u64>,
    pub axis: Msg,
    /// The length of a cycle, in the unit that `axis` names.
    pub tick: f64,
    pub spans: Vec<Span>,
    pub legend: Vec<Meaning>,
    pub links: Vec<Link>,
    /// What the latest step moved.
    pub transits: Vec<Transit>,
    /// What lies after this cycle is still to come.
    pub now: Option<u64>,
}

impl Gantt {
    pub fn new(lanes: Vec<Msg>, window: Interval<u64>, axis: Msg, spans: Vec<Span>) -> Self {
        Self {
            lanes,
            window,
            axis,
            tick: 1.0,
            spans,
            legend: Vec::new(),
            links: Vec::new(),
            transits: Vec::new(),
            now: None,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Codec, Serialize)]
pub struct Span {
    pub lane: u32,
    pub time: Interval<u64>,
    pub label: Arg,
    pub mark: Mark,
    /// Spans of one job light up together, and neighbouring jobs alternate in shade.
    pub job: u32,
    pub newest: bool,
}

/// Results that go straight from one lane to another.
#[derive(Clone, Copy, Debug, PartialEq, Codec, Serialize)]
pub struct Link {
    pub from: u32,
    pub to: u32,
    /// The cycle in which the first of them goes.
    pub cycle: u64,
}

/// A word, a task or a request that goes from one lane to another.
#[derive(Clone, Debug, PartialEq, Codec, Serialize)]
pub struct Transit {
    pub label: String,
    /// The places that it passes, in cycles. What is outside the machine is in the lane after the
    /// last.
    pub way: Vec<LaneTime>,
}
