//! Declarations at any level. Variables, functions and records have modules of their own.

use super::Compiler;
use super::scopes::{Entity, GLOBAL, LIBRARY, Scope};
use super::templates::Pattern;
use crate::ast::{Alias, Decl, Enum, Enumerator, Path};
use crate::lexer::Name;
use crate::problems::Fallible;
use crate::types::{Basic, Kind, Type};
use lockstep_protocol::msg;
use std::rc::Rc;

impl Compiler<'_> {
    pub(super) fn declare_all(&mut self, declarations: &[Decl]) {
        for declaration in declarations {
            if self.declare(declaration).is_ok() {
                continue;
            }
            let name = match declaration {
                Decl::Variable(variable) => variable.path.name(),
                Decl::Function(function) => function.path.name(),
                Decl::Alias(alias) => &alias.name,
                _ => continue,
            };
            self.scopes[self.scope]
                .names
                .entry(name.clone())
                .or_insert(Entity::Poisoned);
        }
    }

    pub(super) fn declare(&mut self, declaration: &Decl) -> Fallible<()> {
        match declaration {
            Decl::Variable(variable) => {
                self.at(variable.path.pos, |this| this.declare_variable(variable))
            }
            Decl::Function(function) => {
                self.at(function.path.pos, |this| this.declare_function(function))
            }
            Decl::Record(record) => self.at(record.path.pos, |this| this.declare_record(record)),
            Decl::Alias(alias) => self.at(alias.ty.pos, |this| this.declare_alias(alias)),
            Decl::Enum(enumeration) => self.declare_enum(enumeration),
            Decl::Namespace(name, members) => {
                self.declare_namespace(name, members);
                Ok(())
            }
            Decl::Using(name, path) => self.lookup(path).map(|entity| self.use_name(name, entity)),
            Decl::UsingNamespace(path) => self.at(path.pos, |this| this.use_namespace(path)),
            Decl::ThreadPrivate(paths) => paths
                .iter()
                .try_for_each(|path| self.make_thread_private(path)),
            Decl::Assertion(test, text) => self.at(test.pos, |this| match this.constant(test)? {
                0 => Err(this.error(msg!("cc.static-assert", text = text.as_str()))),
                _ => Ok(()),
            }),
        }
    }

    fn declare_alias(&mut self, alias: &Rc<Alias>) -> Fallible<()> {
        if let Some(parameters) = &alias.template {
            return self.declare_template(
                &alias.name,
                parameters.clone(),
                Pattern::Alias(alias.clone()),
            );
        }
        let ty = self.resolve(&alias.ty)?;
        let own_name = match ty.kind {
            Kind::Record(record) => Some(&mut self.records[record].name),
            Kind::Enum { id, .. } => self.enum_names.get_mut(&id),
            _ => None,
        };
        if let Some(name) = own_name.filter(|name| name.starts_with('(')) {
            *name = alias.name.clone();
        }
        self.introduce(&alias.name, Entity::Type(ty))
    }

    fn declare_enum(&mut self, enumeration: &Enum) -> Fallible<()> {
        let given = enumeration
            .underlying
            .as_ref()
            .map(|ty| self.resolve(ty))
            .transpose()?;
        let scope = self.new_scope(self.scope);
        let (mut next, mut values) = (0, Vec::new());
        for Enumerator { name, value, .. } in &enumeration.enumerators {
            let value = value.as_ref().map_or(Ok(next), |written| {
                self.within(scope, |this| this.constant(written))
            })?;
            let ty = if i32::try_from(value).is_ok() {
                Basic::Int
            } else {
                Basic::Long
            };
            self.scopes[scope]
                .names
                .insert(name.clone(), Entity::Constant(ty.into(), value));
            values.push(value);
            next = value.wrapping_add(1);
        }
        let underlying = given.and_then(Type::number).unwrap_or(match () {
            _ if values.iter().all(|&value| i32::try_from(value).is_ok()) => Basic::Int,
            _ if values.iter().all(|&value| u32::try_from(value).is_ok()) => Basic::UInt,
            _ => Basic::Long,
        });
        let ty = Type::from(Kind::Enum {
            id: scope as u32,
            underlying,
            scoped: enumeration.scoped,
        });
        self.enum_names
            .insert(scope as u32, enumeration.name.clone());
        self.scopes[self.scope]
            .tags
            .insert(enumeration.name.clone(), ty);
        self.bind(&enumeration.name, Entity::Type(ty));
        for (Enumerator { name, pos, .. }, value) in enumeration.enumerators.iter().zip(values) {
            self.scopes[scope]
                .names
                .insert(name.clone(), Entity::Constant(ty, value));
            if !enumeration.scoped {
                self.at(*pos, |this| {
                    this.introduce(name, Entity::Constant(ty, value))
                })?;
            }
        }
        Ok(())
    }

    fn declare_namespace(&mut self, name: &Name, members: &[Decl]) {
        let library = if self.scope == GLOBAL {
            self.scopes[LIBRARY].names.get(name)
        } else {
            None
        };
        let scope = match self.scopes[self.scope].names.get(name).or(library) {
            Some(Entity::Namespace(scope)) => *scope,
            _ => {
                self.scopes.push(Scope {
                    name: Some(name.clone()),
                    ..Scope::namespace(Some(self.scope))
                });
                self.bind(name, Entity::Namespace(self.scopes.len() - 1));
                self.scopes.len() - 1
            }
        };
        self.within(scope, |this| this.declare_all(members));
    }

    fn use_name(&mut self, name: &Name, mut entity: Entity) {
        if let (Entity::Functions(more), Some(Entity::Functions(known))) =
            (&mut entity, self.scopes[self.scope].names.get(name))
        {
            more.retain(|callable| !known.contains(callable));
            more.extend(known);
        }
        self.bind(name, entity);
    }

    fn use_namespace(&mut self, path: &Path) -> Fallible<()> {
        let Entity::Namespace(used) = self.lookup(path)? else {
            return Err(self.error(msg!("cc.not-scope", name = &**path.name())));
        };
        for scope in [self.scopes[used].usings.clone(), vec![used]].concat() {
            let usings = &mut self.scopes[self.scope].usings;
            usings.extend((!usings.contains(&scope)).then_some(scope));
        }
        Ok(())
    }
}
