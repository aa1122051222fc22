//! Loops. A round of a `for` is one step, marked where it advances, and one of a `while` at its test.

use crate::ast::{self, Decl};
use crate::problems::{Failed, Fallible};
use crate::sema::Sema;
use crate::sema::initialization::Init;
use crate::sema::operand::Operand;
use crate::tree::{Expr, Loop, Stmt, StmtKind};
use crate::types::{Basic, Kind, Length, ReferenceKind};
use lockstep_protocol::msg;

impl Sema<'_> {
    /// Does `work` where `break` and `continue` belong to a new loop.
    pub(in crate::sema) fn in_loop(
        &mut self,
        work: &mut dyn FnMut(&mut Self) -> Fallible<Stmt>,
    ) -> Fallible<Stmt> {
        let could_break = std::mem::replace(&mut self.body.jumps.can_break, true);
        let could_continue = std::mem::replace(&mut self.body.jumps.can_continue, true);
        let body = work(self);
        self.body.jumps.can_break = could_break;
        self.body.jumps.can_continue = could_continue;
        body
    }

    pub(super) fn plain_loop(&mut self, written: &ast::Loop) -> Fallible<()> {
        if let Some(start) = &written.start {
            let steps = self.body.steps;
            self.statement(start);
            if self.body.steps == steps {
                self.mark_step();
            }
        }
        let test = written.test.as_ref().map(|test| self.test(test));
        let body = self.in_loop(&mut |this| this.inner_statement(&written.body))?;
        let step = self.collect(&mut |this| {
            if written.start.is_some() {
                this.mark_step();
            }
            written
                .step
                .as_ref()
                .map_or(Ok(()), |step| this.emit_expression(step))
        })?;
        let mut before_test = Vec::new();
        if let (Some(condition), None) = (&written.test, &written.start) {
            self.pos = condition.pos;
            before_test = self.collect(&mut |this| {
                this.mark_step();
                Ok(())
            })?;
        }
        self.emit(StmtKind::Loop(Box::new(Loop {
            body,
            step,
            before_test,
            test,
            tests_first: written.tests_first,
            is_written: true,
        })));
        Ok(())
    }

    pub(super) fn range_loop(
        &mut self,
        element: &Decl,
        range: &ast::Expr,
        written: &ast::Stmt,
    ) -> Fallible<()> {
        self.mark_step();
        let [at, stop] = self.range_ends(range)?;
        let test = self.binary_operator("!=", [at.clone().into(), stop.into()])?;
        let test = Some(self.truth(test)?);
        let body = self.in_loop(&mut |this| {
            this.block(&mut |this| {
                this.mark_step();
                let current = this.unary_operator("*", at.clone())?;
                this.declare_element(element, current)?;
                this.statement(written);
                Ok(())
            })
        })?;
        let step = self.collect(&mut |this| {
            this.mark_step();
            let next = this.unary_operator("++", at.clone())?;
            this.emit_discarded(next)
        })?;
        self.emit(StmtKind::Loop(Box::new(Loop {
            body,
            step,
            before_test: Vec::new(),
            test,
            tests_first: true,
            is_written: true,
        })));
        Ok(())
    }

    /// Declares the variable or the binding of a range-based `for`.
    pub(in crate::sema) fn declare_element(&mut self, element: &Decl, value: Expr) -> Fallible<()> {
        let init = Init::Copy(value.into());
        match element {
            Decl::Variable(variable) => self.declare_local(variable, Some(init)).map(drop),
            Decl::Binding(binding) => self.declare_binding(binding, Some(init)),
            _ => Err(Failed),
        }
    }

    /// Keeps a range, and returns variables that hold its beginning and its end.
    pub(in crate::sema) fn range_ends(&mut self, written: &ast::Expr) -> Fallible<[Expr; 2]> {
        let init = Init::Copy(self.expression(written)?);
        let range = match init.only().and_then(Operand::value) {
            Some(array) if self.is_variable_length(array.ty) => array.clone(),
            _ => {
                let forwarded = self
                    .unit
                    .types
                    .reference(Kind::Auto.into(), ReferenceKind::Rvalue);
                let ty = self.deduce_declared(forwarded, &init)?;
                self.hidden_variable(ty, init)?
            }
        };
        let first = self.range_end(&range, "begin")?;
        let first = self.hidden_variable(first.ty.unqualified(), Init::Copy(first.into()))?;
        let last = self.range_end(&range, "end")?;
        let last = self.hidden_variable(last.ty.unqualified(), Init::Copy(last.into()))?;
        Ok([first, last])
    }

    fn range_end(&mut self, range: &Expr, name: &str) -> Fallible<Expr> {
        match range.ty.kind {
            Kind::Array(element, Length::Known(_) | Length::Variable(_)) => {
                let first = self.read(range.clone());
                if name == "begin" {
                    return Ok(first);
                }
                let (bytes, each) = (
                    self.size_expression(range.ty)?,
                    self.size_expression(self.unit.types[element])?,
                );
                let count = self.operate("/", bytes, each)?;
                self.operate("+", first, self.converted(count, Basic::Long.into()))
            }
            Kind::Record(record) if self.find_member(record, "begin")?.is_some() => {
                self.call_method(range.clone(), name, Vec::new())
            }
            Kind::Record(_) => self.call_associated(name, None, vec![range.clone().into()]),
            _ => Err(self.error(msg!("cc.not-range", found = self.spell(range.ty)))),
        }
    }
}
