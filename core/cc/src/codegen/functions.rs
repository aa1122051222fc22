//! A function as a whole: its parameters, its result, and the way into and out of its body.

use super::builder::Builder;
use super::linker::{Instance, Linker};
use super::shapes::shape;
use super::symbols::is_device_side;
use super::{Generator, cleanups, exceptions, locals, places, statements};
use crate::ir::debug::Receiver;
use crate::ir::{self, Address, End, FunctionId, Name, Operand, Parameter, Scalar, Shape, Side};
use crate::tree::{self, StmtKind};
use crate::types::{Type, Types};

/// Whether a value of this type is passed and returned through an address.
pub fn is_in_memory(ty: Type) -> bool {
    ty.is_object() || ty.wide().is_some()
}

/// Returns a function that has neither parameters nor a body yet.
pub fn heading(function: &tree::Function) -> ir::Function {
    ir::Function {
        name: function.name.clone(),
        namespaces: function.namespaces.clone(),
        pos: function.pos,
        side: function.side,
        result: function.result.scalar(),
        intrinsic: function.intrinsic.clone(),
        ..ir::Function::default()
    }
}

/// Adds a parameter that the source does not have.
pub fn hidden_parameter(function: &mut ir::Function, scalar: Scalar) -> Operand {
    let register = function.new_register(scalar.is_wide());
    function.parameters.push(Parameter {
        name: Name::default(),
        register,
        scalar,
        shape: Shape::Opaque,
        spelled: String::new(),
        copied: None,
    });
    Operand::Register(register)
}

fn parameter(function: &mut ir::Function, types: &Types, name: Name, ty: Type) -> Operand {
    let scalar = ty.scalar().unwrap_or(Scalar::U64);
    let register = function.new_register(scalar.is_wide());
    let may_be_entry = function.side != Side::Device && !function.pos.in_library();
    function.parameters.push(Parameter {
        name,
        register,
        scalar,
        shape: shape(types, ty),
        spelled: if may_be_entry {
            types.spell(ty)
        } else {
            String::new()
        },
        copied: types.size(ty).filter(|_| is_in_memory(ty)),
    });
    Operand::Register(register)
}

pub fn generate(linker: &mut Linker, instance: Instance, id: FunctionId) -> ir::Function {
    let function = linker.symbols.function(instance.item);
    let types = &linker.symbols.units[instance.item.unit].types;
    let mut generated = heading(function);
    let mut result_address = None;
    if is_in_memory(function.result) {
        result_address = Some(Address::at(hidden_parameter(&mut generated, Scalar::U64)));
    }
    let Some(definition) = function.definition.as_deref() else {
        for &ty in &function.parameters {
            parameter(&mut generated, types, Name::default(), ty);
        }
        return generated;
    };

    let mut generator = Generator {
        linker,
        unit: instance.item.unit,
        types,
        function,
        definition,
        on_device: instance.is_device_copy || is_device_side(function.side),
        code: Builder::new(generated),
        locals: vec![locals::LocalState::default(); definition.locals.len()],
        cleanups: cleanups::Cleanups::default(),
        landings: exceptions::Landings::default(),
        jumps: statements::Jumps::new(definition.labels),
        result_address,
        variadic_arguments: Operand::Wide(0),
        destination: Address::at(Operand::Wide(0)),
        update: places::UpdateValues::NONE,
        depth: 0,
        is_repeated: false,
    };
    generator.receive_arguments();
    let prologue_length = generator.code.instructions().len();
    generator.body(id);
    generator.finish_gotos();
    generator.finish_landings(prologue_length);
    generator.add_mentions(id);
    generator.code.finish()
}

impl Generator<'_, '_> {
    fn receive_arguments(&mut self) {
        let definition = self.definition;
        let mut receiver = definition.receiver;
        for (&local, &ty) in definition.parameters.iter().zip(&self.function.parameters) {
            let Some(receiver) = receiver.take() else {
                let name = definition.locals[local.0].name.clone().unwrap_or_default();
                let value = parameter(&mut self.code.function, self.types, name, ty);
                self.receive(local, value);
                continue;
            };
            let value = parameter(&mut self.code.function, self.types, "this".into(), ty);
            self.receive_this(local, value);
            self.code.function.receiver = Some(Receiver {
                ty: self.debug_type(ty),
                is_closure: receiver == tree::Receiver::Closure,
            });
        }
        if self.function.variadic {
            self.variadic_arguments = hidden_parameter(&mut self.code.function, Scalar::U64);
        }
    }

    /// The outermost block is not closed as others are, so its variables stay in view to the end.
    fn body(&mut self, id: FunctionId) {
        let body = &self.definition.body;
        if let StmtKind::Block(statements, end) = &body.kind {
            self.statements(statements);
            self.code.pos = *end;
        } else {
            self.statement(body);
        }
        self.run_cleanups(0, cleanups::Exit::Ordinary);
        let is_main = self.linker.program.main == Some(id.0);
        let value = self.zero_result().filter(|_| is_main);
        self.code.end_block(End::Return {
            value,
            early: false,
        });
    }

    /// Returns a zero of the function's result, if that is a scalar.
    pub(super) fn zero_result(&self) -> Option<Operand> {
        Some(Operand::constant(self.code.function.result?, 0))
    }
}
