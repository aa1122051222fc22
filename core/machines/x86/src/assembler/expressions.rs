//! What an expression evaluates to.
//!
//! In Intel's and NASM's syntax, registers are terms too, as in `[table + 4*ecx]`. So the value of
//! every expression is a linear [`Sum`], which the operands later fit to an addressing mode.

use super::operators::{Flavour, MASM_NOT_LEVEL, Operator};
use super::{Assembler, Syntax, is_word, unsupported};
use crate::FUNCTIONS;
use crate::registers::{Register, is_left_out};
use lockstep_asm::expression::{self, Level, Prefix, TERM};
use lockstep_asm::literals::{self, LeadingZero};
use lockstep_asm::{Grammar, Line, Parsed, Token};
use lockstep_protocol::msg;

const MAX_DEPTH: u32 = 50;
/// This is more than any address has, even before like terms are gathered.
const MAX_REGISTERS: usize = 16;

#[derive(Clone, Copy, PartialEq)]
pub struct Scaled {
    pub register: Register,
    pub scale: i64,
}

impl Scaled {
    pub fn once(register: Register) -> Self {
        Self { register, scale: 1 }
    }
}

/// A constant plus a multiple of each of some registers.
#[derive(Clone, Default)]
pub struct Sum {
    pub constant: i64,
    pub registers: Vec<Scaled>,
    /// Whether it was written with square brackets.
    pub bracketed: bool,
    /// Whether it is an address of data. The distance between two labels is not.
    pub labelled: bool,
}

impl Sum {
    pub fn of(constant: i64) -> Self {
        Self {
            constant,
            ..Self::default()
        }
    }

    fn is_constant(&self) -> bool {
        self.registers.is_empty()
    }

    fn times(mut self, factor: i64) -> Self {
        self.constant = self.constant.wrapping_mul(factor);
        for term in &mut self.registers {
            term.scale = term.scale.wrapping_mul(factor);
        }
        self
    }

    fn plus(mut self, other: Self) -> Self {
        self.constant = self.constant.wrapping_add(other.constant);
        self.registers.extend(other.registers);
        self.bracketed |= other.bracketed;
        self.labelled ^= other.labelled;
        self
    }
}

enum Unary {
    Plus,
    Minus,
    LogicalNot,
    Complement,
}

/// The grammar of expressions in one source.
struct Evaluator<'s> {
    assembler: &'s Assembler,
}

impl<'a> Grammar<'a> for Evaluator<'_> {
    type Value = Sum;
    type Unary = Unary;
    type Binary = Operator;

    fn levels(&self) -> &'static [Level<Operator>] {
        self.assembler.flavour.levels()
    }

    fn prefix(&self, word: &str) -> Option<Prefix<Unary>> {
        let Assembler {
            flavour, syntax, ..
        } = *self.assembler;
        let (operator, operand_level) = match word {
            "+" => (Unary::Plus, TERM),
            "-" => (Unary::Minus, TERM),
            "!" => (Unary::LogicalNot, TERM),
            "~" => (Unary::Complement, TERM),
            "not" if flavour == Flavour::Masm => (Unary::Complement, MASM_NOT_LEVEL),
            "not" if syntax == Syntax::Intel => (Unary::Complement, TERM),
            _ => return None,
        };
        Some(Prefix {
            operator,
            operand_level,
        })
    }

    fn check_depth(&self, line: &Line, depth: u32) -> Parsed<()> {
        match line.peek() {
            Some(token) if depth > MAX_DEPTH => {
                Err(token.fault("limit", msg!("x86.error.deep", limit = MAX_DEPTH)))
            }
            _ => Ok(()),
        }
    }

    // expression = binding { brackets operations } [ "?" expression ":" expression ]
    fn expression(&mut self, line: &mut Line<'a>, depth: u32) -> Parsed<Sum> {
        let mut sum = expression::binding(self, line, 0, depth)?;
        // Brackets add to all that comes before them: `2*4[rax]` is `[rax + 8]`.
        while self.has_brackets_ahead(line) {
            let bracket = line.take()?;
            let inside = self.brackets(line, depth)?;
            sum = self.binary(Operator::Add, bracket, sum, inside)?;
            sum = expression::operations(self, sum, line, 0, depth)?;
        }
        if self.assembler.flavour == Flavour::Nasm && sum.is_constant() && line.eat("?") {
            let if_true = self.expression(line, depth + 1)?;
            line.expect(":")?;
            let if_false = self.expression(line, depth + 1)?;
            return Ok(if sum.constant != 0 { if_true } else { if_false });
        }
        Ok(sum)
    }

    // atom = brackets | "$" | "." | string | register | name | number
    fn atom(&mut self, line: &mut Line<'a>, depth: u32) -> Parsed<Sum> {
        if self.has_brackets_ahead(line) {
            line.skip(1);
            return self.brackets(line, depth);
        }
        let token = line.take()?;
        if token.is_one_of(&["$", "."]) {
            Ok(self.assembler.location_counter())
        } else if token.is_string() {
            self.assembler.character_constant(&token).map(Sum::of)
        } else if is_word(&token) {
            self.assembler.word_value(&token)
        } else {
            Err(token.is_not(msg!("code.value")))
        }
    }

    fn unary(&mut self, operator: Unary, token: Token, operand: Sum) -> Parsed<Sum> {
        match operator {
            Unary::Plus => Ok(operand),
            Unary::Minus => Ok(operand.times(-1)),
            _ if !operand.is_constant() => Err(token.error(msg!("x86.error.address"))),
            Unary::LogicalNot => Ok(Sum::of((operand.constant == 0).into())),
            Unary::Complement => Ok(Sum::of(!operand.constant)),
        }
    }

    fn binary(&mut self, operator: Operator, token: Token, left: Sum, right: Sum) -> Parsed<Sum> {
        if left.registers.len() > MAX_REGISTERS {
            return Err(token.error(msg!("x86.error.address")));
        }
        match operator {
            Operator::Add => Ok(left.plus(right)),
            Operator::Subtract => Ok(left.plus(right.times(-1))),
            Operator::Multiply if right.is_constant() => Ok(left.times(right.constant)),
            Operator::Multiply if left.is_constant() => Ok(right.times(left.constant)),
            _ if left.is_constant() && right.is_constant() => {
                let flavour = self.assembler.flavour;
                match flavour.apply(operator, left.constant, right.constant) {
                    Some(value) => Ok(Sum::of(value)),
                    None => Err(token.error(msg!("code.undefined"))),
                }
            }
            _ => Err(token.error(msg!("x86.error.address"))),
        }
    }
}

impl Evaluator<'_> {
    fn has_brackets_ahead(&self, line: &Line) -> bool {
        self.assembler.syntax != Syntax::Att && line.ahead(0) == "["
    }

    // brackets = "[" [ "rel" ] [ "abs" ] expression "]", of which the first has been read
    fn brackets(&mut self, line: &mut Line, depth: u32) -> Parsed<Sum> {
        line.eat("rel");
        line.eat("abs");
        let inner = self.expression(line, depth + 1)?;
        line.expect("]")?;
        Ok(Sum {
            bracketed: true,
            ..inner
        })
    }
}

impl Assembler {
    pub(super) fn sum(&self, line: &mut Line) -> Parsed<Sum> {
        Evaluator { assembler: self }.expression(line, 0)
    }

    /// Reads an expression that has no registers.
    pub(super) fn number(&self, line: &mut Line) -> Parsed<i64> {
        let start = line.at;
        let sum = self.sum(line)?;
        if !sum.is_constant() {
            return Err(line.tokens[start].error(msg!("code.not-constant")));
        }
        Ok(sum.constant)
    }

    /// Reads a comma and a number, or else returns the default.
    pub(super) fn optional_number(&self, line: &mut Line, default: i64) -> Parsed<i64> {
        let number = line.after_comma(|line| self.number(line))?;
        Ok(number.unwrap_or(default))
    }

    /// The `value` of these tokens, for a place of at most 32 bits. NASM's `-8/2` is an unsigned
    /// division, but the low bits of its huge result are the −4 that was meant.
    pub(super) fn narrowed(&self, value: i64, tokens: &[Token]) -> i64 {
        let is_unsigned_quotient = self.flavour == Flavour::Nasm
            && value > u32::MAX.into()
            && tokens.iter().any(|token| token.text == "/");
        if is_unsigned_quotient {
            (value as i32).into()
        } else {
            value
        }
    }

    /// Refuses a register that the processor's mode does not have.
    pub(super) fn check_mode(&self, register: Register, token: &Token) -> Parsed<Register> {
        if register.needs_64_bits() && !self.long {
            return Err(token.error(msg!("x86.error.needs-64")));
        }
        Ok(register)
    }

    /// The bytes of a string. NASM has escapes only between backquotes.
    pub(super) fn string(&self, token: &Token) -> Vec<u8> {
        if self.syntax == Syntax::Nasm && !token.text.starts_with('`') {
            literals::raw_string(token).to_vec()
        } else {
            literals::c_string(token)
        }
    }

    /// The value of `$` or `.`, which is the address of the current statement.
    fn location_counter(&self) -> Sum {
        let address = if self.pass.section.is_some() || self.pass.code.is_empty() {
            self.next_data_address()
        } else {
            self.next_instruction_address()
        };
        Sum {
            labelled: true,
            ..Sum::of(address as i64)
        }
    }

    /// The value of a short string, such as `'ab'`.
    fn character_constant(&self, token: &Token) -> Parsed<i64> {
        let mut bytes = self.string(token);
        if bytes.len() > 8 {
            return Err(token.error(msg!("x86.error.too-large", bits = 64)));
        }
        // MASM puts the first character in the highest byte, and the others put it in the lowest.
        if self.flavour != Flavour::Masm {
            bytes.reverse();
        }
        let append = |value: i64, byte: u8| value << 8 | i64::from(byte);
        Ok(bytes.into_iter().fold(0, append))
    }

    /// The value of a register, a symbol or a number.
    fn word_value(&self, token: &Token) -> Parsed<Sum> {
        let register = Register::named(token.text);
        if self.syntax != Syntax::Att
            && let Some(register) = register
        {
            return Ok(Sum {
                registers: vec![Scaled::once(self.check_mode(register, token)?)],
                ..Sum::default()
            });
        }
        if let Some(sum) = self.symbol(token.text) {
            Ok(sum)
        } else if token.starts_with_digit() {
            self.integer(token).map(Sum::of)
        } else if register.is_some() {
            Err(token.error(msg!("x86.error.percent")))
        } else if is_left_out(token.text) {
            Err(unsupported(token))
        } else {
            let functions = FUNCTIONS.join(", ");
            Err(token.error(msg!("x86.error.undefined", functions)))
        }
    }

    fn integer(&self, token: &Token) -> Parsed<i64> {
        let leading_zero = match self.flavour {
            Flavour::Gnu => LeadingZero::Octal,
            Flavour::Nasm | Flavour::Masm => LeadingZero::Decimal,
        };
        literals::integer(&token.word, leading_zero)
            .ok_or_else(|| token.error(msg!("x86.error.number")))
    }
}
