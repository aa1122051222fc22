//! One branching loop on a SIMD unit and on a SIMT warp. In every mask, bit n is lane n.
//!
//! ```text
//! while (x > 1) { if (x is odd) x = 3x + 1; else x = x / 2; n++; }
//! ```
//!
//! The SIMD program works its masks out in registers. The SIMT program is one thread's, and the
//! hardware keeps a reconvergence stack of the routes that the threads have still to take. A branch
//! that splits the lanes pushes one route for where they will meet again, which is the branch's
//! immediate post-dominator, and one for each side. The top route runs until it gets there, and is
//! then dropped. Hennessy and Patterson call this the branch synchronization stack.

use lockstep_parts::Machine;

pub const MOST_LANES: usize = 32;
/// There may be routes for the end of the loop, the end of the `if`, and its two sides.
pub const DEEPEST_STACK: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Test {
    AboveOne,
    Odd,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Work {
    TriplePlusOne,
    Halve,
    Count,
    Store,
}

/// Mask registers are named by their numbers. Register 0 always holds every lane.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Instruction {
    Jump(usize),
    /// Sets mask `into` to the lanes of mask `under` that pass the test.
    Compare {
        test: Test,
        into: usize,
        under: usize,
    },
    /// Sets mask `into` to the lanes of mask `from` that are not in mask `taken`.
    Without {
        into: usize,
        from: usize,
        taken: usize,
    },
    /// Works on the lanes of a mask.
    Masked(Work, usize),
    JumpIfNone {
        mask: usize,
        to: usize,
    },
    /// Sets each active thread's own predicate.
    Predicate(Test),
    Scalar(Work),
    /// The threads whose predicate is false jump. All meet again at `rejoin`.
    BranchUnless {
        to: usize,
        rejoin: usize,
    },
}

pub const SIMD: &[Instruction] = &[
    Instruction::Compare {
        test: Test::AboveOne,
        into: 1,
        under: 0,
    },
    Instruction::JumpIfNone { mask: 1, to: 8 },
    Instruction::Compare {
        test: Test::Odd,
        into: 2,
        under: 1,
    },
    Instruction::Without {
        into: 3,
        from: 1,
        taken: 2,
    },
    Instruction::Masked(Work::TriplePlusOne, 2),
    Instruction::Masked(Work::Halve, 3),
    Instruction::Masked(Work::Count, 1),
    Instruction::Jump(0),
    Instruction::Masked(Work::Store, 0),
];

pub const SIMT: &[Instruction] = &[
    Instruction::Predicate(Test::AboveOne),
    Instruction::BranchUnless { to: 9, rejoin: 9 },
    Instruction::Predicate(Test::Odd),
    Instruction::BranchUnless { to: 6, rejoin: 7 },
    Instruction::Scalar(Work::TriplePlusOne),
    Instruction::Jump(7),
    Instruction::Scalar(Work::Halve),
    Instruction::Scalar(Work::Count),
    Instruction::Jump(0),
    Instruction::Scalar(Work::Store),
];

/// Lanes that go on from `next` until they come to `rejoin`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Route {
    pub next: usize,
    pub lanes: u32,
    rejoin: usize,
}

/// A SIMD unit or a SIMT warp. Only their programs differ.
#[derive(Clone, Debug, PartialEq)]
pub struct Unit {
    pub program: &'static [Instruction],
    /// Each lane's two variables, and what it has stored.
    pub x: Vec<u64>,
    pub n: Vec<u64>,
    pub output: Vec<u64>,
    pub masks: [u32; 4],
    /// Each SIMT thread has one bit of this.
    predicates: u32,
    /// The top is the last. Only a [`Instruction::BranchUnless`] ever makes it deeper than one.
    pub stack: Vec<Route>,
    /// The instruction that ran last, and whether it split the lanes.
    pub ran: Option<usize>,
    pub split: bool,
    /// The lanes that each instruction ran on, in this trip round the loop.
    pub trip: Vec<Option<u32>>,
    pub issued: u64,
    pub mask_instructions: u64,
    pub splits: u64,
    /// The sum, over the instructions, of the lanes that ran them.
    pub lane_instructions: u64,
}

impl Unit {
    pub fn new(program: &'static [Instruction], values: &[u64]) -> Self {
        let all = u32::MAX >> (MOST_LANES - values.len());
        Self {
            program,
            x: values.to_vec(),
            n: vec![0; values.len()],
            output: vec![0; values.len()],
            masks: [all, 0, 0, 0],
            predicates: 0,
            stack: vec![Route {
                next: 0,
                lanes: all,
                rejoin: program.len(),
            }],
            ran: None,
            split: false,
            trip: vec![None; program.len()],
            issued: 0,
            mask_instructions: 0,
            splits: 0,
            lane_instructions: 0,
        }
    }

    fn passing(&self, test: Test, lanes: u32) -> u32 {
        let mut passing = 0;
        for (lane, &x) in self.x.iter().enumerate() {
            let passes = match test {
                Test::AboveOne => x > 1,
                Test::Odd => x % 2 == 1,
            };
            passing |= u32::from(passes) << lane;
        }
        passing & lanes
    }

    fn work(&mut self, work: Work, lanes: u32) {
        for lane in (0..self.x.len()).filter(|lane| lanes >> lane & 1 == 1) {
            match work {
                Work::TriplePlusOne => self.x[lane] = 3 * self.x[lane] + 1,
                Work::Halve => self.x[lane] /= 2,
                Work::Count => self.n[lane] += 1,
                Work::Store => self.output[lane] = self.n[lane],
            }
        }
    }

    /// Lanes that have come to their meeting point are already in the route below.
    fn push(&mut self, route: Route) {
        if route.next != route.rejoin {
            self.stack.push(route);
        }
    }

    /// Splits the lanes of `route`, which is just past a branch. Stacks the meeting point and the
    /// lanes that jump, and returns the route of those that stay.
    fn diverge(&mut self, route: Route, to: usize, rejoin: usize) -> Route {
        let staying = route.lanes & self.predicates;
        self.push(Route {
            next: rejoin,
            ..route
        });
        self.push(Route {
            next: to,
            lanes: route.lanes & !staying,
            rejoin,
        });
        self.split = true;
        self.splits += 1;
        Route {
            next: route.next,
            lanes: staying,
            rejoin,
        }
    }
}

impl Machine for Unit {
    fn halted(&self) -> bool {
        self.stack.is_empty()
    }

    fn step(&mut self) -> u64 {
        let Some(route) = self.stack.pop() else {
            return 1;
        };
        let mut after = Route {
            next: route.next + 1,
            ..route
        };
        let mut lanes = route.lanes;
        self.split = false;
        match self.program[route.next] {
            Instruction::Jump(to) => after.next = to,
            Instruction::Compare { test, into, under } => {
                lanes = self.masks[under];
                self.masks[into] = self.passing(test, lanes);
                self.mask_instructions += 1;
            }
            Instruction::Without { into, from, taken } => {
                self.masks[into] = self.masks[from] & !self.masks[taken];
                self.mask_instructions += 1;
            }
            Instruction::Masked(work, mask) => {
                lanes = self.masks[mask];
                self.work(work, lanes);
            }
            Instruction::JumpIfNone { mask, to } if self.masks[mask] == 0 => after.next = to,
            Instruction::JumpIfNone { .. } => {}
            Instruction::Predicate(test) => self.predicates = self.passing(test, lanes),
            Instruction::Scalar(work) => self.work(work, lanes),
            Instruction::BranchUnless { to, rejoin } => match lanes & self.predicates {
                0 => after.next = to,
                staying if staying == lanes => {}
                _ => after = self.diverge(after, to, rejoin),
            },
        }
        self.push(after);
        if route.next == 0 {
            self.trip.fill(None);
        }
        self.ran = Some(route.next);
        self.trip[route.next] = Some(lanes);
        self.issued += 1;
        self.lane_instructions += u64::from(lanes.count_ones());
        self.x.len() as u64
    }

    fn progress(&self) -> f32 {
        self.x.iter().filter(|&&x| x == 1).count() as f32 / (self.x.len() + 1) as f32
    }
}
