//! Names in expressions, and the addresses of variables, functions and members.

use crate::ast::{self, Form, Path};
use crate::ir::{SPECIALS, Side};
use crate::problems::{Failed, Fallible};
use crate::sema::Sema;
use crate::sema::build::is_bit_field;
use crate::sema::constants::bits_for;
use crate::sema::functions::{CallableId, Role};
use crate::sema::initialization::Init;
use crate::sema::names::ScopeKind;
use crate::sema::names::{Entity, Found, LIBRARY, Overload};
use crate::sema::operand::{List, Operand, Overloads};
use crate::tree::Receiver;
use crate::tree::{Category, Expr, ExprKind};
use crate::types::ReferenceKind;
use crate::types::{Argument, Basic, Kind, Signature, Type};
use lockstep_protocol::msg;
use std::rc::Rc;

impl Sema<'_> {
    pub(in crate::sema) fn name(&mut self, path: &Path) -> Fallible<Operand> {
        if ["__func__", "__FUNCTION__", "__PRETTY_FUNCTION__"].contains(&&**path.name()) {
            return self.own_name(path.name()).map(Operand::Value);
        }
        let found = self.lookup(path)?;
        self.use_found(found, path, None)
    }

    fn own_name(&mut self, spelling: &str) -> Fallible<Expr> {
        let callable = self
            .outwards(self.scope)
            .find_map(|scope| match self[scope].kind {
                ScopeKind::Function(callable) => Some(callable),
                _ => None,
            });
        let Some(callable) = callable else {
            return Ok(self.text(b""));
        };
        let mut name = self.shown_name(callable);
        name.truncate(
            name.find('<')
                .filter(|_| self[callable].origin.is_some())
                .unwrap_or(name.len()),
        );
        if spelling == "__PRETTY_FUNCTION__" && !self.is_c() {
            name = self.pretty_name(callable, &name)?;
        }
        Ok(self.text(name.as_bytes()))
    }

    /// Spells a function as g++ does, unless that would name a template's parameters.
    fn pretty_name(&mut self, id: CallableId, name: &str) -> Fallible<String> {
        let signature = self.signature(id)?;
        let callable = &self[id];
        let is_closure = callable
            .owner
            .is_some_and(|record| self[record].closure.is_some());
        let mut types = signature.parameters.iter().chain([&signature.result]);
        let is_simple = types.all(|&ty| !self.unit.types.spell_fully(ty).contains(['<', '(', '[']));
        if callable.origin.is_some()
            || is_closure
            || !is_simple
            || self.is_in_instance(callable.home)
        {
            return Err(self
                .problems
                .unsupported(self.user_pos(), "__PRETTY_FUNCTION__"));
        }
        let mut text = String::new();
        if callable.table_offset.is_some() {
            text += "virtual ";
        }
        if callable.owner.is_some() && !callable.is_method {
            text += "static ";
        }
        if ![ast::CONSTRUCTOR, ast::DESTRUCTOR, ast::CONVERSION].contains(&callable.name()) {
            text += &self.unit.types.spell_fully(signature.result);
            text += " ";
        }
        let parameters: Vec<String> = signature
            .parameters
            .iter()
            .map(|&ty| self.unit.types.spell_fully(ty))
            .collect();
        let prefix = match callable.owner {
            Some(record) => self.unit.types.spell_fully(Kind::Record(record).into()) + "::",
            None => self.prefix_of(callable.home),
        };
        text += &format!("{prefix}{name}({})", parameters.join(", "));
        if signature.qualifiers.constant {
            text += " const";
        }
        Ok(text)
    }

    pub(super) fn no_object(&mut self, name: &str) -> Failed {
        let is_in_lambda = self.body.receiver == Some(Receiver::Closure);
        self.error(if is_in_lambda {
            msg!("cc.not-captured", name)
        } else {
            msg!("cc.needs-object", name)
        })
    }

    /// `object` is what stands before the dot, if anything does.
    pub(super) fn use_found(
        &mut self,
        found: Found,
        path: &Path,
        object: Option<Expr>,
    ) -> Fallible<Operand> {
        let name = &**path.name();
        let own = self.body.object.clone().filter(|own| {
            let classes = own.ty.record().zip(found.naming);
            classes.is_some_and(|(derived, base)| self.derives_from(derived, base))
        });
        let value = match found.entity {
            Entity::Variable(variable) => self.use_variable(variable)?,
            Entity::Constant(ty, value) => self.folded(ty, bits_for(ty, value)),
            Entity::Field(member) => {
                let object = match object.or(own) {
                    Some(object) => {
                        self.base_part(object, found.naming.unwrap_or(member.owner), true)?
                    }
                    None if self.body.is_unevaluated => {
                        self.imagined_object(Kind::Record(member.owner).into())
                    }
                    None => return Err(self.no_object(name)),
                };
                self.field(object, &member)?
            }
            Entity::Functions(all) => {
                let explicit = match &path.last.arguments {
                    Some(written) => Some(self.explicit_arguments(written)?),
                    None => None,
                };
                let all = self.as_seen_from_c(all);
                let overloads = Overloads {
                    explicit,
                    object: object.or(own),
                    naming: found.naming,
                    is_qualified: path.is_qualified(),
                    ..Overloads::new(path.name().clone(), all, self.pos)
                };
                return Ok(Operand::Functions(Rc::new(overloads)));
            }
            Entity::Special(which) => self.whole_special(which)?,
            Entity::Argument(Argument::Function(ty, function)) => {
                if let Some(callable) = self.origins[function.0] {
                    self.mention_function(callable)?;
                }
                self.function_address(function, ty)
            }
            Entity::Argument(Argument::Address(ty, global)) => {
                let place = self.global_place(global);
                self.prvalue(ExprKind::AddressOf(place), ty)
            }
            Entity::Unlisted(ty) if self.body.is_unevaluated => self.imagined_object(ty),
            Entity::Unlisted(_) => return Err(self.error(msg!("cc.omp.unlisted", name))),
            Entity::Poisoned | Entity::Argument(_) => return Err(Failed),
            Entity::Pack(_) | Entity::Rest(_) => {
                return Err(self.error(msg!("cc.unexpanded", name)));
            }
            Entity::Type(_) | Entity::Template(_) | Entity::Namespace(_) => {
                return Err(self.error(msg!("cc.not-value", name)));
            }
        };
        Ok(value.into())
    }

    pub(super) fn explicit_arguments(
        &mut self,
        written: &[ast::TemplateArgument],
    ) -> Fallible<Rc<[Argument]>> {
        let arguments = self.template_arguments(written)?;
        if arguments
            .iter()
            .any(|argument| self.is_dependent_argument(argument))
        {
            return Err(Failed);
        }
        Ok(arguments.into())
    }

    /// C has no overloads, so it sees only the first of the library's, which is its own.
    fn as_seen_from_c(&self, all: Rc<[Overload]>) -> Rc<[Overload]> {
        let first = &self[all[0].callable];
        if self.is_c() && first.template.is_none() && first.owner.is_none() {
            return Rc::new([all[0]]);
        }
        all
    }

    /// Makes an lvalue that is only asked about, and never reached.
    pub(in crate::sema) fn imagined_object(&mut self, ty: Type) -> Expr {
        let reference = self.unit.types.reference(ty, ReferenceKind::Lvalue);
        self.imagined(reference)
    }

    /// Returns the number of `threadIdx.x` or its like, if that is what is written.
    pub(in crate::sema) fn special_axis(
        &mut self,
        object: &ast::Expr,
        member: &Path,
    ) -> Option<u8> {
        let axis = ["x", "y", "z"]
            .iter()
            .position(|axis| *axis == &**member.name())?;
        let Form::Name(path) = &object.form else {
            return None;
        };
        match self.find(path.name()).ok()?? {
            Entity::Special(which) => Some(3 * which + axis as u8),
            _ => None,
        }
    }

    pub(super) fn special(&mut self, number: u8) -> Fallible<Expr> {
        if self.body.side == Side::Host {
            return Err(self.error(msg!(
                "cc.device-only",
                name = SPECIALS[usize::from(number / 3)]
            )));
        }
        Ok(self.prvalue(ExprKind::Special(number), Basic::UInt.into()))
    }

    fn whole_special(&mut self, which: u8) -> Fallible<Expr> {
        let mut axes = Vec::new();
        for axis in 0..3 {
            axes.push(self.special(3 * which + axis)?.into());
        }
        let ty = self.library_type(if which < 2 { "uint3" } else { "dim3" })?;
        self.initialize(ty, Init::DirectList(List::of(axes, self.pos)))
    }

    /// Analyses `&operand`.
    pub(super) fn address(&mut self, written: &ast::Expr) -> Fallible<Operand> {
        if let (Form::Name(path), false) = (&written.form, written.is_parenthesized)
            && path.is_qualified()
            && let Entity::Field(member) = self.lookup(path)?.entity
        {
            if member.bits.is_some() || member.ty.is_reference() {
                return Err(self.error(msg!("cc.not-lvalue")));
            }
            let ty = self.member_pointer(Kind::Record(member.owner).into(), member.ty);
            return Ok(self
                .prvalue(ExprKind::Constant(u64::from(member.offset) + 1), ty)
                .into());
        }
        let value = match self.expression(written)? {
            Operand::Functions(overloads) => {
                let object = overloads.object.clone().filter(|_| !overloads.is_qualified);
                return Ok(Operand::Functions(Rc::new(Overloads {
                    is_address: true,
                    object,
                    ..(*overloads).clone()
                })));
            }
            operand => self.value_of(operand)?,
        };
        if let Some(result) = self.overloaded("&", &[value.clone().into()])? {
            return Ok(result.into());
        }
        if value.category != Category::Lvalue || is_bit_field(&value) {
            return Err(self.error(msg!("cc.not-lvalue")));
        }
        Ok(self.address_of(value).into())
    }

    /// Chooses the function of an overloaded name by the type that it is to have.
    pub(in crate::sema) fn function_for_target(
        &mut self,
        overloads: &Overloads,
        target: Type,
    ) -> Fallible<Expr> {
        let target = self.unit.types.referent(target);
        let function = match target.kind {
            Kind::Pointer(inner) | Kind::MemberPointer(_, inner) => self.unit.types[inner],
            _ => target,
        };
        if let Some(wanted) = self.unit.types.signature(function)
            && let Some(overload) =
                self.function_of_type(&overloads.all, overloads.explicit.as_ref(), &wanted)?
        {
            return self.function_value(overloads, overload);
        }
        self.value_of(Operand::Functions(Rc::new(overloads.clone())))
    }

    /// Returns what the name of one function stands for, with the `&` before it if there is one.
    pub(in crate::sema) fn function_value(
        &mut self,
        overloads: &Overloads,
        chosen: Overload,
    ) -> Fallible<Expr> {
        let mut callable = chosen.callable;
        if let (Some(naming), Some(class)) = (overloads.naming, chosen.class) {
            self.require_access(naming, class, chosen.access, &overloads.name, None)?;
        }
        self.require_not_deleted(callable)?;
        let signature = (*self.full_signature(callable)?).clone();
        let ty = self.unit.types.function(signature.clone());
        let Some(this_pointer) = self.this_type(callable) else {
            let function = self.mention_function(callable)?;
            let place = self.lvalue(ExprKind::Function(function), ty);
            return Ok(if overloads.is_address {
                self.address_of(place)
            } else {
                place
            });
        };
        let Some(class) = self[callable]
            .owner
            .filter(|_| overloads.is_address && overloads.is_qualified)
        else {
            return Err(self.error(msg!("cc.not-called", name = &*overloads.name)));
        };
        if self[callable].table_offset.is_some() {
            let forwarded = Signature::plain(
                signature.result,
                [vec![this_pointer], signature.parameters].concat(),
            );
            callable = self.wrapper(callable, LIBRARY, Role::Forwards(callable), forwarded);
        }
        let function = self.mention_function(callable)?;
        let place = self.lvalue(ExprKind::Function(function), ty);
        let pointer = self.address_of(place);
        let member_pointer = self.member_pointer(Kind::Record(class).into(), ty);
        Ok(self.converted(pointer, member_pointer))
    }
}
