//! Building objects in their places, and destroying them.

use super::Generator;
use super::cleanups::{Action, Occasion};
use super::conditions::Goal;
use super::places::{Place, is_compound};
use crate::ir::{Address, Binary, Op, Operand, Scalar};
use crate::tree::{Expr, ExprKind, FunctionId, Part};
use crate::types::Type;
use std::rc::Rc;

/// Whether a value is built in its place, and not computed and then stored.
pub fn is_built(ty: Type, value: &Expr) -> bool {
    ty.is_object()
        || matches!(
            value.kind,
            ExprKind::Uninitialized | ExprKind::Copy { .. } | ExprKind::Aggregate { .. }
        )
}

impl<'a> Generator<'a, '_> {
    pub(super) fn initialize_place(&mut self, place: &'a Expr, value: &'a Expr) {
        if let ExprKind::Local(id) = place.kind {
            return self.initialize_local(id, value);
        }
        let found = self.place(place);
        if found.bits.is_some() {
            self.initialize(found, place.ty, value);
        } else {
            self.initialize_whole(found.address, place.ty, value);
        }
    }

    /// Gives a place of type `ty` its first value, which is a scalar or an object.
    pub(super) fn initialize(&mut self, place: Place, ty: Type, value: &'a Expr) {
        if is_built(ty, value) {
            return self.build(place.address, value);
        }
        let operand = self.scalar(value);
        self.write(place, ty, operand);
    }

    fn build(&mut self, address: Address, value: &'a Expr) {
        let Some(outer) = self.enter_expression(value) else {
            return;
        };
        match &value.kind {
            ExprKind::Uninitialized => {}
            ExprKind::Copy { source, size } => {
                let from = self.address(source);
                self.code
                    .copy(address, from, *size, self.types.align(source.ty));
            }
            ExprKind::Aggregate { cleared, parts } => self.aggregate(address, *cleared, parts),
            ExprKind::Construct(call) => self.construct(call, address),
            ExprKind::Call(call) if !value.is_place() => self.object_call(call, value.ty, address),
            _ if is_compound(value) && !value.is_place() => {
                self.compound(value, Goal::Object(address));
            }
            // In C, an assignment of a struct has a value.
            _ => {
                let from = self.address(value);
                self.copy_object(address, from, value.ty);
            }
        }
        self.leave(outer);
    }

    pub(super) fn copy_object(&mut self, to: Address, from: Address, ty: Type) {
        let size = self.types.size(ty).unwrap_or(0);
        self.code.copy(to, from, size, self.types.align(ty));
    }

    /// Makes the place that `temporary` stands for.
    pub(super) fn temporary(
        &mut self,
        temporary: &Expr,
        value: &'a Expr,
        destructor: Option<FunctionId>,
    ) -> Address {
        let ty = temporary.ty;
        let address = Address::of_slot(self.slot_for(ty));
        self.initialize_whole(address, ty, value);
        if let Some(destructor) = destructor {
            let mut extended = self.cleanups.extended.iter();
            let occasion = if extended.any(|other| Rc::ptr_eq(other, temporary)) {
                Occasion::EndOfOuterScope
            } else {
                Occasion::AnyExit
            };
            self.push_cleanup(
                Action::Destroy {
                    address,
                    ty,
                    destructor,
                },
                occasion,
            );
        }
        address
    }

    fn aggregate(&mut self, address: Address, cleared: u32, parts: &'a [Part]) {
        if cleared > 0 {
            self.code.emit(Op::Clear(address, cleared));
        }
        let outer = std::mem::replace(&mut self.destination, address);
        let depth = self.cleanups.depth();
        for part in parts {
            self.code.pos = part.value.pos;
            let start = address.plus(part.offset);
            match &part.count {
                Some(count) => self.repeated_part(start, part, count),
                None => self.single_part(start, part),
            }
        }
        // The object is whole now, and its own destructor sees to its parts.
        self.withdraw_throw_cleanups(depth);
        self.destination = outer;
    }

    fn single_part(&mut self, address: Address, part: &'a Part) {
        let ty = part.value.ty;
        self.initialize(Place::field(address, part.bits), ty, &part.value);
        if let Some(destructor) = part.destructor {
            self.push_cleanup(
                Action::Destroy {
                    address,
                    ty,
                    destructor,
                },
                Occasion::Throw,
            );
        }
    }

    fn repeated_part(&mut self, start: Address, part: &'a Part, count: &'a Expr) {
        let count = self.scalar(count);
        if matches!(part.value.kind, ExprKind::Uninitialized) && part.destructor.is_none() {
            return;
        }
        let element = part.value.ty;
        let counted = self.code.begin_loop();
        if let Some(destructor) = part.destructor {
            let built = Action::DestroyElements {
                start,
                element,
                count: counted.index(),
                destructor,
            };
            self.push_cleanup(built, Occasion::Throw);
        }
        let scope = self.open_scope();
        let address = self.element_address(start, element, Scalar::U64, counted.index());
        self.initialize(Place::at(address), element, &part.value);
        self.close_scope(scope);
        self.code.end_loop(counted, count);
    }

    /// Runs the destructor on an object, or on each element of an array.
    pub(super) fn destroy(&mut self, address: Address, ty: Type, destructor: FunctionId) {
        if self.types.element(ty).is_none() {
            return self.call_destructor(destructor, address);
        }
        let element = self.types.innermost(ty);
        let bytes = self.size_operand(ty);
        let each = self.size_operand(element);
        let count = self.code.binary(Binary::Div, Scalar::U64, bytes, each);
        self.destroy_elements(address, element, count, destructor);
    }

    /// The last element goes first.
    pub(super) fn destroy_elements(
        &mut self,
        start: Address,
        element: Type,
        count: Operand,
        destructor: FunctionId,
    ) {
        let last = self.code.binary_with(Binary::Sub, Scalar::U64, count, 1);
        let counted = self.code.begin_loop();
        let index = self
            .code
            .binary(Binary::Sub, Scalar::U64, last, counted.index());
        let address = self.element_address(start, element, Scalar::U64, index);
        self.destroy(address, element, destructor);
        self.code.end_loop(counted, count);
    }
}
