//! Templates: their arguments, deduction and instances.

use super::Compiler;
use super::resolve::Lengths;
use super::scopes::{Entity, ScopeId};
use super::value::{Category, Held, Value};
use crate::ast::{self, Qualifiers, TemplateArgument, TemplateParameter};
use crate::lexer::Name;
use crate::problems::Fallible;
use crate::types::{Basic, Kind, Length, RecordId, ReferenceKind, Type};
use lockstep_protocol::msg;
use std::rc::Rc;

const MAX_INSTANCES: usize = 2000;

/// In a pattern, value parameter `n` stands as this number plus `n` times [`MARKER_GAP`].
const MARKER: i64 = 0x7100_0000;
const MARKER_GAP: i64 = 0x1_0001;

#[derive(Clone, Copy, PartialEq)]
pub enum Argument {
    Type(Type),
    Value(i64),
}

/// Of a class, or of an alias.
pub struct ClassTemplate {
    pub parameters: Rc<[TemplateParameter]>,
    pub pattern: Pattern,
    pub scope: ScopeId,
    pub instances: Vec<RecordId>,
    /// Methods that are defined outside the class.
    pub outside: Vec<Rc<ast::Function>>,
    pub statics: Vec<ast::Variable>,
}

#[derive(Clone)]
pub enum Pattern {
    Record(Rc<ast::Record>),
    Alias(Rc<ast::Alias>),
}

/// What is known of each parameter. The first `given` were spelled out, and are not deduced.
pub struct Deduced {
    pub arguments: Vec<Option<Argument>>,
    pub given: usize,
}

impl Deduced {
    /// False if that contradicts what is known.
    fn learn(&mut self, index: usize, argument: Argument) -> bool {
        index < self.given
            || self
                .arguments
                .get_mut(index)
                .is_none_or(|known| *known.get_or_insert(argument) == argument)
    }

    fn learn_value(&mut self, pattern: i64, value: i64) -> bool {
        let distance = pattern.saturating_sub(MARKER);
        distance < 0
            || distance % MARKER_GAP != 0
            || self.learn((distance / MARKER_GAP) as usize, Argument::Value(value))
    }
}

impl Compiler<'_> {
    pub(super) fn declare_template(
        &mut self,
        name: &Name,
        parameters: Rc<[TemplateParameter]>,
        pattern: Pattern,
    ) -> Fallible<()> {
        if let Some(Entity::Template(known)) = self.scopes[self.scope].names.get(name) {
            if matches!(&pattern, Pattern::Record(record) if record.members.is_some()) {
                let template = &mut self.templates[*known];
                (template.parameters, template.pattern) = (parameters, pattern);
            }
            return Ok(());
        }
        let (instances, outside, statics) = Default::default();
        self.templates.push(ClassTemplate {
            parameters,
            pattern,
            scope: self.scope,
            instances,
            outside,
            statics,
        });
        self.introduce(name, Entity::Template(self.templates.len() - 1))
    }

    pub(super) fn template_argument(&mut self, written: &TemplateArgument) -> Fallible<Argument> {
        match written {
            TemplateArgument::Type(ty) => self
                .resolve_with(ty, Lengths::MustBeConstant)
                .map(Argument::Type),
            TemplateArgument::Value(value) => self.constant(value).map(Argument::Value),
        }
    }

    /// A scope in which the parameters stand for `known`, or for their defaults. `None` if one has neither.
    pub(super) fn bind_arguments(
        &mut self,
        parent: ScopeId,
        parameters: &[TemplateParameter],
        known: &[Option<Argument>],
    ) -> Fallible<Option<(ScopeId, Rc<[Argument]>)>> {
        let scope = self.new_scope(parent);
        let mut arguments = Vec::new();
        for (index, parameter) in parameters.iter().enumerate() {
            let argument = match (known.get(index).copied().flatten(), &parameter.default) {
                (Some(argument), _) => argument,
                (None, Some(default)) => {
                    self.within(scope, |this| this.template_argument(default))?
                }
                (None, None) => return Ok(None),
            };
            let entity = match (argument, &parameter.ty) {
                (Argument::Type(ty), None) => Entity::Type(ty),
                (Argument::Value(value), Some(ty)) => {
                    let ty = self.within(scope, |this| this.resolve(ty))?;
                    Entity::Constant(
                        if ty.is_integer() {
                            ty.unqualified()
                        } else {
                            Basic::Long.into()
                        },
                        value,
                    )
                }
                _ => return Ok(None),
            };
            self.scopes[scope]
                .names
                .insert(parameter.name.clone(), entity);
            arguments.push(argument);
        }
        Ok((known.len() <= parameters.len()).then(|| (scope, arguments.into())))
    }

    /// A scope in which the parameters stand for themselves.
    pub(super) fn pattern_scope(
        &mut self,
        parent: ScopeId,
        parameters: &[TemplateParameter],
    ) -> Fallible<ScopeId> {
        let placeholder = |(index, parameter): (usize, &TemplateParameter)| match parameter.ty {
            None => Some(Argument::Type(Kind::Parameter(index as u32).into())),
            Some(_) => Some(Argument::Value(MARKER + MARKER_GAP * index as i64)),
        };
        let placeholders: Vec<_> = parameters.iter().enumerate().map(placeholder).collect();
        Ok(self
            .bind_arguments(parent, parameters, &placeholders)?
            .map_or(parent, |(scope, _)| scope))
    }

    pub(super) fn instantiate_type(
        &mut self,
        template: usize,
        written: &[TemplateArgument],
    ) -> Fallible<Type> {
        let given: Fallible<Vec<_>> = written
            .iter()
            .map(|argument| self.template_argument(argument).map(Some))
            .collect();
        self.instance(template, &given?)
    }

    pub(super) fn instance(
        &mut self,
        template: usize,
        given: &[Option<Argument>],
    ) -> Fallible<Type> {
        let ClassTemplate {
            parameters,
            pattern,
            scope,
            ..
        } = &self.templates[template];
        let (parameters, pattern, scope) = (parameters.clone(), pattern.clone(), *scope);
        let name = match &pattern {
            Pattern::Record(record) => record.path.name(),
            Pattern::Alias(alias) => &alias.name,
        };
        let bound = self.bind_arguments(scope, &parameters, given)?;
        let (scope, arguments) =
            bound.ok_or_else(|| self.error(msg!("cc.needs-arguments", name = &**name)))?;
        if let Pattern::Alias(alias) = &pattern {
            return self.within(scope, |this| this.resolve(&alias.ty));
        }
        let same = |&&record: &&RecordId| {
            self.records[record]
                .instance
                .as_ref()
                .is_some_and(|(_, known)| *known == arguments)
        };
        if let Some(&record) = self.templates[template].instances.iter().find(same) {
            return Ok(Kind::Record(record).into());
        }
        self.count_instance(self.templates[template].instances.len())?;
        let record = self.new_record(name, scope);
        self.records[record].dependent = arguments.iter().any(|argument| match *argument {
            Argument::Type(ty) => self.is_dependent(ty),
            Argument::Value(value) => {
                (MARKER..MARKER + 64 * MARKER_GAP).contains(&value)
                    && (value - MARKER) % MARKER_GAP == 0
            }
        });
        self.records[record].instance = Some((template, arguments));
        self.templates[template].instances.push(record);
        Ok(Kind::Record(record).into())
    }

    /// `template <class T> int Box<T>::count = 0;` is for every instance, complete already or not.
    pub(super) fn declare_static_member(&mut self, written: &ast::Variable) -> Fallible<()> {
        let class = written
            .path
            .qualifiers
            .last()
            .and_then(|class| self.find_from(self.scope, &class.name));
        let Some(Entity::Template(template)) = class else {
            return Err(self.unsupported("variable-template"));
        };
        self.templates[template].statics.push(written.clone());
        let mut complete = self.templates[template].instances.clone();
        complete.retain(|&record| {
            matches!(self.records[record].state, super::records::State::Complete)
        });
        complete
            .into_iter()
            .try_for_each(|record| self.define_static_member(record, written))
    }

    pub(super) fn define_static_member(
        &mut self,
        record: RecordId,
        written: &ast::Variable,
    ) -> Fallible<()> {
        let Some((template, arguments)) = self.records[record].instance.clone() else {
            return Ok(());
        };
        let (parent, arguments) = (
            self.templates[template].scope,
            Vec::from_iter(arguments.iter().copied().map(Some)),
        );
        let bound = self.bind_arguments(
            parent,
            written.template.as_deref().unwrap_or_default(),
            &arguments,
        )?;
        let Some((scope, _)) = bound else {
            return Ok(());
        };
        self.scopes[scope].is_namespace = true;
        self.within(scope, |this| {
            this.declare_variable(&ast::Variable {
                template: None,
                ..written.clone()
            })
        })
    }

    pub(super) fn count_instance(&mut self, so_far: usize) -> Fallible<()> {
        if so_far < MAX_INSTANCES {
            Ok(())
        } else {
            Err(self.problems.limit(self.blame, "instances", MAX_INSTANCES))
        }
    }

    /// The arguments of an instance of the library's class template of this name.
    pub(super) fn library_instance(&self, ty: Type, name: &str) -> Option<Rc<[Argument]>> {
        let record = &self.records[ty.record()?];
        let (template, arguments) = record.instance.as_ref().filter(|_| &*record.name == name)?;
        matches!(&self.templates[*template].pattern, Pattern::Record(written) if written.path.pos.in_library()).then(|| arguments.clone())
    }

    pub(super) fn is_dependent(&self, ty: Type) -> bool {
        match ty.kind {
            Kind::Parameter(_) | Kind::Dependent => true,
            Kind::Pointer(inner) | Kind::Reference(inner, _) | Kind::Array(inner, _) => {
                self.is_dependent(self.types[inner])
            }
            Kind::Record(record) => self.records[record].dependent,
            _ => false,
        }
    }

    /// Deduces from one argument of a call. False only on a contradiction: a plain mismatch is found later.
    pub(super) fn deduce(
        &mut self,
        parameter: Type,
        argument: &Value,
        deduced: &mut Deduced,
    ) -> bool {
        let pattern = self.types.referent(parameter);
        let ty = match &argument.held {
            Held::List { items, .. } => {
                let listed = self.library_instance(pattern, "initializer_list");
                let Some(&[Argument::Type(element)]) = listed.as_deref() else {
                    return true;
                };
                return items
                    .iter()
                    .all(|item| self.deduce(element, &item.value, deduced));
            }
            Held::Functions(overloads) => match self.lone_function_type(overloads) {
                Some(function) => self.types.pointer(function),
                None => return true,
            },
            _ if parameter.is_reference() => argument.ty,
            _ => self.types.decayed(argument.ty),
        };
        let forwards = matches!(
            (parameter.kind, pattern.kind),
            (
                Kind::Reference(_, ReferenceKind::Rvalue),
                Kind::Parameter(_)
            )
        );
        let ty = if forwards && argument.category() == Category::Lvalue {
            self.types.reference(ty, ReferenceKind::Lvalue)
        } else {
            ty
        };
        self.unify(pattern, ty, deduced)
    }

    pub(super) fn unify(&mut self, pattern: Type, ty: Type, deduced: &mut Deduced) -> bool {
        match (pattern.kind, ty.kind) {
            (Kind::Parameter(index), _) => {
                let (own, taken) = (ty.qualifiers, pattern.qualifiers);
                let left = Qualifiers {
                    constant: own.constant && !taken.constant,
                    volatile: own.volatile && !taken.volatile,
                };
                deduced.learn(
                    index as usize,
                    Argument::Type(self.types.with_qualifiers(ty, left)),
                )
            }
            (Kind::Pointer(a), Kind::Pointer(b))
            | (Kind::Reference(a, _), Kind::Reference(b, _)) => {
                self.unify(self.types[a], self.types[b], deduced)
            }
            (Kind::Array(a, Length::Known(m)), Kind::Array(b, Length::Known(n))) => {
                deduced.learn_value(m.into(), n.into())
                    && self.unify(self.types[a], self.types[b], deduced)
            }
            (Kind::Function(a), Kind::Function(b)) if a != b => {
                let Some((a, b)) = self.types.signature(pattern).zip(self.types.signature(ty))
                else {
                    return true;
                };
                let mut pairs = a
                    .parameters
                    .iter()
                    .zip(&b.parameters)
                    .chain([(&a.result, &b.result)]);
                pairs.all(|(a, b)| self.unify(*a, *b, deduced))
            }
            (Kind::Record(a), Kind::Record(b)) if a != b => {
                match (
                    self.records[a].instance.clone(),
                    self.records[b].instance.clone(),
                ) {
                    (Some((ours, a)), Some((theirs, b))) if ours == theirs => {
                        a.iter().zip(&*b).all(|pair| match pair {
                            (Argument::Type(a), Argument::Type(b)) => self.unify(*a, *b, deduced),
                            (Argument::Value(a), Argument::Value(b)) => deduced.learn_value(*a, *b),
                            _ => true,
                        })
                    }
                    _ => true,
                }
            }
            _ => true,
        }
    }

    /// The type that `pattern`, which holds `auto`, has when it is initialised with `value`.
    pub(super) fn deduce_auto(&mut self, pattern: Type, value: &Value) -> Fallible<Type> {
        let mut deduced = Deduced {
            arguments: vec![None],
            given: 0,
        };
        self.deduce(pattern, value, &mut deduced);
        let ty = match (deduced.arguments[0], &value.held) {
            (Some(Argument::Type(ty)), _) => ty,
            (_, Held::List { items, .. }) if !items.is_empty() => {
                let element = Argument::Type(self.types.decayed(items[0].value.ty));
                match self.scopes[super::LIBRARY].names.get("initializer_list") {
                    Some(&Entity::Template(list)) => self.instance(list, &[Some(element)])?,
                    _ => return Err(self.error(msg!("cc.cannot-deduce"))),
                }
            }
            _ => return Err(self.error(msg!("cc.cannot-deduce"))),
        };
        let ty = self.replace_auto(pattern, ty);
        self.not_too_deep(ty)
    }

    fn replace_auto(&mut self, pattern: Type, ty: Type) -> Type {
        let replaced = match pattern.kind {
            Kind::Pointer(inner) => {
                let inner = self.replace_auto(self.types[inner], ty);
                self.types.pointer(inner)
            }
            Kind::Reference(inner, kind) => {
                let inner = self.replace_auto(self.types[inner], ty);
                self.types.reference(inner, kind)
            }
            _ => ty,
        };
        self.types.qualified(replaced, pattern.qualifiers)
    }

    /// How much of its type a pattern spells out. Of two templates that fit, the one that says more wins.
    pub(super) fn detail(&self, pattern: Type) -> u32 {
        match pattern.kind {
            Kind::Parameter(_) | Kind::Dependent => 0,
            Kind::Reference(inner, _) => self.detail(self.types[inner]),
            Kind::Pointer(inner) | Kind::Array(inner, _) => 2 + self.detail(self.types[inner]),
            _ if self.is_dependent(pattern) => 2,
            _ => 3,
        }
    }
}
