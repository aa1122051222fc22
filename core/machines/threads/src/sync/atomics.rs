//! Atomic statements and operations. The library brackets each with two calls, and no other thread
//! runs between them.

use crate::clock::Edge;
use crate::races::{Operation, Order};
use crate::{Event, ThreadId, ThreadMachine, costs};

/// OpenMP's atomic statements, which name no location.
impl ThreadMachine {
    /// An atomic statement that keeps what it reads may be waiting on a flag, so it is ordered
    /// after all the earlier ones. A plain update, such as `x += 1`, is not.
    pub(crate) fn begin_atomic(&mut self, thread: ThreadId, keeps_read: bool, event: Event) {
        let worker = &mut self.workers[thread];
        worker.in_atomic = true;
        worker.time += costs::LOCK;
        if keeps_read {
            worker.clock.join(&self.atomics, Edge::Forced);
        }
        self.tell(event);
    }

    pub(crate) fn end_atomic(&mut self, thread: ThreadId) {
        let worker = &mut self.workers[thread];
        worker.in_atomic = false;
        let clock = &mut worker.clock;
        clock.release(thread, &mut self.atomics, Edge::Forced);
    }
}

/// The atomic operations of C and C++.
impl ThreadMachine {
    /// Whether it matters what is ordered before what.
    fn follows_order(&self) -> bool {
        self.settings.checks && self.unjoined > 0
    }

    /// The thread acquires before it touches the location, since what it acquires may include the
    /// location's initialisation.
    pub(crate) fn begin_operation(&mut self, operation: Operation) {
        let follows_order = self.follows_order();
        let worker = &mut self.workers[operation.thread];
        worker.in_atomic = true;
        worker.time += costs::LOCK;
        if follows_order {
            self.races.atomics.read(operation, &mut worker.clock);
        }
    }

    /// A compare-and-swap begins as a load, and only now turns out to be an update. So an update
    /// reads once more.
    pub(crate) fn end_operation(&mut self, operation: Operation) {
        self.workers[operation.thread].in_atomic = false;
        if self.follows_order() {
            let clock = &mut self.workers[operation.thread].clock;
            self.races.atomics.read(operation, clock);
            self.races.atomics.write(operation, clock, &self.memory);
        }
        self.skip_spinning(operation.thread);
    }

    pub(crate) fn fence(&mut self, thread: ThreadId, order: Order) {
        if self.follows_order() {
            let clock = &mut self.workers[thread].clock;
            self.races.atomics.fence(thread, order, clock);
        }
    }
}
