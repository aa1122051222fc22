//! A shared-memory SIMD machine in the manner of the Burroughs Scientific Processor.
//!
//! ```text
//!    ┌─────────────────────── 17 memory modules ◀──────────────────────┐
//!    │ fetch                                                     store │
//!    ▼                                                                 │
//! input alignment ──────▶ 16 arithmetic elements ──────▶ output alignment
//!                                   ▲
//!                           control processor
//! ```
//!
//! A step is one clock. A vector statement is cut into groups, one element for each arithmetic
//! element (AE), and the groups overlap in the five stages. Fetches and stores share the memory,
//! and a module serves one address a clock.

pub mod compiler;
mod evaluate;
mod program;
mod schedule;
mod stores;

pub use evaluate::MAX_STATEMENT_WORDS;
pub use program::{Array, Kind, Program, Section, Statement, Subscript, Term};
pub use schedule::{Group, Pass, Schedule, Transfer};
pub use stores::Store;

use evaluate::{Evaluator, Plan};
use lockstep_parts::Machine;
use lockstep_parts::memory::Memory;
use lockstep_parts::pokes::{Pokeable, Pokes};
use lockstep_parts::printer::Printer;
use std::rc::Rc;

/// For each clock that the limit allows, statements may read this many words.
const WORDS_PER_CLOCK: u64 = 64;
const FUEL_PER_CLOCK: u64 = 100;
const FUEL_PER_WORD: u64 = 4;

#[derive(Clone, Copy, Debug)]
pub struct Hardware {
    pub elements: u32,
    /// There are at least as many modules as elements, or two words would share a cell.
    pub modules: u32,
    /// The clocks for an addition or a multiplication.
    pub operation_clocks: u32,
    /// The clocks for a division or a square root.
    pub divide_clocks: u32,
}

impl Hardware {
    pub fn module(&self, address: u32) -> u32 {
        address % self.modules
    }

    /// Where an address lies within its module. Dividing by the number of AEs, and not by the prime
    /// number of modules, is cheap in hardware and leaves a few cells unused.
    pub fn offset(&self, address: u32) -> u32 {
        address / self.elements
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum FaultKind {
    Subscript {
        array: usize,
        index: f64,
        length: u32,
    },
    /// A stride or a loop's step that is zero, or not whole.
    Stride(f64),
    /// Two vectors that must match have these lengths.
    Lengths {
        one: usize,
        other: usize,
    },
    /// An exchange at this distance leads outside a vector of this length.
    Exchange {
        distance: f64,
        length: usize,
    },
    /// This element has no finite value.
    Undefined(usize),
    TooLong,
    TooWide,
    OutputFull,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Fault {
    pub statement: usize,
    pub kind: FaultKind,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Counts {
    pub flops: u64,
    pub words: u64,
    /// The clocks in which the memory works.
    pub memory_clocks: u64,
    /// The memory clocks that only conflicts made necessary.
    pub conflict_clocks: u64,
    pub compute_clocks: u64,
}

#[derive(Clone)]
pub struct Bsp {
    pub hardware: Hardware,
    pub program: Rc<Program>,
    /// The memory, with one word in each row.
    pub memory: Memory,
    pub variables: Vec<f64>,
    pub printer: Printer,
    /// The clocks so far. The last one had the number `clocks - 1`.
    pub clocks: u64,
    /// How many statements the control processor has taken up.
    pub statements: u64,
    pub schedule: Schedule,
    /// The statement that the control processor took up in the last clock.
    pub began: Option<usize>,
    pub fault: Option<Fault>,
    pub pc: usize,
    feeding: Option<Feed>,
    /// For each array, the first clock after its last pending store.
    settled_at: Vec<u64>,
    words_read: u64,
    limit: u64,
    pokes: Pokes<Store>,
}

/// An assignment that is being cut into groups.
#[derive(Clone)]
struct Feed {
    plan: Rc<Plan>,
    next_element: usize,
    /// What the plan was worked out from. It is kept only while a poke is still to come.
    operands: Option<Box<Operands>>,
}

#[derive(Clone)]
struct Operands {
    memory: Memory,
    variables: Vec<f64>,
}

impl Bsp {
    /// The run is given up after `limit` clocks.
    pub fn new(hardware: Hardware, program: Rc<Program>, memory: Memory, limit: u64) -> Self {
        Self {
            variables: vec![0.0; program.variables.len()],
            settled_at: vec![0; program.arrays.len()],
            printer: Printer::default(),
            schedule: Schedule::default(),
            clocks: 0,
            statements: 0,
            began: None,
            fault: None,
            pc: 0,
            feeding: None,
            words_read: 0,
            pokes: Pokes::default(),
            hardware,
            program,
            memory,
            limit,
        }
    }

    /// Takes up the next statement, unless it reads an array that is still being stored.
    fn control(&mut self) -> Result<(), FaultKind> {
        let program = self.program.clone();
        let Some(statement) = program.statements.get(self.pc) else {
            return Ok(());
        };
        let is_pending = |&array: &usize| self.settled_at[array] > self.clocks;
        if statement.reads.iter().any(is_pending) {
            return Ok(());
        }
        let mut evaluator = Evaluator {
            hardware: self.hardware,
            program: &program,
            memory: &self.memory,
            variables: &self.variables,
            words_read: &mut self.words_read,
        };
        let mut next = self.pc + 1;
        match &statement.kind {
            Kind::Assign(target, value) => {
                let plan = Rc::new(evaluator.plan(self.pc, target, value)?);
                let operands = self.pokes.next().map(|_| {
                    Box::new(Operands {
                        memory: self.memory.clone(),
                        variables: self.variables.clone(),
                    })
                });
                self.feeding = Some(Feed {
                    plan,
                    operands,
                    next_element: 0,
                });
            }
            Kind::Print(value) => {
                if !self.printer.print_line(&evaluator.values(value)?) {
                    return Err(FaultKind::OutputFull);
                }
            }
            Kind::Loop { .. } => next = self.advance_loop(self.pc)?,
            Kind::Repeat(head) => next = self.advance_loop(*head)?,
        }
        self.statements += 1;
        self.began = Some(self.pc);
        self.pc = next;
        Ok(())
    }

    /// Starts or advances the loop at `head`, and returns the statement to go on with.
    fn advance_loop(&mut self, head: usize) -> Result<usize, FaultKind> {
        let Kind::Loop {
            variable,
            bounds,
            after,
        } = &self.program.statements[head].kind
        else {
            return Ok(self.pc + 1);
        };
        let [first, last, step] = bounds.each_ref().map(|bound| bound.value(&self.variables));
        if !(first + last + step).is_finite() {
            return Err(FaultKind::Undefined(0));
        }
        if step == 0.0 {
            return Err(FaultKind::Stride(step));
        }
        let is_entering = head == self.pc;
        let value = if is_entering {
            first
        } else {
            self.variables[*variable] + step
        };
        self.variables[*variable] = value;
        let is_in_range = (last - value) * step >= 0.0;
        Ok(if is_in_range { head + 1 } else { *after })
    }

    /// Sends the next group of the current assignment into the pipeline, if there is room for it.
    fn feed(&mut self) {
        let Some(Feed {
            plan, next_element, ..
        }) = &mut self.feeding
        else {
            return;
        };
        let length = plan.results.len();
        if *next_element < length && self.schedule.has_room(self.clocks) {
            let end = length.min(*next_element + self.hardware.elements as usize);
            self.schedule
                .add(self.hardware, plan, *next_element..end, self.clocks);
            self.settled_at[plan.array] = self.schedule.end();
            *next_element = end;
        }
        if *next_element == length {
            self.feeding = None;
        }
    }
}

impl Machine for Bsp {
    fn halted(&self) -> bool {
        let drained = self.feeding.is_none() && self.schedule.end() <= self.clocks;
        self.fault.is_some() || (drained && self.pc >= self.program.statements.len())
    }

    fn step(&mut self) -> u64 {
        let read_before = self.words_read;
        let running = match &self.feeding {
            Some(feed) => feed.plan.statement,
            None => self.pc,
        };
        self.began = None;
        let outcome = if self.progress() >= 1.0 {
            Err(FaultKind::TooLong)
        } else if self.feeding.is_none() {
            self.control()
        } else {
            Ok(())
        };
        if let Err(kind) = outcome {
            // The limit may be reached while the pipeline drains, after the last statement.
            let statement = running.min(self.program.statements.len() - 1);
            self.fault = Some(Fault { statement, kind });
        }
        self.feed();
        self.schedule.store_results(self.clocks, &mut self.memory);
        self.clocks += 1;
        self.make_pokes();
        FUEL_PER_CLOCK + FUEL_PER_WORD * (self.words_read - read_before)
    }

    fn progress(&self) -> f32 {
        let spent = self.clocks.max(self.words_read / WORDS_PER_CLOCK);
        lockstep_parts::share_spent(spent, self.limit)
    }

    fn bytes(&self) -> usize {
        let plan = self.feeding.as_ref().map_or(0, |feed| feed.plan.bytes());
        size_of::<Self>() + self.memory.bytes() + self.printer.bytes() + plan
    }
}
