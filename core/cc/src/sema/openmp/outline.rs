//! The body of `parallel`, `task` and their like becomes a function of one argument, its environment:
//!
//! ```text
//! | the function | this | sizes of variable-length arrays, addresses of shared variables, a task's copies … |
//! ```

use crate::ast::Path;
use crate::ir::Side;
use crate::lexer::Name;
use crate::openmp::{Construct, Directive, Listed, Reducing, Sharing};
use crate::problems::Fallible;
use crate::sema::Sema;
use crate::sema::names::Entity;
use crate::sema::variables::{Storage, VariableId};
use crate::tree::{Contents, Expr, ExprKind, LocalId, StmtKind};
use crate::types::{Basic, Kind, Length, ReferenceKind, Signature, Type};

/// The bytes of a pointer or a size.
const WORD: u32 = 8;
const STRICTEST_ALIGNMENT: u32 = 32;

/// Makes the body. It is given the values that were carried in.
pub type Inside<'w, 'a> = &'w mut dyn FnMut(&mut Sema<'a>, &[Expr]) -> Fallible<()>;

/// What the new function is to make of a name.
enum Passed {
    /// Only what the name means: this makes an entity of its type.
    Type(fn(Type) -> Entity),
    /// The new function makes a copy that is a constant too. This part has the address.
    Constant {
        part: usize,
        bits: u64,
        contents: Contents,
    },
    /// The variable's address is in this part of the environment.
    Address {
        part: usize,
        is_shared: bool,
    },
    Copy {
        part: usize,
    },
}

struct Capture {
    name: Name,
    ty: Type,
    passed: Passed,
}

/// What goes into an environment.
#[derive(Default)]
struct Environment {
    /// The offset and the value of each part.
    parts: Vec<(u32, Expr)>,
    size: u32,
    captures: Vec<Capture>,
    /// For each local that holds an array's size, the part that has it.
    lengths: Vec<(LocalId, usize)>,
}

impl<'a> Sema<'a> {
    /// Returns the address of the environment, filled in. `listed` says how the variables are shared,
    /// and those that it leaves out are. A task's environment may outlive the function that makes it.
    pub(super) fn outline(
        &mut self,
        directive: &Directive,
        listed: &[Listed],
        is_task: bool,
        carried: &[Expr],
        inside: Inside<'_, 'a>,
    ) -> Fallible<Expr> {
        let name = self
            .body
            .function
            .map(|outer| self.unit.functions[outer.0].name.clone());
        let function = self.new_function(name.unwrap_or_default(), Side::Host, None);
        self.unit.functions[function.0].is_noexcept = true;
        let signature = self.unit.types.function(Signature::plain(
            Basic::Void.into(),
            vec![Basic::Long.into()],
        ));
        let pointer = self.unit.types.pointer(signature);

        let mut environment = Environment::default();
        let address = self.function_address(function, pointer);
        self.add_part(&mut environment, address)?;
        let mut object = None;
        if let Some(own) = self.body.object.clone() {
            let address = self.address_of(own);
            object = Some(self.add_part(&mut environment, address)?);
        }
        let first_carried = environment.parts.len();
        for value in carried {
            let copy = self.copy_of(value.clone(), false)?;
            self.add_part(&mut environment, copy)?;
        }
        for word in directive.words.iter() {
            let sharing = listed
                .iter()
                .find(|own| own.path.name() == word)
                .map(|own| &own.sharing);
            self.capture(
                word,
                sharing.unwrap_or(&Sharing::Shared),
                directive.construct,
                is_task,
                &mut environment,
            )?;
        }
        let start = self.fill_environment(&environment, is_task)?;

        let regions = self.body.regions.clone();
        let scope = self.new_scope(self.scope);
        self.within(scope, |this| {
            this.write_function(function, &mut |this| {
                this.body.regions = regions.clone();
                let start = this.hidden_parameter(Basic::Long.into());
                this.mark_step();
                if let Some(part) = object {
                    let pointer = this.received(&start, &environment, part);
                    let pointer = this.read(pointer);
                    this.body.object = Some(this.dereference(pointer));
                }
                let mut values = Vec::new();
                for part in first_carried..first_carried + carried.len() {
                    values.push(this.received(&start, &environment, part));
                }
                this.receive_all(&start, &environment)?;
                inside(this, &values)
            })
        })?;
        Ok(start)
    }

    fn add_part(&mut self, environment: &mut Environment, value: Expr) -> Fallible<usize> {
        let size = self.size_of(value.ty)?.next_multiple_of(WORD);
        let offset = environment
            .size
            .next_multiple_of(1 << (size | STRICTEST_ALIGNMENT).trailing_zeros());
        environment.size = self.checked_size(u64::from(offset) + u64::from(size))?;
        environment.parts.push((offset, value));
        Ok(environment.parts.len() - 1)
    }

    /// The place `offset` bytes past the address in the `long` that `start` gives.
    pub(super) fn place_at(&mut self, start: &Expr, offset: u32, ty: Type) -> Expr {
        let bytes = self.unit.types.pointer(Basic::Char.into());
        let start = self.read(start.clone());
        let whole = self.dereference(self.converted(start, bytes));
        self.part_of(whole, offset, ty)
    }

    fn fill_environment(&mut self, environment: &Environment, is_task: bool) -> Fallible<Expr> {
        let whole = if is_task {
            let memory = self.call_library("malloc", vec![self.long(environment.size.into())])?;
            let memory = self.hidden_local(memory);
            let memory = self.read(memory);
            self.dereference(memory)
        } else {
            let words = Length::Known(environment.size / WORD);
            let words = self.unit.types.array(Basic::Long.into(), words);
            let local = self.new_local(None, words);
            self.emit(StmtKind::Declare(local));
            self.local(local)
        };
        for (offset, value) in &environment.parts {
            let place = self.part_of(whole.clone(), *offset, value.ty);
            self.emit_initialization(place, value.clone());
        }
        Ok(self.address_as_long(whole))
    }

    /// What a word means here, if anything. It may be declared anew inside the construct.
    pub(super) fn meaning_of(&mut self, word: &str) -> Fallible<Option<Entity>> {
        if word == "this" {
            return Ok(None);
        }
        Ok(self.attempt(|this| this.find(word))?.flatten())
    }

    /// Whether the whole team reaches the same variable by this name.
    pub(super) fn is_common(&self, variable: VariableId) -> bool {
        match self[variable].storage {
            Storage::Local { local, .. } => self.body.locals[local.0].is_shared,
            _ => true,
        }
    }

    /// Arranges how a word of the body reaches it, unless it needs no help.
    fn capture(
        &mut self,
        word: &Name,
        sharing: &Sharing,
        construct: Construct,
        is_task: bool,
        environment: &mut Environment,
    ) -> Fallible<()> {
        let (ty, passed) = match self.meaning_of(word)? {
            Some(Entity::Type(ty)) if self.is_variably_modified(ty) => {
                (ty, Passed::Type(Entity::Type))
            }
            Some(Entity::Unlisted(ty)) => (ty, Passed::Type(Entity::Unlisted)),
            Some(Entity::Variable(variable)) => {
                let is_global = matches!(self[variable].storage, Storage::Global(_));
                if !is_global && !self.is_own_local(variable) {
                    return Ok(());
                }
                let ty = self.unit.types.referent(self[variable].ty);
                let passed = match sharing {
                    Sharing::Private | Sharing::Unused => Passed::Type(Entity::Unlisted),
                    _ if let Some(bits) = self[variable].constant => match self[variable].storage {
                        Storage::Local { local, .. }
                            if let Some(contents) = self.body.constants.get(&local) =>
                        {
                            let contents = contents.clone();
                            let original = self.local(local);
                            let address = self.address_of(original);
                            let part = self.add_part(environment, address)?;
                            Passed::Constant {
                                part,
                                bits,
                                contents,
                            }
                        }
                        _ => return Ok(()),
                    },
                    Sharing::FirstPrivate if is_task => {
                        if self.is_variable_length(ty) {
                            return Err(self
                                .problems
                                .unsupported(self.pos, &format!("task firstprivate({word}[n])")));
                        }
                        let original = self.use_variable(variable)?;
                        let copy = self.copy_of(original, false)?;
                        Passed::Copy {
                            part: self.add_part(environment, copy)?,
                        }
                    }
                    _ if is_global => return Ok(()),
                    _ => {
                        let original = self.use_variable(variable)?;
                        let mut address = self.address_as_long(original);
                        if let Sharing::Reduction(_, Reducing::InTask) = sharing {
                            address = self.call_library("__runtime_original", vec![address])?;
                        }
                        let is_shared = self.is_common(variable)
                            || matches!(construct, Construct::Parallel | Construct::Teams);
                        Passed::Address {
                            part: self.add_part(environment, address)?,
                            is_shared,
                        }
                    }
                };
                (ty, passed)
            }
            // A task's copy of a member is a variable of its own.
            Some(Entity::Field(member)) if is_task && matches!(sharing, Sharing::FirstPrivate) => {
                let original = self.named(&Path::plain(word, self.pos))?;
                let copy = self.copy_of(original, false)?;
                (
                    self.unit.types.referent(member.ty),
                    Passed::Copy {
                        part: self.add_part(environment, copy)?,
                    },
                )
            }
            _ => return Ok(()),
        };

        let mut sizes = Vec::new();
        self.map_lengths(ty, &mut |local| {
            sizes.push(local);
            local
        });
        for local in sizes {
            let size = self.local(local);
            let size = self.read(size);
            let part = self.add_part(environment, size)?;
            environment.lengths.push((local, part));
        }
        environment.captures.push(Capture {
            name: word.clone(),
            ty,
            passed,
        });
        Ok(())
    }

    /// The type, with other locals for the sizes of its variable-length arrays.
    fn map_lengths(&mut self, ty: Type, change: &mut dyn FnMut(LocalId) -> LocalId) -> Type {
        let (Kind::Pointer(inner) | Kind::Array(inner, _)) = ty.kind else {
            return ty;
        };
        let inner = self.map_lengths(self.unit.types[inner], change);
        let rebuilt = match ty.kind {
            Kind::Array(_, Length::Variable(local)) => self
                .unit
                .types
                .array(inner, Length::Variable(change(local))),
            Kind::Array(_, length) => self.unit.types.array(inner, length),
            _ => self.unit.types.pointer(inner),
        };
        Type {
            qualifiers: ty.qualifiers,
            ..rebuilt
        }
    }

    fn received(&mut self, start: &Expr, environment: &Environment, part: usize) -> Expr {
        let (offset, value) = &environment.parts[part];
        self.place_at(start, *offset, value.ty)
    }

    /// Declares the captures in the new function.
    fn receive_all(&mut self, start: &Expr, environment: &Environment) -> Fallible<()> {
        let mut lengths = Vec::new();
        for &(outer, part) in &environment.lengths {
            let size = self.received(start, environment, part);
            let size = self.read(size);
            if let ExprKind::Local(own) = self.hidden_local(size).kind {
                lengths.push((outer, own));
            }
        }
        let mut renamed = |outer| {
            lengths
                .iter()
                .find(|known| known.0 == outer)
                .map_or(outer, |known| known.1)
        };

        for Capture { name, ty, passed } in &environment.captures {
            let ty = self.map_lengths(*ty, &mut renamed);
            match passed {
                Passed::Type(entity) => self.bind(name, entity(ty)),
                Passed::Constant {
                    part,
                    bits,
                    contents,
                } => {
                    let address = self.received(start, environment, *part);
                    let address = self.read(address);
                    let value = self.read(self.dereference(address));
                    let (variable, local) = self.named_local(name, ty, ty, value)?;
                    self[variable].constant = Some(*bits);
                    self.body.constants.insert(local, contents.clone());
                    self.body.locals[local.0].is_shared = true;
                }
                &Passed::Address { part, is_shared } => {
                    let address = self.received(start, environment, part);
                    let local = self.receive_by_address(name, ty, address)?;
                    self.body.locals[local.0].is_shared = is_shared;
                }
                &Passed::Copy { part } if !ty.is_object() => {
                    let place = self.place_at(start, environment.parts[part].0, ty);
                    let value = self.read_as(place, true);
                    self.named_local(name, ty, ty, value)?;
                }
                &Passed::Copy { part } => {
                    let place = self.received(start, environment, part);
                    let address = self.address_of(place.clone());
                    self.receive_by_address(name, ty, address)?;
                    if let Some(destructor) = self.destructor_of(ty)? {
                        let action = self.void(ExprKind::Destroy { place, destructor });
                        self.emit(StmtKind::Defer {
                            action,
                            only_if_thrown: false,
                        });
                    }
                }
            }
        }
        Ok(())
    }

    fn receive_by_address(&mut self, name: &Name, ty: Type, address: Expr) -> Fallible<LocalId> {
        let pointer = self.unit.types.pointer(ty);
        let address = self.read(address);
        let reference = self.unit.types.reference(ty, ReferenceKind::Lvalue);
        let (_, local) = self.named_local(name, ty, reference, self.converted(address, pointer))?;
        Ok(local)
    }
}
