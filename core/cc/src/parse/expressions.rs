//! Expressions, from the loosest binding to the tightest.

use super::names::Role;
use super::{Parser, is_identifier};
use crate::ast::*;
use crate::lexer::{Kind, Name};
use crate::literal::{self, BadNumber};
use crate::problems::{Fallible, Pos};
use crate::types::Basic;
use lockstep_protocol::msg;
use std::rc::Rc;

const ASSIGNMENTS: [&str; 11] = [
    "=", "+=", "-=", "*=", "/=", "%=", "&=", "|=", "^=", "<<=", ">>=",
];
const PREFIXES: [&str; 8] = ["+", "-", "!", "~", "*", "&", "++", "--"];
const LEVELS: [&[&str]; 10] = [
    &["||"],
    &["&&"],
    &["|"],
    &["^"],
    &["&"],
    &["==", "!="],
    &["<", ">", "<=", ">="],
    &["<<", ">>"],
    &["+", "-"],
    &["*", "/", "%"],
];

impl Parser<'_> {
    /// expression: assignment (`,` assignment)*
    pub(super) fn expression(&mut self) -> Fallible<Node> {
        self.nested(|this| {
            let mut left = this.assignment()?;
            while this.at(",") {
                let pos = this.take().pos;
                this.deepen()?;
                left = node(Form::Binary(",", left, this.assignment()?), pos);
            }
            Ok(left)
        })
    }

    /// Inside brackets, `>` is an operator again.
    pub(super) fn bracketed<T>(&mut self, parse: fn(&mut Self) -> Fallible<T>) -> Fallible<T> {
        let outer = std::mem::take(&mut self.in_angles);
        let parsed = self.nested(parse);
        self.in_angles = outer;
        parsed
    }

    pub(super) fn parenthesized(&mut self) -> Fallible<Node> {
        self.expect("(")?;
        let inner = self.bracketed(Self::expression)?;
        self.expect(")")?;
        Ok(inner)
    }

    /// initializer: assignment | `{` … `}`
    pub(super) fn initializer(&mut self) -> Fallible<Node> {
        if self.at("{") {
            self.list()
        } else {
            self.assignment()
        }
    }

    /// list: `(` initializer,* `)` | `{` (designator* `=`)? initializer,* `}`
    pub(super) fn list(&mut self) -> Fallible<Node> {
        let (pos, braces) = (self.pos(), self.eat("{"));
        if !braces {
            self.expect("(")?;
        }
        let (close, mut items) = (if braces { "}" } else { ")" }, Vec::new());
        while !self.at(close) || !braces && self.previous().is(",") {
            let designators = if braces {
                self.designators()?
            } else {
                Vec::new()
            };
            items.push(Item {
                designators,
                value: self.bracketed(Self::initializer)?,
            });
            if !self.eat(",") {
                break;
            }
        }
        self.expect(close)?;
        Ok(node(Form::List { items, braces }, pos))
    }

    fn designators(&mut self) -> Fallible<Vec<Designator>> {
        let mut designators = Vec::new();
        loop {
            let lambda = self.at("[") && ["]", "&", "="].contains(&&*self.peek(1).text);
            if self.eat(".") {
                designators.push(Designator::Member(self.identifier()?));
            } else if !lambda && self.eat("[") {
                designators.push(Designator::Element(self.bracketed(Self::conditional)?));
                self.expect("]")?;
            } else if designators.is_empty() {
                return Ok(designators);
            } else {
                return self.expect("=").map(|()| designators);
            }
        }
    }

    fn arguments(&mut self) -> Fallible<Vec<Node>> {
        Ok(match &self.list()?.form {
            Form::List { items, .. } => items.iter().map(|item| item.value.clone()).collect(),
            _ => Vec::new(),
        })
    }

    /// The next operator, and how many tokens it is made of.
    fn operator(&self) -> (&str, usize) {
        let (first, second) = (self.peek(0), self.peek(1));
        match (&*first.text, &*second.text) {
            (">", _) if self.in_angles => ("", 0),
            (">", ">") if self.peek(2).is(">") => ("", 0),
            (">", ">") if !second.spaced => (">>", 2),
            (">", ">=") if !second.spaced => (">>=", 2),
            (text, _) => (text, 1),
        }
    }

    /// assignment: conditional (assignment-operator initializer)?
    pub(super) fn assignment(&mut self) -> Fallible<Node> {
        let left = self.conditional()?;
        let ((found, length), pos) = (self.operator(), self.pos());
        let Some(symbol) = ASSIGNMENTS.into_iter().find(|symbol| *symbol == found) else {
            return Ok(left);
        };
        self.next += length;
        Ok(node(
            Form::Binary(symbol, left, self.nested(Self::initializer)?),
            pos,
        ))
    }

    /// conditional: binary (`?` expression `:` assignment)?
    pub(super) fn conditional(&mut self) -> Fallible<Node> {
        let test = self.nested(|this| this.binary(0))?;
        let pos = self.pos();
        if !self.eat("?") {
            return Ok(test);
        }
        let yes = self.bracketed(Self::expression)?;
        self.expect(":")?;
        Ok(node(
            Form::Conditional(test, yes, self.nested(Self::assignment)?),
            pos,
        ))
    }

    /// binary: unary (operator unary)*, by the precedence of [`LEVELS`]
    fn binary(&mut self, loosest: usize) -> Fallible<Node> {
        let mut left = self.nested(Self::unary)?;
        loop {
            let ((found, length), pos) = (self.operator(), self.pos());
            let known = |(level, symbols): (usize, &&[&'static str])| {
                Some((level, *symbols.iter().find(|symbol| **symbol == found)?))
            };
            let Some((level, symbol)) = LEVELS.iter().enumerate().skip(loosest).find_map(known)
            else {
                return Ok(left);
            };
            self.next += length;
            self.deepen()?;
            left = node(
                Form::Binary(symbol, left, self.nested(|this| this.binary(level + 1))?),
                pos,
            );
        }
    }

    /// unary: prefix unary | `(` type `)` unary | `sizeof` … | `new` … | `delete` … | postfix
    fn unary(&mut self) -> Fallible<Node> {
        let first = self.next;
        let pos = self.pos();
        let word = self.peek(0).text.clone();
        let form = match &*word {
            "(" if self.starts_cast() => {
                let ty = self.parenthesized_type()?;
                if self.at("{") {
                    let literal = node(Form::Construct(ty, self.list()?), pos);
                    return self.postfix(literal, first);
                }
                Form::Cast(ty, self.nested(Self::unary)?)
            }
            "sizeof" => Form::SizeOf(self.measured_type()?),
            "alignof" | "_Alignof" | "__alignof__" => Form::AlignOf(self.measured_type()?),
            "new" => self.allocation()?,
            "delete" => {
                self.take();
                let array = self.eat("[") && self.eat("]");
                let pointer = self.nested(Self::unary)?;
                Form::Delete { pointer, array }
            }
            _ => {
                let Some(symbol) = PREFIXES.into_iter().find(|symbol| self.eat(symbol)) else {
                    let primary = self.primary()?;
                    return self.postfix(primary, first);
                };
                Form::Prefix(symbol, self.nested(Self::unary)?)
            }
        };
        self.keep_span(pos, first);
        Ok(node(form, pos))
    }

    /// (`sizeof` | `alignof`) (`(` type `)` | unary)
    fn measured_type(&mut self) -> Fallible<TypeExpr> {
        let pos = self.take().pos;
        if self.at("(") && self.starts_cast() {
            return self.parenthesized_type();
        }
        let operand = self.nested(Self::unary)?;
        Ok(TypeExpr::new(Base::Of(operand), pos))
    }

    /// At a `(`. An unknown name before `*)` can only be a type.
    fn starts_cast(&self) -> bool {
        let (role, end) = self.look_at_path(1);
        let stars = (end..)
            .take_while(|&ahead| self.peek(ahead).is("*"))
            .count();
        let unknown = role.is_none() && stars > 0 && self.peek(end + stars).is(")");
        unknown
            || self.starts_type(1) && self.starts_declaration(1) && !self.at_dereferencing_cast()
    }

    /// `(float(*p) + 1)`, as against `(float(*)[4])`.
    fn at_dereferencing_cast(&self) -> bool {
        self.peek(2).is("(") && self.peek(3).is("*") && is_identifier(self.peek(4))
    }

    fn parenthesized_type(&mut self) -> Fallible<TypeExpr> {
        self.take();
        let ty = self.bracketed(Self::type_name)?;
        self.expect(")").map(|()| ty)
    }

    /// `new` specifiers pointers (`[` expression `]`)* list?
    fn allocation(&mut self) -> Fallible<Form> {
        self.take();
        if self.at("(") {
            return Err(self
                .problems
                .unsupported_feature(self.pos(), "placement-new"));
        }
        let mut ty = self.plain_base_type()?;
        self.pointers(&mut ty, &mut Specifiers::default())?;
        let (outer, mut count) = (ty.derived.len(), None);
        while self.eat("[") {
            self.deepen()?;
            let length = self.bracketed(Self::expression)?;
            self.expect("]")?;
            match count {
                None => count = Some(length),
                Some(_) => ty.derived.insert(outer, Derived::Array(Some(length))),
            }
        }
        let initializer = (self.at("(") || self.at("{"))
            .then(|| self.list())
            .transpose()?;
        Ok(Form::New {
            ty,
            count,
            initializer,
        })
    }

    /// postfix: primary (subscript | arguments | chevrons arguments | (`.` | `->`) name | `++` | `--`)*
    ///
    /// The primary has been read as `left`, from token `first` on.
    fn postfix(&mut self, mut left: Node, first: usize) -> Fallible<Node> {
        loop {
            let pos = left.pos;
            let form = match (&*self.peek(0).text, &*self.peek(1).text) {
                ("[", _) => {
                    self.take();
                    let index = self.bracketed(Self::expression)?;
                    self.expect("]")?;
                    Form::Subscript(left, index)
                }
                ("(", _) => Form::Call(left, self.arguments()?),
                ("<<", "<") | ("<", "<") => Form::Launch(left, self.chevrons()?, self.arguments()?),
                ("." | "->", _) => {
                    let arrow = self.take().is("->");
                    let member = self.member_name()?;
                    Form::Member {
                        object: left,
                        member,
                        arrow,
                    }
                }
                ("++" | "--", _) => {
                    let symbol = if self.take().is("++") { "++" } else { "--" };
                    Form::Postfix(symbol, left)
                }
                _ => return Ok(left),
            };
            // The memory that `count[i]++` reads and writes is `count[i]`.
            if !matches!(form, Form::Postfix(..)) {
                self.keep_span(pos, first);
            }
            self.deepen()?;
            left = node(form, pos);
        }
    }

    fn chevrons(&mut self) -> Fallible<Vec<Node>> {
        while self.eat("<<") || self.eat("<") {}
        let mut sizes = vec![self.bracketed(Self::initializer)?];
        while self.eat(",") {
            sizes.push(self.bracketed(Self::initializer)?);
        }
        if !(0..3).all(|ahead| self.peek(ahead).is(">")) || !self.peek(3).is("(") {
            return Err(self.problems.syntax(self.pos(), msg!("cc.launch-form")));
        }
        self.next += 3;
        Ok(sizes)
    }

    fn primary(&mut self) -> Fallible<Node> {
        let token = self.peek(0).clone();
        let pos = token.pos;
        let form = match (token.kind, &*token.text) {
            (Kind::Number, _) => self.number()?,
            (Kind::Character, text) => match literal::bytes(&self.take().text)[..] {
                [byte] => Form::Number(Basic::Char, (byte as i8 as u32).into()),
                _ => return Err(self.problems.syntax(pos, msg!("cc.bad-character", text))),
            },
            (Kind::Text, _) => {
                let mut bytes = Vec::new();
                while self.peek(0).kind == Kind::Text {
                    bytes.append(&mut literal::bytes(&self.take().text));
                }
                Form::Text(bytes)
            }
            (_, "L" | "u" | "U" | "u8")
                if matches!(self.peek(1).kind, Kind::Text | Kind::Character) =>
            {
                return Err(self
                    .problems
                    .unsupported(pos, &[&token.text, "\"…\""].concat()));
            }
            (_, "(") if self.peek(1).is("{") => {
                return Err(self.problems.unsupported(pos, "({ … })"));
            }
            (_, "(")
                if self.peek(1).is(")")
                    && self.tokens[..self.next]
                        .iter()
                        .rev()
                        .take(2)
                        .all(|token| token.is(">")) =>
            {
                return Err(self.problems.syntax(pos, msg!("cc.launch-form")));
            }
            (_, "(") => return self.parenthesized(),
            (_, "[") => self.lambda(pos)?,
            (_, "true" | "false") => Form::Number(Basic::Bool, self.take().is("true").into()),
            (_, "nullptr" | "this") if self.take().is("this") => Form::This,
            (_, "nullptr") => Form::Number(Basic::Null, 0),
            (_, "static_cast" | "reinterpret_cast" | "const_cast") => {
                self.take();
                self.expect("<")?;
                let ty = self.type_name()?;
                self.expect(">")?;
                Form::Cast(ty, self.parenthesized()?)
            }
            _ if self.starts_type(0)
                && ["(", "{"].contains(&&*self.peek(self.look_at_path(0).1.max(1)).text) =>
            {
                // Inside a class, its own name here does not start a constructor's declaration.
                let class = self.class.take();
                let ty = self.plain_base_type();
                self.class = class;
                Form::Construct(ty?, self.list()?)
            }
            _ if is_identifier(&token) || token.is("::") || token.is("operator") => {
                Form::Name(self.path()?)
            }
            _ => return Err(self.expected(msg!("cc.an-expression"))),
        };
        Ok(node(form, pos))
    }

    fn number(&mut self) -> Fallible<Form> {
        let token = self.take();
        let text = &*token.text;
        literal::number(text)
            .map(|(basic, bits)| Form::Number(basic, bits))
            .map_err(|bad| match bad {
                BadNumber::Malformed => {
                    self.problems.syntax(token.pos, msg!("cc.bad-number", text))
                }
                BadNumber::TooLarge => self
                    .problems
                    .syntax(token.pos, msg!("cc.huge-number", text)),
                BadNumber::LongDouble => self.problems.unsupported(token.pos, "long double"),
            })
    }

    /// lambda: `[` (`&` | `=` | `&`? name (`=` expression)? | `this`),* `]` parameters? function-body
    fn lambda(&mut self, pos: Pos) -> Fallible<Form> {
        self.take();
        self.names.open(None);
        let (mut by_default, mut captures) = (None, Vec::new());
        while !self.at("]") {
            let by_reference = self.eat("&");
            if self.eat("=") || by_reference && !is_identifier(self.peek(0)) {
                by_default = Some(by_reference);
            } else if self.eat("this") {
                captures.push(Capture {
                    name: "this".into(),
                    by_reference,
                    value: node(Form::This, pos),
                });
            } else {
                let name = self.identifier()?;
                let value = if self.eat("=") {
                    self.assignment()?
                } else {
                    node(Form::Name(Path::plain(&name, pos)), pos)
                };
                self.names.declare(&name, Role::Value, false);
                captures.push(Capture {
                    name,
                    by_reference,
                    value,
                });
            }
            if !self.eat(",") {
                break;
            }
        }
        self.expect("]")?;
        let mut specifiers = Specifiers::default();
        self.qualifiers(&mut Qualifiers::default(), &mut specifiers)?;
        let mut parameters = if self.at("(") {
            self.parameters()?
        } else {
            Parameters::default()
        };
        let template = invent_template(&mut parameters);
        let (start, path) = (self.next, Path::plain("operator()", pos));
        let mut function = self.function(
            path,
            TypeExpr::new(Base::Auto, pos),
            Rc::new(parameters),
            specifiers,
            template,
        )?;
        self.names.close();
        if !matches!(function.body, Body::Defined(_)) {
            self.expect("{")?;
        }
        function.constant = true;
        let words = self.tokens[start..self.next]
            .iter()
            .filter(|token| token.kind == Kind::Word);
        let words = words.fold(
            Default::default(),
            |mut words: std::collections::BTreeSet<Name>, token| {
                words.insert(token.text.clone());
                words
            },
        );
        Ok(Form::Lambda(Rc::new(Lambda {
            by_reference: by_default,
            captures,
            words,
            function: Rc::new(function),
        })))
    }
}

/// Each `auto` parameter makes a lambda a template.
fn invent_template(parameters: &mut Parameters) -> Template {
    let mut invented = Vec::new();
    for parameter in parameters
        .list
        .iter_mut()
        .filter(|parameter| matches!(parameter.ty.base, Base::Auto))
    {
        let name: Name = format!("auto:{}", invented.len()).into();
        parameter.ty.base = Base::Named(Rc::new(Path::plain(&name, parameter.ty.pos)));
        invented.push(TemplateParameter {
            name,
            ty: None,
            default: None,
        });
    }
    (!invented.is_empty()).then(|| invented.into())
}
