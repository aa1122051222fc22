//! Variables: where each is kept, and what its name gives.

mod bindings;
mod globals;
mod locals;
mod startup;

pub use startup::Startup;

use super::Sema;
use super::initialization::Init;
use super::names::{Entity, ScopeId};
use super::operand::Operand;
use super::resolve::Lengths;
use super::templates::Pattern;
use crate::ast::{self, Base, Decl, TypeExpr};
use crate::ir::Space;
use crate::lexer::Name;
use crate::problems::{Failed, Fallible};
use crate::tree::{Expr, GlobalId, LocalId};
use crate::types::{Argument, Kind, Length, Type};
use lockstep_protocol::msg;
use std::rc::Rc;

#[derive(Clone, Copy, PartialEq)]
pub struct VariableId(pub u32);

#[derive(Clone)]
pub struct Variable {
    pub name: Name,
    /// The type that it was declared with.
    pub ty: Type,
    pub storage: Storage,
    /// The value of a local constant, which other functions may use without capturing it.
    pub constant: Option<u64>,
}

#[derive(Clone)]
pub enum Storage {
    /// `body` is the serial number of the body that has the local.
    Local {
        body: u32,
        local: LocalId,
    },
    Captured {
        body: u32,
        place: Expr,
    },
    Global(GlobalId),
    /// A global of the library's or of a template's, which is not made until it is used.
    Pending(Rc<Pending>),
    /// A parameter in a prototype, which has only a type.
    Imagined,
    /// Its declaration was wrong, or is still being analysed.
    Unknown,
}

pub struct Pending {
    written: Rc<ast::Variable>,
    scope: ScopeId,
    /// Those of a variable template.
    arguments: Option<Rc<[Argument]>>,
}

impl Sema<'_> {
    pub(super) fn add_variable(&mut self, variable: Variable) -> VariableId {
        self.variables.push(variable);
        VariableId(self.variables.len() as u32 - 1)
    }

    pub(super) fn local_variable(&mut self, local: LocalId, ty: Type) -> VariableId {
        let name = self.body.locals[local.0].name.clone().unwrap_or_default();
        self.add_variable(Variable {
            name,
            ty,
            storage: Storage::Local {
                body: self.body.serial,
                local,
            },
            constant: None,
        })
    }

    /// `adjusted` is the parameter's type in its function's signature.
    pub(super) fn prototype_variable(&mut self, adjusted: Type, declared: Type) -> Entity {
        if let Kind::Expansion(_) = adjusted.kind {
            return Entity::Rest(Rc::new(Entity::Poisoned));
        }
        if self.is_dependent(adjusted) {
            return Entity::Poisoned;
        }
        let ty = if adjusted.kind == declared.kind {
            declared
        } else {
            adjusted
        };
        Entity::Variable(self.add_variable(Variable {
            name: Name::default(),
            ty,
            storage: Storage::Imagined,
            constant: None,
        }))
    }

    pub(super) fn pending_variable(
        &mut self,
        written: &Rc<ast::Variable>,
        scope: ScopeId,
        arguments: Option<Rc<[Argument]>>,
    ) -> VariableId {
        let storage = Storage::Pending(Rc::new(Pending {
            written: written.clone(),
            scope,
            arguments,
        }));
        self.add_variable(Variable {
            name: written.path.name().clone(),
            ty: Kind::Auto.into(),
            storage,
            constant: None,
        })
    }

    pub(super) fn is_own_local(&self, variable: VariableId) -> bool {
        matches!(self[variable].storage, Storage::Local { body, .. } | Storage::Captured { body, .. } if body == self.body.serial)
    }

    /// Whether a type has a length that only a run shows, at any depth.
    pub(super) fn is_variably_modified(&self, ty: Type) -> bool {
        match ty.kind {
            Kind::Array(_, Length::Variable(_)) => true,
            Kind::Pointer(inner) | Kind::Array(inner, _) | Kind::Reference(inner, _) => {
                self.is_variably_modified(self.unit.types[inner])
            }
            _ => false,
        }
    }

    pub(super) fn declare_variable(&mut self, written: &Rc<ast::Variable>) -> Fallible<()> {
        let specifiers = &written.specifiers;
        if written.path.is_qualified()
            && self.keep_for_later(
                &written.path,
                &written.templates,
                Decl::Variable(written.clone()),
            )?
        {
            return Ok(());
        }
        if let Some(header) = written
            .templates
            .last()
            .filter(|_| !written.path.is_qualified() || written.path.last.arguments.is_some())
        {
            return self.declare_form(&written.path, header, Pattern::Variable(written.clone()));
        }
        let scope = &self[self.scope];
        let in_function = !scope.is_namespace() && scope.class().is_none();
        let is_placed =
            specifiers.shared || specifiers.constant || specifiers.managed || specifiers.device;
        if in_function
            && !is_placed
            && !specifiers.is_static
            && !specifiers.external
            && !specifiers.thread_local
        {
            return match self.declare_local(written, None)? {
                Some(union) if written.path.name().is_empty() => {
                    let object = self.use_variable(union)?;
                    self.name_members(object)
                }
                _ => Ok(()),
            };
        }
        if written.path.name().is_empty() {
            return Err(self.unsupported("static-anonymous-union"));
        }
        let can_wait =
            self.pos.in_library() || scope.class().is_some() && self.is_in_instance(self.scope);
        if can_wait && !in_function && !written.path.is_qualified() {
            let variable = self.pending_variable(written, self.scope, None);
            self.bind(written.path.name(), Entity::Variable(variable));
            return Ok(());
        }
        self.declare_global(written, in_function)
    }

    /// Makes each member of a local anonymous union a variable.
    fn name_members(&mut self, object: Expr) -> Fallible<()> {
        let record = object.ty.record().ok_or(Failed)?;
        for member in self[record].members.clone() {
            let place = self.field(object.clone(), &member)?;
            if member.name.is_empty() {
                self.name_members(place)?;
                continue;
            }
            let variable = self.add_variable(Variable {
                name: member.name.clone(),
                ty: member.ty,
                storage: Storage::Captured {
                    body: self.body.serial,
                    place,
                },
                constant: None,
            });
            self.introduce(&member.name, Entity::Variable(variable))?;
        }
        Ok(())
    }

    /// Resolves the type of a declaration. One that must be deduced is returned with `auto` in it.
    fn written_type(&mut self, written: &ast::Variable, lengths: Lengths) -> Fallible<Type> {
        let ty = match self.bare_class_template(&written.ty)? {
            Some(_) => Kind::Auto.into(),
            None => self.resolve_with(&written.ty, lengths)?,
        };
        Ok(if written.specifiers.constexpr {
            self.unit.types.qualified(ty, super::build::CONST)
        } else {
            ty
        })
    }

    /// Works out `auto`, or the arguments of a class template, from a variable's initialiser.
    fn settled_type(&mut self, written: &ast::Variable, ty: Type, init: &Init) -> Fallible<Type> {
        if !self.has_auto(ty) {
            return Ok(ty);
        }
        if let (Base::DecltypeAuto, Some(initializer), Some(Operand::Value(value))) =
            (&written.ty.base, &written.initializer, init.only())
        {
            return self.declared_type(&initializer.value, value);
        }
        match self.bare_class_template(&written.ty)? {
            Some(template) => {
                let class = self.deduce_class(template, init)?;
                Ok(self
                    .unit
                    .types
                    .qualified(class, ty.qualifiers.union(written.ty.qualifiers)))
            }
            None if matches!(init, Init::Default) => {
                Err(self.error(msg!("cc.needs-initializer", name = &**written.path.name())))
            }
            None => self.deduce_declared(ty, init),
        }
    }

    /// Resolves the type after `new`, which may have to be deduced too.
    pub(super) fn declared_with(
        &mut self,
        written: &TypeExpr,
        lengths: Lengths,
        init: &Init,
    ) -> Fallible<Type> {
        if let Some(template) = self.bare_class_template(written)? {
            return self.deduce_class(template, init);
        }
        let ty = self.resolve_with(written, lengths)?;
        if self.has_auto(ty) {
            self.deduce_declared(ty, init)
        } else {
            Ok(ty)
        }
    }

    pub(super) fn deduce_declared(&mut self, declared: Type, init: &Init) -> Fallible<Type> {
        if let Init::Copy(Operand::List(list)) = init
            && let Some(first) = list.items.first()
        {
            let first = self.value_of(first.value.clone())?;
            let element = self.unit.types.decayed(first.ty);
            let ty = self.library_instance("initializer_list", element)?;
            return Ok(self.replace_auto(declared, ty));
        }
        let only = init
            .only()
            .cloned()
            .ok_or_else(|| self.error(msg!("cc.cannot-deduce")))?;
        let value = self.value_of(only)?;
        self.deduce_auto(declared, &value)
    }

    pub(super) fn use_variable(&mut self, id: VariableId) -> Fallible<Expr> {
        self.realize(id)?;
        let Variable {
            name,
            ty,
            storage,
            constant,
        } = self[id].clone();
        match (storage, constant) {
            (Storage::Local { body, local }, _) if body == self.body.serial => {
                let place = self.local(local);
                Ok(self.holding(place, constant))
            }
            (Storage::Captured { body, place }, _) if body == self.body.serial => {
                Ok(self.holding(super::build::moved_to(&place, self.pos), constant))
            }
            (Storage::Global(global), _) => self.use_global(global, &name),
            (Storage::Unknown | Storage::Pending(_), _) if self.problems.count() > 0 => Err(Failed),
            (Storage::Unknown | Storage::Pending(_), _) => {
                Err(self.error(msg!("cc.cannot-deduce")))
            }
            (_, Some(bits)) => Ok(self.folded(ty, bits)),
            (storage, None) if self.body.is_unevaluated || matches!(storage, Storage::Imagined) => {
                Ok(self.imagined_object(self.unit.types.referent(ty)))
            }
            _ => Err(self.error(msg!("cc.not-captured", name = &*name))),
        }
    }

    fn use_global(&mut self, global: GlobalId, name: &str) -> Fallible<Expr> {
        let entry = &self.unit.globals[global.0];
        let ty = entry.ty;
        if entry.space == Space::Host && self.on_device() && !self.body.is_unevaluated {
            return Err(self.error(match name {
                "cout" | "cerr" | "cin" => msg!("cc.device-stream", name),
                _ => msg!("cc.host-variable", name),
            }));
        }
        let place = self.global_place(global);
        let place = self.started_in_thread(global, place)?;
        Ok(self.followed(place, ty))
    }
}
