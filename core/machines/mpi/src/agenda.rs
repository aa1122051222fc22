//! The queue of events: either a rank runs, or a message moves. The earliest goes first.

use crate::RankId;
use crate::network::FlightId;
use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// Among events at one time, messages go first, in the order in which they were booked. Then the
/// ranks go, by their numbers. The derived ordering says just that.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Event {
    Flight { booking: u64, flight: FlightId },
    Rank(RankId),
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Entry {
    time: u64,
    event: Event,
}

#[derive(Clone)]
pub struct Agenda {
    entries: BinaryHeap<Reverse<Entry>>,
    /// How many times a flight has been booked.
    bookings: u64,
    /// When each rank is booked for. One that was brought forward leaves an entry that is not.
    due: Vec<Option<u64>>,
    /// The clock of each rank that waits to be woken.
    asleep: Vec<Option<u64>>,
    /// The time of the latest event.
    pub now: u64,
}

impl Agenda {
    pub fn new(ranks: u32) -> Self {
        let mut agenda = Self {
            entries: BinaryHeap::new(),
            bookings: 0,
            due: vec![None; ranks as usize],
            asleep: vec![None; ranks as usize],
            now: 0,
        };
        for number in 0..ranks {
            agenda.book_rank(RankId(number), 0);
        }
        agenda
    }

    /// Books a rank, unless it is booked already for that time or sooner.
    pub fn book_rank(&mut self, rank: RankId, time: u64) {
        if self.due[rank].is_some_and(|due| due <= time) {
            return;
        }
        self.due[rank] = Some(time);
        let event = Event::Rank(rank);
        self.entries.push(Reverse(Entry { time, event }));
    }

    pub fn book_flight(&mut self, flight: FlightId, time: u64) {
        self.bookings += 1;
        let booking = self.bookings;
        let event = Event::Flight { booking, flight };
        self.entries.push(Reverse(Entry { time, event }));
    }

    /// Takes the earliest event, and moves the time on to it.
    pub fn pop(&mut self) -> Option<Event> {
        loop {
            let Reverse(entry) = self.entries.pop()?;
            if let Event::Rank(rank) = entry.event
                && self.due[rank].take_if(|due| *due == entry.time).is_none()
            {
                continue;
            }
            self.now = entry.time;
            return Some(entry.event);
        }
    }

    /// Whether something else must happen before this rank may act at this time.
    pub fn has_event_before(&self, rank: RankId, time: u64) -> bool {
        let event = Event::Rank(rank);
        let next = self.entries.peek();
        next.is_some_and(|Reverse(next)| *next < Entry { time, event })
    }

    /// Keeps a rank, whose clock reads `time`, off the agenda until it is woken.
    pub fn sleep(&mut self, rank: RankId, time: u64) {
        self.asleep[rank] = Some(time);
    }

    pub fn is_asleep(&self, rank: RankId) -> bool {
        self.asleep[rank].is_some()
    }

    /// Takes a rank that has ended off the agenda for good.
    pub fn forget(&mut self, rank: RankId) {
        self.due[rank] = None;
        self.asleep[rank] = None;
    }

    /// Books a rank again if it is asleep.
    pub fn wake(&mut self, rank: RankId) {
        if let Some(time) = self.asleep[rank].take() {
            self.book_rank(rank, time.max(self.now));
        }
    }

    pub fn bytes(&self) -> usize {
        size_of::<Entry>() * (self.entries.len() + self.asleep.len())
    }
}
