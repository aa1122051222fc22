//! Binding a reference ([dcl.init.ref]), and the temporaries that then live as long as it does.

use crate::problems::Fallible;
use crate::sema::Sema;
use crate::sema::build::is_bit_field;
use crate::sema::initialization::Init;
use crate::sema::overloads::{Allowed, Choice};
use crate::tree::{Category, Expr, ExprKind, Expression};
use crate::types::{Kind, ReferenceKind, Type};
use lockstep_protocol::msg;
use std::rc::Rc;

impl Sema<'_> {
    pub(super) fn bind_reference(
        &mut self,
        reference: Type,
        mut value: Expr,
        allowed: Allowed,
    ) -> Fallible<Expr> {
        let Kind::Reference(to, kind) = reference.kind else {
            return Ok(value);
        };
        let to = self.unit.types[to];
        let takes_rvalue = kind == ReferenceKind::Rvalue || to.qualifiers.constant;
        if is_bit_field(&value) && takes_rvalue {
            value = self.read(value);
        }
        if self.relation(value.ty, to)?.is_some() && !is_bit_field(&value) {
            if !self.can_bind(&value, to, kind) {
                let needs_variable = value.category != Category::Lvalue && !takes_rvalue;
                return Err(if needs_variable {
                    self.error(msg!("cc.not-lvalue"))
                } else {
                    self.mismatch(&value.into(), reference)
                });
            }
            return self.pointer_to(value, to);
        }
        if value.ty.record().is_some()
            && allowed != Allowed::None
            && let Choice::One(_) = self.user_conversion(&value, reference, allowed)?
        {
            let converted = self.through_function(value, reference, allowed)?;
            return self.bind_reference(reference, converted, Allowed::None);
        }
        if !takes_rvalue {
            return Err(self.mismatch(&value.into(), reference));
        }
        let copy = self.initialize(to.unqualified(), Init::Copy(value.into()))?;
        self.pointer_to(copy, to)
    }

    /// Returns the address of a value as a `to`, which is its own type or a base of that.
    pub(super) fn pointer_to(&mut self, value: Expr, to: Type) -> Fallible<Expr> {
        let place = match to.record() {
            Some(base) => self.base_part(value, base, true)?,
            None => self.materialize(value)?,
        };
        let ty = self.unit.types.pointer(to);
        Ok(self.prvalue(ExprKind::AddressOf(place), ty))
    }

    /// Finds the temporaries that an initialiser's references are bound to ([class.temporary]), and
    /// puts what `keep` makes of each in its place.
    pub(in crate::sema) fn map_bound_temporaries(
        &mut self,
        value: &Expr,
        keep: &mut dyn FnMut(&mut Self, Expr) -> Fallible<Expr>,
    ) -> Fallible<Expr> {
        let mut kind = match &value.kind {
            ExprKind::Aggregate { parts, .. }
                if parts.iter().all(|part| part.value.ty.number().is_some()) =>
            {
                return Ok(value.clone());
            }
            ExprKind::AddressOf(_)
            | ExprKind::Member { .. }
            | ExprKind::Element { .. }
            | ExprKind::Temporary { .. }
            | ExprKind::Aggregate { .. }
            | ExprKind::Comma(..)
            | ExprKind::Conditional { .. } => value.kind.clone(),
            ExprKind::Convert(inner) if inner.ty.number().is_none() => value.kind.clone(),
            _ => return Ok(value.clone()),
        };
        let inner: Vec<&mut Expr> = match &mut kind {
            ExprKind::AddressOf(inner) | ExprKind::Convert(inner) | ExprKind::Comma(_, inner) => {
                vec![inner]
            }
            ExprKind::Member { object: inner, .. }
            | ExprKind::Element { array: inner, .. }
            | ExprKind::Temporary { value: inner, .. } => vec![inner],
            ExprKind::Conditional { yes, no, .. } => vec![yes, no],
            ExprKind::Aggregate { parts, .. } => {
                parts.iter_mut().map(|part| &mut part.value).collect()
            }
            _ => Vec::new(),
        };
        for own in inner {
            *own = self.map_bound_temporaries(own, keep)?;
        }
        let is_temporary = matches!(kind, ExprKind::Temporary { .. });
        let rebuilt = Rc::new(Expression { kind, ..**value });
        if is_temporary {
            keep(self, rebuilt)
        } else {
            Ok(rebuilt)
        }
    }
}
