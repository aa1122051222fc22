//! Numbers, strings and arithmetic. Between brackets, registers are terms too.

use super::operators::{Dialect, MASM_NOT_STRENGTH, Operator};
use super::tokens::{Line, Token};
use super::{Assembler, CODE, Parsed, SECTIONS, Syntax, UNPLACED};
use crate::registers::{Register, is_left_out};
use lockstep_protocol::msg;

const DEEPEST: u32 = 50;
/// More than any address has, even before like terms are gathered.
const MOST_REGISTERS: usize = 16;

/// A constant plus so many times each of some registers.
#[derive(Clone, Default)]
pub struct Sum {
    pub constant: i64,
    pub registers: Vec<(Register, i64)>,
    /// It had brackets, or named a label of data.
    pub bracketed: bool,
    pub labelled: bool,
}

impl Sum {
    fn of(constant: i64) -> Self {
        Self {
            constant,
            ..Self::default()
        }
    }

    fn times(mut self, factor: i64) -> Self {
        self.constant = self.constant.wrapping_mul(factor);
        self.registers
            .iter_mut()
            .for_each(|(_, scale)| *scale = scale.wrapping_mul(factor));
        self
    }

    fn plus(mut self, other: Self) -> Self {
        self.constant = self.constant.wrapping_add(other.constant);
        self.registers.extend(other.registers);
        Self {
            bracketed: self.bracketed || other.bracketed,
            labelled: self.labelled != other.labelled,
            ..self
        }
    }
}

impl Assembler {
    pub fn number(&self, line: &mut Line) -> Parsed<i64> {
        let start = line.at;
        let sum = self.sum(line)?;
        if sum.registers.is_empty() {
            Ok(sum.constant)
        } else {
            Err(line.tokens[start].error(msg!("code.not-constant")))
        }
    }

    /// The value of the tokens from `start` that were just read, for a place of at most 32 bits.
    /// NASM's `-8/2` is unsigned, and its low bits are −4.
    pub fn narrowed(&self, value: i64, line: &Line, start: usize) -> i64 {
        let is_quotient = || {
            line.tokens[start..line.at]
                .iter()
                .any(|token| &*token.text == "/")
        };
        if self.dialect == Dialect::Nasm && value > u32::MAX.into() && is_quotient() {
            return (value as i32).into();
        }
        value
    }

    pub fn sum(&self, line: &mut Line) -> Parsed<Sum> {
        self.expression(line, 0)
    }

    // expression = binding { "[" expression "]" operations } [ "?" expression ":" expression ]
    fn expression(&self, line: &mut Line, depth: u32) -> Parsed<Sum> {
        let mut sum = self.binding(line, 0, depth)?;
        // Brackets add to all that comes before them: `2*4[rax]` is `[rax + 8]`.
        while self.syntax != Syntax::Att && line.ahead(0) == "[" {
            let bracket = line.take()?;
            let inside = self.atom(bracket.clone(), line, depth)?;
            sum = self.combine(sum, Operator::Add, inside, &bracket)?;
            sum = self.operations(sum, line, 0, depth)?;
        }
        if self.dialect == Dialect::Nasm && sum.registers.is_empty() && line.eat("?") {
            let if_true = self.expression(line, depth + 1)?;
            line.expect(":")?;
            let if_false = self.expression(line, depth + 1)?;
            return Ok(if sum.constant != 0 { if_true } else { if_false });
        }
        Ok(sum)
    }

    /// An expression whose operators bind at least as tightly as `least`.
    fn binding(&self, line: &mut Line, least: usize, depth: u32) -> Parsed<Sum> {
        let first = self.term(line, depth)?;
        self.operations(first, line, least, depth)
    }

    fn operations(&self, mut left: Sum, line: &mut Line, least: usize, depth: u32) -> Parsed<Sum> {
        while let Some((mut operator, strength)) = self.dialect.operator(line)
            && strength >= least
        {
            let token = line.take()?;
            // GNU's assembler reads `a ! !b` as one operator.
            if operator == Operator::OrNot && line.eat("!") {
                operator = Operator::Xor;
            }
            let right = self.binding(line, strength + 1, depth)?;
            left = self.combine(left, operator, right, &token)?;
        }
        Ok(left)
    }

    fn combine(&self, left: Sum, operator: Operator, right: Sum, token: &Token) -> Parsed<Sum> {
        let (a, b) = (left.constant, right.constant);
        match operator {
            _ if left.registers.len() > MOST_REGISTERS => {
                Err(token.error(msg!("x86.error.address")))
            }
            Operator::Add => Ok(left.plus(right)),
            Operator::Subtract => Ok(left.plus(right.times(-1))),
            Operator::Multiply if right.registers.is_empty() => Ok(left.times(b)),
            Operator::Multiply if left.registers.is_empty() => Ok(right.times(a)),
            _ if left.registers.is_empty() && right.registers.is_empty() => {
                let value = self.dialect.apply(operator, a, b);
                value
                    .map(Sum::of)
                    .ok_or_else(|| token.error(msg!("code.undefined")))
            }
            _ => Err(token.error(msg!("x86.error.address"))),
        }
    }

    // term = { "-" | "+" | "~" | "!" | "not" } ( number | name | string | "(" expression ")" | "[" expression "]" )
    fn term(&self, line: &mut Line, depth: u32) -> Parsed<Sum> {
        let token = line.take()?;
        if depth > DEEPEST {
            return Err(token.fault("limit", msg!("x86.error.deep", limit = DEEPEST)));
        }
        let constant = |inner: Sum| {
            if inner.registers.is_empty() {
                Ok(inner.constant)
            } else {
                Err(token.error(msg!("x86.error.address")))
            }
        };
        Ok(match token.lower().as_str() {
            "+" => self.term(line, depth + 1)?,
            "-" => self.term(line, depth + 1)?.times(-1),
            "!" => Sum::of((constant(self.term(line, depth + 1)?)? == 0).into()),
            "~" => Sum::of(!constant(self.term(line, depth + 1)?)?),
            "not" if self.dialect == Dialect::Masm => Sum::of(!constant(self.binding(
                line,
                MASM_NOT_STRENGTH,
                depth + 1,
            )?)?),
            "not" if self.syntax == Syntax::Intel => {
                Sum::of(!constant(self.term(line, depth + 1)?)?)
            }
            _ => self.atom(token, line, depth)?,
        })
    }

    fn atom(&self, token: Token, line: &mut Line, depth: u32) -> Parsed<Sum> {
        let here = || {
            if self.pass.section.is_some() || self.pass.code.is_empty() {
                self.here()
            } else {
                CODE + self.pass.code.len() as u64
            }
        };
        match &*token.text {
            "(" => self
                .expression(line, depth + 1)
                .and_then(|inner| line.expect(")").map(|()| inner)),
            "[" if self.syntax != Syntax::Att => {
                ["rel", "abs"].iter().for_each(|word| _ = line.eat(word));
                let inner = self.expression(line, depth + 1)?;
                line.expect("]").map(|()| Sum {
                    bracketed: true,
                    ..inner
                })
            }
            "$" | "." => Ok(Sum {
                labelled: true,
                ..Sum::of(here() as i64)
            }),
            _ if token.is_string() => match &self.string(&token)[..] {
                bytes if bytes.len() <= 8 => {
                    let append = |value: i64, &byte: &u8| value << 8 | i64::from(byte);
                    // MASM puts the first character in the highest byte, and NASM in the lowest.
                    Ok(Sum::of(if self.dialect == Dialect::Masm {
                        bytes.iter().fold(0, append)
                    } else {
                        bytes.iter().rev().fold(0, append)
                    }))
                }
                _ => Err(token.error(msg!("x86.error.too-large", bits = 64))),
            },
            _ if !token.is_word() => {
                Err(token.error(msg!("code.expected", what = msg!("code.value"))))
            }
            text => match Register::named(text).filter(|_| self.syntax != Syntax::Att) {
                Some(register) => Ok(Sum {
                    registers: vec![(self.allowed(register, &token)?, 1)],
                    ..Sum::default()
                }),
                None => self.word(&token),
            },
        }
    }

    pub fn allowed(&self, register: Register, token: &Token) -> Parsed<Register> {
        if register.needs_64_bits() && !self.long {
            Err(token.error(msg!("x86.error.needs-64")))
        } else {
            Ok(register)
        }
    }

    fn word(&self, token: &Token) -> Parsed<Sum> {
        let text = &*token.text;
        let numbered = text
            .strip_suffix(['b', 'f', 'B', 'F'])
            .filter(|_| self.syntax != Syntax::Nasm)
            .map(|label| {
                format!(
                    "{label} {}",
                    self.pass.numbered.get(label).unwrap_or(&0)
                        + i64::from(text.ends_with(['f', 'F']))
                )
            });
        let name = numbered
            .filter(|name| self.earlier.contains_key(name))
            .unwrap_or_else(|| self.full_name(text));
        match self
            .pass
            .symbols
            .get(&name)
            .filter(|&&value| value != UNPLACED)
            .or(self.earlier.get(&name))
        {
            Some(&value) => {
                let labelled =
                    value as u64 >= SECTIONS[0].0 && !self.pass.constants.contains(&name);
                Ok(Sum {
                    labelled,
                    ..Sum::of(value)
                })
            }
            None if text.starts_with(|first: char| first.is_ascii_digit()) => self
                .integer(&token.lower())
                .map(Sum::of)
                .ok_or_else(|| token.error(msg!("x86.error.number"))),
            None if Register::named(text).is_some() => Err(token.error(msg!("x86.error.percent"))),
            None if is_left_out(text) => Err(token.unsupported()),
            None => Err(token.error(msg!(
                "x86.error.undefined",
                functions = crate::FUNCTIONS.join(", ")
            ))),
        }
    }

    /// `0x1f`, `1fh`, `0b101`, `101b`, `0q17`, `17o`, `0d15`, `15t`, and for GNU's assembler `017`.
    fn integer(&self, text: &str) -> Option<i64> {
        let text = text.replace('_', "");
        let radix = |letter: char| match letter {
            'h' | 'x' => Some(16),
            'd' | 't' => Some(10),
            'o' | 'q' => Some(8),
            'b' | 'y' => Some(2),
            _ => None,
        };
        let prefix = text
            .strip_prefix('0')
            .filter(|rest| rest.len() > 1)
            .and_then(|rest| radix(rest.chars().next()?));
        let suffix = text.chars().next_back().and_then(radix);
        // The other mark may be a digit, as in `0x1b` and `0b1h`, so the larger radix counts.
        let (digits, radix) = match (prefix, suffix) {
            (Some(radix), _) if prefix >= suffix => (&text[2..], radix),
            (_, Some(radix)) => (&text[..text.len() - 1], radix),
            _ if text.starts_with('0') && self.dialect == Dialect::Gnu => (&*text, 8),
            _ => (&*text, 10),
        };
        u64::from_str_radix(digits, radix)
            .ok()
            .map(|value| value as i64)
    }

    pub fn string(&self, token: &Token) -> Vec<u8> {
        let mut rest = &token.text.as_bytes()[1..token.text.len() - 1];
        if self.syntax == Syntax::Nasm && !token.text.starts_with('`') {
            return rest.to_vec();
        }
        let mut bytes = Vec::new();
        while let Some(&byte) = rest.split_off_first() {
            let digits = |rest: &mut &[u8], base: u32, most: usize| {
                let values: Vec<u32> = rest
                    .iter()
                    .take(most)
                    .map_while(|&digit| char::from(digit).to_digit(base))
                    .collect();
                *rest = &rest[values.len()..];
                values
                    .into_iter()
                    .fold(0, |value, digit| value * base + digit) as u8
            };
            bytes.push(match rest.first().copied().filter(|_| byte == b'\\') {
                None => byte,
                Some(b'0'..=b'7') => digits(&mut rest, 8, 3),
                Some(letter) => {
                    rest = &rest[1..];
                    let control = b"abtnvfr"
                        .iter()
                        .position(|known| *known == letter)
                        .map(|index| index as u8 + 7);
                    if letter == b'x' {
                        digits(&mut rest, 16, 2)
                    } else {
                        control.unwrap_or(letter)
                    }
                }
            });
        }
        bytes
    }
}
