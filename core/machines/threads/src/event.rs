//! What a step tells the narration.

use crate::{NotedAccess, Schedule, ThreadId, ThreadMachine, Wait};

const MOST_EVENTS: usize = 4;

/// Something that the current thread did in a step, besides computing.
#[derive(Clone, Copy)]
pub enum Event {
    /// It began a parallel region.
    Forks { team_size: usize },
    /// It was the last to reach the end of a parallel region.
    Joins { team_size: usize },
    /// It created a thread.
    Creates(ThreadId),
    /// It called `pthread_cancel`.
    Cancels(ThreadId),
    /// It joined a thread that had already ended.
    Collects(ThreadId),
    /// It returned from its function, or called `pthread_exit`.
    Ends,
    /// It blocked.
    Waits(Wait),
    /// Its wait reached its deadline.
    TimesOut(Wait),
    /// It gave a future its value.
    Fulfils,
    /// It was the last to reach a barrier.
    OpensBarrier { threads: usize },
    /// It took the lock at this address.
    Locks(u64),
    /// It released the lock at this address.
    Unlocks(u64),
    /// The lock that it released went to this waiter.
    HandsOn(ThreadId),
    /// It signalled a condition, or posted a semaphore that a thread was waiting for.
    Signals { address: u64, woken: usize },
    /// It changed a semaphore's value.
    Counts { address: u64, value: u64 },
    /// It went to sleep.
    Sleeps { nanoseconds: u64 },
    /// It took `count` iterations of a loop, starting at `first`.
    TakesChunk {
        schedule: Schedule,
        first: u64,
        count: u64,
    },
    /// It asked for a chunk, and none was left.
    RunsOut,
    /// It came to a call whose order matters, and lets the threads behind it catch up.
    DefersCall,
    /// It reached a `single` construct, which only the first to arrive runs.
    Single { is_first: bool },
    /// It created a task.
    MakesTask { runs_at_once: bool },
    /// It created a task that must wait for those that it depends on.
    HoldsTask,
    /// It took a task from its team's queue.
    TakesTask { creator: ThreadId },
    /// It began an atomic statement.
    Atomic,
    /// It began to add its part of a reduction to the shared variable.
    Reduces,
    /// It finished an update whose `read` had gone stale: another thread had since written `lost`.
    LosesUpdate { read: NotedAccess, lost: u64 },
}

impl Event {
    fn begins_phase(self) -> bool {
        matches!(
            self,
            Self::Forks { .. }
                | Self::Joins { .. }
                | Self::OpensBarrier { .. }
                | Self::Creates(_)
                | Self::Collects(_)
        )
    }
}

impl ThreadMachine {
    pub(crate) fn tell(&mut self, event: Event) {
        if event.begins_phase() {
            self.phases += 1;
        }
        if self.events.len() < MOST_EVENTS {
            self.events.push(event);
        }
    }

    /// Takes back the news of a wait that ended as soon as it began. Returns whether there was any.
    pub(crate) fn retract_wait(&mut self) -> bool {
        let retracted = self.events.pop_if(|event| matches!(event, Event::Waits(_)));
        retracted.is_some()
    }
}
