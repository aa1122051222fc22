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
    let truth = |holds: bool| Token::new(Kind::Number, if holds { "1" } else { "0" }, pos);
    let (mut asked, mut rest) = (Vec::new(), line);
    while let [first, after @ ..] = rest {
        let (name, after) = match after {
            [open, name, close, after @ ..]
                if first.is("defined") && open.is("(") && close.is(")") =>
            {
                (Some(name), after)
            }
            [name, after @ ..] if first.is("defined") => (Some(name), after),
            _ => (None, after),
        };
        asked.push(name.map_or_else(
            || first.clone(),
            |name| truth(macros.defined.contains_key(&name.text)),
        ));
        rest = after;
    }
    let mut tokens = Vec::new();
    macros.expand(asked, &mut tokens, problems)?;
    for token in tokens.iter_mut().filter(|token| token.kind == Kind::Word) {
        *token = truth(token.is("true"));
    }
    let expression = parse::lone_expression(tokens, pos, problems)?;
    value(&expression)
        .map(|(bits, _)| bits != 0)
        .ok_or_else(|| problems.syntax(pos, msg!("cc.not-constant")))
}

/// The bits, and whether they are unsigned.
fn value(expression: &Expr) -> Option<(u64, bool)> {
    let holds = |expression: &Expr| value(expression).map(|(bits, _)| bits != 0);
    Some(match &expression.form {
        Form::Number(basic, bits) if !basic.scalar().is_float() => (
            arithmetic::converted(basic.scalar(), Scalar::I64, *bits),
            !basic.scalar().is_signed(),
        ),
        Form::Prefix("+", inner) => value(inner)?,
        Form::Prefix("-", inner) => {
            value(inner).map(|(bits, unsigned)| (bits.wrapping_neg(), unsigned))?
        }
        Form::Prefix("~", inner) => value(inner).map(|(bits, unsigned)| (!bits, unsigned))?,
        Form::Prefix("!", inner) => ((!holds(inner)?).into(), false),
        Form::Binary("&&", left, right) => ((holds(left)? && holds(right)?).into(), false),
        Form::Binary("||", left, right) => ((holds(left)? || holds(right)?).into(), false),
        Form::Conditional(test, yes, no) => value(if holds(test)? { yes } else { no })?,
        Form::Binary(symbol, left, right) => {
            let ((a, left), (b, right)) = (value(left)?, value(right)?);
            let (operation, swapped) = Binary::from_symbol(symbol)?;
            let unsigned = left || right && !operation.shifts();
            let (a, b) = if swapped { (b, a) } else { (a, b) };
            let scalar = if unsigned { Scalar::U64 } else { Scalar::I64 };
            (
                arithmetic::checked(operation, scalar, a, b)?,
                unsigned && !operation.compares(),
            )
        }
        _ => return None,
    })
}
