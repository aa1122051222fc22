//! The types of the user's variables, for the debugger. Those of all the files get one numbering.

use super::shapes::all_fields;
use crate::ir::debug::{Bits, DataType, Enumerator, Field, Layout, TypeId};
use crate::tree::Unit;
use crate::types::{Argument, Basic, Kind, RecordId, Type, Types};
use rustc_hash::FxHashMap;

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

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct UnitType {
    unit: usize,
    ty: Type,
}

pub struct NumberedTypes {
    in_order: Vec<UnitType>,
    ids: FxHashMap<UnitType, TypeId>,
}

impl Default for NumberedTypes {
    fn default() -> Self {
        let mut types = Self {
            in_order: Vec::new(),
            ids: FxHashMap::default(),
        };
        for basic in FIRST_TYPES {
            types.id(0, basic.into());
        }
        types
    }
}

impl NumberedTypes {
    pub fn id(&mut self, unit: usize, ty: Type) -> TypeId {
        // A built-in type is the same in every unit.
        let unit = if matches!(ty.kind, Kind::Basic(_)) {
            0
        } else {
            unit
        };
        let key = UnitType { unit, ty };
        *self.ids.entry(key).or_insert_with(|| {
            self.in_order.push(key);
            TypeId(self.in_order.len() as u32 - 1)
        })
    }

    /// Describes every type that has a number. That numbers the types that they are made of.
    pub fn describe(&mut self, units: &[Unit]) -> Vec<DataType> {
        let mut described = Vec::new();
        while let Some(&UnitType { unit, ty }) = self.in_order.get(described.len()) {
            let types = &units[unit].types;
            let size = types
                .size(ty)
                .filter(|&size| size > 0 || ty.record().is_some());
            let layout = Describer {
                numbered: self,
                unit,
                types,
            }
            .layout(ty);
            described.push(DataType {
                name: types.spell(ty),
                size,
                layout,
            });
        }
        described
    }
}

struct Describer<'a> {
    numbered: &'a mut NumberedTypes,
    unit: usize,
    types: &'a Types,
}

impl Describer<'_> {
    fn id(&mut self, ty: Type) -> TypeId {
        self.numbered.id(self.unit, ty)
    }

    fn layout(&mut self, ty: Type) -> Layout {
        match ty.kind {
            Kind::Basic(Basic::Void | Basic::Int128 | Basic::UInt128) => Layout::Opaque,
            Kind::Basic(Basic::LongDouble) => Layout::Extended,
            Kind::Basic(Basic::Bool) => Layout::Bool,
            Kind::Basic(Basic::Char) => Layout::Char,
            Kind::Basic(basic) => Layout::Number(basic.scalar()),
            Kind::Enum { id, underlying, .. } => {
                let written = self.types[id].enumerators.iter().cloned();
                let enumerators = written.map(|(name, value)| Enumerator { name, value });
                Layout::Enum(underlying.scalar(), enumerators.collect())
            }
            Kind::Pointer(to) => Layout::Pointer(self.id(self.types[to])),
            Kind::Reference(to, _) => Layout::Reference(self.id(self.types[to])),
            Kind::Array(element, _) => Layout::Array(self.id(self.types[element])),
            Kind::Record(record) if self.types[record].is_complete => self.record_layout(record),
            _ => Layout::Opaque,
        }
    }

    fn record_layout(&mut self, id: RecordId) -> Layout {
        let is_librarys = self.types[id].pos.in_library();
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
        let first = all_fields(self.types, id, 1).pop()?;
        if &*first.name == "__lanes" {
            return Some(Layout::Lanes(self.types.innermost(first.ty).scalar()?));
        }
        let record = &self.types[id];
        let holds_bools = matches!(record.arguments.as_deref(), Some([Argument::Type(ty), ..]) if ty.is(Basic::Bool));
        match &*record.name {
            // Its elements are bits, which the debugger cannot read.
            "vector" if holds_bools => None,
            "array" => Some(self.layout(first.ty)),
            "vector" | "initializer_list" => {
                let element = self.types.pointee(first.ty)?;
                Some(Layout::Sequence(self.id(element)))
            }
            "string" | "basic_string" => Some(Layout::Text(self.id(Basic::Char.into()))),
            _ => None,
        }
    }

    /// The members of an anonymous struct or union count as those of the record around it.
    fn add_fields(&mut self, id: RecordId, start: u32, fields: &mut Vec<Field>) {
        for field in all_fields(self.types, id, usize::MAX) {
            let offset = start + field.offset;
            if !field.name.is_empty() {
                let bits = field
                    .bits
                    .zip(field.ty.scalar())
                    .map(|(bits, scalar)| Bits {
                        shift: bits.shift.into(),
                        width: bits.width.into(),
                        scalar,
                    });
                fields.push(Field {
                    name: field.name,
                    offset,
                    ty: self.id(field.ty),
                    bits,
                });
            } else if let Some(anonymous) = field.ty.record() {
                self.add_fields(anonymous, offset, fields);
            }
        }
    }
}
