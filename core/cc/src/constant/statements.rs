//! Statements.
//!
//! A jump is a search: while [`Evaluator::sought`] names a label, statements are walked but not run.

use super::operators::integer;
use super::{Evaluated, Evaluator, Refusal, Value, require};
use crate::tree::{Expr, LabelId, Loop, Stmt, StmtKind, Switch};

/// How a statement ended.
#[derive(Clone, Copy, PartialEq)]
pub enum Flow {
    Next,
    Break,
    Continue,
    Return,
    /// The label that is sought lies outside the statement.
    Goto,
}

/// What there was when a scope began.
struct Scope {
    height: usize,
    declared: usize,
}

impl Evaluator<'_> {
    pub(super) fn execute(&mut self, statement: &Stmt) -> Evaluated<Flow> {
        self.descend()?;
        let flow = match &statement.kind {
            StmtKind::Block(statements, _) => self.block(statements),
            StmtKind::If { test, yes, no, .. } => self.branch(test, yes, no.as_deref()),
            StmtKind::Loop(repeated) => self.run_loop(repeated),
            StmtKind::Switch(switch) => self.switch(switch),
            // Nothing that is constant throws.
            StmtKind::Try { body, .. } => self.execute(body),
            StmtKind::Label(label) => {
                self.sought.take_if(|sought| sought == label);
                Ok(Flow::Next)
            }
            _ if self.sought.is_some() => Ok(Flow::Next),
            simple => self.execute_simple(simple),
        };
        self.depth -= 1;
        flow
    }

    #[inline(never)]
    fn execute_simple(&mut self, statement: &StmtKind) -> Evaluated<Flow> {
        match statement {
            StmtKind::Step
            | StmtKind::Defer {
                only_if_thrown: true,
                ..
            } => {}
            StmtKind::Evaluate(expression) => {
                self.full_expression(expression, None)?;
            }
            StmtKind::Declare(local) => self.declare(*local)?,
            // Its temporaries are released with the scope.
            StmtKind::Extend { initialization, .. } => {
                self.value(initialization)?;
            }
            StmtKind::Goto(label) => {
                self.sought = Some(*label);
                return Ok(Flow::Goto);
            }
            StmtKind::Break => return Ok(Flow::Break),
            StmtKind::Continue => return Ok(Flow::Continue),
            StmtKind::Return(Some(value)) if !self.frame.has_named_result => {
                let into = self.frame.into;
                self.frame.returned = self.full_expression(value, into.as_ref())?;
                return Ok(Flow::Return);
            }
            StmtKind::Return(_) => return Ok(Flow::Return),
            _ => return Err(Refusal::NotConstant),
        }
        Ok(Flow::Next)
    }

    fn full_expression(&mut self, expression: &Expr, into: Option<&Value>) -> Evaluated {
        let height = self.memory.height();
        let value = self.evaluate(expression, into);
        self.memory.release(height);
        value
    }

    #[inline(never)]
    fn condition(&mut self, test: &Expr) -> Evaluated<bool> {
        Ok(!self.full_expression(test, None)?.is_null())
    }

    #[inline(never)]
    fn block(&mut self, statements: &[Stmt]) -> Evaluated<Flow> {
        let scope = self.open_scope();
        let flow = self.sequence(statements)?;
        self.close_scope(scope);
        Ok(flow)
    }

    #[inline(never)]
    pub(super) fn statement_expression(
        &mut self,
        statements: &[Stmt],
        value: &Expr,
        into: Option<&Value>,
    ) -> Evaluated {
        let scope = self.open_scope();
        require(self.sequence(statements)? == Flow::Next)?;
        let value = self.evaluate(value, into);
        self.close_scope(scope);
        value
    }

    fn open_scope(&self) -> Scope {
        Scope {
            height: self.memory.height(),
            declared: self.frame.declared.len(),
        }
    }

    fn close_scope(&mut self, scope: Scope) {
        for index in self.frame.declared.drain(scope.declared..) {
            self.memory.unset(index);
        }
        self.memory.release(scope.height);
    }

    /// Runs statements in order. After a `goto`, it looks for the label from the first of them.
    fn sequence(&mut self, statements: &[Stmt]) -> Evaluated<Flow> {
        let mut has_jumped = false;
        let mut rest = statements.iter();
        while let Some(statement) = rest.next() {
            match self.execute(statement)? {
                Flow::Next => {}
                Flow::Goto => {
                    has_jumped = true;
                    rest = statements.iter();
                }
                flow => return Ok(flow),
            }
        }
        if has_jumped && self.sought.is_some() {
            return Ok(Flow::Goto);
        }
        Ok(Flow::Next)
    }

    fn branch(&mut self, test: &Expr, yes: &Stmt, no: Option<&Stmt>) -> Evaluated<Flow> {
        if self.sought.is_some() {
            let flow = self.execute(yes)?;
            if flow != Flow::Next || self.sought.is_none() {
                return Ok(flow);
            }
        } else if self.condition(test)? {
            return self.execute(yes);
        }
        match no {
            Some(no) => self.execute(no),
            None => Ok(Flow::Next),
        }
    }

    #[inline(never)]
    fn run_loop(&mut self, repeated: &Loop) -> Evaluated<Flow> {
        let mut tests = repeated.tests_first && self.sought.is_none();
        loop {
            match self.iterate(repeated, tests)? {
                Flow::Next => tests = true,
                Flow::Break => return Ok(Flow::Next),
                flow => return Ok(flow),
            }
        }
    }

    /// Goes once round a loop. Its end is a [`Flow::Break`].
    fn iterate(&mut self, repeated: &Loop, tests: bool) -> Evaluated<Flow> {
        if tests {
            let flow = self.sequence(&repeated.before_test)?;
            if flow != Flow::Next {
                return Ok(flow);
            }
            if let Some(test) = &repeated.test
                && !self.condition(test)?
            {
                return Ok(Flow::Break);
            }
        }
        match self.execute(&repeated.body)? {
            Flow::Next if self.sought.is_some() => Ok(Flow::Break),
            Flow::Next | Flow::Continue => self.sequence(&repeated.step),
            flow => Ok(flow),
        }
    }

    #[inline(never)]
    fn switch(&mut self, switch: &Switch) -> Evaluated<Flow> {
        if self.sought.is_none() {
            self.sought = self.choose_case(switch)?;
            if self.sought.is_none() {
                return Ok(Flow::Next);
            }
        }
        match self.execute(&switch.body)? {
            Flow::Break => Ok(Flow::Next),
            flow => Ok(flow),
        }
    }

    #[inline(never)]
    fn choose_case(&mut self, switch: &Switch) -> Evaluated<Option<LabelId>> {
        let ty = switch.value.ty;
        let value = integer(&self.full_expression(&switch.value, None)?, ty)?;
        for case in &switch.cases {
            self.budget.spend(1)?;
            let first = integer(&Value::number(case.first), ty)?;
            let last = integer(&Value::number(case.last), ty)?;
            if (first..=last).contains(&value) {
                return Ok(Some(case.label));
            }
        }
        Ok(switch.default)
    }
}
