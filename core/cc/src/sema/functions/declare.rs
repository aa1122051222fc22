//! The declarations of functions, and which of them declare the same one.

use super::signatures::without_prototype;
use super::{CallableId, Role, Source, side_of};
use crate::ast::{self, Access, Body, CONVERSION, Decl};
use crate::ir::{Binary, Side};
use crate::problems::Fallible;
use crate::sema::Sema;
use crate::sema::names::Horizon;
use crate::sema::names::{Entity, Overload, ScopeId};
use crate::types::{Basic, Signature, Type};
use lockstep_protocol::msg;
use std::rc::Rc;

impl Sema<'_> {
    pub(in crate::sema) fn declare_function(
        &mut self,
        written: &Rc<ast::Function>,
    ) -> Fallible<()> {
        let name = written.path.name();
        let class = self[self.scope].class();
        if let Some(record) = class.filter(|_| written.specifiers.friend) {
            self[record].friends.push(name.clone());
            let names_existing =
                written.path.is_qualified() || written.path.last.arguments.is_some();
            if names_existing || matches!(written.body, Body::Declared) && self.pos.in_library() {
                return Ok(());
            }
        }
        if written.is_defined() && class.is_none() && !self[self.scope].is_namespace() {
            return Err(self.error(msg!("cc.nested-function", name = &**name)));
        }
        if written.path.is_qualified()
            && self.keep_for_later(
                &written.path,
                &written.templates,
                Decl::Function(written.clone()),
            )?
        {
            return Ok(());
        }
        let qualifier = self.qualifying_scope(&written.path)?;
        let is_member = class.is_some() && !written.specifiers.friend;
        let home = qualifier.unwrap_or(if is_member {
            self.scope
        } else {
            self.enclosing_namespace(self.scope)
        });
        let scope = match qualifier {
            Some(home) => self.reopen(home, self.order_now()),
            None => self.snapshot(self.scope),
        };
        let new = self.new_callable(written, scope, home);
        if written.templates.last().is_some_and(|own| own.is_empty()) {
            return self.specialize(new);
        }
        let callable = self.enter_function(new, qualifier.is_some())?;
        // A function sees its own name, and one that is declared in a block hides what is outside it.
        if scope != self.scope && qualifier.is_none() {
            self[scope].horizon = Horizon::AtMost(self.declared);
        }
        if class.is_none() && !self[self.scope].is_namespace() {
            self.add_overload(self.scope, name, callable);
        }
        if written.specifiers.runs_before_main {
            self.run_before_main(callable)?;
        }
        self.start_definition(callable, written)
    }

    /// Adds a function to its scope, unless it is there already. Returns the one that is there.
    fn enter_function(&mut self, new: CallableId, is_qualified: bool) -> Fallible<CallableId> {
        let written = self[new].written.clone();
        let name = written.path.name();
        let home = self[new].home;
        if matches!(
            self[home].entity(name),
            Some(Entity::Variable(_) | Entity::Field(_) | Entity::Constant(..))
        ) {
            return Err(self.error(msg!("cc.redefined", name = &**name)));
        }
        let is_checked = !self.pos.in_library() && !self.is_in_instance(self.scope);
        if is_checked {
            self.check_declaration(new)?;
        }
        let may_be_known = is_checked
            || self[self.scope].class().is_none()
            || written.specifiers.friend && !self.pos.in_library();
        if may_be_known && let Some(earlier) = self.earlier_declaration(new)? {
            self.redeclare(earlier, new)?;
            return Ok(earlier);
        }
        if is_qualified {
            return Err(self.error(msg!("cc.no-such-declaration", name = self.shown_name(new))));
        }
        match self[self.scope].class() {
            Some(record)
                if written.specifiers.friend && !matches!(written.body, Body::Declared) =>
            {
                let overload = Overload {
                    callable: new,
                    order: 0,
                    class: None,
                    access: Access::Public,
                };
                self[record].hidden_friends.push((name.clone(), overload));
            }
            _ => self.add_overload(home, name, new),
        }
        Ok(new)
    }

    /// The user's own functions are checked whether they are used or not.
    fn start_definition(&mut self, callable: CallableId, written: &ast::Function) -> Fallible<()> {
        let has_body = written.is_defined()
            || matches!(written.body, Body::Defaulted) && written.path.is_qualified();
        if !has_body
            || self[callable].template.is_some()
            || self.pos.in_library()
            || self.is_in_instance(self.scope)
        {
            return Ok(());
        }
        let function = self.require_function(callable)?;
        self.unit.functions[function.0].is_root =
            !self[callable].is_inline || self[callable].side == Side::Kernel;
        if self[callable].is_main {
            self.unit.main = Some(function);
        }
        // A method may use members that are declared after it, so it waits.
        if self[self.scope].class().is_none() {
            self.define(callable).ok();
        }
        Ok(())
    }

    /// Declares a function through a typedef, which makes it look like a variable.
    pub(in crate::sema) fn declare_with_signature(
        &mut self,
        written: &ast::Variable,
        signature: &Signature,
    ) -> Fallible<()> {
        let function = Rc::new(ast::Function {
            path: written.path.clone(),
            result: written.ty.clone(),
            parameters: Rc::default(),
            specifiers: written.specifiers.clone(),
            templates: Vec::new(),
            body: Body::Declared,
        });
        let home = if self[self.scope].class().is_some() {
            self.scope
        } else {
            self.enclosing_namespace(self.scope)
        };
        let callable = self.new_callable(&function, self.scope, home);
        self[callable].set_signature(signature.clone());
        self.enter_function(callable, false).map(drop)
    }

    fn check_declaration(&mut self, id: CallableId) -> Fallible<()> {
        let result = self.signature(id)?.result;
        if self[id].side == Side::Kernel && !result.is(Basic::Void) && !self.is_dependent(result) {
            return Err(self.error(msg!("cc.kernel-result", name = self[id].name())));
        }
        let operands = self[id].written.parameters.list.len() + usize::from(self[id].is_method);
        let symbol = self[id].name().strip_prefix("operator").unwrap_or_default();
        if operands > 2 && Binary::from_symbol(symbol).is_some() {
            return Err(self.error(msg!("cc.operator-parameters", name = self[id].name())));
        }
        let replaces = self[id].name().starts_with("operator new")
            || self[id].name().starts_with("operator delete");
        if replaces && self[id].owner.is_none() && self[id].written.parameters.list.len() == 1 {
            return Err(self.unsupported("global-new"));
        }
        Ok(())
    }

    pub(in crate::sema) fn has_same_parameters(
        &mut self,
        a: CallableId,
        b: CallableId,
    ) -> Fallible<bool> {
        let ours = self.signature(a)?;
        let theirs = self.signature(b)?;
        Ok(ours.has_parameters_of(&theirs)
            && (self[a].name() != CONVERSION || ours.result == theirs.result))
    }

    fn earlier_declaration(&mut self, new: CallableId) -> Fallible<Option<CallableId>> {
        let written = self[new].written.clone();
        let home = self[new].home;
        let mut matches = Vec::new();
        for overload in self[home].functions(written.path.name()).iter() {
            let earlier = overload.callable;
            let has_body = !matches!(self[earlier].written.body, Body::Declared | Body::Pure)
                || self[earlier].definition.is_some();
            // The library never repeats itself, but for a prototype before a body.
            if self[earlier].home != home
                || self.pos.in_library() && (has_body || !written.is_defined())
            {
                continue;
            }
            let is_same = match (self[earlier].template.clone(), self[new].template.clone()) {
                (None, None) => self.is_c() || self.has_same_parameters(earlier, new)?,
                (Some(theirs), Some(ours))
                    if theirs.len() == ours.len() && self.has_same_parameters(earlier, new)? =>
                {
                    // Templates may differ only in conditions that a pattern does not show.
                    let (first, second) =
                        (self.signature(earlier)?.result, self.signature(new)?.result);
                    let may_differ = self.has_hidden_conditions(new)?;
                    let is_member =
                        self[self.scope].class().is_some() && !written.specifiers.friend;
                    first == second
                        && !(may_differ
                            && (has_body
                                || is_member
                                || !written.is_defined() && !written.specifiers.friend))
                }
                _ => false,
            };
            if is_same {
                matches.push(earlier);
            }
        }
        if matches.len() > 1 {
            return Err(self.unsupported("constrained-prototypes"));
        }
        Ok(matches.pop())
    }

    fn has_hidden_conditions(&mut self, id: CallableId) -> Fallible<bool> {
        let signature = self.signature(id)?;
        let mut types = signature.parameters.iter().chain([&signature.result]);
        let parameters = self[id].template.clone().unwrap_or_default();
        let is_constraint = |own: &ast::TemplateParameter| matches!(&own.kind, ast::ParameterKind::Value(ty) if !matches!(ty.base, ast::Base::Basic(_)));
        Ok(types.any(|&ty| self.has_opaque_part(ty)) || parameters.iter().any(is_constraint))
    }

    /// Whether two declarations in C can be of one function.
    /// gcc lets a definition `b` in the old style follow a prototype with narrower parameters.
    fn is_compatible(&self, a: &Signature, b: &Signature, is_old_style: bool) -> bool {
        let agree = |(&a, &b): (&Type, &Type)| {
            self.unit.types.alike(a, b) || is_old_style && without_prototype(a) == b
        };
        let has_same_parameters = a.parameters.len() == b.parameters.len()
            && a.parameters.iter().zip(&b.parameters).all(agree);
        a.result == b.result && (a.is_unspecified || b.is_unspecified || has_same_parameters)
    }

    fn redeclare(&mut self, earlier: CallableId, new: CallableId) -> Fallible<()> {
        let (theirs, ours) = (self.signature(earlier)?, self.signature(new)?);
        let written = self[new].written.clone();
        let is_auto = self.has_auto(ours.result);
        let agrees = if self.is_c() {
            self.is_compatible(&theirs, &ours, written.parameters.is_unspecified)
        } else {
            theirs.result == ours.result || is_auto
        };
        let is_repeated_member = self[self.scope].class().is_some() && !written.specifiers.friend;
        let turns_static =
            written.specifiers.is_static && !self[earlier].written.specifiers.is_static;
        if !agrees
            || turns_static && self.is_c()
            || is_repeated_member
            || self[earlier].definition.is_some() && written.is_defined()
        {
            return Err(self.error(msg!("cc.redefined", name = self.shown_name(new))));
        }
        let source = Source {
            written: written.clone(),
            scope: self[new].scope,
        };
        let prototype = self[new].prototype.clone();
        let entry = &mut self[earlier];
        if theirs.is_unspecified && (written.is_defined() || !ours.is_unspecified) {
            entry.prototype = prototype;
        }
        if written
            .parameters
            .list
            .iter()
            .any(|parameter| parameter.default.is_some())
        {
            entry.redeclarations.push(source.clone());
        }
        if matches!(written.body, Body::Defined(_) | Body::Defaulted) {
            entry.definition = Some(source);
        }
        // C's `inline` with another declaration is an ordinary definition.
        entry.is_inline |= written.specifiers.inline;
        if side_of(&written) != Side::Host && !matches!(written.body, Body::Defaulted) {
            entry.side = side_of(&written);
        }
        Ok(())
    }

    /// Finds the instance that `template<> void f(int)` or `template void f(int)` speaks of.
    fn instance_like(&mut self, model: CallableId, home: ScopeId) -> Fallible<CallableId> {
        let written = self[model].written.clone();
        let signature = self.signature(model)?;
        let explicit = match &written.path.last.arguments {
            Some(arguments) => Some(self.template_arguments(arguments)?.into()),
            None => None,
        };
        let candidates = self[home].functions(written.path.name());
        match self.function_of_type(&candidates, explicit.as_ref(), &signature)? {
            Some(overload) => Ok(overload.callable),
            None => Err(self.error(msg!(
                "cc.no-such-declaration",
                name = self.shown_name(model)
            ))),
        }
    }

    fn specialize(&mut self, special: CallableId) -> Fallible<()> {
        let instance = self.instance_like(special, self[special].home)?;
        if let Some(definition) = self[special].definition.clone() {
            self[instance].definition = Some(definition);
        }
        self[instance].is_specialized = true;
        self[instance].role = Role::Written;
        if self[special].side != Side::Host {
            self[instance].side = self[special].side;
        }
        if self[instance].definition.is_none() || self.pos.in_library() {
            return Ok(());
        }
        self.require_function(instance).map(drop)
    }

    /// Obeys `template void f<int>(int);`, which makes the instance for other files to use.
    pub(in crate::sema) fn instantiate_explicitly(&mut self, declaration: &Decl) -> Fallible<()> {
        match declaration {
            Decl::Function(written) => self.at(written.path.pos, |this| {
                let home = this.qualifying_scope(&written.path)?.unwrap_or(this.scope);
                let model = this.new_callable(written, home, home);
                let instance = this.instance_like(model, home)?;
                let function = this.require_function(instance)?;
                this.unit.functions[function.0].is_root = true;
                Ok(())
            }),
            Decl::Record(written) => self.at(written.path.pos, |this| {
                this.instantiate_methods(&written.path)
            }),
            _ => Ok(()),
        }
    }

    fn instantiate_methods(&mut self, path: &ast::Path) -> Fallible<()> {
        let Entity::Type(ty) = self.lookup(path)?.entity else {
            return Err(self.error(msg!("cc.needs-arguments", name = &**path.name())));
        };
        self.size_of(ty)?;
        let Some(record) = ty
            .record()
            .filter(|&record| !self.unit.types[record].pos.in_library())
        else {
            return Ok(());
        };
        for id in (0..self.callables.len() as u32).map(CallableId) {
            let callable = &self[id];
            if callable.owner == Some(record)
                && callable.template.is_none()
                && matches!(callable.written.body, Body::Declared | Body::Defined(_))
            {
                self.require_function(id)?;
            }
        }
        Ok(())
    }
}
