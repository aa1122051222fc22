//! The members of a class template that are defined outside it. Each is kept as it was written,
//! until an instance needs it.

use super::{CallableId, Source};
use crate::ast::{self, Decl, Path};
use crate::problems::Fallible;
use crate::sema::Sema;
use crate::sema::classes::State;
use crate::sema::names::{Entity, ScopeId};
use crate::sema::templates::Outside;
use crate::types::RecordId;
use std::rc::Rc;

/// Returns the path that ends at one of the qualifiers.
fn leading(path: &Path, index: usize) -> Path {
    Path {
        qualifiers: path.qualifiers[..index].to_vec(),
        last: path.qualifiers[index].clone(),
        ..path.clone()
    }
}

impl Sema<'_> {
    /// Keeps a member's definition, and returns true, if its class cannot be looked into yet.
    pub(in crate::sema) fn keep_for_later(
        &mut self,
        path: &Path,
        headers: &ast::Templates,
        declaration: Decl,
    ) -> Fallible<bool> {
        let mut outside = Outside {
            declaration: Rc::new(declaration),
            order: self.order_now(),
            partial: None,
        };
        let templated = path
            .qualifiers
            .iter()
            .position(|part| part.arguments.is_some());
        if let (Some(index), Some(header)) = (
            templated,
            headers.first().filter(|header| !header.is_empty()),
        ) {
            let class = leading(path, index);
            if let Entity::Template(template) = self.lookup_bare(&class)?.entity {
                outside.partial = self.partial_named(template, header, &class)?;
                self[template].outside.push(outside);
                return Ok(true);
            }
        }
        if self.pos.in_library()
            && headers.first().is_none_or(|header| !header.is_empty())
            && let Some(last) = path.qualifiers.len().checked_sub(1)
            && let Entity::Type(ty) = self.lookup(&leading(path, last))?.entity
            && let Some(record) = ty
                .record()
                .filter(|&record| self[record].state == State::Pending)
        {
            self[record].outside.push(outside);
            return Ok(true);
        }
        Ok(false)
    }

    /// Lists the definitions of a class's members of one name, each with a scope in which the
    /// parameters of the class's template are bound.
    pub(in crate::sema) fn outside_definitions(
        &mut self,
        record: RecordId,
        name: &str,
    ) -> Vec<(Rc<Decl>, ScopeId)> {
        let scope = self[record].scope;
        let instance = self
            .outwards(scope)
            .filter_map(|outer| self[outer].class())
            .find_map(|outer| Some((self[outer].template?, self[outer].bound.clone()?)));
        let mut candidates = self[record].outside.clone();
        let own_count = candidates.len();
        if let Some((template, (_, partial))) = &instance {
            candidates.extend(
                self[*template]
                    .outside
                    .iter()
                    .filter(|own| own.partial == *partial)
                    .cloned(),
            );
        }
        let mut found = Vec::new();
        for (index, outside) in candidates.into_iter().enumerate() {
            let (path, headers) = match &*outside.declaration {
                Decl::Function(function) => (&function.path, &function.templates),
                Decl::Variable(variable) => (&variable.path, &variable.templates),
                Decl::Record(inner) => (&inner.path, &inner.templates),
                _ => continue,
            };
            let is_of_class = index < own_count
                || path
                    .qualifiers
                    .last()
                    .is_some_and(|class| class.name == self.unit.types[record].name);
            if &**path.name() != name || !is_of_class {
                continue;
            }
            let mut inner = self.reopen(scope, outside.order);
            if let (Some((_, (arguments, _))), true) = (&instance, index >= own_count) {
                inner = self.bound_scope(inner, &headers[0], arguments);
            }
            found.push((outside.declaration.clone(), inner));
        }
        found
    }

    /// Finds a function's body, and the scope in which it is read.
    pub(super) fn find_definition(&mut self, id: CallableId) -> Fallible<Option<Source>> {
        if self[id].definition.is_some() || self[id].is_specialized {
            return Ok(self[id].definition.clone());
        }
        let origin = self[id].origin.clone();
        if let Some(origin) = &origin
            && let Some(Source { written, scope }) = self[origin.template].definition.clone()
        {
            let header = written.templates.last().cloned().unwrap_or_default();
            let scope = self.bound_scope(scope, &header, &origin.arguments);
            return Ok(Some(Source { written, scope }));
        }
        let Some(record) = self[id].owner else {
            return Ok(None);
        };
        let signature = self.signature(id)?;
        let class_headers = usize::from(self.is_in_instance(self[record].scope));
        let name = self[id].written.path.name().clone();
        for (declaration, mut scope) in self.outside_definitions(record, &name) {
            let Decl::Function(written) = &*declaration else {
                continue;
            };
            match (&origin, written.templates.get(class_headers)) {
                (Some(origin), Some(header)) if header.len() == origin.arguments.len() => {
                    scope = self.bound_scope(scope, header, &origin.arguments)
                }
                (None, None) => {}
                _ => continue,
            }
            let theirs = self.attempt(|this| this.read_prototype(id, written, scope, false))?;
            if theirs.is_some_and(|own| {
                own.signature.has_parameters_of(&signature)
                    && (&*name != ast::CONVERSION || own.signature.result == signature.result)
            }) {
                return Ok(Some(Source {
                    written: written.clone(),
                    scope,
                }));
            }
        }
        Ok(None)
    }
}
