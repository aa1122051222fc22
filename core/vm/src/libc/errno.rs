//! How a call fails: with a code for `errno`, which the program may recover from, or with a fault.

use crate::fault::{Fault, Raised};

/// The values of `errno` that the machine sets, numbered as on Linux.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Errno {
    NoEntry = 2,
    BadDescriptor = 9,
    NoMemory = 12,
    Exists = 17,
    NotDirectory = 20,
    IsDirectory = 21,
    Invalid = 22,
    TooManyOpen = 24,
    NotSeekable = 29,
    Range = 34,
    NameTooLong = 36,
    NotEmpty = 39,
}

pub enum Failure {
    Error(Errno),
    Fault(Box<Raised>),
}

pub type Attempt<T = ()> = Result<T, Failure>;

impl From<Errno> for Failure {
    fn from(error: Errno) -> Self {
        Self::Error(error)
    }
}

impl From<Box<Raised>> for Failure {
    fn from(raised: Box<Raised>) -> Self {
        Self::Fault(raised)
    }
}

impl From<Fault> for Failure {
    fn from(fault: Fault) -> Self {
        Self::Fault(fault.into())
    }
}
