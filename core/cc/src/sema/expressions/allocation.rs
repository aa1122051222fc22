//! `new` and `delete`.

use super::Dispatch;
use crate::ast::{self, New};
use crate::problems::Fallible;
use crate::sema::Sema;
use crate::sema::initialization::Init;
use crate::sema::names::{Entity, GLOBAL};
use crate::sema::operand::{Operand, Overloads};
use crate::sema::resolve::Lengths;
use crate::tree::{Expr, ExprKind};
use crate::types::{Basic, Kind, Length, Type};
use lockstep_protocol::msg;

impl Sema<'_> {
    /// Finds the `operator new` or its like that a class has, if it has one.
    fn own_allocator(&mut self, name: &str, class: Option<Type>) -> Fallible<Option<Entity>> {
        match class.and_then(|ty| self.unit.types.innermost(ty).record()) {
            Some(record) if self.unit.types[record].is_complete => {
                Ok(self.find_member(record, name)?.map(|found| found.entity))
            }
            _ => Ok(None),
        }
    }

    /// Calls `operator delete`, with the object's size if the class's own asks for that.
    fn release(&mut self, name: &str, class: Option<Type>, memory: Expr) -> Fallible<Expr> {
        let mut arguments = vec![memory.into()];
        if let (Some(Entity::Functions(all)), Some(ty)) = (self.own_allocator(name, class)?, class)
            && all
                .iter()
                .all(|own| self[own.callable].written.parameters.list.len() > 1)
        {
            let is_size_known = ty
                .record()
                .is_some_and(|record| !self[record].is_polymorphic)
                && !name.ends_with("[]");
            if !is_size_known {
                return Err(self.unsupported("class-allocator"));
            }
            arguments.push(self.size_expression(ty)?.into());
        }
        self.call_allocator(name, class, arguments)
    }

    /// Calls `operator new` or its like: the class's own, or else the global one.
    fn call_allocator(
        &mut self,
        name: &str,
        class: Option<Type>,
        arguments: Vec<Operand>,
    ) -> Fallible<Expr> {
        let own = self.own_allocator(name, class)?;
        match own.or_else(|| self.find_in_namespace(GLOBAL, name, u32::MAX)) {
            Some(Entity::Functions(all)) => {
                self.call_overloads(&Overloads::new(name.into(), all, self.pos), arguments)
            }
            _ => Err(self.undeclared(name, None)),
        }
    }

    pub(super) fn allocate(&mut self, new: &New) -> Fallible<Expr> {
        let init = match &new.initializer {
            Some(written) => self.direct_init(written)?,
            None => Init::Default,
        };
        let element = self.declared_with(&new.ty, Lengths::MustBeConstant, &init)?;
        if self.is_dependent(element) || element.is_reference() {
            return Err(self.error(msg!("cc.bad-derivation", name = self.spell(element))));
        }
        self.require_instantiable(element)?;
        let each = self.size_expression(element)?;
        let Some(written) = &new.count else {
            return self.allocate_object(new, element, each, init);
        };
        let count = self.value(written)?;
        let count = self.integer(count)?;
        let known = self
            .try_bits(&count)
            .and_then(|bits| u32::try_from(bits).ok());
        if let (Some(known), Init::DirectList(_)) = (known, &init) {
            let array = self.unit.types.array(element, Length::Known(known));
            let bytes = self.size_expression(array)?;
            return self.allocate_object(new, array, bytes, init);
        }
        let count = self.converted(count, Basic::ULong.into());
        let bytes = self.operate("*", count, each)?;
        self.with_array_type(element, bytes, &mut |this, array| {
            let bytes = this.size_expression(array)?;
            this.allocate_object(new, array, bytes, init.clone())
        })
    }

    /// Gives an array whose size only a run shows a type, for one expression.
    fn with_array_type(
        &mut self,
        element: Type,
        bytes: Expr,
        body: &mut dyn FnMut(&mut Self, Type) -> Fallible<Expr>,
    ) -> Fallible<Expr> {
        self.with_value(bytes, &mut |this, size| {
            let length = if let ExprKind::Local(local) = size.kind {
                Length::Variable(local)
            } else {
                Length::Unknown
            };
            let array = this.unit.types.array(element, length);
            body(this, array)
        })
    }

    fn allocate_object(&mut self, new: &New, ty: Type, bytes: Expr, init: Init) -> Fallible<Expr> {
        let element = self.unit.types.element(ty).map(|(element, _)| element);
        let suffix = if element.is_some() { "[]" } else { "" };
        let class = Some(ty).filter(|_| !new.is_global);
        // g++ would keep the number of elements in the block, where `delete[]` looks for ours outside it.
        if element.is_some()
            && self.own_allocator("operator new[]", class)?.is_some()
            && self.destructor_of(ty)?.is_some()
        {
            return Err(self.unsupported("class-allocator"));
        }
        let placement = self.operands(&new.placement)?;
        let allocator = ["operator new", suffix].concat();
        let may_be_null = placement.iter().any(|own| own.record().is_some())
            || self.own_allocator(&allocator, class)?.is_some();
        let is_placed = !placement.is_empty();
        let is_all_zero = self.is_variable_length(ty)
            && self.is_plain(ty)
            && match &init {
                Init::Direct(values) => values.is_empty(),
                Init::DirectList(list) => list.items.is_empty(),
                _ => false,
            };
        let pointer = self.unit.types.pointer(element.unwrap_or(ty));
        let memory = match &placement[..] {
            // The plain placement form only gives back its argument.
            [Operand::Value(address)]
                if self.pos.in_library() && self.unit.types.pointee(address.ty).is_some() =>
            {
                self.read(address.clone())
            }
            _ => self.call_allocator(
                &allocator,
                class,
                [vec![bytes.clone().into()], placement].concat(),
            )?,
        };
        let memory = self.converted(memory, pointer);
        let called = self.body.effects.callees.len();
        let value = self.initialize(ty, init)?;
        if matches!(value.kind, ExprKind::Uninitialized) {
            return Ok(memory);
        }
        let may_throw = self.body.effects.callees.len() > called;
        self.with_value(memory, &mut |this, kept| {
            let address = this.read(kept);
            let untyped = this.void_pointer();
            let untyped = this.converted(address.clone(), untyped);
            let place = this.part_of(this.dereference(address.clone()), 0, ty);
            let mut work = this.void(ExprKind::Initialize {
                place,
                value: value.clone(),
            });
            if is_all_zero {
                let filled = this.call_library(
                    "memset",
                    vec![untyped, this.number(Basic::Int, 0), bytes.clone()],
                )?;
                work = this.discarded(filled)?;
            } else if may_throw && !is_placed {
                let undo = this.release(&["operator delete", suffix].concat(), class, untyped)?;
                work = this.void(ExprKind::Undoing {
                    attempt: work,
                    undo,
                });
            }
            if may_be_null {
                work = this.choice(address.clone(), work, this.nothing())?;
            }
            this.sequence(work, address)
        })
    }

    pub(super) fn delete(&mut self, written: &ast::Expr, is_array: bool) -> Fallible<Expr> {
        let value = self.value(written)?;
        let pointer = self.scalar(value)?;
        let ty =
            self.unit.types.pointee(pointer.ty).ok_or_else(|| {
                self.error(msg!("cc.not-pointer", found = self.spell(pointer.ty)))
            })?;
        let name = if is_array {
            "operator delete[]"
        } else {
            "operator delete"
        };
        let untyped = self.void_pointer();
        let record = self.unit.types.innermost(ty).record();
        if let Some(record) = record {
            self.try_complete(record)?;
        }
        let is_complete = record.is_some_and(|record| self.unit.types[record].is_complete);
        let destructor = if is_complete {
            self.destructor_of(ty)?
        } else {
            None
        };
        let (Some(record), Some(destructor)) = (record, destructor) else {
            let memory = self.converted(pointer, untyped);
            if self.own_allocator(name, Some(ty))?.is_none() {
                return self.release(name, None, memory);
            }
            return self.with_value(memory, &mut |this, memory| {
                let release = this.release(name, Some(ty), memory.clone())?;
                this.choice(memory, release, this.nothing())
            });
        };
        let method = self.destructor(record)?.callable;
        self.with_value(pointer, &mut |this, kept| {
            let address = this.read(kept);
            let object = this.dereference(address.clone());
            let mut memory = this.converted(address.clone(), untyped);
            let destruction = if is_array {
                let bytes = this.call_library("__allocation_size", vec![memory.clone()])?;
                this.with_array_type(ty, bytes, &mut |this, array| {
                    Ok(this.void(ExprKind::Destroy {
                        place: this.part_of(object.clone(), 0, array),
                        destructor,
                    }))
                })?
            } else {
                this.invoke(method, Some(object), Vec::new(), Dispatch::default())?
            };
            // The block starts at the whole object, which must be found before it is destroyed.
            if !is_array
                && this[method].table_offset.is_some()
                && matches!(ty.kind, Kind::Record(_))
            {
                memory = this.call_library("__whole_object", vec![memory])?;
            }
            let work = this.with_value(memory, &mut |this, memory| {
                let release = this.release(name, Some(ty), memory)?;
                this.sequence(destruction.clone(), release)
            })?;
            this.choice(address, work, this.nothing())
        })
    }
}
