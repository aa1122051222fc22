//! The operands of infix operators: prefixes, casts, `new`, and postfixes.

use super::Parser;
use super::mentions::Mark;
use crate::ast::*;
use crate::problems::Fallible;
use lockstep_protocol::msg;

/// Where a postfix expression began.
#[derive(Clone, Copy)]
struct Beginning {
    token: usize,
    mark: Mark,
}

impl Parser<'_> {
    /// unary: prefix unary | `(` type `)` unary | `sizeof` … | `new` … | `delete` … | postfix
    pub(super) fn unary(&mut self) -> Fallible<Node> {
        let beginning = Beginning {
            token: self.next,
            mark: self.mentions.mark(),
        };
        let pos = self.pos();
        let form = match self.symbol(0) {
            symbol @ ("+" | "-" | "!" | "~" | "*" | "&" | "++" | "--") => {
                self.take();
                self.nested(Self::unary)
                    .map(|operand| Form::Prefix(symbol, operand))
            }
            "(" if self.at_parenthesized_type() && !self.at_compound_literal() => self.cast(),
            "sizeof" | "alignof" | "noexcept" => self.query(),
            "new" | "delete" => self.allocation(),
            "::" if matches!(self.symbol(1), "new" | "delete") => self.allocation(),
            _ => {
                let primary = self.primary()?;
                return self.postfix(primary, beginning);
            }
        }?;
        self.keep_span(pos, beginning.token);
        Ok(self.operation(form, pos, beginning.mark))
    }

    /// Whether a brace follows the parenthesized type that comes next.
    fn at_compound_literal(&self) -> bool {
        let end = self.stream.past_bracket(self.next);
        end.is_some_and(|end| self.stream.is(end, "{"))
    }

    fn cast(&mut self) -> Fallible<Form> {
        let ty = self.parenthesized_type()?;
        Ok(Form::Cast(CastKind::C, ty, self.nested(Self::unary)?))
    }

    /// (`sizeof` | `alignof`) (`(` type `)` | unary) | `sizeof` `...` `(` name `)`
    /// | `noexcept` `(` expression `)`
    fn query(&mut self) -> Fallible<Form> {
        let keyword = self.symbol(0);
        let pos = self.take().pos;
        if keyword == "noexcept" {
            return self.unevaluated(Self::parenthesized).map(Form::Noexcept);
        }
        if keyword == "sizeof" && self.eat("...") {
            self.expect("(")?;
            let pack = self.identifier()?;
            self.expect(")")?;
            self.mentions.note_dependence();
            return Ok(Form::PackSize(pack));
        }
        let ty = if self.at_parenthesized_type() && !self.at_compound_literal() {
            self.parenthesized_type()?
        } else {
            let operand = self.unevaluated(|this| this.nested(Self::unary))?;
            TypeExpr::new(Base::TypeOf(operand), pos)
        };
        Ok(match keyword {
            "sizeof" => Form::SizeOf(ty),
            _ => Form::AlignOf(ty),
        })
    }

    /// `::`? (`new` arguments? new-type list? | `delete` (`[` `]`)? unary)
    fn allocation(&mut self) -> Fallible<Form> {
        let is_global = self.eat("::");
        if self.take().is("delete") {
            let array = self.eat("[");
            if array {
                self.expect("]")?;
            }
            let pointer = self.nested(Self::unary)?;
            return Ok(Form::Delete { pointer, array });
        }
        let mut placement = Vec::new();
        if self.at("(") && !self.at_parenthesized_type() {
            placement = self.arguments()?;
        }
        let mut ty = self.allocated_type()?;
        let mut count = None;
        if let Some(Derived::Array(Some(length))) = ty.derived.last() {
            count = Some(length.clone());
            ty.derived.pop();
        }
        let mut initializer = None;
        if self.at_any(&["(", "{"]) {
            initializer = Some(self.list()?);
        }
        Ok(Form::New(Box::new(New {
            placement,
            ty,
            count,
            initializer,
            is_global,
        })))
    }

    /// new-type: `(` type `)` | specifiers pointers (`[` expression `]`)*
    fn allocated_type(&mut self) -> Fallible<TypeExpr> {
        if self.at("(") {
            return self.parenthesized_type();
        }
        let mut ty = self.conversion_type()?;
        let outer = ty.derived.len();
        while self.eat("[") {
            self.deepen()?;
            let length = self.bracketed(Self::expression)?;
            self.expect("]")?;
            ty.derived.insert(outer, Derived::Array(Some(length)));
        }
        Ok(ty)
    }

    /// postfix: primary (subscript | arguments | chevrons arguments | (`.` | `->`) name | `++` |
    /// `--`)*
    fn postfix(&mut self, mut left: Node, beginning: Beginning) -> Fallible<Node> {
        loop {
            let pos = left.pos;
            let form = match (self.symbol(0), self.symbol(1)) {
                ("[", _) => self.subscript(left),
                ("(", _) => self.call(left, beginning.mark),
                ("<<" | "<", "<") => self.launch(left),
                ("." | "->", next) if next != "*" => self.member_access(left),
                (symbol @ ("++" | "--"), _) => {
                    self.take();
                    Ok(Form::Postfix(symbol, left))
                }
                _ => return Ok(left),
            }?;
            // The memory that `count[i]++` reads and writes is `count[i]`.
            if !matches!(form, Form::Postfix(..)) {
                self.keep_span(pos, beginning.token);
            }
            self.deepen()?;
            left = node(form, pos);
        }
    }

    fn subscript(&mut self, array: Node) -> Fallible<Form> {
        self.take();
        let index = if self.at("{") {
            self.bracketed(Self::initializer)?
        } else {
            self.bracketed(Self::expression)?
        };
        self.expect("]")?;
        Ok(Form::Subscript(array, index))
    }

    fn call(&mut self, callee: Node, mark: Mark) -> Fallible<Form> {
        let arguments = self.arguments()?;
        Ok(Form::Call {
            callee,
            arguments,
            is_dependent: self.mentions.is_dependent_since(mark),
        })
    }

    fn member_access(&mut self, mut object: Node) -> Fallible<Form> {
        let arrow = self.take().is("->");
        let member = self.member_name()?;
        if &**member.name() != CONVERSION {
            return Ok(Form::Member {
                object,
                member,
                arrow,
            });
        }
        if arrow {
            object = node(Form::Prefix("*", object), member.pos);
        }
        self.conversion_call(object)
    }

    /// Reads what follows `operator` in `object.operator T()`.
    pub(super) fn conversion_call(&mut self, object: Node) -> Fallible<Form> {
        let ty = self.conversion_type()?;
        self.expect("(")?;
        self.expect(")")?;
        Ok(Form::Cast(CastKind::Static, ty, object))
    }

    /// launch: `<<<` initializer,+ `>>>` arguments
    fn launch(&mut self, kernel: Node) -> Fallible<Form> {
        while self.eat("<<") || self.eat("<") {}
        let mut sizes = vec![self.bracketed(Self::initializer)?];
        while self.eat(",") {
            sizes.push(self.bracketed(Self::initializer)?);
        }
        if !(0..3).all(|ahead| self.symbol(ahead) == ">") || self.symbol(3) != "(" {
            return Err(self.problems.syntax(self.pos(), msg!("cc.launch-form")));
        }
        self.next += 3;
        Ok(Form::Launch {
            kernel,
            sizes,
            arguments: self.arguments()?,
        })
    }
}
