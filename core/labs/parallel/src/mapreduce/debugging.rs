//! What the debugger sees of the tasks. A worker's number is that of an attempt at a task.

use super::MapReduceProgram;
use lockstep_lab::debugger::{Debugger, Probe, Stack, Visit};
use lockstep_lab::lens::Lens;
use lockstep_labs_c::stack;
use lockstep_mapreduce::{Event, MapReduceMachine};
use lockstep_protocol::{Msg, msg};
use lockstep_vm::debugging::Debuggee;

/// The attempt that is in the middle of a stage. Between stages, none of the user's code is running.
fn in_view(now: &MapReduceMachine) -> Option<usize> {
    match now.event {
        Event::Working { attempt, .. } => Some(attempt.number()),
        _ => None,
    }
}

fn debuggee(now: &MapReduceMachine) -> Option<Debuggee<'_, 1>> {
    now.host_of(in_view(now)?)?.debuggee(now.fatal.is_some())
}

impl Debugger<MapReduceMachine> for MapReduceProgram {
    fn lines(&self) -> Vec<u32> {
        self.start.plan.image().lines_with_code()
    }

    fn standing(&self, now: &MapReduceMachine, _: &Lens) -> Option<Visit> {
        Some(debuggee(now)?.standing(in_view(now)? as u64))
    }

    fn stack<'a>(&'a self, now: &'a MapReduceMachine, _: &Lens) -> Option<Stack<'a>> {
        Some(stack::of(debuggee(now), &self.files))
    }

    fn probe<'a>(&self, machine: &'a mut MapReduceMachine) -> Option<&'a mut Probe> {
        Some(&mut machine.probe)
    }

    fn name(&self, now: &MapReduceMachine, worker: u64) -> Option<Msg> {
        let task = now.attempts.get(worker as usize)?.task;
        Some(msg!("debug.task", task = task.to_string()))
    }

    fn has_ended(&self, now: &MapReduceMachine, worker: u64) -> bool {
        now.host_of(worker as usize).is_none()
    }
}
