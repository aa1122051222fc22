//! Each thread's own copy of a `thread_local` or `threadprivate` global.

use crate::{ThreadId, ThreadMachine};
use lockstep_vm::fault::Outcome;
use lockstep_vm::libc::Caller;
use lockstep_vm::memory::{Kind, Origin};
use std::collections::BTreeMap;

#[derive(Clone, Default)]
pub struct ThreadLocals {
    /// For the address of each global, that of the thread's own copy.
    pub copies: BTreeMap<u64, u64>,
    /// The library's function that destroys them, if any need that. It is given the thread's result,
    /// and returns it.
    pub destructor: Option<u64>,
}

impl ThreadMachine {
    /// The address of a thread's copy. The main thread has the global itself, and the others'
    /// copies start with what the global held before its first use, which is its initial value.
    pub(crate) fn private_copy(&mut self, thread: ThreadId, global: u64) -> Outcome<u64> {
        if let Some(&copy) = self.workers[thread].locals.copies.get(&global) {
            return Ok(copy);
        }
        let first_value = self.first_value_of(global)?;
        let copy = if thread == ThreadId::MAIN {
            global
        } else {
            self.duplicate(first_value)?
        };
        self.workers[thread].locals.copies.insert(global, copy);
        Ok(copy)
    }

    /// Frees the copies of a Pthread that has ended. The next member of an OpenMP team to have its
    /// number finds those that the last one left.
    pub(crate) fn drop_thread_locals(&mut self, thread: ThreadId) {
        let worker = &mut self.workers[thread];
        let pooled = std::mem::take(&mut worker.pooled_locals);
        let own = std::mem::replace(&mut worker.locals, pooled);
        for copy in own.copies.into_values() {
            self.memory.release(copy, 0);
        }
    }

    fn first_value_of(&mut self, global: u64) -> Outcome<u64> {
        if let Some(&saved) = self.first_values.get(&global) {
            return Ok(saved);
        }
        let saved = self.duplicate(global)?;
        self.first_values.insert(global, saved);
        Ok(saved)
    }

    fn duplicate(&mut self, pointer: u64) -> Outcome<u64> {
        let (size, origin) = match self.memory.object(pointer) {
            Some(object) => (object.size, object.origin),
            None => (0, Origin::Unknown),
        };
        let copy = self.memory.allocate(size.into(), Kind::Static, origin)?;
        Caller::HOST.copy(&mut self.memory, copy, pointer, size.into())?;
        Ok(copy)
    }
}
