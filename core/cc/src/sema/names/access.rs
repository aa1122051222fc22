//! `private` and `protected`. The rules are those of C++17, [class.access.base].

use super::{Entity, Found, ScopeKind};
use crate::ast::Access;
use crate::problems::Fallible;
use crate::sema::Sema;
use crate::types::RecordId;
use lockstep_protocol::msg;

impl Sema<'_> {
    /// Functions are checked later, when one of them has been chosen.
    pub(in crate::sema) fn check_access(
        &mut self,
        found: &Found,
        name: &str,
        object: Option<RecordId>,
    ) -> Fallible<()> {
        match (found.naming, found.declaring) {
            _ if matches!(found.entity, Entity::Functions(_)) => Ok(()),
            (Some(naming), Some(declaring)) => {
                self.require_access(naming, declaring, found.access, name, object)
            }
            _ => Ok(()),
        }
    }

    /// `object` is the class of the object, if the member needs one.
    pub(in crate::sema) fn require_access(
        &mut self,
        naming: RecordId,
        declaring: RecordId,
        access: Access,
        name: &str,
        object: Option<RecordId>,
    ) -> Fallible<()> {
        if self.is_accessible(naming, declaring, access, object) {
            return Ok(());
        }
        let owner = self.unit.types[declaring].name.to_string();
        Err(self.error(match access {
            Access::Protected => msg!("cc.protected", name, owner),
            Access::Private => msg!("cc.private", name, owner),
            Access::Public => msg!(
                "cc.private-base",
                owner,
                derived = &*self.unit.types[naming].name
            ),
        }))
    }

    pub(in crate::sema) fn is_accessible(
        &self,
        naming: RecordId,
        declaring: RecordId,
        access: Access,
        object: Option<RecordId>,
    ) -> bool {
        let is_direct = match self.inherited_access(naming, declaring, access) {
            Some(Access::Public) => true,
            Some(Access::Private) => self.is_inside(naming),
            Some(Access::Protected) => {
                self.is_inside(naming) || self.is_inside_heir(naming, object)
            }
            None => false,
        };
        is_direct
            || self[naming].bases.iter().any(|base| {
                self.derives_from(base.record, declaring)
                    && self.is_accessible(naming, naming, base.access, None)
                    && self.is_accessible(base.record, declaring, access, object)
            })
    }

    /// Returns the access that a member of `declaring` has as a member of `naming`, if any.
    pub(in crate::sema) fn inherited_access(
        &self,
        naming: RecordId,
        declaring: RecordId,
        access: Access,
    ) -> Option<Access> {
        if naming == declaring {
            return Some(access);
        }
        let through_bases = self[naming].bases.iter().filter_map(|base| {
            match self.inherited_access(base.record, declaring, access)? {
                Access::Private => None,
                inner => Some(inner.max(base.access)),
            }
        });
        through_bases.min()
    }

    /// Whether the present code belongs to a class or to one of its friends.
    fn is_inside(&self, record: RecordId) -> bool {
        let friends = &self[record].friends;
        self.outwards(self.scope)
            .any(|scope| match self[scope].kind {
                ScopeKind::Class(own) => {
                    own == record || friends.contains(&self.unit.types[own].name)
                }
                ScopeKind::Function(callable) => {
                    friends.contains(self[callable].written.path.name())
                }
                _ => false,
            })
    }

    /// A derived class may use a protected member, but only on objects of its own kind.
    fn is_inside_heir(&self, naming: RecordId, object: Option<RecordId>) -> bool {
        if let Some(object) = object {
            let mut lineage = self.subobjects(object).into_iter();
            return lineage
                .any(|heir| self.derives_from(heir.record, naming) && self.is_inside(heir.record));
        }
        let mut around = self
            .outwards(self.scope)
            .filter_map(|scope| self[scope].class());
        around.any(|heir| self.derives_from(heir, naming))
    }
}
