//! Statements and the jumps between them.

use super::Compiler;
use super::lifetime::Cleanup;
use super::scopes::{Entity, Storage, Variable};
use super::value::Held;
use crate::ast::{Action, Decl, Expr, Form, Loop, Stmt};
use crate::ir::{Address, Binary, End, Operand, Scalar};
use crate::lexer::Name;
use crate::problems::{Fallible, Pos};
use crate::types::Basic;
use lockstep_protocol::msg;
use std::collections::BTreeMap;

/// A block, and how many objects are alive there.
type Target = (u32, usize);

#[derive(Default)]
pub struct Jumps {
    breaks: Vec<Target>,
    continues: Vec<Target>,
    switches: Vec<Switch>,
    labels: BTreeMap<Name, Label>,
    /// A `return` with a value has been seen.
    pub returns: bool,
    /// Inside an OpenMP construct, which may only be left at its end.
    sealed: bool,
}

struct Switch {
    ty: Basic,
    /// `None` is `default`.
    cases: BTreeMap<Option<Operand>, u32>,
}

struct Label {
    block: u32,
    /// The objects alive there, once it has been seen.
    alive: Option<usize>,
    /// Each is a block that is left open until then, and the objects alive in it.
    gotos: Vec<(Pos, u32, Vec<Cleanup>)>,
}

impl Compiler<'_> {
    /// An error in one statement does not stop the next from being checked.
    pub(super) fn statement(&mut self, statement: &Stmt) {
        self.at(statement.pos, |this| this.act(&statement.action))
            .ok();
    }

    fn act(&mut self, action: &Action) -> Fallible<()> {
        match action {
            Action::Block(statements, end) => self.scoped(|this| {
                statements
                    .iter()
                    .for_each(|statement| this.statement(statement));
                this.pos = *end;
                Ok(())
            }),
            Action::Expression(expression) => {
                self.mark();
                self.discard(expression)
            }
            Action::Declarations(declarations) => {
                if declarations.iter().any(|declaration| matches!(declaration, Decl::Variable(variable) if variable.initializer.is_some())) {
                    self.mark();
                }
                self.declare_all(declarations);
                Ok(())
            }
            Action::If {
                test,
                yes,
                no,
                at_compile_time: true,
            } => {
                let taken = if self.constant(test)? != 0 {
                    Some(yes)
                } else {
                    no.as_ref()
                };
                taken
                    .into_iter()
                    .for_each(|statement| self.statement(statement));
                Ok(())
            }
            Action::If { test, yes, no, .. } => {
                self.choose_between(test, yes, no.as_deref());
                Ok(())
            }
            Action::Loop(written) => self.scoped(|this| this.repeat(written)),
            Action::Switch(value, body) => self.switch(value, body),
            Action::Case(value) => self.case(value.as_deref()),
            Action::Label(name) => {
                let (alive, label) = (self.body.cleanups.len(), self.label(name));
                let (block, again) = (label.block, label.alive.replace(alive).is_some());
                if again {
                    return Err(self.error(msg!("cc.redefined", name = &**name)));
                }
                self.fall_into(block);
                Ok(())
            }
            Action::Goto(name) => {
                self.spend(self.body.cleanups.len())?;
                self.mark();
                let (from, label) = (
                    (self.pos, self.body.current, self.body.cleanups.clone()),
                    self.label(name),
                );
                label.gotos.push(from);
                let block = label.block;
                self.end_block(End::Jump(block));
                Ok(())
            }
            Action::Break => self.leave(self.body.jumps.breaks.last().copied(), "break"),
            Action::Continue => self.leave(self.body.jumps.continues.last().copied(), "continue"),
            Action::Directive(directive) => self.scoped(|this| this.directive(directive)),
            Action::Return(_) if self.body.jumps.sealed => {
                Err(self.error(msg!("cc.omp.leaves", name = "return")))
            }
            Action::Return(value) => self.cleaning_up(|this| this.give_back(value.as_deref())),
        }
    }

    /// The body of an OpenMP construct. `continue` goes to the block `next`, if there is one.
    pub(super) fn sealed(&mut self, body: &Stmt, next: Option<u32>) {
        let continues = Vec::from_iter(next.map(|next| (next, self.body.cleanups.len())));
        let labels = std::mem::take(&mut self.body.jumps.labels);
        let inner = Jumps {
            continues,
            labels,
            sealed: true,
            ..Jumps::default()
        };
        let outer = std::mem::replace(&mut self.body.jumps, inner);
        self.statement(body);
        self.body.jumps = Jumps {
            labels: std::mem::take(&mut self.body.jumps.labels),
            ..outer
        };
    }

    pub(super) fn scoped(&mut self, work: impl FnOnce(&mut Self) -> Fallible<()>) -> Fallible<()> {
        let (scope, first) = (
            self.new_scope(self.scope),
            self.body.function.variables.len(),
        );
        let result = self.within(scope, |this| this.cleaning_up(work));
        let function = &mut self.body.function;
        for variable in &mut function.variables[first..] {
            variable.statements.end = variable
                .statements
                .end
                .min(function.statements.len() as u32);
        }
        result
    }

    fn discard(&mut self, expression: &Expr) -> Fallible<()> {
        self.cleaning_up(|this| match this.expression(expression)?.held {
            // `__syncthreads;` compiles, and does nothing. No one means that.
            Held::Functions(overloads) => {
                Err(this.error(msg!("cc.not-called", name = &*overloads.name)))
            }
            _ => Ok(()),
        })
    }

    /// After an error in the test, the body is still checked.
    fn test(&mut self, test: &Expr, yes: u32, no: u32) {
        let truth = self
            .cleaning_up(|this| this.truth(test))
            .unwrap_or(Operand::Special(0));
        self.branch(truth, yes, no, true);
    }

    fn choose_between(&mut self, test: &Expr, yes: &Stmt, no: Option<&Stmt>) {
        let [first, second, after] = [(); 3].map(|()| self.body.block());
        self.mark();
        self.test(test, first, if no.is_some() { second } else { after });
        self.body.start(first);
        self.statement(yes);
        if let Some(no) = no {
            self.end_block(End::Jump(after));
            self.body.start(second);
            self.statement(no);
        }
        self.fall_into(after);
    }

    /// The test is laid out after the body, so that there is one jump back and every lane is there to take it.
    fn repeat(&mut self, written: &Loop) -> Fallible<()> {
        let [body, step, test, after] = [(); 4].map(|()| self.body.block());
        if let Some(start) = &written.start {
            let marks = self.body.function.statements.len();
            self.statement(start);
            if self.body.function.statements.len() == marks {
                self.mark();
            }
        }
        self.end_block(End::Jump(if written.tests_first { test } else { body }));
        self.body.start(body);
        let alive = self.body.cleanups.len();
        self.body.jumps.breaks.push((after, alive));
        self.body.jumps.continues.push((step, alive));
        self.statement(&written.body);
        self.body.jumps.breaks.pop();
        self.body.jumps.continues.pop();
        self.fall_into(step);
        if written.start.is_some() {
            self.mark();
        }
        let stepped = written
            .step
            .as_ref()
            .map_or(Ok(()), |step| self.discard(step));
        self.fall_into(test);
        if let Some(condition) = written.test.as_ref().filter(|_| written.start.is_none()) {
            self.pos = condition.pos;
            self.mark();
        }
        match &written.test {
            Some(condition) => self.test(condition, body, after),
            None => self.end_block(End::Jump(body)),
        }
        self.body.start(after);
        stepped
    }

    fn switch(&mut self, written: &Expr, body: &Stmt) -> Fallible<()> {
        self.mark();
        let statement = (self.body.function.statements.len() as u32).checked_sub(1);
        let (scalar, value) =
            self.cleaning_up(|this| this.expression(written).and_then(|value| this.index(value)))?;
        let (dispatch, after, position) =
            (self.body.current, self.body.block(), self.body.order.len());
        self.end_block(End::Jump(after));
        let ty = if scalar.is_wide() {
            Basic::Long
        } else {
            Basic::Int
        };
        self.body.jumps.switches.push(Switch {
            ty,
            cases: BTreeMap::new(),
        });
        self.body
            .jumps
            .breaks
            .push((after, self.body.cleanups.len()));
        self.statement(body);
        self.body.jumps.breaks.pop();
        self.end_block(End::Jump(after));

        // The comparisons are written last, when the cases are known, and then moved in front of the body.
        let mut cases = self
            .body
            .jumps
            .switches
            .pop()
            .map(|switch| switch.cases)
            .unwrap_or_default();
        let (default, written_from) = (cases.remove(&None).unwrap_or(after), self.body.order.len());
        self.body.current = dispatch;
        for (constant, yes) in cases
            .into_iter()
            .filter_map(|(constant, block)| Some((constant?, block)))
        {
            let no = self.body.block();
            let test = self.compute(
                Scalar::U8,
                crate::ir::Op::Binary(Binary::Eq, scalar, value, constant),
            );
            self.end_block(End::Branch {
                test,
                yes,
                no,
                statement,
            });
            self.body.start(no);
        }
        self.end_block(End::Jump(default));
        let comparisons = self.body.order.len() - written_from;
        self.body.order[position..].rotate_right(comparisons);
        self.body.start(after);
        Ok(())
    }

    fn case(&mut self, written: Option<&Expr>) -> Fallible<()> {
        let (value, block) = (
            written.map(|written| self.constant(written)).transpose()?,
            self.body.block(),
        );
        self.fall_into(block);
        let Some(switch) = self.body.jumps.switches.last_mut() else {
            return Err(self.error(msg!("cc.misplaced", name = "case")));
        };
        match switch.cases.insert(
            value.map(|value| Self::constant_operand(switch.ty.into(), value)),
            block,
        ) {
            Some(_) => Err(self.error(msg!(
                "cc.redefined",
                name = value.map_or("default".to_owned(), |value| format!("case {value}"))
            ))),
            None => Ok(()),
        }
    }

    fn leave(&mut self, target: Option<Target>, name: &str) -> Fallible<()> {
        let problem = if self.body.jumps.sealed {
            msg!("cc.omp.leaves", name)
        } else {
            msg!("cc.misplaced", name)
        };
        let (block, alive) = target.ok_or_else(|| self.error(problem))?;
        self.mark();
        self.unwind(alive)?;
        self.end_block(End::Jump(block));
        Ok(())
    }

    fn label(&mut self, name: &Name) -> &mut Label {
        let block = self.body.block();
        self.body.jumps.labels.entry(name.clone()).or_insert(Label {
            block,
            alive: None,
            gotos: Vec::new(),
        })
    }

    /// Each `goto` destroys the objects that it leaves, which is not known until its label has been seen.
    pub(super) fn finish_gotos(&mut self) -> Fallible<()> {
        for (name, label) in std::mem::take(&mut self.body.jumps.labels) {
            for (pos, block, cleanups) in label.gotos {
                (self.pos, self.body.current, self.body.cleanups) = (pos, block, cleanups);
                let alive = label
                    .alive
                    .ok_or_else(|| self.error(msg!("cc.undeclared", name = &*name)))?;
                if alive > self.body.cleanups.len() {
                    return Err(self.error(msg!("cc.goto-skips", name = &*name)));
                }
                self.unwind(alive)?;
                self.end_block(End::Jump(label.block));
            }
        }
        Ok(())
    }

    fn give_back(&mut self, written: Option<&Expr>) -> Fallible<()> {
        self.mark();
        self.body.jumps.returns |= written.is_some();
        let lower = if self.body.result.is_reference() {
            Self::place_expression
        } else {
            Self::expression
        };
        let value = written.map_or(Ok(self.nothing()), |written| lower(self, written))?;
        if self.is_dependent(self.body.result) {
            let nothing = matches!(value.held, Held::Nothing);
            self.body.result = if nothing {
                Basic::Void.into()
            } else {
                self.deduce_auto(self.body.result, &value)?
            };
        }
        let (result, mut returned, mut moved) = (self.body.result, None, None);
        if result.is(Basic::Void) != matches!(value.held, Held::Nothing) {
            let name = self.body.function.name.clone();
            return Err(self.error(msg!(
                "cc.bad-return",
                name = &*name,
                wanted = self.spell(result)
            )));
        } else if result.record().is_some() {
            let to = Address::at(Operand::Register(self.result_register()));
            moved = written
                .and_then(|written| self.own_local(written))
                .filter(|_| value.ty.kind == result.kind);
            match moved {
                Some(from) => self.copy_bytes(to, from, result)?,
                None => self.initialize(to, result, Some(value))?,
            }
        } else if !result.is(Basic::Void) {
            returned = Some(self.at(value.pos, |this| this.pass(value, result))?);
        }
        let alive = self.body.cleanups.clone();
        moved.into_iter().for_each(|address| self.disown(address));
        let unwound = self.unwind(0);
        self.body.cleanups = alive;
        self.end_block(End::Return {
            value: returned,
            early: true,
        });
        unwound
    }

    /// The address of a plain local variable, which a `return` may take over instead of copying.
    fn own_local(&self, written: &Expr) -> Option<Address> {
        let Form::Name(path) = &written.form else {
            return None;
        };
        match self.find_from(self.scope, path.name())? {
            Entity::Variable(Variable {
                ty,
                storage:
                    Storage::Local {
                        slot,
                        indirect: false,
                        ..
                    },
                ..
            }) if !ty.is_reference() => Some(Address::of_slot(slot)),
            _ => None,
        }
    }
}
