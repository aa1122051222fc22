//! Patterns: types in which a template's parameters stand for themselves.

use super::Pattern;
use super::arguments::{dealt, flattened};
use crate::ast::{ParameterKind, TemplateParameter};
use crate::problems::Fallible;
use crate::sema::Sema;
use crate::sema::names::ScopeId;
use crate::types::{Argument, Kind, Length, TemplateId, Type};
use std::rc::Rc;

impl Sema<'_> {
    /// Binds the parameters that are `given`, and makes each of the others stand for itself. A pack
    /// stays open to more items.
    pub(in crate::sema) fn pattern_scope(
        &mut self,
        outer: ScopeId,
        parameters: &[TemplateParameter],
        given: &[Option<Argument>],
    ) -> ScopeId {
        let scope = self.new_scope(outer);
        for (index, parameter) in (0..).zip(parameters) {
            let itself = match parameter.kind {
                ParameterKind::Type => Argument::Type(Kind::Parameter(index).into()),
                _ => Argument::Parameter(index),
            };
            let known = given.get(index as usize).cloned().flatten();
            let argument = if parameter.is_pack {
                let mut items = flattened(known.as_slice());
                items.push(Argument::Expansion(Rc::new(itself)));
                Argument::Pack(items.into())
            } else {
                known.unwrap_or(itself)
            };
            self.bind_template_parameter(scope, parameter, &argument);
        }
        scope
    }

    /// Whether `test` holds for any of the placeholders that a type is made of.
    pub(super) fn any_placeholder(&self, ty: Type, test: &mut dyn FnMut(Kind) -> bool) -> bool {
        match ty.kind {
            Kind::Basic(_) | Kind::Record(_) | Kind::Enum { .. } => false,
            Kind::Array(_, Length::Parameter(index)) if test(Kind::Parameter(index)) => true,
            Kind::Pointer(inner)
            | Kind::Reference(inner, _)
            | Kind::Array(inner, _)
            | Kind::Expansion(inner) => self.any_placeholder(self.unit.types[inner], test),
            Kind::MemberPointer(class, member) => {
                self.any_placeholder(self.unit.types[class], test)
                    || self.any_placeholder(self.unit.types[member], test)
            }
            Kind::Function(_) => self.unit.types.signature(ty).is_some_and(|signature| {
                signature
                    .parameters
                    .iter()
                    .chain([&signature.result])
                    .any(|&inner| self.any_placeholder(inner, test))
            }),
            Kind::Applied(list) => self
                .unit
                .types
                .arguments(list)
                .iter()
                .any(|argument| self.any_placeholder_in(argument, test)),
            Kind::Parameter(_) | Kind::Auto | Kind::Dependent => test(ty.kind),
        }
    }

    pub(super) fn any_placeholder_in(
        &self,
        argument: &Argument,
        test: &mut dyn FnMut(Kind) -> bool,
    ) -> bool {
        match argument {
            Argument::Type(ty) => self.any_placeholder(*ty, test),
            Argument::Pack(items) => items.iter().any(|item| self.any_placeholder_in(item, test)),
            Argument::Expansion(pattern) => self.any_placeholder_in(pattern, test),
            Argument::Parameter(index) => test(Kind::Parameter(*index)),
            Argument::Dependent => test(Kind::Dependent),
            _ => false,
        }
    }

    pub(in crate::sema) fn is_dependent(&self, ty: Type) -> bool {
        self.any_placeholder(ty, &mut |_| true)
    }

    pub(in crate::sema) fn is_dependent_argument(&self, argument: &Argument) -> bool {
        matches!(argument, Argument::Expansion(_))
            || self.any_placeholder_in(argument, &mut |_| true)
    }

    pub(in crate::sema) fn has_auto(&self, ty: Type) -> bool {
        self.any_placeholder(ty, &mut |kind| kind == Kind::Auto)
    }

    pub(in crate::sema) fn has_opaque_part(&self, ty: Type) -> bool {
        self.any_placeholder(ty, &mut |kind| kind == Kind::Dependent)
    }

    pub(super) fn is_deducible(&self, ty: Type) -> bool {
        self.any_placeholder(ty, &mut |kind| kind != Kind::Dependent)
    }

    pub(in crate::sema) fn applied(&mut self, template: Argument, arguments: &[Argument]) -> Type {
        let list = [template]
            .into_iter()
            .chain(arguments.iter().cloned())
            .collect();
        self.unit.types.applied(list)
    }

    /// Adds the defaults to a list of patterns, unless an expansion leaves its length open.
    pub(super) fn completed_or_open(
        &mut self,
        template: TemplateId,
        given: &[Argument],
    ) -> Fallible<Vec<Argument>> {
        let is_open = matches!(given.last(), Some(Argument::Expansion(_)));
        if is_open && dealt(&self[template].primary.parameters, given).is_none() {
            return Ok(given.to_vec());
        }
        Ok(flattened(&self.complete_arguments(template, given)?.1))
    }

    pub(super) fn dependent_instance(
        &mut self,
        template: TemplateId,
        given: &[Argument],
    ) -> Fallible<Type> {
        let is_opaque = given
            .iter()
            .any(|argument| self.any_placeholder_in(argument, &mut |kind| kind == Kind::Dependent));
        let primary = self[template].primary.clone();
        match &primary.pattern {
            Pattern::Class(_) => {
                let arguments = self.completed_or_open(template, given)?;
                Ok(self.applied(Argument::Template(template), &arguments))
            }
            Pattern::Alias(alias) if dealt(&primary.parameters, given).is_some() => {
                let (scope, _) = self.complete_arguments(template, given)?;
                let ty = self.elsewhere(scope, |this| {
                    this.body.is_pattern = true;
                    this.resolve(&alias.ty)
                })?;
                // `void_t<typename T::x>` is a condition, though it comes to plain `void`.
                Ok(if is_opaque && !self.is_dependent(ty) {
                    Kind::Dependent.into()
                } else {
                    ty
                })
            }
            _ => Ok(Kind::Dependent.into()),
        }
    }
}
