//! Reads registers, scalars, places in memory and conditions.

use super::{Assembler, Symbol};
use crate::{Condition, Place, Register, Source};
use lockstep_asm::{Line, Parsed, Token};
use lockstep_parts::formula::Formula;
use lockstep_protocol::{Diagnostic, Msg, msg};

impl Assembler<'_> {
    /// What the next token names.
    pub(super) fn symbol(&self, line: &Line) -> Option<Symbol> {
        self.symbols.get(line.ahead(0)).copied()
    }

    fn unknown(&self, token: &Token) -> Diagnostic {
        let known = self.symbols.keys().map(String::as_str);
        lockstep_asm::unknown(token, msg!("array.error.name"), known)
    }

    /// The error for a line that does not go on with a name of the kind `what`.
    fn expected(&self, what: Msg, line: &Line) -> Diagnostic {
        match line.peek() {
            Some(token) if token.is_name() && self.symbol(line).is_none() => self.unknown(token),
            _ => line.expected(what),
        }
    }

    pub(super) fn register(&self, line: &mut Line) -> Parsed<Register> {
        let Some(Symbol::Register(register)) = self.symbol(line) else {
            return Err(self.expected(msg!("array.what.register"), line));
        };
        line.skip(1);
        Ok(register)
    }

    pub(super) fn scalar(&self, line: &mut Line) -> Parsed<usize> {
        let Some(Symbol::Scalar(scalar)) = self.symbol(line) else {
            return Err(self.expected(msg!("array.what.scalar"), line));
        };
        line.skip(1);
        Ok(scalar)
    }

    pub(super) fn array(&self, line: &mut Line) -> Parsed<usize> {
        let Some(Symbol::Array(array)) = self.symbol(line) else {
            return Err(self.expected(msg!("array.what.array"), line));
        };
        line.skip(1);
        Ok(array)
    }

    /// The meaning of a name in the control unit's arithmetic, which cannot see into the PEs.
    pub(super) fn resolve(&self, token: &Token) -> Parsed<Formula> {
        match self.symbols.get(&token.word) {
            Some(Symbol::Constant(value)) => Ok(Formula::Constant(*value)),
            Some(Symbol::Scalar(scalar)) => Ok(Formula::Variable(*scalar)),
            Some(_) => Err(token.error(msg!("array.error.in-pe"))),
            None => Err(self.unknown(token)),
        }
    }

    pub(super) fn formula(&self, line: &mut Line) -> Parsed<Formula> {
        line.expression()?.formula(&|name| self.resolve(name))
    }

    // source = register | coordinate | place | expression
    pub(super) fn source(&self, line: &mut Line) -> Parsed<Source> {
        let in_pe = match self.symbol(line) {
            Some(Symbol::Register(register)) => Source::Register(register),
            Some(Symbol::Coordinate(coordinate)) => Source::Coordinate(coordinate),
            Some(Symbol::Array(_)) => return self.place(line).map(Source::Memory),
            _ if line.ahead(0) == "[" => return self.place(line).map(Source::Memory),
            _ => {
                let value = line.operand()?.formula(&|name| self.resolve(name))?;
                return Ok(Source::Broadcast(value));
            }
        };
        let name = line.take()?;
        if line.has_arithmetic_ahead() {
            return Err(name.error(msg!("array.error.in-pe")));
        }
        Ok(in_pe)
    }

    // place     = array | [ array ] "[" subscript "]"
    // subscript = expression [ "+" X ] | X [ ( "+" | "-" ) expression ]
    pub(super) fn place(&self, line: &mut Line) -> Parsed<Place> {
        let mut place = Place {
            array: None,
            offset: Formula::Constant(0.0),
            indexed: false,
        };
        if line.ahead(0) != "[" {
            place.array = Some(self.array(line)?);
        }
        if !line.eat("[") {
            return Ok(place);
        }
        let starts_with_index = line.eat("X");
        place.indexed = starts_with_index || remove_final_index(line);
        if !starts_with_index || line.has_ahead(0, &["+", "-"]) {
            place.offset = self.formula(line)?;
        }
        line.expect("]")?;
        Ok(place)
    }

    // condition = source comparison source
    pub(super) fn condition(&self, line: &mut Line) -> Parsed<Condition> {
        let left = self.source(line)?;
        let comparison = line.comparison()?;
        let right = self.source(line)?;
        Ok(Condition {
            left,
            comparison,
            right,
        })
    }
}

/// Takes a `+ X` off the end of the subscript that comes next, which leaves plain arithmetic for
/// the control unit. Returns whether there was one.
fn remove_final_index(line: &mut Line) -> bool {
    let unread = line.unread();
    let Some(length) = unread.iter().position(|token| token.word == "]") else {
        return false;
    };
    let ends_in_index =
        matches!(&unread[..length], [.., plus, x] if plus.word == "+" && x.word == "X");
    if ends_in_index {
        let end = line.at + length;
        line.tokens.drain(end - 2..end);
    }
    ends_in_index
}
