//! The few C functions and Linux system calls that assembly programs use to print and to end.

use crate::cpu::{Cpu, Done, Exception};
use crate::registers::{RAX, RBX, RCX, RDI, RDX, RSI, RSP};
use lockstep_cc::ir::Scalar;
use lockstep_vm::fault::{Fault, Limit, Outcome};
use lockstep_vm::libc::{Argument, Arguments, MAX_OUTPUT_BYTES, render};

pub const FUNCTIONS: [&str; 4] = ["printf", "puts", "putchar", "exit"];
const IN_REGISTERS: [u8; 6] = [RDI, RSI, RDX, RCX, 8, 9];

/// A call's arguments, by the System V rules: in 32-bit code they are all on the stack.
struct Call<'a> {
    cpu: &'a mut Cpu,
    general: usize,
    vectors: usize,
    stack: u64,
    fault: Option<Box<Exception>>,
}

impl Call<'_> {
    fn take(&mut self, real: bool, bytes: u32) -> u64 {
        let long = self.cpu.program.long;
        if long && real && self.vectors < 8 {
            self.vectors += 1;
            return self.cpu.vectors[self.vectors - 1]
                .first_chunk()
                .map_or(0, |low| u64::from_le_bytes(*low));
        } else if let Some(&register) = IN_REGISTERS.get(self.general).filter(|_| long && !real) {
            self.general += 1;
            return self.cpu.get(register);
        }
        self.stack += u64::from(bytes);
        self.cpu
            .memory
            .read((self.stack - u64::from(bytes)) as u32, bytes)
    }

    fn word(&mut self) -> u64 {
        self.take(false, self.cpu.word())
    }
}

impl Arguments for Call<'_> {
    fn next(&mut self, conversion: &[u8]) -> Option<Argument> {
        Some(match conversion {
            [.., b'f' | b'F' | b'e' | b'E' | b'g' | b'G' | b'a' | b'A'] => {
                (self.take(true, 8), Scalar::F64)
            }
            [.., b'l', b'l', _] => (self.take(false, 8), Scalar::U64),
            [.., b'd' | b'i'] if !self.cpu.program.long => (self.word() as i32 as u64, Scalar::U64),
            _ => (self.word(), Scalar::U64),
        })
    }

    fn text(&mut self, pointer: u64, most: usize) -> Outcome<Vec<u8>> {
        self.cpu.text(pointer, most).map_err(|fault| {
            self.fault = Some(fault);
            Fault::Aborted.into()
        })
    }

    fn write(&mut self, _: u64, _: &[u8]) -> Outcome {
        Err(Fault::Format {
            conversion: "%n".to_owned(),
            has_argument: true,
        }
        .into())
    }
}

impl Cpu {
    /// Up to a zero, or `most` bytes.
    fn text(&mut self, pointer: u64, most: usize) -> Done<Vec<u8>> {
        let bytes = (0..most.min(MAX_OUTPUT_BYTES + 1) as u64)
            .map(|index| self.load(pointer.wrapping_add(index), 1));
        bytes
            .take_while(|byte| !matches!(byte, Ok(0)))
            .map(|byte| byte.map(|byte| byte as u8))
            .collect()
    }

    fn print(&mut self, text: &[u8], to_stderr: bool) -> Done {
        self.access = None;
        self.general[usize::from(RAX)] = text.len() as u64;
        self.console
            .write(text, to_stderr)
            .map_err(|_| Exception::OutputLimit.into())
    }

    /// One that is jumped to returns to this function's caller.
    pub(crate) fn call_library(&mut self, function: usize, jumped: bool) -> Done {
        let stack = self.get(RSP) + if jumped { self.word().into() } else { 0 };
        let mut call = Call {
            cpu: self,
            general: 0,
            vectors: 0,
            stack,
            fault: None,
        };
        let first = call.word();
        let text = match FUNCTIONS[function] {
            "printf" => {
                let template = call.cpu.text(first, usize::MAX)?;
                render(&template, &mut call).map_err(|raised| match raised.fault {
                    Fault::Limit(Limit::Output) => Exception::OutputLimit.into(),
                    Fault::Format { conversion, .. } => Exception::Format(conversion).into(),
                    _ => call.fault.take().unwrap_or(Exception::OutputLimit.into()),
                })?
            }
            "puts" => [self.text(first, usize::MAX)?, vec![b'\n']].concat(),
            "putchar" => vec![first as u8],
            _ => {
                self.status = Some(first as i32);
                return Ok(());
            }
        };
        self.print(&text, false)?;
        if jumped {
            self.pop(self.word())
                .and_then(|address| self.go_to(address))
        } else {
            Ok(())
        }
    }

    /// By `syscall` if `long`, and otherwise by `int 0x80`.
    pub(crate) fn call_system(&mut self, long: bool) -> Done {
        let [first, buffer, length] = if long {
            [RDI, RSI, RDX]
        } else {
            [RBX, RCX, RDX]
        }
        .map(|register| self.get(register));
        match (long, self.get(RAX)) {
            (true, 60 | 231) | (false, 1 | 252) => self.status = Some(first as i32),
            (true, 1) | (false, 4) => {
                let indices = 0..length.min(MAX_OUTPUT_BYTES as u64 + 1);
                let bytes = indices.map(|index| {
                    self.load(buffer.wrapping_add(index), 1)
                        .map(|byte| byte as u8)
                });
                let text: Vec<u8> = bytes.collect::<Done<_>>()?;
                self.print(&text, first == 2)?;
            }
            (_, number) => return Err(Exception::SystemCall(number).into()),
        }
        Ok(())
    }
}
