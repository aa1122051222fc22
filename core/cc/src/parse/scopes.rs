//! C++ cannot be parsed without knowing which names are types and templates. This tree of scopes
//! keeps just that much. A scope outlives its closing brace, since code may be parsed later.

use crate::lexer::Name;
use rustc_hash::FxHashMap;
use std::cell::Cell;
use std::ops::{Index, IndexMut};

/// Scopes are numbered in the order in which they are opened.
#[derive(Clone, Copy, Default, PartialEq, PartialOrd)]
pub struct ScopeId(u32);

impl ScopeId {
    /// The library's global scope, which surrounds the program's.
    pub const LIBRARY: Self = Self(0);
}

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Value,
    /// A function, which a template that we have not met may overload.
    Function,
    FunctionTemplate,
    VariableTemplate,
    Type,
    TypeTemplate,
    /// A class's name inside itself, where that of a template needs no arguments.
    OwnName,
    Namespace,
}

#[derive(Clone, Copy)]
pub struct Entry {
    pub role: Role,
    /// The scope that `name::` leads to, if it is known.
    pub members: Option<ScopeId>,
    pub is_pack: bool,
    /// Whether it depends on a template's parameter.
    pub is_dependent: bool,
    /// The scope that declares it.
    pub owner: ScopeId,
}

impl Entry {
    pub fn new(role: Role) -> Self {
        Self {
            role,
            members: None,
            is_pack: false,
            is_dependent: false,
            owner: ScopeId::LIBRARY,
        }
    }

    fn can_qualify(&self) -> bool {
        use Role::*;
        self.members.is_some() || matches!(self.role, Type | TypeTemplate | OwnName | Namespace)
    }
}

#[derive(Clone, Copy, Default, PartialEq)]
pub enum ScopeKind {
    #[default]
    Block,
    /// It holds a template's parameters.
    Template,
    Class,
    Namespace,
}

#[derive(Default)]
pub struct Scope {
    pub parent: Option<ScopeId>,
    pub kind: ScopeKind,
    /// Whether it is inside a template.
    pub is_dependent: bool,
    /// Whether it is `std`, which has the library's global names too.
    pub is_std: bool,
    /// The scopes whose names count as its own: bases, inline namespaces, and so on. A class's name
    /// leads to a scope that merges its definition with those of its specialisations.
    pub merged: Vec<ScopeId>,
    /// The namespaces of its using directives, or its dependent bases.
    pub distant: Vec<ScopeId>,
    names: FxHashMap<Name, Entry>,
    /// The number of the latest search that came here.
    visited: Cell<u32>,
}

/// What the members of one name are, in all classes together.
#[derive(Clone, Copy, Default)]
pub struct Namesakes {
    pub has_value: bool,
    pub has_template: bool,
    pub type_role: Option<Role>,
}

/// A name that is looked up.
#[derive(Clone, Copy)]
pub struct Query<'a> {
    pub name: &'a str,
    /// Whether `::` follows it, so that variables and functions are passed over.
    pub is_qualifier: bool,
}

pub struct Scopes {
    all: Vec<Scope>,
    /// The program's global scope.
    program: Option<ScopeId>,
    namespaces: Vec<ScopeId>,
    namesakes: FxHashMap<Name, Namesakes>,
    searches: Cell<u32>,
}

impl Index<ScopeId> for Scopes {
    type Output = Scope;

    fn index(&self, id: ScopeId) -> &Scope {
        &self.all[id.0 as usize]
    }
}

impl IndexMut<ScopeId> for Scopes {
    fn index_mut(&mut self, id: ScopeId) -> &mut Scope {
        &mut self.all[id.0 as usize]
    }
}

impl Scopes {
    pub fn new() -> Self {
        let library = Scope {
            kind: ScopeKind::Namespace,
            ..Scope::default()
        };
        Self {
            all: vec![library],
            program: None,
            namespaces: Vec::new(),
            namesakes: FxHashMap::default(),
            searches: Cell::new(0),
        }
    }

    pub fn open_program(&mut self) -> ScopeId {
        let program = self.open(ScopeId::LIBRARY, ScopeKind::Namespace);
        self.program = Some(program);
        program
    }

    pub fn is_in_program(&self, scope: ScopeId) -> bool {
        self.outwards(scope)
            .any(|outer| Some(outer) == self.program)
    }

    pub fn open(&mut self, parent: ScopeId, kind: ScopeKind) -> ScopeId {
        self.all.push(Scope {
            parent: Some(parent),
            kind,
            is_dependent: self[parent].is_dependent,
            ..Scope::default()
        });
        ScopeId(self.all.len() as u32 - 1)
    }

    pub fn open_namespace(&mut self, parent: ScopeId) -> ScopeId {
        let namespace = self.open(parent, ScopeKind::Namespace);
        self.namespaces.push(namespace);
        namespace
    }

    /// Opens a scope inside `scope` that sees the members of `owner` and of what surrounds it, for
    /// a member that is defined outside its class or namespace.
    pub fn reopen(&mut self, mut scope: ScopeId, owner: ScopeId) -> ScopeId {
        let is_closed = |id: &ScopeId| self.outwards(scope).all(|open| open != *id);
        let closed: Vec<ScopeId> = self.outwards(owner).take_while(is_closed).collect();
        for &closed in closed.iter().rev() {
            let kind = self[closed].kind;
            if matches!(kind, ScopeKind::Class | ScopeKind::Namespace) {
                scope = self.open(scope, kind);
                self[scope].merged.push(closed);
                self[scope].distant = self[closed].distant.clone();
            }
        }
        scope
    }

    pub fn outwards(&self, scope: ScopeId) -> impl Iterator<Item = ScopeId> {
        std::iter::successors(Some(scope), |&inner| self[inner].parent)
    }

    /// Returns the innermost scope around `scope`, or itself, that is of none of these kinds.
    pub fn outside(&self, scope: ScopeId, kinds: &[ScopeKind]) -> ScopeId {
        let mut around = self.outwards(scope);
        let found = around.find(|&id| !kinds.contains(&self[id].kind));
        found.unwrap_or_default()
    }

    pub fn declare(&mut self, scope: ScopeId, name: &Name, mut entry: Entry) {
        entry.owner = scope;
        if self[scope].kind == ScopeKind::Class {
            entry.is_dependent |= self[scope].is_dependent;
            self.note_member(name, entry.role);
        }
        let known = self[scope].names.entry(name.clone()).or_insert(entry);
        // A plain overload does not hide a template, and nothing hides a class from `::`.
        if known.role == Role::FunctionTemplate && entry.role == Role::Function {
            entry.role = known.role;
        }
        entry.members = entry.members.or(known.members);
        *known = entry;
    }

    fn note_member(&mut self, name: &Name, role: Role) {
        let namesakes = self.namesakes.entry(name.clone()).or_default();
        match role {
            Role::Value => namesakes.has_value = true,
            Role::FunctionTemplate | Role::VariableTemplate => namesakes.has_template = true,
            Role::Type | Role::TypeTemplate => namesakes.type_role = Some(role),
            _ => {}
        }
    }

    pub fn namesakes(&self, name: &str) -> Namesakes {
        self.namesakes.get(name).copied().unwrap_or_default()
    }

    /// Finds a name that this very scope declares.
    pub fn own(&self, scope: ScopeId, name: &str) -> Option<Entry> {
        self[scope].names.get(name).copied()
    }

    /// Searches a scope and those that it merges, nearest first, and perhaps its distant ones.
    fn search(&self, start: ScopeId, query: Query, goes_far: bool) -> Option<Entry> {
        let search = self.searches.get().wrapping_add(1);
        self.searches.set(search);
        self[start].visited.set(search);
        let mut queue = Vec::new();
        let mut scope = start;
        for visits in 0.. {
            if let Some(entry) = self.own(scope, query.name)
                && (!query.is_qualifier || entry.can_qualify())
            {
                return Some(entry);
            }
            let distant: &[ScopeId] = if goes_far { &self[scope].distant } else { &[] };
            for &linked in self[scope].merged.iter().chain(distant) {
                if self[linked].visited.replace(search) != search {
                    queue.push(linked);
                }
            }
            scope = *queue.get(visits)?;
        }
        None
    }

    pub fn qualified(&self, scope: ScopeId, query: Query) -> Option<Entry> {
        match self.search(scope, query, true) {
            None if self[scope].is_std => self.search(ScopeId::LIBRARY, query, false),
            found => found,
        }
    }

    pub fn unqualified(&self, scope: ScopeId, query: Query) -> Option<Entry> {
        let mut around = self.outwards(scope);
        let near = around.find_map(|outer| self.search(outer, query, false));
        if near.is_some_and(|entry| entry.owner != ScopeId::LIBRARY) {
            return near;
        }
        // What a using directive brings comes before the library's global names.
        for outer in self.outwards(scope) {
            if self[outer].kind == ScopeKind::Class {
                continue;
            }
            for &namespace in &self[outer].distant {
                if let Some(entry) = self.search(namespace, query, true) {
                    return Some(entry);
                }
            }
        }
        near
    }

    /// Finds a name in any namespace, so that a forgotten `std::` is later reported as such.
    pub fn in_any_namespace(&self, name: &str) -> Option<Entry> {
        let mut namespaces = self.namespaces.iter();
        namespaces.find_map(|&namespace| self.own(namespace, name))
    }
}
