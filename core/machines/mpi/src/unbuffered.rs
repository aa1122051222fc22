//! Would the run have got this far if no send were buffered?
//!
//! Each wait that a rank finishes needs the other rank to have started its side, which that one did after some number
//! of its own waits. The waits are cleared in order, each once its need is met. A ring of needs is a deadlock that
//! buffering has hidden. It is not reported if a wildcard in it could have matched another way.

use super::reports::Waiting;
use std::collections::VecDeque;

/// A message that is never received holds up every wait behind it. Past this many, they are cleared unchecked.
const MOST_NEEDS: usize = 1 << 18;

#[derive(Clone, Copy)]
pub struct Need {
    pub waiting: Waiting,
    pub peer: u32,
    /// `None` until the receive is known.
    pub after: Option<u64>,
    /// The rank might have gone on with another message.
    pub chosen: bool,
    pub step: u64,
}

#[derive(Clone, Copy, PartialEq)]
enum Visit {
    Not,
    Open,
    Stuck,
}

#[derive(Clone)]
pub struct Unbuffered {
    cleared: Vec<u64>,
    needs: Vec<VecDeque<Need>>,
    held: usize,
    /// Sweeping only at this many keeps its cost in step with the waits.
    next_sweep: usize,
}

impl Unbuffered {
    pub fn new(ranks: u32) -> Self {
        let ranks = ranks as usize;
        Self {
            cleared: vec![0; ranks],
            needs: vec![VecDeque::new(); ranks],
            held: 0,
            next_sweep: 0,
        }
    }

    pub fn waits(&self, rank: u32) -> u64 {
        self.cleared[rank as usize] + self.needs[rank as usize].len() as u64
    }

    /// Returns its place among its rank's waits.
    pub fn add(&mut self, need: Need) -> u64 {
        let place = self.waits(need.waiting.rank);
        self.needs[need.waiting.rank as usize].push_back(need);
        self.held += 1;
        place
    }

    pub fn learn(&mut self, rank: u32, place: u64, after: u64) {
        let index = place.checked_sub(self.cleared[rank as usize]);
        if let Some(need) =
            index.and_then(|index| self.needs[rank as usize].get_mut(index as usize))
        {
            need.after = Some(after);
        }
    }

    fn clear_first(&mut self, rank: usize) {
        self.needs[rank].pop_front();
        self.cleared[rank] += 1;
        self.held -= 1;
    }

    /// Clears what it can, and passes on each ring that it has to break. At the `end`, no receive is still to come.
    pub fn sweep(&mut self, end: bool, found: &mut dyn FnMut(&[Need])) {
        if self.held < self.next_sweep && !end {
            return;
        }
        let (ranks, gives_up) = (self.needs.len(), end || self.held > MOST_NEEDS);
        let mut visits = vec![Visit::Not; ranks];
        // Each rank here needs the next to have cleared this many.
        let mut chain: Vec<(usize, u64)> = Vec::new();
        for first in 0..ranks {
            chain.extend((visits[first] == Visit::Not).then_some((first, u64::MAX)));
            while let Some(&(rank, goal)) = chain.last() {
                let Some(need) = self.needs[rank]
                    .front()
                    .filter(|_| self.cleared[rank] < goal)
                else {
                    visits[rank] = Visit::Not;
                    chain.pop();
                    continue;
                };
                visits[rank] = Visit::Open;
                let peer = need.peer as usize;
                match (need.after.or(gives_up.then_some(0)), visits[peer]) {
                    (Some(after), _) if self.cleared[peer] >= after => self.clear_first(rank),
                    (Some(after), Visit::Not) => chain.push((peer, after)),
                    (Some(_), Visit::Open) => {
                        let start = chain.iter().position(|link| link.0 == peer).unwrap_or(0);
                        let ring: Vec<Need> = chain[start..]
                            .iter()
                            .map(|link| self.needs[link.0][0])
                            .collect();
                        if ring.iter().all(|need| !need.chosen) {
                            found(&ring);
                        }
                        let buffered =
                            start + ring.iter().position(|need| need.waiting.sends).unwrap_or(0);
                        self.clear_first(chain[buffered].0);
                        chain
                            .drain(buffered + 1..)
                            .for_each(|link| visits[link.0] = Visit::Not);
                    }
                    _ => chain
                        .drain(..)
                        .for_each(|link| visits[link.0] = Visit::Stuck),
                }
            }
        }
        self.next_sweep = 2 * self.held + 4 * ranks;
    }

    pub fn bytes(&self) -> usize {
        (self.held + self.needs.len()) * size_of::<Need>()
    }
}
