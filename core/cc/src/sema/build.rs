//! Makes the plain nodes of the typed tree. Nothing here checks its operands.

use super::Sema;
use crate::problems::Fallible;
use crate::problems::Pos;
use crate::tree::{Category, Expr, ExprKind, Expression, FunctionId, GlobalId, LocalId};
use crate::types::{Basic, Kind, Length, Qualifiers, ReferenceKind, Type};
use std::rc::Rc;

pub const CONST: Qualifiers = Qualifiers {
    constant: true,
    volatile: false,
};

/// Returns the same place, as another type or category.
pub fn recast(value: &Expr, ty: Type, category: Category) -> Expr {
    if value.ty == ty && value.category == category {
        return value.clone();
    }
    let kind = match &value.kind {
        ExprKind::Member { .. } => value.kind.clone(),
        _ => ExprKind::Member {
            object: value.clone(),
            offset: 0,
            bits: None,
        },
    };
    Rc::new(Expression {
        kind,
        ty,
        category,
        pos: value.pos,
    })
}

/// Gives a prvalue of a class the qualifiers of `ty`. Anything else is left as it is.
pub fn requalified(value: Expr, ty: Type) -> Expr {
    if value.ty == ty || ty.record().is_none() {
        return value;
    }
    Rc::new(Expression {
        kind: value.kind.clone(),
        ty,
        ..*value
    })
}

/// Returns the same expression, as if it had been written at `pos`.
pub fn moved_to(value: &Expr, pos: Pos) -> Expr {
    Rc::new(Expression {
        kind: value.kind.clone(),
        pos,
        ..**value
    })
}

/// Whether evaluating it does nothing, as far as a glance shows.
pub fn is_inert(value: &Expr) -> bool {
    match &value.kind {
        ExprKind::Local(_)
        | ExprKind::Global(_)
        | ExprKind::Constant(_)
        | ExprKind::Uninitialized => true,
        ExprKind::Dereference(inner)
        | ExprKind::AddressOf(inner)
        | ExprKind::Convert(inner)
        | ExprKind::Load { place: inner, .. }
        | ExprKind::Member { object: inner, .. } => is_inert(inner),
        _ => false,
    }
}

pub fn is_bit_field(value: &Expr) -> bool {
    matches!(value.kind, ExprKind::Member { bits: Some(_), .. })
}

impl Sema<'_> {
    pub(super) fn make(&self, kind: ExprKind, ty: Type, category: Category) -> Expr {
        Rc::new(Expression {
            kind,
            ty,
            category,
            pos: self.pos,
        })
    }

    pub(super) fn prvalue(&self, kind: ExprKind, ty: Type) -> Expr {
        let ty = if ty.is_object() { ty } else { ty.unqualified() };
        self.make(kind, ty, Category::Prvalue)
    }

    pub(super) fn lvalue(&self, kind: ExprKind, ty: Type) -> Expr {
        self.make(kind, ty, Category::Lvalue)
    }

    pub(super) fn void(&self, kind: ExprKind) -> Expr {
        self.prvalue(kind, Basic::Void.into())
    }

    pub(super) fn nothing(&self) -> Expr {
        self.void(ExprKind::Constant(0))
    }

    pub(super) fn number(&self, basic: Basic, bits: u64) -> Expr {
        self.prvalue(ExprKind::Constant(bits), basic.into())
    }

    /// Makes a constant that is no literal, and so no null pointer either.
    pub(super) fn folded(&self, ty: Type, bits: u64) -> Expr {
        let constant = self.prvalue(ExprKind::Constant(bits), ty);
        if bits != 0 {
            return constant;
        }
        self.prvalue(ExprKind::Convert(constant), ty)
    }

    pub(super) fn zero(&self, ty: Type) -> Expr {
        if ty.is(Basic::LongDouble) {
            return self.prvalue(ExprKind::Extended(0), ty);
        }
        self.prvalue(ExprKind::Constant(0), ty)
    }

    pub(super) fn text(&mut self, bytes: &[u8]) -> Expr {
        let mut character = Type::from(Basic::Char);
        character.qualifiers.constant = !self.is_c();
        let ty = self
            .unit
            .types
            .array(character, Length::Known(bytes.len() as u32 + 1));
        self.lvalue(ExprKind::Text(bytes.into()), ty)
    }

    pub(super) fn void_pointer(&mut self) -> Type {
        self.unit.types.pointer(Basic::Void.into())
    }

    /// Returns the type in which a variable is kept. That of a reference is a pointer.
    pub(super) fn stored_type(&mut self, ty: Type) -> Type {
        match ty.kind {
            Kind::Reference(to, _) => Kind::Pointer(to).into(),
            _ => ty,
        }
    }

    /// Returns the place of a local itself, even if it is a reference.
    pub(super) fn local_place(&mut self, local: LocalId) -> Expr {
        let ty = self.stored_type(self.body.locals[local.0].ty);
        self.lvalue(ExprKind::Local(local), ty)
    }

    pub(super) fn global_place(&mut self, global: GlobalId) -> Expr {
        let ty = self.stored_type(self.unit.globals[global.0].ty);
        self.lvalue(ExprKind::Global(global), ty)
    }

    /// Returns what the name of a local stands for.
    pub(super) fn local(&mut self, local: LocalId) -> Expr {
        let place = self.local_place(local);
        self.followed(place, self.body.locals[local.0].ty)
    }

    /// Follows a variable or a member to its referent, if it was declared as a reference.
    pub(super) fn followed(&mut self, place: Expr, declared: Type) -> Expr {
        if !declared.is_reference() {
            return place;
        }
        let pointer = self.read(place);
        self.dereference(pointer)
    }

    /// Turns the pointer that stands for a reference into what the reference names.
    pub(super) fn referent(&self, pointer: Expr, reference: Type) -> Expr {
        let Kind::Reference(to, kind) = reference.kind else {
            return pointer;
        };
        let ty = self.unit.types[to];
        let is_lvalue = kind == ReferenceKind::Lvalue || matches!(ty.kind, Kind::Function(_));
        let category = if is_lvalue {
            Category::Lvalue
        } else {
            Category::Xvalue
        };
        self.make(ExprKind::Dereference(pointer), ty, category)
    }

    pub(super) fn dereference(&self, pointer: Expr) -> Expr {
        let ty = self.unit.types.pointee(pointer.ty).unwrap_or(pointer.ty);
        self.lvalue(ExprKind::Dereference(pointer), ty)
    }

    pub(super) fn address_of(&mut self, place: Expr) -> Expr {
        let ty = self.unit.types.pointer(place.ty);
        self.prvalue(ExprKind::AddressOf(place), ty)
    }

    pub(super) fn function_address(&mut self, function: FunctionId, pointer: Type) -> Expr {
        let ty = self.unit.types.pointee(pointer).unwrap_or(pointer);
        let place = self.lvalue(ExprKind::Function(function), ty);
        self.prvalue(ExprKind::AddressOf(place), pointer)
    }

    /// Returns the part of a place that is `offset` bytes into it.
    pub(super) fn part_of(&self, object: Expr, offset: u32, ty: Type) -> Expr {
        let category = object.category;
        self.make(
            ExprKind::Member {
                object,
                offset,
                bits: None,
            },
            ty,
            category,
        )
    }

    /// Reads a scalar, and turns an array or a function into a pointer. A class is left as it is.
    pub(super) fn read(&mut self, value: Expr) -> Expr {
        self.read_as(value, false)
    }

    /// With `unchecked`, the value need not have been set.
    pub(super) fn read_as(&mut self, value: Expr, unchecked: bool) -> Expr {
        let ty = self.unit.types.decayed(value.ty);
        let pos = value.pos;
        let kind = match value.ty.kind {
            Kind::Record(_) | Kind::Basic(Basic::Void) => return value,
            Kind::Array(..) if !value.is_place() => {
                let array = value.ty;
                ExprKind::AddressOf(self.make(
                    ExprKind::Temporary {
                        value,
                        destructor: None,
                    },
                    array,
                    Category::Xvalue,
                ))
            }
            Kind::Array(..) | Kind::Function(_) => ExprKind::AddressOf(value),
            _ if !value.is_place() => return value,
            _ => match self.known_value(&value) {
                Some(bits) => self.folded(ty, bits).kind.clone(),
                None => ExprKind::Load {
                    place: value,
                    unchecked,
                },
            },
        };
        Rc::new(Expression {
            kind,
            ty,
            category: Category::Prvalue,
            pos,
        })
    }

    /// Converts a scalar, bit for bit or by its value as the types ask.
    pub(super) fn converted(&self, value: Expr, ty: Type) -> Expr {
        if value.ty.kind == ty.kind {
            return value;
        }
        self.prvalue(ExprKind::Convert(value), ty)
    }

    /// Gives a prvalue a place.
    pub(super) fn materialize(&mut self, value: Expr) -> Fallible<Expr> {
        if value.is_place() {
            return Ok(value);
        }
        self.size_of(value.ty)?;
        let destructor = self.destructor_of(value.ty)?;
        let ty = value.ty;
        let pos = value.pos;
        let kind = ExprKind::Temporary { value, destructor };
        Ok(Rc::new(Expression {
            kind,
            ty,
            category: Category::Xvalue,
            pos,
        }))
    }

    /// Makes a `void` expression that evaluates `value` and drops it.
    pub(super) fn discarded(&mut self, mut value: Expr) -> Fallible<Expr> {
        if value.ty.is(Basic::Void) && !value.is_place() {
            return Ok(value);
        }
        if value.ty.is_object() {
            value = self.materialize(value)?;
        }
        Ok(self.void(ExprKind::Convert(value)))
    }

    pub(super) fn sequence(&mut self, first: Expr, second: Expr) -> Fallible<Expr> {
        let first = self.discarded(first)?;
        let (ty, category) = (second.ty, second.category);
        Ok(self.make(ExprKind::Comma(first, second), ty, category))
    }

    /// A static member needs no object, but that is evaluated all the same.
    pub(super) fn after_object(&mut self, object: Expr, member: Expr) -> Fallible<Expr> {
        if is_inert(&object) {
            return Ok(member);
        }
        self.sequence(object, member)
    }

    /// Evaluates a scalar once, for an expression that `body` makes from its place.
    pub(super) fn with_value(
        &mut self,
        value: Expr,
        body: &mut dyn FnMut(&mut Self, Expr) -> Fallible<Expr>,
    ) -> Fallible<Expr> {
        let local = self.new_local(None, value.ty);
        let place = self.local(local);
        let body = body(self, place)?;
        let (ty, category) = (body.ty, body.category);
        Ok(self.make(ExprKind::Let { local, value, body }, ty, category))
    }

    /// Returns `test ? yes : no`, for arms of one type.
    pub(super) fn choice(&mut self, test: Expr, yes: Expr, no: Expr) -> Fallible<Expr> {
        let test = self.truth(test)?;
        let (ty, category) = (yes.ty, yes.category);
        Ok(self.make(ExprKind::Conditional { test, yes, no }, ty, category))
    }
}
