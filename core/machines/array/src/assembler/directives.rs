//! Lines that start with a dot: they declare names and tell the I/O processor what to move.

use super::{Assembler, Output, Symbol};
use crate::MAX_WORDS;
use crate::{Array, LAYOUT_VARIABLES};
use lockstep_asm::{self as asm, Line, Parsed, Token};
use lockstep_parts::formula::{Formula, Operator};
use lockstep_parts::memory::MAX_BYTES;
use lockstep_protocol::msg;
use lockstep_typed::MAX_VALUES;

pub const NAMES: [&str; 9] = [
    ".CONST", ".SCALAR", ".ARRAY", ".INPUT", ".OUTPUT", ".REQUIRE", ".SHOW", ".DEFINE", ".ANYSIZE",
];
const MAX_SCALARS: usize = 64;
const MAX_OUTPUTS: usize = 16;

impl<'a> Assembler<'a> {
    pub(super) fn directive(&mut self, line: &mut Line<'a>) -> Parsed<()> {
        let directive = line.tokens[line.at].clone();
        line.at += 1;
        match directive.word.as_str() {
            // .const name = expression
            ".CONST" => {
                let name = line.name()?;
                line.expect("=")?;
                let value = line.place().constant(self.formula(line)?)?;
                self.declare(&name, Symbol::Constant(value))
            }
            // .scalar name { "," name }
            ".SCALAR" => line
                .list(Line::name)?
                .iter()
                .try_for_each(|name| self.scalar_declaration(name)),
            ".ARRAY" => self.array_declaration(line),
            // .input array [ "," array ]
            ".INPUT" => {
                let inputs = line.list(|line| Ok((line.place(), self.array(line)?)))?;
                self.listing
                    .inputs
                    .extend(inputs.into_iter().map(|(place, array)| (array, place)));
                self.listing.inputs.get(2).map_or(Ok(()), |(_, place)| {
                    Err(place.error(msg!("array.error.inputs")))
                })
            }
            ".OUTPUT" => self.output(line),
            // .require expression
            ".REQUIRE" => {
                let (text, place) = (line.rest(), line.place());
                let ([n, n2], pes) = (self.target.counts, self.target.pes);
                let holds = place.constant(self.formula(line)?)? != 0.0;
                if holds {
                    Ok(())
                } else {
                    Err(place.fault("bad-value", msg!("array.error.require", text, n, n2, pes)))
                }
            }
            // .show array
            ".SHOW" => self
                .array(line)
                .map(|array| self.listing.shown = Some(array)),
            // .define name word
            ".DEFINE" => {
                let (name, meaning) = (line.name()?, line.name()?);
                self.aliases.insert(name.word, meaning);
                Ok(())
            }
            ".ANYSIZE" => {
                self.listing.any_size = true;
                Ok(())
            }
            _ => Err(asm::unknown(
                &directive,
                msg!("array.error.directive"),
                NAMES.into_iter(),
            )),
        }
    }

    fn declare(&mut self, name: &Token, symbol: Symbol) -> Parsed<()> {
        let is_reserved = |spelling: &str| super::operand_words().any(|word| word == spelling);
        if is_reserved(name.text) {
            return Err(name.error(msg!("array.error.reserved")));
        }
        let key = if is_reserved(&name.word) {
            name.text
        } else {
            &name.word
        };
        match self.symbols.insert(key.to_owned(), symbol) {
            Some(_) => Err(name.error(msg!("code.twice"))),
            None => Ok(()),
        }
    }

    fn scalar_declaration(&mut self, name: &Token) -> Parsed<()> {
        if self.program.scalars.len() == MAX_SCALARS {
            return Err(name
                .place
                .fault("limit", msg!("input.too-many", limit = MAX_SCALARS)));
        }
        self.declare(name, Symbol::Scalar(self.program.scalars.len()))?;
        self.program.scalars.push(name.text.to_owned());
        Ok(())
    }

    // .array name "[" expression "]" [ HOLDS expression ]
    fn array_declaration(&mut self, line: &mut Line<'a>) -> Parsed<()> {
        let name = line.name()?;
        line.expect("[")?;
        let place = line.place();
        let rows = place.size(self.formula(line)?, MAX_WORDS as usize)?;
        line.expect("]")?;
        let base = self
            .program
            .arrays
            .last()
            .map_or(0, |array| array.base + array.rows);
        let (needed, pes) = (base + rows, self.target.pes);
        if let Some(words) = self.target.memory_words.filter(|&words| needed > words) {
            return Err(place.fault("out-of-bounds", msg!("array.error.memory", needed, words)));
        } else if needed > MAX_BYTES / size_of::<f64>() / pes as usize {
            return Err(place.fault(
                "limit",
                msg!("array.fault.memory-full", limit = MAX_BYTES >> 20),
            ));
        }
        let resolve =
            |token: &Token| match LAYOUT_VARIABLES.iter().position(|name| *name == token.word) {
                Some(variable) => Ok(Formula::Variable(variable)),
                None => token
                    .place
                    .constant(self.resolve(token)?)
                    .map(Formula::Constant),
            };
        let holds = if line.eat("HOLDS") {
            line.expression()?.formula(&resolve)?
        } else {
            let row_start = Formula::new(
                Operator::Multiply,
                Formula::Variable(3),
                Formula::Constant(pes.into()),
            );
            Formula::new(Operator::Add, row_start, Formula::Variable(0))
        };
        self.declare(&name, Symbol::Array(self.program.arrays.len()))?;
        self.program.arrays.push(Array {
            name: name.text.to_owned(),
            base,
            rows,
            holds,
        });
        Ok(())
    }

    // .output scalar | .output array "," expression
    fn output(&mut self, line: &mut Line<'a>) -> Parsed<()> {
        let place = line.place();
        if self.listing.outputs.len() == MAX_OUTPUTS {
            return Err(place.fault("limit", msg!("input.too-many", limit = MAX_OUTPUTS)));
        }
        let output = if let Some(Symbol::Scalar(_)) = self.symbol(line) {
            Output::Scalar(self.scalar(line)?)
        } else {
            let array = self.array(line)?;
            line.expect(",")?;
            Output::Array(
                array,
                line.place().size(self.formula(line)?, MAX_VALUES)?,
                place,
            )
        };
        self.listing.outputs.push(output);
        Ok(())
    }
}
