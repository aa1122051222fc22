//! A block diagram: parts inside parts, with wires between neighbours.

use crate::wire::Codec;
use crate::{Body, Edit, Msg};
use serde::Serialize;

#[derive(Clone, Debug, PartialEq, Codec, Serialize)]
pub struct Floorplan {
    /// The outermost part. Its size is its height, in lines of text.
    pub whole: Part,
    pub legend: Vec<(Use, Msg)>,
    /// A change of depth is shown as a zoom.
    pub depth: u32,
    /// A change of beat is shown as movement.
    pub beat: u32,
}

impl From<Floorplan> for Body {
    fn from(plan: Floorplan) -> Self {
        Self::Floorplan(plan)
    }
}

#[derive(Clone, Debug, Default, PartialEq, Codec, Serialize)]
pub struct Part {
    pub role: Role,
    /// The label is drawn where it fits.
    pub label: Option<Msg>,
    /// Shown on hover. A part with none leaves that to the part around it, as it does with clicks.
    pub about: Option<Msg>,
    pub edits: Vec<Edit>,
    /// Its size, relative to the sizes of its neighbours.
    pub size: f32,
    /// The wires that join it to the part before it. They carry something while it is `active`.
    pub wires: u32,
    pub active: bool,
    pub chosen: bool,
    pub inside: Inside,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Codec, Serialize)]
pub enum Role {
    /// The part only groups others, or only says something.
    #[default]
    Plain,
    Die,
    Region,
    Cluster,
    Processor,
    Arithmetic,
    Control,
    Storage,
    Link,
    Button,
    Code,
}

#[derive(Clone, Debug, Default, PartialEq, Codec, Serialize)]
pub enum Inside {
    #[default]
    Nothing,
    Across(Vec<Part>),
    Down(Vec<Part>),
    /// Equal parts, in as many rows as suits the room.
    Tiled(Vec<Part>),
    /// Row by row. Without a number of columns, they are tiled.
    Slots {
        columns: Option<u32>,
        slots: Vec<Slot>,
    },
}

/// A place for a block, a warp, a thread or a value.
#[derive(Clone, Copy, Debug, PartialEq, Codec, Serialize)]
pub struct Slot {
    pub usage: Use,
    /// The number that is written in it.
    pub number: Option<u64>,
}

impl Slot {
    pub const EMPTY: Self = Self::plain(Use::Empty);

    pub const fn plain(usage: Use) -> Self {
        Self {
            usage,
            number: None,
        }
    }

    pub const fn numbered(usage: Use, number: u64) -> Self {
        Self {
            usage,
            number: Some(number),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Codec, Serialize)]
pub enum Use {
    Empty,
    /// Still to come.
    Queued,
    Ready,
    Running,
    Done,
    /// The thread takes its turn, but does nothing.
    Masked,
}
