//! Creating, ending and joining Pthreads.

use crate::lifecycle::Launch;
use crate::log::Cause;
use crate::{Event, MAX_THREADS, Mistake, State, ThreadId, ThreadMachine, Wait, Worker};
use lockstep_vm::fault::{Fault, Outcome};
use lockstep_vm::libc::Caller;

// These are Linux's error numbers.
pub const ESRCH: u64 = 3;
const EINVAL: u64 = 22;
const EDEADLK: u64 = 35;

/// How many thread numbers there are, counting the main thread's.
const THREAD_NUMBERS: usize = MAX_THREADS + 1;

impl ThreadMachine {
    /// A thread's `pthread_t`. It includes the generation, so a stale handle names no thread.
    pub(crate) fn handle_of(&self, thread: ThreadId) -> u64 {
        self.workers[thread].generation * THREAD_NUMBERS as u64 + thread.index() as u64
    }

    pub(crate) fn thread_with_handle(&self, handle: u64) -> Option<ThreadId> {
        let thread = ThreadId::new(handle as usize % THREAD_NUMBERS);
        let worker = self.workers.get(thread.index())?;
        if worker.state == State::Gone || self.handle_of(thread) != handle {
            return None;
        }
        Some(thread)
    }

    pub(crate) fn create_pthread(
        &mut self,
        parent: ThreadId,
        handle_address: u64,
        function: u64,
        argument: u64,
        detached: bool,
    ) -> Outcome {
        let child = self.start_thread(parent, function, argument, Launch::Pthread)?;
        let created_at = self.workers[parent].pos();
        let worker = &mut self.workers[child];
        worker.created_at = created_at;
        worker.detached = detached;
        worker.pooled_locals = std::mem::take(&mut worker.locals);
        self.tell(Event::Creates(child));
        let handle = self.handle_of(child).to_le_bytes();
        Caller::HOST.write(&mut self.memory, handle_address, &handle)
    }

    pub(crate) fn exit_thread(&mut self, thread: ThreadId, result: u64) -> Outcome {
        if self.team(thread).nesting.level > 0 {
            return Err(Fault::Unsupported("omp parallel { pthread_exit }".into()).into());
        }
        let worker = &mut self.workers[thread];
        if let Some(destructor) = worker.locals.destructor.take() {
            let host = &mut worker.host;
            return host.run_function(destructor, result, false, &mut self.memory);
        }
        if let Some(mut stack) = std::mem::take(&mut worker.cancellation).stack {
            stack.abandon(&mut self.memory);
        }
        self.leave_team(thread);
        // The main thread's stack lasts as long as the process, and programs rely on that.
        if thread != ThreadId::MAIN {
            self.workers[thread].host.thread.abandon(&mut self.memory);
            self.drop_thread_locals(thread);
        }
        self.set_state(thread, State::Ended(result));
        self.tell(Event::Ends);
        for joiner in self.threads() {
            self.try_complete_join(joiner)?;
        }
        Ok(())
    }

    /// Returns `pthread_join`'s error number, which is 0 if all is well.
    pub(crate) fn join(
        &mut self,
        joiner: ThreadId,
        handle: u64,
        result_address: u64,
    ) -> Outcome<u64> {
        let error = match self.thread_with_handle(handle) {
            None => ESRCH,
            Some(thread) if thread == joiner => EDEADLK,
            Some(thread) if self.workers[thread].detached || self.is_being_joined(thread) => EINVAL,
            Some(thread) => {
                let wait = Wait::Join {
                    thread,
                    result_address,
                };
                self.block(joiner, wait);
                self.try_complete_join(joiner)?;
                return Ok(0);
            }
        };
        self.complain(joiner, Mistake::BadJoin);
        Ok(error)
    }

    fn is_being_joined(&self, target: ThreadId) -> bool {
        let mut waits = self.workers.iter().filter_map(Worker::wait);
        waits.any(|wait| matches!(wait, Wait::Join { thread, .. } if thread == target))
    }

    /// Wakes `joiner` if it is waiting to join a thread that has ended.
    fn try_complete_join(&mut self, joiner: ThreadId) -> Outcome {
        let Some(Wait::Join {
            thread,
            result_address,
        }) = self.workers[joiner].wait()
        else {
            return Ok(());
        };
        let State::Ended(result) = self.workers[thread].state else {
            return Ok(());
        };
        self.wake(joiner, self.now_of(thread), Cause::Join);
        self.retire(thread, joiner);
        if self.retract_wait() {
            self.tell(Event::Collects(thread));
        }
        if result_address != 0 {
            Caller::HOST.write(&mut self.memory, result_address, &result.to_le_bytes())?;
        }
        Ok(())
    }
}
