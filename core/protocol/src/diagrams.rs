//! The figures of the labs that only the full edition has.

pub use crate::Mark;
use crate::{Arg, Body, Edit, Msg};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Picture {
    Processors(Processors),
    Crossbars(Crossbars),
    Cells(Cells),
    Gantt(Gantt),
    /// Its axis is in a unit of the user's, of which each of its cycles takes `tick`.
    ScaledGantt {
        gantt: Gantt,
        tick: f64,
    },
    States(States),
}

impl From<Picture> for Body {
    fn from(picture: Picture) -> Self {
        Self::Diagram(Box::new(picture))
    }
}

/// A control unit over an array of PEs. A click on a PE sets the parameter `pe`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Processors {
    pub step: u32,
    pub instruction: String,
    pub scalars: Vec<(String, f64)>,
    /// What the broadcast bus carries, if the instruction was the array's.
    pub bus: Option<Msg>,
    /// What the I/O processor has done, and whether it is doing it now.
    pub io: (Msg, bool),
    /// Which register or array `tiles` hold.
    pub showing: Msg,
    /// Row by row. In a large array each stands for `block` × `block` PEs, with their mean value.
    pub tiles: Vec<Tile>,
    pub columns: u32,
    pub block: u32,
    /// The values at the two ends of a heat map's scale.
    pub heat: Option<(f64, f64)>,
    /// Pairs of tiles that a word moved between, and the hops of one such word.
    pub moves: Vec<(u16, u16)>,
    pub journey: Vec<u16>,
    /// The tile that the control unit read a word from; or, with `None` inside, all the enabled ones' tests.
    pub gathered: Option<Option<u16>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Tile {
    /// The first of its PEs.
    pub pe: u32,
    /// `None` where a routed word never arrived.
    pub value: Option<f64>,
    pub mark: Mark,
}

/// Memory modules and arithmetic elements, joined by an input and an output crossbar.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Crossbars {
    pub clock: u32,
    pub statement: String,
    pub modules: u32,
    pub elements: u32,
    /// The group in each of the five stages.
    pub stages: [Option<u32>; 5],
    pub input: Crossbar,
    pub output: Crossbar,
    /// What the busy elements are computing.
    pub results: Vec<f64>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Crossbar {
    /// The modules being accessed, each with whether more requests are waiting for it.
    pub modules: Vec<(u32, bool)>,
    /// Element and module: joined now, or to be joined in a later pass.
    pub closed: Vec<(u32, u32)>,
    pub waiting: Vec<(u32, u32)>,
}

/// A memory, or a matrix, cell by cell.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Cells {
    pub columns: Vec<Heading>,
    pub rows: Vec<(Heading, Vec<Cell>)>,
    pub legend: Vec<(Mark, Msg)>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Heading {
    pub label: Msg,
    /// What a click does.
    pub edits: Vec<Edit>,
}

impl From<Msg> for Heading {
    fn from(label: Msg) -> Self {
        Self {
            label,
            edits: Vec::new(),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Cell {
    pub value: Arg,
    pub mark: Mark,
    /// Cells of one bank look alike, and light up together.
    pub bank: Option<u32>,
    /// Shown on hover.
    pub detail: Option<Msg>,
    pub edits: Vec<Edit>,
}

impl Cell {
    pub fn new(value: impl Into<Arg>, mark: Mark) -> Self {
        Self {
            value: value.into(),
            mark,
            bank: None,
            detail: None,
            edits: Vec::new(),
        }
    }
}

/// Resources against time.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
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

/// A state diagram. The first state is the one to start in.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct States {
    pub states: Vec<String>,
    pub arrows: Vec<Arrow>,
    pub current: Option<u32>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Arrow {
    pub from: u32,
    pub to: u32,
    pub label: String,
    /// Part of the best cycle.
    pub best: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Span {
    pub lane: u32,
    pub time: (u64, u64),
    pub label: Arg,
    pub mark: Mark,
    /// Spans of one job light up together, and neighbouring jobs alternate in shade.
    pub job: u32,
    pub newest: bool,
}
