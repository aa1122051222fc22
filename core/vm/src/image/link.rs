//! From IR to an [`Image`].

use super::opcode::*;
use super::{Call, Callee, Image, Native, Place, Routine, Statement, Value, registers};
use lockstep_cc::Pos;
use lockstep_cc::ir::{self, Base, Binary, End, Function, Op, Operand, Program, Scalar, Side};
use std::collections::BTreeMap;
use std::rc::Rc;

struct Linker<'a> {
    program: &'a Program,
    image: Image,
    on_gpu: bool,
    constants: BTreeMap<Operand, u32>,
    /// Two wide registers for addresses that an instruction needs whole.
    scratch: u32,
    routine: usize,
    place: Place,
    /// Every function that a pointer could lead to has a routine.
    has_pointees: bool,
}

impl Image {
    /// Everything that `roots` can call. Their routines have the same numbers as in that list.
    pub fn link(program: &Rc<Program>, roots: &[u32], on_gpu: bool) -> Self {
        let (code, places, routines, calls, statements, specials, globals) = Default::default();
        let (routine_of, constant) = (
            vec![None; program.functions.len()],
            [vec![true], vec![true, false, false]],
        );
        let (narrow, wide) = (vec![0], vec![0; 3]);
        let image = Self {
            program: program.clone(),
            code,
            places,
            routines,
            routine_of,
            calls,
            statements,
            narrow,
            wide,
            constant,
            specials,
            globals,
        };
        let place = Place {
            pos: Pos::default(),
            statement: 0,
            starts_statement: false,
        };
        let constants = BTreeMap::from([(Operand::Narrow(0), 0), (Operand::Wide(0), 0)]);
        let mut linker = Linker {
            program,
            image,
            on_gpu,
            constants,
            scratch: 1,
            routine: 0,
            place,
            has_pointees: false,
        };
        roots.iter().for_each(|&root| _ = linker.routine_for(root));
        while linker.routine < linker.image.routines.len() {
            linker.function(
                &program.functions[linker.image.routines[linker.routine].function as usize],
            );
            linker.routine += 1;
        }
        // Never run. A thread that has ended is just past its last instruction, and that must be a place too.
        linker.emit(Code::new(Opcode::Return));
        linker.image
    }
}

impl Linker<'_> {
    fn routine_for(&mut self, function: u32) -> u32 {
        *self.image.routine_of[function as usize].get_or_insert_with(|| {
            self.image.routines.push(Routine {
                function,
                ..Routine::default()
            });
            self.image.routines.len() as u32 - 1
        })
    }

    fn new_register(&mut self, wide: bool, constant: Option<u64>) -> u32 {
        match wide {
            true => self.image.wide.push(constant.unwrap_or(0)),
            false => self.image.narrow.push(constant.unwrap_or(0) as u32),
        }
        let file = &mut self.image.constant[usize::from(wide)];
        file.push(constant.is_some());
        file.len() as u32 - 1
    }

    fn register(&mut self, operand: Operand) -> u32 {
        if let Operand::Register(register) = operand {
            return self.image.routines[self.routine].registers[register as usize];
        }
        if let Some(&known) = self.constants.get(&operand) {
            return known;
        }
        let register = self.new_register(matches!(operand, Operand::Wide(_)), operand.bits());
        self.constants.insert(operand, register);
        if let Operand::Special(which) = operand {
            self.image.specials[usize::from(which)] = Some(register);
        }
        register
    }

    /// The register of a pointer, noting the global that it may name.
    fn pointer(&mut self, operand: Operand) -> u32 {
        if let Operand::Wide(bits) = operand
            && let Some(global) = ((bits >> 32) as u32)
                .checked_sub(1)
                .filter(|&global| (global as usize) < self.program.globals.len())
            && (bits as u32).abs_diff(ir::ORIGIN)
                <= self.program.globals[global as usize].size.max(1 << 16)
            && !self.constants.contains_key(&operand)
        {
            self.image.globals.push(global);
        }
        self.register(operand)
    }

    fn emit(&mut self, code: Code) {
        self.image.code.push(code);
        self.image.places.push(self.place);
        self.place.starts_statement = false;
    }

    fn function(&mut self, function: &Function) {
        let assignment = registers::assign(function);
        let firsts = [self.image.narrow.len(), self.image.wide.len()];
        for (file, count) in assignment.counts.into_iter().enumerate() {
            (0..count).for_each(|_| _ = self.new_register(file == 1, None));
        }
        let in_memory = (0..)
            .zip(&function.slots)
            .filter(|(_, slot)| slot.in_memory);
        let slots = in_memory
            .map(|(index, _)| (index, self.new_register(true, None)))
            .collect();
        let places = assignment.places.iter().zip(&function.wide);
        let registers: Vec<u32> = places
            .map(|(place, &wide)| place + firsts[usize::from(wide)] as u32)
            .collect();
        let parameter = |parameter: &ir::Parameter| Value {
            register: registers[parameter.register as usize],
            scalar: parameter.scalar,
        };
        let image = &mut self.image;
        image.routines[self.routine] = Routine {
            function: image.routines[self.routine].function,
            entry: image.code.len() as u32,
            parameters: function.parameters.iter().map(parameter).collect(),
            registers,
            narrow: firsts[0]..image.narrow.len(),
            wide: firsts[1]..image.wide.len(),
            slots,
        };
        let (first_code, first_statement) = (image.code.len(), image.statements.len() as u32);
        image.statements.extend(
            (0..)
                .zip(&function.statements)
                .map(|(local, &pos)| Statement {
                    pos,
                    routine: self.routine as u32,
                    local,
                }),
        );
        self.place.statement = first_statement;
        let mut starts = Vec::new();
        for (index, block) in (0..).zip(&function.blocks) {
            starts.push(self.image.code.len() as u32);
            let fused = self.fused_test(block, &assignment.reads);
            for instruction in
                &block.instructions[..block.instructions.len() - usize::from(fused.is_some())]
            {
                self.place.pos = instruction.pos;
                self.instruction(function, instruction, first_statement);
            }
            self.place.pos = block.pos;
            // A warp's lanes meet at jumps, so it takes every one. The host can fall through.
            if self.on_gpu || block.end != End::Jump(index + 1) || self.place.starts_statement {
                self.end(function, block.end, fused, first_statement);
            }
        }
        for code in self.image.code[first_code..]
            .iter_mut()
            .filter(|code| code.op == Opcode::Jump || code.op.as_branch().is_some())
        {
            (code.x, code.y) = (starts[code.x as usize], starts[code.y as usize]);
        }
    }

    /// If the block ends by comparing and branching: one instruction for both, and whether its targets are swapped.
    fn fused_test(&mut self, block: &ir::Block, reads: &[u32]) -> Option<(Code, bool)> {
        let (
            End::Branch {
                test: Operand::Register(test),
                ..
            },
            Some(last),
        ) = (block.end, block.instructions.last())
        else {
            return None;
        };
        let Op::Binary(operation, scalar, a, b) = last.op else {
            return None;
        };
        let (operation, a, b, swapped) = match operation {
            _ if last.to != Some(test) || reads[test as usize] != 1 => return None,
            Binary::Ne => (Binary::Eq, a, b, true),
            Binary::Le => (Binary::Lt, b, a, true),
            other => (other, a, b, false),
        };
        let op = Opcode::branch(operation, scalar)?;
        Some((
            Code {
                a: self.register(a),
                b: self.register(b),
                ..Code::new(op)
            },
            swapped,
        ))
    }

    fn end(
        &mut self,
        function: &Function,
        end: End,
        fused: Option<(Code, bool)>,
        first_statement: u32,
    ) {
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
                let (code, swapped) = fused.unwrap_or_else(|| {
                    (
                        Code {
                            a: self.register(test),
                            ..Code::new(Opcode::IfEq32)
                        },
                        true,
                    )
                });
                let (x, y) = if swapped { (no, yes) } else { (yes, no) };
                Code {
                    x,
                    y,
                    d: statement.map_or(NO_STATEMENT, |statement| first_statement + statement),
                    ..code
                }
            }
            End::Return { value, early } => Code {
                a: value.map_or(0, |value| self.pointer(value)),
                scalar: function.result.unwrap_or(Scalar::U32),
                flags: u8::from(value.is_some()) * HAS_VALUE + u8::from(early) * EARLY,
                ..Code::new(Opcode::Return)
            },
        };
        self.emit(code);
    }

    fn slot(&self, slot: u32) -> (u32, u32) {
        let slots = &self.image.routines[self.routine].slots;
        let position = slots.partition_point(|(index, _)| *index < slot);
        (position as u32, slots[position].1)
    }

    fn addressing(&mut self, op: Opcode, address: ir::Address) -> Code {
        let a = match address.base {
            Base::Pointer(pointer) => self.pointer(pointer),
            Base::Slot(slot) => self.slot(slot).1,
        };
        let (b, x, signed) = address.index.map_or((0, 0, true), |index| {
            (self.register(index.value), index.scale, index.signed)
        });
        Code {
            a,
            b,
            x,
            y: address.offset as u32,
            flags: u8::from(!signed) * UNSIGNED_INDEX,
            ..Code::new(op)
        }
    }

    fn access(&mut self, sized: [Opcode; 4], access: ir::Access, d: u32) -> Code {
        let code = self.addressing(sized[access.scalar.size().ilog2() as usize], access.address);
        let flags = code.flags
            + u8::from(access.volatile) * VOLATILE
            + u8::from(access.unchecked) * UNCHECKED;
        Code {
            d,
            flags,
            scalar: access.scalar,
            ..code
        }
    }

    /// A register that holds the whole address.
    fn whole(&mut self, address: ir::Address, scratch: u32) -> u32 {
        let code = Code {
            d: self.scratch + scratch,
            ..self.addressing(Opcode::Address, address)
        };
        if (code.b, code.y) == (0, 0) {
            return code.a;
        }
        self.emit(code);
        code.d
    }

    fn instruction(
        &mut self,
        function: &Function,
        instruction: &ir::Instruction,
        first_statement: u32,
    ) {
        use Opcode::*;
        let d = instruction
            .to
            .map_or(0, |to| self.register(Operand::Register(to)));
        let wide = instruction.to.is_some_and(|to| function.wide[to as usize]);
        let code = match instruction.op {
            Op::Statement(local) => {
                self.place = Place {
                    statement: first_statement + local,
                    starts_statement: true,
                    ..self.place
                };
                if !self.on_gpu {
                    return;
                }
                Code {
                    x: self.place.statement,
                    ..Code::new(Statement)
                }
            }
            Op::Move(value) => Code {
                d,
                a: self.pointer(value),
                ..Code::new(if wide { Move64 } else { Move32 })
            },
            Op::Binary(operation, scalar, a, b) => {
                let op = Opcode::binary(operation, scalar).unwrap_or(Move32);
                Code {
                    d,
                    a: self.pointer(a),
                    b: self.pointer(b),
                    ..Code::new(op)
                }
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
                ..self.addressing(Address, address)
            },
            Op::Advance(pointer, count, x) => Code {
                d,
                a: self.pointer(pointer),
                b: self.register(count),
                x,
                ..Code::new(Advance)
            },
            Op::Load(access) => self.access([Load1, Load2, Load4, Load8], access, d),
            Op::Store(access, value) => {
                let value = self.pointer(value);
                self.access([Store1, Store2, Store4, Store8], access, value)
            }
            Op::Copy {
                to,
                from,
                size,
                align,
            } => Code {
                a: self.whole(to, 0),
                b: self.whole(from, 1),
                x: size,
                y: align,
                ..Code::new(Copy)
            },
            Op::Clear(address, x) => Code {
                a: self.whole(address, 0),
                x,
                ..Code::new(Clear)
            },
            Op::Forget(slot) => Code {
                a: self.slot(slot).1,
                ..Code::new(Forget)
            },
            Op::Resize(slot, bytes) => Code {
                x: self.slot(slot).0,
                d: self.slot(slot).1,
                a: self.register(bytes),
                ..Code::new(Resize)
            },
            Op::Require(flag, x) => Code {
                a: self.register(flag),
                x,
                ..Code::new(Require)
            },
            Op::Call(callee, ref arguments) => {
                let function = callee.bits().and_then(ir::function_at);
                let (callee, scalar) = self.callee(callee, arguments);
                let result = instruction.to.map(|_| Value {
                    register: d,
                    scalar: scalar.unwrap_or(if wide { Scalar::U64 } else { Scalar::U32 }),
                });
                self.call(
                    if matches!(callee, Callee::Native(_)) {
                        Native
                    } else {
                        Call
                    },
                    (callee, function),
                    arguments,
                    result,
                )
            }
            Op::Launch(kernel, ref arguments) => {
                let kernel = Callee::Pointer(self.register(kernel));
                self.call(Launch, (kernel, None), arguments, None)
            }
        };
        self.emit(code);
    }

    /// Also its result, if that is known.
    fn callee(
        &mut self,
        operand: Operand,
        arguments: &[(Operand, Scalar)],
    ) -> (Callee, Option<Scalar>) {
        let program = self.program;
        if let Some(index) = operand.bits().and_then(ir::function_at)
            && let Some(function) = program
                .functions
                .get(index as usize)
                .filter(|function| function.side != Side::Kernel)
        {
            let wanted = function
                .parameters
                .iter()
                .map(|parameter| parameter.scalar.is_wide());
            let fits = wanted.eq(arguments.iter().map(|(_, scalar)| scalar.is_wide()));
            match Native::of(function) {
                Some(native) => return (Callee::Native(native), function.result),
                None if fits && !function.blocks.is_empty() => {
                    return (Callee::Routine(self.routine_for(index)), function.result);
                }
                None => {}
            }
        }
        if !self.has_pointees {
            self.has_pointees = true;
            let own_side = if self.on_gpu {
                Side::Device
            } else {
                Side::Host
            };
            for (index, function) in (0..).zip(&program.functions) {
                if function.address_taken
                    && !function.blocks.is_empty()
                    && [own_side, Side::Both].contains(&function.side)
                {
                    self.routine_for(index);
                }
            }
        }
        (Callee::Pointer(self.register(operand)), None)
    }

    fn call(
        &mut self,
        op: Opcode,
        (callee, function): (Callee, Option<u32>),
        arguments: &[(Operand, Scalar)],
        result: Option<Value>,
    ) -> Code {
        let arguments = arguments
            .iter()
            .map(|&(operand, scalar)| Value {
                register: self.pointer(operand),
                scalar,
            })
            .collect();
        self.image.calls.push(Call {
            callee,
            function,
            arguments,
            result,
        });
        Code {
            x: self.image.calls.len() as u32 - 1,
            ..Code::new(op)
        }
    }
}
