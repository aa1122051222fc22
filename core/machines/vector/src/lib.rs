//! A MIPS32 processor with vector units.
//!
//! ```text
//! five-stage scalar pipeline ──▶ vector registers ⇄ memory, add, multiply, reciprocal, shift, logic units
//! ```
//!
//! An instruction computes its whole result in one step, whatever the timing convention. The timing then says when
//! it starts, and further steps move the clock on, one cycle each, until it has started or the program has drained.

mod address_space;
pub mod assembler;
mod console;
mod float;
mod program;
mod scalar;
pub mod timing;
mod units;

pub use address_space::{AddressSpace, DATA_START, PAGE_BYTES, STACK_BYTES, STACK_END};
pub use console::MAX_OUTPUT_BYTES;
pub use program::*;

use console::Console;
use lockstep_parts::Machine;
use std::rc::Rc;
use timing::{Demand, Rules, Timer};

/// The last instructions are remembered, for the picture.
pub const TRACED: usize = 16;
const MOST_DEMANDS: usize = 256;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fault {
    Unmapped(u32),
    Misaligned { address: u32, size: u32 },
    BadJump(u32),
    Overflow,
    DivideByZero,
    NotWhole(f64),
    Length(i32),
    Syscall(u32),
    NoInput,
    BadInput,
    MemoryFull,
    OutputFull,
    TooLong,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Counts {
    /// Machine instructions: a pseudo-instruction counts as those that it stands for.
    pub instructions: u64,
    /// Issue slots of the scalar pipeline, without the cycles that drain it.
    pub scalar_cycles: u64,
    pub taken_branches: u64,
    pub load_stalls: u64,
    pub vector_instructions: u64,
    /// Elements that went through an arithmetic unit, and through the memory.
    pub flops: u64,
    pub words: u64,
    pub elements: u64,
}

/// Where a program that is run in strips has got to.
#[derive(Clone, Copy, Debug)]
pub struct Strip {
    pub number: u32,
    pub first: u32,
}

#[derive(Clone)]
pub struct VectorMachine {
    pub program: Rc<Program>,
    pub pc: usize,
    pub registers: [u32; 256],
    /// A double takes an even register and the next.
    pub floats: [u32; 256],
    flags: u8,
    pub memory: AddressSpace,
    pub console: Console,
    /// Each holds the elements of all the strips.
    pub vectors: Vec<Rc<Vec<f64>>>,
    pub length: u32,
    pub masked: bool,
    pub strip: Strip,
    pub timer: Timer,
    /// The vector instructions of the first strip, from which other lengths can be timed.
    pub demands: Rc<Vec<Demand>>,
    /// The cycle that is shown, and the one that it must reach before the next instruction.
    pub clock: u64,
    horizon: u64,
    /// The last step only moved the clock.
    pub ticked: bool,
    pub counts: Counts,
    /// The last instructions run, as a ring, and how many there have been.
    pub trace: [u32; TRACED],
    pub executed: u64,
    pub fault: Option<Fault>,
    limit: u64,
}

impl VectorMachine {
    /// The run is given up after `limit` instructions and elements.
    pub fn new(
        program: Rc<Program>,
        start: &Start,
        rules: Rules,
        stdin: Rc<[u8]>,
        limit: u64,
    ) -> Self {
        let mut machine = Self {
            pc: program.entry,
            registers: start.registers,
            floats: start.floats,
            flags: 0,
            memory: start.memory.clone(),
            console: Console::new(stdin),
            vectors: start.vectors.clone(),
            length: program.elements.min(rules.longest),
            masked: false,
            strip: Strip {
                number: 1,
                first: 0,
            },
            timer: Timer::new(rules),
            demands: Rc::default(),
            clock: 0,
            horizon: 0,
            ticked: false,
            counts: Counts::default(),
            trace: [0; TRACED],
            executed: 0,
            fault: None,
            program,
            limit,
        };
        if machine.program.exercise {
            machine.length = rules.first_strip(machine.program.elements);
            machine.timer.begin_strip();
        }
        machine
    }

    /// The five stages take four cycles to drain. An exercise's scalar instructions are free, as in the textbooks.
    pub fn cycles(&self) -> u64 {
        let scalar_last =
            self.counts.instructions > self.counts.vector_instructions && !self.program.exercise;
        self.timer.end().max(if scalar_last {
            self.counts.scalar_cycles + 4
        } else {
            0
        })
    }

    /// Every strip ran just the instructions in `demands`, so they can time other lengths.
    pub fn repeats_demands(&self) -> bool {
        self.demands.len() as u64 * u64::from(self.strip.number) == self.counts.vector_instructions
    }

    /// The instructions just run, oldest first.
    pub fn recent(&self) -> impl DoubleEndedIterator<Item = usize> {
        (self.executed.saturating_sub(TRACED as u64)..self.executed)
            .map(|count| self.trace[count as usize % TRACED] as usize)
    }

    /// The next step is an instruction, not a tick of the clock.
    pub fn is_ready(&self) -> bool {
        self.clock >= self.horizon
    }

    fn at_end(&self) -> bool {
        self.pc >= self.program.ops.len()
    }

    /// Goes round again for the next strip, or else lets the vector units drain.
    fn end_strip(&mut self) {
        let done = self.strip.first + self.length;
        if self.program.exercise && done < self.program.elements {
            self.strip = Strip {
                number: self.strip.number + 1,
                first: done,
            };
            (self.pc, self.length, self.masked) =
                (self.program.entry, self.timer.rules.longest, false);
            self.timer.begin_strip();
        } else {
            self.horizon = self.timer.end();
        }
    }

    /// The instruction that the scalar loop stopped at. Returns its cost in fuel.
    fn run_slow(&mut self) -> Result<u64, Fault> {
        let (program, pc) = (self.program.clone(), self.pc);
        let op = &program.ops[pc];
        let mut next = pc + 1;
        let cost = match op.code {
            Code::Vector => self.vector_instruction(&program.vector_ops[op.target as usize])?,
            _ => {
                let (cost, exits) = self.syscall()?;
                next = if exits { program.ops.len() } else { next };
                cost
            }
        };
        self.trace[self.executed as usize % TRACED] = pc as u32;
        self.executed += 1;
        self.counts.instructions += 1;
        self.counts.scalar_cycles += 1;
        self.pc = next;
        Ok(cost)
    }

    fn time(&mut self, demand: Demand) {
        if self.strip.number == 1 && self.demands.len() < MOST_DEMANDS && self.program.exercise {
            Rc::make_mut(&mut self.demands).push(demand);
        }
        let earliest = if self.program.exercise {
            0
        } else {
            self.counts.scalar_cycles
        };
        let timed = self
            .timer
            .issue(demand, earliest, self.counts.taken_branches);
        // Instructions issue in order, so the scalar pipeline waits too; for a reduction, until it is over.
        let resumes = if demand.to_scalar {
            timed.end
        } else {
            timed.start
        };
        self.counts.scalar_cycles = self.counts.scalar_cycles.max(resumes);
        self.horizon = resumes;
    }
}

impl Machine for VectorMachine {
    fn halted(&self) -> bool {
        self.fault.is_some() || (self.at_end() && self.is_ready())
    }

    fn step(&mut self) -> u64 {
        u64::MAX - self.run(1, u64::MAX).1
    }

    fn run(&mut self, most: u64, mut fuel: u64) -> (u64, u64) {
        let mut taken = 0;
        while taken < most && fuel > 0 && !self.halted() {
            self.ticked = !self.is_ready();
            if self.ticked {
                let ticks = (self.horizon - self.clock).min(most - taken);
                (self.clock, taken, fuel) = (self.clock + ticks, taken + ticks, fuel - 1);
                continue;
            }
            let room = self
                .limit
                .saturating_sub(self.executed + self.counts.elements);
            let outcome = match self.program.ops[self.pc].code {
                _ if room == 0 => Err(Fault::TooLong),
                Code::Vector | Code::Syscall => self
                    .run_slow()
                    .map(|cost| (taken, fuel) = (taken + 1, fuel.saturating_sub(cost))),
                _ => {
                    let (ran, outcome) =
                        self.run_scalar((most - taken).min(fuel).min(room).min(1 << 16) as u32);
                    (taken, fuel) = (taken + ran, fuel - ran);
                    if !self.program.exercise && ran > 0 {
                        self.clock = self.clock.max(self.counts.scalar_cycles);
                    }
                    outcome
                }
            };
            // A fault is a step of its own, so that there is one to step back from.
            if let (Err(fault), true) = (outcome, taken < most) {
                (self.fault, taken) = (Some(fault), taken + 1);
            } else if self.at_end() {
                self.end_strip();
            }
        }
        (taken, fuel)
    }

    fn progress(&self) -> f32 {
        lockstep_parts::share_spent(self.executed + self.counts.elements, self.limit)
    }

    fn bytes(&self) -> usize {
        let vectors: usize = self
            .vectors
            .iter()
            .map(|vector| size_of_val(&***vector))
            .sum();
        size_of::<Self>() + self.memory.bytes() + self.console.output.len() + vectors
    }
}
