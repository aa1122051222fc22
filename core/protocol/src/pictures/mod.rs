//! A type for each kind of figure that a textbook would draw.
//!
//! A picture says what things are, and the page decides how they look. Wherever a part of one has
//! `edits`, a click on that part sends them.

pub mod bars;
pub mod cells;
pub mod cluster;
pub mod compare;
pub mod crossbars;
pub mod floorplan;
pub mod folder;
pub mod gantt;
pub mod gpu;
pub mod indexing;
pub mod listing;
pub mod loops;
pub mod mapreduce;
pub mod network;
pub mod occupancy;
pub mod outline;
pub mod processors;
pub mod simd;
pub mod sorting;
pub mod space_time;
pub mod states;
pub mod switching;
pub mod systolic;
pub mod team;
pub mod timelines;
pub mod tree;
pub mod waits;

use crate::wire::Codec;
use crate::{Edit, Msg};
use serde::{Serialize, Serializer};

/// What is happening to a cell, or during a span of time.
#[derive(Clone, Copy, Debug, PartialEq, Codec, Serialize)]
pub enum Mark {
    Plain,
    Unused,
    Masked,
    Read,
    Written,
    Busy,
    /// Data on its way through a network.
    Moving,
    Waiting,
    Conflict,
    /// A request that waits while its resource works on another.
    Held,
}

impl Mark {
    pub fn means(self, text: Msg) -> Meaning {
        Meaning { mark: self, text }
    }
}

/// An entry of a legend: what a mark stands for in one picture.
#[derive(Clone, Debug, PartialEq, Codec, Serialize)]
pub struct Meaning {
    pub mark: Mark,
    pub text: Msg,
}

/// A stretch of time. Unlike a `Range`, it is `Copy`.
#[derive(Clone, Copy, Debug, PartialEq, Codec)]
pub struct Interval<Time> {
    pub start: Time,
    pub end: Time,
}

impl<Time> Interval<Time> {
    pub fn new(start: Time, end: Time) -> Self {
        Self { start, end }
    }
}

/// In JSON, an interval is the pair `[start, end]`.
impl<Time: Serialize> Serialize for Interval<Time> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        (&self.start, &self.end).serialize(serializer)
    }
}

/// A button that chooses what a picture shows.
#[derive(Clone, Debug, PartialEq, Codec, Serialize)]
pub struct Chip<Label = String> {
    /// Source text, such as `a[i]`, or a message.
    pub label: Label,
    pub chosen: bool,
    pub edits: Vec<Edit>,
}
