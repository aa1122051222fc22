//! What a step tells the narration.

use super::schedule::Schedule;
use super::{Noted, ThreadMachine, Wait};

const MOST_EVENTS: usize = 4;

/// What a step did, besides computing.
#[derive(Clone, Copy)]
pub enum Event {
    Forks(usize),
    Joins(usize),
    Creates(usize),
    Collects(usize),
    Ends,
    Waits(Wait),
    Opens(usize),
    Locks(u64),
    Unlocks(u64),
    HandsOn(usize),
    Signals(u64, usize),
    Counts(u64, u64),
    Sleeps(u64),
    /// A chunk: its first iteration and its size.
    Takes(Schedule, u64, u64),
    RunsOut,
    /// It has come to a call whose order matters, and lets those that are behind it catch up.
    PutsOff,
    Single(bool),
    /// True if it is run at once.
    MakesTask(bool),
    /// One that this thread made.
    TakesTask(usize),
    Atomic,
    Reduces,
    /// These bits, which another thread wrote after this read.
    Overwrites(u64, Noted),
}

impl ThreadMachine {
    pub(super) fn tell(&mut self, event: Event) {
        self.phases += u64::from(matches!(
            event,
            Event::Forks(_)
                | Event::Joins(_)
                | Event::Opens(_)
                | Event::Creates(_)
                | Event::Collects(_)
        ));
        if self.events.len() < MOST_EVENTS {
            self.events.push(event);
        }
    }
}
