//! The standard conversions, which call no function: between numbers, and between pointers.

use super::ranking::{Conversion, Rank, TO_BOOL, TO_VOID_POINTER};
use crate::problems::Fallible;
use crate::sema::Sema;
use crate::tree::{Expr, ExprKind};
use crate::types::{Basic, Kind, Length, Type};

impl Sema<'_> {
    pub(in crate::sema) fn is_null_constant(&mut self, value: &Expr) -> bool {
        let is_literal = matches!(value.kind, ExprKind::Constant(0));
        match value.ty.kind {
            Kind::Basic(Basic::Null) => true,
            Kind::Basic(Basic::Bool | Basic::Char | Basic::Void) if !self.is_c() => false,
            Kind::Basic(basic) => basic < Basic::Float && is_literal,
            _ => false,
        }
    }

    /// Whether one pointer becomes the other just by gaining qualifiers, safely ([conv.qual]).
    pub(in crate::sema) fn is_qualification(&self, from: Type, to: Type) -> bool {
        let (mut from, mut to) = (from, to);
        let mut is_const_so_far = true;
        loop {
            let (inner_from, inner_to) = match (from.kind, to.kind) {
                (Kind::Pointer(a), Kind::Pointer(b)) => (a, b),
                (Kind::MemberPointer(ours, a), Kind::MemberPointer(theirs, b))
                    if ours == theirs =>
                {
                    (a, b)
                }
                (Kind::Array(a, ours), Kind::Array(b, theirs)) if lengths_agree(ours, theirs) => {
                    (from, to) = (self.unit.types[a], self.unit.types[b]);
                    continue;
                }
                (a, b) => return a == b,
            };
            from = self.unit.types[inner_from];
            to = self.unit.types[inner_to];
            if to.qualifiers.union(from.qualifiers) != to.qualifiers
                || to.qualifiers != from.qualifiers && !is_const_so_far
            {
                return false;
            }
            is_const_so_far &= to.qualifiers.constant;
        }
    }

    /// Neither the value nor the target is a class or a reference.
    pub(in crate::sema) fn standard_conversion(
        &mut self,
        value: &Expr,
        target: Type,
    ) -> Fallible<Option<Conversion>> {
        let from = self.unit.types.decayed(value.ty);
        let rank = match (from.kind, target.kind) {
            (Kind::Basic(Basic::Void), _) | (_, Kind::Array(..) | Kind::Function(_)) => None,
            (a, b) if a == b => Some(Rank::Exact),
            (_, Kind::Pointer(_) | Kind::MemberPointer(..) | Kind::Basic(Basic::Null))
                if self.is_null_constant(value) =>
            {
                Some(Rank::Conversion)
            }
            (Kind::Pointer(_), Kind::Pointer(_)) => {
                return self.pointer_conversion(value, from, target);
            }
            (Kind::MemberPointer(base, _), Kind::MemberPointer(derived, _)) if base != derived => {
                let is_same_member = matches!((from.kind, target.kind), (Kind::MemberPointer(_, a), Kind::MemberPointer(_, b)) if a == b);
                let distance = self.distance(self.unit.types[derived], self.unit.types[base])?;
                return Ok(distance.filter(|_| is_same_member).map(Conversion::to_base));
            }
            (Kind::MemberPointer(..), Kind::MemberPointer(..)) => {
                self.is_qualification(from, target).then_some(Rank::Exact)
            }
            (Kind::Pointer(_) | Kind::MemberPointer(..), Kind::Basic(Basic::Bool)) => {
                return Ok(Some(Conversion {
                    distance: TO_BOOL,
                    ..Conversion::of(Rank::Conversion)
                }));
            }
            (Kind::Pointer(_), _) => (self.is_c() && target.is_integer()).then_some(Rank::Lenient),
            (_, Kind::Pointer(_)) => (self.is_c() && from.is_integer()).then_some(Rank::Lenient),
            (Kind::Basic(Basic::Null) | Kind::Enum { scoped: true, .. }, _)
            | (_, Kind::Basic(Basic::Null)) => None,
            (_, Kind::Enum { .. }) => {
                (self.is_c() && from.number().is_some()).then_some(Rank::Conversion)
            }
            // An enum prefers its underlying type to what that is promoted to.
            (Kind::Enum { underlying, .. }, Kind::Basic(to))
                if to == underlying || to == underlying.promoted() =>
            {
                return Ok(Some(Conversion {
                    distance: 1 + u32::from(to != underlying),
                    ..Conversion::of(Rank::Promotion)
                }));
            }
            _ => from.number().zip(target.number()).map(|(own, to)| {
                let is_promotion =
                    to == own.promoted() || (own, to) == (Basic::Float, Basic::Double);
                if is_promotion {
                    Rank::Promotion
                } else {
                    Rank::Conversion
                }
            }),
        };
        Ok(rank.map(Conversion::of))
    }

    fn pointer_conversion(
        &mut self,
        value: &Expr,
        from: Type,
        target: Type,
    ) -> Fallible<Option<Conversion>> {
        let (Some(ours), Some(theirs)) = (
            self.unit.types.pointee(from),
            self.unit.types.pointee(target),
        ) else {
            return Ok(None);
        };
        let qualified_as = (ours.qualifiers != theirs.qualifiers).then_some(target);
        if self.is_qualification(from, target) {
            return Ok(Some(Conversion {
                qualified_as: Some(target),
                ..Conversion::EXACT
            }));
        }
        if theirs.qualifiers.union(ours.qualifiers) == theirs.qualifiers {
            if theirs.is(Basic::Void) && !matches!(ours.kind, Kind::Function(_)) {
                return Ok(Some(Conversion {
                    distance: TO_VOID_POINTER,
                    qualified_as,
                    ..Conversion::of(Rank::Conversion)
                }));
            }
            if let Some(distance) = self.distance(ours, theirs)? {
                return Ok(Some(Conversion {
                    qualified_as,
                    ..Conversion::to_base(distance)
                }));
            }
        }
        let is_text = matches!(value.kind, ExprKind::Text(_)) && theirs.is(Basic::Char);
        Ok((self.is_c() || is_text && !self.is_trial).then_some(Conversion::of(Rank::Lenient)))
    }

    /// Converts a scalar that has been read. A pointer to a class is moved to its base, or back.
    pub(in crate::sema) fn convert_scalar(
        &mut self,
        value: Expr,
        target: Type,
        checks_access: bool,
    ) -> Fallible<Expr> {
        let (from, to) = match (value.ty.kind, target.kind) {
            (Kind::Pointer(from), Kind::Pointer(to)) => (from, to),
            (Kind::MemberPointer(base, _), Kind::MemberPointer(derived, _)) => (derived, base),
            _ => return Ok(self.converted(value, target)),
        };
        if let (Some(derived), Some(base), Kind::Pointer(_)) = (
            self.unit.types[from].record(),
            self.unit.types[to].record(),
            target.kind,
        ) && self
            .distance(self.unit.types[from], self.unit.types[to])?
            .is_some()
        {
            let found = self.find_base(derived, base, checks_access)?;
            return self.pointer_to_base(value, derived, found, target);
        }
        let offset =
            self.class_offset(self.unit.types[from], self.unit.types[to], checks_access)?;
        match (offset, target.kind) {
            (0, _) => Ok(self.converted(value, target)),
            (_, Kind::MemberPointer(..)) => Err(self.unsupported("member-pointer-base")),
            _ => Ok(self.prvalue(ExprKind::Adjust(value, offset), target)),
        }
    }

    /// Returns how far an object of one class is from the same object as another, up or down.
    pub(in crate::sema) fn class_offset(
        &mut self,
        from: Type,
        to: Type,
        checks_access: bool,
    ) -> Fallible<i32> {
        let (Some(ours), Some(theirs)) = (from.record(), to.record()) else {
            return Ok(0);
        };
        if self.distance(from, to)?.is_some() {
            return Ok(self.base_offset(ours, theirs, checks_access)? as i32);
        }
        if self.distance(to, from)?.is_some() {
            return Ok(-(self.base_offset(theirs, ours, checks_access)? as i32));
        }
        Ok(0)
    }
}

/// A length that only a run shows may be any.
fn lengths_agree(a: Length, b: Length) -> bool {
    a == b || !matches!((a, b), (Length::Known(_), Length::Known(_)))
}
