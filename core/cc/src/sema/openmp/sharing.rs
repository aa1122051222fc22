//! Private copies of variables, and what goes into and comes out of them.

use super::reductions::Reduced;
use crate::ast::Path;
use crate::lexer::Name;
use crate::openmp::{Clauses, Listed, Sharing};
use crate::problems::Fallible;
use crate::sema::Sema;
use crate::sema::initialization::Init;
use crate::sema::names::Entity;
use crate::sema::variables::{Storage, Variable};
use crate::tree::{Expr, ExprKind};
use crate::types::Type;

/// The private variables whose values go back to their originals.
#[derive(Default)]
pub struct Copies {
    /// Those that the last iteration leaves.
    pub last: Vec<Copy>,
    pub linear: Vec<Linear>,
    pub reduced: Vec<Reduced>,
}

#[derive(Clone)]
pub struct Copy {
    pub original: Expr,
    pub own: Expr,
}

/// A variable that is `first + index * step` as each iteration begins.
pub struct Linear {
    pub own: Expr,
    pub first: Expr,
    pub step: Expr,
}

impl Sema<'_> {
    pub(super) fn named(&mut self, path: &Path) -> Fallible<Expr> {
        self.at(path.pos, |this| {
            let operand = this.name(path)?;
            this.value_of(operand)
        })
    }

    /// Makes a name stand for a place, with no variable of its own.
    pub(super) fn bind_place(&mut self, name: &str, place: Expr) {
        let name = Name::from(name);
        let variable = Variable {
            name: name.clone(),
            ty: place.ty,
            constant: None,
            storage: Storage::Captured {
                body: self.body.serial,
                place,
            },
        };
        let variable = self.add_variable(variable);
        self.bind(&name, Entity::Variable(variable));
    }

    /// Declares a variable. It is a copy of `source`, which need have no value, if there is one.
    pub(super) fn own_variable(
        &mut self,
        name: &Name,
        ty: Type,
        source: Option<&Expr>,
    ) -> Fallible<Expr> {
        let is_sized = !self.is_variable_length(ty);
        let value = match source {
            Some(source) if is_sized => self.copy_of(source.clone(), false)?,
            _ if self.is_plain(ty) && !is_sized => self.prvalue(ExprKind::Uninitialized, ty),
            _ => self.initialize(ty, Init::Default)?,
        };
        let (_, local) = self.named_local(name, ty, ty, value)?;
        let own = self.local(local);
        if let Some(source) = source.filter(|_| !is_sized) {
            self.transfer(own.clone(), source.clone())?;
        }
        Ok(own)
    }

    /// Assigns a whole variable.
    pub(super) fn transfer(&mut self, to: Expr, from: Expr) -> Fallible<()> {
        if !self.is_variable_length(to.ty) {
            return self.assign_whole(to, from);
        }
        let size = self.size_expression(to.ty)?;
        let arguments = vec![self.address_as_long(to), self.address_as_long(from), size];
        self.service("__omp_copy", arguments)
    }

    /// Hides the listed variables behind new ones, in the present scope.
    pub(super) fn privatize(&mut self, all: &[Listed]) -> Fallible<Copies> {
        let mut copies = Copies::default();
        for listed in all {
            if matches!(
                listed.sharing,
                Sharing::Shared | Sharing::Unused | Sharing::CopyIn | Sharing::CopyPrivate
            ) {
                continue;
            }
            let path = &listed.path;
            let ty = self.type_of_listed(path)?;
            let entity = self.lookup(path)?.entity;
            let is_unlisted = listed.is_implicit && matches!(entity, Entity::Unlisted(_));
            if matches!(listed.sharing, Sharing::Private) || is_unlisted {
                self.own_variable(path.name(), ty, None)?;
            } else if !matches!(entity, Entity::Variable(variable) if self[variable].constant.is_some())
            {
                let original = self.named(path)?;
                self.at(path.pos, |this| {
                    this.copy_original(listed, original, &mut copies)
                })?;
            }
        }
        Ok(copies)
    }

    fn copy_original(
        &mut self,
        listed: &Listed,
        original: Expr,
        copies: &mut Copies,
    ) -> Fallible<()> {
        let name = listed.path.name();
        let ty = original.ty;
        let own = match &listed.sharing {
            Sharing::Reduction(operator, _) => {
                copies
                    .reduced
                    .push(self.start_reduction(listed, operator, original)?);
                return Ok(());
            }
            Sharing::FirstPrivate => return self.own_variable(name, ty, Some(&original)).map(drop),
            Sharing::LastPrivate => self.own_variable(name, ty, None)?,
            Sharing::Linear(step) => {
                let step = match step {
                    Some(step) => self.whole_number(step)?,
                    None => self.long(1),
                };
                let first = self.kept(original.clone());
                let own = self.own_variable(name, ty, None)?;
                copies.linear.push(Linear {
                    own: own.clone(),
                    first,
                    step,
                });
                own
            }
            _ => self.own_variable(name, ty, Some(&original))?,
        };
        copies.last.push(Copy { original, own });
        Ok(())
    }

    /// Makes the copies of a loop or sections that a team shares. No thread may write an original
    /// back before all have read it.
    pub(super) fn privatize_in_team(&mut self, all: &[Listed]) -> Fallible<Copies> {
        let copies = self.privatize(all)?;
        if all.iter().any(|listed| {
            matches!(
                listed.sharing,
                Sharing::FirstAndLastPrivate | Sharing::Linear(_)
            )
        }) {
            self.service("__omp_barrier", Vec::new())?;
        }
        Ok(copies)
    }

    /// Whoever had the last iteration or section writes the `lastprivate` values back.
    pub(super) fn keep_last(&mut self, copies: &Copies, had_last: Expr) -> Fallible<()> {
        if copies.last.is_empty() {
            return Ok(());
        }
        self.emit_if(had_last, &mut |this| {
            for Copy { original, own } in &copies.last {
                this.transfer(original.clone(), own.clone())?;
            }
            Ok(())
        })
    }

    pub(super) fn copy_in(&mut self, clauses: &Clauses) -> Fallible<()> {
        for listed in &clauses.listed {
            if let Sharing::CopyIn = listed.sharing {
                let is_master = self.call_library("__omp_master", Vec::new())?;
                self.broadcast(&listed.path, is_master)?;
            }
        }
        Ok(())
    }

    pub(super) fn copy_out(&mut self, clauses: &Clauses, is_source: Expr) -> Fallible<()> {
        for listed in &clauses.listed {
            if let Sharing::CopyPrivate = listed.sharing {
                self.broadcast(&listed.path, is_source.clone())?;
            }
        }
        Ok(())
    }

    /// Every thread's variable takes the value of one thread's.
    fn broadcast(&mut self, path: &Path, is_source: Expr) -> Fallible<()> {
        let own = self.named(path)?;
        let address = self.address_as_long(own.clone());
        let source = self.answer_of("__omp_broadcast", vec![address.clone(), is_source])?;
        let differs = self.operate("!=", source.clone(), address)?;
        self.emit_if(differs, &mut |this| {
            let source = this.place_at(&source, 0, own.ty);
            this.transfer(own.clone(), source)
        })?;
        self.service("__omp_barrier", Vec::new())
    }
}
