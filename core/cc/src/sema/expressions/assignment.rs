//! Assignment, in its plain and compound forms.

use super::Dispatch;
use super::invocation::Order;
use crate::problems::Fallible;
use crate::sema::Sema;
use crate::sema::names::Entity;
use crate::sema::operand::{Operand, Overloads};
use crate::sema::overloads::{Allowed, Choice, Request};
use crate::tree::{Category, Expr, ExprKind};
use crate::types::{Basic, Kind, RecordId, ReferenceKind};
use lockstep_protocol::msg;

impl Sema<'_> {
    fn require_assignable(&mut self, target: &Expr) -> Fallible<()> {
        let is_value_in_c = self.is_c()
            && matches!(
                target.kind,
                ExprKind::Assign { .. } | ExprKind::Update { .. }
            );
        let problem = if target.category != Category::Lvalue
            || is_value_in_c
            || matches!(target.ty.kind, Kind::Function(_))
        {
            msg!("cc.not-lvalue")
        } else if self.unit.types.element(target.ty).is_some() {
            msg!("cc.assign-array")
        } else if target.ty.qualifiers.constant {
            msg!("cc.assign-const", name = self.spell(target.ty))
        } else {
            return Ok(());
        };
        Err(self.error(problem))
    }

    /// Assigns to a scalar.
    pub(in crate::sema) fn assign(&mut self, target: Expr, source: Operand) -> Fallible<Expr> {
        self.require_assignable(&target)?;
        let ty = target.ty;
        let value = self.convert(source, ty.unqualified())?;
        Ok(self.lvalue(ExprKind::Assign { target, value }, ty))
    }

    /// With `is_exact`, a virtual `operator=` is that of the target's own type.
    pub(in crate::sema) fn assign_object(
        &mut self,
        target: Expr,
        source: Operand,
        is_exact: bool,
    ) -> Fallible<Expr> {
        let Some(record) = target.ty.record() else {
            return self.assign(target, source);
        };
        self.complete(record)?;
        if self[record].is_plain {
            let has_constant = self[record]
                .members
                .iter()
                .any(|own| own.ty.qualifiers.constant);
            if target.ty.qualifiers.constant || has_constant {
                return Err(self.error(msg!("cc.assign-const", name = self.spell(target.ty))));
            }
            let source = self.as_object_of(source, record)?;
            let target = self.materialize(target)?;
            return self.assign_bytes(target, record, source);
        }
        let all = match self
            .find_member(record, "operator=")?
            .map(|found| found.entity)
        {
            Some(Entity::Functions(all)) => all,
            _ => Default::default(),
        };
        let overloads = Overloads {
            object: Some(target.clone()),
            ..Overloads::new("operator=".into(), all, self.pos)
        };
        let arguments = vec![source];
        let chosen = match self.choose(&Request::new(&overloads, &arguments))? {
            Choice::None if target.ty.qualifiers.constant => {
                return Err(self.error(msg!("cc.assign-const", name = self.spell(target.ty))));
            }
            Choice::None => return Err(self.mismatch(&arguments[0], target.ty)),
            choice => self.chosen(choice, &overloads, &arguments)?,
        };
        self.check_chosen(&chosen, Some(record), None)?;
        self.invoke(
            chosen.callable,
            Some(target),
            arguments,
            Dispatch {
                is_exact,
                order: Order::Backwards,
            },
        )
    }

    pub(super) fn assign_bytes(
        &mut self,
        target: Expr,
        record: RecordId,
        source: Expr,
    ) -> Fallible<Expr> {
        let value = self.bytes_of(record, source)?;
        let ty = target.ty;
        Ok(self.lvalue(ExprKind::Assign { target, value }, ty))
    }

    /// Analyses `+=` and its like.
    pub(in crate::sema) fn update(
        &mut self,
        symbol: &str,
        target: Expr,
        operand: Expr,
    ) -> Fallible<Expr> {
        self.update_with(symbol, &symbol[..symbol.len() - 1], target, operand, false)
    }

    pub(in crate::sema) fn increment(
        &mut self,
        symbol: &str,
        target: Expr,
        gives_old: bool,
    ) -> Fallible<Expr> {
        if target.ty.is(Basic::Bool) && !self.is_c() {
            return Err(self.bad_operands(symbol, &[target.into()]));
        }
        self.update_with(
            symbol,
            &symbol[..1],
            target,
            self.number(Basic::Int, 1),
            gives_old,
        )
    }

    /// A class may convert itself to a reference, and what that names is then updated.
    fn converted_target(&mut self, target: Expr) -> Fallible<Expr> {
        if target.ty.record().is_none() {
            return Ok(target);
        }
        let Some(scalar) = self.scalar_type(target.ty)? else {
            return Ok(target);
        };
        let reference = self.unit.types.reference(scalar, ReferenceKind::Lvalue);
        let operand = Operand::Value(target.clone());
        if self
            .conversion(&operand, reference, Allowed::Implicit)?
            .is_none()
        {
            return Ok(target);
        }
        let pointer = self.convert(operand, reference)?;
        Ok(self.referent(pointer, reference))
    }

    fn update_with(
        &mut self,
        written: &str,
        symbol: &str,
        target: Expr,
        operand: Expr,
        gives_old: bool,
    ) -> Fallible<Expr> {
        let target = self.converted_target(target)?;
        let is_enum = matches!(target.ty.kind, Kind::Enum { .. }) && !self.is_c();
        if target.ty.record().is_some() || is_enum || self.scalar_type(operand.ty)?.is_none() {
            return Err(self.bad_operands(written, &[target.into(), operand.into()]));
        }
        let target = self.changeable_iterator(target)?;
        self.require_assignable(&target)?;
        let ty = target.ty;
        let operand = self.scalar(operand)?;
        let operand = self.promoted(operand.clone()).unwrap_or(operand);
        let is_narrow_field =
            matches!(target.kind, ExprKind::Member { bits: Some(bits), .. } if bits.width < 32);
        let mut old = self.prvalue(ExprKind::Old, ty);
        if is_narrow_field {
            old = self.converted(old, Basic::Int.into());
        }
        let result = self.operate(symbol, old, self.prvalue(ExprKind::Operand, operand.ty))?;
        let result = self.convert(result.into(), ty.unqualified())?;
        let kind = ExprKind::Update {
            target,
            operand,
            result,
            gives_old,
        };
        Ok(if gives_old {
            self.prvalue(kind, ty)
        } else {
            self.lvalue(kind, ty)
        })
    }
}
