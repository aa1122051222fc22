//! A host thread's view of memory, and whatever watches it.

use super::FastForward;
use crate::fault::{Fault, MemoryAccess, Misuse, Outcome};
use crate::image::{Code, Image, Value, opcode};
use crate::interpreter::{self, Event, Thread, World, extended};
use crate::memory::{Contents, HOST_READ, HOST_WRITE, Memory, offset_of};
use crate::watch;

/// `size` bytes, `offset` into the object that `pointer` names.
#[derive(Clone, Copy)]
pub struct Bytes {
    pub pointer: u64,
    pub offset: u32,
    pub size: u32,
}

impl Bytes {
    pub fn at(pointer: u64, size: u64) -> Self {
        Self {
            pointer,
            offset: offset_of(pointer) as u32,
            size: size as u32,
        }
    }

    /// What a load or a store is about to touch.
    #[inline(always)]
    pub fn of(thread: &Thread<1>, code: &Code, size: u32) -> Self {
        let pointer = thread.wide[code.a as usize][0];
        let offset = offset_of(pointer) + code.displacement(thread.narrow[code.b as usize][0]);
        Self {
            pointer,
            offset: offset as u32,
            size,
        }
    }
}

/// Lets a machine see each of the host's instructions. `()` sees nothing, at no cost.
pub trait Watcher {
    /// Whether the host has vector registers. If so, moving a small struct takes no time, but it
    /// must be aligned.
    const VECTORS: bool = false;

    /// Whether this is one of several threads. If so, its accesses are shown to [`Self::touch`],
    /// and its clocks are the runtime's.
    const THREADS: bool = false;

    /// Called before each instruction.
    fn issue(&mut self, _pc: u32) {}

    /// Called once an access has been made.
    #[inline(always)]
    fn touch(
        &mut self,
        _memory: &Memory,
        _thread: &Thread<1>,
        _bytes: Bytes,
        _write: bool,
    ) -> Outcome {
        Ok(())
    }

    /// Asked before each instruction, unless the thread is fast-forwarding.
    fn ends_step_before(&mut self, _memory: &Memory, _thread: &Thread<1>, _code: &Code) -> bool {
        false
    }

    /// How many of the instructions since the last call took no time.
    fn take_free(&mut self) -> u64 {
        0
    }
}

impl Watcher for () {}

pub(super) struct Access<'a, W> {
    pub watcher: &'a mut W,
    pub memory: &'a mut Memory,
    pub checks: bool,
    pub fast_forward: FastForward,
}

#[inline(always)]
pub(super) fn run<W: Watcher>(
    thread: &mut Thread<1>,
    image: &Image,
    access: &mut Access<W>,
    budget: &mut u32,
) -> Outcome<Event> {
    if thread.watch.is_some() {
        return watch::run(thread, image, access, budget, interpret);
    }
    interpret(thread, image, access, budget)
}

/// The one copy of the interpreter's loop for each kind of watcher.
#[inline(never)]
fn interpret<W: Watcher>(
    thread: &mut Thread<1>,
    image: &Image,
    access: &mut Access<W>,
    budget: &mut u32,
) -> Outcome<Event> {
    interpreter::run(thread, image, access, budget)
}

impl<W: Watcher> Access<'_, W> {
    /// The fast path: returns where an aligned access is in the pages, if nothing at all is wrong
    /// with it.
    #[inline(always)]
    fn fast_address<const SIZE: usize>(
        &self,
        thread: &Thread<1>,
        code: &Code,
        right: u8,
    ) -> Option<u32> {
        let pointer = thread.wide[code.a as usize][0];
        let displacement = code.displacement(thread.narrow[code.b as usize][0]);
        let offset = (offset_of(pointer) + displacement) as u64;
        let object = self.memory.object(pointer)?;
        let is_fine = object.rights & right != 0
            && offset < object.size.into()
            && offset as u32 + SIZE as u32 <= object.size
            && offset.is_multiple_of(SIZE as u64);
        if !is_fine {
            return None;
        }
        Some(object.start + offset as u32)
    }

    /// The slow path, which allows any alignment and finds out what is wrong, if anything is.
    #[cold]
    fn slow_access(&mut self, thread: &mut Thread<1>, code: &Code, write: bool) -> Outcome {
        let size = code.scalar.size();
        let pointer = thread.wide[code.a as usize][0];
        let displacement = code.displacement(thread.narrow[code.b as usize][0]);
        let access = MemoryAccess {
            stride: size.max(code.x),
            ..self
                .memory
                .access_at(pointer, displacement, size.into(), write)
        };
        let right = if write { HOST_WRITE } else { HOST_READ };
        let at = self.memory.reach(access, right, 0)?;

        let bytes = Bytes::of(thread, code, size);
        let value = Value::new(code.d, code.scalar);
        let Contents {
            bits,
            is_set: was_set,
        } = self.memory.pages.read_any(at, size);
        if write {
            let stored = thread.get(value, 0).to_le_bytes();
            self.memory.pages.write_bytes(at, &stored[..size as usize]);
        } else {
            let loaded = extended::<2>(extended::<1>(bits, code.scalar), code.scalar);
            thread.set(value, 0, loaded);
        }
        self.watcher.touch(self.memory, thread, bytes, write)?;

        if !self.checks {
            return Ok(());
        }
        if self.memory.is_in_flight(&access) {
            return Err(Fault::Memory(Misuse::InFlight, access).into());
        }
        if !write && !was_set && code.flags & opcode::UNCHECKED == 0 {
            return Err(Fault::Memory(Misuse::Unset, access).into());
        }
        Ok(())
    }
}

impl<W: Watcher> World<1> for Access<'_, W> {
    #[inline(always)]
    fn issue(&mut self, pc: u32, _: &Code, _: u32) {
        self.watcher.issue(pc);
    }

    fn memory(&mut self) -> &mut Memory {
        self.memory
    }

    #[inline(always)]
    fn load<const SIZE: usize>(&mut self, thread: &mut Thread<1>, code: &Code) -> Outcome {
        let bytes = Bytes::of(thread, code, SIZE as u32);
        let at = self.fast_address::<SIZE>(thread, code, HOST_READ);
        let Some(Contents { bits, is_set: true }) =
            at.map(|at| self.memory.pages.page(at).read::<SIZE>(at))
        else {
            return self.slow_access(thread, code, false);
        };
        if SIZE == 8 {
            thread.wide[code.d as usize][0] = bits;
        } else {
            thread.narrow[code.d as usize][0] = extended::<SIZE>(bits, code.scalar) as u32;
        }
        self.watcher.touch(self.memory, thread, bytes, false)
    }

    #[inline(always)]
    fn store<const SIZE: usize>(&mut self, thread: &mut Thread<1>, code: &Code) -> Outcome {
        let Some(at) = self.fast_address::<SIZE>(thread, code, HOST_WRITE) else {
            return self.slow_access(thread, code, true);
        };
        let bits = if SIZE == 8 {
            thread.wide[code.d as usize][0]
        } else {
            thread.narrow[code.d as usize][0].into()
        };
        self.memory.pages.write::<SIZE>(at, bits);
        let bytes = Bytes::of(thread, code, SIZE as u32);
        self.watcher.touch(self.memory, thread, bytes, true)
    }

    #[inline(always)]
    fn pauses_at(&self, frame: u32, pc: u32) -> bool {
        self.fast_forward.is_over_at(frame, pc)
    }
}
