//! The part of the C library that is not written in C.

mod console;
mod math;
mod numerals;
mod printf;
mod random;
mod scanf;

pub use console::{Console, MAX_OUTPUT_BYTES};
pub use math::compute;
pub use printf::format;
pub use printf::{Arguments, render};

use crate::fault::{Fault, Misuse, Outcome};
use crate::image::Service;
use crate::memory::{GPU_READ, HOST_READ, Kind, Memory, Origin, PAGE};
use lockstep_cc::Pos;
use lockstep_cc::ir::Scalar;
use random::Random;
use scanf::Scanner;

pub type Argument = (u64, Scalar);

const STDERR: u64 = 3;
/// No machine grants this much, so `malloc` returns null. Less may be only more than we can simulate.
pub const HOPELESS_BYTES: u64 = 1 << 37;

/// Who is touching memory: the host, or one lane of a warp.
#[derive(Clone, Copy)]
pub struct Caller {
    /// [`HOST_READ`] or [`GPU_READ`]. The right to write is the next bit up.
    pub read: u8,
    pub lane: usize,
}

impl Caller {
    pub const HOST: Self = Self {
        read: HOST_READ,
        lane: 0,
    };

    pub fn lane(lane: usize) -> Self {
        Self {
            read: GPU_READ,
            lane,
        }
    }

    fn reach(self, memory: &Memory, pointer: u64, size: u64, write: bool) -> Outcome<u32> {
        let spot = crate::fault::MemoryAccess {
            stride: 1,
            ..memory.spot(pointer, 0, size, write)
        };
        memory.reach(spot, self.read << u8::from(write), self.lane)
    }

    /// Up to a zero, or `most` bytes.
    pub fn text(self, memory: &Memory, pointer: u64, most: usize) -> Outcome<Vec<u8>> {
        let (mut text, start) = (Vec::new(), self.reach(memory, pointer, 0, false)?);
        let room = memory.object(pointer).map_or(0, |object| {
            i64::from(object.size) - crate::memory::offset_of(pointer)
        });
        while text.len() < most {
            if text.len() as i64 >= room {
                return Err(Fault::Memory(
                    Misuse::OutOfBounds,
                    memory.spot(pointer, room, 1, false),
                )
                .in_lane(self.lane));
            }
            let (at, left) = (
                start + text.len() as u32,
                (room as usize).min(most) - text.len(),
            );
            // Long text goes a page at a time.
            if (at as usize).is_multiple_of(PAGE)
                && left >= PAGE
                && let Some(page) = memory.pages.page(at).set_bytes(at, PAGE as u32)
                && !page.contains(&0)
            {
                text.extend_from_slice(page);
                continue;
            }
            match memory.pages.read_any(at, 1) {
                (0, true) => break,
                (byte, true) => text.push(byte as u8),
                (_, false) => {
                    return Err(Fault::Unterminated(memory.spot(
                        pointer,
                        text.len() as i64,
                        1,
                        false,
                    ))
                    .in_lane(self.lane));
                }
            }
        }
        Ok(text)
    }

    pub fn string(self, memory: &Memory, pointer: u64) -> Outcome<String> {
        Ok(String::from_utf8_lossy(&self.text(memory, pointer, usize::MAX)?).into_owned())
    }

    pub fn write(self, memory: &mut Memory, pointer: u64, bytes: &[u8]) -> Outcome {
        let at = self.reach(memory, pointer, bytes.len() as u64, true)?;
        memory.pages.write_bytes(at, bytes);
        Ok(())
    }

    pub fn fill(self, memory: &mut Memory, pointer: u64, size: u64, byte: Option<u8>) -> Outcome {
        if size > 0 {
            let at = self.reach(memory, pointer, size, true)?;
            memory.pages.fill(at, size as u32, byte);
        }
        Ok(())
    }

    pub fn copy(self, memory: &mut Memory, to: u64, from: u64, size: u64) -> Outcome {
        if size > 0 {
            let (source, target) = (
                self.reach(memory, from, size, false)?,
                self.reach(memory, to, size, true)?,
            );
            memory.pages.copy(target, source, size as u32);
        }
        let spot = memory.spot(from, 0, size, false);
        if self.read == HOST_READ && memory.is_in_flight(&spot) {
            Err(Fault::Memory(Misuse::InFlight, spot).into())
        } else {
            Ok(())
        }
    }
}

/// What a process has besides its memory and its threads.
#[derive(Clone, Default)]
pub struct Process {
    pub console: Console,
    random: Random,
    /// Simulated time.
    pub nanoseconds: u64,
    /// What it gave to `exit`.
    pub exit: Option<i32>,
    /// Extra work done by the last calls, in simple operations.
    pub effort: u64,
}

impl Process {
    pub fn new(input: &[u8]) -> Self {
        Self {
            console: Console::new(input),
            ..Self::default()
        }
    }

    /// `None` if the service is not the C library's.
    pub fn call(
        &mut self,
        service: Service,
        arguments: &[Argument],
        memory: &mut Memory,
        pos: &dyn Fn() -> Pos,
    ) -> Outcome<Option<u64>> {
        let (host, [a, b, c]) = (
            Caller::HOST,
            [0, 1, 2].map(|index| arguments.get(index).map_or(0, |argument| argument.0)),
        );
        Ok(Some(match service {
            Service::Printf | Service::Fprintf | Service::Sprintf | Service::Snprintf => {
                self.print(service, arguments, memory)?
            }
            Service::Write => {
                let start = if c > 0 {
                    host.reach(memory, b, c, false)?
                } else {
                    0
                };
                let bytes: Vec<u8> = (0..c.min(MAX_OUTPUT_BYTES as u64 + 1) as u32)
                    .map(|offset| memory.pages.read_any(start + offset, 1).0 as u8)
                    .collect();
                self.effort += c;
                self.console.write(&bytes, a == STDERR).map(|()| 0)?
            }
            Service::Scanf | Service::Fscanf => {
                let mut scanner = Scanner::new(self.console.unread());
                let assigned = scanner.scan(
                    &arguments[usize::from(service == Service::Fscanf)..],
                    memory,
                )?;
                self.console.consume(scanner.position(), assigned < 0);
                self.console.look();
                assigned as u64
            }
            Service::Sscanf => {
                let text = host.text(memory, a, usize::MAX)?;
                self.effort += text.len().saturating_sub(PAGE) as u64;
                Scanner::new(&text).scan(&arguments[1..], memory)? as u64
            }
            Service::Getchar | Service::Peek => {
                let next = self.console.unread().first().copied();
                self.console.consume(
                    usize::from(next.is_some() && service == Service::Getchar),
                    next.is_none(),
                );
                if service == Service::Peek {
                    self.console.look();
                }
                next.map_or(u64::MAX, u64::from)
            }
            Service::Strtol | Service::Strtoul | Service::Strtod | Service::Strtof => {
                let text = host.text(memory, a, 4096)?;
                let mut scanner = Scanner::new(&text);
                let value = match service {
                    Service::Strtod | Service::Strtof => scanner.real(service == Service::Strtof),
                    _ => scanner.integer(c as u32, service == Service::Strtol),
                };
                if b != 0 {
                    host.write(
                        memory,
                        b,
                        &(a + value.map_or(0, |_| scanner.position() as u64)).to_le_bytes(),
                    )?;
                }
                value.unwrap_or(0)
            }
            Service::Strlen => {
                let length = host.text(memory, a, usize::MAX)?.len() as u64;
                self.effort += length;
                length
            }
            Service::Malloc | Service::Calloc => {
                let size = if service == Service::Calloc {
                    a.saturating_mul(b)
                } else {
                    a
                };
                let pointer = if size < HOPELESS_BYTES {
                    memory.allocate(size, Kind::Heap, Origin::Call(pos()))?
                } else {
                    0
                };
                if service == Service::Calloc && pointer != 0 {
                    host.fill(memory, pointer, size, Some(0))?;
                }
                if let Some(object) = memory
                    .object_mut(pointer)
                    .filter(|_| service == Service::Malloc)
                {
                    object.aligned = b >= 32;
                }
                self.effort += 20 + size.min(HOPELESS_BYTES) / 1024 * u64::from(pointer != 0);
                pointer
            }
            Service::Free => memory
                .free(a, &[Kind::Heap], pos().line)
                .map(|()| 0)
                .map_err(|(misuse, spot)| Fault::Memory(misuse, spot))?,
            Service::Resize => memory.resize(a, b, pos()).unwrap_or(0),
            Service::AllocationSize => memory.object(a).map_or(0, |object| object.size.into()),
            Service::Memcpy | Service::Memset => {
                if service == Service::Memcpy {
                    host.copy(memory, a, b, c)?
                } else {
                    host.fill(memory, a, c, Some(b as u8))?
                }
                self.effort += c / 8;
                a
            }
            Service::Rand => self.random.next().into(),
            Service::Srand => {
                self.random = Random::seeded(a as u32);
                0
            }
            Service::Exit => *self.exit.insert(a as i32) as u64,
            Service::Abort => return Err(Fault::Aborted.into()),
            Service::AssertFail => return Err(Fault::Assertion(host.string(memory, a)?).into()),
            Service::Throw => return Err(Fault::Thrown(host.string(memory, a)?).into()),
            Service::Now => self.nanoseconds,
            Service::Clock => self.nanoseconds / 1000,
            Service::Wait => {
                self.nanoseconds = self
                    .nanoseconds
                    .saturating_add((a as i64).max(0) as u64)
                    .min(1 << 62);
                0
            }
            _ => return Ok(None),
        }))
    }

    fn print(
        &mut self,
        service: Service,
        arguments: &[Argument],
        memory: &mut Memory,
    ) -> Outcome<u64> {
        let before_format = [Service::Printf, Service::Fprintf, Service::Snprintf]
            .iter()
            .position(|known| *known == service);
        let mut text = format(
            &arguments[before_format.unwrap_or(1)..],
            memory,
            Caller::HOST,
        )?;
        let (length, target) = (text.len() as u64, arguments[0].0);
        self.effort += 100 + length;
        match service {
            Service::Printf | Service::Fprintf => self
                .console
                .write(&text, service == Service::Fprintf && target == STDERR)?,
            Service::Snprintf if arguments[1].0 == 0 => {}
            _ => {
                if service == Service::Snprintf {
                    text.truncate(length.min(arguments[1].0 - 1) as usize);
                }
                text.push(0);
                Caller::HOST.write(memory, target, &text)?;
            }
        }
        Ok(length)
    }
}
