//! Deduces a template's arguments by matching patterns against types ([temp.deduct.type]).
//!
//! What is matched against may be a pattern too, as in partial ordering. Its parameters then count
//! as types that equal only themselves.

use super::arguments::flattened;
use crate::ast::TemplateParameter;
use crate::sema::Sema;
use crate::types::{Argument, Basic, Kind, Length, Qualifiers, Signature, Type};
use std::rc::Rc;

#[derive(Clone, Copy, PartialEq)]
pub enum Strictness {
    Exact,
    /// A pattern may be more qualified than the type. The conversion is checked afterwards.
    Call,
}

#[derive(Clone)]
pub struct Deduction {
    pub arguments: Vec<Option<Argument>>,
    is_pack: Vec<bool>,
    pub strictness: Strictness,
}

impl Deduction {
    pub fn new(parameters: &[TemplateParameter], strictness: Strictness) -> Self {
        Self {
            arguments: vec![None; parameters.len()],
            is_pack: parameters.iter().map(|own| own.is_pack).collect(),
            strictness,
        }
    }

    /// Makes one for the single `auto` in a type.
    pub fn of_auto() -> Self {
        Self {
            arguments: vec![None],
            is_pack: vec![false],
            strictness: Strictness::Call,
        }
    }

    fn settle(&mut self, index: u32, argument: Argument) -> bool {
        match self.arguments.get_mut(index as usize) {
            Some(Some(known)) => is_same(known, &argument),
            Some(empty) => {
                *empty = Some(argument);
                true
            }
            None => false,
        }
    }
}

/// Values are the same whatever their types, since each is converted to its parameter's later.
fn is_same(a: &Argument, b: &Argument) -> bool {
    match (a, b) {
        (Argument::Value(_, a), Argument::Value(_, b)) => a == b,
        (Argument::Pack(a), Argument::Pack(b)) => {
            a.len() == b.len() && a.iter().zip(b.iter()).all(|(a, b)| is_same(a, b))
        }
        _ => a == b,
    }
}

impl Sema<'_> {
    pub(super) fn unify(&mut self, pattern: Type, actual: Type, deduction: &mut Deduction) -> bool {
        let wanted = pattern.qualifiers;
        let is_exact = deduction.strictness == Strictness::Exact;
        if let Kind::Parameter(_) | Kind::Auto = pattern.kind {
            if is_exact && actual.qualifiers.union(wanted) != actual.qualifiers {
                return false;
            }
            let rest = Qualifiers {
                constant: actual.qualifiers.constant && !wanted.constant,
                volatile: actual.qualifiers.volatile && !wanted.volatile,
            };
            let index = if let Kind::Parameter(index) = pattern.kind {
                index
            } else {
                0
            };
            let ty = self.unit.types.with_qualifiers(actual, rest);
            return deduction.settle(index, Argument::Type(ty));
        }
        if pattern.kind == Kind::Dependent {
            return true;
        }
        if is_exact && wanted != actual.qualifiers && !matches!(pattern.kind, Kind::Array(..)) {
            return false;
        }
        match (pattern.kind, actual.kind) {
            // A function cannot be `const`, so `const T*` never points to one.
            (Kind::Pointer(p), Kind::Pointer(a))
                if self.unit.types[p].qualifiers.constant
                    && matches!(self.unit.types[a].kind, Kind::Function(_)) =>
            {
                false
            }
            (Kind::Pointer(p), Kind::Pointer(a)) => {
                self.unify(self.unit.types[p], self.unit.types[a], deduction)
            }
            (Kind::Reference(p, ours), Kind::Reference(a, theirs)) => {
                ours == theirs && self.unify(self.unit.types[p], self.unit.types[a], deduction)
            }
            (Kind::MemberPointer(class, p), Kind::MemberPointer(own, a)) => {
                self.unify(self.unit.types[class], self.unit.types[own], deduction)
                    && self.unify(self.unit.types[p], self.unit.types[a], deduction)
            }
            (Kind::Array(p, ours), Kind::Array(a, theirs)) => {
                unify_lengths(ours, theirs, deduction)
                    && self.unify(self.unit.types[p], self.unit.types[a], deduction)
            }
            (Kind::Function(_), Kind::Function(_)) => match (
                self.unit.types.signature(pattern),
                self.unit.types.signature(actual),
            ) {
                (Some(ours), Some(theirs)) => self.unify_signatures(&ours, &theirs, deduction),
                _ => false,
            },
            (Kind::Applied(list), _) => {
                self.unify_instance(&self.unit.types.arguments(list), actual, deduction)
            }
            (ours, theirs) => ours == theirs,
        }
    }

    fn exactly(
        &mut self,
        deduction: &mut Deduction,
        work: impl FnOnce(&mut Self, &mut Deduction) -> bool,
    ) -> bool {
        let outer = std::mem::replace(&mut deduction.strictness, Strictness::Exact);
        let matches = work(self, deduction);
        deduction.strictness = outer;
        matches
    }

    /// Turns a list of parameters into one of arguments, in which an expansion looks as it does there.
    pub(super) fn as_arguments(&self, types: &[Type]) -> Vec<Argument> {
        let argument = |ty: &Type| match ty.kind {
            Kind::Expansion(pattern) => {
                Argument::Expansion(Rc::new(Argument::Type(self.unit.types[pattern])))
            }
            _ => Argument::Type(*ty),
        };
        types.iter().map(argument).collect()
    }

    pub(super) fn unify_signatures(
        &mut self,
        pattern: &Signature,
        actual: &Signature,
        deduction: &mut Deduction,
    ) -> bool {
        let is_alike = pattern.variadic == actual.variadic
            && pattern.qualifiers == actual.qualifiers
            && pattern.reference == actual.reference;
        let (ours, theirs) = (
            self.as_arguments(&pattern.parameters),
            self.as_arguments(&actual.parameters),
        );
        is_alike
            && self.exactly(deduction, |this, deduction| {
                this.unify_lists(&ours, &theirs, deduction)
                    && (this.has_auto(pattern.result)
                        || this.unify(pattern.result, actual.result, deduction))
            })
    }

    fn unify_instance(
        &mut self,
        pattern: &[Argument],
        actual: Type,
        deduction: &mut Deduction,
    ) -> bool {
        let mut theirs = match actual.kind {
            Kind::Applied(list) => self.unit.types.arguments(list).to_vec(),
            Kind::Record(record) => {
                match (self[record].template, &self.unit.types[record].arguments) {
                    (Some(template), Some(arguments)) => {
                        [vec![Argument::Template(template)], flattened(arguments)].concat()
                    }
                    _ => return false,
                }
            }
            _ => return false,
        };
        // `C<T>` matches `vector<int>`, whose allocator is a default.
        if let ([Argument::Parameter(_), .., last], Argument::Template(template)) =
            (pattern, &theirs[0])
            && !matches!(last, Argument::Expansion(_))
            && self[*template].headers.iter().any(|header| {
                header
                    .get(pattern.len() - 1)
                    .is_some_and(|next| next.default.is_some())
            })
        {
            theirs.truncate(pattern.len());
        }
        self.exactly(deduction, |this, deduction| {
            this.unify_lists(pattern, &theirs, deduction)
        })
    }

    fn unify_arguments(
        &mut self,
        pattern: &Argument,
        actual: &Argument,
        deduction: &mut Deduction,
    ) -> bool {
        match (pattern, actual) {
            (_, Argument::Expansion(_)) => false,
            (
                Argument::Dependent
                | Argument::Type(Type {
                    kind: Kind::Dependent,
                    ..
                }),
                _,
            ) => true,
            (Argument::Type(pattern), Argument::Type(actual)) => {
                self.unify(*pattern, *actual, deduction)
            }
            (Argument::Parameter(index), _) => deduction.settle(*index, actual.clone()),
            _ => is_same(pattern, actual),
        }
    }

    pub(super) fn unify_lists(
        &mut self,
        patterns: &[Argument],
        actuals: &[Argument],
        deduction: &mut Deduction,
    ) -> bool {
        for (index, pattern) in patterns.iter().enumerate() {
            if let Argument::Expansion(inner) = pattern {
                // Nothing can be deduced from an expansion that is not last.
                if index + 1 < patterns.len() {
                    return true;
                }
                let rest = actuals.get(index..).unwrap_or_default();
                return self.deduce_pack(
                    inner,
                    rest.len(),
                    deduction,
                    &mut |this, item, deduction| match &rest[item] {
                        Argument::Expansion(theirs) => {
                            this.unify_arguments(inner, theirs, deduction)
                        }
                        theirs => this.unify_arguments(inner, theirs, deduction),
                    },
                );
            }
            if !actuals
                .get(index)
                .is_some_and(|actual| self.unify_arguments(pattern, actual, deduction))
            {
                return false;
            }
        }
        patterns.len() == actuals.len()
    }

    /// Deduces the packs in `pattern` from `count` items, each of which `deduce_item` matches.
    pub(super) fn deduce_pack(
        &mut self,
        pattern: &Argument,
        count: usize,
        deduction: &mut Deduction,
        deduce_item: &mut dyn FnMut(&mut Self, usize, &mut Deduction) -> bool,
    ) -> bool {
        let mut packs: Vec<usize> = Vec::new();
        self.any_placeholder_in(pattern, &mut |kind| {
            if let Kind::Parameter(index) = kind
                && deduction.is_pack.get(index as usize) == Some(&true)
                && !packs.contains(&(index as usize))
            {
                packs.push(index as usize);
            }
            false
        });
        let earlier: Vec<_> = packs
            .iter()
            .map(|&pack| deduction.arguments[pack].take())
            .collect();
        let mut gathered = vec![Vec::new(); packs.len()];
        for item in 0..count {
            if !deduce_item(self, item, deduction) {
                return false;
            }
            for (&pack, items) in packs.iter().zip(&mut gathered) {
                items.extend(deduction.arguments[pack].take());
            }
        }
        for ((pack, items), known) in packs.into_iter().zip(gathered).zip(earlier) {
            deduction.arguments[pack] = known;
            if items.len() == count && !deduction.settle(pack as u32, Argument::Pack(items.into()))
            {
                return false;
            }
        }
        true
    }
}

fn unify_lengths(pattern: Length, actual: Length, deduction: &mut Deduction) -> bool {
    match (pattern, actual) {
        (Length::Parameter(index), Length::Known(count)) => {
            deduction.settle(index, Argument::Value(Basic::ULong.into(), count.into()))
        }
        (Length::Parameter(index), Length::Parameter(theirs)) => {
            deduction.settle(index, Argument::Parameter(theirs))
        }
        _ => pattern == actual,
    }
}
