//! The part of the C library that is not written in C.

mod call;
mod caller;
mod console;
mod digits;
mod errno;
mod extended;
mod files;
mod input;
mod math;
mod numbers;
mod numerals;
mod printf;
mod random;
mod scanf;
mod system;
mod text_calls;

pub use call::{Argument, Call};
pub use caller::Caller;
pub use console::{Console, MAX_OUTPUT_BYTES};
pub use errno::Errno;
pub use files::{Contents, Folder, MAX_FILE_BYTES, MAX_FILES, MissingFile};
pub use math::compute;
pub use printf::{Arguments, format, render};

use crate::fault::{Fault, Limit, Outcome};
use crate::image::Service;
use crate::memory::{Kind, Origin};
use errno::{Attempt, Failure};
use files::{Descriptors, Streams};
use random::Random;
use std::rc::Rc;
use system::System;

/// No machine grants this much, so `malloc` returns null. A smaller request that we cannot simulate
/// is a limit of ours, and stops the run.
pub const HOPELESS_BYTES: u64 = 1 << 37;
const EOF: u64 = -1_i64 as u64;
const MAX_EXIT_HANDLERS: usize = 1 << 16;
/// Sleeping stops the clock here, so that it cannot overflow.
const END_OF_TIME: u64 = 1 << 62;

// What some calls cost, in instructions.
const MALLOC_EFFORT: u64 = 20;
const BYTES_ALLOCATED_PER_EFFORT: u64 = 1024;
const BYTES_COPIED_PER_EFFORT: u64 = 8;

/// What a process has besides its memory and its threads.
#[derive(Clone, Default)]
pub struct Process {
    pub console: Console,
    /// A machine with several processes has one folder, and lends it to the one that runs.
    pub folder: Folder,
    pub system: System,
    descriptors: Descriptors,
    streams: Streams,
    random: Random,
    /// The functions that were given to `atexit`, and have not yet been run.
    exit_handlers: Rc<Vec<u64>>,
    /// The simulated time.
    pub nanoseconds: u64,
    /// The part of that time which `clock` does not count.
    slept: u64,
    pub stopwatch: Stopwatch,
    /// What the latest call has for its thread's `errno`.
    pub(crate) error: Option<Errno>,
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
    pub fn new(input: &[u8], folder: &Folder) -> Self {
        Self {
            console: Console::new(input),
            folder: folder.clone(),
            ..Self::default()
        }
    }

    /// Carries out a call and returns its result, or `None` if the service is not the C library's.
    pub fn call(&mut self, call: &mut Call) -> Outcome<Option<u64>> {
        if self.folder.census.is_none() {
            self.folder.census = Some(call.memory.pages.census.clone());
        }
        let families = [
            Self::memory_call,
            Self::process_call,
            Self::text_call,
            Self::stdio_call,
            Self::posix_call,
        ];
        for family in families {
            if let Some(result) = family(self, call)? {
                return Ok(Some(result));
            }
        }
        Ok(None)
    }

    /// If the attempt failed with an error, this sets `errno` and returns `failed`.
    fn result_of(&mut self, attempt: Attempt<u64>, failed: u64) -> Outcome<u64> {
        match attempt {
            Ok(result) => Ok(result),
            Err(Failure::Fault(raised)) => Err(raised),
            Err(Failure::Error(error)) => {
                self.error = Some(error);
                Ok(failed)
            }
        }
    }

    fn memory_call(&mut self, call: &mut Call) -> Outcome<Option<u64>> {
        let [first, second, third, _] = call.words();
        let result = match call.service {
            Service::ExtendedBinary
            | Service::ExtendedConvert
            | Service::ExtendedFrom
            | Service::ExtendedTo => extended::call(call)?,
            Service::Strlen => {
                let length = call.text(first)?.len() as u64;
                self.effort += length;
                length
            }
            Service::Malloc => self.malloc(first, second, call)?,
            Service::Calloc => self.calloc(first.saturating_mul(second), call)?,
            Service::Free => call.free(first).map(|()| 0)?,
            Service::Resize => call.memory.resize(first, second, (call.pos)()).unwrap_or(0),
            Service::AllocationSize => {
                let object = call.memory.object(first);
                object.map_or(0, |object| object.size.into())
            }
            Service::Memcpy => {
                Caller::HOST.copy(call.memory, first, second, third)?;
                self.effort += third / BYTES_COPIED_PER_EFFORT;
                first
            }
            Service::Memset => {
                Caller::HOST.fill(call.memory, first, third, Some(second as u8))?;
                self.effort += third / BYTES_COPIED_PER_EFFORT;
                first
            }
            _ => return Ok(None),
        };
        Ok(Some(result))
    }

    fn process_call(&mut self, call: &mut Call) -> Outcome<Option<u64>> {
        let [first, ..] = call.words();
        let string = || Caller::HOST.string(call.memory, first);
        let result = match call.service {
            Service::Rand => self.random.next().into(),
            Service::Srand => {
                self.random = Random::seeded(first as u32);
                0
            }
            Service::Entropy => self.system.entropy().into(),
            Service::ProcessNumber => self.system.number.into(),
            Service::Processors => self.system.processors.into(),
            Service::AtExit => {
                if self.exit_handlers.len() >= MAX_EXIT_HANDLERS {
                    return Err(Fault::Limit(Limit::Memory).into());
                }
                Rc::make_mut(&mut self.exit_handlers).push(first);
                0
            }
            Service::NextExitHandler => Rc::make_mut(&mut self.exit_handlers).pop().unwrap_or(0),
            Service::Abort => return Err(Fault::Aborted.into()),
            Service::AssertFail => return Err(Fault::Assertion(string()?).into()),
            Service::Throw => return Err(Fault::Thrown(string()?).into()),
            Service::Unsupported => return Err(Fault::Unsupported(string()?.into()).into()),
            Service::Now => self.read_time(),
            Service::WallTime => self.read_time() + self.system.start_time(),
            Service::Clock => {
                let busy = self.nanoseconds.saturating_sub(self.slept);
                (busy + self.system.start_time()) / 1000
            }
            Service::Wait => {
                let duration = ((first as i64).max(0) as u64).min(END_OF_TIME);
                self.slept = self.slept.saturating_add(duration);
                self.nanoseconds = self.nanoseconds.saturating_add(duration).min(END_OF_TIME);
                0
            }
            _ => return Ok(None),
        };
        Ok(Some(result))
    }

    fn read_time(&mut self) -> u64 {
        self.stopwatch.record(self.nanoseconds);
        self.nanoseconds
    }

    /// Returns a new block of the heap, or null.
    fn allocate(&mut self, size: u64, call: &mut Call) -> Outcome<u64> {
        if size >= HOPELESS_BYTES {
            self.effort += MALLOC_EFFORT;
            self.error = Some(Errno::NoMemory);
            return Ok(0);
        }
        let origin = Origin::Call((call.pos)());
        let pointer = call.memory.allocate(size, Kind::Heap, origin)?;
        self.effort += MALLOC_EFFORT + size / BYTES_ALLOCATED_PER_EFFORT;
        Ok(pointer)
    }

    fn malloc(&mut self, size: u64, alignment: u64, call: &mut Call) -> Outcome<u64> {
        let pointer = self.allocate(size, call)?;
        if let Some(object) = call.memory.object_mut(pointer) {
            object.aligned = alignment >= 32;
        }
        Ok(pointer)
    }

    fn calloc(&mut self, size: u64, call: &mut Call) -> Outcome<u64> {
        let pointer = self.allocate(size, call)?;
        if pointer != 0 {
            Caller::HOST.fill(call.memory, pointer, size, Some(0))?;
        }
        Ok(pointer)
    }
}
