//! Constant expressions: what the evaluator is told, and what is asked of it.

use super::Sema;
use crate::arithmetic::converted;
use crate::ast;
use crate::constant::{self, Context, Refusal};
use crate::ir::{Scalar, Space};
use crate::problems::Fallible;
use crate::tree::{Contents, Expr, ExprKind, FunctionId, GlobalId, LocalId, Unit};
use crate::types::Type;
use lockstep_protocol::msg;
use std::rc::Rc;

impl Context for Sema<'_> {
    fn unit(&self) -> &Unit {
        &self.unit
    }

    fn define(&mut self, function: FunctionId) {
        if let Some(callable) = self.origins[function.0] {
            Sema::define(self, callable).ok();
        }
    }

    fn is_constant(&mut self, global: GlobalId) -> bool {
        self.unit.globals[global.0].space == Space::Literal
    }

    fn local_constant(&self, local: LocalId) -> Option<&Contents> {
        self.body.constants.get(&local)
    }
}

/// Returns the bits of a scalar as `arithmetic` keeps them, unless it points to something.
pub fn bits_of(contents: &Contents, ty: Type) -> Option<u64> {
    let scalar = ty.scalar()?;
    if !contents.pointers.is_empty() {
        return None;
    }
    let mut bytes = [0; 8];
    for (byte, known) in bytes
        .iter_mut()
        .zip(&contents.bytes)
        .take(scalar.size() as usize)
    {
        *byte = *known;
    }
    let bits = u64::from_le_bytes(bytes);
    Some(if scalar.is_float() {
        bits
    } else {
        converted(Scalar::U64, scalar, bits)
    })
}

/// Returns the bits that stand for a whole number in a type.
pub fn bits_for(ty: Type, value: i64) -> u64 {
    converted(
        Scalar::I64,
        ty.scalar().unwrap_or(Scalar::U64),
        value as u64,
    )
}

pub fn integer_of(ty: Type, bits: u64) -> i64 {
    converted(ty.scalar().unwrap_or(Scalar::U64), Scalar::I64, bits) as i64
}

impl Sema<'_> {
    /// Returns what a place holds, if it is a constant that is a number.
    pub(super) fn known_value(&self, place: &Expr) -> Option<u64> {
        let contents = match place.kind {
            ExprKind::Dereference(_) | ExprKind::Member { .. } => {
                return self
                    .body
                    .borrowed_constants
                    .get(&Rc::as_ptr(place))
                    .map(|(_, bits)| *bits);
            }
            ExprKind::Local(local) => self.body.constants.get(&local)?,
            ExprKind::Global(global) if self.unit.globals[global.0].space == Space::Literal => {
                &self.unit.globals[global.0].contents
            }
            _ => return None,
        };
        bits_of(contents, place.ty)
    }

    /// Notes the value of a place through which a lambda or a region reaches a constant.
    pub(super) fn holding(&mut self, place: Expr, constant: Option<u64>) -> Expr {
        if let Some(bits) = constant.filter(|_| !matches!(place.kind, ExprKind::Local(_))) {
            self.body
                .borrowed_constants
                .insert(Rc::as_ptr(&place), (place.clone(), bits));
        }
        place
    }

    pub(super) fn try_evaluate(
        &mut self,
        value: &Expr,
        destination: Option<GlobalId>,
    ) -> Option<Contents> {
        constant::evaluate(self, value, destination).ok()
    }

    pub(super) fn evaluate(
        &mut self,
        value: &Expr,
        destination: Option<GlobalId>,
    ) -> Fallible<Contents> {
        match constant::evaluate(self, value, destination) {
            Ok(contents) => Ok(contents),
            Err(Refusal::NotConstant) => Err(self.error_at(value.pos, msg!("cc.not-constant"))),
            Err(Refusal::TooCostly) => Err(self.unsupported("constant-evaluation")),
        }
    }

    /// Returns the bits of a scalar, if it is a constant.
    pub(super) fn try_bits(&mut self, value: &Expr) -> Option<u64> {
        if let ExprKind::Constant(bits) = value.kind {
            return Some(bits);
        }
        bits_of(&self.try_evaluate(value, None)?, value.ty)
    }

    pub(super) fn integer_value(&mut self, value: &Expr) -> Fallible<i64> {
        let bits = match value.kind {
            ExprKind::Constant(bits) => Some(bits),
            _ => bits_of(&self.evaluate(value, None)?, value.ty),
        };
        match bits {
            Some(bits) => Ok(integer_of(value.ty, bits)),
            None => Err(self.error_at(value.pos, msg!("cc.not-constant"))),
        }
    }

    /// Works out an integer or an enumerator that must be a constant.
    pub(super) fn constant(&mut self, written: &ast::Expr) -> Fallible<i64> {
        let value = self.unevaluated(|this| {
            let value = this.value(written)?;
            this.integer_or_enum(value)
        })?;
        self.integer_value(&value)
    }

    pub(super) fn constant_truth(&mut self, written: &ast::Expr) -> Fallible<bool> {
        let value = self.unevaluated(|this| this.condition(written))?;
        Ok(self.integer_value(&value)? != 0)
    }
}
