//! Argument-dependent lookup: a call also finds the functions that lie with its arguments' types.

use super::lookup::add_overloads;
use super::{Entity, GLOBAL, LIBRARY, Overload, ScopeId};
use crate::problems::Fallible;
use crate::sema::Sema;
use crate::sema::operand::Operand;
use crate::types::{Argument, Kind, RecordId, Signature, Type};

#[derive(Default)]
struct Associated {
    classes: Vec<RecordId>,
    namespaces: Vec<ScopeId>,
}

impl Sema<'_> {
    /// Adds the functions that the arguments lead to, of those that were declared by `limit`.
    pub(in crate::sema) fn add_associated(
        &mut self,
        name: &str,
        arguments: &[Operand],
        limit: u32,
        all: &mut Vec<Overload>,
    ) -> Fallible<()> {
        let mut associated = Associated::default();
        for argument in arguments {
            match argument {
                Operand::Value(value) => self.associate(value.ty, true, &mut associated)?,
                Operand::Functions(overloads) => {
                    for overload in overloads.all.iter() {
                        if !self[overload.callable].in_library() {
                            let signature = self.signature(overload.callable)?;
                            self.associate_signature(&signature, &mut associated)?;
                        }
                    }
                }
                Operand::List(_) => {}
            }
        }
        for space in associated.namespaces {
            let inner = self[space].usings.iter().filter(|(_, order)| *order == 0);
            for scope in inner.map(|(used, _)| *used).chain([space]) {
                if let Some(Entity::Functions(found)) = self[scope].entity(name) {
                    let earlier: Vec<Overload> = found
                        .iter()
                        .copied()
                        .filter(|overload| overload.order <= limit)
                        .collect();
                    add_overloads(all, &earlier);
                }
            }
        }
        for record in associated.classes {
            for (own_name, overload) in &self[record].hidden_friends {
                if &**own_name == name {
                    add_overloads(all, &[*overload]);
                }
            }
        }
        Ok(())
    }

    pub(in crate::sema) fn add_standard(&self, name: &str, all: &mut Vec<Overload>) {
        if let Some(space) = self.standard_namespace() {
            add_overloads(all, &self[space].functions(name));
        }
    }

    fn associate_namespace(&self, inside: ScopeId, associated: &mut Associated) {
        let space = self.enclosing_namespace(inside);
        // The library's global types, such as `float3`, are global to the program too.
        let spaces = if space == LIBRARY {
            vec![LIBRARY, GLOBAL]
        } else {
            vec![space]
        };
        for space in spaces {
            if !associated.namespaces.contains(&space) {
                associated.namespaces.push(space);
            }
        }
    }

    /// A template's argument is not instantiated just for this, so `is_own` is false for one.
    fn associate(&mut self, ty: Type, is_own: bool, associated: &mut Associated) -> Fallible<()> {
        match ty.kind {
            Kind::Pointer(inner) | Kind::Reference(inner, _) | Kind::Array(inner, _) => {
                self.associate(self.unit.types[inner], is_own, associated)
            }
            Kind::MemberPointer(class, member) => {
                self.associate(self.unit.types[class], false, associated)?;
                self.associate(self.unit.types[member], false, associated)
            }
            Kind::Function(_) => match self.unit.types.signature(ty) {
                Some(signature) => self.associate_signature(&signature, associated),
                None => Ok(()),
            },
            Kind::Enum { id, .. } => {
                self.associate_namespace(self.enum_scopes[id.0 as usize].scope, associated);
                Ok(())
            }
            Kind::Record(record) if !associated.classes.contains(&record) => self
                .at(self.pos, |this| {
                    this.associate_class(record, is_own, associated)
                }),
            _ => Ok(()),
        }
    }

    fn associate_signature(
        &mut self,
        signature: &Signature,
        associated: &mut Associated,
    ) -> Fallible<()> {
        for &ty in signature.parameters.iter().chain([&signature.result]) {
            self.associate(ty, false, associated)?;
        }
        Ok(())
    }

    fn associate_class(
        &mut self,
        record: RecordId,
        is_own: bool,
        associated: &mut Associated,
    ) -> Fallible<()> {
        associated.classes.push(record);
        if is_own {
            self.try_complete(record)?;
        }
        self.associate_namespace(self[record].scope, associated);
        let outer = self
            .outwards(self[record].scope)
            .skip(1)
            .find_map(|scope| self[scope].class());
        associated.classes.extend(outer);
        for base in self[record].bases.clone() {
            self.associate(Kind::Record(base.record).into(), false, associated)?;
        }
        let arguments = self.unit.types[record]
            .arguments
            .clone()
            .unwrap_or_default();
        for argument in crate::sema::templates::flattened(&arguments) {
            match argument {
                Argument::Type(ty) => self.associate(ty, false, associated)?,
                Argument::Template(template) => {
                    self.associate_namespace(self[template].primary.scope, associated)
                }
                _ => {}
            }
        }
        Ok(())
    }
}
