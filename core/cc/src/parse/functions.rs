//! What follows a function's declarator, and the functions that start with no type.

use super::Parser;
use super::mentions::Mark;
use super::paths::Position;
use super::scopes::{Role, ScopeId, ScopeKind};
use super::specifiers::Head;
use crate::ast::*;
use crate::problems::Fallible;
use crate::types::Basic;
use lockstep_protocol::msg;
use std::rc::Rc;

impl Parser<'_> {
    pub(super) fn declare_function(&mut self, function: &Function, mark: Mark) {
        let path = &function.path;
        if path.is_qualified() || path.last.arguments.is_some() {
            return;
        }
        let role = if function.templates.is_empty() {
            Role::Function
        } else {
            Role::FunctionTemplate
        };
        let entry = self.entry_since(mark, role);
        if !function.specifiers.friend {
            return self.declare(path.name(), entry);
        }
        let scope = self.scope_outside_classes();
        if role == Role::FunctionTemplate && self.scopes.own(scope, path.name()).is_none() {
            self.scopes.declare(scope, path.name(), entry);
        }
    }

    /// Reads a constructor, a destructor, a conversion or a deduction guide.
    pub(super) fn special_member(&mut self, head: Head, into: &mut Vec<Decl>) -> Fallible<()> {
        if !self.is_cpp() || !self.at_identifier() && !self.at_any(&["~", "operator"]) {
            return Err(self.expected(msg!("cc.a-declaration")));
        }
        let mut path = self.path(Position::Declarator)?;
        let outer = self.context.scope;
        self.enter_owner(&path);
        let qualifier = path.qualifiers.last().map(|part| &part.name);
        let class = qualifier.or(self.context.class.as_ref()).cloned();
        let mut result = TypeExpr::new(Base::Basic(Basic::Void), path.pos);
        let mut is_guide = false;
        match &**path.name() {
            CONVERSION => result = self.conversion_type()?,
            DESTRUCTOR => {}
            name if class.as_deref() == Some(name) => {
                path.last = Part {
                    name: CONSTRUCTOR.into(),
                    arguments: None,
                }
            }
            _ => is_guide = true,
        }

        let mut specifiers = head.specifiers;
        self.open_scope(ScopeKind::Block);
        let mut parameters = self.parameters(None)?;
        self.after_parameters(&mut parameters, &mut specifiers)?;
        let scope = std::mem::replace(&mut self.context.scope, outer);
        if is_guide {
            let trailing = parameters.trailing_result.clone();
            result = trailing.ok_or_else(|| self.missing_result(&path))?;
        }
        let mut function = Function {
            path,
            result,
            parameters: Rc::new(parameters),
            specifiers,
            templates: head.templates,
            body: Body::Declared,
        };
        if is_guide {
            into.push(Decl::Guide(Rc::new(function)));
            return self.semicolon();
        }
        self.finish_function(&mut function, scope)?;
        let is_defined = function.is_defined();
        into.push(Decl::Function(Rc::new(function)));
        if is_defined { Ok(()) } else { self.semicolon() }
    }

    /// (`override` | `final`)* (code | `=` (`default` | `delete` | `0`))?
    ///
    /// `scope` is that of the parameters.
    pub(super) fn finish_function(
        &mut self,
        function: &mut Function,
        scope: ScopeId,
    ) -> Fallible<()> {
        if !self.is_cpp() {
            return self.finish_c_function(function, scope);
        }
        loop {
            self.attributes(&mut function.specifiers)?;
            if self.eat_word("override") {
                function.specifiers.is_override = true;
            } else if self.eat_word("final") {
                function.specifiers.is_final = true;
            } else {
                break;
            }
        }
        function.body = match (self.symbol(0), &*self.peek(1).text) {
            ("try", _) => return Err(self.unsupported_code("f() try { … }")),
            ("=", "default") => Body::Defaulted,
            ("=", "delete") => Body::Deleted,
            ("=", "0") => Body::Pure,
            ("{", _) => self.function_body(scope)?,
            (":", _) if &**function.path.name() == CONSTRUCTOR => self.function_body(scope)?,
            _ => return Ok(()),
        };
        if !function.is_defined() {
            self.next += 2;
        }
        Ok(())
    }

    fn finish_c_function(&mut self, function: &mut Function, scope: ScopeId) -> Fallible<()> {
        if self.context.class.is_some() {
            let message = msg!("cc.method-in-c", name = &**function.path.name());
            return Err(self.problems.syntax(function.path.pos, message));
        }
        if function.parameters.is_unspecified {
            self.old_parameter_types(&mut Rc::make_mut(&mut function.parameters).list)?;
        }
        if self.at("{") {
            function.body = self.function_body(scope)?;
        }
        Ok(())
    }

    /// code: (`:` (path list `...`?),+)? `{` statement* `}`
    pub(super) fn code(&mut self, scope: ScopeId) -> Fallible<Code> {
        let outer = self.context.clone();
        self.context.scope = scope;
        self.context.class = None;
        self.context.in_function = true;
        self.context.has_c_linkage = false;
        let mut member_initializers = Vec::new();
        let mut separator = ":";
        while self.eat(separator) {
            let mark = self.mentions.mark();
            member_initializers.push(MemberInitializer {
                path: self.path(Position::Type)?,
                value: self.list()?,
                packs: self.expansion(mark),
            });
            separator = ",";
        }
        let (statements, end) = self.bracketed(Self::braced_statements)?;
        self.context = outer;
        Ok(Code {
            member_initializers,
            statements,
            end,
        })
    }
}
