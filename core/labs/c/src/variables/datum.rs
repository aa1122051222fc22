//! A value of the program, and the ways from it to its parts.

use super::targets::Target;
use lockstep_cc::arithmetic::{advance, converted};
use lockstep_cc::ir::debug::{Bits, Field, Layout, TypeId};
use lockstep_cc::ir::{Program, Scalar};
use lockstep_vm::inspect::{Local, Whereabouts};
use lockstep_vm::memory::{ANY_RIGHT, Memory, offset_of};
use std::ops::Range;

/// Where a container of the library's keeps its count, after the pointer to its elements.
const COUNT_OFFSET: u32 = 8;

/// Says what the lanes of a SIMD value are, given how it is declared and its bytes.
type LaneChoice<'a> = Box<dyn Fn(Scalar, &[u8]) -> Scalar + 'a>;

pub struct Reader<'a> {
    pub program: &'a Program,
    pub memory: &'a Memory,
    /// The lane in view. A pointer to a GPU thread's local leads to that lane's own copy.
    pub lane: usize,
    pub lanes: LaneChoice<'a>,
}

#[derive(Clone)]
pub struct Datum {
    pub ty: TypeId,
    pub place: Whereabouts,
    pub size: u32,
    /// The bytes of each variable-length row inside it or behind it, outermost first.
    pub row_sizes: Vec<u32>,
}

/// Values of one type that lie side by side.
#[derive(Clone)]
pub struct Elements {
    pub first: Datum,
    pub count: u32,
}

pub enum Parts<'a> {
    /// The members of this record.
    Members(Datum, &'a [Field]),
    Elements(Elements),
}

impl Datum {
    /// Its like, so many places on. That may lie outside the object.
    pub fn following(&self, places: i64) -> Self {
        Self {
            place: self.place_at(places.saturating_mul(self.size.into())),
            ..self.clone()
        }
    }

    fn place_at(&self, offset: i64) -> Whereabouts {
        match self.place {
            Whereabouts::Memory { pointer, lane } => Whereabouts::Memory {
                pointer: advance(pointer, offset, 1),
                lane,
            },
            Whereabouts::Bits(_) => Whereabouts::Bits(None),
        }
    }
}

impl Elements {
    pub fn at(&self, index: u32) -> Datum {
        self.first.following(index.into())
    }

    /// These elements, as one stretch of memory.
    pub fn slice(&self, indices: Range<u32>) -> Datum {
        Datum {
            size: self.first.size * indices.len() as u32,
            ..self.at(indices.start)
        }
    }
}

impl<'a> Reader<'a> {
    pub fn layout(&self, ty: TypeId) -> &'a Layout {
        &self.program.debug[ty].layout
    }

    /// An array of no stated length goes on to the end of its object.
    pub fn datum(&self, ty: TypeId, place: Whereabouts) -> Datum {
        let size = self.program.debug[ty]
            .size
            .or_else(|| self.room_after(place));
        Datum {
            ty,
            place,
            size: size.unwrap_or(0),
            row_sizes: Vec::new(),
        }
    }

    pub fn at(&self, pointer: u64) -> Whereabouts {
        let lane = self.lane;
        Whereabouts::Memory { pointer, lane }
    }

    pub fn local(&self, local: &Local) -> Datum {
        Datum {
            row_sizes: local.row_sizes.clone(),
            ..self.datum(local.variable.ty, local.place)
        }
    }

    fn room_after(&self, place: Whereabouts) -> Option<u32> {
        let Whereabouts::Memory { pointer, .. } = place else {
            return None;
        };
        let offset = u32::try_from(offset_of(pointer)).ok()?;
        self.memory.object(pointer)?.size.checked_sub(offset)
    }

    pub fn read(&self, datum: &Datum, scalar: Scalar) -> Option<u64> {
        datum.place.read(self.memory, 0, scalar)
    }

    /// Where a datum is in the pages, if all of it lies in a live object.
    pub fn bytes(&self, datum: &Datum) -> Option<Range<u32>> {
        let Whereabouts::Memory { pointer, lane } = datum.place else {
            return None;
        };
        let access = self.memory.access_at(pointer, 0, datum.size.into(), false);
        let start = self.memory.check(&access, ANY_RIGHT, lane).ok()?;
        Some(start..start + datum.size)
    }

    /// A member that is a reference stands for what it refers to.
    pub fn member(&self, record: &Datum, field: &Field) -> Datum {
        let place = record.place_at(field.offset.into());
        if let Some(bits) = field.bits {
            return self.datum(field.ty, Whereabouts::Bits(self.bit_field(place, bits)));
        }
        let Layout::Reference(referent) = *self.layout(field.ty) else {
            return self.datum(field.ty, place);
        };
        match place.read(self.memory, 0, Scalar::U64) {
            Some(pointer) => self.datum(referent, self.at(pointer)),
            None => self.datum(referent, Whereabouts::Bits(None)),
        }
    }

    /// Reads only the bytes that a bit-field is in, since its neighbours may not have been set.
    fn bit_field(&self, unit: Whereabouts, field: Bits) -> Option<u64> {
        let end = field.shift + field.width;
        let mut bits = 0;
        for byte in field.shift / 8..end.div_ceil(8) {
            bits |= unit.read(self.memory, byte, Scalar::U8)? << (8 * byte);
        }
        let top = bits << (64 - end);
        let value = if field.scalar.is_signed() {
            (top as i64 >> (64 - field.width)) as u64
        } else {
            top >> (64 - field.width)
        };
        Some(converted(Scalar::U64, field.scalar, value))
    }

    /// The first element of an array, or of what a pointer leads to, if its size is known.
    pub fn first_element(&self, whole: &Datum, ty: TypeId, place: Whereabouts) -> Option<Datum> {
        let mut row_sizes = whole.row_sizes.clone();
        let size = match self.program.debug[ty].size {
            Some(size) => size,
            None if row_sizes.is_empty() => return None,
            None => row_sizes.remove(0),
        };
        if size == 0 {
            return None;
        }
        Some(Datum {
            ty,
            place,
            size,
            row_sizes,
        })
    }

    /// The elements of an array, a container or a SIMD value.
    pub fn elements(&self, datum: &Datum) -> Option<Elements> {
        let ty = match *self.layout(datum.ty) {
            Layout::Array(element) => element,
            Layout::Lanes(declared) => TypeId::of(self.lane_type(datum, declared)),
            Layout::Sequence(element) | Layout::Text(element) => {
                return self.contents(datum, element);
            }
            _ => return None,
        };
        let first = self.first_element(datum, ty, datum.place_at(0))?;
        let count = datum.size / first.size;
        Some(Elements { first, count })
    }

    fn lane_type(&self, vector: &Datum, declared: Scalar) -> Scalar {
        let byte = |offset| vector.place.read(self.memory, offset, Scalar::U8);
        let bytes: Vec<u8> = (0..vector.size)
            .map(|offset| byte(offset).unwrap_or(0) as u8)
            .collect();
        (self.lanes)(declared, &bytes)
    }

    /// Returns `None` for a container that has not been constructed, or has been destroyed.
    fn contents(&self, container: &Datum, element: TypeId) -> Option<Elements> {
        let pointer = self.read(container, Scalar::U64)?;
        let count = container
            .place
            .read(self.memory, COUNT_OFFSET, Scalar::U64)?;
        let count = u32::try_from(count).ok()?;
        let first = self.first_element(container, element, self.at(pointer))?;
        first.size.checked_mul(count)?;
        let elements = Elements { first, count };
        if count > 0 {
            self.bytes(&elements.slice(0..count))?;
        }
        Some(elements)
    }

    /// What a datum unfolds to. A pointer to one record unfolds straight to its members.
    pub fn parts(&self, datum: &Datum) -> Option<Parts<'a>> {
        let elements = match self.layout(datum.ty) {
            Layout::Record(fields) if fields.is_empty() => return None,
            Layout::Record(fields) => return Some(Parts::Members(datum.clone(), fields)),
            Layout::Pointer(_) => {
                let Target::Live { elements, .. } = self.target(datum)? else {
                    return None;
                };
                let elements = elements?;
                if elements.count == 1
                    && matches!(self.layout(elements.first.ty), Layout::Record(_))
                {
                    return self.parts(&elements.first);
                }
                elements
            }
            _ => self.elements(datum)?,
        };
        if elements.count == 0 {
            return None;
        }
        Some(Parts::Elements(elements))
    }
}

impl Parts<'_> {
    /// The memory that they take.
    pub fn extent(&self) -> Datum {
        match self {
            Self::Members(record, _) => record.clone(),
            Self::Elements(elements) => elements.slice(0..elements.count),
        }
    }
}
