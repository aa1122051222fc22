//! The history of a cell of memory: the earlier accesses that a later one could race with.

use crate::ThreadId;
use crate::clock::{Epoch, VectorClock};
use std::cell::Cell;
use std::rc::Rc;

/// What the allocator and the reference counts add to a history's accesses.
const OVERHEAD_BYTES: usize = 48;

/// A load or a store, as the race finder remembers it.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Access {
    pub thread: ThreadId,
    pub write: bool,
    pub atomic: bool,
    pub epoch: Epoch,
    pub pc: u32,
}

impl Access {
    fn happens_before(self, clock: &VectorClock) -> bool {
        self.epoch <= clock.epoch_of(self.thread)
    }

    /// Whether the two are a race, unless one happens before the other.
    fn conflicts_with(self, other: Self) -> bool {
        (self.write || other.write) && !(self.atomic && other.atomic)
    }

    /// Whether everything that conflicts with `other` conflicts with this too.
    fn covers(self, other: Self) -> bool {
        (self.write || !other.write) && (!self.atomic || other.atomic)
    }
}

/// The bytes of all the histories that exist, in a machine and in its checkpoints.
pub type SharedTally = Rc<Cell<usize>>;

struct Accesses {
    list: Vec<Access>,
    tally: SharedTally,
}

impl Accesses {
    fn new(list: Vec<Access>, tally: &SharedTally) -> Self {
        let tally = tally.clone();
        let accesses = Self { list, tally };
        accesses.tally.set(accesses.tally.get() + accesses.bytes());
        accesses
    }

    fn bytes(&self) -> usize {
        OVERHEAD_BYTES + size_of_val(&*self.list)
    }
}

impl Drop for Accesses {
    fn drop(&mut self) {
        self.tally.set(self.tally.get() - self.bytes());
    }
}

/// A history never changes, so any number of cells can share one. The default is empty.
#[derive(Clone, Default)]
pub struct History(Option<Rc<Accesses>>);

impl History {
    /// Whether the two are the very same history, which takes one comparison to tell.
    #[inline(always)]
    pub fn is(&self, other: &Self) -> bool {
        self.0.as_ref().map(Rc::as_ptr) == other.0.as_ref().map(Rc::as_ptr)
    }

    /// Whether the two hold the same accesses. Equal histories are made more than once when
    /// another thread's turn comes between two rounds of a loop.
    pub fn equals(&self, other: &Self) -> bool {
        self.is(other) || self.accesses() == other.accesses()
    }

    fn accesses(&self) -> &[Access] {
        match &self.0 {
            Some(accesses) => &accesses.list,
            None => &[],
        }
    }

    /// The accesses that race with a new one, whose thread has this clock.
    pub fn rivals(&self, access: Access, clock: &VectorClock) -> impl Iterator<Item = Access> {
        let earlier = self.accesses().iter().copied();
        earlier.filter(move |old| old.conflicts_with(access) && !old.happens_before(clock))
    }

    /// The history that follows a new access, whose thread has this clock.
    pub fn after(&self, access: Access, clock: &VectorClock, tally: &SharedTally) -> Self {
        let earlier = self.accesses();
        let adds_nothing = earlier.iter().any(|old| {
            old.thread == access.thread && old.epoch == access.epoch && old.covers(access)
        });
        if adds_nothing {
            return self.clone();
        }
        let is_superseded = |old: Access| old.happens_before(clock) && access.covers(old);
        let mut list = Vec::with_capacity(earlier.len() + 1);
        list.extend(earlier.iter().filter(|&&old| !is_superseded(old)));
        list.push(access);
        Self(Some(Rc::new(Accesses::new(list, tally))))
    }
}
