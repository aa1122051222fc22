//! Lays a program's IR out as an [`Image`].
//!
//! The image's routines are a work list: linking one adds those that it calls, so only what the
//! roots can reach is laid out. This file places the routines, their registers and their blocks.
//! [`select`] chooses the instructions.

mod fusion;
mod select;

use super::opcode::{Code, Opcode};
use super::{Image, Place, Routine, RoutineId, StackSlot, Statement, Value, registers};
use fusion::{Fusions, Role};
use lockstep_cc::Pos;
use lockstep_cc::ir::{self, End, Function, FunctionId, Operand, Program};
use std::collections::BTreeMap;
use std::rc::Rc;

/// A constant may point this far outside a small global, and still be taken to name it.
const NEAR_GLOBAL: u32 = 1 << 16;

struct Linker<'a> {
    program: &'a Program,
    image: Image,
    on_gpu: bool,
    /// The register of each constant and special operand so far.
    constants: BTreeMap<Operand, u32>,
    /// Two wide registers for the addresses that an instruction needs whole.
    scratch: [u32; 2],
    /// The routine that is being linked, and the image's number for its first statement.
    routine: RoutineId,
    first_statement: u32,
    /// The roles in fusions of the routine's instructions that are still to be linked.
    roles: std::vec::IntoIter<Option<Role>>,
    /// Where the routine's registers for fusions begin, in the narrow file and in the wide one. The
    /// first is for scratch, and the pairs of factors follow it.
    fusion_registers: [u32; 2],
    /// The place of the next instruction.
    place: Place,
    /// Whether every function that a pointer could lead to has been given a routine.
    has_pointees: bool,
}

impl Image {
    /// Links everything that `roots` can call. Their routines have the same numbers as in that
    /// list.
    pub fn link(program: &Rc<Program>, roots: &[FunctionId], on_gpu: bool) -> Self {
        let mut linker = Linker::new(program, on_gpu);
        for &root in roots {
            linker.routine_for(root);
        }
        let mut next = 0;
        while let Some(routine) = linker.image.routines.get(next) {
            let function = &program.functions[routine.function.index()];
            linker.routine = RoutineId(next as u32);
            linker.link_function(function);
            next += 1;
        }
        // This is never run. A thread that has ended is just past its last instruction, and that
        // must be a place too.
        linker.emit(Code::new(Opcode::Return));
        linker.image
    }
}

impl<'a> Linker<'a> {
    fn new(program: &'a Rc<Program>, on_gpu: bool) -> Self {
        let image = Image {
            program: program.clone(),
            code: Vec::new(),
            places: Vec::new(),
            routines: Vec::new(),
            routine_of: vec![None; program.functions.len()],
            calls: Vec::new(),
            statements: Vec::new(),
            narrow: Vec::new(),
            wide: Vec::new(),
            constant: Default::default(),
            specials: Default::default(),
            globals: Vec::new(),
            stops: Default::default(),
        };
        let mut linker = Self {
            program,
            image,
            on_gpu,
            constants: BTreeMap::new(),
            scratch: [0; 2],
            routine: RoutineId::FIRST,
            first_statement: 0,
            roles: Default::default(),
            fusion_registers: [0; 2],
            place: Place {
                pos: Pos::default(),
                statement: 0,
                starts_statement: false,
            },
            has_pointees: false,
        };
        // These come first, so that register 0 of each file is zero.
        linker.register(Operand::Narrow(0));
        linker.register(Operand::Wide(0));
        linker.scratch = [linker.new_wide(None), linker.new_wide(None)];
        linker
    }

    /// Returns the function's routine, which is added to the work list if it is new.
    fn routine_for(&mut self, function: FunctionId) -> RoutineId {
        *self.image.routine_of[function.index()].get_or_insert_with(|| {
            self.image.routines.push(Routine {
                function,
                ..Routine::default()
            });
            RoutineId(self.image.routines.len() as u32 - 1)
        })
    }

    fn new_narrow(&mut self, constant: Option<u64>) -> u32 {
        let [is_constant, _] = &mut self.image.constant;
        is_constant.push(constant.is_some());
        self.image.narrow.push(constant.unwrap_or(0) as u32);
        self.image.narrow.len() as u32 - 1
    }

    fn new_wide(&mut self, constant: Option<u64>) -> u32 {
        let [_, is_constant] = &mut self.image.constant;
        is_constant.push(constant.is_some());
        self.image.wide.push(constant.unwrap_or(0));
        self.image.wide.len() as u32 - 1
    }

    /// Returns the register that holds an operand. A constant is given one when it is first used.
    fn register(&mut self, operand: Operand) -> u32 {
        if let Operand::Register(register) = operand {
            return self.image.routine(self.routine).registers[register.index()];
        }
        if let Some(&known) = self.constants.get(&operand) {
            return known;
        }
        let register = match operand {
            Operand::Wide(bits) => self.new_wide(Some(bits)),
            _ => self.new_narrow(operand.bits()),
        };
        self.constants.insert(operand, register);
        if let Operand::Special(which) = operand {
            self.image.specials[usize::from(which)] = Some(register);
        }
        register
    }

    /// Like [`Self::register`], for an operand that may be a pointer. It notes the global that it
    /// names.
    fn pointer(&mut self, operand: Operand) -> u32 {
        if let Operand::Wide(bits) = operand
            && let Some(global) = self.global_at(bits)
            && !self.constants.contains_key(&operand)
        {
            self.image.globals.push(global);
        }
        self.register(operand)
    }

    fn global_at(&self, pointer: u64) -> Option<u32> {
        let index = crate::memory::number_of(pointer).checked_sub(1)?;
        let global = self.program.globals.get(index as usize)?;
        let distance = (pointer as u32).abs_diff(ir::ORIGIN);
        (distance <= global.size.max(NEAR_GLOBAL)).then_some(index)
    }

    fn emit(&mut self, code: Code) {
        self.image.code.push(code);
        self.image.places.push(self.place);
        self.place.starts_statement = false;
    }

    fn link_function(&mut self, function: &Function) {
        let assignment = registers::assign(function);
        // The library's formulas rely on each of their roundings.
        let fusions = if self.on_gpu && !function.pos.in_library() {
            fusion::find(function)
        } else {
            Fusions::default()
        };
        let routine = self.lay_out(function, &assignment, fusions.pairs);
        self.roles = fusions.roles.into_iter();
        self.image.routines[self.routine.index()] = routine;

        self.first_statement = self.image.statements.len() as u32;
        self.place.statement = self.first_statement;
        for (local, &pos) in (0..).zip(&function.statements) {
            self.image.statements.push(Statement {
                pos,
                routine: self.routine,
                local,
            });
        }

        let entry = self.image.code.len();
        let mut block_starts = Vec::new();
        for (index, block) in (0..).zip(&function.blocks) {
            block_starts.push(self.image.code.len() as u32);
            self.link_block(function, block, index + 1, &assignment.reads);
        }
        // Until now, the targets of jumps have been the numbers of blocks.
        for code in &mut self.image.code[entry..] {
            if code.op == Opcode::Jump || code.op.as_branch().is_some() {
                code.x = block_starts[code.x as usize];
                code.y = block_starts[code.y as usize];
            }
        }
    }

    /// Gives the function its part of each register file.
    fn lay_out(
        &mut self,
        function: &Function,
        assignment: &registers::Assignment,
        pairs: [u32; 2],
    ) -> Routine {
        let first_narrow = self.image.narrow.len();
        let first_wide = self.image.wide.len();
        self.fusion_registers = [
            first_narrow as u32 + assignment.narrow_places,
            first_wide as u32 + assignment.wide_places,
        ];
        let [more_narrow, more_wide] = pairs.map(|pairs| 2 * pairs + pairs.min(1));
        for _ in 0..assignment.narrow_places + more_narrow {
            self.new_narrow(None);
        }
        for _ in 0..assignment.wide_places + more_wide {
            self.new_wide(None);
        }
        let mut slots = Vec::new();
        for (index, slot) in (0..).zip(&function.slots) {
            if slot.in_memory {
                let pointer = self.new_wide(None);
                slots.push(StackSlot { index, pointer });
            }
        }
        let mut registers = Vec::new();
        for (place, &is_wide) in assignment.places.iter().zip(&function.wide) {
            let first = if is_wide { first_wide } else { first_narrow };
            registers.push(first as u32 + place);
        }
        let value_of =
            |own: &ir::Parameter| Value::new(registers[own.register.index()], own.scalar);
        Routine {
            function: self.image.routine(self.routine).function,
            entry: self.image.code.len() as u32,
            parameters: function.parameters.iter().map(value_of).collect(),
            registers,
            narrow: first_narrow..self.image.narrow.len(),
            wide: first_wide..self.image.wide.len(),
            slots,
        }
    }

    fn link_block(
        &mut self,
        function: &Function,
        block: &ir::Block,
        next_block: u32,
        reads: &[u32],
    ) {
        let fused = self.fused_test(block, reads);
        let before_test = block.instructions.len() - usize::from(fused.is_some());
        for (index, instruction) in block.instructions.iter().enumerate() {
            let role = self.roles.next().flatten();
            if index < before_test {
                self.place.pos = instruction.pos;
                self.instruction(instruction, role);
            }
        }
        self.place.pos = block.pos;
        // A warp's lanes meet at jumps, so it takes every one. The host can fall through.
        let falls_through =
            !self.on_gpu && block.end == End::Jump(next_block) && !self.place.starts_statement;
        if !falls_through {
            self.end(function, block.end, fused);
        }
    }
}
