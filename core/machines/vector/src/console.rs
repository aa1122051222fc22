//! The console syscalls of SPIM and MARS. Numbers are printed as SPIM prints them.

use super::{Fault, VectorMachine};
use std::rc::Rc;

pub const MAX_OUTPUT_BYTES: usize = 4 << 20;
const V0: usize = 2;
const A0: usize = 4;
const A1: usize = 5;
const F12: u8 = 12;

#[derive(Clone)]
pub struct Console {
    pub output: Rc<Vec<u8>>,
    input: Rc<[u8]>,
    read: usize,
}

impl Console {
    pub fn new(input: Rc<[u8]>) -> Self {
        Self {
            output: Rc::default(),
            input,
            read: 0,
        }
    }

    /// Up to `most` bytes, as far as the end of the line.
    fn line(&mut self, most: usize) -> Result<&[u8], Fault> {
        let rest = self
            .input
            .get(self.read..)
            .filter(|rest| !rest.is_empty())
            .ok_or(Fault::NoInput)?;
        let length = rest
            .iter()
            .position(|&byte| byte == b'\n')
            .map_or(rest.len(), |end| end + 1)
            .min(most);
        self.read += length;
        Ok(&rest[..length])
    }

    /// The next word. The end of its line goes with it, as when a user presses Enter.
    fn number<T: std::str::FromStr>(&mut self) -> Result<T, Fault> {
        let rest = self.input[self.read..].trim_ascii_start();
        let length = rest
            .iter()
            .take_while(|byte| !byte.is_ascii_whitespace())
            .count();
        let value = match str::from_utf8(&rest[..length]).map(str::parse) {
            Ok(Ok(value)) => value,
            _ => {
                return Err(if length == 0 {
                    Fault::NoInput
                } else {
                    Fault::BadInput
                });
            }
        };
        let blanks = rest[length..]
            .iter()
            .take_while(|byte| b" \t".contains(byte))
            .count();
        let enter = usize::from(rest.get(length + blanks) == Some(&b'\n'));
        self.read = self.input.len() - rest.len() + length + blanks + enter;
        Ok(value)
    }
}

/// C's `%.18g`.
fn general(value: f64) -> String {
    let scientific = format!("{value:.17e}");
    let Some((digits, Ok(exponent))) = scientific
        .split_once('e')
        .map(|(digits, exponent)| (digits, exponent.parse::<i32>()))
    else {
        return scientific.to_lowercase();
    };
    let trimmed = |text: &str| {
        if text.contains('.') {
            text.trim_end_matches('0').trim_end_matches('.')
        } else {
            text
        }
        .to_owned()
    };
    if (-4..18).contains(&exponent) {
        trimmed(&format!("{value:.*}", (17 - exponent) as usize))
    } else {
        format!("{}e{exponent:+03}", trimmed(digits))
    }
}

impl VectorMachine {
    /// Returns its cost in fuel, and whether the program exits.
    pub(super) fn syscall(&mut self) -> Result<(u64, bool), Fault> {
        let (service, argument) = (self.registers[V0], self.registers[A0]);
        let mut text = Vec::new();
        match service {
            1 => text = (argument as i32).to_string().into_bytes(),
            2 => {
                text = format!("{:.8}", self.read_float(F12, false))
                    .to_lowercase()
                    .into_bytes()
            }
            3 => text = general(self.read_float(F12, true)).into_bytes(),
            4 => {
                while let (byte @ 1.., true) = (
                    self.memory
                        .load(argument.wrapping_add(text.len() as u32), 1)?,
                    text.len() <= MAX_OUTPUT_BYTES,
                ) {
                    text.push(byte as u8);
                }
            }
            5 => self.registers[V0] = self.console.number::<i32>()? as u32,
            6 | 7 => {
                let value = self.console.number()?;
                self.write_float(0, service == 7, value);
            }
            8 if self.registers[A1] as i32 > 0 => {
                let line = self.console.line(self.registers[A1] as usize - 1)?;
                (0..)
                    .zip(line.iter().chain(&[0]))
                    .try_for_each(|(index, &byte)| {
                        self.memory
                            .store(argument.wrapping_add(index), 1, byte.into())
                    })?;
            }
            9 => {
                let (start, end) = (
                    self.memory.heap,
                    u64::from(self.memory.heap) + u64::from(argument).next_multiple_of(4),
                );
                self.memory.map(start.into()..end)?;
                (self.registers[V0], self.memory.heap) = (start, end as u32);
            }
            10 | 17 => return Ok((1, true)),
            11 => text.push(argument as u8),
            12 => self.registers[V0] = self.console.line(1)?[0].into(),
            // No buffer to read into; and sleeping takes no simulated time.
            8 | 32 => {}
            34 => text = format!("{argument:#010x}").into_bytes(),
            35 => text = format!("{argument:032b}").into_bytes(),
            36 => text = argument.to_string().into_bytes(),
            _ => return Err(Fault::Syscall(service)),
        }
        if self.console.output.len() + text.len() > MAX_OUTPUT_BYTES {
            return Err(Fault::OutputFull);
        } else if !text.is_empty() {
            Rc::make_mut(&mut self.console.output).extend(&text);
        }
        Ok((20 + text.len() as u64, false))
    }
}
