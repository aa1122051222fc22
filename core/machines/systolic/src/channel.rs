//! The registers that carry one of a cell's three values through the array.

use std::collections::VecDeque;
use std::rc::Rc;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Flow {
    Stays,
    East,
    /// There is a delay register between each two cells, so a value moves a cell every two steps.
    EastSlowly,
    South,
}

impl Flow {
    pub fn steps_per_cell(self) -> usize {
        if self == Self::EastSlowly { 2 } else { 1 }
    }
}

/// The values that have yet to enter a lane.
pub struct Queue<'a, T> {
    /// The steps until the first of them enters.
    pub wait: usize,
    pub values: &'a [T],
}

/// A shift register along each row, or along each column if the values flow south.
#[derive(Clone)]
pub struct Channel<T> {
    pub flow: Flow,
    pub lanes: Vec<VecDeque<Option<T>>>,
    /// What enters each lane, one entry a step.
    feeds: Rc<[Vec<T>]>,
    pulses: usize,
}

impl<T: Clone> Channel<T> {
    /// A channel whose values are loaded beforehand, and never move.
    pub(super) fn staying(rows: Vec<Vec<T>>) -> Self {
        let lanes = rows
            .into_iter()
            .map(|row| row.into_iter().map(Some).collect())
            .collect();
        Self {
            flow: Flow::Stays,
            lanes,
            feeds: Rc::default(),
            pulses: 0,
        }
    }

    /// A channel that starts empty. Each lane's feed starts a step after the one before it, which
    /// is the skew.
    pub(super) fn moving(flow: Flow, cells_in_lane: usize, feeds: Vec<Vec<T>>) -> Self {
        let registers = (cells_in_lane - 1) * flow.steps_per_cell() + 1;
        Self {
            flow,
            lanes: vec![vec![None; registers].into(); feeds.len()],
            feeds: feeds.into(),
            pulses: 0,
        }
    }

    /// Every value moves to the next register.
    pub(super) fn pulse(&mut self) {
        for (lane, (registers, feed)) in self.lanes.iter_mut().zip(&*self.feeds).enumerate() {
            let entering = self
                .pulses
                .checked_sub(lane)
                .and_then(|next| feed.get(next));
            registers.pop_back();
            registers.push_front(entering.cloned());
        }
        self.pulses += 1;
    }

    /// The lane that runs through a cell, and the cell's register in that lane.
    fn register(&self, [row, column]: [usize; 2]) -> (usize, usize) {
        match self.flow {
            Flow::South => (column, row),
            flow => (row, column * flow.steps_per_cell()),
        }
    }

    pub fn at(&self, cell: [usize; 2]) -> Option<&T> {
        let (lane, register) = self.register(cell);
        self.lanes[lane][register].as_ref()
    }

    pub(super) fn at_mut(&mut self, cell: [usize; 2]) -> Option<&mut T> {
        let (lane, register) = self.register(cell);
        self.lanes[lane][register].as_mut()
    }

    /// Whether `cell` is the last that a value passes through.
    pub(super) fn ends_at(&self, cell: [usize; 2]) -> bool {
        let (lane, register) = self.register(cell);
        register + 1 == self.lanes[lane].len()
    }

    /// The queue of each lane.
    pub fn queues(&self) -> impl Iterator<Item = Queue<'_, T>> {
        self.feeds.iter().enumerate().map(|(lane, feed)| {
            let entered = self.pulses.saturating_sub(lane).min(feed.len());
            Queue {
                wait: 1 + lane.saturating_sub(self.pulses),
                values: &feed[entered..],
            }
        })
    }

    pub(super) fn bytes(&self) -> usize {
        self.lanes.iter().map(VecDeque::len).sum::<usize>() * size_of::<Option<T>>()
    }
}
