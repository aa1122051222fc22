//! The figures of the labs for programming models.

pub mod mapreduce;

use crate::{Body, Msg};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Picture {
    Waits(Waits),
    Owners(Vec<Loop>),
    Team(Vec<Member>),
}

impl From<Picture> for Body {
    fn from(picture: Picture) -> Self {
        Self::Model(Box::new(picture))
    }
}

/// Who waits for whom. Send at most 16 waiters.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Waits {
    pub waiters: Vec<Waiter>,
    pub arrows: Vec<Wait>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Waiter {
    /// Its number, which gives its colour.
    pub owner: u32,
    pub name: Msg,
    /// Where it is stuck, or that it has ended.
    pub state: Msg,
}

/// Between two places in [`Waits::waiters`], which may be the same.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Wait {
    pub from: u32,
    pub to: u32,
    /// What it waits for, in a word or two.
    pub what: Msg,
}

/// The iterations of one loop, coloured by the thread that runs them.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Loop {
    pub title: Msg,
    pub iterations: u64,
    /// In order, and at most 1,024. In a long loop one may stand for many, with the owner of the first.
    pub chunks: Vec<Chunk>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Chunk {
    pub first: u64,
    pub count: u64,
    pub owner: u32,
    /// It has been handed out by this step.
    pub taken: bool,
}

/// One thread or rank: what it is doing, and its own variables. Send at most 16.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Member {
    /// `None` for the memory that they all share.
    pub owner: Option<u32>,
    pub name: Msg,
    pub state: Option<Msg>,
    pub current: bool,
    pub variables: Vec<crate::gpu::Variable>,
    pub action: Option<crate::Action>,
}

impl Member {
    pub fn new(owner: Option<u32>, name: Msg, variables: Vec<crate::gpu::Variable>) -> Self {
        Self {
            owner,
            name,
            state: None,
            current: false,
            variables,
            action: None,
        }
    }
}
