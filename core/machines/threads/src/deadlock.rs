//! Who waits for whom; and locks taken in orders that could deadlock, whether or not they did in this run.

use super::worker::{State, Wait};
use super::{Mistake, ThreadMachine};
use lockstep_cc::Pos;
use std::rc::Rc;

/// A program with a lock for each element has more, and the rest go unchecked.
const MOST_ORDERS: usize = 512;

/// A thread asked for `wanted` while it had all of `held`.
#[derive(Clone)]
pub struct Order {
    pub thread: usize,
    pub held: Vec<u64>,
    pub wanted: u64,
    pub pos: Pos,
    tick: u32,
}

impl ThreadMachine {
    /// The threads that could end this one's wait.
    pub fn awaited_by(&self, who: usize) -> Vec<usize> {
        let State::Waiting(wait) = self.workers[who].state else {
            return Vec::new();
        };
        let is_elsewhere = |&other: &usize| {
            ![State::Waiting(wait), State::Gone].contains(&self.workers[other].state)
        };
        match wait {
            Wait::Lock(address, _) => self.holders(address).to_vec(),
            Wait::Join(other, _) => vec![other],
            Wait::Team(_) | Wait::Tasks(_) | Wait::Turn => self
                .teammates(who)
                .iter()
                .copied()
                .filter(is_elsewhere)
                .collect(),
            _ => {
                let joins = |other: usize| {
                    matches!(self.workers[other].state, State::Waiting(Wait::Join(..)))
                };
                (0..self.workers.len())
                    .filter(is_elsewhere)
                    .filter(|&other| !joins(other))
                    .collect()
            }
        }
    }

    pub(super) fn check_lock_order(&mut self, who: usize, wanted: u64, reads: bool) {
        let worker = &self.workers[who];
        // A semaphore may be what keeps the others out.
        if worker.held.is_empty()
            || worker.held.contains(&wanted)
            || worker.permits > 0
            || reads
            || !self.settings.checks
        {
            return;
        }
        let tick = worker.clock.of(who).firm;
        let known = self.orders.iter().position(|order| {
            (order.thread, order.wanted) == (who, wanted) && order.held == worker.held
        });
        if known.map_or(self.orders.len() >= MOST_ORDERS, |index| {
            self.orders[index].tick == tick
        }) {
            return;
        }
        let order = Order {
            thread: who,
            held: worker.held.clone(),
            wanted,
            pos: worker.pos(),
            tick,
        };
        let (mut cycle, mut tried) = (vec![order.clone()], vec![false; self.orders.len()]);
        if self.closes(&mut cycle, &mut tried) {
            self.complain(who, Mistake::LockOrder(cycle));
        }
        let orders = Rc::make_mut(&mut self.orders);
        match known {
            Some(index) => orders[index] = order,
            None => orders.push(order),
        }
    }

    /// Extends a chain of threads, each wanting what the next holds, until the last wants what the first holds.
    fn closes(&self, chain: &mut Vec<Order>, tried: &mut [bool]) -> bool {
        let (clock, wanted) = (
            &self.workers[chain[0].thread].clock,
            chain[chain.len() - 1].wanted,
        );
        if chain[0].held.contains(&wanted) {
            return true;
        }
        for (index, next) in self.orders.iter().enumerate() {
            let can_overlap = |other: &Order| {
                other.thread != next.thread
                    && other.held.iter().all(|lock| !next.held.contains(lock))
            };
            if next.held.contains(&wanted)
                && next.tick > clock.of(next.thread).firm
                && chain.iter().all(can_overlap)
                && !std::mem::replace(&mut tried[index], true)
            {
                chain.push(next.clone());
                if self.closes(chain, tried) {
                    return true;
                }
                chain.pop();
            }
        }
        false
    }
}
