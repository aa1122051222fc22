//! Watches one thread's turn: its accesses go to the race finder and, while it is stepped through, to the narration.

use super::clock::Clock;
use super::races::{Access, Races};
use lockstep_cc::ir::Scalar;
use lockstep_vm::fault::{Fault, Limit, MemoryAccess, Outcome, Touch};
use lockstep_vm::host::{Bytes, Watcher};
use lockstep_vm::image::{Code, Image, Opcode};
use lockstep_vm::interpreter::Thread;
use lockstep_vm::memory::{Memory, Origin, number_of, offset_of};
use lockstep_vm::shape::ThreadId;

const MOST_NOTED: usize = 8;

/// A load or a store, with the value that was there afterwards.
#[derive(Clone, Copy)]
pub struct Noted {
    pub spot: MemoryAccess,
    pub scalar: Scalar,
    pub bits: u64,
}

impl Noted {
    pub fn is_at(&self, pointer: u64, offset: i64) -> bool {
        (number_of(self.spot.pointer), self.spot.offset) == (number_of(pointer), offset)
    }

    pub(super) fn bits_in(&self, memory: &Memory) -> Option<u64> {
        let at = memory.check(
            &memory.access_at(
                self.spot.pointer,
                self.spot.offset - offset_of(self.spot.pointer),
                self.spot.size,
                false,
            ),
            u8::MAX,
            0,
        );
        at.ok()
            .map(|at| memory.pages.read_any(at, self.scalar.size()).0)
    }
}

pub(super) struct Watch<'a> {
    pub image: &'a Image,
    /// Unless nothing could race now.
    pub races: Option<&'a mut Races>,
    pub clock: &'a Clock,
    /// With no instruction yet.
    pub access: Access,
    /// While the thread is stepped through, among others.
    pub noted: Option<&'a mut Vec<Noted>>,
    /// The turn has ended between this read and the write that follows from it.
    pub half: Option<Noted>,
    /// Races after the first that one access makes.
    pub more: Vec<Fault>,
}

fn spot_of(memory: &Memory, bytes: Bytes, write: bool) -> MemoryAccess {
    memory.access_at(
        bytes.pointer,
        i64::from(bytes.offset) - offset_of(bytes.pointer),
        bytes.size.into(),
        write,
    )
}

fn touch_of(access: Access) -> Touch {
    match access {
        Access {
            atomic: true,
            write: true,
            ..
        } => Touch::Atomic,
        Access { write: true, .. } => Touch::Write,
        _ => Touch::Read,
    }
}

impl Watch<'_> {
    #[inline(never)]
    fn examine(
        &mut self,
        memory: &Memory,
        thread: &Thread<1>,
        bytes: Bytes,
        write: bool,
    ) -> Outcome {
        let Some(object) = memory.object(bytes.pointer).filter(|_| bytes.size > 0) else {
            return Ok(());
        };
        let (image, pc) = (self.image, thread.pc - 1);
        let code = &image.code[pc as usize];
        if let Some(noted) = self.noted.as_mut().filter(|noted| noted.len() < MOST_NOTED)
            && code.scalar.size() == bytes.size
            && (Opcode::Load1 as u8..=Opcode::Store8 as u8).contains(&(code.op as u8))
            && !image.places[pc as usize].pos.in_library()
        {
            let bits = memory
                .pages
                .read_any(object.start + bytes.offset, bytes.size)
                .0;
            noted.push(Noted {
                spot: spot_of(memory, bytes, write),
                scalar: code.scalar,
                bits,
            });
        }
        // A real library guards its own variables, such as `cout`.
        let is_librarys = matches!(object.origin, Origin::Global(index) if image.program.globals[index as usize].pos.in_library());
        let Some(races) = self.races.as_mut().filter(|_| !is_librarys) else {
            return Ok(());
        };
        let (access, own) = (
            Access {
                write,
                pc,
                ..self.access
            },
            thread.in_user_code(image, pc, thread.frame).pc,
        );
        for (rival, offset) in races.record(bytes, object.size, access, own, self.clock) {
            let size = if bytes.size > 8 {
                1 << (bytes.size | 4).trailing_zeros()
            } else {
                bytes.size
            };
            let offset = if bytes.size > 8 { offset } else { bytes.offset };
            self.more.push(Fault::Race {
                access: spot_of(
                    memory,
                    Bytes {
                        offset,
                        size,
                        ..bytes
                    },
                    write,
                ),
                touch: touch_of(access),
                other: ThreadId {
                    block: 0,
                    thread: rival.thread.into(),
                },
                other_touch: touch_of(rival),
                other_pos: image.places[rival.pc as usize].pos,
            });
        }
        self.more.extend(
            races
                .is_full(memory)
                .then_some(Fault::Limit(Limit::RaceHistory)),
        );
        self.more.pop().map_or(Ok(()), |fault| Err(fault.into()))
    }
}

impl Watcher for Watch<'_> {
    const THREADS: bool = true;

    #[inline(always)]
    fn touch(&mut self, memory: &Memory, thread: &Thread<1>, bytes: Bytes, write: bool) -> Outcome {
        let access = Access {
            write,
            pc: thread.pc - 1,
            ..self.access
        };
        // No closure here: it would be a call for each access.
        let routine = match (&self.noted, &mut self.races) {
            (Some(_), _) => false,
            (None, Some(races)) => races.is_routine(bytes, access),
            (None, None) => true,
        };
        if routine {
            Ok(())
        } else {
            self.examine(memory, thread, bytes, write)
        }
    }

    /// `x++` is two steps, so that another thread can come between them.
    fn ends_step_before(&mut self, _: &Memory, thread: &Thread<1>, code: &Code) -> bool {
        let is_store = (Opcode::Store1 as u8..=Opcode::Store8 as u8).contains(&(code.op as u8));
        let Some(noted) = self
            .noted
            .as_ref()
            .filter(|_| is_store && !self.access.atomic)
        else {
            return false;
        };
        let bytes = Bytes::of(thread, code, 0);
        self.half = noted
            .iter()
            .find(|read| !read.spot.write && read.is_at(bytes.pointer, bytes.offset.into()))
            .copied();
        self.half.is_some()
    }
}
