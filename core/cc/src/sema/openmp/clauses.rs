//! The values in clauses, and the checks on what clauses name.

use crate::ast::{Node, Path};
use crate::openmp::{Clause, Clauses, Construct, Directive, Item, Listed, Sharing};
use crate::problems::Fallible;
use crate::sema::Sema;
use crate::sema::names::Entity;
use crate::sema::variables::Storage;
use crate::tree::{Category, Expr};
use crate::types::{Kind, Type};
use lockstep_protocol::msg;

impl Sema<'_> {
    /// Works out a whole number, as a `long`.
    pub(super) fn whole_number(&mut self, written: &Node) -> Fallible<Expr> {
        let value = self.value(written)?;
        let value = self.integer(value)?;
        let value = self.as_long(value);
        Ok(self.kept(value))
    }

    /// The number in a clause, or 0 if it is not there.
    pub(super) fn clause_number(&mut self, clauses: &Clauses, name: &str) -> Fallible<Expr> {
        match clauses.value(name) {
            Some(written) => self.whole_number(written),
            None => Ok(self.long(0)),
        }
    }

    /// The truth of a clause, as a `long`.
    pub(super) fn clause_truth(
        &mut self,
        clauses: &Clauses,
        name: &str,
        otherwise: bool,
    ) -> Fallible<Expr> {
        let Some(written) = clauses.value(name) else {
            return Ok(self.long(otherwise.into()));
        };
        let truth = self.condition(written)?;
        let truth = self.as_long(truth);
        Ok(self.kept(truth))
    }

    /// Tells the runtime what the next task depends on.
    pub(super) fn list_dependences(&mut self, clauses: &Clauses) -> Fallible<()> {
        for clause in clauses
            .others
            .iter()
            .filter(|clause| clause.name == "depend")
        {
            for item in &clause.items {
                let place = self.value(&item.place)?;
                let arguments = vec![
                    self.address_as_long(place),
                    self.long((&*clause.word != "in").into()),
                ];
                self.service("__runtime_depend", arguments)?;
            }
        }
        Ok(())
    }

    pub(super) fn type_of_listed(&mut self, path: &Path) -> Fallible<Type> {
        let ty = match self.at(path.pos, |this| this.lookup(path))?.entity {
            Entity::Variable(variable) => {
                self.realize(variable)?;
                self[variable].ty
            }
            Entity::Unlisted(ty) => ty,
            Entity::Field(member) => member.ty,
            _ => {
                return Err(
                    self.error_at(path.pos, msg!("cc.omp.not-variable", name = &**path.name()))
                );
            }
        };
        Ok(self.unit.types.referent(ty))
    }

    /// Checks all the clauses, and evaluates those that have no other effect here.
    pub(super) fn check_clauses(&mut self, directive: &Directive) -> Fallible<()> {
        for listed in &directive.clauses.listed {
            self.at(listed.path.pos, |this| {
                this.check_listed(listed, directive.construct)
            })?;
        }
        for clause in &directive.clauses.others {
            self.at(clause.pos, |this| {
                this.check_clause(clause, directive.construct)
            })?;
        }
        Ok(())
    }

    fn check_clause(&mut self, clause: &Clause, construct: Construct) -> Fallible<()> {
        for item in &clause.items {
            self.unevaluated(|this| this.check_item(item, clause.name))?;
        }
        let Some(written) = &clause.value else {
            return Ok(());
        };
        match clause.name {
            "collapse" | "safelen" | "simdlen" | "aligned" if self.constant(written)? < 1 => {
                Err(self.error(msg!("cc.omp.not-positive", name = clause.name)))
            }
            "hint" => self.constant(written).map(drop),
            "device" | "priority" => self.whole_number(written).map(drop),
            "if" if !matches!(
                construct,
                Construct::Parallel | Construct::Task | Construct::Taskloop
            ) =>
            {
                let truth = self.condition(written)?;
                self.emit_discarded(truth)
            }
            _ => Ok(()),
        }
    }

    fn check_item(&mut self, item: &Item, clause: &str) -> Fallible<()> {
        for section in &item.sections {
            let array = self.value(&section.array)?;
            let has_end = match array.ty.kind {
                Kind::Array(..) => true,
                Kind::Pointer(_) => section.count.is_some(),
                _ => false,
            };
            if !has_end {
                return Err(self.error(msg!("cc.omp.section", found = self.spell(array.ty))));
            }
            if let Some(count) = &section.count {
                let count = self.value(count)?;
                self.integer(count)?;
            }
        }
        if self.value(&item.place)?.category != Category::Lvalue {
            return Err(self.error(msg!("cc.omp.not-place", name = clause)));
        }
        Ok(())
    }

    fn check_listed(&mut self, listed: &Listed, construct: Construct) -> Fallible<()> {
        let ty = self.type_of_listed(&listed.path)?;
        let name = &**listed.path.name();
        let mut is_thread_private = false;
        let mut is_private = false;
        let mut is_shared = false;
        if let Entity::Variable(variable) = self.lookup(&listed.path)?.entity {
            match self[variable].storage {
                Storage::Global(global) => {
                    is_thread_private = self.unit.globals[global.0].is_thread_local;
                    is_shared = !is_thread_private;
                }
                Storage::Local { body, local } if body == self.body.serial => {
                    is_shared = self.body.locals[local.0].is_shared;
                    is_private = !is_shared && !self[variable].ty.is_reference();
                }
                _ => {}
            }
        }

        let team = self.team_construct();
        let needs_original = !listed.is_implicit
            && matches!(
                construct,
                Construct::For | Construct::Sections | Construct::Single
            )
            && matches!(team, None | Some(Construct::Parallel));
        let problem = match &listed.sharing {
            Sharing::CopyIn if !is_thread_private => msg!("cc.omp.not-threadprivate", name),
            Sharing::CopyPrivate if is_shared => msg!("cc.omp.not-private", name),
            Sharing::CopyIn | Sharing::CopyPrivate => return Ok(()),
            _ if is_thread_private => msg!("cc.omp.threadprivate", name),
            Sharing::Shared | Sharing::Unused => return Ok(()),
            Sharing::FirstPrivate if !(needs_original && is_private) => return Ok(()),
            Sharing::Private if !ty.qualifiers.constant => return Ok(()),
            Sharing::Linear(_) if !ty.is_integer() && self.unit.types.pointee(ty).is_none() => {
                msg!("cc.omp.linear", name, found = self.spell(ty))
            }
            _ if needs_original && is_private && listed.section.is_none() => {
                msg!("cc.omp.already-private", name)
            }
            _ if ty.qualifiers.constant && self.unit.types.pointee(ty).is_none() => {
                msg!("cc.omp.constant", name)
            }
            _ => return Ok(()),
        };
        Err(self.error(problem))
    }
}
