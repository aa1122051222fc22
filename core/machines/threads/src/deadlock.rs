//! Explains the deadlocks that happen, and predicts those that another run could have.
//!
//! A deadlock that happens needs no search: no thread can run, and some are waiting.
//! [`ThreadMachine::awaited_by`] then gives the edges of the wait-for graph.
//!
//! A run can also get lucky. So each time that a thread asks for a lock while it holds others, the
//! request is kept, and a depth-first search looks for a cycle through it: a chain of requests,
//! each of which wants a lock that the next one holds. A cycle counts only if its requests could
//! all be pending at once. They must come from different threads, no two may hold the same lock,
//! and no fork, join or barrier may order an earlier one before the new one. This is the idea of
//! Havelund's GoodLock algorithm.

use crate::clock::Epoch;
use crate::{Mistake, State, ThreadId, ThreadMachine, Wait};
use lockstep_cc::Pos;
use std::rc::Rc;

/// A program with a lock for each element makes more requests than this, and the rest go unchecked.
const MOST_REQUESTS: usize = 512;

/// A thread asked for the lock `wanted` while it had all of `held`.
#[derive(Clone)]
pub struct LockRequest {
    pub thread: ThreadId,
    pub wanted: u64,
    pub pos: Pos,
    held: Vec<u64>,
    /// The thread's forced epoch, when it last made this request.
    epoch: Epoch,
}

impl LockRequest {
    /// Whether the two could be pending at once, as far as their threads and locks tell.
    fn can_overlap(&self, other: &Self) -> bool {
        self.thread != other.thread && self.held.iter().all(|lock| !other.held.contains(lock))
    }
}

impl ThreadMachine {
    /// The threads that could end this one's wait.
    pub fn awaited_by(&self, waiter: ThreadId) -> Vec<ThreadId> {
        let Some(wait) = self.workers[waiter].wait() else {
            return Vec::new();
        };
        let is_elsewhere = |&other: &ThreadId| {
            let state = self.workers[other].state;
            state != State::Waiting(wait) && state != State::Gone
        };
        let is_joining =
            |other: ThreadId| matches!(self.workers[other].wait(), Some(Wait::Join { .. }));
        match wait {
            Wait::Lock { address, .. } => self.holders(address).to_vec(),
            Wait::Join { thread, .. } => vec![thread],
            Wait::Outside => Vec::new(),
            Wait::TeamBarrier
            | Wait::RegionEnd
            | Wait::ChildTasks
            | Wait::DescendantTasks
            | Wait::Dependences
            | Wait::Ordered => {
                let teammates = self.teammates(waiter).iter().copied();
                teammates.filter(is_elsewhere).collect()
            }
            Wait::Condition(_) | Wait::Semaphore(_) | Wait::Future(_) | Wait::Barrier(_) => {
                let others = self.threads().filter(is_elsewhere);
                others.filter(|&other| !is_joining(other)).collect()
            }
        }
    }

    /// Keeps a thread's request for the lock `wanted`, and complains if it closes a cycle.
    pub(crate) fn check_lock_order(&mut self, thread: ThreadId, wanted: u64) {
        let worker = &self.workers[thread];
        let held = &worker.locks_held;
        if !self.settings.checks || held.is_empty() || held.contains(&wanted) {
            return;
        }
        // A semaphore may be what keeps the others out.
        if worker.permits > 0 {
            return;
        }

        let epoch = worker.clock.forced_epoch_of(thread);
        let known = self.lock_requests.iter().position(|request| {
            request.thread == thread && request.wanted == wanted && request.held == *held
        });
        let needs_check = match known {
            Some(index) => self.lock_requests[index].epoch != epoch,
            None => self.lock_requests.len() < MOST_REQUESTS,
        };
        if !needs_check {
            return;
        }

        let request = LockRequest {
            thread,
            wanted,
            pos: worker.pos(),
            held: held.clone(),
            epoch,
        };
        let mut chain = vec![request.clone()];
        let mut visited = vec![false; self.lock_requests.len()];
        if self.extend_to_cycle(&mut chain, &mut visited) {
            self.complain(thread, Mistake::LockOrder(chain));
        }
        let requests = Rc::make_mut(&mut self.lock_requests);
        match known {
            Some(index) => requests[index] = request,
            None => requests.push(request),
        }
    }

    /// Extends a chain of requests until the last wants a lock that the first holds. Returns
    /// whether that can be done.
    fn extend_to_cycle(&self, chain: &mut Vec<LockRequest>, visited: &mut [bool]) -> bool {
        let wanted = chain[chain.len() - 1].wanted;
        if chain[0].held.contains(&wanted) {
            return true;
        }
        let clock = &self.workers[chain[0].thread].clock;
        for (index, next) in self.lock_requests.iter().enumerate() {
            let fits = !visited[index]
                && next.held.contains(&wanted)
                && next.epoch > clock.forced_epoch_of(next.thread)
                && chain.iter().all(|request| request.can_overlap(next));
            if !fits {
                continue;
            }
            visited[index] = true;
            chain.push(next.clone());
            if self.extend_to_cycle(chain, visited) {
                return true;
            }
            chain.pop();
        }
        false
    }
}
