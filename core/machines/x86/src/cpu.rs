//! The processor: its state and its loop. A step is one instruction.

use crate::flags::Flags;
use crate::memory::{Memory, STACK_TOP};
use crate::program::{
    CODE, EXIT, Instruction, Jump, Kind, Program, READS, VectorInstruction, WRITES,
};
use crate::registers::{RAX, RCX, RSP, VECTOR_GENERAL, VECTOR_LOADED, VECTOR_RESULT};
use lockstep_parts::Machine;
use lockstep_simd::{File, Trace, Vector};
use lockstep_vm::libc::Console;
use std::rc::Rc;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Access {
    pub address: u64,
    pub bytes: u32,
    pub writes: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Exception {
    /// With what the address must be a multiple of.
    Misaligned(Access, u32),
    Outside(Access),
    ReadOnly(Access),
    DivisionByZero,
    QuotientTooLarge,
    /// A jump or a return to this, which is no instruction's address.
    Astray(u64),
    SystemCall(u64),
    Format(String),
    /// An index into the program's refusals.
    Refused(usize),
    InstructionLimit,
    MemoryLimit,
    OutputLimit,
}

pub(crate) type Done<T = ()> = Result<T, Box<Exception>>;

/// The host is slow to read back a vector that it has just stored across a boundary, so they come first and are aligned.
#[derive(Clone)]
#[repr(C, align(32))]
pub struct Cpu {
    pub vectors: File,
    overwritten: Vector,
    pub general: [u64; 32],
    pub program: Rc<Program>,
    pub(crate) flags: Flags,
    pub(crate) backwards: bool,
    pub(crate) memory: Memory,
    pub console: Console,
    /// The next instruction, and the one that the latest step ran.
    pub next: u32,
    pub last: Option<u32>,
    /// How often each instruction has run.
    pub counts: Vec<u64>,
    pub instructions: u64,
    limit: u64,
    /// The latest access, with its instruction.
    pub(crate) access: Option<(u32, Access)>,
    /// The latest vector instruction. `overwritten` is what its target held before.
    pub(crate) latest: Option<u32>,
    /// It read an address that an open program never wrote.
    pub read_unknown: bool,
    pub status: Option<i32>,
    pub fault: Option<Exception>,
}

impl Cpu {
    pub fn new(program: Rc<Program>, limit: u64) -> Self {
        let mut cpu = Self {
            general: [0; 32],
            vectors: File::default(),
            flags: Flags::from_bits(0),
            backwards: false,
            memory: program.memory.clone(),
            console: Console::default(),
            next: program.entry,
            last: None,
            counts: vec![0; program.code.len()],
            instructions: 0,
            limit,
            access: None,
            latest: None,
            overwritten: Vector::default(),
            read_unknown: false,
            status: None,
            fault: None,
            program,
        };
        // A function starts just after a call from an aligned stack.
        let top = STACK_TOP
            - if cpu.program.is_called {
                cpu.word().into()
            } else {
                0
            };
        cpu.memory.write(top as u32, cpu.word(), EXIT);
        cpu.general[usize::from(RSP)] = top;
        cpu
    }

    pub fn flags(&self) -> u32 {
        self.flags.bits()
    }

    pub fn byte(&self, address: u64) -> u8 {
        self.memory.byte(address as u32)
    }

    /// What the latest step read or wrote.
    pub fn access(&self) -> Option<Access> {
        self.access
            .filter(|(at, _)| Some(*at) == self.last)
            .map(|(_, access)| access)
    }

    /// The latest step ran a vector instruction to its end.
    pub fn latest_is_fresh(&self) -> bool {
        let at = self
            .latest
            .map(|latest| self.program.vectors[latest as usize].at);
        at.is_some()
            && at == self.last
            && self
                .fault
                .as_ref()
                .is_none_or(|fault| *fault == Exception::InstructionLimit)
    }

    /// The latest vector instruction, worked again with its wires.
    pub fn trace(&self) -> Option<(&VectorInstruction, Trace)> {
        let vector = &self.program.vectors[self.latest? as usize];
        let before = |slot: u8| {
            if slot == vector.slots.target {
                self.overwritten
            } else {
                self.vectors[usize::from(slot)]
            }
        };
        Some((
            vector,
            vector
                .form
                .operation
                .trace(&vector.slots.sources.map(before), vector.slots.immediate),
        ))
    }

    /// The bytes of an address.
    pub(crate) fn word(&self) -> u32 {
        if self.program.long { 8 } else { 4 }
    }

    #[inline(always)]
    pub(crate) fn get(&self, slot: u8) -> u64 {
        self.general[usize::from(slot) % 32]
    }

    /// As an operand of the instruction's size.
    #[inline(always)]
    pub(crate) fn set(&mut self, slot: u8, value: u64, instruction: &Instruction) {
        let register = &mut self.general[usize::from(slot) % 32];
        *register = *register & instruction.kept | value & u64::MAX >> (instruction.shift % 64);
    }

    pub(crate) fn go_to(&mut self, address: u64) -> Done {
        match address
            .checked_sub(CODE)
            .filter(|&index| index < self.program.code.len() as u64)
        {
            Some(index) => self.next = index as u32,
            None if address == EXIT => self.status = Some(self.get(RAX) as i32),
            None => return Err(Exception::Astray(address).into()),
        }
        Ok(())
    }

    /// Does `work` as the vector instruction `index`.
    #[inline(always)]
    fn operate<T>(
        &mut self,
        index: u64,
        target: u8,
        zeroes_upper: bool,
        work: impl FnOnce(&mut File) -> T,
    ) -> T {
        let target = usize::from(target) % 32;
        (self.latest, self.overwritten) = (Some(index as u32), self.vectors[target]);
        let flags = work(&mut self.vectors);
        if zeroes_upper {
            self.vectors[target][16..].copy_from_slice(&[0; 16]);
        }
        flags
    }

    /// Returns the flags.
    #[inline(always)]
    fn call_kernel(
        &mut self,
        VectorInstruction { form, slots, .. }: &VectorInstruction,
        index: u64,
    ) -> u32 {
        self.operate(
            index,
            slots.target,
            form.zeroes_upper,
            #[inline(always)]
            |file| form.operation.run(file, slots),
        )
    }

    #[inline(never)]
    fn run_vector(&mut self, instruction: &Instruction, vector: &VectorInstruction) -> Done {
        let (bytes, alignment) = (
            u32::from(vector.form.memory_bytes),
            u32::from(vector.form.alignment),
        );
        let (writes, mut at) = (instruction.detail == WRITES, 0);
        let words = || (0..bytes.div_ceil(8)).map(|word| (8 * word, (bytes - 8 * word).min(8)));
        if instruction.detail != 0 {
            let access = Access {
                address: self.locate(&instruction.address),
                bytes,
                writes,
            };
            if alignment > 1 && !access.address.is_multiple_of(alignment.into()) {
                self.access = Some((self.next - 1, access));
                return Err(Exception::Misaligned(access, alignment).into());
            }
            at = self.check(access)?;
        }
        if instruction.detail == READS {
            let loaded = &mut self.vectors[usize::from(VECTOR_LOADED)];
            *loaded = Vector::default();
            for (word, (offset, bytes)) in loaded.as_chunks_mut().0.iter_mut().zip(words()) {
                *word = self
                    .memory
                    .read(at.wrapping_add(offset), bytes)
                    .to_le_bytes();
            }
        }
        for (slot, &(register, bytes)) in (VECTOR_GENERAL..).zip(&vector.inputs) {
            let value = self.get(register) & u64::MAX >> (64 - 8 * bytes);
            self.vectors[usize::from(slot)] = Vector::default();
            self.vectors[usize::from(slot)][..8].copy_from_slice(&value.to_le_bytes());
        }
        let flags = self.call_kernel(vector, instruction.constant);
        let result = self.vectors[usize::from(VECTOR_RESULT)];
        let result = result.as_chunks().0;
        for (word, (offset, bytes)) in result.iter().zip(words()).filter(|_| writes) {
            self.memory
                .write(at.wrapping_add(offset), bytes, u64::from_le_bytes(*word));
        }
        vector
            .output
            .into_iter()
            .for_each(|register| self.set(register, u64::from_le_bytes(result[0]), instruction));
        if vector.form.sets_flags {
            self.flags = Flags::from_bits(flags);
        }
        Ok(())
    }

    /// Runs `left` instructions, or fewer if it halts. `self.next` is current only around what is out of line.
    #[cfg_attr(target_arch = "wasm32", target_feature(enable = "simd128"))]
    #[inline(never)]
    fn execute(&mut self, program: &Program, counts: &mut [u64], budget: u32) -> (u32, Done) {
        let (mut next, mut last, mut left) = (self.next as usize, 0, budget);
        // The last instruction only marks the end.
        let code = &program.code[..program.code.len() - 1];
        let counts = &mut counts[..code.len()];
        macro_rules! out_of_line {
            ($work:expr) => {{
                self.next = next as u32;
                match $work {
                    Ok(value) => value,
                    Err(fault) => break Err(fault),
                }
            }};
        }
        let done = loop {
            let Some(instruction) = code.get(next).filter(|_| left > 0) else {
                break Ok(());
            };
            counts[next] += 1;
            (last, next, left) = (next, next + 1, left - 1);
            macro_rules! any_jump {
                () => {
                    if let Some(jump) = instruction.then.as_ref().filter(|_| left > 0) {
                        counts[next] += 1;
                        (last, left) = (next, left - 1);
                        next += 1;
                        if self.is_taken(jump) {
                            next = jump.to as usize;
                        }
                    }
                };
            }
            if let Some((ref shortcut, zeroes_upper)) = instruction.shortcut {
                self.operate(
                    instruction.constant,
                    shortcut.slots.target,
                    zeroes_upper,
                    #[inline(always)]
                    |file| shortcut.run(file),
                );
                any_jump!();
                continue;
            }
            let at = if instruction.extras != 0 {
                out_of_line!(self.fetch(instruction))
            } else {
                0
            };
            let (shift, target) = (instruction.shift % 64, instruction.target);
            macro_rules! arithmetic {
                ($keeps:literal, |$a:ident, $b:ident, $result:ident| $value:expr, $carries:expr) => {{
                    let ($a, $b) = (self.get(target) << shift, self.source(instruction) << shift);
                    let $result = $value;
                    self.flags = Flags::of($result, $carries, shift);
                    if $keeps {
                        self.set(target, $result >> shift, instruction);
                    }
                }};
            }
            match instruction.kind {
                Kind::Move => self.set(target, self.source(instruction), instruction),
                Kind::Add => arithmetic!(true, |a, b, sum| a.wrapping_add(b), carries(a, b, sum)),
                Kind::Subtract => {
                    arithmetic!(true, |a, b, rest| a.wrapping_sub(b), carries(b, rest, a))
                }
                Kind::Compare => {
                    arithmetic!(false, |a, b, rest| a.wrapping_sub(b), carries(b, rest, a))
                }
                Kind::And => arithmetic!(true, |a, b, result| a & b, 0),
                Kind::Or => arithmetic!(true, |a, b, result| a | b, 0),
                Kind::Xor => arithmetic!(true, |a, b, result| a ^ b, 0),
                Kind::Test => arithmetic!(false, |a, b, result| a & b, 0),
                Kind::Count => arithmetic!(true, |a, b, sum| a.wrapping_add(b), {
                    Flags::carries(self.flags.carry(), ((a ^ sum) & (b ^ sum)) >> 63 != 0)
                }),
                Kind::Address => self.set(target, self.locate(&instruction.address), instruction),
                Kind::Branch | Kind::Loop if self.is_taken(&instruction.as_jump()) => {
                    next = instruction.constant as usize
                }
                Kind::Jump => next = instruction.constant as usize,
                Kind::Branch | Kind::Loop | Kind::Nothing => {}
                Kind::VectorRegisters => {
                    _ = self.call_kernel(
                        &program.vectors[instruction.constant as usize],
                        instruction.constant,
                    )
                }
                Kind::Vector => out_of_line!(
                    self.run_vector(instruction, &program.vectors[instruction.constant as usize])
                ),
                _ => {
                    out_of_line!(self.run_rarer(instruction));
                    next = self.next as usize;
                    if self.status.is_some() {
                        break Ok(());
                    }
                }
            }
            if instruction.extras > READS {
                self.write_back(instruction, at);
            }
            any_jump!();
        };
        self.next = next as u32;
        self.last = if left < budget {
            Some(last as u32)
        } else {
            self.last
        };
        (budget - left, done)
    }

    #[inline(always)]
    pub(crate) fn source(&self, instruction: &Instruction) -> u64 {
        self.get(instruction.source)
            .wrapping_add(instruction.constant)
    }

    #[inline(always)]
    fn is_taken(&mut self, jump: &Jump) -> bool {
        if jump.counts_down {
            self.count_down(jump.shift)
        } else {
            self.flags.holds(jump.condition)
        }
    }

    /// `loop` decrements first, and then says whether any rounds are left.
    #[inline(always)]
    pub(crate) fn count_down(&mut self, shift: u8) -> bool {
        let count = self.get(RCX).wrapping_sub(1) & u64::MAX >> (shift % 64);
        self.general[usize::from(RCX)] = count;
        count != 0
    }
}

/// The carry out of each bit of `a + b`. A subtraction borrows where the sum that undoes it carries.
#[inline(always)]
pub(crate) fn carries(a: u64, b: u64, sum: u64) -> u64 {
    a & b | (a | b) & !sum
}

impl Machine for Cpu {
    fn halted(&self) -> bool {
        self.status.is_some()
            || self.fault.is_some()
            || self.program.code[self.next as usize].kind == Kind::End
    }

    fn step(&mut self) -> u64 {
        self.run(1, 1).0
    }

    fn run(&mut self, most: u64, fuel: u64) -> (u64, u64) {
        if self.halted() {
            return (0, fuel);
        }
        let budget = most
            .min(fuel)
            .min(self.limit - self.instructions)
            .min(1 << 20) as u32;
        let (program, mut counts) = (self.program.clone(), std::mem::take(&mut self.counts));
        let (taken, done) = self.execute(&program, &mut counts, budget);
        (self.counts, self.fault) = (counts, done.err().map(|fault| *fault));
        self.instructions += u64::from(taken);
        if self.instructions == self.limit && !self.halted() {
            self.fault = Some(Exception::InstructionLimit);
        }
        (taken.into(), fuel - u64::from(taken))
    }

    fn progress(&self) -> f32 {
        (self.instructions as f32 / self.limit as f32).min(0.999)
    }

    fn bytes(&self) -> usize {
        size_of::<Self>() + size_of_val(&*self.counts) + self.memory.bytes()
    }
}
