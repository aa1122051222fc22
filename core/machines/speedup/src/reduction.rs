//! Recursive doubling. Each PE first reduces its own block of values; then, in round r, PE p takes in the
//! result of PE p − 2^r. The total ends in the last PE.
//!
//! ```text
//! 1  2  3   4      values
//! 1  3  5   7      round 0: distance 1
//! 1  3  6  10      round 1: distance 2
//! ```

use lockstep_parts::Machine;
use lockstep_protocol::named;
use std::ops::Range;
use std::rc::Rc;

named! {
    pub enum Operation { Add = "add", Max = "max", Min = "min", And = "and", Or = "or", Xor = "xor", Dot = "dot" }
}

named! {
    pub enum Scheme {
        /// Every PE that has a partner works, which leaves all the prefix results.
        Doubling = "doubling",
        /// Only the PEs that the total depends on: divide and conquer.
        Tree = "tree",
    }
}

impl Operation {
    pub fn is_bitwise(self) -> bool {
        matches!(self, Self::And | Self::Or | Self::Xor)
    }

    #[inline(always)]
    fn combine(self, a: f64, b: f64) -> f64 {
        match self {
            Self::Add | Self::Dot => a + b,
            Self::Max => a.max(b),
            Self::Min => a.min(b),
            Self::And => (a as i64 & b as i64) as f64,
            Self::Or => (a as i64 | b as i64) as f64,
            Self::Xor => (a as i64 ^ b as i64) as f64,
        }
    }
}

/// The shape of a run, which needs no data.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Plan {
    pub operation: Operation,
    pub values: u32,
    /// The PEs that hold a value.
    pub pes: u32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Phase {
    /// Each PE multiplies this pair of its block.
    Multiply(u32),
    /// Each PE takes in this value of its block.
    Local(u32),
    Round(u32),
}

impl Plan {
    pub fn new(operation: Operation, values: u32, processors: u32) -> Self {
        Self {
            operation,
            values,
            pes: processors.min(values),
        }
    }

    /// The first blocks are one longer if the values do not divide evenly.
    pub fn block(self, pe: u32) -> Range<u32> {
        let start = |pe: u32| pe * (self.values / self.pes) + pe.min(self.values % self.pes);
        start(pe)..start(pe + 1)
    }

    pub fn longest_block(self) -> u32 {
        self.values.div_ceil(self.pes)
    }

    /// The steps that one PE needs for this many values.
    pub fn serial_steps(self, values: u32) -> u32 {
        if self.operation == Operation::Dot {
            2 * values - 1
        } else {
            values - 1
        }
    }

    pub fn local_steps(self) -> u32 {
        self.serial_steps(self.longest_block())
    }

    pub fn rounds(self) -> u32 {
        self.pes.next_power_of_two().ilog2()
    }

    pub fn steps(self) -> u32 {
        self.local_steps() + self.rounds()
    }

    /// What the step with this index, from 0, does.
    pub fn phase(self, step: u32) -> Phase {
        match step.checked_sub(self.local_steps()) {
            Some(round) => Phase::Round(round),
            None if self.operation != Operation::Dot => Phase::Local(step + 1),
            None if step == 0 || step % 2 == 1 => Phase::Multiply(step.div_ceil(2)),
            None => Phase::Local(step / 2),
        }
    }

    /// The total depends on what `pe` holds after this many rounds.
    pub fn needs(self, pe: u32, rounds: u32) -> bool {
        (self.pes - 1 - pe).is_multiple_of(1 << rounds)
    }
}

pub struct Problem {
    pub plan: Plan,
    pub scheme: Scheme,
    pub values: Vec<f64>,
    /// The second vector of a dot product.
    pub weights: Vec<f64>,
}

/// The most results that a [`Level`] records.
pub const RECORDED: u32 = 32;

/// What the local phase or one round left, for the picture.
#[derive(Clone, Debug)]
pub struct Level {
    pub operations: u32,
    /// By PE: all of them if there are few, else those that the total needs, else none.
    pub results: Rc<[(u32, f64)]>,
}

#[derive(Clone)]
pub struct Reduction {
    problem: Rc<Problem>,
    pub partial: Vec<f64>,
    products: Vec<f64>,
    pub steps: u32,
    /// Operations in the last step, and in all.
    pub active: u32,
    pub work: u64,
    /// The state after the local phase, then after each round.
    pub levels: Vec<Level>,
}

impl Reduction {
    pub fn new(problem: Rc<Problem>) -> Self {
        let plan = problem.plan;
        let mut partial = vec![0.0; plan.pes as usize];
        for_each_block(plan, 0, |pe, index| partial[pe] = problem.values[index]);
        let spare = if plan.operation == Operation::Dot && plan.longest_block() > 1 {
            partial.len()
        } else {
            0
        };
        let mut machine = Self {
            problem,
            partial,
            products: vec![0.0; spare],
            steps: 0,
            active: 0,
            work: 0,
            levels: vec![],
        };
        machine.record_level();
        machine
    }

    pub fn result(&self) -> f64 {
        self.partial[self.partial.len() - 1]
    }

    fn record_level(&mut self) {
        let plan = self.problem.plan;
        let Some(rounds) = self.steps.checked_sub(plan.local_steps()) else {
            return;
        };
        let stride = if plan.pes <= RECORDED { 1 } else { 1 << rounds };
        let pes = ((plan.pes - 1) % stride..plan.pes).step_by(stride as usize);
        let kept = if pes.len() as u32 <= RECORDED {
            pes.len()
        } else {
            0
        };
        let results = pes
            .take(kept)
            .map(|pe| (pe, self.partial[pe as usize]))
            .collect();
        let operations = if rounds == 0 {
            self.work as u32
        } else {
            self.active
        };
        self.levels.push(Level {
            operations,
            results,
        });
    }
}

/// Visits the value at `offset` in each block that is long enough, and counts the visits.
fn for_each_block(plan: Plan, offset: u32, mut visit: impl FnMut(usize, usize)) -> u32 {
    let (shortest, longer) = (plan.values / plan.pes, plan.values % plan.pes);
    let count = if offset < shortest { plan.pes } else { longer };
    for pe in 0..count {
        visit(
            pe as usize,
            (pe * shortest + pe.min(longer) + offset) as usize,
        );
    }
    count
}

/// One round in every `stride`th PE. It goes from the top down, so that each reads what its partner held before.
fn double(
    partial: &mut [f64],
    distance: usize,
    stride: usize,
    combine: impl Fn(f64, f64) -> f64,
) -> u32 {
    let active = (partial.len() - distance).div_ceil(stride);
    let last = partial.len() - 1;
    for pe in (0..active).map(|index| last - index * stride) {
        partial[pe] = combine(partial[pe - distance], partial[pe]);
    }
    active as u32
}

impl Machine for Reduction {
    fn halted(&self) -> bool {
        self.steps == self.problem.plan.steps()
    }

    fn step(&mut self) -> u64 {
        let Problem {
            plan,
            scheme,
            values,
            weights,
        } = &*self.problem;
        let (operation, partial) = (plan.operation, &mut self.partial);
        self.active = match plan.phase(self.steps) {
            Phase::Multiply(offset) => {
                let into = if offset == 0 {
                    partial
                } else {
                    &mut self.products
                };
                for_each_block(*plan, offset, |pe, index| {
                    into[pe] = values[index] * weights[index]
                })
            }
            Phase::Local(offset) => {
                let next = |pe, index| {
                    if operation == Operation::Dot {
                        self.products[pe]
                    } else {
                        values[index]
                    }
                };
                for_each_block(*plan, offset, |pe, index| {
                    partial[pe] = operation.combine(partial[pe], next(pe, index))
                })
            }
            Phase::Round(round) => {
                let distance = 1 << round;
                let stride = if *scheme == Scheme::Tree {
                    2 * distance
                } else {
                    1
                };
                // Sums get a loop of their own, with no choice of operation inside it.
                match operation {
                    Operation::Add | Operation::Dot => {
                        double(partial, distance, stride, |a, b| a + b)
                    }
                    _ => double(partial, distance, stride, |a, b| operation.combine(a, b)),
                }
            }
        };
        self.steps += 1;
        self.work += u64::from(self.active);
        self.record_level();
        u64::from(self.active) + 8
    }

    fn progress(&self) -> f32 {
        self.steps as f32 / self.problem.plan.steps() as f32
    }

    fn bytes(&self) -> usize {
        size_of::<Self>() + size_of::<f64>() * (self.partial.len() + self.products.len())
    }
}
