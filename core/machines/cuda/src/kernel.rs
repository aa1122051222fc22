//! What is known of a kernel before it runs.

use lockstep_cc::ir::{Base, End, Function, Op, Operand, Program, Space, function_at};
use lockstep_vm::image::opcode::VOLATILE;
use lockstep_vm::image::{Image, Opcode, RoutineId, Service, pressure};
use std::collections::BTreeSet;
use std::rc::Rc;

/// For the thread's own number and the like, which the IR does not keep in registers.
const SPARE_REGISTERS: u32 = 3;
/// A local array or struct up to this size is supposed to be kept in registers.
const SMALL_LOCAL_BYTES: u32 = 128;

/// Bit `n` is the kernel's parameter `n`.
pub type Origins = u64;
pub const GLOBALS: Origins = 1 << 62;
pub const ANYWHERE: Origins = 1 << 63;

pub struct Kernel {
    pub function: u32,
    pub image: Image,
    /// Each `__shared__` variable, and its offset in a block's shared memory.
    pub shared: Vec<(u32, u32)>,
    /// Dynamic shared memory starts here.
    pub static_shared: u32,
    /// An estimate.
    pub registers: u32,
    /// What it might write through. Memory that no thread writes cannot race, and is not watched.
    pub writes: Origins,
    /// Then its volatile accesses are signals between threads, like atomics.
    pub has_fence: bool,
    /// The statements of the functions that compare and swap, and those that poll such a signal.
    /// What they read is meant to be changed under them.
    pub swaps: Vec<u32>,
}

impl Kernel {
    pub fn new(program: &Rc<Program>, function: u32) -> Self {
        let image = Image::link(program, &[function], true);
        let used = |space: Space| {
            (0..)
                .zip(&program.globals)
                .filter(move |(_, global)| global.space == space)
        };
        let named: BTreeSet<u32> = image.globals.iter().copied().collect();
        let (mut shared, mut end) = (Vec::new(), 0_u32);
        for (index, global) in used(Space::Shared).filter(|(index, _)| named.contains(index)) {
            // nvcc aligns arrays generously, and programs rely on it when they cast to `float4`.
            let offset =
                end.next_multiple_of(global.align.max(if global.size >= 16 { 16 } else { 1 }));
            shared.push((index, offset));
            end = offset.saturating_add(global.size).min(1 << 30);
        }
        let dynamic: Vec<u32> = used(Space::DynamicShared)
            .map(|(index, _)| index)
            .filter(|index| named.contains(index))
            .collect();
        let static_shared = if dynamic.is_empty() {
            end
        } else {
            end.next_multiple_of(16)
        };
        shared.extend(dynamic.into_iter().map(|index| (index, static_shared)));
        let words = |routine| {
            let function = image.function(routine);
            let small = function.slots.iter().filter(|slot| {
                slot.in_memory && slot.name.is_some() && slot.size <= SMALL_LOCAL_BYTES
            });
            pressure(function) + small.map(|slot| slot.size.div_ceil(4)).sum::<u32>()
        };
        let registers = SPARE_REGISTERS
            + words(RoutineId::FIRST)
            + image.routine_ids().skip(1).map(words).max().unwrap_or(0);
        let has_fence = image.uses(Service::Fence);
        Self {
            function,
            shared,
            static_shared,
            registers,
            writes: writes(&image),
            has_fence,
            swaps: swaps(&image, has_fence),
            image,
        }
    }

    pub fn source(&self) -> &Function {
        self.image.function(RoutineId::FIRST)
    }
}

fn swaps(image: &Image, has_fence: bool) -> Vec<u32> {
    let mut statements = Vec::new();
    let mut swapping = vec![false; image.routines.len()];
    for (code, place) in image
        .code
        .iter()
        .zip(&image.places)
        .filter(|(_, place)| !place.pos.in_library())
    {
        if image.service_of(code) == Some(Service::AtomicCas) {
            swapping[image.statements[place.statement as usize].routine.index()] = true;
        } else if has_fence
            && code.flags & VOLATILE != 0
            && matches!(code.op, Opcode::Load1 | Opcode::Load4 | Opcode::Load8)
        {
            statements.push(place.statement);
        }
    }
    let in_swapping = (0..)
        .zip(&image.statements)
        .filter(|(_, statement)| swapping[statement.routine.index()]);
    statements.extend(in_swapping.map(|(index, _)| index));
    statements
}

/// Follows pointers from the parameters to the stores, in no order, until nothing changes.
fn writes(image: &Image) -> Origins {
    let functions: Vec<&Function> = image
        .routine_ids()
        .map(|routine| image.function(routine))
        .collect();
    // After each routine's registers comes its result.
    let mut origins: Vec<Vec<Origins>> = functions
        .iter()
        .map(|function| vec![0; function.wide.len() + 1])
        .collect();
    for (index, parameter) in functions[0].parameters.iter().enumerate() {
        origins[0][parameter.register.index()] = if index < 62 { 1 << index } else { ANYWHERE };
    }
    let (mut written, mut before) = (0, Vec::new());
    while before != origins {
        before.clone_from(&origins);
        for (routine, function) in functions.iter().enumerate() {
            let of = |operand: Operand, origins: &[Vec<Origins>]| match operand {
                Operand::Register(register) => origins[routine][register.index()],
                Operand::Wide(bits) if bits >> 32 != 0 => GLOBALS,
                _ => 0,
            };
            for block in &function.blocks {
                for instruction in &block.instructions {
                    let mut flowing = 0;
                    instruction
                        .op
                        .clone()
                        .operands(&mut |operand| flowing |= of(*operand, &origins));
                    match &instruction.op {
                        Op::Store(lockstep_cc::ir::Access { address, .. }, _)
                        | Op::Copy { to: address, .. }
                        | Op::Clear(address, _) => {
                            written |= if let Base::Pointer(pointer) = address.base {
                                of(pointer, &origins)
                            } else {
                                0
                            };
                        }
                        Op::Load(_) => flowing = ANYWHERE,
                        Op::Call(callee, arguments) => match callee
                            .bits()
                            .and_then(function_at)
                            .map(|function| image.routine_of(function))
                        {
                            Some(Some(callee)) => {
                                for ((argument, _), parameter) in
                                    arguments.iter().zip(&functions[callee.index()].parameters)
                                {
                                    origins[callee.index()][parameter.register.index()] |=
                                        of(*argument, &origins);
                                }
                                flowing =
                                    origins[callee.index()].last().copied().unwrap_or(ANYWHERE);
                            }
                            // Of the machine's own functions, those that write do so through their first argument.
                            Some(None) => {
                                written |= arguments
                                    .first()
                                    .map_or(0, |(argument, _)| of(*argument, &origins));
                                flowing = ANYWHERE;
                            }
                            None => written |= ANYWHERE,
                        },
                        _ => {}
                    }
                    if let Some(to) = instruction.to.filter(|&to| function.wide[to.index()]) {
                        origins[routine][to.index()] |= flowing;
                    }
                }
                if let End::Return {
                    value: Some(value), ..
                } = block.end
                {
                    origins[routine][function.wide.len()] |= of(value, &origins);
                }
            }
        }
    }
    written
}
