//! The types of the user's variables, for a debugger.
//!
//! A type is only numbered when a variable is declared. It is described at the end, by when every
//! struct that it points to is as complete as it will be.

use super::Compiler;
use super::records::State;
use super::scopes::{Entity, ScopeId};
use crate::ir::debug::{DataType, DeclaredGlobal, Enumerator, Field, Layout, TypeId};
use crate::types::{Basic, Kind, Length, RecordId, Type};
use std::collections::BTreeMap;

/// The types that [`TypeId::of`] relies on.
const FIRST_TYPES: [Basic; 11] = [
    Basic::Void,
    Basic::SChar,
    Basic::UChar,
    Basic::Short,
    Basic::UShort,
    Basic::Int,
    Basic::UInt,
    Basic::Float,
    Basic::Long,
    Basic::ULong,
    Basic::Double,
];

pub struct NumberedTypes {
    in_order: Vec<Type>,
    ids: BTreeMap<Type, TypeId>,
}

impl Default for NumberedTypes {
    fn default() -> Self {
        let mut types = Self {
            in_order: Vec::new(),
            ids: BTreeMap::new(),
        };
        for basic in FIRST_TYPES {
            types.id(basic.into());
        }
        types
    }
}

impl NumberedTypes {
    pub fn id(&mut self, ty: Type) -> TypeId {
        *self.ids.entry(ty).or_insert_with(|| {
            self.in_order.push(ty);
            TypeId(self.in_order.len() as u32 - 1)
        })
    }
}

impl Compiler<'_> {
    /// The library's own variables are never shown, so they are given `void`.
    pub(super) fn debug_type(&mut self, ty: Type) -> TypeId {
        if self.pos.in_library() {
            return TypeId::default();
        }
        self.numbered_types.id(ty)
    }

    /// Notes a global, in place of any earlier declaration of it.
    pub(super) fn note_global(&mut self, index: u32, ty: Type, in_function: bool) {
        if self.pos.in_library() {
            return;
        }
        let declared = DeclaredGlobal {
            index,
            ty: self.debug_type(ty),
            function: in_function.then_some(self.body.id),
        };
        let globals = &mut self.program.debug.globals;
        match globals.binary_search_by_key(&index, |own| own.index) {
            Ok(position) => globals[position] = declared,
            Err(position) => globals.insert(position, declared),
        }
    }

    pub(super) fn finish_debug_info(&mut self) {
        // Describing a type numbers those that it is made of.
        let mut types: Vec<DataType> = Vec::new();
        while let Some(&ty) = self.numbered_types.in_order.get(types.len()) {
            types.push(DataType {
                name: self.spell(ty),
                size: self.fixed_size(ty),
                layout: self.debug_layout(ty),
            });
        }
        let debug = &mut self.program.debug;
        debug.types = types;
        debug.thread_private.clone_from(&self.thread_private);
        debug.mentions.sort_by_key(|mention| mention.pos);
    }

    fn fixed_size(&self, ty: Type) -> Option<u32> {
        match ty.kind {
            Kind::Array(element, Length::Known(count @ 1..)) => {
                self.fixed_size(self.types[element])?.checked_mul(count)
            }
            Kind::Record(record) => {
                let record = &self.records[record];
                matches!(record.state, State::Complete).then_some(record.size)
            }
            _ => Some(ty.scalar()?.size()),
        }
    }

    fn debug_layout(&mut self, ty: Type) -> Layout {
        match ty.kind {
            Kind::Basic(Basic::Void) => Layout::Opaque,
            Kind::Basic(Basic::Bool) => Layout::Bool,
            Kind::Basic(Basic::Char) => Layout::Char,
            Kind::Basic(basic) => Layout::Number(basic.scalar()),
            Kind::Enum { id, underlying, .. } => {
                Layout::Enum(underlying.scalar(), self.enumerators(id as ScopeId))
            }
            Kind::Pointer(to) => Layout::Pointer(self.numbered_types.id(self.types[to])),
            Kind::Reference(to, _) => Layout::Reference(self.numbered_types.id(self.types[to])),
            Kind::Array(element, _) => Layout::Array(self.numbered_types.id(self.types[element])),
            Kind::Record(record) => self.record_layout(record),
            Kind::Function(_) | Kind::Parameter(_) | Kind::Dependent => Layout::Opaque,
        }
    }

    fn enumerators(&self, scope: ScopeId) -> Vec<Enumerator> {
        let mut enumerators = Vec::new();
        for (name, entity) in &self.scopes[scope].names {
            if let Entity::Constant(_, value) = *entity {
                let name = name.clone();
                enumerators.push(Enumerator { name, value });
            }
        }
        enumerators
    }

    fn record_layout(&mut self, id: RecordId) -> Layout {
        let record = &self.records[id];
        if !matches!(record.state, State::Complete) {
            return Layout::Opaque;
        }
        let is_librarys = record.pos.in_library();
        if is_librarys && let Some(container) = self.container_layout(id) {
            return container;
        }
        let mut fields = Vec::new();
        self.add_fields(id, 0, &mut fields);
        if is_librarys {
            fields.retain(|field| !field.name.starts_with("__"));
            if fields.is_empty() {
                return Layout::Opaque;
            }
        }
        Layout::Record(fields)
    }

    /// The library's containers are shown by their contents, and not by how they keep them.
    fn container_layout(&mut self, id: RecordId) -> Option<Layout> {
        let record = &self.records[id];
        let first = record.members.first()?;
        let ty = first.field.ty;
        if &*first.name == "__lanes" {
            return Some(Layout::Lanes(self.types.innermost(ty).scalar()?));
        }
        match &*record.name {
            "array" => Some(self.debug_layout(ty)),
            "vector" | "initializer_list" => {
                let element = self.types.pointee(ty)?;
                Some(Layout::Sequence(self.numbered_types.id(element)))
            }
            "string" => Some(Layout::Text(self.numbered_types.id(Basic::Char.into()))),
            _ => None,
        }
    }

    /// The members of an anonymous struct or union count as those of the record around it.
    fn add_fields(&mut self, id: RecordId, start: u32, fields: &mut Vec<Field>) {
        for member in self.records[id].members.clone() {
            let offset = start + member.field.offset;
            match member.field.ty.record() {
                Some(anonymous) if member.name.is_empty() => {
                    self.add_fields(anonymous, offset, fields)
                }
                _ => fields.push(Field {
                    name: member.name,
                    offset,
                    ty: self.numbered_types.id(member.field.ty),
                }),
            }
        }
    }
}
