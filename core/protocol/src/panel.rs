//! Panels carry meaning. Pixels and colours are the page's business.

use crate::pictures::*;
use crate::wire::{Codec, Reader};
use crate::{Arg, Edit, Msg};
use serde::Serialize;
use std::borrow::Cow;
use std::hash::{DefaultHasher, Hasher};

/// A card on the page: a title, a picture or a table, and sentences under it.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Panel {
    /// The id is unique in its lab, and names exported files.
    pub id: Cow<'static, str>,
    pub title: Msg,
    /// The answer, in large type.
    pub headline: Option<Msg>,
    pub tone: Tone,
    pub width: Width,
    pub body: Body,
    pub notes: Vec<Note>,
    /// A hash of the bytes that the panel arrived as, or 0 in the engine. The page draws a panel
    /// again only if this changes, which spares it the code that compares every kind of picture.
    pub fingerprint: u64,
}

impl Panel {
    pub fn new(id: &'static str, title: Msg, width: Width, body: Body) -> Self {
        Self {
            id: id.into(),
            title,
            headline: None,
            tone: Tone::Main,
            width,
            body,
            notes: Vec::new(),
            fingerprint: 0,
        }
    }

    /// A panel of sentences alone.
    pub fn of_notes(id: &'static str, title: Msg, width: Width, notes: Vec<Note>) -> Self {
        Self {
            notes,
            ..Self::new(id, title, width, Body::Empty)
        }
    }
}

impl Codec for Panel {
    fn encode(&self, output: &mut Vec<u8>) {
        self.id.encode(output);
        self.title.encode(output);
        self.headline.encode(output);
        self.tone.encode(output);
        self.width.encode(output);
        self.body.encode(output);
        self.notes.encode(output);
    }

    fn decode(input: &mut Reader) -> Self {
        let bytes = input.rest();
        Self {
            id: Codec::decode(input),
            title: Codec::decode(input),
            headline: Codec::decode(input),
            tone: Codec::decode(input),
            width: Codec::decode(input),
            body: Codec::decode(input),
            notes: Codec::decode(input),
            fingerprint: hash(&bytes[..bytes.len() - input.rest().len()]),
        }
    }
}

fn hash(bytes: &[u8]) -> u64 {
    let mut hasher = DefaultHasher::new();
    hasher.write(bytes);
    hasher.finish()
}

/// How much of the page's width a panel takes. In a narrow place, each takes all of it.
#[derive(Clone, Copy, Debug, PartialEq, Codec, Serialize)]
pub enum Width {
    Third,
    Half,
    TwoThirds,
    Full,
    /// The full width, for [`Body::Figures`] side by side. The title is only read aloud.
    Row,
}

/// Whose figure this is. A tone has one colour and one dash pattern everywhere.
#[derive(Clone, Copy, Debug, PartialEq, Codec, Serialize)]
pub enum Tone {
    /// The user's own machine.
    Main,
    /// The machine that the user's is compared with.
    Beside,
    /// Further alternatives, from 0.
    Other(u8),
    /// An ideal or a bound.
    Reference,
}

/// What a panel shows: one variant for each kind of picture.
#[derive(Clone, Debug, PartialEq, Codec, Serialize)]
pub enum Body {
    Empty,

    // Numbers and text.
    Figures(Vec<Figure>),
    Table(Table),
    Chart(Chart),
    Cells(cells::Cells),
    Variables(Vec<crate::Variable>),
    Outline(Vec<outline::Row>),
    /// The text is in the order in which it was printed.
    /// No stretch has more than [`MOST_OUTPUT_BYTES`](crate::MOST_OUTPUT_BYTES).
    Output(Vec<crate::Printed>),
    /// The innermost call comes first.
    Stack(Vec<crate::debugging::StackRow>),
    Folder(folder::Folder),

    // Lanes against time.
    Gantt(gantt::Gantt),
    SpaceTime(crate::SpaceTime),
    Timelines(timelines::Timelines),
    WarpSchedule(gpu::Schedule),

    // Array processors, pipelines and networks.
    Processors(processors::Processors),
    Crossbars(crossbars::Crossbars),
    States(states::States),
    Network(crate::Network),
    Wiring(switching::Wiring),
    AddressBits(switching::Bits),
    CrossbarSwitch(switching::Crossbar),

    // SIMD instructions.
    Instruction(simd::Wires),
    Registers(simd::Registers),
    Memory(simd::Memory),
    InstructionIndex(simd::Index),

    // GPUs.
    Sm(crate::Sm),
    Sms(gpu::Sms),
    WarpLanes(gpu::Lanes),
    Heat(gpu::Heat),
    Coverage(indexing::Coverage),
    BlockThreads(indexing::Threads),
    Floorplan(floorplan::Floorplan),

    // Threads, ranks and clusters.
    Team(Vec<team::Member>),
    Waits(waits::Waits),
    Loops(Vec<loops::Loop>),
    MapReduce(mapreduce::Dataflow),
    Racks(cluster::Racks),
    Sites(cluster::Sites),
    Ranking(cluster::Ranking),

    // Algorithms.
    Tree(crate::Tree),
    Bars(crate::Bars),
    SortingArray(sorting::Array),
    Comparators(sorting::Comparators),
    /// The values at each level of a recursive sort.
    Recursion(Vec<sorting::Snapshot>),
    /// A mesh after each phase of a sort.
    Storyboard(Vec<sorting::Snapshot>),
    Systolic(systolic::SystolicArray),

    // One problem on every machine.
    Scoreboard(compare::Scoreboard),
    Programs(Vec<compare::Listing>),
}

impl Body {
    pub fn is_network(&self) -> bool {
        matches!(self, Self::Network(_))
    }
}

/// A sentence under a panel's body, perhaps with buttons.
#[derive(Clone, Debug, PartialEq, Codec, Serialize)]
pub struct Note {
    pub text: Msg,
    pub verdict: Option<Verdict>,
    pub actions: Vec<Action>,
}

impl Note {
    pub fn judged(verdict: Verdict, text: Msg) -> Self {
        Self {
            verdict: Some(verdict),
            ..text.into()
        }
    }

    pub fn offering(mut self, label: Msg, edits: Vec<Edit>) -> Self {
        self.actions.push(Action { label, edits });
        self
    }
}

impl From<Msg> for Note {
    fn from(text: Msg) -> Self {
        Self {
            text,
            verdict: None,
            actions: Vec::new(),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Codec, Serialize)]
pub enum Verdict {
    Good,
    Caution,
    Bad,
}

/// A button that makes edits.
#[derive(Clone, Debug, PartialEq, Codec, Serialize)]
pub struct Action {
    pub label: Msg,
    pub edits: Vec<Edit>,
}

/// A value with its name, such as "8 cycles".
#[derive(Clone, Debug, PartialEq, Codec, Serialize)]
pub struct Figure {
    pub value: Arg,
    pub label: Msg,
}

impl Figure {
    pub fn new(value: impl Into<Arg>, label: Msg) -> Self {
        Self {
            value: value.into(),
            label,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Codec, Serialize)]
pub struct Table {
    pub columns: Vec<Msg>,
    /// The first cell names its row.
    pub rows: Vec<Vec<Arg>>,
    /// The first row belongs to step 1, the second to step 2, and so on.
    pub row_per_step: bool,
}

#[derive(Clone, Debug, PartialEq, Codec, Serialize)]
pub struct Chart {
    pub x: Axis,
    pub y: Axis,
    pub series: Vec<Series>,
    /// The parameter that a click sets to the x under the pointer.
    pub sets: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Codec, Serialize)]
pub struct Axis {
    pub label: Msg,
    pub log: bool,
    /// Values are shares from 0 to 1.
    pub percent: bool,
}

impl Axis {
    pub fn new(label: Msg, log: bool) -> Self {
        Self {
            label,
            log,
            percent: false,
        }
    }

    pub fn share(label: Msg) -> Self {
        Self {
            label,
            log: false,
            percent: true,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Codec, Serialize)]
pub struct Series {
    pub name: Msg,
    pub tone: Tone,
    /// Each point is an x and a y, and the points are in order of x.
    pub points: Vec<(f64, f64)>,
    /// Each y holds from just past the previous x up to its own.
    pub stepped: bool,
    /// The point of the current setting.
    pub mark: Option<(f64, f64)>,
}

impl Series {
    pub fn new(name: Msg, tone: Tone, points: Vec<(f64, f64)>) -> Self {
        Self {
            name,
            tone,
            points,
            stepped: false,
            mark: None,
        }
    }
}
