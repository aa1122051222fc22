//! Counts operations, by the function that `main` called.

use super::bindings::Bindings;
use super::intrinsic::Work;
use lockstep_vm::host::Watcher;
use lockstep_vm::image::{Code, Image, Opcode, Service, Value};
use std::rc::Rc;

#[derive(Clone, Copy)]
enum Cost {
    /// Keeping vectors in memory, where a real compiler would keep them in registers.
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

#[derive(Clone)]
pub struct Counter {
    /// For each instruction, its cost and its routine. The library's have no routine of their own.
    costs: Rc<[(Cost, Option<u32>)]>,
    main: u32,
    /// The routine that is being charged.
    owner: u32,
    free: u64,
    /// For each routine, with all that it calls. `main` has only its own.
    pub by_routine: Vec<Operations>,
}

impl Counter {
    pub(super) fn new(image: &Image, intrinsics: &Bindings) -> Self {
        let cost = |(pc, code): (u32, &Code)| {
            let routine = image.routine_at(pc) as u32;
            let slots = &image.routines[routine as usize].slots;
            let is_slot =
                |register: u32| slots.binary_search_by_key(&register, |slot| slot.1).is_ok();
            let cost = match code.op {
                Opcode::Forget | Opcode::Require => Cost::Free,
                Opcode::Address if is_slot(code.a) && (code.b, code.y) == (0, 0) => Cost::Free,
                Opcode::Address if is_operand(image, pc) => Cost::Free,
                Opcode::Copy if code.x <= 32 && is_slot(code.a) && is_slot(code.b) => Cost::Free,
                Opcode::Copy if code.x <= 32 && code.y >= 16 => Cost::Vector,
                _ if image.service_of(code) == Some(Service::Intrinsic) => {
                    match intrinsics.of_call(image, code.x) {
                        Some(id) if intrinsics[id].work == Work::Cast => Cost::Free,
                        _ => Cost::Vector,
                    }
                }
                _ => Cost::Scalar,
            };
            (
                cost,
                Some(routine).filter(|_| {
                    !image.function(routine).pos.in_library()
                        && !image.function(routine).name.is_empty()
                }),
            )
        };
        let main = image.program.initializers.len() as u32;
        let by_routine = vec![Operations::default(); image.routines.len()];
        Self {
            costs: (0..).zip(&image.code).map(cost).collect(),
            main,
            owner: main,
            free: 0,
            by_routine,
        }
    }

    pub fn all(&self) -> Operations {
        let sum = |part: fn(&Operations) -> u64| self.by_routine.iter().map(part).sum();
        Operations {
            scalar: sum(|own| own.scalar),
            vector: sum(|own| own.vector),
        }
    }
}

/// The address that this instruction works out goes straight into an intrinsic. A scalar access has its address for
/// nothing, so a vector one must too.
fn is_operand(image: &Image, pc: u32) -> bool {
    let is_it = |argument: &Value| {
        argument.scalar.is_wide() && argument.register == image.code[pc as usize].d
    };
    let next = image.code[pc as usize..]
        .iter()
        .take(4)
        .find(|code| code.op != Opcode::Address);
    next.is_some_and(|call| {
        image.service_of(call) == Some(Service::Intrinsic)
            && image.calls[call.x as usize].arguments.iter().any(is_it)
    })
}

impl Watcher for Counter {
    const VECTORS: bool = true;

    #[inline(always)]
    fn issue(&mut self, pc: u32) {
        let (cost, routine) = self.costs[pc as usize];
        if let Some(routine) = routine
            && (routine == self.main || self.owner == self.main)
        {
            self.owner = routine;
        }
        let own = &mut self.by_routine[self.owner as usize];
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
