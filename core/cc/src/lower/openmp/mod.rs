//! OpenMP's constructs become plain code around calls to `library/openmp.h`.

mod atomic;
mod loops;
mod outline;
mod sharing;
mod statics;

use super::Compiler;
use super::value::Value;
use crate::ast::{Action, Node, Stmt};
use crate::ir::Operand;
use crate::openmp::{Clauses, Construct, Directive};
use crate::problems::Fallible;
use crate::types::Basic;
use lockstep_protocol::msg;

impl Compiler<'_> {
    pub(super) fn directive(&mut self, directive: &Directive) -> Fallible<()> {
        let Directive {
            construct,
            clauses,
            body,
            ..
        } = directive;
        if ![Construct::Hint, Construct::Atomic].contains(construct) {
            self.mark();
        }
        let Some(body) = body else {
            return match construct {
                Construct::Barrier => self.service("__omp_barrier", &[]).map(drop),
                Construct::Taskwait => self.service("__omp_taskwait", &[]).map(drop),
                _ => Ok(()),
            };
        };
        match construct {
            Construct::Parallel => self.parallel(directive, body),
            Construct::Task => self.task(directive, body),
            Construct::For => self.shared_loop(clauses, body),
            Construct::Sections => self.sections(clauses, body),
            Construct::Section => Err(self.error(msg!("cc.misplaced", name = "section"))),
            Construct::Single => self.single(clauses, body),
            Construct::Atomic => self.atomic(clauses.reads, body),
            Construct::Master => {
                let is_master = self.service("__omp_master", &[])?;
                self.only_if(is_master, &mut |this| this.between(body, None))
            }
            Construct::Critical => {
                let name = self.string(clauses.name.as_bytes());
                self.call_library("__runtime_critical", vec![name.clone()])?;
                self.sealed(body, None);
                self.call_library("__runtime_unlock", vec![name]).map(drop)
            }
            Construct::Ordered => self
                .service("__runtime_ordered", &[])
                .and_then(|_| self.between(body, None)),
            Construct::Taskgroup => self.between(body, Some("__omp_taskgroup")),
            _ => self.between(body, None),
        }
    }

    /// The body, and then a service.
    fn between(&mut self, body: &Stmt, after: Option<&str>) -> Fallible<()> {
        self.sealed(body, None);
        after.map_or(Ok(()), |after| self.service(after, &[]).map(drop))
    }

    /// Calls a function of the library that takes `long`s.
    fn service(&mut self, name: &str, arguments: &[Operand]) -> Fallible<Operand> {
        let arguments = arguments
            .iter()
            .map(|&argument| self.operand(Basic::Long, argument))
            .collect();
        let result = self.call_library(name, arguments)?;
        if result.ty.is(Basic::Void) {
            Ok(Operand::Wide(0))
        } else {
            Ok(self.scalar(result)?.1)
        }
    }

    /// A clause's whole number, as a `long`.
    fn whole_number(&mut self, written: Option<&Node>, default: u64) -> Fallible<Operand> {
        let Some(written) = written else {
            return Ok(Operand::Wide(default));
        };
        self.cleaning_up(|this| {
            this.expression(written)
                .and_then(|value| this.as_long(value))
        })
    }

    fn as_long(&mut self, value: Value) -> Fallible<Operand> {
        let (scalar, operand) = self.index(value)?;
        Ok(self.change(scalar, Basic::Long.scalar(), operand))
    }

    /// The `if` clause, as a `long`.
    fn condition(&mut self, clauses: &Clauses) -> Fallible<Operand> {
        let Some(written) = &clauses.condition else {
            return Ok(Operand::Wide(1));
        };
        let truth = self.cleaning_up(|this| this.truth(written))?;
        self.as_long(self.operand(Basic::Bool, truth))
    }

    /// Begins a statement at the closing brace, for what happens as a construct ends.
    fn mark_end(&mut self, body: &Stmt) {
        let mut last = body;
        loop {
            last = match &last.action {
                Action::Block(_, end) => break self.pos = *end,
                Action::Loop(inner) => &inner.body,
                Action::Directive(inner) if inner.body.is_some() => {
                    inner.body.as_ref().unwrap_or(body)
                }
                _ => break self.pos = last.pos,
            }
        }
        self.mark();
    }

    fn closing_barrier(&mut self, clauses: &Clauses, body: &Stmt) -> Fallible<()> {
        if !clauses.nowait {
            self.mark_end(body);
            self.service("__omp_barrier", &[])?;
        }
        Ok(())
    }

    fn parallel(&mut self, directive: &Directive, body: &Stmt) -> Fallible<()> {
        let clauses = &directive.clauses;
        let (wanted, condition) = (
            self.whole_number(clauses.threads.as_ref(), 0)?,
            self.condition(clauses)?,
        );
        let environment = self.outline(directive, &mut |this| {
            this.scoped(|this| {
                this.copy_in(clauses)?;
                let copies = this.privatize(&clauses.listed)?;
                this.sealed(body, None);
                this.reduce(&copies, body)
            })?;
            this.mark_end(body);
            this.service("__omp_join", &[]).map(drop)
        })?;
        self.service("__omp_parallel", &[environment, wanted, condition])
            .map(drop)
    }

    fn task(&mut self, directive: &Directive, body: &Stmt) -> Fallible<()> {
        let condition = self.condition(&directive.clauses)?;
        let mut private = directive.clauses.listed.clone();
        private.retain(|listed| listed.sharing == crate::openmp::Sharing::Private);
        let environment = self.outline(directive, &mut |this| {
            this.scoped(|this| {
                this.privatize(&private)
                    .and_then(|_| this.between(body, None))
            })
        })?;
        self.service("__omp_task", &[environment, condition])
            .map(drop)
    }

    fn single(&mut self, clauses: &Clauses, body: &Stmt) -> Fallible<()> {
        let chosen = self.service("__runtime_single", &[])?;
        self.only_if(chosen, &mut |this| {
            this.scoped(|this| {
                this.privatize(&clauses.listed)
                    .and_then(|_| this.between(body, None))
            })
        })?;
        self.copy_out(clauses, chosen)?;
        self.closing_barrier(clauses, body)
    }
}
