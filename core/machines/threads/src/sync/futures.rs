//! The state that a `std::promise` shares with its futures. It becomes ready once, and stays so.

use crate::clock::Edge;
use crate::{Event, ThreadId, ThreadMachine, Wait, costs};

impl ThreadMachine {
    pub(crate) fn wait_for_future(&mut self, thread: ThreadId, address: u64) {
        let state = self.sync_objects.entry(address).or_default();
        let worker = &mut self.workers[thread];
        worker.time += costs::LOCK;
        if state.count == 0 {
            state.waiters.push_back(thread);
            self.block(thread, Wait::Future(address));
        } else {
            worker.clock.join(&state.clock, Edge::Forced);
        }
    }

    pub(crate) fn make_future_ready(&mut self, thread: ThreadId, address: u64) {
        let state = self.sync_objects.entry(address).or_default();
        state.count = 1;
        let clock = &mut self.workers[thread].clock;
        clock.release(thread, &mut state.clock, Edge::Forced);
        while self.wake_first_waiter(thread, address) {}
        self.tell(Event::Fulfils);
    }
}
