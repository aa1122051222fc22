//! Expressions that give bits, or nothing: the dispatch, conversions and arithmetic.

use super::builder::unsigned;
use super::conditions::Goal;
use super::places::is_compound;
use super::{Generator, NOTHING};
use crate::ir::{Binary, Operand, Scalar};
use crate::tree::{Expr, ExprKind};
use crate::types::{Basic, Type};
use crate::wide::Wide;

/// Returns how a scalar is operated on: as an `int` at least. A wide number is its address.
pub fn register_scalar(ty: Type) -> Scalar {
    match ty.scalar() {
        Some(scalar) if scalar.size() < 4 => Scalar::I32,
        Some(scalar) => scalar,
        None => Scalar::U64,
    }
}

impl<'a> Generator<'a, '_> {
    pub(super) fn scalar(&mut self, expression: &'a Expr) -> Operand {
        let Some(outer) = self.enter_expression(expression) else {
            return NOTHING;
        };
        let ty = expression.ty;
        let value = match &expression.kind {
            ExprKind::Constant(bits) => self.constant(ty, *bits),
            ExprKind::Uninitialized => self.constant(ty, 0),
            ExprKind::Extended(bits) => self.extended_constant(*bits),
            ExprKind::Special(which) => Operand::Special(*which),
            ExprKind::Load { place, unchecked } => self.load(place, *unchecked),
            ExprKind::Old => self.update.old,
            ExprKind::Operand => self.update.operand,
            ExprKind::Update {
                target,
                operand,
                result,
                gives_old: true,
            } => self.update(target, operand, result).1,
            ExprKind::AddressOf(place) => self.pointer_to(place),
            ExprKind::Convert(operand) => self.conversion(operand, ty),
            ExprKind::Adjust(pointer, offset) => self.adjust(pointer, *offset),
            ExprKind::Negate(operand) => self.negate(operand),
            ExprKind::Complement(operand) => self.complement(operand),
            ExprKind::Not(operand) => self.not(operand),
            ExprKind::Binary {
                operation,
                left,
                right,
                is_swapped,
            } => self.binary(*operation, left, right, *is_swapped),
            ExprKind::Advance {
                pointer,
                count,
                is_backwards,
            } => self.advance(pointer, count, *is_backwards),
            ExprKind::Distance(left, right) => self.distance(left, right),
            ExprKind::And(left, right) => self.short_circuit(left, right, false),
            ExprKind::Or(left, right) => self.short_circuit(left, right, true),
            ExprKind::VariadicArguments => self.variadic_arguments,
            ExprKind::Undoing { attempt, undo } => self.undoing(attempt, undo),
            ExprKind::Call(call) if !expression.is_place() => self.scalar_call(call, ty),
            _ if ty.is(Basic::Void) && !is_compound(expression) => self.effect(expression),
            _ if is_compound(expression) && !expression.is_place() => {
                self.compound(expression, Goal::Value)
            }
            // In C, an assignment has a value.
            _ => self.load(expression, false),
        };
        self.leave(outer);
        value
    }

    /// Evaluates one of the expressions that are always `void`.
    fn effect(&mut self, expression: &'a Expr) -> Operand {
        match &expression.kind {
            ExprKind::Raise => self.raise(),
            ExprKind::Launch { sizes, call } => self.launch(sizes, call),
            ExprKind::Destroy { place, destructor } => {
                let address = self.address(place);
                self.destroy(address, place.ty, *destructor);
            }
            ExprKind::Initialize { place, value } => self.initialize_place(place, value),
            _ => {
                self.place(expression);
            }
        }
        NOTHING
    }

    /// Evaluates an expression of any sort for its side effects.
    pub(super) fn discard(&mut self, expression: &'a Expr) {
        if is_compound(expression) && (expression.is_place() || !expression.ty.is_object()) {
            if let Some(outer) = self.enter_expression(expression) {
                self.compound(expression, Goal::Effects);
                self.leave(outer);
            }
        } else if expression.is_place() || expression.ty.is_object() {
            self.place(expression);
        } else if let Some(call) = self.call_with_no_result(expression) {
            if let Some(outer) = self.enter_expression(expression) {
                self.scalar_call(call, Basic::Void.into());
                self.leave(outer);
            }
        } else {
            self.scalar(expression);
        }
    }

    fn constant(&mut self, ty: Type, bits: u64) -> Operand {
        if let Some(wide) = ty.wide() {
            let scalar = ty.number().map_or(Scalar::U64, Basic::scalar);
            return self.extended_constant(wide.widen(scalar, bits));
        }
        Operand::constant(register_scalar(ty), bits)
    }

    fn conversion(&mut self, operand: &'a Expr, to: Type) -> Operand {
        if to.is(Basic::Void) {
            self.discard(operand);
            return NOTHING;
        }
        let value = self.scalar(operand);
        self.convert(operand.ty, to, value)
    }

    pub(super) fn convert(&mut self, from: Type, to: Type, value: Operand) -> Operand {
        if to.is(Basic::Bool) && !from.is(Basic::Bool) {
            return self.compare_with_zero(Binary::Ne, from, value);
        }
        match (from.scalar(), from.wide(), to.scalar(), to.wide()) {
            (Some(from), _, Some(to), _) => self.code.convert(from, to, value),
            (Some(from), _, _, Some(to)) => self.extended_from(from, to, value),
            (_, Some(from), Some(to), _) => self.extended_to(from, to, value),
            (_, Some(from), _, Some(to)) if from != to => self.extended_convert(from, to, value),
            _ => value,
        }
    }

    fn compare_with_zero(&mut self, comparison: Binary, ty: Type, value: Operand) -> Operand {
        if let Some(wide) = ty.wide() {
            let zero = self.extended_constant(0);
            return self.extended_binary(wide, comparison, value, zero);
        }
        self.code
            .binary_with(comparison, register_scalar(ty), value, 0)
    }

    /// `!x` is one comparison, with no conversion to `bool` before it.
    fn not(&mut self, operand: &'a Expr) -> Operand {
        let tested = match &operand.kind {
            ExprKind::Convert(converted) => converted,
            _ => operand,
        };
        let value = self.scalar(tested);
        self.compare_with_zero(Binary::Eq, tested.ty, value)
    }

    fn negate(&mut self, operand: &'a Expr) -> Operand {
        let value = self.scalar(operand);
        if operand.ty.is(Basic::LongDouble) {
            return self.extended_negation(value);
        }
        if operand.ty.is_wide_integer() {
            let zero = self.extended_constant(0);
            return self.extended_binary(Wide::Unsigned, Binary::Sub, zero, value);
        }
        let scalar = register_scalar(operand.ty);
        if scalar.is_float() {
            let sign = 1 << (8 * scalar.size() - 1);
            return self
                .code
                .binary_with(Binary::Xor, unsigned(scalar), value, sign);
        }
        self.code
            .binary(Binary::Sub, scalar, Operand::constant(scalar, 0), value)
    }

    fn complement(&mut self, operand: &'a Expr) -> Operand {
        let value = self.scalar(operand);
        if operand.ty.is_wide_integer() {
            let ones = self.extended_constant(u128::MAX);
            return self.extended_binary(Wide::Unsigned, Binary::Xor, value, ones);
        }
        let scalar = unsigned(register_scalar(operand.ty));
        self.code.binary_with(Binary::Xor, scalar, value, u64::MAX)
    }

    fn binary(
        &mut self,
        operation: Binary,
        left: &'a Expr,
        right: &'a Expr,
        is_swapped: bool,
    ) -> Operand {
        let scalar = register_scalar(left.ty);
        let mut a = self.scalar(left);
        let mut b = self.scalar(right);
        if operation.shifts() {
            b = self.code.convert(register_scalar(right.ty), scalar, b);
        }
        if is_swapped {
            std::mem::swap(&mut a, &mut b);
        }
        if let Some(wide) = left.ty.wide() {
            return self.extended_binary(wide, operation, a, b);
        }
        self.code.binary(operation, scalar, a, b)
    }
}
