//! A host thread's view of memory, and whatever watches it.

use super::has_left;
use crate::fault::{Fault, MemoryAccess, Misuse, Outcome};
use crate::image::{Code, Image, opcode};
use crate::interpreter::{self, Event, Thread, World, extended};
use crate::memory::{HOST_READ, HOST_WRITE, Memory, offset_of};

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

/// Sees each of the host's instructions. `()` sees nothing, at no cost.
pub trait Watcher {
    /// The host has vector registers: moving a small struct takes no time, but it must be aligned.
    const VECTORS: bool = false;

    /// It is one of several threads: its accesses are shown to [`Self::touch`], and its clocks are the runtime's.
    const THREADS: bool = false;

    fn issue(&mut self, _pc: u32) {}

    /// The access has been made.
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
    pub fast_forward: (u32, u32),
}

#[inline(never)]
pub(super) fn run<W: Watcher>(
    thread: &mut Thread<1>,
    image: &Image,
    access: &mut Access<W>,
    budget: &mut u32,
) -> Outcome<Event> {
    interpreter::run(thread, image, access, budget)
}

impl<W: Watcher> Access<'_, W> {
    /// Where an aligned access is in the pages, if nothing at all is wrong with it.
    #[inline(always)]
    fn quickly<const SIZE: usize>(
        &self,
        thread: &Thread<1>,
        code: &Code,
        right: u8,
    ) -> Option<u32> {
        let pointer = thread.wide[code.a as usize][0];
        let offset =
            (offset_of(pointer) + code.displacement(thread.narrow[code.b as usize][0])) as u64;
        let object = self.memory.object(pointer)?;
        let fine = object.rights & right != 0
            && offset < object.size.into()
            && offset as u32 + SIZE as u32 <= object.size;
        (fine && offset.is_multiple_of(SIZE as u64)).then(|| object.start + offset as u32)
    }

    /// The host may use any alignment.
    #[cold]
    fn slowly(&mut self, thread: &mut Thread<1>, code: &Code, write: bool) -> Outcome {
        let (size, value) = (
            code.scalar.size(),
            crate::image::Value {
                register: code.d,
                scalar: code.scalar,
            },
        );
        let delta = code.displacement(thread.narrow[code.b as usize][0]);
        let spot = MemoryAccess {
            stride: size.max(code.x),
            ..self
                .memory
                .spot(thread.wide[code.a as usize][0], delta, size.into(), write)
        };
        let at = self
            .memory
            .reach(spot, if write { HOST_WRITE } else { HOST_READ }, 0)?;
        let (bytes, (bits, set)) = (
            Bytes::of(thread, code, size),
            self.memory.pages.read_any(at, size),
        );
        match write {
            true => self
                .memory
                .pages
                .write_bytes(at, &thread.get(value, 0).to_le_bytes()[..size as usize]),
            false => thread.set(
                value,
                0,
                extended::<2>(extended::<1>(bits, code.scalar), code.scalar),
            ),
        }
        self.watcher.touch(self.memory, thread, bytes, write)?;
        match () {
            _ if !self.checks => Ok(()),
            _ if self.memory.is_in_flight(&spot) => {
                Err(Fault::Memory(Misuse::InFlight, spot).into())
            }
            _ if !set && !write && code.flags & opcode::UNCHECKED == 0 => {
                Err(Fault::Memory(Misuse::Unset, spot).into())
            }
            _ => Ok(()),
        }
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
        match self
            .quickly::<SIZE>(thread, code, HOST_READ)
            .map(|at| self.memory.pages.page(at).read::<SIZE>(at))
        {
            Some((bits, true)) if SIZE == 8 => thread.wide[code.d as usize][0] = bits,
            Some((bits, true)) => {
                thread.narrow[code.d as usize][0] = extended::<SIZE>(bits, code.scalar) as u32
            }
            _ => return self.slowly(thread, code, false),
        }
        self.watcher.touch(self.memory, thread, bytes, false)
    }

    #[inline(always)]
    fn store<const SIZE: usize>(&mut self, thread: &mut Thread<1>, code: &Code) -> Outcome {
        let Some(at) = self.quickly::<SIZE>(thread, code, HOST_WRITE) else {
            return self.slowly(thread, code, true);
        };
        let bits = if SIZE == 8 {
            thread.wide[code.d as usize][0]
        } else {
            thread.narrow[code.d as usize][0].into()
        };
        self.memory.pages.page_mut(at).write::<SIZE>(at, bits);
        self.watcher.touch(
            self.memory,
            thread,
            Bytes::of(thread, code, SIZE as u32),
            true,
        )
    }

    #[inline(always)]
    fn pauses_at(&self, frame: u32, pc: u32) -> bool {
        has_left(self.fast_forward, (frame, pc))
    }
}
