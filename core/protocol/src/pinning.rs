//! What the page is told of a run that is pinned beside the live one.

use crate::wire::Codec;
use crate::{Edit, Msg, Panel};
use serde::Serialize;
use std::rc::Rc;

/// The part of a [`Form`](crate::Form) that says that a run is pinned.
#[derive(Clone, Debug, PartialEq, Codec, Serialize)]
pub struct Pin {
    /// How the live run's settings differ from the pinned run's.
    pub changes: Vec<Msg>,
    /// The link holds the run itself, and not only its figures.
    pub has_run: bool,
}

impl Pin {
    /// The parameter that holds the pinned run's link. To remove it is to unpin.
    pub const KEY: &str = "pin";
    /// As the value of an edit, this pins the live run.
    pub const THIS: &str = "this";
    /// As the value of an edit, this makes the two runs change places.
    pub const SWAP: &str = "swap";
    /// The id of the panel that compares the two runs' figures.
    pub const SUMMARY: &str = "comparison";

    pub fn edit(value: Option<&str>) -> Vec<Edit> {
        vec![Edit {
            key: Self::KEY.to_owned(),
            value: value.map(str::to_owned),
        }]
    }
}

/// The pinned run at the step of a [`Frame`](crate::Frame), or at its end if it is shorter.
#[derive(Clone, Debug, PartialEq, Codec, Serialize)]
pub struct PinnedFrame {
    pub narration: Vec<Msg>,
    pub pictures: Vec<Rc<Panel>>,
}

/// What a pinned run adds to the [`Findings`](crate::Findings).
#[derive(Clone, Debug, PartialEq, Codec, Serialize)]
pub struct PinnedFindings {
    pub summary: Rc<Panel>,
    /// The pinned run's own findings.
    pub panels: Vec<Rc<Panel>>,
}
