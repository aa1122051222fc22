//! How a process and its threads start and end: what `exec` and the C start-up code would do.

use super::recursion::Descent;
use super::{FastForward, Host, ROUNDS_STEPPED};
use crate::fault::{Fault, Outcome};
use crate::image::{Image, RoutineId};
use crate::interpreter::Thread;
use crate::libc::Caller;
use crate::memory::{HOST_READ, HOST_WRITE, Kind, Memory, Origin};
use lockstep_cc::ir::{FunctionId, Program, Side, Space, pointer_to};
use std::rc::Rc;

impl Host {
    /// Lays out the program's globals, and starts its main thread. The program must have a `main`.
    pub fn new(program: &Rc<Program>, arguments: &[String], memory: &mut Memory) -> Outcome<Self> {
        load_globals(program, memory)?;
        let image = Rc::new(Image::link(program, &entry_points(program), false));
        let mut host = Self {
            thread: Thread::new(&image),
            repeats: Rc::new(vec![0; image.code.len()]),
            image,
            root: 0,
            is_main_thread: true,
            arguments: arguments.into(),
            errno: None,
            patience: ROUNDS_STEPPED,
            fast_forward: None,
            statement: None,
            fast_forwarded: false,
            budget: 0,
            has_begun_statement: false,
            descent: Descent::default(),
            instructions: 0,
            status: None,
            returned: None,
        };
        host.start_root(0, memory)?;
        Ok(host)
    }

    /// Makes another thread of the same process, which is yet to be given a function.
    pub fn sibling(&self) -> Self {
        Self {
            image: self.image.clone(),
            thread: Thread::new(&self.image),
            arguments: self.arguments.clone(),
            repeats: Rc::new(vec![0; self.image.code.len()]),
            errno: None,
            instructions: 0,
            descent: Descent::default(),
            ..*self
        }
    }

    /// Makes this a thread that runs one function, and stops there with [`Self::returned`].
    pub fn run_function(
        &mut self,
        pointer: u64,
        argument: u64,
        fast_forwards: bool,
        memory: &mut Memory,
    ) -> Outcome {
        let routine = FunctionId::at(pointer)
            .and_then(|function| self.image.routine_of(function))
            .ok_or(Fault::NotFunction)?;
        // A call of `exit` in such a thread goes past the last root, and so ends it.
        self.root = self.last_root();
        self.is_main_thread = false;
        self.fast_forward = fast_forwards.then_some(FastForward::ENDLESS);
        self.statement = None;
        self.returned = None;
        self.descent = Descent::default();
        self.thread.begin(&self.image, routine, 1, memory)?;
        if let Some(&parameter) = self.image.routine(routine).parameters.first() {
            self.thread.set(parameter, 0, argument);
        }
        Ok(())
    }

    fn main_root(&self) -> usize {
        self.image.program.initializers.len()
    }

    fn last_root(&self) -> usize {
        self.main_root() + self.image.program.finalizers.len()
    }

    /// Ends the process as `_exit` does, with no finaliser.
    pub(super) fn exit_at_once(&mut self, status: i32, memory: &mut Memory) -> Outcome {
        self.status = Some(status);
        self.start_root(self.last_root() + 1, memory)
    }

    pub fn is_in_main(&self) -> bool {
        self.root == self.main_root()
    }

    pub fn has_ended(&self) -> bool {
        self.root > self.last_root()
    }

    /// Goes on to the finalisers that have not yet run.
    pub fn exit(&mut self, status: i32, memory: &mut Memory) -> Outcome {
        self.status = Some(status);
        self.start_root(self.root.max(self.main_root()) + 1, memory)
    }

    pub(super) fn start_root(&mut self, root: usize, memory: &mut Memory) -> Outcome {
        self.root = root;
        self.fast_forward = None;
        if self.has_ended() {
            return Ok(());
        }
        let routine = RoutineId(root as u32);
        self.thread.begin(&self.image, routine, 1, memory)?;
        if self.is_in_main() {
            protect_globals(&self.image.program, memory);
            let argc = self.arguments.len() as u64;
            let argv = store_arguments(&self.arguments, memory)?;
            for (&parameter, value) in self
                .image
                .routine(routine)
                .parameters
                .iter()
                .zip([argc, argv])
            {
                self.thread.set(parameter, 0, value);
            }
        }
        Ok(())
    }
}

/// Returns the roots, and then every function that might be given to a new thread.
fn entry_points(program: &Program) -> Vec<FunctionId> {
    let mut functions = program.initializers.clone();
    functions.extend(program.main);
    functions.extend(&program.finalizers);
    for (index, function) in (0..).zip(&program.functions) {
        if function.address_taken && function.side == Side::Host && !function.blocks.is_empty() {
            functions.push(index);
        }
    }
    functions.into_iter().map(FunctionId).collect()
}

/// Gives each global its object. Until `main` starts the host may write them all, so that the
/// initialisers can.
fn load_globals(program: &Program, memory: &mut Memory) -> Outcome {
    for (index, global) in (0..).zip(&program.globals) {
        let kind = match global.space {
            Space::Host => Kind::Static,
            Space::Literal => Kind::Literal,
            Space::Device => Kind::Device,
            Space::Constant => Kind::Constant,
            Space::Managed => Kind::Managed,
            Space::Shared | Space::DynamicShared => Kind::Shared,
        };
        // Each block of a launch brings its own shared memory.
        let size = if kind == Kind::Shared {
            0
        } else {
            global.size.into()
        };
        let pointer = memory.allocate(size, kind, Origin::Global(index))?;
        if let Some(object) = memory.object_mut(pointer) {
            object.rights |= HOST_READ | HOST_WRITE;
        }
        Caller::HOST.fill(memory, pointer, size, Some(0))?;
        Caller::HOST.write(memory, pointer, &global.bytes)?;
    }
    Ok(())
}

fn protect_globals(program: &Program, memory: &mut Memory) {
    for number in 1..=program.globals.len() as u32 {
        if let Some(object) = memory.object_mut(pointer_to(number)) {
            object.rights = object.kind.rights();
        }
    }
}

/// Returns `argv`: a table of pointers to strings, which ends with a null pointer.
fn store_arguments(arguments: &[String], memory: &mut Memory) -> Outcome<u64> {
    let mut table = Vec::new();
    for argument in arguments {
        let string = store(&[argument.as_bytes(), b"\0"].concat(), memory)?;
        table.extend(string.to_le_bytes());
    }
    table.extend(0_u64.to_le_bytes());
    store(&table, memory)
}

fn store(bytes: &[u8], memory: &mut Memory) -> Outcome<u64> {
    let pointer = memory.allocate(bytes.len() as u64, Kind::Static, Origin::Unknown)?;
    Caller::HOST.write(memory, pointer, bytes)?;
    Ok(pointer)
}
