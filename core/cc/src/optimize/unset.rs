//! Which variables may have no value at each point of a function.
//!
//! It is the textbook's forward data-flow analysis, with a bit for each doubtful variable in each
//! block. That costs blocks × variables, so a function in which the product is far beyond its
//! length does without: there, a variable is in doubt until it is set in the same block. That adds
//! checks of its flag, and never changes what they find.

use super::registers::{SlotId, slot_of};
use crate::ir::{Function, Op};

/// The words of bits that the analysis may go through: for any function, and for each of its
/// instructions.
const FREE_WORDS: usize = 1 << 16;
const WORDS_PER_INSTRUCTION: usize = 16;

pub struct Unset<'a> {
    /// The slots that are followed, in order.
    doubtful: &'a [SlotId],
    /// For each block, a bit for each doubtful slot that may have no value when the block is
    /// entered.
    on_entry: Option<Vec<Vec<u64>>>,
    /// For each doubtful slot, the latest change that has been passed.
    latest: Vec<Option<Change>>,
}

#[derive(Clone, Copy)]
struct Change {
    block: usize,
    unsets: bool,
}

impl<'a> Unset<'a> {
    pub fn new(function: &Function, doubtful: &'a [SlotId]) -> Self {
        Self {
            doubtful,
            on_entry: on_entry(function, doubtful),
            latest: vec![None; doubtful.len()],
        }
    }

    /// Whether the slot may have no value after the instructions of `block` that have been passed.
    pub fn may_hold(&self, block: usize, slot: SlotId) -> bool {
        let Ok(position) = self.doubtful.binary_search(&slot) else {
            return false;
        };
        match (self.latest[position], &self.on_entry) {
            (Some(change), _) if change.block == block => change.unsets,
            (_, Some(states)) => states[block][position / 64] >> (position % 64) & 1 != 0,
            (_, None) => true,
        }
    }

    /// Moves on past an operation of `block`.
    pub fn pass(&mut self, block: usize, op: &Op) {
        if let Some(position) = changed_by(op, self.doubtful) {
            self.latest[position] = Some(Change {
                block,
                unsets: matches!(op, Op::Forget(_)),
            });
        }
    }
}

/// The position of the doubtful slot that the operation sets or forgets.
fn changed_by(op: &Op, doubtful: &[SlotId]) -> Option<usize> {
    if matches!(op, Op::Load(_)) {
        return None;
    }
    doubtful.binary_search(&slot_of(op)?).ok()
}

/// Iterates to a fixed point. Returns `None` if that would take too long.
fn on_entry(function: &Function, doubtful: &[SlotId]) -> Option<Vec<Vec<u64>>> {
    let words = doubtful.len().div_ceil(64);
    let instructions: usize = function
        .blocks
        .iter()
        .map(|block| block.instructions.len())
        .sum();
    let cost_of_pass = words.checked_mul(function.blocks.len())? + instructions;
    let passes = (FREE_WORDS + WORDS_PER_INSTRUCTION * instructions) / cost_of_pass.max(1);
    if words == 0 || passes < 2 {
        return None;
    }
    let mut states = vec![vec![0; words]; function.blocks.len()];
    states[0].fill(u64::MAX);
    for _ in 0..passes {
        if !propagate(function, doubtful, &mut states) {
            return Some(states);
        }
    }
    None
}

/// Makes one pass over the blocks. Returns whether it changed the state of a block that it had
/// already been through.
fn propagate(function: &Function, doubtful: &[SlotId], states: &mut [Vec<u64>]) -> bool {
    let mut changed = false;
    for (index, block) in function.blocks.iter().enumerate() {
        let mut unset = states[index].clone();
        for instruction in &block.instructions {
            let Some(position) = changed_by(&instruction.op, doubtful) else {
                continue;
            };
            let bit = 1 << (position % 64);
            if matches!(instruction.op, Op::Forget(_)) {
                unset[position / 64] |= bit;
            } else {
                unset[position / 64] &= !bit;
            }
        }
        let mut end = block.end;
        for target in end.targets().map(|target| *target as usize) {
            for (word, more) in states[target].iter_mut().zip(&unset) {
                changed |= target <= index && *word | more != *word;
                *word |= more;
            }
        }
    }
    changed
}
