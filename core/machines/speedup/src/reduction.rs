//! Reduction by recursive doubling.
//!
//! Each PE first reduces its own block of values. Then, in round r, PE p takes in the result of PE
//! p − 2^r. After that round each PE holds the result of the 2^(r+1) blocks that end with its own,
//! so after ⌈log₂P⌉ rounds the last PE holds the total.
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
    pub enum Operation {
        Add = "add", Max = "max", Min = "min", And = "and", Or = "or", Xor = "xor", Dot = "dot",
    }
}

named! {
    pub enum Scheme {
        /// Every PE that has a partner works, which leaves all the prefix results.
        Doubling = "doubling",
        /// Only the PEs that the total depends on work, as in divide and conquer.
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
    /// How many PEs hold at least one value.
    pub pes: u32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Phase {
    /// Each PE multiplies the pair at this offset in its block.
    Multiply(u32),
    /// Each PE takes in the value at this offset in its block.
    Local(u32),
    /// In this round r, PEs take in the result of the PE that is 2^r before them.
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

    /// The indices of a PE's values. The first blocks are one longer if they do not divide evenly.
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
        if let Some(round) = step.checked_sub(self.local_steps()) {
            return Phase::Round(round);
        }
        if self.operation != Operation::Dot {
            return Phase::Local(step + 1);
        }
        // A dot product multiplies its first pair, and then multiplies and adds by turns.
        if step == 0 || step % 2 == 1 {
            Phase::Multiply(step.div_ceil(2))
        } else {
            Phase::Local(step / 2)
        }
    }

    /// Whether the total depends on what `pe` holds after this many rounds.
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
    /// Every PE's result if there are few PEs, or else only those that the total needs. It is empty
    /// if even those are more than [`RECORDED`].
    pub results: Rc<[PartialResult]>,
}

#[derive(Clone, Copy, Debug)]
pub struct PartialResult {
    pub pe: u32,
    pub value: f64,
}

#[derive(Clone)]
pub struct Reduction {
    problem: Rc<Problem>,
    /// Each PE's result so far.
    pub partial: Vec<f64>,
    /// In a dot product, the product that each PE is about to add.
    products: Vec<f64>,
    pub steps: u32,
    /// The operations done in the last step.
    pub active: u32,
    /// The operations done in all the steps so far.
    pub work: u64,
    /// The state after the local phase, then after each round.
    pub levels: Vec<Level>,
}

impl Reduction {
    pub fn new(problem: Rc<Problem>) -> Self {
        let plan = problem.plan;
        let mut partial = vec![0.0; plan.pes as usize];
        for_each_block(plan, 0, |pe, index| partial[pe] = problem.values[index]);
        let needs_products = plan.operation == Operation::Dot && plan.longest_block() > 1;
        let product_count = if needs_products { partial.len() } else { 0 };
        let mut machine = Self {
            problem,
            partial,
            products: vec![0.0; product_count],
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

    /// Keeps what the picture needs, if the local phase or a round has just ended.
    fn record_level(&mut self) {
        let plan = self.problem.plan;
        let Some(rounds) = self.steps.checked_sub(plan.local_steps()) else {
            return;
        };
        let stride = if plan.pes <= RECORDED { 1 } else { 1 << rounds };
        let first = (plan.pes - 1) % stride;
        let count = (plan.pes - first).div_ceil(stride);
        let mut results = Vec::new();
        if count <= RECORDED {
            for index in 0..count {
                let pe = first + index * stride;
                results.push(PartialResult {
                    pe,
                    value: self.partial[pe as usize],
                });
            }
        }
        let operations = if rounds == 0 {
            self.work as u32
        } else {
            self.active
        };
        self.levels.push(Level {
            operations,
            results: results.into(),
        });
    }

    /// Like the other two kinds of step, this returns how many PEs worked.
    fn multiply(&mut self, offset: u32) -> u32 {
        let problem = &*self.problem;
        let products = if offset == 0 {
            &mut self.partial
        } else {
            &mut self.products
        };
        for_each_block(problem.plan, offset, |pe, index| {
            products[pe] = problem.values[index] * problem.weights[index];
        })
    }

    fn accumulate(&mut self, offset: u32) -> u32 {
        let problem = &*self.problem;
        let operation = problem.plan.operation;
        for_each_block(problem.plan, offset, |pe, index| {
            let next = if operation == Operation::Dot {
                self.products[pe]
            } else {
                problem.values[index]
            };
            self.partial[pe] = operation.combine(self.partial[pe], next);
        })
    }

    fn run_round(&mut self, round: u32) -> u32 {
        let distance = 1 << round;
        let stride = match self.problem.scheme {
            Scheme::Tree => 2 * distance,
            Scheme::Doubling => 1,
        };
        let partial = &mut self.partial;
        // Sums get a loop of their own, with no choice of operation inside it.
        match self.problem.plan.operation {
            Operation::Add | Operation::Dot => double(partial, distance, stride, |a, b| a + b),
            operation => double(partial, distance, stride, |a, b| operation.combine(a, b)),
        }
    }
}

/// Calls `visit` with each PE whose block reaches `offset`, and the index of the value there.
/// Returns how many PEs that was.
fn for_each_block(plan: Plan, offset: u32, mut visit: impl FnMut(usize, usize)) -> u32 {
    let shortest = plan.values / plan.pes;
    let longer_blocks = plan.values % plan.pes;
    let count = if offset < shortest {
        plan.pes
    } else {
        longer_blocks
    };
    for pe in 0..count {
        let block_start = pe * shortest + pe.min(longer_blocks);
        visit(pe as usize, (block_start + offset) as usize);
    }
    count
}

/// Runs one round in every `stride`th PE. It goes from the top down, so that each PE reads what its
/// partner held before the round.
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
        self.active = match self.problem.plan.phase(self.steps) {
            Phase::Multiply(offset) => self.multiply(offset),
            Phase::Local(offset) => self.accumulate(offset),
            Phase::Round(round) => self.run_round(round),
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
