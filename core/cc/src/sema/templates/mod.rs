//! Templates of classes, aliases and variables: declaring them, and making their instances.

mod arguments;
mod deduction;
mod functions;
mod guides;
mod ordering;
mod packs;
mod patterns;
mod placeholders;

pub use arguments::flattened;

use super::Sema;
use super::classes::State;
use super::functions::CallableId;
use super::names::{Entity, ScopeId};
use crate::ast::{self, Decl, Path};
use crate::lexer::Name;
use crate::problems::{Failed, Fallible};
use crate::types::{Argument, Kind, RecordId, TemplateId};
use deduction::{Deduction, Strictness};
use lockstep_protocol::msg;
use rustc_hash::FxHashMap;
use std::rc::Rc;

const MAX_INSTANCES: usize = 4000;

pub struct Template {
    pub name: Name,
    /// The parameters of each of its declarations. Any of them may give a default.
    pub headers: Vec<ast::Template>,
    pub primary: Form,
    /// Its specialisations. A full one is a partial one with no parameters.
    pub partials: Vec<Partial>,
    /// The instances, both by the arguments as they were written and by the whole list.
    pub instances: FxHashMap<Rc<[Argument]>, Entity>,
    pub outside: Vec<Outside>,
    pub guides: Vec<CallableId>,
    pub has_implicit_guides: bool,
}

/// A primary template or a specialisation.
#[derive(Clone)]
pub struct Form {
    pub parameters: ast::Template,
    pub pattern: Pattern,
    pub scope: ScopeId,
}

#[derive(Clone)]
pub enum Pattern {
    Class(Rc<ast::Record>),
    Alias(Rc<ast::Alias>),
    Variable(Rc<ast::Variable>),
}

pub struct Partial {
    pub form: Form,
    pub written: Rc<[ast::TemplateArgument]>,
    /// Those arguments as patterns, once they have been needed.
    pub arguments: Option<Rc<[Argument]>>,
}

/// The definition of a member, outside its class.
#[derive(Clone)]
pub struct Outside {
    pub declaration: Rc<Decl>,
    /// See [`super::names::Horizon`].
    pub order: u32,
    /// The specialisation that it is a member of, if any.
    pub partial: Option<usize>,
}

/// The form that suits some arguments.
struct Chosen {
    form: Form,
    arguments: Rc<[Argument]>,
    partial: Option<usize>,
}

impl Pattern {
    fn is_defined(&self) -> bool {
        match self {
            Self::Class(record) => record.members.is_some(),
            _ => true,
        }
    }
}

impl Sema<'_> {
    fn new_form(&mut self, parameters: &ast::Template, pattern: Pattern) -> Form {
        // The template's own name is about to be declared, and it must see that.
        self.declared += 1;
        let scope = self.snapshot(self.scope);
        self.declared -= 1;
        Form {
            parameters: parameters.clone(),
            pattern,
            scope,
        }
    }

    pub(super) fn declare_template(
        &mut self,
        name: &Name,
        parameters: &ast::Template,
        pattern: Pattern,
    ) -> Fallible<()> {
        let form = self.new_form(parameters, pattern);
        let Some(&Entity::Template(template)) = self[self.scope].entity(name) else {
            self.templates.push(Template {
                name: name.clone(),
                headers: vec![parameters.clone()],
                primary: form,
                partials: Vec::new(),
                instances: FxHashMap::default(),
                outside: Vec::new(),
                guides: Vec::new(),
                has_implicit_guides: false,
            });
            return self.introduce(name, Entity::Template(TemplateId(self.templates.len() - 1)));
        };
        let known = &mut self[template];
        if known.primary.parameters.len() != parameters.len()
            || known.primary.pattern.is_defined() && form.pattern.is_defined()
        {
            return Err(self.error(msg!("cc.redefined", name = &**name)));
        }
        known.headers.push(parameters.clone());
        if form.pattern.is_defined() {
            known.primary = form;
        }
        Ok(())
    }

    pub(super) fn declare_class_template(&mut self, written: &Rc<ast::Record>) -> Fallible<()> {
        let path = &written.path;
        let is_inner_class = written.templates.len() == 1 && path.last.arguments.is_none();
        if is_inner_class
            && path.is_qualified()
            && self.keep_for_later(path, &written.templates, Decl::Record(written.clone()))?
        {
            return Ok(());
        }
        if written.templates.len() > 1 || path.last.arguments.is_none() && path.is_qualified() {
            return Err(self.unsupported("nested-class-outside"));
        }
        self.declare_form(path, &written.templates[0], Pattern::Class(written.clone()))
    }

    /// Declares a primary template or a specialisation, as the path says.
    pub(super) fn declare_form(
        &mut self,
        path: &Path,
        parameters: &ast::Template,
        pattern: Pattern,
    ) -> Fallible<()> {
        let Some(written) = path.last.arguments.clone() else {
            return self.declare_template(path.name(), parameters, pattern);
        };
        let Entity::Template(template) = self.lookup_bare(path)?.entity else {
            return Err(self.error(msg!("cc.not-template", name = &**path.name())));
        };
        let form = self.new_form(parameters, pattern);
        let has_undefined = self[template]
            .partials
            .iter()
            .any(|own| !own.form.pattern.is_defined());
        if has_undefined
            && let Some(index) = self.partial_named(template, parameters, path)?
            && !self[template].partials[index].form.pattern.is_defined()
        {
            self[template].partials[index] = Partial {
                form,
                written,
                arguments: None,
            };
        } else {
            self[template].partials.push(Partial {
                form,
                written,
                arguments: None,
            });
        }
        Ok(())
    }

    /// Finds the specialisation that a path names, under a header of its own.
    pub(super) fn partial_named(
        &mut self,
        template: TemplateId,
        header: &ast::Template,
        path: &Path,
    ) -> Fallible<Option<usize>> {
        if self[template].partials.is_empty() {
            return Ok(None);
        }
        let written = path.last.arguments.clone().unwrap_or_default();
        let wanted = self.argument_patterns(template, self.scope, header, &written)?;
        for index in 0..self[template].partials.len() {
            if self.partial_arguments(template, index)? == wanted {
                return Ok(Some(index));
            }
        }
        Ok(None)
    }

    fn argument_patterns(
        &mut self,
        template: TemplateId,
        outer: ScopeId,
        header: &ast::Template,
        written: &[ast::TemplateArgument],
    ) -> Fallible<Rc<[Argument]>> {
        let scope = self.pattern_scope(outer, header, &[]);
        self.in_earnest(|this| {
            this.elsewhere(scope, |this| {
                this.body.is_pattern = true;
                let given = this.template_arguments(written)?;
                Ok(this.completed_or_open(template, &given)?.into())
            })
        })
    }

    pub(super) fn partial_arguments(
        &mut self,
        template: TemplateId,
        index: usize,
    ) -> Fallible<Rc<[Argument]>> {
        let partial = &self[template].partials[index];
        if let Some(known) = &partial.arguments {
            return Ok(known.clone());
        }
        let (form, written) = (partial.form.clone(), partial.written.clone());
        let arguments = self.argument_patterns(template, form.scope, &form.parameters, &written)?;
        self[template].partials[index].arguments = Some(arguments.clone());
        Ok(arguments)
    }

    /// Returns the type or the variable that a template makes of some arguments. A class is not
    /// completed yet.
    pub(super) fn instantiate(
        &mut self,
        template: TemplateId,
        given: &[Argument],
    ) -> Fallible<Entity> {
        if given
            .iter()
            .any(|argument| self.is_dependent_argument(argument))
        {
            return self.dependent_instance(template, given).map(Entity::Type);
        }
        if let Some(known) = self[template].instances.get(given) {
            return Ok(known.clone());
        }
        let (scope, arguments) = self.complete_arguments(template, given)?;
        let entity = match self[template].instances.get(&arguments) {
            Some(known) => known.clone(),
            None => self.new_instance(template, scope, &arguments)?,
        };
        self[template].instances.insert(arguments, entity.clone());
        self[template]
            .instances
            .insert(given.into(), entity.clone());
        Ok(entity)
    }

    pub(super) fn count_instance(&mut self, count: usize) -> Fallible<()> {
        if count >= MAX_INSTANCES {
            return Err(self
                .problems
                .limit(self.user_pos(), "instances", MAX_INSTANCES));
        }
        Ok(())
    }

    fn new_instance(
        &mut self,
        template: TemplateId,
        scope: ScopeId,
        arguments: &Rc<[Argument]>,
    ) -> Fallible<Entity> {
        if !self.pos.in_library() || self.depth > super::MAX_DEPTH / 2 {
            self.count_instance(self[template].instances.len() / 2)?;
        }
        match self[template].primary.pattern.clone() {
            Pattern::Alias(alias) => self
                .elsewhere(scope, |this| this.resolve(&alias.ty))
                .map(Entity::Type),
            Pattern::Class(written) => {
                let record = self.new_class(written.path.name(), scope);
                self[record].state = State::Pending;
                self[record].template = Some(template);
                self.unit.types[record].arguments = Some(arguments.clone());
                self.unit.types[record].pos = written.path.pos;
                Ok(Entity::Type(Kind::Record(record).into()))
            }
            Pattern::Variable(_) => {
                let chosen = self.choose_form(template, arguments)?;
                let Pattern::Variable(written) = &chosen.form.pattern else {
                    return Err(Failed);
                };
                let scope = self.bound_scope(
                    chosen.form.scope,
                    &chosen.form.parameters,
                    &chosen.arguments,
                );
                Ok(Entity::Variable(self.pending_variable(
                    written,
                    scope,
                    Some(arguments.clone()),
                )))
            }
        }
    }

    /// Gives an instance the definition that suits its arguments, if that has been written yet.
    pub(super) fn choose_definition(&mut self, record: RecordId) -> Fallible<()> {
        let (Some(template), Some(arguments)) = (
            self[record].template,
            self.unit.types[record].arguments.clone(),
        ) else {
            return Ok(());
        };
        let chosen = self.at(self.pos, |this| this.choose_form(template, &arguments))?;
        if let Pattern::Class(written) = &chosen.form.pattern
            && written.members.is_some()
            && self[record].written.is_none()
        {
            let parent = self.bound_scope(
                chosen.form.scope,
                &chosen.form.parameters,
                &chosen.arguments,
            );
            let scope = self[record].scope;
            self[scope].parent = Some(parent);
            self[record].written = Some(written.clone());
            self[record].bound = Some((chosen.arguments, chosen.partial));
            self.unit.types[record].pos = written.path.pos;
        }
        Ok(())
    }

    fn choose_form(
        &mut self,
        template: TemplateId,
        arguments: &Rc<[Argument]>,
    ) -> Fallible<Chosen> {
        let mut matches = Vec::new();
        for index in 0..self[template].partials.len() {
            if let Some(own) = self.match_partial(template, index, arguments)? {
                matches.push((index, own));
            }
        }
        if matches.is_empty() {
            return Ok(Chosen {
                form: self[template].primary.clone(),
                arguments: arguments.clone(),
                partial: None,
            });
        }
        for (index, own) in &matches {
            let mut is_best = true;
            for (other, _) in matches.iter().filter(|(other, _)| other != index) {
                is_best &= self.is_narrower_partial(template, *index, *other)?;
            }
            if is_best {
                return Ok(Chosen {
                    form: self[template].partials[*index].form.clone(),
                    arguments: own.clone(),
                    partial: Some(*index),
                });
            }
        }
        let call = [
            &self[template].name,
            &*self.unit.types.spell_arguments(arguments, false),
        ]
        .concat();
        Err(self.in_earnest(|this| this.error(msg!("cc.ambiguous-specialization", call))))
    }

    /// Returns a specialisation's own arguments, if it applies. What could not be deduced from is
    /// checked by putting them back in.
    fn match_partial(
        &mut self,
        template: TemplateId,
        index: usize,
        arguments: &[Argument],
    ) -> Fallible<Option<Rc<[Argument]>>> {
        let patterns = self.partial_arguments(template, index)?;
        let partial = &self[template].partials[index];
        let (form, written) = (partial.form.clone(), partial.written.clone());
        let actual = flattened(arguments);
        let mut deduction = Deduction::new(&form.parameters, Strictness::Exact);
        if !self.unify_lists(&patterns, &actual, &mut deduction) {
            return Ok(None);
        }
        if form.parameters.is_empty() {
            // With an `auto` parameter, `1` and `1L` are different arguments.
            let is_other_type = |pair| matches!(pair, (&Argument::Value(a, _), &Argument::Value(b, _)) if a.kind != b.kind);
            if patterns.iter().zip(&actual).any(is_other_type) {
                return Ok(None);
            }
            return Ok(Some(Rc::new([])));
        }
        self.attempt(|this| {
            let (scope, own) = this.bind_arguments(
                form.scope,
                std::slice::from_ref(&form.parameters),
                deduction.arguments,
            )?;
            let given = this.elsewhere(scope, |this| this.template_arguments(&written))?;
            let (_, substituted) = this.complete_arguments(template, &given)?;
            if *substituted == *arguments {
                Ok(own)
            } else {
                Err(Failed)
            }
        })
    }
}
