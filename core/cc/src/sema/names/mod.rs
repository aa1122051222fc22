//! Scopes, and what the names in them stand for.

mod access;
mod associated;
mod lookup;
mod paths;
mod undeclared;

pub use lookup::Found;

use super::Sema;
use super::classes::Member;
use super::functions::CallableId;
use super::variables::VariableId;
use crate::ast::Access;
use crate::lexer::Name;
use crate::problems::Fallible;
use crate::types::{Argument, RecordId, TemplateId, Type};
use lockstep_protocol::msg;
use rustc_hash::FxHashMap;
use std::rc::Rc;

#[derive(Clone, Copy, PartialEq)]
pub struct ScopeId(pub u32);

/// The library is outside the user's global scope, so that a program may reuse any of its names.
pub const LIBRARY: ScopeId = ScopeId(0);
pub const GLOBAL: ScopeId = ScopeId(1);

#[derive(Clone)]
pub enum Entity {
    Variable(VariableId),
    /// An enumerator.
    Constant(Type, i64),
    Field(Rc<Member>),
    /// An index into [`crate::ir::SPECIALS`].
    Special(u8),
    Functions(Rc<[Overload]>),
    Type(Type),
    Template(TemplateId),
    Namespace(ScopeId),
    /// A template's parameter that is a pointer, or that stands for itself in a pattern.
    Argument(Argument),
    Pack(Rc<[Entity]>),
    /// In a pattern, the last item of a pack, which stands for any number more.
    Rest(Rc<Entity>),
    /// A variable that an OpenMP region has not been told how to share. Only its type can be used.
    Unlisted(Type),
    /// Its declaration was wrong, and that has been said.
    Poisoned,
}

impl From<&Argument> for Entity {
    fn from(argument: &Argument) -> Self {
        match argument {
            Argument::Type(ty) => Self::Type(*ty),
            Argument::Value(ty, value) => Self::Constant(*ty, *value),
            Argument::Template(template) => Self::Template(*template),
            Argument::Pack(all) => Self::Pack(all.iter().map(Self::from).collect()),
            Argument::Expansion(pattern) => Self::Rest(Rc::new(Self::from(&**pattern))),
            _ => Self::Argument(argument.clone()),
        }
    }
}

/// One of the functions that a name stands for.
#[derive(Clone, Copy)]
pub struct Overload {
    pub callable: CallableId,
    /// See [`Entry::order`].
    pub order: u32,
    /// The class that declares it, or that has a `using` for it.
    pub class: Option<RecordId>,
    pub access: Access,
}

#[derive(Clone)]
pub struct Entry {
    pub entity: Entity,
    /// How many names had been declared before it.
    pub order: u32,
    pub access: Access,
}

#[derive(Clone, Copy, PartialEq)]
pub enum ScopeKind {
    Namespace,
    Class(RecordId),
    /// The outermost scope of a function's body.
    Function(CallableId),
    /// A block, an enum, or the parameters of a template.
    Other,
}

/// How much of the scopes around a scope can be seen from inside it.
#[derive(Clone, Copy)]
pub enum Horizon {
    Open,
    /// Only the names up to this order. A template is analysed long after it was written, and must
    /// not see what has been declared since.
    AtMost(u32),
    /// The same, whatever the horizons further out. A member that is defined outside its class sees
    /// more than the class does.
    Exactly(u32),
}

pub struct Scope {
    pub parent: Option<ScopeId>,
    pub kind: ScopeKind,
    pub horizon: Horizon,
    /// That of a namespace which the source declares.
    pub name: Option<Name>,
    pub names: FxHashMap<Name, Entry>,
    /// What `struct name` and `enum name` mean.
    pub tags: FxHashMap<Name, Type>,
    /// The namespaces of its `using namespace`s, each with its order.
    pub usings: Vec<(ScopeId, u32)>,
    /// The access of the members that are now being declared.
    pub access: Access,
}

impl Scope {
    fn new(parent: Option<ScopeId>, kind: ScopeKind) -> Self {
        Self {
            parent,
            kind,
            horizon: Horizon::Open,
            name: None,
            names: FxHashMap::default(),
            tags: FxHashMap::default(),
            usings: Vec::new(),
            access: Access::Public,
        }
    }

    pub fn namespace(parent: Option<ScopeId>, name: Option<Name>) -> Self {
        Self {
            name,
            ..Self::new(parent, ScopeKind::Namespace)
        }
    }

    pub fn class(&self) -> Option<RecordId> {
        match self.kind {
            ScopeKind::Class(record) => Some(record),
            _ => None,
        }
    }

    pub fn is_namespace(&self) -> bool {
        self.kind == ScopeKind::Namespace
    }

    pub fn entity(&self, name: &str) -> Option<&Entity> {
        Some(&self.names.get(name)?.entity)
    }

    pub fn functions(&self, name: &str) -> Rc<[Overload]> {
        match self.entity(name) {
            Some(Entity::Functions(all)) => all.clone(),
            _ => Rc::new([]),
        }
    }
}

impl Sema<'_> {
    pub(super) fn add_scope(&mut self, scope: Scope) -> ScopeId {
        self.scopes.push(scope);
        ScopeId(self.scopes.len() as u32 - 1)
    }

    pub(super) fn new_scope(&mut self, parent: ScopeId) -> ScopeId {
        self.add_scope(Scope::new(Some(parent), ScopeKind::Other))
    }

    /// Makes a scope that will always see `parent` as it is now. The library is written so that it
    /// may see all of itself.
    pub(super) fn snapshot(&mut self, parent: ScopeId) -> ScopeId {
        if self.pos.in_library() || self[parent].class().is_some() {
            return parent;
        }
        let scope = self.new_scope(parent);
        self[scope].horizon = Horizon::AtMost(self.declared);
        scope
    }

    /// Like [`Self::snapshot`], for a definition that stands outside its class or namespace.
    pub(super) fn reopen(&mut self, home: ScopeId, order: u32) -> ScopeId {
        let scope = self.new_scope(home);
        self[scope].horizon = Horizon::Exactly(order);
        scope
    }

    /// Returns the horizon of a declaration that is made now.
    pub(super) fn order_now(&self) -> u32 {
        if self.pos.in_library() {
            u32::MAX
        } else {
            self.declared
        }
    }

    pub(super) fn outwards(&self, from: ScopeId) -> impl Iterator<Item = ScopeId> {
        std::iter::successors(Some(from), |&scope| self[scope].parent)
    }

    pub(super) fn enclosing_namespace(&self, from: ScopeId) -> ScopeId {
        self.outwards(from)
            .find(|&scope| self[scope].is_namespace())
            .unwrap_or(GLOBAL)
    }

    pub(super) fn bind(&mut self, name: &Name, entity: Entity) {
        self.bind_in(self.scope, name, entity);
    }

    pub(super) fn bind_in(&mut self, scope: ScopeId, name: &Name, entity: Entity) {
        self.declared += 1;
        let entry = Entry {
            entity,
            order: self.declared,
            access: self[scope].access,
        };
        self[scope].names.insert(name.clone(), entry);
    }

    /// Like [`Self::bind`], but the name must be new here. A variable may hide a struct's name.
    pub(super) fn introduce(&mut self, name: &Name, entity: Entity) -> Fallible<()> {
        let scope = &self[self.scope];
        match (scope.entity(name), &entity) {
            (None | Some(Entity::Poisoned), _) => {}
            (Some(Entity::Type(old)), Entity::Type(new)) if old == new => return Ok(()),
            (Some(Entity::Type(_)), new)
                if scope.tags.contains_key(name) && !matches!(new, Entity::Type(_)) => {}
            _ => return Err(self.error(msg!("cc.redefined", name = &**name))),
        }
        self.bind(name, entity);
        Ok(())
    }

    /// Adds a function to those of its name in a scope.
    pub(super) fn add_overload(&mut self, home: ScopeId, name: &Name, callable: CallableId) {
        self.declared += 1;
        // A friend is declared from inside its class, whose members must see it.
        let is_friend = self[callable].written.specifiers.friend;
        let overload = Overload {
            callable,
            order: if is_friend { 0 } else { self.declared },
            class: self[home].class(),
            access: self[home].access,
        };
        let known = self[home].functions(name);
        let all = known.iter().copied().chain([overload]).collect();
        let entry = Entry {
            entity: Entity::Functions(all),
            order: 0,
            access: Access::Public,
        };
        self[home].names.insert(name.clone(), entry);
    }
}
