//! Numbers, characters and strings as expressions.

use super::Parser;
use super::paths::literal_operator;
use crate::ast::*;
use crate::lexer::Kind;
use crate::literal::{self, BadNumber, Number};
use crate::problems::Fallible;
use crate::types::Basic;
use lockstep_protocol::msg;

/// The longest character constant, whose bytes fill an `int`.
const MAX_CHARACTERS: usize = 4;

fn number_form(number: Number) -> Form {
    match number {
        Number::Bits(basic, bits) => Form::Number(basic, bits),
        Number::Extended(digits) => Form::Extended(digits.into()),
    }
}

impl Parser<'_> {
    pub(super) fn literal(&mut self) -> Fallible<Form> {
        match self.peek(0).kind {
            Kind::Number => self.number(),
            Kind::Character => self.character(),
            Kind::Text => Ok(self.text()),
            _ => Err(self.expected(msg!("cc.an-expression"))),
        }
    }

    pub(super) fn keyword_literal(&mut self) -> Form {
        let truth = if self.is_cpp() {
            Basic::Bool
        } else {
            Basic::Int
        };
        match &*self.take().text {
            "true" => Form::Number(truth, 1),
            "false" => Form::Number(truth, 0),
            "nullptr" => Form::Number(Basic::Null, 0),
            _ => Form::Number(Basic::Long, 0),
        }
    }

    fn number(&mut self) -> Fallible<Form> {
        let token = self.take();
        let text = &*token.text;
        let message = match literal::number(text) {
            Ok(number) => return Ok(number_form(number)),
            Err(BadNumber::TooLarge) => msg!("cc.huge-number", text),
            Err(BadNumber::Malformed) => msg!("cc.bad-number", text),
        };
        if let Some((number, suffix)) = literal::suffixed_number(text) {
            let operator = literal_operator(suffix);
            if self.is_cpp() && (suffix.starts_with('_') || self.find_plain(&operator).is_some()) {
                let operand = node(number_form(number), token.pos);
                return Ok(Form::Suffixed(operand, operator));
            }
        }
        Err(self.problems.syntax(token.pos, message))
    }

    /// As in gcc, several characters are the bytes of an `int`, with the last one lowest.
    fn character(&mut self) -> Fallible<Form> {
        let token = self.take();
        let text = &*token.text;
        match &literal::bytes(text)[..] {
            [byte] => Ok(Form::Number(Basic::Char, (*byte as i8 as u32).into())),
            bytes if (2..=MAX_CHARACTERS).contains(&bytes.len()) => {
                let message = msg!("cc.several-characters", text);
                self.problems.warn("hidden-text", token.pos, message);
                let append = |bits: u64, byte: &u8| bits << 8 | u64::from(*byte);
                Ok(Form::Number(Basic::Int, bytes.iter().fold(0, append)))
            }
            _ => Err(self
                .problems
                .syntax(token.pos, msg!("cc.bad-character", text))),
        }
    }

    fn text(&mut self) -> Form {
        let pos = self.pos();
        let text = Form::Text(self.strings());
        if !self.is_cpp() || !self.at_identifier() || self.peek(0).spaced {
            return text;
        }
        let suffix = &self.peek(0).text;
        let operator = literal_operator(suffix);
        if !suffix.starts_with('_') && self.find_plain(&operator).is_none() {
            return text;
        }
        self.take();
        Form::Suffixed(node(text, pos), operator)
    }

    /// Joins any number of string literals that stand side by side.
    pub(super) fn strings(&mut self) -> Vec<u8> {
        let mut bytes = Vec::new();
        while self.peek(0).kind == Kind::Text {
            bytes.append(&mut literal::bytes(&self.take().text));
        }
        bytes
    }
}
