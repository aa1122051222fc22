//! From a type as written to a [`Type`], and its size.

use super::Compiler;
use super::scopes::Entity;
use crate::arithmetic;
use crate::ast::{self, Derived, Expr, Parameters, TypeExpr};
use crate::ir::{Address, Binary, Operand, Scalar};
use crate::lexer::Name;
use crate::problems::{Failed, Fallible};
use crate::types::{Basic, Kind, Length, Signature, Type};
use lockstep_protocol::{Msg, msg};

/// More than any machine here has, and small enough that offsets cannot overflow.
pub const MAX_OBJECT_BYTES: u32 = 1 << 30;
const MAX_DERIVATIONS: usize = 64;

/// What becomes of an array whose length is not a constant.
#[derive(Clone, Copy, PartialEq)]
pub enum Lengths {
    MustBeConstant,
    /// In a prototype, where it may name another parameter.
    Ignored,
    Computed,
}

impl Compiler<'_> {
    pub(super) fn resolve(&mut self, written: &TypeExpr) -> Fallible<Type> {
        let local = self.body.id != u32::MAX && !self.scopes[self.scope].is_namespace;
        self.resolve_with(
            written,
            if local {
                Lengths::Computed
            } else {
                Lengths::MustBeConstant
            },
        )
    }

    pub(super) fn resolve_with(&mut self, written: &TypeExpr, lengths: Lengths) -> Fallible<Type> {
        self.at(written.pos, |this| {
            let base = this.base_type(&written.base)?;
            let mut ty = this.types.qualified(base, written.qualifiers);
            for derived in &written.derived {
                ty = match derived {
                    Derived::Pointer(qualifiers) => Type {
                        qualifiers: *qualifiers,
                        ..this.types.pointer(ty)
                    },
                    Derived::Reference(kind) => this.types.reference(ty, *kind),
                    Derived::Array(length) => this.array_type(ty, length.as_deref(), lengths)?,
                    Derived::Function(parameters) => {
                        let signature = this.signature_of(ty, parameters)?;
                        this.types.function(signature)
                    }
                };
            }
            this.not_too_deep(ty)
        })
    }

    /// Typedefs and `auto` can pile up pointers and dimensions that the parser never sees together.
    pub(super) fn not_too_deep(&mut self, ty: Type) -> Fallible<Type> {
        let inner = |ty: &Type| match ty.kind {
            Kind::Pointer(inner) | Kind::Array(inner, _) => Some(self.types[inner]),
            _ => None,
        };
        match std::iter::successors(Some(ty), inner).nth(MAX_DERIVATIONS + 1) {
            Some(_) => Err(self.problems.limit(self.blame, "nesting", MAX_DERIVATIONS)),
            None => Ok(ty),
        }
    }

    fn base_type(&mut self, base: &ast::Base) -> Fallible<Type> {
        match base {
            ast::Base::Basic(basic) => Ok((*basic).into()),
            ast::Base::Known(ty) => Ok(*ty),
            ast::Base::Auto => Ok(Kind::Parameter(0).into()),
            ast::Base::Of(expression) => self.unevaluated(|this| {
                if let ast::Form::Name(path) = &expression.form
                    && let Entity::Variable(variable) = this.lookup(path)?
                {
                    return Ok(variable.ty);
                }
                let value = this.expression(expression)?;
                if value.ty.is(Basic::Void) {
                    this.decay(value).map(|value| value.ty)
                } else {
                    Ok(value.ty)
                }
            }),
            ast::Base::Tag(name) => Ok(self.tagged(name)),
            ast::Base::Named(path) => match self.lookup(path)? {
                Entity::Type(ty) => Ok(ty),
                Entity::Template(_) => {
                    Err(self.error(msg!("cc.needs-arguments", name = &**path.name())))
                }
                _ => Err(self.error(msg!("cc.unknown-type", name = &**path.name()))),
            },
        }
    }

    fn tagged(&mut self, name: &Name) -> Type {
        let known = self
            .outwards(self.scope)
            .find_map(|scope| self.scopes[scope].tags.get(name).copied());
        known.unwrap_or_else(|| match self.find_from(self.scope, name) {
            Some(Entity::Type(ty)) => ty,
            _ => self.within(self.enclosing_namespace(self.scope), |this| {
                this.declare_tag(name)
            }),
        })
    }

    fn array_type(
        &mut self,
        element: Type,
        length: Option<&Expr>,
        lengths: Lengths,
    ) -> Fallible<Type> {
        let Some(written) = length else {
            return Ok(self.types.array(element, Length::Unknown));
        };
        let names_parameter = lengths == Lengths::Ignored && self.mentions_unknown(written);
        let constant = if names_parameter {
            None
        } else {
            self.try_constant(written)?
        };
        let varies = matches!(element.kind, Kind::Array(_, Length::Variable(_)));
        let length = match constant {
            Some(count) if count < 0 => {
                return self.at(written.pos, |this| {
                    Err(this.error(msg!("cc.negative-length")))
                });
            }
            Some(count) if !varies => Length::Known(count.min(u32::MAX.into()) as u32),
            _ if lengths == Lengths::Ignored => Length::Unknown,
            _ if lengths == Lengths::Computed => {
                let count = self.expression(written)?;
                let (count, each) = (
                    self.convert(count, Basic::Long.into())?,
                    self.size_operand(element)?,
                );
                let (bytes, slot) = (
                    self.binary(Binary::Mul, Scalar::I64, count, each),
                    self.slot(8, Some(Scalar::U64), None),
                );
                self.store(Basic::ULong.into(), Address::of_slot(slot), bytes);
                Length::Variable(slot)
            }
            _ => {
                return self.at(written.pos, |this| {
                    Err(this.not_constant(msg!("cc.length-not-constant")))
                });
            }
        };
        Ok(self.types.array(element, length))
    }

    fn mentions_unknown(&self, expression: &Expr) -> bool {
        match &expression.form {
            ast::Form::Name(path) => {
                !path.is_qualified() && self.find_from(self.scope, path.name()).is_none()
            }
            ast::Form::Binary(_, left, right) => {
                self.mentions_unknown(left) || self.mentions_unknown(right)
            }
            _ => false,
        }
    }

    pub(super) fn signature_of(
        &mut self,
        result: Type,
        written: &Parameters,
    ) -> Fallible<Signature> {
        let mut parameters = Vec::new();
        for parameter in &written.list {
            let ty = self.resolve_with(&parameter.ty, Lengths::Ignored)?;
            if ty.is(Basic::Void) {
                return self.at(parameter.ty.pos, |this| {
                    Err(this.error(msg!("cc.incomplete", name = "void")))
                });
            }
            parameters.push(self.types.decayed(ty));
        }
        Ok(Signature {
            result: result.unqualified(),
            parameters,
            variadic: written.variadic,
        })
    }

    /// The value of a whole-number expression, if it is known now.
    pub(super) fn try_constant(&mut self, expression: &Expr) -> Fallible<Option<i64>> {
        self.gave_up = false;
        let (ty, operand) = self.unevaluated(|this| {
            this.expression(expression)
                .and_then(|value| this.scalar(value))
        })?;
        let Some(scalar) = ty.scalar().filter(|_| ty.is_integer()) else {
            let found = self.spell(ty);
            return self.at(expression.pos, |this| {
                Err(this.error(msg!("cc.not-integer", found)))
            });
        };
        Ok(operand
            .bits()
            .map(|bits| arithmetic::converted(scalar, Scalar::I64, bits) as i64))
    }

    pub(super) fn constant(&mut self, expression: &Expr) -> Fallible<i64> {
        let value = self.try_constant(expression)?;
        self.at(expression.pos, |this| {
            value.ok_or_else(|| this.not_constant(msg!("cc.not-constant")))
        })
    }

    fn not_constant(&mut self, problem: Msg) -> Failed {
        if self.gave_up {
            self.unsupported("constant-evaluation")
        } else {
            self.error(problem)
        }
    }

    /// `value`, as a constant of type `ty`.
    pub(super) fn constant_operand(ty: Type, value: i64) -> Operand {
        let scalar = ty.scalar().unwrap_or(Scalar::I64);
        Operand::constant(
            scalar,
            arithmetic::converted(Scalar::I64, scalar, value as u64),
        )
    }

    pub(super) fn size_of(&mut self, ty: Type) -> Fallible<u32> {
        self.layout(ty).map(|(size, _)| size)
    }

    /// Size and alignment.
    pub(super) fn layout(&mut self, ty: Type) -> Fallible<(u32, u32)> {
        match (ty.kind, ty.scalar()) {
            (_, Some(scalar)) => Ok((scalar.size(), scalar.size())),
            (Kind::Array(element, Length::Known(count)), _) => {
                let (size, align) = self.layout(self.types[element])?;
                Ok((
                    self.checked_size(u64::from(size) * u64::from(count))?,
                    align,
                ))
            }
            (Kind::Record(record), _) => self.complete(record),
            (Kind::Array(_, Length::Variable(_)), _) => {
                Err(self.error(msg!("cc.length-not-constant")))
            }
            _ => Err(self.error(msg!("cc.incomplete", name = self.spell(ty)))),
        }
    }

    pub(super) fn checked_size(&mut self, bytes: u64) -> Fallible<u32> {
        let fits = u32::try_from(bytes)
            .ok()
            .filter(|&bytes| bytes <= MAX_OBJECT_BYTES);
        fits.ok_or_else(|| {
            self.problems
                .limit(self.blame, "object", MAX_OBJECT_BYTES as usize >> 20)
        })
    }
}
