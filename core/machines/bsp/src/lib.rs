//! A shared-memory SIMD machine in the manner of the Burroughs Scientific Processor. A step is one clock.
//!
//! ```text
//! modules ─fetch─▶ input alignment ─▶ arithmetic elements ─▶ output alignment ─store─▶ modules
//! ```
//!
//! A vector statement is cut into groups, one element for each arithmetic element (AE), and the groups overlap in
//! the five stages. Fetches and stores share the memory, and a module serves one address a clock.

pub mod compiler;
mod evaluate;
mod program;
mod schedule;

pub use evaluate::MAX_STATEMENT_WORDS;
pub use program::{Array, Kind, Program, Section, Statement, Subscript, Term};
pub use schedule::{Group, Pass, Schedule};

use evaluate::{Evaluator, Plan};
use lockstep_parts::Machine;
use lockstep_parts::memory::Memory;
use lockstep_parts::printer::Printer;
use std::rc::Rc;

/// For each clock that the limit allows, statements may read this many words.
const WORDS_PER_CLOCK: u64 = 64;

#[derive(Clone, Copy, Debug)]
pub struct Hardware {
    pub elements: u32,
    /// At least as many as there are elements, or two words would share a cell.
    pub modules: u32,
    /// Clocks for an addition or a multiplication, and for a division or a square root.
    pub operation_clocks: u32,
    pub divide_clocks: u32,
}

impl Hardware {
    pub fn module(&self, address: u32) -> u32 {
        address % self.modules
    }

    pub fn offset(&self, address: u32) -> u32 {
        address / self.elements
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fault {
    Subscript {
        array: usize,
        index: f64,
        length: u32,
    },
    /// A stride or a loop's step that is zero, or not whole.
    Stride(f64),
    Lengths(usize, usize),
    /// An exchange at this distance leads outside a vector of this length.
    Exchange(f64, usize),
    /// This element has no finite value.
    Undefined(usize),
    TooLong,
    TooWide,
    OutputFull,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Counts {
    pub flops: u64,
    pub words: u64,
    /// Clocks in which the memory works, and those of them that only conflicts made necessary.
    pub memory_clocks: u64,
    pub conflict_clocks: u64,
    pub compute_clocks: u64,
}

#[derive(Clone)]
pub struct Bsp {
    pub hardware: Hardware,
    pub program: Rc<Program>,
    /// One word a row, by address.
    pub memory: Memory,
    pub variables: Vec<f64>,
    pub printer: Printer,
    /// Clocks so far. The last one had the number `clocks - 1`.
    pub clocks: u64,
    /// How many the control processor has taken up.
    pub statements: u64,
    pub schedule: Schedule,
    /// The statement that the control processor took up in the last clock.
    pub began: Option<usize>,
    pub fault: Option<(usize, Fault)>,
    pub pc: usize,
    /// The statement that is being cut into groups, and its next element.
    feeding: Option<(Rc<Plan>, usize)>,
    /// For each array, the first clock after its last pending store.
    settled_at: Vec<u64>,
    words_read: u64,
    limit: u64,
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
            hardware,
            program,
            memory,
            limit,
        }
    }

    /// Takes up the next statement, unless it reads an array that is still being stored.
    fn control(&mut self) -> Result<(), Fault> {
        let program = self.program.clone();
        let Some(statement) = program.statements.get(self.pc) else {
            return Ok(());
        };
        if statement
            .reads
            .iter()
            .any(|&array| self.settled_at[array] > self.clocks)
        {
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
                self.feeding = Some((Rc::new(evaluator.plan(self.pc, target, value)?), 0))
            }
            Kind::Print(value) => {
                if !self.printer.print_line(&evaluator.values(value)?) {
                    return Err(Fault::OutputFull);
                }
            }
            Kind::Loop { .. } | Kind::Repeat(_) => {
                let head = if let Kind::Repeat(head) = statement.kind {
                    head
                } else {
                    self.pc
                };
                next = self.count(head)?;
            }
        }
        self.statements += 1;
        self.began = Some(std::mem::replace(&mut self.pc, next));
        Ok(())
    }

    /// Starts or advances the loop at `head`, and returns the statement to go on with.
    fn count(&mut self, head: usize) -> Result<usize, Fault> {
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
            return Err(Fault::Undefined(0));
        } else if step == 0.0 {
            return Err(Fault::Stride(step));
        }
        let value = if head == self.pc {
            first
        } else {
            self.variables[*variable] + step
        };
        self.variables[*variable] = value;
        Ok(if (last - value) * step >= 0.0 {
            head + 1
        } else {
            *after
        })
    }

    fn feed(&mut self) {
        let Some((plan, next)) = self.feeding.take() else {
            return;
        };
        let mut end = next;
        if next < plan.results.len() && self.schedule.has_room(self.clocks) {
            end = plan
                .results
                .len()
                .min(next + self.hardware.elements as usize);
            self.settled_at[plan.array] =
                self.schedule
                    .add(self.hardware, &plan, next..end, self.clocks);
        }
        self.feeding = (end < plan.results.len()).then_some((plan, end));
    }
}

impl Machine for Bsp {
    fn halted(&self) -> bool {
        let drained = self.feeding.is_none() && self.schedule.end() <= self.clocks;
        self.fault.is_some() || (drained && self.pc >= self.program.statements.len())
    }

    fn step(&mut self) -> u64 {
        let read_before = self.words_read;
        let running = self
            .feeding
            .as_ref()
            .map_or(self.pc, |(plan, _)| plan.statement);
        self.began = None;
        let outcome = match self.feeding {
            _ if self.progress() >= 1.0 => Err(Fault::TooLong),
            Some(_) => Ok(()),
            None => self.control(),
        };
        self.fault = outcome
            .err()
            .map(|fault| (running.min(self.program.statements.len() - 1), fault));
        self.feed();
        for (address, value) in self.schedule.stores_at(self.clocks) {
            self.memory.row_mut(address as usize)[0] = value;
        }
        self.clocks += 1;
        100 + 4 * (self.words_read - read_before)
    }

    fn progress(&self) -> f32 {
        let spent = self.clocks.max(self.words_read / WORDS_PER_CLOCK);
        lockstep_parts::share_spent(spent, self.limit)
    }

    fn bytes(&self) -> usize {
        let plan = self.feeding.as_ref().map_or(0, |(plan, _)| plan.bytes());
        size_of::<Self>() + self.memory.bytes() + self.printer.bytes() + plan
    }
}
