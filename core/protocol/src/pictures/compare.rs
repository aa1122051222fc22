//! The figures of the lab that runs one problem on every machine.

use crate::wire::Codec;
use crate::{Msg, Table, Tone};
use serde::Serialize;

/// A table whose second column, the speedup, is also drawn as bars.
#[derive(Clone, Debug, PartialEq, Codec, Serialize)]
pub struct Scoreboard {
    /// A machine that has no figures has its name, and then the reason.
    pub table: Table,
    /// There is an entry for each row.
    pub entries: Vec<Entry>,
    /// The first row belongs to step 1. Later rows than this step's keep their figures back.
    pub step: u32,
}

#[derive(Clone, Debug, PartialEq, Codec, Serialize)]
pub struct Entry {
    pub tone: Tone,
    /// What the machine has many of.
    pub shape: Msg,
    pub speedup: Option<f64>,
    /// For each cell of the row, the link that opens its run in that machine's own lab, or else an
    /// empty text.
    pub links: Vec<String>,
}

/// The part of a machine's program that solves the problem.
#[derive(Clone, Debug, PartialEq, Codec, Serialize)]
pub struct Listing {
    pub name: Msg,
    pub tone: Tone,
    pub language: Msg,
    pub source: String,
    /// What starts a comment.
    pub comment: String,
    /// The prefixes of the words that make the program parallel.
    pub marked: Vec<String>,
    pub links: Vec<(Msg, String)>,
}
