//! How classes derive from each other, and the way from an object to one of its bases.

use crate::ast::Access;
use crate::problems::Fallible;
use crate::sema::Sema;
use crate::tree::Expr;
use crate::types::{Kind, RecordId, Type};
use lockstep_protocol::msg;

/// A class itself, or one of its bases at any depth.
#[derive(Clone, Copy)]
pub struct Subobject {
    pub record: RecordId,
    pub offset: u32,
    /// How many derivations lie between them.
    pub distance: u32,
    /// The index of the subobject that it is a direct base of.
    pub heir: Option<usize>,
}

/// Repeated diamonds double the subobjects at each level. No real class has this many.
const MOST_SUBOBJECTS: usize = 4096;

impl Sema<'_> {
    /// Lists a class and then all its bases, nearest first.
    pub(in crate::sema) fn subobjects(&self, record: RecordId) -> Vec<Subobject> {
        let mut all = vec![Subobject {
            record,
            offset: 0,
            distance: 0,
            heir: None,
        }];
        let mut next = 0;
        while let Some(&outer) = all.get(next).filter(|_| next < MOST_SUBOBJECTS) {
            for base in &self[outer.record].bases {
                all.push(Subobject {
                    record: base.record,
                    offset: outer.offset + base.offset,
                    distance: outer.distance + 1,
                    heir: Some(next),
                });
            }
            next += 1;
        }
        all
    }

    /// A class counts as derived from itself.
    pub(in crate::sema) fn derives_from(&self, derived: RecordId, base: RecordId) -> bool {
        derived == base
            || self[derived]
                .bases
                .iter()
                .any(|own| self.derives_from(own.record, base))
    }

    /// Returns how many derivations lead from `base` to `derived`, if they are classes and any do.
    pub(in crate::sema) fn distance(&mut self, derived: Type, base: Type) -> Fallible<Option<u32>> {
        let (Some(derived), Some(base)) = (derived.record(), base.record()) else {
            return Ok(None);
        };
        if derived == base {
            return Ok(Some(0));
        }
        self.try_complete(derived)?;
        if !self.derives_from(derived, base) {
            return Ok(None);
        }
        Ok(self
            .subobjects(derived)
            .iter()
            .find(|own| own.record == base)
            .map(|own| own.distance))
    }

    /// Returns where a base lies in a derived class. It must be there just once.
    pub(in crate::sema) fn base_offset(
        &mut self,
        derived: RecordId,
        base: RecordId,
        checks_access: bool,
    ) -> Fallible<u32> {
        if derived == base {
            return Ok(0);
        }
        let mut matches = self.subobjects(derived);
        matches.retain(|own| own.record == base);
        let name = self.unit.types[base].name.clone();
        let [only] = matches[..] else {
            let message = if matches.is_empty() {
                msg!("cc.needs-object", name = &*name)
            } else {
                msg!("cc.ambiguous-name", name = &*name)
            };
            return Err(self.error(message));
        };
        if checks_access {
            self.require_access(derived, base, Access::Public, &name, None)?;
        }
        Ok(only.offset)
    }

    /// Returns the part of an object that is one of its bases.
    pub(in crate::sema) fn to_base(
        &mut self,
        object: Expr,
        base: RecordId,
        checks_access: bool,
    ) -> Fallible<Expr> {
        let object = self.materialize(object)?;
        let Some(derived) = object.ty.record().filter(|&derived| derived != base) else {
            return Ok(object);
        };
        let offset = self.base_offset(derived, base, checks_access)?;
        let ty = Type {
            kind: Kind::Record(base),
            ..object.ty
        };
        Ok(self.part_of(object, offset, ty))
    }
}
