//! What the page asks of a debugger, and what it is told.

use crate::Msg;
use crate::wire::Codec;
use serde::Serialize;

/// A way to go on with a program. Each that goes forwards stops at any breakpoint on its way.
#[derive(Clone, Copy, Debug, PartialEq, Codec, Serialize)]
pub enum Motion {
    /// One step. From a pause inside a step, it is one statement.
    Forward,
    Back,
    /// To the next line of the thread in view, even if that is inside a call.
    Into,
    /// To its next line that is not inside a call.
    Over,
    /// Until it has returned from the function that it is in.
    Out,
    /// Until it comes to this line.
    ToLine(u32),
}

/// The debugger's part of a frame.
#[derive(Clone, Debug, PartialEq, Codec, Serialize)]
pub struct Debugging {
    /// The line before which a breakpoint or a [`Motion`] has paused the program.
    pub paused_at: Option<u32>,
    /// If the pause is inside the next step, which of that step's statements it is at, from 1.
    pub statement: Option<u32>,
    /// The lines at which the breakpoints stop. One on a line with no code moves down.
    pub stops: Vec<u32>,
    pub has_calls: bool,
    /// The thread in view is inside a call of the user's own.
    pub can_step_out: bool,
}

/// One row of a call stack.
#[derive(Clone, Debug, PartialEq, Codec, Serialize)]
pub struct StackRow {
    pub text: Msg,
    /// A row that stands for many different calls has no line.
    pub line: Option<u32>,
    /// The file that has the line, unless the program itself does.
    pub file: Option<String>,
}
