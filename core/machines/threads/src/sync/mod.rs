//! Locks, conditions, semaphores and barriers, and the other things that threads of any kind use.
//!
//! Each object is known by its address, and serves its waiters in the order in which they came.

mod atomics;
mod cancellation;
mod futures;
mod spinning;
mod thread_locals;
mod timeouts;

pub use cancellation::Cancellation;
pub use spinning::Spin;
pub use thread_locals::ThreadLocals;
pub use timeouts::Timeout;

use crate::clock::{Edge, VectorClock};
use crate::log::Cause;
use crate::scheduler::FAST_FORWARD_LEAD;
use crate::services::MINUS_ONE;
use crate::{Event, Mistake, Moment, State, ThreadId, ThreadMachine, Wait, costs};
use std::collections::VecDeque;

/// How a thread asks for a lock.
#[derive(Clone, Copy, PartialEq)]
pub enum LockKind {
    Normal,
    /// The holder may take it again.
    Recursive,
    /// Any number of readers may hold it at once.
    Reader,
}

impl LockKind {
    /// Decodes the numbers that `threads.h` gives to the kinds of mutex.
    pub fn from_code(code: u64) -> Self {
        match code {
            1 => Self::Recursive,
            3 => Self::Reader,
            _ => Self::Normal,
        }
    }
}

/// The state of a lock, a condition, a semaphore, a barrier or a future.
#[derive(Clone, Default)]
pub struct SyncObject {
    /// A thread is listed once for each time that it holds the lock.
    holders: Vec<ThreadId>,
    /// Whether the lock's latest holder took it as a reader.
    is_shared: bool,
    waiters: VecDeque<ThreadId>,
    /// A semaphore's value, the number of threads that a barrier waits for, or 1 for a future that
    /// is ready.
    count: u64,
    /// What the threads that released it had done.
    clock: VectorClock,
    /// Readers have a clock apart, since they are ordered before later writers but not before each
    /// other.
    readers_clock: VectorClock,
    /// The release of the lock that is latest in simulated time.
    released: Moment,
}

impl SyncObject {
    fn admits(&self, thread: ThreadId, kind: LockKind) -> bool {
        let Some(&holder) = self.holders.first() else {
            return true;
        };
        match kind {
            LockKind::Normal => false,
            LockKind::Recursive => holder == thread,
            LockKind::Reader => self.is_shared,
        }
    }
}

impl ThreadMachine {
    fn sync_object(&mut self, address: u64) -> &mut SyncObject {
        self.sync_objects.entry(address).or_default()
    }

    /// Initialises or destroys an object. One that is in use keeps its state, as in glibc.
    pub(crate) fn reset_sync_object(&mut self, address: u64, count: u64) {
        let object = self.sync_object(address);
        if object.holders.is_empty() && object.waiters.is_empty() {
            self.sync_objects.remove(&address);
        }
        if count > 0 {
            self.sync_object(address).count = count;
        }
    }
}

/// Locks.
impl ThreadMachine {
    /// The threads that hold the lock at `address`.
    pub fn holders(&self, address: u64) -> &[ThreadId] {
        match self.sync_objects.get(&address) {
            Some(lock) => &lock.holders,
            None => &[],
        }
    }

    pub(crate) fn lock(&mut self, thread: ThreadId, address: u64, kind: LockKind) {
        let only_reads = kind == LockKind::Reader;
        // A request that gives up in time cannot deadlock.
        if !only_reads && matches!(self.workers[thread].timeout, Timeout::Never) {
            self.check_lock_order(thread, address);
        }
        let wait = Wait::Lock {
            address,
            only_reads,
        };
        let lock = self.sync_object(address);
        if !lock.admits(thread, kind) {
            lock.waiters.push_back(thread);
            self.block(thread, wait);
            return;
        }

        let released = lock.released;
        let joins_readers = only_reads && lock.is_shared;
        if released.time > self.workers[thread].time && !joins_readers {
            // The last holder was simulated first, but in simulated time it has not let go yet.
            self.set_state(thread, State::Waiting(wait));
            self.acquire(thread, address, kind);
            self.wake(thread, released, Cause::Lock);
        } else {
            self.acquire(thread, address, kind);
            self.update_activity(thread);
        }
        self.workers[thread].time += costs::LOCK;
        self.tell(Event::Locks(address));
    }

    /// Returns how many times the lock is now held, or 0 if it is busy.
    pub(crate) fn try_lock(&mut self, thread: ThreadId, address: u64, kind: LockKind) -> u64 {
        let now = self.workers[thread].time;
        self.workers[thread].time += costs::LOCK;
        let lock = self.sync_object(address);
        let is_released_later = lock.released.time > now + FAST_FORWARD_LEAD;
        if is_released_later || !lock.admits(thread, kind) {
            return 0;
        }
        self.acquire(thread, address, kind);
        self.update_activity(thread);
        self.tell(Event::Locks(address));
        self.holders(address).len() as u64
    }

    fn acquire(&mut self, thread: ThreadId, address: u64, kind: LockKind) {
        let lock = self.sync_objects.entry(address).or_default();
        let worker = &mut self.workers[thread];
        lock.holders.push(thread);
        lock.is_shared = kind == LockKind::Reader;
        worker.locks_held.push(address);
        worker.clock.join(&lock.clock, Edge::Lock);
        if !lock.is_shared {
            worker.clock.join(&lock.readers_clock, Edge::Lock);
        }
    }

    pub(crate) fn unlock(&mut self, thread: ThreadId, address: u64) {
        let holders = self.holders(address);
        let own_place = holders.iter().position(|&holder| holder == thread);
        if own_place.is_none() {
            let mistake = Mistake::NotHeld {
                lock: address,
                holder: holders.first().copied(),
            };
            self.complain(thread, mistake);
        }

        let now = self.now_of(thread);
        let lock = self.sync_objects.entry(address).or_default();
        if lock.holders.is_empty() {
            return;
        }
        // It may be a mistake, but a default mutex lets anyone unlock it.
        let holder = lock.holders.remove(own_place.unwrap_or(0));
        let into = if lock.is_shared {
            &mut lock.readers_clock
        } else {
            &mut lock.clock
        };
        self.workers[thread].clock.release(thread, into, Edge::Lock);
        if now.time > lock.released.time {
            lock.released = now;
        }

        let held = &mut self.workers[holder].locks_held;
        if let Some(place) = held.iter().rposition(|&own| own == address) {
            held.remove(place);
        }
        self.update_activity(holder);
        self.tell(Event::Unlocks(address));
        self.hand_on_lock(address);
    }

    /// Gives a lock to the first of its waiters, or to all the readers at the front of the queue.
    fn hand_on_lock(&mut self, address: u64) {
        let reader_wait = Wait::Lock {
            address,
            only_reads: true,
        };
        while let Some(&next) = self.sync_object(address).waiters.front() {
            let kind = if self.workers[next].awaited() == Some(reader_wait) {
                LockKind::Reader
            } else {
                LockKind::Normal
            };
            let lock = self.sync_object(address);
            if !lock.admits(next, kind) {
                break;
            }
            lock.waiters.pop_front();
            let released = lock.released;
            self.cancel_timeout(next);
            self.acquire(next, address, kind);
            self.wake(next, released, Cause::Lock);
            self.tell(Event::HandsOn(next));
        }
    }
}

/// Conditions and semaphores.
impl ThreadMachine {
    /// The library takes the lock again once the thread wakes.
    pub(crate) fn wait_on_condition(&mut self, thread: ThreadId, condition: u64, lock: u64) {
        self.unlock(thread, lock);
        self.workers[thread].cancellation.mutex = lock;
        self.sync_object(condition).waiters.push_back(thread);
        self.block(thread, Wait::Condition(condition));
    }

    pub(crate) fn signal_condition(&mut self, thread: ThreadId, address: u64, broadcasts: bool) {
        let mut woken = 0;
        while self.wake_first_waiter(thread, address) {
            woken += 1;
            if !broadcasts {
                break;
            }
        }
        self.tell(Event::Signals { address, woken });
    }

    /// Returns whether there was a waiter to wake.
    fn wake_first_waiter(&mut self, thread: ThreadId, address: u64) -> bool {
        let Some(waiter) = self.sync_object(address).waiters.pop_front() else {
            return false;
        };
        self.cancel_timeout(waiter);
        self.order_before(thread, waiter);
        self.wake(waiter, self.now_of(thread), Cause::Signal);
        true
    }

    pub(crate) fn semaphore_value(&mut self, address: u64) -> u64 {
        self.sync_object(address).count
    }

    pub(crate) fn semaphore_wait(&mut self, thread: ThreadId, address: u64) {
        let semaphore = self.sync_objects.entry(address).or_default();
        let worker = &mut self.workers[thread];
        worker.time += costs::LOCK;
        worker.permits += 1;
        if semaphore.count == 0 {
            semaphore.waiters.push_back(thread);
            self.block(thread, Wait::Semaphore(address));
        } else {
            semaphore.count -= 1;
            worker.clock.join(&semaphore.clock, Edge::Forced);
            let value = semaphore.count;
            self.tell(Event::Counts { address, value });
        }
    }

    pub(crate) fn semaphore_post(&mut self, thread: ThreadId, address: u64) {
        let semaphore = self.sync_objects.entry(address).or_default();
        let worker = &mut self.workers[thread];
        let posted = &mut semaphore.clock;
        worker.clock.release(thread, posted, Edge::Forced);
        worker.permits = worker.permits.saturating_sub(1);
        if let Some(&waiter) = semaphore.waiters.front() {
            self.workers[waiter].clock.join(posted, Edge::Forced);
            self.wake_first_waiter(thread, address);
            self.tell(Event::Signals { address, woken: 1 });
        } else {
            semaphore.count += 1;
            let value = semaphore.count;
            self.tell(Event::Counts { address, value });
        }
    }
}

/// Barriers.
impl ThreadMachine {
    /// The last thread to arrive gets `PTHREAD_BARRIER_SERIAL_THREAD`, and the others get 0.
    pub(crate) fn arrive_at_barrier(&mut self, thread: ThreadId, address: u64) -> u64 {
        self.block(thread, Wait::Barrier(address));
        let barrier = self.sync_object(address);
        barrier.waiters.push_back(thread);
        if barrier.waiters.len() as u64 != barrier.count {
            return 0;
        }
        let waiters = Vec::from(std::mem::take(&mut barrier.waiters));
        self.open_barrier(&waiters, VectorClock::default());
        MINUS_ONE
    }

    /// All that the threads did, and all that `clock` holds, happens before all that they do next.
    pub(crate) fn open_barrier(&mut self, threads: &[ThreadId], mut clock: VectorClock) {
        let last_arrival = self.latest_time(threads);
        for &thread in threads {
            let own = &mut self.workers[thread].clock;
            own.release(thread, &mut clock, Edge::Forced);
        }
        for &thread in threads {
            self.workers[thread].clock.join(&clock, Edge::Forced);
            let delay = u64::from(self.random.rand_range(0..costs::JITTER));
            self.resume(thread, 0, last_arrival + delay);
        }
        self.retract_wait();
        self.tell(Event::OpensBarrier {
            threads: threads.len(),
        });
    }
}
