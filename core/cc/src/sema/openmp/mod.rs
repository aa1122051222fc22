//! OpenMP's constructs become plain code around calls of the threads machine's `openmp.h`.

mod atomic;
mod loops;
mod outline;
mod reductions;
mod sharing;

use super::Sema;
use super::names::Entity;
use super::variables::Storage;
use crate::ast::{Action, Node, Stmt};
use crate::openmp::{Clauses, Construct, Declarative, Directive, Sharing};
use crate::problems::Fallible;
use crate::tree::Expr;
use crate::types::Basic;
use lockstep_protocol::msg;

impl Sema<'_> {
    pub(super) fn declarative_directive(&mut self, directive: &Declarative) -> Fallible<()> {
        let Declarative::ThreadPrivate(paths) = directive;
        for path in paths {
            let storage = match self.lookup(path)?.entity {
                Entity::Variable(variable) => self[variable].storage.clone(),
                _ => Storage::Unknown,
            };
            let Storage::Global(global) = storage else {
                return Err(
                    self.error_at(path.pos, msg!("cc.omp.not-global", name = &**path.name()))
                );
            };
            self.make_thread_local(global)?;
        }
        Ok(())
    }

    pub(super) fn directive(&mut self, directive: &Directive) -> Fallible<()> {
        let Directive {
            construct,
            clauses,
            body,
            ..
        } = directive;
        if ![Construct::Hint, Construct::Atomic].contains(construct) {
            self.mark_step();
        }
        let Some(body) = body else {
            return match construct {
                Construct::Barrier => self.emit_service("__omp_barrier", Vec::new()),
                Construct::Taskwait => self.emit_service("__omp_taskwait", Vec::new()),
                _ => Ok(()),
            };
        };
        match construct {
            Construct::Parallel => return self.parallel(directive, body),
            Construct::Task => return self.task(directive, body),
            Construct::For => return self.shared_loop(clauses, body),
            Construct::Sections => return self.sections(clauses, body),
            Construct::Section => return Err(self.error(msg!("cc.misplaced", name = "section"))),
            Construct::Single => return self.single(clauses, body),
            Construct::Atomic => return self.atomic(clauses.reads, body),
            Construct::Master => {
                let is_master = self.call_library("__omp_master", Vec::new())?;
                return self.emit_if(is_master, &mut |this| this.sealed(body));
            }
            Construct::Critical => {
                let name = self.text(clauses.name.as_bytes());
                self.emit_service("__runtime_critical", vec![name.clone()])?;
                self.sealed(body)?;
                return self.emit_service("__runtime_unlock", vec![name]);
            }
            Construct::Ordered => self.emit_service("__runtime_ordered", Vec::new())?,
            _ => {}
        }
        self.sealed(body)?;
        if *construct == Construct::Taskgroup {
            self.emit_service("__omp_taskgroup", Vec::new())?;
        }
        Ok(())
    }

    /// Analyses the body of a construct, which may only be left at its end.
    fn sealed(&mut self, body: &Stmt) -> Fallible<()> {
        self.sealed_with(false, &mut |this| {
            this.statement(body);
            Ok(())
        })
    }

    fn sealed_with(
        &mut self,
        can_continue: bool,
        work: &mut dyn FnMut(&mut Self) -> Fallible<()>,
    ) -> Fallible<()> {
        let outer = self.body.jumps.seal(can_continue);
        let outcome = work(self);
        self.body.jumps.unseal(outer);
        outcome
    }

    fn long(&self, value: u64) -> Expr {
        self.number(Basic::Long, value)
    }

    /// The runtime takes addresses as `long`s too.
    fn as_long(&mut self, value: Expr) -> Expr {
        let value = self.read(value);
        self.converted(value, Basic::Long.into())
    }

    /// Works a scalar out now, for later statements to use.
    fn kept(&mut self, value: Expr) -> Expr {
        let value = self.read(value);
        if let Some(bits) = self.try_bits(&value) {
            return self.folded(value.ty, bits);
        }
        let place = self.hidden_local(value);
        self.read(place)
    }

    /// Works out a clause's whole number, as a `long`.
    fn whole_number(&mut self, written: Option<&Node>, default: u64) -> Fallible<Expr> {
        let Some(written) = written else {
            return Ok(self.long(default));
        };
        let value = self.value(written)?;
        let value = self.integer(value)?;
        let value = self.as_long(value);
        Ok(self.kept(value))
    }

    fn if_clause(&mut self, clauses: &Clauses) -> Fallible<Expr> {
        let Some(written) = &clauses.condition else {
            return Ok(self.long(1));
        };
        let truth = self.condition(written)?;
        let truth = self.as_long(truth);
        Ok(self.kept(truth))
    }

    /// Begins a step at the closing brace, for what happens as a construct ends.
    fn mark_end(&mut self, body: &Stmt) {
        let mut last = body;
        self.pos = loop {
            last = match &last.action {
                Action::Block(_, end) => break *end,
                Action::Loop(inner) => &inner.body,
                Action::RangeLoop { body, .. } => body,
                Action::Directive(inner) if inner.body.is_some() => {
                    inner.body.as_ref().unwrap_or(body)
                }
                _ => break last.pos,
            }
        };
        self.mark_step();
    }

    fn closing_barrier(&mut self, clauses: &Clauses, body: &Stmt) -> Fallible<()> {
        if clauses.nowait {
            return Ok(());
        }
        self.mark_end(body);
        self.emit_service("__omp_barrier", Vec::new())
    }

    fn parallel(&mut self, directive: &Directive, body: &Stmt) -> Fallible<()> {
        let clauses = &directive.clauses;
        let wanted = self.whole_number(clauses.threads.as_ref(), 0)?;
        let condition = self.if_clause(clauses)?;
        let environment = self.outline(directive, &mut |this| {
            this.emit_block(&mut |this| {
                this.copy_in(clauses)?;
                let copies = this.privatize(&clauses.listed)?;
                this.sealed(body)?;
                this.reduce(&copies, body)
            })?;
            this.mark_end(body);
            this.emit_service("__omp_join", Vec::new())
        })?;
        self.emit_service("__omp_parallel", vec![environment, wanted, condition])
    }

    fn task(&mut self, directive: &Directive, body: &Stmt) -> Fallible<()> {
        let condition = self.if_clause(&directive.clauses)?;
        let mut private = directive.clauses.listed.clone();
        private.retain(|listed| listed.sharing == Sharing::Private);
        let environment = self.outline(directive, &mut |this| {
            this.emit_block(&mut |this| {
                this.privatize(&private)?;
                this.sealed(body)
            })
        })?;
        self.emit_service("__omp_task", vec![environment, condition])
    }

    fn single(&mut self, clauses: &Clauses, body: &Stmt) -> Fallible<()> {
        let is_chosen = self.call_library("__runtime_single", Vec::new())?;
        let is_chosen = self.kept(is_chosen);
        self.emit_if(is_chosen.clone(), &mut |this| {
            this.privatize(&clauses.listed)?;
            this.sealed(body)
        })?;
        self.copy_out(clauses, is_chosen)?;
        self.closing_barrier(clauses, body)
    }
}
