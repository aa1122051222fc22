//! How classes derive from each other, and the way from an object to one of its bases.

use crate::ast::Access;
use crate::problems::Fallible;
use crate::sema::Sema;
use crate::tree::{Expr, ExprKind};
use crate::types::{Kind, RecordId, Type};
use lockstep_protocol::msg;

/// A class itself, or one of its bases at any depth.
#[derive(Clone, Copy)]
pub struct Subobject {
    pub record: RecordId,
    pub offset: u32,
    /// How many derivations lie between them.
    pub distance: u32,
    /// The index of the subobject that it is a direct base of. A virtual base has none.
    pub heir: Option<usize>,
    /// The virtual base that it is, or that it lies at a fixed place in.
    pub virtual_base: Option<RecordId>,
}

impl Subobject {
    pub fn is_virtual(&self) -> bool {
        self.virtual_base == Some(self.record)
    }
}

/// Repeated diamonds double the subobjects at each level. No real class has this many.
const MOST_SUBOBJECTS: usize = 4096;

impl Sema<'_> {
    /// Lists a class and then all its bases, nearest first.
    pub(in crate::sema) fn subobjects(&self, record: RecordId) -> Vec<Subobject> {
        let mut all = self.subobjects_in_order(record);
        let mut order: Vec<usize> = (0..all.len()).collect();
        order.sort_by_key(|&index| all[index].distance);
        let mut new_indices = vec![0; all.len()];
        for (new, &old) in order.iter().enumerate() {
            new_indices[old] = new;
        }
        for own in &mut all {
            own.heir = own.heir.map(|old| new_indices[old]);
        }
        order.into_iter().map(|old| all[old]).collect()
    }

    /// Lists a class and then all its bases, each of them followed by its own.
    pub(super) fn subobjects_in_order(&self, record: RecordId) -> Vec<Subobject> {
        let mut all: Vec<Subobject> = Vec::new();
        let mut waiting = vec![Subobject {
            record,
            offset: 0,
            distance: 0,
            heir: None,
            virtual_base: None,
        }];
        while let Some(outer) = waiting.pop().filter(|_| all.len() < MOST_SUBOBJECTS) {
            let is_again = |own: &Subobject| own.is_virtual() && own.record == outer.record;
            if outer.is_virtual() && all.iter().any(is_again) {
                continue;
            }
            for base in self[outer.record].bases.iter().rev() {
                let mut inner = Subobject {
                    record: base.record,
                    offset: outer.offset + base.offset,
                    distance: outer.distance + 1,
                    heir: Some(all.len()),
                    virtual_base: outer.virtual_base,
                };
                if base.is_virtual {
                    inner.heir = None;
                    inner.virtual_base = Some(base.record);
                    inner.offset = self[record].start_of(inner.virtual_base);
                }
                waiting.push(inner);
            }
            all.push(outer);
        }
        all
    }

    /// Whether one subobject is another, or has it as a base.
    pub(super) fn contains(&self, all: &[Subobject], outer: usize, inner: usize) -> bool {
        let mut heirs = std::iter::successors(Some(inner), |&index| all[index].heir);
        let mut shared = self[all[outer].record].virtual_bases.iter();
        heirs.any(|index| index == outer)
            || shared.any(|base| Some(base.record) == all[inner].virtual_base)
    }

    /// Whether a name of the base `hider` hides that of the base `hidden` on every way to it.
    pub(in crate::sema) fn dominates(
        &self,
        record: RecordId,
        hider: Option<RecordId>,
        hidden: Option<RecordId>,
    ) -> bool {
        let (Some(hider), Some(hidden)) = (hider, hidden) else {
            return false;
        };
        let mut all = self.subobjects_in_order(record);
        all.retain(|own| own.record == hidden);
        all.len() == 1 && self.derives_from(hider, hidden)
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

    /// Finds a base in a derived class. It must be there just once.
    pub(in crate::sema) fn find_base(
        &mut self,
        derived: RecordId,
        base: RecordId,
        checks_access: bool,
    ) -> Fallible<Subobject> {
        let mut matches = self.subobjects_in_order(derived);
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
        if checks_access && derived != base {
            self.require_access(derived, base, Access::Public, &name, None)?;
        }
        Ok(only)
    }

    /// Returns where a base lies in a derived class. That must be the same in every object.
    pub(in crate::sema) fn base_offset(
        &mut self,
        derived: RecordId,
        base: RecordId,
        checks_access: bool,
    ) -> Fallible<u32> {
        let found = self.find_base(derived, base, checks_access)?;
        if let Some(shared) = found.virtual_base {
            let name = self.unit.types[shared].name.clone();
            return Err(self.error(msg!("cc.virtual-base", name = &*name)));
        }
        Ok(found.offset)
    }

    /// Returns the part of an object that is one of its bases.
    pub(in crate::sema) fn base_part(
        &mut self,
        object: Expr,
        base: RecordId,
        checks_access: bool,
    ) -> Fallible<Expr> {
        let object = self.materialize(object)?;
        let Some(derived) = object.ty.record().filter(|&derived| derived != base) else {
            return Ok(object);
        };
        let found = self.find_base(derived, base, checks_access)?;
        let ty = Type {
            kind: Kind::Record(base),
            ..object.ty
        };
        if found.virtual_base.is_none() || object.is_whole() {
            return Ok(self.part_of(object, found.offset, ty));
        }
        let category = object.category;
        let address = self.address_of(object);
        let target = self.unit.types.pointer(ty);
        let pointer = self.pointer_to_base(address, derived, found, target)?;
        Ok(self.make(ExprKind::Dereference(pointer), ty, category))
    }

    /// Moves a pointer, which may be null, to a base of its class.
    pub(in crate::sema) fn pointer_to_base(
        &mut self,
        mut pointer: Expr,
        derived: RecordId,
        base: Subobject,
        target: Type,
    ) -> Fallible<Expr> {
        if let Some(shared) = base.virtual_base {
            let wanted = self.type_info_pointer(Kind::Record(shared).into())?;
            let untyped = self.void_pointer();
            let object = self.converted(pointer, untyped);
            pointer = self.call_library("__virtual_base", vec![object, wanted])?;
        }
        Ok(
            match base.offset - self[derived].start_of(base.virtual_base) {
                0 => self.converted(pointer, target),
                offset => self.prvalue(ExprKind::Adjust(pointer, offset as i32), target),
            },
        )
    }
}
