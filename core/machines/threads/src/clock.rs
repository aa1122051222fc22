//! Vector clocks, which say how much of each thread's past happens before a point in the run.
//!
//! A thread's life is cut into epochs. One ends whenever the thread *releases*: it unlocks, posts,
//! forks or arrives at a barrier, and so lets another thread *acquire* its past. A vector clock
//! holds, for each thread, the latest epoch that is ordered before the clock's owner.

use crate::ThreadId;

/// The number of a stretch of one thread's run between two releases. The first is 1.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Epoch(u32);

/// Why one thread's past is ordered before another's future.
#[derive(Clone, Copy, PartialEq)]
pub enum Edge {
    /// The program demands this order, as a fork, a join or a barrier does.
    Forced,
    /// One thread happened to get a lock first, which another run could reverse.
    Lock,
}

#[derive(Clone, Copy, Default)]
struct Component {
    /// The epoch by every edge. The race finder uses this.
    epoch: Epoch,
    /// The epoch by forced edges alone. The search for possible deadlocks uses this.
    forced: Epoch,
}

#[derive(Clone, Default)]
pub struct VectorClock(Vec<Component>);

impl VectorClock {
    /// The latest epoch of `thread` that happens before this point.
    #[inline(always)]
    pub fn epoch_of(&self, thread: ThreadId) -> Epoch {
        self.component(thread).epoch
    }

    /// The same as [`Self::epoch_of`], as if locks ordered nothing.
    pub fn forced_epoch_of(&self, thread: ThreadId) -> Epoch {
        self.component(thread).forced
    }

    #[inline(always)]
    fn component(&self, thread: ThreadId) -> Component {
        self.0.get(thread.index()).copied().unwrap_or_default()
    }

    fn grow_to(&mut self, threads: usize) {
        if self.0.len() < threads {
            self.0.resize(threads, Component::default());
        }
    }

    /// Whatever happens before `other` now happens before this too.
    pub fn join(&mut self, other: &Self, edge: Edge) {
        self.grow_to(other.0.len());
        for (own, theirs) in self.0.iter_mut().zip(&other.0) {
            own.epoch = own.epoch.max(theirs.epoch);
            if edge == Edge::Forced {
                own.forced = own.forced.max(theirs.forced);
            }
        }
    }

    /// Begins the next epoch of `owner`, whose clock this is.
    pub fn tick(&mut self, owner: ThreadId, edge: Edge) {
        self.grow_to(owner.index() + 1);
        let own = &mut self.0[owner.index()];
        own.epoch.0 += 1;
        if edge == Edge::Forced {
            own.forced.0 += 1;
        }
    }

    /// All that `owner` has done so far happens before whatever later joins `into`.
    pub fn release(&mut self, owner: ThreadId, into: &mut Self, edge: Edge) {
        into.join(self, edge);
        self.tick(owner, edge);
    }
}
