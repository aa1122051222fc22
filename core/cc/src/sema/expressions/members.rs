//! Members and elements: `.`, `->`, `.*` and `[]`.

use crate::ast::{self, DESTRUCTOR, Path};
use crate::problems::Fallible;
use crate::sema::Sema;
use crate::sema::build::is_inert;
use crate::sema::classes::Member;
use crate::sema::names::{Entity, Found};
use crate::sema::operand::Operand;
use crate::tree::{Category, Expr, ExprKind};
use crate::types::{Basic, Kind, Type};
use lockstep_protocol::msg;

/// `operator->` may lead to another class that has one, but not for ever.
const MOST_ARROWS: usize = 16;

impl Sema<'_> {
    /// Returns the object that stands before `.`, or that `->` points to.
    pub(super) fn member_object(
        &mut self,
        written: &ast::Expr,
        name: &str,
        arrow: bool,
    ) -> Fallible<Expr> {
        let mut object = self.value(written)?;
        if !arrow {
            return Ok(object);
        }
        for _ in 0..MOST_ARROWS {
            match self.overloaded("->", &[object.clone().into()])? {
                Some(next) => object = next,
                None => break,
            }
        }
        if object.ty.record().is_some() && self.scalar_type(object.ty)?.is_none() {
            return Err(self.error(msg!("cc.use-dot", name)));
        }
        self.indirect(object)
    }

    fn find_in_object(&mut self, object: &Expr, member: &Path) -> Fallible<Found> {
        let name = &**member.name();
        let Some(record) = object.ty.record() else {
            let is_pointer = self
                .unit
                .types
                .pointee(object.ty)
                .is_some_and(|pointee| pointee.record().is_some());
            let owner = self.spell(object.ty);
            return Err(self.error(if is_pointer {
                msg!("cc.use-arrow", name)
            } else {
                msg!("cc.no-member", name, owner)
            }));
        };
        self.at(member.pos, |this| {
            if let Some(first) = member.qualifiers.first() {
                // The class may be named as the object's own class knows it.
                let is_inner =
                    first.arguments.is_none() && this.find_member(record, &first.name)?.is_some();
                let scope = this.new_scope(this.scope);
                if let Some(found) = this.find_member(record, &first.name)?.filter(|_| is_inner) {
                    this.bind_in(scope, &first.name, found.entity);
                }
                return this.within(scope, |this| this.lookup(member));
            }
            let found = this
                .find_member(record, name)?
                .ok_or_else(|| this.undeclared(name, Some(this[record].scope)))?;
            let needs_object = matches!(found.entity, Entity::Field(_));
            this.check_access(&found, name, Some(record).filter(|_| needs_object))?;
            this.apply_arguments(found, &member.last)
        })
    }

    pub(in crate::sema) fn member_entity(
        &mut self,
        object: &ast::Expr,
        member: &Path,
        arrow: bool,
    ) -> Fallible<Option<Entity>> {
        if self.special_axis(object, member).is_some() {
            return Ok(None);
        }
        let object = self.member_object(object, member.name(), arrow)?;
        Ok(Some(self.find_in_object(&object, member)?.entity))
    }

    pub(super) fn member(
        &mut self,
        written: &ast::Expr,
        member: &Path,
        arrow: bool,
    ) -> Fallible<Operand> {
        if let Some(number) = self.special_axis(written, member) {
            return self.special(number).map(Operand::Value);
        }
        let object = self.member_object(written, member.name(), arrow)?;
        self.member_of(object, member)
    }

    pub(in crate::sema) fn member_of(&mut self, object: Expr, member: &Path) -> Fallible<Operand> {
        if let (DESTRUCTOR, Some(record)) = (&**member.name(), object.ty.record()) {
            self.destructor(record)?;
        }
        let found = self.find_in_object(&object, member)?;
        if matches!(found.entity, Entity::Field(_) | Entity::Functions(_)) {
            return self.use_found(found, member, Some(object));
        }
        let value = self.use_found(found, member, None)?;
        let value = self.value_of(value)?;
        self.after_object(object, value).map(Operand::Value)
    }

    /// The object is of the member's class, or of one that derives from it.
    pub(in crate::sema) fn field(&mut self, object: Expr, member: &Member) -> Fallible<Expr> {
        let object = self.base_part(object, member.owner, false)?;
        let place = self.member_place(&object, member);
        Ok(self.followed(place, member.ty))
    }

    /// Analyses `*pointer`.
    pub(in crate::sema) fn indirect(&mut self, value: Expr) -> Fallible<Expr> {
        let pointee = self
            .scalar_type(value.ty)?
            .and_then(|ty| self.unit.types.pointee(ty));
        match pointee {
            Some(ty) if ty.is(Basic::Void) && !self.is_c() => {
                Err(self.error(msg!("cc.incomplete", name = "void")))
            }
            Some(_) => {
                let pointer = self.scalar(value)?;
                Ok(self.dereference(pointer))
            }
            None => Err(self.error(msg!("cc.not-pointer", found = self.spell(value.ty)))),
        }
    }

    pub(super) fn subscript(&mut self, array: &ast::Expr, index: &ast::Expr) -> Fallible<Expr> {
        let array = self.expression(array);
        let index = self.expression(index);
        let operands = [array?, index?];
        if let Some(result) = self.overloaded("[]", &operands)? {
            return Ok(result);
        }
        let [array, index] = operands;
        let (array, index) = (self.value_of(array)?, self.value_of(index)?);
        if array.ty.is_integer() && index.ty.number().is_none() {
            if is_inert(&array) {
                return self.element(index, array);
            }
            // What is before the brackets is evaluated first, even if it is the number.
            let number = self.read(array);
            return self.with_value(number, &mut |this, number| {
                this.element(index.clone(), number)
            });
        }
        self.element(array, index)
    }

    pub(in crate::sema) fn element(&mut self, array: Expr, index: Expr) -> Fallible<Expr> {
        let (array, element, category) = match self.unit.types.element(array.ty) {
            Some((element, _)) => {
                let array = self.materialize(array)?;
                let category = array.category;
                (array, element, category)
            }
            None => {
                let first = self.indirect(array)?;
                let ExprKind::Dereference(pointer) = &first.kind else {
                    return Ok(first);
                };
                (pointer.clone(), first.ty, Category::Lvalue)
            }
        };
        self.require_sized(element)?;
        let index = self.integer(index)?;
        Ok(self.make(ExprKind::Element { array, index }, element, category))
    }

    /// Checks that a pointer to this type can be moved.
    pub(super) fn require_sized(&mut self, element: Type) -> Fallible<()> {
        if !self.is_variable_length(element) {
            self.size_of(element)?;
        }
        Ok(())
    }

    /// Returns the object of `object.*pointer` as one of the pointer's class, and the member's type.
    pub(super) fn pointed_member(
        &mut self,
        symbol: &str,
        object: Expr,
        pointer: &Expr,
    ) -> Fallible<(Expr, Type)> {
        let types = [object.clone().into(), pointer.clone().into()];
        let object = if symbol == "->*" {
            self.indirect(object)?
        } else {
            object
        };
        if let Kind::MemberPointer(class, member) = pointer.ty.kind
            && self.distance(object.ty, self.unit.types[class])?.is_some()
            && let Some(class) = self.unit.types[class].record()
        {
            return Ok((
                self.base_part(object, class, true)?,
                self.unit.types[member],
            ));
        }
        Err(self.bad_operands(symbol, &types))
    }

    pub(super) fn member_through_pointer(
        &mut self,
        symbol: &str,
        object: Expr,
        pointer: Expr,
    ) -> Fallible<Expr> {
        let (object, member) = self.pointed_member(symbol, object, &pointer)?;
        if matches!(member.kind, Kind::Function(_)) {
            return Err(self.error(msg!("cc.not-called", name = symbol)));
        }
        let ty = self.unit.types.qualified(member, object.ty.qualifiers);
        let pointer = self.read(pointer);
        let past = self.converted(pointer, Basic::Long.into());
        let index = self.operate("-", past, self.number(Basic::Long, 1))?;
        let category = object.category;
        let first = self.part_of(object, 0, Basic::Char.into());
        let array = self.address_of(first);
        let byte = self.make(
            ExprKind::Element { array, index },
            Basic::Char.into(),
            category,
        );
        Ok(self.part_of(byte, 0, ty))
    }
}
