//! What the control unit can tell all the PEs to do. No move takes a value anywhere but along a link.

use std::ops::{Add, Sub};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Shape {
    pub rows: usize,
    pub columns: usize,
}

impl Shape {
    pub fn line(columns: usize) -> Self {
        Self { rows: 1, columns }
    }

    pub fn pes(self) -> usize {
        self.rows * self.columns
    }

    /// The PEs of the `width` columns from `left`, in snake order.
    pub fn snake(self, left: usize, width: usize) -> impl Iterator<Item = usize> {
        (0..self.rows * width).map(move |position| {
            let (row, offset) = (position / width, position % width);
            row * self.columns
                + left
                + if row % 2 == 0 {
                    offset
                } else {
                    width - 1 - offset
                }
        })
    }

    /// [`Move::Gather`] empties every other PE. This is the one above or below it that will fill it again.
    pub(super) fn gathering_host(self, pe: usize) -> Option<usize> {
        match (pe / self.columns % 2, pe % 2) {
            (0, 1) => Some(pe + self.columns),
            (1, 0) => Some(pe - self.columns),
            _ => None,
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Tally {
    pub routing: u32,
    pub compare: u32,
}

impl Add for Tally {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            routing: self.routing + other.routing,
            compare: self.compare + other.compare,
        }
    }
}

impl Sub for Tally {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self {
            routing: self.routing - other.routing,
            compare: self.compare - other.compare,
        }
    }
}

/// Neighbours that work together. No PE is in two pairs.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Pairs {
    /// `count` pairs side by side from `first`, in each block of `width` PEs of each row.
    Across {
        width: usize,
        first: usize,
        count: usize,
    },
    /// Columns (0, 1), (2, 3), … of the second row, the fourth, and so on.
    EvenRows,
    /// Rows (`first`, `first` + 1), (`first` + 2, `first` + 3), … of every column.
    Down { first: usize },
    /// Positions (1, 2), (3, 4), … of the snake through each block of `width` columns.
    Snake { width: usize },
}

/// Pairs next to each other: side by side if `reach` is 1, or else each one PE above another.
#[derive(Clone, Copy)]
pub(super) struct Run {
    pub first: usize,
    pub pairs: usize,
    pub reach: usize,
    pub descending: bool,
}

impl Pairs {
    pub(super) fn runs(self, shape: Shape, mut visit: impl FnMut(Run)) {
        let (columns, pes) = (shape.columns, shape.pes());
        let across = |first, pairs, descending| Run {
            first,
            pairs,
            reach: 1,
            descending,
        };
        let down = |first, pairs| Run {
            first,
            pairs,
            reach: columns,
            descending: false,
        };
        match self {
            Self::Across {
                width,
                first,
                count,
            } => (first..pes)
                .step_by(width)
                .for_each(|first| visit(across(first, count, false))),
            Self::EvenRows => (columns..pes)
                .step_by(2 * columns)
                .for_each(|first| visit(across(first, columns / 2, false))),
            Self::Down { first } => (first..shape.rows - 1)
                .step_by(2)
                .for_each(|row| visit(down(row * columns, columns))),
            Self::Snake { width } => {
                for left in (0..pes).step_by(width) {
                    let backwards = left / columns % 2 == 1;
                    visit(across(left + 1, width / 2 - 1, backwards));
                    if left + columns < pes {
                        visit(down(if backwards { left } else { left + width - 1 }, 1));
                    }
                }
            }
        }
    }

    /// The pairs lie along rows or along columns, but for those of a wide snake, which lie both ways.
    fn axes(self) -> u32 {
        if matches!(self, Self::Snake { width: 3.. }) {
            2
        } else {
            1
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Move {
    Interchange(Pairs),
    /// One value of each pair goes over, they are compared, and one comes back.
    Compare(Pairs),
    /// In each pair of columns, the first row's values meet in its left PE, the second's in its right, and so on.
    Gather,
    /// Each PE that gathered compares its two values, and sends one to the empty PE below or above it.
    Spread,
    /// The values of the PEs whose number has the bit `distance` travel as guests, and end `away` links from home.
    Hop {
        distance: usize,
        away: usize,
        homewards: bool,
    },
    /// Those guests are compared with their hosts' values. Blocks of `merge` PEs ascend and descend by turns.
    Meet {
        distance: usize,
        merge: usize,
    },
}

impl Move {
    /// A routing step for each direction in which values travel.
    pub fn cost(self) -> Tally {
        let (routing, compare) = match self {
            Self::Interchange(pairs) => (2 * pairs.axes(), 0),
            Self::Compare(pairs) => (2 * pairs.axes(), 1),
            Self::Gather => (2, 0),
            Self::Spread => (2, 1),
            Self::Hop { .. } => (1, 0),
            Self::Meet { .. } => (0, 1),
        };
        Tally { routing, compare }
    }

    /// The PEs whose values are interchanged or compared. A comparison leaves the smaller with the first.
    pub fn pairs(self, shape: Shape) -> Vec<(usize, usize)> {
        let mut found = Vec::new();
        let mut add =
            |low, high, descending| found.push(if descending { (high, low) } else { (low, high) });
        match self {
            Self::Interchange(pairs) | Self::Compare(pairs) => pairs.runs(shape, |run| {
                let firsts = (run.first..)
                    .step_by(if run.reach == 1 { 2 } else { 1 })
                    .take(run.pairs);
                firsts.for_each(|pe| add(pe, pe + run.reach, run.descending));
            }),
            Self::Spread => return Self::Compare(Pairs::Down { first: 0 }).pairs(shape),
            Self::Meet { distance, merge } => (0..shape.pes())
                .filter(|pe| pe & distance == 0)
                .for_each(|pe| add(pe, pe + distance, pe & merge != 0)),
            Self::Gather | Self::Hop { .. } => {}
        }
        found
    }
}
