//! The body of `parallel` or `task` becomes a function of one argument, its environment:
//!
//! ```text
//! | the function | this | sizes of variable-length arrays, addresses of shared variables, a task's copies … |
//! ```

use crate::ir::Side;
use crate::lexer::Name;
use crate::openmp::{Construct, Directive, Sharing};
use crate::problems::{Failed, Fallible};
use crate::sema::Sema;
use crate::sema::names::Entity;
use crate::sema::variables::Storage;
use crate::tree::{Expr, ExprKind, FunctionId, LocalId, StmtKind};
use crate::types::{Basic, Kind, Length, ReferenceKind, Signature, Type};

const OBJECT: u32 = 8;
const HEADER_BYTES: u32 = 16;

enum Passed {
    /// Nothing but what the name means: this makes an entity of its type.
    Type(fn(Type) -> Entity),
    Address {
        place: Expr,
        is_shared: bool,
    },
    Copy(Expr),
}

struct Capture {
    name: Name,
    ty: Type,
    passed: Passed,
    constant: Option<u64>,
    offset: u32,
}

#[derive(Default)]
struct Environment {
    captures: Vec<Capture>,
    /// The locals that hold the sizes of variable-length arrays, each with its offset.
    lengths: Vec<(LocalId, u32)>,
    size: u32,
}

impl Sema<'_> {
    /// Returns the address of the environment, filled in, as a `long`.
    pub(super) fn outline(
        &mut self,
        directive: &Directive,
        inside: &mut dyn FnMut(&mut Self) -> Fallible<()>,
    ) -> Fallible<Expr> {
        let environment = self.environment(directive)?;
        let ty = self
            .unit
            .types
            .array(Basic::ULong.into(), Length::Known(environment.size / 8));
        let pointer = self.unit.types.pointer(ty);
        // A task may outlive the function that made it.
        let start = if directive.construct == Construct::Task {
            let memory = self.call_library("malloc", vec![self.long(environment.size.into())])?;
            let memory = self.kept(self.converted(memory, pointer));
            self.dereference(memory)
        } else {
            let local = self.new_local(None, ty);
            self.emit(StmtKind::Declare(local));
            self.local(local)
        };
        let name = self.unit.functions[self.body.function.ok_or(Failed)?.0]
            .name
            .clone();
        let function = self.new_function(name, Side::Host, None);
        self.unit.functions[function.0].is_noexcept = true;
        self.fill_environment(&start, function, &environment)?;

        let object = self.body.object.as_ref().map(|object| object.ty);
        let scope = self.new_scope(self.scope);
        self.within(scope, |this| {
            this.write_function(function, &mut |this| {
                let parameter = this.hidden_parameter(pointer);
                let start = this.read(parameter);
                let start = this.dereference(start);
                this.mark_step();
                if let Some(ty) = object {
                    let pointer = this.unit.types.pointer(ty);
                    let pointer = this.kept(this.part_of(start.clone(), OBJECT, pointer));
                    this.body.object = Some(this.dereference(pointer));
                }
                for capture in &environment.captures {
                    this.receive(capture, &start, &environment.lengths)?;
                }
                inside(this)
            })
        })?;
        let address = self.address_of(start);
        Ok(self.as_long(address))
    }

    fn environment(&mut self, directive: &Directive) -> Fallible<Environment> {
        let mut environment = Environment {
            size: HEADER_BYTES,
            ..Environment::default()
        };
        for word in &directive.words {
            let Some(mut capture) = self.region_capture(word, directive)? else {
                continue;
            };
            self.map_lengths(capture.ty, &mut |_, local| {
                environment.lengths.push((local, environment.size));
                environment.size += 8;
                local
            });
            capture.offset = environment.size;
            let bytes = match capture.passed {
                Passed::Type(_) => 0,
                Passed::Address { .. } => 8,
                Passed::Copy(_) => self.size_of(capture.ty)?.next_multiple_of(8),
            };
            environment.size = self.checked_size(u64::from(environment.size) + u64::from(bytes))?;
            environment.captures.push(capture);
        }
        Ok(environment)
    }

    /// Tells how a word of the body reaches it, unless it needs no help.
    fn region_capture(&mut self, word: &Name, directive: &Directive) -> Fallible<Option<Capture>> {
        let with = |ty, passed, constant| {
            Some(Capture {
                name: word.clone(),
                ty,
                passed,
                constant,
                offset: 0,
            })
        };
        let id = match self.attempt(|this| this.find(word))?.flatten() {
            Some(Entity::Variable(variable)) => variable,
            Some(Entity::Type(ty)) if self.is_variably_modified(ty) => {
                return Ok(with(ty, Passed::Type(Entity::Type), None));
            }
            Some(Entity::Unlisted(ty)) => {
                return Ok(with(ty, Passed::Type(Entity::Unlisted), None));
            }
            _ => return Ok(None),
        };
        let variable = self[id].clone();
        let ty = self.unit.types.referent(variable.ty);
        let is_task = directive.construct == Construct::Task;
        let is_local = self.is_own_local(id);
        let is_common = match variable.storage {
            Storage::Local { local, .. } if is_local => self.body.locals[local.0].is_shared,
            Storage::Captured { .. } if is_local => true,
            Storage::Global(global)
                if !self.unit.globals[global.0].is_thread_local
                    && !self.unit.globals[global.0].pos.in_library() =>
            {
                true
            }
            _ => return Ok(None),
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
            Sharing::FirstPrivate if is_task => Passed::Copy(self.use_variable(id)?),
            _ if !is_local => return Ok(None),
            _ => Passed::Address {
                place: self.use_variable(id)?,
                is_shared: is_common || !is_task,
            },
        };
        let ty = match &passed {
            Passed::Address { place, .. } => place.ty,
            _ => ty,
        };
        Ok(with(ty, passed, variable.constant))
    }

    /// Returns the type with other locals for the sizes of its variable-length arrays.
    fn map_lengths(
        &mut self,
        ty: Type,
        change: &mut dyn FnMut(&mut Self, LocalId) -> LocalId,
    ) -> Type {
        let (Kind::Pointer(inner) | Kind::Array(inner, _)) = ty.kind else {
            return ty;
        };
        let inner = self.map_lengths(self.unit.types[inner], change);
        let rebuilt = match ty.kind {
            Kind::Array(_, Length::Variable(local)) => {
                let local = change(self, local);
                self.unit.types.array(inner, Length::Variable(local))
            }
            Kind::Array(_, length) => self.unit.types.array(inner, length),
            _ => self.unit.types.pointer(inner),
        };
        Type {
            qualifiers: ty.qualifiers,
            ..rebuilt
        }
    }

    fn store_at(&mut self, start: &Expr, offset: u32, value: Expr) {
        self.emit_initialization(self.part_of(start.clone(), offset, value.ty), value);
    }

    fn fill_environment(
        &mut self,
        start: &Expr,
        function: FunctionId,
        environment: &Environment,
    ) -> Fallible<()> {
        let signature = Signature::plain(Basic::Void.into(), vec![self.void_pointer()]);
        let ty = self.unit.types.function(signature);
        let ty = self.unit.types.pointer(ty);
        let pointer = self.function_address(function, ty);
        self.store_at(start, 0, pointer);
        if let Some(object) = self.body.object.clone() {
            let pointer = self.address_of(object);
            self.store_at(start, OBJECT, pointer);
        }
        for &(local, offset) in &environment.lengths {
            let bytes = self.local(local);
            let bytes = self.read(bytes);
            self.store_at(start, offset, bytes);
        }
        for capture in &environment.captures {
            let value = match &capture.passed {
                Passed::Type(_) => continue,
                Passed::Address { place, .. } => self.address_of(place.clone()),
                Passed::Copy(place) => self.copy_of(place.clone(), false)?,
            };
            self.store_at(start, capture.offset, value);
        }
        Ok(())
    }

    /// Declares a capture in the new function.
    fn receive(
        &mut self,
        capture: &Capture,
        start: &Expr,
        lengths: &[(LocalId, u32)],
    ) -> Fallible<()> {
        let ty = self.map_lengths(capture.ty, &mut |this, outer| {
            let offset = lengths
                .iter()
                .find(|(local, _)| *local == outer)
                .map_or(0, |(_, offset)| *offset);
            let bytes = this.read(this.part_of(start.clone(), offset, Basic::ULong.into()));
            this.hidden_local(bytes);
            LocalId(this.body.locals.len() - 1)
        });
        let place = self.part_of(start.clone(), capture.offset, ty);
        let (pointer, is_shared) = match capture.passed {
            Passed::Type(entity) => {
                self.bind(&capture.name, entity(ty));
                return Ok(());
            }
            Passed::Address { is_shared, .. } => {
                let pointer = self.unit.types.pointer(ty);
                (
                    self.read(self.part_of(start.clone(), capture.offset, pointer)),
                    is_shared,
                )
            }
            Passed::Copy(_) if !ty.is_object() && capture.constant.is_none() => {
                let value = self.read_as(place, true);
                return self.named_local(&capture.name, ty, ty, value).map(drop);
            }
            Passed::Copy(_) => {
                if let Some(destructor) = self.destructor_of(ty)? {
                    let action = self.void(ExprKind::Destroy {
                        place: place.clone(),
                        destructor,
                    });
                    self.emit(StmtKind::Defer {
                        action,
                        only_if_thrown: false,
                    });
                }
                (self.address_of(place), false)
            }
        };
        let reference = self.unit.types.reference(ty, ReferenceKind::Lvalue);
        let (variable, local) = self.named_local(&capture.name, ty, reference, pointer)?;
        self[variable].constant = capture.constant;
        self.body.locals[local.0].is_shared = is_shared;
        Ok(())
    }
}
