//! Registers, constants and addresses. Commas between them are optional.

use super::arithmetic::Context;
use super::names::not_register;
use super::{Assembler, EXTERNAL};
use crate::{MASK, Spacing};
use lockstep_asm::{self as asm, Line, Parsed, Token};
use lockstep_protocol::{Diagnostic, msg};
use lockstep_typed as typed;

pub const REGISTER_NAMES: &str = "ZERO AT V0 V1 A0 A1 A2 A3 T0 T1 T2 T3 T4 T5 T6 T7 S0 S1 S2 S3 S4 S5 S6 S7 T8 T9 K0 K1 GP SP FP RA";
/// The books' registers (`R1`, `x5`, `F0`) are a bank of their own, so that they are 64 bits wide and start unset.
const BOOK: u8 = 64;

#[derive(Clone)]
pub struct Address<'a> {
    pub offset: i64,
    /// A label went into it, which takes a second instruction to reach.
    pub labelled: bool,
    /// A name that the program never defines.
    pub unknown: Option<Token<'a>>,
    pub base: Option<u8>,
    pub spacing: Spacing,
}

#[derive(Clone)]
pub enum Operand<'a> {
    Integer(u8),
    Float(u8),
    Vector(u8),
    Length,
    /// A number is an address with no base.
    Address(Address<'a>),
    Real(f64),
}

fn mips_number(name: &str) -> Option<u8> {
    let name = if name == "S8" { "FP" } else { name };
    let named = REGISTER_NAMES.split(' ').position(|known| known == name);
    named
        .map(|number| number as u8)
        .or_else(|| name.parse().ok().filter(|&number| number < 32))
}

/// The register that a word would name. Only the whole listing shows whether `VM` is the mask.
pub fn register(token: &Token) -> Option<Operand<'static>> {
    let (first, rest) = token.word.split_at_checked(1)?;
    let number = rest.parse().ok().filter(|&number: &u8| number < 32);
    let letter = rest
        .bytes()
        .next()
        .filter(|letter| rest.len() == 1 && letter.is_ascii_uppercase())
        .map(|letter| 32 + letter - b'A');
    Some(match first {
        "$" => match (
            rest.strip_prefix("V_"),
            rest.strip_prefix('F')
                .and_then(|number| number.parse().ok()),
        ) {
            (Some(name), _) => Operand::Vector(mips_number(name)?),
            (_, Some(number @ 0..32)) => Operand::Float(number),
            _ => Operand::Integer(mips_number(rest)?),
        },
        "V" if ["L", "LR"].contains(&rest) => Operand::Length,
        "P" => number.map(|_| Operand::Vector(MASK))?,
        "V" => Operand::Vector(number.or(letter)?),
        "R" | "X" if number == Some(0) => Operand::Integer(0),
        "R" => Operand::Integer(BOOK + number.or(letter)?),
        "X" => Operand::Integer(BOOK + number?),
        "F" => Operand::Float(BOOK + 2 * number?),
        _ => return None,
    })
}

pub fn is_vector(token: &Token) -> bool {
    token.word.starts_with('V') && matches!(register(token), Some(Operand::Vector(_)))
}

/// Compilers write labels such as `$L1`.
pub fn is_symbol(token: &Token) -> bool {
    token.is_name() || token.text.starts_with('$') && register(token).is_none()
}

/// The bytes between a token's quotes.
pub fn unquoted(token: &Token) -> Parsed<Vec<u8>> {
    let mut source = token.text.as_bytes()[1..token.text.len() - 1]
        .iter()
        .copied();
    let mut bytes = Vec::new();
    while let Some(byte) = source.next() {
        bytes.push(
            match (byte, (byte == b'\\').then(|| source.next()).flatten()) {
                (_, None) => byte,
                (_, Some(b'n')) => b'\n',
                (_, Some(b't')) => b'\t',
                (_, Some(b'r')) => b'\r',
                (_, Some(b'0')) => 0,
                (_, Some(plain @ (b'\\' | b'"' | b'\''))) => plain,
                _ => return Err(token.error(msg!("vector.error.escape"))),
            },
        );
    }
    Ok(bytes)
}

impl<'a> Assembler<'a> {
    /// `N` is the number of elements, unless the program gives it a meaning.
    pub(super) fn symbol(&self, token: &Token) -> Option<(i64, bool)> {
        let defined = [token.scope, 0, EXTERNAL]
            .iter()
            .find_map(|&scope| self.symbols.get(&(token.text, scope)).copied());
        defined.or((token.text == "N").then_some((self.target.elements.into(), false)))
    }

    /// Where a number is called for, `n` is `N`. Where an address is, it may be the name of an array.
    pub(super) fn read_n_as_count(&self, line: &mut Line) {
        for token in &mut line.tokens[line.at..] {
            if token.text == "n" && self.symbol(token).is_none() {
                token.text = "N";
            }
        }
    }

    /// The register that a word names in this listing.
    pub(super) fn register_named(&self, token: &Token) -> Option<Operand<'a>> {
        // Among arrow instructions, `X1`, `P1` and `RA` are arrays, and not the registers of other spellings.
        let is_foreign = token.word.starts_with(['X', 'P'])
            || token.word.starts_with('R') && token.word.ends_with(char::is_alphabetic);
        if self.symbol(token).is_some() || is_foreign && !self.usage.has_mnemonics {
            None
        } else if token.word == "VM" && self.usage.masks.contains(token.text) {
            Some(Operand::Vector(MASK))
        } else {
            register(token)
        }
    }

    /// Reads a register, if that is what comes next, and notes its name.
    pub(super) fn register(&mut self, line: &mut Line) -> Parsed<Option<Operand<'a>>> {
        let Some(token) = line
            .tokens
            .get(line.at)
            .filter(|token| self.symbol(token).is_none())
        else {
            return Ok(None);
        };
        let (found, name) = (self.register_named(token), || token.text.to_owned());
        if found.is_some() && self.listing.is_bare {
            self.usage.check_register(token)?;
        }
        match found {
            None if token.text.starts_with('$') && self.final_pass => {
                return Err(not_register(token, None));
            }
            Some(Operand::Integer(number @ 1..)) => {
                _ = self.listing.integers.entry(number).or_insert_with(name)
            }
            Some(Operand::Float(number)) => {
                _ = self
                    .listing
                    .floats
                    .entry(number)
                    .or_insert_with(|| (name(), true))
            }
            Some(Operand::Vector(number)) => {
                _ = self.listing.vectors.entry(number).or_insert_with(name)
            }
            _ => {}
        }
        line.at += usize::from(found.is_some());
        Ok(found)
    }

    pub(super) fn operands(&mut self, line: &mut Line<'a>) -> Parsed<Vec<Operand<'a>>> {
        let mut operands = Vec::new();
        while !line.ahead(0).is_empty() {
            operands.push(self.operand(line)?);
            line.eat(",");
        }
        Ok(operands)
    }

    // operand = register | real | [ sum ] [ "(" register [ "," register | "+" vector ] ")" ]
    pub(super) fn operand(&mut self, line: &mut Line<'a>) -> Parsed<Operand<'a>> {
        self.operand_in(Context::Alone, line)
    }

    /// One of a list of data.
    pub(super) fn list_item(&mut self, line: &mut Line<'a>) -> Parsed<Operand<'a>> {
        self.operand_in(Context::List, line)
    }

    fn operand_in(&mut self, context: Context, line: &mut Line<'a>) -> Parsed<Operand<'a>> {
        if let Some(register) = self.register(line)? {
            return Ok(register);
        }
        let signed = usize::from(["-", "+"].contains(&line.ahead(0)));
        let digits = line.ahead(signed).to_ascii_lowercase();
        if let Some(real) = typed::literal(&digits)
            .filter(|_| digits.contains(['.', 'e']) && !digits.starts_with("0x"))
        {
            let sign = if line.ahead(0) == "-" { -1.0 } else { 1.0 };
            line.at += signed + 1;
            return Ok(Operand::Real(sign * real));
        }
        let mut address = Address {
            offset: 0,
            labelled: false,
            unknown: None,
            base: None,
            spacing: Spacing::Unit,
        };
        let is_base = |token: &Token| {
            token.text.starts_with('$') || token.is_name() && self.symbol(token).is_none()
        };
        if line.ahead(0) != "(" || !line.tokens.get(line.at + 1).is_some_and(is_base) {
            address.offset = self.sum(context, line, &mut address)?;
        }
        if line.eat("(") {
            let Some(Operand::Integer(base)) = self.register(line)? else {
                return Err(line.expected(msg!("vector.what.base")));
            };
            address.base = Some(base);
            if line.eat(",") || line.eat("+") {
                address.spacing = match self.register(line)? {
                    Some(Operand::Integer(stride)) => Spacing::Stride(stride),
                    Some(Operand::Vector(index)) => Spacing::Index(index),
                    _ => return Err(line.expected(msg!("vector.what.base"))),
                };
            }
            line.expect(")")?;
        }
        Ok(Operand::Address(address))
    }

    pub(super) fn undefined(&self, name: &Token) -> Diagnostic {
        asm::unknown(
            name,
            msg!("vector.error.name"),
            self.symbols.keys().map(|(name, _)| *name),
        )
    }

    /// The value of an address whose names are all defined.
    pub(super) fn known(&self, address: &Address) -> Parsed<i64> {
        match &address.unknown {
            Some(name) if self.final_pass => Err(self.undefined(name)),
            _ => Ok(address.offset),
        }
    }

    pub(super) fn constant(&mut self, line: &mut Line<'a>) -> Parsed<i64> {
        let place = line.place();
        match self.operand(line)? {
            Operand::Address(address @ Address { base: None, .. }) => self.known(&address),
            _ => Err(place.error(msg!("vector.error.constant"))),
        }
    }
}
