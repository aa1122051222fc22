//! Workers against time: threads, ranks, nodes or machines.

use crate::wire::Codec;
use crate::{Body, Edit, Interval, Mark, Meaning, Msg};
use serde::Serialize;

/// The most spans, and the most arrows, that a picture may have. A longer run must be merged or
/// windowed first.
pub const MOST_SHAPES: usize = 2000;

#[derive(Clone, Debug, PartialEq, Codec, Serialize)]
pub struct Timelines {
    pub lanes: Vec<Lane>,
    /// The times shown, in the unit that `axis` names. Everything is clipped to them.
    pub window: Interval<f64>,
    pub axis: Msg,
    /// The size of that unit in the lab's own, since two runs may choose different units.
    pub unit: f64,
    pub spans: Vec<Span>,
    pub arrows: Vec<Arrow>,
    /// Something that happens to a lane at one moment, such as a failure or a race.
    pub flags: Vec<Flag>,
    pub legend: Vec<Meaning>,
    /// What lies after this time is still to come.
    pub now: Option<f64>,
}

impl From<Timelines> for Body {
    fn from(picture: Timelines) -> Self {
        Self::Timelines(picture)
    }
}

#[derive(Clone, Debug, PartialEq, Codec, Serialize)]
pub struct Lane {
    pub label: Msg,
    /// This worker took the latest step, or is being looked at.
    pub current: bool,
    /// What a click on its label does.
    pub edits: Vec<Edit>,
}

#[derive(Clone, Debug, PartialEq, Codec, Serialize)]
pub struct Span {
    pub lane: u32,
    pub time: Interval<f64>,
    pub mark: Mark,
    /// The span is coloured by this owner and not by the mark. An owner has one colour in every
    /// picture.
    pub owner: Option<u32>,
    /// The label is written inside the span, if it fits.
    pub label: Option<Msg>,
    /// Shown on hover.
    pub detail: Msg,
    pub edits: Vec<Edit>,
}

/// A moment in one lane.
#[derive(Clone, Copy, Debug, PartialEq, Codec, Serialize)]
pub struct LaneTime {
    pub lane: u32,
    pub time: f64,
}

/// From one lane and time to another: a message, a fork, a lock handed on.
#[derive(Clone, Debug, PartialEq, Codec, Serialize)]
pub struct Arrow {
    pub from: LaneTime,
    pub to: LaneTime,
    /// `Moving` for data, `Plain` for control, `Conflict` for one that went wrong.
    pub mark: Mark,
    pub chosen: bool,
    /// What the latest step moved along it.
    pub passage: Option<Passage>,
    pub detail: Msg,
    pub edits: Vec<Edit>,
}

#[derive(Clone, Debug, PartialEq, Codec, Serialize)]
pub struct Flag {
    pub at: LaneTime,
    pub detail: Msg,
    pub edits: Vec<Edit>,
}

/// Something that goes along an arrow.
#[derive(Clone, Debug, PartialEq, Codec, Serialize)]
pub struct Passage {
    pub label: String,
    /// The part of the arrow that it covers, from 0 at the tail to 1 at the tip.
    pub part: Interval<f64>,
}
