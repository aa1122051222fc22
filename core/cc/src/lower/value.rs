//! What an expression stands for, and how to read, write and address it.

use super::Compiler;
use crate::ast::TemplateArgument;
use crate::ir::*;
use crate::problems::{Fallible, Pos};
use crate::types::{Basic, Kind, Length, Type};
use lockstep_protocol::msg;
use std::rc::Rc;

#[derive(Clone)]
pub struct Value {
    /// Never a reference.
    pub ty: Type,
    pub held: Held,
    pub pos: Pos,
}

#[derive(Clone)]
pub enum Held {
    Nothing,
    Operand(Operand),
    /// Structs and arrays are always held this way.
    Place(Place),
    Functions(Rc<Overloads>),
    List {
        items: Rc<[Element]>,
        braces: bool,
    },
}

#[derive(Clone, Copy)]
pub struct Place {
    pub address: Address,
    pub category: Category,
    /// Its contents, if it is a constant or has just been assigned.
    pub known: Option<Operand>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Category {
    Lvalue,
    /// It may be moved from.
    Expiring,
    /// A whole slot that nothing else refers to, and that may be taken over.
    Temporary,
}

pub struct Overloads {
    pub name: Name,
    pub callables: Vec<usize>,
    pub explicit: Option<Rc<[TemplateArgument]>>,
    /// What is before the dot.
    pub object: Option<Value>,
}

#[derive(Clone)]
pub struct Element {
    pub steps: Vec<Step>,
    pub value: Value,
}

/// One designator.
#[derive(Clone)]
pub enum Step {
    Member(Name),
    Element(u32),
}

impl Value {
    pub fn place(&self) -> Option<Place> {
        if let Held::Place(place) = self.held {
            Some(place)
        } else {
            None
        }
    }

    pub fn category(&self) -> Category {
        self.place()
            .map_or(Category::Expiring, |place| place.category)
    }

    pub fn is_null(&self) -> bool {
        self.ty.is(Basic::Null)
            || self.ty.is_integer()
                && matches!(self.held, Held::Operand(zero) if zero.bits() == Some(0))
    }
}

impl Compiler<'_> {
    pub(super) fn value(&self, ty: impl Into<Type>, held: Held) -> Value {
        Value {
            ty: ty.into(),
            held,
            pos: self.pos,
        }
    }

    pub(super) fn nothing(&self) -> Value {
        self.value(Basic::Void, Held::Nothing)
    }

    pub(super) fn operand(&self, ty: impl Into<Type>, operand: Operand) -> Value {
        self.value(ty, Held::Operand(operand))
    }

    pub(super) fn number(&self, basic: Basic, bits: u64) -> Value {
        self.operand(basic, Operand::constant(basic.scalar(), bits))
    }

    pub(super) fn placed(&self, ty: Type, address: Address, category: Category) -> Value {
        self.value(
            ty,
            Held::Place(Place {
                address,
                category,
                known: None,
            }),
        )
    }

    pub(super) fn lvalue(&self, ty: Type, address: Address) -> Value {
        self.placed(ty, address, Category::Lvalue)
    }

    /// The variable or member of type `ty` that is stored at `address`. A reference is followed.
    pub(super) fn stored(&mut self, ty: Type, address: Address, category: Category) -> Value {
        if !ty.is_reference() {
            return self.placed(ty, address, category);
        }
        let pointer = self.load(Scalar::U64, address);
        self.lvalue(self.types.referent(ty), Address::at(pointer))
    }

    pub(super) fn load(&mut self, scalar: Scalar, address: Address) -> Operand {
        self.compute(
            scalar,
            Op::Load(Access {
                scalar,
                address,
                volatile: false,
                unchecked: false,
            }),
        )
    }

    pub(super) fn store(&mut self, ty: Type, address: Address, value: Operand) {
        if let Some(scalar) = ty.scalar() {
            self.emit(Op::Store(
                Access {
                    scalar,
                    address,
                    volatile: ty.qualifiers.volatile,
                    unchecked: false,
                },
                value,
            ));
        }
    }

    /// Reads a scalar, and turns an array or a function into a pointer. Anything else is left as it is.
    pub(super) fn decay(&mut self, value: Value) -> Fallible<Value> {
        self.decay_as(value, false)
    }

    pub(super) fn decay_as(&mut self, value: Value, unchecked: bool) -> Fallible<Value> {
        let ty = self.types.decayed(value.ty);
        let outer = std::mem::replace(&mut self.pos, value.pos);
        let decayed = match (&value.held, value.ty.scalar()) {
            (Held::Functions(overloads), _) => self.function_pointer(overloads, None),
            (
                Held::Place(Place {
                    known: Some(known), ..
                }),
                _,
            ) => Ok(self.operand(ty, *known)),
            (Held::Place(place), Some(scalar)) => {
                let access = Access {
                    scalar,
                    address: place.address,
                    volatile: value.ty.qualifiers.volatile,
                    unchecked,
                };
                let loaded = self.compute(scalar, Op::Load(access));
                Ok(self.operand(ty, loaded))
            }
            (Held::Place(place), None) if matches!(ty.kind, Kind::Pointer(_)) => {
                let pointer = self.pointer_operand(place.address);
                Ok(self.operand(ty, pointer))
            }
            _ => Ok(value),
        };
        self.pos = outer;
        decayed
    }

    /// A number or a pointer, and its type. A class may convert itself to one.
    pub(super) fn scalar(&mut self, value: Value) -> Fallible<(Type, Operand)> {
        let value = match self.conversion_to_scalar(&value) {
            Some(conversion) => self.invoke(conversion, Some(value), Vec::new())?,
            None => value,
        };
        match self.decay(value)? {
            Value {
                ty,
                held: Held::Operand(operand),
                ..
            } => Ok((ty, operand)),
            other => {
                let found = self.describe(&other);
                self.at(other.pos, |this| {
                    Err(this.error(msg!("cc.not-scalar", found)))
                })
            }
        }
    }

    pub(super) fn address(&mut self, value: &Value) -> Fallible<Address> {
        value
            .place()
            .map(|place| place.address)
            .ok_or_else(|| self.error(msg!("cc.not-lvalue")))
    }

    /// The address of element `index` of an array of `element` that starts at `start`.
    pub(super) fn element_address(
        &mut self,
        start: Address,
        element: Type,
        index: (Scalar, Operand),
    ) -> Fallible<Address> {
        let (scalar, value) = index;
        let size = self.size_operand(element)?;
        let Some(scale) = size.bits().map(|size| size as u32) else {
            let count = self.change(scalar, Scalar::I64, value);
            let (bytes, pointer) = (
                self.binary(Binary::Mul, Scalar::I64, count, size),
                self.pointer_operand(start),
            );
            return Ok(Address::at(
                self.compute(Scalar::U64, Op::Advance(pointer, bytes, 1)),
            ));
        };
        if let Some(bits) = value.bits() {
            let count = crate::arithmetic::converted(scalar, Scalar::I64, bits) as i64;
            let offset = count
                .saturating_mul(scale.into())
                .saturating_add(start.offset.into());
            return Ok(Address {
                offset: offset.clamp(i32::MIN.into(), i32::MAX.into()) as i32,
                ..start
            });
        }
        if scalar.is_wide() {
            let pointer = self.pointer_operand(start);
            return Ok(Address::at(
                self.compute(Scalar::U64, Op::Advance(pointer, value, scale)),
            ));
        }
        let index = Index {
            value,
            scale,
            signed: scalar != Scalar::U32,
        };
        Ok(match start.index {
            None => Address {
                index: Some(index),
                ..start
            },
            // Rows and columns become one index, which is far quicker than a pointer for each lane.
            Some(rows) if scale > 0 && rows.scale.is_multiple_of(scale) => {
                let first = self.binary(
                    Binary::Mul,
                    Scalar::I32,
                    rows.value,
                    Operand::Narrow(rows.scale / scale),
                );
                let value = self.binary(Binary::Add, Scalar::I32, first, value);
                Address {
                    index: Some(Index {
                        value,
                        scale,
                        signed: true,
                    }),
                    ..start
                }
            }
            Some(_) => Address {
                index: Some(index),
                ..Address::at(self.pointer_operand(start))
            },
        })
    }

    /// `sizeof`, which for a variable-length array is not a constant.
    pub(super) fn size_operand(&mut self, ty: Type) -> Fallible<Operand> {
        match ty.kind {
            Kind::Array(_, Length::Variable(slot)) => {
                Ok(self.load(Scalar::U64, Address::of_slot(slot)))
            }
            _ => self.size_of(ty).map(|size| Operand::Wide(size.into())),
        }
    }

    pub(super) fn string(&mut self, text: &[u8]) -> Value {
        let size = text.len() as u32 + 1;
        let pointer = self.strings.get(text).copied().unwrap_or_else(|| {
            let (name, shape, bytes) = ("\"…\"".into(), Shape::Opaque, text.to_vec());
            let global = Global {
                name,
                pos: self.user_pos(),
                space: Space::Literal,
                size,
                align: 1,
                shape,
                bytes,
            };
            self.program.globals.push(global);
            let pointer = pointer_to(self.program.globals.len() as u32);
            self.strings.insert(text.to_vec(), pointer);
            pointer
        });
        let mut character = Type::from(Basic::Char);
        character.qualifiers.constant = true;
        let ty = self.types.array(character, Length::Known(size));
        self.lvalue(ty, Address::at(Operand::Wide(pointer)))
    }
}
