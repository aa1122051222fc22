//! `test ? yes : no`, whose arms must be brought to one type ([expr.cond]).

use super::arithmetic::common_number;
use crate::ast::{self, Form};
use crate::problems::Fallible;
use crate::sema::Sema;
use crate::sema::build::{is_bit_field, recast, requalified};
use crate::sema::overloads::Allowed;
use crate::tree::{Category, Expr, ExprKind};
use crate::types::{Basic, Kind, ReferenceKind, Type};

impl Sema<'_> {
    pub(super) fn conditional(
        &mut self,
        test: &ast::Expr,
        yes: Option<&ast::Expr>,
        no: &ast::Expr,
    ) -> Fallible<Expr> {
        let throws = |arm: &ast::Expr| matches!(arm.form, Form::Throw(_));
        let test = self.value(test)?;
        let Some(yes) = yes else {
            let first = self.scalar(test)?;
            let second = self.value(no)?;
            return self.with_value(first, &mut |this, first| {
                let first = this.read(first);
                let [yes, no] = this.common_arms(first.clone(), second.clone())?;
                this.choice(first, yes, no)
            });
        };
        let first = self.value(yes);
        let second = self.value(no)?;
        let first = first?;
        if throws(yes) == throws(no) {
            let [yes, no] = self.common_arms(first, second)?;
            return self.choice(test, yes, no);
        }
        let other = if throws(yes) { &second } else { &first };
        let (ty, category) = (other.ty, other.category);
        let test = self.truth(test)?;
        Ok(self.make(
            ExprKind::Conditional {
                test,
                yes: first,
                no: second,
            },
            ty,
            category,
        ))
    }

    fn common_arms(&mut self, mut yes: Expr, mut no: Expr) -> Fallible<[Expr; 2]> {
        let operands = [yes.clone().into(), no.clone().into()];
        if yes.ty.is(Basic::Void) || no.ty.is(Basic::Void) {
            if yes.ty.kind != no.ty.kind && !self.is_c() {
                return Err(self.bad_operands("?:", &operands));
            }
            return Ok([self.discarded(yes)?, self.discarded(no)?]);
        }
        if yes.ty.kind != no.ty.kind && (yes.ty.record().is_some() || no.ty.record().is_some()) {
            match (
                self.matching_type(&yes, &no)?,
                self.matching_type(&no, &yes)?,
            ) {
                (Some(_), Some(_)) => return Err(self.bad_operands("?:", &operands)),
                (Some(ty), None) => yes = self.converted_arm(yes, ty)?,
                (None, Some(ty)) => no = self.converted_arm(no, ty)?,
                (None, None) => {}
            }
        }
        let is_place = |arm: &Expr| {
            arm.is_place() && !is_bit_field(arm) && (!self.is_c() || arm.ty.is_object())
        };
        if yes.ty.kind == no.ty.kind
            && yes.category == no.category
            && is_place(&yes)
            && is_place(&no)
        {
            let ty = self.unit.types.qualified(yes.ty, no.ty.qualifiers);
            return Ok([recast(&yes, ty, yes.category), recast(&no, ty, no.category)]);
        }
        if yes.ty.record().is_some() && yes.ty.kind == no.ty.kind {
            let ty = self.unit.types.qualified(yes.ty, no.ty.qualifiers);
            return Ok([self.object_arm(yes, ty)?, self.object_arm(no, ty)?]);
        }
        if self.scalar_type(yes.ty)?.is_none() || self.scalar_type(no.ty)?.is_none() {
            return Err(self.bad_operands("?:", &operands));
        }
        let (yes, no) = (self.scalar(yes)?, self.scalar(no)?);
        let ty = self
            .common_scalar(&yes, &no)?
            .ok_or_else(|| self.bad_operands("?:", &operands))?;
        Ok([
            self.convert_scalar(yes, ty, true)?,
            self.convert_scalar(no, ty, true)?,
        ])
    }

    /// Makes an object of an arm. If either arm is `const`, so is the result, and nothing moves from it.
    fn object_arm(&mut self, arm: Expr, ty: Type) -> Fallible<Expr> {
        let value = self.convert(arm.into(), ty.unqualified())?;
        Ok(requalified(value, ty))
    }

    fn common_scalar(&mut self, yes: &Expr, no: &Expr) -> Fallible<Option<Type>> {
        if yes.ty == no.ty && !self.is_c() {
            return Ok(Some(yes.ty));
        }
        let numbers =
            [yes, no].map(|arm| self.promoted(arm.clone()).and_then(|own| own.ty.number()));
        match numbers {
            [Some(a), Some(b)] => Ok(Some(common_number(a, b).into())),
            _ => self.common_pointer(yes, no),
        }
    }

    /// Returns the type through which one arm could be made like the other.
    fn matching_type(&mut self, arm: &Expr, other: &Expr) -> Fallible<Option<Type>> {
        let is_derived = self.distance(arm.ty, other.ty)?.is_some();
        if is_derived {
            let to = self.unit.types.qualified(other.ty, arm.ty.qualifiers);
            let are_lvalues =
                arm.category == Category::Lvalue && other.category == Category::Lvalue;
            return Ok(Some(if are_lvalues {
                self.unit.types.reference(to, ReferenceKind::Lvalue)
            } else {
                other.ty.unqualified()
            }));
        }
        if self.distance(other.ty, arm.ty)?.is_some() || matches!(other.ty.kind, Kind::Function(_))
        {
            return Ok(None);
        }
        let ty = self.unit.types.decayed(other.ty);
        Ok(self
            .conversion(&arm.clone().into(), ty, Allowed::Implicit)?
            .map(|_| ty))
    }

    fn converted_arm(&mut self, arm: Expr, ty: Type) -> Fallible<Expr> {
        let value = self.convert(arm.into(), ty)?;
        Ok(self.referent(value, ty))
    }
}
