//! Statements.

mod exceptions;
mod jumps;
mod loops;
mod returns;

pub use jumps::Jumps;

use super::Sema;
use super::operand::Operand;
use crate::ast::{self, Action, Decl};
use crate::problems::{Failed, Fallible};
use crate::tree::{Expr, ExprKind, Stmt, StmtKind};
use crate::types::Basic;
use lockstep_protocol::msg;

/// Whether a declaration gives a variable a value, and so is a step of the run.
fn has_value(declaration: &Decl) -> bool {
    match declaration {
        Decl::Variable(variable) => variable.initializer.is_some(),
        Decl::Binding(_) => true,
        _ => false,
    }
}

impl Sema<'_> {
    /// An error in one statement does not stop the next from being checked.
    pub(super) fn statement(&mut self, statement: &ast::Stmt) {
        self.at(statement.pos, |this| this.act(&statement.action))
            .ok();
    }

    fn act(&mut self, action: &Action) -> Fallible<()> {
        match action {
            Action::Block(statements, end) => self.emit_block(&mut |this| {
                for statement in statements {
                    this.statement(statement);
                }
                this.pos = *end;
                Ok(())
            }),
            Action::Expression(expression) => {
                self.mark_step();
                self.emit_expression(expression)
            }
            Action::Declarations(declarations) => {
                if declarations.iter().any(has_value) {
                    self.mark_step();
                }
                self.declare_all(declarations);
                Ok(())
            }
            Action::If {
                test,
                yes,
                no,
                at_compile_time,
            } => self.if_statement(test, yes, no.as_deref(), *at_compile_time),
            Action::Loop(written) => self.emit_block(&mut |this| this.plain_loop(written)),
            Action::RangeLoop {
                element,
                range,
                body,
            } => self.emit_block(&mut |this| this.range_loop(element, range, body)),
            Action::Switch(value, body) => self.switch(value, body),
            Action::Case { first, last } => self.case(first, last.as_deref()),
            Action::Default => self.default_case(),
            Action::Label(name) => self.label(name),
            Action::Goto(name) => self.goto(name),
            Action::Break => self.leave("break", self.body.jumps.can_break, StmtKind::Break),
            Action::Continue => {
                self.leave("continue", self.body.jumps.can_continue, StmtKind::Continue)
            }
            Action::Return(value) => self.return_statement(value.as_deref()),
            Action::Try(body, handlers) => {
                self.emit_block(&mut |this| this.try_statement(body, handlers))
            }
            Action::Directive(directive) => self.emit_block(&mut |this| this.directive(directive)),
        }
    }

    pub(super) fn emit_expression(&mut self, written: &ast::Expr) -> Fallible<()> {
        match self.expression(written)? {
            // `__syncthreads;` compiles, and does nothing. No one means that.
            Operand::Functions(overloads) => {
                Err(self.error(msg!("cc.not-called", name = &*overloads.name)))
            }
            operand => {
                let value = self.value_of(operand)?;
                self.emit_discarded(value)
            }
        }
    }

    /// Analyses the body of a statement. The parser has made it a block.
    pub(super) fn inner_statement(&mut self, written: &ast::Stmt) -> Fallible<Stmt> {
        let mut statements = self.collect(&mut |this| {
            this.statement(written);
            Ok(())
        })?;
        match statements.len() {
            1 => statements.pop().ok_or(Failed),
            _ => Ok(Stmt {
                kind: StmtKind::Block(statements, written.pos),
                pos: written.pos,
            }),
        }
    }

    /// After an error in a test, the body is still checked.
    fn test(&mut self, written: &ast::Expr) -> Expr {
        self.condition(written)
            .unwrap_or_else(|_| self.number(Basic::Bool, 0))
    }

    fn if_statement(
        &mut self,
        test: &ast::Expr,
        yes: &ast::Stmt,
        no: Option<&ast::Stmt>,
        at_compile_time: bool,
    ) -> Fallible<()> {
        if at_compile_time {
            let taken = if self.constant_truth(test)? {
                Some(yes)
            } else {
                no
            };
            if let Some(statement) = taken {
                self.statement(statement);
            }
            return Ok(());
        }
        self.mark_step();
        let test = self.test(test);
        let yes = Box::new(self.inner_statement(yes)?);
        let no = no
            .map(|no| self.inner_statement(no))
            .transpose()?
            .map(Box::new);
        self.emit(StmtKind::If {
            test,
            yes,
            no,
            is_written: true,
        });
        Ok(())
    }

    /// Analyses GNU's `({ …; value; })`.
    pub(super) fn statement_expression(&mut self, written: &ast::Stmt) -> Fallible<Expr> {
        let (Action::Block(statements, _), Some(_)) = (&written.action, self.body.function) else {
            return Err(self.error(msg!("cc.misplaced", name = "({ … })")));
        };
        let mut value = self.nothing();
        let block = self.block(&mut |this| {
            for (index, statement) in statements.iter().enumerate() {
                match &statement.action {
                    Action::Expression(last) if index + 1 == statements.len() => {
                        let last = this.value(last)?;
                        let ty = this.unit.types.decayed(last.ty);
                        value = if ty.is(Basic::Void) {
                            last
                        } else {
                            this.convert(last.into(), ty)?
                        };
                    }
                    _ => this.statement(statement),
                }
            }
            Ok(())
        })?;
        let StmtKind::Block(statements, _) = block.kind else {
            return Err(Failed);
        };
        let ty = value.ty;
        Ok(self.prvalue(
            ExprKind::Statements {
                statements: statements.into(),
                value,
            },
            ty,
        ))
    }
}
