//! A GPU at work: its warps, its SMs and its arrays.

use crate::wire::Codec;
use crate::{Chip, Edit, Mark, Msg, Named, named};
use serde::Serialize;

/// A warp's lanes against time, and the memory that the newest row touched. In every mask, bit n is
/// lane n.
#[derive(Clone, Debug, PartialEq, Codec, Serialize)]
pub struct Lanes {
    /// The oldest row is first. The last [`Self::MOST_ROWS`] are drawn, and the height is the same
    /// with none.
    pub rows: Vec<LaneRow>,
    /// The lanes, from 0. A lane that is left out cannot be clicked.
    pub lanes: Vec<Lane>,
    /// The lane that is outlined.
    pub chosen: Option<u32>,
    /// What one target is, in a word: "bank" or "sector".
    pub target_name: Msg,
    /// The targets, from the left. There are at most 32, and none if the newest row touched no
    /// memory.
    pub targets: Vec<Target>,
    /// The words went from the lanes to the targets, and not the other way.
    pub is_write: bool,
    /// The newest row's accesses, each setting `access`. `targets` belong to the chosen one.
    pub accesses: Vec<Chip>,
}

impl Lanes {
    pub const MOST_ROWS: usize = 10;
}

#[derive(Clone, Debug, PartialEq, Codec, Serialize)]
pub struct LaneRow {
    /// A label as short as "line 108".
    pub label: Msg,
    pub active: u32,
    /// The lanes that have a thread at all.
    pub present: u32,
    /// The row is a branch on which its lanes disagreed.
    pub diverged: bool,
}

#[derive(Clone, Debug, PartialEq, Codec, Serialize)]
pub struct Lane {
    /// Shown on hover: the thread, and what it touched.
    pub detail: Msg,
    /// The word that went along its wire. It is empty if that is not known.
    pub word: String,
    /// These edits set `thread`.
    pub edits: Vec<Edit>,
}

/// A bank, a sector or a segment; or a lane that a shuffle gives a word to.
#[derive(Clone, Debug, PartialEq, Codec, Serialize)]
pub struct Target {
    /// Printed where it fits: two characters if there are 32 targets, more if there are fewer.
    pub label: String,
    /// `Read`, `Written`, `Conflict`, `Plain` or `Unused`.
    pub mark: Mark,
    /// The lanes that are wired to it.
    pub lanes: u32,
    /// Memory was left out between the target before and this one.
    pub after_gap: bool,
    pub detail: Msg,
}

/// The blocks of a grid on their SMs.
#[derive(Clone, Debug, PartialEq, Codec, Serialize)]
pub struct Sms {
    /// The warp slots of one SM, up to 64.
    pub slots: u32,
    /// At most [`Self::MOST_SHOWN`], slot by slot. Of a larger GPU, send the group that holds the
    /// running block.
    pub shown: Vec<Multiprocessor>,
    /// Every SM of a larger GPU, from 0 and up to 256, as a thin bar. Empty if `shown` has them
    /// all.
    pub loads: Vec<Load>,
    /// How many of the grid's blocks are in each state.
    pub finished: u64,
    pub resident: u64,
    pub waiting: u64,
}

impl Sms {
    pub const MOST_SHOWN: usize = 4;
}

#[derive(Clone, Debug, PartialEq, Codec, Serialize)]
pub struct Multiprocessor {
    pub number: u32,
    /// Their warps fill the slots in order, and the rest are empty. An SM with a running warp is
    /// outlined.
    pub blocks: Vec<Block>,
}

#[derive(Clone, Debug, PartialEq, Codec, Serialize)]
pub struct Block {
    pub number: u64,
    pub edits: Vec<Edit>,
    pub warps: Vec<ResidentWarp>,
}

#[derive(Clone, Debug, PartialEq, Codec, Serialize)]
pub struct ResidentWarp {
    pub state: WarpState,
    pub edits: Vec<Edit>,
}

#[derive(Clone, Copy, Debug, PartialEq, Codec, Serialize)]
pub enum WarpState {
    Running,
    Ready,
    AtBarrier,
    Finished,
}

#[derive(Clone, Debug, PartialEq, Codec, Serialize)]
pub struct Load {
    /// The slots in use.
    pub warps: u32,
    pub edits: Vec<Edit>,
}

/// The warps of one SM against cycles, and where the time of all warps went.
#[derive(Clone, Debug, PartialEq, Codec, Serialize)]
pub struct Schedule {
    /// At most [`Self::MOST_ROWS`], with the warps of a block next to each other.
    pub rows: Vec<ScheduleRow>,
    /// The cycles that are shown. Spans are cut off at its edges.
    pub cycles: std::ops::Range<u64>,
    /// The spans may be in any order. About [`Self::MOST_SPANS`] are cheap to draw.
    pub spans: Vec<Span>,
    /// Warp-cycles in the order of [`Cause`]. Only their proportions matter.
    pub breakdown: [f64; 7],
    /// These buttons pan and zoom. One with no edits is disabled.
    pub chips: Vec<Chip<Msg>>,
}

impl Schedule {
    pub const MOST_ROWS: usize = 64;
    pub const MOST_SPANS: usize = 4000;
}

#[derive(Clone, Debug, PartialEq, Codec, Serialize)]
pub struct ScheduleRow {
    pub block: u64,
    pub warp: u32,
}

#[derive(Clone, Debug, PartialEq, Codec, Serialize)]
pub struct Span {
    pub row: u16,
    /// From `start` up to, but without, `end`.
    pub start: u64,
    pub end: u64,
    pub cause: Cause,
    /// The line of the source, from 1, or 0 if there is none.
    pub line: u32,
}

named! {
    /// What a warp does with a cycle.
    #[derive(Codec, Serialize)]
    pub enum Cause {
        Issuing = "issuing",
        Memory = "memory",
        Shared = "shared",
        Dependency = "dependency",
        Barrier = "barrier",
        UnitBusy = "unit-busy",
        NotSelected = "not-selected",
    }
}

impl Cause {
    pub fn label(self) -> Msg {
        Msg::within("gpu.cause", self.name())
    }
}

/// An array, or a part of one, as a heat map. The scale runs from its least finite value to its
/// greatest.
#[derive(Clone, Debug, PartialEq, Codec, Serialize)]
pub struct Heat {
    pub name: String,
    /// Cell n stands for the `span` elements from index `first` + n × `span`, but for none from
    /// `end` on.
    pub first: u64,
    pub span: u64,
    pub end: u64,
    /// There are up to 64 columns.
    pub columns: u32,
    /// Row by row; at most [`Self::MOST_CELLS`].
    pub cells: Vec<HeatCell>,
    /// Up to 16 buttons, each setting `array`.
    pub arrays: Vec<Chip>,
}

impl Heat {
    pub const MOST_CELLS: usize = 1024;
}

#[derive(Clone, Debug, PartialEq, Codec, Serialize)]
pub struct HeatCell {
    /// The mean, if the cell stands for several elements. `None` if it was never written.
    pub value: Option<f64>,
    /// `Read` or `Written` in this step, or `Plain`.
    pub mark: Mark,
    /// These edits zoom in, by `offset`, or go back to what last wrote a single element.
    pub edits: Vec<Edit>,
}
