//! Arrays and plain structs from lists, with designators and with inner braces left out.
//!
//! A cursor holds the way from the whole object down to the part that the next item is for (C17
//! 6.7.9). A designator moves it, and an item that does not fit a whole inner aggregate moves it in.

use super::Init;
use crate::problems::{Failed, Fallible};
use crate::sema::Sema;
use crate::sema::classes::Member;
use crate::sema::names::Entity;
use crate::sema::operand::{Designator, List, Operand};
use crate::sema::overloads::Allowed;
use crate::tree::{Expr, ExprKind, Part};
use crate::types::{Basic, BitField, Kind, Length, Type};
use lockstep_protocol::msg;
use std::rc::Rc;

/// An aggregate that the cursor is inside.
struct Level {
    ty: Type,
    offset: u32,
    /// The part that comes next. A class's bases count before its members.
    position: u32,
    /// The parts before this have been given values, or their defaults.
    filled: u32,
}

struct Place {
    ty: Type,
    offset: u32,
    bits: Option<BitField>,
    member: Option<Rc<Member>>,
}

struct Cursor {
    levels: Vec<Level>,
    parts: Vec<Part>,
}

impl Cursor {
    fn enter(&mut self, ty: Type, offset: u32) {
        self.levels.push(Level {
            ty,
            offset,
            position: 0,
            filled: 0,
        });
    }

    fn top(&mut self) -> &mut Level {
        let last = self.levels.len() - 1;
        &mut self.levels[last]
    }
}

impl Sema<'_> {
    /// Returns the value of an array that a string or a compound literal initialises.
    pub(super) fn array_from(&mut self, ty: Type, value: &Expr) -> Fallible<Option<Expr>> {
        let Some((element, length)) = self.unit.types.element(ty) else {
            return Ok(None);
        };
        let ExprKind::Text(bytes) = &value.kind else {
            return Ok(
                (!value.is_place() && self.unit.types.alike(value.ty, ty)).then(|| value.clone())
            );
        };
        if !matches!(
            element.kind,
            Kind::Basic(Basic::Char | Basic::SChar | Basic::UChar)
        ) {
            return Ok(None);
        }
        let size = bytes.len() as u32 + 1;
        let room = if let Length::Known(room) = length {
            room
        } else {
            size
        };
        // C lets the final zero be cut off, and gcc only warns if more is.
        if size > room && !self.is_c() {
            return Err(self.too_many_values(ty));
        }
        let ty = if length == Length::Unknown {
            self.unit.types.array(element, Length::Known(size))
        } else {
            ty
        };
        let value = self.prvalue(
            ExprKind::Copy {
                source: value.clone(),
                size: size.min(room),
            },
            ty,
        );
        self.aggregate(
            ty,
            vec![Part {
                offset: 0,
                bits: None,
                value,
                count: None,
                destructor: None,
            }],
        )
        .map(Some)
    }

    /// An array of unknown length gets its length here.
    pub(super) fn aggregate_from_list(&mut self, mut ty: Type, list: &List) -> Fallible<Expr> {
        if let Some(Operand::Value(only)) = list.only()
            && matches!(only.kind, ExprKind::Text(_))
            && let Some(text) = self.array_from(ty, only)?
        {
            return Ok(text);
        }
        let mut cursor = Cursor {
            levels: Vec::new(),
            parts: Vec::new(),
        };
        cursor.enter(ty, 0);
        for item in &list.items {
            self.at(item.value.pos(), |this| {
                this.follow_designators(&mut cursor, &item.designators)?;
                this.place_item(&mut cursor, &item.value)
            })?;
        }
        while cursor.levels.len() > 1 {
            self.leave_level(&mut cursor)?;
        }
        if let Kind::Array(element, Length::Unknown) = ty.kind {
            ty = self
                .unit
                .types
                .array(self.unit.types[element], Length::Known(cursor.top().filled));
            cursor.top().ty = ty;
        }
        self.fill_defaults(&mut cursor, u32::MAX)?;
        self.aggregate(ty, cursor.parts)
    }

    fn part_count(&self, ty: Type) -> u32 {
        match ty.kind {
            Kind::Array(_, Length::Known(count)) => count,
            Kind::Record(record) => (self[record].bases.len() + self[record].members.len()) as u32,
            _ => u32::MAX,
        }
    }

    fn place_in(&mut self, level: &Level, position: u32) -> Fallible<Place> {
        let mut place = Place {
            ty: level.ty,
            offset: level.offset,
            bits: None,
            member: None,
        };
        match level.ty.kind {
            Kind::Array(element, _) => {
                place.ty = self.unit.types[element];
                // Rows of a variable length have no size yet, and `{0}` needs none.
                let each = if position == 0 {
                    0
                } else {
                    self.size_of(place.ty)?
                };
                place.offset = self.checked_size(
                    u64::from(level.offset) + u64::from(position) * u64::from(each),
                )?;
            }
            Kind::Record(record) => match (position as usize).checked_sub(self[record].bases.len())
            {
                Some(index) => {
                    let member = self[record].members[index].clone();
                    place.ty = member.ty;
                    place.offset += member.offset;
                    place.bits = member.bits;
                    place.member = Some(member);
                }
                None => {
                    let base = self[record].bases[position as usize];
                    place.ty = Kind::Record(base.record).into();
                    place.offset += base.offset;
                }
            },
            _ => return Err(Failed),
        }
        Ok(place)
    }

    fn is_union(&self, ty: Type) -> bool {
        ty.record()
            .is_some_and(|record| self.unit.types[record].is_union)
    }

    /// Moves past the part that has just been given its value. A union has room for only one.
    fn advance(&self, cursor: &mut Cursor) {
        let level = cursor.top();
        level.position = if self.is_union(level.ty) {
            self.part_count(level.ty)
        } else {
            level.position + 1
        };
        level.filled = level.filled.max(level.position);
    }

    fn leave_level(&mut self, cursor: &mut Cursor) -> Fallible<()> {
        self.fill_defaults(cursor, u32::MAX)?;
        cursor.levels.pop();
        self.advance(cursor);
        Ok(())
    }

    fn follow_designators(
        &mut self,
        cursor: &mut Cursor,
        designators: &[Designator],
    ) -> Fallible<()> {
        while !designators.is_empty() && cursor.levels.len() > 1 {
            self.leave_level(cursor)?;
        }
        for (index, designator) in designators.iter().enumerate() {
            if index > 0 {
                self.descend(cursor)?;
            }
            // A member of an anonymous struct is reached through that.
            while !self.move_to(cursor, designator)? {
                self.descend(cursor)?;
            }
        }
        Ok(())
    }

    fn descend(&mut self, cursor: &mut Cursor) -> Fallible<()> {
        let level = cursor.top();
        let place = self.place_in(level, level.position)?;
        cursor.enter(place.ty, place.offset);
        Ok(())
    }

    /// Returns false if it has only reached an anonymous member that holds the one designated.
    fn move_to(&mut self, cursor: &mut Cursor, designator: &Designator) -> Fallible<bool> {
        let ty = cursor.top().ty;
        let (position, has_arrived) = match (designator, ty.kind) {
            (Designator::Element(index), Kind::Array(..)) if *index < self.part_count(ty) => {
                (*index, true)
            }
            (Designator::Element(_), Kind::Array(..)) => return Err(self.too_many_values(ty)),
            (Designator::Member(name), Kind::Record(record)) => {
                let scope = self[record].scope;
                let Some(Entity::Field(member)) = self[scope].entity(name) else {
                    return Err(self.undeclared(name, Some(scope)));
                };
                (
                    (self[record].bases.len() + member.index) as u32,
                    !self[record].members[member.index].name.is_empty(),
                )
            }
            _ => return Err(self.error(msg!("cc.bad-designator", name = self.spell(ty)))),
        };
        if !self.is_union(ty) {
            if position < cursor.top().filled && !self.is_c() && !self.is_plain(ty) {
                return Err(self.error(msg!("cc.bad-designator", name = self.spell(ty))));
            }
            self.fill_defaults(cursor, position)?;
        }
        cursor.top().position = position;
        Ok(has_arrived)
    }

    fn place_item(&mut self, cursor: &mut Cursor, value: &Operand) -> Fallible<()> {
        loop {
            let level = cursor.top();
            let ty = level.ty;
            if level.position >= self.part_count(ty) {
                if cursor.levels.len() > 1 {
                    self.leave_level(cursor)?;
                    continue;
                }
                // gcc only warns of values for which there is no room.
                return if self.is_c() {
                    Ok(())
                } else {
                    Err(self.too_many_values(ty))
                };
            }
            let place = self.place_in(level, level.position)?;
            let is_empty = matches!(value, Operand::List(list) if list.items.is_empty());
            if matches!(place.ty.kind, Kind::Array(_, Length::Known(0))) && !is_empty && self.is_c()
            {
                return Err(self.unsupported("flexible-initializer"));
            }
            if self.takes_whole(place.ty, value)? {
                let part = self.part_from(place.offset, place.bits, place.ty, value.clone())?;
                cursor.parts.push(part);
                self.advance(cursor);
                return Ok(());
            }
            cursor.enter(place.ty, place.offset);
        }
    }

    /// Whether an item is for a whole part, and not just for the first part of that.
    fn takes_whole(&mut self, ty: Type, value: &Operand) -> Fallible<bool> {
        if !ty.is_object()
            || matches!(value, Operand::List(_))
            || !self.is_aggregate(ty)?
            || self.part_count(ty) == 0
        {
            return Ok(true);
        }
        match (ty.kind, value) {
            (Kind::Array(..), Operand::Value(value)) => Ok(self.array_from(ty, value)?.is_some()),
            _ => Ok(self.conversion(value, ty, Allowed::Implicit)?.is_some()),
        }
    }

    pub(super) fn part_from(
        &mut self,
        offset: u32,
        bits: Option<BitField>,
        ty: Type,
        operand: Operand,
    ) -> Fallible<Part> {
        self.check_narrowing(&operand, ty)?;
        let value = self.convert(operand, ty)?;
        Ok(Part {
            offset,
            bits,
            value,
            count: None,
            destructor: self.destructor_of(ty)?,
        })
    }

    /// Gives the parts before `end` that have been passed over their defaults, where zero is not that.
    fn fill_defaults(&mut self, cursor: &mut Cursor, end: u32) -> Fallible<()> {
        let level = cursor.top();
        let (ty, first) = (level.ty, level.filled);
        let end = end.min(self.part_count(ty));
        if self.is_plain(ty) || first >= end {
            return Ok(());
        }
        if let Kind::Array(element, length) = ty.kind {
            let place = self.place_in(level, first)?;
            let value = self.empty_value(place.ty)?;
            let count = match length {
                Length::Variable(_) => {
                    let all = self.element_count(ty)?;
                    self.operate("-", all, self.number(Basic::ULong, first.into()))?
                }
                _ => self.number(Basic::ULong, (end - first).into()),
            };
            let destructor = self.destructor_of(self.unit.types[element])?;
            cursor.parts.push(Part {
                offset: place.offset,
                bits: None,
                value,
                count: Some(count),
                destructor,
            });
        } else {
            for position in first..end {
                let part = self.default_part(cursor.top(), position)?;
                cursor.parts.extend(part);
            }
        }
        cursor.top().filled = end;
        Ok(())
    }

    fn empty_value(&mut self, ty: Type) -> Fallible<Expr> {
        self.initialize_base(
            ty,
            Init::Copy(Operand::List(List::of(Vec::new(), self.pos))),
        )
    }

    fn default_part(&mut self, level: &Level, position: u32) -> Fallible<Option<Part>> {
        let place = self.place_in(level, position)?;
        let value = match place.member.filter(|member| member.initializer.is_some()) {
            Some(member) => {
                // The default may name other members, from inside an aggregate of its own.
                let whole = self.lvalue(ExprKind::Destination, level.ty);
                let object = self.part_of(whole, level.offset, level.ty.unqualified());
                let pointer = self.address_of(object);
                self.with_value(pointer, &mut |this, pointer| {
                    let pointer = this.read(pointer);
                    this.default_member_value(&this.dereference(pointer), &member, Init::VALUE)
                })?
            }
            None if self.is_plain(place.ty) || self.is_union(level.ty) => return Ok(None),
            None if place.ty.is_reference() => self.zero_value(place.ty)?,
            None => self.empty_value(place.ty)?,
        };
        Ok(Some(Part {
            offset: place.offset,
            bits: place.bits,
            value,
            count: None,
            destructor: self.destructor_of(place.ty)?,
        }))
    }
}
