//! Operators, and the choice between a function for one and its built-in meaning.

use super::Dispatch;
use super::invocation::Order;
use crate::ast::{self, Form};
use crate::ir::Binary;
use crate::problems::{Failed, Fallible};
use crate::sema::Sema;
use crate::sema::classes::State;
use crate::sema::names::Entity;
use crate::sema::names::{ScopeId, ScopeKind};
use crate::sema::operand::{Operand, Overloads};
use crate::sema::overloads::{Allowed, Candidate, Choice, Request};
use crate::spelling::suggesting;
use crate::tree::{Expr, ExprKind};
use crate::types::{Basic, Kind};
use lockstep_protocol::msg;

fn is_assignment(symbol: &str) -> bool {
    symbol.ends_with('=') && Binary::from_symbol(symbol).is_none()
}

impl Sema<'_> {
    pub(in crate::sema) fn bad_operands(&mut self, symbol: &str, operands: &[Operand]) -> Failed {
        if self.is_trial {
            return Failed;
        }
        let types = self.describe_all(operands);
        let meant = match (symbol, &*types) {
            ("<<", _) if types.contains("istream") => Some(">>"),
            (">>", _) if types.contains("ostream") => Some("<<"),
            _ => None,
        };
        self.error(suggesting(msg!("cc.bad-operands", symbol, types), meant))
    }

    pub(super) fn prefix(&mut self, symbol: &str, written: &ast::Expr) -> Fallible<Expr> {
        let value = self.value(written)?;
        self.unary_operator(symbol, value)
    }

    pub(in crate::sema) fn unary_operator(&mut self, symbol: &str, value: Expr) -> Fallible<Expr> {
        if let Some(result) = self.overloaded(symbol, &[value.clone().into()])? {
            return Ok(result);
        }
        match symbol {
            "*" => self.indirect(value),
            "++" | "--" => self.increment(symbol, value, false),
            "!" => {
                let truth = self.truth(value)?;
                Ok(self.as_truth_value(self.prvalue(ExprKind::Not(truth), Basic::Bool.into())))
            }
            _ => self.sign_operator(symbol, value),
        }
    }

    pub(super) fn postfix(&mut self, symbol: &str, written: &ast::Expr) -> Fallible<Expr> {
        let target = self.value(written)?;
        match self.overloaded(
            symbol,
            &[target.clone().into(), self.number(Basic::Int, 0).into()],
        )? {
            Some(result) => Ok(result),
            None => self.increment(symbol, target, true),
        }
    }

    pub(super) fn infix(
        &mut self,
        symbol: &str,
        left: &ast::Expr,
        right: &ast::Expr,
    ) -> Fallible<Expr> {
        // The right side is checked even if the left is wrong.
        let first = self.expression(left);
        if symbol == "<<"
            && matches!(
                (&first, &left.form),
                (Ok(Operand::Functions(_)), Form::Name(_))
            )
        {
            return Err(self.error(msg!("cc.launch-form")));
        }
        let second = self.expression(right);
        self.binary_operator(symbol, [first?, second?])
    }

    #[inline(never)]
    pub(in crate::sema) fn binary_operator(
        &mut self,
        symbol: &str,
        operands: [Operand; 2],
    ) -> Fallible<Expr> {
        if let ("=", [Operand::Value(target), source]) = (symbol, &operands)
            && target.ty.record().is_some()
        {
            return self.assign_object(target.clone(), source.clone(), false);
        }
        if symbol != "="
            && let Some(result) = self.overloaded(symbol, &operands)?
        {
            return Ok(result);
        }
        let [left, right] = operands;
        let left = self.value_of(left)?;
        if symbol == "=" {
            return self.assign(left, right);
        }
        let right = self.value_of(right)?;
        match symbol {
            "," => self.sequence(left, right),
            ".*" | "->*" => self.member_through_pointer(symbol, left, right),
            "&&" | "||" => {
                let (left, right) = (self.truth(left)?, self.truth(right)?);
                let kind = if symbol == "&&" {
                    ExprKind::And(left, right)
                } else {
                    ExprKind::Or(left, right)
                };
                Ok(self.as_truth_value(self.prvalue(kind, Basic::Bool.into())))
            }
            _ if is_assignment(symbol) => self.update(symbol, left, right),
            _ => self.operate(symbol, left, right),
        }
    }

    /// In C, a comparison or a logical operator gives an `int`.
    pub(super) fn as_truth_value(&self, value: Expr) -> Expr {
        if self.is_c() {
            self.converted(value, Basic::Int.into())
        } else {
            value
        }
    }

    /// Calls the function for an operator, unless there is none or its built-in meaning fits better.
    pub(in crate::sema) fn overloaded(
        &mut self,
        symbol: &str,
        operands: &[Operand],
    ) -> Fallible<Option<Expr>> {
        let has_class = operands.iter().any(|operand| operand.record().is_some());
        let has_enum = operands
            .iter()
            .any(|operand| matches!(operand.ty().map(|ty| ty.kind), Some(Kind::Enum { .. })));
        if !has_class && (!has_enum || self.is_c()) {
            return Ok(None);
        }
        let overloads = self.operator_functions(symbol, operands)?;
        if overloads.all.is_empty() {
            return Ok(None);
        }
        let mut candidates = Vec::new();
        self.add_candidates(
            &Request {
                is_operator: true,
                ..Request::new(&overloads, operands)
            },
            &mut candidates,
        )?;
        let mut kept = Vec::new();
        for candidate in candidates {
            if (has_class || self.takes_enum(&candidate, operands)?)
                && !self.loses_to_builtin(symbol, &candidate, operands)?
            {
                kept.push(candidate);
            }
        }
        let chosen = match self.best_of(kept, operands.len())? {
            Choice::None => return Ok(None),
            choice => self.chosen(choice, &overloads, operands)?,
        };
        // This is how the library keeps a program from writing to `cin`.
        if self[chosen.callable].in_library() && self.is_deleted(chosen.callable)? {
            return Err(self.bad_operands(symbol, operands));
        }
        let mut arguments = operands.to_vec();
        let mut object = None;
        if self[chosen.callable].is_method {
            self.check_chosen(&chosen, overloads.naming, operands[0].record())?;
            object = Some(self.value_of(arguments.remove(0))?);
        }
        let order = match symbol {
            "<<" | ">>" | "[]" | "&&" | "||" | "," | "->*" => Order::Forwards,
            _ => Order::Backwards,
        };
        self.invoke(
            chosen.callable,
            object,
            arguments,
            Dispatch {
                is_exact: false,
                order,
            },
        )
        .map(Some)
    }

    fn operator_functions(&mut self, symbol: &str, operands: &[Operand]) -> Fallible<Overloads> {
        let name = ["operator", symbol].concat();
        let mut all = Vec::new();
        let mut naming = None;
        if !["[]", "->"].contains(&symbol) {
            if let Some(Entity::Functions(found)) = self
                .find_from(self.scope, &name, true)?
                .map(|found| found.entity)
            {
                all.extend(found.iter());
            }
            let limit = if self.body.may_be_dependent && self.is_in_template() {
                u32::MAX
            } else {
                self.horizon()
            };
            self.add_associated(&name, operands, limit, &mut all)?;
        }
        if let Some(record) = operands[0].record() {
            self.try_complete(record)?;
            if self[record].state != State::Declared
                && self[record].written.is_some() | self[record].closure.is_some()
                && let Some(Entity::Functions(found)) =
                    self.find_member(record, &name)?.map(|found| found.entity)
            {
                all.extend(found.iter());
                naming = Some(record);
            }
        }
        Ok(Overloads {
            naming,
            ..Overloads::new(name.into(), all.into(), self.pos)
        })
    }

    fn is_in_template(&self) -> bool {
        let is_instance = |scope: ScopeId| match self[scope].kind {
            ScopeKind::Function(callable) => self[callable].origin.is_some(),
            _ => false,
        };
        self.body.function.is_none()
            || self.is_in_instance(self.scope)
            || self.outwards(self.scope).any(is_instance)
    }

    /// With no class among the operands, only a function that is for the enum counts.
    fn takes_enum(&mut self, candidate: &Candidate, operands: &[Operand]) -> Fallible<bool> {
        let signature = self.signature(candidate.callable)?;
        Ok(signature
            .parameters
            .iter()
            .zip(operands)
            .any(|(&parameter, operand)| {
                let parameter = self.unit.types.referent(parameter);
                matches!(parameter.kind, Kind::Enum { .. })
                    && operand.ty().is_some_and(|ty| ty.kind == parameter.kind)
            }))
    }

    /// Compares a function with the built-in operator on what the operands convert themselves to.
    fn loses_to_builtin(
        &mut self,
        symbol: &str,
        candidate: &Candidate,
        operands: &[Operand],
    ) -> Fallible<bool> {
        let is_direct = |index: usize| {
            operands[index].record().is_some()
                && candidate.conversions[index].is_some_and(|own| !own.is_user_defined())
        };
        if Binary::from_symbol(symbol).is_none() || (0..operands.len()).any(is_direct) {
            return Ok(false);
        }
        let mut builtin = Vec::new();
        for operand in operands {
            let Some(ty) = operand
                .ty()
                .map(|ty| self.scalar_type(ty))
                .transpose()?
                .flatten()
            else {
                return Ok(false);
            };
            let ty = match ty.kind {
                Kind::Enum { scoped: true, .. } => return Ok(false),
                _ => ty.number().map_or(ty, |basic| basic.promoted().into()),
            };
            builtin.push(self.conversion(operand, ty, Allowed::Implicit)?);
        }
        Ok(
            match self.compare_arguments(&builtin, &candidate.conversions) {
                Some(order) => order.is_lt(),
                None => self.has_better_worst(&builtin, &candidate.conversions),
            },
        )
    }
}
