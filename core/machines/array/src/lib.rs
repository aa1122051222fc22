//! A distributed-memory SIMD machine in the manner of Illiac IV.
//!
//! ```text
//!  control unit ── queue of 8 ──▶ broadcast bus: instruction, address, data
//!   scalars ◀── tests, words ──┐     │        │        │
//!                              └─── PE 0 ─── PE 1 ─── PE 2 ─ …   A B R S X, mode
//!                                  memory   memory   memory
//! ```
//!
//! A step is one instruction. Every word is held as an `f64`: integer instructions insist on whole numbers that
//! fit the word, and NaN in a routing register marks a word that never arrived.

mod alu;
pub mod assembler;
mod clock;
mod execute;
mod hardware;
mod layout;
mod program;
mod routing;
pub mod serial;

pub use clock::Clock;
pub use hardware::{Hardware, Timing};
pub use layout::{Array, LAYOUT_VARIABLES};
pub use program::{
    Condition, Coordinate, Gather, Instruction, Kind, MAX_DEPTH, Op, Place, Program, Register,
    Source,
};
pub use routing::Shift;

use lockstep_parts::Machine;
use lockstep_parts::memory::Memory;
use lockstep_parts::printer::Printer;
use std::collections::VecDeque;
use std::rc::Rc;

/// The most words that a processing element may have.
pub const MAX_WORDS: u32 = 1 << 24;
const RECENT_EVENTS: usize = 16;
/// For each instruction that the limit allows, it allows this many PE-operations.
pub const OPERATIONS_PER_INSTRUCTION: u64 = 400;

/// What decides the future of a run.
#[derive(Clone)]
pub struct State {
    pub pc: usize,
    pub scalars: Vec<f64>,
    pub registers: [Vec<f64>; 5],
    /// Bit d says whether a PE is enabled inside d nested `WHERE`s.
    pub mode: Vec<u8>,
    pub memory: Memory,
}

impl State {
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
    /// When the control unit took it up, and when the array began and ended it.
    pub issued: u64,
    pub array_time: Option<(u64, u64)>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum FaultKind {
    /// The index into the array, or the address if the instruction names none.
    Address {
        index: f64,
        array: Option<usize>,
    },
    NoSuchPe(f64),
    Distance(f64),
    /// A routed word was used where none had arrived.
    MissingWord,
    NotWhole(f64),
    Overflow(f64),
    DivideByZero,
    /// A formula of the control unit has no finite value.
    Undefined,
    /// The machine is in a state that it was in this many instructions ago.
    Endless {
        period: u64,
    },
    TooLong,
    MemoryFull,
    OutputFull,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Fault {
    pub pc: usize,
    /// `None` if it is the control unit's, or every PE's.
    pub pe: Option<u32>,
    pub kind: FaultKind,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Counts {
    pub instructions: u64,
    /// Array instructions: floating-point additions and multiplications, and words fetched from a PE.
    pub adds: u64,
    pub multiplies: u64,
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
    /// The newest is last.
    pub recent: VecDeque<Event>,
    pub fault: Option<Fault>,
    /// The PEs enabled at each depth of `WHERE`.
    enabled: [u32; MAX_DEPTH + 1],
    limit: u64,
    /// An earlier state and its instruction count, renewed whenever the count has doubled (Brent's method).
    landmark: Option<(Rc<State>, u64)>,
    scratch: [Vec<f64>; 2],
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
            scratch: [words(), words()],
            hardware,
            program,
        }
    }

    /// The share of all the PEs' cycles that went into computing.
    pub fn utilisation(&self) -> f64 {
        self.clock.useful as f64 / (self.clock.cycles().max(1) as f64 * self.hardware.pes() as f64)
    }

    /// Called after each jump backwards, since only a loop can run for ever.
    fn watch_loop(&mut self) -> Result<(), FaultKind> {
        let now = self.counts.instructions;
        match &self.landmark {
            Some((state, then)) if self.state.is_same(state) => {
                return Err(FaultKind::Endless { period: now - then });
            }
            Some((_, then)) if now < 2 * then => {}
            _ => self.landmark = Some((Rc::new(self.state.clone()), now)),
        }
        if self.progress() >= 1.0 {
            Err(FaultKind::TooLong)
        } else {
            Ok(())
        }
    }
}

impl Machine for ArrayMachine {
    fn halted(&self) -> bool {
        self.fault.is_some() || self.state.pc >= self.program.instructions.len()
    }

    fn step(&mut self) -> u64 {
        let (program, pc) = (self.program.clone(), self.state.pc);
        let mut event = Event {
            pc,
            ..Event::default()
        };
        self.counts.instructions += 1;
        match self.execute(&program.instructions[pc], &mut event) {
            Ok(next) => {
                self.state.pc = next;
                if self.recent.len() == RECENT_EVENTS {
                    self.recent.pop_front();
                }
                self.recent.push_back(event);
                if next <= pc {
                    self.fault = self
                        .watch_loop()
                        .err()
                        .map(|kind| Fault { pc, pe: None, kind });
                }
            }
            Err((pe, kind)) => self.fault = Some(Fault { pc, pe, kind }),
        }
        16 + if event.array_time.is_some() {
            self.hardware.pes() as u64
        } else {
            0
        }
    }

    fn progress(&self) -> f32 {
        let spent = self
            .counts
            .instructions
            .max(self.counts.pe_operations / OPERATIONS_PER_INSTRUCTION);
        lockstep_parts::share_spent(spent, self.limit)
    }

    fn bytes(&self) -> usize {
        size_of::<Self>()
            + 100 * self.hardware.pes()
            + self.state.memory.bytes()
            + self.printer.bytes()
    }
}
