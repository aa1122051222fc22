//! What can go wrong in the user's code.

use crate::{Stage, TaskId, Text, Value};
use lockstep_cc::Pos;
use lockstep_vm::fault::{Fault, Raised, Report};

/// Something wrong in the user's code, and what that code was working on.
#[derive(Clone)]
pub struct TaskFault {
    pub cause: Cause,
    pub pos: Pos,
    pub step: u64,
    pub task: TaskId,
    pub stage: Stage,
    pub subject: Subject,
}

#[derive(Clone)]
pub enum Cause {
    /// A fault that any C program could have.
    Fault(Box<Report>),
    /// This value was emitted, and the type of the values that `reduce` takes cannot hold it.
    Unfit(Value),
    /// `partition` returned this number.
    NoSuchReducer(i64),
    /// `emit` was called from `partition`, or from the initialiser of a global.
    StrayEmit,
    /// The program called `exit`.
    Exit,
    TooMuchEmitted,
}

/// What the user's function was called on.
#[derive(Clone)]
pub enum Subject {
    /// No function has been called yet: the process is initialising its globals.
    Nothing,
    /// The record with this index.
    Record(usize),
    Key(Text),
}

/// Why a worker has stopped, before that has been made into a [`TaskFault`].
pub(crate) enum Stop {
    Fault(Fault),
    Mistake(Cause),
}

impl From<Box<Raised>> for Stop {
    fn from(raised: Box<Raised>) -> Self {
        Self::Fault(raised.fault)
    }
}
