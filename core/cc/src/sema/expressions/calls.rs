//! Calls: finding out what is called.

use super::Dispatch;
use crate::ast::{self, DESTRUCTOR, Form, Node, Path};
use crate::lexer::Name;
use crate::problems::{Failed, Fallible};
use crate::sema::Sema;
use crate::sema::initialization::Init;
use crate::sema::names::{Entity, LIBRARY};
use crate::sema::operand::{Operand, Overloads};
use crate::tree::{Call, Callee, Expr, ExprKind};
use crate::types::Argument;
use crate::types::{Basic, Signature};
use lockstep_protocol::msg;
use std::rc::Rc;

impl Sema<'_> {
    pub(super) fn call(
        &mut self,
        callee: &ast::Expr,
        written: &[Node],
        is_dependent: bool,
    ) -> Fallible<Expr> {
        match &callee.form {
            Form::Name(path) if !callee.is_parenthesized => {
                self.call_name(callee, path, written, is_dependent)
            }
            Form::Member {
                object,
                member,
                arrow,
            } if &**member.name() == DESTRUCTOR => self.call_destructor(object, member, *arrow),
            Form::Binary(symbol @ (".*" | "->*"), object, pointer) => {
                self.call_through_member(symbol, object, pointer, written)
            }
            _ => {
                let function = self.expression(callee);
                let arguments = self.operands(written);
                self.call_operand(function?, arguments?)
            }
        }
    }

    #[inline(never)]
    fn call_name(
        &mut self,
        callee: &ast::Expr,
        path: &Path,
        written: &[Node],
        is_dependent: bool,
    ) -> Fallible<Expr> {
        let name = path.name();
        let arguments = self.operands(written);
        if name.starts_with("__builtin_")
            && let Some(result) =
                self.builtin_call(name, arguments.as_deref().map_err(|_| Failed)?)?
        {
            return Ok(result);
        }
        let is_known = if self.is_c() {
            self.declare_callee(path)?
        } else {
            path.is_qualified() || self.find(name)?.is_some()
        };
        let function = if is_known {
            let found = self.lookup(path)?;
            if let Entity::Type(ty) = found.entity {
                return if self.is_dependent(ty) {
                    Err(Failed)
                } else {
                    self.construct_type(ty, Init::Direct(arguments?))
                };
            }
            self.note_expression(callee);
            self.use_found(found, path, None)?
        } else {
            let explicit = path
                .last
                .arguments
                .as_deref()
                .map(|written| self.explicit_arguments(written))
                .transpose()?;
            Operand::Functions(Rc::new(Overloads {
                explicit,
                ..Overloads::new(name.clone(), Rc::new([]), self.pos)
            }))
        };
        match function {
            Operand::Functions(overloads)
                if !path.is_qualified() && overloads.naming.is_none() && !self.is_c()
                    || !is_known =>
            {
                let limit = if is_dependent {
                    u32::MAX
                } else {
                    self.horizon()
                };
                let mut all = overloads.all.to_vec();
                self.add_associated(
                    name,
                    arguments.as_deref().unwrap_or_default(),
                    limit,
                    &mut all,
                )?;
                let given = arguments.as_deref().unwrap_or_default();
                if !self.is_c() && self.has_iterator(given, all.is_empty()) {
                    self.add_standard(name, &mut all);
                }
                if all.is_empty() {
                    return Err(self.undeclared(name, None));
                }
                self.call_overloads(
                    &Overloads {
                        all: all.into(),
                        ..(*overloads).clone()
                    },
                    arguments?,
                )
            }
            function => {
                let arguments = arguments?;
                self.note_overload_in_cpp(name, &function, &arguments);
                self.call_operand(function, arguments)
            }
        }
    }

    fn builtin_call(&mut self, name: &str, arguments: &[Operand]) -> Fallible<Option<Expr>> {
        Ok(Some(match (name, arguments) {
            ("__builtin_addressof", [Operand::Value(place)]) if place.is_place() => {
                self.address_of(place.clone())
            }
            ("__builtin_constant_p", [Operand::Value(value)]) => self.number(
                Basic::Int,
                matches!(value.kind, ExprKind::Constant(_)).into(),
            ),
            ("__builtin_variadic_arguments", []) => {
                if !self
                    .body
                    .function
                    .is_some_and(|function| self.unit.functions[function.0].variadic)
                {
                    return Err(self.error(msg!("cc.misplaced", name = "va_start")));
                }
                let ty = self.void_pointer();
                self.prvalue(ExprKind::VariadicArguments, ty)
            }
            ("__builtin_raise", []) => {
                self.need_exceptions()?;
                self.body.effects.may_raise = true;
                self.void(ExprKind::Raise)
            }
            _ => return Ok(None),
        }))
    }

    pub(in crate::sema) fn call_operand(
        &mut self,
        function: Operand,
        arguments: Vec<Operand>,
    ) -> Fallible<Expr> {
        let value = match function {
            Operand::Functions(overloads) => return self.call_overloads(&overloads, arguments),
            other => self.value_of(other)?,
        };
        if let Some(record) = value.ty.record()
            && self.find_member(record, "operator()")?.is_some()
        {
            let method = self.member_of(value, &Path::plain("operator()", self.pos))?;
            return self.call_operand(method, arguments);
        }
        let (pointer, signature) = self.callee_pointer(value)?;
        let arguments = self.pass_all("(*)", &signature, arguments)?;
        self.finish_call(
            Call {
                callee: Callee::Pointer(pointer),
                arguments,
                in_order: 0,
            },
            signature.result,
        )
    }

    pub(super) fn callee_pointer(&mut self, function: Expr) -> Fallible<(Expr, Rc<Signature>)> {
        let pointee = self
            .scalar_type(function.ty)?
            .and_then(|ty| self.unit.types.pointee(ty));
        match pointee.and_then(|ty| self.unit.types.signature(ty)) {
            Some(signature) => Ok((self.scalar(function)?, signature)),
            None => Err(self.error(msg!("cc.not-function", found = self.spell(function.ty)))),
        }
    }

    pub(in crate::sema) fn call_overloads(
        &mut self,
        overloads: &Overloads,
        arguments: Vec<Operand>,
    ) -> Fallible<Expr> {
        let chosen = self.select(overloads, &arguments)?;
        let mut object = overloads.object.clone();
        let class = object.as_ref().and_then(|own| own.ty.record());
        self.check_chosen(
            &chosen,
            overloads.naming,
            class.filter(|_| self[chosen.callable].is_method),
        )?;
        if !self[chosen.callable].is_method
            && let Some(object) = object
        {
            let call = self.invoke(chosen.callable, None, arguments, Dispatch::default())?;
            return self.after_object(object, call);
        }
        if let (Some(whole), Some(naming), true) =
            (object.clone(), overloads.naming, overloads.is_qualified)
        {
            object = Some(self.base_part(whole, naming, true)?);
        }
        self.invoke(
            chosen.callable,
            object,
            arguments,
            Dispatch {
                is_exact: overloads.is_qualified,
                ..Dispatch::default()
            },
        )
    }

    pub(in crate::sema) fn call_method(
        &mut self,
        object: Expr,
        name: &str,
        arguments: Vec<Operand>,
    ) -> Fallible<Expr> {
        let method = self.member_of(object, &Path::plain(name, self.pos))?;
        self.call_operand(method, arguments)
    }

    /// Calls a function that only the types of the arguments lead to.
    pub(in crate::sema) fn call_associated(
        &mut self,
        name: &str,
        explicit: Option<Rc<[Argument]>>,
        arguments: Vec<Operand>,
    ) -> Fallible<Expr> {
        let mut all = Vec::new();
        self.add_associated(name, &arguments, u32::MAX, &mut all)?;
        self.call_overloads(
            &Overloads {
                explicit,
                ..Overloads::new(name.into(), all.into(), self.pos)
            },
            arguments,
        )
    }

    pub(in crate::sema) fn call_library(
        &mut self,
        name: &str,
        arguments: Vec<Expr>,
    ) -> Fallible<Expr> {
        let all = self[LIBRARY].functions(name);
        if all.is_empty() {
            return Err(self.problems.unsupported(self.user_pos(), name));
        }
        self.call_overloads(
            &Overloads::new(name.into(), all, self.pos),
            arguments.into_iter().map(Operand::Value).collect(),
        )
    }

    pub(super) fn suffixed(&mut self, literal: &ast::Expr, name: &Name) -> Fallible<Expr> {
        let mut arguments = vec![self.expression(literal)?];
        if let Form::Text(bytes) = &literal.form {
            arguments.push(self.number(Basic::ULong, bytes.len() as u64).into());
        }
        let function = self.name(&Path::plain(name, self.pos))?;
        self.call_operand(function, arguments)
    }

    fn call_destructor(
        &mut self,
        written: &ast::Expr,
        member: &Path,
        arrow: bool,
    ) -> Fallible<Expr> {
        let object = self.member_object(written, "~", arrow)?;
        let Some(record) = object.ty.record() else {
            return self.discarded(object);
        };
        if self.destructor_of(object.ty)?.is_none() {
            return self.discarded(object);
        }
        let destructor = self.destructor(record)?.callable;
        self.invoke(
            destructor,
            Some(object),
            Vec::new(),
            Dispatch {
                is_exact: member.is_qualified(),
                ..Dispatch::default()
            },
        )
    }

    fn call_through_member(
        &mut self,
        symbol: &str,
        object: &ast::Expr,
        pointer: &ast::Expr,
        written: &[Node],
    ) -> Fallible<Expr> {
        let (object, pointer) = (self.value(object)?, self.value(pointer)?);
        let arguments = self.operands(written)?;
        let (place, member) = self.pointed_member(symbol, object.clone(), &pointer)?;
        let Some(signature) = self.unit.types.signature(member) else {
            let function = self.member_through_pointer(symbol, object, pointer)?;
            return self.call_operand(function.into(), arguments);
        };
        if signature.qualifiers.union(place.ty.qualifiers) != signature.qualifiers {
            return Err(self.error(msg!("cc.const-object", name = symbol)));
        }
        let receiver = self.unit.types.qualified(place.ty, signature.qualifiers);
        if signature
            .reference
            .is_some_and(|kind| !self.can_bind(&place, receiver, kind))
        {
            return Err(self.bad_operands(symbol, &[place.into(), pointer.into()]));
        }
        let mut passed = vec![self.address_of(place)];
        passed.extend(self.pass_all(symbol, &signature, arguments)?);
        let plain = self.unit.types.function(Signature::plain(
            signature.result,
            [vec![passed[0].ty], signature.parameters.clone()].concat(),
        ));
        let plain = self.unit.types.pointer(plain);
        let pointer = self.read(pointer);
        let callee = Callee::Pointer(self.converted(pointer, plain));
        self.finish_call(
            Call {
                callee,
                arguments: passed,
                in_order: 1,
            },
            signature.result,
        )
    }
}
