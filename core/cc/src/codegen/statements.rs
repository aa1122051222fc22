//! Statements, and the jumps between them.

use super::Generator;
use super::builder::unsigned;
use super::cleanups::{Action, CleanupId, Exit, Occasion};
use super::places::Place;
use super::scalars::register_scalar;
use crate::ir::{Binary, End, Op, Operand, Scalar};
use crate::problems::Pos;
use crate::tree::{Case, Expr, FunctionId, LabelId, LocalId, Loop, Stmt, StmtKind, Switch};

#[derive(Clone, Copy)]
struct Target {
    block: u32,
    /// How many cleanups are due there.
    depth: usize,
}

/// A `goto` runs the cleanups that its label is outside of. Its block is left open until every
/// label has been seen.
struct Goto {
    label: LabelId,
    block: u32,
    cleanups: Option<CleanupId>,
    pos: Pos,
}

pub struct Jumps {
    breaks: Vec<Target>,
    continues: Vec<Target>,
    labels: Vec<Option<Target>>,
    gotos: Vec<Goto>,
}

impl Jumps {
    pub fn new(labels: usize) -> Self {
        Self {
            breaks: Vec::new(),
            continues: Vec::new(),
            labels: vec![None; labels],
            gotos: Vec::new(),
        }
    }
}

impl<'a> Generator<'a, '_> {
    pub(super) fn statements(&mut self, statements: &'a [Stmt]) {
        for statement in statements {
            self.statement(statement);
        }
    }

    pub(super) fn statement(&mut self, statement: &'a Stmt) {
        let Some(outer) = self.enter(statement.pos) else {
            return;
        };
        match &statement.kind {
            StmtKind::Step => self.code.mark(),
            StmtKind::Block(statements, end) => {
                let scope = self.open_scope();
                self.statements(statements);
                self.code.pos = *end;
                self.close_scope(scope);
            }
            StmtKind::Evaluate(expression) => self.full_expression(expression),
            StmtKind::Declare(local) => self.declare(*local),
            StmtKind::DestroyLater(local, destructor) => self.destroy_later(*local, *destructor),
            StmtKind::Defer {
                action,
                only_if_thrown,
            } => {
                let occasion = if *only_if_thrown {
                    Occasion::Throw
                } else {
                    Occasion::AnyExit
                };
                self.push_cleanup(Action::Evaluate(action), occasion);
            }
            StmtKind::Extend {
                initialization,
                extended,
            } => self.extend(initialization, extended),
            StmtKind::If {
                test,
                yes,
                no,
                is_written,
            } => self.if_statement(test, yes, no.as_deref(), *is_written),
            StmtKind::Loop(repeated) => self.loop_statement(repeated),
            StmtKind::Switch(switch) => self.switch(switch),
            StmtKind::Label(label) => self.place_label(*label),
            StmtKind::Goto(label) => self.goto(*label),
            StmtKind::Break => self.jump_out(self.jumps.breaks.last().copied()),
            StmtKind::Continue => self.jump_out(self.jumps.continues.last().copied()),
            StmtKind::Return(value) => self.return_statement(value.as_ref()),
            StmtKind::Try { body, handler } => self.try_statement(body, handler),
        }
        self.leave(outer);
    }

    /// Generates a statement that may be skipped, so that no cleanup of it is due afterwards.
    fn branch_statement(&mut self, statement: &'a Stmt) {
        let scope = self.open_scope();
        self.statement(statement);
        self.close_scope(scope);
    }

    fn destroy_later(&mut self, local: LocalId, destructor: FunctionId) {
        let address = self.local_address(local);
        let ty = self.definition.locals[local.0].ty;
        let occasion = match self.result_place_of(local) {
            Some(_) => Occasion::AnyExitButReturn,
            None => Occasion::AnyExit,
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

    /// Evaluates a scalar, and destroys its temporaries.
    fn full_scalar(&mut self, expression: &'a Expr) -> Operand {
        let scope = self.open_scope();
        let value = self.scalar(expression);
        self.close_scope(scope);
        value
    }

    fn test(&mut self, test: &'a Expr, yes: u32, no: u32, is_written: bool) {
        let truth = self.full_scalar(test);
        let statement = self.code.latest_statement().filter(|_| is_written);
        self.code.branch(truth, yes, no, statement);
    }

    fn if_statement(
        &mut self,
        test: &'a Expr,
        yes: &'a Stmt,
        no: Option<&'a Stmt>,
        is_written: bool,
    ) {
        let first = self.code.block();
        let after = self.code.block();
        let second = if no.is_some() {
            self.code.block()
        } else {
            after
        };
        self.test(test, first, second, is_written);
        self.code.start(first);
        self.branch_statement(yes);
        if let Some(no) = no {
            self.code.jump(after);
            self.code.start(second);
            self.branch_statement(no);
        }
        self.code.fall_into(after);
    }

    fn target(&mut self) -> Target {
        Target {
            block: self.code.block(),
            depth: self.cleanups.depth(),
        }
    }

    /// The test is laid out after the body, so that there is one jump back, and every lane is there
    /// to take it.
    fn loop_statement(&mut self, repeated: &'a Loop) {
        let body = self.code.block();
        let step = self.target();
        let test = self.code.block();
        let after = self.target();
        self.code
            .jump(if repeated.tests_first { test } else { body });

        self.code.start(body);
        self.jumps.breaks.push(after);
        self.jumps.continues.push(step);
        self.branch_statement(&repeated.body);
        self.jumps.breaks.pop();
        self.jumps.continues.pop();

        self.code.fall_into(step.block);
        self.statements(&repeated.step);
        self.code.fall_into(test);
        self.statements(&repeated.before_test);
        if let Some(last) = repeated.before_test.last() {
            self.code.pos = last.pos;
        }
        match &repeated.test {
            Some(condition) => self.test(condition, body, after.block, repeated.is_written),
            None => self.code.jump(body),
        }
        self.code.start(after.block);
    }

    /// The cases are tried one by one, in the order of their bits.
    fn switch(&mut self, switch: &'a Switch) {
        let statement = self.code.latest_statement();
        let scalar = register_scalar(switch.value.ty);
        let value = self.full_scalar(&switch.value);
        let after = self.target();
        let mut cases: Vec<&Case> = switch.cases.iter().collect();
        cases.sort_unstable_by_key(|case| case.first);
        for case in cases {
            let test = self.matches_case(scalar, value, case);
            let yes = self.label(case.label).block;
            let no = self.code.block();
            self.code.branch(test, yes, no, statement);
            self.code.start(no);
        }
        let default = switch.default.map_or(after, |label| self.label(label));
        self.code.jump(default.block);

        self.jumps.breaks.push(after);
        self.branch_statement(&switch.body);
        self.jumps.breaks.pop();
        self.code.fall_into(after.block);
    }

    fn matches_case(&mut self, scalar: Scalar, value: Operand, case: &Case) -> Operand {
        if case.first == case.last {
            let equal = Op::Binary(
                Binary::Eq,
                scalar,
                value,
                Operand::constant(scalar, case.first),
            );
            return self.code.compute(Scalar::U8, equal);
        }
        // A value below the range wraps round, to one above it.
        let scalar = unsigned(scalar);
        let past_first = self
            .code
            .binary_with(Binary::Sub, scalar, value, case.first);
        self.code.binary_with(
            Binary::Le,
            scalar,
            past_first,
            case.last.wrapping_sub(case.first),
        )
    }

    fn label(&mut self, label: LabelId) -> Target {
        let target = self.jumps.labels[label.0].unwrap_or_else(|| self.target());
        *self.jumps.labels[label.0].insert(target)
    }

    fn place_label(&mut self, label: LabelId) {
        let block = self.label(label).block;
        self.jumps.labels[label.0] = Some(Target {
            block,
            depth: self.cleanups.depth(),
        });
        self.code.fall_into(block);
    }

    fn goto(&mut self, label: LabelId) {
        self.jumps.gotos.push(Goto {
            label,
            block: self.code.current,
            cleanups: self.cleanups.top,
            pos: self.code.pos,
        });
        let block = self.label(label).block;
        self.code.jump(block);
    }

    pub(super) fn finish_gotos(&mut self) {
        let end = self.code.pos;
        while let Some(goto) = self.jumps.gotos.pop() {
            self.code.pos = goto.pos;
            self.code.current = goto.block;
            self.cleanups.top = goto.cleanups;
            self.jump_out(self.jumps.labels[goto.label.0]);
        }
        self.code.pos = end;
    }

    fn jump_out(&mut self, target: Option<Target>) {
        if let Some(target) = target {
            self.leave_scopes(target.depth, Exit::Ordinary);
            self.code.jump(target.block);
        }
    }

    fn return_statement(&mut self, written: Option<&'a Expr>) {
        let top = self.cleanups.top;
        let mut value = None;
        match (written, self.result_address) {
            (None, _) => {}
            (Some(_), Some(_)) if self.definition.named_result.is_some() => {}
            (Some(written), Some(address)) => {
                self.initialize(Place::at(address), self.function.result, written)
            }
            (Some(written), None) if self.code.function.result.is_none() => self.discard(written),
            (Some(written), None) => value = Some(self.scalar(written)),
        }
        self.run_cleanups(0, Exit::Return);
        self.cleanups.top = top;
        self.code.end_block(End::Return { value, early: true });
    }
}
