//! The arrow form of exercises: `V3 ← A`, `V2 ← V0 + V1`, `A ← V4`. Elements are doubles.

use super::Assembler;
use super::names::not_register;
use super::operands::{Operand, is_vector};
use crate::{Action, Arithmetic, MASK, Op, Spacing, Value};
use lockstep_asm::{Line, Parsed, Token};
use lockstep_parts::formula::Comparison;
use lockstep_protocol::msg;

/// Named scalars take the floating-point registers from here on.
const FIRST_SCALAR: usize = 128;
const MAX_SCALARS: usize = 60;

/// An operand of an arrow instruction.
enum Term<'a> {
    Known(Value),
    /// A name that nothing has declared. Whether it is an array or a scalar may depend on the other operand.
    Name(Token<'a>),
}

impl Term<'_> {
    fn is_surely_vector(&self) -> bool {
        match self {
            Self::Known(value) => matches!(value, Value::Vector(_)),
            Self::Name(name) => {
                name.text
                    .starts_with(|first: char| first.is_ascii_uppercase())
                    && !is_scalar_register(name)
            }
        }
    }
}

/// The Cray-1's `S0` to `S7`, and the `s` of exercises.
fn is_scalar_register(name: &Token) -> bool {
    name.word
        .strip_prefix('S')
        .is_some_and(|number| number.bytes().all(|digit| digit.is_ascii_digit()))
}

/// On the Cray-1, `<` and `>` are shifts; only into the mask are they tests.
fn operator(word: &str, to_mask: bool) -> Option<Arithmetic> {
    Some(match (word, to_mask) {
        ("<", true) => Arithmetic::Compare(Comparison::Less),
        ("<=", true) => Arithmetic::Compare(Comparison::AtMost),
        ("=" | "==", true) => Arithmetic::Compare(Comparison::Equal),
        ("!=", true) => Arithmetic::Compare(Comparison::Unequal),
        (">=", true) => Arithmetic::Compare(Comparison::AtLeast),
        (">", true) => Arithmetic::Compare(Comparison::Greater),
        (_, true) => return None,
        ("+", _) => Arithmetic::Add,
        ("-", _) => Arithmetic::Subtract,
        ("*" | "X", _) => Arithmetic::Multiply,
        ("/", _) => Arithmetic::Divide,
        ("&" | "∧", _) => Arithmetic::And,
        ("|" | "∨", _) => Arithmetic::Or,
        ("^" | "⊕", _) => Arithmetic::Xor,
        ("<<" | "<", _) => Arithmetic::ShiftLeft,
        (">>" | ">", _) => Arithmetic::ShiftRight,
        _ => return None,
    })
}

impl<'a> Assembler<'a> {
    // arrow = array "←" vector | scalar "←" "sum" "(" vector ")" | vector "←" ( array | value [ operator value ] )
    pub(super) fn arrow(&mut self, line: &mut Line<'a>) -> Parsed<Op> {
        let action = if line.ahead(2) == "SUM" && !line.ahead(3).is_empty() {
            let to = match self.term(line)? {
                Term::Known(value) => value,
                Term::Name(name) => self.named_scalar(&name)?,
            };
            line.at += 2;
            line.expect("(")?;
            let vector = self.arrow_vector(line)?;
            line.expect(")")?;
            if matches!(to, Value::Double(_)) {
                Action::Sum(to, vector)
            } else {
                return Err(line.tokens[0].error(msg!("vector.error.arrow")));
            }
        } else if let Some(vector) = self.vector_next(line)? {
            line.at += 1;
            self.arrow_into(vector, line)?
        } else {
            let offset = self.arrow_array(line)?;
            line.at += 1;
            Action::Access {
                store: true,
                vector: self.arrow_vector(line)?,
                base: 0,
                offset,
                spacing: Spacing::Unit,
            }
        };
        if let Some(extra) = line.tokens.get(line.at) {
            return Err(extra.error(msg!("vector.error.arrow-extra")));
        }
        Ok(self.vector_op(action, false))
    }

    fn arrow_into(&mut self, vector: u8, line: &mut Line<'a>) -> Parsed<Action> {
        let start = line.at;
        let alone =
            line.ahead(1).is_empty() && line.tokens.get(start).is_some_and(|token| token.is_name());
        let is_scalar = alone && self.usage.sums.contains(line.tokens[start].text);
        if alone && !is_scalar && vector != MASK && self.register(line)?.is_none() {
            return Ok(Action::Access {
                store: false,
                vector,
                base: 0,
                offset: self.arrow_array(line)?,
                spacing: Spacing::Unit,
            });
        }
        line.at = start;
        // The Cray-1 negates a vector by subtracting it from 0.
        let negates = matches!(&line.tokens[start..], [sign, operand] if sign.word == "-" && is_vector(operand));
        let a = if negates {
            Term::Known(Value::Constant(0.0))
        } else {
            self.term(line)?
        };
        if line.ahead(0).is_empty() {
            let a = self.term_value(&a, &Term::Known(Value::Constant(0.0)))?;
            return Ok(Action::Compute(
                Arithmetic::Move,
                vector,
                a,
                Value::Constant(0.0),
            ));
        }
        let next = &line.tokens[line.at];
        if ["(", "["].contains(&next.text) || !next.text.is_ascii() && next.is_name() {
            return Err(next.error(msg!("vector.error.arrow-extra")));
        }
        let arithmetic = operator(line.ahead(0), vector == MASK)
            .ok_or_else(|| line.expected(msg!("vector.what.operator")))?;
        line.at += 1;
        let mut b = self.term(line)?;
        // The Cray-1 takes a shift count from an address register, as in `V3 ← V2 < A3`.
        if let (Arithmetic::ShiftLeft | Arithmetic::ShiftRight, Term::Name(count)) =
            (arithmetic, &b)
            && self.listing.is_bare
            && !self.usage.arrays.contains(count.text)
        {
            b = Term::Known(self.named_scalar(count)?);
        }
        Ok(Action::Compute(
            arithmetic,
            vector,
            self.term_value(&a, &b)?,
            self.term_value(&b, &a)?,
        ))
    }

    fn vector_next(&mut self, line: &mut Line) -> Parsed<Option<u8>> {
        let start = line.at;
        if let Some(Operand::Vector(vector)) = self.register(line)? {
            return Ok(Some(vector));
        }
        line.at = start;
        Ok(None)
    }

    fn arrow_vector(&mut self, line: &mut Line) -> Parsed<u8> {
        self.vector_next(line)?
            .ok_or_else(|| line.expected(msg!("vector.what.vector")))
    }

    fn arrow_array(&mut self, line: &mut Line<'a>) -> Parsed<u32> {
        let mut name = line.name()?;
        // `A` and `a` are one array.
        if let Some(capitals) = self.usage.arrays.get(name.word.as_str())
            && self.symbol(&name).is_none()
        {
            name.text = capitals;
        }
        if self.usage.sums.contains(name.text) && self.symbol(&name).is_none() {
            return Err(name.error(msg!("vector.error.arrow")));
        }
        match self.operand(&mut line.with_tokens(vec![name.clone()]))? {
            Operand::Address(address) if address.labelled => Ok(self.locate(&address, 8)? as u32),
            _ => Err(name.error(msg!("vector.error.arrow"))),
        }
    }

    // term = [ "-" ] number | register | name
    fn term(&mut self, line: &mut Line<'a>) -> Parsed<Term<'a>> {
        let length = 1 + usize::from(line.ahead(0) == "-");
        let tokens = line
            .tokens
            .get(line.at..line.at + length)
            .ok_or_else(|| line.expected(msg!("code.value")))?
            .to_vec();
        let token = tokens[length - 1].clone();
        if token.word == "(" {
            return Err(token.error(msg!("vector.error.arrow-extra")));
        }
        if !token
            .text
            .starts_with(|first: char| first.is_alphanumeric() || "_.$'".contains(first))
        {
            return Err(token.error(msg!("code.expected", what = msg!("code.value"))));
        }
        line.at += length;
        match self.operand(&mut line.with_tokens(tokens))? {
            Operand::Address(address) if address.unknown.is_some() && length == 1 => {
                Ok(Term::Name(token))
            }
            Operand::Address(address) if address.labelled => {
                Err(token.error(msg!("vector.error.arrow")))
            }
            Operand::Length if token.text.ends_with('l') => {
                Err(not_register(&token, Some("V1".to_owned())))
            }
            operand => self
                .value(&operand)?
                .map(Term::Known)
                .ok_or_else(|| token.error(msg!("vector.error.arrow"))),
        }
    }

    /// As in the books, capitals are arrays and small letters are scalars. But one operand at least is a vector.
    fn term_value(&mut self, term: &Term, other: &Term) -> Parsed<Value> {
        let name = match term {
            Term::Known(value) => return Ok(*value),
            Term::Name(name) => name,
        };
        if let Some(value) = self.named_before(name) {
            return Ok(value);
        }
        if self.usage.sums.contains(name.text) {
            return self.named_scalar(name);
        }
        if !self.listing.is_bare {
            return Err(self.undefined(name));
        }
        if is_scalar_register(name) {
            return self.new_scalar(name);
        }
        if self.usage.arrays.contains(name.text) {
            return Err(name.error(msg!("vector.error.arrow")));
        }
        if name.word == "V" {
            return Err(name.error(msg!("vector.error.like-register")));
        }
        if name
            .text
            .chars()
            .all(|character| character.is_ascii_digit() || "Ol.".contains(character))
        {
            let number = name.text.replace('O', "0").replace('l', "1");
            return Err(name.error(msg!("vector.error.like-number", number)));
        }
        self.check_new_name(name)?;
        // Beside a register, `B1` is as likely to be `V1` with the wrong key.
        let number = name.text.trim_start_matches(char::is_uppercase);
        let is_like_register =
            name.text.chars().count() == number.len() + 1 && number.parse::<u8>().is_ok();
        if is_like_register && matches!(other, Term::Known(Value::Vector(_))) {
            return Err(name.error(msg!(
                "vector.error.numbered-name",
                name = format!("V{number}")
            )));
        }
        if term.is_surely_vector() || !other.is_surely_vector() {
            self.resident(name)
        } else {
            self.new_scalar(name)
        }
    }

    fn named_before(&self, name: &Token) -> Option<Value> {
        let is_same = |other: &String| {
            other == name.text || is_scalar_register(name) && other.eq_ignore_ascii_case(name.text)
        };
        if let Some(index) = self.listing.scalars.iter().position(is_same) {
            return Some(Value::Double((FIRST_SCALAR + 2 * index) as u8));
        }
        let (register, _) = self
            .listing
            .vectors
            .iter()
            .find(|(_, other)| is_same(other))?;
        Some(Value::Vector(*register))
    }

    /// A name that can only be a scalar.
    fn named_scalar(&mut self, name: &Token) -> Parsed<Value> {
        if let Some(value) = self.named_before(name) {
            return Ok(value);
        }
        if !is_scalar_register(name) {
            self.check_new_name(name)?;
        }
        self.new_scalar(name)
    }

    fn new_scalar(&mut self, name: &Token) -> Parsed<Value> {
        let index = self.listing.scalars.len();
        if index == MAX_SCALARS {
            return Err(name
                .place
                .fault("limit", msg!("input.too-many", limit = MAX_SCALARS)));
        }
        let register = (FIRST_SCALAR + 2 * index) as u8;
        self.listing.scalars.push(name.text.to_owned());
        self.listing
            .floats
            .insert(register, (name.text.to_owned(), true));
        Ok(Value::Double(register))
    }

    /// An array that is computed on and never loaded is in a register already, as the exercises assume.
    fn resident(&mut self, name: &Token) -> Parsed<Value> {
        let is_free = |register: &u8| {
            !self.usage.vector_registers.contains(register)
                && !self.listing.vectors.contains_key(register)
        };
        let register = (0..MASK)
            .rfind(is_free)
            .ok_or_else(|| name.error(msg!("vector.error.arrow")))?;
        self.listing.vectors.insert(register, name.text.to_owned());
        self.listing.residents.push(name.text.to_owned());
        Ok(Value::Vector(register))
    }
}
