//! The operators that may skip an operand: `&&`, `||` and `?:`.

use super::Compiler;
use super::value::{Category, Held, Value};
use crate::ast::{Expr, Node};
use crate::ir::{Address, End, Op, Operand, Scalar};
use crate::problems::Fallible;
use crate::types::{Basic, Type};
use lockstep_protocol::msg;

impl Compiler<'_> {
    /// 1 or 0.
    pub(super) fn truth(&mut self, expression: &Expr) -> Fallible<Operand> {
        let value = self.expression(expression)?;
        let (ty, operand) = self.scalar(value)?;
        Ok(self.is_nonzero(ty, operand))
    }

    /// For an operand that a constant rules out: a recursive `constexpr` function ends there.
    fn without_folding<T>(&mut self, skipped: bool, work: impl FnOnce(&mut Self) -> T) -> T {
        let folds = self.folds;
        self.folds = if skipped { 0 } else { folds };
        let result = work(self);
        self.folds = folds;
        result
    }

    pub(super) fn logical(&mut self, and: bool, left: &Expr, right: &Expr) -> Fallible<Value> {
        let first = self.truth(left)?;
        let result = match first.bits() {
            Some(bits) if (bits != 0) == and => self.truth(right)?,
            Some(_) => self
                .without_folding(true, |this| this.unevaluated(|this| this.truth(right)))
                .map(|_| first)?,
            None => {
                let (result, second, after) = (
                    self.register(Scalar::U8),
                    self.body.block(),
                    self.body.block(),
                );
                self.emit_to(Some(result), Op::Move(first));
                let (yes, no) = if and {
                    (second, after)
                } else {
                    (after, second)
                };
                let (fork, kept) = (self.body.current, self.body.cleanups.len());
                self.branch(Operand::Register(result), yes, no, false);
                self.body.start(second);
                let second = self.truth(right)?;
                self.guard_cleanups(kept, fork);
                self.emit_to(Some(result), Op::Move(second));
                self.fall_into(after);
                Operand::Register(result)
            }
        };
        Ok(self.operand(Basic::Bool, result))
    }

    /// Both arms are lowered first, and then each is converted to their common type where it ended.
    pub(super) fn conditional(
        &mut self,
        test: &Expr,
        written: [&Node; 2],
        as_place: bool,
    ) -> Fallible<Value> {
        let (test, kept, fork) = (
            self.truth(test)?,
            self.body.cleanups.len(),
            self.body.current,
        );
        let [yes, no, after] = [(); 3].map(|()| self.body.block());
        self.branch(test, yes, no, false);
        let chosen = test.bits().map(|bits| usize::from(bits == 0));
        let mut arms = Vec::new();
        for (index, block) in [yes, no].into_iter().enumerate() {
            self.body.start(block);
            let lower = if as_place {
                Self::place_expression
            } else {
                Self::expression
            };
            let value = self.without_folding(chosen == Some(1 - index), |this| {
                lower(this, written[index])
            })?;
            arms.push((value, self.body.current, self.body.cleanups.split_off(kept)));
        }
        let (a, b) = (&arms[0].0, &arms[1].0);
        let places = a.ty.kind == b.ty.kind
            && [a, b].iter().all(|arm| arm.category() == Category::Lvalue)
            && (as_place || a.ty.record().is_some());
        let ty = if places {
            self.types.qualified(a.ty, b.ty.qualifiers)
        } else {
            self.common_type(a, b)?
        };
        let slot = ty
            .record()
            .filter(|_| !places)
            .map(|_| self.slot_for(ty, None).map(Address::of_slot))
            .transpose()?;
        let register = self.register(ty.scalar().filter(|_| !places).unwrap_or(Scalar::U64));
        let mut result = Operand::Register(register);
        for (index, (value, block, mut cleanups)) in arms.into_iter().enumerate() {
            self.body.current = block;
            let kept = self.body.cleanups.len();
            self.body.cleanups.append(&mut cleanups);
            let operand = match slot {
                _ if places => self
                    .address(&value)
                    .map(|address| Some(self.pointer_operand(address))),
                Some(address) => self.initialize(address, ty, Some(value)).map(|()| None),
                None => ty.scalar().map(|_| self.force(value, ty)).transpose(),
            }?;
            self.guard_cleanups(kept, fork);
            if let Some(operand) = operand {
                self.emit_to(Some(register), Op::Move(operand));
                result = if chosen == Some(index) && operand.bits().is_some() {
                    operand
                } else {
                    result
                };
            }
            self.end_block(End::Jump(after));
        }
        self.body.start(after);
        Ok(match slot {
            _ if places => self.lvalue(ty, Address::at(result)),
            Some(address) => self.own_temporary(ty, address),
            None if ty.is(Basic::Void) => self.nothing(),
            None => self.operand(ty, result),
        })
    }

    fn common_type(&mut self, a: &Value, b: &Value) -> Fallible<Type> {
        let [left, right] = [a, b].map(|arm| match &arm.held {
            Held::Functions(overloads) => self.lone_function_type(overloads).unwrap_or(arm.ty),
            _ => arm.ty,
        });
        let (left, right) = (self.types.decayed(left), self.types.decayed(right));
        match (left.number(), right.number()) {
            _ if left == right => Ok(left),
            (Some(left), Some(right)) => Ok(left.promoted().max(right.promoted()).into()),
            _ => match (self.cost(a, right, true)?, self.cost(b, left, true)?) {
                (Some(there), Some(back)) => Ok(if there < back { right } else { left }),
                (Some(_), None) if !right.is(Basic::Bool) => Ok(right),
                (None, Some(_)) if !left.is(Basic::Bool) => Ok(left),
                _ => Err(self.error(msg!(
                    "cc.bad-operands",
                    symbol = "?:",
                    types = [self.spell(left), self.spell(right)].join(", ")
                ))),
            },
        }
    }
}
