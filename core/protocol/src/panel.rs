//! Panels carry meaning. Pixels and colours are the page's business.

use crate::{Arg, Edit, Msg};
use serde::{Deserialize, Serialize};
use std::borrow::Cow;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Panel {
    /// Unique in its lab; names exported files.
    pub id: Cow<'static, str>,
    pub title: Msg,
    /// The answer, in large type.
    pub headline: Option<Msg>,
    pub tone: Tone,
    pub width: Width,
    pub body: Body,
    pub notes: Vec<Note>,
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

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Width {
    Third,
    Half,
    TwoThirds,
    Full,
    /// In the card of a C program's editor, under it. It scrolls if it is long.
    UnderEditor,
    /// In the one card at the right of a C program's editor.
    BesideEditor,
    /// The full width, for [`Body::Figures`] side by side. The title is only read aloud.
    Row,
}

/// Whose figure this is. A tone has one colour and one dash pattern everywhere.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Tone {
    /// The user's own machine.
    Main,
    /// The one that it is compared with.
    Beside,
    /// Further alternatives, from 0.
    Other(u8),
    /// An ideal or a bound.
    Reference,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Body {
    Empty,
    Figures(Vec<Figure>),
    Table(Table),
    Chart(Chart),
    Comparison(Box<crate::compare::Picture>),
    Network(crate::Network),
    Sm(crate::Sm),
    Tree(crate::Tree),
    Bars(crate::Bars),
    SpaceTime(crate::SpaceTime),
    Schematic(Box<crate::schematics::Picture>),
    Simd(Box<crate::simd::Picture>),
    Timelines(Box<crate::timelines::Timelines>),
    Model(Box<crate::models::Picture>),
    MapReduce(Box<crate::models::mapreduce::Picture>),
    Diagram(Box<crate::diagrams::Picture>),
    Gpu(Box<crate::gpu::Picture>),
    Variables(Vec<crate::gpu::Variable>),
    /// In the order printed. Send at most [`MOST_OUTPUT_BYTES`](crate::gpu::MOST_OUTPUT_BYTES).
    Output(Vec<crate::gpu::Printed>),
}

impl Body {
    pub fn is_network(&self) -> bool {
        matches!(self, Self::Network(_))
    }
}

/// A sentence under a panel's body, perhaps with buttons.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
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

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Verdict {
    Good,
    Caution,
    Bad,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Action {
    pub label: Msg,
    pub edits: Vec<Edit>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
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

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Table {
    pub columns: Vec<Msg>,
    /// The first cell names its row.
    pub rows: Vec<Vec<Arg>>,
    /// The first row belongs to step 1, the second to step 2, and so on.
    pub row_per_step: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Chart {
    pub x: Axis,
    pub y: Axis,
    pub series: Vec<Series>,
    /// The parameter that a click sets to the x under the pointer.
    pub sets: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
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

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Series {
    pub name: Msg,
    pub tone: Tone,
    /// In order of x.
    pub points: Vec<(f64, f64)>,
    /// Each y holds from just past the previous x up to its own.
    pub stepped: bool,
    /// The current setting.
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
