//! Counts scalar and vector operations, by the function that `main` called.
//!
//! Our compiler keeps every vector in memory, where a real one would keep it in a register. So the
//! instructions that only move vectors between local variables are free, and the counts come out
//! close to those of optimised code.

use super::bindings::Bindings;
use super::intrinsic::Work;
use lockstep_cc::ir::Scalar;
use lockstep_vm::host::Watcher;
use lockstep_vm::image::{Code, Image, Opcode, RoutineId, Service, Value};
use std::rc::Rc;

#[derive(Clone, Copy)]
enum Cost {
    Free,
    Scalar,
    Vector,
}

#[derive(Clone, Copy, Default)]
pub struct Operations {
    pub scalar: u64,
    pub vector: u64,
}

impl Operations {
    pub fn total(self) -> u64 {
        self.scalar + self.vector
    }
}

/// How one instruction is counted.
#[derive(Clone, Copy)]
struct Charge {
    cost: Cost,
    /// The user's routine that it is in. The library's instructions are charged to their caller.
    routine: Option<RoutineId>,
}

#[derive(Clone)]
pub struct Counter {
    /// The charge of each of the image's instructions.
    charges: Rc<[Charge]>,
    main: RoutineId,
    /// The routine that is being charged.
    owner: RoutineId,
    /// The thread that is running.
    thread: usize,
    /// The routine that each of the other threads was charging when it last ran.
    owners: Vec<RoutineId>,
    /// The free instructions since the host last asked.
    free: u64,
    /// The operations of each routine, with all that it calls. `main` has only its own.
    pub by_routine: Vec<Operations>,
}

impl Counter {
    pub fn new(image: &Image, intrinsics: &Bindings) -> Self {
        let charge = |pc| Charge {
            cost: cost(image, intrinsics, pc),
            routine: users_routine(image, pc),
        };
        let main = RoutineId(image.program.initializers.len() as u32);
        Self {
            charges: (0..image.code.len() as u32).map(charge).collect(),
            main,
            owner: main,
            thread: 0,
            owners: vec![main],
            free: 0,
            by_routine: vec![Operations::default(); image.routines.len()],
        }
    }

    /// A thread that the running one starts charges the same routine as it does.
    pub fn start_thread(&mut self, child: usize) {
        if self.owners.len() <= child {
            self.owners.resize(child + 1, self.main);
        }
        self.owners[child] = self.owner;
    }

    pub fn switch_to(&mut self, thread: usize) {
        self.owners[self.thread] = self.owner;
        self.owner = self.owners[thread];
        self.thread = thread;
    }

    pub fn all(&self) -> Operations {
        let mut all = Operations::default();
        for own in &self.by_routine {
            all.scalar += own.scalar;
            all.vector += own.vector;
        }
        all
    }
}

/// Returns the routine that an instruction is in, if the user wrote it. An initialiser has no name.
fn users_routine(image: &Image, pc: u32) -> Option<RoutineId> {
    let routine = image.routine_at(pc);
    let function = image.function(routine);
    if function.pos.in_library() || function.name.is_empty() {
        return None;
    }
    Some(routine)
}

fn cost(image: &Image, intrinsics: &Bindings, pc: u32) -> Cost {
    let code = &image.code[pc as usize];
    let slots = &image.routine(image.routine_at(pc)).slots;
    let is_local = |register| {
        slots
            .binary_search_by_key(&register, |slot| slot.pointer)
            .is_ok()
    };
    match code.op {
        Opcode::Forget | Opcode::Require => Cost::Free,
        Opcode::Address if is_local(code.a) && code.b == 0 && code.y == 0 => Cost::Free,
        Opcode::Address if is_operand(image, pc) => Cost::Free,
        Opcode::Copy if code.fits_in_vector() && is_local(code.a) && is_local(code.b) => Cost::Free,
        Opcode::Copy if code.is_vector_move() => Cost::Vector,
        _ if is_intrinsic(image, code) => match intrinsics.of_call(image, code.x) {
            Some(id) if intrinsics[id].work == Work::Cast => Cost::Free,
            _ => Cost::Vector,
        },
        _ => Cost::Scalar,
    }
}

fn is_intrinsic(image: &Image, code: &Code) -> bool {
    image.service_of(code) == Some(Service::Intrinsic)
}

/// Whether the address that this instruction works out goes straight into an intrinsic. A scalar
/// access has its address for nothing, so a vector one must too.
fn is_operand(image: &Image, pc: u32) -> bool {
    const MOST_OPERANDS: usize = 4;
    let address = Value::new(image.code[pc as usize].d, Scalar::U64);
    let mut following = image.code[pc as usize..].iter().take(MOST_OPERANDS);
    let Some(next) = following.find(|code| code.op != Opcode::Address) else {
        return false;
    };
    if !is_intrinsic(image, next) {
        return false;
    }
    let arguments = &image.calls[next.x as usize].arguments;
    arguments.iter().any(|own| own.is_same_register(address))
}

impl Watcher for Counter {
    const VECTORS: bool = true;

    #[inline(always)]
    fn issue(&mut self, pc: u32) {
        let Charge { cost, routine } = self.charges[pc as usize];
        // The owner changes only on the way out of `main`, and on the way back.
        if let Some(routine) = routine
            && (routine == self.main || self.owner == self.main)
        {
            self.owner = routine;
        }
        let own = &mut self.by_routine[self.owner.index()];
        match cost {
            Cost::Free => self.free += 1,
            Cost::Scalar => own.scalar += 1,
            Cost::Vector => own.vector += 1,
        }
    }

    fn take_free(&mut self) -> u64 {
        std::mem::take(&mut self.free)
    }
}
