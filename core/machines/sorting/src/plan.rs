//! The control unit's program: each algorithm as named phases of moves.
//!
//! A plan never depends on the values. So its cost can be counted without running it, and the
//! zero-one principle can show that it sorts.
//!
//! Batcher's odd-even merge takes two sorted halves. It unshuffles them, so that the odd-placed
//! values are on the left and the even-placed on the right (L1), merges each side in the same way
//! (L2), and shuffles them together again (L3). Every value is then at most one place from home,
//! and one round of comparisons finishes (L4). On a mesh the halves are blocks of columns in snake
//! order: M1 to M6 are the same recursion, and J1 to J4 merge the two columns at the bottom of it.
//! The names are Thompson and Kung's. A sort merges blocks of width 2, 4, 8 and so on, with all the
//! blocks of one width working side by side.
//!
//! Odd-even transposition compares even and odd neighbours by turns. Bitonic sort compares PEs
//! that are a power of two apart, so its values hop out along the line, meet, and hop home.

use super::moves::{Move, Pairs, Shape, Tally};
use lockstep_protocol::named;
use std::ops::Range;

named! {
    pub enum Algorithm {
        OddEven = "odd-even",
        Batcher = "batcher",
        Bitonic = "bitonic",
        Mesh = "mesh",
        Shuffle = "shuffle",
        Unshuffle = "unshuffle",
    }
}

impl Algorithm {
    pub fn can_merge(self) -> bool {
        matches!(self, Self::Batcher | Self::Mesh)
    }

    pub fn sorts(self) -> bool {
        !matches!(self, Self::Shuffle | Self::Unshuffle)
    }

    /// The smallest machine that holds `count` values. A mesh is about square, unless it is given
    /// `columns`.
    pub fn shape(self, count: usize, columns: Option<usize>) -> Shape {
        let power = count.next_power_of_two().max(2);
        match self {
            Self::Batcher | Self::Bitonic => Shape::line(power),
            Self::Mesh => {
                let columns = columns.unwrap_or(1 << (power.ilog2() / 2).max(1));
                Shape {
                    rows: count.div_ceil(columns).next_multiple_of(2),
                    columns,
                }
            }
            _ => Shape::line(count.max(2)),
        }
    }
}

named! {
    /// The books' L2 and M3 are the recursion, so they hold other phases. `L2` here is the
    /// comparison at the bottom of it.
    pub enum Kind {
        Transposition = "transposition",
        Shuffle = "shuffle",
        Unshuffle = "unshuffle",
        Bitonic = "bitonic",
        Columns = "columns",
        L1 = "L1", L2 = "L2", L3 = "L3", L4 = "L4",
        J1 = "J1", J2 = "J2", J3 = "J3", J4 = "J4",
        M1 = "M1", M2 = "M2", M4 = "M4", M5 = "M5", M6 = "M6",
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Phase {
    pub kind: Kind,
    /// The columns in each of the blocks that work side by side.
    pub width: usize,
    /// The width of the outermost merge that this is part of.
    pub merge: usize,
    /// Which of its kind's moves it makes, as indices for [`Phase::move_at`].
    pub moves: Range<usize>,
    /// The steps taken when it is over.
    pub end: u32,
}

impl Phase {
    /// The steps taken before it begins.
    pub fn start(&self) -> u32 {
        self.end - self.moves.len() as u32
    }

    pub fn move_at(&self, index: usize) -> Move {
        let width = self.width;
        let half = width / 2;
        let compare_from = |first| {
            Move::Compare(Pairs::Across {
                width,
                first,
                count: (width - first) / 2,
            })
        };
        // A shuffle is a triangle of interchanges, which widens from the middle of the block.
        let triangle = |count| {
            Move::Interchange(Pairs::Across {
                width,
                first: half - count,
                count,
            })
        };
        match self.kind {
            Kind::Transposition => compare_from(index % 2),
            Kind::L2 => compare_from(0),
            Kind::L4 => compare_from(1),
            Kind::Shuffle | Kind::L3 | Kind::M4 => triangle(index + 1),
            Kind::Unshuffle | Kind::L1 | Kind::M2 => triangle(half - 1 - index),
            Kind::J1 => Move::Gather,
            Kind::J2 if index == 0 => Move::Spread,
            Kind::J2 | Kind::Columns => Move::Compare(Pairs::Down { first: index % 2 }),
            Kind::J3 | Kind::M1 | Kind::M5 => Move::Interchange(Pairs::EvenRows),
            Kind::J4 | Kind::M6 => Move::Compare(Pairs::Snake { width }),
            Kind::Bitonic if index < half => Move::Hop {
                distance: half,
                away: index + 1,
                homewards: false,
            },
            Kind::Bitonic if index == half => Move::Meet {
                distance: half,
                merge: self.merge,
            },
            Kind::Bitonic => Move::Hop {
                distance: half,
                away: width - index,
                homewards: true,
            },
        }
    }
}

pub struct Plan {
    pub shape: Shape,
    pub phases: Vec<Phase>,
}

impl Plan {
    /// With `only_merge`, the halves are taken to be sorted already.
    pub fn new(algorithm: Algorithm, shape: Shape, only_merge: bool) -> Self {
        let mut plan = Self {
            shape,
            phases: Vec::new(),
        };
        let columns = shape.columns;
        let first_level = if only_merge { columns.ilog2() } else { 1 };
        let merges = (first_level..=columns.ilog2()).map(|level| 1 << level);
        match algorithm {
            Algorithm::OddEven => plan.add_one_by_one(Kind::Transposition, columns),
            Algorithm::Shuffle => plan.add_one_by_one(Kind::Shuffle, columns / 2 - 1),
            Algorithm::Unshuffle => plan.add_one_by_one(Kind::Unshuffle, columns / 2 - 1),
            Algorithm::Batcher => {
                for merge in merges {
                    plan.merge_on_line(merge, merge);
                }
            }
            Algorithm::Bitonic => {
                for merge in merges {
                    plan.merge_bitonic(merge);
                }
            }
            Algorithm::Mesh => {
                if !only_merge {
                    plan.add(Kind::Columns, 1, 1, 0..shape.rows);
                }
                for merge in merges {
                    plan.merge_on_mesh(merge, merge);
                }
            }
        }
        plan
    }

    /// Adds a phase for each move, across the whole line.
    fn add_one_by_one(&mut self, kind: Kind, moves: usize) {
        let columns = self.shape.columns;
        for index in 0..moves {
            self.add(kind, columns, columns, index..index + 1);
        }
    }

    fn add(&mut self, kind: Kind, width: usize, merge: usize, moves: Range<usize>) {
        let end = self.steps() + moves.len() as u32;
        self.phases.push(Phase {
            kind,
            width,
            merge,
            moves,
            end,
        });
    }

    fn merge_on_line(&mut self, width: usize, merge: usize) {
        if width == 2 {
            self.add(Kind::L2, width, merge, 0..1);
            return;
        }
        self.add(Kind::L1, width, merge, 0..width / 2 - 1);
        self.merge_on_line(width / 2, merge);
        self.add(Kind::L3, width, merge, 0..width / 2 - 1);
        self.add(Kind::L4, width, merge, 0..1);
    }

    fn merge_bitonic(&mut self, merge: usize) {
        for level in (1..=merge.ilog2()).rev() {
            let width = 1 << level;
            // There are width / 2 hops out, a meeting, and as many hops home.
            self.add(Kind::Bitonic, width, merge, 0..width + 1);
        }
    }

    fn merge_on_mesh(&mut self, width: usize, merge: usize) {
        if width == 2 {
            self.add(Kind::J1, width, merge, 0..1);
            self.add(Kind::J2, width, merge, 0..self.shape.rows);
            self.add(Kind::J3, width, merge, 0..1);
            self.add(Kind::J4, width, merge, 0..1);
            return;
        }
        self.add(Kind::M1, width, merge, 0..1);
        self.add(Kind::M2, width, merge, 0..width / 2 - 1);
        self.merge_on_mesh(width / 2, merge);
        self.add(Kind::M4, width, merge, 0..width / 2 - 1);
        self.add(Kind::M5, width, merge, 0..1);
        self.add(Kind::M6, width, merge, 0..1);
    }

    pub fn steps(&self) -> u32 {
        self.phases.last().map_or(0, |phase| phase.end)
    }

    /// The index of the phase that `step` is in. Steps count from 1.
    pub fn phase_index(&self, step: u32) -> Option<usize> {
        (step > 0).then(|| self.phases.partition_point(|phase| phase.end < step))
    }

    /// The phase that `step` is in, and the index of its move.
    pub fn locate(&self, step: u32) -> Option<(&Phase, usize)> {
        let phase = self.phases.get(self.phase_index(step)?)?;
        let moves_left = (phase.end - step) as usize;
        Some((phase, phase.moves.end - 1 - moves_left))
    }

    /// The cost that a run would count, found without moving any values.
    pub fn cost(&self) -> Tally {
        let mut tally = Tally::default();
        for phase in &self.phases {
            for index in phase.moves.clone() {
                tally = tally + phase.move_at(index).cost();
            }
        }
        tally
    }
}
