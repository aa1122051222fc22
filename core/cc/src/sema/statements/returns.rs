//! `return`, which moves a local variable where it can.

use crate::ast::{self, Form};
use crate::problems::{Failed, Fallible};
use crate::sema::Sema;
use crate::sema::build::recast;
use crate::sema::names::Entity;
use crate::sema::operand::Operand;
use crate::sema::variables::Storage;
use crate::tree::{Category, Expr, ExprKind, LocalId, StmtKind};
use crate::types::{Basic, Type};
use lockstep_protocol::msg;

impl Sema<'_> {
    pub(super) fn return_statement(&mut self, written: Option<&ast::Expr>) -> Fallible<()> {
        if self.body.jumps.sealed.is_some() {
            return Err(self.error(msg!("cc.omp.leaves", name = "return")));
        }
        self.mark_step();
        self.body.jumps.has_returned_value |= written.is_some();
        let Some(written) = written else {
            if self.has_auto(self.body.result) {
                self.settle_result(Basic::Void.into());
            }
            // Old C lets a function that is declared to return `int` return nothing.
            if !self.body.result.is(Basic::Void) && !self.is_c() {
                return Err(self.bad_return());
            }
            let is_main = self.unit.main.is_some() && self.unit.main == self.body.function;
            let status =
                (is_main && self.body.result.is(Basic::Int)).then(|| self.number(Basic::Int, 0));
            self.emit(StmtKind::Return(status));
            return Ok(());
        };
        let operand = self.expression(written)?;
        self.deduce_result(written, &operand)?;
        let value = self.returned_value(written, operand)?;
        self.emit(StmtKind::Return(Some(value)));
        Ok(())
    }

    fn bad_return(&mut self) -> Failed {
        let name = self
            .body
            .function
            .map(|function| self.unit.functions[function.0].name.to_string());
        self.error(msg!(
            "cc.bad-return",
            name = name.unwrap_or_default(),
            wanted = self.spell(self.body.result)
        ))
    }

    /// The first `return` shows what `auto` is, and the others must agree.
    fn deduce_result(&mut self, written: &ast::Expr, operand: &Operand) -> Fallible<()> {
        let Some(declared) = self.body.deduced_from else {
            return Ok(());
        };
        let value = self.value_of(operand.clone())?;
        let result = if self.body.keeps_category {
            self.declared_type(written, &value)?
        } else {
            self.deduce_auto(declared, &value)?
        };
        let result = if result.is_object() {
            result
        } else {
            result.unqualified()
        };
        if self.has_auto(self.body.result) {
            self.settle_result(result);
        }
        if result != self.body.result {
            return Err(self.bad_return());
        }
        Ok(())
    }

    fn returned_value(&mut self, written: &ast::Expr, operand: Operand) -> Fallible<Expr> {
        let result = self.body.result;
        let is_void = operand.ty().is_some_and(|ty| ty.is(Basic::Void));
        if result.is(Basic::Void) && (is_void || self.is_c()) {
            let value = self.value_of(operand)?;
            return self.discarded(value);
        }
        if result.is(Basic::Void) || is_void {
            return Err(self.bad_return());
        }
        let variable = operand
            .value()
            .filter(|_| result.record().is_some() && matches!(written.form, Form::Name(_)));
        let local = variable.and_then(|value| match value.kind {
            ExprKind::Local(local) if value.ty.record().is_some() => Some((local, value)),
            _ => None,
        });
        let named = local
            .map(|(local, _)| local)
            .filter(|&local| self.can_be_result(local, result));
        self.body.jumps.returned.push(named);
        match local {
            Some((_, value)) => self.move_or_copy(value.clone(), result, true),
            None => self.convert(operand, result),
        }
    }

    /// Tries a variable that is about to end as an rvalue first. As in g++ 12, one that is sliced is
    /// copied.
    pub(super) fn move_or_copy(
        &mut self,
        value: Expr,
        target: Type,
        is_dying: bool,
    ) -> Fallible<Expr> {
        let is_sliced = self
            .distance(value.ty, target)?
            .is_some_and(|steps| steps > 0);
        if is_dying && !is_sliced && value.ty.record().is_some() {
            let rvalue = recast(&value, value.ty, Category::Xvalue);
            if let Some(moved) = self.attempt(|this| this.convert(rvalue.into(), target))? {
                return Ok(moved);
            }
        }
        self.convert(value.into(), target)
    }

    /// gcc 12 does this only for a variable of the function's outermost block.
    fn can_be_result(&self, local: LocalId, result: Type) -> bool {
        let own = &self.body.locals[local.0];
        let outermost = self.body.jumps.outermost.zip(own.name.as_ref());
        let is_outermost = match outermost.and_then(|(scope, name)| self[scope].entity(name)) {
            Some(Entity::Variable(variable)) => {
                matches!(self[*variable].storage, Storage::Local { local: named, .. } if named == local)
            }
            _ => false,
        };
        is_outermost
            && own.ty.kind == result.kind
            && !self.is_plain(result)
            && !self.body.parameters.contains(&local)
    }
}
