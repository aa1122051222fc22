//! Analyses the body of a function, or makes one up.

use super::{CallableId, Progress, Role, Source};
use crate::ast::{self, Base, Body, CONSTRUCTOR, Code, DESTRUCTOR, DeferredCode};
use crate::ir::Side;
use crate::problems::{Failed, Fallible};
use crate::sema::Sema;
use crate::sema::build::recast;
use crate::sema::expressions::Dispatch;
use crate::sema::names::{Entity, LIBRARY, ScopeKind};
use crate::sema::operand::Operand;
use crate::sema::resolve::Lengths;
use crate::tree::{Category, Expr, Receiver, StmtKind};
use crate::types::Signature;
use crate::types::{Basic, Kind, ReferenceKind, Type};
use lockstep_protocol::msg;

/// A body takes this many levels of the nesting, since it takes more of the stack than an expression.
const DEPTH_OF_BODY: usize = 3;

impl Sema<'_> {
    /// Does nothing if the function has its body already, or if none has been written yet.
    pub(in crate::sema) fn define(&mut self, id: CallableId) -> Fallible<()> {
        if matches!(self[id].progress, Progress::Defining | Progress::Defined) {
            return Ok(());
        }
        self.depth += DEPTH_OF_BODY;
        let outcome = self.in_earnest(|this| this.define_now(id));
        self.depth -= DEPTH_OF_BODY;
        outcome
    }

    fn define_now(&mut self, id: CallableId) -> Fallible<()> {
        let function = self.function_for(id)?;
        let own = Source {
            written: self[id].written.clone(),
            scope: self[id].scope,
        };
        let is_made_up =
            !matches!(self[id].role, Role::Written) || matches!(own.written.body, Body::Defaulted);
        let found = if is_made_up {
            Some(own)
        } else {
            self.find_definition(id)?
        };
        let Some(source) = found else {
            let is_lost = !self[id].in_library() && self.syntax.skipped.contains(self[id].name());
            return if is_lost { Err(Failed) } else { Ok(()) };
        };
        self[id].progress = Progress::Defining;
        let scope = self.new_scope(source.scope);
        self[scope].kind = ScopeKind::Function(id);
        let variadic = self.signature(id)?.variadic;
        let side = self[id].side;
        let entry = &mut self.unit.functions[function.0];
        entry.side = side;
        entry.variadic = variadic;
        entry.pos = source.written.path.pos;
        let outcome = self.at(source.written.path.pos, |this| {
            this.within(scope, |this| {
                this.write_function(function, &mut |this| {
                    this.function_body(id, &source.written)
                })
            })
        });
        self[id].progress = Progress::Defined;
        let condition = source.written.parameters.noexcept.as_ref();
        if condition.is_none() {
            self.unit.functions[function.0].is_noexcept = self.is_quiet_destructor(id);
        }
        if condition
            .is_some_and(|own| !own.pos.in_library() || matches!(own.form, ast::Form::Number(..)))
        {
            self.unit.functions[function.0].is_noexcept = self.is_noexcept(id)?;
        }
        outcome
    }

    fn function_body(&mut self, id: CallableId, written: &ast::Function) -> Fallible<()> {
        match (self[id].role.clone(), &written.body) {
            (Role::Inherits(base), _) => self.inherited_constructor(id, base),
            (Role::ClosurePointer(call), _) => self.closure_pointer_body(id, call),
            (Role::Forwards(method), _) => self.forwarding_body(id, method),
            (_, Body::Defined(deferred)) => self.written_body(id, written, deferred),
            _ => {
                let special = self
                    .special_kind(id)?
                    .ok_or_else(|| self.error(msg!("cc.misplaced", name = "= default")))?;
                self.synthesize(id, special)
            }
        }
    }

    fn code<'c>(&mut self, deferred: &'c DeferredCode) -> Fallible<&'c Code> {
        if let Some(code) = deferred.code.get() {
            return Ok(code);
        }
        if !self.pos.in_library() {
            return Err(Failed);
        }
        let code = self.reader.read(&deferred.bookmark, self.problems)?;
        Ok(deferred.code.get_or_init(|| code))
    }

    fn written_body(
        &mut self,
        id: CallableId,
        written: &ast::Function,
        deferred: &DeferredCode,
    ) -> Fallible<()> {
        let code = self.code(deferred)?;
        let result = written
            .parameters
            .trailing_result
            .as_ref()
            .unwrap_or(&written.result);
        self.body.keeps_category = matches!(result.base, Base::DecltypeAuto);
        self.body.deduced_from = Some(self.body.result).filter(|&own| self.has_auto(own));
        if self.body.result.is_object() {
            self.size_of(self.body.result)?;
        }
        let object = if self[id].is_method {
            Some(self.receive_object(id)?)
        } else {
            None
        };
        if let Some(object) = &object {
            self.bind_captures(object)?;
        }
        let signature = self.signature(id)?;
        for (index, parameter) in written.parameters.list.iter().enumerate() {
            let passed_as = signature.parameters.get(index).copied();
            self.receive_parameter(
                parameter,
                passed_as.filter(|_| written.parameters.is_unspecified),
            )?;
        }
        match (self[id].name(), object, self[id].owner) {
            (CONSTRUCTOR, Some(object), Some(record)) => {
                self.construct_parts(&object, record, &code.member_initializers)?
            }
            (DESTRUCTOR, Some(object), Some(record)) => {
                self.destroy_parts_later(&object, record)?
            }
            _ => {}
        }
        self.body.jumps.outermost = Some(self.scope);
        for statement in &code.statements {
            self.statement(statement);
        }
        self.pos = code.end;
        if self.has_auto(self.body.result) && !self.body.jumps.has_returned_value {
            self.settle_result(Basic::Void.into());
        }
        if self.body.side == Side::Kernel {
            self.mark_step();
        }
        Ok(())
    }

    /// Adds the parameter `this`, and returns `*this`.
    pub(in crate::sema) fn receive_object(&mut self, id: CallableId) -> Fallible<Expr> {
        let pointer = self.this_type(id).ok_or(Failed)?;
        let place = self.hidden_parameter(pointer);
        let pointer = self.read(place);
        let object = self.dereference(pointer);
        self.body.object = Some(object.clone());
        self.body.receiver = Some(Receiver::Object);
        self.receive_stage(id, &object)?;
        Ok(object)
    }

    /// A parameter in the old style may be `passed_as` a wider type than its own.
    fn receive_parameter(
        &mut self,
        parameter: &ast::Parameter,
        passed_as: Option<Type>,
    ) -> Fallible<()> {
        let mut variables = Vec::new();
        for item in self.expansion_of(parameter.packs.as_ref())? {
            // It is read again, since an array's length may now name an earlier parameter.
            let declared = self.within(item.scope, |this| {
                this.resolve_with(&parameter.ty, Lengths::Computed)
            })?;
            let ty = match declared.kind {
                Kind::Array(..) | Kind::Function(_) => self.unit.types.decayed(declared),
                _ => declared,
            };
            if ty.is_object() {
                self.at(parameter.pos, |this| this.require_instantiable(ty))?;
            }
            let local = self.new_local(parameter.name.clone(), ty);
            self.body.locals[local.0].pos = parameter.pos;
            match passed_as.filter(|passed| ty.number().is_some() && passed.kind != ty.kind) {
                Some(passed) => {
                    let place = self.hidden_parameter(passed);
                    let value = self.convert(place.into(), ty)?;
                    self.start_local(local, value)?;
                }
                None => self.body.parameters.push(local),
            }
            variables.push(Entity::Variable(self.local_variable(local, ty)));
        }
        if let Some(name) = &parameter.name {
            if self[self.scope].names.contains_key(name) {
                return Err(self.error_at(parameter.pos, msg!("cc.redefined", name = &**name)));
            }
            self.bind_parameter(parameter, variables);
            self.note_declared(name, parameter.pos);
        }
        Ok(())
    }

    /// Adds parameters with no names, and returns them as `std::forward` would.
    fn forwarded_parameters(&mut self, types: &[Type]) -> Vec<Operand> {
        let mut all = Vec::new();
        for &ty in types {
            let place = self.hidden_parameter(ty);
            let is_lvalue = matches!(ty.kind, Kind::Reference(_, ReferenceKind::Lvalue));
            let category = if is_lvalue {
                Category::Lvalue
            } else {
                Category::Xvalue
            };
            let argument = recast(&place, place.ty, category);
            if ty.is_object() {
                self.body.handed_on.push(argument.clone());
            }
            all.push(argument.into());
        }
        all
    }

    fn inherited_constructor(&mut self, id: CallableId, base: CallableId) -> Fallible<()> {
        let object = self.receive_object(id)?;
        let signature = self.signature(id)?;
        let arguments = self.forwarded_parameters(&signature.parameters);
        let record = self[id].owner.ok_or(Failed)?;
        let direct = self[record]
            .bases
            .iter()
            .map(|own| own.record)
            .find(|&own| {
                self[base]
                    .owner
                    .is_some_and(|owner| self.derives_from(own, owner))
            });
        let direct = direct.ok_or(Failed)?;
        let owner = self[base].owner.ok_or(Failed)?;
        if self.find_base(direct, owner, false)?.virtual_base.is_some() {
            return Err(self.unsupported("inherited-virtual"));
        }
        let value = self.construct_with(direct, base, arguments, false)?;
        self.construct_around(&object, record, value)
    }

    fn closure_pointer_body(&mut self, id: CallableId, call: CallableId) -> Fallible<()> {
        self.receive_object(id)?;
        let signature = self.full_signature(call)?;
        let plain = Signature::plain(signature.result, signature.parameters.clone());
        let forwarder = self.wrapper(call, LIBRARY, Role::Forwards(call), plain);
        let function = self.require_function(forwarder)?;
        let pointer = self.function_address(function, self.body.result);
        self.emit(StmtKind::Return(Some(pointer)));
        Ok(())
    }

    fn forwarding_body(&mut self, id: CallableId, method: CallableId) -> Fallible<()> {
        let signature = self.signature(id)?;
        let mut arguments = self.forwarded_parameters(&signature.parameters);
        let pointer = match self[method].table_offset {
            Some(_) => {
                let first = self.value_of(arguments.remove(0))?;
                self.read(first)
            }
            None => {
                let ty = self.this_type(method).ok_or(Failed)?;
                self.zero(ty)
            }
        };
        let object = self.dereference(pointer);
        let result = self.invoke(method, Some(object), arguments, Dispatch::default())?;
        let result = if self.body.result.is_reference() {
            self.address_of(result)
        } else {
            result
        };
        self.emit(StmtKind::Return(Some(result)));
        Ok(())
    }
}
