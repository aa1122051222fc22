//! The control unit's program: each algorithm as named phases of moves. It never depends on the values.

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

    /// The smallest machine that holds `count` values. A mesh is about square, unless it is given `columns`.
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
    /// The books' L2 and M3 are the recursion, so they hold other phases. `L2` here is where it ends.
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
    /// Which of its kind's moves it makes.
    pub moves: Range<usize>,
    /// The steps taken when it is over.
    pub end: u32,
}

impl Phase {
    pub fn move_at(&self, index: usize) -> Move {
        let (width, half) = (self.width, self.width / 2);
        let from = |first| {
            Move::Compare(Pairs::Across {
                width,
                first,
                count: (width - first) / 2,
            })
        };
        let triangle = |count| {
            Move::Interchange(Pairs::Across {
                width,
                first: half - count,
                count,
            })
        };
        match self.kind {
            Kind::Transposition => from(index % 2),
            Kind::L2 => from(0),
            Kind::L4 => from(1),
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
        let (mut plan, all) = (
            Self {
                shape,
                phases: Vec::new(),
            },
            shape.columns,
        );
        let merges =
            (if only_merge { all.ilog2() } else { 1 }..=all.ilog2()).map(|power| 1 << power);
        let mut one_by_one =
            |kind, moves| (0..moves).for_each(|at| plan.add(kind, all, all, at..at + 1));
        match algorithm {
            Algorithm::OddEven => one_by_one(Kind::Transposition, all),
            Algorithm::Shuffle => one_by_one(Kind::Shuffle, all / 2 - 1),
            Algorithm::Unshuffle => one_by_one(Kind::Unshuffle, all / 2 - 1),
            Algorithm::Batcher => merges.for_each(|merge| plan.merge_on_line(merge, merge)),
            Algorithm::Bitonic => merges.for_each(|merge: usize| {
                for width in (1..=merge.ilog2()).rev().map(|power| 1 << power) {
                    plan.add(Kind::Bitonic, width, merge, 0..width + 1);
                }
            }),
            Algorithm::Mesh => {
                if !only_merge {
                    plan.add(Kind::Columns, 1, 1, 0..shape.rows);
                }
                merges.for_each(|merge| plan.merge_on_mesh(merge, merge));
            }
        }
        plan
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
            return self.add(Kind::L2, width, merge, 0..1);
        }
        self.add(Kind::L1, width, merge, 0..width / 2 - 1);
        self.merge_on_line(width / 2, merge);
        self.add(Kind::L3, width, merge, 0..width / 2 - 1);
        self.add(Kind::L4, width, merge, 0..1);
    }

    fn merge_on_mesh(&mut self, width: usize, merge: usize) {
        let add = |plan: &mut Self, phases: &[(Kind, usize)]| {
            phases
                .iter()
                .for_each(|&(kind, moves)| plan.add(kind, width, merge, 0..moves))
        };
        if width == 2 {
            let rows = self.shape.rows;
            return add(
                self,
                &[
                    (Kind::J1, 1),
                    (Kind::J2, rows),
                    (Kind::J3, 1),
                    (Kind::J4, 1),
                ],
            );
        }
        add(self, &[(Kind::M1, 1), (Kind::M2, width / 2 - 1)]);
        self.merge_on_mesh(width / 2, merge);
        add(
            self,
            &[(Kind::M4, width / 2 - 1), (Kind::M5, 1), (Kind::M6, 1)],
        );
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
        Some((phase, phase.moves.end - 1 - (phase.end - step) as usize))
    }

    /// What a run would count, found by issuing its moves to no PEs.
    pub fn rehearse(&self) -> Tally {
        let moves = self
            .phases
            .iter()
            .flat_map(|phase| phase.moves.clone().map(|at| phase.move_at(at)));
        moves.fold(Tally::default(), |tally, next| tally + next.cost())
    }
}
