//! Lambdas.

use super::Parser;
use super::scopes::{Entry, Role, ScopeKind};
use crate::ast::*;
use crate::problems::{Fallible, Pos};
use lockstep_protocol::{Msg, msg};
use std::rc::Rc;

impl Parser<'_> {
    /// lambda: `[` (`&` | `=` | capture),* `]` parameters? specifiers code
    pub(super) fn lambda(&mut self) -> Fallible<Form> {
        let pos = self.take().pos;
        let mut default_capture = None;
        let mut captures = Vec::new();
        let mut initialized = Vec::new();
        while !self.at("]") {
            let mark = self.mentions.mark();
            if self.eat("=") {
                default_capture = Some(CaptureMode::ByValue);
            } else if matches!(self.symbol(1), "," | "]") && self.eat("&") {
                default_capture = Some(CaptureMode::ByReference);
            } else {
                let capture = self.bracketed(Self::capture)?;
                if capture.value.is_some() {
                    initialized.push((capture.name.clone(), self.entry_since(mark, Role::Value)));
                }
                captures.push(capture);
            }
            if !self.eat(",") {
                break;
            }
        }
        self.expect("]")?;

        let outer = self.context.clone();
        self.open_scope(ScopeKind::Block);
        self.context.in_lambda = true;
        let scope = self.context.scope;
        for (name, entry) in initialized {
            self.declare(&name, entry);
        }
        let mark = self.mentions.mark();
        let function = self.call_operator(pos)?;
        self.context = outer;
        Ok(Form::Lambda(Rc::new(Lambda {
            default_capture,
            captures,
            free_names: self.mentions.free_names(mark, scope),
            function,
        })))
    }

    /// capture: `*`? `this` | `&`? name (`...` | initializer)?
    fn capture(&mut self) -> Fallible<Capture> {
        let is_object = self.symbol(1) == "this" && self.eat("*");
        let mode = if self.eat("&") || self.at("this") && !is_object {
            CaptureMode::ByReference
        } else {
            CaptureMode::ByValue
        };
        let pos = self.pos();
        let name = if self.at("this") {
            self.take().text.clone()
        } else {
            self.identifier()?
        };
        let value = self.captured_value()?;
        if value.is_none() {
            self.note_use(&name);
            let entry = self.find_plain(&name).unwrap_or(Entry::new(Role::Value));
            if !self.eat("...") {
                self.mention(&name, entry);
            }
        }
        Ok(Capture {
            name,
            mode,
            value,
            pos,
        })
    }

    /// `x(value)` and `x{value}` both mean `x = value`.
    fn captured_value(&mut self) -> Fallible<Option<Node>> {
        if !self.at_any(&["(", "{"]) {
            return self.after("=", Self::initializer);
        }
        match &self.arguments()?[..] {
            [value] => Ok(Some(value.clone())),
            _ => Err(self.expected(msg!("cc.an-expression"))),
        }
    }

    fn call_operator(&mut self, pos: Pos) -> Fallible<Rc<Function>> {
        if self.at("<") {
            return Err(self.unsupported_code("[]<…>"));
        }
        let mut specifiers = Specifiers::default();
        self.qualifiers(&mut Qualifiers::default(), &mut specifiers)?;
        let mut parameters = Parameters::default();
        let mut invented = Vec::new();
        if self.at("(") {
            parameters = self.parameters(Some(&mut invented))?;
        }
        self.qualifiers(&mut Qualifiers::default(), &mut specifiers)?;
        self.after_parameters(&mut parameters, &mut specifiers)?;
        parameters.qualifiers.constant = !std::mem::take(&mut specifiers.mutable);
        if !self.at("{") {
            return Err(self.expected(Msg::plain("{")));
        }
        let mut templates = Templates::new();
        if !invented.is_empty() {
            templates.push(invented.into());
        }
        Ok(Rc::new(Function {
            path: Path::plain("operator()", pos),
            result: TypeExpr::new(Base::Auto, pos),
            parameters: Rc::new(parameters),
            specifiers,
            templates,
            body: self.immediate_body(self.context.scope)?,
        }))
    }
}
