//! The cycles of a dataflow graph without its redundant work.
//!
//! One sweep goes from the results backwards, so it meets every use of a node before the node
//! itself. It leaves out:
//!
//! - what no result depends on, as a compiler's dead-code elimination does;
//! - a value that is computed again, in any order of its terms, as value numbering does;
//! - the doubling in a scan: a sum that is another needed sum and one more term takes one addition;
//! - the overlap in minima and the like, which [`selections`] deals with.

use super::graph::{Graph, NodeId, Origin};
use super::selections::{self, Operand, Selection};
use crate::Op;
use std::collections::HashSet;

/// Doubling over the largest array makes a tree of 16 levels.
const DEEPEST_TERM: usize = 20;

struct Sweep<'a> {
    graph: &'a Graph,
    /// Whether a result is known to depend on each node.
    live: Vec<bool>,
    /// The fingerprints of the chains that must be computed.
    needed: HashSet<u64>,
    /// The fingerprints of the values whose cycles have been counted.
    counted: HashSet<u64>,
    /// The needed values that something other than their own chain uses.
    exported: HashSet<u64>,
    /// The counted steps of idempotent operations.
    selections: Vec<Selection>,
    /// The first term of each node's chain.
    first_terms: Vec<NodeId>,
}

pub fn cycles(graph: &Graph, results: &[NodeId]) -> u64 {
    let mut sweep = Sweep {
        graph,
        live: vec![false; graph.nodes.len()],
        needed: HashSet::new(),
        counted: HashSet::new(),
        exported: HashSet::new(),
        selections: Vec::new(),
        first_terms: first_terms(graph),
    };
    for &id in results {
        sweep.need(id, None);
    }
    let mut cycles = 0;
    for id in graph.ids().rev() {
        cycles += sweep.visit(id);
    }
    cycles + selections::cycles(&sweep.selections, &sweep.exported)
}

/// The leftmost leaf of each node's chain.
fn first_terms(graph: &Graph) -> Vec<NodeId> {
    let mut firsts = Vec::with_capacity(graph.nodes.len());
    for node in &graph.nodes {
        let left = graph.node(node.operands[0]).maker;
        let continues =
            matches!(node.origin, Origin::Compute(_)) && graph.node(left).origin == node.origin;
        firsts.push(if continues {
            firsts[left.index()]
        } else {
            node.operands[0]
        });
    }
    firsts
}

impl Sweep<'_> {
    fn is_in_chain(&self, id: NodeId, op: Op) -> bool {
        self.graph.maker(id).origin == Origin::Compute(op)
    }

    /// Marks a word as needed. `user` is the operation that takes it, if one does.
    fn need(&mut self, id: NodeId, user: Option<Op>) {
        self.live[id.index()] = true;
        let maker = self.graph.maker(id);
        if let Origin::Compute(op) = maker.origin
            && op.is_associative()
        {
            self.needed.insert(maker.fingerprint);
            if op.is_idempotent() && user != Some(op) {
                self.exported.insert(maker.fingerprint);
            }
        }
    }

    /// Returns the node's cycles, if one PE would spend them.
    fn visit(&mut self, id: NodeId) -> u64 {
        let node = self.graph.node(id);
        let [a, b] = node.operands;
        if !self.live[id.index()] {
            // An iteration stores each new value, though the array goes on with its copy in a
            // register.
            let stores_live_value = node.origin == Origin::Store && self.live[a.index()];
            return if stores_live_value {
                node.cycles.into()
            } else {
                0
            };
        }
        match node.origin {
            Origin::Given => {}
            Origin::Copy | Origin::Store => {
                self.live[a.index()] = true;
                self.need(b, None);
            }
            Origin::Compute(_) | Origin::Test if !self.counted.insert(node.fingerprint) => {
                return 0;
            }
            Origin::Compute(op) if op.is_associative() => return self.visit_chain(id, op),
            Origin::Compute(_) | Origin::Test => {
                self.need(a, None);
                self.need(b, None);
            }
        }
        node.cycles.into()
    }

    /// Visits one step of a chain. An idempotent step is put aside, to be charged with its group.
    fn visit_chain(&mut self, id: NodeId, op: Op) -> u64 {
        let node = self.graph.node(id);
        let operands = match self.last_term(id, op) {
            Some(term) => {
                let last = self.need_operand(term, op);
                let rest = Operand {
                    fingerprint: node.fingerprint.wrapping_sub(last.fingerprint),
                    is_step: true,
                };
                [last, rest]
            }
            None => node.operands.map(|operand| self.need_operand(operand, op)),
        };
        if !op.is_idempotent() {
            return node.cycles.into();
        }
        self.selections.push(Selection {
            cycles: node.cycles.into(),
            result: node.fingerprint,
            operands,
        });
        0
    }

    fn need_operand(&mut self, id: NodeId, op: Op) -> Operand {
        self.need(id, Some(op));
        Operand {
            fingerprint: self.graph.term(op, id),
            is_step: self.is_in_chain(id, op),
        }
    }

    /// Finds a part of a chain without which the chain is a value that is needed anyway. The part
    /// is sought down the left and the right edge of the tree.
    fn last_term(&self, id: NodeId, op: Op) -> Option<NodeId> {
        let whole = self.graph.node(id).fingerprint;
        let leaves_needed_value = |&part: &NodeId| {
            let rest = whole.wrapping_sub(self.graph.term(op, part));
            self.needed.contains(&rest)
        };
        let candidates = std::iter::once(self.first_terms[id.index()])
            .chain(self.edge(id, op, 0))
            .chain(self.edge(id, op, 1));
        // The smallest part leaves the least still to compute, and a single term leaves nothing.
        candidates
            .filter(leaves_needed_value)
            .min_by_key(|&part| (self.is_in_chain(part, op), part))
    }

    /// The parts of a chain that are met by always taking the operand on one side.
    fn edge(&self, id: NodeId, op: Op, side: usize) -> impl Iterator<Item = NodeId> {
        let top = self.graph.node(id).operands[side];
        let below = move |&part: &NodeId| {
            if !self.is_in_chain(part, op) {
                return None;
            }
            Some(self.graph.maker(part).operands[side])
        };
        std::iter::successors(Some(top), below).take(DEEPEST_TERM)
    }
}
