//! Whole-number arithmetic in operands and data.
//!
//! SPIM has only `a+b`, `a -b` and `(a+b)>>n`. The rest binds as in GNU's assembler, where a shift is like a product.

use super::Assembler;
use super::operands::{Address, is_symbol, unquoted};
use lockstep_asm::{Line, Parsed, Token};
use lockstep_protocol::msg;
use lockstep_typed as typed;

const DEEPEST: u32 = 50;

#[derive(Clone, Copy, PartialEq)]
pub enum Context {
    Alone,
    /// In a list of data, where commas may be left out.
    List,
    /// Within so many brackets and signs.
    Nested(u32),
}

fn touches(left: &Token, right: &Token) -> bool {
    left.place.1 + left.text.chars().count() as u32 >= right.place.1
}

/// Whether the sign that comes next starts another item: `1 -2` is two, and `1 - 2` is one.
fn starts_item(line: &Line, item_start: usize) -> Parsed<bool> {
    let Some([left, sign, right]) = line.tokens.get(line.at - 1..line.at + 2) else {
        return Ok(false);
    };
    if !touches(sign, right) {
        return Ok(false);
    }
    let is_number = |token: &Token| token.text.starts_with(|first: char| first.is_ascii_digit());
    let is_plain =
        line.at == item_start + 1 && !["+", "*", "/", "<<", ">>"].contains(&line.ahead(2));
    // SPIM lays out two words for `5-2` and three for `5-2-1`, and whoever wrote them may have meant one.
    if is_plain && sign.word == "-" && touches(left, sign) && is_number(left) && is_number(right) {
        return Err(sign.place.fault(
            "ambiguous",
            msg!("vector.error.difference", a = left.text, b = right.text),
        ));
    }
    Ok(!touches(left, sign))
}

impl<'a> Assembler<'a> {
    // sum = product { ( "+" | "-" ) product }
    /// The labels and the unknown name that it meets are noted in `address`.
    pub(super) fn sum(
        &self,
        context: Context,
        line: &mut Line<'a>,
        address: &mut Address<'a>,
    ) -> Parsed<i64> {
        let start = line.at;
        let mut sum = self.product(context, line, address)?;
        while ["+", "-"].contains(&line.ahead(0)) {
            if context == Context::List && starts_item(line, start)? {
                break;
            }
            let subtracts = line.ahead(0) == "-";
            line.at += 1;
            let term = self.product(context, line, address)?;
            sum = if subtracts {
                sum.saturating_sub(term)
            } else {
                sum.saturating_add(term)
            };
        }
        Ok(sum)
    }

    // product = factor { ( "*" | "/" | "<<" | ">>" ) factor }
    fn product(
        &self,
        context: Context,
        line: &mut Line<'a>,
        address: &mut Address<'a>,
    ) -> Parsed<i64> {
        let mut product = self.factor(context, line, address)?;
        while ["*", "/", "<<", ">>"].contains(&line.ahead(0)) {
            let operator = line.tokens[line.at].clone();
            line.at += 1;
            let factor = self.factor(context, line, address)?;
            product = match operator.word.as_str() {
                "*" => product.saturating_mul(factor),
                // A name that is defined further down is 0 in the first pass.
                "/" if factor == 0 && address.unknown.is_some() => 0,
                "/" if factor == 0 => return Err(operator.error(msg!("array.fault.zero"))),
                "/" => product.saturating_div(factor),
                _ if !(0..32).contains(&factor) => {
                    return Err(operator.error(msg!("vector.error.shift")));
                }
                "<<" => product.saturating_mul(1 << factor),
                _ => product >> factor,
            };
        }
        Ok(product)
    }

    // factor = ( "+" | "-" ) factor | "(" sum ")" | name | number | character
    fn factor(
        &self,
        context: Context,
        line: &mut Line<'a>,
        address: &mut Address<'a>,
    ) -> Parsed<i64> {
        let inner = match context {
            Context::Nested(DEEPEST) => {
                return Err(line
                    .place()
                    .fault("limit", msg!("vector.error.deep", limit = DEEPEST)));
            }
            Context::Nested(depth) => Context::Nested(depth + 1),
            _ => Context::Nested(1),
        };
        if line.eat("+") {
            return self.factor(inner, line, address);
        } else if line.eat("-") {
            return self.factor(inner, line, address).map(i64::saturating_neg);
        } else if line.eat("(") {
            let sum = self.sum(inner, line, address)?;
            return line.expect(")").map(|()| sum);
        }
        let starts = |token: &&Token| {
            is_symbol(token)
                || token
                    .text
                    .starts_with(|first: char| first.is_ascii_digit() || first == '\'')
        };
        let Some(token) = line.tokens.get(line.at).filter(starts).cloned() else {
            return Err(line.expected(msg!("code.value")));
        };
        line.at += 1;
        if is_symbol(&token) {
            return self.name_value(token, address);
        }
        let value = if token.text.starts_with('\'') {
            <[u8; 1]>::try_from(unquoted(&token)?)
                .ok()
                .map(|[byte]| byte.into())
        } else {
            typed::literal(&token.word.to_ascii_lowercase()).filter(|value| value.fract() == 0.0)
        };
        value
            .map(|value| value as i64)
            .ok_or_else(|| token.error(msg!("input.whole")))
    }

    fn name_value(&self, name: Token<'a>, address: &mut Address<'a>) -> Parsed<i64> {
        if let Some((value, is_label)) = self.symbol(&name) {
            address.labelled |= is_label;
            return Ok(value);
        }
        // One unknown name may be an array that is made up. What is added to a label must be known.
        if self.final_pass && address.labelled {
            return Err(self.undefined(&name));
        }
        address.labelled = true;
        address.unknown.get_or_insert(name);
        Ok(0)
    }
}
