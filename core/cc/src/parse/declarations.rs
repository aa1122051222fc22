//! Declarations, at any level, and those of variables and typedefs in particular.

use super::Parser;
use super::declarators::{Declarator, Naming};
use super::paths::named;
use super::scopes::{Entry, Role};
use super::specifiers::Head;
use crate::ast::*;
use crate::lexer::Kind;
use crate::problems::{Failed, Fallible};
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
        match (self.symbol(0), self.symbol(1)) {
            (";", _) => self.semicolon(),
            ("namespace", _) | ("inline", "namespace") => self.namespace(into),
            (openmp::START, _) => self.declarative(into),
            ("static_assert", _) => self.assertion(into),
            ("extern", _) if self.peek(1).kind == Kind::Text && self.is_cpp() => self.linkage(into),
            ("template", "<") => self.template(into),
            ("template", _) | ("extern", "template") => self.instantiation(into),
            _ => self.plain_declaration(Head::default(), into),
        }
    }

    /// linkage: `extern` string (`{` declaration* `}` | declaration)
    fn linkage(&mut self, into: &mut Vec<Decl>) -> Fallible<()> {
        self.take();
        let is_c = self.take().is("\"C\"");
        let outer = std::mem::replace(&mut self.context.has_c_linkage, is_c);
        if self.eat("{") {
            into.append(&mut self.file());
            self.expect("}")?;
        } else if self.at_any(&["template", "namespace"]) {
            self.nested(|this| this.declaration(into))?;
        } else {
            let mut head = Head::default();
            head.specifiers.external = true;
            self.plain_declaration(head, into)?;
        }
        self.context.has_c_linkage = outer;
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

    /// specifiers (declarator initializer?),* `;` | specifiers declarator function-body
    pub(super) fn plain_declaration(
        &mut self,
        mut head: Head,
        into: &mut Vec<Decl>,
    ) -> Fallible<()> {
        head.mark = self.mentions.mark();
        if self.eat("using") {
            return self.using(head, into);
        }
        head.may_lack_type = self.is_cpp() || self.context.class.is_none();
        head.specifiers.has_c_linkage = self.context.has_c_linkage;
        let base = self.specifiers(&mut head)?;
        let defines_type = !head.hoisted.is_empty();
        into.append(&mut head.hoisted);
        let Some(base) = base else {
            return self.special_member(head, into);
        };
        if head.specifiers.friend && self.at(";") {
            into.extend(friend_class(base));
            return self.semicolon();
        }
        if self.at(";") || defines_type && !head.specifiers.typedef && self.at_next_declaration() {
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

    /// Whether another declaration follows a struct whose semicolon has been forgotten.
    fn at_next_declaration(&self) -> bool {
        let is_declarator = matches!(self.symbol(1), ";" | "," | "=" | "[" | ":" | "{");
        self.at_any(&["template", "using", "namespace"])
            || self.starts_declaration(self.next) && !(self.at_identifier() && is_declarator)
    }

    /// Reads one declarator and what follows it: an alias, a function or a variable.
    pub(super) fn declared(&mut self, base: &TypeExpr, head: &mut Head) -> Fallible<Decl> {
        let mut specifiers = head.specifiers.clone();
        self.attributes(&mut specifiers)?;
        if matches!(base.base, Base::Auto) && self.at_binding() {
            return self.binding(base.clone(), specifiers, head);
        }
        let declarator = self.declarator(base.clone(), Naming::Required, &mut specifiers)?;
        let Declarator {
            mut ty,
            path,
            scope,
            parameters: parameter_scope,
            ..
        } = declarator;
        let path = match path {
            Some(path) => path,
            None if self.at(":") && self.context.class.is_some() => Path::plain("", self.pos()),
            None => return Err(self.missing_name(&base.base)),
        };
        if specifiers.typedef {
            if let Some(align) = specifiers.align.filter(|_| !self.in_library()) {
                return Err(self.problems.unsupported(align.pos, "typedef … aligned"));
            }
            return Ok(self.alias(path.last.name, ty, head));
        }
        if let Some(Derived::Function(parameters)) = ty.derived.last().cloned() {
            ty.derived.pop();
            let mut function = Function {
                path,
                result: ty,
                parameters,
                specifiers,
                templates: std::mem::take(&mut head.templates),
                body: Body::Declared,
            };
            self.declare_function(&function, head.mark);
            self.finish_function(&mut function, parameter_scope.unwrap_or(scope))?;
            return Ok(Decl::Function(Rc::new(function)));
        }

        let mut variable = Variable {
            path,
            ty,
            specifiers,
            initializer: None,
            width: None,
            templates: std::mem::take(&mut head.templates),
        };
        self.declare_variable(&variable, head);
        let outer = std::mem::replace(&mut self.context.scope, scope);
        self.finish_variable(&mut variable)?;
        self.context.scope = outer;
        // Its type or its value may come from an initialiser that depends on a template's parameter.
        if self.in_template() {
            self.declare_variable(&variable, head);
        }
        Ok(Decl::Variable(Rc::new(variable)))
    }

    fn declare_variable(&mut self, variable: &Variable, head: &Head) {
        let path = &variable.path;
        // The members of C's structs hide nothing.
        let is_member_in_c = !self.is_cpp() && self.context.class.is_some();
        if path.is_qualified() || path.last.arguments.is_some() || is_member_in_c {
            return;
        }
        let role = if variable.templates.is_empty() {
            Role::Value
        } else {
            Role::VariableTemplate
        };
        self.declare(path.name(), self.entry_since(head.mark, role));
    }

    /// (`:` width)? initializer?
    fn finish_variable(&mut self, variable: &mut Variable) -> Fallible<()> {
        let is_member = self.context.class.is_some();
        if is_member {
            variable.width = self.after(":", Self::conditional)?;
            self.attributes(&mut variable.specifiers)?;
        }
        if is_member && !self.is_cpp() {
            return Ok(());
        }
        if !is_member || variable.specifiers.is_static || !self.defer_default_value(variable) {
            variable.initializer = self.variable_initializer()?;
        }
        Ok(())
    }

    /// initializer: `=` initializer | list
    pub(super) fn variable_initializer(&mut self) -> Fallible<Option<Initializer>> {
        let is_direct = self.is_cpp() && self.at_any(&["(", "{"]);
        if !is_direct && !self.eat("=") {
            return Ok(None);
        }
        let value = if is_direct || self.at("{") {
            self.list()?
        } else {
            self.assignment()?
        };
        Ok(Some(Initializer { value, is_direct }))
    }

    fn at_binding(&self) -> bool {
        self.at("[") || self.at_any(&["&", "&&"]) && self.symbol(1) == "["
    }

    /// binding: (`&` | `&&`)? `[` name,+ `]` initializer?
    fn binding(&mut self, mut ty: TypeExpr, specifiers: Specifiers, head: &Head) -> Fallible<Decl> {
        self.pointers(&mut ty, &mut Specifiers::default())?;
        let pos = self.take().pos;
        let mut names = Vec::new();
        while names.is_empty() || self.eat(",") {
            let pos = self.pos();
            names.push(named(self.identifier()?, pos));
        }
        self.expect("]")?;
        let whole = Variable {
            path: Path::plain("", pos),
            ty,
            specifiers,
            initializer: self.variable_initializer()?,
            width: None,
            templates: Vec::new(),
        };
        for name in &names {
            self.declare(name.name(), self.entry_since(head.mark, Role::Value));
        }
        Ok(Decl::Binding(Rc::new(Binding { whole, names })))
    }

    pub(super) fn alias(&mut self, name: crate::lexer::Name, ty: TypeExpr, head: &Head) -> Decl {
        let template = head.templates.last().cloned();
        let role = if template.is_some() {
            Role::TypeTemplate
        } else {
            Role::Type
        };
        let entry = Entry {
            members: self.members_of_type(&ty),
            ..self.entry_since(head.mark, role)
        };
        self.declare(&name, entry);
        Decl::Alias(Rc::new(Alias { name, ty, template }))
    }

    /// Reports a declaration with no name. What was taken for its type may be a function that lacks
    /// one.
    fn missing_name(&mut self, base: &Base) -> Failed {
        let Base::Named(path) = base else {
            return self.expected(msg!("cc.a-name"));
        };
        let name = &**path.name();
        if library::is_missing(name) && self.find_plain(name).is_none() {
            return self.problems.unsupported(path.pos, name);
        }
        if self.at("(") || self.previous().is(")") {
            return self.missing_result(path);
        }
        self.expected(msg!("cc.a-name"))
    }

    pub(super) fn missing_result(&mut self, function: &Path) -> Failed {
        let message = msg!("cc.no-return-type", name = &**function.name());
        self.problems.syntax(function.pos, message)
    }
}

fn friend_class(class: TypeExpr) -> Option<Decl> {
    match class.base {
        Base::Named(path) => Some(Decl::FriendClass(Rc::unwrap_or_clone(path))),
        Base::Tag(name) => Some(Decl::FriendClass(named(name, class.pos))),
        _ => None,
    }
}
