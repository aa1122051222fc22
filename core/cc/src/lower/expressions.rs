//! Expressions: the dispatch, and names, members and subscripts.

use super::Compiler;
use super::scopes::Entity;
use super::value::{Category, Element, Held, Overloads, Step, Value};
use crate::ast::{DESTRUCTOR, Designator, Expr, Form, Item, Path};
use crate::ir::{Address, Operand, SPECIALS, Scalar, Side};
use crate::problems::{Failed, Fallible};
use crate::types::{Basic, Kind};
use lockstep_protocol::msg;
use std::rc::Rc;

impl Compiler<'_> {
    pub(super) fn expression(&mut self, expression: &Expr) -> Fallible<Value> {
        self.note_expression(expression);
        self.at(expression.pos, |this| match &expression.form {
            Form::Number(basic, bits) => Ok(this.number(*basic, *bits)),
            Form::Text(bytes) => Ok(this.string(bytes)),
            Form::Name(path) => this.name(path),
            Form::This => {
                let object = this
                    .own_object(None)?
                    .ok_or_else(|| this.error(msg!("cc.needs-object", name = "this")))?;
                this.address_of(object)
            }
            Form::Prefix(symbol, operand) => this.prefix(symbol, operand),
            Form::Postfix(symbol, operand) => this.postfix(symbol, operand),
            Form::Binary(symbol, left, right) => this.infix(symbol, left, right),
            Form::Conditional(test, yes, no) => this.conditional(test, [yes, no], false),
            Form::Call(callee, arguments) => this.call(callee, arguments),
            Form::Launch(kernel, sizes, arguments) => this.launch(kernel, sizes, arguments),
            Form::Subscript(array, index) => this.subscript(array, index),
            Form::Member {
                object,
                member,
                arrow,
            } => this.member(object, member, *arrow),
            Form::Construct(ty, operand) | Form::Cast(ty, operand) => {
                let (ty, value) = (this.resolve(ty), this.expression(operand));
                this.cast(value?, ty?)
            }
            Form::SizeOf(ty) => {
                let ty = this.resolve(ty)?;
                this.size_operand(this.types.referent(ty))
                    .map(|size| this.operand(Basic::ULong, size))
            }
            Form::AlignOf(ty) => this
                .resolve(ty)
                .and_then(|ty| this.layout(ty))
                .map(|(_, align)| this.number(Basic::ULong, align.into())),
            Form::New {
                ty,
                count,
                initializer,
            } => this.allocate(ty, count.as_deref(), initializer.as_deref()),
            Form::Delete { pointer, array } => this.delete(pointer, *array),
            Form::List { items, braces } => this.list(items, *braces),
            Form::Lambda(lambda) => this.lambda(lambda),
        })
    }

    /// For what is assigned to or bound to a reference. Only `?:` minds.
    pub(super) fn place_expression(&mut self, expression: &Expr) -> Fallible<Value> {
        match &expression.form {
            Form::Conditional(test, yes, no) => self.at(expression.pos, |this| {
                this.conditional(test, [yes, no], true)
            }),
            _ => self.expression(expression),
        }
    }

    fn list(&mut self, written: &[Item], braces: bool) -> Fallible<Value> {
        let mut items = Vec::new();
        for index in 0..written.len() {
            // Braces are evaluated in order. Parentheses are like a call's.
            let item = &written[if braces {
                index
            } else {
                written.len() - 1 - index
            }];
            let step = |designator: &Designator| match designator {
                Designator::Member(name) => Ok(Step::Member(name.clone())),
                Designator::Element(index) => self
                    .constant(index)
                    .map(|index| Step::Element(u32::try_from(index).unwrap_or(u32::MAX))),
            };
            let steps = item.designators.iter().map(step).collect::<Fallible<_>>()?;
            items.push(Element {
                steps,
                value: self.expression(&item.value)?,
            });
        }
        if !braces {
            items.reverse();
        }
        Ok(self.value(
            Basic::Void,
            Held::List {
                items: items.into(),
                braces,
            },
        ))
    }

    fn name(&mut self, path: &Path) -> Fallible<Value> {
        if ["__func__", "__FUNCTION__", "__PRETTY_FUNCTION__"].contains(&&**path.name()) {
            return Ok(self.string(self.body.function.name.clone().as_bytes()));
        }
        let entity = self.lookup(path)?;
        self.use_entity(entity, path, None)
    }

    fn use_entity(
        &mut self,
        entity: Entity,
        path: &Path,
        object: Option<Value>,
    ) -> Fallible<Value> {
        let name = &**path.name();
        match entity {
            Entity::Variable(variable) => self.use_variable(name, variable),
            Entity::Constant(ty, value) => Ok(self.operand(ty, Self::constant_operand(ty, value))),
            Entity::Field(field) => {
                let object = object.map_or_else(
                    || self.own_object(Some(field.record)),
                    |object| Ok(Some(object)),
                )?;
                let object = object.ok_or_else(|| self.error(msg!("cc.needs-object", name)))?;
                self.field_of(&object, field)
            }
            Entity::Functions(callables) => {
                let class = callables
                    .iter()
                    .find_map(|&callable| self.callables[callable].method_of);
                let object = if object.is_none() && class.is_some() {
                    self.own_object(class)?
                } else {
                    object
                };
                let overloads = Overloads {
                    name: name.into(),
                    callables,
                    explicit: path.last.arguments.clone(),
                    object,
                };
                Ok(self.value(Basic::Void, Held::Functions(Rc::new(overloads))))
            }
            Entity::Special(which) => {
                let axes = [0, 1, 2].map(|axis| {
                    self.special(which, axis).map(|value| Element {
                        steps: Vec::new(),
                        value,
                    })
                });
                let list = Held::List {
                    items: axes.into_iter().collect::<Fallible<_>>()?,
                    braces: true,
                };
                let ty = self.library_type(if which < 2 { "uint3" } else { "dim3" })?;
                self.temporary(ty, Some(self.value(Basic::Void, list)))
            }
            Entity::Unlisted(_) => Err(self.error(msg!("cc.omp.unlisted", name))),
            Entity::Poisoned => Err(Failed),
            Entity::Type(_) | Entity::Template(_) | Entity::Namespace(_) => {
                Err(self.error(msg!("cc.not-value", name)))
            }
        }
    }

    fn special(&mut self, which: u8, axis: u8) -> Fallible<Value> {
        if self.body.function.side == Side::Host {
            return Err(self.error(msg!("cc.device-only", name = SPECIALS[usize::from(which)])));
        }
        Ok(self.operand(Basic::UInt, Operand::Special(3 * which + axis)))
    }

    fn member(&mut self, written: &Expr, member: &Path, arrow: bool) -> Fallible<Value> {
        let name = &**member.name();
        if let (Form::Name(path), Some(axis)) = (
            &written.form,
            ["x", "y", "z"].iter().position(|axis| *axis == name),
        ) && let Some(Entity::Special(which)) = self.find_from(self.scope, path.name())
        {
            return self.special(which, axis as u8);
        }
        let mut object = self.expression(written)?;
        if arrow {
            let pointer = self
                .overloaded("->", std::slice::from_ref(&object))?
                .unwrap_or(object);
            if pointer.ty.record().is_some() {
                return Err(self.error(msg!("cc.use-dot", name)));
            }
            object = self.dereference(pointer)?;
        }
        let Some(record) = object.ty.record() else {
            let is_pointer = self
                .types
                .pointee(object.ty)
                .is_some_and(|pointee| pointee.record().is_some());
            let owner = self.describe(&object);
            return Err(self.error(if is_pointer {
                msg!("cc.use-arrow", name)
            } else {
                msg!("cc.no-member", name, owner)
            }));
        };
        if name == DESTRUCTOR {
            return Err(self.unsupported("placement-new"));
        }
        let scope = self.members(record)?;
        let entity = self
            .find_in(scope, name)
            .ok_or(())
            .or_else(|()| self.at(member.pos, |this| Err(this.undeclared(name, Some(scope)))))?;
        self.use_entity(entity, member, Some(object))
    }

    fn subscript(&mut self, array: &Expr, index: &Expr) -> Fallible<Value> {
        let (array, index) = (self.expression(array), self.expression(index));
        let mut operands = [array?, index?];
        if let Some(result) = self.overloaded("[]", &operands)? {
            return Ok(result);
        }
        if operands[0].ty.is_integer() && operands[1].ty.number().is_none() {
            operands.reverse();
        }
        let [array, index] = operands;
        let (start, element) = match (self.types.element(array.ty), array.place()) {
            (Some((element, _)), Some(place)) => (place.address, element),
            _ => self
                .dereference(array)
                .and_then(|first| Ok((self.address(&first)?, first.ty)))?,
        };
        let index = self.index(index)?;
        let address = self.element_address(start, element, index)?;
        Ok(self.lvalue(element, address))
    }

    pub(super) fn index(&mut self, value: Value) -> Fallible<(Scalar, Operand)> {
        let pos = value.pos;
        let (ty, operand) = self.scalar(value)?;
        match ty.number().filter(|_| ty.is_integer()) {
            Some(basic) => Ok((basic.promoted().scalar(), operand)),
            None => self.at(pos, |this| {
                Err(this.error(msg!("cc.not-integer", found = this.spell(ty))))
            }),
        }
    }

    pub(super) fn dereference(&mut self, value: Value) -> Fallible<Value> {
        let found = value.ty;
        let pointer = if found.record().is_some() && self.conversion_to_scalar(&value).is_none() {
            None
        } else {
            Some(self.scalar(value)?)
        };
        match pointer.and_then(|(ty, pointer)| Some((self.types.pointee(ty)?, pointer))) {
            Some((ty, _)) if ty.is(Basic::Void) => {
                Err(self.error(msg!("cc.incomplete", name = "void")))
            }
            Some((ty, pointer)) => Ok(self.lvalue(ty, Address::at(pointer))),
            None => Err(self.error(msg!("cc.not-pointer", found = self.spell(found)))),
        }
    }

    pub(super) fn address_of(&mut self, value: Value) -> Fallible<Value> {
        if matches!(value.held, Held::Functions(_)) {
            return Ok(value);
        }
        // C may take the address of a compound literal.
        if value.category() == Category::Expiring
            && !matches!(value.ty.kind, Kind::Record(_) | Kind::Array(..))
        {
            return Err(self.error(msg!("cc.not-lvalue")));
        }
        let (address, ty) = (self.address(&value)?, self.types.pointer(value.ty));
        let pointer = self.pointer_operand(address);
        Ok(self.operand(ty, pointer))
    }
}
