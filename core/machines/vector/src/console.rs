//! The console syscalls of SPIM and MARS. Numbers are printed as SPIM prints them.

use super::{Fault, Precision, VectorMachine};
use std::rc::Rc;

pub const MAX_OUTPUT_BYTES: usize = 4 << 20;
const FUEL_PER_SYSCALL: u64 = 20;

// The registers that syscalls use.
const V0: usize = 2;
const A0: usize = 4;
const A1: usize = 5;
const F0: u8 = 0;
const F12: u8 = 12;

// The services, by the number that a program puts in `$v0`.
const PRINT_INT: u32 = 1;
const PRINT_FLOAT: u32 = 2;
const PRINT_DOUBLE: u32 = 3;
const PRINT_STRING: u32 = 4;
const READ_INT: u32 = 5;
const READ_FLOAT: u32 = 6;
const READ_DOUBLE: u32 = 7;
const READ_STRING: u32 = 8;
const SBRK: u32 = 9;
const EXIT: u32 = 10;
const PRINT_CHAR: u32 = 11;
const READ_CHAR: u32 = 12;
const EXIT_WITH_STATUS: u32 = 17;
const SLEEP: u32 = 32;
const PRINT_HEX: u32 = 34;
const PRINT_BINARY: u32 = 35;
const PRINT_UNSIGNED: u32 = 36;

#[derive(Clone)]
pub struct Console {
    pub output: Rc<Vec<u8>>,
    input: Rc<[u8]>,
    /// How many bytes of the input have been read.
    position: usize,
}

impl Console {
    pub fn new(input: Rc<[u8]>) -> Self {
        Self {
            output: Rc::default(),
            input,
            position: 0,
        }
    }

    /// Reads up to `most` bytes, as far as the end of the line.
    fn read_line(&mut self, most: usize) -> Result<&[u8], Fault> {
        let rest = &self.input[self.position..];
        let Some(line) = rest.split_inclusive(|&byte| byte == b'\n').next() else {
            return Err(Fault::NoInput);
        };
        let length = line.len().min(most);
        self.position += length;
        Ok(&line[..length])
    }

    /// Reads the next word. The end of its line goes with it, as when a user presses Enter.
    fn read_number<T: std::str::FromStr>(&mut self) -> Result<T, Fault> {
        let rest = self.input[self.position..].trim_ascii_start();
        if rest.is_empty() {
            return Err(Fault::NoInput);
        }
        let length = rest.iter().position(u8::is_ascii_whitespace);
        let (word, mut rest) = rest.split_at(length.unwrap_or(rest.len()));
        let Ok(Ok(value)) = str::from_utf8(word).map(str::parse) else {
            return Err(Fault::BadInput);
        };
        while let [b' ' | b'\t', after @ ..] = rest {
            rest = after;
        }
        rest = rest.strip_prefix(b"\n").unwrap_or(rest);
        self.position = self.input.len() - rest.len();
        Ok(value)
    }

    fn write(&mut self, text: &[u8]) -> Result<(), Fault> {
        if self.output.len() + text.len() > MAX_OUTPUT_BYTES {
            return Err(Fault::OutputFull);
        }
        // Checkpoints share the output, so it is not copied for a syscall that prints nothing.
        if !text.is_empty() {
            Rc::make_mut(&mut self.output).extend(text);
        }
        Ok(())
    }
}

/// Formats a double as C's `%.18g` does.
fn format_double(value: f64) -> String {
    let scientific = format!("{value:.17e}");
    if let Some((digits, exponent)) = scientific.split_once('e')
        && let Ok(exponent) = exponent.parse::<i32>()
    {
        if (-4..18).contains(&exponent) {
            let decimals = (17 - exponent) as usize;
            return without_trailing_zeros(&format!("{value:.decimals$}")).to_owned();
        }
        return format!("{}e{exponent:+03}", without_trailing_zeros(digits));
    }
    // Infinities and NaN have no exponent.
    scientific.to_lowercase()
}

fn without_trailing_zeros(number: &str) -> &str {
    if !number.contains('.') {
        return number;
    }
    number.trim_end_matches('0').trim_end_matches('.')
}

pub(super) enum AfterSyscall {
    Continue { fuel: u64 },
    Exit,
}

impl VectorMachine {
    pub(super) fn syscall(&mut self) -> Result<AfterSyscall, Fault> {
        let service = self.registers[V0];
        let argument = self.registers[A0];
        let mut text = Vec::new();
        match service {
            PRINT_INT => text = (argument as i32).to_string().into_bytes(),
            PRINT_UNSIGNED => text = argument.to_string().into_bytes(),
            PRINT_HEX => text = format!("{argument:#010x}").into_bytes(),
            PRINT_BINARY => text = format!("{argument:032b}").into_bytes(),
            PRINT_FLOAT => {
                let value = self.read_float(F12, Precision::Single);
                text = format!("{value:.8}").to_lowercase().into_bytes();
            }
            PRINT_DOUBLE => {
                text = format_double(self.read_float(F12, Precision::Double)).into_bytes()
            }
            PRINT_CHAR => text.push(argument as u8),
            PRINT_STRING => text = self.string_at(argument)?,
            READ_INT => self.registers[V0] = self.console.read_number::<i32>()? as u32,
            READ_FLOAT | READ_DOUBLE => {
                let value = self.console.read_number()?;
                let precision = if service == READ_DOUBLE {
                    Precision::Double
                } else {
                    Precision::Single
                };
                self.write_float(F0, precision, value);
            }
            READ_CHAR => self.registers[V0] = self.console.read_line(1)?[0].into(),
            READ_STRING => self.read_string(argument, self.registers[A1] as i32)?,
            SBRK => self.registers[V0] = self.grow_heap(argument)?,
            // Sleeping takes no simulated time.
            SLEEP => {}
            EXIT | EXIT_WITH_STATUS => return Ok(AfterSyscall::Exit),
            _ => return Err(Fault::Syscall(service)),
        }
        self.console.write(&text)?;
        let fuel = FUEL_PER_SYSCALL + text.len() as u64;
        Ok(AfterSyscall::Continue { fuel })
    }

    /// The bytes up to the next zero, or as many as are already too many to print.
    fn string_at(&mut self, address: u32) -> Result<Vec<u8>, Fault> {
        let mut text = Vec::new();
        loop {
            let next = address.wrapping_add(text.len() as u32);
            let byte = self.memory.load(next, 1)?;
            if byte == 0 || text.len() > MAX_OUTPUT_BYTES {
                return Ok(text);
            }
            text.push(byte as u8);
        }
    }

    /// Reads a line into a buffer of `size` bytes, and ends it with a zero.
    fn read_string(&mut self, buffer: u32, size: i32) -> Result<(), Fault> {
        if size <= 0 {
            return Ok(());
        }
        let line = self.console.read_line(size as usize - 1)?;
        for (index, &byte) in (0..).zip(line.iter().chain(&[0])) {
            let address = buffer.wrapping_add(index);
            self.memory.store(address, 1, byte.into())?;
        }
        Ok(())
    }

    /// Adds whole words to the heap, and returns the address of the first.
    fn grow_heap(&mut self, bytes: u32) -> Result<u32, Fault> {
        let start = self.memory.heap;
        let end = u64::from(start) + u64::from(bytes).next_multiple_of(4);
        self.memory.map(start.into()..end)?;
        self.memory.heap = end as u32;
        Ok(start)
    }
}
