//! Qualified names, and names with template arguments.

use super::{Entity, Found, GLOBAL, LIBRARY, ScopeId};
use crate::ast::{Part, Path, Root};
use crate::problems::{Failed, Fallible};
use crate::sema::Sema;
use crate::types::{Argument, Kind, TemplateId, Type};
use lockstep_protocol::msg;

/// Where the last name of a path is to be looked up.
#[derive(Clone, Copy)]
pub enum Qualifier {
    None,
    Scope(ScopeId),
    /// It depends on a template's parameters, in a pattern.
    Dependent,
}

impl Sema<'_> {
    pub(in crate::sema) fn lookup(&mut self, path: &Path) -> Fallible<Found> {
        self.at(path.pos, |this| {
            let qualifier = this.qualifier(path)?;
            let found = this.find_part(qualifier, &path.last)?;
            this.apply_arguments(found, &path.last)
        })
    }

    /// Like [`Self::lookup`], but the last name's template arguments are not applied.
    pub(in crate::sema) fn lookup_bare(&mut self, path: &Path) -> Fallible<Found> {
        let qualifier = self.qualifier(path)?;
        self.find_part(qualifier, &path.last)
    }

    /// Returns the class or the namespace that a declaration's name is qualified with.
    pub(in crate::sema) fn qualifying_scope(&mut self, path: &Path) -> Fallible<Option<ScopeId>> {
        match self.qualifier(path)? {
            Qualifier::None => Ok(None),
            Qualifier::Scope(scope) => Ok(Some(scope)),
            Qualifier::Dependent => Err(Failed),
        }
    }

    fn qualifier(&mut self, path: &Path) -> Fallible<Qualifier> {
        let mut qualifier = match &path.root {
            Root::Here => Qualifier::None,
            Root::Global if path.pos.in_library() => Qualifier::Scope(LIBRARY),
            Root::Global => Qualifier::Scope(GLOBAL),
            Root::Decltype(operand) => {
                let ty = self.decltype(operand)?;
                self.members_of(ty)?
            }
        };
        for part in &path.qualifiers {
            let found = self.find_qualifier(qualifier, part)?;
            qualifier = match self.apply_arguments(found, part)?.entity {
                Entity::Namespace(scope) => Qualifier::Scope(scope),
                Entity::Type(ty) => self.members_of(ty)?,
                _ => return Err(self.error(msg!("cc.not-scope", name = &*part.name))),
            };
        }
        Ok(qualifier)
    }

    /// A variable or a function does not hide a class or a namespace that `::` follows.
    fn find_qualifier(&mut self, qualifier: Qualifier, part: &Part) -> Fallible<Found> {
        let found = self.find_part(qualifier, part)?;
        if !matches!(qualifier, Qualifier::None)
            || !matches!(
                found.entity,
                Entity::Variable(_) | Entity::Field(_) | Entity::Functions(_)
            )
        {
            return Ok(found);
        }
        if let Some(ty) = self.find_tag(&part.name) {
            return Ok(Entity::Type(ty).into());
        }
        let outer = self[self.enclosing_namespace(self.scope)].entity(&part.name);
        let library = self
            .standard_namespace()
            .and_then(|std| self[std].entity(&part.name));
        Ok(outer.or(library).cloned().map_or(found, Found::from))
    }

    fn members_of(&mut self, ty: Type) -> Fallible<Qualifier> {
        match ty.kind {
            _ if self.is_dependent(ty) => Ok(Qualifier::Dependent),
            Kind::Enum { id, .. } => Ok(Qualifier::Scope(self.enum_scopes[id.0 as usize].scope)),
            Kind::Record(record) => {
                self.open_class(record)?;
                Ok(Qualifier::Scope(self[record].scope))
            }
            _ => Err(self.error(msg!("cc.not-scope", name = self.spell(ty)))),
        }
    }

    fn find_part(&mut self, qualifier: Qualifier, part: &Part) -> Fallible<Found> {
        let name = &part.name;
        let (found, searched) = match qualifier {
            Qualifier::Dependent => return Ok(Entity::Type(Kind::Dependent.into()).into()),
            Qualifier::None => (self.find_from(self.scope, name, false)?, None),
            Qualifier::Scope(scope) => match self[scope].class() {
                Some(record) => (self.find_member(record, name)?, Some(scope)),
                None => {
                    let limit = if self[scope].is_namespace() {
                        self.horizon()
                    } else {
                        u32::MAX
                    };
                    (
                        self.find_in_namespace(scope, name, limit).map(Found::from),
                        Some(scope),
                    )
                }
            },
        };
        let Some(found) = found else {
            return Err(self.undeclared(name, searched));
        };
        if matches!(found.entity, Entity::Poisoned) {
            return Err(Failed);
        }
        self.check_access(&found, name, None)?;
        Ok(found)
    }

    /// Returns the template that a name stands for. Inside a class template, its own name does.
    pub(in crate::sema) fn as_template(&self, entity: &Entity) -> Option<Argument> {
        match entity {
            Entity::Template(template) => Some(Argument::Template(*template)),
            Entity::Argument(parameter @ Argument::Parameter(_)) => Some(parameter.clone()),
            Entity::Type(Type {
                kind: Kind::Applied(list),
                ..
            }) => self.unit.types.arguments(*list).first().cloned(),
            Entity::Type(ty) => self[ty.record()?].template.map(Argument::Template),
            _ => None,
        }
    }

    /// Those of a function template are left for its call.
    pub(in crate::sema) fn apply_arguments(
        &mut self,
        found: Found,
        part: &Part,
    ) -> Fallible<Found> {
        let Some(written) = &part.arguments else {
            return Ok(found);
        };
        let Some(template) = self.as_template(&found.entity) else {
            return match found.entity {
                Entity::Functions(_)
                | Entity::Type(Type {
                    kind: Kind::Dependent,
                    ..
                }) => Ok(found),
                _ => Err(self.error(msg!("cc.not-template", name = &*part.name))),
            };
        };
        let arguments = self.template_arguments(written)?;
        let entity = match template {
            Argument::Template(template) => self.instantiate(template, &arguments)?,
            parameter => Entity::Type(self.applied(parameter, &arguments)),
        };
        Ok(Found { entity, ..found })
    }

    /// Finds a name that the compiler relies on, in the library or in its `std`.
    pub(in crate::sema) fn library_entity(&mut self, name: &str) -> Fallible<Entity> {
        let in_std = self
            .standard_namespace()
            .and_then(|std| self[std].entity(name));
        match self[LIBRARY].entity(name).or(in_std) {
            Some(entity) => Ok(entity.clone()),
            None => Err(self.problems.unsupported(self.user_pos(), name)),
        }
    }

    pub(in crate::sema) fn library_type(&mut self, name: &str) -> Fallible<Type> {
        match self.library_entity(name)? {
            Entity::Type(ty) => Ok(ty),
            _ => Err(self.undeclared(name, None)),
        }
    }

    pub(in crate::sema) fn standard_template(&self, name: &str) -> Option<TemplateId> {
        match self[self.standard_namespace()?].entity(name)? {
            Entity::Template(template) => Some(*template),
            _ => None,
        }
    }

    /// Returns the library's `name<argument>`.
    pub(in crate::sema) fn library_instance(
        &mut self,
        name: &str,
        argument: Type,
    ) -> Fallible<Type> {
        if let Entity::Template(template) = self.library_entity(name)?
            && let Entity::Type(ty) = self.instantiate(template, &[Argument::Type(argument)])?
        {
            return Ok(ty);
        }
        Err(self.undeclared(name, None))
    }
}
