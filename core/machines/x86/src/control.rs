//! The stack, calls, the rarer jumps, and the instructions that change the processor's mode.

use crate::cpu::{Cpu, Exception, Outcome};
use crate::library::{LINUX_32, LINUX_64};
use crate::program::{CODE, EXIT, Instruction, Kind};
use crate::registers::{MM, RAX, RBP, RCX, RSP};

impl Cpu {
    pub(crate) fn run_control(&mut self, instruction: &Instruction, source: u64) -> Outcome {
        let Instruction {
            kind,
            detail,
            constant,
            shift,
            ..
        } = *instruction;
        match kind {
            Kind::LoopIf if self.count_down(shift) && self.flags.holds(detail) => {
                self.next = constant as u32;
            }
            Kind::JumpIfNoCount if self.get(RCX) << shift == 0 => self.next = constant as u32,
            Kind::JumpTo => self.jump_back(source)?,
            Kind::Call => {
                let after = self.next;
                self.push(CODE + u64::from(after), self.word_bytes())?;
                self.go_to(source)?;
                // A call of the next instruction is only a way to learn its address.
                if self.next != after {
                    self.calls.enter(after - 1, self.next);
                }
            }
            Kind::Library if constant == 1 => self.jump_to_library(detail.into())?,
            Kind::Library => self.call_library(detail.into(), self.get(RSP))?,
            Kind::Return => self.return_to_caller(constant)?,
            Kind::Push => self.push(source, instruction.bytes())?,
            Kind::Leave => {
                self.set_whole(RSP, self.get(RBP));
                let frame = self.pop(self.word_bytes())?;
                self.set_whole(RBP, frame);
            }
            Kind::ClearDirection => self.backwards = false,
            Kind::SetDirection => self.backwards = true,
            Kind::ClearVectors => {
                for register in &mut self.vectors[..usize::from(MM)] {
                    register[usize::from(detail)..].fill(0);
                }
                self.latest_vector = None;
            }
            Kind::SystemCall => self.call_system(&LINUX_64)?,
            Kind::Interrupt => self.call_system(&LINUX_32)?,
            Kind::Halt => self.status = Some(0),
            Kind::Refused => return Err(Exception::Refused(constant as usize).into()),
            _ if kind.is_string() => self.run_string(instruction)?,
            _ => {}
        }
        Ok(())
    }

    fn push(&mut self, value: u64, bytes: u32) -> Outcome {
        let top = self.get(RSP).wrapping_sub(bytes.into());
        self.store(top, bytes, value)?;
        self.set_whole(RSP, top);
        Ok(())
    }

    pub(crate) fn pop(&mut self, bytes: u32) -> Outcome<u64> {
        let top = self.get(RSP);
        let value = self.load(top, bytes)?;
        self.set_whole(RSP, top + u64::from(bytes));
        Ok(value)
    }

    /// Returns, and also drops so many bytes of arguments from the stack.
    fn return_to_caller(&mut self, argument_bytes: u64) -> Outcome {
        let address = self.pop(self.word_bytes())?;
        self.set_whole(RSP, self.get(RSP).wrapping_add(argument_bytes));
        self.jump_back(address)
    }

    /// Jumps to an address that a call may have left.
    fn jump_back(&mut self, address: u64) -> Outcome {
        self.go_to(address)?;
        self.calls.jump(self.next);
        Ok(())
    }

    /// Makes a tail call: the C function finds a return address on the stack, and returns to it.
    fn jump_to_library(&mut self, function: usize) -> Outcome {
        let arguments = self.get(RSP).wrapping_add(self.word_bytes().into());
        self.call_library(function, arguments)?;
        if self.status.is_some() {
            return Ok(());
        }
        self.return_to_caller(0)
    }

    fn go_to(&mut self, address: u64) -> Outcome {
        let code = CODE..CODE + self.program.code.len() as u64;
        if code.contains(&address) {
            self.next = (address - CODE) as u32;
        } else if address == EXIT {
            self.status = Some(self.get(RAX) as i32);
        } else {
            return Err(Exception::Astray(address).into());
        }
        Ok(())
    }
}
