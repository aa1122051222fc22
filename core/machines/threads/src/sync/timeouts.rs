//! Waits that give up at a deadline.
//!
//! A thread in such a wait is in its object's queue like any other. To the scheduler, though, it is
//! asleep until the deadline, so it is never part of a deadlock. If it is woken in time, its clock
//! is put back to when it began to wait. If not, it makes its call again, and that fails.

use crate::services::END_OF_TIME;
use crate::{Event, State, ThreadId, ThreadMachine, Wait};

/// This is Linux's error number.
const ETIMEDOUT: u64 = 110;

#[derive(Clone, Copy, Default)]
pub enum Timeout {
    #[default]
    Never,
    /// The thread's next call is not to wait past this time.
    Set { deadline: u64 },
    /// The thread has been in a timed wait since this time.
    Running { wait: Wait, since: u64 },
}

impl ThreadMachine {
    pub(crate) fn set_deadline(&mut self, thread: ThreadId, deadline: i64) {
        let deadline = (deadline.max(0) as u64).min(END_OF_TIME);
        self.workers[thread].timeout = Timeout::Set { deadline };
    }

    /// Follows a call that had a deadline. If the thread has had to wait, it sleeps until then.
    pub(crate) fn start_timeout(&mut self, thread: ThreadId, deadline: u64) {
        let worker = &mut self.workers[thread];
        let Some(wait) = worker.wait() else {
            worker.timeout = Timeout::Never;
            return;
        };
        let since = worker.time;
        worker.timeout = Timeout::Running { wait, since };
        worker.time = since.max(deadline);
        worker.deferred_lead = Some(0);
        worker.state = State::Asleep;
    }

    /// Makes a timed wait an ordinary one, as it is about to end.
    pub(super) fn cancel_timeout(&mut self, thread: ThreadId) {
        let worker = &mut self.workers[thread];
        if let Timeout::Running { wait, since } = worker.timeout {
            worker.timeout = Timeout::Never;
            worker.time = since;
            worker.deferred_lead = None;
            worker.state = State::Waiting(wait);
        }
    }

    /// Ends a wait whose deadline has come, and returns the call's answer.
    pub(crate) fn time_out(&mut self, thread: ThreadId, wait: Wait) -> u64 {
        self.workers[thread].timeout = Timeout::Never;
        self.leave_queue(thread, wait);
        self.tell(Event::TimesOut(wait));
        ETIMEDOUT
    }

    /// Takes a thread out of the queue that it is in, without what it waited for.
    pub(super) fn leave_queue(&mut self, thread: ThreadId, wait: Wait) {
        if let Wait::Semaphore(_) = wait {
            let worker = &mut self.workers[thread];
            worker.permits = worker.permits.saturating_sub(1);
        }
        if let Some(address) = wait.address() {
            let waiters = &mut self.sync_object(address).waiters;
            waiters.retain(|&waiter| waiter != thread);
        }
    }
}
