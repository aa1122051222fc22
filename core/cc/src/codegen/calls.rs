//! Calls and kernel launches.
//!
//! The address for a result that is in memory is passed first, and `this` next. A function with
//! `...` gets a pointer to cells for the rest, unless it is a native, which takes them as they are.

use super::functions::is_in_memory;
use super::places::Place;
use super::symbols::Item;
use super::{Generator, NOTHING};
use crate::ir::{Address, Op, Operand, Scalar, function_pointer};
use crate::tree::{Call, Callee, Expr, ExprKind, FunctionId};
use crate::types::{Basic, Kind, Type, Types};
use lockstep_protocol::msg;

const CELL_SIZE: u32 = 16;
/// The kind of a cell that holds an address.
const IN_MEMORY: u64 = -1_i64 as u64;
/// A launch has so many narrow sizes, before its bytes of shared memory.
const DIMENSIONS: usize = 6;

#[derive(Clone, Copy)]
struct Argument {
    value: Operand,
    ty: Type,
}

impl Argument {
    fn pointer(value: Operand) -> Self {
        Self {
            value,
            ty: Basic::ULong.into(),
        }
    }

    fn scalar(self) -> Scalar {
        self.ty.scalar().unwrap_or(Scalar::U64)
    }
}

/// A call whose callee and arguments have been evaluated.
struct Prepared {
    callee: Operand,
    /// The function, if it is called by name.
    target: Option<Item>,
    arguments: Vec<(Operand, Scalar)>,
}

/// How a value is passed. A call and the definition that it links to must agree in this.
#[derive(PartialEq)]
enum Class {
    Nothing,
    Register { is_wide: bool, is_float: bool },
    Extended,
    Object { size: Option<u32> },
}

impl Class {
    fn of(types: &Types, ty: Type) -> Self {
        match ty.scalar() {
            Some(scalar) => Self::Register {
                is_wide: scalar.is_wide(),
                is_float: scalar.is_float(),
            },
            None if ty.is(Basic::Void) => Self::Nothing,
            None if ty.wide().is_some() => Self::Extended,
            None => Self::Object {
                size: types.size(ty),
            },
        }
    }
}

impl<'a> Generator<'a, '_> {
    /// Calls a function whose result, of type `ty`, is a scalar or `void`.
    pub(super) fn scalar_call(&mut self, call: &'a Call, ty: Type) -> Operand {
        if ty.wide().is_some() {
            let value = self.new_extended();
            self.object_call(call, ty, Address::at(value));
            return value;
        }
        let prepared = self.prepare(call, None, ty);
        self.emit_scalar_call(prepared, ty)
    }

    /// C takes a function that is not declared to return `int`, though another file may say `void`.
    pub(super) fn call_with_no_result(&self, value: &'a Expr) -> Option<&'a Call> {
        let ExprKind::Call(call) = &value.kind else {
            return None;
        };
        let Callee::Function(id) = call.callee else {
            return None;
        };
        let symbols = self.linker.symbols;
        let target = symbols.resolve_function(Item::function(self.unit, id), self.on_device)?;
        let is_void = symbols.function(target).result.is(Basic::Void);
        (is_void && value.ty.is(Basic::Int)).then_some(call)
    }

    fn emit_scalar_call(&mut self, prepared: Prepared, ty: Type) -> Operand {
        let Some(wanted) = ty.scalar() else {
            self.emit_void_call(prepared);
            return NOTHING;
        };
        let defined = prepared
            .target
            .map(|target| self.linker.symbols.function(target));
        let returned = defined
            .and_then(|function| function.result.scalar())
            .unwrap_or(wanted);
        let value = self
            .code
            .compute(returned, Op::Call(prepared.callee, prepared.arguments));
        self.test_for_throw(prepared.target);
        self.code.convert(returned, wanted, value)
    }

    pub(super) fn object_call(&mut self, call: &'a Call, ty: Type, result: Address) {
        let prepared = self.prepare(call, None, ty);
        self.emit_object_call(prepared, result);
    }

    /// In C, gcc finds the target of `a[n] = f(x)` after the arguments, but before the call.
    /// Returns `None` if the assignment is not of that form, or if the order cannot matter.
    pub(super) fn assign_call(&mut self, target: &'a Expr, value: &'a Expr) -> Option<Place> {
        let called = unconverted(value);
        let ExprKind::Call(call) = &called.kind else {
            return None;
        };
        let is_librarys = matches!(call.callee, Callee::Function(id)
            if self.linker.symbols.function(Item::function(self.unit, id)).pos.in_library());
        let is_variable = matches!(target.kind, ExprKind::Local(_) | ExprKind::Global(_));
        if !self.is_c() || is_librarys || is_variable || called.ty.is(Basic::LongDouble) {
            return None;
        }
        let outer = self.enter_expression(called)?;
        let prepared = self.prepare(call, None, called.ty);
        let place = self.place(target);
        let result = if called.ty.is_object() {
            let copy = Address::of_slot(self.slot_for(called.ty));
            self.emit_object_call(prepared, copy);
            self.code.pointer(copy)
        } else {
            self.emit_scalar_call(prepared, called.ty)
        };
        self.leave(outer);
        let assigned = self.store_result(place, target, result);
        Some(if called.ty.is_object() {
            place
        } else {
            assigned
        })
    }

    fn emit_object_call(&mut self, mut prepared: Prepared, result: Address) {
        prepared
            .arguments
            .insert(0, (self.code.pointer(result), Scalar::U64));
        self.emit_void_call(prepared);
    }

    pub(super) fn construct(&mut self, call: &'a Call, object: Address) {
        let prepared = self.prepare(call, Some(object), Basic::Void.into());
        self.emit_void_call(prepared);
    }

    pub(super) fn call_destructor(&mut self, destructor: FunctionId, object: Address) {
        let this = Argument::pointer(self.code.pointer(object));
        let prepared = self.link_call(destructor, vec![this], Basic::Void.into());
        self.emit_void_call(prepared);
    }

    pub(super) fn launch(&mut self, sizes: &'a [Expr], call: &'a Call) {
        let mut passed = Vec::new();
        for (index, size) in sizes.iter().enumerate() {
            let scalar = if index < DIMENSIONS {
                Scalar::U32
            } else {
                Scalar::U64
            };
            let value = self.scalar(size);
            let given = size.ty.scalar().unwrap_or(scalar);
            passed.push((self.code.convert(given, scalar, value), scalar));
        }
        let mut prepared = self.prepare(call, None, Basic::Void.into());
        passed.append(&mut prepared.arguments);
        self.code.emit(Op::Launch(prepared.callee, passed));
    }

    /// Returns what a direct call of a resolved function names.
    pub(super) fn function_operand(&mut self, function: Item) -> Operand {
        let id = self.linker.number(function, self.on_device);
        Operand::Wide(function_pointer(id.0))
    }

    fn emit_void_call(&mut self, prepared: Prepared) {
        self.code
            .emit(Op::Call(prepared.callee, prepared.arguments));
        self.test_for_throw(prepared.target);
    }

    fn prepare(&mut self, call: &'a Call, constructed: Option<Address>, result: Type) -> Prepared {
        let mut callee = Operand::Wide(0);
        if let Callee::Pointer(pointer) = &call.callee {
            callee = self.scalar(pointer);
        }
        let mut arguments = self.arguments(call);
        if let Some(object) = constructed {
            arguments.insert(0, Argument::pointer(self.code.pointer(object)));
        }
        match &call.callee {
            Callee::Function(id) => return self.link_call(*id, arguments, result),
            Callee::Pointer(pointer) => {
                if let Some(fixed) = self.parameters_before_ellipsis(pointer.ty) {
                    self.pack(&mut arguments, fixed);
                }
            }
            Callee::Virtual(offset) => callee = self.dispatch(&mut arguments[0].value, *offset),
        }
        Prepared {
            callee,
            target: None,
            arguments: passed(&arguments),
        }
    }

    fn arguments(&mut self, call: &'a Call) -> Vec<Argument> {
        let count = call.arguments.len();
        let in_order = call.in_order.min(count);
        let mut arguments = vec![Argument::pointer(NOTHING); count];
        for index in (0..in_order).chain((in_order..count).rev()) {
            let written = &call.arguments[index];
            let value = if written.ty.is_object() {
                self.pointer_to(written)
            } else {
                self.scalar(written)
            };
            arguments[index] = Argument {
                value,
                ty: written.ty,
            };
        }
        arguments
    }

    /// Finds a virtual function in its object's table, and moves `this` to the class that defines it.
    fn dispatch(&mut self, this: &mut Operand, offset: u32) -> Operand {
        let table = self.code.load(Scalar::U64, Address::at(*this));
        let entry = Address::at(table).plus(offset);
        let function = self.code.load(Scalar::U64, entry);
        let adjustment = self.code.load(Scalar::I64, entry.plus(8));
        *this = self
            .code
            .compute(Scalar::U64, Op::Advance(*this, adjustment, 1));
        function
    }

    /// Returns how many arguments come before the `...`, if the pointer's function has one.
    fn parameters_before_ellipsis(&self, pointer: Type) -> Option<usize> {
        let (function, receivers) = match pointer.kind {
            Kind::Pointer(function) => (function, 0),
            Kind::MemberPointer(_, function) => (function, 1),
            _ => return None,
        };
        let signature = self.types.signature(self.types[function])?;
        let has_ellipsis = signature.variadic && !signature.is_unspecified;
        has_ellipsis.then_some(receivers + signature.parameters.len())
    }

    fn link_call(
        &mut self,
        declared: FunctionId,
        mut arguments: Vec<Argument>,
        result: Type,
    ) -> Prepared {
        let mut declared = Item::function(self.unit, declared);
        if self.is_c() {
            declared = self
                .linker
                .symbols
                .replacement(declared)
                .unwrap_or(declared);
        }
        let target = self.linker.resolve(declared, self.on_device);
        let Some(target) = target.filter(|&target| self.check_call(target, &arguments, result))
        else {
            return Prepared {
                callee: Operand::Wide(0),
                target: None,
                arguments: Vec::new(),
            };
        };
        let function = self.linker.symbols.function(target);
        // Without a prototype, a `char` is given as an `int`.
        for (argument, &parameter) in arguments.iter_mut().zip(&function.parameters) {
            if let Some(scalar) = parameter.scalar() {
                argument.value = self.code.convert(argument.scalar(), scalar, argument.value);
                argument.ty = parameter;
            }
        }
        if function.variadic && function.definition.is_some() {
            self.pack(&mut arguments, function.parameters.len());
        }
        Prepared {
            callee: self.function_operand(target),
            target: Some(target),
            arguments: passed(&arguments),
        }
    }

    /// Checks that a call fits the function that it links to, which C does not promise.
    fn check_call(&mut self, target: Item, arguments: &[Argument], result: Type) -> bool {
        let function = self.linker.symbols.function(target);
        let their_types = &self.linker.symbols.units[target.unit].types;
        let agree = |ours: Type, theirs: Type| {
            // Old programs declare `char *malloc()` or `int strlen()`, and gcc knows what they mean.
            function.pos.in_library() && ours.is_integer() && theirs.is_integer()
                || Class::of(self.types, ours) == Class::of(their_types, theirs)
        };
        let name = &*function.name;
        let wanted = function.parameters.len();
        let given = arguments.len();
        let mut pairs = arguments.iter().zip(&function.parameters);
        let is_result_ignored = result.is(Basic::Void) && !is_in_memory(function.result);

        let message = if given < wanted || given > wanted && !function.variadic {
            msg!("cc.argument-count", name, wanted, given)
        } else if let Some((argument, &parameter)) =
            pairs.find(|(ours, theirs)| !agree(ours.ty, **theirs))
        {
            let found = self.types.spell(argument.ty);
            msg!(
                "cc.link.argument",
                name,
                found,
                wanted = their_types.spell(parameter)
            )
        } else if !is_result_ignored && !agree(result, function.result) {
            let found = self.types.spell(result);
            msg!(
                "cc.link.result",
                name,
                found,
                wanted = their_types.spell(function.result)
            )
        } else {
            return true;
        };
        let pos = self.user_pos();
        self.linker.problems.note("compile", pos, message);
        false
    }

    /// Replaces all but the first `fixed` arguments with a pointer to their cells.
    fn pack(&mut self, arguments: &mut Vec<Argument>, fixed: usize) {
        let extra = arguments.split_off(fixed.min(arguments.len()));
        if extra.is_empty() {
            return arguments.push(Argument::pointer(Operand::Wide(0)));
        }
        let slot = self
            .code
            .slot(CELL_SIZE * extra.len() as u32, CELL_SIZE, None);
        let cells = Address::of_slot(slot);
        for (index, argument) in (0..).zip(extra) {
            let cell = cells.plus(CELL_SIZE * index);
            let bits = self.code.widen_bits(argument.scalar(), argument.value);
            let kind = argument
                .ty
                .scalar()
                .map_or(IN_MEMORY, |scalar| scalar as u64);
            self.code.store(Scalar::U64, cell, bits);
            self.code
                .store(Scalar::I64, cell.plus(8), Operand::Wide(kind));
        }
        arguments.push(Argument::pointer(self.code.pointer(cells)));
    }
}

/// Looks through what changes no bits: the copy of a struct, or a conversion between pointers.
fn unconverted(value: &Expr) -> &Expr {
    let is_pointer = |own: &Expr| matches!(own.ty.kind, Kind::Pointer(_));
    match &value.kind {
        ExprKind::Convert(inner) if is_pointer(value) && is_pointer(inner) => unconverted(inner),
        ExprKind::Copy { source: inner, .. }
        | ExprKind::Temporary {
            value: inner,
            destructor: None,
        } => unconverted(inner),
        _ => value,
    }
}

fn passed(arguments: &[Argument]) -> Vec<(Operand, Scalar)> {
    arguments
        .iter()
        .map(|argument| (argument.value, argument.scalar()))
        .collect()
}
