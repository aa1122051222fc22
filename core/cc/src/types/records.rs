//! The layout of structs, classes, unions and enums, and the sizes of all types.

use super::{Argument, EnumId, Kind, Length, RecordId, Type, Types};
use crate::lexer::Name;
use crate::problems::Pos;
use std::ops::{Index, IndexMut};
use std::rc::Rc;

/// The name of every lambda's class.
pub const CLOSURE: &str = "(lambda)";

#[derive(Default)]
pub struct Record {
    pub name: Name,
    /// The namespaces and classes around it, as in `a::b::`.
    pub prefix: String,
    /// Those of its template, if it is an instance of one.
    pub arguments: Option<Rc<[Argument]>>,
    pub pos: Pos,
    pub is_union: bool,
    pub is_complete: bool,
    pub size: u32,
    pub align: u32,
    pub bases: Vec<BaseClass>,
    pub fields: Vec<Field>,
}

#[derive(Clone, Copy)]
pub struct BaseClass {
    pub record: RecordId,
    pub offset: u32,
}

#[derive(Clone)]
pub struct Field {
    /// It is empty for an anonymous struct or union.
    pub name: Name,
    pub ty: Type,
    pub offset: u32,
    pub bits: Option<BitField>,
}

/// Where a bit-field lies in the unsigned integer at its offset.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct BitField {
    /// The size of that integer in bytes: the least of 1, 2, 4 and 8 that holds the field.
    pub unit: u8,
    pub shift: u8,
    pub width: u8,
}

pub struct Enum {
    pub name: Name,
    /// See [`Record::prefix`].
    pub prefix: String,
    pub enumerators: Vec<(Name, i64)>,
}

impl Index<RecordId> for Types {
    type Output = Record;

    fn index(&self, id: RecordId) -> &Record {
        &self.records[id.0 as usize]
    }
}

impl IndexMut<RecordId> for Types {
    fn index_mut(&mut self, id: RecordId) -> &mut Record {
        &mut self.records[id.0 as usize]
    }
}

impl Index<EnumId> for Types {
    type Output = Enum;

    fn index(&self, id: EnumId) -> &Enum {
        &self.enums[id.0 as usize]
    }
}

impl Types {
    /// Returns `None` if the type is incomplete, or if only a run shows its size.
    pub fn size(&self, ty: Type) -> Option<u32> {
        match ty.kind {
            Kind::Array(element, Length::Known(count)) => {
                self.size(self[element])?.checked_mul(count)
            }
            Kind::Record(record) if self[record].is_complete => Some(self[record].size),
            _ if ty.wide().is_some() => Some(16),
            // Only the first half is used, but it has the size that gcc gives it.
            Kind::MemberPointer(_, member) if self.signature(self[member]).is_some() => Some(16),
            _ => Some(ty.scalar()?.size()),
        }
    }

    pub fn align(&self, ty: Type) -> u32 {
        let ty = self.innermost(ty);
        match ty.kind {
            Kind::Record(record) => self[record].align.max(1),
            _ if ty.wide().is_some() => 16,
            _ => ty.scalar().map_or(1, |scalar| scalar.size()),
        }
    }
}
