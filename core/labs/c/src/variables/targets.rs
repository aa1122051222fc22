//! What a pointer leads to, and how much of it there is.

use super::datum::{Datum, Elements, Reader};
use lockstep_cc::ir::debug::{Field, Layout, TypeId};
use lockstep_cc::ir::{FunctionId, Home, Name, Scalar};
use lockstep_vm::fault::Misuse;
use lockstep_vm::memory::{ANY_RIGHT, Kind, Origin, offset_of};
use std::mem::discriminant;

pub enum Target {
    Null,
    Function(Name),
    /// Memory that this line freed. The line is 0 for a local whose function has returned.
    Freed(u32),
    /// Memory that was freed too long ago to say where.
    Forgotten,
    /// These bits name no object.
    Wild(u64),
    /// It has strayed from its object, or is just past the end.
    Outside,
    Live {
        /// What the program calls the place, as in `grid[2][0]`, if it was declared.
        name: Option<String>,
        kind: Kind,
        /// `None` if the type says nothing of them, as `void` does.
        elements: Option<Elements>,
    },
}

/// The part of a declared variable that a pointer leads to.
struct Part {
    name: String,
    /// The bytes from there to the end of the array, or of the member, that it is in.
    room: u32,
}

impl<'a> Reader<'a> {
    /// Returns `None` if the datum is not a pointer that has been set.
    pub fn target(&self, datum: &Datum) -> Option<Target> {
        let Layout::Pointer(pointee) = *self.layout(datum.ty) else {
            return None;
        };
        let pointer = self.read(datum, Scalar::U64)?;
        if pointer == 0 {
            return Some(Target::Null);
        }
        if let Some(id) = FunctionId::at(pointer)
            && let Some(function) = self.program.functions.get(id.index())
        {
            return Some(Target::Function(function.name.clone()));
        }
        let access = self.memory.access_at(pointer, 0, 1, false);
        let object = match (
            self.memory.check(&access, ANY_RIGHT, self.lane),
            access.object,
        ) {
            (Ok(_), Some(object)) => object,
            (Err(Misuse::Freed), Some(object)) => return Some(Target::Freed(object.freed?)),
            (Err(Misuse::Freed), None) => return Some(Target::Forgotten),
            (_, Some(_)) => return Some(Target::Outside),
            (_, None) => return Some(Target::Wild(pointer)),
        };

        let offset = offset_of(pointer) as u32;
        let part = self.declared(object.origin).map(|(name, ty)| {
            let whole = Part {
                name: name.to_string(),
                room: object.size - offset,
            };
            self.narrow(whole, ty, offset, pointee)
        });
        let room = part.as_ref().map_or(object.size - offset, |part| part.room);
        let mut elements = None;
        if let Some(first) = self.first_element(datum, pointee, self.at(pointer))
            && !matches!(self.layout(pointee), Layout::Opaque)
            && first.size <= object.size - offset
        {
            let count = if self.is_open_ended(pointee) {
                1
            } else {
                (room / first.size).max(1)
            };
            elements = Some(Elements { first, count });
        }
        Some(Target::Live {
            name: part.map(|part| part.name),
            kind: object.kind,
            elements,
        })
    }

    /// Whether it is a struct whose last member takes the rest of the object.
    fn is_open_ended(&self, ty: TypeId) -> bool {
        let Layout::Record(fields) = self.layout(ty) else {
            return false;
        };
        fields
            .last()
            .is_some_and(|last| self.program.debug[last.ty].size.is_none())
    }

    fn declared(&self, origin: Origin) -> Option<(&'a Name, TypeId)> {
        match origin {
            Origin::Global(index) => {
                let ty = self.program.debug.global(index)?.ty;
                Some((&self.program.globals[index as usize].name, ty))
            }
            Origin::Slot { function, slot } => {
                let mut variables = self.program.functions[function.index()].variables.iter();
                let variable =
                    variables.find(|own| own.home == Home::Slot(slot) && !own.indirect)?;
                (variable.ty != TypeId::default()).then_some((&variable.name, variable.ty))
            }
            Origin::Call(_) | Origin::Unknown => None,
        }
    }

    /// Goes down into a variable of type `ty` until it meets something like `wanted` at `offset`.
    /// The rows of an array run on into each other, but the members of a struct do not.
    fn narrow(&self, mut part: Part, mut ty: TypeId, mut offset: u32, wanted: TypeId) -> Part {
        while offset > 0 || !self.is_like(ty, wanted) {
            match self.layout(ty) {
                &Layout::Array(element) => {
                    let Some(each @ 1..) = self.program.debug[element].size else {
                        // The rows' length is unknown here, so the place cannot be spelled.
                        if offset > 0 {
                            part.name += "[…]";
                        }
                        break;
                    };
                    part.name += &format!("[{}]", offset / each);
                    offset %= each;
                    ty = element;
                }
                Layout::Record(fields) => {
                    let Some(field) = self.member_at(fields, offset, wanted) else {
                        break;
                    };
                    part.name += &format!(".{}", field.name);
                    offset -= field.offset;
                    ty = field.ty;
                    if let Some(size) = self.program.debug[ty].size {
                        part.room = size - offset;
                    }
                }
                _ => break,
            }
        }
        part
    }

    fn is_like(&self, ty: TypeId, wanted: TypeId) -> bool {
        let [own, wanted] = [ty, wanted].map(|id| &self.program.debug[id]);
        let is_same_kind = discriminant(&own.layout) == discriminant(&wanted.layout);
        matches!(wanted.layout, Layout::Opaque)
            && wanted.size.is_none_or(|size| Some(size) == own.size)
            || is_same_kind && own.size == wanted.size
    }

    /// The member that holds all of a `wanted` at `offset`.
    fn member_at(&self, fields: &'a [Field], offset: u32, wanted: TypeId) -> Option<&'a Field> {
        let needed = self.program.debug[wanted].size.unwrap_or(1);
        fields.iter().find(|field| {
            let size = self.program.debug[field.ty].size.unwrap_or(u32::MAX);
            field.bits.is_none()
                && field.offset <= offset
                && (offset - field.offset).saturating_add(needed) <= size
        })
    }
}
