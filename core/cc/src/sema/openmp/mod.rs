//! OpenMP's constructs become plain code around calls to `library/openmp.h`.

mod atomic;
mod clauses;
mod declared;
mod loops;
mod nest;
mod nesting;
mod outline;
mod reductions;
mod regions;
mod scan;
mod sharing;

pub use declared::Declared;
pub use nesting::Region;

use super::Sema;
use crate::ast::{self, Action};
use crate::openmp::{Construct, Directive};
use crate::problems::Fallible;
use crate::tree::{Expr, ExprKind};
use crate::types::Basic;
use lockstep_protocol::msg;

impl Sema<'_> {
    pub(super) fn directive(&mut self, directive: &Directive) -> Fallible<()> {
        use Construct::*;
        if !matches!(directive.construct, Atomic | Flush | Taskyield | Simd) {
            self.mark_step();
        }
        self.in_region(directive, &mut |this| match &directive.body {
            Some(body) => this.construct_with_body(directive, body),
            None => this.lone_directive(directive),
        })
    }

    fn construct_with_body(&mut self, directive: &Directive, body: &ast::Stmt) -> Fallible<()> {
        let clauses = &directive.clauses;
        match directive.construct {
            Construct::Parallel => self.parallel(directive, &[], &mut |this, _| this.sealed(body)),
            Construct::Task => {
                let flags = self.task_flags(directive)?;
                self.task(directive, flags, &[], &mut |this, _| this.sealed(body))
            }
            Construct::Target => self.target(directive, body),
            Construct::Teams => self.teams(directive, body),
            Construct::For => self.shared_loop(directive),
            Construct::Simd => self.own_loop(directive),
            Construct::Loop => self.bound_loop(directive),
            Construct::Distribute => self.distribute(directive),
            Construct::Taskloop => self.taskloop(directive),
            Construct::Sections => self.sections(directive, body),
            Construct::Section => Err(self.error(msg!("cc.misplaced", name = "section"))),
            Construct::Single => self.single(directive, body),
            Construct::Atomic => self.atomic(clauses, body),
            Construct::Master | Construct::Masked => {
                let is_chosen = match clauses.value("filter") {
                    Some(filter) => {
                        let number = self.whole_number(filter)?;
                        self.call_library("__omp_masked", vec![number])?
                    }
                    None => self.call_library("__omp_master", Vec::new())?,
                };
                self.emit_if(is_chosen, &mut |this| this.sealed(body))
            }
            Construct::Critical => {
                self.critical(clauses.word("name"), &mut |this| this.sealed(body))
            }
            Construct::Ordered if clauses.has("threads") || !clauses.has("simd") => {
                self.service("__runtime_ordered", Vec::new())?;
                self.sealed(body)
            }
            Construct::Taskgroup => self.taskgroup(&mut |this| this.sealed(body)),
            _ => self.sealed(body),
        }
    }

    /// With no device there is nothing to copy, and as with gcc nothing is cancelled by default.
    fn lone_directive(&mut self, directive: &Directive) -> Fallible<()> {
        if directive.clauses.has("depend") {
            self.list_dependences(&directive.clauses)?;
            return self.service("__omp_await_dependences", Vec::new());
        }
        match directive.construct {
            Construct::Barrier => self.service("__omp_barrier", Vec::new()),
            Construct::Taskwait => self.service("__omp_taskwait", Vec::new()),
            Construct::Scan => Err(self.error(msg!("cc.omp.scan"))),
            _ => Ok(()),
        }
    }

    /// Emits a call of the library's.
    fn service(&mut self, name: &str, arguments: Vec<Expr>) -> Fallible<()> {
        let call = self.call_library(name, arguments)?;
        self.emit_discarded(call)
    }

    /// Calls a function of the library's, and keeps its answer.
    fn answer_of(&mut self, name: &str, arguments: Vec<Expr>) -> Fallible<Expr> {
        let call = self.call_library(name, arguments)?;
        Ok(self.hidden_local(call))
    }

    fn long(&self, value: i64) -> Expr {
        self.number(Basic::Long, value as u64)
    }

    /// Reads a number or a pointer as a `long`, which is how the library takes both.
    fn as_long(&mut self, value: Expr) -> Expr {
        let value = self.read(value);
        self.converted(value, Basic::Long.into())
    }

    fn address_as_long(&mut self, place: Expr) -> Expr {
        let address = self.address_of(place);
        self.as_long(address)
    }

    /// Evaluates a scalar now, for use later.
    fn kept(&mut self, value: Expr) -> Expr {
        let value = self.read(value);
        match self.try_bits(&value) {
            Some(bits) if value.ty.is_integer() => self.prvalue(ExprKind::Constant(bits), value.ty),
            _ => self.hidden_local(value),
        }
    }

    /// Analyses statements that no jump may enter or leave.
    fn sealed_all(&mut self, statements: &[&ast::Stmt], can_continue: bool) -> Fallible<()> {
        let outer = self.body.jumps.seal(can_continue);
        let outcome = self.emit_block(&mut |this| {
            for statement in statements {
                this.statement(statement);
            }
            Ok(())
        });
        self.body.jumps.unseal(outer);
        outcome
    }

    fn sealed(&mut self, body: &ast::Stmt) -> Fallible<()> {
        self.sealed_all(&[body], false)
    }

    /// Begins a step at the closing brace, for what happens as a construct ends.
    fn mark_end(&mut self, directive: &Directive) {
        let mut next = directive.body.as_ref();
        while let Some(last) = next {
            self.pos = last.pos;
            next = match &last.action {
                // The parser puts a block with no braces around a loop's body.
                Action::Block(only, end) if *end == last.pos => only.last(),
                Action::Block(_, end) => {
                    self.pos = *end;
                    None
                }
                Action::Loop(inner) => Some(&inner.body),
                Action::Directive(inner) => inner.body.as_ref(),
                _ => None,
            }
        }
        self.mark_step();
    }

    fn closing_barrier(&mut self, directive: &Directive) -> Fallible<()> {
        if directive.clauses.has("nowait") || self.is_in_combined() {
            return Ok(());
        }
        self.mark_end(directive);
        self.service("__omp_barrier", Vec::new())
    }

    fn critical(
        &mut self,
        name: &str,
        work: &mut dyn FnMut(&mut Self) -> Fallible<()>,
    ) -> Fallible<()> {
        let name = self.text(name.as_bytes());
        self.service("__runtime_critical", vec![name.clone()])?;
        work(self)?;
        self.service("__runtime_unlock", vec![name])
    }

    fn taskgroup(&mut self, work: &mut dyn FnMut(&mut Self) -> Fallible<()>) -> Fallible<()> {
        self.service("__runtime_taskgroup", Vec::new())?;
        work(self)?;
        self.service("__omp_taskgroup", Vec::new())
    }

    fn single(&mut self, directive: &Directive, body: &ast::Stmt) -> Fallible<()> {
        let is_chosen = self.answer_of("__runtime_single", Vec::new())?;
        self.emit_if(is_chosen.clone(), &mut |this| {
            this.privatize(&directive.clauses.listed)?;
            this.sealed(body)
        })?;
        self.copy_out(&directive.clauses, is_chosen)?;
        self.closing_barrier(directive)
    }
}
