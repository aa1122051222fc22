//! What names stand for, and how they are looked up.

use super::Compiler;
use crate::ast::{Part, Path};
use crate::ir::Space;
use crate::lexer::Name;
use crate::library;
use crate::problems::{Failed, Fallible};
use crate::spelling;
use crate::types::{Kind, RecordId, Type};
use lockstep_protocol::msg;
use std::collections::BTreeMap;

pub type ScopeId = usize;

/// The library is outside the user's global scope, so that a program may reuse any of its names.
pub const LIBRARY: ScopeId = 0;
pub const GLOBAL: ScopeId = 1;

#[derive(Clone)]
pub enum Entity {
    Variable(Variable),
    /// Outside an OpenMP region that has not been told how to share it. Only its type can be used.
    Unlisted(Type),
    Constant(Type, i64),
    Field(Field),
    /// An index into [`crate::ir::SPECIALS`].
    Special(u8),
    Functions(Vec<usize>),
    Type(Type),
    Template(usize),
    Namespace(ScopeId),
    /// Its declaration was wrong, and that has been said.
    Poisoned,
}

#[derive(Clone, Copy)]
pub struct Variable {
    pub ty: Type,
    pub storage: Storage,
    pub constant: Option<u64>,
}

#[derive(Clone, Copy)]
pub enum Storage {
    /// If `indirect`, the slot holds its address.
    Local {
        function: u32,
        slot: u32,
        indirect: bool,
    },
    Global {
        index: u32,
        space: Space,
        defined: bool,
    },
}

#[derive(Clone, Copy)]
pub struct Field {
    pub record: RecordId,
    pub ty: Type,
    pub offset: u32,
    pub mutable: bool,
}

#[derive(Default)]
pub struct Scope {
    pub parent: Option<ScopeId>,
    pub names: BTreeMap<Name, Entity>,
    /// What `struct name` and `enum name` mean.
    pub tags: BTreeMap<Name, Type>,
    pub usings: Vec<ScopeId>,
    pub is_namespace: bool,
    /// That of a namespace which the source declares.
    pub name: Option<Name>,
    pub record: Option<RecordId>,
}

impl Scope {
    pub fn namespace(parent: Option<ScopeId>) -> Self {
        Self {
            parent,
            is_namespace: true,
            ..Self::default()
        }
    }
}

impl Compiler<'_> {
    pub(super) fn new_scope(&mut self, parent: ScopeId) -> ScopeId {
        self.scopes.push(Scope {
            parent: Some(parent),
            ..Scope::default()
        });
        self.scopes.len() - 1
    }

    pub(super) fn outwards(&self, from: ScopeId) -> impl Iterator<Item = ScopeId> {
        std::iter::successors(Some(from), |&scope| self.scopes[scope].parent)
    }

    pub(super) fn enclosing_namespace(&self, from: ScopeId) -> ScopeId {
        self.outwards(from)
            .find(|&scope| self.scopes[scope].is_namespace)
            .unwrap_or(GLOBAL)
    }

    pub(super) fn bind(&mut self, name: &Name, entity: Entity) {
        self.scopes[self.scope].names.insert(name.clone(), entity);
    }

    /// Like [`Self::bind`], but the name must be new here. In C a struct's tag does not count.
    pub(super) fn introduce(&mut self, name: &Name, entity: Entity) -> Fallible<()> {
        let scope = &self.scopes[self.scope];
        match (scope.names.get(name), &entity) {
            (None | Some(Entity::Poisoned), _) => {}
            (Some(Entity::Type(old)), Entity::Type(new)) if old == new => {}
            (Some(Entity::Type(_)), _) if scope.tags.contains_key(name) => {}
            _ => return Err(self.error(msg!("cc.redefined", name = &**name))),
        }
        self.bind(name, entity);
        Ok(())
    }

    /// In one scope and the namespaces that it uses.
    pub(super) fn find_in(&self, scope: ScopeId, name: &str) -> Option<Entity> {
        let used = self.scopes[scope].usings.iter().copied();
        let all = [scope]
            .into_iter()
            .chain(used)
            .filter_map(|scope| self.scopes[scope].names.get(name));
        all.cloned().reduce(merged)
    }

    /// Functions of one name in several namespaces are all candidates.
    pub(super) fn find_from(&self, from: ScopeId, name: &str) -> Option<Entity> {
        let mut found: Option<Entity> = None;
        for scope in self.outwards(from) {
            let Some(entity) = self.find_in(scope, name) else {
                continue;
            };
            let last =
                !matches!(entity, Entity::Functions(_)) || self.scopes[scope].record.is_some();
            found = found.into_iter().chain([entity]).reduce(merged);
            if last {
                break;
            }
        }
        found
    }

    fn find_part(&mut self, scope: Option<ScopeId>, part: &Part) -> Fallible<Entity> {
        let found = match scope {
            Some(GLOBAL) => self.find_from(GLOBAL, &part.name),
            // The C library's names are in std too.
            Some(scope) if self.standard_namespace() == Some(scope) => self
                .find_in(scope, &part.name)
                .or_else(|| self.find_in(LIBRARY, &part.name)),
            Some(scope) => self.find_in(scope, &part.name),
            None => self.find_from(self.scope, &part.name),
        };
        let template = match (&found, &part.arguments) {
            (None, _) => return Err(self.undeclared(&part.name, scope)),
            (Some(Entity::Poisoned), _) => return Err(Failed),
            (Some(Entity::Template(template)), Some(_)) => Some(*template),
            // A template's own name, inside it.
            (Some(Entity::Type(ty)), Some(_)) => ty
                .record()
                .and_then(|record| self.records[record].template()),
            _ => None,
        };
        match (template, &part.arguments) {
            (Some(template), Some(arguments)) => {
                self.instantiate_type(template, arguments).map(Entity::Type)
            }
            _ => found.ok_or(Failed),
        }
    }

    /// The scope that a path's last name is to be found in: `Ok(None)` if it has no qualifiers, and
    /// `Err(None)` if that depends on a template's parameters.
    pub(super) fn qualifier_scope(
        &mut self,
        path: &Path,
    ) -> Result<Option<ScopeId>, Option<Failed>> {
        let mut scope = path.rooted.then_some(GLOBAL);
        for part in &path.qualifiers {
            scope = Some(match self.find_part(scope, part)? {
                Entity::Namespace(scope) => scope,
                Entity::Type(ty) if self.is_dependent(ty) => return Err(None),
                Entity::Type(Type {
                    kind: Kind::Enum { id, .. },
                    ..
                }) => id as ScopeId,
                Entity::Type(Type {
                    kind: Kind::Record(record),
                    ..
                }) => self.members(record)?,
                _ => return Err(Some(self.error(msg!("cc.not-scope", name = &*part.name)))),
            });
        }
        Ok(scope)
    }

    pub(super) fn lookup(&mut self, path: &Path) -> Fallible<Entity> {
        self.at(path.pos, |this| match this.qualifier_scope(path) {
            Ok(scope) => this.find_part(scope, &path.last),
            Err(failure) => failure.map_or(Ok(Entity::Type(Kind::Dependent.into())), Err),
        })
    }

    fn standard_namespace(&self) -> Option<ScopeId> {
        if let Some(Entity::Namespace(scope)) = self.scopes[LIBRARY].names.get("std") {
            Some(*scope)
        } else {
            None
        }
    }

    pub(super) fn undeclared(&mut self, name: &str, only_in: Option<ScopeId>) -> Failed {
        if self.skipped.contains(name) {
            return Failed;
        }
        let owner = only_in.and_then(|scope| self.scopes[scope].record);
        let in_std = self
            .standard_namespace()
            .is_some_and(|std| self.scopes[std].names.contains_key(name));
        let nearest = self.nearest(name, only_in);
        let message = match (owner, &nearest) {
            (Some(record), None) if self.records[record].pos.in_library() && name.len() > 1 => {
                let owner = self.records[record].name.clone();
                return self
                    .problems
                    .unsupported(self.user_pos(), &[&owner, "::", name].concat());
            }
            (Some(record), _) => msg!(
                "cc.no-member",
                name,
                owner = self.spell(Kind::Record(record).into())
            ),
            (None, _)
                if library::is_missing(name) || library::is_cuda(name) && nearest.is_none() =>
            {
                return self.problems.unsupported(self.user_pos(), name);
            }
            (None, _) if only_in.is_none() && in_std => {
                return self.error(msg!("cc.needs-std", name));
            }
            (None, _) => match library::header_of(name) {
                Some(header) => return self.error(msg!("cc.needs-header", name, header)),
                None => msg!("cc.undeclared", name),
            },
        };
        self.error(spelling::suggesting(message, nearest.as_deref()))
    }

    fn nearest(&self, name: &str, only_in: Option<ScopeId>) -> Option<Name> {
        let scopes = self
            .outwards(only_in.unwrap_or(self.scope))
            .take(if only_in.is_some() { 1 } else { usize::MAX });
        let scopes =
            scopes.flat_map(|scope| self.scopes[scope].usings.iter().copied().chain([scope]));
        let known = scopes
            .flat_map(|scope| self.scopes[scope].names.keys())
            .map(|name| &**name);
        let mut known = known.chain(spelling::KEYWORDS.split(' ').filter(|_| only_in.is_none()));
        spelling::nearest(name, &mut known, spelling::usual_slips(name)).map(Name::from)
    }
}

fn merged(first: Entity, second: Entity) -> Entity {
    match (first, second) {
        (Entity::Functions(mut all), Entity::Functions(more)) => {
            for callable in more {
                all.extend((!all.contains(&callable)).then_some(callable));
            }
            Entity::Functions(all)
        }
        (first, _) => first,
    }
}
