//! Declarations, at any level: variables, functions, templates, namespaces and aliases.

use super::names::Role;
use super::types::Head;
use super::{Parser, is_identifier};
use crate::ast::*;
use crate::lexer::Kind;
use crate::problems::{Failed, Fallible};
use crate::types::Basic;
use crate::{library, openmp};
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
            "template" if self.peek(1).is("<") => self.template(into),
            // An explicit instantiation is skipped, since templates are instantiated when they are
            // used.
            "template" => {
                while !self.at_end() && !self.take().is(";") {}
                Ok(())
            }
            _ => self.plain_declaration(Head::default(), into),
        }
    }

    /// template: `template` `<` parameters `>` declaration
    fn template(&mut self, into: &mut Vec<Decl>) -> Fallible<()> {
        self.names.open(None);
        let head = Head {
            template: Some(self.template_parameters()?),
            ..Head::default()
        };
        self.plain_declaration(head, into)?;
        self.names.close();
        Ok(())
    }

    /// namespace: `namespace` (name (`::` name)*)? `{` declaration* `}` | `namespace` name `=` path
    /// `;`
    fn namespace(&mut self, into: &mut Vec<Decl>) -> Fallible<()> {
        self.take();
        if self.eat("{") {
            into.append(&mut self.file());
            return self.expect("}");
        }
        let name = self.identifier()?;
        self.names.declare(&name, Role::Value);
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
        self.names.close_namespace(&name);
        into.push(Decl::Namespace(name, members));
        Ok(())
    }

    /// assertion: `static_assert` `(` conditional (`,` string)? `)` `;`
    fn assertion(&mut self, into: &mut Vec<Decl>) -> Fallible<()> {
        self.take();
        self.expect("(")?;
        let test = self.conditional()?;
        self.eat(",");
        let message = String::from_utf8_lossy(&self.strings()).into_owned();
        into.push(Decl::Assertion(test, message));
        self.expect(")")?;
        self.semicolon()
    }

    /// using: `using` (`namespace` path | name `=` type | path) `;`
    fn using(&mut self, template: Template, into: &mut Vec<Decl>) -> Fallible<()> {
        let declaration = if self.eat("namespace") {
            Decl::UsingNamespace(self.path()?)
        } else if self.peek(1).is("=") {
            let name = self.identifier()?;
            self.take();
            let ty = self.type_name()?;
            let role = if template.is_some() {
                Role::TypeTemplate
            } else {
                Role::Type
            };
            self.names.declare(&name, role);
            Decl::Alias(Rc::new(Alias { name, ty, template }))
        } else {
            let path = self.path()?;
            Decl::Using(path.name().clone(), path)
        };
        into.push(declaration);
        self.semicolon()
    }

    fn template_parameters(&mut self) -> Fallible<Rc<[TemplateParameter]>> {
        self.next += 2;
        let mut parameters = Vec::new();
        while !self.at(">") && (parameters.is_empty() || self.eat(",")) {
            parameters.push(self.template_parameter()?);
        }
        self.expect(">")?;
        if self.at("template") {
            return Err(self.unsupported("template-template"));
        }
        Ok(parameters.into())
    }

    /// parameter: (`typename` | `class` | type) name? (`=` argument)?
    fn template_parameter(&mut self) -> Fallible<TemplateParameter> {
        if self.at("template") {
            return Err(self.unsupported("template-template"));
        }
        let (ty, role) = if self.eat("typename") || self.eat("class") {
            (None, Role::Type)
        } else {
            (Some(self.plain_base_type()?), Role::Value)
        };
        if self.at("...") {
            return Err(self.unsupported("variadic-template"));
        }
        if self.at_any(&["(", "*", "&"]) {
            return Err(self.unsupported("template-pointer"));
        }
        let name = if is_identifier(self.peek(0)) {
            self.identifier()?
        } else {
            "".into()
        };
        self.names.declare(&name, role);
        let default = self.after("=", Self::template_argument)?;
        Ok(TemplateParameter { name, ty, default })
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
            let declaration = self.declared(&base, &mut head)?;
            let has_body =
                matches!(&declaration, Decl::Function(function) if function.is_defined());
            into.push(declaration);
            if has_body {
                return Ok(());
            }
            if !self.eat(",") {
                return self.semicolon();
            }
        }
    }

    /// Reads one declarator and what follows it: an alias, a function or a variable.
    fn declared(&mut self, base: &TypeExpr, head: &mut Head) -> Fallible<Decl> {
        let opens_binding = self.at("[") || self.at("&") && self.peek(1).is("[");
        if matches!(base.base, Base::Auto) && opens_binding {
            return Err(self.problems.unsupported_feature(base.pos, "binding"));
        }
        let mut ty = base.clone();
        let mut specifiers = head.specifiers.clone();
        let path = self.declarator(&mut ty, &mut specifiers)?;
        if self.at(":") && self.class.is_some() && !self.in_function {
            return Err(self.unsupported("bit-field"));
        }
        let Some(path) = path else {
            return Err(self.missing_name(&base.base));
        };

        if specifiers.typedef {
            self.names.declare(path.name(), Role::Type);
            let alias = Alias {
                name: path.last.name,
                ty,
                template: None,
            };
            return Ok(Decl::Alias(Rc::new(alias)));
        }
        let template = head.template.take();
        if let Some(Derived::Function(parameters)) = ty.derived.last().cloned() {
            ty.derived.pop();
            if !path.is_qualified() {
                let role = if template.is_some() {
                    Role::FunctionTemplate
                } else {
                    Role::Value
                };
                self.names.declare(path.name(), role);
            }
            let function = self.function(path, ty, parameters, specifiers, template)?;
            return Ok(Decl::Function(Rc::new(function)));
        }
        if template.is_some() && !path.is_qualified() {
            return Err(self
                .problems
                .unsupported_feature(path.pos, "variable-template"));
        }
        self.names.declare(path.name(), Role::Value);
        self.qualifiers(&mut Qualifiers::default(), &mut specifiers)?;
        let initializer = if self.at_any(&["(", "{"]) {
            Some(self.list()?)
        } else {
            self.after("=", Self::initializer)?
        };
        Ok(Decl::Variable(Rc::new(Variable {
            path,
            ty,
            specifiers,
            initializer,
            template,
        })))
    }

    /// Reports a declaration with no name. What was taken for its type may be a function that lacks
    /// one.
    fn missing_name(&mut self, base: &Base) -> Failed {
        match base {
            Base::Named(path) if library::is_missing(path.name()) => {
                self.problems.unsupported(path.pos, path.name())
            }
            Base::Named(path) if self.at("(") || self.previous().is(")") => {
                let message = msg!("cc.no-return-type", name = &**path.name());
                self.problems.syntax(path.pos, message)
            }
            _ => self.expected(msg!("cc.a-name")),
        }
    }

    /// Reads a constructor, a destructor or a conversion, none of which starts with a type.
    fn special_member(&mut self, head: Head, into: &mut Vec<Decl>) -> Fallible<()> {
        if !is_identifier(self.peek(0)) && !self.at("~") && !self.at("operator") {
            return Err(self.expected(msg!("cc.a-declaration")));
        }
        let mut path = self.path()?;
        let mut result = TypeExpr::new(Base::Basic(Basic::Void), path.pos);
        let class = path.qualifiers.last().map(|part| &part.name);
        self.names.open(class);
        match &**path.name() {
            CONVERSION => {
                result = self.plain_base_type()?;
                self.pointers(&mut result, &mut Specifiers::default())?;
            }
            DESTRUCTOR => {}
            name if class.is_none_or(|class| &**class == name) => {
                path.last.name = CONSTRUCTOR.into()
            }
            name => {
                let message = msg!("cc.no-return-type", name);
                return Err(self.problems.syntax(path.pos, message));
            }
        }
        let parameters = Rc::new(self.parameters()?);
        self.names.close();
        let function = self.function(path, result, parameters, head.specifiers, head.template)?;
        let defined = function.is_defined();
        into.push(Decl::Function(Rc::new(function)));
        if defined { Ok(()) } else { self.semicolon() }
    }

    /// Reads what follows the parameters: `const`? (`->` type)? member-initializers? body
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
        for parameter in &parameters.list {
            if let Some(name) = &parameter.name {
                self.names.declare(name, Role::Value);
            }
        }
        if self.eat("->") {
            result = self.type_name()?;
            // A `decltype` here may name the parameters. Deducing from the body gives the same
            // type.
            if matches!(result.base, Base::Of(_)) {
                result.base = Base::Auto;
            }
        }
        let outer = std::mem::replace(&mut self.in_function, true);
        let member_initializers = self.member_initializers()?;
        let body = self.function_body()?;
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

    /// member-initializers: `:` (name list),+
    fn member_initializers(&mut self) -> Fallible<Vec<MemberInitializer>> {
        let mut initializers = Vec::new();
        let mut separator = ":";
        while self.eat(separator) {
            let name = self.identifier()?;
            let value = self.list()?;
            initializers.push(MemberInitializer { name, value });
            separator = ",";
        }
        Ok(initializers)
    }

    /// body: (block | `=` `default` | `=` `delete`)?
    fn function_body(&mut self) -> Fallible<Body> {
        let body = match (&*self.peek(0).text, &*self.peek(1).text) {
            ("{", _) => return self.bracketed(Self::block).map(Body::Defined),
            ("=", "default") => Body::Defaulted,
            ("=", "delete") => Body::Deleted,
            _ => return Ok(Body::Declared),
        };
        self.next += 2;
        Ok(body)
    }
}
