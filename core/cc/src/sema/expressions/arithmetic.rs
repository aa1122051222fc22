//! The built-in operators on numbers and pointers.

use crate::ir::Binary;
use crate::problems::Fallible;
use crate::sema::Sema;
use crate::tree::{Expr, ExprKind};
use crate::types::{Basic, Kind, Type};

/// The usual arithmetic conversions, on promoted types.
pub(super) fn common_number(a: Basic, b: Basic) -> Basic {
    match (a.min(b), a.max(b)) {
        (Basic::LongLong, Basic::ULong) => Basic::ULongLong,
        (_, wider) => wider,
    }
}

/// Whether evaluating it may change a variable, as far as a glance shows.
fn is_call(value: &Expr) -> bool {
    match &value.kind {
        ExprKind::Convert(inner) => is_call(inner),
        kind => matches!(kind, ExprKind::Call(_)),
    }
}

impl Sema<'_> {
    /// Applies the integer promotions to a number that has been read. Anything else gives `None`.
    pub(in crate::sema) fn promoted(&self, value: Expr) -> Option<Expr> {
        if matches!(
            value.ty.kind,
            Kind::Enum { scoped: true, .. } | Kind::Basic(Basic::Null)
        ) {
            return None;
        }
        let mut basic = value.ty.number()?.promoted();
        if let ExprKind::Load { place, .. } = &value.kind
            && let ExprKind::Member {
                bits: Some(bits), ..
            } = place.kind
            && bits.width < 32
        {
            basic = Basic::Int;
        }
        Some(self.converted(value, basic.into()))
    }

    /// An `__int128` that counts something is taken as a `long`.
    pub(super) fn narrowed(&self, count: Expr) -> Expr {
        if !count.ty.is_wide_integer() {
            return count;
        }
        self.converted(count, Basic::Long.into())
    }

    /// For the few places that take any integer but an `__int128`.
    pub(in crate::sema) fn refuse_wide_integer(&mut self, ty: Type) -> Fallible<()> {
        if ty.is_wide_integer() {
            return Err(self.problems.unsupported(self.user_pos(), "__int128"));
        }
        Ok(())
    }

    /// Analyses `+x`, `-x` or `~x`.
    pub(super) fn sign_operator(&mut self, symbol: &str, value: Expr) -> Fallible<Expr> {
        let operands = [value.clone().into()];
        if self.scalar_type(value.ty)?.is_none() {
            return Err(self.bad_operands(symbol, &operands));
        }
        let value = self.scalar(value)?;
        if symbol == "+" && self.unit.types.pointee(value.ty).is_some() {
            return Ok(value);
        }
        let number = self
            .promoted(value)
            .filter(|own| symbol != "~" || own.ty.is_integer());
        let number = number.ok_or_else(|| self.bad_operands(symbol, &operands))?;
        let ty = number.ty;
        Ok(match symbol {
            "-" => self.prvalue(ExprKind::Negate(number), ty),
            "~" => self.prvalue(ExprKind::Complement(number), ty),
            _ => number,
        })
    }

    /// Analyses arithmetic or a comparison.
    pub(in crate::sema) fn operate(
        &mut self,
        symbol: &str,
        left: Expr,
        right: Expr,
    ) -> Fallible<Expr> {
        let mut result = None;
        if let (Some(_), Some(_), Some((operation, is_swapped))) = (
            self.scalar_type(left.ty)?,
            self.scalar_type(right.ty)?,
            Binary::from_symbol(symbol),
        ) {
            let (a, b) = (self.scalar(left.clone())?, self.scalar(right.clone())?);
            result = match (self.promoted(a.clone()), self.promoted(b.clone())) {
                (Some(a), Some(b)) => self.arithmetic(operation, is_swapped, a, b),
                _ if operation.compares() => self.comparison(operation, is_swapped, a, b)?,
                _ => self.pointer_arithmetic(operation, a, b)?,
            };
        }
        match result {
            Some(truth) if truth.ty.is(Basic::Bool) => Ok(self.as_truth_value(truth)),
            Some(value) => Ok(value),
            None => Err(self.bad_operands(symbol, &[left.into(), right.into()])),
        }
    }

    fn arithmetic(
        &mut self,
        operation: Binary,
        is_swapped: bool,
        left: Expr,
        right: Expr,
    ) -> Option<Expr> {
        let (a, b) = (left.ty.number()?, right.ty.number()?);
        let takes_floats = operation.compares()
            || matches!(
                operation,
                Binary::Add | Binary::Sub | Binary::Mul | Binary::Div
            );
        if !takes_floats && a.max(b) >= Basic::Float {
            return None;
        }
        if operation.shifts() {
            let right = if left.ty.is_wide_integer() {
                self.converted(right, left.ty)
            } else {
                self.narrowed(right)
            };
            return Some(self.prvalue(
                ExprKind::Binary {
                    operation,
                    left,
                    right,
                    is_swapped,
                },
                a.into(),
            ));
        }
        let common = Type::from(common_number(a, b));
        // gcc reads a variable after a call, in `total + next()` and wherever else it may swap them.
        let is_variable = matches!(&left.kind, ExprKind::Load { place, .. } if matches!(place.kind, ExprKind::Local(_) | ExprKind::Global(_)));
        let reads_last = is_variable
            && left.ty == common
            && is_call(&right)
            && !matches!(operation, Binary::Sub | Binary::Div | Binary::Rem)
            && !self.on_device();
        let (left, right) = (self.converted(left, common), self.converted(right, common));
        let kind = match reads_last {
            true => ExprKind::Binary {
                operation,
                left: right,
                right: left,
                is_swapped: !is_swapped,
            },
            false => ExprKind::Binary {
                operation,
                left,
                right,
                is_swapped,
            },
        };
        Some(self.prvalue(
            kind,
            if operation.compares() {
                Basic::Bool.into()
            } else {
                common
            },
        ))
    }

    /// Compares two pointers, or two values of one scoped enum.
    fn comparison(
        &mut self,
        operation: Binary,
        is_swapped: bool,
        left: Expr,
        right: Expr,
    ) -> Fallible<Option<Expr>> {
        let common = match left.ty.kind {
            Kind::Enum {
                underlying,
                scoped: true,
                ..
            } => (left.ty == right.ty).then(|| underlying.promoted().into()),
            _ => self.common_pointer(&left, &right)?,
        };
        let Some(common) = common else {
            return Ok(None);
        };
        let left = self.convert_scalar(left, common, true)?;
        let right = self.convert_scalar(right, common, true)?;
        Ok(Some(self.prvalue(
            ExprKind::Binary {
                operation,
                left,
                right,
                is_swapped,
            },
            Basic::Bool.into(),
        )))
    }

    /// Returns the type that two pointers, or a pointer and a null, have in common.
    pub(super) fn common_pointer(&mut self, a: &Expr, b: &Expr) -> Fallible<Option<Type>> {
        let is_pointer = |ty: Type| {
            matches!(
                ty.kind,
                Kind::Pointer(_) | Kind::MemberPointer(..) | Kind::Basic(Basic::Null)
            )
        };
        for (pointer, other) in [(a, b), (b, a)] {
            let is_c_null = self.is_c()
                && (other.ty.is_integer()
                    || matches!(&other.kind, ExprKind::Convert(zero) if matches!(zero.kind, ExprKind::Constant(0))));
            if is_pointer(pointer.ty)
                && !pointer.ty.is(Basic::Null)
                && (is_c_null || self.is_null_constant(other))
            {
                return Ok(Some(pointer.ty));
            }
        }
        if a.ty == b.ty || self.is_null_constant(a) && self.is_null_constant(b) {
            return Ok([a.ty, b.ty].into_iter().find(|&ty| is_pointer(ty)));
        }
        let (Some(ours), Some(theirs)) =
            (self.unit.types.pointee(a.ty), self.unit.types.pointee(b.ty))
        else {
            return Ok(None);
        };
        let pointee = if ours.is(Basic::Void)
            || self.unit.types.alike(ours, theirs)
            || self.distance(theirs, ours)?.is_some()
        {
            ours
        } else if theirs.is(Basic::Void) || self.distance(ours, theirs)?.is_some() {
            theirs
        } else if self.is_c() {
            Basic::Void.into()
        } else {
            return Ok(None);
        };
        let pointee = self
            .unit
            .types
            .qualified(pointee, ours.qualifiers.union(theirs.qualifiers));
        Ok(Some(self.unit.types.pointer(pointee)))
    }

    fn pointer_arithmetic(
        &mut self,
        operation: Binary,
        left: Expr,
        right: Expr,
    ) -> Fallible<Option<Expr>> {
        let (element, other) = (
            self.unit.types.pointee(left.ty),
            self.unit.types.pointee(right.ty),
        );
        let Some(element) = element else {
            let is_reversed = other.is_some() && operation == Binary::Add;
            return if is_reversed {
                self.pointer_arithmetic(operation, right, left)
            } else {
                Ok(None)
            };
        };
        if !element.is(Basic::Void) {
            self.require_sized(element)?;
        }
        let ty = left.ty;
        Ok(match (operation, other) {
            (Binary::Sub, Some(other)) if self.unit.types.alike(element, other) => {
                Some(self.prvalue(ExprKind::Distance(left, right), Basic::Long.into()))
            }
            (Binary::Add | Binary::Sub, None) => {
                let count = self.promoted(right).filter(|count| count.ty.is_integer());
                count.map(|count| {
                    self.prvalue(
                        ExprKind::Advance {
                            pointer: left,
                            count: self.narrowed(count),
                            is_backwards: operation == Binary::Sub,
                        },
                        ty,
                    )
                })
            }
            _ => None,
        })
    }
}
