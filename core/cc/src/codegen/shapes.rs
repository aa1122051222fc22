//! Types as the shapes by which the page shows values.

use crate::ir::{Element, Member, Shape};
use crate::tree::LocalId;
use crate::types::{Field, Kind, Length, RecordId, Type, Types};

/// How many levels of structs and pointers a shape has.
const LEVELS: u32 = 3;
const MOST_MEMBERS: usize = 12;
/// The members of bases that are further up than this are not shown.
const GENERATIONS: u32 = 12;

pub fn shape(types: &Types, ty: Type) -> Shape {
    shape_within(types, ty, LEVELS)
}

fn shape_within(types: &Types, ty: Type, room: u32) -> Shape {
    match ty.kind {
        Kind::Pointer(_) | Kind::Reference(..) if room == 0 => Shape::Pointer(None),
        Kind::Pointer(to) | Kind::Reference(to, _) => {
            Shape::Pointer(shape_within(types, types[to], room - 1).element())
        }
        Kind::Array(element, length) => {
            let count = if let Length::Known(count) = length {
                count
            } else {
                0
            };
            Shape::Array(Box::new(shape_within(types, types[element], room)), count)
        }
        Kind::Record(record) if room > 0 => {
            let member = |field: Field| Member {
                shape: match field.bits {
                    Some(_) => Shape::Opaque,
                    None => shape_within(types, field.ty, room - 1),
                },
                name: field.name,
                offset: field.offset,
            };
            let fields = all_fields(types, record, MOST_MEMBERS);
            Shape::Record(fields.into_iter().map(member).collect())
        }
        _ => ty.scalar().map_or(Shape::Opaque, Shape::Scalar),
    }
}

/// Returns up to `most` of a record's fields, with those of its bases first.
pub fn all_fields(types: &Types, record: RecordId, most: usize) -> Vec<Field> {
    let mut collector = FieldCollector {
        types,
        most,
        fields: Vec::new(),
    };
    collector.add(record, 0, GENERATIONS);
    collector.fields
}

struct FieldCollector<'a> {
    types: &'a Types,
    most: usize,
    fields: Vec<Field>,
}

impl FieldCollector<'_> {
    fn add(&mut self, id: RecordId, start: u32, generations: u32) {
        let record = &self.types[id];
        for base in &record.bases {
            if generations > 0 && self.fields.len() < self.most {
                self.add(base.record, start + base.offset, generations - 1);
            }
        }
        for field in record.fields.iter().take(self.most - self.fields.len()) {
            self.fields.push(Field {
                offset: start + field.offset,
                ..field.clone()
            });
        }
    }
}

/// Describes the struct or the row that a pointer leads to, or that a variable-length array is made
/// of. The locals hold the sizes of the variable-length rows around it, outermost first.
pub fn fixed_element(types: &Types, ty: Type) -> Option<(Element, Vec<LocalId>)> {
    let (Kind::Pointer(element) | Kind::Array(element, Length::Variable(_))) = ty.kind else {
        return None;
    };
    let mut fixed = types[element];
    if fixed.scalar().is_some() {
        return None;
    }
    let mut rows = Vec::new();
    while let Kind::Array(inner, Length::Variable(size)) = fixed.kind {
        rows.push(size);
        fixed = types[inner];
    }
    let size = match fixed.record() {
        Some(record) if types[record].pos.in_library() => return None,
        Some(record) => types[record].size,
        None => shape(types, fixed).size()?,
    };
    if size == 0 {
        return None;
    }
    let element = Element {
        shape: shape_within(types, fixed, LEVELS - 1),
        size,
        row_sizes: Vec::new(),
    };
    Some((element, rows))
}
