//! The body of `parallel` or `task` becomes a function of one argument, its environment:
//!
//! ```text
//! | the function | this | sizes of variable-length arrays, addresses of shared variables, a task's copies … |
//! ```

use crate::ir::{Address, End, Operand, Parameter, Scalar, Shape, Side, function_pointer};
use crate::lexer::Name;
use crate::lower::Compiler;
use crate::lower::scopes::{Entity, Storage, Variable};
use crate::lower::value::Value;
use crate::openmp::{Construct, Directive, Sharing};
use crate::problems::Fallible;
use crate::types::{Basic, Kind, Length, Type};

const OBJECT: u32 = 8;

enum Passed {
    /// Nothing but what the name means: this makes an entity of its type.
    Type(fn(Type) -> Entity),
    /// With whether the whole team shares it.
    Address(Value, bool),
    Copy(Value),
}

struct Capture {
    name: Name,
    ty: Type,
    passed: Passed,
    constant: Option<u64>,
    offset: u32,
}

impl<'a> Compiler<'a> {
    /// Returns the address of the environment, filled in.
    pub(super) fn outline(
        &mut self,
        directive: &Directive,
        inside: &mut dyn FnMut(&mut Self) -> Fallible<()>,
    ) -> Fallible<Operand> {
        let is_task = directive.construct == Construct::Task;
        let (mut captures, mut lengths, mut size) = (Vec::new(), Vec::new(), 16_u32);
        for word in &directive.words {
            let Some(mut capture) = self.capture(word, directive)? else {
                continue;
            };
            self.map_lengths(capture.ty, &mut |_, slot| {
                lengths.push((slot, size));
                size += 8;
                slot
            });
            capture.offset = size;
            let bytes = match capture.passed {
                Passed::Type(_) => 0,
                Passed::Address(..) => 8,
                Passed::Copy(_) => self.size_of(capture.ty)?.next_multiple_of(8),
            };
            size = self.checked_size(u64::from(size) + u64::from(bytes))?;
            captures.push(capture);
        }
        // A task may outlive the function that made it.
        let start = match is_task {
            true => Address::at(self.service("malloc", &[Operand::Wide(size.into())])?),
            false => Address::of_slot(self.slot(size, None, None)),
        };
        let id = self.new_function(self.body.function.name.clone(), Side::Host);
        self.program.functions[id as usize].address_taken = true;
        self.fill_environment(start, id, &captures, &lengths)?;
        let (scope, object) = (
            self.new_scope(self.scope),
            self.body.object.as_ref().map(|object| object.ty),
        );
        self.within(scope, |this| {
            this.write_function(id, &mut |this| {
                let (register, scalar, shape) =
                    (this.register(Scalar::U64), Scalar::U64, Shape::Opaque);
                let (name, spelled, copied) = Default::default();
                this.body.function.parameters.push(Parameter {
                    name,
                    register,
                    scalar,
                    shape,
                    spelled,
                    copied,
                });
                let start = Address::at(Operand::Register(register));
                this.mark();
                if let Some(ty) = object {
                    let pointer = this.load(Scalar::U64, start.plus(OBJECT));
                    this.body.object = Some(this.lvalue(ty, Address::at(pointer)));
                }
                this.cleaning_up(|this| {
                    captures
                        .iter()
                        .try_for_each(|capture| this.receive(capture, start, &lengths))?;
                    inside(this)
                })?;
                this.end_block(End::Return {
                    value: None,
                    early: false,
                });
                this.finish_gotos()
            })
        })?;
        Ok(self.pointer_operand(start))
    }

    /// How a word of the body reaches it, unless it needs no help.
    fn capture(&mut self, word: &Name, directive: &Directive) -> Fallible<Option<Capture>> {
        let with = |ty, passed, constant| {
            Some(Capture {
                name: word.clone(),
                ty,
                passed,
                constant,
                offset: 0,
            })
        };
        let variable = match self.find_from(self.scope, word) {
            Some(Entity::Variable(variable)) => variable,
            Some(Entity::Type(ty)) if self.varies(ty) => {
                return Ok(with(ty, Passed::Type(Entity::Type), None));
            }
            Some(Entity::Unlisted(ty)) => {
                return Ok(with(ty, Passed::Type(Entity::Unlisted), None));
            }
            _ => return Ok(None),
        };
        let (ty, is_task) = (
            self.types.referent(variable.ty),
            directive.construct == Construct::Task,
        );
        let (is_local, is_common) = match variable.storage {
            Storage::Local { function, .. } if function != self.body.id => return Ok(None),
            Storage::Local { slot, .. } => (true, self.body.shared_slots.contains(&slot)),
            Storage::Global { index, .. } => {
                if self.thread_private.contains(&index)
                    || self.program.globals[index as usize].pos.in_library()
                {
                    return Ok(None);
                }
                (false, true)
            }
        };
        let sharing = match (
            directive.clauses.sharing(word),
            directive.clauses.unlisted.as_deref(),
        ) {
            (Some(listed), _) => listed,
            _ if ty.qualifiers.constant && !is_task => Sharing::Shared,
            (_, Some("none")) if !ty.qualifiers.constant => Sharing::Private,
            (_, Some("private" | "firstprivate")) if !is_task => {
                return Err(self.problems.unsupported(self.pos, "default(private)"));
            }
            (_, Some("private" | "firstprivate")) => Sharing::FirstPrivate,
            (_, None | Some("none")) if is_task && !is_common => Sharing::FirstPrivate,
            _ => Sharing::Shared,
        };
        let passed = match sharing {
            Sharing::Private => Passed::Type(Entity::Unlisted),
            Sharing::FirstPrivate if is_task => Passed::Copy(self.use_variable(word, variable)?),
            _ if !is_local => return Ok(None),
            _ => Passed::Address(self.use_variable(word, variable)?, is_common || !is_task),
        };
        Ok(with(ty, passed, variable.constant))
    }

    fn varies(&mut self, ty: Type) -> bool {
        self.map_lengths(ty, &mut |_, slot| slot + 1) != ty
    }

    /// The type, with other slots for the sizes of its variable-length arrays.
    fn map_lengths(&mut self, ty: Type, change: &mut dyn FnMut(&mut Self, u32) -> u32) -> Type {
        let (Kind::Pointer(inner) | Kind::Array(inner, _)) = ty.kind else {
            return ty;
        };
        let inner = self.map_lengths(self.types[inner], change);
        let rebuilt = match ty.kind {
            Kind::Array(_, Length::Variable(slot)) => {
                let slot = change(self, slot);
                self.types.array(inner, Length::Variable(slot))
            }
            Kind::Array(_, length) => self.types.array(inner, length),
            _ => self.types.pointer(inner),
        };
        Type {
            qualifiers: ty.qualifiers,
            ..rebuilt
        }
    }

    fn fill_environment(
        &mut self,
        start: Address,
        function: u32,
        captures: &[Capture],
        lengths: &[(u32, u32)],
    ) -> Fallible<()> {
        let word = Basic::ULong.into();
        self.store(word, start, Operand::Wide(function_pointer(function)));
        if let Some(object) = self.body.object.clone() {
            let pointer = self.pointer_to_value(&object)?;
            self.store(word, start.plus(OBJECT), pointer);
        }
        for &(slot, offset) in lengths {
            let bytes = self.load(Scalar::U64, Address::of_slot(slot));
            self.store(word, start.plus(offset), bytes);
        }
        for capture in captures {
            match &capture.passed {
                Passed::Type(_) => {}
                Passed::Address(value, _) => {
                    let pointer = self.pointer_to_value(value)?;
                    self.store(word, start.plus(capture.offset), pointer);
                }
                Passed::Copy(value) => self.transfer(start.plus(capture.offset), value, true)?,
            }
        }
        Ok(())
    }

    /// Declares a capture in the new function.
    fn receive(
        &mut self,
        capture: &Capture,
        start: Address,
        lengths: &[(u32, u32)],
    ) -> Fallible<()> {
        let word = Basic::ULong.into();
        let ty = self.map_lengths(capture.ty, &mut |this, old| {
            let offset = lengths
                .iter()
                .find(|(slot, _)| *slot == old)
                .map_or(0, |(_, offset)| *offset);
            let (bytes, slot) = (
                this.load(Scalar::U64, start.plus(offset)),
                this.slot(8, Some(Scalar::U64), None),
            );
            this.store(word, Address::of_slot(slot), bytes);
            slot
        });
        let place = start.plus(capture.offset);
        let (pointer, shared) = match capture.passed {
            Passed::Type(entity) => {
                self.bind(&capture.name, entity(ty));
                return Ok(());
            }
            Passed::Address(_, shared) => (self.load(Scalar::U64, place), shared),
            Passed::Copy(_) if ty.scalar().is_some() && capture.constant.is_none() => {
                let own = self.own_variable(&capture.name, ty)?;
                return self.transfer(own, &self.lvalue(ty, place), true);
            }
            Passed::Copy(_) => {
                self.destroy_later(place, ty);
                (self.pointer_operand(place), false)
            }
        };
        let slot = self.slot(8, Some(Scalar::U64), None);
        self.store(word, Address::of_slot(slot), pointer);
        let storage = Storage::Local {
            function: self.body.id,
            slot,
            indirect: true,
        };
        self.introduce_local(
            &capture.name,
            Variable {
                ty,
                storage,
                constant: capture.constant,
            },
        )?;
        self.body
            .function
            .variables
            .last_mut()
            .into_iter()
            .for_each(|variable| variable.shared = shared);
        if shared {
            self.body.shared_slots.insert(slot);
        }
        Ok(())
    }
}
