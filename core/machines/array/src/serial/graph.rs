//! The dataflow graph of a run: where each word came from. A node comes after its operands.
//!
//! Each node has a fingerprint, a hash that is equal for values that are computed alike. A *chain*
//! is a tree of one associative operation, such as a sum, and its leaves are its *terms*. A chain's
//! fingerprint is the sum of those of its terms. So the order of the terms does not matter, and the
//! fingerprint of the chain without one term can be had by subtraction.

use crate::Op;

/// An index into [`Graph::nodes`].
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct NodeId(u32);

impl NodeId {
    pub fn index(self) -> usize {
        self.0 as usize
    }

    /// Returns the word that stands for this node in the shadow machine's registers and memory.
    pub fn to_word(self) -> f64 {
        self.0.into()
    }

    /// Undoes [`Self::to_word`]. NaN becomes [`ZERO`].
    pub fn from_word(word: f64) -> Self {
        Self(word as u32)
    }
}

/// What registers and memory hold at the start. As an operand or a guard, it stands for none.
pub const ZERO: NodeId = NodeId(0);
/// A place of an input array that no value was dealt to. A serial program has no such places.
pub const PADDING: NodeId = NodeId(1);

#[derive(Clone, Copy, PartialEq)]
pub enum Origin {
    /// An input, a constant or a PE's number.
    Given,
    /// The value of its first operand. The second is the index or the test that chose it.
    Copy,
    /// A copy into memory.
    Store,
    Compute(Op),
    Test,
}

#[derive(Clone, Copy)]
pub struct Node {
    pub origin: Origin,
    pub operands: [NodeId; 2],
    /// What the operation would take on one PE.
    pub cycles: u32,
    /// A hash of how the value was computed.
    pub fingerprint: u64,
    /// The node that computed its value, which copies only pass on.
    pub maker: NodeId,
    /// Whether it depends on the input, and not only on constants and PE numbers.
    pub is_data: bool,
}

pub struct Graph {
    pub nodes: Vec<Node>,
}

/// The finaliser of SplitMix64.
pub fn mix(mut bits: u64) -> u64 {
    bits = bits.wrapping_add(0x9E37_79B9_7F4A_7C15);
    bits = (bits ^ bits >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    bits = (bits ^ bits >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
    bits ^ bits >> 31
}

impl Op {
    /// Whether a term counts only once, however often it is taken in.
    pub(super) fn is_idempotent(self) -> bool {
        matches!(self, Self::Min | Self::Max | Self::And | Self::Or)
    }

    /// Whether the terms may be grouped and ordered in any way. Rounding is ignored, as it is by
    /// any parallel sum.
    pub(super) fn is_associative(self) -> bool {
        self.is_idempotent()
            || matches!(
                self,
                Self::Add | Self::FloatAdd | Self::Multiply | Self::FloatMultiply | Self::Xor
            )
    }
}

impl Graph {
    pub fn new() -> Self {
        let mut graph = Self { nodes: Vec::new() };
        for id in [ZERO, PADDING] {
            graph.given(mix(id.0.into()), false);
        }
        graph
    }

    /// Returns every node's id, in the order in which the nodes were made.
    pub fn ids(&self) -> impl DoubleEndedIterator<Item = NodeId> {
        (0..self.nodes.len() as u32).map(NodeId)
    }

    pub fn node(&self, id: NodeId) -> &Node {
        &self.nodes[id.index()]
    }

    pub fn maker(&self, id: NodeId) -> &Node {
        self.node(self.node(id).maker)
    }

    fn push(
        &mut self,
        origin: Origin,
        operands: [NodeId; 2],
        cycles: u64,
        fingerprint: u64,
    ) -> NodeId {
        let id = NodeId(self.nodes.len() as u32);
        let is_data =
            origin != Origin::Given && operands.iter().any(|&operand| self.node(operand).is_data);
        let is_copy = matches!(origin, Origin::Copy | Origin::Store);
        let maker = if is_copy {
            self.node(operands[0]).maker
        } else {
            id
        };
        self.nodes.push(Node {
            origin,
            operands,
            cycles: cycles as u32,
            fingerprint,
            maker,
            is_data,
        });
        id
    }

    pub fn given(&mut self, fingerprint: u64, is_data: bool) -> NodeId {
        let id = self.push(Origin::Given, [ZERO; 2], 0, fingerprint);
        self.nodes[id.index()].is_data = is_data;
        id
    }

    /// Adds a copy of `source`, unless it would cost nothing and depend on nothing new.
    pub fn copy(&mut self, origin: Origin, source: NodeId, chooser: NodeId, cycles: u64) -> NodeId {
        if source == PADDING || cycles == 0 && chooser == ZERO {
            return source;
        }
        let fingerprint = self.node(source).fingerprint;
        self.push(origin, [source, chooser], cycles, fingerprint)
    }

    /// What a word adds to the fingerprint of a chain of `op`.
    pub fn term(&self, op: Op, id: NodeId) -> u64 {
        let maker = self.maker(id);
        if maker.origin == Origin::Compute(op) {
            maker.fingerprint
        } else {
            mix(maker.fingerprint ^ op as u64)
        }
    }

    /// Adds `a op b`. Padding drops out, since a serial program would not compute on it.
    pub fn compute(&mut self, op: Op, a: NodeId, b: NodeId, cycles: u64) -> NodeId {
        if a == PADDING || b == PADDING {
            let other = if a == PADDING { b } else { a };
            if !self.node(other).is_data {
                return PADDING;
            }
            if op.is_associative() {
                return other;
            }
        }
        let fingerprint = if op.is_associative() {
            self.term(op, a).wrapping_add(self.term(op, b))
        } else {
            mix(self.term(op, a)) ^ self.term(op, b)
        };
        self.push(Origin::Compute(op), [a, b], cycles, fingerprint)
    }

    /// Adds a comparison. `site` tells the program's tests apart.
    pub fn test(&mut self, site: usize, a: NodeId, b: NodeId, cycles: u64) -> NodeId {
        let fingerprint =
            mix(mix(self.node(a).fingerprint ^ site as u64) ^ self.node(b).fingerprint);
        self.push(Origin::Test, [a, b], cycles, fingerprint)
    }

    /// Whether any of `results` depends on each node.
    pub fn reached_from(&self, results: &[NodeId]) -> Vec<bool> {
        let mut reached = vec![false; self.nodes.len()];
        for &id in results {
            reached[id.index()] = true;
        }
        for (id, node) in self.nodes.iter().enumerate().rev() {
            if reached[id] {
                for operand in node.operands {
                    reached[operand.index()] = true;
                }
            }
        }
        reached
    }
}
