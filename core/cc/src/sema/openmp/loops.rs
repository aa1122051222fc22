//! `for` and `sections`: the runtime numbers the iterations from 0, and hands them out in chunks.

use crate::ast::{Action, Decl, Stmt};
use crate::openmp::{Clauses, Construct, Counted, Listed, Sharing};
use crate::problems::{Failed, Fallible};
use crate::sema::Sema;
use crate::sema::names::Entity;
use crate::tree::{Expr, Loop, StmtKind};
use crate::types::{Basic, Type};
use lockstep_protocol::msg;

/// After the kinds of `omp_sched_t`.
const SECTIONS: u64 = 5;
const TESTS: [&str; 5] = ["<", "<=", ">", ">=", "!="];

/// One of the loops that are shared, with all that is worked out before it starts.
struct Level {
    first: Expr,
    step: Expr,
    count: Expr,
}

/// Returns the one statement inside any braces.
fn unwrapped(statement: &Stmt) -> &Stmt {
    match &statement.action {
        Action::Block(only, _) if only.len() == 1 => unwrapped(&only[0]),
        _ => statement,
    }
}

impl Sema<'_> {
    /// Returns the loops that a directive shares out, outermost first.
    fn loop_nest<'s>(
        &mut self,
        clauses: &Clauses,
        written: &'s Stmt,
    ) -> Fallible<Vec<(Counted<'s>, &'s Stmt)>> {
        let depth = clauses
            .collapse
            .as_ref()
            .map_or(Ok(1), |depth| self.constant(depth))?;
        let mut loops: Vec<(Counted, &Stmt)> = Vec::new();
        while (loops.len() as i64) < depth.max(1) {
            let inner = loops
                .last()
                .map_or(written, |(outer, _)| unwrapped(outer.body));
            let counted =
                Counted::of(inner).ok_or_else(|| self.error_at(inner.pos, msg!("cc.omp.loop")))?;
            // Every bound is worked out once, before the outermost loop starts.
            if loops
                .iter()
                .any(|(outer, _)| counted.depends_on(outer.variable.name()))
            {
                return Err(self
                    .problems
                    .unsupported_feature(inner.pos, "triangular-collapse"));
            }
            loops.push((counted, inner));
        }
        Ok(loops)
    }

    pub(super) fn shared_loop(&mut self, clauses: &Clauses, written: &Stmt) -> Fallible<()> {
        let loops = self.loop_nest(clauses, written)?;
        let mut levels = Vec::new();
        let mut listed = clauses.listed.clone();
        let mut total: Option<Expr> = None;
        for (counted, statement) in &loops {
            let level = self.at(statement.pos, |this| this.level(counted))?;
            total = Some(match total {
                Some(outer) => self.operate("*", outer, level.count.clone())?,
                None => level.count.clone(),
            });
            let name = counted.variable.name();
            if clauses
                .sharing(name)
                .is_none_or(|sharing| sharing == Sharing::Shared)
            {
                listed.retain(|listed| listed.path.name() != name);
                listed.push(Listed {
                    path: counted.variable.clone(),
                    sharing: Sharing::Private,
                    section: None,
                });
            }
            levels.push(level);
        }
        let schedule = clauses.schedule.as_ref();
        let chunk = self.whole_number(schedule.and_then(|own| own.chunk.as_ref()), 0)?;
        let kind = self.long(schedule.map_or(1, |own| own.kind.into()));
        self.emit_service(
            "__runtime_loop",
            vec![
                total.ok_or(Failed)?,
                kind,
                chunk,
                self.long(clauses.ordered.into()),
            ],
        )?;
        let body = loops.last().ok_or(Failed)?.0.body;
        self.emit_block(&mut |this| {
            let copies = this.privatize(&listed)?;
            let mut variables = Vec::new();
            for (counted, _) in &loops {
                variables.push(this.named(counted.variable)?);
            }
            this.pos = written.pos;
            this.each_iteration(&mut |this, index| {
                this.set_variables(&levels, &variables, index)?;
                this.sealed_with(true, &mut |this| {
                    this.statement(body);
                    Ok(())
                })
            })?;
            for (level, variable) in levels.iter().zip(&variables) {
                this.count_up(variable, level, level.count.clone())?;
            }
            this.keep_last(&copies)?;
            this.reduce(&copies, written)
        })?;
        self.closing_barrier(clauses, written)
    }

    fn set_variables(&mut self, levels: &[Level], variables: &[Expr], index: Expr) -> Fallible<()> {
        let mut rest = index;
        for (depth, (level, variable)) in levels.iter().zip(variables).enumerate().rev() {
            if depth == 0 {
                return self.count_up(variable, level, rest);
            }
            let own = self.operate("%", rest.clone(), level.count.clone())?;
            self.count_up(variable, level, own)?;
            let outer = self.operate("/", rest, level.count.clone())?;
            rest = self.kept(outer);
        }
        Ok(())
    }

    fn counter_type(&mut self, counted: &Counted) -> Fallible<Type> {
        let Some(Action::Declarations(declarations)) = counted.declaration.map(|own| &own.action)
        else {
            return self.type_of_listed(counted.variable);
        };
        let [Decl::Variable(written)] = &declarations[..] else {
            return Err(Failed);
        };
        let first = self.unevaluated(|this| this.expression(counted.first))?;
        self.declared_with(
            &written.ty,
            crate::sema::resolve::Lengths::MustBeConstant,
            &crate::sema::initialization::Init::Copy(first),
        )
    }

    fn level(&mut self, counted: &Counted) -> Fallible<Level> {
        let ty = self.counter_type(counted)?;
        if !ty.is_integer() && self.unit.types.pointee(ty).is_none() {
            return Err(self.error(msg!("cc.omp.loop")));
        }
        let first = self.expression(counted.first)?;
        let first = self.convert(first, ty)?;
        let first = self.kept(first);
        let mut ends = [self.value(counted.bound)?, first.clone()];
        if ty.is_integer() {
            for end in &mut ends {
                let whole = self.integer(end.clone())?;
                *end = self.as_long(whole);
            }
        }
        let [bound, start] = ends;
        let distance = self.operate("-", bound, start)?;
        let step = self.whole_number(Some(&counted.step), 0)?;
        let test = TESTS
            .iter()
            .position(|known| *known == counted.test)
            .unwrap_or(0);
        let count = self.call_library(
            "__omp_count",
            vec![distance, step.clone(), self.long(test as u64)],
        )?;
        let count = self.kept(count);
        if counted.declaration.is_some() {
            self.bind(counted.variable.name(), Entity::Unlisted(ty));
        }
        Ok(Level { first, step, count })
    }

    /// Gives a loop's variable its value in iteration `index`.
    fn count_up(&mut self, variable: &Expr, level: &Level, index: Expr) -> Fallible<()> {
        let mut value = index;
        if self.try_bits(&level.step) != Some(1) {
            value = self.operate("*", value, level.step.clone())?;
        }
        if !variable.ty.is_integer() || self.try_bits(&level.first) != Some(0) {
            value = self.operate("+", level.first.clone(), value)?;
        }
        let place = crate::sema::build::moved_to(variable, self.pos);
        self.emit_initialization(place, self.converted(value, variable.ty));
        Ok(())
    }

    /// Runs `work` with each iteration that this thread is given.
    fn each_iteration(
        &mut self,
        work: &mut dyn FnMut(&mut Self, Expr) -> Fallible<()>,
    ) -> Fallible<()> {
        let counter = self.new_local(None, Basic::Long.into());
        self.emit(StmtKind::Declare(counter));
        let counter = self.local(counter);
        let index = self.read(counter.clone());
        let chunk = self.block(&mut |this| {
            let end = this.call_library("__runtime_chunk_end", Vec::new())?;
            let end = this.kept(end);
            let body = this.block(&mut |this| work(this, index.clone()))?;
            let step = this.collect(&mut |this| {
                this.mark_step();
                let next = this.increment("++", counter.clone(), false)?;
                this.emit_discarded(next)
            })?;
            let has_more = this.operate("<", index.clone(), end)?;
            let test = Some(this.truth(has_more)?);
            this.emit(StmtKind::Loop(Box::new(Loop {
                body,
                step,
                before_test: Vec::new(),
                test,
                tests_first: false,
                is_written: false,
            })));
            Ok(())
        })?;
        let before_test = self.collect(&mut |this| {
            let first = this.call_library("__runtime_chunk", Vec::new())?;
            this.emit_initialization(counter.clone(), first);
            Ok(())
        })?;
        let has_one = self.operate("<=", self.long(0), index)?;
        let test = Some(self.truth(has_one)?);
        self.emit(StmtKind::Loop(Box::new(Loop {
            body: chunk,
            step: Vec::new(),
            before_test,
            test,
            tests_first: true,
            is_written: false,
        })));
        Ok(())
    }

    pub(super) fn sections(&mut self, clauses: &Clauses, written: &Stmt) -> Fallible<()> {
        let Action::Block(statements, _) = &written.action else {
            return Err(self.error(msg!("cc.omp.sections")));
        };
        let mut sections: Vec<Vec<&Stmt>> = Vec::new();
        for statement in statements {
            match (&statement.action, sections.last_mut()) {
                (Action::Directive(inner), _) if inner.construct == Construct::Section => {
                    sections.push(Vec::from_iter(&inner.body))
                }
                (_, Some(section)) => section.push(statement),
                (_, None) => sections.push(vec![statement]),
            }
        }
        let arguments = [sections.len() as u64, SECTIONS, 1, 0].map(|value| self.long(value));
        self.emit_service("__runtime_loop", arguments.into())?;
        self.emit_block(&mut |this| {
            let copies = this.privatize(&clauses.listed)?;
            this.each_iteration(&mut |this, index| {
                for (number, section) in (0..).zip(&sections) {
                    let is_this = this.operate("==", index.clone(), this.long(number))?;
                    this.emit_if(is_this, &mut |this| {
                        section
                            .iter()
                            .try_for_each(|statement| this.sealed(statement))
                    })?;
                }
                Ok(())
            })?;
            this.keep_last(&copies)?;
            this.reduce(&copies, written)
        })?;
        self.closing_barrier(clauses, written)
    }
}
