//! Tells a debugger whether a step wrote a variable that is kept in a register.
//!
//! The interpreter's loop knows nothing of this. A watched thread is given to it one instruction at
//! a time, and each is looked at from outside. Memory has a watch of its own, in its pages.

use crate::fault::Outcome;
use crate::image::{Code, Image, Opcode, RoutineId, Value};
use crate::interpreter::{Event, Thread, World};

/// What has happened to a place since a watch was put on it.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Writes {
    /// It began to exist. Whatever was written there before that does not count.
    pub created: bool,
    pub wrote: bool,
    /// All the writes, those before it was created too.
    pub count: u32,
}

impl Writes {
    pub(crate) fn create(&mut self) {
        self.created = true;
        self.wrote = false;
    }

    pub(crate) fn write(&mut self) {
        self.wrote = true;
        self.count = self.count.saturating_add(1);
    }
}

#[derive(Clone)]
pub struct RegisterWatch {
    pub(crate) routine: RoutineId,
    /// Which call of the routine it is. Any will do if the routine is not recursive.
    pub(crate) frame: Option<u32>,
    pub(crate) lane: usize,
    pub(crate) register: Value,
    /// The register that says whether the variable has been set, if it has one.
    pub(crate) flag: Option<u32>,
    pub(crate) is_parameter: bool,
    pub(crate) writes: Writes,
}

/// An instruction that has been run, and how the thread stood before it.
struct Issued {
    pc: u32,
    frame: u32,
    mask: u32,
    /// The frame that called that one, and the instruction with which it did.
    parent: u32,
    call: u32,
}

impl RegisterWatch {
    fn is_on(&self, frame: u32) -> bool {
        self.frame.is_none_or(|own| own == frame)
    }

    pub(crate) fn note_call(&mut self, routine: RoutineId, frame: u32) {
        if routine == self.routine && self.is_on(frame) {
            self.writes.create();
            if self.is_parameter {
                self.writes.write();
            }
        }
    }

    fn note(&mut self, image: &Image, issued: &Issued) {
        if issued.mask >> self.lane & 1 == 0 {
            return;
        }
        // A call's result arrives when the callee returns.
        let is_return = image.code[issued.pc as usize].op == Opcode::Return;
        let (frame, pc) = if is_return && issued.frame > 0 {
            (issued.parent, issued.call)
        } else {
            (issued.frame, issued.pc)
        };
        let result = image.result_of(&image.code[pc as usize]);
        if !self.is_on(frame) || !result.is_some_and(|own| own.is_same_register(self.register)) {
            return;
        }
        if self.is_declaration(image, pc as usize) {
            self.writes.create();
        } else {
            self.writes.write();
        }
    }

    /// A declaration with no value clears the variable's flag, and then its register.
    fn is_declaration(&self, image: &Image, pc: usize) -> bool {
        let Some(before) = image.code[..pc].last() else {
            return false;
        };
        before.op == Opcode::Move32 && Some(before.d) == self.flag && before.a == 0
    }
}

fn transfers_control(code: &Code) -> bool {
    matches!(code.op, Opcode::Jump | Opcode::Return) || code.op.as_branch().is_some()
}

/// Does just what `interpret` would, and keeps the thread's watch up to date.
#[cold]
#[inline(never)]
pub fn run<const N: usize, W: World<N>>(
    thread: &mut Thread<N>,
    image: &Image,
    world: &mut W,
    budget: &mut u32,
    interpret: impl Fn(&mut Thread<N>, &Image, &mut W, &mut u32) -> Outcome<Event>,
) -> Outcome<Event> {
    while *budget > 0 {
        let running = thread.frames[thread.frame as usize];
        let issued = Issued {
            pc: thread.pc,
            frame: thread.frame,
            mask: thread.mask,
            parent: running.parent,
            call: running.call,
        };
        let depth = thread.frames.len();
        let mut left = 1;
        let outcome = interpret(thread, image, world, &mut left);
        *budget -= 1 - left;

        let has_failed = matches!(&outcome, Err(raised) if raised.fault.is_fatal());
        match &mut thread.watch {
            Some(watch) if thread.frames.len() > depth => {
                watch.note_call(thread.frames[depth].routine, depth as u32)
            }
            Some(watch) if !has_failed => watch.note(image, &issued),
            _ => {}
        }
        let is_asked_to_pause = left > 0
            || transfers_control(&image.code[issued.pc as usize])
                && world.pauses_at(thread.frame, thread.pc);
        if is_asked_to_pause || !matches!(outcome, Ok(Event::Paused)) {
            return outcome;
        }
    }
    Ok(Event::Paused)
}
