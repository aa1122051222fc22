//! Private copies of variables, and what goes into and comes out of them.

use crate::ast::Path;
use crate::lexer::Name;
use crate::openmp::{Clauses, Listed, Sharing};
use crate::problems::Fallible;
use crate::sema::Sema;
use crate::sema::initialization::Init;
use crate::sema::names::Entity;
use crate::tree::{Expr, ExprKind};
use crate::types::Type;
use lockstep_protocol::msg;

/// A private variable whose value goes back to the original.
pub struct PrivateCopy {
    pub sharing: Sharing,
    pub original: Expr,
    pub own: Expr,
    /// The numbers of an array that a reduction is over.
    pub numbers: Option<Numbers>,
}

#[derive(Clone)]
pub struct Numbers {
    pub first: Expr,
    pub count: Expr,
}

impl Sema<'_> {
    pub(super) fn named(&mut self, path: &Path) -> Fallible<Expr> {
        self.value(&crate::ast::node(
            crate::ast::Form::Name(path.clone()),
            path.pos,
        ))
    }

    pub(super) fn own_variable(
        &mut self,
        name: &Name,
        ty: Type,
        value: Option<Expr>,
    ) -> Fallible<Expr> {
        let value = value.unwrap_or_else(|| self.prvalue(ExprKind::Uninitialized, ty));
        let (_, local) = self.named_local(name, ty, ty, value)?;
        Ok(self.local(local))
    }

    /// Assigns one variable to another. The source need have no value.
    fn transfer(&mut self, to: Expr, from: Expr) -> Fallible<()> {
        if !self.is_variable_length(from.ty) {
            return self.assign_whole(to, from);
        }
        let size = self.size_expression(from.ty)?;
        let arguments = [to, from, size].map(|value| self.as_long(value));
        self.emit_service("__omp_copy", arguments.into())
    }

    pub(super) fn type_of_listed(&mut self, path: &Path) -> Fallible<Type> {
        match self.lookup(path)?.entity {
            Entity::Variable(variable) => {
                self.realize(variable)?;
                Ok(self.unit.types.referent(self[variable].ty))
            }
            Entity::Unlisted(ty) => Ok(ty),
            Entity::Field(member) => Ok(self.unit.types.referent(member.ty)),
            _ => Err(self.error_at(path.pos, msg!("cc.omp.not-variable", name = &**path.name()))),
        }
    }

    /// Hides the listed variables behind new ones, in the present scope.
    pub(super) fn privatize(&mut self, all: &[Listed]) -> Fallible<Vec<PrivateCopy>> {
        let mut copies = Vec::new();
        let mut must_wait = false;
        for (index, listed) in all.iter().enumerate() {
            let is_same = |other: &Listed| other.path.name() == listed.path.name();
            let ty = self.type_of_listed(&listed.path)?;
            let original = match listed.sharing {
                Sharing::Shared | Sharing::CopyIn | Sharing::CopyPrivate => continue,
                _ if all[..index].iter().any(is_same) => continue,
                Sharing::Private => None,
                _ => Some(self.named(&listed.path)?),
            };
            if let (Sharing::Reduction(operator), Some(original)) = (listed.sharing, &original) {
                copies.push(self.at(listed.path.pos, |this| {
                    this.start_reduction(listed, operator, original)
                })?);
                continue;
            }
            // Only firstprivate and lastprivate can go together.
            let is_both = all[index + 1..].iter().any(is_same);
            must_wait |= is_both;
            let first = original
                .clone()
                .filter(|_| is_both || listed.sharing == Sharing::FirstPrivate);
            let own = self.private_variable(listed.path.name(), ty, first)?;
            if let Some(original) =
                original.filter(|_| is_both || listed.sharing == Sharing::LastPrivate)
            {
                copies.push(PrivateCopy {
                    sharing: Sharing::LastPrivate,
                    original,
                    own,
                    numbers: None,
                });
            }
        }
        if must_wait {
            self.emit_service("__omp_barrier", Vec::new())?;
        }
        Ok(copies)
    }

    fn private_variable(&mut self, name: &Name, ty: Type, first: Option<Expr>) -> Fallible<Expr> {
        let value = match first.clone().filter(|_| !self.is_variable_length(ty)) {
            Some(original) => self.copy_of(original, false)?,
            None => self.initialize(ty, Init::Default)?,
        };
        let own = self.own_variable(name, ty, Some(value))?;
        if let Some(original) = first.filter(|_| self.is_variable_length(ty)) {
            self.transfer(own.clone(), original)?;
        }
        Ok(own)
    }

    /// The thread that had the last iteration or section writes its `lastprivate` values back.
    pub(super) fn keep_last(&mut self, copies: &[PrivateCopy]) -> Fallible<()> {
        for copy in copies
            .iter()
            .filter(|copy| copy.sharing == Sharing::LastPrivate)
        {
            let was_last = self.call_library("__runtime_was_last", Vec::new())?;
            self.emit_if(was_last, &mut |this| {
                this.transfer(copy.original.clone(), copy.own.clone())
            })?;
        }
        Ok(())
    }

    pub(super) fn copy_in(&mut self, clauses: &Clauses) -> Fallible<()> {
        for listed in clauses
            .listed
            .iter()
            .filter(|listed| listed.sharing == Sharing::CopyIn)
        {
            let is_master = self.call_library("__omp_master", Vec::new())?;
            let is_master = self.kept(is_master);
            self.broadcast(&listed.path, is_master)?;
        }
        Ok(())
    }

    pub(super) fn copy_out(&mut self, clauses: &Clauses, is_source: Expr) -> Fallible<()> {
        for listed in clauses
            .listed
            .iter()
            .filter(|listed| listed.sharing == Sharing::CopyPrivate)
        {
            self.broadcast(&listed.path, is_source.clone())?;
        }
        Ok(())
    }

    /// Every thread's variable takes the value of one thread's.
    fn broadcast(&mut self, path: &Path, is_source: Expr) -> Fallible<()> {
        let own = self.named(path)?;
        let pointer = self.address_of(own);
        let pointer = self.kept(pointer);
        let address = self.as_long(pointer.clone());
        let source = self.call_library("__omp_broadcast", vec![address.clone(), is_source])?;
        let source = self.kept(source);
        let differs = self.operate("!=", source.clone(), address)?;
        self.emit_if(differs, &mut |this| {
            let from = this.dereference(this.converted(source.clone(), pointer.ty));
            this.transfer(this.dereference(pointer.clone()), from)
        })?;
        self.emit_service("__omp_barrier", Vec::new())
    }
}
