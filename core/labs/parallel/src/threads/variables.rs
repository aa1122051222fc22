//! Whose variables are shown: those of the thread in focus, or else of the one that took the step.

use super::ThreadedProgram;
use lockstep_lab::lens::Lens;
use lockstep_labs_c::files::Files;
use lockstep_labs_c::variables::{Debuggee, Owner, Subject, Watchable, pointer_to_global};
use lockstep_protocol::msg;
use lockstep_threads::{ThreadId, ThreadMachine};
use lockstep_vm::inspect::Viewpoint;
use lockstep_vm::memory::Memory;

impl Debuggee for ThreadedProgram {
    fn files(&self) -> &Files {
        &self.files
    }

    fn subject(&self, now: &ThreadMachine, lens: &Lens) -> Subject {
        let thread = lens.thread.unwrap_or(now.current.into());
        let owner = Owner {
            thread,
            ..Owner::default()
        };
        Subject::new(msg!("variables.of-thread", thread), owner)
    }

    fn thread(now: &ThreadMachine, owner: Owner) -> Option<(Viewpoint<'_>, &Memory)> {
        let worker = now.workers.get(owner.thread as usize)?;
        let fatal = now.reports.fatal.as_ref();
        let own = fatal.filter(|_| owner.thread == u32::from(now.current));
        let fault = own.map(|report| &report.fault);
        Some((worker.host.viewpoint().cut_short_by(fault), &now.memory))
    }

    fn watchable(now: &mut ThreadMachine, owner: Owner) -> Option<Watchable<'_>> {
        let worker = now.workers.get_mut(owner.thread as usize)?;
        Some(Watchable::of_host(&mut worker.host, &mut now.memory))
    }

    fn global(now: &ThreadMachine, owner: Owner, index: u32) -> Option<u64> {
        let pointer = pointer_to_global(index);
        if now.image.program.debug.thread_private.contains(&index) {
            return now.copy_of(ThreadId::new(owner.thread as usize), pointer);
        }
        Some(pointer)
    }
}
