//! `pthread_cancel`. A cancelled thread leaves its stack as it is, since its cleanup handlers may
//! point into it, and starts afresh on a function of the library's.

use super::Timeout;
use crate::pthreads::ESRCH;
use crate::services::Call;
use crate::{Event, State, ThreadId, ThreadMachine, Wait, costs};
use lockstep_vm::fault::Outcome;
use lockstep_vm::interpreter::Thread;

#[derive(Clone, Default)]
pub struct Cancellation {
    /// The function that the thread is to run, once it has been asked to stop. It is given the
    /// mutex to take back, if any.
    requested: Option<u64>,
    is_disabled: bool,
    is_asynchronous: bool,
    /// The mutex of its latest wait on a condition.
    pub mutex: u64,
    /// The stack that it left.
    pub stack: Option<Box<Thread<1>>>,
}

impl Call {
    fn is_cancellation_point(self) -> bool {
        matches!(
            self,
            Self::Sleep | Self::SleepOn | Self::Down | Self::Join | Self::TestCancel
        )
    }
}

impl ThreadMachine {
    /// Returns `pthread_cancel`'s error number.
    pub(crate) fn cancel(&mut self, thread: ThreadId, handle: u64, function: u64) -> Outcome<u64> {
        let Some(target) = self.thread_with_handle(handle) else {
            return Ok(ESRCH);
        };
        self.tell(Event::Cancels(target));
        let worker = &mut self.workers[target];
        if !worker.is_alive() || worker.cancellation.stack.is_some() {
            return Ok(0);
        }
        worker.cancellation.requested = Some(function);
        let call = self.calls[worker.call as usize];
        let is_in_point =
            worker.state != State::Ready && call.is_some_and(Call::is_cancellation_point);
        let cancellation = &worker.cancellation;
        if cancellation.is_disabled || !(is_in_point || cancellation.is_asynchronous) {
            return Ok(0);
        }

        self.cancel_timeout(target);
        let now = self.workers[thread].time;
        let worker = &mut self.workers[target];
        let mut mutex = 0;
        if worker.state == State::Asleep {
            worker.time = worker.open_span.start;
        }
        worker.time = worker.time.max(now + costs::WAKE);
        if let Some(wait) = worker.wait() {
            if let Wait::Condition(_) = wait {
                mutex = worker.cancellation.mutex;
            }
            self.leave_queue(target, wait);
        }
        self.order_before(thread, target);
        self.begin_cancelling(target, function, mutex)?;
        Ok(0)
    }

    /// Acts on a request that was made earlier, if this call is the place to. Returns whether it is.
    pub(crate) fn is_cancelled_at(&mut self, thread: ThreadId, call: Call) -> Outcome<bool> {
        let cancellation = &self.workers[thread].cancellation;
        let Some(function) = cancellation.requested else {
            return Ok(false);
        };
        // A wait that is timing out has let go of its mutex, and is no longer a place to stop.
        let has_waited = matches!(self.workers[thread].timeout, Timeout::Running { .. });
        if cancellation.is_disabled || !call.is_cancellation_point() || has_waited {
            return Ok(false);
        }
        self.begin_cancelling(thread, function, 0)?;
        Ok(true)
    }

    fn begin_cancelling(&mut self, thread: ThreadId, function: u64, mutex: u64) -> Outcome {
        let worker = &mut self.workers[thread];
        let stack = std::mem::replace(&mut worker.host.thread, Thread::new(&self.image));
        worker.cancellation.stack = Some(Box::new(stack));
        worker.cancellation.requested = None;
        worker.timeout = Timeout::Never;
        worker.deferred_lead = None;
        worker.unfinished_update = None;
        worker
            .host
            .run_function(function, mutex, false, &mut self.memory)?;
        self.set_state(thread, State::Ready);
        Ok(())
    }

    /// Sets whether cancelling is asynchronous, or else whether it is disabled. Returns the old value.
    pub(crate) fn set_cancel_mode(&mut self, thread: ThreadId, is_type: bool, value: bool) -> bool {
        let cancellation = &mut self.workers[thread].cancellation;
        let mode = if is_type {
            &mut cancellation.is_asynchronous
        } else {
            &mut cancellation.is_disabled
        };
        std::mem::replace(mode, value)
    }
}
