//! Expressions. From loosest to tightest: comparisons, `&`, `+ -`, `* / // %`, a sign, `**`.

use super::{Line, Parsed, Place, Token};
use lockstep_parts::formula::{Comparison, Formula, Operator};
use lockstep_protocol::{Diagnostic, Msg, msg};
use lockstep_typed::{self as typed, excerpt};

/// Each with its operator and its number of arguments.
pub const FUNCTIONS: [(&str, Operator, usize); 5] = [
    ("MIN", Operator::Min, 2),
    ("MAX", Operator::Max, 2),
    ("ABS", Operator::Abs, 1),
    ("CEIL", Operator::Ceil, 1),
    ("SQRT", Operator::Sqrt, 1),
];

/// How tightly a comparison binds, and a sign.
const COMPARING: u8 = 1;
const SIGN: u8 = 5;

pub struct Expression<'a> {
    /// The token that errors quote: the number, the name or the operator.
    pub token: Token<'a>,
    pub form: Form<'a>,
}

pub enum Form<'a> {
    Number(f64),
    Name,
    /// An operator or a built-in function, with one or two operands.
    Apply(Operator, Vec<Expression<'a>>),
    /// Any other name with arguments in round brackets.
    Call(Vec<Expression<'a>>),
    /// `first:last:stride`, only as an argument. Any part may be left out.
    Range(Box<[Option<Expression<'a>>; 3]>),
}

fn binary(word: &str) -> Option<(Operator, u8)> {
    let comparing = |comparison| (Operator::Compare(comparison), COMPARING);
    Some(match word {
        "<" => comparing(Comparison::Less),
        "<=" => comparing(Comparison::AtMost),
        "==" => comparing(Comparison::Equal),
        "!=" => comparing(Comparison::Unequal),
        ">=" => comparing(Comparison::AtLeast),
        ">" => comparing(Comparison::Greater),
        "&" => (Operator::BitAnd, 2),
        "+" => (Operator::Add, 3),
        "-" => (Operator::Subtract, 3),
        "*" => (Operator::Multiply, 4),
        "/" => (Operator::Divide, 4),
        "//" => (Operator::Quotient, 4),
        "%" => (Operator::Modulo, 4),
        "**" => (Operator::Power, SIGN + 1),
        _ => return None,
    })
}

impl<'a> Line<'a> {
    pub fn expression(&mut self) -> Parsed<Expression<'a>> {
        self.binding(COMPARING)
    }

    /// An expression that stops before any comparison.
    pub fn operand(&mut self) -> Parsed<Expression<'a>> {
        self.binding(COMPARING + 1)
    }

    pub fn comparison(&mut self) -> Parsed<Comparison> {
        let Some((Operator::Compare(comparison), _)) = binary(self.ahead(0)) else {
            return Err(self.expected(msg!("code.comparison")));
        };
        self.at += 1;
        Ok(comparison)
    }

    fn take(&mut self) -> Token<'a> {
        self.at += 1;
        self.tokens[self.at - 1].clone()
    }

    // binding(n) = primary { operator binding(its strength + 1) }, for operators of strength n or more
    fn binding(&mut self, least: u8) -> Parsed<Expression<'a>> {
        let mut left = self.primary()?;
        while let Some((operator, strength)) =
            binary(self.ahead(0)).filter(|&(_, strength)| strength >= least)
        {
            let token = self.take();
            let right = self.binding(if operator == Operator::Power {
                SIGN
            } else {
                strength + 1
            })?;
            left = Expression {
                token,
                form: Form::Apply(operator, vec![left, right]),
            };
        }
        Ok(left)
    }

    // primary = number | name [ "(" argument { "," argument } ")" ] | "(" expression ")" | sign binding
    fn primary(&mut self) -> Parsed<Expression<'a>> {
        if self.eat("(") {
            let inner = self.expression()?;
            return self.expect(")").map(|()| inner);
        } else if self.eat("+") {
            return self.binding(SIGN);
        }
        let starts = |token: &Token| {
            token.is_name()
                || token.word == "-"
                || token
                    .text
                    .starts_with(|first: char| first == '.' || first.is_numeric())
        };
        if !self.tokens.get(self.at).is_some_and(starts) {
            return Err(self.expected(msg!("code.value")));
        }
        let token = self.take();
        let form = if token.word == "-" {
            Form::Apply(Operator::Negate, vec![self.binding(SIGN)?])
        } else if !token.is_name() {
            Form::Number(
                typed::literal(&token.word.to_ascii_lowercase())
                    .ok_or_else(|| token.error(msg!("input.number")))?,
            )
        } else if self.eat("(") {
            let arguments = self.list(Self::argument)?;
            self.expect(")")?;
            match FUNCTIONS.iter().find(|(name, ..)| *name == token.word) {
                Some(&(_, operator, count)) if count == arguments.len() => {
                    Form::Apply(operator, arguments)
                }
                Some(&(.., count)) => return Err(token.error(msg!("code.arguments", count))),
                None => Form::Call(arguments),
            }
        } else {
            Form::Name
        };
        Ok(Expression { token, form })
    }

    // argument = expression | [ expression ] ":" [ expression ] [ ":" expression ]
    fn argument(&mut self) -> Parsed<Expression<'a>> {
        let first = if self.ahead(0) == ":" {
            None
        } else {
            Some(self.expression()?)
        };
        match first {
            Some(single) if self.ahead(0) != ":" => Ok(single),
            first => {
                let token = self.take();
                let last = if [":", ",", ")"].contains(&self.ahead(0)) {
                    None
                } else {
                    Some(self.expression()?)
                };
                let stride = if self.eat(":") {
                    Some(self.expression()?)
                } else {
                    None
                };
                Ok(Expression {
                    token,
                    form: Form::Range(Box::new([first, last, stride])),
                })
            }
        }
    }
}

impl Expression<'_> {
    pub fn error(&self, problem: Msg) -> Diagnostic {
        self.token.error(problem)
    }

    /// As scalar arithmetic, with `resolve` for its names.
    pub fn formula(&self, resolve: &dyn Fn(&Token) -> Parsed<Formula>) -> Parsed<Formula> {
        match &self.form {
            Form::Number(value) => Ok(Formula::Constant(*value)),
            Form::Name => resolve(&self.token),
            Form::Apply(operator, operands) => {
                let second = operands
                    .get(1)
                    .map_or(Ok(Formula::Constant(0.0)), |second| second.formula(resolve));
                match Formula::new(*operator, operands[0].formula(resolve)?, second?) {
                    Formula::Constant(value) if !value.is_finite() => {
                        Err(self.error(msg!("code.undefined")))
                    }
                    formula => Ok(formula),
                }
            }
            Form::Call(_) => resolve(&self.token).and(Err(self.error(msg!("code.not-function")))),
            Form::Range(_) => Err(self.error(msg!("code.expected", what = msg!("code.value")))),
        }
    }
}

impl Place {
    /// The value of a formula that starts here and must be known before the run.
    pub fn constant(self, formula: Formula) -> Parsed<f64> {
        if let Formula::Constant(value) = formula {
            Ok(value)
        } else {
            Err(self.error(msg!("code.not-constant")))
        }
    }

    /// Likewise, a size from 1 to `most`.
    pub fn size(self, formula: Formula, most: usize) -> Parsed<usize> {
        let value = self.constant(formula)?;
        let fits = value.fract() == 0.0 && (1.0..=most as f64).contains(&value);
        if fits {
            Ok(value as usize)
        } else {
            Err(self.fault("out-of-range", msg!("code.size", value, most)))
        }
    }
}

/// The error for a name that means nothing, with the known name that is one slip away, if there is one.
pub fn unknown<'a>(
    token: &Token,
    problem: Msg,
    mut known: impl Iterator<Item = &'a str>,
) -> Diagnostic {
    let problem = problem.with("text", excerpt(token.text));
    let word = excerpt(&token.word);
    match known.find(|name| {
        word.len() > 2
            && name.len().abs_diff(word.len()) <= char::MAX.len_utf8()
            && strsim::osa_distance(&name.to_ascii_uppercase(), &word) <= 1
    }) {
        Some(name) => token.place.error(msg!("code.perhaps", problem, name)),
        None => token.place.error(problem),
    }
}
