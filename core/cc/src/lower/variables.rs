//! Variables: local, global, static, and in each of CUDA's memories.

use super::Compiler;
use super::resolve::Lengths;
use super::scopes::{Entity, Storage, Variable};
use super::value::{Category, Held, Place, Value};
use crate::ast;
use crate::ir::{
    self, Address, Binary, Global, Home, Op, Operand, Scalar, Side, Space, pointer_to,
};
use crate::lexer::Name;
use crate::problems::{Failed, Fallible};
use crate::types::{Basic, Kind, Length, Type};
use lockstep_protocol::msg;

impl Compiler<'_> {
    pub(super) fn declare_variable(&mut self, written: &ast::Variable) -> Fallible<()> {
        if written
            .template
            .as_ref()
            .is_some_and(|parameters| !parameters.is_empty())
        {
            return self.declare_static_member(written);
        }
        let (specifiers, scope) = (&written.specifiers, &self.scopes[self.scope]);
        let in_function = !scope.is_namespace && scope.record.is_none();
        let placed =
            specifiers.shared || specifiers.constant || specifiers.managed || specifiers.device;
        let local = in_function && !placed && !specifiers.is_static && !specifiers.external;
        let lengths = if local && !self.on_device() {
            Lengths::Computed
        } else {
            Lengths::MustBeConstant
        };
        let mut ty = self.resolve_with(&written.ty, lengths)?;
        if let Some(signature) = self.types.signature(ty) {
            return self.declare_with_signature(written, &signature);
        }
        if specifiers.constexpr {
            ty = self.types.qualified(
                ty,
                ast::Qualifiers {
                    constant: true,
                    volatile: false,
                },
            );
            self.constexpr_names.insert(written.path.name().clone());
        }
        if written.initializer.is_none()
            && !specifiers.external
            && (ty.is_reference() || self.is_dependent(ty))
        {
            return Err(self.error(msg!("cc.needs-initializer", name = &**written.path.name())));
        }
        if local {
            self.declare_local(written, ty)?;
        } else {
            self.declare_global(written, ty, in_function)?;
        }
        self.note_declared(written.path.name(), written.path.pos);
        Ok(())
    }

    pub(super) fn on_device(&self) -> bool {
        matches!(self.body.function.side, Side::Device | Side::Kernel)
    }

    pub(super) fn introduce_local(&mut self, name: &Name, variable: Variable) -> Fallible<()> {
        self.introduce(name, Entity::Variable(variable))?;
        if let Storage::Local { slot, indirect, .. } = variable.storage {
            let shape = self.shape(self.types.referent(variable.ty));
            let element = self.element_of(variable.ty);
            let ty = self.debug_type(self.types.referent(variable.ty));
            let function = &mut self.body.function;
            let statements = (function.statements.len() as u32).saturating_sub(1)..u32::MAX;
            let indirect = indirect || variable.ty.is_reference();
            function.variables.push(ir::Variable {
                name: name.clone(),
                ty,
                shape,
                element,
                home: Home::Slot(slot),
                indirect,
                shared: false,
                is_at_entry: function.statements.is_empty(),
                statements,
            });
        }
        Ok(())
    }

    pub(super) fn local_slot(&mut self, name: &Name, ty: Type) -> Fallible<u32> {
        let Kind::Array(_, Length::Variable(_)) = ty.kind else {
            return self.slot_for(ty, Some(name.clone()));
        };
        self.layout(self.types.innermost(ty))?;
        let (bytes, slot) = (
            self.size_operand(ty)?,
            self.slot(0, None, Some(name.clone())),
        );
        self.emit(Op::Resize(slot, bytes));
        Ok(slot)
    }

    /// The type with `auto` and `[]` worked out, and the value with `auto x{1}` unwrapped.
    fn settle_type(&mut self, ty: Type, mut value: Value) -> Fallible<(Type, Value)> {
        if !self.is_dependent(ty) {
            return Ok((self.with_length_from(ty, Some(&value))?, value));
        }
        if let Held::List { items, .. } = &value.held
            && let ([only], false) = (&items[..], ty.is_reference())
        {
            value = only.value.clone();
        }
        Ok((self.deduce_auto(ty, &value)?, value))
    }

    fn declare_local(&mut self, written: &ast::Variable, ty: Type) -> Fallible<()> {
        let (name, function) = (written.path.name(), self.body.id);
        let variable = |ty, slot, constant| Variable {
            ty,
            storage: Storage::Local {
                function,
                slot,
                indirect: false,
            },
            constant,
        };
        // It is in scope in its own initialiser, as in `p = malloc(sizeof *p)`, if its type is known by then.
        let known = !self.is_dependent(ty) && !matches!(ty.kind, Kind::Array(_, Length::Unknown));
        let early = (known || written.initializer.is_none())
            .then(|| self.local_slot(name, ty))
            .transpose()?;
        if let Some(slot) = early {
            self.introduce_local(name, variable(ty, slot, None))?;
            self.emit(Op::Forget(slot));
        }
        let kept = self.body.cleanups.len();
        let lower = if ty.is_reference() {
            Self::place_expression
        } else {
            Self::expression
        };
        let (ty, value) = match &written.initializer {
            Some(initializer) => lower(self, initializer)
                .and_then(|value| self.settle_type(ty, value))
                .map(|(ty, value)| (ty, Some(value)))?,
            None => (ty, None),
        };
        let adopted = value.as_ref().filter(|value| {
            value.category() == Category::Temporary
                && value.ty.kind == ty.kind
                && ty.scalar().is_none()
        });
        let adopted = adopted
            .and_then(Value::place)
            .and_then(|place| place.address.slot());
        let slot = adopted
            .or(early)
            .map_or_else(|| self.local_slot(name, ty), Ok)?;
        let (address, mut constant) = (Address::of_slot(slot), None);
        // Only vector loads ask about it, so anything but a plain number is taken to be enough.
        if let Some(ast::Expr {
            form: ast::Form::Number(_, align),
            ..
        }) = written.specifiers.align.as_deref()
        {
            let own = &mut self.body.function.slots[slot as usize].align;
            *own = (*align as u32).max(*own);
        } else if written.specifiers.align.is_some() {
            self.body.function.slots[slot as usize].align = u32::MAX;
        }
        match value {
            _ if adopted.is_some() => {
                self.disown(address);
                self.body.function.slots[slot as usize].name = Some(name.clone());
            }
            Some(value)
                if ty.number().is_some()
                    && !matches!(value.held, Held::List { ref items, .. } if items.len() > 1) =>
            {
                let operand = self.at(value.pos, |this| this.convert(value, ty))?;
                constant = operand
                    .bits()
                    .filter(|_| ty.qualifiers.constant && !ty.qualifiers.volatile);
                self.store(ty, address, operand);
            }
            _ => self.initialize_variable(address, ty, value)?,
        }
        // What a reference is bound to lives as long as the reference.
        if !ty.is_reference() && self.library_instance(ty, "initializer_list").is_none() {
            self.unwind(kept)?;
            self.body.cleanups.truncate(kept);
        }
        self.destroy_later(address, ty);
        if let Some(early) = early {
            let own = self
                .body
                .function
                .variables
                .iter_mut()
                .rfind(|shown| shown.home == Home::Slot(early));
            own.into_iter()
                .for_each(|shown| shown.home = Home::Slot(slot));
            self.bind(name, Entity::Variable(variable(ty, slot, constant)));
            return Ok(());
        }
        self.introduce_local(name, variable(ty, slot, constant))
    }

    fn space_of(&mut self, written: &ast::Variable, in_function: bool) -> Fallible<Space> {
        let (specifiers, name) = (&written.specifiers, &**written.path.name());
        Ok(match () {
            _ if specifiers.shared && written.initializer.is_some() => {
                return Err(self.error(msg!("cc.shared-initializer", name)));
            }
            _ if specifiers.shared && in_function && self.body.function.side == Side::Host => {
                return Err(self.error(msg!("cc.device-only", name = "__shared__")));
            }
            _ if specifiers.shared && specifiers.external => Space::DynamicShared,
            _ if specifiers.shared => Space::Shared,
            _ if specifiers.constant => Space::Constant,
            _ if specifiers.managed => Space::Managed,
            _ if specifiers.device || in_function && self.on_device() => Space::Device,
            _ => Space::Host,
        })
    }

    fn declare_global(
        &mut self,
        written: &ast::Variable,
        mut ty: Type,
        in_function: bool,
    ) -> Fallible<()> {
        let (name, specifiers) = (written.path.name(), &written.specifiers);
        let mut space = self.space_of(written, in_function)?;
        let home = self
            .qualifier_scope(&written.path)
            .map_err(|_| Failed)?
            .unwrap_or(self.scope);
        let declares_only = written.initializer.is_none()
            && (specifiers.external || self.scopes[self.scope].record.is_some())
            && !specifiers.shared;
        let searched = if declares_only && in_function {
            self.enclosing_namespace(home)
        } else {
            home
        };
        let earlier = match self.scopes[searched].names.get(name).cloned() {
            Some(known @ Entity::Variable(_)) if declares_only => {
                self.bind(name, known);
                return Ok(());
            }
            Some(Entity::Variable(Variable {
                storage:
                    Storage::Global {
                        index,
                        defined: false,
                        ..
                    },
                ..
            })) => Some(index),
            Some(Entity::Variable(_))
                if written.path.is_qualified() && written.initializer.is_none() =>
            {
                return Ok(());
            }
            _ => None,
        };
        let mut constant = None;
        if let Some(initializer) = written.initializer.as_ref().filter(|_| {
            ty.scalar().is_some()
                || self.is_dependent(ty)
                || matches!(ty.kind, Kind::Array(_, Length::Unknown))
        }) {
            (ty, constant) = self.within(home, |this| {
                this.unevaluated(|this| this.preview(ty, initializer))
            })?;
        }
        if space == Space::Host && ty.qualifiers.constant && constant.is_some() {
            space = Space::Literal;
        }
        let sizeless = space == Space::DynamicShared
            || declares_only && matches!(ty.kind, Kind::Array(_, Length::Unknown));
        let (size, align) = if sizeless { (0, 16) } else { self.layout(ty)? };
        let bytes = constant
            .map(|bits: u64| bits.to_le_bytes()[..size as usize].to_vec())
            .unwrap_or_default();
        let global = Global {
            name: name.clone(),
            pos: self.pos,
            space,
            size,
            align,
            shape: self.shape(ty),
            bytes,
        };
        let index = earlier.unwrap_or(self.program.globals.len() as u32);
        match self.program.globals.get_mut(index as usize) {
            Some(declared) => *declared = global,
            None => self.program.globals.push(global),
        }
        self.note_global(index, ty, in_function && !declares_only);
        let storage = Storage::Global {
            index,
            space,
            defined: !declares_only,
        };
        let entity = Entity::Variable(Variable {
            ty,
            storage,
            constant: constant.filter(|_| ty.qualifiers.constant && space != Space::Constant),
        });
        if earlier.is_some() {
            self.scopes[home].names.remove(name);
        }
        self.within(home, |this| this.introduce(name, entity))?;
        if declares_only || constant.is_some() || specifiers.shared {
            return Ok(());
        }
        let address = Address::at(Operand::Wide(pointer_to(index + 1)));
        self.within(home, |this| {
            this.start_and_end(
                address,
                ty,
                written.initializer.as_deref(),
                in_function && space == Space::Host,
            )
        })
    }

    /// The full type of a global, and its value if that is a constant.
    fn preview(&mut self, ty: Type, initializer: &ast::Expr) -> Fallible<(Type, Option<u64>)> {
        let value = self.expression(initializer)?;
        if self.is_dependent(ty)
            && value
                .ty
                .record()
                .is_some_and(|record| &*self.records[record].name == super::lambdas::CLOSURE)
        {
            return Ok((value.ty, Some(0)));
        }
        let (ty, value) = self.settle_type(ty, value)?;
        let scalar = ty.scalar().is_some() && !ty.is_reference();
        Ok((
            ty,
            if scalar {
                self.at(value.pos, |this| this.convert(value, ty))?.bits()
            } else {
                None
            },
        ))
    }

    /// Arranges for a global to be initialised before `main` (or on first use, if `lazily`) and destroyed after it.
    fn start_and_end(
        &mut self,
        address: Address,
        ty: Type,
        initializer: Option<&ast::Expr>,
        lazily: bool,
    ) -> Fallible<()> {
        let traits = self.traits(ty);
        if initializer.is_none() && !traits.constructs && !traits.destroys {
            return Ok(());
        }
        let (name, shape, bytes) = ("".into(), ir::Shape::Opaque, Vec::new());
        self.program.globals.push(Global {
            name,
            pos: self.pos,
            space: Space::Host,
            size: 4,
            align: 4,
            shape,
            bytes,
        });
        let ready = Address::at(Operand::Wide(pointer_to(self.program.globals.len() as u32)));
        let mut start = |this: &mut Self| {
            match initializer {
                Some(written) => this.initialize_with(address, ty, written)?,
                None => this.default_construct(address, ty)?,
            }
            this.store(Basic::Int.into(), ready, Operand::Narrow(1));
            Ok(())
        };
        let is_contended = lazily && self.has_threads();
        if is_contended && (traits.constructs || !initializer.is_none_or(ast::Expr::is_literal)) {
            self.start_once(ready, &mut start)?;
        } else if lazily && !is_contended {
            let done = self.load(Scalar::I32, ready);
            let first = self.binary(Binary::Eq, Scalar::I32, done, Operand::Narrow(0));
            self.only_if(first, &mut start)?;
        } else {
            let function = self.new_function("".into(), Side::Host);
            self.write_function(function, &mut start)?;
            self.program.initializers.push(function);
        }
        if traits.destroys && !self.pos.in_library() {
            let function = self.new_function("".into(), Side::Host);
            self.write_function(function, &mut |this| {
                let done = this.load(Scalar::I32, ready);
                this.only_if(done, &mut |this| this.destroy(address, ty))
            })?;
            self.program.finalizers.push(function);
        }
        Ok(())
    }

    pub(super) fn use_variable(&mut self, name: &str, variable: Variable) -> Fallible<Value> {
        let Variable {
            ty,
            storage,
            constant,
        } = variable;
        let known = constant
            .zip(ty.scalar())
            .map(|(bits, scalar)| Operand::constant(scalar, bits));
        let unfolded =
            known.is_none() && ty.qualifiers.constant && self.constexpr_names.contains(name);
        self.gave_up |= unfolded;
        let address = match (storage, known) {
            (Storage::Local { function, .. }, Some(known)) if function != self.body.id => {
                return Ok(self.operand(ty.unqualified(), known));
            }
            (Storage::Local { function, .. }, None) if function != self.body.id => {
                return Err(self.error(msg!("cc.not-captured", name)));
            }
            (
                Storage::Local {
                    slot,
                    indirect: true,
                    ..
                },
                _,
            ) => Address::at(self.load(Scalar::U64, Address::of_slot(slot))),
            (Storage::Local { slot, .. }, _) => Address::of_slot(slot),
            (
                Storage::Global {
                    space: Space::Host, ..
                },
                _,
            ) if self.on_device() => {
                return Err(match name {
                    _ if unfolded => self.unsupported("constant-evaluation"),
                    "cout" | "cerr" | "cin" => self.error(msg!("cc.device-stream", name)),
                    _ => self.error(msg!("cc.host-variable", name)),
                });
            }
            (Storage::Global { index, .. }, _) if self.thread_private.contains(&index) => {
                self.own_copy(index)?
            }
            (Storage::Global { index, .. }, _) => Address::at(Operand::Wide(pointer_to(index + 1))),
        };
        Ok(match known {
            Some(_) => self.value(
                ty,
                Held::Place(Place {
                    address,
                    category: Category::Lvalue,
                    known,
                }),
            ),
            None => self.stored(ty, address, Category::Lvalue),
        })
    }
}
