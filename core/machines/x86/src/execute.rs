//! The processor's loop.
//!
//! It runs the common instructions itself, and calls out of line for the rest. Two things spare it
//! a dispatch: a vector operation on registers may be inlined, and a conditional jump is run in the
//! same turn as the instruction before it. Both are counted exactly as if they ran alone.
//!
//! The program counter lives in a local variable. `Cpu::next` is brought up to date only before a
//! call out of line, and at the end.

use crate::cpu::Cpu;
use crate::flags::{Flags, borrows, carries, carries_for};
use crate::program::{Instruction, Jump, Kind, Program, READS};
use crate::registers::RCX;

/// Where the loop is, and how far it may go.
struct Counter {
    next: usize,
    last: usize,
    instructions_left: u32,
}

impl Counter {
    /// Counts the next instruction as run, and moves past it.
    #[inline(always)]
    fn advance(&mut self, counts: &mut [u64]) {
        counts[self.next] += 1;
        self.last = self.next;
        self.next += 1;
        self.instructions_left -= 1;
    }
}

impl Cpu {
    /// Runs `budget` instructions, or fewer if the program halts, and returns how many it ran.
    #[cfg_attr(target_arch = "wasm32", target_feature(enable = "simd128"))]
    #[inline(never)]
    pub(crate) fn execute(&mut self, program: &Program, counts: &mut [u64], budget: u32) -> u32 {
        // The last instruction only marks the end.
        let code = &program.code[..program.code.len() - 1];
        let counts = &mut counts[..code.len()];
        let mut counter = Counter {
            next: self.next as usize,
            last: 0,
            instructions_left: budget,
        };
        macro_rules! out_of_line {
            ($work:expr) => {{
                self.next = counter.next as u32;
                match $work {
                    Ok(value) => value,
                    Err(fault) => break Some(fault),
                }
            }};
        }
        let fault = loop {
            if counter.next >= code.len() || counter.instructions_left == 0 {
                break None;
            }
            let instruction = &code[counter.next];
            counter.advance(counts);
            if let Some(inlined) = &instruction.inlined {
                self.run_inlined(inlined, instruction.constant);
                self.run_fused_jump(instruction, &mut counter, counts);
                continue;
            }
            let address = if instruction.extras != 0 {
                out_of_line!(self.fetch(instruction))
            } else {
                0
            };
            let target = instruction.target;
            match instruction.kind {
                Kind::Move => self.set(target, self.source(instruction), instruction),
                Kind::LoadAddress => {
                    self.set(target, self.locate(&instruction.address), instruction)
                }
                Kind::Add => self.update(instruction, Operation::Add),
                Kind::Subtract => self.update(instruction, Operation::Subtract),
                Kind::And => self.update(instruction, Operation::And),
                Kind::Or => self.update(instruction, Operation::Or),
                Kind::Xor => self.update(instruction, Operation::Xor),
                Kind::Compare => _ = self.calculate(instruction, Operation::Subtract),
                Kind::Test => _ = self.calculate(instruction, Operation::And),
                Kind::AddKeepingCarry => self.update(instruction, Operation::AddKeepingCarry),
                Kind::Branch | Kind::Loop => {
                    if self.is_taken(&instruction.as_jump()) {
                        counter.next = instruction.constant as usize;
                    }
                }
                Kind::Jump => counter.next = instruction.constant as usize,
                Kind::Nothing => {}
                Kind::VectorRegisters => {
                    let vector = &program.vectors[instruction.constant as usize];
                    self.run_operation(vector, instruction.constant);
                }
                Kind::Vector => {
                    let vector = &program.vectors[instruction.constant as usize];
                    out_of_line!(self.run_vector(instruction, vector));
                }
                _ => {
                    out_of_line!(self.run_rarer(instruction));
                    counter.next = self.next as usize;
                    if self.status.is_some() {
                        break None;
                    }
                }
            }
            if instruction.extras > READS {
                self.write_back(instruction, address);
            }
            self.run_fused_jump(instruction, &mut counter, counts);
        };
        self.fault = fault.map(|fault| *fault);
        self.next = counter.next as u32;
        let taken = budget - counter.instructions_left;
        if taken > 0 {
            self.last = Some(counter.last as u32);
        }
        taken
    }

    /// Sets the flags from an operation on the target and the source, and returns its result.
    #[inline(always)]
    fn calculate(&mut self, instruction: &Instruction, operation: Operation) -> u64 {
        let shift = instruction.shift % 64;
        let a = self.get(instruction.target) << shift;
        let b = self.source(instruction) << shift;
        let result = match operation {
            Operation::Add | Operation::AddKeepingCarry => a.wrapping_add(b),
            Operation::Subtract => a.wrapping_sub(b),
            Operation::And => a & b,
            Operation::Or => a | b,
            Operation::Xor => a ^ b,
        };
        let carries = match operation {
            Operation::Add => carries(a, b, result),
            Operation::AddKeepingCarry => {
                let overflows = ((a ^ result) & (b ^ result)) >> 63 != 0;
                carries_for(self.flags.carry(), overflows)
            }
            Operation::Subtract => borrows(a, b, result),
            Operation::And | Operation::Or | Operation::Xor => 0,
        };
        self.flags = Flags::of(result, carries, shift);
        result >> shift
    }

    /// Sets the flags likewise, and writes the result to the target.
    #[inline(always)]
    fn update(&mut self, instruction: &Instruction, operation: Operation) {
        let result = self.calculate(instruction, operation);
        self.set(instruction.target, result, instruction);
    }

    #[inline(always)]
    fn run_fused_jump(
        &mut self,
        instruction: &Instruction,
        counter: &mut Counter,
        counts: &mut [u64],
    ) {
        if let Some(jump) = &instruction.then
            && counter.instructions_left > 0
        {
            counter.advance(counts);
            if self.is_taken(jump) {
                counter.next = jump.to as usize;
            }
        }
    }

    #[inline(always)]
    fn is_taken(&mut self, jump: &Jump) -> bool {
        if jump.counts_down {
            self.count_down(jump.shift)
        } else {
            self.flags.holds(jump.condition)
        }
    }

    /// Decrements the count register, as `loop` does, and says whether any rounds are left.
    #[inline(always)]
    pub(crate) fn count_down(&mut self, shift: u8) -> bool {
        let count = self.get(RCX).wrapping_sub(1) & u64::MAX >> (shift % 64);
        self.set_whole(RCX, count);
        count != 0
    }
}

/// An operation that sets the flags. It is a constant at each call, so inlining leaves one arm.
#[derive(Clone, Copy)]
enum Operation {
    Add,
    AddKeepingCarry,
    Subtract,
    And,
    Or,
    Xor,
}
