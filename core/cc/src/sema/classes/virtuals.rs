//! Virtual functions: what overrides what, and the tables that objects point to.
//!
//! ```text
//! | offset to the whole object | its type_info | its stage | function, adjustment of `this` | … |
//! ```

use super::hierarchy::Subobject;
use crate::ast::{Body, DESTRUCTOR};
use crate::problems::Fallible;
use crate::sema::Sema;
use crate::sema::functions::CallableId;
use crate::sema::names::Entity;
use crate::tree::{Contents, Expr, GlobalId, Relocation, Target};
use crate::types::{Kind, RecordId};
use lockstep_protocol::msg;
use std::cmp::Reverse;
use std::rc::Rc;

const HEADER_BYTES: u32 = 24;
const ENTRY_BYTES: u32 = 16;

#[derive(Clone, Copy)]
struct Overrider {
    method: CallableId,
    /// The index of the subobject whose class declares it.
    subobject: usize,
}

struct Table {
    /// Where the pointer to it lies.
    offset: u32,
    entries: Vec<Overrider>,
}

impl Sema<'_> {
    /// Works out which of a class's methods are virtual, and gives each its entry.
    pub(super) fn assign_slots(&mut self, record: RecordId) -> Fallible<()> {
        let mut inherited = Vec::new();
        for base in self.subobjects(record).into_iter().skip(1) {
            inherited.extend(self[base.record].virtuals.iter().copied());
        }
        if inherited.iter().any(|&own| self[own].name() == DESTRUCTOR) {
            self.declare_implicit_members(record)?;
            self.check_inherited_delete(record)?;
        }
        if let Some(primary) = self[record].primary {
            self[record].slots = self[primary.record].slots.clone();
        }
        for method in self.own_methods(record, &inherited) {
            let pos = self[method].written.path.pos;
            self.at(pos, |this| this.assign_slot(record, method, &inherited))?;
        }
        Ok(())
    }

    /// `delete` uses the `operator delete` of the pointer's class, which must be the whole object's.
    fn check_inherited_delete(&mut self, record: RecordId) -> Fallible<()> {
        let Some(own) = self.find_member(record, "operator delete")? else {
            return Ok(());
        };
        for base in self[record].bases.clone() {
            let theirs = self.find_member(base.record, "operator delete")?;
            if self[base.record].is_polymorphic
                && theirs.and_then(|found| found.declaring) != own.declaring
            {
                return Err(self.unsupported("class-allocator"));
            }
        }
        Ok(())
    }

    /// Lists the methods that may be virtual, in the order of their declarations.
    fn own_methods(&self, record: RecordId, inherited: &[CallableId]) -> Vec<CallableId> {
        let mut methods = Vec::new();
        for entry in self[self[record].scope].names.values() {
            let Entity::Functions(all) = &entry.entity else {
                continue;
            };
            for overload in all.iter() {
                let callable = &self[overload.callable];
                let specifiers = &callable.written.specifiers;
                let is_marked =
                    specifiers.is_virtual || specifiers.is_override || specifiers.is_final;
                let is_namesake = inherited
                    .iter()
                    .any(|&own| self[own].name() == callable.name());
                if callable.owner == Some(record)
                    && callable.template.is_none()
                    && (is_marked || is_namesake)
                {
                    methods.push(overload.callable);
                }
            }
        }
        methods.sort_unstable();
        methods
    }

    fn assign_slot(
        &mut self,
        record: RecordId,
        method: CallableId,
        inherited: &[CallableId],
    ) -> Fallible<()> {
        let name = self.shown_name(method);
        let mut overrides_any = false;
        for &earlier in inherited {
            if self.overrides(method, earlier)? {
                self.check_override(method, earlier)?;
                overrides_any = true;
            }
        }
        let specifiers = &self[method].written.specifiers;
        if !overrides_any
            && (specifiers.is_override || specifiers.is_final && !specifiers.is_virtual)
        {
            return Err(self.error(msg!("cc.overrides-nothing", name)));
        }
        if !overrides_any && !specifiers.is_virtual {
            return Ok(());
        }
        let mut slot = 0;
        while let Some(&earlier) = self[record].slots.get(slot)
            && !self.overrides(method, earlier)?
        {
            slot += 1;
        }
        if slot == self[record].slots.len() {
            self[record].slots.push(method);
        }
        self[record].virtuals.push(method);
        self[method].table_offset = Some(HEADER_BYTES + ENTRY_BYTES * slot as u32);
        Ok(())
    }

    fn overrides(&mut self, method: CallableId, earlier: CallableId) -> Fallible<bool> {
        if self[method].name() != self[earlier].name() {
            return Ok(false);
        }
        self.has_same_parameters(method, earlier)
    }

    fn check_override(&mut self, method: CallableId, earlier: CallableId) -> Fallible<()> {
        let name = self.shown_name(method);
        if self[earlier].written.specifiers.is_final {
            return Err(self.error(msg!("cc.overrides-final", name)));
        }
        let is_promised = self[earlier].written.parameters.noexcept.is_some();
        if is_promised
            && !self[method].in_library()
            && self[method].name() != DESTRUCTOR
            && self.is_noexcept(earlier)?
            && !self.is_noexcept(method)?
        {
            return Err(self.error(msg!("cc.overrides-noexcept", name)));
        }
        let ours = self.signature(method)?.result;
        let theirs = self.signature(earlier)?.result;
        if ours == theirs {
            return Ok(());
        }
        if let (Kind::Pointer(derived), Kind::Pointer(base))
        | (Kind::Reference(derived, _), Kind::Reference(base, _)) = (ours.kind, theirs.kind)
            && self
                .distance(self.unit.types[derived], self.unit.types[base])?
                .is_some()
            && let (Some(derived), Some(base)) = (
                self.unit.types[derived].record(),
                self.unit.types[base].record(),
            )
        {
            let found = self.find_base(derived, base, false)?;
            if found.offset != 0 || found.virtual_base.is_some() {
                return Err(self.unsupported("covariant-result"));
            }
            return Ok(());
        }
        Err(self.error(msg!("cc.bad-return", name, wanted = self.spell(theirs))))
    }

    /// Finds the function that a call of `slot` on subobject `index` runs.
    fn final_overrider(
        &mut self,
        all: &[Subobject],
        index: usize,
        slot: CallableId,
    ) -> Fallible<Overrider> {
        let mut candidates = Vec::new();
        for (subobject, own) in all.iter().enumerate() {
            if !self.contains(all, subobject, index) {
                continue;
            }
            for method in self[own.record].virtuals.clone() {
                if self.overrides(method, slot)? {
                    candidates.push(Overrider { method, subobject });
                }
            }
        }
        let is_final = |own: &&Overrider| {
            let mut others = candidates.iter();
            others.all(|other| self.contains(all, own.subobject, other.subobject))
        };
        if let Some(&found) = candidates.iter().find(is_final) {
            return Ok(found);
        }
        let class = self.unit.types[all[0].record].name.clone();
        let name = self.shown_name(slot);
        Err(self.error(msg!("cc.no-final-overrider", class = &*class, name)))
    }

    /// Follows a subobject's primary bases to the last one whose table has the entry `number`.
    fn introducer(&self, all: &[Subobject], mut index: usize, number: usize) -> usize {
        while let Some(primary) = self[all[index].record].primary
            && self[primary.record].slots.len() > number
        {
            let heir = (!primary.is_virtual).then_some(index);
            let is_it = |own: &Subobject| own.record == primary.record && own.heir == heir;
            match all.iter().position(is_it) {
                Some(inner) => index = inner,
                None => break,
            }
        }
        index
    }

    /// Lists the tables of an object with these subobjects. Of those that share a pointer, the one
    /// with the longest table has the others as bases.
    fn table_entries(&mut self, all: &[Subobject]) -> Fallible<Vec<Table>> {
        let mut owners: Vec<usize> = (0..all.len()).collect();
        owners.retain(|&index| self[all[index].record].has_table());
        owners.sort_by_key(|&index| {
            (
                all[index].offset,
                Reverse(self[all[index].record].slots.len()),
            )
        });
        owners.dedup_by_key(|index| all[*index].offset);
        let mut tables = Vec::new();
        for owner in owners {
            let mut entries = Vec::new();
            for (number, slot) in self[all[owner].record]
                .slots
                .clone()
                .into_iter()
                .enumerate()
            {
                let index = self.introducer(all, owner, number);
                entries.push(self.final_overrider(all, index, slot)?);
            }
            let offset = all[owner].offset;
            tables.push(Table { offset, entries });
        }
        Ok(tables)
    }

    /// Finds a function that makes the class abstract.
    pub(in crate::sema) fn pure_function(
        &mut self,
        record: RecordId,
    ) -> Fallible<Option<CallableId>> {
        if !self[record].is_polymorphic {
            return Ok(None);
        }
        let tables = self.table_entries(&self.subobjects(record))?;
        let entries = tables.into_iter().flat_map(|table| table.entries);
        let mut methods = entries.map(|entry| entry.method);
        Ok(methods.find(|&method| matches!(self[method].written.body, Body::Pure)))
    }

    /// Makes the tables of the first of these subobjects. Returns each with its pointer's offset.
    pub(super) fn make_tables(
        &mut self,
        all: &[Subobject],
        stage: Option<GlobalId>,
    ) -> Fallible<Rc<[(u32, GlobalId)]>> {
        let type_info = self.type_info(Kind::Record(all[0].record).into())?;
        let mut tables = Vec::new();
        for Table { offset, entries } in self.table_entries(all)? {
            let distance_to = |index: usize| i64::from(all[index].offset) - i64::from(offset);
            let mut contents = Contents::default();
            contents.push_number(distance_to(0));
            contents.push_pointer(Target::Global(type_info));
            contents.push_global(stage);
            for Overrider { method, subobject } in entries {
                let function = match self[method].written.body {
                    Body::Pure | Body::Deleted => self.library_function("__pure_virtual")?,
                    _ => self.require_function(method)?,
                };
                contents.push_pointer(Target::Function(function));
                contents.push_number(distance_to(subobject));
            }
            tables.push((offset, self.constant_global(contents, None)));
        }
        Ok(tables.into())
    }

    fn tables(&mut self, record: RecordId) -> Fallible<Rc<[(u32, GlobalId)]>> {
        if let Some(tables) = &self[record].tables {
            return Ok(tables.clone());
        }
        let tables = self.make_tables(&self.subobjects(record), None)?;
        self[record].tables = Some(tables.clone());
        Ok(tables)
    }

    /// Makes an object one of its own class, as each constructor and destructor does.
    pub(in crate::sema) fn point_to_tables(
        &mut self,
        object: &Expr,
        record: RecordId,
    ) -> Fallible<()> {
        if !self[record].has_table() || self.body.is_unevaluated {
            return Ok(());
        }
        if let Some(stage) = self.body.stage.clone() {
            let entry = self.enter_stage(object.clone(), stage)?;
            return self.emit_discarded(entry);
        }
        for &(offset, table) in self.tables(record)?.iter() {
            let table = self.global_place(table);
            let pointer = self.read(table);
            let place = self.part_of(object.clone(), offset, pointer.ty);
            self.emit_initialization(place, pointer);
        }
        Ok(())
    }
}

impl Contents {
    pub(in crate::sema) fn push_number(&mut self, value: i64) {
        self.bytes.extend(value.to_le_bytes());
    }

    pub(in crate::sema) fn push_global(&mut self, global: Option<GlobalId>) {
        match global {
            Some(global) => self.push_pointer(Target::Global(global)),
            None => self.push_number(0),
        }
    }

    pub(in crate::sema) fn push_pointer(&mut self, target: Target) {
        self.pointers.push(Relocation {
            at: self.bytes.len() as u32,
            target,
            offset: 0,
        });
        self.push_number(0);
    }
}
