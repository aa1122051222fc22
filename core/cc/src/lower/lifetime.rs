//! What C++ does unasked: default construction, copying and destruction. Also `new` and `delete`.

use super::Compiler;
use super::records::Member;
use super::value::{Category, Element, Held, Value};
use crate::ast::{CONSTRUCTOR, DESTRUCTOR, Expr, MemberInitializer, TypeExpr};
use crate::ir::{Address, Binary, End, Op, Operand, Register, Scalar};
use crate::problems::Fallible;
use crate::types::{Basic, Kind, Length, Type};
use lockstep_protocol::msg;

/// Every way out of a scope destroys its objects again, so short source can ask for many such calls.
const DESTRUCTION_WORK: usize = 16;

#[derive(Clone, Copy)]
pub struct Cleanup {
    pub address: Address,
    pub ty: Type,
    /// For a temporary in an operand that may be skipped: the register that says it was made.
    pub guard: Option<Register>,
}

type EachElement<'a, 'b> = &'a mut dyn FnMut(&mut Compiler<'b>, Operand) -> Fallible<()>;

impl<'b> Compiler<'b> {
    pub(super) fn destroy_later(&mut self, address: Address, ty: Type) {
        if self.traits(ty).destroys {
            self.body.cleanups.push(Cleanup {
                address,
                ty,
                guard: None,
            });
        }
    }

    pub(super) fn own_temporary(&mut self, ty: Type, address: Address) -> Value {
        self.destroy_later(address, ty);
        self.placed(ty, address, Category::Temporary)
    }

    /// The object is no longer this statement's to destroy.
    pub(super) fn disown(&mut self, address: Address) {
        if let Some(index) = self
            .body
            .cleanups
            .iter()
            .rposition(|cleanup| cleanup.address == address)
        {
            self.body.cleanups.remove(index);
        }
    }

    /// Moves a temporary without constructor or destructor, which is what eliding the copy amounts to.
    pub(super) fn relocate(&mut self, to: Address, temporary: &Value) -> Fallible<()> {
        let from = self.address(temporary)?;
        self.disown(from);
        self.copy_bytes(to, from, temporary.ty)
    }

    /// Destroys everything but the oldest `kept` objects, on this path alone.
    pub(super) fn unwind(&mut self, kept: usize) -> Fallible<()> {
        let doomed = self.body.cleanups.get(kept..).unwrap_or_default().to_vec();
        self.spend(DESTRUCTION_WORK * doomed.len())?;
        doomed
            .into_iter()
            .rev()
            .try_for_each(|Cleanup { address, ty, guard }| match guard {
                Some(made) => self.only_if(Operand::Register(made), &mut |this| {
                    this.destroy(address, ty)
                }),
                None => self.destroy(address, ty),
            })
    }

    /// The objects after the oldest `kept` were made on a path that the block `fork` may have skipped.
    pub(super) fn guard_cleanups(&mut self, kept: usize, fork: u32) {
        for index in kept..self.body.cleanups.len() {
            let made = self.body.cleanups[index].guard.unwrap_or_else(|| {
                let made = self.register(Scalar::U8);
                self.emit_to(Some(made), Op::Move(Operand::Narrow(1)));
                made
            });
            self.body.cleanups[index].guard = Some(made);
            let here = std::mem::replace(&mut self.body.current, fork);
            self.emit_to(Some(made), Op::Move(Operand::Narrow(0)));
            self.body.current = here;
        }
    }

    /// Does `work`, and then destroys the objects that it made.
    pub(super) fn cleaning_up<T>(
        &mut self,
        work: impl FnOnce(&mut Self) -> Fallible<T>,
    ) -> Fallible<T> {
        let kept = self.body.cleanups.len();
        let result = work(self);
        let unwound = self.unwind(kept);
        self.body.cleanups.truncate(kept);
        unwound.and(result)
    }

    /// Runs `work` with each wide index below `count`.
    pub(super) fn count_to(&mut self, count: Operand, work: EachElement<'_, 'b>) -> Fallible<()> {
        let (index, [body, test, after]) = (
            self.register(Scalar::U64),
            [(); 3].map(|()| self.body.block()),
        );
        self.emit_to(Some(index), Op::Move(Operand::Wide(0)));
        self.end_block(End::Jump(test));
        self.body.start(body);
        self.cleaning_up(|this| work(this, Operand::Register(index)))?;
        self.emit_to(
            Some(index),
            Op::Binary(
                Binary::Add,
                Scalar::U64,
                Operand::Register(index),
                Operand::Wide(1),
            ),
        );
        self.fall_into(test);
        let more = self.binary(Binary::Lt, Scalar::U64, Operand::Register(index), count);
        self.branch(more, body, after, false);
        self.body.start(after);
        Ok(())
    }

    pub(super) fn element_count(&mut self, array: Type, element: Type) -> Fallible<Operand> {
        let (bytes, each) = (self.size_operand(array)?, self.size_operand(element)?);
        Ok(self.binary(Binary::Div, Scalar::U64, bytes, each))
    }

    fn construct_elements(
        &mut self,
        start: Address,
        element: Type,
        count: Operand,
    ) -> Fallible<()> {
        self.count_to(count, &mut |this, index| {
            let address = this.element_address(start, element, (Scalar::U64, index))?;
            this.default_construct(address, element)
        })
    }

    fn destroy_elements(&mut self, start: Address, element: Type, count: Operand) -> Fallible<()> {
        let last = self.binary(Binary::Sub, Scalar::U64, count, Operand::Wide(1));
        self.count_to(count, &mut |this, index| {
            let index = this.binary(Binary::Sub, Scalar::U64, last, index);
            let address = this.element_address(start, element, (Scalar::U64, index))?;
            this.destroy(address, element)
        })
    }

    pub(super) fn default_construct(&mut self, address: Address, ty: Type) -> Fallible<()> {
        self.at(self.pos, |this| match ty.kind {
            _ if !this.traits(ty).constructs => Ok(()),
            Kind::Array(element, _) => {
                let count = this.element_count(ty, this.types[element])?;
                this.construct_elements(address, this.types[element], count)
            }
            Kind::Record(record) if !this.is_aggregate(ty)? => {
                this.construct(address, record, Vec::new())
            }
            _ => this.construct_members(&this.lvalue(ty.unqualified(), address), &[]),
        })
    }

    /// What a constructor does before its body.
    pub(super) fn construct_members(
        &mut self,
        object: &Value,
        written: &[MemberInitializer],
    ) -> Fallible<()> {
        let (Some(record), address) = (object.ty.record(), self.address(object)?) else {
            return Ok(());
        };
        let members = self.records[record].members.clone();
        for MemberInitializer { name, value } in written {
            if *name == self.records[record].name {
                return self.initialize_with(address, object.ty, value);
            }
            if members.iter().all(|member| member.name != *name) {
                return self.at(value.pos, |this| {
                    Err(this.undeclared(name, Some(this.records[record].scope)))
                });
            }
        }
        members.iter().try_for_each(|member| {
            match written.iter().find(|own| own.name == member.name) {
                Some(MemberInitializer { value, .. }) => {
                    self.initialize_with(address.plus(member.field.offset), member.field.ty, value)
                }
                None => self.construct_member(object, member),
            }
        })
    }

    pub(super) fn construct_member(&mut self, object: &Value, member: &Member) -> Fallible<()> {
        let address = self.address(object)?.plus(member.field.offset);
        let Some(value) = &member.initializer else {
            return self.default_construct(address, member.field.ty);
        };
        let outer = self.body.object.replace(object.clone());
        let result = self.within(self.records[member.field.record].scope, |this| {
            this.initialize_with(address, member.field.ty, value)
        });
        self.body.object = outer;
        result
    }

    pub(super) fn initialize_with(
        &mut self,
        address: Address,
        ty: Type,
        written: &Expr,
    ) -> Fallible<()> {
        self.cleaning_up(|this| {
            this.expression(written)
                .and_then(|value| this.initialize_variable(address, ty, Some(value)))
        })
    }

    pub(super) fn copy_construct(&mut self, to: Address, from: &Value) -> Fallible<()> {
        self.copy(to, from, CONSTRUCTOR)
    }

    /// Copies with the class's own `method`, a constructor or `operator=`, or failing that member by member.
    pub(super) fn copy(&mut self, to: Address, from: &Value, method: &str) -> Fallible<()> {
        let (ty, source) = (from.ty, self.address(from)?);
        let category = if from.category() == Category::Lvalue {
            Category::Lvalue
        } else {
            Category::Expiring
        };
        self.at(self.pos, |this| match ty.kind {
            _ if !this.traits(ty).copies => this.copy_bytes(to, source, ty),
            Kind::Record(record) if this.copies_itself(record, method) => {
                let (name, callables) = (
                    this.records[record].name.clone(),
                    this.methods(record, method),
                );
                let overloads = super::value::Overloads {
                    name,
                    callables,
                    explicit: None,
                    object: None,
                };
                let callable = this.select(&overloads, std::slice::from_ref(from))?;
                this.invoke(
                    callable,
                    Some(this.lvalue(ty.unqualified(), to)),
                    vec![from.clone()],
                )
                .map(drop)
            }
            Kind::Record(record) => {
                this.records[record]
                    .members
                    .clone()
                    .iter()
                    .try_for_each(|member| {
                        let (inner, offset) = (
                            this.types.qualified(member.field.ty, ty.qualifiers),
                            member.field.offset,
                        );
                        this.copy(
                            to.plus(offset),
                            &this.placed(inner, source.plus(offset), category),
                            method,
                        )
                    })
            }
            _ => {
                let element = this.types.innermost(ty);
                let count = this.element_count(ty, element)?;
                this.count_to(count, &mut |this, index| {
                    let [to, source] = [to, source]
                        .map(|start| this.element_address(start, element, (Scalar::U64, index)));
                    this.copy(to?, &this.placed(element, source?, category), method)
                })
            }
        })
    }

    pub(super) fn destroy(&mut self, address: Address, ty: Type) -> Fallible<()> {
        let object = self.lvalue(ty.unqualified(), address);
        self.at(self.pos, |this| match ty.kind {
            _ if !this.traits(ty).destroys => Ok(()),
            Kind::Record(record) => match this.methods(record, DESTRUCTOR).first() {
                Some(&destructor) => this.invoke(destructor, Some(object), Vec::new()).map(drop),
                None => this.cleaning_up(|this| this.destroy_members_later(&object)),
            },
            _ => {
                let element = this.types.innermost(ty);
                let count = this.element_count(ty, element)?;
                this.destroy_elements(address, element, count)
            }
        })
    }

    pub(super) fn destroy_members_later(&mut self, object: &Value) -> Fallible<()> {
        let address = self.address(object)?;
        for member in object
            .ty
            .record()
            .map(|record| self.records[record].members.clone())
            .unwrap_or_default()
        {
            self.destroy_later(address.plus(member.field.offset), member.field.ty);
        }
        Ok(())
    }

    /// The library's `__construct(pointer, arguments…)` and `__destroy(first, last)`.
    pub(super) fn manage_storage(
        &mut self,
        construct: bool,
        mut arguments: Vec<Value>,
    ) -> Fallible<Value> {
        let object = self.dereference(arguments.remove(0))?;
        let address = self.address(&object)?;
        self.layout(object.ty)?;
        if construct {
            let items = arguments
                .into_iter()
                .map(|value| Element {
                    steps: Vec::new(),
                    value,
                })
                .collect();
            self.initialize(
                address,
                object.ty,
                Some(self.value(
                    Basic::Void,
                    Held::List {
                        items,
                        braces: false,
                    },
                )),
            )?;
        } else if let Some(last) = arguments.pop().filter(|_| self.traits(object.ty).destroys) {
            let ((_, last), first, size) = (
                self.scalar(last)?,
                self.pointer_operand(address),
                self.size_operand(object.ty)?,
            );
            let bytes = self.binary(Binary::Sub, Scalar::U64, last, first);
            let count = self.binary(Binary::Div, Scalar::U64, bytes, size);
            self.count_to(count, &mut |this, index| {
                let address = this.element_address(address, object.ty, (Scalar::U64, index))?;
                this.destroy(address, object.ty)
            })?;
        }
        Ok(self.nothing())
    }

    pub(super) fn allocate(
        &mut self,
        ty: &TypeExpr,
        count: Option<&Expr>,
        initializer: Option<&Expr>,
    ) -> Fallible<Value> {
        let ty = self.resolve_with(ty, super::resolve::Lengths::MustBeConstant)?;
        let size = self.size_of(ty)?;
        let elements = count
            .map(|count| {
                self.expression(count)
                    .and_then(|count| self.convert(count, Basic::ULong.into()))
            })
            .transpose()?;
        let value = initializer
            .map(|written| self.expression(written))
            .transpose()?;
        let bytes = self.binary(
            Binary::Mul,
            Scalar::U64,
            elements.unwrap_or(Operand::Wide(1)),
            Operand::Wide(size.into()),
        );
        let memory = match elements.is_some() && value.is_some() {
            true => self.call_library(
                "calloc",
                vec![
                    self.operand(Basic::ULong, bytes),
                    self.number(Basic::ULong, 1),
                ],
            )?,
            false => self.call_library("malloc", vec![self.operand(Basic::ULong, bytes)])?,
        };
        let (_, pointer) = self.scalar(memory)?;
        let listed = value
            .clone()
            .filter(|value| !matches!(&value.held, Held::List { items, .. } if items.is_empty()));
        match (elements, listed) {
            (None, _) => self.initialize(Address::at(pointer), ty, value)?,
            (Some(count), None) if self.traits(ty).constructs => {
                self.construct_elements(Address::at(pointer), ty, count)?
            }
            (Some(_), None) => {}
            (Some(count), Some(list)) => {
                let length = count
                    .bits()
                    .map_or(Length::Unknown, |count| Length::Known(count as u32));
                let array = self.types.array(ty, length);
                let array = self.with_length_from(array, Some(&list))?;
                self.initialize(Address::at(pointer), array, Some(list))?;
            }
        }
        let result = self.types.pointer(ty);
        Ok(self.operand(result, pointer))
    }

    pub(super) fn delete(&mut self, written: &Expr, array: bool) -> Fallible<Value> {
        let value = self.expression(written)?;
        let (ty, pointer) = self.scalar(value)?;
        let object = self
            .types
            .pointee(ty)
            .ok_or_else(|| self.error(msg!("cc.not-pointer", found = self.spell(ty))))?;
        let untyped = self.types.pointer(Basic::Void.into());
        let memory = self.operand(untyped, pointer);
        if self.traits(object).destroys {
            let exists = self.is_nonzero(ty, pointer);
            self.only_if(exists, &mut |this| {
                if !array {
                    return this.destroy(Address::at(pointer), object);
                }
                let bytes = this.call_library("__allocation_size", vec![memory.clone()])?;
                let ((_, bytes), each) = (this.scalar(bytes)?, this.size_operand(object)?);
                let count = this.binary(Binary::Div, Scalar::U64, bytes, each);
                this.destroy_elements(Address::at(pointer), object, count)
            })?;
        }
        self.call_library("free", vec![memory])
    }
}
