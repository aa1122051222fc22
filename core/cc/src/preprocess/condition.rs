//! The expression of an `#if`.

use super::macros::Macros;
use crate::arithmetic;
use crate::ast::{Expr, Form};
use crate::ir::{Binary, Scalar};
use crate::lexer::{Kind, Token};
use crate::parse;
use crate::problems::{Fallible, Pos, Problems};
use lockstep_protocol::msg;

pub fn holds(
    line: &[Token],
    pos: Pos,
    macros: &mut Macros,
    problems: &mut Problems,
) -> Fallible<bool> {
    let mut tokens = Vec::new();
    macros.expand(answer_defined(line, pos, macros), &mut tokens, problems)?;
    // Any word that is left after expansion counts as 0, except `true`.
    for token in tokens.iter_mut().filter(|token| token.kind == Kind::Word) {
        *token = truth(token.is("true"), pos);
    }
    let expression = parse::lone_expression(tokens, pos, problems)?;
    is_true(&expression).ok_or_else(|| problems.syntax(pos, msg!("cc.not-constant")))
}

fn truth(holds: bool, pos: Pos) -> Token {
    Token::new(Kind::Number, if holds { "1" } else { "0" }, pos)
}

/// Replaces `defined X` and `defined(X)`. This must be done before `X` could be expanded.
fn answer_defined(mut line: &[Token], pos: Pos, macros: &Macros) -> Vec<Token> {
    let mut answered = Vec::new();
    while let [first, rest @ ..] = line {
        if !first.is("defined") || rest.is_empty() {
            answered.push(first.clone());
            line = rest;
            continue;
        }
        let (name, after) = match rest {
            [open, name, close, after @ ..] if open.is("(") && close.is(")") => (name, after),
            _ => (&rest[0], &rest[1..]),
        };
        answered.push(truth(macros.defined.contains_key(&name.text), pos));
        line = after;
    }
    answered
}

/// In an `#if`, every integer has 64 bits.
#[derive(Clone, Copy)]
struct Integer {
    bits: u64,
    is_unsigned: bool,
}

impl From<bool> for Integer {
    fn from(holds: bool) -> Self {
        Self {
            bits: holds.into(),
            is_unsigned: false,
        }
    }
}

fn is_true(expression: &Expr) -> Option<bool> {
    Some(value(expression)?.bits != 0)
}

fn value(expression: &Expr) -> Option<Integer> {
    Some(match &expression.form {
        Form::Number(basic, bits) if !basic.scalar().is_float() => Integer {
            bits: arithmetic::converted(basic.scalar(), Scalar::I64, *bits),
            is_unsigned: !basic.scalar().is_signed(),
        },
        Form::Prefix("!", operand) => (!is_true(operand)?).into(),
        Form::Prefix(symbol, operand) => {
            let operand = value(operand)?;
            let bits = match *symbol {
                "+" => operand.bits,
                "-" => operand.bits.wrapping_neg(),
                "~" => !operand.bits,
                _ => return None,
            };
            Integer { bits, ..operand }
        }
        Form::Binary("&&", left, right) => (is_true(left)? && is_true(right)?).into(),
        Form::Binary("||", left, right) => (is_true(left)? || is_true(right)?).into(),
        Form::Binary(symbol, left, right) => binary(symbol, value(left)?, value(right)?)?,
        Form::Conditional { test, yes, .. } if is_true(test)? => value(yes.as_ref()?)?,
        Form::Conditional { no, .. } => value(no)?,
        _ => return None,
    })
}

fn binary(symbol: &str, left: Integer, right: Integer) -> Option<Integer> {
    let (operation, swapped) = Binary::from_symbol(symbol)?;
    let is_unsigned = left.is_unsigned || right.is_unsigned && !operation.shifts();
    let scalar = if is_unsigned {
        Scalar::U64
    } else {
        Scalar::I64
    };
    let (a, b) = if swapped {
        (right, left)
    } else {
        (left, right)
    };
    Some(Integer {
        bits: arithmetic::checked(operation, scalar, a.bits, b.bits)?,
        is_unsigned: is_unsigned && !operation.compares(),
    })
}
