//! Watches the loads and stores of one turn. They go to the race finder and, while the thread is
//! being stepped through, to the narration.

use super::{Access, RaceFinder, Rival};
use crate::clock::VectorClock;
use lockstep_cc::ir::Scalar;
use lockstep_vm::fault::{Fault, Limit, MemoryAccess, Outcome, Touch};
use lockstep_vm::host::{Bytes, Watcher};
use lockstep_vm::image::{Code, Image, Opcode};
use lockstep_vm::interpreter::Thread;
use lockstep_vm::memory::{Memory, Origin, number_of, offset_of};

const MOST_NOTED: usize = 8;
const LARGEST_SCALAR_BYTES: u32 = 8;

/// A load or a store that is kept for the narration.
#[derive(Clone, Copy)]
pub struct NotedAccess {
    pub access: MemoryAccess,
    pub scalar: Scalar,
    /// The value that was there afterwards.
    pub bits: u64,
}

impl NotedAccess {
    fn is_read_of(&self, bytes: Bytes) -> bool {
        !self.access.write
            && number_of(self.access.pointer) == number_of(bytes.pointer)
            && self.access.offset == i64::from(bytes.offset)
    }

    /// The value that is there now, unless the memory can no longer be read.
    pub(crate) fn bits_in(&self, memory: &Memory) -> Option<u64> {
        let pointer = self.access.pointer;
        let displacement = self.access.offset - offset_of(pointer);
        let read = memory.access_at(pointer, displacement, self.access.size, false);
        let address = memory.check(&read, u8::MAX, 0).ok()?;
        Some(memory.pages.read_any(address, self.scalar.size()).bits)
    }
}

pub struct Watch<'a> {
    pub image: &'a Image,
    /// The race finder, unless nothing could race now or the checks are off.
    pub races: Option<&'a mut RaceFinder>,
    pub clock: &'a VectorClock,
    /// What all the accesses have in common: the thread, its epoch, and whether they are atomic.
    pub template: Access,
    /// Where accesses are noted, while the thread is being stepped through among others.
    pub noted: Option<&'a mut Vec<NotedAccess>>,
    /// The turn has ended between this read and the write that follows from it.
    pub unfinished_update: Option<NotedAccess>,
    /// An access can raise only one fault. Any others that it causes are left here.
    pub faults: Vec<Fault>,
}

impl Watcher for Watch<'_> {
    const THREADS: bool = true;

    #[inline(always)]
    fn touch(&mut self, memory: &Memory, thread: &Thread<1>, bytes: Bytes, write: bool) -> Outcome {
        let access = self.access_by(thread, write);
        // A closure here would cost a call for each access.
        let is_dealt_with = match (&self.noted, &mut self.races) {
            (Some(_), _) => false,
            (None, Some(races)) => races.record_from_cache(bytes, access),
            (None, None) => true,
        };
        if is_dealt_with {
            Ok(())
        } else {
            self.examine(memory, thread, bytes, write)
        }
    }

    /// Makes two steps of `x++`, so that another thread can come between the read and the write.
    fn ends_step_before(&mut self, _: &Memory, thread: &Thread<1>, code: &Code) -> bool {
        if !is_store(code.op) || self.template.atomic {
            return false;
        }
        let Some(noted) = &self.noted else {
            return false;
        };
        let target = Bytes::of(thread, code, 0);
        self.unfinished_update = noted.iter().find(|read| read.is_read_of(target)).copied();
        self.unfinished_update.is_some()
    }
}

impl Watch<'_> {
    /// The access that the instruction which has just run makes.
    #[inline(always)]
    fn access_by(&self, thread: &Thread<1>, write: bool) -> Access {
        Access {
            write,
            pc: thread.pc - 1,
            ..self.template
        }
    }

    /// The slow path, for an access that has to be noted or that the cache knows nothing of.
    #[inline(never)]
    fn examine(
        &mut self,
        memory: &Memory,
        thread: &Thread<1>,
        bytes: Bytes,
        write: bool,
    ) -> Outcome {
        if bytes.size == 0 {
            return Ok(());
        }
        let Some(object) = memory.object(bytes.pointer) else {
            return Ok(());
        };
        let image = self.image;
        let access = self.access_by(thread, write);
        if let Some(noted) = &mut self.noted
            && noted.len() < MOST_NOTED
            && let Some(scalar) = users_scalar(image, access.pc, bytes)
        {
            let address = object.start + bytes.offset;
            noted.push(NotedAccess {
                access: describe(memory, bytes, write),
                scalar,
                bits: memory.pages.read_any(address, bytes.size).bits,
            });
        }

        let Some(races) = &mut self.races else {
            return Ok(());
        };
        // A real library guards its own variables, such as `cout`.
        if let Origin::Global(index) = object.origin
            && image.program.globals[index as usize].pos.in_library()
        {
            return Ok(());
        }
        let user_pc = thread.in_user_code(image, access.pc, thread.frame).pc;
        for rival in races.record(bytes, object.size, access, user_pc, self.clock) {
            self.faults.push(race(image, memory, bytes, access, rival));
        }
        if races.is_past_limit(memory) {
            self.faults.push(Fault::Limit(Limit::RaceHistory));
        }
        match self.faults.pop() {
            Some(fault) => Err(fault.into()),
            None => Ok(()),
        }
    }
}

fn is_store(op: Opcode) -> bool {
    (Opcode::Store1 as u8..=Opcode::Store8 as u8).contains(&(op as u8))
}

fn is_load_or_store(op: Opcode) -> bool {
    (Opcode::Load1 as u8..=Opcode::Store8 as u8).contains(&(op as u8))
}

/// The type of the value, if the instruction is a plain load or store in the user's own code.
fn users_scalar(image: &Image, pc: u32, bytes: Bytes) -> Option<Scalar> {
    let code = &image.code[pc as usize];
    let is_plain = code.scalar.size() == bytes.size && is_load_or_store(code.op);
    if !is_plain || image.places[pc as usize].pos.in_library() {
        return None;
    }
    Some(code.scalar)
}

fn describe(memory: &Memory, bytes: Bytes, write: bool) -> MemoryAccess {
    let displacement = i64::from(bytes.offset) - offset_of(bytes.pointer);
    memory.access_at(bytes.pointer, displacement, bytes.size.into(), write)
}

fn race(image: &Image, memory: &Memory, mut bytes: Bytes, access: Access, rival: Rival) -> Fault {
    // A long access, such as a `memcpy`, is narrowed to the word at which the two meet.
    if bytes.size > LARGEST_SCALAR_BYTES {
        bytes.offset = rival.offset;
        bytes.size = 1 << (bytes.size | 4).trailing_zeros();
    }
    Fault::Race {
        access: describe(memory, bytes, access.write),
        touch: touch_of(access),
        other: rival.access.thread.into(),
        other_touch: touch_of(rival.access),
        other_pos: image.places[rival.access.pc as usize].pos,
    }
}

fn touch_of(access: Access) -> Touch {
    if !access.write {
        Touch::Read
    } else if access.atomic {
        Touch::Atomic
    } else {
        Touch::Write
    }
}
