//! Statements. A range-based `for`, and a condition that declares a variable, are rewritten here
//! into simpler statements.

use super::names::Role;
use super::{Parser, is_identifier};
use crate::ast::*;
use crate::openmp;
use crate::problems::{Fallible, Pos};
use lockstep_protocol::msg;

/// What is in the parentheses of an `if`, a `switch` or a `while`.
struct Condition {
    declaration: Option<Stmt>,
    test: Node,
}

/// Puts an action in a block after the declaration of its condition, if there is one.
fn preceded_by(declaration: Option<Stmt>, action: Action, pos: Pos) -> Action {
    match declaration {
        Some(declaration) => Action::Block(vec![declaration, Stmt::new(action, pos)], pos),
        None => action,
    }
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

impl Parser<'_> {
    /// block: `{` statement* `}`
    pub(super) fn block(&mut self) -> Fallible<Stmt> {
        let pos = self.pos();
        self.expect("{")?;
        self.names.open(None);
        let mut statements = Vec::new();
        self.each(&mut |this| {
            statements.push(this.statement()?);
            Ok(())
        });
        self.names.close();
        let end = self.pos();
        self.expect("}")?;
        Ok(Stmt::new(Action::Block(statements, end), pos))
    }

    /// Reads the body of an `if` or a loop. It is a scope of its own, with any labels that lead it.
    fn body(&mut self) -> Fallible<Stmt> {
        self.nested(|this| {
            if this.at("{") {
                return this.block();
            }
            let pos = this.pos();
            let mut statements = Vec::new();
            this.names.open(None);
            loop {
                let statement = this.statement()?;
                let is_label = matches!(statement.action, Action::Label(_) | Action::Case(_));
                statements.push(statement);
                if !is_label {
                    break;
                }
            }
            this.names.close();
            Ok(Stmt::new(Action::Block(statements, pos), pos))
        })
    }

    pub(super) fn statement(&mut self) -> Fallible<Stmt> {
        let pos = self.pos();
        let word = self.peek(0).text.clone();
        let action = match &*word {
            "{" => return self.block(),
            openmp::START => return self.directive(),
            "if" | "while" | "do" | "for" | "switch" => self.control()?,
            "case" | "default" => self.case()?,
            "break" | "continue" | "goto" | "return" => self.jump()?,
            "else" => return Err(self.problems.syntax(pos, msg!("cc.stray-else"))),
            _ if is_identifier(self.peek(0)) && self.peek(1).is(":") => {
                self.next += 2;
                Action::Label(word)
            }
            _ => return self.simple_statement(),
        };
        Ok(Stmt::new(action, pos))
    }

    /// case: (`case` conditional | `default`) `:`
    fn case(&mut self) -> Fallible<Action> {
        let keyword = self.take();
        let value = if keyword.is("case") {
            Some(self.conditional()?)
        } else {
            None
        };
        if self.at("...") {
            return Err(self.problems.unsupported(keyword.pos, "case a ... b"));
        }
        self.expect(":")?;
        Ok(Action::Case(value))
    }

    /// jump: (`break` | `continue` | `goto` name | `return` (list | expression)?) `;`
    fn jump(&mut self) -> Fallible<Action> {
        let action = match &*self.take().text {
            "break" => Action::Break,
            "continue" => Action::Continue,
            "goto" => Action::Goto(self.identifier()?),
            _ if self.at("{") => Action::Return(Some(self.list()?)),
            _ => Action::Return(self.unless_at(";", Self::expression)?),
        };
        self.semicolon()?;
        Ok(action)
    }

    /// Reads a declaration or an expression, with its semicolon.
    fn simple_statement(&mut self) -> Fallible<Stmt> {
        let pos = self.pos();
        let has_attribute = self.at("[") && self.peek(1).is("[");
        let has_keyword =
            self.at_any(&[";", "using", "namespace", "static_assert", "_Static_assert"]);
        if has_attribute || has_keyword || self.starts_declaration(0) {
            if has_attribute {
                self.skip_qualifiers()?;
            }
            let mut declarations = Vec::new();
            self.declaration(&mut declarations)?;
            return Ok(Stmt::new(Action::Declarations(declarations), pos));
        }
        let expression = self.expression()?;
        self.semicolon()?;
        Ok(Stmt::new(Action::Expression(expression), pos))
    }

    /// Reads a selection or a loop, in a scope for the names that its parentheses declare.
    fn control(&mut self) -> Fallible<Action> {
        let keyword = self.take();
        let pos = keyword.pos;
        self.names.open(None);
        let action = match &*keyword.text {
            "if" => self.if_statement(pos)?,
            "switch" => self.switch(pos)?,
            "while" => Action::Loop(Box::new(self.while_loop(pos)?)),
            "do" => Action::Loop(Box::new(self.do_loop()?)),
            _ => Action::Loop(Box::new(self.for_loop(pos)?)),
        };
        self.names.close();
        Ok(action)
    }

    /// `if` `constexpr`? condition body (`else` body)?
    fn if_statement(&mut self, pos: Pos) -> Fallible<Action> {
        let at_compile_time = self.eat("constexpr");
        let Condition { declaration, test } = self.condition()?;
        let yes = Box::new(self.body()?);
        let no = self.after("else", Self::body)?.map(Box::new);
        let choice = Action::If {
            test,
            yes,
            no,
            at_compile_time,
        };
        Ok(preceded_by(declaration, choice, pos))
    }

    /// `switch` condition body
    fn switch(&mut self, pos: Pos) -> Fallible<Action> {
        let Condition { declaration, test } = self.condition()?;
        let switch = Action::Switch(test, Box::new(self.body()?));
        Ok(preceded_by(declaration, switch, pos))
    }

    /// `while` condition body
    fn while_loop(&mut self, pos: Pos) -> Fallible<Loop> {
        let Condition { declaration, test } = self.condition()?;
        let body = self.body()?;
        if declaration.is_none() {
            return Ok(plain_loop(Some(test), body));
        }
        // The variable is declared anew in each round: `for (;;) { T x = …; if (x) body else break;
        // }`.
        let choice = Action::If {
            test,
            yes: Box::new(body),
            no: Some(Box::new(Stmt::new(Action::Break, pos))),
            at_compile_time: false,
        };
        let round = Stmt::new(preceded_by(declaration, choice, pos), pos);
        Ok(plain_loop(None, round))
    }

    /// `do` body `while` `(` expression `)` `;`
    fn do_loop(&mut self) -> Fallible<Loop> {
        let body = self.body()?;
        self.expect("while")?;
        let test = self.parenthesized()?;
        self.semicolon()?;
        Ok(Loop {
            tests_first: false,
            ..plain_loop(Some(test), body)
        })
    }

    /// `for` `(` simple-statement expression? `;` expression? `)` body
    fn for_loop(&mut self, pos: Pos) -> Fallible<Loop> {
        self.expect("(")?;
        if self.at_range_variable() {
            return self.range_loop(pos);
        }
        let start = Some(self.simple_statement()?);
        let test = self.unless_at(";", Self::expression)?;
        self.expect(";")?;
        let step = self.unless_at(")", Self::expression)?;
        self.expect(")")?;
        let body = self.body()?;
        Ok(Loop {
            start,
            test,
            step,
            body,
            tests_first: true,
        })
    }

    /// condition: `(` expression `)` | `(` type declarator `=` initializer (`;` expression)? `)`
    fn condition(&mut self) -> Fallible<Condition> {
        if !self.at("(") || !self.starts_declaration(1) {
            return Ok(Condition {
                declaration: None,
                test: self.parenthesized()?,
            });
        }
        let pos = self.take().pos;
        let mut ty = self.plain_base_type()?;
        let path = self.declared_name(&mut ty)?;
        self.expect("=")?;
        let initializer = self.initializer()?;
        let test = if self.eat(";") {
            self.expression()?
        } else {
            node(Form::Name(path.clone()), pos)
        };
        self.expect(")")?;
        let variable = Variable::plain(path, ty, Some(initializer));
        let declaration = Some(Stmt::new(Action::Declarations(vec![variable]), pos));
        Ok(Condition { declaration, test })
    }

    fn declared_name(&mut self, ty: &mut TypeExpr) -> Fallible<Path> {
        let Some(path) = self.declarator(ty, &mut Specifiers::default())? else {
            return Err(self.expected(msg!("cc.a-name")));
        };
        self.names.declare(path.name(), Role::Value);
        Ok(path)
    }

    /// Whether a declaration comes next that ends in a colon.
    fn at_range_variable(&self) -> bool {
        let mut ahead = (0..).map(|ahead| &*self.peek(ahead).text);
        let ends_declarator = |text: &&str| [":", ";", "=", ")", ""].contains(text);
        self.starts_declaration(0) && ahead.find(ends_declarator) == Some(":")
    }

    /// `for` `(` type declarator `:` initializer `)` body
    fn range_loop(&mut self, pos: Pos) -> Fallible<Loop> {
        let mut ty = self.plain_base_type()?;
        if self.at("[") || self.peek(1).is("[") {
            return Err(self.unsupported("binding"));
        }
        let path = self.declared_name(&mut ty)?;
        self.expect(":")?;
        let range = self.initializer()?;
        self.expect(")")?;
        Ok(loop_over_range(path, ty, range, self.body()?, pos))
    }
}

/// Rewrites `for (T x : range) body` as:
///
/// ```text
/// for (auto&& __range = range, __at = __begin(__range), __stop = __end(__range);
///      __at != __stop; ++__at) { T x = *__at; body }
/// ```
fn loop_over_range(element: Path, ty: TypeExpr, range: Node, body: Stmt, pos: Pos) -> Loop {
    let name = |name: &str| node(Form::Name(Path::plain(name, pos)), pos);
    let declare = |name: &str, ty, value| Variable::plain(Path::plain(name, pos), ty, Some(value));
    let of_range = |function: &str| node(Form::Call(name(function), vec![name("__range")]), pos);
    let auto = TypeExpr::new(Base::Auto, pos);
    let forwarded = TypeExpr {
        derived: vec![Derived::Reference(ReferenceKind::Rvalue)],
        ..auto.clone()
    };
    let start = vec![
        declare("__range", forwarded, range),
        declare("__at", auto.clone(), of_range("__begin")),
        declare("__stop", auto, of_range("__end")),
    ];
    let current = node(Form::Prefix("*", name("__at")), pos);
    let element = Action::Declarations(vec![Variable::plain(element, ty, Some(current))]);
    Loop {
        start: Some(Stmt::new(Action::Declarations(start), pos)),
        test: Some(node(Form::Binary("!=", name("__at"), name("__stop")), pos)),
        step: Some(node(Form::Prefix("++", name("__at")), pos)),
        body: Stmt::new(Action::Block(vec![Stmt::new(element, pos), body], pos), pos),
        tests_first: true,
    }
}
