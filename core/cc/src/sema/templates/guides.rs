//! Deduces a class template's arguments from its initialiser ([over.match.class.deduct]). Each
//! constructor becomes a function template, and overload resolution chooses among those.

use super::Pattern;
use super::arguments::flattened;
use crate::ast::{self, Access, Base, CONSTRUCTOR, Decl, TypeExpr};
use crate::problems::{Failed, Fallible};
use crate::sema::Sema;
use crate::sema::functions::{CallableId, Role};
use crate::sema::initialization::Init;
use crate::sema::names::{Entity, Overload};
use crate::sema::operand::{Operand, Overloads};
use crate::sema::overloads::{Choice, Request};
use crate::types::{Argument, Kind, RecordId, TemplateId, Type};
use lockstep_protocol::msg;
use std::rc::Rc;

impl Sema<'_> {
    pub(in crate::sema) fn declare_guide(&mut self, written: &Rc<ast::Function>) -> Fallible<()> {
        let Entity::Template(template) = self.lookup_bare(&written.path)?.entity else {
            return Err(self.error(msg!("cc.not-template", name = &**written.path.name())));
        };
        let guide = self.new_callable(written, self.scope, self.scope);
        self[template].guides.push(guide);
        Ok(())
    }

    /// Returns the class template that a type names with no arguments, if it does.
    pub(in crate::sema) fn bare_class_template(
        &mut self,
        written: &TypeExpr,
    ) -> Fallible<Option<TemplateId>> {
        match &written.base {
            Base::Named(path) if path.last.arguments.is_none() && written.derived.is_empty() => {
                match self.lookup(path)?.entity {
                    Entity::Template(template)
                        if matches!(self[template].primary.pattern, Pattern::Class(_)) =>
                    {
                        Ok(Some(template))
                    }
                    _ => Ok(None),
                }
            }
            _ => Ok(None),
        }
    }

    fn members_of_primary(&self, template: TemplateId) -> Fallible<Rc<ast::Record>> {
        match &self[template].primary.pattern {
            Pattern::Class(record) => Ok(record.clone()),
            _ => Err(Failed),
        }
    }

    fn add_implicit_guides(&mut self, template: TemplateId) -> Fallible<()> {
        if std::mem::replace(&mut self[template].has_implicit_guides, true) {
            return Ok(());
        }
        let primary = self[template].primary.clone();
        let record = self.members_of_primary(template)?;
        for member in record.members.iter().flatten() {
            if let Decl::Function(constructor) = member
                && &**constructor.path.name() == CONSTRUCTOR
            {
                let own = constructor.templates.last().cloned().unwrap_or_default();
                let written = Rc::new(ast::Function {
                    path: record.path.clone(),
                    result: constructor.result.clone(),
                    parameters: constructor.parameters.clone(),
                    specifiers: constructor.specifiers.clone(),
                    templates: vec![
                        primary
                            .parameters
                            .iter()
                            .chain(own.iter())
                            .cloned()
                            .collect(),
                    ],
                    body: ast::Body::Declared,
                });
                let guide = self.new_callable(
                    &written,
                    primary.scope,
                    self.enclosing_namespace(primary.scope),
                );
                self[guide].role = Role::Guide(template);
                // One that needs more of the class than its aliases cannot be deduced from.
                let is_readable = self
                    .attempt(|this| this.pattern_prototype(guide, &[]))?
                    .is_some();
                if is_readable {
                    self[template].guides.push(guide);
                }
            }
        }
        Ok(())
    }

    /// Declares the class's own name and its aliases, which its constructors' parameters may use.
    pub(in crate::sema) fn declare_guide_aliases(&mut self, template: TemplateId) -> Fallible<()> {
        let record = self.members_of_primary(template)?;
        let mut own = Vec::new();
        for parameter in self[template].primary.parameters.clone().iter() {
            own.extend(self.find(&parameter.name)?.as_ref().map(argument_of));
        }
        if let Some(class) = self.attempt(|this| this.instantiate(template, &flattened(&own)))? {
            self.bind(record.path.name(), class);
        }
        for member in record.members.iter().flatten() {
            match member {
                Decl::Alias(alias) if self.attempt(|this| this.declare(member))?.is_none() => {
                    self.bind(&alias.name, Entity::Type(Kind::Dependent.into()))
                }
                Decl::Record(inner) => {
                    self.bind(inner.path.name(), Entity::Type(Kind::Dependent.into()))
                }
                _ => {}
            }
        }
        Ok(())
    }

    pub(in crate::sema) fn deduce_class(
        &mut self,
        template: TemplateId,
        init: &Init,
    ) -> Fallible<Type> {
        let (arguments, list) = match init {
            Init::Default => (Vec::new(), None),
            Init::Direct(arguments) => (arguments.clone(), None),
            Init::Copy(Operand::List(list)) | Init::DirectList(list) => {
                (list.values(), Some(Operand::List(list.clone())))
            }
            Init::Copy(value) => (vec![value.clone()], None),
        };
        self.add_implicit_guides(template)?;
        let all = self[template].guides.iter().map(|&callable| Overload {
            callable,
            order: 0,
            class: None,
            access: Access::Public,
        });
        let guides = Overloads::new(self[template].name.clone(), all.collect(), self.pos);
        if let [only] = &arguments[..]
            && let Some(record) = only
                .record()
                .filter(|&record| self[record].template == Some(template))
        {
            return self.copy_deduction(record, &guides, &arguments);
        }
        if let Some(list) = list.filter(|_| !arguments.is_empty())
            && let Choice::One(guide) = self.choose(&Request::new(&guides, &[list]))?
            && self.takes_list(guide.callable)?
        {
            return self.guided_type(guide.callable);
        }
        match self.choose(&Request::new(&guides, &arguments))? {
            Choice::One(guide) => self.guided_type(guide.callable),
            _ if arguments.is_empty() => self.class_instance(template, &[]),
            _ => Err(self.error(msg!("cc.needs-arguments", name = &*self[template].name))),
        }
    }

    /// A copy is of its original's type, unless a written guide is for just that case.
    fn copy_deduction(
        &mut self,
        original: RecordId,
        guides: &Overloads,
        arguments: &[Operand],
    ) -> Fallible<Type> {
        let mut for_copies = Vec::new();
        for guide in guides.all.iter() {
            if matches!(self[guide.callable].role, Role::Written)
                && let [only] = self.signature(guide.callable)?.parameters[..]
                && matches!(self.unit.types.referent(only).kind, Kind::Applied(_))
            {
                for_copies.push(*guide);
            }
        }
        let guides = Overloads {
            all: for_copies.into(),
            ..guides.clone()
        };
        match self.choose(&Request::new(&guides, arguments))? {
            Choice::One(guide) => self.guided_type(guide.callable),
            _ => Ok(Kind::Record(original).into()),
        }
    }

    fn guided_type(&mut self, guide: CallableId) -> Fallible<Type> {
        let (Role::Guide(template), Some(origin)) =
            (self[guide].role.clone(), self[guide].origin.clone())
        else {
            return Ok(self.signature(guide)?.result);
        };
        let count = self[template].primary.parameters.len();
        self.class_instance(template, &flattened(&origin.arguments[..count]))
    }

    fn class_instance(&mut self, template: TemplateId, arguments: &[Argument]) -> Fallible<Type> {
        match self.instantiate(template, arguments)? {
            Entity::Type(ty) => Ok(ty),
            _ => Err(Failed),
        }
    }
}

/// Returns the argument that a template's parameter has been bound to.
fn argument_of(entity: &Entity) -> Argument {
    match entity {
        Entity::Type(ty) => Argument::Type(*ty),
        Entity::Constant(ty, value) => Argument::Value(*ty, *value),
        Entity::Template(template) => Argument::Template(*template),
        Entity::Pack(items) => Argument::Pack(items.iter().map(argument_of).collect()),
        Entity::Rest(inner) => Argument::Expansion(Rc::new(argument_of(inner))),
        Entity::Argument(argument) => argument.clone(),
        _ => Argument::Dependent,
    }
}
