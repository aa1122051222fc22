//! Virtual functions: what overrides what, and the tables that objects point to.
//!
//! ```text
//! | offset to the whole object | its type_info | function, adjustment of `this` | … |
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
use std::rc::Rc;

const HEADER_BYTES: u32 = 16;
const ENTRY_BYTES: u32 = 16;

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
        if let Some(primary) = self[record]
            .bases
            .iter()
            .find(|base| self[base.record].is_polymorphic)
        {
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
            if self.base_offset(derived, base, false)? != 0 {
                return Err(self.unsupported("covariant-result"));
            }
            return Ok(());
        }
        Err(self.error(msg!("cc.bad-return", name, wanted = self.spell(theirs))))
    }

    /// Finds the function that a call of `slot` on subobject `index` runs, and the offset of the
    /// class that has it.
    fn final_overrider(
        &mut self,
        all: &[Subobject],
        index: usize,
        slot: CallableId,
    ) -> Fallible<(CallableId, u32)> {
        let mut found = (slot, all[index].offset);
        let mut next = Some(index);
        while let Some(own) = next.map(|index| all[index]) {
            for method in self[own.record].virtuals.clone() {
                if self.overrides(method, slot)? {
                    found = (method, own.offset);
                }
            }
            next = own.heir;
        }
        Ok(found)
    }

    /// Of the subobjects that share a pointer to a table, the last is the base of all the others.
    fn innermost_sharer(&self, all: &[Subobject], offset: u32, slot: usize) -> Option<usize> {
        all.iter()
            .rposition(|own| own.offset == offset && self[own.record].slots.len() > slot)
    }

    /// Lists, for each table of a class, its offset and the functions in it with their offsets.
    fn table_entries(&mut self, record: RecordId) -> Fallible<Vec<(u32, Vec<(CallableId, u32)>)>> {
        let all = self.subobjects(record);
        let mut tables: Vec<(u32, Vec<(CallableId, u32)>)> = Vec::new();
        for own in &all {
            if !self[own.record].is_polymorphic
                || tables.iter().any(|(offset, _)| *offset == own.offset)
            {
                continue;
            }
            let mut entries = Vec::new();
            for (number, slot) in self[own.record].slots.clone().into_iter().enumerate() {
                let index = self
                    .innermost_sharer(&all, own.offset, number)
                    .unwrap_or_default();
                entries.push(self.final_overrider(&all, index, slot)?);
            }
            tables.push((own.offset, entries));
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
        let tables = self.table_entries(record)?;
        let mut methods = tables
            .into_iter()
            .flat_map(|(_, entries)| entries)
            .map(|(method, _)| method);
        Ok(methods.find(|&method| matches!(self[method].written.body, Body::Pure)))
    }

    fn tables(&mut self, record: RecordId) -> Fallible<Rc<[(u32, GlobalId)]>> {
        if let Some(tables) = &self[record].tables {
            return Ok(tables.clone());
        }
        let type_info = self.type_info(Kind::Record(record).into())?;
        let mut tables = Vec::new();
        for (offset, entries) in self.table_entries(record)? {
            let mut contents = Contents::default();
            contents.push_number(-i64::from(offset));
            contents.push_pointer(Target::Global(type_info));
            for (method, own_offset) in entries {
                let function = match self[method].written.body {
                    Body::Pure | Body::Deleted => self.library_function("__pure_virtual")?,
                    _ => self.require_function(method)?,
                };
                contents.push_pointer(Target::Function(function));
                contents.push_number(i64::from(own_offset) - i64::from(offset));
            }
            tables.push((offset, self.constant_global(contents, None)));
        }
        let tables: Rc<[_]> = tables.into();
        self[record].tables = Some(tables.clone());
        Ok(tables)
    }

    /// Makes an object one of its own class, as each constructor and destructor does.
    pub(in crate::sema) fn point_to_tables(
        &mut self,
        object: &Expr,
        record: RecordId,
    ) -> Fallible<()> {
        if !self[record].is_polymorphic || self.body.is_unevaluated {
            return Ok(());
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

    pub(in crate::sema) fn push_pointer(&mut self, target: Target) {
        self.pointers.push(Relocation {
            at: self.bytes.len() as u32,
            target,
            offset: 0,
        });
        self.push_number(0);
    }
}
