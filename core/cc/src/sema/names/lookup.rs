//! Finding a name: in a class and its bases, in a namespace, or outwards from a scope.

use super::{Entity, Entry, GLOBAL, Horizon, LIBRARY, Overload, ScopeId, ScopeKind};
use crate::ast::Access;
use crate::problems::Fallible;
use crate::sema::Sema;
use crate::types::{RecordId, Type};
use lockstep_protocol::msg;
use std::rc::Rc;

#[derive(Clone)]
pub struct Found {
    pub entity: Entity,
    /// The class in which the search began, if it found a member.
    pub naming: Option<RecordId>,
    /// The class that has the member.
    pub declaring: Option<RecordId>,
    pub access: Access,
}

impl From<Entity> for Found {
    fn from(entity: Entity) -> Self {
        Self {
            entity,
            naming: None,
            declaring: None,
            access: Access::Public,
        }
    }
}

/// Returns what an entry had come to mean by the time that `limit` names were declared.
fn visible(entry: &Entry, limit: u32) -> Option<Entity> {
    let Entity::Functions(all) = &entry.entity else {
        return (entry.order <= limit).then(|| entry.entity.clone());
    };
    if all.iter().all(|overload| overload.order <= limit) {
        return Some(entry.entity.clone());
    }
    let earlier: Rc<[Overload]> = all
        .iter()
        .copied()
        .filter(|overload| overload.order <= limit)
        .collect();
    (!earlier.is_empty()).then_some(Entity::Functions(earlier))
}

pub(super) fn add_overloads(all: &mut Vec<Overload>, more: &[Overload]) {
    for overload in more {
        if all.iter().all(|known| known.callable != overload.callable) {
            all.push(*overload);
        }
    }
}

/// Functions of one name in several namespaces are all candidates. Of anything else the first is
/// taken, since our library declares more than a program has asked for.
fn merged(first: Option<Entity>, second: Option<Entity>) -> Option<Entity> {
    match (first, second) {
        (Some(Entity::Functions(known)), Some(Entity::Functions(more))) => {
            let mut all = known.to_vec();
            add_overloads(&mut all, &more);
            Some(Entity::Functions(all.into()))
        }
        (first, second) => first.or(second),
    }
}

/// Follows the horizons of the scopes that a search passes on its way out.
struct Limit {
    order: u32,
    is_settled: bool,
}

impl Limit {
    const OPEN: Self = Self {
        order: u32::MAX,
        is_settled: false,
    };

    fn pass(&mut self, horizon: Horizon) {
        if let (Horizon::AtMost(order) | Horizon::Exactly(order), false) =
            (horizon, self.is_settled)
        {
            self.order = self.order.min(order);
            self.is_settled = matches!(horizon, Horizon::Exactly(_));
        }
    }
}

impl Sema<'_> {
    /// Returns the order of the last name that the present scope can see in a namespace.
    pub(in crate::sema) fn horizon(&self) -> u32 {
        let mut limit = Limit::OPEN;
        for scope in self.outwards(self.scope) {
            limit.pass(self[scope].horizon);
        }
        limit.order
    }

    /// Looks up an unqualified name. With `skips_members`, classes are passed over, as they are for
    /// an operator.
    pub(in crate::sema) fn find_from(
        &mut self,
        from: ScopeId,
        name: &str,
        skips_members: bool,
    ) -> Fallible<Option<Found>> {
        let mut limit = Limit::OPEN;
        let mut nominated = Vec::new();
        let mut next = Some(from);
        while let Some(scope) = next {
            next = self[scope].parent;
            // What the program adds to `std` sees the program's global names. A horizon tells of one
            // of its templates, which the library may be instantiating.
            let is_programs = !self.pos.in_library() || limit.order != u32::MAX;
            if next == Some(LIBRARY) && scope != GLOBAL && is_programs && self[scope].is_namespace()
            {
                next = Some(GLOBAL);
            }
            if let ScopeKind::Class(record) = self[scope].kind {
                if !skips_members && let Some(found) = self.search_class(record, name, true)? {
                    return Ok(Some(found));
                }
            } else {
                self.nominate(scope, limit.order, &mut nominated);
                if let Some(entity) = self.search_scope(scope, name, limit.order, &nominated) {
                    if self.has_rival(&entity, name, limit.order, scope, &nominated) {
                        return Err(self.error(msg!("cc.ambiguous-namespace", name)));
                    }
                    return Ok(Some(entity.into()));
                }
            }
            limit.pass(self[scope].horizon);
        }
        Ok(None)
    }

    pub(in crate::sema) fn find(&mut self, name: &str) -> Fallible<Option<Entity>> {
        Ok(self
            .find_from(self.scope, name, false)?
            .map(|found| found.entity))
    }

    /// Adds the namespaces that a scope uses, and those that they use.
    fn nominate(&self, scope: ScopeId, limit: u32, nominated: &mut Vec<ScopeId>) {
        for &(used, order) in &self[scope].usings {
            if order <= limit && !nominated.contains(&used) {
                nominated.push(used);
                self.nominate(used, limit, nominated);
            }
        }
    }

    fn own_entity(&self, scope: ScopeId, name: &str, limit: u32) -> Option<Entity> {
        visible(self[scope].names.get(name)?, limit)
    }

    /// The names of a used namespace appear in the nearest namespace that encloses it.
    fn search_scope(
        &self,
        scope: ScopeId,
        name: &str,
        limit: u32,
        nominated: &[ScopeId],
    ) -> Option<Entity> {
        let mut found = self.own_entity(scope, name, limit);
        if !self[scope].is_namespace() {
            return found;
        }
        if scope == GLOBAL && self.is_c() && found.is_some() {
            return found;
        }
        for &used in nominated {
            if scope == GLOBAL || self.outwards(used).any(|outer| outer == scope) {
                found = merged(found, self.own_entity(used, name, limit));
            }
        }
        if scope == GLOBAL {
            found = merged(found, self.own_entity(LIBRARY, name, limit));
        }
        found
    }

    /// Whether a used namespace of the program's own gives a name a second meaning at global scope.
    fn has_rival(
        &self,
        found: &Entity,
        name: &str,
        limit: u32,
        scope: ScopeId,
        nominated: &[ScopeId],
    ) -> bool {
        scope == GLOBAL
            && nominated.iter().any(|&used| {
                let differs = match (found, self.own_entity(used, name, limit)) {
                    (Entity::Variable(ours), Some(Entity::Variable(theirs))) => *ours != theirs,
                    (Entity::Type(ours), Some(Entity::Type(theirs))) => *ours != theirs,
                    _ => false,
                };
                differs && self.outwards(used).any(|outer| outer == GLOBAL)
            })
    }

    /// Looks up `space::name`.
    pub(in crate::sema) fn find_in_namespace(
        &self,
        space: ScopeId,
        name: &str,
        limit: u32,
    ) -> Option<Entity> {
        let mut nominated = Vec::new();
        self.nominate(space, limit, &mut nominated);
        let own = self.own_entity(space, name, limit);
        let mut found = own.clone();
        for used in nominated {
            // An inline namespace has order 0, and its names are the outer one's own.
            if own.is_none() || self[space].usings.contains(&(used, 0)) {
                found = merged(found, self.own_entity(used, name, limit));
            }
        }
        if space == GLOBAL {
            return merged(found, self.own_entity(LIBRARY, name, limit));
        }
        // The C library's names are in std too.
        if found.is_none() && self.standard_namespace() == Some(space) {
            return self.own_entity(LIBRARY, name, limit);
        }
        found
    }

    pub(in crate::sema) fn standard_namespace(&self) -> Option<ScopeId> {
        match self[LIBRARY].entity("std") {
            Some(Entity::Namespace(scope)) => Some(*scope),
            _ => None,
        }
    }

    /// Looks up `record::name`.
    pub(in crate::sema) fn find_member(
        &mut self,
        record: RecordId,
        name: &str,
    ) -> Fallible<Option<Found>> {
        self.open_class(record)?;
        self.search_class(record, name, false)
    }

    fn search_class(
        &mut self,
        record: RecordId,
        name: &str,
        is_unqualified: bool,
    ) -> Fallible<Option<Found>> {
        if name == "operator=" {
            self.declare_implicit_members(record)?;
        }
        if let Some(entry) = self[self[record].scope].names.get(name) {
            return Ok(Some(Found {
                entity: entry.entity.clone(),
                naming: Some(record),
                declaring: Some(record),
                access: entry.access,
            }));
        }
        let mut found: Option<Found> = None;
        for index in 0..self[record].bases.len() {
            let base = self[record].bases[index];
            if is_unqualified && base.is_dependent {
                continue;
            }
            let Some(inherited) = self.search_class(base.record, name, false)? else {
                continue;
            };
            if let Some(earlier) = &found
                && earlier.declaring != inherited.declaring
                && !is_same_type(&earlier.entity, &inherited.entity)
                && !self.dominates(record, inherited.declaring, earlier.declaring)
            {
                if self.dominates(record, earlier.declaring, inherited.declaring) {
                    continue;
                }
                return Err(self.error(msg!("cc.ambiguous-name", name)));
            }
            found = Some(Found {
                naming: Some(record),
                ..inherited
            });
        }
        Ok(found)
    }

    /// Finds what `struct name` means here.
    pub(in crate::sema) fn find_tag(&self, name: &str) -> Option<Type> {
        self.outwards(self.scope)
            .find_map(|scope| self[scope].tags.get(name).copied())
    }
}

fn is_same_type(first: &Entity, second: &Entity) -> bool {
    matches!((first, second), (Entity::Type(a), Entity::Type(b)) if a == b)
}
