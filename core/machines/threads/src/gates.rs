//! Locks, conditions, semaphores and barriers, each known by its address. Waiters are served in order.

use super::clock::Clock;
use super::log::Cause;
use super::worker::{State, Wait};
use super::{Event, Mistake, ThreadMachine, costs};
use std::collections::VecDeque;

const RECURSIVE: u64 = 1;
const READER: u64 = 3;

#[derive(Clone, Default)]
pub struct Gate {
    /// Once for each time that it holds the lock.
    holders: Vec<usize>,
    is_shared: bool,
    waiters: VecDeque<usize>,
    /// A semaphore's value, or the threads that a barrier waits for.
    count: u64,
    clock: Clock,
    /// Readers are ordered before later writers, but not before each other.
    readers: Clock,
    /// Who last let it go, and when.
    opened: (usize, u64),
}

impl ThreadMachine {
    fn gate(&mut self, address: u64) -> &mut Gate {
        self.gates.entry(address).or_default()
    }

    pub fn holders(&self, address: u64) -> &[usize] {
        self.gates.get(&address).map_or(&[], |gate| &gate.holders)
    }

    pub(super) fn count_of(&mut self, address: u64) -> u64 {
        self.gate(address).count
    }

    /// Initialises or destroys it. One that is in use stays as it is, as in glibc.
    pub(super) fn reset(&mut self, address: u64, count: u64) {
        let gate = self.gate(address);
        if gate.holders.is_empty() && gate.waiters.is_empty() {
            self.gates.remove(&address);
        }
        if count > 0 {
            self.gate(address).count = count;
        }
    }

    fn admits(&mut self, who: usize, address: u64, kind: u64) -> bool {
        let gate = self.gate(address);
        gate.holders.is_empty()
            || kind == READER && gate.is_shared
            || kind == RECURSIVE && gate.holders[0] == who
    }

    fn hold(&mut self, who: usize, address: u64, shared: bool) {
        let (gate, worker) = (
            self.gates.entry(address).or_default(),
            &mut self.workers[who],
        );
        gate.holders.push(who);
        gate.is_shared = shared;
        worker.held.push(address);
        worker.clock.join(&gate.clock, false);
        if !shared {
            worker.clock.join(&gate.readers, false);
        }
    }

    pub(super) fn lock(&mut self, who: usize, address: u64, kind: u64) {
        self.check_lock_order(who, address, kind == READER);
        let (wait, opened) = (
            Wait::Lock(address, kind == READER),
            self.gate(address).opened,
        );
        if !self.admits(who, address, kind) {
            self.gate(address).waiters.push_back(who);
            return self.block(who, wait);
        }
        // Its last holder was simulated first, but by the clock it has not let go yet.
        if opened.1 > self.workers[who].time && !(kind == READER && self.gate(address).is_shared) {
            self.set_state(who, State::Waiting(wait));
            self.hold(who, address, kind == READER);
            self.wake(who, 0, opened, Some(Cause::Lock));
        } else {
            self.hold(who, address, kind == READER);
            self.note_activity(who);
        }
        self.workers[who].time += costs::LOCK;
        self.tell(Event::Locks(address));
    }

    /// How many times it now holds the lock: 0 if it is busy.
    pub(super) fn try_lock(&mut self, who: usize, address: u64, kind: u64) -> u64 {
        let is_held_by_the_clock =
            self.gate(address).opened.1 > self.workers[who].time + costs::HURRIED_SLACK;
        self.workers[who].time += costs::LOCK;
        if is_held_by_the_clock || !self.admits(who, address, kind) {
            return 0;
        }
        self.hold(who, address, kind == READER);
        self.note_activity(who);
        self.tell(Event::Locks(address));
        self.holders(address).len() as u64
    }

    pub(super) fn unlock(&mut self, who: usize, address: u64) {
        let own = self
            .holders(address)
            .iter()
            .position(|&holder| holder == who);
        if own.is_none() {
            self.complain(
                who,
                Mistake::NotHeld(address, self.holders(address).first().copied()),
            );
        }
        // A default mutex lets anyone unlock it.
        let (now, gate) = (self.now_of(who), self.gates.entry(address).or_default());
        if gate.holders.is_empty() {
            return;
        }
        let holder = gate.holders.remove(own.unwrap_or(0));
        let into = if gate.is_shared {
            &mut gate.readers
        } else {
            &mut gate.clock
        };
        self.workers[who].clock.release(who, into, false);
        if now.1 > gate.opened.1 {
            gate.opened = now;
        }
        let (held, opened) = (&mut self.workers[holder].held, gate.opened);
        held.iter()
            .rposition(|&own| own == address)
            .into_iter()
            .for_each(|index| _ = held.remove(index));
        self.note_activity(holder);
        self.tell(Event::Unlocks(address));
        while let Some(&next) = self.gate(address).waiters.front() {
            let reads = self.workers[next].state == State::Waiting(Wait::Lock(address, true));
            if !self.admits(next, address, if reads { READER } else { 0 }) {
                break;
            }
            self.gate(address).waiters.pop_front();
            self.hold(next, address, reads);
            self.wake(next, 0, opened, Some(Cause::Lock));
            self.tell(Event::HandsOn(next));
        }
    }

    pub(super) fn sleep_on(&mut self, who: usize, condition: u64, lock: u64) {
        self.unlock(who, lock);
        self.gate(condition).waiters.push_back(who);
        self.block(who, Wait::Condition(condition));
    }

    /// Wakes its first waiter, if there is one.
    fn release_one(&mut self, who: usize, address: u64) -> bool {
        let Some(next) = self.gate(address).waiters.pop_front() else {
            return false;
        };
        self.order(who, next);
        self.wake(next, 0, self.now_of(who), Some(Cause::Signal));
        true
    }

    pub(super) fn signal(&mut self, who: usize, condition: u64, all: bool) {
        let most = if all { usize::MAX } else { 1 };
        let woken = (0..most)
            .take_while(|_| self.release_one(who, condition))
            .count();
        self.tell(Event::Signals(condition, woken));
    }

    /// False if it has not got the semaphore, and did not wait for it.
    pub(super) fn down(&mut self, who: usize, address: u64, waits: bool) -> bool {
        let (gate, worker) = (
            self.gates.entry(address).or_default(),
            &mut self.workers[who],
        );
        if gate.count == 0 && !waits {
            return false;
        }
        worker.time += costs::LOCK;
        worker.permits += 1;
        if gate.count == 0 {
            gate.waiters.push_back(who);
            self.block(who, Wait::Semaphore(address));
        } else {
            gate.count -= 1;
            worker.clock.join(&gate.clock, true);
            let left = gate.count;
            self.tell(Event::Counts(address, left));
        }
        true
    }

    pub(super) fn up(&mut self, who: usize, address: u64) {
        let (gate, worker) = (
            self.gates.entry(address).or_default(),
            &mut self.workers[who],
        );
        worker.clock.release(who, &mut gate.clock, true);
        worker.permits = worker.permits.saturating_sub(1);
        if let Some(&next) = gate.waiters.front() {
            self.workers[next].clock.join(&gate.clock, true);
            self.release_one(who, address);
            self.tell(Event::Signals(address, 1));
        } else {
            gate.count += 1;
            let count = gate.count;
            self.tell(Event::Counts(address, count));
        }
    }

    /// True for the last to arrive at a barrier.
    pub(super) fn arrive(&mut self, who: usize, address: u64) -> bool {
        let gate = self.gate(address);
        gate.waiters.push_back(who);
        let all = (gate.waiters.len() as u64 == gate.count)
            .then(|| Vec::from(std::mem::take(&mut gate.waiters)));
        self.block(who, Wait::Barrier(address));
        all.map(|all| self.open_barrier(&all, Clock::default()))
            .is_some()
    }

    /// All that they did, and what `clock` holds, happens before all that they do next.
    pub(super) fn open_barrier(&mut self, all: &[usize], mut clock: Clock) {
        let last = all
            .iter()
            .map(|&who| self.workers[who].time)
            .max()
            .unwrap_or(0);
        all.iter()
            .for_each(|&who| self.workers[who].clock.release(who, &mut clock, true));
        for &who in all {
            self.workers[who].clock.join(&clock, true);
            let delay = u64::from(self.random.rand_range(0..costs::JITTER));
            self.wake(who, 0, (who, last + delay), None);
        }
        self.events.pop_if(|event| matches!(event, Event::Waits(_)));
        self.tell(Event::Opens(all.len()));
    }
}
