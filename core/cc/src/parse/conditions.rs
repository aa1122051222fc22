//! Selections and loops. One whose condition declares a variable is rewritten here into simpler
//! statements.

use super::Parser;
use super::scopes::{Role, ScopeKind};
use super::specifiers::Head;
use crate::ast::*;
use crate::problems::{Fallible, Pos};
use lockstep_protocol::Msg;

/// What is in the parentheses of an `if`, a `switch` or a `while`.
struct Condition {
    /// The statement that comes first, and the declaration of the variable that is tested.
    preamble: Vec<Stmt>,
    test: Node,
}

/// Puts an action in a block after the preamble of its condition, if there is one.
fn preceded_by(mut preamble: Vec<Stmt>, action: Action, pos: Pos) -> Action {
    if preamble.is_empty() {
        return action;
    }
    preamble.push(Stmt::new(action, pos));
    Action::Block(preamble, pos)
}

fn plain_loop(test: Option<Node>, body: Stmt) -> Loop {
    Loop {
        start: None,
        test,
        step: None,
        body,
        tests_first: true,
    }
}

/// A variable in the condition is declared anew in each round:
/// `for (;;) { T x = …; if (x) body else break; }`.
fn loop_while(Condition { preamble, test }: Condition, body: Stmt, pos: Pos) -> Loop {
    if preamble.is_empty() {
        return plain_loop(Some(test), body);
    }
    let choice = Action::If {
        test,
        yes: Box::new(body),
        no: Some(Box::new(Stmt::new(Action::Break, pos))),
        at_compile_time: false,
    };
    plain_loop(None, Stmt::new(preceded_by(preamble, choice, pos), pos))
}

impl Parser<'_> {
    /// Reads a selection or a loop, in a scope for the names that its parentheses declare.
    pub(super) fn control(&mut self) -> Fallible<Action> {
        let keyword = self.take();
        let pos = keyword.pos;
        let outer = self.open_scope(ScopeKind::Block);
        let action = match &*keyword.text {
            "if" => self.if_statement(pos),
            "switch" => self.switch(pos),
            "while" => self.while_loop(pos),
            "do" => self.do_loop(),
            _ if self.at_range_loop() => self.range_loop(),
            _ => self.for_loop(pos),
        };
        self.context.scope = outer;
        action
    }

    /// `if` `constexpr`? condition body (`else` body)?
    fn if_statement(&mut self, pos: Pos) -> Fallible<Action> {
        let at_compile_time = self.eat("constexpr");
        let Condition { preamble, test } = self.parenthesized_condition(true)?;
        let yes = Box::new(self.body()?);
        let no = self.after("else", Self::body)?.map(Box::new);
        let choice = Action::If {
            test,
            yes,
            no,
            at_compile_time,
        };
        Ok(preceded_by(preamble, choice, pos))
    }

    /// `switch` condition body
    fn switch(&mut self, pos: Pos) -> Fallible<Action> {
        let Condition { preamble, test } = self.parenthesized_condition(true)?;
        let switch = Action::Switch(test, Box::new(self.body()?));
        Ok(preceded_by(preamble, switch, pos))
    }

    /// `while` condition body
    fn while_loop(&mut self, pos: Pos) -> Fallible<Action> {
        let condition = self.parenthesized_condition(false)?;
        let body = self.body()?;
        Ok(Action::Loop(Box::new(loop_while(condition, body, pos))))
    }

    /// `do` body `while` `(` expression `)` `;`
    fn do_loop(&mut self) -> Fallible<Action> {
        let body = self.body()?;
        self.expect("while")?;
        let test = self.parenthesized()?;
        self.semicolon()?;
        Ok(Action::Loop(Box::new(Loop {
            tests_first: false,
            ..plain_loop(Some(test), body)
        })))
    }

    /// `for` `(` simple-statement condition? `;` expression? `)` body
    fn for_loop(&mut self, pos: Pos) -> Fallible<Action> {
        self.expect("(")?;
        let start = Some(self.simple_statement(self.pos())?);
        let condition = self.unless_at(";", |this| this.condition(this.pos()))?;
        self.expect(";")?;
        let step_start = self.next;
        let step = self.unless_at(")", Self::expression)?;
        // The rewritten loop has its step outside the scope of the condition's variable.
        if let Some(Condition { preamble, test }) = &condition
            && !preamble.is_empty()
            && let Form::Name(variable) = &test.form
            && self.words_since(step_start - 1).contains(variable.name())
        {
            return Err(self.problems.unsupported(pos, "for (…; T x = …; x)"));
        }
        self.expect(")")?;
        let body = self.body()?;
        let plain = match condition {
            Some(condition) => loop_while(condition, body, pos),
            None => plain_loop(None, body),
        };
        Ok(Action::Loop(Box::new(Loop {
            start,
            step,
            ..plain
        })))
    }

    /// `(` simple-statement? condition `)`
    fn parenthesized_condition(&mut self, may_have_statement: bool) -> Fallible<Condition> {
        let pos = self.pos();
        let is_closed = self.stream.past_bracket(self.next).is_some();
        self.expect("(")?;
        let mut statement = None;
        let may_have_statement = may_have_statement && is_closed && self.is_cpp();
        if may_have_statement && self.stream.find(self.next, &[";"]).is_some() {
            statement = Some(self.simple_statement(pos)?);
        }
        let mut condition = self.condition(pos)?;
        self.expect(")")?;
        if let Some(statement) = statement {
            condition.preamble.insert(0, statement);
        }
        Ok(condition)
    }

    /// condition: expression | specifiers declarator initializer
    fn condition(&mut self, pos: Pos) -> Fallible<Condition> {
        let declares = self.is_cpp()
            && self.starts_declaration(self.next)
            && self
                .stream
                .find(self.next, &["=", "{", ";", ")"])
                .is_none_or(|end| self.stream.is_any(end, &["=", "{"]) || !self.at_construction());
        if !declares {
            return Ok(Condition {
                preamble: Vec::new(),
                test: self.bracketed(Self::expression)?,
            });
        }
        let declaration = self.lone_declaration()?;
        let name = match &declaration {
            Decl::Variable(variable) if variable.initializer.is_some() => variable.path.clone(),
            _ => return Err(self.expected(Msg::plain("="))),
        };
        Ok(Condition {
            preamble: vec![Stmt::new(Action::Declarations(vec![declaration]), pos)],
            test: node(Form::Name(name), pos),
        })
    }

    fn lone_declaration(&mut self) -> Fallible<Decl> {
        let mut head = Head {
            mark: self.mentions.mark(),
            ..Head::default()
        };
        let base = self.base_type(&mut head)?;
        self.declared(&base, &mut head)
    }

    /// Whether the parentheses of a `for` start with a declaration that ends in a colon.
    fn at_range_loop(&self) -> bool {
        let first = self.next + 1;
        let end = self.stream.find(first, &[":", ";", "=", "?"]);
        self.is_cpp() && self.at("(") && end.is_some_and(|end| self.stream.is(end, ":"))
    }

    /// `for` `(` specifiers declarator `:` initializer `)` body
    fn range_loop(&mut self) -> Fallible<Action> {
        self.take();
        let mark = self.mentions.mark();
        let outer = self.open_scope(ScopeKind::Block);
        let element = self.lone_declaration()?;
        self.expect(":")?;
        // The range cannot see the element, and the element depends on whatever the range does.
        self.context.scope = outer;
        let range = if self.at("{") {
            self.list()?
        } else {
            self.expression()?
        };
        self.expect(")")?;
        let names = match &element {
            Decl::Variable(variable) => std::slice::from_ref(&variable.path),
            Decl::Binding(binding) => &binding.names,
            _ => &[],
        };
        for path in names {
            self.declare(path.name(), self.entry_since(mark, Role::Value));
        }
        Ok(Action::RangeLoop {
            element,
            range,
            body: Box::new(self.body()?),
        })
    }
}
