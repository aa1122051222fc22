//! Statements.

use super::names::Role;
use super::{Parser, is_identifier};
use crate::ast::*;
use crate::openmp;
use crate::problems::{Fallible, Pos};
use lockstep_protocol::msg;

impl Parser<'_> {
    /// block: `{` statement* `}`
    pub(super) fn block(&mut self) -> Fallible<Stmt> {
        let pos = self.pos();
        self.expect("{")?;
        self.names.open(None);
        let mut statements = Vec::new();
        self.each(&mut |this| this.statement().map(|statement| statements.push(statement)));
        self.names.close();
        let end = self.pos();
        self.expect("}")?;
        Ok(Stmt {
            action: Action::Block(statements, end),
            pos,
        })
    }

    /// The body of an `if` or a loop: a scope of its own, with any labels that lead it.
    fn body(&mut self) -> Fallible<Stmt> {
        self.nested(|this| {
            if this.at("{") {
                return this.block();
            }
            let (pos, mut statements) = (this.pos(), Vec::<Stmt>::new());
            this.names.open(None);
            while statements
                .last()
                .is_none_or(|last| matches!(last.action, Action::Label(_) | Action::Case(_)))
            {
                statements.push(this.statement()?);
            }
            this.names.close();
            Ok(Stmt {
                action: Action::Block(statements, pos),
                pos,
            })
        })
    }

    pub(super) fn statement(&mut self) -> Fallible<Stmt> {
        let (pos, word) = (self.pos(), self.peek(0).text.clone());
        let action = match &*word {
            "{" => return self.block(),
            openmp::START => return self.directive(),
            "if" | "while" | "do" | "for" | "switch" => {
                self.take();
                self.names.open(None);
                let action = self.control(&word, pos)?;
                self.names.close();
                action
            }
            "case" | "default" => {
                let value = self
                    .take()
                    .is("case")
                    .then(|| self.conditional())
                    .transpose()?;
                if self.at("...") {
                    return Err(self.problems.unsupported(pos, "case a ... b"));
                }
                self.expect(":")?;
                Action::Case(value)
            }
            "break" | "continue" | "goto" | "return" => {
                self.take();
                let action = match &*word {
                    "break" => Action::Break,
                    "continue" => Action::Continue,
                    "goto" => Action::Goto(self.identifier()?),
                    _ if self.at("{") => Action::Return(Some(self.list()?)),
                    _ => Action::Return((!self.at(";")).then(|| self.expression()).transpose()?),
                };
                self.semicolon()?;
                action
            }
            "else" => return Err(self.problems.syntax(pos, msg!("cc.stray-else"))),
            _ if is_identifier(self.peek(0)) && self.peek(1).is(":") => {
                self.next += 2;
                Action::Label(word)
            }
            _ => return self.simple_statement(),
        };
        Ok(Stmt { action, pos })
    }

    /// A declaration or an expression, with its semicolon.
    fn simple_statement(&mut self) -> Fallible<Stmt> {
        let pos = self.pos();
        let declares = [";", "using", "namespace", "static_assert", "_Static_assert"]
            .contains(&&*self.peek(0).text);
        if declares || self.starts_declaration(0) || self.at("[") && self.peek(1).is("[") {
            let mut declarations = Vec::new();
            if self.at("[") {
                self.qualifiers(&mut Qualifiers::default(), &mut Specifiers::default())?;
            }
            self.declaration(&mut declarations)?;
            return Ok(Stmt {
                action: Action::Declarations(declarations),
                pos,
            });
        }
        let expression = self.expression()?;
        self.semicolon()?;
        Ok(Stmt {
            action: Action::Expression(expression),
            pos,
        })
    }

    fn control(&mut self, word: &str, pos: Pos) -> Fallible<Action> {
        let looping = |start, test, step, body| {
            Action::Loop(Box::new(Loop {
                start,
                test,
                step,
                body,
                tests_first: word != "do",
            }))
        };
        let after = |start: Option<Stmt>, action| match start {
            Some(start) => Action::Block(vec![start, Stmt { action, pos }], pos),
            None => action,
        };
        Ok(match word {
            "if" => {
                let at_compile_time = self.eat("constexpr");
                let (start, test) = self.test()?;
                let yes = Box::new(self.body()?);
                let no = self
                    .eat("else")
                    .then(|| self.body())
                    .transpose()?
                    .map(Box::new);
                after(
                    start,
                    Action::If {
                        test,
                        yes,
                        no,
                        at_compile_time,
                    },
                )
            }
            "switch" => {
                let (start, value) = self.test()?;
                after(start, Action::Switch(value, Box::new(self.body()?)))
            }
            "while" => match (self.test()?, self.body()?) {
                ((None, test), body) => looping(None, Some(test), None, body),
                ((start, test), body) => {
                    let no = Some(Box::new(Stmt {
                        action: Action::Break,
                        pos,
                    }));
                    let action = after(
                        start,
                        Action::If {
                            test,
                            yes: Box::new(body),
                            no,
                            at_compile_time: false,
                        },
                    );
                    looping(None, None, None, Stmt { action, pos })
                }
            },
            "do" => {
                let body = self.body()?;
                self.expect("while")?;
                let test = self.parenthesized()?;
                self.semicolon()?;
                looping(None, Some(test), None, body)
            }
            _ => {
                self.expect("(")?;
                if self.at_range_variable() {
                    return self.range_loop(pos);
                }
                let start = self.simple_statement()?;
                let test = (!self.at(";")).then(|| self.expression()).transpose()?;
                self.expect(";")?;
                let step = (!self.at(")")).then(|| self.expression()).transpose()?;
                self.expect(")")?;
                looping(Some(start), test, step, self.body()?)
            }
        })
    }

    /// test: `(` (declaration `;`)? expression `)` | `(` specifiers declarator `=` initializer `)`
    fn test(&mut self) -> Fallible<(Option<Stmt>, Node)> {
        if !self.at("(") || !self.starts_declaration(1) {
            return Ok((None, self.parenthesized()?));
        }
        let (pos, mut ty) = (self.take().pos, self.plain_base_type()?);
        let path = self.declared_name(&mut ty)?;
        self.expect("=")?;
        let (initializer, own) = (
            Some(self.initializer()?),
            node(Form::Name(path.clone()), pos),
        );
        let test = if self.eat(";") {
            self.expression()?
        } else {
            own
        };
        self.expect(")")?;
        let variable = Variable::plain(path, ty, initializer);
        Ok((
            Some(Stmt {
                action: Action::Declarations(vec![variable]),
                pos,
            }),
            test,
        ))
    }

    fn declared_name(&mut self, ty: &mut TypeExpr) -> Fallible<Path> {
        let path = self.declarator(ty, &mut Specifiers::default())?;
        let path = path.ok_or_else(|| self.expected(msg!("cc.a-name")))?;
        self.names.declare(path.name(), Role::Value, false);
        Ok(path)
    }

    fn at_range_variable(&self) -> bool {
        let mut marks = (0..)
            .map(|ahead| &*self.peek(ahead).text)
            .filter(|text| [":", ";", "=", ")", ""].contains(text));
        self.starts_declaration(0) && marks.next() == Some(":")
    }

    /// `for (T x : range) body` is
    /// `for (auto&& __range = range, __at = __begin(__range), __stop = __end(__range); __at != __stop; ++__at)`
    /// around `{ T x = *__at; body }`.
    fn range_loop(&mut self, pos: Pos) -> Fallible<Action> {
        let mut ty = self.plain_base_type()?;
        if self.at("[") || self.peek(1).is("[") {
            return Err(self.problems.unsupported_feature(self.pos(), "binding"));
        }
        let path = self.declared_name(&mut ty)?;
        self.expect(":")?;
        let range = self.initializer()?;
        self.expect(")")?;
        let body = self.body()?;

        let name = |name: &str| node(Form::Name(Path::plain(name, pos)), pos);
        let variable = |path, ty, value| Variable::plain(path, ty, Some(value));
        let auto = TypeExpr::new(Base::Auto, pos);
        let bound = |own: &str, function: &str| {
            variable(
                Path::plain(own, pos),
                auto.clone(),
                node(Form::Call(name(function), vec![name("__range")]), pos),
            )
        };
        let forwarded = TypeExpr {
            derived: vec![Derived::Reference { rvalue: true }],
            ..auto.clone()
        };
        let start = vec![
            variable(Path::plain("__range", pos), forwarded, range),
            bound("__at", "__begin"),
            bound("__stop", "__end"),
        ];
        let element = vec![variable(
            path,
            ty,
            node(Form::Prefix("*", name("__at")), pos),
        )];
        Ok(Action::Loop(Box::new(Loop {
            start: Some(Stmt {
                action: Action::Declarations(start),
                pos,
            }),
            test: Some(node(Form::Binary("!=", name("__at"), name("__stop")), pos)),
            step: Some(node(Form::Prefix("++", name("__at")), pos)),
            body: Stmt {
                action: Action::Block(
                    vec![
                        Stmt {
                            action: Action::Declarations(element),
                            pos,
                        },
                        body,
                    ],
                    pos,
                ),
                pos,
            },
            tests_first: true,
        })))
    }
}
