//! Local variables and parameters. Each gets a slot, which `optimize` may move to a register.

use super::Generator;
use super::functions::is_in_memory;
use super::objects::is_built;
use super::places::Place;
use super::shapes::{fixed_element, shape};
use crate::ir::debug::TypeId;
use crate::ir::{Address, Element, Home, Op, Operand, Scalar, Side, Variable};
use crate::tree::{Expr, ExprKind, LocalId};
use crate::types::{Basic, Type};

#[derive(Clone, Copy, Default)]
pub struct LocalState {
    slot: Option<u32>,
    /// Whether the slot holds the address of an object that belongs to the caller.
    is_indirect: bool,
    /// Its value, if that never changes.
    pub known: Option<Operand>,
    /// Its index among the function's variables, once it has been declared.
    pub variable: Option<u32>,
}

impl<'a> Generator<'a, '_> {
    /// Makes a slot for a value of this type. That of a variable-length array starts empty.
    pub(super) fn slot_for(&mut self, ty: Type) -> u32 {
        let size = self.types.size(ty).unwrap_or(0);
        self.code.slot(size, self.types.align(ty), ty.scalar())
    }

    /// A slot is made when it is first needed: a loop's body is generated before its test, and may
    /// use what the test declares.
    fn local_slot(&mut self, id: LocalId) -> u32 {
        let state = self.locals[id.0];
        if let Some(slot) = state.slot {
            return slot;
        }
        let local = &self.definition.locals[id.0];
        let stored = if state.is_indirect {
            Basic::ULong.into()
        } else {
            local.ty
        };
        let index = self.slot_for(stored);
        let slot = &mut self.code.function.slots[index as usize];
        slot.name.clone_from(&local.name);
        slot.align = slot.align.max(local.align);
        slot.pos = local.pos;
        self.locals[id.0].slot = Some(index);
        index
    }

    pub(super) fn local_address(&mut self, id: LocalId) -> Address {
        if let Some(address) = self.result_place_of(id) {
            return address;
        }
        let slot = Address::of_slot(self.local_slot(id));
        if self.locals[id.0].is_indirect {
            Address::at(self.code.load(Scalar::U64, slot))
        } else {
            slot
        }
    }

    /// Returns the place of the function's result, if this local is built there.
    pub(super) fn result_place_of(&self, id: LocalId) -> Option<Address> {
        self.result_address
            .filter(|_| self.definition.named_result == Some(id))
    }

    /// Keeps an argument in its parameter.
    pub(super) fn receive(&mut self, id: LocalId, value: Operand) {
        let local = &self.definition.locals[id.0];
        // All the threads of a kernel get one copy of a struct, so each that may change it needs
        // its own.
        let may_change = local.name.is_some() && !local.ty.qualifiers.constant;
        let needs_copy = self.function.side == Side::Kernel && may_change;
        if local.ty.is_object() && !needs_copy {
            self.refer(id, value);
        } else {
            let address = self.local_address(id);
            if is_in_memory(local.ty) {
                self.copy_object(address, Address::at(value), local.ty);
            } else {
                self.write(Place::at(address), local.ty.unqualified(), value);
            }
        }
        self.show(id);
    }

    /// `this` never changes, so it is read from the register that it came in.
    pub(super) fn receive_this(&mut self, id: LocalId, value: Operand) {
        let address = self.local_address(id);
        self.code.store(Scalar::U64, address, value);
        self.locals[id.0].known = Some(value);
    }

    /// Makes a local stand for the object that `pointer` leads to.
    fn refer(&mut self, id: LocalId, pointer: Operand) {
        self.locals[id.0].is_indirect = true;
        let slot = self.local_slot(id);
        self.code
            .store(Scalar::U64, Address::of_slot(slot), pointer);
    }

    pub(super) fn declare(&mut self, id: LocalId) {
        let local = &self.definition.locals[id.0];
        if let Some(address) = self.result_place_of(id) {
            let pointer = self.code.pointer(address);
            self.refer(id, pointer);
            return self.show(id);
        }
        let slot = self.local_slot(id);
        if local.ty.is_object() && self.types.size(local.ty).is_none() {
            let bytes = self.size_operand(local.ty);
            self.code.emit(Op::Resize(slot, bytes));
        }
        // The compiler's own locals are trusted to be set before they are read.
        if local.name.is_some() {
            self.code.emit(Op::Forget(slot));
        }
        self.show(id);
    }

    pub(super) fn initialize_local(&mut self, id: LocalId, value: &'a Expr) {
        let local = &self.definition.locals[id.0];
        let address = self.local_address(id);
        if local.ty.number().is_some() && !is_built(local.ty, value) {
            let operand = self.scalar(value);
            self.write(Place::at(address), local.ty, operand);
            let qualifiers = local.ty.qualifiers;
            let is_fixed = qualifiers.constant && !qualifiers.volatile && local.name.is_some();
            self.locals[id.0].known =
                Some(operand).filter(|_| is_fixed && operand.bits().is_some());
            return;
        }
        // A call gives its whole result, so there is nothing to forget first.
        if local.ty.is_object()
            && matches!(value.kind, ExprKind::Call(_))
            && let Some(slot) = address.slot()
        {
            self.code
                .instructions()
                .pop_if(|last| last.op == Op::Forget(slot));
        }
        self.initialize_whole(address, local.ty, value);
    }

    /// Brings a local into the debugger's view, if it has a name.
    fn show(&mut self, id: LocalId) {
        let local = &self.definition.locals[id.0];
        let Some(name) = &local.name else {
            return;
        };
        let shown = self.types.referent(local.ty);
        let latest = self.code.latest_statement();
        let variable = Variable {
            name: name.clone(),
            ty: self.debug_type(shown),
            shape: shape(self.types, shown),
            element: self.element_of(self.types.referent(local.ty)),
            home: Home::Slot(self.local_slot(id)),
            indirect: self.locals[id.0].is_indirect || local.ty.is_reference(),
            shared: local.is_shared,
            is_at_entry: latest.is_none(),
            statements: latest.unwrap_or(0)..u32::MAX,
        };
        let variables = &mut self.code.function.variables;
        self.locals[id.0].variable = Some(variables.len() as u32);
        variables.push(variable);
    }

    /// Ends the scope of every variable from `first` on.
    pub(super) fn hide_variables(&mut self, first: usize) {
        let function = &mut self.code.function;
        let end = function.statements.len() as u32;
        for variable in &mut function.variables[first..] {
            variable.statements.end = variable.statements.end.min(end);
        }
    }

    fn element_of(&mut self, ty: Type) -> Option<Element> {
        let (mut element, rows) = fixed_element(self.types, ty)?;
        for size in rows {
            element.row_sizes.push(Home::Slot(self.local_slot(size)));
        }
        Some(element)
    }

    /// The library's own variables are never shown, so they are given `void`.
    pub(super) fn debug_type(&mut self, ty: Type) -> TypeId {
        if self.code.pos.in_library() {
            return TypeId::default();
        }
        self.linker.numbered_types.id(self.unit, ty)
    }
}
