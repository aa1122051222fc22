//! The threads of a program, or its ranks.

use crate::wire::Codec;
use crate::{Action, Msg, Variable};
use serde::Serialize;

/// One thread or rank: what it is doing, and its own variables. Send at most 16.
#[derive(Clone, Debug, PartialEq, Codec, Serialize)]
pub struct Member {
    /// `None` for the memory that they all share.
    pub owner: Option<u32>,
    pub name: Msg,
    pub state: Option<Msg>,
    pub current: bool,
    pub variables: Vec<Variable>,
    pub action: Option<Action>,
}

impl Member {
    pub fn new(owner: Option<u32>, name: Msg, variables: Vec<Variable>) -> Self {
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
