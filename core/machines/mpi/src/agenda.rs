//! What happens next: a rank runs, or a message moves. The earliest goes first.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// At one time, messages go in the order that they were booked, and then ranks by their numbers.
const RANKS: u64 = 1 << 63;

pub enum Due {
    Rank(u32),
    Flight(u32),
}

#[derive(Clone)]
pub struct Agenda {
    entries: BinaryHeap<Reverse<(u64, u64, u32)>>,
    booked: u64,
    /// The clock of each rank that waits to be woken.
    asleep: Vec<Option<u64>>,
    /// The time of the latest entry.
    pub now: u64,
}

impl Agenda {
    pub fn new(ranks: u32) -> Self {
        let mut agenda = Self {
            entries: BinaryHeap::new(),
            booked: 0,
            asleep: vec![None; ranks as usize],
            now: 0,
        };
        (0..ranks).for_each(|rank| agenda.book_rank(rank, 0));
        agenda
    }

    pub fn book_rank(&mut self, rank: u32, time: u64) {
        self.entries
            .push(Reverse((time, RANKS + u64::from(rank), rank)));
    }

    pub fn book_flight(&mut self, flight: u32, time: u64) {
        self.booked += 1;
        self.entries.push(Reverse((time, self.booked, flight)));
    }

    pub fn take(&mut self) -> Option<Due> {
        let Reverse((time, order, slot)) = self.entries.pop()?;
        self.now = time;
        Some(if order >= RANKS {
            Due::Rank(slot)
        } else {
            Due::Flight(slot)
        })
    }

    /// Something else must happen before this rank may act at this time.
    pub fn is_ahead(&self, rank: u32, time: u64) -> bool {
        self.entries
            .peek()
            .is_some_and(|Reverse(next)| (next.0, next.1) < (time, RANKS + u64::from(rank)))
    }

    pub fn sleep(&mut self, rank: u32, time: u64) {
        self.asleep[rank as usize] = Some(time);
    }

    pub fn wake(&mut self, rank: u32) {
        if let Some(time) = self.asleep[rank as usize].take() {
            self.book_rank(rank, time.max(self.now));
        }
    }

    pub fn bytes(&self) -> usize {
        24 * (self.entries.len() + self.asleep.len())
    }
}
