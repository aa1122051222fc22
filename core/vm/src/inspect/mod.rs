//! Looks at a thread's variables, for showing them and for naming memory in reports.

mod activations;
mod names;

pub use activations::{Activation, Local, Viewpoint};
pub use names::{Named, declared_name, name_of};

use crate::image::{Image, RoutineId, Statement, Value};
use crate::interpreter::{Frame, Thread};
use crate::memory::{ANY_RIGHT, Contents, Memory};
use crate::watch::Writes;
use lockstep_cc::arithmetic::converted;
use lockstep_cc::ir::{Home, Program, Register, Scalar, Variable, pointer_to};

/// Where a variable's value is to be found.
#[derive(Clone, Copy)]
pub enum Whereabouts {
    /// It is in a register, which has these bits. There are none if it has no value yet.
    Bits(Option<u64>),
    /// It is at this pointer, as this lane sees it.
    Memory { pointer: u64, lane: usize },
}

impl Whereabouts {
    /// A place in memory that is not one lane's own, so that the first lane can stand for all.
    pub fn at(pointer: u64) -> Self {
        Self::Memory { pointer, lane: 0 }
    }

    /// Reads the scalar that starts `offset` bytes in, if it is there and has been set.
    pub fn read(self, memory: &Memory, offset: u32, scalar: Scalar) -> Option<u64> {
        let (pointer, lane) = match self {
            Self::Bits(bits) => return bits,
            Self::Memory { pointer, lane } => (pointer, lane),
        };
        let access = memory.access_at(pointer, offset.into(), scalar.size().into(), false);
        let at = memory.check(&access, ANY_RIGHT, lane).ok()?;
        let Contents { bits, is_set } = memory.pages.read_any(at, scalar.size());
        if !is_set {
            return None;
        }
        if scalar.size() < 4 {
            return Some(converted(Scalar::U32, scalar, bits));
        }
        Some(bits)
    }
}

/// A [`Thread`] of any number of lanes, as a debugger reads it.
pub trait CallStack {
    fn frames(&self) -> &[Frame];
    fn current(&self, value: Value, lane: usize) -> u64;
    fn saved(&self, image: &Image, frame: u32, value: Value, lane: usize) -> u64;
    /// What has happened to the register that is watched, if one is.
    fn watched_writes(&self) -> Option<Writes>;
}

impl<const N: usize> CallStack for Thread<N> {
    fn frames(&self) -> &[Frame] {
        &self.frames
    }

    fn current(&self, value: Value, lane: usize) -> u64 {
        self.get(value, lane)
    }

    fn saved(&self, image: &Image, frame: u32, value: Value, lane: usize) -> u64 {
        Thread::saved(self, image, frame, value, lane)
    }

    fn watched_writes(&self) -> Option<Writes> {
        Some(self.watch.as_ref()?.writes)
    }
}

/// One lane's view of a routine that it is in.
struct RoutineView<'a> {
    thread: &'a dyn CallStack,
    image: &'a Image,
    routine: RoutineId,
    lane: usize,
    /// The recursive call that has put this one's registers aside, if there is one.
    saved_in: Option<u32>,
}

impl RoutineView<'_> {
    fn read(&self, value: Value) -> u64 {
        match self.saved_in {
            Some(frame) => self.thread.saved(self.image, frame, value, self.lane),
            None => self.thread.current(value, self.lane),
        }
    }

    /// Reads one of the routine's registers, as the compiler numbered them.
    fn register(&self, register: Register) -> u64 {
        self.read(self.image.value_of(self.routine, register))
    }

    fn home(&self, home: Home) -> Whereabouts {
        match home {
            Home::Register {
                flag: Some(flag), ..
            } if self.register(flag) == 0 => Whereabouts::Bits(None),
            Home::Register { value, .. } => Whereabouts::Bits(Some(self.register(value))),
            Home::Slot(slot) => {
                let routine = self.image.routine(self.routine);
                let Some(position) = routine.position_of(slot) else {
                    return Whereabouts::Bits(None);
                };
                Whereabouts::Memory {
                    pointer: self.read(Value::new(routine.slots[position].pointer, Scalar::U64)),
                    lane: self.lane,
                }
            }
        }
    }

    fn locate(&self, variable: &Variable, memory: &Memory) -> Whereabouts {
        let home = self.home(variable.home);
        if !variable.indirect {
            return home;
        }
        match home.read(memory, 0, Scalar::U64) {
            Some(pointer) => Whereabouts::Memory {
                pointer,
                lane: self.lane,
            },
            None => Whereabouts::Bits(None),
        }
    }
}

/// The point from which variables are looked for: a statement, in one frame of the call stack.
#[derive(Clone, Copy)]
pub struct Scope {
    pub frame: u32,
    pub statement: u32,
}

/// Returns the variables that are in scope, outermost first.
pub fn variables<'a, const N: usize>(
    thread: &Thread<N>,
    image: &'a Image,
    memory: &Memory,
    Scope { frame, statement }: Scope,
    lane: usize,
) -> Vec<(&'a Variable, Whereabouts)> {
    let Some(frame) = thread.frames.get(frame as usize) else {
        return Vec::new();
    };
    let routine = frame.routine;
    let view = RoutineView {
        thread,
        image,
        routine,
        lane,
        saved_in: None,
    };
    let statement = image.statements.get(statement as usize);
    let local = statement.map_or(0, |statement| statement.local);
    let is_shown = |variable: &&Variable| {
        variable.statements.contains(&local) && !variable.name.starts_with("__")
    };
    let shown = image.function(routine).variables.iter().filter(is_shown);
    shown
        .map(|variable| (variable, view.locate(variable, memory)))
        .collect()
}

/// Finds the user's global variable of this name.
pub fn global(program: &Program, name: &str) -> Option<Whereabouts> {
    let mut globals = program.globals.iter();
    let index = globals.position(|global| &*global.name == name && !global.pos.in_library())?;
    // Object 0 is what a null pointer names, and the globals follow it.
    Some(Whereabouts::at(pointer_to(index as u32 + 1)))
}

/// Whether the statement assigns the variable. This is known only for a variable in a register.
pub fn assigns(image: &Image, statement: u32, variable: &Variable) -> bool {
    let Some(&Statement { routine, .. }) = image.statements.get(statement as usize) else {
        return false;
    };
    let Home::Register { value, .. } = variable.home else {
        return false;
    };
    if !is_among(variable, &image.function(routine).variables) {
        return false;
    }
    let register = image.value_of(routine, value);
    let writes_it = |result: Value| result.is_same_register(register);
    (image.routine(routine).entry as usize..image.code.len())
        .filter(|&pc| image.places[pc].statement == statement)
        .any(|pc| image.result_of(&image.code[pc]).is_some_and(writes_it))
}

fn is_among(variable: &Variable, variables: &[Variable]) -> bool {
    variables.iter().any(|other| std::ptr::eq(other, variable))
}
