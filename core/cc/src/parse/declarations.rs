//! Declarations, at any level: variables, functions, templates, namespaces and aliases.

use super::names::Role;
use super::types::Head;
use super::{Parser, is_identifier};
use crate::ast::*;
use crate::lexer::{Kind, Name};
use crate::problems::Fallible;
use crate::types::Basic;
use crate::{literal, openmp};
use lockstep_protocol::msg;
use std::rc::Rc;

impl Parser<'_> {
    /// file: declaration*
    pub(super) fn file(&mut self) -> Vec<Decl> {
        let mut declarations = Vec::new();
        self.each(&mut |this| this.declaration(&mut declarations));
        declarations
    }

    pub(super) fn declaration(&mut self, into: &mut Vec<Decl>) -> Fallible<()> {
        match &*self.peek(0).text.clone() {
            ";" => self.semicolon(),
            "namespace" => self.namespace(into),
            openmp::START => self.declarative(into),
            "inline" if self.peek(1).is("namespace") => {
                Err(self.problems.unsupported(self.pos(), "inline namespace"))
            }
            "static_assert" | "_Static_assert" => self.assertion(into),
            "extern" if self.peek(1).kind == Kind::Text => {
                self.next += 2;
                if !self.eat("{") {
                    return self.nested(|this| this.declaration(into));
                }
                into.append(&mut self.file());
                self.expect("}")
            }
            "template" if self.peek(1).is("<") => {
                self.names.open(None);
                let template = Some(self.template_parameters()?);
                self.plain_declaration(
                    Head {
                        template,
                        ..Head::default()
                    },
                    into,
                )?;
                self.names.close();
                Ok(())
            }
            // An explicit instantiation. Templates are instantiated when they are used.
            "template" => {
                while !self.at_end() && !self.take().is(";") {}
                Ok(())
            }
            _ => self.plain_declaration(Head::default(), into),
        }
    }

    /// namespace: `namespace` (name (`::` name)*)? `{` declaration* `}` | `namespace` name `=` path `;`
    fn namespace(&mut self, into: &mut Vec<Decl>) -> Fallible<()> {
        self.take();
        if self.eat("{") {
            into.append(&mut self.file());
            return self.expect("}");
        }
        let name = self.identifier()?;
        self.names.declare(&name, Role::Value, false);
        if self.eat("=") {
            into.push(Decl::Using(name, self.path()?));
            return self.semicolon();
        }
        self.names.open(Some(&name));
        let mut members = Vec::new();
        if self.at("::") {
            self.nested(|this| this.namespace(&mut members))?;
        } else {
            self.expect("{")?;
            members = self.file();
            self.expect("}")?;
        }
        self.names.close_as(&name, true);
        into.push(Decl::Namespace(name, members));
        Ok(())
    }

    fn assertion(&mut self, into: &mut Vec<Decl>) -> Fallible<()> {
        self.take();
        self.expect("(")?;
        let (test, mut text) = (self.conditional()?, Vec::new());
        self.eat(",");
        while self.peek(0).kind == Kind::Text {
            text.append(&mut literal::bytes(&self.take().text));
        }
        into.push(Decl::Assertion(
            test,
            String::from_utf8_lossy(&text).into_owned(),
        ));
        self.expect(")")?;
        self.semicolon()
    }

    /// using: `using` (`namespace` path | name `=` type | path) `;`
    fn using(&mut self, template: Template, into: &mut Vec<Decl>) -> Fallible<()> {
        into.push(if self.eat("namespace") {
            Decl::UsingNamespace(self.path()?)
        } else if self.peek(1).is("=") {
            let name = self.identifier()?;
            self.take();
            let ty = self.type_name()?;
            self.names.declare(
                &name,
                if template.is_some() {
                    Role::TypeTemplate
                } else {
                    Role::Type
                },
                template.is_some(),
            );
            Decl::Alias(Rc::new(Alias { name, ty, template }))
        } else {
            let path = self.path()?;
            Decl::Using(path.name().clone(), path)
        });
        self.semicolon()
    }

    /// `template` `<` ((`typename` | `class` | type) name? (`=` argument)?),* `>`
    fn template_parameters(&mut self) -> Fallible<Rc<[TemplateParameter]>> {
        self.next += 2;
        let mut parameters = Vec::new();
        while !self.at(">") && (parameters.is_empty() || self.eat(",")) {
            if self.at("template") {
                return Err(self
                    .problems
                    .unsupported_feature(self.pos(), "template-template"));
            }
            let ty = if self.eat("typename") || self.eat("class") {
                None
            } else {
                Some(self.plain_base_type()?)
            };
            if self.at("...") {
                return Err(self
                    .problems
                    .unsupported_feature(self.pos(), "variadic-template"));
            }
            if ["(", "*", "&"].contains(&&*self.peek(0).text) {
                return Err(self
                    .problems
                    .unsupported_feature(self.pos(), "template-pointer"));
            }
            let name = if is_identifier(self.peek(0)) {
                self.identifier()?
            } else {
                "".into()
            };
            self.names.declare(
                &name,
                if ty.is_some() {
                    Role::Value
                } else {
                    Role::Type
                },
                false,
            );
            let default = if self.eat("=") {
                Some(self.template_argument()?)
            } else {
                None
            };
            parameters.push(TemplateParameter { name, ty, default });
        }
        self.expect(">")?;
        if self.at("template") {
            return Err(self
                .problems
                .unsupported_feature(self.pos(), "template-template"));
        }
        Ok(parameters.into())
    }

    /// specifiers (declarator initializer?),* `;` | specifiers declarator function-body
    fn plain_declaration(&mut self, mut head: Head, into: &mut Vec<Decl>) -> Fallible<()> {
        if self.eat("using") {
            return self.using(head.template, into);
        }
        let base = self.specifiers(&mut head)?;
        let defines_type = !head.hoisted.is_empty();
        into.append(&mut head.hoisted);
        let Some(base) = base else {
            return self.special_member(head, into);
        };
        if self.at(";") || defines_type && self.starts_declaration(0) && !head.specifiers.typedef {
            return self.semicolon();
        }
        loop {
            let (mut ty, mut specifiers) = (base.clone(), head.specifiers.clone());
            if matches!(base.base, Base::Auto)
                && (self.at("[") || self.at("&") && self.peek(1).is("["))
            {
                return Err(self.problems.unsupported_feature(ty.pos, "binding"));
            }
            let path = self.declarator(&mut ty, &mut specifiers)?;
            if self.at(":") && self.class.is_some() && !self.in_function {
                return Err(self.problems.unsupported_feature(self.pos(), "bit-field"));
            }
            let path = path.ok_or_else(|| match &base.base {
                Base::Named(name) if crate::library::is_missing(name.name()) => {
                    self.problems.unsupported(name.pos, name.name())
                }
                Base::Named(name) if self.at("(") || self.previous().is(")") => self
                    .problems
                    .syntax(name.pos, msg!("cc.no-return-type", name = &**name.name())),
                _ => self.expected(msg!("cc.a-name")),
            })?;
            let generic = head.template.is_some();
            if specifiers.typedef {
                self.names.declare(path.name(), Role::Type, false);
                into.push(Decl::Alias(Rc::new(Alias {
                    name: path.last.name,
                    ty,
                    template: None,
                })));
            } else if let Some(Derived::Function(parameters)) = ty.derived.last().cloned() {
                ty.derived.pop();
                if !path.is_qualified() {
                    self.names.declare(
                        path.name(),
                        if generic {
                            Role::FunctionTemplate
                        } else {
                            Role::Value
                        },
                        generic,
                    );
                }
                let function =
                    self.function(path, ty, parameters, specifiers, head.template.take())?;
                let defined = matches!(function.body, Body::Defined(_));
                into.push(Decl::Function(Rc::new(function)));
                if defined {
                    return Ok(());
                }
            } else if generic && !path.is_qualified() {
                return Err(self
                    .problems
                    .unsupported_feature(path.pos, "variable-template"));
            } else {
                self.names.declare(path.name(), Role::Value, false);
                self.qualifiers(&mut Qualifiers::default(), &mut specifiers)?;
                let initializer = match &*self.peek(0).text {
                    "(" | "{" => Some(self.list()?),
                    _ => self.eat("=").then(|| self.initializer()).transpose()?,
                };
                into.push(Decl::Variable(Rc::new(Variable {
                    path,
                    ty,
                    specifiers,
                    initializer,
                    template: head.template.take(),
                })));
            }
            if !self.eat(",") {
                return self.semicolon();
            }
        }
    }

    /// A constructor, a destructor or a conversion.
    fn special_member(&mut self, head: Head, into: &mut Vec<Decl>) -> Fallible<()> {
        if !is_identifier(self.peek(0)) && !self.at("~") && !self.at("operator") {
            return Err(self.expected(msg!("cc.a-declaration")));
        }
        let mut path = self.path()?;
        let mut result = TypeExpr::new(Base::Basic(Basic::Void), path.pos);
        self.names
            .open(path.qualifiers.last().map(|part| &part.name));
        match &**path.name() {
            CONVERSION => {
                result = self.plain_base_type()?;
                self.pointers(&mut result, &mut Specifiers::default())?;
            }
            DESTRUCTOR => {}
            name if path
                .qualifiers
                .last()
                .is_none_or(|class| &*class.name == name) =>
            {
                path.last.name = CONSTRUCTOR.into()
            }
            name => {
                return Err(self
                    .problems
                    .syntax(path.pos, msg!("cc.no-return-type", name)));
            }
        }
        let parameters = Rc::new(self.parameters()?);
        self.names.close();
        let function = self.function(path, result, parameters, head.specifiers, head.template)?;
        let defined = matches!(function.body, Body::Defined(_));
        into.push(Decl::Function(Rc::new(function)));
        if defined { Ok(()) } else { self.semicolon() }
    }

    /// What follows the parameters: `const`? (`->` type)? ((`:` (name list),*)? block | `= default` | `= delete`)?
    pub(super) fn function(
        &mut self,
        path: Path,
        mut result: TypeExpr,
        parameters: Rc<Parameters>,
        mut specifiers: Specifiers,
        template: Template,
    ) -> Fallible<Function> {
        let mut qualifiers = Qualifiers::default();
        self.qualifiers(&mut qualifiers, &mut specifiers)?;
        self.names
            .open(path.qualifiers.last().map(|part| &part.name));
        for name in parameters
            .list
            .iter()
            .filter_map(|parameter| parameter.name.as_ref())
        {
            self.names.declare(name, Role::Value, false);
        }
        if self.eat("->") {
            result = self.type_name()?;
            // It may name the parameters. The body gives the same type.
            if matches!(result.base, Base::Of(_)) {
                result.base = Base::Auto;
            }
        }
        let outer = std::mem::replace(&mut self.in_function, true);
        let mut member_initializers: Vec<(Name, Node)> = Vec::new();
        while self.eat(if member_initializers.is_empty() {
            ":"
        } else {
            ","
        }) {
            member_initializers.push((self.identifier()?, self.list()?));
        }
        let body = match (&*self.peek(0).text, &*self.peek(1).text) {
            ("{", _) => Body::Defined(self.bracketed(Self::block)?),
            ("=", "default") => Body::Defaulted,
            ("=", "delete") => Body::Deleted,
            _ => Body::Declared,
        };
        self.next += if matches!(body, Body::Defaulted | Body::Deleted) {
            2
        } else {
            0
        };
        self.in_function = outer;
        self.names.close();
        let constant = qualifiers.constant;
        Ok(Function {
            path,
            result,
            parameters,
            specifiers,
            template,
            constant,
            body,
            member_initializers,
        })
    }
}
