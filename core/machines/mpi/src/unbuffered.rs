//! Would the run have got this far if no send were buffered?
//!
//! MPI may buffer a standard send, but need not. A program in which two ranks both send and then
//! receive works while its messages are short, and hangs once they are long. This module finds such
//! programs from a run that worked, by replaying the run's waits as if every send waited for its
//! receive.
//!
//! Each rank's waits are numbered in order. Without buffering, a wait ends only when the peer has
//! started the other side of that message, which the peer did after some number of its own waits.
//! So each wait depends on a prefix of the peer's waits. The replay *clears* each rank's waits in
//! order, each once that prefix is cleared, and follows the dependencies depth first. If it comes
//! back to a rank that it is already waiting on, the cycle is a deadlock that buffering has hidden.
//! It then lets one send of the cycle be buffered after all, and goes on.
//!
//! A cycle is not reported if a wait in it could have ended another way, as a wildcard receive can.
//! The replay trails the run and forgets what it has cleared, so a long run takes little memory.

use crate::{Direction, Operation, RankId};
use std::collections::VecDeque;

/// A message that is never received holds up every wait behind it. Past this many uncleared waits,
/// such a message is taken to have been received.
const MOST_UNCLEARED: usize = 1 << 18;

/// A number of one rank's waits, counted from its first. It also names the wait that follows them.
#[derive(Clone, Copy, Default, PartialEq, PartialOrd)]
pub struct WaitCount(u64);

impl WaitCount {
    const ALL: Self = Self(u64::MAX);
}

/// A wait that a rank finished in the real run.
#[derive(Clone, Copy)]
pub struct Wait {
    pub operation: Operation,
    pub peer: RankId,
    /// How many waits the peer had finished when it started its side. For a buffered send, this is
    /// unknown until a receive matches it.
    pub peer_started_after: Option<WaitCount>,
    /// The rank might have gone on with another message.
    pub had_choice: bool,
    pub step: u64,
}

/// One rank's place in the replay.
#[derive(Clone, Default)]
struct Backlog {
    cleared: WaitCount,
    uncleared: VecDeque<Wait>,
}

/// What one sweep knows of a rank.
#[derive(Clone, Copy, PartialEq)]
enum Visit {
    Idle,
    /// It is on the path that is being followed.
    OnPath,
    /// It depends on a receive that the run has yet to make.
    Stuck,
}

/// A rank on the path, with how many waits the rank before it needs it to have cleared.
#[derive(Clone, Copy)]
struct Goal {
    rank: RankId,
    cleared: WaitCount,
}

/// The state of one sweep's depth-first search.
struct Search {
    visits: Vec<Visit>,
    path: Vec<Goal>,
    /// Whether the sends that no receive has matched count as received from the start.
    assumes_received: bool,
}

impl Search {
    /// Takes all but the first `keep` ranks off the path.
    fn unwind(&mut self, keep: usize, visit: Visit) {
        for goal in self.path.drain(keep..) {
            self.visits[goal.rank] = visit;
        }
    }
}

#[derive(Clone)]
pub struct UnbufferedReplay {
    backlogs: Vec<Backlog>,
    /// How many waits are uncleared, over all ranks.
    uncleared: usize,
    /// Sweeping only once so many are uncleared keeps the cost of sweeps in step with the waits.
    next_sweep: usize,
}

impl UnbufferedReplay {
    pub fn new(ranks: u32) -> Self {
        Self {
            backlogs: vec![Backlog::default(); ranks as usize],
            uncleared: 0,
            next_sweep: 0,
        }
    }

    /// How many waits a rank has finished in the real run.
    pub fn waits_of(&self, rank: RankId) -> WaitCount {
        let backlog = &self.backlogs[rank];
        WaitCount(backlog.cleared.0 + backlog.uncleared.len() as u64)
    }

    /// Returns the wait's place among its rank's.
    pub fn add(&mut self, wait: Wait) -> WaitCount {
        let rank = wait.operation.rank;
        let place = self.waits_of(rank);
        self.backlogs[rank].uncleared.push_back(wait);
        self.uncleared += 1;
        place
    }

    /// Completes the wait for a buffered send, now that a receive has matched it.
    pub fn note_receive(&mut self, sender: RankId, place: WaitCount, posted_after: WaitCount) {
        let backlog = &mut self.backlogs[sender];
        if let Some(index) = place.0.checked_sub(backlog.cleared.0)
            && let Some(wait) = backlog.uncleared.get_mut(index as usize)
        {
            wait.peer_started_after = Some(posted_after);
        }
    }

    /// Clears what it can, if that is due, and calls `found` with each cycle that is a deadlock.
    pub fn sweep(&mut self, is_run_over: bool, found: &mut dyn FnMut(&[Wait])) {
        if self.uncleared < self.next_sweep && !is_run_over {
            return;
        }
        let ranks = self.backlogs.len();
        let mut search = Search {
            visits: vec![Visit::Idle; ranks],
            path: Vec::new(),
            assumes_received: is_run_over || self.uncleared > MOST_UNCLEARED,
        };
        for rank in (0..ranks as u32).map(RankId) {
            if search.visits[rank] == Visit::Idle {
                let cleared = WaitCount::ALL;
                search.path.push(Goal { rank, cleared });
                self.follow_path(&mut search, found);
            }
        }
        self.next_sweep = 2 * self.uncleared + 4 * ranks;
    }

    /// Works on the last goal of the path, until the path is empty.
    fn follow_path(&mut self, search: &mut Search, found: &mut dyn FnMut(&[Wait])) {
        while let Some(&goal) = search.path.last() {
            let backlog = &self.backlogs[goal.rank];
            let wait = match backlog.uncleared.front() {
                Some(wait) if backlog.cleared < goal.cleared => wait,
                _ => {
                    search.unwind(search.path.len() - 1, Visit::Idle);
                    continue;
                }
            };
            search.visits[goal.rank] = Visit::OnPath;

            let peer = wait.peer;
            let needed = match wait.peer_started_after {
                Some(count) => count,
                None if search.assumes_received => WaitCount(0),
                None => return search.unwind(0, Visit::Stuck),
            };
            if self.backlogs[peer].cleared >= needed {
                self.clear_first_wait(goal.rank);
                continue;
            }
            match search.visits[peer] {
                Visit::Idle => search.path.push(Goal {
                    rank: peer,
                    cleared: needed,
                }),
                Visit::OnPath => self.break_cycle(search, peer, found),
                Visit::Stuck => search.unwind(0, Visit::Stuck),
            }
        }
    }

    /// The path has led back to `rank`. This buffers the cycle's first send, and goes on.
    fn break_cycle(&mut self, search: &mut Search, rank: RankId, found: &mut dyn FnMut(&[Wait])) {
        let start = search.path.iter().position(|goal| goal.rank == rank);
        let start = start.unwrap_or(0);
        let first_wait = |goal: &Goal| self.backlogs[goal.rank].uncleared[0];
        let cycle: Vec<Wait> = search.path[start..].iter().map(first_wait).collect();
        if cycle.iter().all(|wait| !wait.had_choice) {
            found(&cycle);
        }

        let is_send = |wait: &Wait| wait.operation.direction == Direction::Send;
        let sender = start + cycle.iter().position(is_send).unwrap_or(0);
        self.clear_first_wait(search.path[sender].rank);
        search.unwind(sender + 1, Visit::Idle);
    }

    fn clear_first_wait(&mut self, rank: RankId) {
        let backlog = &mut self.backlogs[rank];
        backlog.uncleared.pop_front();
        backlog.cleared.0 += 1;
        self.uncleared -= 1;
    }

    pub fn bytes(&self) -> usize {
        (self.uncleared + self.backlogs.len()) * size_of::<Wait>()
    }
}
