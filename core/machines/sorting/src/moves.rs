//! What the control unit can tell all the PEs to do. No move takes a value anywhere but along a
//! link.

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

    /// The PEs of the `width` columns from `left`, in snake order: along the first row, back along
    /// the second, and so on.
    pub fn snake(self, left: usize, width: usize) -> impl Iterator<Item = usize> {
        (0..self.rows * width).map(move |position| {
            let row = position / width;
            let along = position % width;
            let column = if row.is_multiple_of(2) {
                along
            } else {
                width - 1 - along
            };
            row * self.columns + left + column
        })
    }

    /// [`Move::Gather`] empties every other PE. If `pe` is one of those, this is the PE above or
    /// below it that will fill it again.
    pub(super) fn gathering_host(self, pe: usize) -> Option<usize> {
        match (pe / self.columns % 2, pe % 2) {
            (0, 1) => Some(pe + self.columns),
            (1, 0) => Some(pe - self.columns),
            _ => None,
        }
    }
}

/// A count of routing steps and compare steps.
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

/// Two PEs whose values are interchanged or compared.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pair {
    /// A comparison leaves the smaller value with this PE.
    pub low: usize,
    pub high: usize,
}

/// Pairs that lie next to each other, so that one tight loop can do them all.
#[derive(Clone, Copy)]
pub(super) struct Run {
    pub first: usize,
    pub pairs: usize,
    /// How far the second PE of a pair is from the first: 1 along a row, or a whole row's length.
    pub reach: usize,
    pub descending: bool,
}

impl Pairs {
    pub(super) fn runs(self, shape: Shape, mut visit: impl FnMut(Run)) {
        let columns = shape.columns;
        let pes = shape.pes();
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
            } => {
                for start in (first..pes).step_by(width) {
                    visit(across(start, count, false));
                }
            }
            Self::EvenRows => {
                for start in (columns..pes).step_by(2 * columns) {
                    visit(across(start, columns / 2, false));
                }
            }
            Self::Down { first } => {
                for row in (first..shape.rows - 1).step_by(2) {
                    visit(down(row * columns, columns));
                }
            }
            Self::Snake { width } => {
                for left in (0..pes).step_by(width) {
                    let backwards = left / columns % 2 == 1;
                    visit(across(left + 1, width / 2 - 1, backwards));
                    if left + columns < pes {
                        // The snake turns down into the next row at the end of this one.
                        let turn = if backwards { left } else { left + width - 1 };
                        visit(down(turn, 1));
                    }
                }
            }
        }
    }

    /// Pairs lie along rows or along columns, except that those of a wide snake lie both ways.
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
    /// In each pair of columns, the first row's values meet in its left PE, the second row's in its
    /// right PE, and so on.
    Gather,
    /// Each PE that gathered compares its two values, and sends one to the empty PE below or above
    /// it.
    Spread,
    /// The values of the PEs whose number has the bit `distance` travel one link as guests, and end
    /// `away` links from home.
    Hop {
        distance: usize,
        away: usize,
        homewards: bool,
    },
    /// Those guests are compared with their hosts' values. Blocks of `merge` PEs ascend and descend
    /// by turns.
    Meet {
        distance: usize,
        merge: usize,
    },
}

impl Move {
    /// A move takes a routing step for each direction in which its values travel.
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

    /// The PEs whose values this move interchanges or compares.
    pub fn pairs(self, shape: Shape) -> Vec<Pair> {
        let mut found = Vec::new();
        let mut add = |first, second, descending| {
            let (low, high) = if descending {
                (second, first)
            } else {
                (first, second)
            };
            found.push(Pair { low, high });
        };
        match self {
            Self::Interchange(pairs) | Self::Compare(pairs) => pairs.runs(shape, |run| {
                let spacing = if run.reach == 1 { 2 } else { 1 };
                for index in 0..run.pairs {
                    let pe = run.first + index * spacing;
                    add(pe, pe + run.reach, run.descending);
                }
            }),
            Self::Spread => return Self::Compare(Pairs::Down { first: 0 }).pairs(shape),
            Self::Meet { distance, merge } => {
                for pe in (0..shape.pes()).filter(|pe| pe & distance == 0) {
                    add(pe, pe + distance, pe & merge != 0);
                }
            }
            Self::Gather | Self::Hop { .. } => {}
        }
        found
    }
}
