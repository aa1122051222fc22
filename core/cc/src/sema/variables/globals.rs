//! The variables that last for the whole run: globals, statics, and those in CUDA's memories.

use super::{Storage, Variable, VariableId};
use crate::ast::{self, Decl};
use crate::ir::{Side, Space};
use crate::lexer::Name;
use crate::problems::{Failed, Fallible};
use crate::sema::Sema;
use crate::sema::initialization::Init;
use crate::sema::names::{Entity, LIBRARY, ScopeId};
use crate::sema::resolve::Lengths;
use crate::tree::{Contents, Global, GlobalId, Linkage};
use crate::types::{Basic, Kind, Length, Type};
use lockstep_protocol::msg;

impl Sema<'_> {
    fn space_of(&mut self, written: &ast::Variable, in_function: bool) -> Fallible<Space> {
        let specifiers = &written.specifiers;
        if specifiers.shared {
            if written.initializer.is_some() {
                return Err(
                    self.error(msg!("cc.shared-initializer", name = &**written.path.name()))
                );
            }
            if in_function && self.body.side == Side::Host {
                return Err(self.error(msg!("cc.device-only", name = "__shared__")));
            }
            return Ok(if specifiers.external {
                Space::DynamicShared
            } else {
                Space::Shared
            });
        }
        Ok(if specifiers.constant {
            Space::Constant
        } else if specifiers.managed {
            Space::Managed
        } else if specifiers.device || in_function && self.on_device() {
            Space::Device
        } else {
            Space::Host
        })
    }

    pub(super) fn new_global(&mut self, name: Name, ty: Type, linkage: Linkage) -> GlobalId {
        self.unit.globals.push(Global {
            name,
            pos: self.pos,
            ty,
            space: Space::Host,
            align: self.unit.types.align(ty),
            linkage,
            is_defined: true,
            is_thread_local: false,
            owner: None,
            contents: Contents::default(),
        });
        GlobalId(self.unit.globals.len() - 1)
    }

    /// Makes a table of the compiler's own. Every file shares those that have one symbol.
    pub(in crate::sema) fn constant_global(
        &mut self,
        contents: Contents,
        symbol: Option<String>,
    ) -> GlobalId {
        let ty = self.unit.types.array(
            Basic::ULong.into(),
            Length::Known(contents.bytes.len() as u32 / 8),
        );
        let symbol = symbol
            .filter(|_| !self.options.is_alone)
            .unwrap_or_default();
        let global = self.new_global(
            Name::default(),
            ty,
            Linkage {
                symbol,
                is_weak: true,
            },
        );
        self.unit.globals[global.0].space = Space::Literal;
        self.unit.globals[global.0].contents = contents;
        global
    }

    pub(super) fn declare_global(
        &mut self,
        written: &ast::Variable,
        in_function: bool,
    ) -> Fallible<()> {
        let name = written.path.name();
        let specifiers = &written.specifiers;
        let qualifier = self.qualifying_scope(&written.path)?;
        let is_outer = in_function && specifiers.external && !specifiers.shared;
        let home = qualifier.unwrap_or(if is_outer {
            self.enclosing_namespace(self.scope)
        } else {
            self.scope
        });
        let ty = self.written_type(written, Lengths::MustBeConstant)?;
        if let Some(signature) = self.unit.types.signature(ty) {
            return self.declare_with_signature(written, &signature);
        }
        let variable = match self[home].entity(name).cloned() {
            Some(Entity::Variable(known)) if !in_function || is_outer => {
                self.redeclare_global(known, written, ty)?
            }
            _ if qualifier.is_some() => return Err(self.undeclared(name, qualifier)),
            _ => match self.library_variable(name).filter(|_| {
                specifiers.external && written.initializer.is_none() && !specifiers.shared
            }) {
                Some(known) => {
                    self.bind(name, Entity::Variable(known));
                    return Ok(());
                }
                None => {
                    let variable = self.add_variable(Variable {
                        name: name.clone(),
                        ty,
                        storage: Storage::Unknown,
                        constant: None,
                    });
                    self.within(home, |this| {
                        this.introduce(name, Entity::Variable(variable))
                    })?;
                    self.make_global(variable, written, home, name, in_function && !is_outer)?;
                    variable
                }
            },
        };
        if is_outer {
            self.bind(name, Entity::Variable(variable));
        }
        let is_in_class =
            self[self.scope].class().is_some() && !specifiers.inline && !specifiers.constexpr;
        if written.initializer.is_some()
            || !is_in_class && (!specifiers.external || specifiers.shared)
        {
            let scope = if qualifier.is_some() {
                self.reopen(home, self.order_now())
            } else {
                self.scope
            };
            self.within(scope, |this| {
                this.define_global(variable, written, in_function)
            })?;
        }
        self.note_declared(name, written.path.pos);
        Ok(())
    }

    /// A program may declare `optarg` or its like for itself.
    fn library_variable(&self, name: &str) -> Option<VariableId> {
        match self[LIBRARY].entity(name)? {
            Entity::Variable(variable) => Some(*variable),
            _ => None,
        }
    }

    fn redeclare_global(
        &mut self,
        variable: VariableId,
        written: &ast::Variable,
        ty: Type,
    ) -> Fallible<VariableId> {
        if let Storage::Pending(pending) = self[variable].storage.clone() {
            // This is the definition for one instance of a class template.
            self[variable].ty = ty;
            self.make_global(
                variable,
                &pending.written,
                pending.scope,
                written.path.name(),
                false,
            )?;
        }
        let Storage::Global(global) = self[variable].storage else {
            return Err(Failed);
        };
        let entry = &self.unit.globals[global.0];
        let defines = written.initializer.is_some() || !written.specifiers.external;
        // C may define a variable again, if only one definition has a value. So may a class's constant.
        let may_repeat = written.initializer.is_none()
            && (self.is_c() || written.path.is_qualified())
            || self.startup.tentative.contains(&global);
        let known = self[variable].ty;
        if defines && entry.is_defined && !may_repeat
            || !self.unit.types.alike(known, ty) && !self.has_auto(ty)
        {
            return Err(self.error(msg!("cc.redefined", name = &**written.path.name())));
        }
        if matches!(known.kind, Kind::Array(_, Length::Unknown)) {
            self.set_global_type(variable, global, ty);
        }
        if defines && !self.unit.globals[global.0].is_defined {
            self.unit.globals[global.0].pos = self.pos;
        }
        Ok(variable)
    }

    pub(super) fn set_global_type(&mut self, variable: VariableId, global: GlobalId, ty: Type) {
        self[variable].ty = ty;
        self.unit.globals[global.0].ty = ty;
    }

    /// Gives a variable its global, which is not defined yet.
    fn make_global(
        &mut self,
        variable: VariableId,
        written: &ast::Variable,
        home: ScopeId,
        symbol: &str,
        in_function: bool,
    ) -> Fallible<GlobalId> {
        let ty = self[variable].ty;
        let mut linkage =
            self.global_linkage(symbol, home, &written.specifiers, ty.qualifiers.constant);
        if in_function {
            let ordinal = self.ordinal(linkage.symbol.clone());
            linkage.symbol += &ordinal;
        }
        let space = self.space_of(written, in_function)?;
        let global = self.new_global(written.path.name().clone(), ty, linkage);
        let owner = self.body.function.filter(|_| in_function);
        let entry = &mut self.unit.globals[global.0];
        entry.space = space;
        entry.owner = owner;
        entry.is_defined = false;
        self[variable].storage = Storage::Global(global);
        if written.specifiers.thread_local {
            self.make_thread_local(global)?;
        }
        Ok(global)
    }

    pub(in crate::sema) fn make_thread_local(&mut self, global: GlobalId) -> Fallible<()> {
        self.unit.globals[global.0].is_thread_local = true;
        if self.unit.thread_copy.is_none() && self[LIBRARY].entity("__runtime_own").is_some() {
            self.unit.thread_copy = Some(self.library_function("__runtime_own")?);
        }
        Ok(())
    }

    fn define_global(
        &mut self,
        variable: VariableId,
        written: &ast::Variable,
        in_function: bool,
    ) -> Fallible<()> {
        let Storage::Global(global) = self[variable].storage else {
            return Err(Failed);
        };
        let entry = &mut self.unit.globals[global.0];
        if std::mem::replace(&mut entry.is_defined, true) && written.initializer.is_none() {
            return Ok(());
        }
        let space = entry.space;
        self.startup.tentative.remove(&global);
        if self.is_c() && written.initializer.is_none() {
            self.startup.tentative.insert(global);
            if !in_function && self.may_be_completed(self[variable].ty) {
                self.startup.incomplete.push(variable);
                return Ok(());
            }
        }
        let outcome = match space {
            Space::DynamicShared => Ok(()),
            Space::Shared => self.size_of(self[variable].ty).map(drop),
            _ => self.start_global(
                global,
                in_function,
                written.specifiers.constexpr,
                &mut |this| {
                    let init = this.written_init(written.initializer.as_ref())?;
                    let ty = this.settled_type(written, this[variable].ty, &init)?;
                    if space == Space::Host {
                        this.require_initializer(written.path.name(), ty, &init)?;
                    }
                    this.set_global_type(variable, global, ty);
                    let is_default = matches!(init, Init::Default);
                    let value = this.variable_value(ty, init)?;
                    if matches!(ty.kind, Kind::Array(_, Length::Unknown)) && !is_default {
                        this.set_global_type(variable, global, value.ty);
                    }
                    Ok(value)
                },
            ),
        };
        if outcome.is_err() {
            self[variable].storage = Storage::Unknown;
        }
        let asked = self.alignment(written.specifiers.align.as_ref())?;
        let least = if space == Space::DynamicShared {
            16
        } else {
            self.unit.types.align(self[variable].ty)
        };
        self.unit.globals[global.0].align = least.max(asked);
        outcome
    }

    fn may_be_completed(&self, ty: Type) -> bool {
        match ty.kind {
            Kind::Array(_, length) => length == Length::Unknown,
            Kind::Record(record) => {
                self[record].written.is_none() && self[record].template.is_none()
            }
            _ => false,
        }
    }

    /// Checks a tentative definition at the end of the file. An array of no length gets one element.
    pub(super) fn complete_tentative(&mut self, variable: VariableId) -> Fallible<()> {
        let Storage::Global(global) = self[variable].storage else {
            return Err(Failed);
        };
        let mut ty = self[variable].ty;
        if let Kind::Array(element, Length::Unknown) = ty.kind {
            ty = self
                .unit
                .types
                .array(self.unit.types[element], Length::Known(1));
            self.set_global_type(variable, global, ty);
        }
        self.at(self.unit.globals[global.0].pos, |this| this.size_of(ty))?;
        let entry = &mut self.unit.globals[global.0];
        entry.align = entry.align.max(self.unit.types.align(ty));
        Ok(())
    }

    /// Makes the global of a variable that has been waiting to be used.
    pub(in crate::sema) fn realize(&mut self, variable: VariableId) -> Fallible<()> {
        let Storage::Pending(pending) = self[variable].storage.clone() else {
            return Ok(());
        };
        self[variable].storage = Storage::Unknown;
        let written = &pending.written;
        let mut symbol = written.path.name().to_string();
        if let Some(arguments) = pending
            .arguments
            .as_ref()
            .filter(|_| !self.options.is_alone)
        {
            symbol += &self.unit.types.spell_arguments(arguments, true);
        }
        // This takes more of the stack than an expression does, so it counts as two levels.
        self.depth += 1;
        let outcome = self.at(written.path.pos, |this| {
            this.in_earnest(|this| {
                this.elsewhere(pending.scope, |this| {
                    this[variable].ty = this.written_type(written, Lengths::MustBeConstant)?;
                    this.make_global(variable, written, pending.scope, &symbol, false)?;
                    let is_defined_outside = this[pending.scope].class().is_some()
                        && written.initializer.is_none()
                        && !written.specifiers.inline;
                    if !is_defined_outside {
                        return this.define_global(variable, written, false);
                    }
                    if !this.define_from_outside(variable, pending.scope)? {
                        this.startup.undefined.push((variable, pending.scope));
                    }
                    Ok(())
                })
            })
        });
        self.depth -= 1;
        outcome
    }

    /// Defines a static member of an instance, and returns whether its definition has been seen.
    pub(super) fn define_from_outside(
        &mut self,
        variable: VariableId,
        class: ScopeId,
    ) -> Fallible<bool> {
        let record = self[class].class().ok_or(Failed)?;
        let name = self[variable].name.clone();
        for (declaration, scope) in self.outside_definitions(record, &name) {
            if let (Decl::Variable(written), Storage::Global(global)) =
                (&*declaration, &self[variable].storage)
                && !self.unit.globals[global.0].is_defined
            {
                self.at(written.path.pos, |this| {
                    this.elsewhere(scope, |this| this.define_global(variable, written, false))
                })?;
                return Ok(true);
            }
        }
        Ok(false)
    }
}
