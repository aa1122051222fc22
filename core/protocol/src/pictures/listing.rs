//! What a program holds and what it prints.

use crate::wire::Codec;
use serde::Serialize;

#[derive(Clone, Debug, PartialEq, Codec, Serialize)]
pub struct Variable {
    pub name: String,
    /// `None` until it is set.
    pub value: Option<String>,
    /// This step changed its value.
    pub changed: bool,
}

/// More text than this makes the page slow to lay out.
pub const MOST_OUTPUT_BYTES: usize = 1 << 16;

/// A stretch of a program's output, line breaks included.
#[derive(Clone, Debug, PartialEq, Codec, Serialize)]
pub struct Printed {
    pub text: String,
    pub stderr: bool,
}
