//! A MIPS32 processor with vector units.
//!
//! ```text
//!  IF ─ ID ─ EX ─ MEM ─ WB     the scalar pipeline, which issues in order
//!        │
//!        ▼                     ┌─ add, multiply, reciprocal
//!  vector registers, mask ◀──▶ ┼─ integer add, shift, logic
//!                              └─ load, store ◀──▶ 16 banks of memory
//! ```
//!
//! An instruction computes its whole result in one step, whatever the timing convention. The timing
//! then says when it starts, and further steps move the clock on, one cycle each, until it has
//! started or the program has drained.

mod address_space;
pub mod assembler;
mod console;
mod float;
mod program;
mod scalar;
mod stores;
pub mod timing;
mod units;

pub use address_space::{AddressSpace, DATA_START, PAGE_BYTES, STACK_BYTES, STACK_END};
pub use console::MAX_OUTPUT_BYTES;
pub use program::*;
pub use stores::{Access, Store};

use console::{AfterSyscall, Console};
use lockstep_parts::calls::Calls;
use lockstep_parts::pokes::{Pokeable, Pokes};
use lockstep_parts::{Machine, Ran};
use std::rc::Rc;
use timing::{Demand, Rules, Timer};

/// The last instructions are remembered, for the picture.
pub const TRACED: usize = 16;
/// The cycles that the five stages take to drain after the last instruction is fetched.
pub const DRAIN_CYCLES: u64 = 4;
const MOST_DEMANDS: usize = 256;
/// The scalar loop counts in 32 bits, so it is given at most this many instructions at a time.
const LONGEST_BURST: u64 = 1 << 16;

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
    /// The elements that went through an arithmetic unit.
    pub flops: u64,
    /// The elements that went through the memory.
    pub words: u64,
    /// The elements of all vector instructions, whether masked or not.
    pub elements: u64,
}

/// Where a program that is run in strips has got to.
#[derive(Clone, Copy, Debug)]
pub struct Strip {
    /// Strips are numbered from 1.
    pub number: u32,
    /// The index of the strip's first element.
    pub first: u32,
}

#[derive(Clone)]
pub struct VectorMachine {
    pub program: Rc<Program>,
    pub pc: usize,
    pub calls: Calls,
    pub registers: [u32; 256],
    /// A double takes an even register and the next.
    pub floats: [u32; 256],
    /// The floating-point condition flags, one in each bit.
    flags: u8,
    pub memory: AddressSpace,
    pub console: Console,
    /// The vector registers. Each holds the elements of all the strips.
    pub vectors: Vec<Rc<Vec<f64>>>,
    /// The vector length register.
    pub length: u32,
    pub masked: bool,
    pub strip: Strip,
    pub timer: Timer,
    /// The vector instructions of the first strip, from which other lengths can be timed.
    pub demands: Rc<Vec<Demand>>,
    /// The cycle that is shown.
    pub clock: u64,
    /// The cycle that the clock must reach before the next instruction.
    horizon: u64,
    /// Whether the last step only moved the clock.
    pub ticked: bool,
    pub counts: Counts,
    /// The addresses of the last instructions run, as a ring.
    pub trace: [u32; TRACED],
    /// How many instructions have run. A pseudo-instruction counts as one.
    pub executed: u64,
    pub fault: Option<Fault>,
    limit: u64,
    steps: u64,
    pokes: Pokes<Store>,
    latest_elements: Option<Rc<stores::Elements>>,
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
            calls: Calls::default(),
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
            steps: 0,
            pokes: Pokes::default(),
            latest_elements: None,
            program,
            limit,
        };
        if machine.program.exercise {
            machine.length = rules.first_strip(machine.program.elements);
            machine.timer.begin_strip();
        }
        machine
    }

    /// The cycles so far. An exercise's scalar instructions are free, as in the textbooks.
    pub fn cycles(&self) -> u64 {
        let has_scalar_work = self.counts.instructions > self.counts.vector_instructions;
        if self.program.exercise || !has_scalar_work {
            return self.timer.end();
        }
        let scalar_end = self.counts.scalar_cycles + DRAIN_CYCLES;
        self.timer.end().max(scalar_end)
    }

    /// Whether every strip ran just the instructions in `demands`, so they can time other lengths.
    pub fn repeats_demands(&self) -> bool {
        self.demands.len() as u64 * u64::from(self.strip.number) == self.counts.vector_instructions
    }

    /// The instructions just run, oldest first.
    pub fn recent(&self) -> impl DoubleEndedIterator<Item = usize> {
        (self.executed.saturating_sub(TRACED as u64)..self.executed)
            .map(|count| self.trace[count as usize % TRACED] as usize)
    }

    /// Whether the next step is an instruction, and not a tick of the clock.
    pub fn is_ready(&self) -> bool {
        self.clock >= self.horizon
    }

    /// What counts towards the limit.
    fn work_done(&self) -> u64 {
        self.executed + self.counts.elements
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
            self.pc = self.program.entry;
            self.calls = Calls::default();
            self.length = self.timer.rules.longest;
            self.masked = false;
            self.timer.begin_strip();
        } else {
            self.horizon = self.timer.end();
        }
    }

    /// Runs a vector instruction or a syscall, which the scalar loop stops at. Returns its fuel.
    fn run_slow(&mut self) -> Result<u64, Fault> {
        let program = self.program.clone();
        let pc = self.pc;
        let op = &program.ops[pc];
        let mut next = pc + 1;
        let cost = if op.code == Code::Vector {
            self.vector_instruction(&program.vector_ops[op.target as usize])?
        } else {
            match self.syscall()? {
                AfterSyscall::Continue { fuel } => fuel,
                AfterSyscall::Exit => {
                    next = program.ops.len();
                    1
                }
            }
        };
        self.trace[self.executed as usize % TRACED] = pc as u32;
        self.executed += 1;
        self.counts.instructions += 1;
        self.counts.scalar_cycles += 1;
        self.pc = next;
        Ok(cost)
    }

    /// Asks the timer when a vector instruction runs, and holds the machine up until then.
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
        // Instructions issue in order, so the scalar pipeline waits too; for a reduction, until it
        // is over.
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
        u64::MAX - self.run(1, u64::MAX).fuel_left
    }

    fn run(&mut self, most: u64, mut fuel: u64) -> Ran {
        let most = most.min(self.pokes.steps_until_next(self.steps));
        let mut taken = 0;
        while taken < most && fuel > 0 && !self.halted() {
            self.ticked = !self.is_ready();
            if self.ticked {
                let ticks = (self.horizon - self.clock).min(most - taken);
                self.clock += ticks;
                taken += ticks;
                fuel -= 1;
                continue;
            }
            let room = self.limit.saturating_sub(self.work_done());
            let fault = match self.program.ops[self.pc].code {
                _ if room == 0 => Some(Fault::TooLong),
                Code::Vector | Code::Syscall => match self.run_slow() {
                    Ok(cost) => {
                        taken += 1;
                        fuel = fuel.saturating_sub(cost);
                        None
                    }
                    Err(fault) => Some(fault),
                },
                _ => {
                    let allowed = (most - taken).min(fuel).min(room).min(LONGEST_BURST);
                    let burst = self.run_scalar(allowed as u32);
                    taken += burst.ran;
                    fuel -= burst.ran;
                    if !self.program.exercise && burst.ran > 0 {
                        self.clock = self.clock.max(self.counts.scalar_cycles);
                    }
                    burst.fault
                }
            };
            if fault.is_some() && taken < most {
                // A fault is a step of its own, so that there is one to step back from.
                self.fault = fault;
                taken += 1;
            } else if self.at_end() {
                self.end_strip();
            }
        }
        self.steps += taken;
        self.make_pokes();
        Ran {
            steps: taken,
            fuel_left: fuel,
        }
    }

    fn progress(&self) -> f32 {
        lockstep_parts::share_spent(self.work_done(), self.limit)
    }

    fn bytes(&self) -> usize {
        let vectors: usize = self
            .vectors
            .iter()
            .map(|vector| size_of_val(vector.as_slice()))
            .sum();
        size_of::<Self>()
            + self.memory.bytes()
            + self.console.output.len()
            + vectors
            + self.calls.bytes()
    }
}
