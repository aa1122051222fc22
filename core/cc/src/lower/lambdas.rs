//! A lambda is a struct of what it captures, with the body as its `operator()`.

use super::Compiler;
use super::scopes::{Entity, Storage, Variable};
use super::value::{Held, Overloads, Value};
use crate::ast::CaptureMode;
use crate::ast::{Form, Lambda, Path, node};
use crate::ir::{Address, Side};
use crate::lexer::Name;
use crate::problems::Fallible;
use crate::types::{Kind, ReferenceKind, Type};
use std::rc::Rc;

pub const CLOSURE: &str = "lambda";
/// A lambda that captures nothing is also a plain function.
const AS_FUNCTION: &str = "(function)";

impl Compiler<'_> {
    pub(super) fn lambda(&mut self, lambda: &Lambda) -> Fallible<Value> {
        let captures = self.captures(lambda)?;
        let record = self.new_record(&CLOSURE.into(), self.scope);
        let (ty, scope) = (Kind::Record(record).into(), self.records[record].scope);
        self.scopes[scope].names.clear();
        let mut fields = Vec::new();
        for (name, value, by_reference) in &captures {
            let ty = if *by_reference {
                self.types.reference(value.ty, ReferenceKind::Lvalue)
            } else {
                self.types.with_qualifiers(value.ty, Default::default())
            };
            let field = self.add_member(record, name, ty, 1, true)?;
            self.scopes[scope]
                .names
                .insert(name.clone(), Entity::Field(field));
            fields.push(field);
        }
        let callable = self.new_callable(&lambda.function, scope);
        if self.callables[callable].side == Side::Host && !lambda.function.specifiers.host {
            self.callables[callable].side = if self.on_device() {
                Side::Device
            } else {
                self.body.function.side
            };
        }
        self.scopes[scope]
            .names
            .insert("operator()".into(), Entity::Functions(vec![callable]));
        if captures.is_empty() {
            let free = self.new_callable(&lambda.function, scope);
            (self.callables[free].method_of, self.callables[free].side) =
                (None, self.callables[callable].side);
            self.scopes[scope]
                .names
                .insert(AS_FUNCTION.into(), Entity::Functions(vec![free]));
        }
        self.seal(record);
        let address = Address::of_slot(self.slot_for(ty, None)?);
        for ((_, value, by_reference), field) in captures.into_iter().zip(fields) {
            let place = address.plus(field.offset);
            match field.ty.kind {
                Kind::Array(..) => self.copy_construct(place, &value)?,
                // A default capture may take more than the body uses, so a variable with no value is no fault.
                _ if !by_reference => self
                    .decay_as(value, true)
                    .and_then(|value| self.initialize(place, field.ty, Some(value)))?,
                _ => self.initialize(place, field.ty, Some(value))?,
            }
        }
        // Lowered now, while the names around it mean what they meant where it was written.
        if lambda.function.template.is_none() {
            self.function_for(callable);
            self.lower_callable(callable)?;
        }
        Ok(self.own_temporary(ty, address))
    }

    /// The functions that `value` names, if a pointer of type `target` could point to one.
    pub(super) fn as_functions(&self, value: &Value, target: Type) -> Option<Rc<Overloads>> {
        self.types.signature(self.types.pointee(target)?)?;
        if let Held::Functions(overloads) = &value.held {
            return Some(overloads.clone());
        }
        let callables = Some(self.methods(value.ty.record()?, AS_FUNCTION))
            .filter(|callables| !callables.is_empty())?;
        Some(Rc::new(Overloads {
            name: CLOSURE.into(),
            callables,
            explicit: None,
            object: None,
        }))
    }

    /// Each capture's name, its value here, and whether it is by reference.
    fn captures(&mut self, lambda: &Lambda) -> Fallible<Vec<(Name, Value, bool)>> {
        let (mut captures, mut needs_object) = (Vec::new(), false);
        for capture in &lambda.captures {
            if &*capture.name == "this" {
                needs_object = true;
            } else {
                captures.push((
                    capture.name.clone(),
                    self.expression(&capture.value)?,
                    capture.mode == CaptureMode::ByReference,
                ));
            }
        }
        let by_default = lambda
            .default_capture
            .map(|mode| mode == CaptureMode::ByReference)
            .into_iter()
            .flat_map(|by_reference| lambda.words.iter().map(move |word| (word, by_reference)));
        for (word, by_reference) in by_default
            .filter(|(word, _)| lambda.captures.iter().all(|capture| capture.name != **word))
        {
            let is_own = match self.find_from(self.scope, word) {
                Some(Entity::Variable(Variable {
                    storage: Storage::Local { function, .. },
                    constant: None,
                    ..
                })) => function == self.body.id,
                Some(Entity::Field(field)) if &*self.records[field.record].name == CLOSURE => true,
                _ => false,
            };
            let hidden = lambda
                .function
                .parameters
                .list
                .iter()
                .any(|parameter| parameter.name.as_ref() == Some(word));
            if is_own && !hidden && &**word != "this" {
                let value =
                    self.expression(&node(Form::Name(Path::plain(word, self.pos)), self.pos))?;
                captures.push((word.clone(), value, by_reference));
            }
            needs_object = true;
        }
        let object = if needs_object {
            self.own_object(None)?
        } else {
            None
        };
        let object = object.filter(|object| {
            object
                .ty
                .record()
                .is_some_and(|record| &*self.records[record].name != CLOSURE)
        });
        captures.extend(object.map(|object| ("this".into(), object, true)));
        Ok(captures)
    }
}
