//! Whether an argument can be passed to a parameter, and at what cost ([over.best.ics]).

use super::ranking::{Binding, Conversion, Route};
use super::{Candidate, Choice, Request};
use crate::ast::CONVERSION;
use crate::problems::Fallible;
use crate::sema::Sema;
use crate::sema::functions::CallableId;
use crate::sema::names::Overload;
use crate::sema::operand::{Operand, Overloads};
use crate::tree::{Category, Expr, ExprKind};
use crate::types::{Kind, RecordId, ReferenceKind, Type};

/// Which functions may take part in a conversion.
#[derive(Clone, Copy, PartialEq)]
pub enum Allowed {
    None,
    Implicit,
    /// `explicit` conversion functions too.
    Explicit,
}

impl Sema<'_> {
    pub(in crate::sema) fn conversion(
        &mut self,
        argument: &Operand,
        target: Type,
        allowed: Allowed,
    ) -> Fallible<Option<Conversion>> {
        let value = match argument {
            Operand::Value(value) => value.clone(),
            Operand::List(list) => {
                return self.at(self.pos, |this| this.list_conversion(list, target, allowed));
            }
            Operand::Functions(overloads) => match self.unevaluated(|this| {
                this.attempt(|this| this.function_for_target(overloads, target))
            })? {
                Some(value) => value,
                None => return Ok(None),
            },
        };
        if let Kind::Reference(to, kind) = target.kind {
            return self.reference_conversion(&value, self.unit.types[to], kind, allowed);
        }
        if value.ty.record().is_none() && target.record().is_none() {
            return self.standard_conversion(&value, target);
        }
        if let Some(distance) = self.distance(value.ty, target)? {
            return Ok(Some(Conversion::to_base(distance)));
        }
        self.user_conversion_cost(&value, target, allowed)
    }

    /// Returns how far a type is from one that a reference to `to` could name directly.
    pub(in crate::sema) fn relation(&mut self, from: Type, to: Type) -> Fallible<Option<u32>> {
        let is_same = match (from.kind, to.kind) {
            (Kind::Array(..), Kind::Array(..)) => {
                self.unit.types.with_qualifiers(from, to.qualifiers) == to
            }
            (a, b) => a == b,
        };
        if is_same {
            Ok(Some(0))
        } else {
            self.distance(from, to)
        }
    }

    /// Whether a reference can be bound to a value of a related type.
    pub(in crate::sema) fn can_bind(&self, value: &Expr, to: Type, kind: ReferenceKind) -> bool {
        let takes_rvalue =
            kind == ReferenceKind::Rvalue || to.qualifiers.constant && !to.qualifiers.volatile;
        let suits_category = match value.category {
            Category::Lvalue => {
                kind == ReferenceKind::Lvalue || matches!(to.kind, Kind::Function(_))
            }
            _ => takes_rvalue,
        };
        suits_category && to.qualifiers.union(value.ty.qualifiers) == to.qualifiers
    }

    pub(super) fn reference_conversion(
        &mut self,
        value: &Expr,
        to: Type,
        kind: ReferenceKind,
        allowed: Allowed,
    ) -> Fallible<Option<Conversion>> {
        let binding = Some(Binding {
            to,
            kind: Some(kind),
        });
        if let Some(distance) = self.relation(value.ty, to)? {
            return Ok(self.can_bind(value, to, kind).then_some(Conversion {
                binding,
                ..Conversion::to_base(distance)
            }));
        }
        if kind == ReferenceKind::Lvalue && !to.qualifiers.constant {
            let target = self.unit.types.reference(to, kind);
            return self.user_conversion_cost(value, target, allowed);
        }
        let copy = self.conversion(&value.clone().into(), to.unqualified(), allowed)?;
        // An rvalue reference is not bound to a copy of an lvalue that a conversion function gives.
        if kind == ReferenceKind::Rvalue
            && let Some(Route::User(Some(function))) = copy.map(|own| own.route)
            && let Kind::Reference(given, ReferenceKind::Lvalue) =
                self.signature(function)?.result.kind
            && self.relation(self.unit.types[given], to)?.is_some()
        {
            return Ok(None);
        }
        Ok(copy.map(|copy| Conversion { binding, ..copy }))
    }

    fn user_conversion_cost(
        &mut self,
        value: &Expr,
        target: Type,
        allowed: Allowed,
    ) -> Fallible<Option<Conversion>> {
        Ok(
            match self.at(self.pos, |this| {
                this.user_conversion(value, target, allowed)
            })? {
                Choice::One(chosen) => Some(Conversion {
                    route: Route::User(Some(chosen.callable)),
                    ..chosen.result.unwrap_or(Conversion::EXACT)
                }),
                Choice::Ambiguous => Some(Conversion {
                    route: Route::User(None),
                    ..Conversion::EXACT
                }),
                Choice::None => None,
            },
        )
    }

    /// Chooses among the target's converting constructors and the value's conversion functions.
    pub(in crate::sema) fn user_conversion(
        &mut self,
        value: &Expr,
        target: Type,
        allowed: Allowed,
    ) -> Fallible<Choice> {
        let mut candidates = Vec::new();
        if allowed == Allowed::None {
            return Ok(Choice::None);
        }
        let argument = [Operand::Value(value.clone())];
        if let Some(record) = target.record() {
            self.try_complete(record)?;
            if self.unit.types[record].is_complete && !self[record].is_plain {
                let constructors = self.constructor_set(record, false)?;
                let request = Request {
                    first_allowed: Allowed::None,
                    ..Request::new(&constructors, &argument)
                };
                self.add_candidates(&request, &mut candidates)?;
            }
        }
        self.offer_function_pointer(value.ty, target)?;
        for overload in self.conversion_functions(value.ty)? {
            candidates.extend(self.conversion_candidate(overload, value, target, allowed)?);
        }
        self.best_of(candidates, 1)
    }

    fn conversion_candidate(
        &mut self,
        overload: Overload,
        value: &Expr,
        target: Type,
        allowed: Allowed,
    ) -> Fallible<Option<Candidate>> {
        let is_explicit = self[overload.callable].written.specifiers.explicit;
        let callable = match self[overload.callable].template {
            _ if is_explicit && allowed != Allowed::Explicit => None,
            Some(_) => self.deduce_conversion(overload.callable, target)?,
            None => Some(overload.callable),
        };
        let Some(callable) = callable else {
            return Ok(None);
        };
        let result = self.full_signature(callable)?.result;
        let returned = self.imagined(result);
        let after = self.conversion(&returned.into(), target, Allowed::None)?;
        let after = after.filter(|after| !is_explicit || after.rank == super::ranking::Rank::Exact);
        let object = self.object_conversion(value, callable, value.ty.record())?;
        Ok(object.zip(after).map(|(object, after)| Candidate {
            overload,
            callable,
            conversions: vec![Some(object)],
            result: Some(after),
        }))
    }

    /// Makes a value such as a function with this result gives, for asking what could be done with it.
    pub(in crate::sema) fn imagined(&mut self, result: Type) -> Expr {
        let stored = self.stored_type(result);
        let value = self.prvalue(ExprKind::Uninitialized, stored);
        self.referent(value, result)
    }

    /// Lists the conversion functions of a class and its bases, but for those that are hidden.
    pub(in crate::sema) fn conversion_functions(&mut self, ty: Type) -> Fallible<Vec<Overload>> {
        let mut all: Vec<Overload> = Vec::new();
        let Some(record) = ty.record() else {
            return Ok(all);
        };
        self.try_complete(record)?;
        for part in self.subobjects(record) {
            let nearer = all.len();
            for overload in self[self[part.record].scope].functions(CONVERSION).iter() {
                let mut is_hidden = false;
                for known in &all[..nearer] {
                    is_hidden |= self.signature(known.callable)?.result
                        == self.signature(overload.callable)?.result;
                }
                if !is_hidden {
                    all.push(*overload);
                }
            }
        }
        Ok(all)
    }

    /// `class` is the one that the method counts as a member of.
    pub(in crate::sema) fn object_conversion(
        &mut self,
        object: &Expr,
        method: CallableId,
        class: Option<RecordId>,
    ) -> Fallible<Option<Conversion>> {
        let signature = self.signature(method)?;
        let Some(class) = class.or(self[method].owner) else {
            return Ok(None);
        };
        let to = Type {
            kind: Kind::Record(class),
            qualifiers: signature.qualifiers,
        };
        let fits = match signature.reference {
            Some(kind) => self.can_bind(object, to, kind),
            None => to.qualifiers.union(object.ty.qualifiers) == to.qualifiers,
        };
        let binding = Some(Binding {
            to,
            kind: signature.reference,
        });
        let distance = self.distance(object.ty, to)?.filter(|_| fits);
        Ok(distance.map(|distance| Conversion {
            binding,
            ..Conversion::to_base(distance)
        }))
    }

    pub(in crate::sema) fn constructor_set(
        &mut self,
        record: RecordId,
        with_explicit: bool,
    ) -> Fallible<Overloads> {
        let all = self.constructors(record)?;
        let all = all
            .iter()
            .copied()
            .filter(|own| with_explicit || !self[own.callable].written.specifiers.explicit);
        Ok(Overloads::new(
            self.unit.types[record].name.clone(),
            all.collect(),
            self.pos,
        ))
    }
}
