//! The part of the C library that is not written in C.

mod caller;
mod console;
mod digits;
mod extended;
mod math;
mod numerals;
mod printf;
mod random;
mod scanf;

pub use caller::Caller;
pub use console::{Console, MAX_OUTPUT_BYTES};
pub use math::compute;
pub use printf::{Arguments, format, render};

use crate::fault::{Fault, Outcome};
use crate::image::Service;
use crate::memory::{Kind, Memory, Origin, PAGE};
use lockstep_cc::Pos;
use lockstep_cc::ir::Scalar;
use random::Random;
use scanf::Scanner;

/// An argument of a call, with its type, which a variadic function cannot otherwise know.
#[derive(Clone, Copy)]
pub struct Argument {
    pub bits: u64,
    pub scalar: Scalar,
}

/// No machine grants this much, so `malloc` returns null. A smaller request that we cannot simulate
/// is a limit of ours, and stops the run.
pub const HOPELESS_BYTES: u64 = 1 << 37;
/// The value of the library's `stderr`.
const STDERR: u64 = 3;
const EOF: u64 = -1_i64 as u64;
/// `strtol` and `strtod` look at no more than this many bytes.
const LONGEST_NUMBER: usize = 4096;
/// Sleeping stops the clock here, so that it cannot overflow.
const END_OF_TIME: u64 = 1 << 62;

// What some calls cost, in instructions.
const PRINTF_EFFORT: u64 = 100;
const MALLOC_EFFORT: u64 = 20;
const BYTES_ALLOCATED_PER_EFFORT: u64 = 1024;
const BYTES_COPIED_PER_EFFORT: u64 = 8;

/// What a process has besides its memory and its threads.
#[derive(Clone, Default)]
pub struct Process {
    pub console: Console,
    random: Random,
    /// The simulated time.
    pub nanoseconds: u64,
    pub stopwatch: Stopwatch,
    /// The status that has just been given to `exit`.
    pub exit: Option<i32>,
    /// The work that calls have done and that is yet to be charged for, in instructions.
    pub effort: u64,
}

/// The program's last two readings of the time. A program that times a part of itself leaves the
/// length of that part here.
#[derive(Clone, Copy, Default)]
pub struct Stopwatch {
    previous: Option<u64>,
    latest: Option<u64>,
}

impl Stopwatch {
    fn record(&mut self, nanoseconds: u64) {
        self.previous = self.latest.replace(nanoseconds);
    }

    /// The nanoseconds between the two readings, if there have been two.
    pub fn last_interval(self) -> Option<u64> {
        self.latest?.checked_sub(self.previous?)
    }
}

impl Process {
    pub fn new(input: &[u8]) -> Self {
        Self {
            console: Console::new(input),
            ..Self::default()
        }
    }

    /// Carries out a call and returns its result, or `None` if the service is not the C library's.
    pub fn call(
        &mut self,
        service: Service,
        arguments: &[Argument],
        memory: &mut Memory,
        pos: &dyn Fn() -> Pos,
    ) -> Outcome<Option<u64>> {
        let [first, second, third] =
            std::array::from_fn(|index| arguments.get(index).map_or(0, |argument| argument.bits));
        let host = Caller::HOST;
        let result = match service {
            Service::Printf => self.print(arguments, false, memory)?,
            Service::Fprintf => self.print(&arguments[1..], first == STDERR, memory)?,
            Service::Sprintf => self.print_into(first, u64::MAX, &arguments[1..], memory)?,
            Service::Snprintf => self.print_into(first, second, &arguments[2..], memory)?,
            Service::Write => self.write(first, second, third, memory)?,
            Service::Scanf => self.scan(arguments, memory)?,
            Service::Fscanf => self.scan(&arguments[1..], memory)?,
            Service::Sscanf => {
                let text = host.text(memory, first, usize::MAX)?;
                self.effort += text.len().saturating_sub(PAGE) as u64;
                Scanner::new(&text).scan(&arguments[1..], memory)? as u64
            }
            Service::Getchar => self.next_byte(1),
            Service::Peek => {
                self.console.look();
                self.next_byte(0)
            }
            Service::Strtol | Service::Strtoul | Service::Strtod | Service::Strtof => {
                parse_number(service, first, second, third as u32, memory)?
            }
            Service::ExtendedBinary | Service::ExtendedFrom | Service::ExtendedTo => {
                extended::call(service, arguments, memory)?
            }
            Service::Strlen => {
                let length = host.text(memory, first, usize::MAX)?.len() as u64;
                self.effort += length;
                length
            }
            Service::Malloc => self.malloc(first, second, memory, pos)?,
            Service::Calloc => self.calloc(first.saturating_mul(second), memory, pos)?,
            Service::Free => {
                let freed = memory.free(first, &[Kind::Heap], pos().line);
                freed.map_err(|(misuse, access)| Fault::Memory(misuse, access))?;
                0
            }
            Service::Resize => memory.resize(first, second, pos()).unwrap_or(0),
            Service::AllocationSize => memory.object(first).map_or(0, |object| object.size.into()),
            Service::Memcpy => {
                host.copy(memory, first, second, third)?;
                self.effort += third / BYTES_COPIED_PER_EFFORT;
                first
            }
            Service::Memset => {
                host.fill(memory, first, third, Some(second as u8))?;
                self.effort += third / BYTES_COPIED_PER_EFFORT;
                first
            }
            Service::Rand => self.random.next().into(),
            Service::Srand => {
                self.random = Random::seeded(first as u32);
                0
            }
            Service::Exit => {
                self.exit = Some(first as i32);
                0
            }
            Service::Abort => return Err(Fault::Aborted.into()),
            Service::AssertFail => return Err(Fault::Assertion(host.string(memory, first)?).into()),
            Service::Throw => return Err(Fault::Thrown(host.string(memory, first)?).into()),
            Service::Now => {
                self.stopwatch.record(self.nanoseconds);
                self.nanoseconds
            }
            Service::Clock => self.nanoseconds / 1000,
            Service::Wait => {
                let duration = (first as i64).max(0) as u64;
                self.nanoseconds = self.nanoseconds.saturating_add(duration).min(END_OF_TIME);
                0
            }
            _ => return Ok(None),
        };
        Ok(Some(result))
    }

    /// The first argument is the format.
    fn formatted(&mut self, arguments: &[Argument], memory: &mut Memory) -> Outcome<Vec<u8>> {
        let text = format(arguments, memory, Caller::HOST)?.text;
        self.effort += PRINTF_EFFORT + text.len() as u64;
        Ok(text)
    }

    fn print(
        &mut self,
        arguments: &[Argument],
        is_error: bool,
        memory: &mut Memory,
    ) -> Outcome<u64> {
        let text = self.formatted(arguments, memory)?;
        self.console.write(&text, is_error)?;
        Ok(text.len() as u64)
    }

    /// Like `snprintf`, this returns the length that the text would have had with room enough.
    fn print_into(
        &mut self,
        buffer: u64,
        room: u64,
        arguments: &[Argument],
        memory: &mut Memory,
    ) -> Outcome<u64> {
        let mut text = self.formatted(arguments, memory)?;
        let length = text.len() as u64;
        if room > 0 {
            text.truncate(length.min(room - 1) as usize);
            text.push(0);
            Caller::HOST.write(memory, buffer, &text)?;
        }
        Ok(length)
    }

    fn write(&mut self, stream: u64, pointer: u64, length: u64, memory: &Memory) -> Outcome<u64> {
        let mut bytes = Vec::new();
        if length > 0 {
            let start = Caller::HOST.reach(memory, pointer, length, false)?;
            // One byte past the limit is enough for the console to refuse it.
            let end = start + length.min(MAX_OUTPUT_BYTES as u64 + 1) as u32;
            bytes.extend((start..end).map(|at| memory.pages.read_any(at, 1).bits as u8));
        }
        self.effort += length;
        self.console.write(&bytes, stream == STDERR)?;
        Ok(0)
    }

    fn scan(&mut self, arguments: &[Argument], memory: &mut Memory) -> Outcome<u64> {
        let mut scanner = Scanner::new(self.console.unread());
        let stored = scanner.scan(arguments, memory)?;
        self.console.consume(scanner.position(), stored < 0);
        self.console.look();
        Ok(stored as u64)
    }

    /// Returns the next byte of the input, and moves on by `taken` bytes if there is one.
    fn next_byte(&mut self, taken: usize) -> u64 {
        let Some(&byte) = self.console.unread().first() else {
            self.console.consume(0, true);
            return EOF;
        };
        self.console.consume(taken, false);
        byte.into()
    }

    /// Returns a new block of the heap, or null.
    fn allocate(&mut self, size: u64, memory: &mut Memory, pos: &dyn Fn() -> Pos) -> Outcome<u64> {
        if size >= HOPELESS_BYTES {
            self.effort += MALLOC_EFFORT;
            return Ok(0);
        }
        let pointer = memory.allocate(size, Kind::Heap, Origin::Call(pos()))?;
        self.effort += MALLOC_EFFORT + size / BYTES_ALLOCATED_PER_EFFORT;
        Ok(pointer)
    }

    fn malloc(
        &mut self,
        size: u64,
        alignment: u64,
        memory: &mut Memory,
        pos: &dyn Fn() -> Pos,
    ) -> Outcome<u64> {
        let pointer = self.allocate(size, memory, pos)?;
        if let Some(object) = memory.object_mut(pointer) {
            object.aligned = alignment >= 32;
        }
        Ok(pointer)
    }

    fn calloc(&mut self, size: u64, memory: &mut Memory, pos: &dyn Fn() -> Pos) -> Outcome<u64> {
        let pointer = self.allocate(size, memory, pos)?;
        if pointer != 0 {
            Caller::HOST.fill(memory, pointer, size, Some(0))?;
        }
        Ok(pointer)
    }
}

/// Does the work of `strtol` and its relatives. Unless `end` is null, it is told where the number
/// ended.
fn parse_number(
    service: Service,
    string: u64,
    end: u64,
    base: u32,
    memory: &mut Memory,
) -> Outcome<u64> {
    let text = Caller::HOST.text(memory, string, LONGEST_NUMBER)?;
    let mut scanner = Scanner::new(&text);
    let value = match service {
        Service::Strtod | Service::Strtof => scanner.real(service == Service::Strtof),
        _ => scanner.integer(base, service == Service::Strtol),
    };
    if end != 0 {
        let length = if value.is_some() {
            scanner.position()
        } else {
            0
        };
        Caller::HOST.write(memory, end, &(string + length as u64).to_le_bytes())?;
    }
    Ok(value.unwrap_or(0))
}
