//! Each thread's own copy of a `threadprivate` global.

use crate::{ThreadId, ThreadMachine};
use lockstep_vm::fault::Outcome;
use lockstep_vm::libc::Caller;
use lockstep_vm::memory::{Kind, Origin};

impl ThreadMachine {
    /// The address of a thread's copy. The main thread has the global itself, and the others'
    /// copies start with what the global held before its first use.
    pub(crate) fn private_copy(&mut self, thread: ThreadId, global: u64) -> Outcome<u64> {
        if let Some(&copy) = self.workers[thread].private_copies.get(&global) {
            return Ok(copy);
        }
        let first_value = self.first_value_of(global)?;
        let copy = if thread == ThreadId::MAIN {
            global
        } else {
            self.duplicate(first_value)?
        };
        self.workers[thread].private_copies.insert(global, copy);
        Ok(copy)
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
