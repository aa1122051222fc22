//! Lambdas. Each is an object of a class of its own, with a member for each capture.

use crate::ast::{self, Access, Body, CONVERSION, CaptureMode, Lambda, Path};
use crate::ir::Side;
use crate::lexer::Name;
use crate::problems::{Failed, Fallible};
use crate::sema::Sema;
use crate::sema::build::CONST;
use crate::sema::classes::{Layout, Member, State};
use crate::sema::functions::{CallableId, Role};
use crate::sema::names::Entity;
use crate::sema::names::Horizon;
use crate::sema::operand::Operand;
use crate::sema::variables::{Storage, Variable, VariableId};
use crate::tree::{Expr, ExprKind, Part, Receiver};
use crate::types::{CLOSURE, Kind, RecordId, ReferenceKind, Signature, Type};
use lockstep_protocol::msg;
use std::rc::Rc;

pub struct Closure {
    captures: Vec<Captured>,
}

/// A name that the body sees as members of the closure. A pack has any number of them.
struct Captured {
    name: Name,
    members: Vec<(Rc<Member>, Variable)>,
    is_pack: bool,
}

/// A closure whose captures are being gathered.
struct Builder {
    record: RecordId,
    layout: Layout,
    captures: Vec<Captured>,
    parts: Vec<Part>,
}

impl Sema<'_> {
    pub(super) fn lambda(&mut self, written: &Lambda) -> Fallible<Expr> {
        if self.body.is_pattern {
            return Err(Failed);
        }
        let parent = self.new_scope(self.scope);
        self[parent].horizon = Horizon::AtMost(self.declared);
        let record = self.new_class(&CLOSURE.into(), parent);
        let mut builder = Builder {
            record,
            layout: Layout::new(false, None),
            captures: Vec::new(),
            parts: Vec::new(),
        };
        for capture in &written.captures {
            self.at(capture.pos, |this| {
                this.capture_listed(&mut builder, capture)
            })?;
        }
        if let Some(mode) = written.default_capture {
            for name in &written.free_names {
                self.capture_by_default(&mut builder, name, mode)?;
            }
        }
        let is_stateless = builder.captures.is_empty() && written.default_capture.is_none();
        self[record].closure = Some(Rc::new(Closure {
            captures: builder.captures,
        }));
        self[record].state = State::Complete;
        self.finish_class(record, builder.layout, 1)?;

        let call = self.declare_call_operator(record, &written.function);
        if self[call].template.is_none() {
            self.define(call)?;
            if is_stateless {
                self.declare_pointer_conversion(record, call)?;
            }
        }
        Ok(self.prvalue(
            ExprKind::Aggregate {
                cleared: 0,
                parts: builder.parts,
            },
            Kind::Record(record).into(),
        ))
    }

    fn declare_call_operator(
        &mut self,
        record: RecordId,
        written: &Rc<ast::Function>,
    ) -> CallableId {
        let scope = self[record].scope;
        let call = self.new_callable(written, scope, scope);
        if !written.specifiers.device && !written.specifiers.host {
            self[call].side = match self.body.side {
                Side::Kernel => Side::Device,
                side => side,
            };
        }
        self.add_overload(scope, written.path.name(), call);
        call
    }

    /// A generic lambda gets its conversion to a pointer when one is asked for.
    pub(in crate::sema) fn offer_function_pointer(
        &mut self,
        from: Type,
        target: Type,
    ) -> Fallible<()> {
        let wanted = self
            .unit
            .types
            .pointee(target)
            .and_then(|ty| self.unit.types.signature(ty));
        let (Some(record), Some(wanted)) = (from.record(), wanted) else {
            return Ok(());
        };
        if !self[record]
            .closure
            .as_ref()
            .is_some_and(|own| own.captures.is_empty())
        {
            return Ok(());
        }
        for known in self.conversion_functions(from)? {
            if self.signature(known.callable)?.result.kind == target.kind {
                return Ok(());
            }
        }
        let calls = self[self[record].scope].functions("operator()");
        let generic = &self[calls[0].callable];
        if generic.template.is_none() {
            return Ok(());
        }
        let method = Signature {
            qualifiers: generic.written.parameters.qualifiers,
            ..(*wanted).clone()
        };
        match self.function_of_type(&calls, None, &method)? {
            Some(call) if self.full_signature(call.callable)?.result == wanted.result => {
                self.declare_pointer_conversion(record, call.callable)
            }
            _ => Ok(()),
        }
    }

    fn declare_pointer_conversion(&mut self, record: RecordId, call: CallableId) -> Fallible<()> {
        let own = self.full_signature(call)?;
        let function = self
            .unit
            .types
            .function(Signature::plain(own.result, own.parameters.clone()));
        let signature = Signature {
            qualifiers: CONST,
            ..Signature::plain(self.unit.types.pointer(function), Vec::new())
        };
        let conversion = self.add_made_up_method(record, CONVERSION, signature, Body::Declared);
        self[conversion].role = Role::ClosurePointer(call);
        Ok(())
    }

    fn capture_listed(&mut self, builder: &mut Builder, capture: &ast::Capture) -> Fallible<()> {
        if &*capture.name == "this" {
            return self.capture_object(builder, capture.mode);
        }
        let Some(written) = &capture.value else {
            let entity = self
                .lookup(&Path::plain(&capture.name, capture.pos))?
                .entity;
            return self.capture_entity(builder, &capture.name, &entity, capture.mode);
        };
        let value = match self.expression(written)? {
            Operand::List(list) => list
                .only()
                .cloned()
                .ok_or_else(|| self.error(msg!("cc.cannot-deduce")))?,
            operand => operand,
        };
        let value = self.value_of(value)?;
        let ty = if capture.mode == CaptureMode::ByReference {
            value.ty
        } else {
            self.unit.types.decayed(value.ty)
        };
        let variable = Variable {
            name: capture.name.clone(),
            ty,
            storage: Storage::Imagined,
            constant: None,
        };
        let member = self.add_capture(builder, &capture.name, value, ty, capture.mode)?;
        builder.captures.push(Captured {
            name: capture.name.clone(),
            members: vec![(member, variable)],
            is_pack: false,
        });
        Ok(())
    }

    fn capture_object(&mut self, builder: &mut Builder, mode: CaptureMode) -> Fallible<()> {
        let name: Name = "this".into();
        if builder.captures.iter().any(|own| own.name == name) {
            return Ok(());
        }
        let object = self
            .body
            .object
            .clone()
            .ok_or_else(|| self.no_object("this"))?;
        let ty = object.ty;
        let member = self.add_capture(builder, &name, object, ty, mode)?;
        let variable = Variable {
            name: name.clone(),
            ty,
            storage: Storage::Imagined,
            constant: None,
        };
        builder.captures.push(Captured {
            name,
            members: vec![(member, variable)],
            is_pack: false,
        });
        Ok(())
    }

    fn capture_by_default(
        &mut self,
        builder: &mut Builder,
        name: &Name,
        mode: CaptureMode,
    ) -> Fallible<()> {
        if builder.captures.iter().any(|own| own.name == *name) {
            return Ok(());
        }
        let entity = self.find(name)?;
        let needs_object = match &entity {
            Some(Entity::Field(_)) => true,
            Some(Entity::Functions(all)) => all.iter().any(|own| self[own.callable].is_method),
            _ => &**name == "this",
        };
        match entity {
            _ if needs_object && self.body.object.is_some() => {
                self.capture_object(builder, CaptureMode::ByReference)
            }
            Some(Entity::Variable(variable))
                if self[variable].constant.is_some() && mode == CaptureMode::ByValue =>
            {
                Ok(())
            }
            Some(entity @ Entity::Variable(variable)) if self.is_own_local(variable) => {
                self.capture_entity(builder, name, &entity, mode)
            }
            Some(Entity::Pack(items))
                if items.iter().all(
                    |item| matches!(item, Entity::Variable(own) if self.is_own_local(*own)),
                ) && !items.is_empty() =>
            {
                self.capture_entity(builder, name, &Entity::Pack(items), mode)
            }
            _ => Ok(()),
        }
    }

    fn capture_entity(
        &mut self,
        builder: &mut Builder,
        name: &Name,
        entity: &Entity,
        mode: CaptureMode,
    ) -> Fallible<()> {
        let items = match entity {
            Entity::Pack(items) => &items[..],
            _ => std::slice::from_ref(entity),
        };
        let mut members = Vec::new();
        for item in items {
            let &Entity::Variable(variable) = item else {
                return Err(self.error(msg!("cc.not-lvalue")));
            };
            members.push(self.capture_variable(builder, name, variable, mode)?);
        }
        builder.captures.push(Captured {
            name: name.clone(),
            members,
            is_pack: matches!(entity, Entity::Pack(_)),
        });
        Ok(())
    }

    fn capture_variable(
        &mut self,
        builder: &mut Builder,
        name: &Name,
        variable: VariableId,
        mode: CaptureMode,
    ) -> Fallible<(Rc<Member>, Variable)> {
        let value = self.use_variable(variable)?;
        if self.is_variably_modified(value.ty) {
            return Err(self.unsupported("captured-array"));
        }
        let ty = value.ty;
        let member = self.add_capture(builder, name, value, ty, mode)?;
        Ok((member, self[variable].clone()))
    }

    fn add_capture(
        &mut self,
        builder: &mut Builder,
        name: &Name,
        value: Expr,
        ty: Type,
        mode: CaptureMode,
    ) -> Fallible<Rc<Member>> {
        let is_reference = mode == CaptureMode::ByReference || matches!(ty.kind, Kind::Function(_));
        let ty = if is_reference {
            self.unit.types.reference(ty, ReferenceKind::Lvalue)
        } else {
            ty
        };
        let value = if !is_reference && value.is_place() && value.ty.kind == ty.kind {
            self.copy_of(value, false)?
        } else {
            self.convert(value.into(), ty)?
        };
        let offset = self.place_field(&mut builder.layout, ty, 1)?;
        builder.parts.push(Part {
            offset,
            bits: None,
            value,
            count: None,
            destructor: self.destructor_of(ty)?,
        });
        let members = &mut self[builder.record].members;
        let member = Member {
            name: name.clone(),
            owner: builder.record,
            ty,
            index: members.len(),
            offset,
            bits: None,
            is_mutable: false,
            access: Access::Private,
            initializer: None,
        };
        members.push(Rc::new(member));
        Ok(members[members.len() - 1].clone())
    }

    /// In a lambda's body, makes each captured name stand for its member, and `this` for the object
    /// around the lambda.
    pub(in crate::sema) fn bind_captures(&mut self, object: &Expr) -> Fallible<()> {
        let Some(closure) = object
            .ty
            .record()
            .and_then(|record| self[record].closure.clone())
        else {
            return Ok(());
        };
        self.body.receiver = Some(Receiver::Closure);
        self.body.object = None;
        for captured in &closure.captures {
            let mut variables = Vec::new();
            for (member, original) in &captured.members {
                let place = self.field(object.clone(), member)?;
                if &*captured.name == "this" {
                    self.body.object = Some(place.clone());
                }
                let storage = Storage::Captured {
                    body: self.body.serial,
                    place,
                };
                variables.push(Entity::Variable(self.add_variable(Variable {
                    storage,
                    ..original.clone()
                })));
            }
            let entity = if captured.is_pack {
                Entity::Pack(variables.into())
            } else {
                variables.remove(0)
            };
            self.bind(&captured.name, entity);
        }
        Ok(())
    }
}
