//! What the debugger sees of the thread that ran last.

use super::SimdProgram;
use lockstep_intrinsics::SimdMachine;
use lockstep_lab::debugger::{Debugger, Probe, Stack, Visit};
use lockstep_lab::lens::Lens;
use lockstep_labs_c::stack;
use lockstep_vm::debugging::Debuggee;

fn thread(now: &SimdMachine) -> Option<Debuggee<'_, 1>> {
    let is_waiting = now
        .threads
        .as_ref()
        .is_some_and(|threads| threads.is_held());
    let is_held = is_waiting || now.is_at_intrinsic() || now.reports.fatal.is_some();
    now.host.debuggee(is_held)
}

impl Debugger<SimdMachine> for SimdProgram {
    fn lines(&self) -> Vec<u32> {
        self.start.host.image.lines_with_code()
    }

    fn standing(&self, now: &SimdMachine, _: &Lens) -> Option<Visit> {
        Some(thread(now)?.standing(0))
    }

    fn stack<'a>(&'a self, now: &'a SimdMachine, _: &Lens) -> Option<Stack<'a>> {
        Some(stack::of(thread(now), &self.files))
    }

    fn probe<'a>(&self, machine: &'a mut SimdMachine) -> Option<&'a mut Probe> {
        Some(&mut machine.probe)
    }
}
