//! Function templates: deducing their arguments from a call or a type, and making their instances.

use super::arguments::{dealt, flattened};
use super::deduction::{Deduction, Strictness};
use crate::ast::ParameterKind;
use crate::problems::{Failed, Fallible};
use crate::sema::Sema;
use crate::sema::functions::{CallableId, Origin, Prototype, Role};
use crate::sema::names::Overload;
use crate::sema::operand::{List, Operand, Overloads};
use crate::tree::Category;
use crate::types::{Argument, Basic, Kind, Length, RecordId, ReferenceKind, Signature, Type};
use std::rc::Rc;

/// A template with the arguments that were written for it.
struct Started {
    given: Vec<Option<Argument>>,
    prototype: Prototype,
    deduction: Deduction,
}

impl Sema<'_> {
    fn start_deduction(
        &mut self,
        template: CallableId,
        explicit: Option<&Rc<[Argument]>>,
    ) -> Fallible<Option<Started>> {
        let parameters = self[template].template.clone().unwrap_or_default();
        let explicit = explicit.map_or(&[][..], |all| all);
        let Some(mut given) = dealt(&parameters, explicit) else {
            return Ok(None);
        };
        let prototype = if explicit.is_empty() {
            Some(self.prototype(template)?)
        } else {
            self.attempt(|this| {
                for index in 0..given.len() {
                    if let Some(argument) = given[index].take() {
                        let scope = match parameters[index].kind {
                            ParameterKind::Value(_) => {
                                this.pattern_scope(this[template].scope, &parameters, &given)
                            }
                            _ => this.scope,
                        };
                        given[index] =
                            Some(this.fitted(argument, &parameters[index], scope, true)?);
                    }
                }
                this.pattern_prototype(template, &given)
            })?
        };
        let deduction = Deduction::new(&parameters, Strictness::Call);
        Ok(prototype.map(|prototype| Started {
            given,
            prototype,
            deduction,
        }))
    }

    /// Returns `None` if an argument is missing, or if substituting them fails.
    fn finish_deduction(
        &mut self,
        template: CallableId,
        started: Started,
    ) -> Fallible<Option<CallableId>> {
        let mut known = started.deduction.arguments;
        for (own, given) in known.iter_mut().zip(started.given) {
            match given {
                Some(Argument::Pack(first)) => {
                    *own = Some(Argument::Pack(
                        [first.to_vec(), flattened(own.as_slice())].concat().into(),
                    ))
                }
                Some(argument) => *own = Some(argument),
                None => {}
            }
        }
        if known
            .iter()
            .flatten()
            .any(|argument| self.is_dependent_argument(argument))
        {
            return Err(Failed);
        }
        let key: Option<Rc<[Argument]>> = known.iter().cloned().collect();
        if let Some(&instance) = key.and_then(|key| self[template].instances.get(&key)) {
            return Ok(Some(instance));
        }
        self.attempt(|this| this.at(this.pos, |this| this.instantiate_function(template, known)))
    }

    fn instantiate_function(
        &mut self,
        template: CallableId,
        known: Vec<Option<Argument>>,
    ) -> Fallible<CallableId> {
        let header = self[template].template.clone().unwrap_or_default();
        let (scope, arguments) = self.bind_arguments(self[template].scope, &[header], known)?;
        if let Some(&instance) = self[template].instances.get(&arguments) {
            return Ok(instance);
        }
        self.count_instance(self[template].instances.len())?;
        let instance =
            self.new_callable(&self[template].written.clone(), scope, self[template].home);
        self[instance].side = self[template].side;
        self[instance].role = self[template].role.clone();
        let entry = &mut self[instance];
        entry.template = None;
        entry.definition = None;
        entry.origin = Some(Origin {
            template,
            arguments: arguments.clone(),
        });
        self.signature(instance)?;
        self[template].instances.insert(arguments, instance);
        Ok(instance)
    }

    /// Returns the instance that a call with these arguments would use, if there is one.
    pub(in crate::sema) fn deduce_call(
        &mut self,
        template: CallableId,
        explicit: Option<&Rc<[Argument]>>,
        arguments: &[Operand],
    ) -> Fallible<Option<CallableId>> {
        let Some(mut started) = self.start_deduction(template, explicit)? else {
            return Ok(None);
        };
        // The parameters of a class are not forwarded, as those of its constructor are.
        let first_forwarded = match self[template].role {
            Role::Guide(class) => self[class].primary.parameters.len() as u32,
            _ => 0,
        };
        let signature = started.prototype.signature.clone();
        let deduction = &mut started.deduction;
        let mut rest = arguments;
        for (index, &pattern) in signature.parameters.iter().enumerate() {
            let matches = match (pattern.kind, rest) {
                (Kind::Expansion(_), _) if index + 1 < signature.parameters.len() => true,
                (Kind::Expansion(inner), _) => {
                    let inner = self.unit.types[inner];
                    self.deduce_pack(
                        &Argument::Type(inner),
                        rest.len(),
                        deduction,
                        &mut |this, item, deduction| {
                            this.deduce_from(inner, &rest[item], first_forwarded, deduction)
                                .unwrap_or(false)
                        },
                    )
                }
                (_, [argument, later @ ..]) => {
                    rest = later;
                    self.deduce_from(pattern, argument, first_forwarded, deduction)?
                }
                (_, []) => break,
            };
            if !matches {
                return Ok(None);
            }
        }
        self.finish_deduction(template, started)
    }

    /// Matches one parameter with its argument ([temp.deduct.call]).
    pub(super) fn deduce_from(
        &mut self,
        parameter: Type,
        argument: &Operand,
        first_forwarded: u32,
        deduction: &mut Deduction,
    ) -> Fallible<bool> {
        if !self.is_deducible(parameter) {
            return Ok(true);
        }
        let pattern = self.unit.types.referent(parameter);
        let value = match argument {
            Operand::Value(value) => value,
            Operand::List(list) => return self.deduce_from_list(pattern, list, deduction),
            Operand::Functions(overloads) => {
                return self.deduce_from_functions(parameter, overloads, deduction);
            }
        };
        let is_forwarded = matches!(parameter.kind, Kind::Reference(_, ReferenceKind::Rvalue))
            && pattern.qualifiers == Default::default()
            && (pattern.kind == Kind::Auto
                || matches!(pattern.kind, Kind::Parameter(index) if index >= first_forwarded));
        if self.is_variable_length(value.ty) && parameter.is_reference() {
            return Ok(false);
        }
        if is_forwarded && value.category == Category::Lvalue {
            let reference = self.unit.types.reference(value.ty, ReferenceKind::Lvalue);
            return Ok(self.unify(pattern, reference, deduction));
        }
        if parameter.is_reference() {
            return self.unify_or_base(pattern, value.ty, deduction);
        }
        let actual = self.unit.types.decayed(value.ty);
        self.unify_or_base(pattern.unqualified(), actual, deduction)
    }

    /// `Base<T>` and `Base<T>*` also match a class that derives from one.
    fn unify_or_base(
        &mut self,
        pattern: Type,
        actual: Type,
        deduction: &mut Deduction,
    ) -> Fallible<bool> {
        let (inner, theirs) = match (
            self.unit.types.pointee(pattern),
            self.unit.types.pointee(actual),
        ) {
            (Some(ours), Some(theirs)) => (ours, theirs),
            _ => (pattern, actual),
        };
        let (Kind::Applied(_), Some(record)) = (inner.kind, theirs.record()) else {
            return Ok(self.unify(pattern, actual, deduction));
        };
        let mut trial = deduction.clone();
        if self.unify(inner, theirs, &mut trial) {
            *deduction = trial;
            return Ok(true);
        }
        self.try_complete(record)?;
        // Only one base may fit, but for those that it derives from itself.
        let mut found: Option<(RecordId, Deduction)> = None;
        for base in self.subobjects(record).into_iter().skip(1) {
            let mut trial = deduction.clone();
            if !self.unify(inner, Kind::Record(base.record).into(), &mut trial) {
                continue;
            }
            match &found {
                Some((nearer, _)) if self.derives_from(*nearer, base.record) => {}
                Some(_) => return Ok(false),
                None => found = Some((base.record, trial)),
            }
        }
        let Some((_, trial)) = found else {
            return Ok(false);
        };
        *deduction = trial;
        Ok(true)
    }

    fn deduce_from_list(
        &mut self,
        pattern: Type,
        list: &List,
        deduction: &mut Deduction,
    ) -> Fallible<bool> {
        let element = match pattern.kind {
            Kind::Applied(applied) => match self.unit.types.arguments(applied)[..] {
                [Argument::Template(template), Argument::Type(element)]
                    if Some(template) == self.standard_template("initializer_list") =>
                {
                    element
                }
                _ => return Ok(true),
            },
            Kind::Array(element, Length::Parameter(index)) => {
                let count = Argument::Value(Basic::ULong.into(), list.items.len() as i64);
                deduction.arguments[index as usize].get_or_insert(count);
                self.unit.types[element]
            }
            Kind::Array(element, _) => self.unit.types[element],
            _ => return Ok(true),
        };
        for item in &list.items {
            if !self.deduce_from(element, &item.value, 0, deduction)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// An overloaded name tells something only if just one of its functions fits.
    fn deduce_from_functions(
        &mut self,
        parameter: Type,
        overloads: &Overloads,
        deduction: &mut Deduction,
    ) -> Fallible<bool> {
        let mut fitting = Vec::new();
        for overload in overloads.all.iter() {
            let alone = Overloads {
                all: Rc::new([*overload]),
                ..overloads.clone()
            };
            let Some(lone) = self.lone_function(&alone)? else {
                return Ok(true);
            };
            let mut trial = deduction.clone();
            if let Some(value) =
                self.unevaluated(|this| this.attempt(|this| this.function_value(&alone, lone)))?
                && self.deduce_from(parameter, &value.into(), 0, &mut trial)?
            {
                fitting.push(trial);
            }
        }
        if fitting.len() == 1 {
            *deduction = fitting.remove(0);
        }
        Ok(true)
    }

    /// Returns the instance of a conversion template that gives this type.
    pub(in crate::sema) fn deduce_conversion(
        &mut self,
        template: CallableId,
        target: Type,
    ) -> Fallible<Option<CallableId>> {
        let Some(mut started) = self.start_deduction(template, None)? else {
            return Ok(None);
        };
        let pattern = self
            .unit
            .types
            .referent(started.prototype.signature.result)
            .unqualified();
        if !self.unify(
            pattern,
            self.unit.types.referent(target).unqualified(),
            &mut started.deduction,
        ) {
            return Ok(None);
        }
        self.finish_deduction(template, started)
    }

    /// Returns the function that a name stands for, if it needs no arguments to tell which.
    pub(in crate::sema) fn lone_function(
        &mut self,
        overloads: &Overloads,
    ) -> Fallible<Option<Overload>> {
        let mut found = Vec::new();
        for overload in overloads.all.iter() {
            let is_template = self[overload.callable].template.is_some();
            let callable = match &overloads.explicit {
                Some(_) if !is_template => continue,
                None if is_template => return Ok(None),
                None => Some(overload.callable),
                Some(explicit) => match self.start_deduction(overload.callable, Some(explicit))? {
                    Some(started) => self.finish_deduction(overload.callable, started)?,
                    None => None,
                },
            };
            found.extend(callable.map(|callable| Overload {
                callable,
                ..*overload
            }));
        }
        // The program's own function hides one of the library's that is just like it.
        if let [own, library] = found[..]
            && self[library.callable].in_library()
            && !self[own.callable].in_library()
            && self.has_same_parameters(own.callable, library.callable)?
        {
            found.pop();
        }
        Ok(found.pop().filter(|_| found.is_empty()))
    }

    /// Finds the function, or the instance of a template, that has this type ([over.over]).
    pub(in crate::sema) fn function_of_type(
        &mut self,
        all: &[Overload],
        explicit: Option<&Rc<[Argument]>>,
        wanted: &Signature,
    ) -> Fallible<Option<Overload>> {
        let mut best: Option<Overload> = None;
        for overload in all {
            let mut callable = Some(overload.callable).filter(|_| explicit.is_none());
            if self[overload.callable].template.is_some() {
                callable = None;
                if let Some(mut started) = self.start_deduction(overload.callable, explicit)? {
                    let pattern = started.prototype.signature.clone();
                    if self.unify_signatures(&pattern, wanted, &mut started.deduction) {
                        callable = self.finish_deduction(overload.callable, started)?;
                    }
                }
            }
            let Some(callable) = callable else { continue };
            let own = self.signature(callable)?;
            if !own.has_parameters_of(wanted)
                || own.result != wanted.result && !self.has_auto(own.result)
            {
                continue;
            }
            let is_better = match best.map(|best| {
                (
                    self[best.callable].origin.clone(),
                    self[callable].origin.clone(),
                )
            }) {
                None | Some((Some(_), None)) => true,
                Some((Some(theirs), Some(ours))) => {
                    self.is_more_specialized(ours.template, theirs.template, usize::MAX)?
                }
                Some((None, _)) => false,
            };
            if is_better {
                best = Some(Overload {
                    callable,
                    ..*overload
                });
            }
        }
        Ok(best)
    }
}
