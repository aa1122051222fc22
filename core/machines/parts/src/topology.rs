//! Static interconnection networks: who is wired to whom.

use lockstep_protocol::named;

named! {
    pub enum Topology {
        Illiac = "illiac",
        Mesh = "mesh",
        Torus = "torus",
        Line = "line",
        Ring = "ring",
        Hypercube = "hypercube",
        Pm2i = "pm2i",
        ShuffleExchange = "shuffle-exchange",
    }
}

/// The node counts that a topology can be built with.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Sizes {
    Any,
    Square,
    PowerOfTwo,
}

/// One way out of a node.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Move {
    /// Adds to the node's number.
    Offset(i32),
    /// One column east (1) or west (−1).
    Across(i32),
    /// One row south (1) or north (−1).
    Down(i32),
    /// Flips this bit.
    Cube(u32),
    Shuffle,
    Exchange,
}

impl Topology {
    pub fn sizes(self) -> Sizes {
        match self {
            Self::Illiac | Self::Mesh | Self::Torus => Sizes::Square,
            Self::Line | Self::Ring => Sizes::Any,
            Self::Hypercube | Self::Pm2i | Self::ShuffleExchange => Sizes::PowerOfTwo,
        }
    }

    /// It has edges, with no link around them.
    pub fn is_open(self) -> bool {
        matches!(self, Self::Mesh | Self::Line)
    }

    pub fn allows(self, nodes: u32) -> bool {
        nodes >= 2
            && match self.sizes() {
                Sizes::Any => true,
                Sizes::Square => nodes.isqrt().pow(2) == nodes,
                Sizes::PowerOfTwo => nodes.is_power_of_two(),
            }
    }
}

/// A topology at a size that it allows.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Wiring {
    pub topology: Topology,
    pub nodes: u32,
    pub side: u32,
}

impl Wiring {
    pub fn new(topology: Topology, nodes: u32) -> Self {
        Self {
            topology,
            nodes,
            side: nodes.isqrt(),
        }
    }

    pub fn bits(self) -> u32 {
        self.nodes.ilog2()
    }

    /// Their order is the order in which shortest paths are listed.
    pub fn moves(self) -> Vec<Move> {
        let both_ways = |offset: u32| [Move::Offset(offset as i32), Move::Offset(-(offset as i32))];
        match self.topology {
            Topology::Illiac => [both_ways(1), both_ways(self.side)].concat(),
            Topology::Mesh | Topology::Torus => {
                vec![
                    Move::Across(1),
                    Move::Across(-1),
                    Move::Down(1),
                    Move::Down(-1),
                ]
            }
            Topology::Line | Topology::Ring => both_ways(1).to_vec(),
            Topology::Hypercube => (0..self.bits()).map(Move::Cube).collect(),
            Topology::Pm2i => (0..self.bits())
                .rev()
                .flat_map(|bit| both_ways(1 << bit))
                .collect(),
            Topology::ShuffleExchange => vec![Move::Exchange, Move::Shuffle],
        }
    }

    /// Where `step` leads from `node`, if it leads anywhere else.
    pub fn follow(self, node: u32, step: Move) -> Option<u32> {
        let wraps = !self.topology.is_open();
        let shift = |place: u32, by: i32, length: u32| match place.checked_add_signed(by) {
            Some(moved) if moved < length => Some(moved),
            _ => wraps.then(|| (place as i32 + by).rem_euclid(length as i32) as u32),
        };
        let side = self.side;
        let next = match step {
            Move::Offset(by) => shift(node, by, self.nodes)?,
            Move::Across(by) => node - node % side + shift(node % side, by, side)?,
            Move::Down(by) => shift(node / side, by, side)? * side + node % side,
            Move::Cube(bit) => node ^ (1 << bit),
            Move::Shuffle => (node << 1 | node >> (self.bits() - 1)) & (self.nodes - 1),
            Move::Exchange => node ^ 1,
        };
        (next != node).then_some(next)
    }

    pub fn move_between(self, from: u32, to: u32) -> Option<Move> {
        self.moves()
            .into_iter()
            .find(|&step| self.follow(from, step) == Some(to))
    }

    /// A wire joins the two, in either direction.
    pub fn joins(self, a: u32, b: u32) -> bool {
        self.move_between(a, b)
            .or_else(|| self.move_between(b, a))
            .is_some()
    }

    /// The fewest links from one node to another, with none cut.
    pub fn distance(self, from: u32, to: u32) -> u32 {
        let Self { nodes, side, .. } = self;
        let around = |apart: u32, length: u32| apart.min(length - apart);
        let ahead = (to + nodes - from) % nodes;
        let (rows, columns) = (
            (from / side).abs_diff(to / side),
            (from % side).abs_diff(to % side),
        );
        match self.topology {
            _ if from == to => 0,
            Topology::Illiac => {
                let (down, across) = (ahead / side, ahead % side);
                (around(down, side) + across).min(around(down + 1, side) + side - across)
            }
            Topology::Mesh => rows + columns,
            Topology::Torus => around(rows, side) + around(columns, side),
            Topology::Line => from.abs_diff(to),
            Topology::Ring => around(ahead, nodes),
            Topology::Hypercube => (from ^ to).count_ones(),
            // The digits of the non-adjacent form, less any that is a multiple of the node count.
            Topology::Pm2i => ((((3 * ahead) ^ ahead) >> 1) & (nodes - 1)).count_ones(),
            Topology::ShuffleExchange => {
                // After k shuffles, exchanges can have set the lowest k + 1 bits.
                let rotations = std::iter::successors(Some(from), |&node| {
                    self.follow(node, Move::Shuffle).or(Some(node))
                });
                let routes = (0..2 * self.bits())
                    .zip(rotations)
                    .map(|(shuffles, node)| (shuffles, node ^ to));
                let possible =
                    routes.filter(|&(shuffles, wrong)| u64::from(wrong) >> (shuffles + 1) == 0);
                possible
                    .map(|(shuffles, wrong)| shuffles + wrong.count_ones())
                    .min()
                    .unwrap_or(0)
            }
        }
    }

    /// The nodes of a shortest path, both ends included.
    pub fn path(self, from: u32, to: u32) -> Vec<u32> {
        let moves = self.moves();
        let nearer = |&node: &u32| {
            let mut neighbours = moves.iter().filter_map(|&step| self.follow(node, step));
            neighbours.find(|&next| self.distance(next, to) < self.distance(node, to))
        };
        std::iter::successors(Some(from), nearer).collect()
    }

    /// With no link cut. The tests check each formula against a search.
    pub fn diameter(self) -> u32 {
        match self.topology {
            Topology::Illiac => self.side - 1,
            Topology::Mesh => 2 * (self.side - 1),
            Topology::Torus => 2 * (self.side / 2),
            Topology::Line => self.nodes - 1,
            Topology::Ring => self.nodes / 2,
            Topology::Hypercube => self.bits(),
            Topology::Pm2i => self.bits().div_ceil(2),
            Topology::ShuffleExchange => 2 * self.bits() - 1,
        }
    }
}
