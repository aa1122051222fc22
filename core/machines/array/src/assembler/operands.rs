//! Registers, scalars, places in memory and conditions.

use super::{Assembler, Symbol};
use crate::{Condition, Place, Register, Source};
use lockstep_asm::{self as asm, Line, Parsed, Token};
use lockstep_parts::formula::Formula;
use lockstep_protocol::{Diagnostic, Msg, msg};

impl Assembler<'_> {
    /// What the next token names.
    pub(super) fn symbol(&self, line: &Line) -> Option<Symbol> {
        self.symbols.get(line.ahead(0)).copied()
    }

    fn unknown(&self, token: &Token) -> Diagnostic {
        asm::unknown(
            token,
            msg!("array.error.name"),
            self.symbols.keys().map(String::as_str),
        )
    }

    /// Reads a name of the kind that `accept` takes.
    fn named<T>(
        &self,
        line: &mut Line,
        what: Msg,
        accept: impl Fn(Symbol) -> Option<T>,
    ) -> Parsed<T> {
        let found =
            self.symbol(line)
                .and_then(accept)
                .ok_or_else(|| match line.tokens.get(line.at) {
                    Some(token) if token.is_name() && self.symbol(line).is_none() => {
                        self.unknown(token)
                    }
                    _ => line.expected(what),
                })?;
        line.at += 1;
        Ok(found)
    }

    pub(super) fn register(&self, line: &mut Line) -> Parsed<Register> {
        self.named(line, msg!("array.what.register"), |symbol| {
            if let Symbol::Register(found) = symbol {
                Some(found)
            } else {
                None
            }
        })
    }

    pub(super) fn scalar(&self, line: &mut Line) -> Parsed<usize> {
        self.named(line, msg!("array.what.scalar"), |symbol| {
            if let Symbol::Scalar(found) = symbol {
                Some(found)
            } else {
                None
            }
        })
    }

    pub(super) fn array(&self, line: &mut Line) -> Parsed<usize> {
        self.named(line, msg!("array.what.array"), |symbol| {
            if let Symbol::Array(found) = symbol {
                Some(found)
            } else {
                None
            }
        })
    }

    /// A name in the control unit's arithmetic.
    pub(super) fn resolve(&self, token: &Token) -> Parsed<Formula> {
        match self.symbols.get(&token.word) {
            Some(Symbol::Constant(value)) => Ok(Formula::Constant(*value)),
            Some(Symbol::Scalar(scalar)) => Ok(Formula::Variable(*scalar)),
            Some(_) => Err(token.error(msg!("array.error.in-pe"))),
            None => Err(self.unknown(token)),
        }
    }

    pub(super) fn formula(&self, line: &mut Line) -> Parsed<Formula> {
        line.expression()?.formula(&|token| self.resolve(token))
    }

    // source = register | coordinate | place | expression
    pub(super) fn source(&self, line: &mut Line) -> Parsed<Source> {
        let first = line.at;
        let source = match self.symbol(line) {
            Some(Symbol::Register(register)) => Source::Register(register),
            Some(Symbol::Coordinate(coordinate)) => Source::Coordinate(coordinate),
            Some(Symbol::Array(_)) => return self.place(line).map(Source::Memory),
            _ if line.ahead(0) == "[" => return self.place(line).map(Source::Memory),
            _ => {
                return line
                    .operand()?
                    .formula(&|token| self.resolve(token))
                    .map(Source::Broadcast);
            }
        };
        line.at += 1;
        if ["+", "-", "*", "/", "//", "%", "&", "**"].contains(&line.ahead(0)) {
            return Err(line.tokens[first].error(msg!("array.error.in-pe")));
        }
        Ok(source)
    }

    // place = array | [ array ] "[" ( expression [ "+" X ] | X [ ( "+" | "-" ) expression ] ) "]"
    pub(super) fn place(&self, line: &mut Line) -> Parsed<Place> {
        let array = if line.ahead(0) == "[" {
            None
        } else {
            Some(self.array(line)?)
        };
        let mut place = Place {
            array,
            offset: Formula::Constant(0.0),
            indexed: false,
        };
        if !line.eat("[") {
            return Ok(place);
        }
        place.indexed = line.eat("X");
        if place.indexed && !["+", "-"].contains(&line.ahead(0)) {
            return line.expect("]").map(|()| place);
        }
        let ends_in_x = (0..line.tokens.len())
            .take_while(|&by| line.ahead(by) != "]")
            .last();
        let ends_in_x = ends_in_x.filter(|&by| {
            !place.indexed && by > 0 && [line.ahead(by - 1), line.ahead(by)] == ["+", "X"]
        });
        if let Some(by) = ends_in_x {
            line.tokens.drain(line.at + by - 1..=line.at + by);
            place.indexed = true;
        }
        place.offset = self.formula(line)?;
        line.expect("]").map(|()| place)
    }

    // condition = source comparison source
    pub(super) fn condition(&self, line: &mut Line) -> Parsed<Condition> {
        Ok(Condition(
            self.source(line)?,
            line.comparison()?,
            self.source(line)?,
        ))
    }
}
