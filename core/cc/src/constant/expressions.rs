//! Places and scalars.
//!
//! Each node that evaluates others has a function of its own, so that a level of a recursion takes
//! little of the stack.

use super::memory::Object;
use super::operators::{self, integer};
use super::{Evaluated, Evaluator, Refusal, Update, Value, known, require};
use crate::tree::{Expr, ExprKind};
use crate::types::{Basic, Type};

impl Evaluator<'_> {
    /// Returns a scalar, or the address of a place.
    pub(super) fn value(&mut self, expression: &Expr) -> Evaluated {
        self.evaluate(expression, None)
    }

    pub(super) fn test(&mut self, expression: &Expr) -> Evaluated<bool> {
        Ok(!self.value(expression)?.is_null())
    }

    /// Evaluates an expression of any sort. An object initialises `into`.
    pub(super) fn evaluate(&mut self, expression: &Expr, into: Option<&Value>) -> Evaluated {
        self.descend()?;
        let ty = expression.ty;
        let value = match &expression.kind {
            ExprKind::Dereference(operand)
            | ExprKind::AddressOf(operand)
            | ExprKind::Undoing {
                attempt: operand, ..
            } => self.value(operand),
            ExprKind::Member {
                object: operand, ..
            }
            | ExprKind::Load { place: operand, .. }
            | ExprKind::Convert(operand)
            | ExprKind::Adjust(operand, _)
            | ExprKind::Negate(operand)
            | ExprKind::Complement(operand)
            | ExprKind::Not(operand) => self.unary(expression, operand),
            ExprKind::Element {
                array: left,
                index: right,
            }
            | ExprKind::Advance {
                pointer: left,
                count: right,
                ..
            }
            | ExprKind::Distance(left, right)
            | ExprKind::Binary { left, right, .. } => self.binary(expression, left, right),
            ExprKind::And(left, right) => self.short_circuit(left, false, right),
            ExprKind::Or(left, right) => self.short_circuit(left, true, right),
            ExprKind::Assign { target, value } => self.assign(target, value),
            ExprKind::Update {
                target,
                operand,
                result,
                gives_old,
            } => self.update(target, operand, result, *gives_old),
            ExprKind::Temporary {
                value,
                destructor: None,
            } => self.temporary(ty, value),
            ExprKind::Initialize { place, value } => self.initialize_place(place, value),
            ExprKind::Copy { source, size } => self.copy_object(into, source, *size),
            ExprKind::Construct(call) => self.call(call, into, None),
            ExprKind::Aggregate { cleared, parts } => self.aggregate(into, *cleared, parts),
            ExprKind::Uninitialized if ty.is_object() => Ok(Value::default()),
            ExprKind::Call(call) => self.call(call, None, into),
            ExprKind::Conditional { test, yes, no } => self.conditional(test, yes, no, into),
            ExprKind::Comma(first, second) => self.comma(first, second, into),
            ExprKind::Let { local, value, body } => self.bind(*local, value, body, into),
            ExprKind::Statements { statements, value } => {
                self.statement_expression(statements, value, into)
            }
            _ => self.leaf(expression),
        };
        self.depth -= 1;
        value
    }

    #[inline(never)]
    fn leaf(&mut self, expression: &Expr) -> Evaluated {
        match &expression.kind {
            ExprKind::Local(local) => Ok(self.local(*local, expression.ty)),
            ExprKind::Global(global) => Ok(self.memory.global(*global)),
            ExprKind::Text(text) => Ok(self.memory.text(text)),
            ExprKind::Function(function) => {
                Ok(Value::start_of(Object::Function(function.0 as u32)))
            }
            ExprKind::Destination => known(self.filling),
            ExprKind::Constant(bits) => Ok(Value::number(*bits)),
            ExprKind::Extended(bits) => Ok(Value::extended(*bits)),
            ExprKind::Old => Ok(known(self.update)?.old),
            ExprKind::Operand => Ok(known(self.update)?.operand),
            // The rest need a machine, or a destructor, which is never `constexpr`.
            _ => Err(Refusal::NotConstant),
        }
    }

    #[inline(never)]
    fn unary(&mut self, expression: &Expr, operand: &Expr) -> Evaluated {
        let value = self.value(operand)?;
        match expression.kind {
            ExprKind::Member { offset, bits, .. } => Ok(value.member(offset, bits)),
            ExprKind::Load { .. } => self.load(&value, operand.ty),
            ExprKind::Adjust(..) if value.is_null() => Ok(value),
            ExprKind::Adjust(_, bytes) => Ok(value.moved(bytes.into())),
            ExprKind::Negate(_) => operators::negate(&value, expression.ty),
            ExprKind::Complement(_) => operators::complement(&value, expression.ty),
            ExprKind::Not(_) => Ok(Value::truth(value.is_null())),
            _ => operators::convert(&value, operand.ty, expression.ty),
        }
    }

    #[inline(never)]
    fn binary(&mut self, expression: &Expr, left: &Expr, right: &Expr) -> Evaluated {
        let a = self.value(left)?;
        let b = self.value(right)?;
        match expression.kind {
            ExprKind::Binary {
                operation,
                is_swapped: false,
                ..
            } => operators::binary(operation, &a, left.ty, &b, right.ty),
            ExprKind::Binary { operation, .. } => {
                operators::binary(operation, &b, right.ty, &a, left.ty)
            }
            ExprKind::Element { .. } => advance(&a, &b, right.ty, self.size(expression.ty)?.into()),
            ExprKind::Advance { is_backwards, .. } => {
                let stride = self.stride(left.ty)?;
                advance(
                    &a,
                    &b,
                    right.ty,
                    if is_backwards { -stride } else { stride },
                )
            }
            _ => distance(&a, &b, self.stride(left.ty)?),
        }
    }

    /// Returns the size of what a pointer points to.
    fn stride(&self, pointer: Type) -> Evaluated<i64> {
        let element = known(self.types().pointee(pointer))?;
        if element.is(Basic::Void) {
            return Ok(1);
        }
        Ok(self.size(element)?.into())
    }

    #[inline(never)]
    fn short_circuit(&mut self, left: &Expr, decisive: bool, right: &Expr) -> Evaluated {
        if self.test(left)? == decisive {
            return Ok(Value::truth(decisive));
        }
        self.value(right)
    }

    #[inline(never)]
    fn conditional(
        &mut self,
        test: &Expr,
        yes: &Expr,
        no: &Expr,
        into: Option<&Value>,
    ) -> Evaluated {
        let arm = if self.test(test)? { yes } else { no };
        self.evaluate(arm, into)
    }

    #[inline(never)]
    fn comma(&mut self, first: &Expr, second: &Expr, into: Option<&Value>) -> Evaluated {
        self.value(first)?;
        self.evaluate(second, into)
    }

    #[inline(never)]
    fn assign(&mut self, target: &Expr, value: &Expr) -> Evaluated {
        if let ExprKind::Copy { source, size } = &value.kind {
            let from = self.value(source)?;
            let place = self.value(target)?;
            self.copy_bytes(&place, &from, source.ty, *size)?;
            return Ok(place);
        }
        let scalar = self.value(value)?;
        let place = self.value(target)?;
        self.store(&place, target.ty, &scalar)?;
        Ok(place)
    }

    #[inline(never)]
    fn update(
        &mut self,
        target: &Expr,
        operand: &Expr,
        result: &Expr,
        gives_old: bool,
    ) -> Evaluated {
        let operand = self.value(operand)?;
        let place = self.value(target)?;
        let old = self.load(&place, target.ty)?;
        let outer = self.update.replace(Update { old, operand });
        let new = self.value(result)?;
        self.update = outer;
        self.store(&place, target.ty, &new)?;
        Ok(if gives_old { old } else { place })
    }
}

#[inline(never)]
fn advance(pointer: &Value, count: &Value, count_type: Type, stride: i64) -> Evaluated {
    let count = integer(count, count_type)? as i64;
    Ok(pointer.moved(known(count.checked_mul(stride))?))
}

#[inline(never)]
fn distance(to: &Value, from: &Value, stride: i64) -> Evaluated {
    require(to.object == from.object)?;
    let bytes = to.offset().wrapping_sub(from.offset());
    Ok(Value::number(known(bytes.checked_div(stride))? as u64))
}
