//! Partial ordering ([temp.func.order]). One template is at least as specialised as another if the
//! other's arguments can be deduced from its patterns.

use super::deduction::{Deduction, Strictness};
use crate::ast::CONVERSION;
use crate::problems::Fallible;
use crate::sema::Sema;
use crate::sema::functions::CallableId;
use crate::types::{Kind, ReferenceKind, TemplateId, Type};

impl Sema<'_> {
    pub(super) fn is_narrower_partial(
        &mut self,
        template: TemplateId,
        ours: usize,
        theirs: usize,
    ) -> Fallible<bool> {
        // A full specialisation beats any partial one.
        let is_full = |index: usize| self[template].partials[index].form.parameters.is_empty();
        if is_full(ours) || is_full(theirs) {
            return Ok(!is_full(theirs));
        }
        Ok(self.partial_covers(template, theirs, ours)?
            && !self.partial_covers(template, ours, theirs)?)
    }

    fn partial_covers(
        &mut self,
        template: TemplateId,
        general: usize,
        special: usize,
    ) -> Fallible<bool> {
        let patterns = self.partial_arguments(template, general)?;
        let actuals = self.partial_arguments(template, special)?;
        let mut deduction = Deduction::new(
            &self[template].partials[general].form.parameters,
            Strictness::Exact,
        );
        Ok(self.unify_lists(&patterns, &actuals, &mut deduction))
    }

    /// Only the parameters that get one of the call's `count` arguments are compared.
    pub(in crate::sema) fn is_more_specialized(
        &mut self,
        ours: CallableId,
        theirs: CallableId,
        count: usize,
    ) -> Fallible<bool> {
        let our_types = self.ordering_types(ours, theirs, count)?;
        let their_types = self.ordering_types(theirs, ours, count)?;
        let is_at_least = self.covers(theirs, &their_types, &our_types);
        let is_at_most = self.covers(ours, &our_types, &their_types);
        if !is_at_least || !is_at_most {
            return Ok(is_at_least);
        }
        let mut pairs = our_types.iter().zip(&their_types);
        let wins = pairs
            .clone()
            .any(|(a, b)| self.is_narrower_reference(*a, *b));
        let loses = pairs.any(|(a, b)| self.is_narrower_reference(*b, *a));
        if wins || loses {
            return Ok(!loses);
        }
        Ok(!self.ends_in_pack(ours)? && self.ends_in_pack(theirs)?)
    }

    fn ends_in_pack(&mut self, template: CallableId) -> Fallible<bool> {
        Ok(self
            .signature(template)?
            .parameters
            .last()
            .is_some_and(|last| matches!(last.kind, Kind::Expansion(_))))
    }

    /// A method that is compared with a plain function gets a parameter for its object.
    fn ordering_types(
        &mut self,
        template: CallableId,
        other: CallableId,
        count: usize,
    ) -> Fallible<Vec<Type>> {
        let signature = self.signature(template)?;
        if self[template].name() == CONVERSION {
            return Ok(vec![signature.result]);
        }
        let mut types = signature.parameters.clone();
        if self[other].owner.is_none()
            && let Some(pointer) = self.this_type(template)
            && let Some(class) = self.unit.types.pointee(pointer)
        {
            types.insert(0, self.unit.types.reference(class, ReferenceKind::Lvalue));
        }
        types.truncate(count);
        Ok(types)
    }

    fn covers(&mut self, general: CallableId, patterns: &[Type], actuals: &[Type]) -> bool {
        let [patterns, actuals] = [patterns, actuals].map(|types| {
            let bare: Vec<Type> = types.iter().map(|&ty| self.stripped(ty)).collect();
            self.as_arguments(&bare)
        });
        let parameters = self[general].template.clone().unwrap_or_default();
        self.unify_lists(
            &patterns,
            &actuals,
            &mut Deduction::new(&parameters, Strictness::Exact),
        )
    }

    /// Returns a parameter's type without its reference and its qualifiers.
    fn stripped(&mut self, ty: Type) -> Type {
        if let Kind::Expansion(pattern) = ty.kind {
            let inner = self.stripped(self.unit.types[pattern]);
            return Kind::Expansion(self.unit.types.id(inner)).into();
        }
        self.unit
            .types
            .with_qualifiers(self.unit.types.referent(ty), Default::default())
    }

    /// Of two references to the same pattern, `&` is narrower than `&&`, and then `const` than not.
    fn is_narrower_reference(&self, ours: Type, theirs: Type) -> bool {
        match (ours.kind, theirs.kind) {
            (Kind::Expansion(a), Kind::Expansion(b)) => {
                self.is_narrower_reference(self.unit.types[a], self.unit.types[b])
            }
            (Kind::Reference(_, a), Kind::Reference(_, b)) if a != b => a == ReferenceKind::Lvalue,
            (Kind::Reference(a, _), Kind::Reference(b, _)) => {
                let (a, b) = (self.unit.types[a].qualifiers, self.unit.types[b].qualifiers);
                a != b && a.union(b) == a
            }
            _ => false,
        }
    }
}
