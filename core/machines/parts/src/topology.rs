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

    /// Whether the network has edges, with no links that wrap around them.
    pub fn is_open(self) -> bool {
        matches!(self, Self::Mesh | Self::Line)
    }

    /// Whether the network can be built with this many nodes.
    pub fn allows(self, nodes: u32) -> bool {
        if nodes < 2 {
            return false;
        }
        match self.sizes() {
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
    /// The length of a row, if the nodes are laid out as a square.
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

    /// The ways out of a node. Shortest paths are listed in this order.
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

    /// Moves `place` along a row, a column or a ring of `length` nodes. Returns `None` if that goes
    /// over the edge of an open network.
    pub fn shifted(self, place: u32, by: i32, length: u32) -> Option<u32> {
        let moved = place as i32 + by;
        if (0..length as i32).contains(&moved) {
            Some(moved as u32)
        } else if self.topology.is_open() {
            None
        } else {
            Some(moved.rem_euclid(length as i32) as u32)
        }
    }

    /// Where `step` leads from `node`, if it leads anywhere else.
    pub fn follow(self, node: u32, step: Move) -> Option<u32> {
        let side = self.side;
        let next = match step {
            Move::Offset(by) => self.shifted(node, by, self.nodes)?,
            Move::Across(by) => node - node % side + self.shifted(node % side, by, side)?,
            Move::Down(by) => self.shifted(node / side, by, side)? * side + node % side,
            Move::Cube(bit) => node ^ (1 << bit),
            Move::Shuffle => self.shuffled(node),
            Move::Exchange => node ^ 1,
        };
        (next != node).then_some(next)
    }

    /// The perfect shuffle, which rotates a node's number left by one bit.
    fn shuffled(self, node: u32) -> u32 {
        (node << 1 | node >> (self.bits() - 1)) & (self.nodes - 1)
    }

    pub fn move_between(self, from: u32, to: u32) -> Option<Move> {
        self.moves()
            .into_iter()
            .find(|&step| self.follow(from, step) == Some(to))
    }

    /// Whether a link joins the two nodes, in either direction.
    pub fn joins(self, a: u32, b: u32) -> bool {
        self.move_between(a, b).is_some() || self.move_between(b, a).is_some()
    }

    /// The fewest links from one node to another, with none cut.
    pub fn distance(self, from: u32, to: u32) -> u32 {
        if from == to {
            return 0;
        }
        let Self { nodes, side, .. } = self;
        let around = |apart: u32, length: u32| apart.min(length - apart);
        let ahead = (to + nodes - from) % nodes;
        let rows = (from / side).abs_diff(to / side);
        let columns = (from % side).abs_diff(to % side);
        match self.topology {
            Topology::Illiac => {
                // Either stop a row short and go forwards, or go a row too far and come back.
                let down = ahead / side;
                let across = ahead % side;
                let undershooting = around(down, side) + across;
                let overshooting = around(down + 1, side) + side - across;
                undershooting.min(overshooting)
            }
            Topology::Mesh => rows + columns,
            Topology::Torus => around(rows, side) + around(columns, side),
            Topology::Line => from.abs_diff(to),
            Topology::Ring => around(ahead, nodes),
            Topology::Hypercube => (from ^ to).count_ones(),
            Topology::Pm2i => {
                // The non-adjacent form writes a number with the fewest terms ±2ⁱ. A term that is a
                // multiple of the node count goes right round, and so needs no link.
                let terms = ((3 * ahead) ^ ahead) >> 1;
                (terms & (nodes - 1)).count_ones()
            }
            Topology::ShuffleExchange => self.shuffle_exchange_distance(from, to),
        }
    }

    /// Tries each number of shuffles. After k of them, exchanges along the way can have corrected
    /// the lowest k + 1 bits, at one link each.
    fn shuffle_exchange_distance(self, from: u32, to: u32) -> u32 {
        let mut fewest = u32::MAX;
        let mut node = from;
        for shuffles in 0..2 * self.bits() {
            let wrong_bits = node ^ to;
            if u64::from(wrong_bits) >> (shuffles + 1) == 0 {
                fewest = fewest.min(shuffles + wrong_bits.count_ones());
            }
            node = self.shuffled(node);
        }
        fewest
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

    /// The longest distance, with no link cut. The tests check each formula against a search.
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
