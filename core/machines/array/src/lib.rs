//! A distributed-memory SIMD machine in the manner of Illiac IV.
//!
//! ```text
//!  control unit ── queue of 8 ──▶ broadcast bus: instruction, address, data
//!   scalars ◀── tests, words ──┐     │        │        │
//!                              └─── PE 0 ─── PE 1 ─── PE 2 ─ …   A B R S X, mode
//!                                  memory   memory   memory
//! ```
//!
//! A step is one instruction. Every word is held as an `f64`: integer instructions insist on whole
//! numbers that fit the word, and NaN in a routing register marks a word that never arrived.

mod alu;
pub mod assembler;
mod clock;
mod execute;
mod fault;
mod hardware;
mod layout;
mod operands;
mod program;
mod routing;
pub mod serial;
mod stores;

pub use clock::Clock;
pub use fault::{Fault, FaultKind};
pub use hardware::{Hardware, Timing};
pub use layout::{Array, LAYOUT_VARIABLES};
pub use program::{
    Condition, Coordinate, Gather, Instruction, Kind, MAX_DEPTH, Op, Place, Program, Register,
    Source,
};
pub use routing::Shift;
pub use stores::Store;

use execute::Scratch;
use lockstep_parts::Machine;
use lockstep_parts::memory::Memory;
use lockstep_parts::pokes::{Pokeable, Pokes};
use lockstep_parts::printer::Printer;
use std::collections::VecDeque;
use std::rc::Rc;

/// The most words that a processing element may have.
pub const MAX_WORDS: u32 = 1 << 24;
/// The machine remembers this many instructions, for the pictures.
const RECENT_EVENTS: usize = 16;
/// The fuel for the control unit's work. An array instruction costs one more for each PE.
const FUEL_PER_INSTRUCTION: u64 = 16;
/// Roughly what a PE's registers take, with their scratch and landmark copies.
const BYTES_PER_PE: usize = 100;
/// For each instruction that the limit allows, it allows this many PE-operations.
pub const OPERATIONS_PER_INSTRUCTION: u64 = 400;

/// What decides the future of a run.
#[derive(Clone)]
pub struct State {
    pub pc: usize,
    pub scalars: Vec<f64>,
    /// A row of words for each [`Register`], with a word for each PE.
    pub registers: [Vec<f64>; 5],
    /// Bit d says whether a PE is enabled inside d nested `WHERE`s.
    pub mode: Vec<u8>,
    pub memory: Memory,
}

impl State {
    pub fn register(&self, register: Register) -> &[f64] {
        &self.registers[register as usize]
    }

    /// Whether a PE is enabled inside `depth` nested `WHERE`s.
    pub fn is_enabled(&self, pe: usize, depth: usize) -> bool {
        self.mode[pe] >> depth & 1 == 1
    }

    /// Registers are compared bit by bit, because a missing word is NaN.
    fn is_same(&self, other: &Self) -> bool {
        let same_bits = |(ours, theirs): (&Vec<f64>, &Vec<f64>)| {
            ours.iter()
                .zip(theirs)
                .all(|(a, b)| a.to_bits() == b.to_bits())
        };
        self.pc == other.pc
            && self.scalars == other.scalars
            && self.registers.iter().zip(&other.registers).all(same_bits)
            && self.mode == other.mode
            && self.memory.is_same(&other.memory)
    }
}

/// What an instruction did.
#[derive(Clone, Copy, Debug, Default)]
pub struct Event {
    pub pc: usize,
    /// The PEs that took part; for `WHERE` and `ELSE`, those now enabled.
    pub active: u32,
    /// The word on the broadcast bus, or the result of the control unit's own work.
    pub word: Option<f64>,
    /// The address on the bus, before each PE adds its own index.
    pub address: Option<f64>,
    pub shift: Option<Shift>,
    pub hops: u32,
    /// The PE that `FETCH` read.
    pub fetched: Option<u32>,
    pub jumped: bool,
    /// When the control unit took the instruction up.
    pub issued: u64,
    /// When the array worked on it, if it is an array instruction.
    pub array_time: Option<Interval>,
}

/// The cycles from `start` up to `end`.
#[derive(Clone, Copy, Debug)]
pub struct Interval {
    pub start: u64,
    pub end: u64,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Counts {
    pub instructions: u64,
    /// The array instructions that were floating-point additions or subtractions.
    pub adds: u64,
    /// The array instructions that were floating-point multiplications.
    pub multiplies: u64,
    /// The words that the control unit fetched from a PE.
    pub fetches: u64,
    pub hops: u64,
    /// One for each PE that takes part in each array instruction.
    pub pe_operations: u64,
}

#[derive(Clone)]
pub struct ArrayMachine {
    pub hardware: Rc<Hardware>,
    pub program: Rc<Program>,
    pub state: State,
    pub clock: Clock,
    pub counts: Counts,
    pub printer: Printer,
    /// The latest instructions, with the newest last.
    pub recent: VecDeque<Event>,
    pub fault: Option<Fault>,
    /// How many PEs are enabled at each depth of `WHERE`.
    enabled: [u32; MAX_DEPTH + 1],
    limit: u64,
    landmark: Option<Landmark>,
    scratch: Scratch,
    pokes: Pokes<Store>,
}

/// An earlier state of the run. If the machine comes back to it, the program will never end.
#[derive(Clone)]
struct Landmark {
    state: Rc<State>,
    instructions: u64,
}
impl ArrayMachine {
    /// The run is given up after `limit` instructions.
    pub fn new(hardware: Rc<Hardware>, program: Rc<Program>, memory: Memory, limit: u64) -> Self {
        let pes = hardware.pes();
        let words = || vec![0.0; pes];
        let scalars = vec![0.0; program.scalars.len()];
        Self {
            state: State {
                pc: 0,
                scalars,
                registers: std::array::from_fn(|_| words()),
                mode: vec![1; pes],
                memory,
            },
            clock: Clock::default(),
            counts: Counts::default(),
            printer: Printer::default(),
            recent: VecDeque::with_capacity(RECENT_EVENTS),
            fault: None,
            enabled: [pes as u32; MAX_DEPTH + 1],
            limit,
            landmark: None,
            pokes: Pokes::default(),
            scratch: [words(), words()],
            hardware,
            program,
        }
    }

    /// The share of all the PEs' cycles that went into computing.
    pub fn utilisation(&self) -> f64 {
        self.clock.useful as f64 / (self.clock.cycles().max(1) as f64 * self.hardware.pes() as f64)
    }

    /// Looks for an endless loop after a jump backwards, since only a loop can run for ever.
    ///
    /// This is Brent's method of finding a cycle. The landmark is renewed whenever the instruction
    /// count has doubled, so it soon lies inside the cycle and outlasts a whole turn of it.
    fn watch_loop(&mut self) -> Result<(), FaultKind> {
        let now = self.counts.instructions;
        match &self.landmark {
            // A poke that is still to come may end the loop.
            _ if self.pokes.next().is_some() => {}
            Some(landmark) if self.state.is_same(&landmark.state) => {
                let period = now - landmark.instructions;
                return Err(FaultKind::Endless { period });
            }
            Some(landmark) if now < 2 * landmark.instructions => {}
            _ => {
                self.landmark = Some(Landmark {
                    state: Rc::new(self.state.clone()),
                    instructions: now,
                });
            }
        }
        if self.progress() >= 1.0 {
            return Err(FaultKind::TooLong);
        }
        Ok(())
    }

    fn remember(&mut self, event: Event) {
        if self.recent.len() == RECENT_EVENTS {
            self.recent.pop_front();
        }
        self.recent.push_back(event);
    }
}

impl Machine for ArrayMachine {
    fn halted(&self) -> bool {
        self.fault.is_some() || self.state.pc >= self.program.instructions.len()
    }

    fn step(&mut self) -> u64 {
        let program = self.program.clone();
        let pc = self.state.pc;
        let mut event = Event {
            pc,
            ..Event::default()
        };
        self.counts.instructions += 1;
        match self.execute(&program.instructions[pc], &mut event) {
            Ok(next) => {
                self.state.pc = next;
                self.remember(event);
                if next <= pc
                    && let Err(kind) = self.watch_loop()
                {
                    self.fault = Some(Fault { pc, pe: None, kind });
                }
            }
            Err(trap) => self.fault = Some(trap.at(pc)),
        }
        self.make_pokes();
        match event.array_time {
            Some(_) => FUEL_PER_INSTRUCTION + self.hardware.pes() as u64,
            None => FUEL_PER_INSTRUCTION,
        }
    }

    fn progress(&self) -> f32 {
        let Counts {
            instructions,
            pe_operations,
            ..
        } = self.counts;
        let spent = instructions.max(pe_operations / OPERATIONS_PER_INSTRUCTION);
        lockstep_parts::share_spent(spent, self.limit)
    }

    fn bytes(&self) -> usize {
        size_of::<Self>()
            + BYTES_PER_PE * self.hardware.pes()
            + self.state.memory.bytes()
            + self.printer.bytes()
    }
}
