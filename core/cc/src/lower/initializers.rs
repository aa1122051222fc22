//! Giving an object its first value.

use super::Compiler;
use super::templates::Argument;
use super::value::{Category, Element, Held, Overloads, Step, Value};
use crate::ast::{Body, CONSTRUCTOR};
use crate::ir::{Address, Base, Op, Operand};
use crate::problems::Fallible;
use crate::types::{Basic, Kind, Length, RecordId, Type};
use lockstep_protocol::msg;
use std::collections::BTreeSet;

impl Compiler<'_> {
    /// A new object that lasts to the end of the statement. With no value, it is default-initialised.
    pub(super) fn temporary(&mut self, ty: Type, value: Option<Value>) -> Fallible<Value> {
        let ty = self.with_length_from(ty, value.as_ref())?;
        let address = Address::of_slot(self.slot_for(ty, None)?);
        self.initialize(address, ty, value)?;
        Ok(self.own_temporary(ty, address))
    }

    /// Fills in the length of `int a[]` from its initialiser.
    pub(super) fn with_length_from(&mut self, ty: Type, value: Option<&Value>) -> Fallible<Type> {
        let (Some((element, Length::Unknown)), Some(value)) = (self.types.element(ty), value)
        else {
            return Ok(ty);
        };
        let length = match (self.text_for(ty, value), &value.held) {
            (Some((_, size)), _) => size,
            (_, Held::List { items, .. }) => {
                self.unevaluated(|this| this.fill(Address::of_slot(0), ty, items, &mut 0, true))?
            }
            _ => return Err(self.mismatch(value, ty)),
        };
        Ok(self.types.array(element, Length::Known(length)))
    }

    pub(super) fn initialize(
        &mut self,
        address: Address,
        ty: Type,
        value: Option<Value>,
    ) -> Fallible<()> {
        let Some(value) = value else {
            return self.default_construct(address, ty);
        };
        self.at(self.pos, |this| match (ty.kind, &value.held) {
            (Kind::Array(..), _) if this.text_for(ty, &value).is_some() => {
                this.initialize_text(address, ty, &value)
            }
            (Kind::Array(..) | Kind::Record(_), Held::List { items, braces }) => {
                this.initialize_from_list(address, ty, items, *braces)
            }
            (Kind::Array(..), _) => Err(this.mismatch(&value, ty)),
            (Kind::Record(record), _) => this.construct(address, record, vec![value]),
            (Kind::Reference(..), Held::List { braces: true, .. })
                if this.types.referent(ty).scalar().is_none() =>
            {
                this.pass(value, ty)
                    .map(|operand| this.store(ty, address, operand))
            }
            (_, Held::List { items, .. }) if items.len() == 1 => {
                this.initialize(address, ty, Some(items[0].value.clone()))
            }
            (_, Held::List { items, .. }) if items.len() > 1 => {
                Err(this.error(msg!("cc.too-many-initializers", name = this.spell(ty))))
            }
            _ => this
                .pass(value, ty)
                .map(|operand| this.store(ty, address, operand)),
        })
    }

    pub(super) fn literal_text(&self, value: &Value) -> Option<(Address, u32)> {
        let (address, Some((_, Length::Known(size)))) =
            (value.place()?.address, self.types.element(value.ty))
        else {
            return None;
        };
        let Base::Pointer(Operand::Wide(pointer)) = address.base else {
            return None;
        };
        let global = self
            .program
            .globals
            .get(((pointer >> 32) as usize).checked_sub(1)?)?;
        global.name.starts_with('"').then_some((address, size))
    }

    /// The string that initialises an array of characters, with or without braces.
    fn text_for(&self, ty: Type, value: &Value) -> Option<(Address, u32)> {
        let (element, _) = self.types.element(ty)?;
        element.scalar().filter(|scalar| scalar.size() == 1)?;
        match &value.held {
            Held::List { items, .. } if items.len() == 1 => self.literal_text(&items[0].value),
            _ => self.literal_text(value),
        }
    }

    fn initialize_text(&mut self, to: Address, ty: Type, value: &Value) -> Fallible<()> {
        let room = self.size_of(ty)?;
        let fitting = self
            .text_for(ty, value)
            .filter(|(_, size)| *size <= room + 1);
        let (from, size) = fitting
            .ok_or_else(|| self.error(msg!("cc.too-many-initializers", name = self.spell(ty))))?;
        self.emit(Op::Clear(to, room));
        self.emit(Op::Copy {
            to,
            from,
            size: size.min(room),
            align: 1,
        });
        Ok(())
    }

    pub(super) fn is_aggregate(&mut self, ty: Type) -> Fallible<bool> {
        let Some(record) = ty.record() else {
            return Ok(matches!(ty.kind, Kind::Array(..)));
        };
        self.complete(record)?;
        let constructors = self.methods(record, CONSTRUCTOR);
        Ok(constructors
            .iter()
            .all(|&callable| matches!(self.callables[callable].written.body, Body::Defaulted)))
    }

    fn initialize_from_list(
        &mut self,
        address: Address,
        ty: Type,
        items: &[Element],
        braces: bool,
    ) -> Fallible<()> {
        let values = || items.iter().map(|item| item.value.clone()).collect();
        let listed = self.library_instance(ty, "initializer_list");
        let copies =
            matches!(items, [only] if only.value.ty.kind == ty.kind && only.steps.is_empty());
        match (ty.record(), listed.as_deref()) {
            (Some(record), _) if copies => self.construct(address, record, values()),
            (_, Some(&[Argument::Type(element)])) => {
                let (array, list) = (
                    self.types.array(element, Length::Known(items.len() as u32)),
                    Held::List {
                        items: items.into(),
                        braces,
                    },
                );
                let backing = self.temporary(array, Some(self.value(Basic::Void, list)))?;
                let (_, first) = self.scalar(backing)?;
                self.store(Basic::ULong.into(), address, first);
                self.store(
                    Basic::ULong.into(),
                    address.plus(8),
                    Operand::Wide(items.len() as u64),
                );
                Ok(())
            }
            _ if (braces || items.is_empty()) && self.is_aggregate(ty)? => {
                self.clear(address, ty)?;
                self.fill(address, ty, items, &mut 0, true).map(drop)
            }
            (Some(record), _) => match self.list_constructor(record, items)?.filter(|_| braces) {
                Some(constructor) => {
                    let list = self.value(
                        Basic::Void,
                        Held::List {
                            items: items.into(),
                            braces,
                        },
                    );
                    self.invoke(
                        constructor,
                        Some(self.lvalue(ty.unqualified(), address)),
                        vec![list],
                    )
                    .map(drop)
                }
                None => self.construct(address, record, values()),
            },
            (None, _) => Err(self.error(msg!("cc.too-many-initializers", name = self.spell(ty)))),
        }
    }

    fn clear(&mut self, address: Address, ty: Type) -> Fallible<()> {
        let size = self.size_operand(ty)?;
        if let Some(size) = size.bits() {
            self.emit(Op::Clear(address, size as u32));
            return Ok(());
        }
        let arguments = vec![
            self.lvalue(ty, address),
            self.number(Basic::Int, 0),
            self.operand(Basic::ULong, size),
        ];
        self.call_library("memset", arguments).map(drop)
    }

    /// A constructor that takes all the items as one `initializer_list`.
    pub(super) fn list_constructor(
        &mut self,
        record: RecordId,
        items: &[Element],
    ) -> Fallible<Option<usize>> {
        let list = self.value(
            Basic::Void,
            Held::List {
                items: items.into(),
                braces: true,
            },
        );
        for callable in self
            .methods(record, CONSTRUCTOR)
            .into_iter()
            .filter(|_| !items.is_empty())
        {
            if let [parameter] = self.signature(callable)?.parameters[..]
                && self
                    .library_instance(self.types.referent(parameter), "initializer_list")
                    .is_some()
                && self.cost(&list, parameter, true)?.is_some()
            {
                return Ok(Some(callable));
            }
        }
        Ok(None)
    }

    pub(super) fn construct(
        &mut self,
        address: Address,
        record: RecordId,
        mut arguments: Vec<Value>,
    ) -> Fallible<()> {
        let ty = Type::from(Kind::Record(record));
        self.complete(record)?;
        let object = Some(self.lvalue(ty, address));
        match &arguments[..] {
            [same] if same.ty.kind == ty.kind && same.category() == Category::Temporary => {
                return self.relocate(address, same);
            }
            [same] if same.ty.kind == ty.kind => return self.copy_construct(address, same),
            _ => {}
        }
        if let Some(constructor) = self.constructor_for(record, &arguments, true)? {
            return self.invoke(constructor, object, arguments).map(drop);
        }
        if let [single] = &arguments[..] {
            let converted = match (&single.held, self.user_conversion(single, ty, true)?) {
                (Held::List { .. }, _) => return self.initialize(address, ty, arguments.pop()),
                (_, Some((conversion, _))) => {
                    self.invoke(conversion, arguments.pop(), Vec::new())?
                }
                _ => return Err(self.mismatch(single, ty)),
            };
            return self.construct(address, record, vec![converted]);
        }
        let (name, callables) = (self.spell(ty).into(), self.methods(record, CONSTRUCTOR));
        let constructor = self.select(
            &Overloads {
                name,
                callables,
                explicit: None,
                object: None,
            },
            &arguments,
        )?;
        self.invoke(constructor, object, arguments).map(drop)
    }

    /// Where member or element `position` is, and its type.
    fn subobject(
        &mut self,
        address: Address,
        ty: Type,
        position: u32,
    ) -> Fallible<Option<(Address, Type)>> {
        Ok(match ty.kind {
            Kind::Array(_, Length::Known(length)) if position >= length => None,
            // Rows of a variable length have no size yet, and `{0}` needs none.
            Kind::Array(element, _) if position == 0 => Some((address, self.types[element])),
            Kind::Array(element, _) => {
                let element = self.types[element];
                Some((
                    address.plus(position.saturating_mul(self.size_of(element)?)),
                    element,
                ))
            }
            Kind::Record(record) => self.records[record]
                .members
                .get(position as usize)
                .map(|member| (address.plus(member.field.offset), member.field.ty)),
            _ => None,
        })
    }

    fn designated(&mut self, ty: Type, step: &Step) -> Fallible<u32> {
        match (step, ty.kind) {
            (Step::Element(index), Kind::Array(..)) => Ok(*index),
            (Step::Member(name), Kind::Record(record)) => {
                let found = self.records[record].positions.get(name).copied();
                found
                    .map(|position| position as u32)
                    .ok_or_else(|| self.undeclared(name, Some(self.records[record].scope)))
            }
            _ => Err(self.error(msg!("cc.bad-designator", name = self.spell(ty)))),
        }
    }

    /// Initialises a zeroed aggregate from `items[*next..]`. Unless `braced`, its braces were left out, and it
    /// takes only as many items as it has room for. Returns how many members or elements that spans.
    fn fill(
        &mut self,
        address: Address,
        ty: Type,
        items: &[Element],
        next: &mut usize,
        braced: bool,
    ) -> Fallible<u32> {
        let (first, union) = (
            *next,
            ty.record().is_some_and(|record| self.records[record].union),
        );
        let (mut position, mut extent, mut filled) = (0, 0, Vec::new());
        while let Some(item) = items.get(*next) {
            let steps = if braced { &item.steps[..] } else { &[] };
            if !braced && *next > first && !item.steps.is_empty() {
                break;
            }
            if let Some(step) = steps.first() {
                position = self.designated(ty, step)?;
            }
            let mut target = self
                .subobject(address, ty, position)?
                .filter(|_| !union || position == 0 || !steps.is_empty());
            for step in steps.iter().skip(1) {
                let Some((address, ty)) = target else { break };
                target = self
                    .designated(ty, step)
                    .and_then(|position| self.subobject(address, ty, position))?;
            }
            let Some((place, inner)) = target else {
                if !braced && *next > first {
                    break;
                }
                return self.at(item.value.pos, |this| {
                    Err(this.error(msg!("cc.too-many-initializers", name = this.spell(ty))))
                });
            };
            let whole = matches!(item.value.held, Held::List { .. })
                || item.value.ty.kind == inner.kind
                || self.text_for(inner, &item.value).is_some();
            if !whole && self.is_aggregate(inner)? {
                self.at(item.value.pos, |this| {
                    this.fill(place, inner, items, next, false)
                })?;
            } else {
                self.at(item.value.pos, |this| {
                    this.initialize(place, inner, Some(item.value.clone()))
                })?;
                *next += 1;
            }
            if steps.len() > 1
                && items
                    .get(*next)
                    .is_some_and(|following| following.steps.is_empty())
            {
                return Err(self.unsupported("mixed-designators"));
            }
            filled.push(position);
            position = position.saturating_add(1);
            extent = extent.max(position);
        }
        self.construct_rest(address, ty, &filled, extent)?;
        Ok(extent)
    }

    /// Constructs what an initialiser in braces left out, where zero is not enough.
    fn construct_rest(
        &mut self,
        address: Address,
        ty: Type,
        filled: &[u32],
        extent: u32,
    ) -> Fallible<()> {
        match ty.kind {
            _ if !self.traits(ty).constructs => {}
            Kind::Array(element, Length::Known(length)) if extent < length => {
                let (element, start) = (
                    self.types[element],
                    self.size_of(self.types[element])? * extent,
                );
                let rest = self.types.array(element, Length::Known(length - extent));
                self.default_construct(address.plus(start), rest)?;
            }
            Kind::Record(record) => {
                let object = self.lvalue(ty.unqualified(), address);
                let filled: BTreeSet<&u32> = filled.iter().collect();
                for (position, member) in self.records[record].members.clone().iter().enumerate() {
                    if !filled.contains(&(position as u32)) {
                        self.construct_member(&object, member)?;
                    }
                }
            }
            _ => {}
        }
        Ok(())
    }
}
