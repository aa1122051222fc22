//! The serial cost of idempotent operations, such as minima, which are called selections here.
//!
//! An array may take a term into a minimum many times over, and the result is the same. So the
//! steps that feed each other are gathered into groups, by union-find, and a group is charged for
//! no more steps than one PE would need: one fewer than its distinct terms, or one for each of its
//! results if that is more.

use std::collections::{HashMap, HashSet};

/// One step of a chain of an idempotent operation.
pub struct Selection {
    pub cycles: u64,
    /// The fingerprint of its result.
    pub result: u64,
    pub operands: [Operand; 2],
}

#[derive(Clone, Copy)]
pub struct Operand {
    /// What the operand adds to the chain's fingerprint.
    pub fingerprint: u64,
    /// Whether it is an earlier step of the same chain, and not a term.
    pub is_step: bool,
}

#[derive(Clone, Default)]
struct Group {
    steps: u64,
    terms: u64,
    results: u64,
}

/// `exported` has the fingerprints of the results that something outside their own chain uses.
pub fn cycles(selections: &[Selection], exported: &HashSet<u64>) -> u64 {
    let mut sets = connected(selections);
    let mut groups = vec![Group::default(); selections.len()];
    let mut seen_terms = HashSet::new();
    for (index, selection) in selections.iter().enumerate() {
        let leader = sets.root(index);
        let group = &mut groups[leader];
        group.steps += 1;
        if exported.contains(&selection.result) {
            group.results += 1;
        }
        for operand in selection.operands {
            if !operand.is_step && seen_terms.insert((leader, operand.fingerprint)) {
                group.terms += 1;
            }
        }
    }

    let mut cycles = 0;
    for (group, leader) in groups.iter().zip(selections) {
        let needed_steps = group.results.max(group.terms.saturating_sub(1));
        cycles += leader.cycles * group.steps.min(needed_steps);
    }
    cycles
}

/// Joins each selection to those whose results it takes.
fn connected(selections: &[Selection]) -> DisjointSets {
    let results = selections.iter().map(|selection| selection.result);
    let index_of: HashMap<u64, usize> = results.zip(0..).collect();
    let mut sets = DisjointSets {
        parents: (0..selections.len()).collect(),
    };
    for (index, selection) in selections.iter().enumerate() {
        for operand in selection.operands {
            if let Some(&earlier) = index_of.get(&operand.fingerprint) {
                sets.join(earlier, index);
            }
        }
    }
    sets
}

struct DisjointSets {
    parents: Vec<usize>,
}

impl DisjointSets {
    /// Finds the member that stands for a set, halving the path to it on the way.
    fn root(&mut self, mut index: usize) -> usize {
        while self.parents[index] != index {
            self.parents[index] = self.parents[self.parents[index]];
            index = self.parents[index];
        }
        index
    }

    fn join(&mut self, member: usize, into: usize) {
        let root = self.root(member);
        self.parents[root] = self.root(into);
    }
}
