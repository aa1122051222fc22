//! Reads registers, constants and addresses. The commas between them are optional.

use super::arithmetic::Context;
use super::registers::{self, ZERO};
use super::slips::not_register;
use super::{Assembler, NamedFloat};
use crate::{MASK, Spacing};
use lockstep_asm::{Line, Parsed, Token, literals};
use lockstep_protocol::msg;

#[derive(Clone)]
pub struct Address<'a> {
    pub offset: i64,
    /// Whether a label went into the offset, which then takes a second instruction to reach.
    pub labelled: bool,
    /// The first name in the offset that the program never defines.
    pub unknown: Option<Token<'a>>,
    pub base: Option<u8>,
    pub spacing: Spacing,
}

impl Address<'_> {
    pub const ZERO: Self = Self {
        offset: 0,
        labelled: false,
        unknown: None,
        base: None,
        spacing: Spacing::Unit,
    };
}

#[derive(Clone)]
pub enum Operand<'a> {
    Integer(u8),
    Float(u8),
    Vector(u8),
    /// The vector length register.
    Length,
    /// A whole number is an address that has no base.
    Address(Address<'a>),
    Real(f64),
}

impl<'a> Operand<'a> {
    /// The operand as a whole number or a label, if it is one.
    pub fn as_constant(&self) -> Option<&Address<'a>> {
        match self {
            Self::Address(address) if address.base.is_none() => Some(address),
            _ => None,
        }
    }
}

/// The bytes between a token's quotation marks.
pub fn unquoted(token: &Token) -> Parsed<Vec<u8>> {
    literals::spim_string(token).ok_or_else(|| token.error(msg!("vector.error.escape")))
}

/// Reads a real number and its sign, if they come next.
fn real(line: &mut Line) -> Option<f64> {
    let signs = usize::from(line.has_ahead(0, &["-", "+"]));
    let digits = line.ahead(signs);
    if !digits.contains(['.', 'E']) || digits.starts_with("0X") {
        return None;
    }
    let magnitude = literals::real(digits)?;
    let is_negative = line.ahead(0) == "-";
    line.skip(signs + 1);
    Some(if is_negative { -magnitude } else { magnitude })
}

impl<'a> Assembler<'a> {
    /// Reads a register, if that is what comes next, and notes its name for the lab.
    pub(super) fn register(&mut self, line: &mut Line) -> Parsed<Option<Operand<'a>>> {
        let Some(token) = line.peek().filter(|token| !self.is_defined(token)) else {
            return Ok(None);
        };
        let Some(register) = self.register_named(token) else {
            if token.text.starts_with('$') && self.final_pass {
                return Err(not_register(token, None));
            }
            return Ok(None);
        };
        if self.listing.is_bare {
            self.usage.check_register(token)?;
        }
        self.note_name(&register, token.text);
        line.skip(1);
        Ok(Some(register))
    }

    /// The register that a word names in this listing.
    fn register_named(&self, token: &Token) -> Option<Operand<'a>> {
        // Among arrow instructions, `X1`, `P1` and `RA` are arrays, not other spellings' registers.
        let is_foreign = token.word.starts_with(['X', 'P'])
            || token.word.starts_with('R') && token.word.ends_with(char::is_alphabetic);
        if is_foreign && !self.usage.has_mnemonics {
            None
        } else if token.word == "VM" && self.usage.masks.contains(token.text) {
            Some(Operand::Vector(MASK))
        } else {
            registers::register(token)
        }
    }

    fn note_name(&mut self, register: &Operand, text: &str) {
        let name = || text.to_owned();
        match *register {
            Operand::Integer(number) if number != ZERO => {
                self.listing.integers.entry(number).or_insert_with(name);
            }
            Operand::Float(number) => {
                let floats = &mut self.listing.floats;
                floats
                    .entry(number)
                    .or_insert_with(|| NamedFloat::new(name()));
            }
            Operand::Vector(number) => {
                self.listing.vectors.entry(number).or_insert_with(name);
            }
            _ => {}
        }
    }

    /// Reads operands up to the end of the line.
    pub(super) fn operands(&mut self, line: &mut Line<'a>) -> Parsed<Vec<Operand<'a>>> {
        let mut operands = Vec::new();
        while !line.is_over() {
            operands.push(self.operand(line, Context::Alone)?);
            line.eat(",");
        }
        Ok(operands)
    }

    // operand = register | real | [ sum ] [ "(" base [ ( "," | "+" ) spacing ] ")" ]
    pub(super) fn operand(&mut self, line: &mut Line<'a>, context: Context) -> Parsed<Operand<'a>> {
        if let Some(register) = self.register(line)? {
            return Ok(register);
        }
        if let Some(value) = real(line) {
            return Ok(Operand::Real(value));
        }
        let mut address = if self.has_base_ahead(line) {
            Address::ZERO
        } else {
            self.sum(line, context)?
        };
        if line.eat("(") {
            let Some(Operand::Integer(base)) = self.register(line)? else {
                return Err(line.expected(msg!("vector.what.base")));
            };
            address.base = Some(base);
            if line.eat(",") || line.eat("+") {
                address.spacing = self.spacing(line)?;
            }
            line.expect(")")?;
        }
        Ok(Operand::Address(address))
    }

    /// Whether a bracket comes next that holds a base register, and not arithmetic.
    fn has_base_ahead(&self, line: &Line) -> bool {
        let [open, inner, ..] = line.unread() else {
            return false;
        };
        let is_like_register =
            inner.text.starts_with('$') || inner.is_name() && !self.is_defined(inner);
        open.word == "(" && is_like_register
    }

    fn spacing(&mut self, line: &mut Line) -> Parsed<Spacing> {
        match self.register(line)? {
            Some(Operand::Integer(stride)) => Ok(Spacing::Stride(stride)),
            Some(Operand::Vector(index)) => Ok(Spacing::Index(index)),
            _ => Err(line.expected(msg!("vector.what.base"))),
        }
    }

    /// The offset of an address, whose names must all be defined by the final pass.
    pub(super) fn known(&self, address: &Address) -> Parsed<i64> {
        match &address.unknown {
            Some(name) if self.final_pass => Err(self.undefined(name)),
            _ => Ok(address.offset),
        }
    }

    pub(super) fn constant(&mut self, line: &mut Line<'a>) -> Parsed<i64> {
        let place = line.place();
        match self.operand(line, Context::Alone)?.as_constant() {
            Some(address) => self.known(address),
            None => Err(place.error(msg!("vector.error.constant"))),
        }
    }
}
