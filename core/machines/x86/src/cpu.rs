//! The processor's state. A step is one instruction.

use crate::flags::Flags;
use crate::memory::{Memory, STACK_TOP};
use crate::program::{EXIT, Instruction, Kind, Program};
use crate::registers::RSP;
use crate::stores::Store;
use crate::vector::KeptOperands;
use lockstep_parts::calls::Calls;
use lockstep_parts::pokes::{Pokeable, Pokes};
use lockstep_parts::{Machine, Ran};
use lockstep_simd::{File, Vector};
use lockstep_vm::libc::Console;
use std::rc::Rc;

/// The slots in each register file. Taking an index modulo this spares a bounds check.
pub(crate) const SLOTS: usize = 32;
/// The most instructions that one call of [`Machine::run`] takes.
const MAX_BATCH: u64 = 1 << 20;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Access {
    pub address: u64,
    pub bytes: u32,
    pub writes: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Exception {
    /// The access, and what its address must be a multiple of.
    Misaligned(Access, u32),
    Outside(Access),
    ReadOnly(Access),
    DivisionByZero,
    QuotientTooLarge,
    /// A jump or a return to this address, which is no instruction's.
    Astray(u64),
    /// The system call of this number is not supported.
    SystemCall(u64),
    /// `printf` was given this bad conversion.
    Format(String),
    /// The run reached the program's refusal of this index.
    Refused(usize),
    InstructionLimit,
    MemoryLimit,
    OutputLimit,
}

/// The exception is boxed so that the usual result fits in a register.
pub(crate) type Outcome<T = ()> = Result<T, Box<Exception>>;

/// An access, and the index of the instruction that made it.
#[derive(Clone, Copy)]
pub(crate) struct LoggedAccess {
    pub instruction: u32,
    pub access: Access,
}

/// The vectors come first and are aligned, because the host is slow to read back a vector that it
/// has just stored across the boundary of a cache line.
#[derive(Clone)]
#[repr(C, align(32))]
pub struct Cpu {
    pub vectors: File,
    /// What the target of the latest vector instruction held before it.
    pub(crate) overwritten: Vector,
    pub general: [u64; SLOTS],
    pub program: Rc<Program>,
    pub(crate) flags: Flags,
    /// The direction flag, which makes string instructions go down through memory.
    pub(crate) backwards: bool,
    pub(crate) memory: Memory,
    pub console: Console,
    /// The next instruction, and the one that the latest step ran.
    pub next: u32,
    pub last: Option<u32>,
    pub calls: Calls,
    /// How often each instruction has run.
    pub counts: Vec<u64>,
    pub instructions: u64,
    limit: u64,
    pub(crate) latest_access: Option<LoggedAccess>,
    /// The latest vector instruction, as an index into the program's.
    pub(crate) latest_vector: Option<u32>,
    /// Whether an open program has read an address that it never wrote.
    pub read_unknown: bool,
    /// The exit status, once the program has ended with one.
    pub status: Option<i32>,
    pub fault: Option<Exception>,
    pub(crate) pokes: Pokes<Store>,
    pub(crate) kept_operands: Option<Box<KeptOperands>>,
}

impl Cpu {
    /// A processor at the program's entry. It gives up after `limit` instructions.
    pub fn new(program: Rc<Program>, limit: u64) -> Self {
        let mut cpu = Self {
            vectors: File::default(),
            overwritten: Vector::default(),
            general: [0; SLOTS],
            flags: Flags::from_bits(0),
            backwards: false,
            memory: program.memory.clone(),
            console: Console::default(),
            next: program.entry,
            last: None,
            calls: Calls::default(),
            counts: vec![0; program.code.len()],
            instructions: 0,
            limit,
            latest_access: None,
            latest_vector: None,
            read_unknown: false,
            status: None,
            fault: None,
            pokes: Pokes::default(),
            kept_operands: None,
            program,
        };
        // A function starts just after a call from an aligned stack.
        let mut top = STACK_TOP;
        if cpu.program.is_called {
            top -= u64::from(cpu.word_bytes());
        }
        cpu.memory.write(top as u32, cpu.word_bytes(), EXIT);
        cpu.set_whole(RSP, top);
        cpu
    }

    /// The flags as EFLAGS holds them.
    pub fn flags(&self) -> u32 {
        self.flags.bits()
    }

    pub fn byte(&self, address: u64) -> u8 {
        self.memory.byte(address as u32)
    }

    /// What the latest step read or wrote.
    pub fn access(&self) -> Option<Access> {
        match self.latest_access {
            Some(logged) if Some(logged.instruction) == self.last => Some(logged.access),
            _ => None,
        }
    }

    /// The latest access of any step, and the kind of instruction that made it.
    pub fn latest_access(&self) -> Option<(Access, Kind)> {
        let logged = self.latest_access?;
        let kind = self.program.code[logged.instruction as usize].kind;
        Some((logged.access, kind))
    }

    /// The size of an address.
    pub(crate) fn word_bytes(&self) -> u32 {
        if self.program.long { 8 } else { 4 }
    }

    #[inline(always)]
    pub(crate) fn get(&self, slot: u8) -> u64 {
        self.general[usize::from(slot) % SLOTS]
    }

    #[inline(always)]
    pub(crate) fn set_whole(&mut self, slot: u8, value: u64) {
        self.general[usize::from(slot) % SLOTS] = value;
    }

    /// Writes a slot as an operand of the instruction's size.
    #[inline(always)]
    pub(crate) fn set(&mut self, slot: u8, value: u64, instruction: &Instruction) {
        let kept = self.get(slot) & instruction.kept;
        let written = value & u64::MAX >> (instruction.shift % 64);
        self.set_whole(slot, kept | written);
    }

    /// The value of the instruction's source, which is not yet cut to its size.
    #[inline(always)]
    pub(crate) fn source(&self, instruction: &Instruction) -> u64 {
        self.get(instruction.source)
            .wrapping_add(instruction.constant)
    }
}

impl Machine for Cpu {
    fn halted(&self) -> bool {
        self.status.is_some()
            || self.fault.is_some()
            || self.program.code[self.next as usize].kind == Kind::End
    }

    fn step(&mut self) -> u64 {
        self.run(1, 1).steps
    }

    fn run(&mut self, most: u64, fuel: u64) -> Ran {
        if self.halted() {
            return Ran {
                steps: 0,
                fuel_left: fuel,
            };
        }
        let most = most.min(self.pokes.steps_until_next(self.instructions));
        let allowed = self.limit - self.instructions;
        let budget = most.min(fuel).min(allowed).min(MAX_BATCH) as u32;
        // The loop holds these two apart from `self`, so that it can keep them in registers.
        let program = self.program.clone();
        let mut counts = std::mem::take(&mut self.counts);
        let taken = u64::from(self.execute(&program, &mut counts, budget));
        self.counts = counts;
        self.instructions += taken;
        self.make_pokes();
        if self.instructions == self.limit && !self.halted() {
            self.fault = Some(Exception::InstructionLimit);
        }
        Ran {
            steps: taken,
            fuel_left: fuel - taken,
        }
    }

    fn progress(&self) -> f32 {
        (self.instructions as f32 / self.limit as f32).min(0.999)
    }

    fn bytes(&self) -> usize {
        size_of::<Self>() + size_of_val(&*self.counts) + self.memory.bytes() + self.calls.bytes()
    }
}
