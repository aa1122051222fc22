//! Calls, and the locals of their frames.

use super::memory::Object;
use super::statements::Flow;
use super::{Evaluated, Evaluator, Refusal, Value, known, require};
use crate::tree::{Call, Callee, Definition, Expr, FunctionId, LocalId};
use crate::types::{Basic, Type};
use std::rc::Rc;

/// A call that is under way, or else the outermost expression.
#[derive(Default)]
pub struct Frame {
    /// Where its locals begin on the memory's stack. The outermost expression has none there.
    first_local: Option<usize>,
    /// The locals that lie elsewhere: objects that were passed, the named result, and those that
    /// the outermost expression binds. They are in the order of their binding.
    aliases: Vec<(LocalId, Value)>,
    /// The locals that are in scope, by their indices on the memory's stack.
    pub declared: Vec<usize>,
    /// The place of the object that it returns.
    pub into: Option<Value>,
    pub has_named_result: bool,
    /// The scalar that it has returned.
    pub returned: Value,
}

impl Evaluator<'_> {
    pub(super) fn local(&self, local: LocalId, ty: Type) -> Value {
        if let Some((_, place)) = self
            .frame
            .aliases
            .iter()
            .rfind(|(alias, _)| *alias == local)
        {
            return *place;
        }
        match self.frame.first_local {
            Some(first) => self.memory.own(first + local.0),
            None => Value::start_of(Object::Outer {
                local: local.0 as u32,
                size: self.types().size(ty).unwrap_or(0),
            }),
        }
    }

    pub(super) fn declare(&mut self, local: LocalId) -> Evaluated<()> {
        let index = known(self.frame.first_local)? + local.0;
        self.memory.unset(index);
        self.frame.declared.push(index);
        Ok(())
    }

    #[inline(never)]
    pub(super) fn bind(
        &mut self,
        local: LocalId,
        value: &Expr,
        body: &Expr,
        into: Option<&Value>,
    ) -> Evaluated {
        let outer = self.frame.aliases.len();
        if self.frame.first_local.is_none() {
            let place = self.memory.allocate(self.size(value.ty)?)?;
            self.frame.aliases.push((local, place));
        }
        self.initialize(&self.local(local, value.ty), value)?;
        let result = self.evaluate(body, into);
        self.frame.aliases.truncate(outer);
        result
    }

    /// A constructor is given its place as `receiver`, and a function that returns an object as
    /// `into`.
    #[inline(never)]
    pub(super) fn call(
        &mut self,
        call: &Call,
        receiver: Option<&Value>,
        into: Option<&Value>,
    ) -> Evaluated {
        let function = self.callee(&call.callee)?;
        let Some(definition) = self.definition(function) else {
            return self.call_native(function, call);
        };
        let arguments = self.arguments(call, receiver)?;
        let height = self.memory.height();
        let caller = self.enter(&definition, arguments, into)?;
        let flow = self.execute(&definition.body)?;
        let result = self.context.unit().functions[function.0].result;
        require(flow == Flow::Return || flow == Flow::Next && result.is(Basic::Void))?;
        let returned = self.frame.returned;
        self.frame = *caller;
        self.memory.release(height);
        Ok(returned)
    }

    #[inline(never)]
    fn callee(&mut self, callee: &Callee) -> Evaluated<FunctionId> {
        let pointer = match callee {
            Callee::Function(function) => return Ok(*function),
            Callee::Pointer(pointer) => self.value(pointer)?,
            Callee::Virtual(_) => return Err(Refusal::NotConstant),
        };
        match pointer.object {
            Some(Object::Function(index)) if pointer.bits == 0 => Ok(FunctionId(index as usize)),
            _ => Err(Refusal::NotConstant),
        }
    }

    /// Returns the body of a `constexpr` function.
    fn definition(&mut self, id: FunctionId) -> Option<Rc<Definition>> {
        let function = &self.context.unit().functions[id.0];
        if !function.is_constexpr {
            return None;
        }
        if function.definition.is_none() {
            self.context.define(id);
        }
        self.context.unit().functions[id.0].definition.clone()
    }

    #[inline(never)]
    fn arguments(&mut self, call: &Call, receiver: Option<&Value>) -> Evaluated<Vec<Value>> {
        let count = call.arguments.len();
        let in_order = call.in_order.min(count);
        let mut values = vec![Value::default(); count];
        for index in (0..in_order).chain((in_order..count).rev()) {
            values[index] = self.value(&call.arguments[index])?;
        }
        if let Some(receiver) = receiver {
            values.insert(0, *receiver);
        }
        Ok(values)
    }

    /// Makes the frame of a call. It returns the caller's, in a box to spare the stack.
    #[inline(never)]
    fn enter(
        &mut self,
        definition: &Definition,
        arguments: Vec<Value>,
        into: Option<&Value>,
    ) -> Evaluated<Box<Frame>> {
        require(arguments.len() >= definition.parameters.len())?;
        self.budget.spend(definition.locals.len())?;
        let first = self.memory.height();
        for local in &definition.locals {
            // An array of variable length gets no bytes, so it cannot be used.
            self.memory.allocate(self.size(local.ty).unwrap_or(0))?;
        }
        let mut frame = Frame {
            first_local: Some(first),
            into: into.copied(),
            has_named_result: definition.named_result.is_some(),
            ..Frame::default()
        };
        if let Some(local) = definition.named_result {
            frame.aliases.push((local, known(frame.into)?));
        }
        for (&local, argument) in definition.parameters.iter().zip(arguments) {
            let ty = definition.locals[local.0].ty;
            if ty.is_object() {
                frame.aliases.push((local, argument));
            } else {
                self.store(&self.memory.own(first + local.0), ty, &argument)?;
            }
        }
        Ok(Box::new(std::mem::replace(&mut self.frame, frame)))
    }

    /// Of the library's natives, only `strlen` is evaluated.
    #[inline(never)]
    fn call_native(&mut self, id: FunctionId, call: &Call) -> Evaluated {
        let function = &self.context.unit().functions[id.0];
        let is_strlen = matches!(&*function.name, "strlen" | "__builtin_strlen");
        require(is_strlen && function.pos.in_library())?;
        let text = self.value(known(call.arguments.first())?)?;
        let mut length = 0;
        while !self
            .load(&text.moved(length), Basic::Char.into())?
            .is_null()
        {
            self.budget.spend(1)?;
            length += 1;
        }
        Ok(Value::number(length as u64))
    }
}
