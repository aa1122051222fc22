//! Finds the pointers that a kernel might write through, so that the race finder can ignore the
//! arrays that are only read.
//!
//! This is a flow-insensitive points-to analysis. Each wide register has the set of places that its
//! value might have come from, and every instruction passes the sets of its operands on to its
//! result, until no set grows. A pointer that was loaded from memory might point anywhere. So the
//! answer may be too large, which only costs time, but it is never too small.

use lockstep_cc::ir::{Access, Base, End, Function, FunctionId, Instruction, Op, Operand};
use lockstep_vm::image::{Image, RoutineId};

/// A set of places that a pointer might have come from. Bit `n` is the kernel's parameter `n`.
pub type Origins = u64;
pub const GLOBALS: Origins = 1 << 62;
pub const ANYWHERE: Origins = 1 << 63;
/// The parameters that have a bit of their own.
const TRACKED_PARAMETERS: usize = 62;

pub fn written_through(image: &Image) -> Origins {
    let unknown = |routine| vec![0; image.function(routine).wide.len() + 1];
    let mut analysis = Analysis {
        image,
        origins: image.routine_ids().map(unknown).collect(),
        written: 0,
    };
    for (index, parameter) in image
        .function(RoutineId::FIRST)
        .parameters
        .iter()
        .enumerate()
    {
        let origin = if index < TRACKED_PARAMETERS {
            1 << index
        } else {
            ANYWHERE
        };
        analysis.origins[0][parameter.register.index()] = origin;
    }
    let mut before = Vec::new();
    while before != analysis.origins {
        before.clone_from(&analysis.origins);
        for routine in image.routine_ids() {
            analysis.visit(routine.index(), image.function(routine));
        }
    }
    analysis.written
}

struct Analysis<'a> {
    image: &'a Image,
    /// For each routine, the origins of its registers and then of its result.
    origins: Vec<Vec<Origins>>,
    written: Origins,
}

impl Analysis<'_> {
    fn origins_of(&self, routine: usize, operand: Operand) -> Origins {
        match operand {
            Operand::Register(register) => self.origins[routine][register.index()],
            // A constant with an object's number in its upper half is the address of a global.
            Operand::Wide(bits) if bits >> 32 != 0 => GLOBALS,
            _ => 0,
        }
    }

    fn visit(&mut self, routine: usize, function: &Function) {
        for block in &function.blocks {
            for instruction in &block.instructions {
                let result = self.follow(routine, instruction);
                if let Some(to) = instruction.to
                    && function.wide[to.index()]
                {
                    self.origins[routine][to.index()] |= result;
                }
            }
            if let End::Return {
                value: Some(value), ..
            } = block.end
            {
                self.origins[routine][function.wide.len()] |= self.origins_of(routine, value);
            }
        }
    }

    /// Notes what an instruction writes through, and returns the origins of its result.
    fn follow(&mut self, routine: usize, instruction: &Instruction) -> Origins {
        let mut of_operands = 0;
        let mut op = instruction.op.clone();
        op.operands(&mut |operand| of_operands |= self.origins_of(routine, *operand));
        match &instruction.op {
            Op::Store(Access { address, .. }, _)
            | Op::Copy { to: address, .. }
            | Op::Clear(address, _) => {
                if let Base::Pointer(pointer) = address.base {
                    self.written |= self.origins_of(routine, pointer);
                }
                of_operands
            }
            Op::Load(_) => ANYWHERE,
            Op::Call(callee, arguments) => {
                let Some(function) = callee.bits().and_then(FunctionId::at) else {
                    self.written |= ANYWHERE;
                    return of_operands;
                };
                let Some(callee) = self.image.routine_of(function) else {
                    // A built-in function that writes does so through its first argument.
                    if let Some(&(first, _)) = arguments.first() {
                        self.written |= self.origins_of(routine, first);
                    }
                    return ANYWHERE;
                };
                let parameters = &self.image.function(callee).parameters;
                for (&(argument, _), parameter) in arguments.iter().zip(parameters) {
                    self.origins[callee.index()][parameter.register.index()] |=
                        self.origins_of(routine, argument);
                }
                self.origins[callee.index()]
                    .last()
                    .copied()
                    .unwrap_or(ANYWHERE)
            }
            _ => of_operands,
        }
    }
}
