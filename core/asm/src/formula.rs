//! Expressions on real numbers, for the array machine's and the BSP's languages.
//!
//! They are parsed to trees, because their names may stand for values that change during the run.

use crate::expression::{Level, Prefix, Sign, binding, next_infix};
use crate::{Grammar, Line, Parsed, Place, Token, literals};
use lockstep_parts::formula::{Comparison, Formula, Operator};
use lockstep_protocol::{Diagnostic, Msg, msg};

const LEVELS: &[Level<Operator>] = &[
    &[
        ("<", Operator::Compare(Comparison::Less)),
        ("<=", Operator::Compare(Comparison::AtMost)),
        ("==", Operator::Compare(Comparison::Equal)),
        ("!=", Operator::Compare(Comparison::Unequal)),
        (">=", Operator::Compare(Comparison::AtLeast)),
        (">", Operator::Compare(Comparison::Greater)),
    ],
    &[("&", Operator::BitAnd)],
    &[("+", Operator::Add), ("-", Operator::Subtract)],
    &[
        ("*", Operator::Multiply),
        ("/", Operator::Divide),
        ("//", Operator::Quotient),
        ("%", Operator::Modulo),
    ],
    &[("**", Operator::Power)],
];
const COMPARISON_LEVEL: usize = 0;
const POWER_LEVEL: usize = LEVELS.len() - 1;

struct Function {
    operator: Operator,
    arguments: usize,
}

fn function(word: &str) -> Option<Function> {
    let (operator, arguments) = match word {
        "MIN" => (Operator::Min, 2),
        "MAX" => (Operator::Max, 2),
        "ABS" => (Operator::Abs, 1),
        "CEIL" => (Operator::Ceil, 1),
        "SQRT" => (Operator::Sqrt, 1),
        _ => return None,
    };
    Some(Function {
        operator,
        arguments,
    })
}

/// Whether a word names a built-in function.
pub fn is_function(word: &str) -> bool {
    function(word).is_some()
}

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
    /// Any other name, with its arguments in round brackets.
    Call(Vec<Expression<'a>>),
    /// `first:last:stride`, which may only be an argument. Any part may be left out.
    Range(Box<[Option<Expression<'a>>; 3]>),
}

/// The grammar that builds an [`Expression`].
struct Trees;

impl<'a> Grammar<'a> for Trees {
    type Value = Expression<'a>;
    type Unary = Sign;
    type Binary = Operator;

    fn levels(&self) -> &'static [Level<Operator>] {
        LEVELS
    }

    /// A sign binds more loosely than a power, so `-2**2` is −4.
    fn prefix(&self, word: &str) -> Option<Prefix<Sign>> {
        Sign::prefix(word, POWER_LEVEL)
    }

    fn groups_to_the_right(&self, operator: Operator) -> bool {
        operator == Operator::Power
    }

    /// The lexer bounds the length of a line, and so the depth too.
    fn check_depth(&self, _: &Line, _: u32) -> Parsed<()> {
        Ok(())
    }

    // atom = number | name [ "(" argument { "," argument } ")" ]
    fn atom(&mut self, line: &mut Line<'a>, _: u32) -> Parsed<Expression<'a>> {
        let starts_number = |first: char| first == '.' || first.is_numeric();
        let token =
            line.value_token(|token| token.is_name() || token.text.starts_with(starts_number))?;
        let form = if !token.is_name() {
            let value = literals::real(&token.word);
            Form::Number(value.ok_or_else(|| token.error(msg!("input.number")))?)
        } else if line.eat("(") {
            call(&token, line)?
        } else {
            Form::Name
        };
        Ok(Expression { token, form })
    }

    fn unary(&mut self, sign: Sign, token: Token<'a>, operand: Self::Value) -> Parsed<Self::Value> {
        let form = match sign {
            Sign::Plus => return Ok(operand),
            Sign::Minus => Form::Apply(Operator::Negate, vec![operand]),
        };
        Ok(Expression { token, form })
    }

    fn binary(
        &mut self,
        operator: Operator,
        token: Token<'a>,
        left: Expression<'a>,
        right: Expression<'a>,
    ) -> Parsed<Expression<'a>> {
        let form = Form::Apply(operator, vec![left, right]);
        Ok(Expression { token, form })
    }
}

/// Reads the arguments of `name`, whose opening bracket has been read.
fn call<'a>(name: &Token, line: &mut Line<'a>) -> Parsed<Form<'a>> {
    let arguments = line.list(argument)?;
    line.expect(")")?;
    let Some(function) = function(&name.word) else {
        return Ok(Form::Call(arguments));
    };
    if arguments.len() != function.arguments {
        return Err(name.error(msg!("code.arguments", count = function.arguments)));
    }
    Ok(Form::Apply(function.operator, arguments))
}

// argument = expression | [ expression ] ":" [ expression ] [ ":" expression ]
fn argument<'a>(line: &mut Line<'a>) -> Parsed<Expression<'a>> {
    let mut first = None;
    if line.ahead(0) != ":" {
        let expression = line.expression()?;
        if line.ahead(0) != ":" {
            return Ok(expression);
        }
        first = Some(expression);
    }
    let colon = line.take()?;
    let last = if line.has_ahead(0, &[":", ",", ")"]) {
        None
    } else {
        Some(line.expression()?)
    };
    let stride = if line.eat(":") {
        Some(line.expression()?)
    } else {
        None
    };
    Ok(Expression {
        token: colon,
        form: Form::Range(Box::new([first, last, stride])),
    })
}

impl<'a> Line<'a> {
    pub fn expression(&mut self) -> Parsed<Expression<'a>> {
        Trees.expression(self, 0)
    }

    /// Reads an expression that stops before any comparison.
    pub fn operand(&mut self) -> Parsed<Expression<'a>> {
        binding(&mut Trees, self, COMPARISON_LEVEL + 1, 0)
    }

    pub fn comparison(&mut self) -> Parsed<Comparison> {
        let operator = next_infix(LEVELS, self).map(|infix| infix.operator);
        let Some(Operator::Compare(comparison)) = operator else {
            return Err(self.expected(msg!("code.comparison")));
        };
        self.skip(1);
        Ok(comparison)
    }

    /// Whether an operator other than a comparison comes next.
    pub fn has_arithmetic_ahead(&self) -> bool {
        next_infix(LEVELS, self).is_some_and(|infix| infix.level > COMPARISON_LEVEL)
    }
}

impl Expression<'_> {
    pub fn error(&self, problem: Msg) -> Diagnostic {
        self.token.error(problem)
    }

    /// The expression as scalar arithmetic. `resolve` gives the meaning of each name.
    pub fn formula(&self, resolve: &dyn Fn(&Token) -> Parsed<Formula>) -> Parsed<Formula> {
        match &self.form {
            Form::Number(value) => Ok(Formula::Constant(*value)),
            Form::Name => resolve(&self.token),
            Form::Apply(operator, operands) => {
                let first = operands[0].formula(resolve)?;
                let second = match operands.get(1) {
                    Some(second) => second.formula(resolve)?,
                    None => Formula::Constant(0.0),
                };
                match Formula::new(*operator, first, second) {
                    Formula::Constant(value) if !value.is_finite() => {
                        Err(self.error(msg!("code.undefined")))
                    }
                    formula => Ok(formula),
                }
            }
            Form::Call(_) => {
                resolve(&self.token)?;
                Err(self.error(msg!("code.not-function")))
            }
            Form::Range(_) => Err(self.token.is_not(msg!("code.value"))),
        }
    }

    /// The expression as a function of `variables`. Any other name must `resolve` to a constant.
    pub fn function_of(
        &self,
        variables: &[&str],
        resolve: &dyn Fn(&Token) -> Parsed<Formula>,
    ) -> Parsed<Formula> {
        self.formula(&|token| {
            if let Some(variable) = variables.iter().position(|name| *name == token.word) {
                return Ok(Formula::Variable(variable));
            }
            let value = token.place.constant(resolve(token)?)?;
            Ok(Formula::Constant(value))
        })
    }
}

impl Place {
    /// The value of a formula that starts here and must be known before the run.
    pub fn constant(self, formula: Formula) -> Parsed<f64> {
        match formula {
            Formula::Constant(value) => Ok(value),
            _ => Err(self.error(msg!("code.not-constant"))),
        }
    }

    /// The value of such a formula, which must also be a whole number from 1 to `most`.
    pub fn size(self, formula: Formula, most: usize) -> Parsed<usize> {
        let value = self.constant(formula)?;
        if value.fract() != 0.0 || !(1.0..=most as f64).contains(&value) {
            return Err(self.fault("out-of-range", msg!("code.size", value, most)));
        }
        Ok(value as usize)
    }
}
