//! Values that a user puts into a machine's registers and memory between two steps.
//!
//! The machine carries the list and makes each poke itself, just after the step that it names. So a
//! replay from any checkpoint makes them too, and the timeline need not know of them.

use crate::Machine;
use std::rc::Rc;

/// A stretch of one of a machine's stores, such as a register file or its memory.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Location<S> {
    pub store: S,
    /// Each store says what this and `length` count: bytes, words or registers.
    pub index: u64,
    pub length: u32,
}

impl<S: PartialEq> Location<S> {
    /// One unit of a store.
    pub fn at(store: S, index: u64) -> Self {
        Self::span(store, index, 1)
    }

    pub fn span(store: S, index: u64, length: u32) -> Self {
        Self {
            store,
            index,
            length,
        }
    }

    pub fn overlaps(&self, other: &Self) -> bool {
        self.store == other.store
            && self.index < other.index + u64::from(other.length)
            && other.index < self.index + u64::from(self.length)
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Poke<S> {
    pub step: u64,
    pub location: Location<S>,
    pub bits: u64,
}

/// The pokes of a run, in the order of their steps, and how far a machine has got with them.
#[derive(Clone)]
pub struct Pokes<S> {
    all: Rc<[Poke<S>]>,
    made: usize,
    /// The indices of those whose location did not exist at their step.
    missed: Vec<usize>,
}

impl<S> Default for Pokes<S> {
    fn default() -> Self {
        Self::new(Vec::new())
    }
}

impl<S> Pokes<S> {
    pub fn new(in_order: Vec<Poke<S>>) -> Self {
        Self {
            all: in_order.into(),
            made: 0,
            missed: Vec::new(),
        }
    }

    /// Those whose step has been reached.
    pub fn made(&self) -> &[Poke<S>] {
        &self.all[..self.made]
    }

    pub fn has_missed(&self, index: usize) -> bool {
        self.missed.contains(&index)
    }

    pub fn next(&self) -> Option<&Poke<S>> {
        self.all.get(self.made)
    }

    /// How many steps a machine that has taken `steps` may take before it must make a poke.
    pub fn steps_until_next(&self, steps: u64) -> u64 {
        self.next().map_or(u64::MAX, |poke| poke.step - steps)
    }
}

/// A machine whose registers and memory can be read and written from outside.
pub trait Pokeable: Machine + 'static {
    type Store: Copy + PartialEq + 'static;

    /// How many steps the machine has taken.
    fn steps(&self) -> u64;

    fn pokes(&self) -> &Pokes<Self::Store>;

    fn pokes_mut(&mut self) -> &mut Pokes<Self::Store>;

    /// The bits in a location, or `None` if the machine has no such location just now.
    fn peek(&self, location: Location<Self::Store>) -> Option<u64>;

    /// Writes a location that exists.
    fn poke(&mut self, location: Location<Self::Store>, bits: u64);

    /// Whether the latest step's instruction names the location as a result, whatever it put there.
    /// What a system call writes may be left out.
    fn has_written(&self, location: Location<Self::Store>) -> bool;

    /// Gives its pokes to a machine that has not started.
    fn with_pokes(mut self, pokes: Pokes<Self::Store>) -> Self {
        *self.pokes_mut() = pokes;
        self.make_pokes();
        self
    }

    /// Makes the pokes of the step that has just been taken.
    #[inline]
    fn make_pokes(&mut self) {
        while let Some(&poke) = self.pokes().next()
            && poke.step <= self.steps()
        {
            let index = self.pokes().made;
            if self.peek(poke.location).is_some() {
                self.poke(poke.location, poke.bits);
            } else {
                self.pokes_mut().missed.push(index);
            }
            self.pokes_mut().made += 1;
        }
    }
}
