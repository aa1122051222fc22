//! The expressions that skip an operand, and those that pass on the value of another.

use super::places::Place;
use super::scalars::register_scalar;
use super::{Generator, NOTHING};
use crate::ir::{Address, Operand, Scalar};
use crate::tree::{Expr, ExprKind};
use crate::types::{Basic, Type};

/// What is wanted of an expression. A compound one hands it down to the operand that it ends in.
#[derive(Clone, Copy)]
pub enum Goal {
    Effects,
    Value,
    Address,
    /// The scalar in a place.
    Load {
        unchecked: bool,
    },
    /// An object, built at this address.
    Object(Address),
}

impl Goal {
    /// Returns the scalar that an expression of this type then gives, if any.
    fn result(self, ty: Type) -> Option<Scalar> {
        match self {
            Self::Effects | Self::Object(_) => None,
            Self::Address => Some(Scalar::U64),
            Self::Value | Self::Load { .. } if ty.is(Basic::Void) => None,
            Self::Value | Self::Load { .. } => Some(register_scalar(ty)),
        }
    }
}

impl<'a> Generator<'a, '_> {
    /// Evaluates an expression that [`super::places::is_compound`], and that has been entered.
    pub(super) fn compound(&mut self, expression: &'a Expr, goal: Goal) -> Operand {
        let result = goal.result(expression.ty);
        match &expression.kind {
            ExprKind::Conditional { test, yes, no } => {
                self.conditional(test, [yes, no], goal, result)
            }
            ExprKind::Comma(first, second) => {
                self.discard(first);
                self.pursue(second, goal, result)
            }
            ExprKind::Let { local, value, body } => {
                self.initialize_local(*local, value);
                self.pursue(body, goal, result)
            }
            ExprKind::Statements { statements, value } => {
                let scope = self.open_scope();
                self.statements(statements);
                let value = self.pursue(value, goal, result);
                self.close_scope(scope);
                value
            }
            // Any other expression gets here only as a place that is not of a place's kind.
            _ => {
                let address = self.temporary(expression, expression, None);
                self.code.pointer(address)
            }
        }
    }

    fn pursue(&mut self, expression: &'a Expr, goal: Goal, result: Option<Scalar>) -> Operand {
        // An operand that throws is `void`, whatever is wanted of it.
        let goal = if expression.ty.is(Basic::Void) {
            Goal::Effects
        } else {
            goal
        };
        match goal {
            Goal::Value => return self.scalar(expression),
            Goal::Address => return self.pointer_to(expression),
            Goal::Load { unchecked } => return self.load(expression, unchecked),
            Goal::Effects => self.discard(expression),
            Goal::Object(address) => self.initialize(Place::at(address), expression.ty, expression),
        }
        result.map_or(NOTHING, |scalar| Operand::constant(scalar, 0))
    }

    fn conditional(
        &mut self,
        test: &'a Expr,
        arms: [&'a Expr; 2],
        goal: Goal,
        result: Option<Scalar>,
    ) -> Operand {
        let test = self.scalar(test);
        if let Some(bits) = test.bits() {
            return self.pursue(arms[usize::from(bits == 0)], goal, result);
        }
        let register = result.map(|scalar| self.code.register(scalar));
        let blocks = [self.code.block(), self.code.block()];
        let after = self.code.block();
        let outer_fork = self.cleanups.fork_at(self.code.current);
        self.code.branch(test, blocks[0], blocks[1], None);
        for (arm, block) in arms.into_iter().zip(blocks) {
            self.code.start(block);
            let value = self.pursue(arm, goal, result);
            if let Some(register) = register {
                self.code.set(register, value);
            }
            self.code.jump(after);
        }
        self.cleanups.fork = outer_fork;
        self.code.start(after);
        register.map_or(NOTHING, Operand::Register)
    }

    /// Evaluates `right` unless `left` is `decisive`, which is true for `||` and false for `&&`.
    pub(super) fn short_circuit(
        &mut self,
        left: &'a Expr,
        right: &'a Expr,
        decisive: bool,
    ) -> Operand {
        let first = self.scalar(left);
        if let Some(bits) = first.bits() {
            return if (bits != 0) == decisive {
                first
            } else {
                self.scalar(right)
            };
        }
        let result = self.code.register(Scalar::U8);
        let second = self.code.block();
        let after = self.code.block();
        self.code.set(result, first);
        let outer_fork = self.cleanups.fork_at(self.code.current);
        if decisive {
            self.code
                .branch(Operand::Register(result), after, second, None);
        } else {
            self.code
                .branch(Operand::Register(result), second, after, None);
        }
        self.code.start(second);
        let value = self.scalar(right);
        self.code.set(result, value);
        self.cleanups.fork = outer_fork;
        self.code.fall_into(after);
        Operand::Register(result)
    }
}
