//! A wait-for graph.

use crate::Msg;
use crate::wire::Codec;
use serde::Serialize;

/// Who waits for whom. Send at most 16 waiters.
#[derive(Clone, Debug, PartialEq, Codec, Serialize)]
pub struct Waits {
    pub waiters: Vec<Waiter>,
    pub arrows: Vec<Wait>,
}

#[derive(Clone, Debug, PartialEq, Codec, Serialize)]
pub struct Waiter {
    /// Its number, which gives its colour.
    pub owner: u32,
    pub name: Msg,
    /// Where it is stuck, or that it has ended.
    pub state: Msg,
}

/// Between two places in [`Waits::waiters`], which may be the same.
#[derive(Clone, Debug, PartialEq, Codec, Serialize)]
pub struct Wait {
    pub from: u32,
    pub to: u32,
    /// What it waits for, in a word or two.
    pub what: Msg,
}
