//! The lines that start with a dot. They declare names, and tell the I/O processor what to move.

use super::{Assembler, Input, Output, Symbol};
use crate::{Array, LAYOUT_VARIABLES, MAX_WORDS};
use lockstep_asm::{Line, Parsed, Place, Token};
use lockstep_parts::formula::{Formula, Operator};
use lockstep_parts::memory::MAX_BYTES;
use lockstep_protocol::msg;
use lockstep_typed::MAX_VALUES;

pub const NAMES: [&str; 9] = [
    ".CONST", ".SCALAR", ".ARRAY", ".INPUT", ".OUTPUT", ".REQUIRE", ".SHOW", ".DEFINE", ".ANYSIZE",
];
const MAX_SCALARS: usize = 64;
const MAX_INPUTS: usize = 2;
const MAX_OUTPUTS: usize = 16;

/// The layout `ADDR * PES + ID`, which deals an array's elements out to the PEs in turn.
fn cyclic_layout(pes: u32) -> Formula {
    let [id, _row, _column, address] = std::array::from_fn(Formula::Variable);
    let row_start = Formula::new(Operator::Multiply, address, Formula::Constant(pes.into()));
    Formula::new(Operator::Add, row_start, id)
}

impl<'a> Assembler<'a> {
    pub(super) fn directive(&mut self, line: &mut Line<'a>) -> Parsed<()> {
        let directive = line.take()?;
        match directive.word.as_str() {
            ".CONST" => self.constant_declaration(line)?,
            ".SCALAR" => {
                for name in line.list(Line::name)? {
                    self.scalar_declaration(&name)?;
                }
            }
            ".ARRAY" => self.array_declaration(line)?,
            ".INPUT" => self.input(line)?,
            ".OUTPUT" => self.output(line)?,
            ".REQUIRE" => self.require(line)?,
            ".SHOW" => self.listing.shown = Some(self.array(line)?),
            ".DEFINE" => {
                let name = line.name()?;
                let meaning = line.name()?;
                self.aliases.define(&name.word, &[meaning]);
            }
            ".ANYSIZE" => self.listing.any_size = true,
            _ => {
                let problem = msg!("array.error.directive");
                return Err(lockstep_asm::unknown(
                    &directive,
                    problem,
                    NAMES.into_iter(),
                ));
            }
        }
        Ok(())
    }

    fn declare(&mut self, name: &Token, symbol: Symbol) -> Parsed<()> {
        let is_reserved = |spelling: &str| super::operand_words().any(|word| word == spelling);
        if is_reserved(name.text) {
            return Err(name.error(msg!("array.error.reserved")));
        }
        // A program may have an `a` beside the register `A`, and letter case tells them apart.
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

    // .const name "=" expression
    fn constant_declaration(&mut self, line: &mut Line) -> Parsed<()> {
        let name = line.name()?;
        line.expect("=")?;
        let value = line.place().constant(self.formula(line)?)?;
        self.declare(&name, Symbol::Constant(value))
    }

    fn scalar_declaration(&mut self, name: &Token) -> Parsed<()> {
        let index = self.program.scalars.len();
        if index == MAX_SCALARS {
            let problem = msg!("input.too-many", limit = MAX_SCALARS);
            return Err(name.place.fault("limit", problem));
        }
        self.declare(name, Symbol::Scalar(index))?;
        self.program.scalars.push(name.text.to_owned());
        Ok(())
    }

    // .array name "[" expression "]" [ HOLDS expression ]
    fn array_declaration(&mut self, line: &mut Line) -> Parsed<()> {
        let name = line.name()?;
        line.expect("[")?;
        let place = line.place();
        let rows = place.size(self.formula(line)?, MAX_WORDS as usize)?;
        line.expect("]")?;
        let previous = self.program.arrays.last();
        let base = previous.map_or(0, |array| array.base + array.rows);
        self.check_room(base + rows, place)?;
        let holds = if line.eat("HOLDS") {
            let layout = line.expression()?;
            layout.function_of(&LAYOUT_VARIABLES, &|name| self.resolve(name))?
        } else {
            cyclic_layout(self.target.pes)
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

    /// Checks that each PE can have so many words, both on its machine and in the simulator.
    fn check_room(&self, needed: usize, place: Place) -> Parsed<()> {
        if let Some(words) = self.target.memory_words
            && needed > words
        {
            return Err(place.fault("out-of-bounds", msg!("array.error.memory", needed, words)));
        }
        if needed > MAX_BYTES / size_of::<f64>() / self.target.pes as usize {
            let problem = msg!("array.fault.memory-full", limit = MAX_BYTES >> 20);
            return Err(place.fault("limit", problem));
        }
        Ok(())
    }

    // .input array [ "," array ]
    fn input(&mut self, line: &mut Line) -> Parsed<()> {
        let inputs = line.list(|line| {
            let place = line.place();
            let array = self.array(line)?;
            Ok(Input { array, place })
        })?;
        self.listing.inputs.extend(inputs);
        match self.listing.inputs.get(MAX_INPUTS) {
            Some(extra) => Err(extra.place.error(msg!("array.error.inputs"))),
            None => Ok(()),
        }
    }

    // .output scalar | .output array "," expression
    fn output(&mut self, line: &mut Line) -> Parsed<()> {
        let place = line.place();
        if self.listing.outputs.len() == MAX_OUTPUTS {
            return Err(place.fault("limit", msg!("input.too-many", limit = MAX_OUTPUTS)));
        }
        let output = if let Some(Symbol::Scalar(_)) = self.symbol(line) {
            Output::Scalar(self.scalar(line)?)
        } else {
            let array = self.array(line)?;
            line.expect(",")?;
            let count = line.place().size(self.formula(line)?, MAX_VALUES)?;
            Output::Array {
                array,
                count,
                place,
            }
        };
        self.listing.outputs.push(output);
        Ok(())
    }

    // .require expression
    fn require(&self, line: &mut Line) -> Parsed<()> {
        let text = line.rest();
        let place = line.place();
        if place.constant(self.formula(line)?)? != 0.0 {
            return Ok(());
        }
        let [n, n2] = self.target.counts;
        let pes = self.target.pes;
        Err(place.fault("bad-value", msg!("array.error.require", text, n, n2, pes)))
    }
}
