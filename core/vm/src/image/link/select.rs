//! Instruction selection: the interpreter's instruction for each operation of the IR.
//!
//! Selection is macro expansion: each operation is translated alone, nearly always to one
//! instruction, whose opcode fixes the operation and the width so that the interpreter need not
//! look them up. Two patterns save a dispatch. A load or a store takes its base, scaled index and
//! offset with it, and a comparison that only its block's branch reads is fused with that branch.
//!
//! The invariant is that every operand of the IR becomes a register: a constant has one of its own,
//! and an unused operand is register 0, which is zero. Jumps leave here with the numbers of blocks
//! as their targets. The linker replaces those once the whole function has been laid out.

use super::{Linker, Role};
use crate::image::opcode::*;
use crate::image::{Call, Callee, Native, Value};
use lockstep_cc::ir::{self, Base, Binary, End, Function, FunctionId, Op, Operand, Scalar, Side};

// Each table is indexed by the logarithm of the access's size.
const LOADS: [Opcode; 4] = [Opcode::Load1, Opcode::Load2, Opcode::Load4, Opcode::Load8];
const STORES: [Opcode; 4] = [
    Opcode::Store1,
    Opcode::Store2,
    Opcode::Store4,
    Opcode::Store8,
];

/// A branch that is still to be given its targets.
pub(super) struct Test {
    code: Code,
    /// Whether it tests the opposite of the condition, so that its targets must be swapped.
    is_negated: bool,
}

fn flag_if(is_set: bool, flag: u8) -> u8 {
    if is_set { flag } else { 0 }
}

impl Linker<'_> {
    /// If the block ends by comparing two integers and branching on the result, returns one
    /// instruction for both.
    pub(super) fn fused_test(&mut self, block: &ir::Block, reads: &[u32]) -> Option<Test> {
        let End::Branch {
            test: Operand::Register(test),
            ..
        } = block.end
        else {
            return None;
        };
        let last = block.instructions.last()?;
        let Op::Binary(operation, scalar, a, b) = last.op else {
            return None;
        };
        if last.to != Some(test) || reads[test.index()] != 1 {
            return None;
        }
        // Only `==` and `<` have branches: `a != b` is `!(a == b)`, and `a <= b` is `!(b < a)`.
        let (operation, a, b, is_negated) = match operation {
            Binary::Ne => (Binary::Eq, a, b, true),
            Binary::Le => (Binary::Lt, b, a, true),
            other => (other, a, b, false),
        };
        let mut code = Code::new(Opcode::branch(operation, scalar)?);
        code.a = self.register(a);
        code.b = self.register(b);
        Some(Test { code, is_negated })
    }

    /// Any other condition is compared with register 0, which is zero.
    fn nonzero_test(&mut self, value: Operand) -> Test {
        let mut code = Code::new(Opcode::IfEq32);
        code.a = self.register(value);
        Test {
            code,
            is_negated: true,
        }
    }

    pub(super) fn end(&mut self, function: &Function, end: End, fused: Option<Test>) {
        let code = match end {
            End::Jump(to) => Code {
                x: to,
                ..Code::new(Opcode::Jump)
            },
            End::Branch {
                test,
                yes,
                no,
                statement,
            } => {
                let test = fused.unwrap_or_else(|| self.nonzero_test(test));
                let (x, y) = if test.is_negated {
                    (no, yes)
                } else {
                    (yes, no)
                };
                let d = statement.map_or(NO_STATEMENT, |local| self.first_statement + local);
                Code {
                    d,
                    x,
                    y,
                    ..test.code
                }
            }
            End::Return { value, early } => Code {
                a: value.map_or(0, |value| self.pointer(value)),
                scalar: function.result.unwrap_or(Scalar::U32),
                flags: flag_if(value.is_some(), HAS_VALUE) | flag_if(early, EARLY),
                ..Code::new(Opcode::Return)
            },
        };
        self.emit(code);
    }

    pub(super) fn instruction(&mut self, instruction: &ir::Instruction, role: Option<Role>) {
        // The register of the result, with a type that tells only its width.
        let result = instruction
            .to
            .map(|to| self.image.value_of(self.routine, to));
        let d = result.map_or(0, |result| result.register);
        let code = match instruction.op {
            Op::Statement(local) => return self.begin_statement(local),
            Op::Move(value) => {
                let is_wide = result.is_some_and(|result| result.scalar.is_wide());
                let op = if is_wide {
                    Opcode::Move64
                } else {
                    Opcode::Move32
                };
                Code {
                    d,
                    a: self.pointer(value),
                    ..Code::new(op)
                }
            }
            Op::Binary(operation, scalar, a, b) => {
                let op = Opcode::binary(operation, scalar).unwrap_or(Opcode::Move32);
                let code = Code {
                    d,
                    a: self.pointer(a),
                    b: self.pointer(b),
                    scalar,
                    ..Code::new(op)
                };
                role.map_or(code, |role| self.in_fusion(code, scalar, role))
            }
            Op::Convert(from, scalar, value) => Code {
                d,
                a: self.register(value),
                from,
                scalar,
                ..Code::new(Opcode::conversion(from, scalar))
            },
            Op::Address(address) => Code {
                d,
                ..self.addressing(Opcode::Address, address)
            },
            Op::Advance(pointer, count, scale) => Code {
                d,
                a: self.pointer(pointer),
                b: self.register(count),
                x: scale,
                ..Code::new(Opcode::Advance)
            },
            Op::Load(access) => self.access(LOADS, access, d),
            Op::Store(access, value) => {
                let value = self.pointer(value);
                self.access(STORES, access, value)
            }
            Op::Copy {
                to,
                from,
                size,
                align,
            } => Code {
                a: self.whole_address(to, self.scratch[0]),
                b: self.whole_address(from, self.scratch[1]),
                x: size,
                y: align,
                ..Code::new(Opcode::Copy)
            },
            Op::Clear(address, size) => Code {
                a: self.whole_address(address, self.scratch[0]),
                x: size,
                ..Code::new(Opcode::Clear)
            },
            Op::Forget(slot) => Code {
                a: self.slot_pointer(slot),
                ..Code::new(Opcode::Forget)
            },
            Op::Resize(slot, bytes) => Code {
                x: self.slot_position(slot) as u32,
                d: self.slot_pointer(slot),
                a: self.register(bytes),
                ..Code::new(Opcode::Resize)
            },
            Op::Require(flag, variable) => Code {
                a: self.register(flag),
                x: variable,
                ..Code::new(Opcode::Require)
            },
            Op::Call(callee, ref arguments) => match (self.extreme(callee), &arguments[..]) {
                (Some(op), &[(a, _), (b, _)]) if result.is_some() => Code {
                    d,
                    a: self.register(a),
                    b: self.register(b),
                    ..Code::new(op)
                },
                (Some(_), [_, _]) => return,
                _ => self.call(callee, arguments, result),
            },
            Op::Launch(kernel, ref arguments) => self.launch(kernel, arguments),
        };
        self.emit(code);
    }

    fn in_fusion(&self, code: Code, scalar: Scalar, role: Role) -> Code {
        let scratch = self.fusion_registers[usize::from(scalar.is_wide())];
        Code {
            op: code.op.fused(),
            flags: role.flags,
            x: scratch + 1 + 2 * role.pair,
            y: scratch,
            ..code
        }
    }

    /// The host finds the starts of statements in the places, so only a warp needs an instruction
    /// for one.
    fn begin_statement(&mut self, local: u32) {
        self.place.statement = self.first_statement + local;
        self.place.starts_statement = true;
        if self.on_gpu {
            self.emit(Code {
                x: self.place.statement,
                ..Code::new(Opcode::Statement)
            });
        }
    }

    fn slot_position(&self, slot: u32) -> usize {
        let slots = &self.image.routine(self.routine).slots;
        slots.partition_point(|own| own.index < slot)
    }

    fn slot_pointer(&self, slot: u32) -> u32 {
        self.image.routine(self.routine).slots[self.slot_position(slot)].pointer
    }

    fn addressing(&mut self, op: Opcode, address: ir::Address) -> Code {
        let mut code = Code::new(op);
        code.a = match address.base {
            Base::Pointer(pointer) => self.pointer(pointer),
            Base::Slot(slot) => self.slot_pointer(slot),
        };
        code.y = address.offset as u32;
        if let Some(index) = address.index {
            code.b = self.register(index.value);
            code.x = index.scale;
            code.flags = flag_if(!index.signed, UNSIGNED_INDEX);
        }
        code
    }

    fn access(&mut self, by_size: [Opcode; 4], access: ir::Access, value: u32) -> Code {
        let op = by_size[access.scalar.size().ilog2() as usize];
        let mut code = self.addressing(op, access.address);
        code.d = value;
        code.scalar = access.scalar;
        code.flags |= flag_if(access.volatile, VOLATILE) | flag_if(access.unchecked, UNCHECKED);
        code
    }

    /// Returns a register that holds the whole address. If there is none, it is computed into
    /// `scratch`.
    fn whole_address(&mut self, address: ir::Address, scratch: u32) -> u32 {
        let code = self.addressing(Opcode::Address, address);
        if code.b == 0 && code.y == 0 {
            return code.a;
        }
        self.emit(Code { d: scratch, ..code });
        scratch
    }

    fn call(
        &mut self,
        target: Operand,
        arguments: &[(Operand, Scalar)],
        mut result: Option<Value>,
    ) -> Code {
        let function = target.bits().and_then(FunctionId::at);
        let callee = if let Some(function) = function
            && let Some(callee) = self.direct_callee(function, arguments)
        {
            if let Some(result) = &mut result
                && let Some(scalar) = self.program.functions[function.index()].result
            {
                result.scalar = scalar;
            }
            callee
        } else {
            self.link_pointees();
            Callee::Pointer(self.register(target))
        };
        let op = match callee {
            Callee::Native(_) => Opcode::Native,
            _ => Opcode::Call,
        };
        let arguments = self.arguments(arguments);
        self.add_call(
            op,
            Call {
                callee,
                function,
                arguments,
                result,
            },
        )
    }

    /// The library's `min`, `max` and their like have no bodies, and are each one instruction.
    fn extreme(&self, callee: Operand) -> Option<Opcode> {
        let function = self
            .program
            .functions
            .get(FunctionId::at(callee.bits()?)?.index())?;
        if !function.blocks.is_empty() {
            return None;
        }
        let operation = match function.name.trim_start_matches('_') {
            "min" | "fmin" | "fminf" => Binary::Min,
            "max" | "fmax" | "fmaxf" => Binary::Max,
            _ => return None,
        };
        Opcode::binary(operation, function.result?)
    }

    fn launch(&mut self, kernel: Operand, arguments: &[(Operand, Scalar)]) -> Code {
        let call = Call {
            callee: Callee::Pointer(self.register(kernel)),
            function: None,
            arguments: self.arguments(arguments),
            result: None,
        };
        self.add_call(Opcode::Launch, call)
    }

    /// Returns what a call of the function runs. If the call is wrong, it goes through a pointer
    /// and faults when it is run.
    fn direct_callee(&mut self, id: FunctionId, arguments: &[(Operand, Scalar)]) -> Option<Callee> {
        let function = self.program.functions.get(id.index())?;
        if function.side == Side::Kernel {
            return None;
        }
        if let Some(native) = Native::of(function) {
            return Some(Callee::Native(native));
        }
        let wanted = function.parameters.iter().map(|own| own.scalar.is_wide());
        let given = arguments.iter().map(|(_, scalar)| scalar.is_wide());
        if function.blocks.is_empty() || !wanted.eq(given) {
            return None;
        }
        Some(Callee::Routine(self.routine_for(id)))
    }

    /// A call through a pointer may reach any function of this side whose address is taken.
    fn link_pointees(&mut self) {
        if self.has_pointees {
            return;
        }
        self.has_pointees = true;
        let own_side = if self.on_gpu {
            Side::Device
        } else {
            Side::Host
        };
        for (index, function) in (0..).zip(&self.program.functions) {
            let runs_here = function.side == own_side || function.side == Side::Both;
            if runs_here && function.address_taken && !function.blocks.is_empty() {
                self.routine_for(FunctionId(index));
            }
        }
    }

    fn arguments(&mut self, arguments: &[(Operand, Scalar)]) -> Vec<Value> {
        arguments
            .iter()
            .map(|&(operand, scalar)| Value::new(self.pointer(operand), scalar))
            .collect()
    }

    fn add_call(&mut self, op: Opcode, call: Call) -> Code {
        let x = self.image.calls.len() as u32;
        self.image.calls.push(call);
        Code { x, ..Code::new(op) }
    }
}
