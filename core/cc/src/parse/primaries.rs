//! Primary expressions: literals, names, parentheses, named casts and lambdas.

use super::names::Role;
use super::{Parser, is_identifier};
use crate::ast::*;
use crate::lexer::{Kind, Name};
use crate::literal::{self, BadNumber};
use crate::problems::{Fallible, Pos};
use crate::types::Basic;
use lockstep_protocol::msg;
use std::rc::Rc;

impl Parser<'_> {
    pub(super) fn primary(&mut self) -> Fallible<Node> {
        let token = self.peek(0).clone();
        let pos = token.pos;
        let form = match (token.kind, &*token.text) {
            (Kind::Number, _) => self.number()?,
            (Kind::Character, text) => match literal::bytes(&self.take().text)[..] {
                [byte] => Form::Number(Basic::Char, (byte as i8 as u32).into()),
                _ => return Err(self.problems.syntax(pos, msg!("cc.bad-character", text))),
            },
            (Kind::Text, _) => Form::Text(self.strings()),
            (_, prefix @ ("L" | "u" | "U" | "u8"))
                if matches!(self.peek(1).kind, Kind::Text | Kind::Character) =>
            {
                return Err(self.problems.unsupported(pos, &format!("{prefix}\"…\"")));
            }
            (_, "(") if self.peek(1).is("{") => {
                return Err(self.problems.unsupported(pos, "({ … })"));
            }
            (_, "(") if self.at_mistyped_launch() => {
                return Err(self.problems.syntax(pos, msg!("cc.launch-form")));
            }
            (_, "(") => return self.parenthesized(),
            (_, "[") => self.lambda(pos)?,
            (_, "true" | "false") => Form::Number(Basic::Bool, self.take().is("true").into()),
            (_, "this") => {
                self.take();
                Form::This
            }
            (_, "nullptr") => {
                self.take();
                Form::Number(Basic::Null, 0)
            }
            (_, "static_cast" | "reinterpret_cast" | "const_cast") => self.named_cast()?,
            _ if self.at_construction() => self.construction()?,
            _ if is_identifier(&token) || token.is("::") || token.is("operator") => {
                Form::Name(self.path()?)
            }
            _ => return Err(self.expected(msg!("cc.an-expression"))),
        };
        Ok(node(form, pos))
    }

    /// Whether this is the `()` of `kernel<<1, 1>>()`, which has been read as two shifts.
    fn at_mistyped_launch(&self) -> bool {
        let mut previous_two = self.tokens[..self.next].iter().rev().take(2);
        self.peek(1).is(")") && previous_two.all(|token| token.is(">"))
    }

    fn number(&mut self) -> Fallible<Form> {
        let token = self.take();
        let text = &*token.text;
        let message = match literal::number(text) {
            Ok((basic, bits)) => return Ok(Form::Number(basic, bits)),
            Err(BadNumber::LongDouble) => {
                return Err(self.problems.unsupported(token.pos, "long double"));
            }
            Err(BadNumber::Malformed) => msg!("cc.bad-number", text),
            Err(BadNumber::TooLarge) => msg!("cc.huge-number", text),
        };
        Err(self.problems.syntax(token.pos, message))
    }

    /// Joins any number of string literals that stand side by side.
    pub(super) fn strings(&mut self) -> Vec<u8> {
        let mut bytes = Vec::new();
        while self.peek(0).kind == Kind::Text {
            bytes.append(&mut literal::bytes(&self.take().text));
        }
        bytes
    }

    /// named-cast: keyword `<` type `>` `(` expression `)`
    fn named_cast(&mut self) -> Fallible<Form> {
        self.take();
        self.expect("<")?;
        let ty = self.type_name()?;
        self.expect(">")?;
        Ok(Form::Cast(ty, self.parenthesized()?))
    }

    fn at_construction(&self) -> bool {
        if !self.starts_type(0) {
            return false;
        }
        let after = self.peek(self.look_at_path(0).end.max(1));
        after.is("(") || after.is("{")
    }

    /// construction: type list
    fn construction(&mut self) -> Fallible<Form> {
        // Inside a class, its own name here does not start a constructor's declaration.
        let class = self.class.take();
        let ty = self.plain_base_type();
        self.class = class;
        Ok(Form::Construct(ty?, self.list()?))
    }

    /// lambda: `[` (`&` | `=` | capture),* `]` parameters? function-body
    fn lambda(&mut self, pos: Pos) -> Fallible<Form> {
        self.take();
        self.names.open(None);
        let mut default_capture = None;
        let mut captures = Vec::new();
        while !self.at("]") {
            let mode = if self.eat("&") {
                CaptureMode::ByReference
            } else {
                CaptureMode::ByValue
            };
            if self.eat("=") || mode == CaptureMode::ByReference && !is_identifier(self.peek(0)) {
                default_capture = Some(mode);
            } else {
                captures.push(self.capture(mode, pos)?);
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
        let body_start = self.next;
        let path = Path::plain("operator()", pos);
        let result = TypeExpr::new(Base::Auto, pos);
        let mut function =
            self.function(path, result, Rc::new(parameters), specifiers, template)?;
        self.names.close();
        if !function.is_defined() {
            self.expect("{")?;
        }
        function.constant = true;

        let body = &self.tokens[body_start..self.next];
        let words = body.iter().filter(|token| token.kind == Kind::Word);
        Ok(Form::Lambda(Rc::new(Lambda {
            default_capture,
            captures,
            words: words.map(|token| token.text.clone()).collect(),
            function: Rc::new(function),
        })))
    }

    /// capture: `this` | name (`=` expression)?
    fn capture(&mut self, mode: CaptureMode, pos: Pos) -> Fallible<Capture> {
        if self.eat("this") {
            return Ok(Capture {
                name: "this".into(),
                mode,
                value: node(Form::This, pos),
            });
        }
        let name = self.identifier()?;
        let value = if self.eat("=") {
            self.assignment()?
        } else {
            node(Form::Name(Path::plain(&name, pos)), pos)
        };
        self.names.declare(&name, Role::Value);
        Ok(Capture { name, mode, value })
    }
}

/// Each `auto` parameter makes a lambda a template.
fn invent_template(parameters: &mut Parameters) -> Template {
    let mut invented = Vec::new();
    for Parameter { ty, .. } in &mut parameters.list {
        if matches!(ty.base, Base::Auto) {
            let name: Name = format!("auto:{}", invented.len()).into();
            ty.base = Base::Named(Rc::new(Path::plain(&name, ty.pos)));
            invented.push(TemplateParameter {
                name,
                ty: None,
                default: None,
            });
        }
    }
    if invented.is_empty() {
        return None;
    }
    Some(invented.into())
}
