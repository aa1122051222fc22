//! A line or a mesh of PEs that sorts in lockstep, with Thompson and Kung's costs.
//!
//! ```text
//!  0 ─ 1 ─ 2 ─ 3     A routing step moves values one link, all the same way.
//!  │   │   │   │     A compare step compares two values in each of any number of PEs.
//!  4 ─ 5 ─ 6 ─ 7     A line is a mesh of one row.
//! ```
//!
//! Each PE has a register for its own value, and one for a guest from a neighbour. A [`Plan`] is
//! the control unit's list of moves, and the [`Sorter`] makes one of them in each step. The model
//! is that of Thompson and Kung, "Sorting on a mesh-connected parallel computer" (1977).

mod exchange;
mod moves;
mod plan;
mod ranks;

pub use moves::{Move, Pair, Pairs, Shape, Tally};
pub use plan::{Algorithm, Kind, Phase, Plan};
pub use ranks::{Key, Ranks};

use exchange::{compare, interchange, order};
use lockstep_parts::Machine;
use moves::Run;
use std::rc::Rc;

/// A value, and where it is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Holding {
    pub pe: usize,
    /// Whether it is in the PE's guest register.
    pub guest: bool,
    pub key: Key,
}

#[derive(Clone)]
pub struct Sorter {
    plan: Rc<Plan>,
    own: Vec<Key>,
    guests: Vec<Key>,
    pub steps: u32,
    pub tally: Tally,
    /// How many pairs changed places in the latest step.
    pub exchanged: u32,
    /// The latest step in which any pair changed places.
    pub last_exchange: u32,
}

impl Sorter {
    /// `keys` has one key for each PE, row by row.
    pub fn new(plan: Rc<Plan>, keys: Vec<Key>) -> Self {
        Self {
            plan,
            guests: keys.clone(),
            own: keys,
            steps: 0,
            tally: Tally::default(),
            exchanged: 0,
            last_exchange: 0,
        }
    }

    pub fn latest_move(&self) -> Option<Move> {
        let (phase, index) = self.plan.locate(self.steps)?;
        Some(phase.move_at(index))
    }

    /// Where the value that belongs to `pe` is, if it is a guest elsewhere.
    fn host_of(&self, pe: usize, latest: Option<Move>) -> Option<usize> {
        match latest? {
            Move::Gather => self.plan.shape.gathering_host(pe),
            Move::Hop { distance, away, .. } if away > 0 && pe & distance != 0 => Some(pe - away),
            Move::Meet { distance, .. } if pe & distance != 0 => Some(pe - distance),
            _ => None,
        }
    }

    /// Every value, in the order of the PEs that they belong to.
    pub fn holdings(&self) -> Vec<Holding> {
        let latest = self.latest_move();
        let holding = |pe| match self.host_of(pe, latest) {
            Some(host) => Holding {
                pe: host,
                guest: true,
                key: self.guests[host],
            },
            None => Holding {
                pe,
                guest: false,
                key: self.own[pe],
            },
        };
        (0..self.own.len()).map(holding).collect()
    }

    /// One value for each PE, row by row, with guests counted where they belong.
    pub fn keys(&self) -> Vec<Key> {
        self.holdings().iter().map(|holding| holding.key).collect()
    }

    /// Applies `act` to each run of pairs, and adds up the exchanges that it reports.
    fn for_runs(&mut self, pairs: Pairs, act: impl Fn(&mut [Key], Run) -> u32) -> u32 {
        let mut exchanged = 0;
        pairs.runs(self.plan.shape, |run| {
            exchanged += act(&mut self.own[run.first..], run)
        });
        exchanged
    }

    /// Sends the value of every other PE to its neighbour in the same pair of columns.
    fn gather(&mut self) {
        let shape = self.plan.shape;
        for pe in 0..shape.pes() {
            if shape.gathering_host(pe).is_some() {
                self.guests[pe ^ 1] = self.own[pe];
            }
        }
    }

    fn spread(&mut self) -> u32 {
        let shape = self.plan.shape;
        let mut exchanged = 0;
        for pe in 0..shape.pes() {
            let Some(host) = shape.gathering_host(pe) else {
                continue;
            };
            let own = &mut self.own[host];
            let guest = &mut self.guests[host];
            // The upper PE of the two ends with the smaller value.
            exchanged += if host < pe {
                order(own, guest)
            } else {
                order(guest, own)
            };
            self.own[pe] = self.guests[host];
        }
        exchanged
    }

    /// Shifts all the guest registers by one link. The first hop out loads them, and the last hop
    /// home unloads them.
    fn hop(&mut self, distance: usize, away: usize, homewards: bool) {
        let last = self.own.len() - 1;
        if homewards {
            self.guests.copy_within(..last, 1);
        } else if away == 1 {
            self.guests[..last].copy_from_slice(&self.own[1..]);
        } else {
            self.guests.copy_within(1.., 0);
        }
        if away == 0 {
            for pe in 0..self.own.len() {
                if pe & distance != 0 {
                    self.own[pe] = self.guests[pe];
                }
            }
        }
    }

    fn meet(&mut self, distance: usize, merge: usize) -> u32 {
        let mut exchanged = 0;
        for (pe, (own, guest)) in self.own.iter_mut().zip(&mut self.guests).enumerate() {
            if pe & distance != 0 {
                continue;
            }
            let ascends = pe & merge == 0;
            exchanged += if ascends {
                order(own, guest)
            } else {
                order(guest, own)
            };
        }
        exchanged
    }
}

impl Machine for Sorter {
    fn halted(&self) -> bool {
        self.steps == self.plan.steps()
    }

    fn step(&mut self) -> u64 {
        self.steps += 1;
        let Some(next) = self.latest_move() else {
            return 1;
        };
        self.exchanged = 0;
        match next {
            Move::Interchange(pairs) => self.exchanged = self.for_runs(pairs, interchange),
            Move::Compare(pairs) => self.exchanged = self.for_runs(pairs, compare),
            Move::Gather => self.gather(),
            Move::Spread => self.exchanged = self.spread(),
            Move::Hop {
                distance,
                away,
                homewards,
            } => self.hop(distance, away, homewards),
            Move::Meet { distance, merge } => self.exchanged = self.meet(distance, merge),
        }
        self.tally = self.tally + next.cost();
        if self.exchanged > 0 {
            self.last_exchange = self.steps;
        }
        self.own.len() as u64 / 2
    }

    fn progress(&self) -> f32 {
        self.steps as f32 / self.plan.steps() as f32
    }

    fn bytes(&self) -> usize {
        size_of::<Self>() + 2 * size_of_val(&self.own[..])
    }
}

#[cfg(test)]
mod zero_one;
