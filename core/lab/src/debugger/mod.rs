//! Breakpoints, stepping over and out, and the call stack, for every lab with a program.
//!
//! A step of a C program may hold thousands of statements, and its number must mean the same
//! whatever the breakpoints are. So the debugger never changes the timeline's machine. A `scout`
//! runs a copy ahead, and looks through each step's *visits* for the one to stop at. The timeline
//! then goes to the step before that, and another copy is run up to the visit, only to be drawn.
//!
//! ```text
//! step 11            step 12 (the rest of a loop)                 step 13
//!    |──·──·──·──·──·──·──●──·──·──·──·──·──·──·──·──·──·──·──·──·──|
//!                         └ paused: step 11, statement 7
//! ```
//!
//! In the assembly labs a step is at most one instruction, so every pause is at a whole step.

mod controller;
mod scout;
mod stack;

pub(crate) use controller::Controller;
pub use controller::Errand;
pub use lockstep_parts::probe::{Probe, Visit, VisitKind};
pub use stack::{Call, Stack};

use crate::lens::Lens;
use lockstep_parts::Machine;
use lockstep_protocol::Msg;

/// What a lab tells the debugger about its machine `M`. A *worker* is a thread, a rank, a warp or a
/// task, and the one *in view* is the one that the lens follows, or else the one that ran last.
pub trait Debugger<M> {
    /// The lines that have code, in any order.
    fn lines(&self) -> Vec<u32>;

    /// Where the worker in view is.
    fn standing(&self, now: &M, lens: &Lens) -> Option<Visit>;

    /// The calls of the worker in view. There is no stack if the program can make no calls.
    fn stack<'a>(&'a self, _now: &'a M, _lens: &Lens) -> Option<Stack<'a>> {
        None
    }

    /// A machine has a probe if one of its steps may hold several statements.
    fn probe<'a>(&self, _machine: &'a mut M) -> Option<&'a mut Probe> {
        None
    }

    /// What a sentence calls the worker, in a machine that has several.
    fn name(&self, _now: &M, _worker: u64) -> Option<Msg> {
        None
    }

    /// Whether the worker will run no more.
    fn has_ended(&self, _now: &M, _worker: u64) -> bool {
        false
    }

    /// Whether the others run only as a part of this worker's statements, as a kernel is a part of
    /// its launch. A step into such a statement goes into them.
    fn launches_others(&self, _worker: u64) -> bool {
        false
    }
}

/// Runs a machine's next step up to the visit with this index, or else to its end. Returns the
/// visits, or `None` if the machine has no probe.
pub(crate) fn step_until<'a, M: Machine>(
    debugger: &dyn Debugger<M>,
    machine: &'a mut M,
    visit: Option<usize>,
) -> Option<&'a [Visit]> {
    debugger.probe(machine)?.arm(visit);
    machine.step();
    Some(debugger.probe(machine)?.visits())
}

/// The visit of an assembly program that is about to run the instruction at `index`. A line may
/// have several instructions, and its breakpoint stops at the first.
pub fn instruction_visit(
    index: usize,
    depth: u32,
    line_of: impl Fn(usize) -> Option<u32>,
) -> Option<Visit> {
    let line = line_of(index)?;
    let kind = if index > 0 && line_of(index - 1) == Some(line) {
        VisitKind::Statement
    } else {
        VisitKind::Line
    };
    Some(Visit {
        worker: 0,
        line,
        depth,
        kind,
    })
}
