//! The constructs whose bodies run as functions: `parallel`, `task`, `target` and `teams`.

use super::outline::Inside;
use crate::ast::{self, Form, Path};
use crate::ir::Space;
use crate::lexer::Name;
use crate::openmp::{Construct, Directive, Listed, Sharing};
use crate::problems::Fallible;
use crate::sema::Sema;
use crate::sema::names::Entity;
use crate::sema::variables::{Storage, VariableId};
use crate::tree::Expr;

/// The flag that `__omp_task` takes for a final task. That for one which may be deferred is 1.
const FINAL: i64 = 2;

/// Whether a `map` clause names this variable as a whole.
fn is_mapped(directive: &Directive, name: &Name) -> bool {
    let maps = directive
        .clauses
        .others
        .iter()
        .filter(|clause| clause.name == "map");
    let mut items = maps.flat_map(|clause| &clause.items);
    items.any(|item| matches!(&item.place.form, Form::Name(path) if path.name() == name))
}

impl<'a> Sema<'a> {
    /// Adds to the directive's lists the variables that are not shared by default.
    fn all_listed(&mut self, directive: &Directive) -> Fallible<Vec<Listed>> {
        let mut listed = directive.clauses.listed.clone();
        for word in directive.words.iter() {
            if directive.clauses.sharing(word).is_none()
                && let Some(Entity::Variable(variable)) = self.meaning_of(word)?
                && let Some(sharing) = self.default_sharing(directive, word, variable)
            {
                listed.push(Listed::implicit(&Path::plain(word, self.pos), sharing));
            }
        }
        Ok(listed)
    }

    fn default_sharing(
        &self,
        directive: &Directive,
        name: &Name,
        variable: VariableId,
    ) -> Option<Sharing> {
        let mut global = None;
        if let Storage::Global(id) = self[variable].storage {
            let entry = &self.unit.globals[id.0];
            if entry.is_thread_local || entry.pos.in_library() || entry.space == Space::Literal {
                return None;
            }
            global = Some(id);
        } else if !self.is_own_local(variable) || self[variable].constant.is_some() {
            return None;
        }

        let clauses = &directive.clauses;
        let ty = self.unit.types.referent(self[variable].ty);
        let is_copied = match (directive.construct, clauses.word("default")) {
            (Construct::Target, _) => {
                let is_mapped = is_mapped(directive, name)
                    || global.is_some_and(|global| self.openmp.is_on_device(global))
                    || ty.number().is_some()
                        && clauses
                            .others
                            .iter()
                            .any(|clause| clause.name == "defaultmap" && !clause.word.is_empty());
                !ty.is_object() && !is_mapped
            }
            (_, "shared") => false,
            (Construct::Task | Construct::Taskloop, "") => !self.is_common(variable),
            (_, "") => false,
            (_, "firstprivate") if global.is_none() => true,
            (_, "private") if global.is_none() => return Some(Sharing::Private),
            _ => return Some(Sharing::Unused),
        };
        is_copied.then_some(Sharing::FirstPrivate)
    }

    /// Gives the running thread or task its copies, makes the body, and reduces. A task's
    /// `firstprivate` copies are made as it is created.
    fn with_copies(
        &mut self,
        directive: &Directive,
        listed: &[Listed],
        is_task: bool,
        body: &mut dyn FnMut(&mut Self) -> Fallible<()>,
    ) -> Fallible<()> {
        let mut listed = listed.to_vec();
        listed.retain(|own| !(is_task && matches!(own.sharing, Sharing::FirstPrivate)));
        self.emit_block(&mut |this| {
            let copies = this.privatize(&listed)?;
            if is_task {
                this.note_stand_ins(&copies)?;
            }
            body(this)?;
            this.reduce(&copies, directive)
        })
    }

    pub(super) fn parallel(
        &mut self,
        directive: &Directive,
        carried: &[Expr],
        inside: Inside<'_, 'a>,
    ) -> Fallible<()> {
        let clauses = &directive.clauses;
        let threads = self.clause_number(clauses, "num_threads")?;
        let condition = self.clause_truth(clauses, "if", true)?;
        let listed = self.all_listed(directive)?;
        let environment =
            self.outline(directive, &listed, false, carried, &mut |this, carried| {
                this.copy_in(clauses)?;
                this.with_copies(directive, &listed, false, &mut |this| inside(this, carried))?;
                this.mark_end(directive);
                this.service("__omp_join", Vec::new())
            })?;
        self.service("__omp_parallel", vec![environment, threads, condition])
    }

    /// Works out the flags that `__omp_task` takes.
    pub(super) fn task_flags(&mut self, directive: &Directive) -> Fallible<Expr> {
        let is_deferrable = self.clause_truth(&directive.clauses, "if", true)?;
        let is_final = self.clause_truth(&directive.clauses, "final", false)?;
        let is_final = self.operate("*", is_final, self.long(FINAL))?;
        let flags = self.operate("|", is_deferrable, is_final)?;
        Ok(self.kept(flags))
    }

    pub(super) fn task(
        &mut self,
        directive: &Directive,
        flags: Expr,
        carried: &[Expr],
        inside: Inside<'_, 'a>,
    ) -> Fallible<()> {
        let listed = self.all_listed(directive)?;
        let mut own = listed.clone();
        // The loop of a `taskloop` makes its own copies.
        if directive.construct == Construct::Taskloop {
            own.retain(|listed| {
                listed.is_implicit && directive.clauses.sharing(listed.path.name()).is_none()
            });
        }
        let environment =
            self.outline(directive, &listed, true, carried, &mut |this, carried| {
                this.with_copies(directive, &own, true, &mut |this| inside(this, carried))
            })?;
        if !directive.clauses.has("depend") {
            return self.service("__omp_task", vec![environment, flags]);
        }
        self.list_dependences(&directive.clauses)?;
        self.service("__omp_dependent_task", vec![environment, flags])
    }

    /// With no device, the host runs the region on its own variables. A scalar is still copied.
    pub(super) fn target(&mut self, directive: &Directive, body: &ast::Stmt) -> Fallible<()> {
        let mut inside = |this: &mut Self, _: &[Expr]| {
            this.service("__runtime_enter_device", Vec::new())?;
            this.sealed(body)?;
            this.service("__runtime_leave_device", Vec::new())
        };
        let is_deferrable = directive.clauses.has("nowait");
        if is_deferrable || directive.clauses.has("depend") {
            return self.task(directive, self.long(is_deferrable.into()), &[], &mut inside);
        }
        let listed = self.all_listed(directive)?;
        self.with_copies(directive, &listed, false, &mut |this| inside(this, &[]))
    }

    pub(super) fn teams(&mut self, directive: &Directive, body: &ast::Stmt) -> Fallible<()> {
        let teams = self.clause_number(&directive.clauses, "num_teams")?;
        let limit = self.clause_number(&directive.clauses, "thread_limit")?;
        let is_in_target = self.long(self.outer_region().is_some().into());
        let listed = self.all_listed(directive)?;
        let environment = self.outline(directive, &listed, false, &[], &mut |this, _| {
            this.with_copies(directive, &listed, false, &mut |this| this.sealed(body))
        })?;
        self.service("__omp_teams", vec![environment, teams, limit, is_in_target])
    }
}
