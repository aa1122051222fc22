//! The types of functions, their default arguments, and whether they may throw.

use super::{CallableId, Progress, Prototype, Role};
use crate::ast::{self, CONSTRUCTOR, CONVERSION, DESTRUCTOR, Node};
use crate::problems::{Failed, Fallible};
use crate::sema::Sema;
use crate::sema::body::Effects;
use crate::sema::names::ScopeId;
use crate::types::{Argument, Basic, Kind, Signature, Type};
use lockstep_protocol::msg;
use std::rc::Rc;

/// Returns the type in which an argument is passed where there is no prototype.
pub(super) fn without_prototype(ty: Type) -> Type {
    match ty.kind {
        Kind::Basic(Basic::Float) => Basic::Double.into(),
        Kind::Basic(basic) => basic.promoted().into(),
        _ => ty,
    }
}

impl Sema<'_> {
    /// A result that is `auto` is left so, until the body has been analysed.
    pub(in crate::sema) fn signature(&mut self, id: CallableId) -> Fallible<Rc<Signature>> {
        Ok(self.prototype(id)?.signature)
    }

    pub(in crate::sema) fn prototype(&mut self, id: CallableId) -> Fallible<Prototype> {
        if let Some(prototype) = &self[id].prototype {
            return Ok(prototype.clone());
        }
        let written = self[id].written.clone();
        let prototype = if self[id].template.is_some() {
            self.in_earnest(|this| this.pattern_prototype(id, &[]))?
        } else if self[id].origin.is_some() {
            self.read_prototype(id, &written, self[id].scope, false)?
        } else {
            self.in_earnest(|this| this.read_prototype(id, &written, this[id].scope, false))?
        };
        self[id].prototype = Some(prototype.clone());
        Ok(prototype)
    }

    /// Reads a template's prototype with the first of its parameters bound, and the rest standing
    /// for themselves.
    pub(in crate::sema) fn pattern_prototype(
        &mut self,
        id: CallableId,
        given: &[Option<Argument>],
    ) -> Fallible<Prototype> {
        let parameters = self[id].template.clone().unwrap_or_default();
        let scope = self.pattern_scope(self[id].scope, &parameters, given);
        self.read_prototype(id, &self[id].written.clone(), scope, true)
    }

    pub(super) fn read_prototype(
        &mut self,
        id: CallableId,
        written: &ast::Function,
        outer: ScopeId,
        is_pattern: bool,
    ) -> Fallible<Prototype> {
        let scope = self.new_scope(outer);
        let (mut signature, sources) = self.at(written.path.pos, |this| {
            this.elsewhere(scope, |this| {
                this.body.is_pattern = is_pattern;
                if let Role::Guide(template) = this[id].role {
                    this.declare_guide_aliases(template)?;
                }
                this.imagine_object(id);
                this.signature_of(&written.parameters, &mut |this| {
                    this.resolve(&written.result)
                })
            })
        })?;
        // A definition in the old style says what its parameters are, so calls can be checked.
        if written.parameters.is_unspecified && !signature.parameters.is_empty() {
            signature.is_unspecified = false;
            for parameter in &mut signature.parameters {
                *parameter = without_prototype(*parameter);
            }
        }
        if matches!(signature.result.kind, Kind::Array(..) | Kind::Function(_)) {
            return Err(self.error(msg!(
                "cc.bad-derivation",
                name = self.spell(signature.result)
            )));
        }
        Ok(Prototype {
            signature: Rc::new(signature),
            sources: sources.into(),
        })
    }

    /// Gives `this` a type, for what follows a method's parameters.
    fn imagine_object(&mut self, id: CallableId) {
        let is_closure = self[id]
            .owner
            .is_some_and(|record| self[record].closure.is_some());
        if let Some(pointer) = self.this_type(id).filter(|_| !is_closure) {
            self.body.object = Some(self.dereference(self.zero(pointer)));
        }
    }

    pub(in crate::sema) fn this_type(&mut self, id: CallableId) -> Option<Type> {
        let callable = &self[id];
        let record = callable.owner.filter(|_| callable.is_method)?;
        let is_special = [CONSTRUCTOR, DESTRUCTOR].contains(&callable.name());
        let qualifiers = match &callable.prototype {
            _ if is_special => Default::default(),
            Some(prototype) => prototype.signature.qualifiers,
            None => callable.written.parameters.qualifiers,
        };
        Some(self.unit.types.pointer(Type {
            kind: Kind::Record(record),
            qualifiers,
        }))
    }

    /// Returns the signature with `auto` worked out, which takes analysing the body.
    pub(in crate::sema) fn full_signature(&mut self, id: CallableId) -> Fallible<Rc<Signature>> {
        let signature = self.signature(id)?;
        if !self.has_auto(signature.result) {
            return Ok(signature);
        }
        self.define(id)?;
        let signature = self.signature(id)?;
        if !self.has_auto(signature.result) {
            return Ok(signature);
        }
        if self[id].progress == Progress::Defined && self.problems.count() > 0 {
            return Err(Failed);
        }
        Err(self.error(msg!("cc.cannot-deduce")))
    }

    /// Records what `auto` has turned out to be, as soon as a `return` shows it.
    pub(in crate::sema) fn settle_result(&mut self, result: Type) {
        self.body.result = result;
        let Some(function) = self.body.function else {
            return;
        };
        self.unit.functions[function.0].result = result;
        if let Some(id) = self.origins[function.0]
            && let Some(prototype) = &mut self[id].prototype
        {
            Rc::make_mut(&mut prototype.signature).result = result;
        }
    }

    /// Finds the default for one of the parameters, and the scope in which it is read.
    pub(in crate::sema) fn default_argument(
        &self,
        id: CallableId,
        index: usize,
    ) -> Option<(Node, ScopeId)> {
        let callable = &self[id];
        let source = *callable.prototype.as_ref()?.sources.get(index)?;
        let default_in =
            |written: &ast::Function| written.parameters.list.get(source)?.default.clone();
        if let Some(default) = default_in(&callable.written) {
            return Some((default, callable.scope));
        }
        callable
            .redeclarations
            .iter()
            .find_map(|own| Some((default_in(&own.written)?, own.scope)))
    }

    pub(in crate::sema) fn is_noexcept(&mut self, id: CallableId) -> Fallible<bool> {
        let written = self[id].written.clone();
        let Some(condition) = &written.parameters.noexcept else {
            return match self.defaulted(id)? {
                Some(defaulted) => Ok(!self.may_throw(&defaulted.effects)?),
                None => {
                    Ok(self.is_quiet_destructor(id) || self[id].in_library() && self.is_native(id))
                }
            };
        };
        if let ast::Form::Number(_, bits) = condition.form {
            return Ok(bits != 0);
        }
        let scope = self.new_scope(self[id].scope);
        self.in_earnest(|this| {
            this.elsewhere(scope, |this| {
                this.imagine_object(id);
                this.parameter_list(&written.parameters)?;
                this.constant_truth(condition)
            })
        })
    }

    /// A destructor is `noexcept` unless it says otherwise, or that of one of its parts does.
    pub(super) fn is_quiet_destructor(&self, id: CallableId) -> bool {
        self[id].name() == DESTRUCTOR
            && self[id]
                .owner
                .is_some_and(|record| !self[record].has_throwing_destructor)
    }

    /// Whether a function of the library's is one that the machine provides.
    pub(in crate::sema) fn is_native(&self, id: CallableId) -> bool {
        let callable = &self[id];
        callable.owner.is_none()
            && callable.definition.is_none()
            && callable.origin.is_none()
            && callable.name() != CONVERSION
    }

    pub(in crate::sema) fn may_throw(&mut self, effects: &Effects) -> Fallible<bool> {
        for function in &effects.callees {
            if let Some(callee) = self.origins[function.0]
                && !self.at(self.pos, |this| this.is_noexcept(callee))?
            {
                return Ok(true);
            }
        }
        Ok(effects.may_raise)
    }
}
