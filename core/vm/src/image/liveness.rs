//! Estimates how many registers a real GPU would need for a function.
//!
//! The instructions are numbered in the order of their blocks, and a register's live interval runs
//! from its first mention to its last, as in linear-scan allocation (Poletto and Sarkar, 1999). A
//! value that enters a loop is needed in every round, so its interval is stretched to the loop's
//! end. The pressure is the greatest number of intervals that overlap.

use lockstep_cc::ir::{Function, Home, Operand, Register};
use std::cmp::Reverse;

/// A read or a write of a register.
pub(super) struct Mention {
    pub block: usize,
    /// The number of the instruction, from 1. The end of a block counts as one.
    pub time: usize,
    pub register: usize,
    pub is_write: bool,
}

/// Visits every mention in order. An instruction's reads come before its write.
pub(super) fn for_each_mention(function: &Function, visit: &mut dyn FnMut(Mention)) {
    let mut time = 0;
    for (index, block) in function.blocks.iter().enumerate() {
        let mut mention = |time, register: Register, is_write| {
            visit(Mention {
                block: index,
                time,
                register: register.index(),
                is_write,
            })
        };
        for instruction in &block.instructions {
            time += 1;
            instruction.op.clone().operands(&mut |operand| {
                if let Operand::Register(register) = *operand {
                    mention(time, register, false);
                }
            });
            if let Some(to) = instruction.to {
                mention(time, to, true);
            }
        }
        time += 1;
        let mut end = block.end;
        if let Some(Operand::Register(register)) = end.operand() {
            mention(time, *register, false);
        }
    }
}

/// A stretch of time, with both its ends.
#[derive(Clone, Copy)]
struct Interval {
    first: usize,
    last: usize,
}

/// Returns the most 32-bit words that are live at once, leaving out the parameters.
pub fn pressure(function: &Function) -> u32 {
    let mut lives: Vec<Option<Interval>> = vec![None; function.wide.len()];
    let mut blocks = vec![
        Interval {
            first: usize::MAX,
            last: 0
        };
        function.blocks.len()
    ];
    let mut end_of_time = 0;
    for_each_mention(function, &mut |mention| {
        let time = mention.time;
        let life = lives[mention.register].get_or_insert(Interval {
            first: time,
            last: time,
        });
        life.last = time;
        let block = &mut blocks[mention.block];
        block.first = block.first.min(time);
        block.last = time;
        end_of_time = time;
    });
    leave_out_parameters(function, &mut lives);
    extend_through_loops(&mut lives, loops(function, &blocks));

    let mut changes = vec![0; end_of_time + 1];
    for (life, &is_wide) in lives.iter().zip(&function.wide) {
        if let Some(life) = life {
            let words = if is_wide { 2 } else { 1 };
            changes[life.first] += words;
            changes[life.last] -= words;
        }
    }
    let mut live: i32 = 0;
    let mut most = 0;
    for change in changes {
        live += change;
        most = most.max(live);
    }
    most as u32
}

/// A parameter's variable is a copy of it, and on a GPU both stay in constant memory.
fn leave_out_parameters(function: &Function, lives: &mut [Option<Interval>]) {
    for parameter in &function.parameters {
        lives[parameter.register.index()] = None;
    }
    for variable in &function.variables {
        if let Home::Register { value, .. } = variable.home
            && function
                .parameters
                .iter()
                .any(|parameter| parameter.name == variable.name)
        {
            lives[value.index()] = None;
        }
    }
}

/// Returns the times of the first and the last mention in each loop, given those in each block.
fn loops(function: &Function, blocks: &[Interval]) -> Vec<Interval> {
    // A block that mentions no register takes the first time after it, and the last before it.
    let mut firsts: Vec<usize> = blocks.iter().map(|block| block.first).collect();
    for index in (1..firsts.len()).rev() {
        firsts[index - 1] = firsts[index - 1].min(firsts[index]);
    }
    let mut loops = Vec::new();
    let mut last = 0;
    for (index, block) in function.blocks.iter().enumerate() {
        last = blocks[index].last.max(last);
        let mut end = block.end;
        for target in end.targets().map(|target| *target as usize) {
            let first = firsts[target];
            if target <= index && first <= last {
                loops.push(Interval { first, last });
            }
        }
    }
    loops
}

/// Stretches each life through the loops that it enters. This sweeps back in time, keeping the
/// loops that start later merged where they overlap, so that each life finds its end by one binary
/// search.
fn extend_through_loops(lives: &mut [Option<Interval>], mut loops: Vec<Interval>) {
    loops.sort_by_key(|interval| interval.first);
    let mut lives: Vec<&mut Interval> = lives.iter_mut().flatten().collect();
    lives.sort_by_key(|life| Reverse(life.first));
    // The merged loops that start after the present life does, with the latest first.
    let mut ahead: Vec<Interval> = Vec::new();
    for life in lives {
        while let Some(mut merged) = loops.pop_if(|interval| interval.first > life.first) {
            while let Some(later) = ahead.pop_if(|later| later.first <= merged.last) {
                merged.last = merged.last.max(later.last);
            }
            ahead.push(merged);
        }
        let not_reached = ahead.partition_point(|interval| interval.first > life.last);
        if let Some(entered) = ahead.get(not_reached) {
            life.last = life.last.max(entered.last);
        }
    }
}
