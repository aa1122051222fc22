//! Statements, but for selections and loops.

use super::Parser;
use super::scopes::ScopeKind;
use crate::ast::*;
use crate::openmp;
use crate::problems::{Fallible, Pos};
use lockstep_protocol::msg;

impl Parser<'_> {
    /// block: `{` statement* `}`
    pub(super) fn block(&mut self) -> Fallible<Stmt> {
        let pos = self.pos();
        let (statements, end) = self.braced_statements()?;
        Ok(Stmt::new(Action::Block(statements, end), pos))
    }

    /// Returns the statements of a block, and the place of its closing brace.
    pub(super) fn braced_statements(&mut self) -> Fallible<(Vec<Stmt>, Pos)> {
        self.expect("{")?;
        let outer = self.open_scope(ScopeKind::Block);
        let mut statements = Vec::new();
        self.each(&mut |this| {
            statements.push(this.statement()?);
            Ok(())
        });
        self.context.scope = outer;
        let end = self.pos();
        self.expect("}")?;
        Ok((statements, end))
    }

    /// Reads the body of an `if` or a loop. It is a scope of its own, with any labels that lead it.
    pub(super) fn body(&mut self) -> Fallible<Stmt> {
        self.nested(|this| {
            if this.at("{") {
                return this.block();
            }
            let pos = this.pos();
            let mut statements = Vec::new();
            let outer = this.open_scope(ScopeKind::Block);
            loop {
                let statement = this.statement()?;
                let is_label = matches!(
                    statement.action,
                    Action::Label(_) | Action::Case { .. } | Action::Default
                );
                statements.push(statement);
                if !is_label {
                    break;
                }
            }
            this.context.scope = outer;
            Ok(Stmt::new(Action::Block(statements, pos), pos))
        })
    }

    pub(super) fn statement(&mut self) -> Fallible<Stmt> {
        let pos = self.pos();
        self.skip_statement_attributes()?;
        let action = match self.symbol(0) {
            "" if self.at_identifier() && self.symbol(1) == ":" => {
                let label = self.identifier()?;
                self.take();
                Action::Label(label)
            }
            "{" => return self.block(),
            openmp::START => return self.directive(),
            "if" | "while" | "do" | "for" | "switch" => self.control()?,
            "case" | "default" => self.case()?,
            "break" | "continue" | "goto" | "return" => self.jump()?,
            "try" => self.try_block()?,
            "asm" => self.assembly()?,
            "else" => return Err(self.problems.syntax(pos, msg!("cc.stray-else"))),
            _ => return self.simple_statement(pos),
        };
        Ok(Stmt::new(action, pos))
    }

    /// Skips attributes such as `[[fallthrough]]`, but leaves those of a declaration.
    fn skip_statement_attributes(&mut self) -> Fallible<()> {
        if self.at_attribute() {
            let start = self.next;
            self.skip_attributes()?;
            if self.starts_declaration(self.next) {
                self.next = start;
            }
        }
        Ok(())
    }

    /// case: (`case` conditional (`...` conditional)? | `default`) `:`
    fn case(&mut self) -> Fallible<Action> {
        let mut action = Action::Default;
        if self.take().is("case") {
            action = Action::Case {
                first: self.conditional()?,
                last: self.after("...", Self::conditional)?,
            };
        }
        self.expect(":")?;
        Ok(action)
    }

    /// jump: (`break` | `continue` | `goto` name | `return` (list | expression)?) `;`
    fn jump(&mut self) -> Fallible<Action> {
        let action = match &*self.take().text {
            "break" => Action::Break,
            "continue" => Action::Continue,
            "goto" if self.at("*") => return Err(self.unsupported_code("goto *")),
            "goto" => Action::Goto(self.identifier()?),
            _ if self.at("{") && self.is_cpp() => Action::Return(Some(self.list()?)),
            _ => Action::Return(self.unless_at(";", Self::expression)?),
        };
        self.semicolon()?;
        Ok(action)
    }

    /// try-block: `try` block handler+
    fn try_block(&mut self) -> Fallible<Action> {
        self.take();
        let body = self.nested(Self::block)?;
        let mut handlers = Vec::new();
        while handlers.is_empty() || self.at("catch") {
            handlers.push(self.nested(Self::handler)?);
        }
        Ok(Action::Try(Box::new(body), handlers))
    }

    /// handler: `catch` `(` (parameter | `...`) `)` block
    fn handler(&mut self) -> Fallible<Handler> {
        let pos = self.pos();
        self.expect("catch")?;
        self.expect("(")?;
        let outer = self.open_scope(ScopeKind::Block);
        let mut parameter = None;
        if !self.eat("...") {
            parameter = Some(self.parameter(None)?);
        }
        self.expect(")")?;
        let body = self.block()?;
        self.context.scope = outer;
        Ok(Handler {
            parameter,
            body,
            pos,
        })
    }

    /// Reads a declaration or an expression, with its semicolon.
    pub(super) fn simple_statement(&mut self, pos: Pos) -> Fallible<Stmt> {
        let has_keyword = self.at_any(&[";", "using", "namespace", "static_assert"]);
        if has_keyword || self.starts_declaration(self.next) {
            let mut declarations = Vec::new();
            self.declaration(&mut declarations)?;
            return Ok(Stmt::new(Action::Declarations(declarations), pos));
        }
        let expression = self.expression()?;
        self.semicolon()?;
        Ok(Stmt::new(Action::Expression(expression), pos))
    }
}
