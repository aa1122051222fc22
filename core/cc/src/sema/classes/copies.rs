//! Copies and assignments of whole objects and arrays, part by part.

use crate::problems::Fallible;
use crate::sema::Sema;
use crate::sema::initialization::Init;
use crate::tree::{Expr, ExprKind, Part};
use crate::types::{Basic, Kind, RecordId, Type};
use lockstep_protocol::msg;

impl Sema<'_> {
    pub(super) fn assign_parts(
        &mut self,
        object: &Expr,
        record: RecordId,
        source: &Expr,
    ) -> Fallible<()> {
        for base in self[record].bases.clone() {
            let target = self.base_of(object, base)?;
            let value = self.base_of(source, base)?;
            self.assign_whole(target, value)?;
        }
        for member in self[record].members.clone() {
            if member.ty.is_reference() {
                return Err(self.error(msg!("cc.assign-const", name = self.spell(member.ty))));
            }
            let target = self.member_place(object, &member);
            let value = self.member_place(source, &member);
            self.assign_whole(target, value)?;
        }
        Ok(())
    }

    pub(super) fn copy_parts(
        &mut self,
        object: &Expr,
        record: RecordId,
        source: Expr,
    ) -> Fallible<()> {
        let parts = self.base_parts(object, record)?;
        for (base, part) in self.constructed_bases(record)?.into_iter().zip(parts) {
            let original = self.base_of(&source, base)?;
            let value = self.copy_of(original, true)?;
            self.construct_base_part(part, value)?;
        }
        self.point_to_tables(object, record)?;
        for member in self[record].members.clone() {
            let original = self.member_place(&source, &member);
            let value = self.copy_of(original, false)?;
            let place = self.member_place(object, &member);
            self.construct_part(place, value)?;
        }
        Ok(())
    }

    /// Makes the value that copies or moves a place of any type. A scalar need not have been set.
    pub(in crate::sema) fn copy_of(&mut self, source: Expr, is_base: bool) -> Fallible<Expr> {
        let ty = source.ty;
        match ty.kind {
            Kind::Record(_) if is_base => {
                self.initialize_base(ty.unqualified(), Init::Direct(vec![source.into()]))
            }
            Kind::Record(_) => self.initialize(ty.unqualified(), Init::Direct(vec![source.into()])),
            Kind::Array(..) if self.is_plain(ty) => {
                let size = self.size_of(ty)?;
                Ok(self.prvalue(ExprKind::Copy { source, size }, ty))
            }
            Kind::Array(..) => self.with_value(self.number(Basic::Long, 0), &mut |this, index| {
                let next = this.increment("++", index, true)?;
                let (element, count) = this.flat_element(&source, next)?;
                let value = this.copy_of(element, false)?;
                let part = Part {
                    offset: 0,
                    bits: None,
                    value,
                    count: Some(count),
                    destructor: None,
                };
                Ok(this.prvalue(
                    ExprKind::Aggregate {
                        cleared: 0,
                        parts: vec![part],
                    },
                    ty,
                ))
            }),
            _ => Ok(self.read_as(source, true)),
        }
    }

    /// Takes an array of any rank for a row of its innermost elements. Returns one of them, and how
    /// many there are.
    pub(in crate::sema) fn flat_element(
        &mut self,
        array: &Expr,
        index: Expr,
    ) -> Fallible<(Expr, Expr)> {
        let element = self.unit.types.innermost(array.ty);
        let count = self.element_count(array.ty)?;
        let first = self.part_of(array.clone(), 0, element);
        let start = self.address_of(first);
        let index = self.read(index);
        Ok((
            self.make(
                ExprKind::Element {
                    array: start,
                    index,
                },
                element,
                array.category,
            ),
            count,
        ))
    }

    /// Returns how many innermost elements an array has, as an `unsigned long`.
    pub(in crate::sema) fn element_count(&mut self, array: Type) -> Fallible<Expr> {
        let bytes = self.size_expression(array)?;
        let each = self.size_expression(self.unit.types.innermost(array))?;
        self.operate("/", bytes, each)
    }

    /// Emits the assignment of one place to another of any type. A scalar need not have been set.
    pub(in crate::sema) fn assign_whole(&mut self, target: Expr, source: Expr) -> Fallible<()> {
        let assignment = match target.ty.kind {
            Kind::Array(..) if !self.is_plain(target.ty) || target.ty.qualifiers.constant => {
                let count = self.element_count(target.ty)?;
                return self.emit_count(count, &mut |this, index| {
                    let (target, _) = this.flat_element(&target, index.clone())?;
                    let (source, _) = this.flat_element(&source, index)?;
                    this.assign_whole(target, source)
                });
            }
            Kind::Array(..) => {
                let value = self.copy_of(source, false)?;
                let ty = target.ty;
                self.lvalue(ExprKind::Assign { target, value }, ty)
            }
            Kind::Record(_) => self.assign_object(target, source.into(), true)?,
            _ => {
                let value = self.read_as(source, true);
                self.assign(target, value.into())?
            }
        };
        self.emit_discarded(assignment)
    }
}
