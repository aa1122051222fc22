//! The arguments of templates: reading them, and binding them to parameters.

use crate::ast::{self, Base, Form, Node, ParameterKind, TemplateArgument, TemplateParameter};
use crate::problems::{Failed, Fallible};
use crate::sema::Sema;
use crate::sema::constants::{bits_for, integer_of};
use crate::sema::names::Entry;
use crate::sema::names::{Entity, ScopeId};
use crate::sema::operand::Operand;
use crate::tree::{ExprKind, Target};
use crate::types::{Argument, Basic, Kind, TemplateId, Type};
use lockstep_protocol::msg;
use std::rc::Rc;

/// Returns the arguments with those of each pack in its place.
pub fn flattened(arguments: &[Argument]) -> Vec<Argument> {
    let mut all = Vec::with_capacity(arguments.len());
    for argument in arguments {
        match argument {
            Argument::Pack(items) => all.extend(items.iter().cloned()),
            _ => all.push(argument.clone()),
        }
    }
    all
}

/// Deals arguments out to parameters. A pack takes all that are left. Returns `None` if there are
/// too many, or if an expansion meets a parameter that is no pack.
pub fn dealt(
    parameters: &[TemplateParameter],
    given: &[Argument],
) -> Option<Vec<Option<Argument>>> {
    let mut all = vec![None; parameters.len()];
    for (index, argument) in given.iter().enumerate() {
        if parameters.get(index)?.is_pack {
            all[index] = Some(Argument::Pack(given[index..].into()));
            break;
        }
        if matches!(argument, Argument::Expansion(_)) {
            return None;
        }
        all[index] = Some(argument.clone());
    }
    Some(all)
}

impl Sema<'_> {
    pub(in crate::sema) fn template_arguments(
        &mut self,
        written: &[TemplateArgument],
    ) -> Fallible<Vec<Argument>> {
        let mut all = Vec::new();
        for argument in written {
            let TemplateArgument::Expansion(pattern, packs) = argument else {
                all.push(self.template_argument(argument)?);
                continue;
            };
            if let Some(length) = integer_pack_length(pattern) {
                self.add_integers(length, &mut all)?;
                continue;
            }
            for item in self.expansion_of(Some(packs))? {
                let own = self.within(item.scope, |this| this.template_argument(pattern))?;
                all.push(if item.is_rest {
                    Argument::Expansion(Rc::new(own))
                } else {
                    own
                });
            }
        }
        Ok(all)
    }

    /// Expands `__integer_pack(n)...` to the numbers below n.
    fn add_integers(&mut self, length: &Node, all: &mut Vec<Argument>) -> Fallible<()> {
        let Argument::Value(ty, count) = self.value_argument(length)? else {
            all.push(Argument::Expansion(Rc::new(Argument::Dependent)));
            return Ok(());
        };
        self.count_instance(count as usize)?;
        all.extend((0..count).map(|value| Argument::Value(ty, value)));
        Ok(())
    }

    fn template_argument(&mut self, written: &TemplateArgument) -> Fallible<Argument> {
        match written {
            TemplateArgument::Type(ty) => {
                if let (Base::Named(path), true) = (
                    &ty.base,
                    ty.derived.is_empty() && ty.qualifiers == Default::default(),
                ) {
                    return self
                        .named_argument(path, &ast::node(Form::Name((**path).clone()), ty.pos));
                }
                self.resolve(ty).map(Argument::Type)
            }
            TemplateArgument::Value(value) => self.value_argument(value),
            TemplateArgument::Expansion(..) => Err(Failed),
        }
    }

    /// Reads an argument that looks like a value. A name may prove to be a type or a template.
    pub(in crate::sema) fn value_argument(&mut self, written: &Node) -> Fallible<Argument> {
        match &written.form {
            Form::Name(path) => self.named_argument(path, written),
            _ => self.computed_argument(written),
        }
    }

    fn named_argument(&mut self, path: &ast::Path, written: &Node) -> Fallible<Argument> {
        match self.lookup(path)?.entity {
            Entity::Type(ty) => Ok(Argument::Type(ty)),
            Entity::Template(template) => Ok(Argument::Template(template)),
            Entity::Argument(argument) => Ok(argument),
            Entity::Constant(ty, value) => Ok(Argument::Value(ty, value)),
            _ => self.computed_argument(written),
        }
    }

    fn computed_argument(&mut self, written: &Node) -> Fallible<Argument> {
        if self.body.is_pattern {
            return Ok(self
                .attempt(|this| this.constant_argument(written))?
                .unwrap_or(Argument::Dependent));
        }
        self.constant_argument(written)
    }

    fn constant_argument(&mut self, written: &Node) -> Fallible<Argument> {
        let value = self.unevaluated(|this| {
            let operand: Operand = this.expression(written)?;
            let value = this.value_of(operand)?;
            this.scalar(value)
        })?;
        if value.ty.is_integer() {
            return Ok(Argument::Value(value.ty, self.integer_value(&value)?));
        }
        if let ExprKind::Constant(bits) = value.kind
            && value.ty.number().is_none()
        {
            return Ok(Argument::Value(value.ty, bits as i64));
        }
        let contents = self.evaluate(&value, None)?;
        match contents
            .pointers
            .first()
            .filter(|pointer| pointer.offset == 0)
            .map(|pointer| &pointer.target)
        {
            Some(Target::Function(function)) => Ok(Argument::Function(value.ty, *function)),
            Some(Target::Global(global)) => Ok(Argument::Address(value.ty, *global)),
            None if value.ty.number().is_none() && contents.pointers.is_empty() => {
                Ok(Argument::Value(value.ty, self.integer_value(&value)?))
            }
            _ => Err(self.error_at(
                written.pos,
                msg!("cc.not-integer", found = self.spell(value.ty)),
            )),
        }
    }

    /// Makes a scope in which each parameter stands for its argument.
    pub(in crate::sema) fn bound_scope(
        &mut self,
        outer: ScopeId,
        parameters: &[TemplateParameter],
        arguments: &[Argument],
    ) -> ScopeId {
        let scope = self.new_scope(outer);
        for (parameter, argument) in parameters.iter().zip(arguments) {
            self.bind_template_parameter(scope, parameter, argument);
        }
        scope
    }

    pub(super) fn bind_template_parameter(
        &mut self,
        scope: ScopeId,
        parameter: &TemplateParameter,
        argument: &Argument,
    ) {
        if !parameter.name.is_empty() {
            let entry = Entry {
                entity: argument.into(),
                order: 0,
                access: ast::Access::Public,
            };
            self[scope].names.insert(parameter.name.clone(), entry);
        }
    }

    /// Returns one argument for each of a template's parameters, and a scope that binds them.
    pub(super) fn complete_arguments(
        &mut self,
        template: TemplateId,
        given: &[Argument],
    ) -> Fallible<(ScopeId, Rc<[Argument]>)> {
        let primary = self[template].primary.clone();
        let Some(known) = dealt(&primary.parameters, given) else {
            return Err(self.error(msg!("cc.needs-arguments", name = &*self[template].name)));
        };
        let mut headers = vec![primary.parameters];
        headers.extend(self[template].headers.iter().cloned());
        let has_all = known.iter().enumerate().all(|(index, own)| {
            own.is_some()
                || headers
                    .iter()
                    .any(|header| header[index].is_pack || header[index].default.is_some())
        });
        if !has_all {
            return Err(self.error(msg!("cc.needs-arguments", name = &*self[template].name)));
        }
        self.bind_arguments(primary.scope, &headers, known)
    }

    /// Fills in the defaults, and checks each argument against its parameter. The names are those
    /// of the first header.
    pub(super) fn bind_arguments(
        &mut self,
        outer: ScopeId,
        headers: &[ast::Template],
        known: Vec<Option<Argument>>,
    ) -> Fallible<(ScopeId, Rc<[Argument]>)> {
        let scope = self.new_scope(outer);
        let mut all: Vec<Argument> = Vec::with_capacity(known.len());
        let mut is_pattern = false;
        for (index, (parameter, own)) in headers[0].iter().zip(known).enumerate() {
            let argument = match own {
                Some(argument) => argument,
                None if parameter.is_pack => Argument::Pack(Rc::new([])),
                None => {
                    let header = headers
                        .iter()
                        .find(|header| header[index].default.is_some());
                    let header = header.ok_or_else(|| self.error(msg!("cc.cannot-deduce")))?;
                    let default = header[index].default.clone().ok_or(Failed)?;
                    let inner = if Rc::ptr_eq(header, &headers[0]) {
                        scope
                    } else {
                        self.bound_scope(outer, header, &all)
                    };
                    self.elsewhere(inner, |this| {
                        this.body.is_pattern = is_pattern;
                        this.template_argument(&default)
                    })?
                }
            };
            let argument = self.fitted(argument, parameter, scope, is_pattern)?;
            is_pattern |= self.is_dependent_argument(&argument);
            self.bind_template_parameter(scope, parameter, &argument);
            all.push(argument);
        }
        Ok((scope, all.into()))
    }

    /// Checks that an argument is of its parameter's kind, and gives a value the parameter's type.
    pub(super) fn fitted(
        &mut self,
        argument: Argument,
        parameter: &TemplateParameter,
        scope: ScopeId,
        is_pattern: bool,
    ) -> Fallible<Argument> {
        let is_opaque = matches!(
            argument,
            Argument::Dependent
                | Argument::Type(Type {
                    kind: Kind::Dependent,
                    ..
                })
        );
        match (&parameter.kind, argument) {
            (_, Argument::Pack(items)) => {
                let fitted = items
                    .iter()
                    .map(|item| self.fitted(item.clone(), parameter, scope, is_pattern));
                Ok(Argument::Pack(fitted.collect::<Fallible<_>>()?))
            }
            (ParameterKind::Type, own @ Argument::Type(_))
            | (_, own @ (Argument::Expansion(_) | Argument::Parameter(_))) => Ok(own),
            (ParameterKind::Type, _) if is_opaque => Ok(Argument::Type(Kind::Dependent.into())),
            _ if is_opaque => Ok(Argument::Dependent),
            (ParameterKind::Template, own) => self
                .as_template(&Entity::from(&own))
                .ok_or_else(|| self.wrong_kind(parameter)),
            (
                ParameterKind::Value(written),
                own @ (Argument::Value(..) | Argument::Function(..) | Argument::Address(..)),
            ) => {
                let ty = self.elsewhere(scope, |this| {
                    this.body.is_pattern = is_pattern;
                    this.resolve(written)
                })?;
                self.converted_argument(own, ty)
            }
            _ => Err(self.wrong_kind(parameter)),
        }
    }

    fn wrong_kind(&mut self, parameter: &TemplateParameter) -> Failed {
        self.error(msg!("cc.wrong-argument", name = &*parameter.name))
    }

    fn converted_argument(&mut self, argument: Argument, declared: Type) -> Fallible<Argument> {
        if declared.is_reference() {
            return Err(self.unsupported("template-reference"));
        }
        let ty = self.unit.types.decayed(declared);
        if self.is_dependent(ty) {
            return Ok(argument);
        }
        let (Argument::Value(from, _) | Argument::Function(from, _) | Argument::Address(from, _)) =
            argument
        else {
            return Ok(argument);
        };
        let is_scoped = matches!(from.kind, Kind::Enum { scoped: true, .. });
        let is_arithmetic =
            from.is_integer() && ty.is_integer() && !is_scoped && matches!(ty.kind, Kind::Basic(_));
        match argument {
            Argument::Value(_, value) if ty.is(Basic::Bool) && is_arithmetic => {
                Ok(Argument::Value(ty, (value != 0).into()))
            }
            Argument::Value(_, value)
                if is_arithmetic && integer_of(ty, bits_for(ty, value)) == value =>
            {
                Ok(Argument::Value(ty, value))
            }
            Argument::Value(_, 0) if from.is(Basic::Null) && ty.number().is_none() => {
                Ok(Argument::Value(ty, 0))
            }
            _ if self.unit.types.alike(from, ty) => Ok(argument),
            _ => Err(self.error(msg!(
                "cc.mismatch",
                found = self.spell(from),
                wanted = self.spell(ty)
            ))),
        }
    }
}

/// Returns the n in `__integer_pack(n)`.
fn integer_pack_length(pattern: &TemplateArgument) -> Option<&Node> {
    let TemplateArgument::Value(value) = pattern else {
        return None;
    };
    let Form::Call {
        callee, arguments, ..
    } = &value.form
    else {
        return None;
    };
    match &callee.form {
        Form::Name(path) if &**path.name() == "__integer_pack" => arguments.first(),
        _ => None,
    }
}
