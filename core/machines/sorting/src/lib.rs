//! A line or a mesh of PEs that sorts in lockstep, with Thompson and Kung's costs.
//!
//! ```text
//!  0 ─ 1 ─ 2 ─ 3     A routing step moves values one link, all the same way.
//!  │   │   │   │     A compare step compares two values in each of any number of PEs.
//!  4 ─ 5 ─ 6 ─ 7     A line is a mesh of one row.
//! ```
//!
//! Each PE has a register for its own value, and one for a guest from a neighbour.

mod moves;
mod plan;
mod ranks;

pub use moves::{Move, Pairs, Shape, Tally};
pub use plan::{Algorithm, Kind, Phase, Plan};
pub use ranks::{Key, Ranks};

use lockstep_parts::Machine;
use moves::Run;
use std::rc::Rc;

/// A value, and where it is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Holding {
    pub pe: usize,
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
    /// The latest step in which any did.
    pub last_exchange: u32,
}

impl Sorter {
    /// `keys` are one for each PE, row by row.
    pub fn new(plan: Rc<Plan>, keys: Vec<Key>) -> Self {
        let (steps, tally, exchanged, last_exchange) = Default::default();
        Self {
            plan,
            guests: keys.clone(),
            own: keys,
            steps,
            tally,
            exchanged,
            last_exchange,
        }
    }

    pub fn latest_move(&self) -> Option<Move> {
        self.plan
            .locate(self.steps)
            .map(|(phase, index)| phase.move_at(index))
    }

    /// Where the value that belongs to `pe` is, if it is a guest elsewhere.
    fn host_of(&self, pe: usize, latest: Option<Move>) -> Option<usize> {
        match latest? {
            Move::Gather => self.plan.shape.gathering_host(pe),
            Move::Hop { distance, away, .. } => (away > 0 && pe & distance != 0).then(|| pe - away),
            Move::Meet { distance, .. } => (pe & distance != 0).then(|| pe - distance),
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

    fn gather(&mut self) {
        let shape = self.plan.shape;
        for pe in 0..shape.pes() {
            if shape.gathering_host(pe).is_some() {
                self.guests[pe ^ 1] = self.own[pe];
            }
        }
    }

    fn spread(&mut self) -> u32 {
        let (shape, mut exchanged) = (self.plan.shape, 0);
        for pe in 0..shape.pes() {
            let Some(host) = shape.gathering_host(pe) else {
                continue;
            };
            let (own, guest) = (&mut self.own[host], &mut self.guests[host]);
            exchanged += if host < pe {
                order(own, guest)
            } else {
                order(guest, own)
            };
            self.own[pe] = self.guests[host];
        }
        exchanged
    }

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
            (0..=last)
                .filter(|pe| pe & distance != 0)
                .for_each(|pe| self.own[pe] = self.guests[pe]);
        }
    }

    fn meet(&mut self, distance: usize, merge: usize) -> u32 {
        let registers = self.own.iter_mut().zip(&mut self.guests).enumerate();
        let hosts = registers.filter(|(pe, _)| pe & distance == 0);
        hosts
            .map(|(pe, (own, guest))| {
                if pe & merge == 0 {
                    order(own, guest)
                } else {
                    order(guest, own)
                }
            })
            .sum()
    }
}

/// Returns 1 if they changed places. It has no branch, since half of them would be mispredicted.
#[inline(always)]
fn order(low: &mut Key, high: &mut Key) -> u32 {
    let (first, second) = (*low, *high);
    let exchanged = first > second;
    let difference = (first ^ second) & Key::from(exchanged).wrapping_neg();
    (*low, *high) = (first ^ difference, second ^ difference);
    exchanged.into()
}

fn compare(keys: &mut [Key], run: Run) -> u32 {
    if run.reach > 1 {
        let (upper, lower) = keys.split_at_mut(run.reach);
        return upper[..run.pairs]
            .iter_mut()
            .zip(lower)
            .map(|(upper, lower)| order(upper, lower))
            .sum();
    }
    let pairs = keys[..2 * run.pairs].as_chunks_mut().0.iter_mut();
    match run.descending {
        true => pairs.map(|[left, right]| order(right, left)).sum(),
        false => pairs.map(|[left, right]| order(left, right)).sum(),
    }
}

/// Only neighbours in a row are ever interchanged. A long line spends nearly all its time here.
fn interchange(keys: &mut [Key], run: Run) -> u32 {
    const LEFTS: u64 = 0x0000_FFFF_0000_FFFF;
    let (eights, rest) = keys[..2 * run.pairs].as_chunks_mut::<8>();
    // Two pairs to a word, for engines without SIMD.
    let swap_both = |[a, b, c, d]: [Key; 4]| {
        let word = a as u64 | (b as u64) << 16 | (c as u64) << 32 | (d as u64) << 48;
        let word = (word & LEFTS) << 16 | (word >> 16) & LEFTS;
        [
            word as Key,
            (word >> 16) as Key,
            (word >> 32) as Key,
            (word >> 48) as Key,
        ]
    };
    for eight in eights {
        if let [first, second] = eight.as_chunks_mut().0 {
            (*first, *second) = (swap_both(*first), swap_both(*second));
        }
    }
    rest.as_chunks_mut()
        .0
        .iter_mut()
        .for_each(|[left, right]| std::mem::swap(left, right));
    run.pairs as u32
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
