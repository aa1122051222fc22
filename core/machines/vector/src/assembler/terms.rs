//! The operands of arrow instructions, and what an undeclared name among them stands for.
//!
//! As in the books, capitals are arrays and small letters are scalars, but at least one operand of
//! an instruction is a vector. Each new name is given a register that the listing does not use.

use super::arithmetic::Context;
use super::operands::Operand;
use super::slips::{self, not_register};
use super::{Assembler, NamedFloat};
use crate::{MASK, Value};
use lockstep_asm::{Line, Parsed, Token};
use lockstep_protocol::msg;

/// Named scalars take the floating-point registers from this one on, two for each.
const FIRST_SCALAR: usize = 128;
const MAX_SCALARS: usize = 60;

pub enum Term<'a> {
    Known(Value),
    /// A name that nothing has declared. What it stands for may depend on the other operand.
    Name(Token<'a>),
}

impl Term<'_> {
    fn is_surely_vector(&self) -> bool {
        match self {
            Self::Known(value) => matches!(value, Value::Vector(_)),
            Self::Name(name) => {
                let has_capital = name
                    .text
                    .starts_with(|first: char| first.is_ascii_uppercase());
                has_capital && !is_scalar_register(name)
            }
        }
    }
}

/// Whether a name is one of the Cray-1's `S0` to `S7`, or the `s` of exercises.
fn is_scalar_register(name: &Token) -> bool {
    name.word
        .strip_prefix('S')
        .is_some_and(|number| number.bytes().all(|digit| digit.is_ascii_digit()))
}

fn register_of_scalar(index: usize) -> u8 {
    (FIRST_SCALAR + 2 * index) as u8
}

impl<'a> Assembler<'a> {
    // term = [ "-" ] number | register | name
    pub(super) fn term(&mut self, line: &mut Line<'a>) -> Parsed<Term<'a>> {
        let is_negated = line.ahead(0) == "-";
        let length = if is_negated { 2 } else { 1 };
        let Some(tokens @ [.., token]) = line.unread().get(..length) else {
            return Err(line.expected(msg!("code.value")));
        };
        if token.word == "(" {
            return Err(token.error(msg!("vector.error.arrow-extra")));
        }
        let starts_value = |first: char| first.is_alphanumeric() || "_.$'".contains(first);
        if !token.text.starts_with(starts_value) {
            return Err(token.is_not(msg!("code.value")));
        }
        let token = token.clone();
        let operand = self.operand(&mut line.with_tokens(tokens.to_vec()), Context::Alone)?;
        line.skip(length);
        let misfit = || token.error(msg!("vector.error.arrow"));
        match operand {
            Operand::Address(address) if address.unknown.is_some() && !is_negated => {
                Ok(Term::Name(token))
            }
            Operand::Address(address) if address.labelled => Err(misfit()),
            Operand::Length if token.text.ends_with('l') => {
                Err(not_register(&token, Some("V1".to_owned())))
            }
            operand => self.value(&operand)?.map(Term::Known).ok_or_else(misfit),
        }
    }

    /// The value of a term whose instruction has `other` as its other operand.
    pub(super) fn term_value(&mut self, term: &Term, other: &Term) -> Parsed<Value> {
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
        slips::check_not_number_or_bank(name)?;
        self.check_new_name(name)?;
        if matches!(other, Term::Known(Value::Vector(_))) {
            slips::check_not_numbered(name)?;
        }
        if term.is_surely_vector() || !other.is_surely_vector() {
            self.new_resident(name)
        } else {
            self.new_scalar(name)
        }
    }

    /// The value of a name that can only be a scalar.
    pub(super) fn named_scalar(&mut self, name: &Token) -> Parsed<Value> {
        if let Some(value) = self.named_before(name) {
            return Ok(value);
        }
        if !is_scalar_register(name) {
            self.check_new_name(name)?;
        }
        self.new_scalar(name)
    }

    /// The register that this name has already been given.
    fn named_before(&self, name: &Token) -> Option<Value> {
        let is_same = |other: &String| {
            other == name.text || is_scalar_register(name) && other.eq_ignore_ascii_case(name.text)
        };
        if let Some(index) = self.listing.scalars.iter().position(is_same) {
            return Some(Value::Double(register_of_scalar(index)));
        }
        let mut vectors = self.listing.vectors.iter();
        let (&register, _) = vectors.find(|(_, other)| is_same(other))?;
        Some(Value::Vector(register))
    }

    fn new_scalar(&mut self, name: &Token) -> Parsed<Value> {
        let index = self.listing.scalars.len();
        if index == MAX_SCALARS {
            let problem = msg!("input.too-many", limit = MAX_SCALARS);
            return Err(name.place.fault("limit", problem));
        }
        let register = register_of_scalar(index);
        self.listing.scalars.push(name.text.to_owned());
        self.listing
            .floats
            .insert(register, NamedFloat::new(name.text.to_owned()));
        Ok(Value::Double(register))
    }

    /// An array that is computed on but never loaded is in a register already, as exercises assume.
    fn new_resident(&mut self, name: &Token) -> Parsed<Value> {
        let is_free = |register: &u8| {
            !self.usage.vector_registers.contains(register)
                && !self.listing.vectors.contains_key(register)
        };
        let Some(register) = (0..MASK).rfind(is_free) else {
            return Err(name.error(msg!("vector.error.arrow")));
        };
        self.listing.vectors.insert(register, name.text.to_owned());
        self.listing.residents.push(name.text.to_owned());
        Ok(Value::Vector(register))
    }
}
