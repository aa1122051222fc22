//! The parameters and the arguments of templates.

use super::Parser;
use super::declarators::Naming;
use super::scopes::{Entry, Role, ScopeKind};
use super::specifiers::Head;
use crate::ast::*;
use crate::lexer::Name;
use crate::problems::Fallible;
use std::rc::Rc;

impl Parser<'_> {
    /// template: (`template` `<` parameter,* `>`)+ declaration
    pub(super) fn template(&mut self, into: &mut Vec<Decl>) -> Fallible<()> {
        let outer = self.open_scope(ScopeKind::Template);
        let mut head = Head::default();
        while self.at("template") {
            head.templates.push(self.template_parameters()?);
        }
        self.plain_declaration(head, into)?;
        self.context.scope = outer;
        Ok(())
    }

    /// instantiation: `extern`? `template` declaration
    pub(super) fn instantiation(&mut self, into: &mut Vec<Decl>) -> Fallible<()> {
        let is_elsewhere = self.eat("extern");
        self.take();
        // It declares no name of its own.
        let outer = self.open_scope(ScopeKind::Block);
        let mut declared = Vec::new();
        self.plain_declaration(Head::default(), &mut declared)?;
        self.context.scope = outer;
        if !is_elsewhere && let Some(declaration) = declared.pop() {
            into.push(Decl::Instantiation(Box::new(declaration)));
        }
        Ok(())
    }

    fn template_parameters(&mut self) -> Fallible<Template> {
        self.take();
        self.expect("<")?;
        let mut parameters = Vec::new();
        while !self.at(">") && (parameters.is_empty() || self.eat(",")) {
            self.scopes[self.context.scope].is_dependent = true;
            parameters.push(self.nested(Self::template_parameter)?);
        }
        self.expect(">")?;
        Ok(parameters.into())
    }

    /// parameter: ((`template` `<` parameter,* `>`)? (`typename` | `class`) `...`? name?
    /// | specifiers declarator) (`=` argument)?
    fn template_parameter(&mut self) -> Fallible<TemplateParameter> {
        let mut parameter = if self.at("template") {
            let outer = self.open_scope(ScopeKind::Template);
            self.template_parameters()?;
            self.context.scope = outer;
            self.type_parameter(ParameterKind::Template)?
        } else if self.at_type_parameter() {
            self.type_parameter(ParameterKind::Type)?
        } else {
            self.value_parameter()?
        };
        parameter.default = self.after("=", Self::template_argument)?.map(Rc::new);
        let role = match parameter.kind {
            ParameterKind::Type => Role::Type,
            ParameterKind::Value(_) => Role::Value,
            ParameterKind::Template => Role::TypeTemplate,
        };
        let entry = Entry {
            is_pack: parameter.is_pack,
            is_dependent: true,
            ..Entry::new(role)
        };
        self.scopes
            .declare(self.context.scope, &parameter.name, entry);
        Ok(parameter)
    }

    /// Tells `typename T` from `typename T::size_type N`.
    fn at_type_parameter(&self) -> bool {
        let after_name = 1 + usize::from(self.stream.is_identifier(self.next + 1));
        self.at_any(&["typename", "class"])
            && matches!(self.symbol(after_name), "," | ">" | "=" | "...")
    }

    fn type_parameter(&mut self, kind: ParameterKind) -> Fallible<TemplateParameter> {
        if !self.eat("typename") {
            self.expect("class")?;
        }
        let is_pack = self.eat("...");
        let mut name = Name::default();
        if self.at_identifier() {
            name = self.identifier()?;
        }
        Ok(TemplateParameter {
            name,
            kind,
            is_pack,
            default: None,
        })
    }

    fn value_parameter(&mut self) -> Fallible<TemplateParameter> {
        let base = self.plain_base_type()?;
        let declarator = self.declarator(base, Naming::Optional, &mut Specifiers::default())?;
        Ok(TemplateParameter {
            name: declarator
                .path
                .map_or_else(Name::default, |path| path.last.name),
            kind: ParameterKind::Value(declarator.ty),
            is_pack: declarator.is_pack,
            default: None,
        })
    }

    pub(super) fn template_arguments(&mut self) -> Fallible<Rc<[TemplateArgument]>> {
        self.arguments_between("<", ">")
    }

    /// open (argument `...`?),* close
    pub(super) fn arguments_between(
        &mut self,
        open: &str,
        close: &str,
    ) -> Fallible<Rc<[TemplateArgument]>> {
        self.expect(open)?;
        let mut arguments = Vec::new();
        while !self.at(close) && (arguments.is_empty() || self.eat(",")) {
            let mark = self.mentions.mark();
            let mut argument = self.nested(Self::template_argument)?;
            if self.eat("...") {
                let packs = self.mentions.expand(mark);
                argument = TemplateArgument::Expansion(Box::new(argument), packs);
            }
            arguments.push(argument);
        }
        self.expect(close)?;
        Ok(arguments.into())
    }

    fn template_argument(&mut self) -> Fallible<TemplateArgument> {
        if self.starts_type_argument(self.next) {
            return self.type_name().map(TemplateArgument::Type);
        }
        let outer = std::mem::replace(&mut self.context.in_angles, true);
        let value = self.conditional();
        self.context.in_angles = outer;
        value.map(TemplateArgument::Value)
    }
}
