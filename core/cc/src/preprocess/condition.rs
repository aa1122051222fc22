//! The expression of an `#if`.

use super::Preprocessor;
use crate::arithmetic;
use crate::ast::{Expr, Form};
use crate::ir::{Binary, Scalar};
use crate::lexer::{Kind, Token};
use crate::library::among;
use crate::parse;
use crate::problems::{Fallible, Pos};
use lockstep_protocol::msg;

/// What `#if` can ask, besides `defined`.
const QUERIES: &str =
    "__has_include __has_cpp_attribute __has_c_attribute __has_attribute __has_builtin";
/// The standard attributes, with the version of each that g++ 12 reports.
const STANDARD_ATTRIBUTES: [(&str, &str); 7] = [
    ("noreturn", "200809"),
    ("deprecated", "201309"),
    ("fallthrough", "201603"),
    ("maybe_unused", "201603"),
    ("likely", "201803"),
    ("unlikely", "201803"),
    ("nodiscard", "201907"),
];
const GNU_ATTRIBUTES: &str = "aligned packed always_inline noinline unused used const pure hot \
    cold format nonnull malloc flatten visibility warn_unused_result";
const BUILTINS: &str = "__builtin_offsetof __builtin_addressof __builtin_expect";

impl Preprocessor<'_> {
    /// Tests the condition of the directive `name`.
    pub(super) fn holds(&mut self, name: &Token, rest: &[Token]) -> Fallible<bool> {
        let pos = name.pos;
        if let ("ifdef" | "ifndef", Some(word)) = (&*name.text, rest.first()) {
            return Ok(self.is_defined(word) == name.is("ifdef"));
        }
        // Queries are answered before their operands could be expanded, and macros may bring more.
        let answered = self.answer_queries(rest, pos)?;
        let mut expanded = Vec::new();
        self.macros.expand(answered, &mut expanded, self.problems)?;
        let mut tokens = self.answer_queries(&expanded, pos)?;
        // Any word that is left counts as 0, except `true`.
        for token in tokens.iter_mut().filter(|token| token.kind == Kind::Word) {
            *token = match parse::alternative_operator(&token.text) {
                Some(symbol) => Token::new(Kind::Punctuation, symbol, pos),
                None => Token::new(Kind::Number, truth(token.is("true")), pos),
            };
        }
        let expression = parse::lone_expression(tokens, pos, self.problems)?;
        is_true(&expression).ok_or_else(|| self.problems.syntax(pos, msg!("cc.not-constant")))
    }

    fn is_defined(&self, word: &Token) -> bool {
        self.macros.defined.contains_key(&word.text)
            || among(QUERIES, &word.text)
            || among("__LINE__ __FILE__ __COUNTER__ _Pragma", &word.text)
    }

    /// Replaces `defined X`, `defined(X)`, `__has_include(X)` and their like.
    fn answer_queries(&mut self, mut line: &[Token], pos: Pos) -> Fallible<Vec<Token>> {
        let mut answered = Vec::new();
        while let [first, rest @ ..] = line {
            let is_query = first.is("defined") || among(QUERIES, &first.text);
            if !is_query || rest.is_empty() {
                answered.push(first.clone());
                line = rest;
                continue;
            }
            let (operand, after) = match rest.iter().position(|token| token.is(")")) {
                Some(close) if rest[0].is("(") => (&rest[1..close], &rest[close + 1..]),
                _ => rest.split_at(1),
            };
            let answer = self.answer(&first.text, operand, pos)?;
            answered.push(Token::new(Kind::Number, answer, pos));
            line = after;
        }
        Ok(answered)
    }

    fn answer(&mut self, query: &str, operand: &[Token], pos: Pos) -> Fallible<&'static str> {
        let Some(word) = operand.last() else {
            return Err(self.problems.syntax(pos, msg!("cc.not-constant")));
        };
        Ok(match query {
            "defined" => truth(self.is_defined(word)),
            "__has_include" => {
                let name = self.included_name(operand, pos)?;
                truth(self.can_include(&name, pos))
            }
            "__has_builtin" => truth(among(BUILTINS, &word.text) || parse::is_trait(&word.text)),
            _ => attribute_version(word.text.trim_matches('_')),
        })
    }
}

fn truth(holds: bool) -> &'static str {
    if holds { "1" } else { "0" }
}

fn attribute_version(name: &str) -> &'static str {
    match STANDARD_ATTRIBUTES.iter().find(|(known, _)| *known == name) {
        Some((_, version)) => version,
        None => truth(among(GNU_ATTRIBUTES, name)),
    }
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
