//! What the debugger sees of the threads. A worker's number is that of its thread.

use super::{ThreadedProgram, names};
use lockstep_lab::debugger::{Debugger, Probe, Stack, Visit};
use lockstep_lab::lens::Lens;
use lockstep_labs_c::stack;
use lockstep_protocol::Msg;
use lockstep_threads::{ThreadId, ThreadMachine};
use lockstep_vm::debugging::Debuggee;

/// The thread that the user has chosen, while it is alive, or else the one that ran last.
fn in_view(now: &ThreadMachine, lens: &Lens) -> ThreadId {
    let mut threads = now.threads();
    let is_chosen = |&thread: &ThreadId| lens.thread == Some(thread.into());
    match threads.find(is_chosen) {
        Some(chosen) if now.workers[chosen].is_alive() => chosen,
        _ => now.current,
    }
}

fn debuggee(now: &ThreadMachine, thread: ThreadId) -> Option<Debuggee<'_, 1>> {
    let worker = &now.workers[thread];
    if !worker.is_alive() {
        return None;
    }
    let has_faulted = now.reports.fatal.is_some() && thread == now.current;
    worker.host.debuggee(worker.is_held() || has_faulted)
}

impl Debugger<ThreadMachine> for ThreadedProgram {
    fn lines(&self) -> Vec<u32> {
        self.start.image.lines_with_code()
    }

    fn standing(&self, now: &ThreadMachine, lens: &Lens) -> Option<Visit> {
        let thread = in_view(now, lens);
        Some(debuggee(now, thread)?.standing(thread.index() as u64))
    }

    fn stack<'a>(&'a self, now: &'a ThreadMachine, lens: &Lens) -> Option<Stack<'a>> {
        Some(stack::of(debuggee(now, in_view(now, lens)), &self.files))
    }

    fn probe<'a>(&self, machine: &'a mut ThreadMachine) -> Option<&'a mut Probe> {
        Some(&mut machine.probe)
    }

    fn name(&self, _: &ThreadMachine, worker: u64) -> Option<Msg> {
        Some(names::thread(ThreadId::new(worker as usize)))
    }

    fn has_ended(&self, now: &ThreadMachine, worker: u64) -> bool {
        !now.workers[ThreadId::new(worker as usize)].is_alive()
    }
}
