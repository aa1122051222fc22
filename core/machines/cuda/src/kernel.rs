//! What is known of a kernel before it runs.

use super::escape::{self, Origins};
use lockstep_cc::ir::{Function, FunctionId, Program, Space};
use lockstep_vm::image::opcode::VOLATILE;
use lockstep_vm::image::{Image, Opcode, RoutineId, Service, pressure};
use std::rc::Rc;

/// For the thread's own number and the like, which the IR does not keep in registers.
const SPARE_REGISTERS: u32 = 3;
/// A local array or struct up to this size is supposed to be kept in registers.
const SMALL_LOCAL_BYTES: u32 = 128;

/// nvcc aligns shared arrays to this, and programs rely on it when they cast to `float4`.
const ARRAY_ALIGNMENT: u32 = 16;
/// Sizes of shared memory are capped here, far past any GPU's, so that their sums cannot overflow.
pub(super) const MOST_SHARED_BYTES: u32 = 1 << 30;

pub struct Kernel {
    pub function: FunctionId,
    pub image: Image,
    pub(super) shared: Vec<SharedVariable>,
    /// The bytes of static shared memory. Dynamic shared memory starts there.
    pub static_shared: u32,
    /// Our estimate of the registers that a thread needs.
    pub(super) registers: u32,
    /// What it might write through. Memory that no thread writes cannot race, and is not watched.
    pub(super) writes: Origins,
    /// In a kernel with a fence, volatile accesses are signals between threads, like atomics.
    pub(super) has_fence: bool,
    /// The statements whose reads are meant to be changed under them: those that poll a signal,
    /// and all those of a function that compares and swaps.
    pub(super) polling_statements: Vec<u32>,
}

/// A `__shared__` variable.
pub(super) struct SharedVariable {
    /// Its index among the program's globals.
    pub global: u32,
    /// Where it starts in a block's shared memory.
    pub offset: u32,
}

impl Kernel {
    pub fn new(program: &Rc<Program>, function: FunctionId) -> Self {
        let image = Image::link(program, &[function], true);
        let (shared, static_shared) = lay_out_shared(&image);
        let has_fence = image.uses(Service::Fence);
        Self {
            function,
            shared,
            static_shared,
            registers: estimate_registers(&image),
            writes: escape::written_through(&image),
            has_fence,
            polling_statements: polling_statements(&image, has_fence),
            image,
        }
    }

    pub fn source(&self) -> &Function {
        self.image.function(RoutineId::FIRST)
    }
}

/// Places the `__shared__` variables that the kernel uses. Also returns the static ones' size.
fn lay_out_shared(image: &Image) -> (Vec<SharedVariable>, u32) {
    let used = |space: Space| {
        let globals = (0..).zip(&image.program.globals);
        globals
            .filter(move |(index, global)| global.space == space && image.globals.contains(index))
    };
    let mut variables = Vec::new();
    let mut end = 0_u32;
    for (index, global) in used(Space::Shared) {
        let least_alignment = if global.size >= ARRAY_ALIGNMENT {
            ARRAY_ALIGNMENT
        } else {
            1
        };
        let offset = end.next_multiple_of(global.align.max(least_alignment));
        variables.push(SharedVariable {
            global: index,
            offset,
        });
        end = offset.saturating_add(global.size).min(MOST_SHARED_BYTES);
    }
    // All `extern __shared__` arrays start at the same place.
    for (index, _) in used(Space::DynamicShared) {
        end = end.next_multiple_of(ARRAY_ALIGNMENT);
        variables.push(SharedVariable {
            global: index,
            offset: end,
        });
    }
    (variables, end)
}

/// The kernel's own registers, and those of the hungriest function that it calls.
fn estimate_registers(image: &Image) -> u32 {
    let words = |routine: RoutineId| {
        let function = image.function(routine);
        let small = function
            .slots
            .iter()
            .filter(|slot| slot.in_memory && slot.name.is_some() && slot.size <= SMALL_LOCAL_BYTES);
        pressure(function) + small.map(|slot| slot.size.div_ceil(4)).sum::<u32>()
    };
    let callees = image.routine_ids().skip(1);
    SPARE_REGISTERS + words(RoutineId::FIRST) + callees.map(words).max().unwrap_or(0)
}

fn polling_statements(image: &Image, has_fence: bool) -> Vec<u32> {
    let mut statements = Vec::new();
    let mut swapping = vec![false; image.routines.len()];
    for (code, place) in image.code.iter().zip(&image.places) {
        if place.pos.in_library() {
            continue;
        }
        if image.service_of(code) == Some(Service::AtomicCas) {
            swapping[image.statements[place.statement as usize].routine.index()] = true;
        } else if has_fence
            && code.flags & VOLATILE != 0
            && matches!(code.op, Opcode::Load1 | Opcode::Load4 | Opcode::Load8)
        {
            statements.push(place.statement);
        }
    }
    for (index, statement) in (0..).zip(&image.statements) {
        if swapping[statement.routine.index()] {
            statements.push(index);
        }
    }
    statements
}
