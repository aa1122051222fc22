//! Whole-number arithmetic in operands and data.
//!
//! SPIM has only `a+b`, `a -b` and `(a+b)>>n`. The rest binds as in GNU's assembler, where a shift
//! is like a product.

use super::Assembler;
use super::operands::{Address, unquoted};
use super::registers::is_symbol;
use lockstep_asm::expression::{Level, Prefix, Sign, TERM};
use lockstep_asm::{Grammar, Line, Parsed, Token, literals};
use lockstep_protocol::msg;

const MAX_DEPTH: u32 = 50;

#[derive(Clone, Copy)]
enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    ShiftLeft,
    ShiftRight,
}

const LEVELS: &[Level<Operator>] = &[
    &[("+", Operator::Add), ("-", Operator::Subtract)],
    &[
        ("*", Operator::Multiply),
        ("/", Operator::Divide),
        ("<<", Operator::ShiftLeft),
        (">>", Operator::ShiftRight),
    ],
];

/// Where an expression stands.
#[derive(Clone, Copy, PartialEq)]
pub enum Context {
    Alone,
    /// It is in a list of data, where commas may be left out.
    List,
}

impl<'a> Assembler<'a> {
    /// Reads an expression, as an address that has no base.
    pub(super) fn sum(&self, line: &mut Line<'a>, context: Context) -> Parsed<Address<'a>> {
        let mut evaluator = Evaluator {
            assembler: self,
            context,
            start: line.at,
            address: Address::ZERO,
        };
        let offset = evaluator.expression(line, 0)?;
        Ok(Address {
            offset,
            ..evaluator.address
        })
    }
}

/// The grammar of one expression.
struct Evaluator<'s, 'a> {
    assembler: &'s Assembler<'a>,
    context: Context,
    /// The index of the expression's first token.
    start: usize,
    /// The labels and the unknown name that have been met are noted here.
    address: Address<'a>,
}

impl<'a> Grammar<'a> for Evaluator<'_, 'a> {
    type Value = i64;
    type Unary = Sign;
    type Binary = Operator;

    fn levels(&self) -> &'static [Level<Operator>] {
        LEVELS
    }

    fn prefix(&self, word: &str) -> Option<Prefix<Sign>> {
        Sign::prefix(word, TERM)
    }

    fn check_depth(&self, line: &Line, depth: u32) -> Parsed<()> {
        if depth >= MAX_DEPTH {
            let problem = msg!("vector.error.deep", limit = MAX_DEPTH);
            return Err(line.place().fault("limit", problem));
        }
        Ok(())
    }

    fn ends_before_operator(&self, line: &Line, depth: u32) -> Parsed<bool> {
        if self.context == Context::List && depth == 0 && line.has_ahead(0, &["+", "-"]) {
            return sign_starts_item(line, self.start);
        }
        Ok(false)
    }

    // atom = name | number | character
    fn atom(&mut self, line: &mut Line<'a>, _: u32) -> Parsed<i64> {
        let is_character = |token: &Token| token.text.starts_with('\'');
        let token = line.value_token(|token| {
            is_symbol(token) || token.starts_with_digit() || is_character(token)
        })?;
        if is_symbol(&token) {
            return self.name_value(token);
        }
        if is_character(&token) {
            if let [byte] = unquoted(&token)?[..] {
                return Ok(byte.into());
            }
        } else if let Some(value) = literals::real(&token.word)
            && value.fract() == 0.0
        {
            return Ok(value as i64);
        }
        Err(token.error(msg!("input.whole")))
    }

    fn unary(&mut self, sign: Sign, _: Token, operand: i64) -> Parsed<i64> {
        Ok(match sign {
            Sign::Plus => operand,
            Sign::Minus => operand.saturating_neg(),
        })
    }

    fn binary(&mut self, operator: Operator, token: Token, left: i64, right: i64) -> Parsed<i64> {
        match operator {
            Operator::Add => Ok(left.saturating_add(right)),
            Operator::Subtract => Ok(left.saturating_sub(right)),
            Operator::Multiply => Ok(left.saturating_mul(right)),
            Operator::Divide if right != 0 => Ok(left.saturating_div(right)),
            // A name that is defined further down is 0 in the first pass.
            Operator::Divide if self.address.unknown.is_some() => Ok(0),
            Operator::Divide => Err(token.error(msg!("array.fault.zero"))),
            Operator::ShiftLeft | Operator::ShiftRight if !(0..32).contains(&right) => {
                Err(token.error(msg!("vector.error.shift")))
            }
            Operator::ShiftLeft => Ok(left.saturating_mul(1 << right)),
            Operator::ShiftRight => Ok(left >> right),
        }
    }
}

impl<'a> Evaluator<'_, 'a> {
    fn name_value(&mut self, name: Token<'a>) -> Parsed<i64> {
        if let Some(symbol) = self.assembler.symbol(&name) {
            self.address.labelled |= symbol.is_label;
            return Ok(symbol.value);
        }
        // One unknown name may be an array to be made up. What is added to a label must be known.
        if self.assembler.final_pass && self.address.labelled {
            return Err(self.assembler.undefined(&name));
        }
        self.address.labelled = true;
        self.address.unknown.get_or_insert(name);
        Ok(0)
    }
}

fn touches(left: &Token, right: &Token) -> bool {
    left.end().column >= right.place.column
}

/// Whether the sign that comes next starts another item: `1 -2` is two items, and `1 - 2` is one.
fn sign_starts_item(line: &Line, item_start: usize) -> Parsed<bool> {
    let Some([left, sign, right]) = line.tokens.get(line.at - 1..line.at + 2) else {
        return Ok(false);
    };
    if !touches(sign, right) {
        return Ok(false);
    }
    if !touches(left, sign) {
        return Ok(true);
    }
    // SPIM lays out two words for `5-2`, and whoever wrote it may have meant one.
    let is_difference = sign.word == "-" && left.starts_with_digit() && right.starts_with_digit();
    let is_spim_syntax =
        line.at == item_start + 1 && !line.has_ahead(2, &["+", "*", "/", "<<", ">>"]);
    if is_difference && is_spim_syntax {
        let problem = msg!("vector.error.difference", a = left.text, b = right.text);
        return Err(sign.place.fault("ambiguous", problem));
    }
    Ok(false)
}
