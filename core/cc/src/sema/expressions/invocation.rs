//! Calls a function that has been chosen: passes its object and its arguments, and takes its result.

use crate::ast::DESTRUCTOR;
use crate::ir::{Binary, Side};
use crate::problems::Fallible;
use crate::sema::Sema;
use crate::sema::build::recast;
use crate::sema::functions::CallableId;
use crate::sema::operand::Operand;
use crate::sema::overloads::Candidate;
use crate::tree::{Call, Callee, Expr, ExprKind};
use crate::types::{Basic, Kind, RecordId, Signature, Type};
use lockstep_protocol::msg;
use std::rc::Rc;

#[derive(Clone, Copy, Default)]
pub struct Dispatch {
    /// Whether just this function is meant, even if it is virtual.
    pub is_exact: bool,
    pub order: Order,
}

/// The order in which the object and the arguments are evaluated.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Order {
    /// The object, and then the arguments from the last to the first.
    #[default]
    ObjectFirst,
    Forwards,
    Backwards,
}

impl Sema<'_> {
    /// Checks that the function may be used from here.
    pub(in crate::sema) fn check_chosen(
        &mut self,
        chosen: &Candidate,
        naming: Option<RecordId>,
        object: Option<RecordId>,
    ) -> Fallible<()> {
        let Some(class) = chosen.overload.class else {
            return Ok(());
        };
        let naming = naming.unwrap_or(class);
        if self.is_accessible(naming, class, chosen.overload.access, object) {
            return Ok(());
        }
        self.require_access(
            naming,
            class,
            chosen.overload.access,
            &self.shown_name(chosen.callable),
            object,
        )
    }

    pub(in crate::sema) fn require_not_deleted(&mut self, callable: CallableId) -> Fallible<()> {
        if self.is_deleted(callable)? {
            return Err(self.error(msg!("cc.deleted", name = self.shown_name(callable))));
        }
        Ok(())
    }

    pub(in crate::sema) fn invoke(
        &mut self,
        callable: CallableId,
        object: Option<Expr>,
        mut arguments: Vec<Operand>,
        dispatch: Dispatch,
    ) -> Fallible<Expr> {
        if self[callable].side == Side::Kernel {
            return Err(self.error(msg!("cc.kernel-called", name = self[callable].name())));
        }
        self.require_not_deleted(callable)?;
        let object = self.object_for(callable, object)?;
        if let (Some(target), Some(record), 1) = (&object, self[callable].owner, arguments.len())
            && self.is_trivial(callable)?
        {
            let source = self.as_object_of(arguments.remove(0), record)?;
            return self.assign_bytes(target.clone(), record, source);
        }
        let mut passed = self.pass_arguments(callable, arguments)?;
        let signature = self.full_signature(callable)?;
        if let Some(inlined) = self.inlined(callable, &passed, signature.result) {
            return Ok(inlined);
        }
        let is_whole = object.as_ref().is_some_and(|own| own.is_whole());
        let callee = match self[callable]
            .table_offset
            .filter(|_| !dispatch.is_exact && !is_whole)
        {
            Some(_) if signature.variadic => return Err(self.unsupported("virtual-variadic")),
            Some(offset) => Callee::Virtual(offset),
            None => Callee::Function(self.use_function(callable)?),
        };
        let in_order = match dispatch.order {
            Order::ObjectFirst => usize::from(object.is_some()),
            Order::Forwards => passed.len() + usize::from(object.is_some()),
            Order::Backwards => 0,
        };
        if let Some(object) = object {
            passed.insert(0, self.address_of(object));
        }
        let may_raise = self.body.effects.may_raise;
        let is_virtual = matches!(callee, Callee::Virtual(_));
        let call = self.finish_call(
            Call {
                callee,
                arguments: passed,
                in_order,
            },
            signature.result,
        )?;
        // No override may throw more than the function that it overrides.
        if is_virtual && self.body.is_unevaluated && self.is_noexcept(callable)? {
            self.body.effects.may_raise = may_raise;
        }
        Ok(call)
    }

    /// Returns the part of the object that a method works on. A static one works on none.
    fn object_for(&mut self, callable: CallableId, object: Option<Expr>) -> Fallible<Option<Expr>> {
        let Some(record) = self[callable].owner.filter(|_| self[callable].is_method) else {
            return Ok(None);
        };
        let object = object.ok_or_else(|| self.no_object(&self.shown_name(callable)))?;
        if self[callable].name() != DESTRUCTOR
            && self.object_conversion(&object, callable, None)?.is_none()
        {
            let name = self.shown_name(callable);
            return Err(self.error(if object.ty.qualifiers.constant {
                msg!("cc.const-object", name)
            } else {
                msg!("cc.needs-object", name)
            }));
        }
        self.base_part(object, record, false).map(Some)
    }

    /// The library's smallest functions become operations, since a call costs a program its time.
    fn inlined(&mut self, callable: CallableId, passed: &[Expr], result: Type) -> Option<Expr> {
        if !self[callable].in_library() || self[callable].owner.is_some() {
            return None;
        }
        let operation = match (self[callable].name(), passed) {
            ("move" | "forward" | "move_if_noexcept" | "as_const", [only])
                if result.is_reference() =>
            {
                let place = self.referent(only.clone(), result);
                // A call does not extend the life of a temporary, so only a variable is named directly.
                return Some(match &only.kind {
                    ExprKind::AddressOf(inner) if matches!(inner.kind, ExprKind::Local(_)) => {
                        recast(inner, place.ty, place.category)
                    }
                    _ => place,
                });
            }
            ("min" | "fmin" | "fminf", [_, _]) => Binary::Min,
            ("max" | "fmax" | "fmaxf", [_, _]) => Binary::Max,
            _ => return None,
        };
        let (left, right) = (passed[0].clone(), passed[1].clone());
        let is_plain = self.is_native(callable)
            && left.ty == result
            && right.ty == result
            && result.scalar().is_some();
        is_plain.then(|| {
            self.prvalue(
                ExprKind::Binary {
                    operation,
                    left: right,
                    right: left,
                    is_swapped: true,
                },
                result,
            )
        })
    }

    /// Adds the default arguments, and converts each to its parameter.
    pub(in crate::sema) fn pass_arguments(
        &mut self,
        callable: CallableId,
        mut arguments: Vec<Operand>,
    ) -> Fallible<Vec<Expr>> {
        let signature = self.signature(callable)?;
        while let Some((default, scope)) = self.default_argument(callable, arguments.len()) {
            let parameter = signature.parameters[arguments.len()];
            let value = self.within(scope, |this| {
                let operand = this.expression(&default)?;
                // Access is checked where the default was written.
                let value = this.convert(operand, parameter)?;
                Ok(this.referent(value, parameter))
            })?;
            arguments.push(value.into());
        }
        // A shuffle's other lanes need have no value: only the source lane's is used.
        if let (Some(Operand::Value(value)), true) = (
            arguments.get_mut(1),
            self[callable].name().starts_with("__shfl"),
        ) {
            *value = self.read_as(value.clone(), true);
        }
        let is_counted = arguments.len() == signature.parameters.len();
        let name = if is_counted {
            String::new()
        } else {
            self.shown_name(callable)
        };
        self.pass_all(&name, &signature, arguments)
    }

    pub(super) fn pass_all(
        &mut self,
        name: &str,
        signature: &Signature,
        arguments: Vec<Operand>,
    ) -> Fallible<Vec<Expr>> {
        let (wanted, given) = (signature.parameters.len(), arguments.len());
        if given < wanted || given > wanted && !signature.variadic && !signature.is_unspecified {
            return Err(self.error(msg!("cc.argument-count", name, wanted, given)));
        }
        let mut passed = Vec::with_capacity(given + 1);
        for (index, argument) in arguments.into_iter().enumerate() {
            if let Operand::Value(value) = &argument
                && self.body.handed_on.iter().any(|own| Rc::ptr_eq(own, value))
            {
                passed.push(value.clone());
                continue;
            }
            let value = match signature.parameters.get(index) {
                Some(&ty) => self.convert(argument, ty)?,
                None => self.promoted_argument(argument)?,
            };
            passed.push(if value.ty.is_object() {
                self.materialize(value)?
            } else {
                value
            });
        }
        Ok(passed)
    }

    /// Passes an argument that has no parameter.
    fn promoted_argument(&mut self, argument: Operand) -> Fallible<Expr> {
        let value = self.value_of(argument)?;
        if let Some(record) = value.ty.record() {
            // C's atomic types are classes only here.
            let is_atomic = self.is_c() && !self[record].is_plain;
            if !is_atomic {
                return self.convert(value.clone().into(), value.ty.unqualified());
            }
        }
        self.refuse_wide_integer(value.ty)?;
        let value = self.scalar(value)?;
        Ok(match value.ty.kind {
            Kind::Basic(Basic::Float) => self.converted(value, Basic::Double.into()),
            Kind::Enum { underlying, .. } => self.converted(value, underlying.promoted().into()),
            _ => self.promoted(value.clone()).unwrap_or(value),
        })
    }

    pub(super) fn finish_call(&mut self, call: Call, result: Type) -> Fallible<Expr> {
        self.body.effects.may_raise |= !matches!(call.callee, Callee::Function(_));
        if result.is_object() && !self.body.is_unevaluated {
            self.size_of(result)?;
        }
        let stored = self.stored_type(result);
        let value = self.prvalue(ExprKind::Call(Box::new(call)), stored);
        Ok(self.referent(value, result))
    }
}
