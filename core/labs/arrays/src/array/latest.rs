//! The machine as its latest instruction left it, which is what the pictures highlight.

use lockstep_array::{ArrayMachine, Event, Kind};

#[derive(Clone, Copy)]
pub struct Latest<'a> {
    pub event: &'a Event,
    pub kind: &'a Kind,
}

impl<'a> Latest<'a> {
    /// The latest instruction, unless none has run or it faulted.
    pub fn of(now: &'a ArrayMachine) -> Option<Self> {
        if now.fault.is_some() {
            return None;
        }
        let event = now.recent.back()?;
        let kind = &now.program.instructions[event.pc].kind;
        Some(Self { event, kind })
    }

    pub fn is_route(self) -> bool {
        self.event.shift.is_some()
    }

    pub fn is_store(self) -> bool {
        matches!(self.kind, Kind::Store(..))
    }
}
