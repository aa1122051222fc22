//! The operators that ask about types: `sizeof` and its kin, and those behind `<type_traits>`.

use crate::ast::{self, TemplateArgument, TypeExpr};
use crate::problems::{Failed, Fallible};
use crate::sema::Sema;
use crate::sema::classes::Special;
use crate::sema::initialization::Init;
use crate::sema::names::Entity;
use crate::sema::names::LIBRARY;
use crate::sema::operand::Operand;
use crate::tree::Expr;
use crate::types::{Argument, Basic, Kind, RecordId, ReferenceKind, Type};
use lockstep_protocol::msg;

impl Sema<'_> {
    pub(super) fn size_operator(&mut self, written: &TypeExpr) -> Fallible<Expr> {
        let ty = self.resolve_concrete(written)?;
        self.note_size_in_cpp(written, ty);
        // gcc gives `void` and functions a size of 1, but not while it substitutes.
        if matches!(ty.kind, Kind::Basic(Basic::Void) | Kind::Function(_)) && !self.is_trial {
            return Ok(self.number(Basic::ULong, 1));
        }
        self.size_expression(self.unit.types.referent(ty))
    }

    pub(super) fn align_operator(&mut self, written: &TypeExpr) -> Fallible<Expr> {
        let ty = self.resolve_concrete(written)?;
        let ty = self.unit.types.innermost(self.unit.types.referent(ty));
        self.size_of(ty)?;
        Ok(self.number(Basic::ULong, self.unit.types.align(ty).into()))
    }

    pub(super) fn noexcept_operator(&mut self, written: &ast::Expr) -> Fallible<Expr> {
        let (value, effects) = self.with_effects(|this| {
            let value = this.value(written)?;
            this.discarded(value)
        });
        value?;
        let may_throw = self.may_throw(&effects)?;
        Ok(self.number(Basic::Bool, (!may_throw).into()))
    }

    pub(super) fn type_id_of(&mut self, written: &ast::Expr) -> Fallible<Expr> {
        let value = self.unevaluated(|this| this.value(written))?;
        let record = value.ty.record().filter(|_| value.is_place());
        if let Some(record) = record {
            self.complete(record)?;
        }
        let pointer = if record.is_some_and(|record| self[record].is_polymorphic) {
            let object = self.value(written)?;
            let address = self.address_of(object);
            self.call_library("__type_of", vec![address])?
        } else {
            self.type_info_pointer(value.ty)?
        };
        Ok(self.dereference(pointer))
    }

    pub(super) fn offset_of(
        &mut self,
        written: &TypeExpr,
        designators: &[ast::Designator],
    ) -> Fallible<Expr> {
        let mut ty = self.resolve_concrete(written)?;
        let mut offset = 0;
        for designator in designators {
            match (designator, ty.kind) {
                (ast::Designator::Member(name), Kind::Record(record)) => {
                    let Some(Entity::Field(member)) =
                        self.find_member(record, name)?.map(|found| found.entity)
                    else {
                        return Err(self.undeclared(name, Some(self[record].scope)));
                    };
                    offset +=
                        i64::from(self.base_offset(record, member.owner, false)? + member.offset);
                    ty = member.ty;
                }
                (ast::Designator::Element(index), Kind::Array(element, _)) => {
                    ty = self.unit.types[element];
                    offset += self
                        .constant(index)?
                        .saturating_mul(self.size_of(ty)?.into())
                        .clamp(0, u32::MAX.into());
                }
                _ => return Err(self.error(msg!("cc.bad-designator", name = self.spell(ty)))),
            }
        }
        Ok(self.folded(Basic::ULong.into(), offset as u64))
    }

    pub(super) fn type_trait(
        &mut self,
        name: &str,
        written: &[TemplateArgument],
    ) -> Fallible<Expr> {
        let mut types = Vec::new();
        for argument in self.explicit_arguments(written)?.iter() {
            let &Argument::Type(ty) = argument else {
                return Err(self.error(msg!("cc.wrong-argument", name)));
            };
            types.push(ty);
        }
        let holds = match (name, &types[..]) {
            ("__is_same", [a, b]) => a == b,
            ("__is_base_of", [base, derived]) => self.distance(*derived, *base)?.is_some(),
            ("__is_enum", [ty]) => matches!(ty.kind, Kind::Enum { .. }),
            ("__is_class" | "__is_union", [ty]) => ty
                .record()
                .is_some_and(|record| self.is_union_class(record) == (name == "__is_union")),
            ("__is_constructible" | "__is_nothrow_constructible", [ty, arguments @ ..]) => {
                self.is_possible(name, &mut |this| this.trial_construction(*ty, arguments))?
            }
            ("__is_assignable" | "__is_nothrow_assignable", [to, from]) => {
                self.is_possible(name, &mut |this| {
                    let operands = [this.declared_value(*to)?, this.declared_value(*from)?];
                    this.binary_operator("=", operands)
                })?
            }
            (_, [ty]) => self.class_trait(name, *ty)?,
            _ => return Err(self.problems.unsupported(self.user_pos(), name)),
        };
        Ok(self.number(Basic::Bool, holds.into()))
    }

    fn is_union_class(&self, record: RecordId) -> bool {
        self.unit.types[record].is_union
            || self[record]
                .written
                .as_ref()
                .is_some_and(|own| own.key == ast::RecordKey::Union)
    }

    /// Whether an expression is valid, and for a `nothrow` trait whether it cannot throw either.
    fn is_possible(
        &mut self,
        name: &str,
        work: &mut dyn FnMut(&mut Self) -> Fallible<Expr>,
    ) -> Fallible<bool> {
        let (outcome, effects) =
            self.elsewhere(LIBRARY, |this| this.with_effects(|this| this.attempt(work)));
        Ok(outcome?.is_some() && !(name.contains("nothrow") && self.may_throw(&effects)?))
    }

    /// Makes what `std::declval<T>()` gives.
    fn declared_value(&mut self, ty: Type) -> Fallible<Operand> {
        if ty.is(Basic::Void) {
            return Err(Failed);
        }
        let reference = self.unit.types.reference(ty, ReferenceKind::Rvalue);
        Ok(self.imagined(reference).into())
    }

    fn trial_construction(&mut self, ty: Type, arguments: &[Type]) -> Fallible<Expr> {
        let arguments = arguments
            .iter()
            .map(|&own| self.declared_value(own))
            .collect::<Fallible<_>>()?;
        if !ty.is_reference() {
            self.require_instantiable(ty)?;
            self.destructor_of(ty)?;
        }
        self.initialize(ty, Init::Direct(arguments))
    }

    fn class_trait(&mut self, name: &str, ty: Type) -> Fallible<bool> {
        const OF_SCALARS: [&str; 4] = [
            "__is_trivial",
            "__is_trivially_copyable",
            "__is_standard_layout",
            "__has_trivial_destructor",
        ];
        let element = if OF_SCALARS.contains(&name) {
            self.unit.types.innermost(ty)
        } else {
            ty
        };
        let Some(record) = element.record() else {
            let is_data = !matches!(element.kind, Kind::Basic(Basic::Void) | Kind::Function(_))
                && (!element.is_reference() || name.starts_with("__has"));
            return Ok(
                OF_SCALARS.contains(&name) && is_data || name == "__is_aggregate" && ty.is_object()
            );
        };
        self.complete(record)?;
        Ok(match name {
            "__is_empty" => self[record].is_empty && !self.unit.types[record].is_union,
            "__is_polymorphic" => self[record].is_polymorphic,
            "__is_abstract" => self.pure_function(record)?.is_some(),
            "__is_final" => self[record].is_final,
            "__is_aggregate" => self.is_aggregate(ty)?,
            "__is_standard_layout" => self.has_standard_layout(record),
            "__is_trivially_copyable" => self.has_only_trivial(record, false)?,
            "__is_trivial" => self.has_only_trivial(record, true)?,
            "__has_trivial_destructor" | "__has_virtual_destructor" => {
                let destructor = self.destructor(record)?.callable;
                if name == "__has_virtual_destructor" {
                    self[destructor].table_offset.is_some()
                } else {
                    self.is_trivial(destructor)?
                }
            }
            _ => return Err(self.problems.unsupported(self.user_pos(), name)),
        })
    }

    fn has_only_trivial(&mut self, record: RecordId, needs_default: bool) -> Fallible<bool> {
        let constructors = self.constructors(record)?;
        let scope = &self[self[record].scope];
        let all = [
            constructors,
            scope.functions("operator="),
            scope.functions(ast::DESTRUCTOR),
        ]
        .concat();
        // A member that is deleted does not count, but g++ still looks at the parts that it would copy.
        for part in self.inner_classes(record) {
            if !self.has_only_trivial(part, false)? {
                return Ok(false);
            }
        }
        let mut has_default = false;
        for overload in all {
            let special = self.special_kind(overload.callable)?;
            if special == Some(Special::DefaultConstructor) {
                has_default = self.is_trivial(overload.callable)?;
            } else if special.is_some()
                && !self.is_deleted(overload.callable)?
                && !self.is_trivial(overload.callable)?
            {
                return Ok(false);
            }
        }
        Ok((has_default || !needs_default) && !self[record].is_polymorphic)
    }

    fn has_standard_layout(&self, record: RecordId) -> bool {
        let class = &self[record];
        let with_data = self
            .subobjects(record)
            .iter()
            .filter(|own| !self[own.record].members.is_empty())
            .count();

        !class.has_table()
            && with_data <= 1
            && class
                .members
                .iter()
                .all(|member| member.access == class.members[0].access && !member.ty.is_reference())
            && self
                .inner_classes(record)
                .into_iter()
                .all(|part| self.has_standard_layout(part))
    }
}
