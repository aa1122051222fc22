//! A host that has threads, or uses intrinsics.
//!
//! The machine's `host` is then whichever thread ran last. The threads share the GPU's one queue,
//! which takes their calls in the order of their clocks.

use crate::CudaMachine;
use lockstep_threads::{Seat, Threads};
use lockstep_vm::fault::Outcome;
use lockstep_vm::host::{Bytes, Request};
use std::mem::swap;

/// The fields of the machine that are really one thread's.
#[derive(Clone, Default)]
pub(crate) struct InRuntime {
    last_error: u64,
    deferred: Option<Request>,
}

impl CudaMachine {
    fn seated(&mut self) -> Option<(&mut Threads, Seat<'_>)> {
        let seat = Seat {
            host: &mut self.host,
            memory: &mut self.memory,
            process: &mut self.process,
            probe: &mut self.probe,
        };
        Some((self.threads.as_mut()?, seat))
    }

    fn exchange_state_of_current_thread(&mut self) {
        let Some(threads) = &self.threads else { return };
        self.set_aside.resize(threads.count(), InRuntime::default());
        let own = &mut self.set_aside[threads.current().index()];
        swap(&mut own.last_error, &mut self.last_error);
        swap(&mut own.deferred, &mut self.deferred);
    }

    pub(crate) fn begin_host_step(&mut self) {
        let step = self.step;
        self.exchange_state_of_current_thread();
        match self.seated() {
            Some((threads, seat)) => threads.begin_step(step, false, seat),
            None => self.host.begin_step(),
        }
        self.exchange_state_of_current_thread();
    }

    /// Runs the host until its step is over, or until it calls the runtime or launches a kernel.
    pub(crate) fn resume_host(&mut self) -> Outcome<Option<Request>> {
        if let Some(request) = self.deferred.take() {
            return Ok(Some(request));
        }
        let Some((threads, seat)) = self.seated() else {
            let checks = self.settings.checks;
            return self.host.resume(
                &mut self.memory,
                &mut self.process,
                checks,
                &mut (),
                &mut self.probe,
            );
        };
        let request = threads.resume(seat)?;
        let now = self.process.nanoseconds;
        if let Some(threads) = &mut self.threads
            && request.is_some()
            && threads.has_thread_before(now)
        {
            threads.defer(now);
            self.deferred = request;
            return Ok(None);
        }
        Ok(request)
    }

    /// Shows the threads' race finder that the runtime has used some of the host's memory.
    pub(crate) fn touch_on_host(&mut self, pointer: u64, size: u64, write: bool) {
        if let Some((threads, seat)) = self.seated() {
            threads.touch(Bytes::at(pointer, size), write, seat);
        }
    }
}
