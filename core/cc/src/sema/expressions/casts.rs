//! Casts, and making a value from a type's name.

use crate::ast::{self, CastKind, TypeExpr};
use crate::problems::{Failed, Fallible};
use crate::sema::Sema;
use crate::sema::build::is_bit_field;
use crate::sema::build::{recast, requalified};
use crate::sema::initialization::Init;
use crate::sema::operand::Operand;
use crate::sema::overloads::Allowed;
use crate::tree::{Category, Expr, ExprKind};
use crate::types::{Basic, Kind, ReferenceKind, Type};
use lockstep_protocol::msg;

fn category_of(reference: Type) -> Category {
    match reference.kind {
        Kind::Reference(_, ReferenceKind::Rvalue) => Category::Xvalue,
        _ => Category::Lvalue,
    }
}

impl Sema<'_> {
    /// Analyses `T(…)` or `T{…}`.
    pub(super) fn construction(&mut self, written: &TypeExpr, list: &ast::Expr) -> Fallible<Expr> {
        let init = self.direct_init(list);
        let ty = match self.bare_class_template(written)? {
            Some(template) => self.deduce_class(template, init.as_ref().map_err(|_| Failed)?)?,
            None => self.resolve_concrete(written)?,
        };
        self.construct_type(ty, init?)
    }

    pub(super) fn construct_type(&mut self, ty: Type, init: Init) -> Fallible<Expr> {
        match init {
            Init::Direct(mut one) if one.len() == 1 => self.cast(CastKind::C, one.remove(0), ty),
            _ if ty.is(Basic::Void) => Ok(self.nothing()),
            init => {
                let value = self.initialize(ty, init)?;
                Ok(self.referent(requalified(value, ty), ty))
            }
        }
    }

    /// In C it is an object that lasts to the end of its block.
    pub(super) fn compound_literal(
        &mut self,
        written: &TypeExpr,
        list: &ast::Expr,
    ) -> Fallible<Expr> {
        let ty = self.resolve_concrete(written)?;
        let init = self.direct_init(list)?;
        let value = self.initialize(ty, init)?;
        if !self.is_c() {
            return Ok(value);
        }
        let place = self.materialize(value)?;
        Ok(recast(&place, place.ty, Category::Lvalue))
    }

    pub(in crate::sema) fn cast(
        &mut self,
        kind: CastKind,
        operand: Operand,
        target: Type,
    ) -> Fallible<Expr> {
        if target.is(Basic::Void) {
            let value = self.value_of(operand)?;
            return self.discarded(value);
        }
        let value = match &operand {
            Operand::Functions(overloads) => self.function_for_target(overloads, target)?,
            Operand::List(_) => return self.construct_directly(operand, target),
            Operand::Value(value) => value.clone(),
        };
        let result = match kind {
            CastKind::Static => self.static_cast(&value, target, true)?,
            CastKind::Const => self.const_cast(&value, target),
            CastKind::Reinterpret if self.drops_const(value.ty, target) => None,
            CastKind::Reinterpret => self.reinterpret_cast(&value, target)?,
            CastKind::Dynamic => self.dynamic_cast(&value, target)?,
            CastKind::C => self.c_cast(&value, target)?,
        };
        result.ok_or_else(|| self.mismatch(&operand, target))
    }

    fn c_cast(&mut self, value: &Expr, target: Type) -> Fallible<Option<Expr>> {
        if let Some(result) = self.const_cast(value, target) {
            return Ok(Some(result));
        }
        // gcc lets one vector be taken for another of its size.
        if self
            .vector_bytes(target)
            .is_some_and(|bytes| self.vector_bytes(value.ty) == Some(bytes))
        {
            let place = self.materialize(value.clone())?;
            return self
                .convert(recast(&place, target, Category::Lvalue).into(), target)
                .map(Some);
        }
        match self.static_cast(value, target, false)? {
            Some(result) => Ok(Some(result)),
            None => self.reinterpret_cast(value, target),
        }
    }

    fn vector_bytes(&mut self, ty: Type) -> Option<u32> {
        let record = ty.record()?;
        if !self.unit.types[record].name.starts_with("__m") {
            return None;
        }
        let size = self.size_of(ty).ok()?;
        (&*self[record].members.first()?.name == "__lanes").then_some(size)
    }

    fn construct_directly(&mut self, operand: Operand, target: Type) -> Fallible<Expr> {
        let value = self.initialize(target, Init::Direct(vec![operand]))?;
        // A cast of a literal is no literal, and so no null pointer.
        if matches!(value.kind, ExprKind::Constant(0)) && target.is_integer() {
            return Ok(self.folded(target, 0));
        }
        Ok(self.referent(requalified(value, target), target))
    }

    fn drops_const(&self, from: Type, target: Type) -> bool {
        let (from, to) = match (from.kind, target.kind) {
            (_, Kind::Reference(to, _)) => (from, self.unit.types[to]),
            (Kind::Pointer(from) | Kind::Array(from, _), Kind::Pointer(to)) => {
                (self.unit.types[from], self.unit.types[to])
            }
            _ => return false,
        };
        to.qualifiers.union(from.qualifiers) != to.qualifiers
    }

    /// Only a `static_cast` itself is `is_strict`. A C cast may drop `const` and reach a private base.
    fn static_cast(
        &mut self,
        value: &Expr,
        target: Type,
        is_strict: bool,
    ) -> Fallible<Option<Expr>> {
        if is_strict
            && self.drops_const(value.ty, target)
            && (!target.is_reference() || value.ty.kind == self.unit.types.referent(target).kind)
        {
            return Ok(None);
        }
        if let Kind::Reference(to, kind) = target.kind {
            let to = self.unit.types[to];
            let is_related =
                self.relation(value.ty, to)?.is_some() || self.distance(to, value.ty)?.is_some();
            let is_bindable = value.category == Category::Lvalue
                || kind == ReferenceKind::Rvalue
                || to.qualifiers.constant;
            if is_related && is_bindable && !is_bit_field(value) {
                return self.related_place(value, target, is_strict).map(Some);
            }
        }
        let operand = Operand::Value(value.clone());
        let from = self.unit.types.decayed(value.ty);
        if let (Some(ours), Some(theirs)) = (
            self.unit.types.pointee(from),
            self.unit.types.pointee(target),
        ) {
            let is_related =
                self.distance(ours, theirs)?.is_some() || self.distance(theirs, ours)?.is_some();
            if is_related || ours.is(Basic::Void) {
                let pointer = self.read(value.clone());
                return self.convert_scalar(pointer, target, is_strict).map(Some);
            }
        }
        let is_enum = |ty: Type| matches!(ty.kind, Kind::Enum { .. });
        if (is_enum(from) || is_enum(target))
            && from.number().is_some()
            && target.number().is_some()
        {
            let number = self.read(value.clone());
            return Ok(Some(self.converted(number, target)));
        }
        let is_direct = target.record().is_some() || from.is(Basic::Null) && target.is(Basic::Bool);
        if is_direct
            || self
                .conversion(&operand, target, Allowed::Explicit)?
                .is_some()
        {
            return self.construct_directly(operand, target).map(Some);
        }
        Ok(None)
    }

    /// Takes an object for one of its own type, of a base or of a derived class.
    fn related_place(
        &mut self,
        value: &Expr,
        reference: Type,
        checks_access: bool,
    ) -> Fallible<Expr> {
        let to = self.unit.types.referent(reference);
        let mut place = self.materialize(value.clone())?;
        if let (Some(base), Some(_)) = (to.record(), self.distance(place.ty, to)?) {
            place = self.base_part(place, base, checks_access)?;
        }
        let offset = self.class_offset(place.ty, to, checks_access)?;
        if offset == 0 {
            let category = if matches!(to.kind, Kind::Function(_)) {
                Category::Lvalue
            } else {
                category_of(reference)
            };
            return Ok(recast(&place, to, category));
        }
        let address = self.address_of(place);
        let pointer = self.unit.types.pointer(to);
        Ok(self.referent(
            self.prvalue(ExprKind::Adjust(address, offset), pointer),
            reference,
        ))
    }

    fn const_cast(&mut self, value: &Expr, target: Type) -> Option<Expr> {
        if let Kind::Reference(to, _) = target.kind {
            let to = self.unit.types[to];
            let is_alike = value.is_place()
                && self.unit.types.alike(value.ty, to)
                && !matches!(to.kind, Kind::Function(_));
            return is_alike.then(|| recast(value, to, category_of(target)));
        }
        let from = self.unit.types.decayed(value.ty);
        if self.unit.types.pointee(target).is_none() || !self.unit.types.alike(from, target) {
            return None;
        }
        let pointer = self.read(value.clone());
        Some(self.converted(pointer, target))
    }

    fn reinterpret_cast(&mut self, value: &Expr, target: Type) -> Fallible<Option<Expr>> {
        if let Kind::Reference(to, _) = target.kind {
            return Ok(value
                .is_place()
                .then(|| recast(value, self.unit.types[to], category_of(target))));
        }
        let from = self.unit.types.decayed(value.ty);
        let is_pointer = |ty: Type| matches!(ty.kind, Kind::Pointer(_) | Kind::Basic(Basic::Null));
        // C++ does not let a pointer lose half its bits.
        let holds_pointer =
            target.is_integer() && (self.is_c() || self.unit.types.size(target) == Some(8));
        let is_valid = match target.kind {
            Kind::Pointer(_) => is_pointer(from) || from.is_integer(),
            Kind::MemberPointer(..) => matches!(from.kind, Kind::MemberPointer(..)),
            _ => is_pointer(from) && holds_pointer || from.kind == target.kind && from.is_integer(),
        };
        if !is_valid {
            return Ok(None);
        }
        let value = self.read(value.clone());
        Ok(Some(self.reinterpreted(value, target)))
    }

    /// Converts a scalar with no regard for classes.
    pub(in crate::sema) fn reinterpreted(&mut self, value: Expr, target: Type) -> Expr {
        let is_address = self.unit.types.pointee(value.ty).is_some();
        self.unit.reads_addresses |=
            is_address && target.is_integer() && !target.is(Basic::Bool) && !self.pos.in_library();
        self.converted(value, target)
    }

    fn dynamic_cast(&mut self, value: &Expr, target: Type) -> Fallible<Option<Expr>> {
        let (pointer, to) = match target.kind {
            Kind::Reference(to, _) if value.is_place() => {
                (self.address_of(value.clone()), self.unit.types[to])
            }
            Kind::Pointer(to) => (self.read(value.clone()), self.unit.types[to]),
            _ => return Ok(None),
        };
        let Some(from) = self
            .unit
            .types
            .pointee(pointer.ty)
            .filter(|_| !self.drops_const(value.ty, target))
        else {
            return Ok(None);
        };
        if self.distance(from, to)?.is_some() {
            return self.static_cast(value, target, true);
        }
        let Some(record) = from
            .record()
            .filter(|_| to.record().is_some() || to.is(Basic::Void))
        else {
            return Ok(None);
        };
        self.complete(record)?;
        if !self[record].is_polymorphic {
            return Err(self.error(msg!("cc.not-polymorphic", name = self.spell(from))));
        }
        let wanted = if to.is(Basic::Void) {
            self.number(Basic::Null, 0)
        } else {
            self.type_info_pointer(to)?
        };
        let function = if target.is_reference() {
            "__dynamic_cast_or_throw"
        } else {
            "__dynamic_cast"
        };
        let known = self.type_info_pointer(from)?;
        let found = self.call_library(function, vec![pointer, known, wanted])?;
        let stored = self.stored_type(target);
        Ok(Some(self.referent(self.converted(found, stored), target)))
    }
}
