//! The few C functions and Linux system calls that assembly programs use to print and to end.

use crate::cpu::{Cpu, Exception, Outcome};
use crate::registers::{R8, R9, RAX, RBX, RCX, RDI, RDX, RSI};
use lockstep_cc::ir::Scalar;
use lockstep_vm::fault::{self, Fault, Limit};
use lockstep_vm::libc::{Argument, Arguments, MAX_OUTPUT_BYTES, render};

pub const FUNCTIONS: [&str; 4] = ["printf", "puts", "putchar", "exit"];
const INTEGER_ARGUMENTS: [u8; 6] = [RDI, RSI, RDX, RCX, R8, R9];
/// So many real arguments go in vector registers.
const REAL_ARGUMENTS: u8 = 8;
const STDOUT: u64 = 1;
const STDERR: u64 = 2;

/// The numbers of the system calls, and the registers that hold their arguments.
pub struct SystemAbi {
    write: u64,
    exit: u64,
    exit_group: u64,
    arguments: [u8; 3],
}

/// The convention of `syscall`.
pub const LINUX_64: SystemAbi = SystemAbi {
    write: 1,
    exit: 60,
    exit_group: 231,
    arguments: [RDI, RSI, RDX],
};

/// The convention of `int 0x80`.
pub const LINUX_32: SystemAbi = SystemAbi {
    write: 4,
    exit: 1,
    exit_group: 252,
    arguments: [RBX, RCX, RDX],
};

/// Reads a call's arguments by the System V rules. In 32-bit code they are all on the stack.
struct Call<'a> {
    cpu: &'a mut Cpu,
    integer_registers_used: usize,
    real_registers_used: u8,
    /// The address of the next argument on the stack.
    stack: u64,
    /// What went wrong while reading a string, which `printf`'s own faults cannot express.
    exception: Option<Box<Exception>>,
}

impl Call<'_> {
    fn next_on_stack(&mut self, bytes: u32) -> u64 {
        let value = self.cpu.memory.read(self.stack as u32, bytes);
        self.stack += u64::from(bytes);
        value
    }

    fn next_integer(&mut self, bytes: u32) -> u64 {
        if self.cpu.program.long
            && let Some(&register) = INTEGER_ARGUMENTS.get(self.integer_registers_used)
        {
            self.integer_registers_used += 1;
            return self.cpu.get(register);
        }
        self.next_on_stack(bytes)
    }

    fn next_word(&mut self) -> u64 {
        self.next_integer(self.cpu.word_bytes())
    }

    /// The bits of the next double.
    fn next_real(&mut self) -> u64 {
        if self.cpu.program.long && self.real_registers_used < REAL_ARGUMENTS {
            let bits = self.cpu.low_word(self.real_registers_used);
            self.real_registers_used += 1;
            return bits;
        }
        self.next_on_stack(8)
    }

    /// The text that `printf` makes of the format at this address and the remaining arguments.
    fn formatted(&mut self, format: u64) -> Outcome<Vec<u8>> {
        let template = self.cpu.c_string(format, usize::MAX)?;
        render(&template, self).map_err(|raised| match raised.fault {
            Fault::Limit(Limit::Output) => Exception::OutputLimit.into(),
            Fault::Format { conversion, .. } => Exception::Format(conversion).into(),
            _ => self
                .exception
                .take()
                .unwrap_or(Exception::OutputLimit.into()),
        })
    }
}

impl Arguments for Call<'_> {
    fn next(&mut self, conversion: &[u8]) -> Option<Argument> {
        let (bits, scalar) = match conversion {
            [.., b'f' | b'F' | b'e' | b'E' | b'g' | b'G' | b'a' | b'A'] => {
                (self.next_real(), Scalar::F64)
            }
            [.., b'l', b'l', _] => (self.next_integer(8), Scalar::U64),
            [.., b'd' | b'i'] if !self.cpu.program.long => {
                (self.next_word() as i32 as u64, Scalar::U64)
            }
            _ => (self.next_word(), Scalar::U64),
        };
        Some(Argument { bits, scalar })
    }

    fn text(&mut self, pointer: u64, most: usize) -> fault::Outcome<Vec<u8>> {
        self.cpu.c_string(pointer, most).map_err(|exception| {
            self.exception = Some(exception);
            Fault::Aborted.into()
        })
    }

    fn write(&mut self, _: u64, _: &[u8]) -> fault::Outcome {
        Err(Fault::Format {
            conversion: "%n".to_owned(),
            has_argument: true,
        }
        .into())
    }
}

impl Cpu {
    /// Runs one of [`FUNCTIONS`]. Its arguments on the stack start at the address `stack`.
    pub(crate) fn call_library(&mut self, function: usize, stack: u64) -> Outcome {
        let mut call = Call {
            cpu: self,
            integer_registers_used: 0,
            real_registers_used: 0,
            stack,
            exception: None,
        };
        let first = call.next_word();
        let text = match FUNCTIONS[function] {
            "printf" => call.formatted(first)?,
            "puts" => [self.c_string(first, usize::MAX)?, vec![b'\n']].concat(),
            "putchar" => vec![first as u8],
            _ => {
                self.status = Some(first as i32);
                return Ok(());
            }
        };
        self.print(&text, STDOUT)
    }

    pub(crate) fn call_system(&mut self, abi: &SystemAbi) -> Outcome {
        let number = self.get(RAX);
        let arguments = abi.arguments.map(|register| self.get(register));
        if number == abi.exit || number == abi.exit_group {
            let [status, ..] = arguments;
            self.status = Some(status as i32);
            return Ok(());
        }
        if number != abi.write {
            return Err(Exception::SystemCall(number).into());
        }
        let [descriptor, buffer, length] = arguments;
        let mut text = Vec::new();
        for index in 0..length.min(MAX_OUTPUT_BYTES as u64 + 1) {
            text.push(self.load(buffer.wrapping_add(index), 1)? as u8);
        }
        self.print(&text, descriptor)
    }

    /// The bytes at `pointer` up to a zero, but no more than `most`.
    fn c_string(&mut self, pointer: u64, most: usize) -> Outcome<Vec<u8>> {
        let mut text = Vec::new();
        for index in 0..most.min(MAX_OUTPUT_BYTES + 1) as u64 {
            match self.load(pointer.wrapping_add(index), 1)? {
                0 => break,
                byte => text.push(byte as u8),
            }
        }
        Ok(text)
    }

    fn print(&mut self, text: &[u8], descriptor: u64) -> Outcome {
        // The library's own reads of the text are not the program's to be shown.
        self.latest_access = None;
        self.set_whole(RAX, text.len() as u64);
        self.console
            .write(text, descriptor == STDERR)
            .map_err(|_| Exception::OutputLimit.into())
    }
}
