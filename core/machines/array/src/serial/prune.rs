//! The cycles of a graph without its redundant work. One sweep from the results backwards leaves out:
//!
//! - what no result depends on, as a compiler's dead-code elimination does;
//! - a value that is computed again, in any order of its terms, as value numbering does;
//! - the doubling in a scan: a sum that is another needed sum and one more term takes one addition;
//! - the overlap in minima and the like, which need no more steps than they have terms or results.

use super::graph::{Graph, Id, Origin};
use crate::Op;
use std::collections::{HashMap, HashSet};

/// Doubling over the largest array makes a tree of 16 levels.
const DEEPEST_TERM: usize = 20;

struct Sweep<'a> {
    graph: &'a Graph,
    live: Vec<bool>,
    /// The fingerprints of the values that must be computed, and of those that have been counted.
    needed: HashSet<u64>,
    counted: HashSet<u64>,
    /// The needed values that something other than their own chain uses.
    exported: HashSet<u64>,
    /// The counted steps of idempotent operations.
    selections: Vec<Selection>,
    /// The first term of each node's chain.
    first_terms: Vec<Id>,
}

struct Selection {
    cycles: u64,
    result: u64,
    /// Each operand's fingerprint as a term of the chain.
    terms: [u64; 2],
    /// Which operands are earlier steps of the same chain.
    continues: [bool; 2],
}

pub fn cycles(graph: &Graph, results: &[Id]) -> u64 {
    let mut sweep = Sweep {
        graph,
        live: vec![false; graph.nodes.len()],
        needed: HashSet::new(),
        counted: HashSet::new(),
        exported: HashSet::new(),
        selections: Vec::new(),
        first_terms: first_terms(graph),
    };
    results.iter().for_each(|&id| sweep.need(id, None));
    let cycles: u64 = (0..graph.nodes.len() as Id)
        .rev()
        .map(|id| sweep.visit(id))
        .sum();
    cycles + sweep.selection_cycles()
}

fn first_terms(graph: &Graph) -> Vec<Id> {
    let mut firsts = Vec::with_capacity(graph.nodes.len());
    for node in &graph.nodes {
        let left = graph.node(node.operands[0]).maker;
        let continues =
            matches!(node.origin, Origin::Compute(_)) && graph.node(left).origin == node.origin;
        firsts.push(if continues {
            firsts[left as usize]
        } else {
            node.operands[0]
        });
    }
    firsts
}

impl Sweep<'_> {
    fn is_in_chain(&self, id: Id, op: Op) -> bool {
        self.graph.maker(id).origin == Origin::Compute(op)
    }

    /// `user` is the operation that takes the word, if one does.
    fn need(&mut self, id: Id, user: Option<Op>) {
        self.live[id as usize] = true;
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
    fn visit(&mut self, id: Id) -> u64 {
        let node = self.graph.node(id);
        let [a, b] = node.operands;
        if !self.live[id as usize] {
            // An iteration stores each new value, though the array goes on with its copy in a register.
            return if node.origin == Origin::Store && self.live[a as usize] {
                node.cycles.into()
            } else {
                0
            };
        }
        match node.origin {
            Origin::Given => {}
            Origin::Copy | Origin::Store => {
                self.live[a as usize] = true;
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

    fn visit_chain(&mut self, id: Id, op: Op) -> u64 {
        let node = self.graph.node(id);
        let (terms, continues) = match self.last_term(id, op) {
            Some(term) => {
                self.need(term, Some(op));
                let own = self.graph.term(op, term);
                (
                    [own, node.fingerprint.wrapping_sub(own)],
                    [self.is_in_chain(term, op), true],
                )
            }
            None => {
                node.operands
                    .iter()
                    .for_each(|&operand| self.need(operand, Some(op)));
                let terms = node.operands.map(|operand| self.graph.term(op, operand));
                (
                    terms,
                    node.operands.map(|operand| self.is_in_chain(operand, op)),
                )
            }
        };
        if !op.is_idempotent() {
            return node.cycles.into();
        }
        self.selections.push(Selection {
            cycles: node.cycles.into(),
            result: node.fingerprint,
            terms,
            continues,
        });
        0
    }

    /// A part of a chain without which it is a value that is needed anyway. It is sought along both edges of the tree.
    fn last_term(&self, id: Id, op: Op) -> Option<Id> {
        let whole = self.graph.node(id).fingerprint;
        let completes = |term: &Id| {
            self.needed
                .contains(&whole.wrapping_sub(self.graph.term(op, *term)))
        };
        let edge = |side: usize| {
            let first = self.graph.node(id).operands[side];
            let below = move |&part: &Id| {
                self.is_in_chain(part, op)
                    .then(|| self.graph.maker(part).operands[side])
            };
            std::iter::successors(Some(first), below).take(DEEPEST_TERM)
        };
        let candidates = std::iter::once(self.first_terms[id as usize])
            .chain(edge(0))
            .chain(edge(1));
        // The smallest part leaves the least still to compute, and a single term leaves nothing.
        candidates
            .filter(completes)
            .min_by_key(|&term| (self.is_in_chain(term, op), term))
    }

    /// Selections that feed each other form a group, which is found by union-find.
    fn selection_cycles(&self) -> u64 {
        let index_of: HashMap<u64, usize> = self
            .selections
            .iter()
            .enumerate()
            .map(|(index, selection)| (selection.result, index))
            .collect();
        let mut parents: Vec<usize> = (0..self.selections.len()).collect();
        for (index, selection) in self.selections.iter().enumerate() {
            for earlier in selection.terms.iter().filter_map(|term| index_of.get(term)) {
                let joined = root(&mut parents, *earlier);
                parents[joined] = root(&mut parents, index);
            }
        }
        let mut groups = vec![Group::default(); self.selections.len()];
        let mut seen = HashSet::new();
        for (index, selection) in self.selections.iter().enumerate() {
            let leader = root(&mut parents, index);
            let group = &mut groups[leader];
            group.steps += 1;
            group.results += u64::from(self.exported.contains(&selection.result));
            for (term, continues) in selection.terms.into_iter().zip(selection.continues) {
                group.terms += u64::from(!continues && seen.insert((leader, term)));
            }
        }
        let cycles = |(group, leader): (&Group, &Selection)| {
            leader.cycles
                * group
                    .steps
                    .min(group.results.max(group.terms.saturating_sub(1)))
        };
        groups.iter().zip(&self.selections).map(cycles).sum()
    }
}

#[derive(Clone, Default)]
struct Group {
    steps: u64,
    terms: u64,
    results: u64,
}

fn root(parents: &mut [usize], mut index: usize) -> usize {
    while parents[index] != index {
        parents[index] = parents[parents[index]];
        index = parents[index];
    }
    index
}
