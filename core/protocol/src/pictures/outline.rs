//! A program's variables, as far as the user has unfolded them.

use crate::wire::Codec;
use crate::{Action, Msg, Position};
use serde::Serialize;

/// Entries that flow on from each other. Only the last can be open, and the rows that follow it at
/// a greater depth are its parts.
#[derive(Clone, Debug, PartialEq, Codec, Serialize)]
pub struct Row {
    pub depth: u32,
    pub entries: Vec<Entry>,
}

/// A variable, a part of one, or a group of them.
#[derive(Clone, Debug, PartialEq, Codec, Serialize)]
pub struct Entry {
    /// What [`Request::Unfold`](crate::Request::Unfold) names it by. It is the same at every step.
    pub key: u64,
    pub name: Msg,
    /// A group has none.
    pub value: Option<Msg>,
    /// Its type, as C spells it.
    pub ty: String,
    /// This step changed it.
    pub changed: bool,
    /// It has no value to speak of: it is not set, or it points to nothing that exists.
    pub is_void: bool,
    /// `None` if it has no parts.
    pub is_open: Option<bool>,
    /// Goes back to what last wrote it.
    pub last_write: Option<Action>,
}

/// The value of a name or an expression in the program, for the editor to show.
#[derive(Clone, Debug, PartialEq, Codec, Serialize)]
pub struct Reading {
    /// As it is written there.
    pub name: String,
    pub value: Msg,
    /// The one of the program's extra files that it is in.
    pub file: Option<String>,
    /// Where it starts. A register has no place: it is the same word anywhere, in either case.
    pub place: Option<Position>,
}

impl Reading {
    pub fn of_register(name: String, value: Msg) -> Self {
        Self {
            name,
            value,
            file: None,
            place: None,
        }
    }
}
